//! How a fighter acts while its decoys stand.

use super::Fight;
use super::approach::Gait;
use super::state::Activity;
use crate::definition::Kind;
use crate::math::time::reached;

/// Seconds after its cooldown at which a fighter that cannot get at its target gives up its decoys.
const PATIENCE: f64 = 6.0;

impl Fight {
    /// Pops the decoy whose mark has `id`, and returns whether it stood.
    pub fn pop_decoy(&mut self, id: u64) -> bool {
        self.state.hazards.pop(|decoy| decoy == id)
    }

    /// Behind its decoys a fighter only closes in and uses melee, if it has any. Gems heed no decoys.
    pub(super) fn is_committed_to_melee(&self) -> bool {
        self.state.hazards.has_ring() && !self.casts_gems() && self.picks_any(Kind::is_melee)
    }

    /// Whether it leaves a ring that stands alone. With nothing else to do, it raises a new one.
    pub(super) fn waits_for_ring(&self) -> bool {
        self.state.hazards.has_ring() && self.picks_any(Kind::hurts)
    }

    /// Clears a ring that would otherwise keep it from ever attacking.
    pub(super) fn give_up_on_ring(&mut self) {
        if let Activity::Roam { rested, gait } = self.state.activity
            && self.is_committed_to_melee()
            && self.def.traits.auto_attack
            && reached(rested, self.attack_cooldown() + PATIENCE)
            && (gait == Gait::Still || self.state.approach.is_barred_ahead())
        {
            self.state.hazards.clear_ring();
        }
    }

    fn picks_any(&self, is_wanted: fn(&Kind) -> bool) -> bool {
        self.phase_attacks().any(|(_, attack)| attack.weight > 0.0 && is_wanted(&attack.kind))
    }
}
