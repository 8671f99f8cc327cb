//! Clips as the states of an AnimationTree. The fighter advances the tree by hand, which is the
//! only way to stretch a state without editing the designer's graph.

use bosskit_core::fight::Cue;
use godot::classes::animation_mixer::AnimationCallbackModeProcess as CallbackMode;
use godot::classes::{Animation, AnimationNodeStateMachinePlayback, AnimationTree};
use godot::prelude::*;

use super::animator::{Entrance, Playback};
use super::ending::{self, Ending, LOOP_END};
use super::keys;
use super::player::swap_mode;
use super::state_machine::{self, Graph, Level, MappedState};
use crate::engine::convert::{name, sname};
use crate::engine::node_ref::NodeRef;

/// Seconds that a journey may linger in a state, beyond one pass of a clip that ends, before it
/// counts as stuck. An At End transition out of a looping clip is never taken.
const PATIENCE: f64 = 0.5;

pub struct TreePlayback {
    tree: NodeRef<AnimationTree>,
    graph: Graph,
    authored_mode: Option<CallbackMode>,
    /// An index into the graph's states.
    entered: Option<usize>,
    /// While travelling at leisure: the state being passed, and the seconds spent in it.
    journey: Option<(Option<usize>, f64)>,
    /// The states that it has stood or walked in.
    ambient: Vec<usize>,
    halted: bool,
    /// While the entered clip ends even though it loops.
    ending: Option<Ending>,
}

impl TreePlayback {
    pub fn new(tree: NodeRef<AnimationTree>, graph: Graph) -> Self {
        let authored_mode = tree.get().map(|mut tree| {
            tree.set_active(true);
            swap_mode(&mut tree, CallbackMode::MANUAL)
        });
        Self {
            tree,
            graph,
            authored_mode,
            entered: None,
            journey: None,
            ambient: Vec::new(),
            halted: false,
            ending: None,
        }
    }

    fn machine(&self, level: &Level) -> Option<Gd<AnimationNodeStateMachinePlayback>> {
        self.tree.get()?.get(&level.playback).try_to().ok()
    }

    fn is_at(&self, levels: &[Level]) -> bool {
        levels
            .iter()
            .all(|level| self.machine(level).is_some_and(|it| it.get_current_node() == level.state))
    }

    fn advance(&self, seconds: f64) {
        if let Some(mut tree) = self.tree.get().filter(|tree| tree.is_active()) {
            tree.advance(seconds);
        }
    }

    /// The tree, and the animation of the entered state with its name.
    fn entered_clip(&self) -> Option<(Gd<AnimationTree>, Gd<Animation>, StringName)> {
        let (tree, timeline) =
            (self.tree.get()?, self.graph.states[self.entered?].timeline.as_ref()?);
        let clip = keys::clip_named(&state_machine::library(&tree), &timeline.animation)?;
        Some((tree, clip, timeline.animation.clone()))
    }

    /// Says that a looping clip has ended. The tree defers that for any other.
    fn finish(&self) {
        if let Some((mut tree, clip, name)) = self.entered_clip() {
            ending::call_last_methods(&tree, &clip);
            tree.call_deferred("emit_signal", vslice![sname!("animation_finished").clone(), name]);
        }
    }

    /// Sends each machine towards `goal`. The outermost one that is elsewhere travels if it may;
    /// those inside it start. With `restart`, the innermost starts even if it is there.
    fn go(&self, goal: &MappedState, mut may_travel: bool, restart: bool) {
        let legs: Vec<&[Level]> = goal.levels.chunk_by(|_, inner| inner.grouped).collect();
        let first = legs.iter().position(|leg| !self.is_at(leg));
        let Some(first) = first.or(restart.then(|| legs.len() - 1)) else { return };
        may_travel &= !self.is_at(&goal.levels);
        for leg in &legs[first..] {
            let Some(mut machine) = self.machine(&leg[0]) else { continue };
            let states: Vec<String> = leg.iter().map(|level| level.state.to_string()).collect();
            if std::mem::take(&mut may_travel) {
                machine.travel(&name(&states.join("/")));
            } else {
                machine.start(&name(&states.join("/")));
            }
        }
        self.advance(0.0);
    }

    /// A state of the game's, such as a flinch, leads back to idle even if the fighter is walking.
    fn resume_gait(&mut self) {
        let is_in = |index: &usize| self.is_at(&self.graph.states[*index].levels);
        if let Some(entered) = self.entered.filter(|entered| self.ambient.contains(entered))
            && self.journey.is_none()
            && !self.halted
            && !is_in(&entered)
            && self.ambient.iter().any(is_in)
        {
            self.go(&self.graph.states[entered], true, false);
            self.journey = Some((None, 0.0));
        }
    }

    /// Ends a journey that has arrived, and forces one that is stuck.
    fn watch_journey(&mut self, delta: f64) {
        let (Some(entered), Some((before, waited))) = (self.entered, self.journey.take()) else {
            return;
        };
        let goal = &self.graph.states[entered];
        let mut machines = goal.levels.iter().filter_map(|level| self.machine(level));
        if machines.all(|machine| machine.get_travel_path().is_empty()) {
            return;
        }
        let passing = self.graph.states.iter().rposition(|state| self.is_at(&state.levels));
        let waited = if passing == before { waited + delta } else { 0.0 };
        let pass = passing.map(|state| &self.graph.states[state]).and_then(|state| {
            let timeline = state.timeline.as_ref().filter(|it| !it.looping)?;
            Some(timeline.length / state.speed.for_timing())
        });
        if waited > PATIENCE + pass.unwrap_or(0.0) {
            self.go(goal, false, false);
        } else {
            self.journey = Some((passing, waited));
        }
    }
}

impl Playback for TreePlayback {
    fn enter(&mut self, cue: &Cue, entrance: Entrance, _: f64) {
        let Some(index) = self.graph.states.iter().position(|state| state.path == cue.clip) else {
            return;
        };
        let goal = &self.graph.states[index];
        // If the graph got there by itself, the clip is already under way and should carry on.
        let repeated = self.entered.replace(index) == Some(index) && !cue.ambient;
        self.go(goal, entrance != Entrance::Cut, repeated);
        if entrance == Entrance::OnTime {
            self.go(goal, false, false);
        }
        self.journey = (entrance == Entrance::AtLeisure).then_some((None, 0.0));
        (self.halted, self.ending) = (false, None);
        if cue.ambient && !self.ambient.contains(&index) {
            self.ambient.push(index);
        }
    }

    fn scrub(&mut self, from: f64, to: f64, delta: f64) {
        let entered = self.entered.map(|index| &self.graph.states[index]);
        let shown = entered.filter(|state| self.is_at(&state.levels));
        // A blend has no length to stretch; a graph past the clip's end keeps its own time.
        let Some((timeline, speed)) = shown
            .and_then(|state| Some((state.timeline.as_ref()?, &state.speed)))
            .filter(|(timeline, _)| from < 1.0 || timeline.looping)
        else {
            return self.run(delta);
        };
        let end = if timeline.looping { to.min(LOOP_END) } else { to };
        speed.forwards(|speed| self.advance((end - from).max(0.0) * timeline.length / speed));
        if let Some(ending) = &self.ending {
            ending.show(to);
            if from < 1.0 && to >= 1.0 {
                self.finish();
            }
        }
    }

    fn loop_rate(&self, cue: &Cue) -> Option<f64> {
        let state = self.graph.state(&cue.clip)?;
        let timeline = state.timeline.as_ref().filter(|it| it.looping)?;
        Some(state.speed.get() / timeline.length)
    }

    fn play_once(&mut self) {
        let timeline = self.entered.and_then(|index| self.graph.states[index].timeline.as_ref());
        let clip = self
            .entered_clip()
            .filter(|_| timeline.is_some_and(|it| !it.is_backward && !it.is_blend));
        self.ending =
            Some(clip.map(|(tree, clip, _)| Ending::of(&tree, &clip)).unwrap_or_default());
    }

    fn run(&mut self, delta: f64) {
        let entered = self.entered.map(|index| &self.graph.states[index]);
        // The graph may still leave a halted state, by a condition say.
        let halted = self.halted && entered.is_some_and(|state| self.is_at(&state.levels));
        if delta > 0.0 {
            self.advance(if halted { 0.0 } else { delta });
            self.watch_journey(delta);
            self.resume_gait();
        }
    }

    fn halt(&mut self) {
        (self.halted, self.journey) = (true, None);
    }

    fn has_strayed(&self) -> bool {
        self.entered.is_some_and(|index| !self.is_at(&self.graph.states[index].levels))
    }

    /// A state that is left as it is would pose the rig again with each advance.
    fn rewind(&mut self) {
        let clip = self.entered_clip().map(|(_, clip, _)| clip);
        if let Some(index) = self.entered.take_if(|index| !self.ambient.contains(index)) {
            if let Some(mut machine) = self.machine(&self.graph.states[index].levels[0]) {
                machine.start("Start");
            }
            self.advance(0.0);
        }
        if let Some(tree) = self.tree.get() {
            keys::rewind(&tree, clip.as_ref());
        }
    }

    fn set_conditions(&mut self, value: &dyn Fn(&str) -> Option<bool>) {
        let Some(mut tree) = self.tree.get() else { return };
        for (condition, parameter) in &self.graph.conditions {
            if let Some(value) = value(condition) {
                tree.set(parameter, &value.to_variant());
            }
        }
    }

    fn release(&mut self) {
        if let (Some(mut tree), Some(mode)) = (self.tree.get(), self.authored_mode) {
            swap_mode(&mut tree, mode);
        }
    }
}
