//! Explains the next pick, for a debugger.

use super::Fight;
use super::brain::SkipReason;
use super::decide::WaitReason;
use super::observation::Observation;
use crate::definition::Attack;
use crate::spec::AttackIndex;

/// How the next pick stands.
#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    /// Why there is no pick now, if there is none.
    pub wait_reason: Option<WaitReason>,
    /// Each attack of the phase, with its chance from 0 to 1 if there were a pick.
    pub attacks: Vec<(AttackIndex, Result<f64, SkipReason>)>,
}

impl Fight {
    /// What the fighter would pick after seeing `seen`, short of a request or a follow-up.
    pub fn odds(&self, seen: &Observation) -> Odds {
        let mut attacks = Vec::new();
        for index in self.phase().attacks.iter().copied().chain(self.phase().spec.opening_attack) {
            if attacks.iter().all(|(listed, _)| *listed != index) {
                attacks.push((index, self.chance_of(index, seen)));
            }
        }
        let no_token = seen.findings.must_wait.then_some(WaitReason::NoToken);
        Odds { wait_reason: self.wait_reason(seen).or(no_token), attacks }
    }

    fn chance_of(&self, index: AttackIndex, seen: &Observation) -> Result<f64, SkipReason> {
        let (picker, phase, attack) = (self.picker(), self.phase(), self.config.def.attack(index));
        let cooldown =
            picker.selection.cooldown_left(attack, picker.time).map(SkipReason::CoolingDown);
        let (unusable, out_of_range) =
            (picker.why_unusable(attack), picker.why_out_of_range(attack, seen));
        let will_cool = |it: &Attack| {
            it.spec.cooldown > 0.0 && self.current_attack().is_some_and(|now| now.id == it.id)
        };
        match picker.due_attack() {
            _ if will_cool(attack) => Err(SkipReason::UnderWay),
            Some(due) if due == index => {
                let is_patient = !picker.selection.is_out_of_patience();
                cooldown.or(out_of_range.filter(|_| is_patient)).map_or(Ok(1.0), Err)
            }
            Some(_) => Err(unusable.unwrap_or(SkipReason::NotItsTurn)),
            None if matches!(unusable, Some(SkipReason::Condition(_))) => {
                Err(unusable.unwrap_or(SkipReason::NoGem))
            }
            None if !phase.attacks.contains(&index) => Err(SkipReason::NotItsTurn),
            None if phase.uses_gems() => {
                let showing =
                    (0..2).filter(|hand| self.state.gems.attack_in(*hand, phase) == Some(index));
                let gems = (0..2).filter_map(|hand| self.state.gems.attack_in(hand, phase));
                let barred =
                    gems.filter(|it| !self.config.def.attack(*it).only_if.allows(self)).count();
                Some(showing.count() as f64 / (2 - barred).max(1) as f64)
                    .filter(|it| *it > 0.0)
                    .ok_or(SkipReason::NoGem)
            }
            None => {
                let weight = |it| {
                    Some(self.config.def.attack(it))
                        .filter(|it| !will_cool(it))
                        .map_or(0.0, |it| it.spec.weight)
                };
                let own: f64 = picker.pickable(seen).filter(|it| *it == index).map(weight).sum();
                let repeat_limit = SkipReason::RepeatLimit(phase.spec.max_repeats);
                match own > 0.0 {
                    true => Ok(own / picker.pickable(seen).map(weight).sum::<f64>()),
                    false => Err(unusable.or(cooldown).or(out_of_range).unwrap_or(repeat_limit)),
                }
            }
        }
    }
}
