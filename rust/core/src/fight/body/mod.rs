//! How a fighter's body gets about: facing, walking, ledges, jumps, paths, knockback and hovering.

mod altitude;
mod arcs;
mod contact;
mod facing;
mod jump;
mod knockback;
mod landing;
mod ledges;
mod motion;
mod pathing;
mod scout;
mod search;
mod terrain;
mod walking;

use std::collections::BTreeMap;

pub use altitude::Altitude;
pub use facing::Facing;
use glam::{DVec2, DVec3};

use super::context::Context;
use super::observation::Observation;
use crate::math::{Extent, Plane, ground, lift};
pub use contact::{ContactDamage, NEAR};
pub use jump::{Jump, JumpKind};
pub use knockback::{Knockback, Slide};
pub use ledges::Ledges;
pub use motion::{Motion, room};
pub use pathing::{Pathing, Progress, Way};
pub use scout::Scout;
pub use search::{Failure, Step, StepKind};
use smol_str::SmolStr;
pub use terrain::Terrain;
pub use walking::{Course, Steering, Walk, Walking};

/// The state of the body. The host has its position and velocity.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Body {
    pub facing: Facing,
    pub walking: Walking,
    pub knockback: Knockback,
    pub altitude: Altitude,
    pub jump: Option<Jump>,
    pub pathing: Pathing,
    /// The body that last had room.
    pub fitted: Option<Extent>,
    /// While the fighter passes through walls: where to put it if that is cut short.
    pub safe_position: Option<DVec3>,
    /// How an attack or a relocation moves the fighter on this tick.
    pub forced: Option<ForcedMove>,
    /// Whether the last Move has reached its goal.
    pub has_arrived: bool,
    /// For each list of anchors that is taken in order, how many of them have had their turn.
    pub anchor_turns: BTreeMap<SmolStr, u32>,
}

/// A move that replaces walking for one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ForcedMove {
    /// At this velocity over the floor.
    Along(DVec2),
    /// Through the air to this point, as far as the walls allow.
    To(DVec3),
    /// To this point, whatever is in the way.
    Through(DVec3),
    /// The same, with nothing in between.
    Teleport(DVec3),
}

impl Body {
    pub fn new(faces_left: bool) -> Self {
        Self { facing: Facing::new(faces_left), ..Self::default() }
    }

    /// Multiplies the places that the body remembers by `factor`, and forgets the rest.
    pub fn rescale(&mut self, factor: f64) {
        let places = self.walking.home.iter_mut().chain(&mut self.safe_position);
        places.for_each(|it| *it *= factor);
        (self.fitted, self.walking.attempt, self.pathing) = Default::default();
    }

    /// Starts `jump`, and returns the course of a fighter that is in it.
    pub fn take_off(&mut self, jump: Jump, is_idle: bool) -> Course {
        self.jump = Some(jump);
        self.walking.forget_stall();
        let velocity = jump.heading().0 - jump.from;
        Course::Steer { velocity: velocity.with_y(0.0), steering: Steering::OnPath, is_idle }
    }

    /// Ends a jump that has landed, and returns whether there was one.
    pub fn land(&mut self, cx: &Context, seen: &Observation) -> bool {
        let Some(jump) = self.jump.filter(|it| it.has_landed(cx, seen)) else { return false };
        self.end_jump(cx.plane);
        // Something has put the fighter off its path.
        if jump.to.distance(seen.position) > 2.0 * cx.size() {
            self.pathing.stop();
        }
        true
    }

    pub fn end_jump(&mut self, plane: Plane) {
        if self.jump.take().is_some() {
            self.walking.attempt = None;
            self.altitude.height = if plane.has_height() { self.altitude.height } else { 0.0 };
        }
    }

    /// Forgets the path, and what was in the way, as the fighter now goes elsewhere.
    pub fn forget_way(&mut self) {
        self.walking.forget_stall();
        self.pathing.stop();
    }

    /// Puts the body of a new form on the old one's feet, at the nearest place that has room for it.
    pub fn make_room(&mut self, terrain: &mut Terrain) {
        let Terrain { cx, seen, .. } = *terrain;
        let Some(feet) = self.fitted.replace(*cx.body).map(|it| it.heights.min) else { return };
        let level =
            seen.position + cx.plane.flatten(DVec3::Y * (feet - cx.body.heights.min).max(0.0));
        let (count, reach) = (if cx.plane.has_depth() { 8 } else { 2 }, cx.body.radius / 8.0);
        let rings = (1..=16).flat_map(|ring| {
            (0..count).map(move |it| level + cx.plane.around(it, count, reach * f64::from(ring)))
        });
        let eye = cx.plane.flatten(DVec3::Y * (feet + 1.0));
        let place = std::iter::once(level).chain(rings).find(|it| {
            terrain.world.has_room(*it)
                && terrain
                    .world
                    .wall_between(
                        seen.position + eye,
                        seen.position + eye + lift(ground(*it - level), 0.0),
                    )
                    .is_none()
        });
        place.filter(|it| *it != seen.position).inspect(|it| self.force(ForcedMove::Teleport(*it)));
    }

    /// Adds `next` to this tick's forced move. Velocities add up. A move through walls, and then a
    /// jump, overrules one over the floor.
    pub fn force(&mut self, next: ForcedMove) {
        self.forced = Some(match (self.forced, next) {
            (Some(ForcedMove::Along(first)), ForcedMove::Along(second)) => {
                ForcedMove::Along(first + second)
            }
            (Some(first @ (ForcedMove::Through(_) | ForcedMove::Teleport(_))), _)
            | (Some(first), ForcedMove::Along(_)) => first,
            _ => next,
        });
    }

    /// Where the moves of this tick will take a fighter from `position`, if nothing is in the way.
    pub fn forced_position(&self, position: DVec3, tick: f64) -> DVec3 {
        match self.forced {
            Some(ForcedMove::Along(velocity)) => {
                position + lift(velocity, self.altitude.climb.unwrap_or(0.0)) * tick
            }
            Some(ForcedMove::To(to) | ForcedMove::Through(to) | ForcedMove::Teleport(to)) => to,
            None => position,
        }
    }

    /// Makes the fighter rise at `speed` on this tick, in place of falling.
    pub fn fly(&mut self, speed: f64) {
        self.altitude.climb = Some(speed);
    }

    /// Ends a way through walls that no move has taken up on this tick. If that was cut short, returns
    /// where the host has to put the fighter.
    pub fn leave_walls(&mut self) -> Option<DVec3> {
        let has_stopped = !matches!(self.forced, Some(ForcedMove::Through(_)));
        self.safe_position.take_if(|_| has_stopped).filter(|_| !self.has_arrived)
    }

    /// Moves the fighter `to` a point through any wall. It remembers the last point on the way that
    /// had room for it, and a clear line to one of the `ends` of the way.
    pub fn pass_through_walls(&mut self, to: DVec3, ends: [DVec3; 2], terrain: &mut Terrain) {
        let eye = terrain.cx.eye();
        let is_safe = terrain.has_standing_room(to)
            && ends.iter().any(|it| terrain.world.wall_between(to + eye, *it + eye).is_none());
        self.safe_position = Some(if is_safe { to } else { self.safe_position.unwrap_or(ends[0]) });
        self.forced = Some(ForcedMove::Through(to));
    }

    /// Ends any forced move. If that is `cancelled` on the way through walls, returns where the host
    /// has to put the fighter.
    pub fn end_forced_move(&mut self, cancelled: bool) -> Option<DVec3> {
        // A relocation that has just ended still has its last step to take.
        let last_step =
            if let Some(ForcedMove::Through(to)) = self.forced { Some(to) } else { None };
        if cancelled {
            (self.forced, self.altitude.height) = (None, self.altitude.height.max(0.0));
        }
        self.safe_position.take().or(last_step).filter(|_| cancelled)
    }
}
