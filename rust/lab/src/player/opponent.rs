//! A fighter as the player meets it, in the lab or in the engine.

use bosskit_core::Fight;
use bosskit_core::fight::State;
use bosskit_core::math::{Bounds, Frame, Plane};
use glam::{DVec2, DVec3};

use crate::FighterModel;
use crate::level::RoundedBox;

/// A fighter that is in the room.
#[derive(Clone, Copy)]
pub struct Opponent<'a> {
    /// Its state.
    pub fight: &'a Fight,
    /// What its scene holds.
    pub model: &'a FighterModel,
    /// Where its origin is, in its own pixels.
    pub position: DVec3,
    /// Where the stage's origin is for its fight, in the boss's pixels. In the engine, a fight has
    /// its marks in world coordinates.
    pub stage_origin: DVec3,
}

impl Opponent<'_> {
    pub(crate) fn is_standing(&self) -> bool {
        self.fight.state() != State::Dead && !self.fight.role().is_waiting
    }

    /// Where its origin is, in the boss's pixels.
    pub(crate) fn origin(&self) -> DVec3 {
        self.position / self.model.scale
    }

    /// Its body, in the boss's pixels.
    #[inline]
    pub(crate) fn body(&self) -> RoundedBox {
        self.model.body(self.fight.body()).shifted(self.position).scaled(self.model.scale.recip())
    }

    /// The index of each hurtbox that takes hits now, and the box around it in the boss's pixels.
    pub(crate) fn open_hurtboxes(&self) -> impl Iterator<Item = (usize, Bounds)> {
        let (plane, facing) = (self.model.scene.plane, self.fight.facing());
        // 2D art is mirrored, and never turned.
        let facing = if plane == Plane::ThreeD { facing } else { DVec2::X * facing.x.signum() };
        let frame = Frame {
            is_mirrored: plane != Plane::ThreeD && facing.x < 0.0,
            ..Frame::new(self.position, facing)
        };
        let form = &self.fight.phase().spec.form_path;
        let open = self.model.hurtboxes.iter().enumerate().filter(move |(_, it)| {
            (it.form.is_empty() || it.form == *form)
                && (it.only_if.is_empty() || self.fight.is_hurtbox_open(&it.only_if))
        });
        open.map(move |(index, it)| {
            let Bounds { min, max } = it.bounds;
            let diagonal = |from, to| Bounds::between(frame.to_world(from), frame.to_world(to));
            let bounds = diagonal(min, max).union(diagonal(min.with_z(max.z), max.with_z(min.z)));
            (index, bounds.scaled(self.model.scale.recip()))
        })
    }
}
