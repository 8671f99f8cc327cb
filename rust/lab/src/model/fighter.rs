//! One fighter as the lab knows it: its spec, and what its scene adds.

use std::collections::BTreeMap;
use std::sync::Arc;

use bosskit_core::Definition;
use bosskit_core::math::{Bounds, Coverage, Extent, Hull};
use bosskit_core::spec::{AttackIndex, FighterSpec, Samples, Scene};
use bosskit_core::world::Anchor;
use glam::{DVec2, DVec3};
use smol_str::SmolStr;

use crate::level::RoundedBox;

/// A boss or an enemy. Its lengths are in its own pixels, and its places are measured from the boss.
#[derive(Clone, Debug)]
pub struct FighterModel {
    /// What the designer authored.
    pub spec: FighterSpec,
    /// Its body, rig and hitboxes.
    pub scene: Scene,
    /// Whether its phases are resources. An enemy's one phase is made from its node.
    pub has_phases: bool,
    /// The path to its node from that of the boss.
    pub path: SmolStr,
    /// Where it starts.
    pub start: DVec3,
    /// The way that it faces at first, if its node is turned.
    pub facing: Option<DVec2>,
    /// Its own pixels in one of the boss's.
    pub scale: f64,
    /// The wave of its encounter that it enters with.
    pub wave: Option<usize>,
    /// The exact shape of the body that has this extent.
    pub shape: Option<(Extent, RoundedBox)>,
    /// The exact pieces of each hitbox that has this coverage, in the fighter's own space.
    pub hitboxes: Vec<(Coverage, Vec<Hull>)>,
    /// Where the clips that move each muzzle put it, in the fighter's own space.
    pub muzzles: BTreeMap<SmolStr, Samples<DVec3>>,
    /// Where it takes hits. With none, that is its body.
    pub hurtboxes: Vec<Hurtbox>,
    /// The places that it relocates to.
    pub anchors: Vec<Anchor>,
    /// The points of each path that its gaits follow.
    pub routes: BTreeMap<SmolStr, Vec<DVec3>>,
    /// What it collides with.
    pub collision: Collision,
    /// The game code that has a say in its fight.
    pub scripts: Scripts,
}

/// A hurtbox as it rests.
#[derive(Clone, Debug)]
pub struct Hurtbox {
    /// The box around it, in the fighter's own space.
    pub bounds: Bounds,
    /// What the damage of a hit on it is multiplied by.
    pub multiplier: f64,
    /// The meter that counts that damage, or empty.
    pub meter: SmolStr,
    /// It takes hits only while this holds.
    pub only_if: SmolStr,
    /// The path of the form that it belongs to, or empty.
    pub form: SmolStr,
}

/// The physics layers that stop a fighter, and how it and the player meet.
#[derive(Clone, Copy, Debug)]
pub struct Collision {
    /// The layers that stop its body.
    pub body_mask: u32,
    /// The layers that stop its attacks.
    pub cover_mask: u32,
    /// The layers that it cannot see through.
    pub sight_mask: u32,
    /// Whether its body stops the player's.
    pub stops_player: bool,
    /// Whether the player's body stops its own.
    pub is_stopped_by_player: bool,
    /// Whether it floats, and so does not fall.
    pub floats: bool,
}

/// The game code on a fighter, none of which the lab runs.
#[derive(Clone, Debug, Default)]
pub struct Scripts {
    /// The hooks that its own script has.
    pub hooks: Vec<&'static str>,
    /// Whether it has a script, or a listener to its attacks.
    pub is_watched: bool,
    /// The attacks whose scripts have a hook, each with the first of those.
    pub attack_hooks: Vec<(AttackIndex, &'static str)>,
    /// Whether it finds its way with a navigation agent.
    pub navigates: bool,
}

impl Default for Collision {
    /// Everything is on one layer, as in a new project.
    fn default() -> Self {
        Self {
            body_mask: 1,
            cover_mask: 1,
            sight_mask: 1,
            stops_player: true,
            is_stopped_by_player: true,
            floats: false,
        }
    }
}

impl FighterModel {
    /// A solid fighter at the origin, with no anchors and no scripts.
    pub fn new(spec: FighterSpec, scene: Scene) -> Self {
        Self {
            spec,
            scene,
            has_phases: true,
            path: ".".into(),
            start: DVec3::ZERO,
            facing: None,
            scale: 1.0,
            wave: None,
            shape: None,
            hitboxes: Vec::new(),
            muzzles: BTreeMap::new(),
            hurtboxes: Vec::new(),
            anchors: Vec::new(),
            routes: BTreeMap::new(),
            collision: Collision::default(),
            scripts: Scripts::default(),
        }
    }

    /// Compiles the fighter, ignoring any problems.
    pub fn compile(&self) -> Arc<Definition> {
        Arc::new(Definition::compile(&self.spec, &self.scene).0)
    }

    /// The shape of its body around its origin, while that has this `extent`.
    #[inline]
    pub(crate) fn body(&self, extent: Extent) -> RoundedBox {
        match self.shape {
            Some((known, shape)) if known == extent => shape,
            _ => RoundedBox::of_extent(extent, self.scene.plane),
        }
    }
}
