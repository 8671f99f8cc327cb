//! The states in which a fighter only stands and plays clips: intro, stagger and punish.

use std::sync::Arc;

use crate::definition::{Segment, Timeline};
use crate::fight::context::Context;
use crate::fight::state::State;
use crate::math::time::reached;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PauseKind {
    Intro,
    Stagger,
    /// With the `punish_time` of the rule that opened it, if that has one.
    Punish(Option<f64>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Pause {
    pub kind: PauseKind,
    pub timeline: Arc<Timeline>,
    pub elapsed: f64,
}

impl Pause {
    /// If the pause ends, returns the seconds that are left over.
    pub fn advance(&mut self, delta: f64) -> Option<f64> {
        self.elapsed += delta;
        let length = self.timeline.length();
        reached(self.elapsed, length).then(|| (self.elapsed - length).max(0.0))
    }

    /// Makes a pause from a snapshot show only clips that this definition has.
    pub fn refit(&mut self, Context { def, phase, .. }: &Context) {
        match self.kind {
            PauseKind::Intro => self.timeline = def.intro.clone().unwrap_or_default(),
            PauseKind::Punish(time) => {
                let shown = self
                    .timeline
                    .0
                    .first()
                    .and_then(|it| it.clip.as_ref())
                    .filter(|_| self.timeline.0.len() == 1);
                let mut of_rules = phase.rules.iter().flat_map(|it| &it.punish_clip);
                let clip = of_rules.find(|it| shown.is_some_and(|shown| shown.path == it.path));
                self.timeline = Arc::new(phase.punish_window(time, clip));
            }
            PauseKind::Stagger => {
                for Segment { clip, .. } in &mut Arc::make_mut(&mut self.timeline).0 {
                    if !def.attacks().any(|(_, it)| clip.is_some() && it.cancel_clip == *clip) {
                        clip.clone_from(&phase.stagger_clip);
                    }
                }
            }
        }
    }

    pub fn state(&self) -> State {
        match self.kind {
            PauseKind::Intro => State::Intro,
            PauseKind::Stagger => State::Stagger,
            PauseKind::Punish(_) => State::Punish,
        }
    }
}
