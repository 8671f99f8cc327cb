//! One tick of one hazard. The tick is cut into stretches at each bounce and at each of its effects.

mod hits;
mod timeline;

use glam::DVec3;

use super::instance::{Details, Instance, Status};
use super::output::HazardOutput;
use super::path::Path;
use super::receivers::{Field, Receivers};
use super::source::{Nested, Source};
use super::tick::{HazardTick, Requests};
use super::walls::{Arrival, Walls};
use super::warning::warning;
use crate::definition::{Hazard, MOST_SPEED_JITTER, Role};
use crate::math::time::{TOLERANCE, reached};
use crate::math::{Bounds, Plane};
use crate::spec::{AtWall, Flight, HazardSpec};
use crate::world::WALL_GAP;

/// The most stretches in one tick. A hazard that needs more catches up later.
const MOST_STRETCHES: usize = 256;
/// A hazard that bounces this often in one tick is wedged, and ends.
const MOST_BOUNCES: usize = 16;

/// The most that jitter multiplies a shot's speed by.
const MOST_SCALE: f64 = 1.0 + MOST_SPEED_JITTER;

/// Runs the hazards of one source.
pub struct Step<'a, 't> {
    pub tick: &'a mut HazardTick<'t>,
    pub output: &'a mut HazardOutput,
    pub requests: &'a mut Requests,
    pub receivers: &'a mut Receivers,
    pub source: &'a Source,
    pub hazard: &'a Hazard,
    /// The seconds to look ahead for walls.
    pub lookahead: f64,
}

impl Step<'_, '_> {
    /// Moves `instances` on by `delta` seconds, and returns how many of them have ended.
    #[inline(never)]
    pub fn run(&mut self, instances: &mut [Instance], delta: f64) -> usize {
        let is_plain = self.is_plain();
        let hazard = self.hazard;
        let reach = MOST_SCALE * hazard.trajectory.top_speed * delta
            + hazard.largest_radius(0.0, hazard.life);
        let field = Some(self.receivers.field).filter(|it| it.mask == hazard.on_hit.mask);
        let field = field.unwrap_or_default().for_reach(reach);
        let mut ended = 0;
        for it in instances {
            if it.status != Status::Ended && !(is_plain && self.coast(it, delta, &field)) {
                self.advance(it, delta);
            }
            ended += usize::from(it.status == Status::Ended);
        }
        ended
    }

    /// Whether it is a round shot that has nothing to do but fly.
    fn is_plain(&self) -> bool {
        let Hazard {
            spec: HazardSpec { length, thickness, hurts_owner, .. },
            flight,
            effects,
            end_if,
            role,
            ..
        } = self.hazard;
        *flight == Flight::Flies
            && *role == Role::Authored
            && [*length, *thickness] == [0.0; 2]
            && !(*hurts_owner || end_if.is_set())
            && effects.is_empty()
    }

    /// Moves a plain shot on if no wall and no receiver is near, which is nearly always.
    #[inline(always)]
    fn coast(&mut self, it: &mut Instance, delta: f64, field: &Field) -> bool {
        let (hazard, age) = (self.hazard, it.age + delta + it.owed);
        if it.age < 0.0
            || it.status != Status::Live
            || (age > it.clear_until - TOLERANCE && !self.is_clear_until(it, age))
        {
            return false;
        }
        let position = it.path.at(&hazard.trajectory, age);
        let is_clear = (it.owed == 0.0 && field.is_clear(it.position))
            || !self.meets_anyone(it, age, position);
        if is_clear {
            (it.age, it.position, it.owed) = (age, position, 0.0);
        }
        is_clear
    }

    /// Whether any receiver's box is near the way of `it`, to where it is at `age`.
    #[inline(never)]
    fn meets_anyone(&mut self, it: &Instance, age: f64, position: DVec3) -> bool {
        let radius = self.hazard.largest_radius(it.age, age);
        let region = Bounds::between(it.position, position).grown(radius);
        self.receivers.are_in(region, self.hazard.on_hit.mask, self.tick.world)
    }

    /// Looks ahead for walls, and returns whether `it` flies on beyond `age`.
    #[inline(never)]
    fn is_clear_until(&mut self, it: &mut Instance, age: f64) -> bool {
        !self.hazard.spec.follows_floor(self.tick.plane)
            && self.lookahead > 0.0
            && !reached(age, self.hazard.life)
            && self.walls().is_surely_clear(it, age)
    }

    #[inline(never)]
    fn advance(&mut self, it: &mut Instance, delta: f64) {
        let (hazard, plane) = (self.hazard, self.tick.plane);
        let goal = it.age + delta + std::mem::take(&mut it.owed);
        it.status = Status::Live;
        if hazard.end_if.is_set() && hazard.end_if.holds(&self.facts_of(it, None)) {
            return self.end(it, goal);
        }
        let mut bounces = 0;
        for _ in 0..MOST_STRETCHES {
            self.run_effects(it, goal);
            let (before, stop) =
                (it.age, goal.min(hazard.life).min(self.next_effect_age(it)).max(it.age));
            let wall = self.fly(it, stop);
            self.pass_time(it, it.age - before);
            match (it.status, wall) {
                (Status::Live, None) => {}
                (Status::Live, Some(normal))
                    if hazard.spec.at_wall == AtWall::Bounce && bounces < MOST_BOUNCES =>
                {
                    bounces += 1;
                    self.walls().bounce(it, normal);
                    continue;
                }
                (Status::Live, Some(normal)) => {
                    self.output.show_impact(&self.source.attack, it.shape(hazard, plane).tail());
                    it.position += normal * WALL_GAP;
                    it.details.iter_mut().for_each(|it| it.at_wall = true);
                    return self.end(it, goal);
                }
                (Status::Struck, _) => return it.owed = goal - it.age,
                (Status::Ended, _) => return self.end(it, goal),
            }
            if reached(it.age, hazard.life) {
                self.run_effects(it, goal);
                self.go_off(it);
                return if it.status == Status::Struck {
                    it.owed = goal - it.age
                } else {
                    self.end(it, goal)
                };
            }
            if it.age >= goal {
                return self.run_effects(it, goal);
            }
        }
        it.owed = goal - it.age;
    }

    /// Takes `it` to `age`, or to the first wall or victim on the way. Returns the normal of that wall.
    fn fly(&mut self, it: &mut Instance, age: f64) -> Option<DVec3> {
        if !reached(age, 0.0) {
            it.age = age;
            if self.hazard.spec.follows_owner
                || it.details.as_ref().is_none_or(|it| it.warning.is_empty())
            {
                it.details().warning =
                    warning(self.hazard, it.path, self.tick.plane, self.tick.size, self.tick.world)
                        .into_vec();
            }
            return None;
        }
        let start = Arrival { age: it.flight_time(), position: it.position, wall: None };
        let end = self.walls().travel(it, age.max(0.0));
        (it.age, it.position) = (if end.wall.is_some() { end.age } else { age }, end.position);
        self.find_hits(it, start);
        end.wall
    }

    fn walls(&mut self) -> Walls<'_> {
        let (hazard, plane, lookahead) = (self.hazard, self.tick.plane, self.lookahead);
        Walls { hazard, plane, size: self.tick.size, world: self.tick.world, lookahead }
    }

    /// Ends `it`, on a tick that would have taken it to the age `goal`.
    fn end(&mut self, it: &mut Instance, goal: f64) {
        let remains = end(it, self.source, self.tick.plane, goal - it.age, self.output);
        self.requests.successors.extend(remains);
    }
}

/// Ends `it`, and returns what runs its `end_effects`, which were due `late` seconds ago.
pub fn end(
    it: &mut Instance,
    source: &Source,
    plane: Plane,
    late: f64,
    output: &mut HazardOutput,
) -> Option<(Source, Instance)> {
    it.status = Status::Ended;
    if source.emit().is_none_or(|it| !it.spec.hits_once) {
        output.passed.retain(|((volley, _), _)| *volley != it.volley);
    }
    let hazard = source.hazard()?;
    let remains = hazard.remains.as_deref()?;
    let heading = it.path.direction(&hazard.trajectory, it.flight_time());
    let path =
        Path::new(plane.flatten(it.top(hazard)), heading, 1.0, plane, it.path.is_mirrored(plane));
    let Details { seed, damage_taken, landed_hit, at_wall, .. } = *it.details();
    let details =
        Some(Box::new(Details { seed, damage_taken, landed_hit, at_wall, ..Details::default() }));
    let unseen = Instance::new(remains, path, it.swing_id, late.max(0.0));
    Some((source.then(Nested::Remains), Instance { is_hidden: true, details, ..unseen }))
}
