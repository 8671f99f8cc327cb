//! Clips on an AnimationPlayer. The fighter advances it by hand, on the fight's clock.

use bosskit_core::fight::Cue;
use bosskit_core::scene::ClipFacts;
use godot::classes::animation::{LoopMode, TrackType};
use godot::classes::animation_mixer::AnimationCallbackModeProcess as CallbackMode;
use godot::classes::{Animation, AnimationMixer, AnimationPlayer};
use godot::prelude::*;

use super::animator::{Entrance, Interloper, Playback};
use crate::node_ref::NodeRef;
use crate::properties::{name, text};

/// The clip in which Godot keeps the resting value of each property that other clips key.
pub const RESET: &str = "RESET";
/// The share of a looping clip at which it is held, because its very end is its first frame.
const LOOP_END: f64 = 0.9999;

pub fn animations(mixer: &AnimationMixer) -> impl Iterator<Item = (GString, Gd<Animation>)> {
    let names = mixer.get_animation_list().to_vec().into_iter();
    names.filter_map(|name| mixer.get_animation(&StringName::from(&name)).map(|clip| (name, clip)))
}

pub fn clips(mixer: &AnimationMixer) -> Vec<ClipFacts> {
    let facts = |(name, clip): (GString, Gd<Animation>)| ClipFacts {
        path: text(&name),
        length: Some(length(&clip)),
        looping: is_looping(&clip),
    };
    animations(mixer).map(facts).collect()
}

pub fn length(clip: &Animation) -> f64 {
    f64::from(clip.get_length())
}

pub fn is_looping(clip: &Animation) -> bool {
    clip.get_loop_mode() != LoopMode::NONE
}

/// Switches `mixer` to `mode`, and returns the mode that it had.
pub fn swap_mode(mixer: &mut AnimationMixer, mode: CallbackMode) -> CallbackMode {
    let before = mixer.get_callback_mode_process();
    mixer.set_callback_mode_process(mode);
    before
}

/// The properties that `clip` keys, each with the value of its last key.
fn last_values(clip: &Animation) -> impl Iterator<Item = (NodePath, Variant)> {
    let tracks = (0..clip.get_track_count()).filter(|track| clip.track_is_enabled(*track));
    tracks.filter_map(|track| {
        let key = Some(clip.track_get_key_count(track) - 1).filter(|key| *key >= 0)?;
        let value = match clip.track_get_type(track) {
            TrackType::VALUE => clip.track_get_key_value(track, key),
            TrackType::BEZIER => clip.bezier_track_get_key_value(track, key).to_variant(),
            _ => return None,
        };
        Some((clip.track_get_path(track), value))
    })
}

fn resting_values(mixer: &AnimationMixer) -> Vec<(NodePath, Variant)> {
    let reset = mixer.has_animation(RESET).then(|| mixer.get_animation(RESET)).flatten();
    reset.map(|reset| last_values(&reset).collect()).unwrap_or_default()
}

/// Sets properties without playing a clip, which the game would hear of.
fn apply(mixer: &AnimationMixer, values: Vec<(NodePath, Variant)>) {
    let Some(root) = mixer.get_node_or_null(&mixer.get_root_node()) else { return };
    for (path, value) in values {
        if let Some(mut node) = root.get_node_or_null(&path) {
            node.set_indexed(&NodePath::from(&path.get_concatenated_subnames()), &value);
        }
    }
}

pub struct PlayerPlayback {
    player: NodeRef<AnimationPlayer>,
    authored_mode: Option<CallbackMode>,
    entered: GString,
}

impl PlayerPlayback {
    pub fn new(player: NodeRef<AnimationPlayer>) -> Self {
        let authored_mode =
            player.get().map(|mut player| swap_mode(&mut player, CallbackMode::MANUAL));
        Self { player, authored_mode, entered: GString::new() }
    }

    fn assigned(&self) -> Option<(Gd<AnimationPlayer>, Gd<Animation>)> {
        let player = self.player.get()?;
        let assigned = StringName::from(&player.get_assigned_animation());
        let clip = player.has_animation(&assigned).then(|| player.get_animation(&assigned))??;
        Some((player, clip))
    }
}

impl Playback for PlayerPlayback {
    fn enter(&mut self, cue: &Cue, _: Entrance, from: f64) {
        let Some(mut player) = self.player.get() else { return };
        self.entered = cue.clip.as_str().into();
        if player.get_assigned_animation() == self.entered {
            player.stop_ex().keep_state(true).done();
        }
        player.play_ex().name(&name(&cue.clip)).done();
        // The first advance after `play` only starts the clip, whatever its delta.
        match self.assigned() {
            Some((mut player, clip)) if from > 0.0 => {
                player
                    .seek_ex(from.min(LOOP_END) * length(&clip))
                    .update(true)
                    .update_only(true)
                    .done();
            }
            Some((mut player, _)) => player.advance(0.0),
            None => {}
        }
    }

    /// A seek, unlike an advance, calls none of the methods that the clip keys on the way.
    fn resume(&mut self, cue: &Cue, at: f64) {
        self.enter(cue, Entrance::Cut, at.max(f64::EPSILON));
    }

    fn scrub(&mut self, from: f64, to: f64, _: f64) {
        let Some((mut player, clip)) = self.assigned() else { return };
        let to = if is_looping(&clip) { to.min(LOOP_END) } else { to };
        let speed = f64::from(player.get_speed_scale());
        if to > from && speed > 0.0 {
            player.advance((to - from) * length(&clip) / speed);
        }
    }

    fn run(&mut self, delta: f64) {
        if let Some(mut player) =
            self.player.get().filter(|player| delta > 0.0 && player.is_playing())
        {
            player.advance(delta);
        }
    }

    fn halt(&mut self) {
        if let Some(mut player) = self.player.get() {
            player.pause();
        }
    }

    fn interloper(&self) -> Option<Interloper> {
        let (player, clip) = self.assigned()?;
        (player.get_assigned_animation() != self.entered).then(|| match player.is_playing() {
            true if is_looping(&clip) => Interloper::Looping,
            true => Interloper::Playing,
            false => Interloper::Over,
        })
    }

    /// Each property goes to its resting value. Without one, a clip of the game's skips to its end.
    fn abandon(&mut self) {
        let Some((player, clip)) = self.assigned().filter(|(player, _)| player.is_playing()) else {
            return;
        };
        let (resting, is_ours) = (resting_values(&player), self.interloper().is_none());
        let values = last_values(&clip).filter_map(|last| {
            let rest = resting.iter().find(|(path, _)| *path == last.0).cloned();
            rest.or((!is_ours).then_some(last))
        });
        apply(&player, values.collect());
    }

    fn rewind(&mut self) {
        self.abandon();
        self.halt();
        if let Some(player) = self.player.get() {
            apply(&player, resting_values(&player));
        }
    }

    fn release(&mut self) {
        if let (Some(mut player), Some(mode)) = (self.player.get(), self.authored_mode) {
            swap_mode(&mut player, mode);
        }
    }
}
