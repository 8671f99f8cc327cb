//! What a host found in a fighter's scene: its body, hitboxes and target.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use glam::DVec3;
use smol_str::SmolStr;

use super::attack::Timing;
use super::fighter::FighterSpec;
use super::rig::{RigFacts, Samples};
use crate::math::{Coverage, Extent, Hull, Plane};

/// Everything about a fighter that is in its scene, and not in its resources.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    /// Where the fighter can go.
    pub plane: Plane,
    /// The fighter's own body, if it has a shape.
    pub body: Option<Extent>,
    /// Whether its body's mask has one of its own layers.
    pub collides_with_its_kind: bool,
    /// Whether its body's `up_direction` is not straight up.
    pub is_tilted: bool,
    /// While it has no target: its `target_group`, and a group with members that is spelt almost alike.
    pub misspelt_group: Option<[SmolStr; 2]>,
    /// What plays its clips.
    pub rig: Option<RigFacts>,
    /// The hitboxes found, by the path that attacks name them with. The default one is under `""`.
    pub hitboxes: BTreeMap<SmolStr, HitboxFacts>,
    /// What each form brings in place of `body`, `rig` and the default hitbox, by its path.
    pub forms: BTreeMap<SmolStr, FormFacts>,
    /// The names of its anchors. They are unknown until the fighter is in a level.
    pub anchors: Option<Vec<SmolStr>>,
    /// Where each node that an Emit names as its muzzle rests, in the fighter's own space. They are
    /// unknown for an effect that a script runs.
    pub muzzles: Option<BTreeMap<SmolStr, DVec3>>,
    /// The paths that its gaits name, and that are known to lead to no path node.
    pub missing_routes: Vec<SmolStr>,
    /// The layers to hit, or 0 to work them out.
    pub hit_mask: u32,
    /// Whether the game's own hitbox system delivers the hits.
    pub passive: bool,
    /// The hooks that its script has.
    pub hooks: ScriptHooks,
    /// The name and the `only_if` of each hurtbox that has one.
    pub hurtbox_conditions: Vec<[SmolStr; 2]>,
    /// The name and the `meter` of each hurtbox that has one.
    pub hurtbox_meters: Vec<[SmolStr; 2]>,
    /// The fighter's node references that lead to nothing usable.
    pub broken_links: Vec<BrokenLink>,
}

impl Scene {
    /// The scene as it is while the form at `path` is on show.
    pub fn in_form(&self, path: &str) -> Cow<'_, Self> {
        let Some(form) = self.forms.get(path) else { return Cow::Borrowed(self) };
        let mut scene =
            Self { rig: form.rig.clone(), body: form.body.or(self.body), ..self.clone() };
        scene.hitboxes.extend(form.hitbox.clone().map(|hitbox| (SmolStr::default(), hitbox)));
        Cow::Owned(scene)
    }

    /// The layers that an attack with `hitbox` hits, or `None` for those of the target.
    pub fn mask_for(&self, hitbox: Option<&HitboxFacts>) -> Option<u32> {
        [self.hit_mask, hitbox.map_or(0, |it| it.mask)].into_iter().find(|mask| *mask != 0)
    }

    /// Whether the length of some clip of its rigs may time something that `fighter` does.
    pub fn has_timing_clips(&self, fighter: &FighterSpec) -> bool {
        let of_attacks = fighter
            .attacks
            .iter()
            .flat_map(|it| [&it.animation, &it.animation_cancel, &it.kind.animation_decoy]);
        let of_phases = fighter.phases.iter().flatten().flat_map(|phase| {
            let (rhythm, relocation) = (&phase.rhythm, &phase.relocation);
            [
                &phase.animation_shift,
                &phase.animation_growl,
                &rhythm.animation_punish_start,
                &rhythm.animation_punish,
                &rhythm.animation_punish_end,
                &relocation.animation_relocate_start,
                &relocation.animation_relocate_end,
            ]
        });
        let rigs = || self.forms.values().map(|form| &form.rig).chain([&self.rig]).flatten();
        let mut names = of_attacks.chain(of_phases).chain([&fighter.animation_intro]);
        fighter.attacks.iter().any(|attack| attack.timing != Timing::Numbers)
            || names.any(|name| !name.is_empty() && rigs().any(|rig| rig.find(name).is_some()))
    }
}

/// Which of the hooks that could run on every tick a fighter's script has.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ScriptHooks {
    pub choose_target: bool,
    pub choose_attack: bool,
    pub steer: bool,
}

/// One of several bodies that a fighter changes between.
#[derive(Clone, Debug)]
pub struct FormFacts {
    /// What plays its clips.
    pub rig: Option<RigFacts>,
    /// Its own body, if it has one.
    pub body: Option<Extent>,
    /// Its default hitbox.
    pub hitbox: Option<HitboxFacts>,
}

/// A node reference that is set but wrong.
#[derive(Clone, Debug)]
pub struct BrokenLink {
    /// The property that holds it.
    pub field: &'static str,
    /// Its value.
    pub path: SmolStr,
    /// What it should lead to, with an article.
    pub expected: SmolStr,
}

/// A hitbox at one moment of a clip.
#[derive(Clone, Debug, PartialEq)]
pub struct HitboxSample {
    /// Its pieces, in the fighter's own space.
    pub hulls: Arc<[Hull]>,
    /// Whether it has jumped here from the sample before, and passed through nothing on the way.
    pub is_cut: bool,
}

/// One hitbox.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct HitboxFacts {
    /// How messages refer to it.
    pub name: SmolStr,
    /// The box around its shapes, if it has any.
    pub coverage: Option<Coverage>,
    /// Whether a clip moves or resizes it, so that `coverage` says little about the strike.
    pub animated: bool,
    /// Where the attacks' clips put it.
    pub samples: Samples<HitboxSample>,
    /// The layers that it is on.
    pub layer: u32,
    /// The layers that it looks at.
    pub mask: u32,
}

/// The node that the fighter is after.
#[derive(Clone, Debug, PartialEq)]
pub struct TargetFacts {
    /// How messages refer to it.
    pub name: SmolStr,
    /// Its size.
    pub extent: Extent,
    /// The layers of its body and hurtboxes.
    pub layers: u32,
    /// Whether its body stops the fighter's.
    pub solid: bool,
}
