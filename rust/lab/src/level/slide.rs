//! Moves a body as `move_and_slide` does at its default settings.

use bosskit_core::math::{Bounds, Plane, ground};
use glam::{DVec2, DVec3};
use smallvec::SmallVec;

use super::rounded_box::Separation;
use super::{Collider, Level, RoundedBox, SKIN, Solid};

const MOST_SLIDES: u32 = 4;
/// The least y of a floor's normal: a `floor_max_angle` of 45°, with the engine's tolerance.
const FLOOR_NORMAL: f64 = 0.7;
/// The cosine of `wall_min_slide_angle`. A body that meets a wall more squarely stops.
const HEAD_ON: f64 = 0.9633;

/// One tick's move.
#[derive(Clone, Copy, Debug)]
pub struct Step<'a> {
    /// The body where it starts.
    pub body: RoundedBox,
    /// How far it tries to go.
    pub offset: DVec3,
    /// The layers that stop it.
    pub mask: u32,
    /// The other bodies that stop it.
    pub characters: &'a [RoundedBox],
    /// What came of its last move. From a floor, it follows that down a slope.
    pub last: Slide,
    /// Whether one-way platforms let it through from above as well.
    pub passes_platforms: bool,
}

/// What came of a move.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Slide {
    /// How far the body has gone.
    pub offset: DVec3,
    /// Whether it has ended on a floor.
    pub is_on_floor: bool,
    /// The normal of the wall or the ceiling that it has run into, or zero.
    pub bump: DVec3,
    /// Whether it has stood still with no other body near, and so will until it moves or one comes.
    pub is_at_rest: bool,
}

impl Step<'_> {
    /// The pixels by which a body that walks `length` in a tick may sink to stay on a slope.
    pub fn snap_length(length: f64) -> f64 {
        1.0 + 2.0 * length
    }
}

impl Slide {
    /// What is left of an upward speed of `climb`.
    pub(crate) fn climb_after(self, climb: f64) -> f64 {
        let is_stopped = self.is_on_floor || (self.bump.y < -FLOOR_NORMAL && climb > 0.0);
        if is_stopped { 0.0 } else { climb }
    }
}

impl Level {
    pub(crate) fn slide(&self, step: Step) -> Slide {
        let length = step.offset.abs().element_sum();
        let snaps = step.last.is_on_floor && step.offset.y <= 0.0;
        let reach = SKIN + if snaps { Step::snap_length(length) } else { length };
        let region: Bounds = step.body.bounds().grown(reach);
        let near = step.characters.iter().filter(|it| it.bounds().meets(region));
        let mut characters = SmallVec::<[Collider; 1]>::new();
        near.for_each(|it| characters.push(Collider::wall(Solid::Box(*it).extruded(self.plane))));
        let stands = ground(step.offset) == DVec2::ZERO
            && step.offset.y <= 0.0
            && !step.passes_platforms
            && characters.is_empty();
        if stands && step.last.is_at_rest {
            return Slide { offset: DVec3::ZERO, ..step.last };
        }
        let mut colliders = SmallVec::<[&Collider; 8]>::new();
        characters.iter().for_each(|it| colliders.push(it));
        self.visit(region, step.mask, |it| {
            _ = (!it.is_one_way || !step.passes_platforms).then(|| colliders.push(it));
        });
        if colliders.is_empty() {
            return Slide { offset: step.offset, ..Slide::default() };
        }
        // Once a cast has met the triangle under the body, the planes of most others rule them out.
        let is_under =
            |it: &&Collider| it.solid.face(step.body).is_some_and(|it| it.is_under_the_body());
        colliders.iter().position(is_under).inspect(|it| colliders.swap(0, *it));
        let mut mover = Mover { colliders: &colliders, step, slide: Slide::default() };
        mover.leave_overlaps();
        mover.slide_along(self.plane);
        if snaps && !mover.slide.is_on_floor {
            mover.snap_to_floor();
        }
        let is_held_up = mover.slide.is_on_floor || !self.plane.has_height();
        Slide {
            is_at_rest: stands && is_held_up && mover.slide.offset.length_squared() < SKIN * SKIN,
            ..mover.slide
        }
    }
}

struct Mover<'a> {
    colliders: &'a [&'a Collider],
    step: Step<'a>,
    slide: Slide,
}

impl Mover<'_> {
    fn body(&self) -> RoundedBox {
        self.step.body.shifted(self.slide.offset)
    }

    fn leave_overlaps(&mut self) {
        for it in self.colliders.iter().filter(|it| !it.is_one_way) {
            if it.solid.face(self.body()).is_some_and(|it| it.separation.distance >= SKIN / 4.0) {
                continue;
            }
            if let Some(overlap) =
                it.solid.separation(self.body()).filter(|it| it.distance < SKIN / 4.0)
            {
                self.slide.offset += overlap.normal * (SKIN - overlap.distance);
            }
        }
    }

    /// What the body meets first. It notices only what is nearer than its skin, and so glides over seams.
    fn cast(&self, way: DVec3, length: f64) -> Option<Separation> {
        let (body, mut first) = (self.body(), None::<Separation>);
        for it in self.colliders {
            first =
                it.cast(body, way, first.map_or(length, |it| it.distance), SKIN / 2.0).or(first);
        }
        first.map(|it| Separation {
            distance: (it.distance + SKIN / 2.0 / it.normal.dot(way)).max(0.0),
            ..it
        })
    }

    fn slide_along(&mut self, plane: Plane) {
        let mut left = self.step.offset;
        for count in 0..MOST_SLIDES {
            let (way, length) = left.normalize_and_length();
            let Some(Separation { distance, normal }) =
                (length > 0.0).then(|| self.cast(way, length)).flatten()
            else {
                return self.slide.offset += left;
            };
            self.slide.offset += way * distance;
            left = way * (length - distance);
            if normal.y > FLOOR_NORMAL {
                self.slide.is_on_floor = true;
                // It does not slip down a slope that it stands on.
                let is_standing = ground(self.step.offset) == DVec2::ZERO;
                left = if is_standing { DVec3::ZERO } else { left.reject_from_normalized(normal) };
            } else {
                self.slide.bump = normal;
                left = self.along_wall(left, normal, plane, count == 0);
            }
        }
    }

    fn along_wall(&self, left: DVec3, normal: DVec3, plane: Plane, is_first: bool) -> DVec3 {
        let (along, upright) =
            (left.reject_from_normalized(normal), normal.with_y(0.0).normalize_or_zero());
        let is_head_on = -upright.dot(self.step.offset.with_y(0.0).normalize_or_zero()) > HEAD_ON;
        match plane {
            Plane::TopDown if is_head_on || along.dot(self.step.offset) <= 0.0 => DVec3::ZERO,
            Plane::TopDown if is_first => along.normalize_or_zero() * left.length(),
            Plane::ThreeD if is_head_on && self.step.last.is_on_floor => DVec3::Y * left.y,
            // No slope that is too steep to stand on can be walked up.
            _ if along.y > left.y.max(0.0) => left.reject_from_normalized(upright),
            _ => along,
        }
    }

    fn snap_to_floor(&mut self) {
        let length = Step::snap_length(ground(self.step.offset).length());
        if let Some(floor) = self.cast(DVec3::NEG_Y, length).filter(|it| it.normal.y > FLOOR_NORMAL)
        {
            self.slide.offset.y -= floor.distance;
            self.slide.is_on_floor = true;
        }
    }
}
