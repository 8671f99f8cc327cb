//! Chasing: how near a fighter walks to its target, and when it backs away.

use super::picker::{Picker, is_level_with};
use crate::fight::body::{Course, Walking};
use crate::fight::observation::{Observation, TargetInfo};
use crate::math::Span;
use crate::spec::AttackSpec;

/// The share of an attack's range that the fighter walks past its edge before stopping, so that a
/// small step by the target does not start it again.
const RANGE_INSET: f64 = 0.25;
/// Pixels from its goal at which the fighter has arrived.
const ARRIVAL: f64 = 0.5;

/// A fighter and the target that it walks towards.
pub struct Chase<'a> {
    pub picker: Picker<'a>,
    pub seen: &'a Observation,
    pub target: &'a TargetInfo,
    /// The distance to stop at, in place of the one that suits its attacks.
    pub kept: Option<f64>,
}

/// What a chase has to know of the ranges of some attacks.
struct Ranges {
    shortest: Span,
    /// Whether the target is in any of them.
    fit: bool,
}

impl Chase<'_> {
    /// The course to follow `course`. The fighter closes in until its shortest attack can hit, and backs
    /// off if it is too near for every attack.
    pub fn next_course(&self, course: Course, walking: &Walking) -> Course {
        let Self { picker: Picker { cx, .. }, seen, target, .. } = self;
        let is_hidden = cx.traits.line_of_sight && target.hidden;
        if seen.is_walled_off(target, cx.body) || (is_hidden && seen.findings.route.is_some()) {
            return Course::Advance(0.0);
        }
        let distance = seen.offset_to(target).length();
        if let Some(stop) = self.kept {
            let leeway =
                if matches!(course, Course::Advance(_)) { ARRIVAL } else { cx.size() / 2.0 };
            return if distance > stop + leeway { Course::Advance(stop) } else { Course::Still };
        }
        let Ranges { shortest: range, fit } = self.ranges(walking);
        let (comfortable, stop) = self.fitting(range);
        let touching = cx.body.radius + target.extent.radius;

        let advancing = matches!(course, Course::Advance(_)) && distance > stop + ARRIVAL;
        let retreating =
            matches!(course, Course::Retreat(_)) && distance < comfortable.min - ARRIVAL;
        let crowded = distance < range.min && !fit;
        let nearest = touching.max(range.min) + ARRIVAL;
        // On a slope or a ledge, it is by closing in that it gets level.
        let goal = match self.is_out_of_level() {
            true if self.is_above() => Some(0.0),
            true => Some(nearest),
            false => seen.findings.is_in_the_way.then_some(nearest),
        };
        if let Some(goal) = goal.filter(|goal| distance > goal + ARRIVAL) {
            Course::Advance(goal)
        } else if distance > range.max || advancing {
            Course::Advance(stop)
        } else if cx.phase.spec.retreat && (crowded || retreating) {
            Course::Retreat(comfortable.min)
        } else {
            Course::Still
        }
    }

    pub fn keeping(self, kept: Option<f64>) -> Self {
        Self { kept, ..self }
    }

    /// The distance from the target at which the fighter stops.
    pub fn stop_distance(&self, walking: &Walking) -> f64 {
        self.kept.unwrap_or_else(|| self.fitting(self.ranges(walking).shortest).1)
    }

    /// The ranges of the attacks that are worth walking up for. Those that the fighter prefers give way
    /// to those that it can attain, or a wall or a ledge could keep it from ever attacking.
    fn ranges(&self, walking: &Walking) -> Ranges {
        let Self { picker, seen, target, .. } = self;
        let (cx, distance) = (&picker.cx, seen.offset_to(target).length());
        let (finds_paths, mut best) = (cx.finds_paths(), None);
        let mut ranges = Ranges { shortest: Span::new(0.0, AttackSpec::DEFAULT.reach), fit: false };
        let due = picker.due_attack().map(|attack| (true, cx.def.attack(attack).as_ref()));
        let all = due.into_iter().chain(picker.usable().map(|(_, attack)| (false, attack)));
        all.for_each(|(is_due, attack)| {
            let range = attack.strike_range(target.extent.radius);
            // A fighter that finds paths can get to any level, and past what blocks it.
            let is_attainable = (finds_paths && distance >= range.min)
                || (is_level_with(attack, seen, target)
                    && walking.can_walk_into(cx, range, distance));
            let is_ready = is_due || (picker.is_cooled(attack) && !picker.is_overused(attack));
            let (merit, fit) = (Some((is_attainable, is_due, is_ready)), range.contains(distance));
            if merit > best {
                (best, ranges) = (merit, Ranges { shortest: range, fit });
            } else if merit == best {
                ranges.shortest =
                    if range.max < ranges.shortest.max { range } else { ranges.shortest };
                ranges.fit |= fit;
            }
        });
        ranges
    }

    /// The part of `range` in which the fighter is at ease, and where it stops.
    fn fitting(&self, range: Span) -> (Span, f64) {
        let comfortable = range.grown(-range.length() * RANGE_INSET);
        let touching = self.picker.cx.body.radius + self.target.extent.radius;
        (comfortable, comfortable.max.max(touching.min(range.max - ARRIVAL)))
    }

    /// Whether the target is right below the fighter, where no attack reaches it.
    pub fn wants_to_get_down(&self) -> bool {
        self.is_above()
            && self.seen.offset_to(self.target).length() <= self.picker.cx.body.radius
            && self.is_out_of_level()
    }

    /// Whether the fighter stands too high or too low to touch the target, if that is all that it
    /// wants, or else for every attack that it could pick.
    pub fn is_out_of_level(&self) -> bool {
        if self.kept == Some(0.0) {
            let own =
                self.picker.cx.body.heights.shifted(self.seen.position.y - self.target.position.y);
            return self.seen.on_floor && own.intersection(self.target.extent.heights).is_none();
        }
        let mut level =
            self.picker.usable().map(|(_, it)| is_level_with(it, self.seen, self.target));
        self.seen.on_floor && level.next() == Some(false) && !level.any(|it| it)
    }

    fn is_above(&self) -> bool {
        self.target.bounds().max.y < self.seen.position.y + self.picker.cx.body.heights.min
    }
}
