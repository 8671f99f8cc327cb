//! Thin wrappers over Godot's 2D and 3D nodes, physics and files. Nothing here knows a fight's rules.

pub mod art;
pub mod asset;
pub mod convert;
pub mod dimension;
pub mod disk;
pub mod node_ref;
mod owned_rid;
pub mod physics;
mod placement;
mod playback_speed;
pub mod screen;
pub mod ticker;
mod view;
mod watch;

use godot::classes::Engine;
use godot::obj::Singleton;
pub use owned_rid::OwnedRid;
pub use placement::Placement;
pub use playback_speed::Speed;
pub use view::{Vector, View};
pub use watch::Watch;

/// The classes are `tool` classes so that they can show warnings, but must not fight in the editor.
pub fn in_editor() -> bool {
    Engine::singleton().is_editor_hint()
}
