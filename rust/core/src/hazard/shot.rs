//! Shots. Each is swept over its whole step, so that no speed carries it through a body or a wall.
//!
//! Asking the world about each shot on each tick would cost more than all the rest. So a salvo asks
//! once who is about, and a shot looks some way ahead for walls and asks again when it gets there.

use std::sync::Arc;

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::{Aftermath, Hazards, Tick};
use crate::definition::{Attack, Kind, Shots};
use crate::fight::Hit;
use crate::mark::{Mark, MarkKind};
use crate::space::{Bounds, Zone};
use crate::world::World;

/// Seconds of flight that a shot looks ahead for walls, at most.
const LOOKAHEAD: f64 = 0.5;
/// Shots that leave together look ahead by this many different distances, to spread the work.
const LOOKAHEAD_STEPS: u64 = 16;

/// The shots of one attack.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Salvo {
    pub attack: Arc<Attack>,
    shots: Vec<Shot>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Shot {
    id: u64,
    origin: DVec3,
    direction: DVec3,
    /// Pixels from the origin: where it is, where it last looked for walls, and how far was clear.
    flown: f64,
    looked_at: f64,
    clear_to: f64,
}

impl Shot {
    fn at(&self, distance: f64) -> DVec3 {
        self.origin + self.direction * distance
    }

    /// Whether a wall stops it before `end`, which is then at `clear_to`.
    fn meets_wall(&mut self, end: f64, speed: f64, world: &mut impl World) -> bool {
        if end <= self.clear_to {
            return false;
        }
        let share = 0.5 + 0.5 * (self.id % LOOKAHEAD_STEPS) as f64 / LOOKAHEAD_STEPS as f64;
        let horizon = end + speed * LOOKAHEAD * share;
        let wall = world.wall_between(self.at(self.flown), self.at(horizon));
        (self.looked_at, self.clear_to) =
            (self.flown, wall.map_or(horizon, |wall| self.flown + wall));
        end > self.clear_to
    }
}

impl Hazards {
    /// Fires a shot from `origin` in each of `directions`.
    pub fn fire(
        &mut self,
        attack: &Arc<Attack>,
        origin: DVec3,
        directions: impl Iterator<Item = DVec3>,
    ) {
        let room = self.room();
        let index =
            self.salvos.iter().position(|salvo| salvo.attack == *attack).unwrap_or_else(|| {
                self.salvos.push(Salvo { attack: attack.clone(), shots: Vec::new() });
                self.salvos.len() - 1
            });
        self.salvos[index].shots.extend(directions.take(room).map(|direction| {
            let id = self.aftermath.next_id();
            Shot { id, origin, direction, flown: 0.0, looked_at: 0.0, clear_to: 0.0 }
        }));
    }
}

impl Salvo {
    pub fn len(&self) -> usize {
        self.shots.len()
    }

    /// Returns whether any shot is left.
    pub fn advance(&mut self, tick: &mut Tick<impl World>, aftermath: &mut Aftermath) -> bool {
        let attack = &self.attack;
        let Kind::Projectile(Shots { speed, radius, range, .. }) = attack.kind else {
            return false;
        };
        let step = speed * tick.delta;
        let sweep = |shot: &Shot| {
            Bounds::between(shot.at(shot.flown), shot.at(shot.flown + step)).grown(radius)
        };
        let Some(region) = self.shots.iter().map(sweep).reduce(Bounds::union) else { return false };
        let receivers = tick.world.receiver_bounds(attack, region);
        self.shots.retain_mut(|shot| {
            let is_near = !receivers.is_empty() && receivers.iter().any(|it| it.meets(sweep(shot)));
            let mut end = (shot.flown + step).min(range);
            if is_near
                && tick.world.wall_between(shot.at(shot.looked_at), shot.at(shot.flown)).is_some()
            {
                // A door has shut across its path since it last looked.
                return false;
            }
            shot.clear_to = if is_near { shot.flown } else { shot.clear_to };
            let is_stopped = shot.meets_wall(end, speed, tick.world);
            end = end.min(shot.clear_to);
            let (from, to) = (shot.at(shot.flown), shot.at(end));
            let victims = is_near.then(|| tick.victims(attack, Zone::Strip { from, to, radius }));
            let ahead = |position: DVec3| (position - from).dot(shot.direction);
            let victim = victims
                .into_iter()
                .flatten()
                .min_by(|a, b| ahead(a.position).total_cmp(&ahead(b.position)));
            shot.flown = end;
            if let Some(victim) = victim {
                let at = from.move_towards(to, ahead(victim.position).max(0.0));
                // It comes from behind itself, so that it pushes along its flight.
                let origin = victim.position - shot.direction * radius.max(ahead(victim.position));
                aftermath.undelivered.push_back(Hit::on(
                    victim,
                    attack,
                    tick.traits,
                    origin,
                    shot.direction,
                ));
                aftermath.show_impact(attack, Zone::disc(at, radius));
            } else if is_stopped {
                aftermath.show_impact(attack, Zone::disc(to, radius));
            }
            victim.is_none() && !is_stopped && end < range
        });
        !self.shots.is_empty()
    }

    pub fn marks<'a>(&'a self, show: &mut impl FnMut(Mark<'a>)) {
        let Kind::Projectile(Shots { radius, range, .. }) = self.attack.kind else { return };
        for shot in &self.shots {
            // A strip too short to see, so that a scene can be turned the way that it flies.
            let from = shot.at(shot.flown);
            let zone = Zone::Strip { from, to: from + shot.direction * 0.25, radius };
            show(Mark::new(MarkKind::Shot, shot.id, &self.attack, zone, shot.flown / range));
        }
    }
}
