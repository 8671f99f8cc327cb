//! Reads a fighter's resources and scene, and has the core compile them.
//!
//! A scan changes nothing and runs no game code, so the editor and the running game share it.

mod finder;
mod parts;
mod resources;
mod scene;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use bosskit_core::definition::Pool;
use bosskit_core::math::Extent;
use bosskit_core::spec::{AttackSpec, FighterSpec, PhaseSpec, Scene};
use bosskit_core::targeting::Targeting;
use bosskit_core::{Definition, Problem};
use godot::builtin::AnyDictionary;
use godot::classes::Script;
use godot::prelude::*;
pub use parts::{default_visuals, parts};
pub use scene::misspelt_group;
use smol_str::SmolStr;

use crate::animation::{ClipSource, Follower};
use crate::components::Arena;
use crate::engine::dimension::{Area, Body, Spatial};
use crate::engine::node_ref::NodeRef;
use crate::engine::physics::Collision;
use crate::engine::{Placement, View, Watch};
use crate::resources::properties::Slots;
use crate::resources::{AttackDef, BossPhase};

thread_local! {
    static POOL: RefCell<Pool> = RefCell::default();
}

/// A fighter node's exported properties.
pub struct Properties {
    /// The part that the core takes, still without phases and attacks.
    pub fighter: FighterSpec,
    pub moves: Moves,
    pub settings: Settings,
    pub view: View,
}

/// What a fighter fights with.
pub enum Moves {
    Phases(Slots<BossPhase>),
    Single(Box<Moveset>),
}

/// The one phase of a fighter that shows none to the designer.
pub struct Moveset {
    /// Still without attacks.
    pub phase: PhaseSpec,
    pub attacks: Slots<AttackDef>,
    /// What to use as there are none, with the resource that stands for it.
    pub swing: Option<(Gd<AttackDef>, AttackSpec)>,
}

/// The properties that only the binding acts on.
#[derive(Default)]
pub struct Settings {
    pub target_path: NodePath,
    pub target_group: StringName,
    pub targeting: Targeting,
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
}

/// The Godot objects behind a compiled definition.
#[derive(Default)]
pub struct Setup {
    pub settings: Settings,
    pub view: View,
    /// The global scale at which the shapes were measured.
    pub size: Vector3,
    pub collision: Collision,
    /// The groups that its hurtboxes take for weapons.
    pub weapon_groups: Vec<StringName>,
    pub knows_of_misspelt_group: bool,
    /// By attack index.
    pub attacks: Vec<Gd<AttackDef>>,
    /// By phase slot.
    pub behaviors: Vec<Option<Gd<Script>>>,
    /// By the path that attacks name them with.
    pub hitboxes: BTreeMap<SmolStr, NodeRef<Area>>,
    pub visuals: Vec<NodeRef<Spatial>>,
    /// Those that no visual holds.
    pub hurtboxes: Vec<NodeRef<Spatial>>,
    /// The `BosskitPart` nodes, and the rigs in them that play its clips in step.
    pub extras: Vec<NodeRef<Spatial>>,
    pub followers: Vec<Follower>,
    pub clips: Option<ClipSource>,
    pub clips_key_the_look: bool,
    /// A navigation agent.
    pub agent: Option<NodeRef<Node>>,
    pub arena: Option<NodeRef<Arena>>,
    /// The path of the form that the clips and the default hitbox above belong to.
    pub form: SmolStr,
    /// Each form, with whether it is that one.
    pub forms: Vec<(NodeRef<Spatial>, bool)>,
    /// Whether any attack has a scene for its telegraph or its gem.
    pub has_mark_scenes: bool,
    pub has_phases: bool,
    pub hooks: Hooks,
    /// The target that was measured, and its size.
    pub target: Option<NodeRef<Spatial>>,
    pub target_extent: Extent,
    /// Whether either body stops the other.
    pub target_is_solid: bool,
}

/// Which of the hooks that could run on every tick the fighter's script has.
#[derive(Default)]
pub struct Hooks {
    pub choose_target: bool,
    pub choose_attack: bool,
    pub steer: bool,
}

impl Setup {
    /// Whether `body`, whose global transform is `place`, is still set and sized as scanned.
    pub fn fits(&self, body: &Body, place: Placement) -> bool {
        self.collision == Collision::of(body) && (self.size - place.size()).is_zero_approx()
    }
}

/// Everything that a scan found.
pub struct Scan {
    pub definition: Arc<Definition>,
    pub problems: Vec<Problem>,
    /// What was compiled.
    pub spec: FighterSpec,
    pub scene: Scene,
    pub setup: Setup,
    /// What would put this scan out of date.
    pub watch: Watch,
}

impl Scan {
    /// The nodes must be as authored, not mirrored or telegraphing. `form` is the one on show, and
    /// `arena` the one that the fighter has had so far.
    pub fn take(
        body: &Body,
        authored: Properties,
        target: Option<&Spatial>,
        form: SmolStr,
        arena: Option<NodeRef<Arena>>,
    ) -> Self {
        let Properties { mut fighter, moves, settings, view } = authored;
        let size = body.place().size();
        let mut setup = Setup {
            settings,
            view,
            size,
            collision: Collision::of(body),
            form,
            arena,
            ..Setup::default()
        };
        let mut watch = Watch::default();
        watch.signal(&body.node(), "script_changed");
        setup.hooks = Hooks {
            choose_target: body.has_method("_choose_target"),
            choose_attack: body.has_method("_choose_attack"),
            steer: body.has_method("_steer"),
        };
        resources::read(moves, &mut fighter, &mut setup, &mut watch);
        let scene: Scene = scene::read(body, &fighter, target, &mut setup, &mut watch);
        if !scene.has_timing_clips(&fighter) {
            watch.ignore_speeds();
        }
        let (definition, problems) = Definition::compile(&fighter, &scene);
        Self {
            definition: POOL.with_borrow_mut(|pool| pool.share(definition)),
            problems,
            spec: fighter,
            scene,
            setup,
            watch,
        }
    }
}
