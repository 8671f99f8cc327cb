//! The facing, tint and squash that the fight applies on top of a fighter's authored visuals.

use bosskit_core::spec::Tint;
use godot::prelude::*;

use crate::animation::Writer;
use crate::scan::Setup;

/// How the fighter differs from its authored visuals. The default changes nothing.
#[derive(Clone, Copy, PartialEq)]
pub struct Appearance {
    pub mirrored: bool,
    /// Whether the art is mirrored, which art with directions of its own may not be.
    pub art_mirrored: bool,
    /// Radians that the hitboxes turn after mirroring. Only a top-down fighter aims.
    pub aim: real,
    /// How far up the visuals are moved, for a fighter that is drawn off the floor.
    pub altitude: real,
    pub squash: Vector2,
    pub tint: Tint,
    /// From 0 for fully visible to 1 for hidden.
    pub concealment: real,
    /// Whether an attack can hit now, so that the hitboxes must be exact.
    pub striking: bool,
}

impl Default for Appearance {
    fn default() -> Self {
        Self {
            mirrored: false,
            art_mirrored: false,
            aim: 0.0,
            altitude: 0.0,
            squash: Vector2::ONE,
            tint: Tint::ONE,
            concealment: 0.0,
            striking: false,
        }
    }
}

/// Applies an [`Appearance`] to the nodes of a 2D or a 3D fighter.
pub trait Look {
    /// The appearance that was last applied.
    fn shown(&self) -> Appearance;

    /// Absorbs what `writer` has changed, and shows `appearance` on top of it.
    fn show(&mut self, appearance: Appearance, writer: Writer);

    /// Switches to the nodes of `setup`, which must have their authored values.
    fn track_nodes(&mut self, root: &Gd<Node>, setup: &Setup);

    /// Whether any node uses [`Appearance::aim`].
    fn has_aimed_nodes(&self) -> bool {
        false
    }

    /// While it is muted, the look is not told that its nodes have moved. That saves time when only the body moves.
    fn set_muted(&mut self, _is_muted: bool) {}

    /// Whether a script has resized a node of which the look is not being told.
    fn has_missed_a_write(&self) -> bool {
        false
    }

    /// Shows `appearance`, and prepares for clips to write to the nodes.
    fn prepare_for_clips(&mut self, appearance: Appearance) {
        self.show(appearance, Writer::Script);
    }

    /// Moves the current appearance over to the nodes of `setup`.
    fn set_nodes(&mut self, root: &Gd<Node>, setup: &Setup) {
        let shown = self.restore();
        self.track_nodes(root, setup);
        self.show(shown, Writer::Script);
    }

    /// Gives the nodes their authored values, and returns the appearance that they had.
    fn restore(&mut self) -> Appearance {
        let shown = self.shown();
        self.show(Appearance::default(), Writer::Script);
        shown
    }

    /// While a clip is advancing, prepares the nodes for a signal handler, or for the clip again.
    fn hand_to(&mut self, writer: Writer) {
        match writer {
            Writer::Script => self.show(self.shown(), Writer::Clip),
            Writer::Clip => self.prepare_for_clips(self.shown()),
        }
    }
}
