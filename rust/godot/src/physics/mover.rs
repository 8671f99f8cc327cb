//! Moves the fighter's body.

use glam::{DVec2, DVec3};

use godot::prelude::*;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::flat::Repose;
use super::{Place, View, deep, frame};
use crate::either::{Body, Either, either};

/// One tick's movement, in pixels a second.
#[derive(Clone, Copy)]
pub struct Stride {
    pub velocity: DVec3,
    /// It is left out of the velocity that the next tick builds on.
    pub push: DVec3,
    /// Seconds to move for.
    pub delta: f64,
    /// Seconds that the engine's frame lasts. `move_and_slide` takes no delta, and uses this.
    pub frame: f64,
}

/// Where a body is, and all that its next slide builds on, in the engine's units. Part of the format
/// of snapshots.
#[derive(Serialize, Deserialize)]
pub struct Stance {
    position: SmallVec<[real; 3]>,
    velocity: SmallVec<[real; 3]>,
    is_on_floor: bool,
    /// Where a 3D body's +Z points.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    heading: Option<DVec2>,
}

impl Stance {
    pub fn of(body: &Body) -> Self {
        let position = match body.place() {
            Place::Flat(place) => SmallVec::from_slice(&place.origin.to_array()),
            Place::Deep(place) => SmallVec::from_slice(&place.origin.to_array()),
        };
        let velocity = either!(body, body => SmallVec::from_slice(&body.get_velocity().to_array()));
        let heading = body.is_deep().then(|| deep::heading(body.place().deep()));
        Self { position, velocity, is_on_floor: body.is_on_floor(), heading }
    }
}

/// Slides a body, unless that would leave it where it is.
pub struct Mover {
    body: Body,
    /// Only 2D has one.
    pub repose: Option<Repose>,
    last_put: Option<DVec3>,
    /// Whether a loaded body stands on a floor, until the engine can be told.
    owed_floor_contact: Option<bool>,
}

impl Mover {
    /// `on_trip` is called when something comes near a body at rest.
    pub fn new(body: Body, on_trip: impl Fn() + 'static) -> Self {
        let repose = body.flat().map(|body| Repose::new(body.clone(), on_trip));
        Self { body, repose, last_put: None, owed_floor_contact: None }
    }

    /// Forgets that the body was at rest.
    pub fn stir(&mut self) {
        self.repose.as_mut().map(Repose::stir);
    }

    /// Moves the body from `position`.
    pub fn slide(&mut self, view: View, position: DVec3, stride: Stride) {
        let Stride { velocity, push, delta, frame } = stride;
        let (is_pushed, on_screen) =
            (push != DVec3::ZERO, [position, velocity].map(|it| view.to_screen(it)));
        if is_pushed {
            self.stir();
        }
        if self.repose.as_mut().is_some_and(|it| it.holds(on_screen[0], on_screen[1]))
            || frame <= 0.0
        {
            return;
        }
        let scale = delta / frame;
        self.body.set_velocity(view, (velocity + push) * scale);
        either!(&mut self.body, body => body.move_and_slide());
        if is_pushed || scale != 1.0 {
            let mut left = self.body.velocity(view) / scale;
            // A floor or ceiling that stopped the body has already taken the push.
            if left.y != 0.0 {
                left.y -= push.y;
            }
            self.body.set_velocity(view, left);
        }
        if let Some(repose) = self.repose.as_mut().filter(|_| !is_pushed) {
            repose.note_slide(on_screen[0], on_screen[1]);
        }
    }

    /// Puts the body at `position`, whatever is there.
    pub fn put(&mut self, view: View, position: DVec3) {
        self.stir();
        self.body.set_position(view, position);
        self.body.set_velocity(view, DVec3::ZERO);
        self.last_put = Some(self.body.position(view));
    }

    /// Puts the body as a snapshot has it.
    pub fn take_up(&mut self, view: View, stance: Stance) {
        let [position, velocity] =
            [stance.position, stance.velocity].map(|vector| match vector[..] {
                [x, y] => view.to_core(Vector2::new(x, y)),
                [x, y, z] => view.to_core(Vector3::new(x, y, z)),
                _ => DVec3::ZERO,
            });
        if let (Either::Deep(body), Some(heading)) = (&mut self.body, stance.heading) {
            deep::turn(body, heading, f64::MAX);
        }
        self.put(view, position);
        self.body.set_velocity(view, velocity);
        self.owed_floor_contact = Some(stance.is_on_floor);
        self.restore_floor_contact(view);
        self.body.reset_physics_interpolation();
    }

    /// The engine has no setter for floor contact: only a slide clears it, and only a snap makes it.
    pub fn restore_floor_contact(&mut self, view: View) {
        // A body whose `process_mode` has taken it out of the physics world cannot be moved there.
        let can_move = |_: &mut bool| frame::can_query(&self.body) && frame::has_space(&self.body);
        let Some(is_on_floor) = self.owed_floor_contact.take_if(can_move) else { return };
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

    pub fn is_where_it_was_put(&self, view: View) -> bool {
        self.last_put == Some(self.body.position(view))
    }
}
