//! The core's volumes and zones as physics shapes.

use bosskit_core::definition::HitVolume;
use bosskit_core::space::Zone;
use glam::DVec2;
use godot::classes::{CapsuleShape2D, RectangleShape2D};
use godot::prelude::*;

use super::shapes::{self, Placed};
use super::{View, arc};
use crate::survey::Stage;

/// The shapes of `volume` in the world, with `attacker` aiming along `facing`.
pub fn volume_shapes(
    attacker: &Node2D,
    stage: &Stage,
    volume: &HitVolume,
    facing: DVec2,
) -> Vec<Placed> {
    match *volume {
        HitVolume::Hitbox { ref path, .. } => {
            let Some(hitbox) = stage.hitboxes.get(path).and_then(|hitbox| hitbox.get()) else {
                return Vec::new();
            };
            let place = hitbox.get_global_transform();
            let shapes = shapes::of(&hitbox.upcast()).into_iter();
            shapes.map(|(shape, within)| (shape, place * within)).collect()
        }
        HitVolume::Arc { radius, half_angle, heights } => {
            let forward = stage.view.direction(facing);
            // Facing left mirrors the arc; turning it instead would put its top at the bottom.
            let down = -forward.orthogonal() * forward.x.signum();
            let place = Transform2D::from_cols(forward, down, attacker.get_global_position());
            let pieces = arc::pieces(stage.view, radius, half_angle, heights);
            pieces.into_iter().map(|piece| (piece, place)).collect()
        }
    }
}

/// A sector is only ever shown, and has none.
pub fn zone_shape(zone: Zone, view: View) -> Option<Placed> {
    let Zone::Strip { from, to, radius } = zone else { return None };
    let (from, to, radius) = (view.to_screen(from), view.to_screen(to), radius as real);
    let mut capsule = CapsuleShape2D::new_gd();
    capsule.set_radius(radius);
    capsule.set_height(from.distance_to(to) + 2.0 * radius);
    Some((
        capsule.upcast(),
        Transform2D::from_angle_origin((to - from).orthogonal().angle(), from.lerp(to, 0.5)),
    ))
}

pub fn box_shape(rect: Rect2) -> Placed {
    let mut shape = RectangleShape2D::new_gd();
    shape.set_size(rect.size);
    (shape.upcast(), Transform2D::from_angle_origin(0.0, rect.center()))
}
