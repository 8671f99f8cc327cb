//! Combos: which follow-up comes after an attack.

use crate::definition::{Attack, Definition, Facts};
use crate::spec::{AttackIndex, FollowUpCondition};

/// The most attacks in one combo, so that follow-ups that lead back to each other still end.
const MAX_COMBO: u32 = 16;

/// The first follow-up of `attack` that fits, after `follow_ups_made` in a row and with the target
/// at `distance`.
pub fn follow_up(
    def: &Definition,
    attack: &Attack,
    landed: bool,
    follow_ups_made: u32,
    distance: f64,
    facts: &dyn Facts,
) -> Option<AttackIndex> {
    // An edit may have renumbered the attacks since this one began.
    let attack = def.counterpart(attack).filter(|_| follow_ups_made + 1 < MAX_COMBO)?;
    let next = attack.follow_ups.iter().find(|it| {
        let has_earned = match it.condition {
            FollowUpCondition::Always => true,
            FollowUpCondition::Hit => landed,
            FollowUpCondition::Missed => !landed,
        };
        has_earned
            && it.only_if.allows(facts)
            && distance >= it.min_range
            && (it.max_range == 0.0 || distance <= it.max_range)
    });
    next.map(|it| it.attack)
}
