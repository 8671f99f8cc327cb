//! The rig of a part, which plays the body's clips in step.

use std::collections::HashMap;

use bosskit_core::spec::ClipFacts;
use bosskit_core::view::{ClipState, Pose};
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
        let pair =
            |it: &ClipFacts| Some((it.path.clone(), own.counterpart(&it.path, &body)?.clone()));
        Self { clips: body.clips.iter().filter_map(pair).collect(), source }
    }

    /// This rig's clip for the body's `clip`.
    pub fn counterpart(&self, clip: &str) -> Option<&str> {
        self.clips.get(clip).map(|own| own.path.as_str())
    }

    /// The body's `pose`, with this rig's matching clip, or with no clip if none matches.
    pub fn follow(&self, pose: &Pose) -> Pose {
        let own = |state: &ClipState| Some(state.on(self.clips.get(&state.clip)?));
        Pose { clip: pose.clip.as_ref().and_then(own), ..pose.clone() }
    }
}
