//! When a fighter relocates by itself.

use crate::fight::context::Context;
use crate::fight::state::State;
use crate::math::time::reached;

/// The seconds after its cooldown that a fighter gets to close in, between two timed relocations.
const CHANCE_TO_ATTACK: f64 = 4.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct RelocationTimer {
    /// The seconds towards the next relocation.
    pub elapsed: f64,
    /// Whether the fighter relocates as soon as it is free.
    pub is_due: bool,
    /// Whether it has relocated since it last began an attack.
    pub owes_an_attack: bool,
}

impl RelocationTimer {
    /// Whether the timer runs. It needs a fighter that `has_target` and picks its own attacks.
    pub fn is_running(cx: &Context, has_target: bool) -> bool {
        cx.phase.spec.relocation.relocate_interval > 0.0 && has_target && cx.traits.auto_attack
    }

    /// Counts `delta` seconds in `state`. A windup that a teleport `may_cancel` always counts.
    pub fn advance(&mut self, cx: &Context, delta: f64, state: State, may_cancel: bool) {
        let counts = match state {
            State::Intro | State::Relocate | State::PhaseShift | State::Dead => false,
            State::Idle | State::Chase => true,
            _ => may_cancel || !cx.phase.spec.relocation.relocate_timer_pauses,
        };
        self.elapsed += if counts { delta } else { 0.0 };
    }

    pub fn has_run_out(&self, cx: &Context) -> bool {
        // Each relocation restarts the cooldown, so a short timer would otherwise win every time.
        let waits = self.owes_an_attack && !cx.phase.uses_gems() && !cx.phase.attacks.is_empty();
        let least = if waits { cx.attack_cooldown() + CHANCE_TO_ATTACK } else { 0.0 };
        reached(self.elapsed, cx.phase.spec.relocation.relocate_interval.max(least))
    }

    pub fn note_relocation(&mut self) {
        (self.elapsed, self.owes_an_attack) = (0.0, true);
    }
}
