//! Adds up walking, spacing, gravity, knockback and the arena's edges into one tick's motion.

use glam::{DVec2, DVec3};

use super::ledges::Ledges;
use super::walking::{Course, Steering, Walk};
use super::{Body, ForcedMove};
use crate::crowd::Neighbour;
use crate::fight::context::Context;
use crate::fight::state::State;
use crate::math::{Bounds, ground, lift};
use crate::spec::GaitKind;

/// The pixels outside its arena that are only rounding.
const LEAST_OVERSTEP: f64 = 0.01;
/// The body sizes outside its arena from which a fighter is drawn back in, and how many a second.
const MOST_OVERSTEP: f64 = 3.0;
const RETURN_SPEED: f64 = 7.5;
/// The room that a fighter with no `spacing` takes, as a share of its body. It gives way only once
/// two rooms overlap a little.
const ROOM_OF_A_BODY: f64 = 1.15;

/// How to move on this tick, in pixels a second.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Motion {
    /// Walking and falling. A script may replace this.
    pub velocity: DVec3,
    /// Knockback, which goes on top of whatever the script decides.
    pub push: DVec3,
    /// Whether the move ignores walls and scripts.
    pub through_walls: bool,
    /// Whether the move is a jump from one place to another, which should not be seen to slide.
    pub is_teleport: bool,
    /// Whether the move is a leap or a flight, which neither ledges nor one-way platforms hold up.
    pub is_leaping: bool,
}

impl Body {
    /// This tick's motion. `course` is how a free fighter walks, and it gives way to `neighbours`.
    pub fn motion(
        &mut self,
        state: State,
        course: Option<Course>,
        walk: Walk,
        neighbours: &[Neighbour],
    ) -> Motion {
        let Walk { cx, seen, .. } = walk;
        let (forced, hover) = (self.forced.take(), self.altitude.climb.take());
        // What a move lifts it by does not carry it on afterwards.
        self.altitude.climb = hover
            .filter(|it| *it > 0.0 && forced.is_some() && cx.hover_height() == 0.0)
            .and(Some(0.0));
        let (fall, flies) = (cx.traits.gravity * cx.tick, seen.flying || cx.flies());
        if forced.is_some() || flies {
            self.end_jump(cx.plane);
        }
        let climb = match state {
            // Nothing would stop it.
            _ if fall == 0.0
                && hover.is_none()
                && cx.gait.is_some_and(|it| it.spec.kind == GaitKind::Bounce) =>
            {
                0.0
            }
            State::Dead => seen.climb - fall,
            _ if flies || hover.is_some() => hover.unwrap_or(0.0),
            State::PhaseShift => seen.climb.min(0.0) - fall,
            _ => seen.climb - fall,
        };
        // On a slope the floor can be lost for a tick, which must not open the way over a ledge.
        self.walking.is_at_ledge &= !cx.traits.walks_off_ledges
            && (seen.on_floor || (climb < 0.0 && !flies && hover.is_none()));
        let course = course.filter(|_| !self.knockback.is_sliding());
        let wanted =
            course.map_or(DVec3::ZERO, |course| self.walking.velocity(course, &self.facing, walk));
        let climb = if wanted.y == 0.0 { climb } else { wanted.y };
        let neighbours = if course.is_some() { neighbours } else { &[] };
        let mut steps = self.walking.give_way(cx, ground(wanted), neighbours);
        if !neighbours.is_empty() {
            steps = self.walking.leashed(steps, walk);
        }
        let push = self.knockback.advance(cx.tick) / cx.tick;
        let velocity = match forced {
            Some(forced @ (ForcedMove::Through(to) | ForcedMove::Teleport(to))) => {
                let (velocity, is_teleport) =
                    ((to - seen.position) / cx.tick, forced == ForcedMove::Teleport(to));
                return Motion { velocity, through_walls: true, is_teleport, ..Motion::default() };
            }
            Some(ForcedMove::To(to)) => (to - seen.position) / cx.tick,
            Some(ForcedMove::Along(velocity)) => lift(velocity, climb),
            None => self.jump.as_mut().map_or(lift(steps, climb), |jump| jump.advance(cx, seen)),
        };
        if let Some(jump) = self.jump.filter(|_| !cx.plane.has_height()) {
            self.altitude.height = jump.drawn_height(cx.traits.gravity);
        }
        let is_leaping = matches!(forced, Some(ForcedMove::To(_)))
            || (cx.flies() && wanted.y < 0.0 && seen.on_floor)
            || self.jump.is_some_and(|it| it.passes_platforms(seen.position));
        let motion = Motion { velocity, push, is_leaping, ..Motion::default() };
        seen.bounds.map_or(motion, |bounds| keep_inside(bounds, motion, cx, seen.position))
    }

    /// Whether [`avoid_ledges`](Self::avoid_ledges) could change `motion`.
    pub fn needs_ledge_check(
        &self,
        motion: &Motion,
        walk: Walk,
        wants_to_get_down: impl FnOnce() -> bool,
    ) -> bool {
        let walks = ground(motion.velocity) != DVec2::ZERO || self.walking.is_at_ledge;
        let is_falling = motion.velocity.y < 0.0 && walk.cx.plane.has_height();
        (walk.seen.on_floor || self.walking.is_at_ledge || is_falling)
            && self.jump.is_none()
            && !walk.cx.flies()
            && !motion.through_walls
            && !motion.is_leaping
            && (walk.seen.standing_on.is_some()
                || (walks && !walk.cx.traits.walks_off_ledges)
                || wants_to_get_down())
    }

    /// Stops `motion` at a ledge, and slides the fighter off a character that it has landed on.
    /// Knockback may still send it over a ledge.
    pub fn avoid_ledges(
        &mut self,
        motion: &mut Motion,
        course: Option<Course>,
        walk: Walk,
        mut ledges: Ledges,
    ) {
        let steps = ground(motion.velocity);
        if !walk.seen.on_floor && !self.walking.is_at_ledge {
            motion.velocity = lift(ledges.safe_part_in_the_air(steps), motion.velocity.y);
            return;
        }
        let steering = match self.walking.attempt.filter(|_| course.is_some()) {
            Some((_, Course::Steer { steering, .. })) => steering,
            _ => Steering::Free,
        };
        let safe = if let Some(character) = walk.seen.standing_on {
            motion.push += ledges.slide_off(character, self.facing.in_plane(walk.cx.plane));
            DVec2::ZERO
        } else {
            ledges.step_off().unwrap_or_else(|| ledges.safe_part_of(steps, steering))
        };
        motion.velocity = lift(safe, motion.velocity.y);
        // A fighter that waits at a ledge goes on when the way that it wants to go is safe.
        let (wanted, allowed) = match (course, self.walking.attempt) {
            (Some(Course::Still), Some((_, wish))) => {
                let wanted = ground(self.walking.velocity(wish, &self.facing, walk));
                (wanted, ledges.safe_part_of(wanted, steering))
            }
            _ => (steps, safe),
        };
        self.walking.is_at_ledge = wanted != DVec2::ZERO && allowed == DVec2::ZERO;
    }
}

/// The radius that a fighter takes in a crowd, if any. Fighters that take room do not collide with
/// each other, so one whose body would collide takes some even with no `spacing`.
pub fn room(cx: &Context) -> Option<f64> {
    let (spacing, body) = (cx.traits.spacing, cx.body.radius);
    match spacing > 0.0 {
        true => Some(body.max(spacing / 2.0)),
        false => (cx.def.collides_with_its_kind && body > 0.0).then_some(body * ROOM_OF_A_BODY),
    }
}

/// `motion`, cut off at the arena's `bounds`.
fn keep_inside(bounds: Bounds, motion: Motion, cx: &Context, position: DVec3) -> Motion {
    let farthest = (motion.velocity.abs() + motion.push.abs()) * cx.tick + cx.body.radius;
    let room = (position - bounds.min).min(bounds.max - position) - farthest;
    if room.x > 0.0 && (room.z > 0.0 || !cx.plane.has_depth()) {
        return motion;
    }
    // Another body may have pushed the fighter over the edge.
    let overstep = bounds.confine(position, cx.body.radius) - position;
    let is_near = (LEAST_OVERSTEP..=MOST_OVERSTEP * cx.size()).contains(&overstep.length());
    let pull = if is_near { overstep / cx.tick } else { DVec3::ZERO };
    // A fighter that is farther out may stay there or come in, but goes no farther.
    let kept = |velocity: DVec3| {
        let goal = bounds.confine(position + velocity * cx.tick, cx.body.radius);
        let allowed = (goal - position) / cx.tick;
        allowed.clamp(velocity.min(DVec3::ZERO), velocity.max(DVec3::ZERO)).with_y(velocity.y)
    };
    let Motion { velocity, push, .. } = motion;
    let push =
        kept(velocity + push) - kept(velocity) + pull.clamp_length_max(RETURN_SPEED * cx.size());
    Motion { velocity: kept(velocity), push, ..motion }
}
