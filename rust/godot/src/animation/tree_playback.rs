//! Plays clips as the states of an AnimationTree. The fighter advances the tree manually, which is
//! the only way to stretch a state without editing the designer's graph.

use bosskit_core::view::{ClipState, Locomotion};
use godot::classes::animation_mixer::AnimationCallbackModeProcess as CallbackMode;
use godot::classes::{Animation, AnimationNodeStateMachinePlayback, AnimationTree};
use godot::prelude::*;

use super::animator::{Playback, Transition};
use super::blend_spaces::BlendSpace;
use super::keys;
use super::loop_ending::{self, LOOP_END, LoopEnding};
use super::player::swap_mode;
use super::tree_graph::{self, Graph, Level, MappedState};
use super::tree_switch::Switch;
use crate::engine::convert::{name, sname};
use crate::engine::node_ref::{KeptNode, NodeRef};

/// Seconds that a `travel` may stay in one state, beyond one pass of a non-looping clip, before it
/// counts as stuck. An At End transition out of a looping clip is never taken.
const STUCK_TIME: f64 = 0.5;

/// Seconds in which a blend space goes from one of its clips to another, such as from idle to walk.
const BLEND_TIME: f64 = 0.2;

pub struct TreePlayback {
    tree: KeptNode<AnimationTree>,
    graph: Graph,
    authored_mode: Option<CallbackMode>,
    /// An index into the graph's states.
    entered: Option<usize>,
    /// During a `Transition::Travel`: the state being passed through, and the seconds spent in it.
    travel: Option<(Option<usize>, f64)>,
    /// The states that have been used for idling or walking.
    ambient: Vec<usize>,
    paused: bool,
    /// The seconds until the entered state's blend space is at its point.
    blending: f64,
    /// Set while a looping clip is being played once.
    ending: Option<LoopEnding>,
    /// The blend spaces that follow the fighter's motion, each with the position that it was last given.
    driven: Vec<(BlendSpace, Variant)>,
}

impl TreePlayback {
    pub fn new(tree: NodeRef<AnimationTree>, graph: Graph) -> Self {
        let authored_mode = tree.get().map(|mut tree| {
            tree.set_active(true);
            swap_mode(&mut tree, CallbackMode::MANUAL)
        });
        Self {
            driven: graph.blend_spaces.iter().map(|it| (it.clone(), Variant::nil())).collect(),
            tree: KeptNode::new(tree),
            graph,
            authored_mode,
            entered: None,
            travel: None,
            ambient: Vec::new(),
            paused: false,
            blending: 0.0,
            ending: None,
        }
    }

    fn entered_state(&self) -> Option<&MappedState> {
        Some(&self.graph.states[self.entered?])
    }

    fn machine(&self, level: &Level) -> Option<Gd<AnimationNodeStateMachinePlayback>> {
        self.tree.borrow()?.get(&level.playback).try_to().ok()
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
        let (tree, timeline) = (self.tree.get()?, self.entered_state()?.timeline.as_ref()?);
        let clip = keys::clip_named(&tree_graph::library(&tree), &timeline.animation)?;
        Some((tree, clip, timeline.animation.clone()))
    }

    /// The position at which the entered clip has to be held, or its OneShot node would let go of it.
    /// Only a death clip is kept from fading out.
    fn end_of_shot(&self) -> Option<f64> {
        let state = self.entered_state()?;
        let fade_out = state.switches.iter().filter_map(Switch::fade_out).reduce(f64::max)?;
        let end = (LOOP_END - fade_out / state.timeline.as_ref()?.length).max(0.0);
        (fade_out == 0.0 || self.ending.is_some()).then_some(end)
    }

    /// Emits `animation_finished` for a clip that is held short of its end, deferred as the tree does for other clips.
    fn finish(&self) {
        if let Some((mut tree, clip, name)) = self.entered_clip() {
            loop_ending::call_last_methods(&tree, &clip);
            tree.call_deferred("emit_signal", vslice![sname!("animation_finished").clone(), name]);
        }
    }

    /// Sends each machine towards `goal`. The outermost one that is elsewhere may travel, and those
    /// inside it jump. With `restart`, the innermost restarts even if it is already there.
    fn go(&self, goal: &MappedState, mut may_travel: bool, restart: bool) {
        let legs: Vec<&[Level]> = goal.levels.chunk_by(|_, inner| inner.grouped).collect();
        let first = legs.iter().position(|leg| !self.is_at(leg));
        let Some(first) = first.or(legs.len().checked_sub(1).filter(|_| restart)) else { return };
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

    /// Ends the shots of the state that was `left`, and sets the switches of `goal`.
    fn switch(&self, left: Option<&MappedState>, goal: &MappedState, transition: Transition) {
        let (old, Some(mut tree)) = (left.map_or(&[][..], |it| &it.switches), self.tree.get())
        else {
            return;
        };
        for switch in old.iter().filter(|it| !goal.switches.contains(it)) {
            switch.turn_off(&mut tree, transition == Transition::Cut);
        }
        let blends =
            |it: &Switch| matches!(it, Switch::Point(..)) && transition == Transition::Travel;
        goal.switches.iter().filter(|it| !blends(it)).for_each(|it| it.turn_on(&mut tree));
        if !goal.switches.is_empty() {
            self.advance(0.0);
        }
    }

    /// Moves the entered state's blend space on by `delta` seconds, until it is at its point.
    fn blend(&mut self, delta: f64) {
        if let Some((state, mut tree)) =
            self.entered_state().filter(|_| self.blending > 0.0).zip(self.tree.get())
        {
            state
                .switches
                .iter()
                .for_each(|it| it.approach(&mut tree, (delta / self.blending).min(1.0)));
        }
        self.blending -= delta;
    }

    /// Returns to walking after a state of the game's, such as a flinch, has led back to idle.
    fn resume_walk(&mut self) {
        let is_in = |index: &usize| self.is_at(&self.graph.states[*index].levels);
        if let Some(entered) = self.entered.filter(|entered| self.ambient.contains(entered))
            && self.travel.is_none()
            && !self.paused
            && !is_in(&entered)
            && self.ambient.iter().any(is_in)
        {
            self.go(&self.graph.states[entered], true, false);
            self.travel = Some((None, 0.0));
        }
    }

    /// Ends a travel that has arrived, and jumps to the goal of one that is stuck.
    fn watch_travel(&mut self, delta: f64) {
        let (Some(entered), Some((before, waited))) = (self.entered, self.travel.take()) else {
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
        if waited > STUCK_TIME + pass.unwrap_or(0.0) {
            self.go(goal, false, false);
        } else {
            self.travel = Some((passing, waited));
        }
    }
}

impl Playback for TreePlayback {
    fn is_in_tree(&self) -> bool {
        self.tree.borrow().is_some_and(|it| it.is_inside_tree())
    }
    fn enter(&mut self, clip_state: &ClipState, transition: Transition, _: f64) {
        let Some(index) = self.graph.states.iter().position(|state| state.path == clip_state.clip)
        else {
            return;
        };
        let goal = &self.graph.states[index];
        // A blend space whose points are played as clips is left to those.
        let has_point = |space: &BlendSpace| {
            goal.switches
                .iter()
                .any(|it| matches!(it, Switch::Point(own, _) if *own == space.parameter))
        };
        self.driven.retain(|(space, _)| !has_point(space));
        // If the graph got there by itself, the clip is already under way and should carry on.
        let left = self.entered.replace(index);
        let repeated = left == Some(index) && !clip_state.ambient && goal.switches.is_empty();
        self.go(goal, transition != Transition::Cut, repeated);
        if transition == Transition::TravelOrCut {
            self.go(goal, false, false);
        }
        self.switch(left.map(|it| &self.graph.states[it]), goal, transition);
        self.blending = if transition == Transition::Travel { BLEND_TIME } else { 0.0 };
        self.travel = (transition == Transition::Travel).then_some((None, 0.0));
        (self.paused, self.ending) = (false, None);
        if clip_state.ambient && !self.ambient.contains(&index) {
            self.ambient.push(index);
        }
    }

    fn scrub(&mut self, from: f64, to: f64, delta: f64) {
        let shown = self.entered_state().filter(|state| self.is_at(&state.levels));
        let end_of_shot = self.end_of_shot();
        // Some blends have no length to stretch, and a graph past the clip's end runs freely.
        let Some((timeline, speed)) = shown
            .and_then(|state| Some((state.timeline.as_ref()?, &state.speed)))
            .filter(|(timeline, _)| from < 1.0 || timeline.looping || end_of_shot.is_some())
        else {
            return self.run(delta);
        };
        let end = end_of_shot.or(timeline.looping.then_some(LOOP_END)).map_or(to, |it| to.min(it));
        speed.forwards(|speed| self.advance((end - from).max(0.0) * timeline.length / speed));
        self.ending.iter().for_each(|it| it.show(to));
        if from < 1.0 && to >= 1.0 && (self.ending.is_some() || end_of_shot.is_some()) {
            self.finish();
        }
    }

    fn loop_rate(&self, clip_state: &ClipState) -> Option<f64> {
        let state = self.graph.state(&clip_state.clip)?;
        let is_shot = state.switches.iter().any(|it| it.fade_out().is_some());
        let timeline = state.timeline.as_ref().filter(|it| it.looping || is_shot)?;
        Some(state.speed.get() / timeline.length)
    }

    fn play_once(&mut self) {
        let timeline = self.entered_state().and_then(|state| state.timeline.as_ref());
        let is_plain = timeline.is_some_and(|it| it.looping && !it.is_backward && !it.is_blend);
        let clip = self.entered_clip().filter(|_| is_plain);
        self.ending =
            Some(clip.map(|(tree, clip, _)| LoopEnding::of(&tree, &clip)).unwrap_or_default());
    }

    fn run(&mut self, delta: f64) {
        // The graph may still leave a halted state, for example through a condition.
        let paused =
            self.paused && self.entered_state().is_some_and(|state| self.is_at(&state.levels));
        if delta > 0.0 {
            self.blend(delta);
            self.advance(if paused { 0.0 } else { delta });
            self.watch_travel(delta);
            self.resume_walk();
        }
    }

    fn pause(&mut self) {
        (self.paused, self.travel) = (true, None);
    }

    fn shows_another_clip(&self) -> bool {
        self.entered_state().is_some_and(|state| !self.is_at(&state.levels))
    }

    /// Leaves the state first, or it would pose the rig again on each advance.
    fn rewind(&mut self) {
        let clip = self.entered_clip().map(|(_, clip, _)| clip);
        if let Some(index) = self.entered.take_if(|index| !self.ambient.contains(index)) {
            let state = &self.graph.states[index];
            if let Some(mut machine) = state.levels.first().and_then(|it| self.machine(it)) {
                machine.start("Start");
            }
            if let Some(mut tree) = self.tree.get() {
                state.switches.iter().for_each(|it| it.turn_off(&mut tree, true));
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

    fn set_locomotion(&mut self, locomotion: &dyn Fn() -> Locomotion) {
        if let Some(mut tree) = (!self.driven.is_empty()).then(|| self.tree.get()).flatten() {
            let motion = locomotion();
            self.driven.retain_mut(|(space, written)| space.drive(&mut tree, written, motion));
        }
    }

    fn release(&mut self) {
        if let (Some(mut tree), Some(mode)) = (self.tree.get(), self.authored_mode) {
            swap_mode(&mut tree, mode);
        }
    }
}
