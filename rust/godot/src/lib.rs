//! The Bosskit GDExtension, which translates between Godot and `bosskit-core`.
//!
//! Doc comments on registered classes and their members are Godot's F1 help, and
//! `cargo xtask reference` writes them to `docs/reference.md`.

mod actor;
mod animation;
mod components;
mod crowd;
mod debugger;
mod editor;
mod engine;
mod help;
mod lab;
mod nodes;
mod present;
mod resources;
mod runtime;
mod scan;
mod table;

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
