//! Contact damage: touching the body hurts, once in each interval.

use glam::DVec3;

use super::terrain::Terrain;
use crate::damage::{Damage, Hit};
use crate::math::time::reached;
use crate::math::{Bounds, Shape, ground, lift};
use crate::world::{Contact, ReceiverId};

/// The body sizes from the body within which a solid one touches it. The engine keeps the two apart.
const TOUCH: f64 = 1.0 / 16.0;
/// The body sizes within which anyone could come to touch it before the next look round, and the
/// seconds between two of those.
pub const NEAR: f64 = 4.0;
const LOOK_INTERVAL: f64 = 0.1;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ContactDamage {
    /// Whether touching the fighter was harmless on the last tick.
    pub was_off: bool,
    /// Each receiver that is spared, and until when on the fighter's clock.
    pub spared: Vec<(ReceiverId, f64)>,
    pub undelivered: Vec<Hit>,
    /// When to look round next, and whether the last look found anyone.
    pub next_look: f64,
    pub is_anyone_near: bool,
    /// Whether anyone whom it hurts touched it on the last tick.
    pub is_touching: bool,
}

impl ContactDamage {
    /// Queues a hit on each receiver that touches the fighter at `time`. Whoever is inside as the
    /// damage resumes gets one interval to leave.
    pub fn find_hits(&mut self, time: f64, facing: DVec3, terrain: &mut Terrain) {
        let Terrain { cx, seen, .. } = *terrain;
        let (traits, mask) = (cx.traits, Some(cx.def.hit_mask).filter(|it| *it != 0));
        let (middle, resumes) =
            (seen.position + cx.body.middle(), std::mem::take(&mut self.was_off));
        let half = DVec3::new(cx.body.radius, cx.body.heights.length() / 2.0, cx.body.radius);
        let is_hurt = |it: &Contact| !it.ally || traits.friendly_fire;
        self.spared.retain(|(_, until)| !reached(time, *until));
        self.is_touching = false;
        // Most of the time nobody is near, which saves asking about the body's own shapes.
        if resumes || reached(time, self.next_look) {
            let around = Shape::disc(middle, half.length() + NEAR * cx.size());
            self.is_anyone_near = terrain.world.overlaps_shape(mask, around).iter().any(is_hurt);
            self.next_look = time + LOOK_INTERVAL;
        }
        let reach = Bounds::between(middle - half, middle + half).grown(NEAR / 2.0 * cx.size());
        if !self.is_anyone_near && !seen.target.is_some_and(|it| it.bounds().meets(reach)) {
            return;
        }
        let body = Shape::upright(seen.position, cx.body, TOUCH * cx.size());
        for victim in terrain.world.overlaps_body(mask, body, TOUCH * cx.size()) {
            let counts =
                is_hurt(&victim) && traits.shares_a_lane(cx.plane, victim.position - seen.position);
            self.is_touching |= counts;
            if !counts || self.spared.iter().any(|(it, _)| *it == victim.receiver) {
                continue;
            }
            self.spared.push((victim.receiver, time + traits.contact_interval));
            let away = ground(victim.position - seen.position).normalize_or(ground(facing));
            let damage = Damage {
                knockback: lift(away * traits.contact_knockback, 0.0),
                ..Damage::of(traits.contact_damage * traits.damage_multiplier)
            };
            self.undelivered.extend((!resumes).then(|| Hit {
                point: terrain.world.nearest_point_of(victim, middle),
                tags: vec!["contact".into()],
                ..Hit::of_no_attack(victim, seen.position, damage)
            }));
        }
    }

    pub fn next_hit(&mut self) -> Option<Hit> {
        (!self.undelivered.is_empty()).then(|| self.undelivered.remove(0))
    }

    /// Drops the undelivered hits, and looks for their victims again.
    pub fn recall_hits(&mut self) {
        for hit in self.undelivered.drain(..) {
            self.spared.retain(|(it, _)| *it != hit.receiver);
        }
    }
}
