//! Explains the next pick, for a debugger.

use super::{Fight, Hold, Observation, Obstacle};
use crate::definition::Attack;
use crate::spec::AttackIndex;

/// How the next pick stands.
#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    /// Why there is no pick now, if there is none.
    pub hold: Option<Hold>,
    /// Each attack of the phase, with its chance from 0 to 1 if there were one.
    pub attacks: Vec<(AttackIndex, Result<f64, Obstacle>)>,
}

impl Fight {
    /// What [`decide`](Self::decide) would make of `seen`, short of a request or a follow-up.
    pub fn odds(&self, seen: &Observation) -> Odds {
        let mut attacks = Vec::new();
        for index in self.phase().attacks.iter().copied().chain(self.phase().opening_attack) {
            if attacks.iter().all(|(listed, _)| *listed != index) {
                attacks.push((index, self.chance_of(index, seen)));
            }
        }
        Odds { hold: self.hold(seen).or(seen.must_wait.then_some(Hold::NoToken)), attacks }
    }

    fn chance_of(&self, index: AttackIndex, seen: &Observation) -> Result<f64, Obstacle> {
        let attack = self.def.attack(index);
        let cooldown = self.cooldown_left(attack).map(Obstacle::CoolingDown);
        let will_cool = |it: &Attack| {
            it.cooldown > 0.0 && self.current_attack().is_some_and(|now| now.id == it.id)
        };
        match self.due_attack() {
            _ if will_cool(attack) => Err(Obstacle::UnderWay),
            Some(due) if due == index => {
                let is_patient = !self.state.selection.is_out_of_patience();
                cooldown
                    .or(self.misplacement(attack, seen).filter(|_| is_patient))
                    .map_or(Ok(1.0), Err)
            }
            Some(_) => Err(self.objection(attack).unwrap_or(Obstacle::NotItsTurn)),
            None if !self.phase().attacks.contains(&index) => Err(Obstacle::NotItsTurn),
            None if self.casts_gems() => {
                let held = self.state.gems.held.iter().flatten();
                let showing =
                    held.filter(|(place, _)| self.phase().attacks.get(*place) == Some(&index));
                Some(showing.count() as f64 / 2.0).filter(|it| *it > 0.0).ok_or(Obstacle::NotInHand)
            }
            None => {
                let obstacle =
                    self.objection(attack).or(cooldown).or(self.misplacement(attack, seen));
                let weight = |it| {
                    Some(self.def.attack(it))
                        .filter(|it| !will_cool(it))
                        .map_or(0.0, |it| it.weight)
                };
                let own: f64 = self.pickable(seen).filter(|it| *it == index).map(weight).sum();
                match own > 0.0 {
                    true => Ok(own / self.pickable(seen).map(weight).sum::<f64>()),
                    false => {
                        Err(obstacle.unwrap_or(Obstacle::RepeatLimit(self.phase().max_repeats)))
                    }
                }
            }
        }
    }
}
