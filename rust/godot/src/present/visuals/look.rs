//! What the fight lays over the way that a fighter was authored.

use bosskit_core::spec::Tint;
use godot::prelude::*;

use super::{dim2, dim3};
use crate::animation::Writer;
use crate::engine::dimension::Body;
use crate::scan::Setup;

/// How the fighter differs from the way it was drawn.
#[derive(Clone, Copy, PartialEq)]
pub struct Appearance {
    pub mirrored: bool,
    /// Radians that the hitboxes turn after mirroring. Only a top-down fighter aims.
    pub aim: real,
    /// How far up the visuals are moved, for a fighter that is drawn off the floor.
    pub lift: real,
    pub squash: Vector2,
    pub tint: Tint,
    /// From 0 in plain sight to 1 out of it.
    pub concealment: real,
    /// Whether a hit window is open, so that the hitboxes have to be just right.
    pub striking: bool,
}

impl Appearance {
    pub const AS_DRAWN: Self = Self {
        mirrored: false,
        aim: 0.0,
        lift: 0.0,
        squash: Vector2::ONE,
        tint: Tint::ONE,
        concealment: 0.0,
        striking: false,
    };
}

impl Default for Appearance {
    fn default() -> Self {
        Self::AS_DRAWN
    }
}

pub enum Look {
    Dim2(dim2::Look),
    Dim3(dim3::Look),
}

impl Look {
    pub fn of(body: &Body) -> Self {
        if body.is_3d() {
            Self::Dim3(dim3::Look::default())
        } else {
            Self::Dim2(dim2::Look::default())
        }
    }

    /// Phases on to the nodes of `stage`.
    pub fn set_nodes(&mut self, root: &Gd<Node>, setup: &Setup) {
        let shown = self.restore();
        match self {
            Self::Dim2(look) => look.set_nodes(root, setup),
            Self::Dim3(look) => look.set_nodes(setup),
        }
        self.show(shown, Writer::Script);
    }

    /// Whether it needs [`Appearance::aim`].
    pub fn has_aimed_nodes(&self) -> bool {
        matches!(self, Self::Dim2(look) if look.has_aimed_nodes())
    }

    /// Puts the nodes back as authored, and returns what they showed.
    pub fn restore(&mut self) -> Appearance {
        let shown = self.shown();
        self.show(Appearance::AS_DRAWN, Writer::Script);
        shown
    }

    /// Shows `appearance`, and prepares for clips to write to the nodes.
    pub fn prepare_for_clips(&mut self, appearance: Appearance) {
        match self {
            Self::Dim2(look) => look.prepare_for_clips(appearance),
            Self::Dim3(look) => look.show(appearance, Writer::Script),
        }
    }

    /// In the middle of a clip's turn, readies the nodes for the game's code, or for the clip again.
    pub fn hand_to(&mut self, writer: Writer) {
        match writer {
            Writer::Script => self.show(self.shown(), Writer::Clip),
            Writer::Clip => self.prepare_for_clips(self.shown()),
        }
    }

    fn shown(&self) -> Appearance {
        match self {
            Self::Dim2(look) => look.shown(),
            Self::Dim3(look) => look.shown(),
        }
    }

    /// Takes in what `writer` has changed, and shows `appearance` over it.
    pub fn show(&mut self, appearance: Appearance, writer: Writer) {
        match self {
            Self::Dim2(look) => look.show(appearance, writer),
            Self::Dim3(look) => look.show(appearance, writer),
        }
    }
}
