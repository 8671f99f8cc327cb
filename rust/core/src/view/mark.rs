//! What there is to see of a fight, apart from the fighter itself.

use std::sync::Arc;

use crate::definition::{Attack, Clip, Effect, Hazard, HitVolume, Sweep};
use crate::math::{Frame, Shape};
use crate::spec::Tint;

/// What a mark stands for. Scripts may store the numbers, so they never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(i32)]
pub enum MarkKind {
    /// Where a hit is about to land. It fills up until then.
    Telegraph = 0,
    /// A projectile in flight.
    Shot = 1,
    /// A lob in the air.
    Lob = 2,
    /// A beam, a spout or a laser that is on.
    Beam = 3,
    /// A blast that has just gone off, or a heal. It fades.
    Impact = 4,
    /// An armed trap. It runs down.
    Trap = 5,
    /// One of a caster's gems.
    Gem = 6,
    /// A false copy of the fighter.
    Decoy = 7,
    /// The floor under something airborne, or over something submerged.
    Shadow = 8,
    /// A pool or a ring, which goes on hurting.
    Zone = 9,
}

/// One thing to show.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark<'a> {
    /// What it stands for.
    pub kind: MarkKind,
    /// The same from tick to tick, and unique within its kind.
    pub id: u64,
    /// The attack that it belongs to.
    pub attack: Option<&'a Attack>,
    /// The effect that it belongs to.
    pub effect: Option<&'a Effect>,
    /// The hazard that it shows or warns of.
    pub hazard: Option<&'a Hazard>,
    /// For a lane that bends: all its pieces, of which `shape` is the first.
    pub lane: &'a [Shape],
    /// Where it is. `None` is its [volume](Self::volume), around the fighter.
    pub shape: Option<Shape>,
    /// The exact area, in place of `shape`: the way that a volume will take, and the frames that the
    /// fighter will be in meanwhile. With no frames, the fighter stays as it stands.
    pub sweep: Option<(&'a Arc<Sweep>, &'a [Frame])>,
    /// Pixels above `shape` at which to draw it.
    pub altitude: f64,
    /// How far through its life it is, from 0 to 1.
    pub progress: f64,
    /// Its colour, if it has one of its own.
    pub color: Option<Tint>,
    /// For a decoy that does not copy the fighter's pose: its clip, and how far through that it is.
    pub clip: Option<(&'a Clip, f64)>,
}

impl<'a> Mark<'a> {
    /// The hitbox or the arc of its effect.
    pub fn volume(&self) -> Option<&'a HitVolume> {
        self.effect?.strike()?.volume()
    }

    /// A mark on the floor that belongs to no attack.
    pub(crate) fn plain(kind: MarkKind, id: u64, shape: Option<Shape>, progress: f64) -> Self {
        Self {
            kind,
            id,
            attack: None,
            effect: None,
            hazard: None,
            lane: &[],
            shape,
            sweep: None,
            altitude: 0.0,
            progress,
            color: None,
            clip: None,
        }
    }

    pub(crate) fn new(kind: MarkKind, id: u64, of: &'a Attack, at: Shape, progress: f64) -> Self {
        Self { attack: Some(of), ..Self::plain(kind, id, Some(at), progress) }
    }
}
