//! Works out the width that a script intends for a node that is mirrored by its scale.
//!
//! A tween to a fixed `Vector2(1.2, 1.2)` starts from the mirrored -1 that it reads, and so passes
//! through 0. Its goal cannot be read, but its steps lie on a line that points at the goal.

use godot::prelude::*;

/// Two steps lie on one line if the sine of the angle between them is below this.
const COLLINEAR_TOLERANCE: real = 1e-3;
/// The largest plausible goal, as a multiple of the scale at rest.
const MAX_GOAL: real = 3.0;

#[derive(Clone, Copy)]
pub struct ScaleTween {
    /// The scale that the tween started from, and the one that it wrote last.
    from: Vector2,
    pub last: Vector2,
}

impl ScaleTween {
    /// The tween that replaced the scale `shown` with `written`: either `before` or a new one.
    pub fn after(before: Option<Self>, shown: Vector2, written: Vector2, rest: Vector2) -> Self {
        let from = match before.filter(|it| it.leads_to(written)) {
            Some(tween) => tween.from,
            // A value with the authored sign needs no correction.
            None if written.x * rest.x > 0.0 => written,
            None => shown,
        };
        Self { from, last: written }
    }

    /// The width that the tween would have reached had it started unmirrored, assuming that its
    /// goal has the same proportions as `rest`.
    pub fn width(&self, rest: Vector2) -> real {
        let (from, last) = (self.from / rest, self.last / rest);
        let step = last - from;
        let done = (step.x - step.y) / (from.y - from.x);
        let goal = from.x + step.x / done;
        if from.x < 0.0 && (0.0..1.0).contains(&done) && (0.0..=MAX_GOAL).contains(&goal) {
            (-from.x).lerp(goal, done) * rest.x.abs()
        } else {
            self.last.x.abs()
        }
    }

    fn leads_to(&self, next: Vector2) -> bool {
        let [before, now] = [self.last, next].map(|it| (it - self.from).normalized_or_zero());
        before.dot(now) > 0.0 && before.cross(now).abs() < COLLINEAR_TOLERANCE
    }
}
