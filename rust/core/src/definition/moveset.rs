//! Every attack that a phase can make, and the distances at which it has none.

use serde::Serialize;

use super::Definition;
use super::phase::Phase;
use crate::math::Span;
use crate::spec::AttackIndex;

/// How an attack comes about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "lowercase")]
pub enum Occasion {
    /// By the phase's selector.
    Picked,
    /// As the first of the phase.
    Opening,
    /// After another.
    #[strum(to_string = "follow-up")]
    FollowUp,
    /// During the shift into the phase.
    Shift,
    /// From the air, or on landing.
    Relocation,
    /// When a rule fires.
    Rule,
}

impl Definition {
    /// Each attack of `phase` once for each occasion, and as a follow-up only if it has no other.
    pub fn moveset(&self, phase: &Phase) -> Vec<(AttackIndex, Occasion)> {
        let picked = phase.attacks.iter().map(|it| (Some(*it), Occasion::Picked));
        let others = [
            (phase.spec.opening_attack, Occasion::Opening),
            (phase.spec.shift_attack.filter(|_| phase.moveset == phase.slot), Occasion::Shift),
            (phase.spec.relocation.air_attack, Occasion::Relocation),
            (phase.spec.relocation.landing_attack, Occasion::Relocation),
        ];
        let mut all = Vec::new();
        let of_rules = phase.rule_attacks().map(|it| (Some(it), Occasion::Rule));
        for entry in
            picked.chain(others).chain(of_rules).filter_map(|(it, occasion)| Some((it?, occasion)))
        {
            all.extend((!all.contains(&entry)).then_some(entry));
        }
        let mut next = 0;
        while let Some((attack, _)) = all.get(next).copied() {
            for follow_up in &self.attack(attack).follow_ups {
                let is_new = all.iter().all(|(listed, _)| *listed != follow_up.attack);
                all.extend(is_new.then_some((follow_up.attack, Occasion::FollowUp)));
            }
            next += 1;
        }
        all
    }

    /// The distances between the fighter's body and its longest reach at which `phase` picks nothing.
    /// A gem caster ignores attack ranges, so it has none.
    pub fn gaps(&self, phase: &Phase) -> Vec<Span> {
        let attacks = phase.attacks.iter().map(|index| self.attack(*index));
        let picked = attacks.filter(|it| it.spec.weight > 0.0 && !phase.uses_gems());
        let mut ranges: Vec<Span> = picked.map(|attack| attack.range).collect();
        ranges.sort_by(|a, b| a.min.total_cmp(&b.min));
        let mut covered = phase.body.radius;
        let gap_before = |range: Span| {
            let gap = (range.min > covered).then(|| Span::new(covered, range.min));
            covered = covered.max(range.max);
            gap
        };
        ranges.into_iter().filter_map(gap_before).collect()
    }
}
