//! Gathers the core's marks into a frame, each with the style that its attack asks for. What there may be
//! thousands of goes straight to its batch instead.

use bosskit_core::Fight;
use bosskit_core::definition::{Attack, Hazard, HitVolume};
use bosskit_core::math::Shape;
use bosskit_core::spec::AtWall;
use bosskit_core::view::{Mark, MarkKind};
use bosskit_core::world::FLOOR_SEARCH;
use glam::DVec3;
use godot::prelude::*;

use super::batch::{ArtKey, Batches};
use super::listened::ListenedMarks;
use super::{DrawnMark, Fill, Frame, outline, sweep};
use crate::actor::Actor;
use crate::engine::asset;
use crate::engine::convert::{color, sname};
use crate::engine::physics::WallFinder;
use crate::resources::{AttackDef, MarkStyle};

/// Impacts up to this radius are sparks, which have no ring and are drawn in a batch.
const SPARK_RADIUS: f64 = 16.0;
/// Among more impacts than this, all the round ones are sparks.
const MOST_RINGS: usize = 32;

type Style = (Option<Gd<AttackDef>>, MarkStyle);
/// The style that was last looked up, and the attack and the kind that it is for.
pub type LastStyle = ((Option<*const Attack>, MarkKind), Style);
/// A mark's shape, and any corners to draw in its place.
type Piece = (Shape, Option<Vec<Vector2>>);

/// Whether anything would show. A crowd that hides its swings should not pay for gathering them.
pub fn has_marks_to_show(actor: &Actor) -> bool {
    let (fight, setup) = (actor.fight(), actor.setup.borrow());
    // Whatever needs the world may have decoys, which show even with `draw_marks` off.
    fight.has_marks()
        && (setup.settings.draw_marks
            || setup.has_mark_scenes
            || fight.needs_world()
            || has_listeners(actor))
}

/// The gap from the screen beyond which a fighter's marks need not be shown. Only in a large crowd is there one.
pub fn hidden_beyond(actor: &Actor) -> Option<real> {
    let is_only_drawn = actor.is_in_a_large_crowd()
        && !actor.setup.borrow().has_mark_scenes
        && !has_listeners(actor);
    let reach = is_only_drawn.then(|| actor.fight().mark_reach())??;
    Some((reach / actor.view().unit()) as real)
}

/// One look at a fight's marks.
pub struct Gatherer<'a> {
    actor: &'a Actor,
    fight: &'a Fight,
    /// Where the fighter is in that fight.
    position: DVec3,
    /// Whether every mark gets its default drawing, and no scene or body.
    is_preview: bool,
    frame: Frame,
    /// For floors and for cover, each made when it is first needed.
    finders: [Option<WallFinder>; 2],
    last_style: &'a mut Option<LastStyle>,
}

impl<'a> Gatherer<'a> {
    pub fn new(
        actor: &'a Actor,
        fight: &'a Fight,
        position: DVec3,
        is_preview: bool,
        last_style: &'a mut Option<LastStyle>,
    ) -> Self {
        let view = actor.view();
        // Art that is never mirrored has directions of its own.
        let is_turned = view.is_3d() || actor.setup.borrow().settings.mirror_visuals;
        let frame = Frame {
            has_listeners: has_listeners(actor),
            target: actor.target().map(|target| target.position(view)),
            target_node: actor.last_target().as_ref().map(|it| it.to_ref()),
            faces_left: fight.faces_left(),
            is_reversed: if is_turned {
                fight.traits().drawn_facing_left
            } else {
                fight.faces_left()
            },
            ..Frame::default()
        };
        Self { actor, fight, position, is_preview, frame, finders: Default::default(), last_style }
    }

    /// The frame. The `batches` are filled too, if they are given because they are out of date.
    pub fn gather(
        mut self,
        mut batches: Option<&mut Batches>,
        listened: &mut ListenedMarks,
    ) -> Frame {
        let (fight, view, feet) = (self.fight, self.actor.view(), self.feet());
        fight.single_marks(self.position, |mark| {
            let style = self.style(mark.attack, mark.kind).clone();
            self.add(mark, &style, false)
        });
        let has_listeners = self.frame.has_listeners;
        let is_crowded = fight.impacts().nth(MOST_RINGS).is_some();
        for mark in fight.impacts() {
            let style @ (attack, MarkStyle { is_drawn, scene }) =
                self.style(mark.attack, mark.kind);
            match mark.shape {
                Some(Shape::Capsule { from, to, radius })
                    if scene.is_none() && from == to && (is_crowded || radius <= SPARK_RADIUS) =>
                {
                    if let Some(batches) = batches.as_mut().filter(|_| *is_drawn) {
                        batches.add_spark(from, radius, 0.5 * (1.0 - mark.progress as f32));
                    }
                    if has_listeners {
                        listened.note(&mark, attack, view, feet);
                    }
                }
                _ => {
                    let style = style.clone();
                    self.add(mark, &style, false)
                }
            }
        }
        for batch in fight.hazard_batches() {
            let (attack, mut style) = self.style_of_hazard(batch.attack, batch.hazard, batch.kind);
            if let Some(key) = ArtKey::of(&batch, view).filter(|_| style.is_drawn) {
                batches.iter_mut().for_each(|it| it.add(key.clone(), &batch));
                style.is_drawn = false;
            }
            let has_body = batch.hazard.is_hittable() && !self.is_preview;
            let marks = batch.poses().map(|it| batch.mark(&it));
            if style.is_drawn || style.scene.is_some() || has_body {
                let style = (attack, style);
                marks.for_each(|mark| self.add(mark, &style, has_body));
            } else if has_listeners {
                marks.for_each(|mark| listened.note(&mark, &attack, view, feet));
            }
        }
        self.frame
    }

    fn add(&mut self, mark: Mark, (attack, style): &Style, has_body: bool) {
        let (fight, view) = (self.fight, self.actor.view());
        let sweep = fight.sweep_of(&mark, self.position);
        let start = sweep.as_ref().and_then(|(_, frames)| Some(frames.first()?.origin));
        let (pieces, mut fill) = match (&sweep, mark.lane) {
            (Some((sweep, frames)), _) => {
                let pieces =
                    sweep::outlines(sweep, frames, view).into_iter().map(|it| self.piece_for(it));
                (
                    pieces.collect(),
                    start.map(|it| Fill::From(view.to_screen(it + fight.body().middle()))),
                )
            }
            (None, lane @ [first, _, ..]) => (
                outline::of_lane(lane, view).into_iter().map(|it| (*first, Some(it))).collect(),
                Some(Fill::Parts(outline::of_lane(&first_part(lane, mark.progress), view))),
            ),
            (None, _) => (self.pieces(&mark), None),
        };
        let from = mark.shape.map_or(start.unwrap_or(fight.stance(self.position)), Shape::origin);
        let [above, below] = FLOOR_SEARCH.map(|it| DVec3::Y * it);
        let found =
            view.is_3d().then(|| self.finder(false)?.cast(from + above, from - below)).flatten();
        let floor = found.map_or(from.y.min(self.feet()), |floor| floor.y);
        let own = mark.hazard.filter(|_| mark.kind == MarkKind::Zone).map(|it| &it.spec);
        let thickness = own.map(|it| it.thickness).or_else(|| mark.hazard?.swept_thickness());
        // The first piece of a lane draws all that is full of it.
        let mut next_fill = || match &mut fill {
            Some(Fill::Parts(parts)) => Some(Fill::Parts(std::mem::take(parts))),
            other => other.clone(),
        };
        self.frame.marks.extend(pieces.into_iter().zip(0..).map(
            |((shape, polygon), piece): (Piece, u64)| DrawnMark {
                kind: mark.kind,
                id: mark.id ^ piece.reverse_bits() >> 2,
                attack: attack.clone(),
                style: style.clone(),
                shape,
                thickness: thickness.unwrap_or(0.0),
                is_low: own.is_some_and(|it| it.on_floor || view.plane().has_depth()),
                has_body,
                altitude: mark.altitude,
                progress: mark.progress,
                color: mark.color.map_or(Color::WHITE, color),
                polygon,
                fill: next_fill(),
                floor,
                clip: mark.clip.map(|(clip, share)| (clip.path.clone(), share)),
            },
        ));
    }

    fn pieces(&mut self, mark: &Mark) -> Vec<Piece> {
        let (fight, view, body) = (self.fight, self.actor.view(), &self.actor.body);
        let stance = fight.stance(self.position);
        match (mark.shape, mark.volume()) {
            // Walls cut a fan short, along each ray from its tip.
            (Some(shape @ Shape::Sector { center, .. }), _) => {
                let passes = mark.hazard.is_some_and(|it| it.spec.at_wall == AtWall::Pass);
                let cut = |corner| {
                    let level =
                        view.to_core(corner) + DVec3::Y * if view.is_3d() { center.y } else { 0.0 };
                    let wall = self
                        .finder(true)
                        .filter(|_| !passes)
                        .and_then(|it| it.cast_attack(center, level));
                    wall.map_or(corner, |wall| view.to_screen(wall))
                };
                vec![(shape, Some(outline::of_shape(shape, view).into_iter().map(cut).collect()))]
            }
            (Some(shape), _) => vec![(shape, None)],
            (None, Some(arc @ HitVolume::Arc { .. })) if view.plane().has_depth() => {
                vec![(arc.shape(view.plane(), stance, fight.facing()), None)]
            }
            (None, Some(volume)) => {
                let shift = view.to_screen(stance - body.position(view));
                let polygons =
                    outline::of_volume(volume, body, &self.actor.setup(), fight.facing())
                        .into_iter();
                polygons.map(|it| self.piece_for(outline::moved(it, shift))).collect()
            }
            (None, None) => Vec::new(),
        }
    }

    fn piece_for(&self, corners: Vec<Vector2>) -> Piece {
        (
            outline::capsule_for(&corners, self.fight.stance(self.position), self.actor.view()),
            Some(corners),
        )
    }

    fn feet(&self) -> f64 {
        self.fight.body().heights.min + self.fight.stance(self.position).y
    }

    fn finder(&mut self, for_cover: bool) -> Option<&mut WallFinder> {
        let (actor, finder) = (self.actor, &mut self.finders[usize::from(for_cover)]);
        *finder = finder.take().or_else(|| {
            let (body, target) = (&actor.body, actor.last_target());
            let mask = if for_cover {
                actor.setup().wall_layers(body, actor.target_layers.get())
            } else {
                body.mask()
            };
            WallFinder::new(
                body,
                target.as_ref().filter(|it| it.is_instance_valid()),
                mask,
                actor.view(),
            )
        });
        finder.as_mut()
    }

    fn style(&mut self, attack: Option<&Attack>, kind: MarkKind) -> &Style {
        let key = (attack.map(std::ptr::from_ref), kind);
        self.last_style.take_if(|(known, _)| *known != key);
        let (actor, is_preview) = (self.actor, self.is_preview);
        let look_up = || {
            if is_preview {
                (None, MarkStyle::new(true, &None))
            } else {
                style_of(actor, attack, kind)
            }
        };
        &self.last_style.get_or_insert_with(|| (key, look_up())).1
    }

    /// A hazard's own scene or art comes before its attack's `effect_scene`.
    fn style_of_hazard(&mut self, attack: &Attack, hazard: &Hazard, kind: MarkKind) -> Style {
        let ((resource, style), look) = (self.style(Some(attack), kind).clone(), &hazard.spec.look);
        let draws = || {
            self.actor.setup.borrow().settings.draw_marks
                && resource.as_ref().is_none_or(|it| it.bind().draw_marks)
        };
        let style = match asset::named::<PackedScene>(&look.scene) {
            _ if self.is_preview => style,
            scene @ Some(_) => MarkStyle::new(false, &scene),
            None if look.has_art() => MarkStyle::new(draws(), &None),
            None => style,
        };
        (resource, style)
    }
}

/// The first `share` of the length of a `lane`.
fn first_part(lane: &[Shape], share: f64) -> Vec<Shape> {
    let mut left = share * lane.iter().map(|it| it.origin().distance(it.end())).sum::<f64>();
    let cut = |piece: &Shape| {
        let (&Shape::Capsule { from, to, radius }, true) = (piece, left > 0.0) else { return None };
        let part = Shape::Capsule { from, to: from.move_towards(to, left), radius };
        left -= from.distance(to);
        Some(part)
    };
    lane.iter().map_while(cut).collect()
}

fn has_listeners(actor: &Actor) -> bool {
    [sname!("mark_added"), sname!("mark_removed")].iter().any(|it| actor.body.has_connections(*it))
}

fn style_of(actor: &Actor, own: Option<&Attack>, kind: MarkKind) -> Style {
    let is_current =
        |attack: &Attack| actor.fight().current_attack().is_some_and(|it| std::ptr::eq(it, attack));
    let resource = |it: &Attack| match is_current(it) {
        true => actor.attack.borrow().clone(),
        false => actor.attack_named(&it.id, it.index),
    };
    let (attack, settings) = (own.and_then(resource), &actor.setup.borrow().settings);
    let mut style = match (&attack, own) {
        (Some(attack), _) => attack.bind().style_of(kind),
        (None, Some(_)) => MarkStyle::new(true, &None),
        (None, None) => MarkStyle::new(true, &settings.shadow_scene),
    };
    style.is_drawn &= settings.draw_marks;
    (attack, style)
}
