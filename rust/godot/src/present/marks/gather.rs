//! Gathers the core's marks into a frame, each with the style that its attack asks for.

use bosskit_core::definition::Attack;
use bosskit_core::math::Shape;
use bosskit_core::view::{Mark, MarkKind};
use bosskit_core::world::FLOOR_SEARCH;
use glam::DVec3;
use godot::prelude::*;
use once_cell::unsync::Lazy;

use super::outline::Outline;
use super::{DrawnMark, Frame};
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
        let outlines = match (mark.shape, mark.attack.and_then(|it| it.volume.as_ref())) {
            (Some(Shape::Capsule { from, radius, .. }), _)
                if mark.kind == MarkKind::Shot && !frame.has_listeners && style.scene.is_none() =>
            {
                return frame.plain_shots.extend(style.is_drawn.then_some((from, radius)));
            }
            (Some(shape), _) => {
                let height = view.is_3d().then_some(shape.origin().y);
                let level = |it| height.map_or(view.to_core(it), |y| view.to_core(it).with_y(y));
                let first_wall = |from, to| {
                    Some(view.to_screen(cover.as_mut()?.cast_attack(level(from), level(to))?))
                };
                vec![Outline::of_shape(shape, view).cut_by(first_wall)]
            }
            (None, Some(volume)) => Outline::of_volume(volume, body, setup, fight.facing(), stance),
            (None, None) => return,
        };
        let [from, to] = mark.shape.map_or([stance; 2], |it| [it.origin(), it.end()]);
        let [above, below] = FLOOR_SEARCH.map(|it| DVec3::Y * it);
        let found =
            view.is_3d().then(|| floors.as_mut()?.cast(from + above, from - below)).flatten();
        let feet = fight.definition().body.heights.min + stance.y;
        let floor = found.map_or(from.y.min(feet), |floor| floor.y);
        frame.marks.extend(outlines.into_iter().zip(0..).map(|(shape, piece)| DrawnMark {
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
