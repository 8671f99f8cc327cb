//! The base class of a phase's movement script.

use godot::prelude::*;

/// Replaces a boss's movement between attacks, during one phase.
///
/// Write a script that extends this class and set it as [member BossPhase.behavior]. Each boss
/// makes its own instance when the phase begins. Define any of these:
///
/// - `_enter(boss)`: the phase began.
/// - `_steer(boss, velocity: Vector2, delta: float) -> Vector2`: called on each tick while the boss
///   is idle or chasing. `velocity` is the boss's own choice. Return the velocity to use.
/// - `_exit(boss)`: the phase ended, or the boss died or was reset.
#[derive(GodotClass)]
#[class(tool, init, base = RefCounted)]
pub struct BosskitBehavior {
    /// Turns gravity off while this behavior is active, so that the boss keeps its height as it
    /// attacks.
    #[var]
    pub flying: bool,
}
