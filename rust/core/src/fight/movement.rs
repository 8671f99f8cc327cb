//! Facing, falling and being pushed, and the motion that they add up to with walking.

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use super::state::Activity;
use super::{Fight, Observation, Refusal, State};
use crate::crowd::{Neighbour, Room, keep_apart};
use crate::math::{Plane, lift};

/// Pixels that a target may be to the other side before the fighter turns round, so that one
/// straight overhead does not make it flicker.
const FACING_DEAD_ZONE: f64 = 8.0;
/// Pixels outside its arena from which a fighter is drawn back in, and how many a second.
const LEAST_OVERSTEP: f64 = 0.01;
const MOST_OVERSTEP: f64 = 96.0;
const RETURN_SPEED: f64 = 240.0;
/// The room that a fighter with no `spacing` takes, as a share of its body. It gives way only once
/// two rooms overlap a little.
const ROOM_OF_A_BODY: f64 = 1.15;

/// Seconds that a knockback slides for.
const SLIDE_TIME: f64 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Slide {
    distance_left: DVec3,
    time_left: f64,
}

/// How an attack or a relocation moves the fighter on one tick.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Carry {
    /// At this velocity over the floor.
    Along(DVec2),
    /// Through the air to this point, as far as the walls let it.
    To(DVec3),
    /// To this point, whatever is in the way.
    Through(DVec3),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Movement {
    /// A unit vector on the ground.
    facing: DVec2,
    /// Which way a flat drawing faces. It lags behind `facing` by the dead zone.
    faces_left: bool,
    slide: Option<Slide>,
    /// Pixels above the floor, or below it.
    pub altitude: f64,
    /// While it passes through walls: where to set it down if that is cut short.
    pub refuge: Option<DVec3>,
    /// These two are set by `act` for the same tick's `motion`.
    pub carry: Option<Carry>,
    /// Pixels a second upwards, in place of falling.
    pub climb: Option<f64>,
}

impl Movement {
    pub fn new(faces_left: bool) -> Self {
        let facing = if faces_left { DVec2::NEG_X } else { DVec2::X };
        Self {
            facing,
            faces_left,
            slide: None,
            altitude: 0.0,
            refuge: None,
            carry: None,
            climb: None,
        }
    }

    pub fn faces_left(&self) -> bool {
        self.faces_left
    }

    pub fn turn_around(&mut self) {
        (self.facing, self.faces_left) = (-self.facing, !self.faces_left);
    }

    /// Faces exactly along `offset`.
    pub fn aim(&mut self, offset: DVec2) {
        self.face(offset, 0.0);
    }

    /// Faces along `offset`, unless that is too short to be sure of.
    pub fn turn_to(&mut self, offset: DVec2) {
        self.face(offset, FACING_DEAD_ZONE);
    }

    /// The same, but by no more than `angle` radians.
    pub fn turn_by(&mut self, offset: DVec2, angle: f64) {
        if offset.length() > FACING_DEAD_ZONE {
            let turn = self.facing.angle_to(offset).clamp(-angle, angle);
            self.face(DVec2::from_angle(turn).rotate(self.facing), 0.0);
        }
    }

    /// The cosine of the angle between its facing and `offset`. Right under it, that is 1.
    pub fn alignment(&self, offset: DVec2) -> f64 {
        if offset.length() > FACING_DEAD_ZONE { self.facing.dot(offset.normalize()) } else { 1.0 }
    }

    pub fn is_sliding(&self) -> bool {
        self.slide.is_some()
    }

    pub fn stop_sliding(&mut self) {
        self.slide = None;
    }

    fn face(&mut self, offset: DVec2, dead_zone: f64) {
        if offset.length() > dead_zone {
            self.facing = offset.normalize_or(self.facing);
        }
        if offset.x.abs() > dead_zone {
            self.faces_left = offset.x < 0.0;
        }
    }

    /// The distance slid in the next `delta` seconds: fast at first, then slowing to a stop.
    fn slide_for(&mut self, delta: f64) -> DVec3 {
        let Some(slide) = self.slide.take() else { return DVec3::ZERO };
        let time_left = slide.time_left - delta;
        if time_left <= 0.0 {
            return slide.distance_left;
        }
        let share_left = time_left / slide.time_left;
        let distance_left = slide.distance_left * share_left * share_left;
        self.slide = Some(Slide { distance_left, time_left });
        slide.distance_left - distance_left
    }
}

/// How to move on this tick, in pixels a second.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Motion {
    /// Walking and falling. A script may replace this.
    pub velocity: DVec3,
    /// Knockback, which goes on top of whatever the script decides.
    pub push: DVec3,
    /// Whether walls do not stop it, and no script has a say.
    pub through_walls: bool,
    /// Whether it is on a leap, which neither ledges nor one-way platforms hold up.
    pub is_leaping: bool,
}

impl Fight {
    /// The direction that it faces, as a unit vector on the ground. Fixed during an attack.
    pub fn facing(&self) -> DVec2 {
        match self.def.plane {
            Plane::TopDown | Plane::ThreeD => self.state.movement.facing,
            // Half-way through a slow turn, it still shows the one side or the other.
            Plane::Side if self.state.movement.facing.y == 0.0 => self.state.movement.facing,
            Plane::Side => DVec2::X * if self.faces_left() { -1.0 } else { 1.0 },
        }
    }

    /// Has it face along `direction`, as it was placed, unless its fight has begun.
    pub fn start_facing(&mut self, direction: DVec2) {
        if !self.has_started() && !self.is_swinging() {
            self.state.movement.aim(direction);
        }
    }

    /// Whether a flat drawing of it faces left.
    pub fn faces_left(&self) -> bool {
        self.state.movement.faces_left()
    }

    /// Slides the fighter by `offset` pixels. A phase shift or a relocation stands its ground.
    pub fn push(&mut self, offset: DVec3) -> Result<(), Refusal> {
        let offset = offset * self.def.traits.knockback_taken;
        if !offset.is_finite() {
            return Err(Refusal::BadKnockback);
        }
        if offset != DVec3::ZERO && !matches!(self.state(), State::PhaseShift | State::Relocate) {
            let slide = &mut self.state.movement.slide;
            let distance_left = offset + slide.map_or(DVec3::ZERO, |slide| slide.distance_left);
            *slide = Some(Slide { distance_left, time_left: SLIDE_TIME });
        }
        Ok(())
    }

    /// The room that it takes in a crowd, if any. Fighters that take room do not collide with each
    /// other, so one whose body would takes some even with no `spacing`.
    pub fn room(&self) -> Option<Room> {
        let (spacing, body) = (self.def.traits.spacing, self.def.body.radius);
        let radius = match self.state() {
            State::Dead => return None,
            _ if spacing > 0.0 => body.max(spacing / 2.0),
            _ if self.def.collides_with_its_kind && body > 0.0 => body * ROOM_OF_A_BODY,
            _ => return None,
        };
        Some(Room { radius, engaged: self.is_aware() })
    }

    /// Whether one of `neighbours` queues behind it. From the side there is no way round, so it
    /// moves up.
    pub fn is_in_the_way(&self, seen: &Observation, neighbours: &[Neighbour]) -> bool {
        let is_behind = |it: &Neighbour| {
            seen.target.is_some_and(|target| it.away.dot(seen.offset_to(&target)) > 0.0)
        };
        !self.def.plane.has_depth() && neighbours.iter().any(is_behind)
    }

    /// Whether its [`motion`](Self::motion) gives way to neighbours now. Guards that were placed
    /// close together on a ledge must not push each other off it.
    pub fn keeps_apart(&self) -> bool {
        let is_free = matches!(self.state.activity, Activity::Roam { .. });
        is_free
            && self.room().is_some()
            && !self.state.movement.is_sliding()
            && (self.is_aware() || !self.def.plane.has_height())
    }

    /// How to move on the tick that [`advance`](Self::advance) began. Call it once for each tick.
    pub fn motion(&mut self, seen: &Observation, neighbours: &[Neighbour]) -> Motion {
        let delta = self.state.tick;
        if delta == 0.0 {
            return Motion::default();
        }
        let (carry, hover) = (self.state.movement.carry.take(), self.state.movement.climb.take());
        let climb = match self.state() {
            State::Dead => seen.climb - self.def.traits.gravity * delta,
            _ if seen.flying || hover.is_some() => hover.unwrap_or(0.0),
            State::PhaseShift => seen.climb.min(0.0) - self.def.traits.gravity * delta,
            _ => seen.climb - self.def.traits.gravity * delta,
        };
        // On a slope the floor can be lost for a tick, which must not open the way over a ledge.
        self.state.approach.is_at_ledge &= !self.def.traits.walks_off_ledges
            && (seen.on_floor || (climb < 0.0 && !seen.flying && hover.is_none()));
        let walk = match self.state.activity {
            Activity::Roam { gait, .. } if self.keeps_apart() && !neighbours.is_empty() => {
                self.leashed(keep_apart(self.walk(gait, seen), self.speed(), neighbours), seen)
            }
            Activity::Roam { gait, .. } if !self.state.movement.is_sliding() => {
                self.walk(gait, seen)
            }
            _ => DVec2::ZERO,
        };
        let push = self.state.movement.slide_for(delta) / delta;
        let velocity = match carry {
            Some(Carry::Through(to)) => {
                return Motion {
                    velocity: (to - seen.position) / delta,
                    push: DVec3::ZERO,
                    through_walls: true,
                    is_leaping: false,
                };
            }
            Some(Carry::To(to)) => (to - seen.position) / delta,
            Some(Carry::Along(velocity)) => lift(velocity, climb),
            None => lift(walk, climb),
        };
        let is_leaping = matches!(carry, Some(Carry::To(_)));
        let motion = Motion { velocity, push, through_walls: false, is_leaping };
        let Some(bounds) = seen.bounds else { return motion };
        // Another body may have pushed it over the edge.
        let overstep = bounds.confine(seen.position, self.def.body.radius) - seen.position;
        let pull = if (LEAST_OVERSTEP..=MOST_OVERSTEP).contains(&overstep.length()) {
            overstep / delta
        } else {
            DVec3::ZERO
        };
        // One that is farther out may stay there or come in, but goes no further out.
        let kept = |velocity: DVec3| {
            let goal = bounds.confine(seen.position + velocity * delta, self.def.body.radius);
            let allowed = (goal - seen.position) / delta;
            allowed.clamp(velocity.min(DVec3::ZERO), velocity.max(DVec3::ZERO)).with_y(velocity.y)
        };
        Motion {
            velocity: kept(velocity),
            push: kept(velocity + push) - kept(velocity) + pull.clamp_length_max(RETURN_SPEED),
            ..motion
        }
    }
}
