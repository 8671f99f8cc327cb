//! The Bosskit GDExtension. It translates between Godot and `bosskit-core`, and decides nothing.
//!
//! Doc comments on registered classes and their members are Godot's F1 help.

mod crowd;
mod debugger;
mod disk;
mod driver;
mod editor;
mod either;
mod lab;
mod marks;
mod node_ref;
mod nodes;
mod physics;
mod properties;
mod resources;
mod rig;
mod survey;
mod table;
mod ticker;

use godot::classes::Engine;
use godot::prelude::*;

/// The classes are tools, so that they can warn in the editor. They must not fight there.
fn in_editor() -> bool {
    Engine::singleton().is_editor_hint()
}

#[allow(unsafe_code)] // The entry point is the one thing that gdext cannot make safe.
mod entry {
    use godot::prelude::*;

    struct Bosskit;

    #[gdextension]
    unsafe impl ExtensionLibrary for Bosskit {
        fn on_stage_deinit(stage: InitStage) {
            if stage == InitStage::Scene {
                crate::debugger::stop();
            }
        }
    }
}
