//! Chasing: how near a fighter walks to its target, and when it backs away.

use super::picker::{Picker, is_level_with};
use crate::definition::Attack;
use crate::fight::body::{Gait, Walking};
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
}

impl Chase<'_> {
    /// The gait to follow `gait`. The fighter closes in until its shortest attack can hit, and backs
    /// off if it is too near for every attack.
    pub fn next_gait(&self, gait: Gait, walking: &Walking) -> Gait {
        let Self { picker: Picker { cx, .. }, seen, target } = self;
        let is_hidden = cx.traits.line_of_sight && target.hidden;
        if seen.is_walled_off(target) || (is_hidden && seen.findings.route.is_some()) {
            return Gait::Advance(0.0);
        }
        let distance = seen.offset_to(target).length();
        let range_of = |attack: &Attack| attack.strike_range(target.extent.radius);
        let attainable = |attack: &Attack| {
            is_level_with(attack, seen, target)
                && walking.can_walk_into(cx, range_of(attack), distance)
        };
        let ranges = self.attacks_to_approach(attainable).map(range_of);
        let shortest = ranges.clone().min_by(|a, b| a.max.total_cmp(&b.max));
        let range = shortest.unwrap_or(Span::new(0.0, AttackSpec::DEFAULT.reach));
        let comfortable = range.grown(-range.length() * RANGE_INSET);
        let touching = cx.body.radius + target.extent.radius;
        let stop = comfortable.max.max(touching.min(range.max - ARRIVAL));

        let advancing = matches!(gait, Gait::Advance(_)) && distance > stop + ARRIVAL;
        let retreating = matches!(gait, Gait::Retreat(_)) && distance < comfortable.min - ARRIVAL;
        let crowded = distance < range.min && !ranges.clone().any(|range| range.contains(distance));
        let nearest = touching.max(range.min) + ARRIVAL;
        // On a slope or a ledge, it is by closing in that it gets level.
        let goal = match self.is_out_of_level() {
            true if self.is_above() => Some(0.0),
            true => Some(nearest),
            false => seen.findings.is_in_the_way.then_some(nearest),
        };
        if let Some(goal) = goal.filter(|goal| distance > goal + ARRIVAL) {
            Gait::Advance(goal)
        } else if distance > range.max || advancing {
            Gait::Advance(stop)
        } else if cx.phase.spec.retreat && (crowded || retreating) {
            Gait::Retreat(comfortable.min)
        } else {
            Gait::Still
        }
    }

    /// Whether the target is right below the fighter, where no attack reaches it.
    pub fn wants_to_get_down(&self) -> bool {
        self.is_above()
            && self.seen.offset_to(self.target).length() <= self.picker.cx.body.radius
            && self.is_out_of_level()
    }

    /// The attacks that are worth walking into range for. Those that the fighter prefers give way to
    /// those that are `attainable`, or a wall or a ledge could keep it from ever attacking.
    fn attacks_to_approach(
        &self,
        attainable: impl Fn(&Attack) -> bool + Copy,
    ) -> impl Iterator<Item = &Attack> + Clone {
        let picker = &self.picker;
        let due = picker.due_attack().map(|attack| (true, picker.cx.def.attack(attack).as_ref()));
        let all = due.into_iter().chain(picker.usable().map(|(_, attack)| (false, attack)));
        let merit = move |(is_due, attack): (bool, &Attack)| {
            let is_ready = is_due || (picker.is_cooled(attack) && !picker.is_overused(attack));
            (attainable(attack), is_due, is_ready)
        };
        let best = all.clone().map(merit).max();
        all.filter(move |attack| Some(merit(*attack)) == best).map(|(_, attack)| attack)
    }

    /// Whether the fighter stands too high or too low for every attack that it could pick.
    fn is_out_of_level(&self) -> bool {
        let level =
            || self.picker.usable().map(|(_, it)| is_level_with(it, self.seen, self.target));
        self.seen.on_floor && level().max() == Some(false)
    }

    fn is_above(&self) -> bool {
        self.target.bounds().max.y < self.seen.position.y + self.picker.cx.body.heights.min
    }
}
