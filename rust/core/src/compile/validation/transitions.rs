//! Checks on the states and edges of an animation state machine.

use super::{Fault, Subject};
use crate::definition::{Beats, Definition};
use crate::fight::State;
use crate::spec::{RigFacts, TransitionFacts};

const BEAT_STATES: Beats<State> = [State::Windup, State::Active, State::Recover];

pub(super) fn check(rig: &RigFacts, def: &Definition, subject: &mut Subject) {
    for state in rig.hollow_states.iter().cloned() {
        subject.add(Fault::HollowState { state });
    }
    for edge in &rig.transitions {
        let (from, to) = (edge.from.clone(), edge.to.clone());
        if !edge.auto && !edge.condition.is_empty() {
            let condition = edge.condition.clone();
            subject.add(Fault::ConditionWithoutAuto { from, to, condition });
        } else if edge.auto && !edge.has_expression {
            if edge.immediate && beats_open(edge, def).next().is_some() {
                subject.add(Fault::TransitionCutsAttack { from, to });
            } else if edge.fades && beats_open(edge, def).any(|beat| beat != State::Recover) {
                subject.add(Fault::FadeCutsAttack { from, to });
            }
        }
    }
}

/// The beats during which `edge` is open while an attack shows the state that it leaves. Of the
/// beats that share a clip, only the last sees its end.
fn beats_open(edge: &TransitionFacts, def: &Definition) -> impl Iterator<Item = State> {
    let beats = def.attacks().flat_map(|(_, attack)| [0, 1, 2].map(|beat| (attack, beat)));
    let open = beats.filter(|(attack, beat)| {
        attack.clips[*beat].as_ref().is_some_and(|clip| clip.path == edge.from)
            && (edge.immediate || attack.beats_sharing_clip(*beat).1 == *beat)
            && (edge.condition.is_empty() || edge.condition == BEAT_STATES[*beat].name())
    });
    open.map(|(_, beat)| BEAT_STATES[beat])
}
