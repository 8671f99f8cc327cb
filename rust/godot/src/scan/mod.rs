//! Reads a fighter's resources and nodes into a spec, and compiles that with the core.
//!
//! A scan changes nothing and runs no game code, so the editor and the running game share it.

mod bodies;
mod children;
mod finder;
mod parts;
mod properties;
mod resources;
mod routes;
mod samples;
mod scene;
mod setup;

use std::cell::RefCell;
use std::sync::Arc;

pub use bodies::is_disabled;
use bosskit_core::definition::Pool;
use bosskit_core::spec::{FighterSpec, Scene, Traits};
use bosskit_core::{Definition, Problem};
pub use children::{Children, Role};
pub use parts::{default_visuals, parts};
pub use properties::{Moveset, Phases, Properties, Reactions, Settings};
pub use samples::Sampler;
pub use scene::{misspelt_group, target_facts};
pub use setup::Setup;

use crate::engine::Watch;
use crate::engine::dimension::Body;
use crate::engine::physics::Collision;

thread_local! {
    static POOL: RefCell<Pool> = RefCell::default();
}

/// Everything that a scan found.
pub struct Scan {
    pub definition: Arc<Definition>,
    pub problems: Vec<Problem>,
    /// What was compiled.
    pub spec: FighterSpec,
    pub scene: Scene,
    /// The traits in the node's own units.
    pub traits: Traits,
    pub setup: Setup,
    /// What would put this scan out of date.
    pub watch: Watch,
}

impl Scan {
    /// The nodes must be as authored, not mirrored or telegraphing. `before` has the arena that the
    /// fighter has had so far, and `form` is the one on show.
    pub fn run(body: &Body, properties: Properties, form: &str, before: &Setup) -> Self {
        let Properties { mut fighter, phases, idle_gait, reactions, settings, view } = properties;
        let traits = fighter.traits;
        fighter.traits = traits.scaled(view.property_unit());
        let (size, collision, form, arena) =
            (body.place().size(), Collision::of(body), form.into(), before.arena);
        let mut setup = Setup { settings, view, size, collision, form, arena, ..Setup::default() };
        let mut watch = Watch::default();
        watch.signal(&body.node(), "script_changed");
        resources::read(phases, reactions, &mut fighter, &mut setup, &mut watch);
        fighter.idle_gait = resources::gait(&idle_gait, &mut watch);
        let scene = scene::read(body, &fighter, &mut setup, &mut watch);
        if !scene.has_timing_clips(&fighter) {
            watch.ignore_speeds();
        }
        watch.take_stock();
        let (definition, problems) = Definition::compile(&fighter, &scene);
        let definition = POOL.with_borrow_mut(|pool| pool.share(definition));
        Self { definition, problems, spec: fighter, scene, traits, setup, watch }
    }
}
