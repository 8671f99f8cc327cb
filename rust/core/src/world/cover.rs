//! Cover: a wall between a hit and its victim stops the hit. This also says which layers are such walls.

use glam::DVec3;

use super::{Contact, World};
use crate::math::Bounds;
use crate::spec::Traits;

/// The share of the way from a box's edge to its middle at which even a round body fills it.
const INSET: f64 = 0.3;

/// Pixels outside a body's box within which a wall is taken to be that body.
const SKIN: f64 = 0.05;

/// The layers of the walls that stop attacks.
///
/// A body's mask also holds what only stops feet, such as the edge of a pit, so those that block
/// sight are taken. That is no guide if it leaves only layers that the target is on.
pub fn wall_layers(chosen: u32, body_mask: u32, sight_mask: u32, target_layers: u32) -> u32 {
    match body_mask & sight_mask {
        _ if chosen != 0 => chosen,
        opaque if opaque & !target_layers != 0 => opaque,
        _ => body_mask,
    }
}

/// Whether walls hide the middle, the near side and the head of `body` from `origin`.
pub(crate) fn hides(origin: DVec3, body: Bounds, world: &mut dyn World) -> bool {
    let middle = body.middle();
    let near_side = origin.clamp(body.min, body.max).lerp(middle, INSET);
    let head = middle.with_y(body.max.y).lerp(middle, INSET);
    // A crate that takes damage is a wall too, but does not hide itself.
    [middle, near_side, head].into_iter().all(|point| {
        let wall = world.cover_between(origin, point).map(|it| origin.move_towards(point, it));
        wall.is_some_and(|wall| !body.grown(SKIN).meets(Bounds::between(wall, wall)))
    })
}

/// Whether a hit from `origin` spares `victim`, because the victim is an ally or is behind cover.
pub(crate) fn is_spared(
    victim: Contact,
    origin: DVec3,
    traits: &Traits,
    world: &mut dyn World,
) -> bool {
    let mut has_cover = || {
        let point = Bounds::between(victim.position, victim.position);
        let body = world.bounds_of(victim.receiver).unwrap_or(point);
        hides(origin, body, world)
    };
    (victim.ally && !traits.friendly_fire) || (!traits.hits_through_walls && has_cover())
}
