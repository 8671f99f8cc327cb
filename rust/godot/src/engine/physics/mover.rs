//! Moves the fighter's body with `move_and_slide`, or puts it somewhere.

use bosskit_core::math::ground;
use glam::{DVec2, DVec3};
use godot::prelude::*;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::collisions::{self, Exceptions, SlideCollision};
use super::flat_walk::{FlatWalk, Lookout};
use super::open_walk::OpenWalk;
use super::rest::Rest;
use super::{ShapeQuery, dim3, frame, shapes};
use crate::engine::dimension::{Body, Either, either};
use crate::engine::node_ref::NodeRef;
use crate::engine::{Placement, View};

/// A move of fewer pixels of the screen than this is only the engine's safe margin.
const MIN_MOVE: f64 = 0.5;

/// Pixels of the screen that a body must sink into a one-way platform to fall through it.
const DROP_DEPTH: f64 = 2.0;

/// The pixels by which a body is lifted over a seam in the floor.
const SEAM_CLEARANCE: f64 = 1.0;

/// The largest y of a seam's normal. At the top of a ramp of 45°, a round body meets one that is just too steep.
const SEAM_NORMAL: f64 = 0.71;

/// The smallest y of a normal that counts as a floor.
const FLOOR_NORMAL: f64 = 0.5;

/// The steepest slope that a body snaps to, in radians, whatever its `floor_max_angle`.
const MAX_SNAP_SLOPE: real = 1.3;

/// One tick's movement, in pixels a second.
#[derive(Clone, Copy)]
pub struct Movement<'a> {
    pub velocity: DVec3,
    /// Extra velocity for this tick only, which the next tick does not inherit.
    pub push: DVec3,
    /// Seconds to move for.
    pub delta: f64,
    /// Seconds that the engine's frame lasts. `move_and_slide` takes no delta, and uses this.
    pub frame: f64,
    /// Whether the body is following an arc, which passes through one-way platforms.
    pub is_leaping: bool,
    pub lookout: Lookout<'a>,
}

/// A body's position and everything else that its next slide depends on, in the engine's units.
/// This is part of the snapshot format.
#[derive(Serialize, Deserialize)]
pub struct BodyState {
    position: SmallVec<[real; 3]>,
    velocity: SmallVec<[real; 3]>,
    is_on_floor: bool,
    /// Where a 3D body's +Z points.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    heading: Option<DVec2>,
}

impl BodyState {
    pub fn of(body: &Body) -> Self {
        let position = match body.place() {
            Placement::Dim2(place) => SmallVec::from_slice(&place.origin.to_array()),
            Placement::Dim3(place) => SmallVec::from_slice(&place.origin.to_array()),
        };
        let velocity = either!(body, body => SmallVec::from_slice(&body.get_velocity().to_array()));
        let heading = body.is_3d().then(|| dim3::heading(body.place().as_3d()));
        Self { position, velocity, is_on_floor: body.is_on_floor(), heading }
    }
}

/// Slides a body, unless it is known where that would leave it.
pub struct Mover {
    body: Body,
    pub rest: Rest,
    flat_walk: FlatWalk,
    open_walk: Option<OpenWalk>,
    /// Where the body's last movement began and its velocity, if the engine does not know because no slide made it.
    pub skipped: Option<[DVec3; 2]>,
    last_put: Option<DVec3>,
    /// The floor contact from a loaded snapshot, until it can be applied to the body.
    pending_floor_contact: Option<bool>,
    exceptions: Exceptions,
    /// The character that the body stands on. Any other floor is checked only once.
    pub standing_on: Option<NodeRef<Body>>,
    is_floor_known: bool,
    /// Whether the last slide began in the air and met nothing.
    is_airborne: bool,
}

impl Mover {
    /// `on_wake` is called when something comes near a body at rest.
    pub fn new(body: Body, on_wake: impl Fn() + 'static) -> Self {
        let rest = Rest::new(body.clone(), on_wake);
        Self {
            flat_walk: FlatWalk::new(body.clone()),
            open_walk: body.as_2d().map(OpenWalk::new),
            skipped: None,
            body,
            rest,
            last_put: None,
            pending_floor_contact: None,
            exceptions: Exceptions::default(),
            standing_on: None,
            is_floor_known: false,
            is_airborne: false,
        }
    }

    /// Makes the next movement a real slide.
    pub fn wake(&mut self) {
        self.rest.wake();
        self.flat_walk.stop();
    }

    /// Forgets all contacts and exceptions. Call this when the body leaves its world.
    pub fn leave(&mut self) {
        self.wake();
        self.exceptions.clear(&self.body);
        self.standing_on = None;
    }

    /// Whether the body is at rest and `movement` leaves it so. If not, it has to [`slide`](Self::slide).
    pub fn stays_at_rest(&mut self, view: View, position: DVec3, movement: Movement) -> bool {
        if movement.push != DVec3::ZERO {
            self.wake();
        }
        self.rest.can_skip_slide(view, position, movement.velocity, movement.lookout.recent())
            || movement.frame <= 0.0
    }

    /// Call this when the body may have other shapes.
    pub fn forget_shapes(&mut self) {
        self.rest.forget_shapes();
    }

    /// Moves the body from `position`, passing through each character for which `passes` is true.
    pub fn slide(
        &mut self,
        view: View,
        position: DVec3,
        movement: Movement,
        passes: Option<&dyn Fn(&Body) -> bool>,
    ) {
        let Movement { velocity, push, delta, frame, is_leaping, .. } = movement;
        let (is_pushed, scale) = (push != DVec3::ZERO, delta / frame);
        let step = (velocity + push) * delta;
        let left = self.skip_slide(view, position, movement, passes);
        self.skipped = left.map(|left| [position, left * scale]);
        if self.skipped.is_some() {
            return;
        }
        let was_on_floor =
            view.plane().has_height() && !self.is_airborne && self.body.is_on_floor();
        let has_collided = loop {
            let has_collided = self.body.slide(view, (velocity + push) * scale);
            if !passes.is_some_and(|passes| self.let_through(view, position, step, passes)) {
                break has_collided;
            }
            self.body.set_position(view, position);
        };
        if view.is_3d() && was_on_floor && step.y <= 0.0 {
            self.cross_seam(view, position, step, (velocity + push) * scale);
        }
        if is_leaping {
            self.drop_through_platform(view, position.y + step.y);
        } else if was_on_floor && step.y <= 0.0 {
            self.follow_slope(view, ground(step).length());
        }
        self.is_airborne = !was_on_floor && !has_collided;
        if view.plane().has_height() && !self.is_airborne {
            self.update_floor(view, position);
        }
        if is_pushed || scale != 1.0 {
            let mut left = self.body.velocity(view) / scale;
            // A floor or ceiling that stopped the body has already taken the push.
            if left.y != 0.0 {
                left.y -= push.y;
            }
            self.body.set_velocity(view, left);
        }
        if was_on_floor && step.y < 0.0 && !is_pushed && !is_leaping {
            self.flat_walk.finish_slide(view, [position, step], movement.lookout);
        } else {
            self.flat_walk.stop();
        }
        if !is_pushed {
            self.rest.record_slide(view, position, velocity);
        }
    }

    /// If it is known where a slide would leave the body, this puts it there and returns its velocity.
    fn skip_slide(
        &mut self,
        view: View,
        position: DVec3,
        movement: Movement,
        passes: Option<&dyn Fn(&Body) -> bool>,
    ) -> Option<DVec3> {
        let Movement { velocity, push, delta, frame, is_leaping, lookout } = movement;
        if is_leaping || push != DVec3::ZERO || velocity == DVec3::ZERO {
            return None;
        }
        if self.is_airborne {
            let (walk, walls) =
                self.open_walk.as_mut().zip(lookout.recent()).filter(|_| delta == frame)?;
            return walk.try_step(walls, position, velocity, delta).then_some(velocity);
        }
        self.flat_walk
            .try_step(view, [position, velocity * delta], lookout, passes)
            .then_some(())?;
        self.body.set_velocity(view, velocity.with_y(0.0));
        Some(velocity.with_y(0.0))
    }

    /// Adds a collision exception for each character that a `step` from `start` hit and `passes`
    /// allows. Returns whether any was added.
    fn let_through(
        &mut self,
        view: View,
        start: DVec3,
        step: DVec3,
        passes: &dyn Fn(&Body) -> bool,
    ) -> bool {
        let collisions = collisions::of_last_slide(&mut self.body, view).into_iter();
        let mut others: Vec<_> =
            Body::among(collisions.map(|it| it.collider)).filter(passes).collect();
        // A slide does not report bodies that it was pushed out of, but then it ends off its path.
        let beside = (self.body.position(view) - start - step / 2.0).length() - step.length() / 2.0;
        if others.is_empty() && beside < MIN_MOVE * view.pixel() {
            return false;
        }
        let shapes = shapes::at(&self.body.up(), self.body.place().with_origin(view, start));
        let overlaps =
            ShapeQuery::find_once(&self.body, view, &shapes, self.body.mask()).into_iter();
        others.extend(
            Body::among(overlaps.filter_map(|it| it.collider()))
                .filter(|it| *it != self.body && passes(it)),
        );
        self.exceptions.add(&self.body, &others)
    }

    /// 3D physics may catch a box on the seam between two cells of a GridMap, as if on a wall. A body that
    /// has got less than half of its `step` from `start` tries again from just above the floor, and then
    /// from as high as a ramp would take it.
    fn cross_seam(&mut self, view: View, start: DVec3, step: DVec3, velocity: DVec3) {
        let length = ground(step).length();
        let is_a_grid =
            |it: &SlideCollision| it.normal.y < SEAM_NORMAL && it.collider.is_class("GridMap");
        for lift in [SEAM_CLEARANCE, SEAM_CLEARANCE + length] {
            let has_stopped = either!(&self.body, it => it.is_on_wall())
                && ground(self.body.position(view) - start).length() < length / 2.0;
            if !has_stopped
                || !collisions::of_last_slide(&mut self.body, view).iter().any(is_a_grid)
            {
                return;
            }
            self.body.set_position(view, start + DVec3::Y * lift);
            self.body.slide(view, velocity.with_y(0.0));
        }
    }

    /// Lowers the body to `height` if a one-way platform has stopped it short of that.
    fn drop_through_platform(&mut self, view: View, height: f64) {
        let position = self.body.position(view);
        if self.body.is_on_floor()
            && height < position.y - MIN_MOVE * view.pixel()
            && collisions::of_last_slide(&mut self.body, view)
                .last()
                .is_some_and(SlideCollision::is_one_way)
        {
            self.body.set_position(
                view,
                position.with_y(height.min(position.y - DROP_DEPTH * view.pixel())),
            );
        }
    }

    /// Keeps the body on a downward slope after a step of `length`. The default `floor_snap_length`
    /// is too short for that.
    fn follow_slope(&mut self, view: View, length: f64) {
        if length > 0.0 && !self.body.is_on_floor() {
            either!(&mut self.body, body => {
                let (authored, slope) = (body.get_floor_snap_length(), body.get_floor_max_angle());
                // The previous step may have touched the floor first, and ended past a crest.
                let fall = (2.0 * length / view.unit()) as real * slope.min(MAX_SNAP_SLOPE).tan();
                body.set_floor_snap_length(authored + fall);
                body.apply_floor_snap();
                body.set_floor_snap_length(authored);
            });
            if self.body.is_on_floor() {
                self.body.set_velocity(view, self.body.velocity(view).with_y(0.0));
            }
        }
    }

    fn update_floor(&mut self, view: View, start: DVec3) {
        let is_on_floor = self.body.is_on_floor();
        self.is_floor_known &=
            is_on_floor && (self.body.position(view).y - start.y).abs() < MIN_MOVE * view.pixel();
        if !is_on_floor {
            self.standing_on = None;
        } else if !self.is_floor_known
            && let Some(floor) = collisions::of_last_slide(&mut self.body, view)
                .into_iter()
                .rfind(|it| it.normal.y > FLOOR_NORMAL)
        {
            self.standing_on = Body::of(floor.collider).map(|it| it.to_ref());
            self.is_floor_known = self.standing_on.is_none();
        }
    }

    /// Puts the body at `position`, whatever is there.
    pub fn put(&mut self, view: View, position: DVec3) {
        self.wake();
        self.body.set_position(view, position);
        self.body.set_velocity(view, DVec3::ZERO);
        (self.standing_on, self.is_floor_known, self.is_airborne) = (None, false, false);
        self.last_put = Some(self.body.position(view));
    }

    /// Restores the body from a snapshot.
    pub fn restore(&mut self, view: View, state: BodyState) {
        let [position, velocity] =
            [state.position, state.velocity].map(|vector| match vector[..] {
                [x, y] => view.to_core(Vector2::new(x, y)),
                [x, y, z] => view.to_core(Vector3::new(x, y, z)),
                _ => DVec3::ZERO,
            });
        if let (Either::Dim3(body), Some(heading)) = (&mut self.body, state.heading) {
            dim3::turn(body, heading, f64::MAX);
        }
        self.put(view, position);
        self.body.set_velocity(view, velocity);
        self.pending_floor_contact = Some(state.is_on_floor);
        self.restore_floor_contact(view);
        self.body.reset_physics_interpolation();
    }

    /// The engine has no setter for floor contact: only a slide clears it, and only a snap makes it.
    pub fn restore_floor_contact(&mut self, view: View) {
        // A body whose `process_mode` has taken it out of the physics world cannot be moved there.
        let can_move = |_: &mut bool| frame::can_query(&self.body) && frame::has_space(&self.body);
        let Some(is_on_floor) = self.pending_floor_contact.take_if(can_move) else { return };
        let (position, velocity) = (self.body.position(view), self.body.velocity(view));
        if self.body.is_on_floor() {
            either!(&mut self.body, body => {
                let up = body.get_up_direction();
                body.set_velocity(up);
                body.move_and_slide()
            });
            self.put(view, position);
        }
        if is_on_floor {
            either!(&mut self.body, body => body.apply_floor_snap());
            self.put(view, position);
        }
        self.body.set_velocity(view, velocity);
    }

    pub fn is_at_last_placement(&self, view: View) -> bool {
        self.last_put == Some(self.body.position(view))
    }
}
