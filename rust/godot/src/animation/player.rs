//! Plays clips on an AnimationPlayer, which the fighter advances manually on the fight's clock.

use bosskit_core::spec::ClipFacts;
use bosskit_core::view::ClipState;
use godot::classes::animation_mixer::AnimationCallbackModeProcess as CallbackMode;
use godot::classes::{Animation, AnimationMixer, AnimationPlayer};
use godot::prelude::*;

use super::animator::{GameClip, Playback, Transition};
use super::cosmetic::{CosmeticClips, Unseen};
use super::handover::{HandTo, Handover};
use super::keys::{self, Track, is_looping, length};
use super::loop_ending::{self, LOOP_END, LoopEnding};
use crate::engine::convert::{name, sname, text};
use crate::engine::node_ref::{KeptNode, NodeRef};
use crate::engine::{Speed, Watch};

pub fn animations(mixer: &AnimationMixer) -> impl Iterator<Item = (GString, Gd<Animation>)> {
    let names = mixer.get_animation_list().to_vec().into_iter();
    names.filter_map(|name| mixer.get_animation(&StringName::from(&name)).map(|clip| (name, clip)))
}

pub fn clips(mixer: &Gd<AnimationMixer>, watch: &mut Watch) -> Vec<ClipFacts> {
    let speed = watch.speed(Speed::of(&mixer.clone().upcast()));
    let facts = |(name, clip): (GString, Gd<Animation>)| ClipFacts {
        path: text(&name),
        length: Some(length(&clip) / speed),
        looping: is_looping(&clip),
    };
    animations(mixer).map(facts).collect()
}

/// Switches `mixer` to `mode`, and returns the mode that it had.
pub fn swap_mode(mixer: &mut AnimationMixer, mode: CallbackMode) -> CallbackMode {
    let before = mixer.get_callback_mode_process();
    mixer.set_callback_mode_process(mode);
    before
}

pub struct PlayerPlayback {
    player: KeptNode<AnimationPlayer>,
    speed: Option<Speed>,
    authored_mode: Option<CallbackMode>,
    entered: GString,
    /// Set while a looping clip is being played once.
    ending: Option<LoopEnding>,
    handover: Option<Handover>,
    /// It exists once the rig has been off screen.
    cosmetic: Option<CosmeticClips>,
}

impl PlayerPlayback {
    pub fn new(player: NodeRef<AnimationPlayer>) -> Self {
        let speed = player.get().map(|player| Speed::of(&player.upcast()));
        let authored_mode =
            player.get().map(|mut player| swap_mode(&mut player, CallbackMode::MANUAL));
        let player = KeptNode::new(player);
        let (entered, ending, handover, cosmetic) = Default::default();
        Self { player, speed, authored_mode, entered, ending, handover, cosmetic }
    }

    /// Runs `act`, during which the player's clip may finish.
    fn drive(&self, act: impl FnOnce(&mut Gd<AnimationPlayer>)) {
        let Some(mut player) = self.player.get() else { return };
        match &self.handover {
            Some(handover) => handover.around(|| act(&mut player)),
            None => act(&mut player),
        }
    }

    fn start(&self, clip: &StringName, from: f64) {
        if let Some(mut player) =
            self.player.get().filter(|it| it.get_assigned_animation() == self.entered)
        {
            player.stop_ex().keep_state(true).done();
        }
        if let Some(mut player) = self.player.get() {
            player.play_ex().name(clip).done();
        }
        // The first advance after `play` only starts the clip, whatever its delta.
        if from <= 0.0 {
            self.drive(|player| player.advance(0.0));
        } else if let Some((mut player, clip)) = self.assigned() {
            player
                .seek_ex(from.min(LOOP_END) * length(&clip))
                .update(true)
                .update_only(true)
                .done();
        }
    }

    /// Stops a looping clip at its end, and emits `animation_finished` as for any other clip.
    fn finish(&mut self) {
        let Some((player, clip)) = self.assigned().filter(|_| self.game_clip().is_none()) else {
            return;
        };
        loop_ending::call_last_methods(&player, &clip);
        self.pause();
        let finished = StringName::from(&self.entered);
        self.drive(|player| {
            _ = player.emit_signal(sname!("animation_finished"), vslice![finished])
        });
    }

    fn assigned(&self) -> Option<(Gd<AnimationPlayer>, Gd<Animation>)> {
        let player = self.player.get()?;
        let assigned = StringName::from(&player.get_assigned_animation());
        let clip = keys::clip_named(&player, &assigned)?;
        Some((player, clip))
    }
}

impl Playback for PlayerPlayback {
    fn is_in_tree(&self) -> bool {
        self.player.borrow().is_some_and(|it| it.is_inside_tree())
    }
    fn enter(&mut self, clip_state: &ClipState, _: Transition, from: f64) {
        (self.entered, self.ending) = (clip_state.clip.as_str().into(), None);
        self.cosmetic.iter_mut().for_each(CosmeticClips::forget_verdict);
        match self.speed.as_ref().filter(|_| clip_state.progress.is_some()) {
            Some(speed) => speed.forwards(|_| self.start(&name(&clip_state.clip), from)),
            None => self.start(&name(&clip_state.clip), from),
        }
    }

    /// A seek, unlike an advance, calls none of the methods that the clip keys on the way.
    fn resume(&mut self, clip_state: &ClipState, at: f64) {
        self.enter(clip_state, Transition::Cut, at.max(f64::EPSILON));
    }

    fn scrub(&mut self, from: f64, to: f64, _: f64) {
        let (Some((player, clip)), Some(speed)) = (self.assigned(), &self.speed) else { return };
        let is_playing = player.is_playing();
        let end = if is_looping(&clip) { to.min(LOOP_END) } else { to };
        if end > from {
            let seconds = (end - from) * length(&clip);
            speed.forwards(|speed| self.drive(|player| player.advance(seconds / speed)));
        }
        if let Some(ending) = self.ending.as_ref().filter(|_| is_playing) {
            ending.show(to);
            match (from < 1.0, to < 1.0) {
                (_, true) => {}
                (true, false) => self.finish(),
                // A snapshot resumed the clip at its end, so the game has already had the signal.
                (false, false) => self.pause(),
            }
        }
    }

    fn loop_rate(&self, clip_state: &ClipState) -> Option<f64> {
        let clip = keys::clip_named(&*self.player.get()?, &name(&clip_state.clip))?;
        is_looping(&clip).then_some(self.speed.as_ref()?.get() / length(&clip))
    }

    fn play_once(&mut self) {
        self.ending = self.assigned().map(|(player, clip)| LoopEnding::of(&player, &clip));
    }

    fn run(&mut self, delta: f64) {
        self.drive(|player| {
            if delta > 0.0 && player.is_playing() {
                player.advance(delta);
            }
        });
    }

    fn pause(&mut self) {
        if let Some(mut player) = self.player.get() {
            player.pause();
        }
    }

    fn game_clip(&self) -> Option<GameClip> {
        self.player.borrow().filter(|it| it.get_assigned_animation() != self.entered)?;
        let (player, clip) = self.assigned()?;
        Some(match player.is_playing() {
            true if is_looping(&clip) => GameClip::Looping,
            true => GameClip::Playing,
            false => GameClip::Finished,
        })
    }

    fn may_lag(&mut self, unseen: Unseen, is_timed: bool, is_due: bool) -> bool {
        if self.cosmetic.is_none() {
            self.cosmetic = self.player.get().map(CosmeticClips::of);
        }
        self.cosmetic
            .as_mut()
            .is_some_and(|it| it.may_lag(&self.player, (&self.entered, is_timed), unseen, is_due))
    }

    /// Resets each keyed property. With no `RESET` value, a game's clip skips to its last key.
    fn cancel_clip(&mut self) {
        let Some((player, clip)) = self.assigned().filter(|(player, _)| player.is_playing()) else {
            return;
        };
        let (resting, is_ours) = (keys::resting_tracks(&player), self.game_clip().is_none());
        for track in keys::tracks(&player, &clip) {
            let rest = resting.iter().find(|rest| rest.matches(&track));
            rest.or((!is_ours).then_some(&track)).into_iter().for_each(Track::show_last_key);
        }
    }

    fn rewind(&mut self) {
        self.cancel_clip();
        self.pause();
        if let Some(player) = self.player.get() {
            keys::rewind(&player, self.assigned().map(|(_, clip)| clip).as_ref());
        }
    }

    fn set_look_callback(&mut self, hand_to: &dyn Fn() -> HandTo) {
        if self.handover.is_none() {
            self.handover = self.player.get().map(|player| Handover::new(player, hand_to()));
        }
    }

    fn release(&mut self) {
        if let (Some(mut player), Some(mode)) = (self.player.get(), self.authored_mode) {
            swap_mode(&mut player, mode);
        }
    }
}
