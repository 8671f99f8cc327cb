//! Swaps the ids of the receivers that a snapshot names.

use super::Snapshot;
use super::stored::Stored;
use crate::fight::FightState;
use crate::world::ReceiverId;

impl Snapshot {
    /// A host's ids for receivers last only as long as its process, so it swaps them for others
    /// before it saves, and back before it loads. A receiver that is given no id is forgotten, and
    /// a grab lets go of it.
    pub fn rename_receivers(&mut self, mut rename: impl FnMut(ReceiverId) -> Option<ReceiverId>) {
        let mut state: FightState = self.state.restore();
        let mut keeps = |id: &mut ReceiverId| rename(*id).map(|new| *id = new).is_some();
        for swing in state.timelines_mut() {
            for track in &mut swing.tracks {
                track.already_hit.retain(|(receiver, _)| keeps(receiver));
            }
            swing.undelivered.retain(|hit| keeps(&mut hit.receiver));
            // Letting go takes the attack, so the load does it.
            if let Some(grab) = &mut swing.grab
                && !keeps(&mut grab.first.receiver)
            {
                (grab.first.receiver, grab.first.damage.hold) = (ReceiverId(-1), 0.0);
            }
        }
        state.hazards.output.undelivered.retain_mut(|hit| keeps(&mut hit.receiver));
        state.hazards.output.passed.retain_mut(|((_, receiver), _)| keeps(receiver));
        state.hazards.output.resting.retain_mut(|((_, receiver), _)| keeps(receiver));
        state.contact.undelivered.retain_mut(|hit| keeps(&mut hit.receiver));
        state.contact.spared.retain_mut(|(receiver, _)| keeps(receiver));
        let owed = std::mem::take(&mut state.remainders.0).into_iter();
        state.remainders.0 =
            owed.filter_map(|(receiver, owed)| Some((rename(receiver)?, owed))).collect();
        self.state = Stored::store(&state);
    }
}
