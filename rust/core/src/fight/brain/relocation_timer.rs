//! When a fighter relocates by itself, and which windups a teleport may cancel.

use super::gems::Gems;
use crate::fight::context::Context;
use crate::fight::state::State;
use crate::math::time::reached;
use crate::spec::{RelocationKind, Selector};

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

    /// The timer of a gem caster that teleports cancels a windup. Any other waits for the fighter to be free.
    pub fn may_cancel(cx: &Context, state: State) -> bool {
        state == State::Windup
            && cx.phase.spec.rhythm.selector == Selector::Gems
            && cx.phase.spec.relocation.kind == RelocationKind::Teleport
    }

    /// Whether it cancels such a windup now. It never cancels two in a row, or a short interval would
    /// leave the fighter casting nothing.
    pub fn cancels_windup(&self, gems: &mut Gems) -> bool {
        self.is_due && !gems.note_cancel()
    }

    /// Counts `delta` seconds in `state`. A windup that it may cancel always counts.
    pub fn advance(&mut self, cx: &Context, delta: f64, state: State) {
        let counts = match state {
            State::Intro | State::Relocate | State::PhaseShift | State::Dead => false,
            State::Idle | State::Chase => true,
            _ => Self::may_cancel(cx, state) || !cx.phase.spec.relocation.relocate_timer_pauses,
        };
        self.elapsed += if counts { delta } else { 0.0 };
    }

    pub fn has_run_out(&self, cx: &Context) -> bool {
        // Each relocation restarts the cooldown, so a short timer would otherwise win every time.
        let waits = self.owes_an_attack && !cx.phase.uses_gems() && !cx.phase.attacks.is_empty();
        let least = if waits { cx.attack_cooldown() + CHANCE_TO_ATTACK } else { 0.0 };
        reached(self.elapsed, cx.phase.spec.relocation.relocate_interval.max(least))
    }

    pub fn make_due(&mut self) {
        self.is_due = true;
    }

    /// Returns whether a relocation of `kind` starts now, and if so starts counting again.
    pub fn take_due(&mut self, kind: RelocationKind) -> bool {
        let starts = std::mem::take(&mut self.is_due) && kind != RelocationKind::Off;
        if starts {
            (self.elapsed, self.owes_an_attack) = (0.0, true);
        }
        starts
    }

    pub fn note_attack(&mut self) {
        self.owes_an_attack = false;
    }
}
