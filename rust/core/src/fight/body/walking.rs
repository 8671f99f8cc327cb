//! Walking: the velocity of each course, the leash, and noticing that the way is blocked.

use glam::{DVec2, DVec3};

use super::facing::Facing;
use crate::crowd::{Neighbour, keep_apart};
use crate::fight::context::Context;
use crate::fight::observation::Observation;
use crate::math::time::reached;
use crate::math::{Span, ground, lift};

/// The share of a step below which the fighter is getting nowhere.
const HEADWAY: f64 = 0.1;
/// The share of its speed at which a fighter disengages.
const DISENGAGE_PACE: f64 = 0.6;
/// The seconds without headway after which a direction counts as blocked.
const BLOCKED_TIME: f64 = 0.25;
/// The same for a gait or a path, which have other ways to go.
const STALL_TIME: f64 = 0.1;

/// How a free fighter walks. Each distance is the one from its destination at which it will stop.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Course {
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
    /// As its gait or its path says on this tick. One that `is_idle` has no aggro.
    Steer {
        velocity: DVec3,
        steering: Steering,
        is_idle: bool,
    },
}

/// What a steered fighter does at a ledge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Steering {
    /// It stops.
    Straight,
    /// In 3D it follows the edge.
    Free,
    /// It goes right up to the edge, from which its path may jump.
    OnPath,
}

/// What a fighter remembers of its walking.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Walking {
    /// Where the fight began, which is the centre of the leash.
    pub home: Option<DVec3>,
    /// Where the fighter stood on the last tick, and how it wanted to walk from there.
    pub attempt: Option<(DVec3, Course)>,
    /// The seconds since its last attack for which something has stopped it from advancing.
    pub blocked_ahead: f64,
    /// The same for backing away.
    pub blocked_behind: f64,
    /// Whether a ledge blocked the way that it wanted to go on the last tick.
    pub is_at_ledge: bool,
    /// The seconds for which it has now got nowhere, whichever way it was going.
    pub stalled: f64,
    /// Whether it gave way to a neighbour on the last tick.
    pub is_queuing: bool,
}

/// What a walk depends on in one tick.
#[derive(Clone, Copy)]
pub struct Walk<'a> {
    pub cx: &'a Context<'a>,
    pub seen: &'a Observation,
    /// The target, or the place where it was last seen.
    pub destination: Option<DVec3>,
    /// Whether the fighter has to stand still for a clip.
    pub is_rooted: bool,
}

impl Walking {
    /// The velocity of `course`. It never goes past the course's goal or through the leash.
    pub fn velocity(&self, course: Course, facing: &Facing, walk: Walk) -> DVec3 {
        match course {
            _ if walk.is_rooted => DVec3::ZERO,
            Course::Steer { velocity, .. } => {
                lift(self.leashed(ground(velocity), walk), velocity.y)
            }
            _ => lift(self.ground_velocity(course, facing, walk), 0.0),
        }
    }

    fn ground_velocity(&self, course: Course, facing: &Facing, walk: Walk) -> DVec2 {
        let Walk { cx, seen, .. } = walk;
        let (goal, destination) = match (course, walk.destination) {
            (Course::Disengage { heading, .. }, _) => {
                return self.leashed(heading * cx.speed() * DISENGAGE_PACE, walk);
            }
            (Course::Advance(goal) | Course::Retreat(goal), Some(destination)) => {
                (goal, destination)
            }
            _ => return DVec2::ZERO,
        };
        let (offset, stride) = (ground(destination - seen.position), cx.gait_speed() * cx.tick);
        let length = (offset.length() - goal).clamp(-stride, stride);
        let advances = matches!(course, Course::Advance(_));
        let mut step = match seen.findings.route.filter(|_| advances && cx.plane.has_depth()) {
            Some(route) => ground(route.next - seen.position).clamp_length_max(length.max(0.0)),
            None => offset.normalize_or(facing.in_plane(cx.plane)) * length,
        };
        // A fighter that turns slowly advances only as far as it faces that way.
        if advances && cx.phase.turn_speed().is_some() {
            step *= facing.alignment(step.normalize_or_zero() * offset.length()).max(0.0);
        }
        if stride == 0.0 { DVec2::ZERO } else { self.leashed(step / cx.tick, walk) }
    }

    /// As much of `velocity` as stays inside the leash.
    pub fn leashed(&self, velocity: DVec2, Walk { cx, seen, .. }: Walk) -> DVec2 {
        let leash = cx.traits.leash_radius;
        let Some(home) = self.home.filter(|_| leash > 0.0) else { return velocity };
        let (from_home, step) = (ground(seen.position - home), velocity * cx.tick);
        let allowed =
            (from_home + step).clamp_length_max(leash.max(from_home.length())) - from_home;
        if allowed.length() < step.length() * HEADWAY { DVec2::ZERO } else { allowed / cx.tick }
    }

    /// Makes `position` the home of a fighter that has none yet.
    pub fn note_home(&mut self, position: DVec3) {
        self.home.get_or_insert(position);
    }

    pub fn note_attempt(&mut self, position: DVec3, wanted: Course) {
        self.attempt = Some((position, wanted));
    }

    /// Notes that the fighter has got to `position`, and walks on as it did on the last tick.
    pub fn repeat_attempt(&mut self, cx: &Context, position: DVec3) {
        let next = self.attempt.map(|(_, wanted)| (position, wanted));
        self.judge_attempt(cx, position);
        self.attempt = next;
    }

    /// The velocity of a fighter that wants to go at `wanted`, among `neighbours`.
    pub fn give_way(&mut self, cx: &Context, wanted: DVec2, neighbours: &[Neighbour]) -> DVec2 {
        self.is_queuing = neighbours.iter().any(|it| it.away.dot(wanted) < 0.0);
        match neighbours {
            [] => wanted,
            _ => keep_apart(wanted, cx.speed().max(wanted.length()), neighbours),
        }
    }

    /// Notes whether the last tick's walk got anywhere.
    pub fn judge_attempt(&mut self, cx: &Context, position: DVec3) {
        let Some((from, course)) = self.attempt.take() else { return };
        let (gone, wanted) = match course {
            Course::Advance(_) | Course::Retreat(_) => {
                (ground(position - from).length(), cx.gait_speed())
            }
            Course::Steer { velocity, .. } => {
                let gone = (position - from).dot(velocity.normalize_or_zero());
                (if cx.flies() { position.distance(from) } else { gone.abs() }, velocity.length())
            }
            Course::Still | Course::Disengage { .. } => return,
        };
        let lost = if gone <= wanted * cx.tick * HEADWAY { cx.tick } else { 0.0 };
        self.stalled = if lost > 0.0 { self.stalled + lost } else { 0.0 };
        match course {
            Course::Advance(_) => self.blocked_ahead += lost,
            Course::Retreat(_) => self.blocked_behind += lost,
            _ => {}
        }
    }

    /// Notes that the way is known to be blocked on a tick of this length.
    pub fn note_obstacle(&mut self, tick: f64) {
        self.stalled = self.stalled.max(STALL_TIME) + tick;
    }

    pub fn forget_stall(&mut self) {
        (self.stalled, self.is_at_ledge) = (0.0, false);
    }

    /// Whether the way that the fighter is now going is blocked.
    pub fn is_blocked(&self) -> bool {
        self.is_at_ledge || reached(self.stalled, STALL_TIME)
    }

    /// Whether the fighter stands behind another, and waits.
    pub fn is_waiting_in_line(&self) -> bool {
        self.is_queuing && reached(self.stalled, BLOCKED_TIME)
    }

    /// Whether something has stopped the fighter from advancing since its last attack.
    pub fn is_blocked_ahead(&self) -> bool {
        reached(self.blocked_ahead, BLOCKED_TIME)
    }

    /// Whether the fighter could get from `distance` into `range`.
    pub fn can_walk_into(&self, cx: &Context, range: Span, distance: f64) -> bool {
        let may_retreat = cx.phase.spec.retreat && !reached(self.blocked_behind, BLOCKED_TIME);
        (distance <= range.max || !self.is_blocked_ahead())
            && (distance >= range.min || may_retreat)
    }

    /// Gives the directions that were blocked another chance.
    pub fn forget_obstacles(&mut self) {
        *self = Self { home: self.home, ..Self::default() };
    }
}
