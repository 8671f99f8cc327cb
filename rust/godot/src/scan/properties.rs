//! A fighter node's exported properties, as a scan takes them.

use bosskit_core::spec::{AttackSpec, FighterSpec, PhaseSpec};
use godot::builtin::AnyDictionary;
use godot::prelude::*;
use smol_str::SmolStr;

use crate::engine::View;
use crate::resources::properties::Slots;
use crate::resources::{AttackDef, BossPhase, BosskitGait, BosskitMeter, BosskitRule};

pub struct Properties {
    /// The part that the core takes, with no phases or attacks yet, and in the node's own units.
    pub fighter: FighterSpec,
    pub phases: Phases,
    pub idle_gait: Option<Gd<BosskitGait>>,
    pub reactions: Reactions,
    pub settings: Settings,
    pub view: View,
}

/// What a fighter counts, and how it reacts, in every phase.
pub struct Reactions {
    pub meters: Slots<BosskitMeter>,
    pub rules: Slots<BosskitRule>,
    pub tag_multipliers: Dictionary<StringName, f64>,
}

/// A boss's list of phases, or an enemy's single one.
pub enum Phases {
    Listed(Slots<BossPhase>),
    Single(Box<Moveset>),
}

/// The one phase of an enemy, made from its own properties.
pub struct Moveset {
    /// Still without attacks.
    pub phase: PhaseSpec,
    pub attacks: Slots<AttackDef>,
    pub gait: Option<Gd<BosskitGait>>,
    /// The built-in swing of an enemy with no attacks, and the resource that signals pass for it.
    pub swing: Option<(Gd<AttackDef>, AttackSpec)>,
}

/// The properties that the core does not take.
#[derive(Clone, Default)]
pub struct Settings {
    pub target_path: NodePath,
    pub target_group: StringName,
    pub team: StringName,
    pub wall_mask: u32,
    pub hit_mask: u32,
    pub sight_mask: u32,
    pub passive: bool,
    pub corpse_collides: bool,
    pub mirror_visuals: bool,
    pub random_seed: i64,
    pub debug: bool,
    pub auto_step: bool,
    pub draw_marks: bool,
    pub shadow_scene: Option<Gd<PackedScene>>,
    pub arena_path: NodePath,
    pub anchors: Option<AnyDictionary>,
    pub visual_path: NodePath,
    pub animator_path: NodePath,
    pub hitbox_path: NodePath,
    /// The paths of the hitboxes that scripts' effects have struck with.
    pub script_hitboxes: Vec<SmolStr>,
}
