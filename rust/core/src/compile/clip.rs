//! Reports the clips that a rig lacks.

use smol_str::SmolStr;

use super::validation::{Fault, Subject};
use crate::definition::Clip;
use crate::spec::{ClipFacts, DIRECTION_ENDINGS, Scene};

impl Clip {
    /// The clip called `name`, if there is a rig and it has one.
    pub(super) fn optional(scene: &Scene, name: &str) -> Option<Self> {
        let ClipFacts { path, length, looping } = scene.rig.as_ref()?.find(name)?.clone();
        let has_a_direction = DIRECTION_ENDINGS.iter().any(|(ending, ..)| name.ends_with(ending));
        Some(Self { path, length, looping, has_a_direction })
    }

    /// For a clip that many rigs lack: only a name other than the `default` one can be a mistake.
    pub(super) fn find_unless_default(
        scene: &Scene,
        field: &'static str,
        [name, default]: [&SmolStr; 2],
        subject: &mut Subject,
    ) -> Option<Self> {
        if name == default {
            Self::optional(scene, name)
        } else {
            Self::find(scene, field, name, subject)
        }
    }

    /// The clip called `name`. A name that the rig lacks is a problem with `field`.
    pub(super) fn find(
        scene: &Scene,
        field: &'static str,
        name: &SmolStr,
        subject: &mut Subject,
    ) -> Option<Self> {
        let clip = Self::optional(scene, name);
        if let (None, Some(rig), false) = (&clip, &scene.rig, name.is_empty()) {
            subject.add(Fault::MissingClip { field, clip: name.clone(), rig: rig.name.clone() });
        }
        clip
    }
}
