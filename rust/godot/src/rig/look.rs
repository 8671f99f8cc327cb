//! What the fight lays over the way that a fighter was authored.

use bosskit_core::authored::Tint;
use godot::prelude::*;

use super::{Writer, deep, flat};
use crate::either::Body;
use crate::survey::Stage;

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
    Flat(flat::Look),
    Deep(deep::Look),
}

impl Look {
    pub fn of(body: &Body) -> Self {
        if body.is_deep() {
            Self::Deep(deep::Look::default())
        } else {
            Self::Flat(flat::Look::default())
        }
    }

    /// Moves on to the nodes of `stage`.
    pub fn refit(&mut self, root: &Gd<Node>, stage: &Stage) {
        let shown = self.lift();
        match self {
            Self::Flat(look) => look.refit(root, stage),
            Self::Deep(look) => look.refit(stage),
        }
        self.show(shown, Writer::Script);
    }

    /// Whether it needs [`Appearance::aim`].
    pub fn aims(&self) -> bool {
        matches!(self, Self::Flat(look) if look.aims())
    }

    /// Puts the nodes back as authored, and returns what they showed.
    pub fn lift(&mut self) -> Appearance {
        let shown = self.shown();
        self.show(Appearance::AS_DRAWN, Writer::Script);
        shown
    }

    /// Shows `appearance`, and prepares for clips to write to the nodes.
    pub fn yield_to_clips(&mut self, appearance: Appearance) {
        match self {
            Self::Flat(look) => look.yield_to_clips(appearance),
            Self::Deep(look) => look.show(appearance, Writer::Script),
        }
    }

    /// In the middle of a clip's turn, readies the nodes for the game's code, or for the clip again.
    pub fn hand_to(&mut self, writer: Writer) {
        match writer {
            Writer::Script => self.show(self.shown(), Writer::Clip),
            Writer::Clip => self.yield_to_clips(self.shown()),
        }
    }

    fn shown(&self) -> Appearance {
        match self {
            Self::Flat(look) => look.shown(),
            Self::Deep(look) => look.shown(),
        }
    }

    /// Takes in what `writer` has changed, and shows `appearance` over it.
    pub fn show(&mut self, appearance: Appearance, writer: Writer) {
        match self {
            Self::Flat(look) => look.show(appearance, writer),
            Self::Deep(look) => look.show(appearance, writer),
        }
    }
}
