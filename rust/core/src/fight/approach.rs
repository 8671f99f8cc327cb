//! Walking to a distance from which an attack can hit.

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use super::awareness::Awareness;
use super::obstacle::is_level_with;
use super::state::Activity;
use super::{Fight, Observation, Sighting};
use crate::definition::Attack;
use crate::math::time::reached;
use crate::math::{Span, ground};
use crate::spec::AttackSpec;

/// The share of an attack's range that the fighter walks past its edge before stopping, so that a
/// small step by the target does not start it again.
const RANGE_INSET: f64 = 0.25;
/// Pixels from its goal at which the fighter has arrived.
const ARRIVAL: f64 = 0.5;
/// The share of a stride below which the fighter is getting nowhere.
const HEADWAY: f64 = 0.1;
/// The share of its speed at which it disengages.
const DISENGAGE_PACE: f64 = 0.6;
/// Seconds without headway after which a way counts as barred.
const BALK_TIME: f64 = 0.25;

/// How a free fighter walks. Each distance is the one from its destination at which it will stop.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Gait {
    Still,
    Advance(f64),
    Retreat(f64),
    /// Walking off after an attack, on a path that curves by `drift` radians a second, until it
    /// has rested for `until` seconds.
    Disengage {
        until: f64,
        heading: DVec2,
        drift: f64,
    },
}

/// What walking has taught the fighter about its surroundings.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Approach {
    /// Where the fight began: the centre of the leash.
    pub home: Option<DVec3>,
    /// Where it stood on the last tick, and how it wanted to walk from there.
    attempt: Option<(DVec2, Gait)>,
    /// Seconds since its last attack for which something has stopped it advancing.
    balked_ahead: f64,
    /// The same for backing away.
    balked_behind: f64,
    /// Whether a ledge barred the way that it wanted to go on the last tick.
    #[serde(default)]
    pub is_at_ledge: bool,
}

impl Approach {
    pub fn settle_home(&mut self, position: DVec3) {
        self.home.get_or_insert(position);
    }

    /// How it wants to walk on this tick, whether or not it can.
    pub fn wish(&self) -> Option<Gait> {
        self.attempt.map(|(_, gait)| gait)
    }

    /// Whether something has stopped it advancing since its last attack.
    pub fn is_barred_ahead(&self) -> bool {
        reached(self.balked_ahead, BALK_TIME)
    }

    /// Gives the ways that were barred another chance.
    pub fn forget_obstacles(&mut self) {
        *self = Self { home: self.home, ..Self::default() };
    }
}

impl Fight {
    /// Turns a free fighter to its target, and sets it walking or standing.
    pub(super) fn choose_gait(&mut self, seen: &Observation) {
        let Activity::Roam { rested, gait } = self.state.activity else { return };
        if let Gait::Disengage { until, heading, drift } = gait
            && !reached(rested, until)
        {
            let heading = DVec2::from_angle(drift * self.state.tick).rotate(heading);
            if self.speed() > 0.0 {
                self.state.movement.aim(heading);
            }
            self.state.activity =
                Activity::Roam { rested, gait: Gait::Disengage { until, heading, drift } };
            return;
        }
        self.judge_attempt(seen);
        let wanted = match (self.state.awareness, &seen.target) {
            _ if self.state.phases.growl.is_some() => Gait::Still,
            (Awareness::Tracking(_), Some(target)) => self.gait_towards_range(gait, seen, target),
            (Awareness::Searching { .. }, _) => Gait::Advance(0.0),
            _ => Gait::Still,
        };
        let walk = self.walk(wanted, seen);
        if let Some(destination) = self.destination() {
            // On a path it looks where it is going, and otherwise at its target.
            let on_path =
                seen.route.filter(|_| matches!(wanted, Gait::Advance(_)) && walk != DVec2::ZERO);
            let ahead = on_path.map_or(ground(destination), |route| route.next);
            match self.phase().rhythm.turn_speed {
                Some(speed) => self
                    .state
                    .movement
                    .turn_by(ahead - ground(seen.position), speed * self.state.tick),
                None => self.state.movement.turn_to(ahead - ground(seen.position)),
            }
        }
        if !self.state.movement.is_sliding() {
            self.state.approach.attempt = Some((ground(seen.position), wanted));
        }
        let stands = walk == DVec2::ZERO || self.state.approach.is_at_ledge;
        let chosen = if stands { Gait::Still } else { wanted };
        if chosen != gait {
            self.switch_to(Activity::Roam { rested, gait: chosen }, false);
        }
    }

    /// The ground velocity of `gait`: never past its goal, and along the leash, not through it.
    pub(super) fn walk(&self, gait: Gait, seen: &Observation) -> DVec2 {
        if self.state.phases.growl.is_some() {
            return DVec2::ZERO;
        }
        if let Gait::Disengage { heading, .. } = gait {
            return self.leashed(heading * self.speed() * DISENGAGE_PACE, seen);
        }
        let (Gait::Advance(goal) | Gait::Retreat(goal), Some(destination)) =
            (gait, self.destination())
        else {
            return DVec2::ZERO;
        };
        let (offset, stride) = (ground(destination - seen.position), self.stride());
        let length = (offset.length() - goal).clamp(-stride, stride);
        let step = match (gait, seen.route) {
            (Gait::Advance(_), Some(route)) => {
                (route.next - ground(seen.position)).clamp_length_max(length.max(0.0))
            }
            _ => offset.normalize_or(self.facing()) * length,
        };
        // One that turns slowly walks only as far as it faces that way.
        let is_turning =
            self.phase().rhythm.turn_speed.is_some() && matches!(gait, Gait::Advance(_));
        let step = if is_turning {
            step * self
                .state
                .movement
                .alignment(step.normalize_or_zero() * offset.length())
                .max(0.0)
        } else {
            step
        };
        if stride == 0.0 { DVec2::ZERO } else { self.leashed(step / self.state.tick, seen) }
    }

    /// Pixels a second.
    pub(super) fn speed(&self) -> f64 {
        self.phase().move_speed * self.def.traits.speed_multiplier
    }

    /// As much of `velocity` as stays inside the leash.
    pub(super) fn leashed(&self, velocity: DVec2, seen: &Observation) -> DVec2 {
        let leash = self.def.traits.leash_radius;
        let Some(home) = self.state.approach.home.filter(|_| leash > 0.0) else { return velocity };
        let (from_home, step) = (ground(seen.position - home), velocity * self.state.tick);
        let allowed =
            (from_home + step).clamp_length_max(leash.max(from_home.length())) - from_home;
        if allowed.length() < step.length() * HEADWAY {
            DVec2::ZERO
        } else {
            allowed / self.state.tick
        }
    }

    /// Pixels that it can walk in this tick.
    fn stride(&self) -> f64 {
        self.speed() * self.state.tick
    }

    /// Notes whether the last tick's walk got anywhere.
    fn judge_attempt(&mut self, seen: &Observation) {
        let (stride, approach) = (self.stride(), &mut self.state.approach);
        let (from, balked) = match approach.attempt.take() {
            Some((from, Gait::Advance(_))) => (from, &mut approach.balked_ahead),
            Some((from, Gait::Retreat(_))) => (from, &mut approach.balked_behind),
            _ => return,
        };
        if from.distance(ground(seen.position)) <= stride * HEADWAY {
            *balked += self.state.tick;
        }
    }

    /// Closes in until its shortest attack can hit, and backs off if no attack can.
    fn gait_towards_range(&self, gait: Gait, seen: &Observation, target: &Sighting) -> Gait {
        let is_hidden = self.def.traits.line_of_sight && target.hidden;
        if seen.is_walled_off(target) || (is_hidden && seen.route.is_some()) {
            return Gait::Advance(0.0);
        }
        let distance = seen.offset_to(target).length();
        let range_of = |attack: &Attack| attack.strike_range(target.extent.radius);
        let attainable = |attack: &Attack| {
            is_level_with(attack, seen, target) && self.can_walk_into(range_of(attack), distance)
        };
        let ranges = self.attacks_to_approach(attainable).map(range_of);
        let shortest = ranges.clone().min_by(|a, b| a.max.total_cmp(&b.max));
        let range = shortest.unwrap_or(Span::new(0.0, AttackSpec::DEFAULT.reach));
        let comfortable = range.grown(-range.length() * RANGE_INSET);
        let touching = self.def.body.radius + target.extent.radius;
        let stop = comfortable.max.max(touching.min(range.max - ARRIVAL));

        let advancing = matches!(gait, Gait::Advance(_)) && distance > stop + ARRIVAL;
        let retreating = matches!(gait, Gait::Retreat(_)) && distance < comfortable.min - ARRIVAL;
        let crowded = distance < range.min && !ranges.clone().any(|range| range.contains(distance));
        let nearest = touching.max(range.min) + ARRIVAL;
        // On a slope or a ledge, it is by closing in that it gets level.
        let goal = match self.is_out_of_level(seen, target) {
            true if self.is_above(seen, target) => Some(0.0),
            true => Some(nearest),
            false => seen.is_in_the_way.then_some(nearest),
        };
        if let Some(goal) = goal.filter(|goal| distance > goal + ARRIVAL) {
            Gait::Advance(goal)
        } else if distance > range.max || advancing {
            Gait::Advance(stop)
        } else if self.phase().retreat && (crowded || retreating) {
            Gait::Retreat(comfortable.min)
        } else {
            Gait::Still
        }
    }

    /// Whether it stands too high or too low for every attack that it could pick.
    pub(super) fn is_out_of_level(&self, seen: &Observation, target: &Sighting) -> bool {
        let level = || self.weighted().map(|(_, attack)| is_level_with(attack, seen, target));
        seen.on_floor && level().max() == Some(false)
    }

    pub(super) fn is_above(&self, seen: &Observation, target: &Sighting) -> bool {
        target.bounds().max.y < seen.position.y + self.def.body.heights.min
    }

    fn can_walk_into(&self, range: Span, distance: f64) -> bool {
        let may_advance = !self.state.approach.is_barred_ahead();
        let may_retreat =
            self.phase().retreat && !reached(self.state.approach.balked_behind, BALK_TIME);
        (distance <= range.max || may_advance) && (distance >= range.min || may_retreat)
    }
}
