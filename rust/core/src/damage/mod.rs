//! Damage, in both directions: the one payload, who receives it, and what comes of it.

mod fractions;
mod hit;
pub mod receiver;
pub mod weapons;

pub use fractions::Remainders;
use glam::DVec3;
pub use hit::Hit;
use smol_str::SmolStr;

/// What a hit does to whoever takes it, whether the fighter deals it or is dealt it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Damage {
    /// The health to take.
    pub amount: f64,
    /// The pixels to push the receiver by.
    pub knockback: DVec3,
    /// The seconds to freeze the receiver for.
    pub freeze: f64,
    /// The seconds for which a grab holds the receiver, unless another hit renews the hold.
    pub hold: f64,
}

impl Damage {
    /// Damage that only takes health.
    pub fn of(amount: f64) -> Self {
        Self { amount, ..Self::default() }
    }
}

/// A hit on a fighter, with what its guards, meters and rules go by.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct IncomingHit {
    /// What the hit does.
    pub damage: Damage,
    /// From the fighter to where the hit comes from, if that is known.
    pub to_source: Option<DVec3>,
    /// The game's words for what sort of hit it is.
    pub tags: Vec<SmolStr>,
    /// The meter of the hurtbox that it hits, or empty.
    pub meter: SmolStr,
}

impl From<Damage> for IncomingHit {
    fn from(damage: Damage) -> Self {
        Self { damage, ..Self::default() }
    }
}

/// What came of a hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The hit took effect.
    Landed,
    /// The receiver evaded the hit, or is gone.
    Dodged,
    /// The receiver guarded against the hit.
    Blocked,
    /// The receiver turned the hit aside.
    Parried,
    /// The receiver was invulnerable, or the hit was empty.
    Ignored,
}
