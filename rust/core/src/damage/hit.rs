//! The hits that a fighter deals.

use std::collections::BTreeMap;

use glam::DVec3;
use smol_str::SmolStr;

use super::Damage;
use crate::definition::Attack;
use crate::math::{ground, lift};
use crate::spec::{AttackIndex, Traits};
use crate::world::{Contact, ReceiverId};

/// The fraction that rounding may leave short, so that ten hits of 0.1 deal a whole 1.
const WHOLE_TOLERANCE: f64 = 1e-9;

/// A hit for the host to deliver.
#[derive(Clone, Debug, PartialEq)]
pub struct Hit {
    /// Who is hit.
    pub receiver: ReceiverId,
    /// The id of the attack that deals the hit.
    pub attack: SmolStr,
    /// The attack's position in the definition, which tells it from others with that id.
    pub attack_index: AttackIndex,
    /// Whether the hit comes from the swing under way, and not from a hazard.
    pub by_swing: bool,
    /// For a hazard's hit: the number of the swing that made the hazard.
    pub swing_id: Option<u64>,
    /// For a shot's hit: the id of the shot, which waits for the outcome.
    pub shot: Option<u64>,
    /// Where the hit comes from.
    pub origin: DVec3,
    /// What the hit does.
    pub damage: Damage,
}

impl Hit {
    /// A hit of `attack` that pushes `victim` away from `origin`, or along `ahead` if it stands there.
    pub(crate) fn on(
        victim: Contact,
        attack: &Attack,
        traits: &Traits,
        origin: DVec3,
        ahead: DVec3,
    ) -> Self {
        let away = ground(victim.position - origin).normalize_or(ground(ahead).normalize_or_zero());
        Self {
            receiver: victim.receiver,
            attack: attack.id.clone(),
            attack_index: attack.index,
            by_swing: false,
            swing_id: None,
            shot: None,
            origin,
            damage: Damage {
                amount: attack.spec.damage * traits.damage_multiplier,
                knockback: lift(away * attack.spec.knockback, 0.0),
                freeze: attack.spec.freeze,
                hold: 0.0,
            },
        }
    }
}

/// The fractions of damage that are owed to receivers that take only whole numbers.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Remainders(pub(crate) BTreeMap<ReceiverId, f64>);

impl Remainders {
    /// The whole part of `amount`. The rest is added to the next hit on `receiver`.
    pub fn whole_damage(&mut self, receiver: ReceiverId, amount: f64) -> i64 {
        let owed = amount + self.0.remove(&receiver).unwrap_or(0.0);
        let whole = (owed + WHOLE_TOLERANCE).floor();
        if owed - whole > WHOLE_TOLERANCE {
            self.0.insert(receiver, owed - whole);
        }
        whole as i64
    }

    /// Forgets what is owed to receivers that no longer exist.
    pub fn retain(&mut self, exists: impl Fn(ReceiverId) -> bool) {
        self.0.retain(|receiver, _| exists(*receiver));
    }
}
