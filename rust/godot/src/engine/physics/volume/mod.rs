//! The core's volumes and zones as physics shapes.

mod dim2;
mod dim3;

use std::f64::consts::FRAC_PI_2;

use bosskit_core::definition::HitVolume;
use bosskit_core::math::{Bounds, Span, Zone};
use glam::DVec2;

use super::shapes::{self, Placed};
use crate::engine::View;
use crate::engine::dimension::Body;
use crate::scan::Setup;

/// Straight edges along each quarter circle. They fall at most 0.3% short of the radius.
const EDGES_PER_PIECE: usize = 12;

/// The shapes of `volume` in the world, with `attacker` aiming along `facing`.
pub fn volume_shapes(
    attacker: &Body,
    setup: &Setup,
    volume: &HitVolume,
    facing: DVec2,
) -> Vec<Placed> {
    match *volume {
        HitVolume::Hitbox { ref path, .. } => {
            let Some(hitbox) = setup.hitboxes.get(path).and_then(|hitbox| hitbox.get()) else {
                return Vec::new();
            };
            if hitbox.is_3d() {
                dim3::follow_bones(hitbox.node());
            }
            shapes::at(&hitbox.up(), hitbox.place())
        }
        HitVolume::Arc { radius, half_angle, heights } => {
            let (view, origin) = (setup.view, attacker.position(setup.view));
            match view {
                View::Side => {
                    dim2::arc([footprint(radius, half_angle, heights)], view, origin, facing)
                }
                View::TopDown => dim2::arc(sector(radius, half_angle), view, origin, facing),
                View::ThreeD(_) => {
                    dim3::arc(sector(radius, half_angle), heights, view, origin, facing)
                }
            }
        }
    }
}

/// A sector is only ever shown, and has none.
pub fn zone_shape(zone: Zone, view: View) -> Option<Placed> {
    let Zone::Strip { from, to, radius } = zone else { return None };
    Some(if view.is_3d() { dim3::capsule } else { dim2::capsule }(from, to, radius, view))
}

pub fn box_shape(bounds: Bounds, view: View) -> Placed {
    if view.is_3d() { dim3::cuboid(bounds, view) } else { dim2::rectangle(bounds, view) }
}

/// From the side, a sector is a stretch of ground. Down is positive.
fn footprint(radius: f64, half_angle: f64, heights: Span) -> Vec<DVec2> {
    let (back, bottom, top) = ((radius * half_angle.cos()).min(0.0), -heights.min, -heights.max);
    [(back, top), (radius, top), (radius, bottom), (back, bottom)].map(DVec2::from).to_vec()
}

/// The corners of each convex piece of a sector that faces along x.
fn sector(radius: f64, half_angle: f64) -> impl Iterator<Item = Vec<DVec2>> {
    let count = (2.0 * half_angle / FRAC_PI_2).ceil();
    let width = 2.0 * half_angle / count;
    (0..count as usize).map(move |piece| {
        let rim = (0..=EDGES_PER_PIECE).map(|edge| {
            let along = piece as f64 + edge as f64 / EDGES_PER_PIECE as f64;
            DVec2::from_angle(along * width - half_angle) * radius
        });
        rim.chain([DVec2::ZERO]).collect()
    })
}
