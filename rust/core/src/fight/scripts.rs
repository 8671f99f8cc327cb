//! Which of the game's scripts steer a fighter, in what order, and which keep it from sleeping.

use super::Fight;
use super::state::State;
use crate::spec::BehaviorScript;

/// A script that may change the fighter's velocity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SteeringScript {
    /// That of the attack under way.
    Attack,
    /// The phase's `behavior`.
    Behavior,
    /// The fighter's own.
    Fighter,
}

impl Fight {
    /// An attack's script steers during that attack, and a behavior between attacks. The fighter's
    /// own script has the last word. None steers in a pause, a relocation or a shift.
    pub(super) fn steering_scripts(&self) -> impl Iterator<Item = SteeringScript> + use<> {
        use State::*;
        let first = match self.current_attack() {
            Some(attack) => attack.spec.steered.then_some(SteeringScript::Attack),
            None => self.has_behavior().then_some(SteeringScript::Behavior),
        };
        let own = self.config.def.hooks.steer.then_some(SteeringScript::Fighter);
        let may_steer =
            matches!(self.state(), Idle | Chase | Windup | Active | Recover | Disengage);
        first.into_iter().chain(own).filter(move |_| may_steer)
    }

    /// Whether the phase's `behavior` runs, which it does from the first tick until death.
    pub fn has_behavior(&self) -> bool {
        self.phase().spec.behavior == BehaviorScript::Usable
            && self.has_started()
            && self.state() != State::Dead
    }

    /// Whether a script has to be asked on each tick, so that the fighter may not sleep.
    pub(super) fn has_tick_scripts(&self) -> bool {
        self.config.def.hooks.choose_target || self.config.def.hooks.steer || self.has_behavior()
    }
}
