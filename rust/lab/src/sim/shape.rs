//! The regions that attacks hit, and how far a player is from each.

use bosskit_core::definition::{Attack, HitVolume};
use bosskit_core::math::{Coverage, Plane, Span, Zone, ground};
use bosskit_core::spec::Scene;
use glam::{DVec2, DVec3};

use crate::Profile;

/// A region of the fight's plane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Strip {
        from: DVec3,
        to: DVec3,
        radius: f64,
    },
    /// From the side, an arc is a box.
    Sector {
        center: DVec3,
        facing: DVec2,
        radius: f64,
        half_angle: f64,
        /// From its center.
        heights: Span,
    },
    Box {
        origin: DVec3,
        facing: DVec2,
        coverage: Coverage,
    },
}

impl Shape {
    pub fn of_zone(zone: Zone) -> Self {
        match zone {
            Zone::Strip { from, to, radius } => Self::Strip { from, to, radius },
            Zone::Sector { center, reach, half_angle } => {
                let facing = ground(reach).normalize_or(DVec2::X);
                let heights = Span::default().grown(reach.length());
                Self::Sector { center, facing, radius: reach.length(), half_angle, heights }
            }
        }
    }

    /// The volume of `attack`, swung from `origin`.
    pub fn of_volume(attack: &Attack, scene: &Scene, origin: DVec3, facing: DVec2) -> Option<Self> {
        let coverage = match (attack.volume.as_ref()?, scene.plane) {
            (&HitVolume::Arc { radius, half_angle, heights }, Plane::TopDown | Plane::ThreeD) => {
                return Some(Self::Sector { center: origin, facing, radius, half_angle, heights });
            }
            (&HitVolume::Arc { radius, half_angle, heights }, Plane::Side) => {
                let behind = (radius * DVec2::from_angle(half_angle).x).min(0.0);
                Coverage { forward: Span::new(behind, radius), half_width: 0.0, heights }
            }
            (HitVolume::Hitbox { path, .. }, _) => {
                let own = scene.forms.get(&attack.form).and_then(|form| form.hitbox.as_ref());
                own.filter(|_| path.is_empty()).or(scene.hitboxes.get(path))?.coverage?
            }
        };
        Some(Self::Box { origin, facing, coverage })
    }

    /// The pixels between it and a player whose feet are at `feet`. Below 0 they overlap, and the
    /// player has about that far to go to be clear.
    pub fn gap(&self, feet: DVec3, player: &Profile, plane: Plane) -> f64 {
        let head = feet.y + if plane.has_height() { player.height } else { 0.0 };
        let clearance = |origin: DVec3, heights: Span| {
            let clearance = (origin.y + heights.min - head).max(feet.y - origin.y - heights.max);
            Some(clearance).filter(|it| plane.has_height() && *it > 0.0)
        };
        let mut above = None;
        let to_middle = match *self {
            Self::Strip { from, to, radius } if plane.has_height() => {
                // The player is a capsule: a segment, grown by its radius.
                let inset = player.radius.min(player.height / 2.0);
                let [low, high] = [feet.y + inset, head - inset].map(|height| feet.with_y(height));
                let nearest = nearest_on(from, to, low.midpoint(high));
                let level = nearest_on(low, high, nearest);
                nearest_on(from, to, level).distance(level) - radius
            }
            Self::Strip { from, to, radius } => nearest_on(from, to, feet).distance(feet) - radius,
            Self::Sector { center, facing, radius, half_angle, heights } => {
                above = clearance(center, heights);
                let offset = ground(feet - center);
                let local = DVec2::new(offset.dot(facing), offset.perp_dot(facing).abs());
                let (edge, to_rim) = (DVec2::from_angle(half_angle), local.length() - radius);
                let to_edge = local.distance(edge * local.dot(edge).clamp(0.0, radius));
                match edge.perp_dot(local) > 0.0 {
                    _ if half_angle >= std::f64::consts::PI => to_rim,
                    true => to_edge,
                    false => to_rim.max(-to_edge),
                }
            }
            Self::Box { origin, facing, coverage: Coverage { forward, half_width, heights } } => {
                let offset = ground(feet - origin);
                let ahead = offset.dot(facing);
                let along = (forward.min - ahead).max(ahead - forward.max);
                above = clearance(origin, heights);
                let aside = offset.perp_dot(facing).abs() - half_width;
                match plane {
                    Plane::Side => along,
                    _ if along > 0.0 && aside > 0.0 => DVec2::new(along, aside).length(),
                    _ => along.max(aside),
                }
            }
        };
        (to_middle - player.radius).max(above.unwrap_or(f64::MIN))
    }
}

fn nearest_on(from: DVec3, to: DVec3, point: DVec3) -> DVec3 {
    let way = to - from;
    let share = (point - from).dot(way) / way.length_squared();
    if share > 0.0 { from + way * share.min(1.0) } else { from }
}
