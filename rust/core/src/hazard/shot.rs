//! Shots. Each is swept over its whole step, so that no speed carries it through a body or a wall.
//!
//! Asking the world about each shot on each tick would cost more than all the rest. So a salvo asks
//! who is about once for each cell of a grid, and a shot looks some way ahead for walls and asks
//! again when it gets there.

use std::sync::Arc;

use glam::{DVec3, IVec3};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::{HazardOutput, HazardTick, Hazards, Source};
use crate::damage::Hit;
use crate::definition::{Hazard, HazardKind};
use crate::math::{Bounds, Shape};
use crate::world::{Contact, QUERY_SIZE, ReceiverId, WALL_GAP, World};

/// Seconds of flight that a shot looks ahead for walls, at most.
const LOOKAHEAD: f64 = 0.5;
/// Shots that leave together look ahead by this many different distances, to spread the work.
const LOOKAHEAD_STEPS: u64 = 16;

/// The shots of one effect.
#[derive(Clone, Debug, PartialEq)]
pub struct Salvo {
    pub source: Source,
    pub shots: Vec<Shot>,
    /// The shots that have hit a receiver on this tick, and wait for the outcome.
    pub struck: Vec<Shot>,
    /// Each shot's id with a receiver that it has flown past.
    pub passed: Vec<(u64, ReceiverId)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    pub id: u64,
    pub swing_id: Option<u64>,
    pub origin: DVec3,
    pub direction: DVec3,
    /// Pixels from the origin: where it is, where it last looked for walls, and how far was clear.
    pub flown: f64,
    pub looked_at: f64,
    pub clear_to: f64,
}

impl Shot {
    pub fn at(&self, distance: f64) -> DVec3 {
        self.origin + self.direction * distance
    }

    /// Whether a wall stops it before `end`, which is then at `clear_to`.
    fn meets_wall(&mut self, end: f64, speed: f64, world: &mut dyn World) -> bool {
        if end <= self.clear_to {
            return false;
        }
        let share = 0.5 + 0.5 * (self.id % LOOKAHEAD_STEPS) as f64 / LOOKAHEAD_STEPS as f64;
        let horizon = end + speed * LOOKAHEAD * share;
        let wall = world.cover_between(self.at(self.flown), self.at(horizon));
        (self.looked_at, self.clear_to) =
            (self.flown, wall.map_or(horizon, |wall| self.flown + wall));
        end > self.clear_to
    }
}

impl Hazards {
    /// Fires a shot from `origin` in each of `directions`.
    pub fn fire(
        &mut self,
        source: Source,
        swing_id: Option<u64>,
        origin: DVec3,
        directions: impl Iterator<Item = DVec3>,
    ) {
        let room = self.room();
        let is_same = |it: &Salvo| {
            it.source.effect == source.effect
                && (Arc::ptr_eq(&it.source.attack, &source.attack) || it.source == source)
        };
        let index = self.salvos.iter().position(is_same).unwrap_or_else(|| {
            let (shots, struck, passed) = Default::default();
            self.salvos.push(Salvo { source, shots, struck, passed });
            self.salvos.len() - 1
        });
        self.salvos[index].shots.extend(directions.take(room).map(|direction| {
            let id = self.output.next_id();
            Shot { id, swing_id, origin, direction, flown: 0.0, looked_at: 0.0, clear_to: 0.0 }
        }));
    }
}

impl Salvo {
    pub fn is_over(&self) -> bool {
        self.shots.is_empty() && self.struck.is_empty()
    }

    /// Returns whether any shot is left.
    pub fn advance(&mut self, tick: &mut HazardTick, output: &mut HazardOutput) -> bool {
        let attack = &self.source.attack;
        let Some(hazard @ &Hazard { kind: HazardKind::Shot { speed }, radius, life, .. }) =
            self.source.hazard()
        else {
            return false;
        };
        let (step, range) = (speed * tick.delta, speed * life);
        let sweep = |shot: &Shot| {
            Bounds::between(shot.at(shot.flown), shot.at((shot.flown + step).min(range)))
                .grown(radius)
        };
        let mut near = near_receivers(self.shots.iter().map(sweep), hazard.on_hit.mask, tick.world)
            .into_iter();
        self.struck.clear();
        if !self.passed.is_empty() {
            let flying: FxHashSet<u64> = self.shots.iter().map(|shot| shot.id).collect();
            self.passed.retain(|(id, _)| flying.contains(id));
        }

        self.shots.retain_mut(|shot| {
            let is_near = near.next() == Some(true);
            if is_near
                && tick.world.cover_between(shot.at(shot.looked_at), shot.at(shot.flown)).is_some()
            {
                // A door has shut across its path since it last looked.
                return false;
            }
            shot.clear_to = if is_near { shot.flown } else { shot.clear_to };
            let end = (shot.flown + step).min(range);
            let is_stopped = shot.meets_wall(end, speed, tick.world);
            let (start, end) = (shot.flown, end.min(shot.clear_to));

            let along = |position: DVec3| (position - shot.origin).dot(shot.direction);
            let victims = is_near.then(|| {
                let shape = Shape::Capsule { from: shot.at(start), to: shot.at(end), radius };
                tick.victims(hazard, shape, |victim| {
                    shot.at(along(victim).max(start).min(end - WALL_GAP))
                })
            });
            let is_new = |it: &Contact| !self.passed.contains(&(shot.id, it.receiver));
            let victims = victims.into_iter().flatten().filter(is_new);
            let Some(victim) =
                victims.min_by(|a, b| along(a.position).total_cmp(&along(b.position)))
            else {
                shot.flown = end;
                if is_stopped {
                    output.show_impact(attack, Shape::disc(shot.at(end), radius));
                }
                return !is_stopped && end < range;
            };

            // The hit's origin is behind the shot, so that it pushes along the shot's flight.
            let origin =
                victim.position - shot.direction * radius.max(along(victim.position) - start);
            let hit = Hit::on(victim, attack, &hazard.on_hit, tick.traits, origin, shot.direction);
            let flown = along(victim.position).max(start).min(end);
            let point = tick.world.nearest_point_of(victim, shot.at(flown));
            output.queue([Hit { shot: Some(shot.id), point, ..hit }], shot.swing_id);
            self.struck.push(Shot { flown, ..*shot });
            false
        });
        !self.is_over()
    }

    /// Lets the shot with `id`, if that has struck, fly on and never hit `receiver` again.
    pub fn pass(&mut self, id: u64, receiver: ReceiverId) {
        if let Some(shot) = self.take_struck(id) {
            self.shots.push(shot);
            self.passed.push((id, receiver));
        }
    }

    /// Ends the shot with `id`, if that has struck.
    pub fn end(&mut self, id: u64, output: &mut HazardOutput) {
        if let (Some(shot), Some(hazard)) = (self.take_struck(id), self.source.hazard()) {
            output
                .show_impact(&self.source.attack, Shape::disc(shot.at(shot.flown), hazard.radius));
        }
    }

    /// Puts every shot that has struck back in flight.
    pub fn resume(&mut self) {
        self.shots.append(&mut self.struck);
    }

    fn take_struck(&mut self, id: u64) -> Option<Shot> {
        let index = self.struck.iter().position(|shot| shot.id == id)?;
        Some(self.struck.remove(index))
    }
}

/// For each of `sweeps`, whether it meets the box of anything on the layers of `mask`.
fn near_receivers(
    sweeps: impl Iterator<Item = Bounds> + Clone,
    mask: Option<u32>,
    world: &mut dyn World,
) -> Vec<bool> {
    let (mut cells, mut regions) = (FxHashMap::<IVec3, usize>::default(), Vec::<Bounds>::new());
    let region_of = |sweep: Bounds| {
        // Any grouping will do, and rounding towards zero is much the cheapest.
        let cell = (sweep.min * QUERY_SIZE.recip()).as_ivec3();
        let index = *cells.entry(cell).or_insert_with(|| {
            regions.push(sweep);
            regions.len() - 1
        });
        regions[index] = regions[index].union(sweep);
        index
    };
    let indices: Vec<usize> = sweeps.clone().map(region_of).collect();
    let receivers: Vec<SmallVec<[Bounds; 4]>> =
        regions.into_iter().map(|region| world.receiver_bounds(mask, region)).collect();
    let is_near = |(sweep, index): (_, usize)| receivers[index].iter().any(|it| it.meets(sweep));
    sweeps.zip(indices).map(is_near).collect()
}
