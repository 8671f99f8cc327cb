//! One live hazard, and the space that it takes.

use glam::DVec3;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use smallvec::SmallVec;

use super::path::Path;
use crate::definition::Hazard;
use crate::math::time::{progress, reached};
use crate::math::{Plane, Shape, arch};
use crate::spec::Flight;

/// The pixels by which an edit has to have moved a hazard's path for the path to be put back.
const SAME_PLACE: f64 = 1e-6;

#[derive(Clone, Debug, PartialEq)]
pub struct Instance {
    pub id: u64,
    /// The hazards that share this number hit each receiver once between them.
    pub volley: u64,
    /// The number of the swing that made it.
    pub swing_id: Option<u64>,
    pub path: Path,
    /// Where it is at its age. In an arc, that is on the line under it.
    pub position: DVec3,
    /// The seconds since it was armed. They are negative during its warning.
    pub age: f64,
    /// The seconds by which it is behind the fight, as one that left between two ticks is.
    pub owed: f64,
    /// The age up to which its path is known to be clear of walls.
    pub clear_until: f64,
    pub status: Status,
    /// Whether only its warning shows. It is not counted either.
    pub is_hidden: bool,
    /// What few hazards need, kept apart so that thousands of plain ones stay small.
    pub details: Option<Box<Details>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Live,
    /// It has hit a receiver on this tick, and waits for the outcome.
    Struck,
    Ended,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Details {
    /// It has dice of its own, so that what it does is the same in whatever order the hazards run.
    pub seed: u64,
    /// The time on its timeline, and a track for each effect there.
    pub time: f64,
    pub tracks: SmallVec<[Track; 2]>,
    pub wait: Option<Wait>,
    /// What its conditions read.
    pub damage_taken: f64,
    pub landed_hit: bool,
    pub at_wall: bool,
    /// Whether it has been clear of its owner, so that it does not hurt the owner on its way out.
    pub has_left_owner: bool,
    /// The pixels of its length that a wall cuts off.
    pub cut_length: f64,
    /// Where it will hit, during its warning.
    pub warning: Vec<Shape>,
}

/// What a hazard remembers of one of its effects.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Track {
    /// How many occurrences have begun.
    pub begun: u32,
    pub is_stopped: bool,
    /// The time at which the occurrence under way next acts.
    pub resumes_at: Option<f64>,
    /// The radians that an Aim has turned by.
    pub turned: f64,
    /// What `random` is in its `only_if`.
    pub random: f64,
}

/// A wait that holds a hazard's timeline. Its times are ages.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wait {
    pub effect: usize,
    pub next_look: f64,
    pub end: f64,
}

impl Details {
    /// A generator that differs from the last.
    pub fn dice(&mut self) -> Pcg32 {
        let mut dice = Pcg32::seed_from_u64(self.seed);
        self.seed = dice.random();
        dice
    }
}

impl Instance {
    /// A `hazard` that left along `path`, `owed` seconds ago. It has no id yet.
    pub fn new(hazard: &Hazard, path: Path, swing_id: Option<u64>, owed: f64) -> Self {
        Self {
            id: 0,
            volley: 0,
            swing_id,
            path,
            position: path.origin,
            age: 0.0 - hazard.spec.warn_time,
            owed,
            clear_until: 0.0,
            status: Status::Live,
            is_hidden: false,
            details: None,
        }
    }

    pub fn details(&mut self) -> &mut Details {
        self.details.get_or_insert_default()
    }

    #[inline]
    pub fn is_armed(&self) -> bool {
        reached(self.age, 0.0)
    }

    /// The seconds that it has flown for.
    #[inline]
    pub fn flight_time(&self) -> f64 {
        if self.age > 0.0 { self.age } else { 0.0 }
    }

    /// Where its middle is drawn, which in an arc is above its position.
    pub fn top(&self, hazard: &Hazard) -> DVec3 {
        self.position + DVec3::Y * arc_height(hazard, self.age)
    }

    /// The space that it takes now.
    pub fn shape(&self, hazard: &Hazard, plane: Plane) -> Shape {
        let cut = self.details.as_ref().map_or(0.0, |it| it.cut_length);
        shape_at(
            hazard,
            &self.path,
            self.position,
            self.flight_time(),
            hazard.spec.length - cut,
            plane,
        )
    }

    /// Carries on as a `hazard` that may have been edited, with its age multiplied by `ageing`.
    pub fn refit(&mut self, hazard: &Hazard, ageing: f64) {
        if ageing != 1.0 && self.age > 0.0 {
            (self.age, self.clear_until) = (self.age * ageing, 0.0);
        }
        let (trajectory, age) = (&hazard.trajectory, self.flight_time());
        let slip = self.path.at(trajectory, age) - self.position;
        let slip = if hazard.spec.on_floor { slip.with_y(0.0) } else { slip };
        if hazard.flight == Flight::Arcs {
            self.position = self.path.at(trajectory, age.min(hazard.life));
        } else if slip.length() > SAME_PLACE && hazard.flight == Flight::Flies {
            self.path.pass_through(trajectory, age, self.position);
            self.clear_until = 0.0;
        }
        self.clear_until = self.clear_until.min(hazard.life);
    }
}

/// The pixels by which `hazard` is above its line at `age`.
pub fn arc_height(hazard: &Hazard, age: f64) -> f64 {
    hazard.spec.arc_height * arch(progress(age, hazard.life))
}

/// The space that a `hazard` on `path` takes at `age`, when it is at `position` and has this `length`.
pub fn shape_at(
    hazard: &Hazard,
    path: &Path,
    position: DVec3,
    age: f64,
    length: f64,
    plane: Plane,
) -> Shape {
    let radius = hazard.radius_at(age);
    if hazard.spec.length == 0.0 {
        return Shape::disc(plane.flatten(position + DVec3::Y * arc_height(hazard, age)), radius);
    }
    let heading = path.direction(&hazard.trajectory, age);
    let (from, axis) = match hazard.spec.sideways {
        false => (position, heading),
        true if hazard.spec.on_floor && !plane.has_depth() => (position, DVec3::Y),
        true => {
            let across = plane.from_screen(plane.to_screen(heading).perp()).normalize_or(DVec3::X);
            (position - across * length / 2.0, across)
        }
    };
    Shape::Capsule { from, to: from + axis * length, radius }
}
