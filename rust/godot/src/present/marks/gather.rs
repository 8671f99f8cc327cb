//! Gathers the core's marks into a frame, each with the style that its attack asks for.

use bosskit_core::definition::{Attack, HitVolume};
use bosskit_core::math::Shape;
use bosskit_core::view::{Mark, MarkKind};
use bosskit_core::world::FLOOR_SEARCH;
use glam::DVec3;
use godot::prelude::*;
use once_cell::unsync::Lazy;

use super::{DrawnMark, Frame, outline, sweep};
use crate::actor::Actor;
use crate::engine::convert::{color, sname};
use crate::engine::physics::WallFinder;
use crate::resources::{AttackDef, MarkStyle};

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

/// The marks of the fight, in which the fighter is at `position`.
pub fn gather(actor: &Actor, position: DVec3) -> Frame {
    let (fight, setup, view, body) = (&*actor.fight(), &*actor.setup(), actor.view(), &actor.body);
    let (stance, last_target) = (fight.stance(position), actor.last_target());
    // Art that is never mirrored has directions of its own.
    let is_turned = view.is_3d() || setup.settings.mirror_visuals;
    let mut frame = Frame {
        has_listeners: has_listeners(actor),
        target: actor.target().map(|target| target.position(view)),
        target_node: last_target.as_ref().map(|it| it.to_ref()),
        faces_left: fight.faces_left(),
        is_reversed: if is_turned { fight.traits().drawn_facing_left } else { fight.faces_left() },
        ..Frame::default()
    };
    let target = last_target.as_ref().filter(|it| it.is_instance_valid());
    let mut floors = Lazy::new(|| WallFinder::new(body, target, body.mask(), view));
    let mut cover = Lazy::new(|| {
        WallFinder::new(body, target, setup.wall_layers(body, actor.target_layers.get()), view)
    });
    // Marks come in runs of one attack and kind, whose style is looked up once.
    let mut run = None;
    fight.marks(position, |mark| {
        let key = (mark.attack.map(std::ptr::from_ref), mark.kind);
        run.take_if(|(known, _)| *known != key);
        let (_, (attack, style)) = run.get_or_insert_with(|| (key, style_of(actor, &mark)));
        if let (MarkKind::Shot, Some(Shape::Capsule { from, radius, .. })) =
            (mark.kind, &mark.shape)
            && !frame.has_listeners
            && style.scene.is_none()
        {
            return frame.plain_shots.extend(style.is_drawn.then_some((*from, *radius)));
        }
        let for_polygon =
            |corners: Vec<_>| (outline::capsule_for(&corners, stance, view), Some(corners));
        let sweep = fight.sweep_of(&mark, position);
        let start = sweep.as_ref().and_then(|(_, frames)| Some(frames.first()?.origin));
        let pieces = match (mark.shape, mark.volume()) {
            _ if sweep.is_some() => {
                let outlines =
                    sweep.iter().flat_map(|(it, frames)| sweep::outlines(it, frames, view));
                outlines.map(for_polygon).collect()
            }
            // Walls cut a fan short, along each ray from its tip.
            (Some(shape @ Shape::Sector { center, .. }), _) => {
                let cut = |corner| {
                    let level =
                        view.to_core(corner) + DVec3::Y * if view.is_3d() { center.y } else { 0.0 };
                    let wall = cover.as_mut().and_then(|it| it.cast_attack(center, level));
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
                let polygons = outline::of_volume(volume, body, setup, fight.facing()).into_iter();
                polygons.map(|it| for_polygon(outline::moved(it, shift))).collect()
            }
            (None, None) => return,
        };
        let from = mark.shape.map_or(start.unwrap_or(stance), Shape::origin);
        let [above, below] = FLOOR_SEARCH.map(|it| DVec3::Y * it);
        let found =
            view.is_3d().then(|| floors.as_mut()?.cast(from + above, from - below)).flatten();
        let middle = fight.definition().body.middle();
        let feet = fight.definition().body.heights.min + stance.y;
        let floor = found.map_or(from.y.min(feet), |floor| floor.y);
        frame.marks.extend(pieces.into_iter().zip(0..).map(|((shape, polygon), piece)| {
            DrawnMark {
                kind: mark.kind,
                id: mark.id + piece,
                attack: attack.clone(),
                style: style.clone(),
                shape,
                altitude: mark.altitude,
                progress: mark.progress,
                color: mark.color.map_or(Color::WHITE, color),
                polygon,
                fills_from: start.map(|it| view.to_screen(it + middle)),
                floor,
                clip: mark.clip.map(|(clip, share)| (clip.path.clone(), share)),
            }
        }));
    });
    frame
}

fn has_listeners(actor: &Actor) -> bool {
    [sname!("mark_added"), sname!("mark_removed")].iter().any(|it| actor.body.has_connections(*it))
}

fn style_of(actor: &Actor, mark: &Mark) -> (Option<Gd<AttackDef>>, MarkStyle) {
    let is_current =
        |attack: &Attack| actor.fight().current_attack().is_some_and(|it| std::ptr::eq(it, attack));
    let resource = |it: &Attack| match is_current(it) {
        true => actor.attack.borrow().clone(),
        false => actor.attack_named(&it.id, it.index),
    };
    let (attack, settings) = (mark.attack.and_then(resource), &actor.setup.borrow().settings);
    let mut style = match (&attack, mark.attack) {
        (Some(attack), _) => attack.bind().style_of(mark.kind),
        (None, Some(_)) => MarkStyle::new(true, &None),
        (None, None) => MarkStyle::new(true, &settings.shadow_scene),
    };
    style.is_drawn &= settings.draw_marks;
    (attack, style)
}
