//! Ends a looping clip as if it did not loop. The clip may be shared and must not be edited, so it
//! is held just short of its end, and this module applies the keys that are missed.

use godot::classes::animation::TrackType;
use godot::classes::{Animation, AnimationMixer};
use godot::prelude::*;

use super::keys::{self, Track, length};

/// The position at which a looping clip is held, because its very end wraps to its first frame.
pub const LOOP_END: f64 = 0.9999;

#[derive(Default)]
pub struct LoopEnding {
    /// The tracks that the engine would not leave at their last key, each with the position in the
    /// clip from which to hold that key.
    held: Vec<(f64, Track)>,
}

impl LoopEnding {
    pub fn of(mixer: &AnimationMixer, clip: &Gd<Animation>) -> Self {
        let held = |track: Track| {
            let share = track.last_key_time() / length(clip);
            let steps = track.is_stepped();
            let wraps_to_start = !steps && clip.track_get_interpolation_loop_wrap(track.index);
            let is_off = if share < LOOP_END { wraps_to_start } else { steps };
            let moves = clip.track_get_key_count(track.index) > 1 || share >= LOOP_END;
            (is_off && moves && track.kind != TrackType::ANIMATION)
                .then_some((share.min(1.0), track))
        };
        Self { held: keys::tracks(mixer, clip).into_iter().filter_map(held).collect() }
    }

    /// Corrects the pose that the engine has just made for that `share` of the clip.
    pub fn show(&self, share: f64) {
        self.held.iter().filter(|(from, _)| share >= *from).for_each(|(_, it)| it.show_last_key());
    }
}

/// Calls the methods that `clip` keys at its very end, such as a `queue_free`.
pub fn call_last_methods(mixer: &AnimationMixer, clip: &Animation) {
    let Some(root) = mixer.get_node_or_null(&mixer.get_root_node()) else { return };
    let calls = |it: &i32| clip.track_get_type(*it) == TrackType::METHOD;
    for track in (0..clip.get_track_count()).filter(calls).filter(|it| clip.track_is_enabled(*it)) {
        let Some(mut node) = root.get_node_or_null(&clip.track_get_path(track)) else { continue };
        let is_last = |key: &i32| {
            (LOOP_END..=2.0 - LOOP_END)
                .contains(&(clip.track_get_key_time(track, *key) / length(clip)))
        };
        for key in (0..clip.track_get_key_count(track)).filter(is_last) {
            let arguments: Vec<_> =
                clip.method_track_get_params(track, key).iter_shared().collect();
            node.call_deferred(&clip.method_track_get_name(track, key), &arguments);
        }
    }
}
