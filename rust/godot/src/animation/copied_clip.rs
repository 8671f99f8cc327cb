//! One of a rig's clips, shown on a copy of its nodes. The copy has no animator of its own.

use godot::prelude::*;

use super::keys::{self, CopyOf, Track};
use super::sprite::AnimatedSprite;
use super::{ClipSource, PlayedClip};
use crate::engine::convert::name;
use crate::engine::node_ref::NodeRef;

pub enum CopiedClip {
    Frames(NodeRef<AnimatedSprite>, StringName),
    Tracks(Vec<Track>, PlayedClip),
}

impl CopiedClip {
    /// Also resets the copy's pose, as the clip may not key everything that the previous one did.
    pub fn of(source: &ClipSource, clip: &str, copy_of: CopyOf) -> Option<Self> {
        if let ClipSource::Sprite(sprite) = source {
            let copy = copy_of(NodeRef::new(&sprite.get()?.node()))?;
            return Some(Self::Frames(AnimatedSprite::of(copy.get()?)?.to_ref(), name(clip)));
        }
        let clip = PlayedClip::of(source, clip)?;
        let on_copy = |tracks: Vec<Track>| -> Vec<Track> {
            let own = tracks.into_iter().filter(|track| !track.keys_a_resource());
            own.filter_map(|track| track.moved_to(copy_of)).collect()
        };
        on_copy(keys::resting_tracks(&clip.library)).iter().for_each(Track::show_last_key);
        Some(Self::Tracks(on_copy(clip.tracks()), clip))
    }

    /// Shows the clip at that `share` of its length.
    pub fn show(&self, share: f64) {
        match self {
            Self::Frames(sprite, clip) => {
                sprite.get().into_iter().for_each(|sprite| sprite.show_frame(clip, share))
            }
            Self::Tracks(tracks, clip) => {
                tracks.iter().for_each(|track| track.show_at(clip.time_at(share)))
            }
        }
    }
}
