//! One of a rig's clips, shown on a copy of its nodes. The copy has no animator of its own.

use godot::classes::AnimationMixer;
use godot::prelude::*;

use super::keys::{self, CopyOf, Track};
use super::sprite::AnimatedSprite;
use super::{ClipSource, tree_graph};
use crate::engine::convert::name;
use crate::engine::node_ref::NodeRef;

pub enum CopiedClip {
    Frames(NodeRef<AnimatedSprite>, StringName),
    /// The tracks, and the times in seconds at which playing starts and ends.
    Tracks(Vec<Track>, [f64; 2]),
}

impl CopiedClip {
    /// Also resets the copy's pose, as the clip may not key everything that the previous one did.
    pub fn of(source: &ClipSource, clip: &str, copy_of: CopyOf) -> Option<Self> {
        let (mixer, animation, is_backward): (Gd<AnimationMixer>, _, _) = match source {
            ClipSource::Sprite(sprite) => {
                let copy = copy_of(NodeRef::new(&sprite.get()?.node()))?;
                return Some(Self::Frames(AnimatedSprite::of(copy.get()?)?.to_ref(), name(clip)));
            }
            ClipSource::Player(player) => {
                let player = player.get()?;
                let animation = keys::clip_named(&player, &name(clip))?;
                (player.upcast(), animation, false)
            }
            ClipSource::Tree(tree, graph) => {
                let tree = tree.get()?;
                let timeline = graph.state(clip)?.timeline.as_ref()?;
                let animation = keys::clip_named(&tree_graph::library(&tree), &timeline.animation)?;
                (tree.upcast(), animation, timeline.is_backward)
            }
        };
        let on_copy = |tracks: Vec<Track>| -> Vec<Track> {
            let own = tracks.into_iter().filter(|track| !track.keys_a_resource());
            own.filter_map(|track| track.moved_to(copy_of)).collect()
        };
        on_copy(keys::resting_tracks(&mixer)).iter().for_each(Track::show_last_key);
        let length = keys::length(&animation);
        let span = if is_backward { [length, 0.0] } else { [0.0, length] };
        Some(Self::Tracks(on_copy(keys::tracks(&mixer, &animation)), span))
    }

    /// Shows the clip at that `share` of its length.
    pub fn show(&self, share: f64) {
        match self {
            Self::Frames(sprite, clip) => {
                sprite.get().into_iter().for_each(|sprite| sprite.show_frame(clip, share))
            }
            Self::Tracks(tracks, [start, end]) => {
                tracks.iter().for_each(|track| track.show_at(start + (end - start) * share))
            }
        }
    }
}
