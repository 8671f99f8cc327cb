//! The states in which a fighter only stands and plays clips: intro, stagger and punish.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::state::Activity;
use super::{Fight, State};
use crate::definition::{Segment, Timeline};
use crate::math::time::reached;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum PauseKind {
    Intro,
    Stagger,
    Punish,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Pause {
    kind: PauseKind,
    pub timeline: Arc<Timeline>,
    pub elapsed: f64,
}

impl Pause {
    pub fn state(&self) -> State {
        match self.kind {
            PauseKind::Intro => State::Intro,
            PauseKind::Stagger => State::Stagger,
            PauseKind::Punish => State::Punish,
        }
    }
}

impl Fight {
    /// Drops what it is doing, and stands for the length of `timeline`.
    pub(super) fn pause(&mut self, kind: PauseKind, timeline: Arc<Timeline>) {
        self.state.takes += 1;
        self.cut_to(Activity::Pause(Pause { kind, timeline, elapsed: 0.0 }));
    }

    /// Has a pause from a snapshot show only clips that this definition has.
    pub(super) fn refit_pause(&mut self) {
        let (def, phase) = (&self.def, self.def.phase(self.state.phases.current));
        let Activity::Pause(pause) = &mut self.state.activity else { return };
        match pause.kind {
            PauseKind::Intro => pause.timeline = def.intro.clone().unwrap_or_default(),
            PauseKind::Punish => pause.timeline = phase.rhythm.punish.clone(),
            PauseKind::Stagger => {
                for Segment { clip, .. } in &mut Arc::make_mut(&mut pause.timeline).0 {
                    if !def.attacks().any(|(_, it)| clip.is_some() && it.cancel_clip == *clip) {
                        clip.clone_from(&phase.stagger_clip);
                    }
                }
            }
        }
    }

    pub(super) fn advance_pause(&mut self, delta: f64) {
        let Activity::Pause(pause) = &mut self.state.activity else { return };
        pause.elapsed += delta;
        let length = pause.timeline.length();
        if reached(pause.elapsed, length) {
            let leftover = (pause.elapsed - length).max(0.0);
            let next = self.next_activity(leftover);
            self.switch_to(next, false);
        }
    }
}
