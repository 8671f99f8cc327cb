//! Gathers the core's marks, each with the way that its attack wants it shown.

use std::cell::LazyCell;

use bosskit_core::definition::Attack;
use bosskit_core::mark::{Mark, MarkKind};
use bosskit_core::math::Zone;
use bosskit_core::spec::AttackIndex;
use bosskit_core::world::FLOOR_SEARCH;
use glam::DVec3;
use godot::prelude::*;

use super::notices::Notice;
use super::{Driver, Inner};
use crate::animation::Writer;
use crate::engine::convert::{color, sname};
use crate::engine::physics::WallFinder;
use crate::engine::physics::volume::volume_shapes;
use crate::present::marks::{Frame, Outline, Shown};
use crate::present::rig::Look;
use crate::resources::{AttackDef, MarkStyle};
use crate::runtime::world::cover_mask;

impl Inner {
    /// The resource of the attack with this id. If several have that, it is the one at `index`.
    pub(super) fn attack_named(&self, id: &str, index: AttackIndex) -> Option<Gd<AttackDef>> {
        self.setup.attacks.get(self.fight.definition().attack_named(id, index)?.index.0).cloned()
    }

    fn style_of(&self, mark: &Mark) -> (Option<Gd<AttackDef>>, MarkStyle) {
        let is_current = |attack: &Attack| {
            self.fight.current_attack().is_some_and(|it| std::ptr::eq(it, attack))
        };
        let attack = mark.attack.and_then(|it| {
            if is_current(it) { self.attack.clone() } else { self.attack_named(&it.id, it.index) }
        });
        let mut style = match (&attack, mark.attack) {
            (Some(attack), _) => attack.bind().style_of(mark.kind),
            (None, Some(_)) => MarkStyle::new(true, &None),
            (None, None) => MarkStyle::new(true, &self.setup.settings.shadow_scene),
        };
        style.is_drawn &= self.setup.settings.draw_marks;
        (attack, style)
    }
}

impl Driver {
    pub(super) fn show_marks(&self) {
        let Ok(mut marks) = self.marks.try_borrow_mut() else { return };
        let are_void = self.are_marks_void.take();
        let has_marks = self.fight().has_marks() && self.may_show_marks();
        if !has_marks && marks.is_blank() {
            return;
        }
        let is_in_world = self.body.is_inside_tree() && self.inner.borrow().membership.is_some();
        let frame = match (is_in_world, has_marks) {
            (true, true) => self.gather_marks(self.body.position(self.view())),
            (true, false) => Frame::default(),
            (false, _) => Frame::withdrawal(),
        };
        let has_nodes = |it: &Shown| it.style.scene.is_some() || it.kind == MarkKind::Decoy;
        self.called_out.set(self.called_out.get() || frame.marks.iter().any(has_nodes));
        // Two runs of a fight give the same ids to different marks.
        for frame in are_void.then(Frame::withdrawal).into_iter().chain([frame]) {
            for (mark, is_new) in marks.show(frame, &self.body, &self.setup(), &self.this) {
                self.notify(if is_new {
                    Notice::MarkAdded(mark)
                } else {
                    Notice::MarkRemoved(mark)
                });
            }
        }
    }

    /// Reads the fighter's nodes with no facing or telegraph laid over them, unless game code frees it.
    pub fn as_authored<R>(&self, read: impl FnOnce() -> R) -> Option<R> {
        let shown = self.with_look(Look::lift);
        let result = self.body.is_instance_valid().then(read);
        shown.and_then(|shown| self.with_look(|look| look.show(shown, Writer::Script)));
        result
    }

    /// Keeps the marks where they are, now that the body has jumped.
    pub fn steady_marks(&self) {
        if let (Ok(mut marks), Some(body)) = (self.marks.try_borrow_mut(), self.body.as_2d()) {
            marks.steady(body);
        }
    }

    /// A crowd that shows nothing of its swings should not pay for finding out what it could.
    fn may_show_marks(&self) -> bool {
        let Inner { fight, setup, .. } = &*self.inner.borrow();
        setup.settings.draw_marks
            || setup.has_mark_scenes
            || fight.needs_world()
            || self.has_mark_listeners()
    }

    fn has_mark_listeners(&self) -> bool {
        [sname!("mark_added"), sname!("mark_removed")]
            .iter()
            .any(|it| self.body.has_connections(*it))
    }

    /// The marks of the fight, in which the fighter is at `position`.
    pub(super) fn gather_marks(&self, position: DVec3) -> Frame {
        let inner = &*self.inner.borrow();
        let (fight, setup, view) = (&inner.fight, &*inner.setup, inner.setup.view);
        let (def, stance) = (fight.definition(), fight.stance(position));
        let mut frame = Frame {
            is_heard: self.has_mark_listeners(),
            target: self.target().map(|target| target.position(view)),
            target_node: inner.target.node().map(|it| it.to_ref()),
            faces_left: fight.faces_left(),
            // Art that is never mirrored has directions of its own.
            is_reversed: if view.is_3d() || setup.settings.mirror_visuals {
                def.traits.drawn_facing_left
            } else {
                fight.faces_left()
            },
            ..Frame::default()
        };
        let target = inner.target.node().filter(|it| it.is_instance_valid());
        let mut walls =
            LazyCell::new(|| WallFinder::new(&self.body, target, self.body.mask(), view));
        let mut cast = |from, to| LazyCell::force_mut(&mut walls).as_mut()?.cast(from, to);
        let cover_layers = cover_mask(&self.body, setup, inner.target.layers());
        let mut cover = LazyCell::new(|| WallFinder::new(&self.body, target, cover_layers, view));
        let mut shoot = |from, to| LazyCell::force_mut(&mut cover).as_mut()?.cast_attack(from, to);
        // Marks come in runs of one attack and kind, which are looked up once.
        let mut run = None;
        fight.marks(position, |mark| {
            let key = (mark.attack.map(std::ptr::from_ref), mark.kind);
            run.take_if(|(known, _)| *known != key);
            let (_, (attack, style)) = run.get_or_insert_with(|| (key, inner.style_of(&mark)));
            let shapes_ = match (mark.zone, mark.attack.and_then(|it| it.volume.as_ref())) {
                (Some(Zone::Strip { from, radius, .. }), _)
                    if mark.kind == MarkKind::Shot && !frame.is_heard && style.scene.is_none() =>
                {
                    return frame.plain_shots.extend(style.is_drawn.then_some((from, radius)));
                }
                (Some(zone @ Zone::Sector { center, .. }), _) => {
                    let level = |it| {
                        if view.is_3d() {
                            view.to_core(it).with_y(center.y)
                        } else {
                            view.to_core(it)
                        }
                    };
                    vec![
                        Outline::of_zone(zone, view).cut_by(|from, to| {
                            Some(view.to_screen(shoot(level(from), level(to))?))
                        }),
                    ]
                }
                (Some(zone), _) => vec![Outline::of_zone(zone, view)],
                (None, Some(volume)) => {
                    let [origin, shift] =
                        [stance, stance - self.body.position(view)].map(|it| view.to_screen(it));
                    let shapes = || volume_shapes(&self.body, setup, volume, fight.facing());
                    Outline::of_volume(
                        volume,
                        view,
                        [origin, view.direction(fight.facing()), shift],
                        shapes,
                    )
                }
                (None, None) => return,
            };
            let [from, to] = match mark.zone {
                Some(Zone::Strip { from, to, .. }) => [from, to],
                Some(Zone::Sector { center, reach, .. }) => [center, center + reach],
                None => [stance; 2],
            };
            let found = view.is_3d().then(|| {
                cast(from + DVec3::Y * FLOOR_SEARCH[0], from - DVec3::Y * FLOOR_SEARCH[1])
            });
            let floor = found
                .flatten()
                .map_or(from.y.min(def.body.heights.min + stance.y), |floor| floor.y);
            frame.marks.extend(shapes_.into_iter().zip(0..).map(|(shape, piece)| Shown {
                kind: mark.kind,
                id: mark.id + piece,
                attack: attack.clone(),
                style: style.clone(),
                shape,
                altitude: mark.altitude,
                progress: mark.progress,
                color: mark.color.map_or(Color::WHITE, color),
                heights: if mark.kind == MarkKind::Telegraph { [floor; 2] } else { [from.y, to.y] },
                floor,
                clip: mark.clip.map(|(clip, share)| (clip.path.clone(), share)),
            }));
        });
        frame
    }
}
