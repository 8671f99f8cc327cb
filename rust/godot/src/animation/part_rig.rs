//! The rig of a part, which plays the body's clips in step.

use std::collections::HashMap;

use bosskit_core::spec::ClipFacts;
use bosskit_core::view::Pose;
use smol_str::SmolStr;

use super::ClipSource;
use crate::engine::Watch;

#[derive(Clone)]
pub struct PartRig {
    pub source: ClipSource,
    /// This rig's clips, keyed by the body's clip.
    clips: HashMap<SmolStr, ClipFacts>,
}

impl PartRig {
    pub fn of(source: ClipSource, body: &ClipSource, watch: &mut Watch) -> Self {
        let [own, body] = [&source, body].map(|rig| rig.facts(SmolStr::default(), watch));
        let pairs = body
            .clips
            .iter()
            .map(|it| Some((it.path.clone(), own.counterpart(&it.path, &body)?.clone())));
        Self { clips: pairs.flatten().collect(), source }
    }

    /// This rig's clip for the body's `clip`.
    pub fn counterpart(&self, clip: &str) -> Option<&str> {
        self.clips.get(clip).map(|own| own.path.as_str())
    }

    /// The body's `pose`, with this rig's matching clip, or with no clip if none matches.
    pub fn follow(&self, pose: &Pose) -> Pose {
        let clip_state = pose
            .clip
            .as_ref()
            .and_then(|clip_state| Some(clip_state.on(self.clips.get(&clip_state.clip)?)));
        Pose { clip: clip_state, ..*pose }
    }
}
