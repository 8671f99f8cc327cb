//! One hit that a fighter deals, with its damage and the direction of its knockback.

use glam::DVec3;
use smol_str::SmolStr;

use super::Damage;
use crate::definition::{Attack, OnHit};
use crate::math::{ground, lift};
use crate::spec::{AttackIndex, Traits};
use crate::world::{Contact, ReceiverId};

/// A hit for the host to deliver.
#[derive(Clone, Debug, PartialEq)]
pub struct Hit {
    /// Who is hit.
    pub receiver: ReceiverId,
    /// The id of the attack that deals the hit.
    pub attack: SmolStr,
    /// The attack's position in the definition, which tells it from others with that id.
    pub attack_index: AttackIndex,
    /// Whether the hit comes from a strike of the attack under way.
    pub by_swing: bool,
    /// For a strike outside attacks: the number of its timeline.
    pub background: Option<u64>,
    /// For a strike: its index among the effects of its timeline.
    pub effect: usize,
    /// For a hazard's hit: the number of the swing that made the hazard.
    pub swing_id: Option<u64>,
    /// The id of the hazard that waits for the outcome.
    pub hazard: Option<u64>,
    /// Whether it comes from a reflected hazard, and is on the fighter or its team.
    pub is_reflected: bool,
    /// Where the hit comes from.
    pub origin: DVec3,
    /// Where the hit touches its receiver.
    pub point: DVec3,
    /// The designer's words for what sort of hit it is.
    pub tags: Vec<SmolStr>,
    /// What the hit does.
    pub damage: Damage,
}

impl Hit {
    /// A hit of `attack` that pushes `victim` away from `origin`, or along `ahead` if it stands there.
    pub(crate) fn on(
        victim: Contact,
        attack: &Attack,
        OnHit { spec, .. }: &OnHit,
        traits: &Traits,
        origin: DVec3,
        ahead: DVec3,
    ) -> Self {
        let away = ground(victim.position - origin).normalize_or(ground(ahead).normalize_or_zero());
        let damage = Damage {
            amount: spec.damage * traits.damage_multiplier,
            knockback: lift(away * spec.knockback, 0.0),
            freeze: spec.freeze,
            hold: 0.0,
        };
        Self {
            attack: attack.id.clone(),
            attack_index: attack.index,
            tags: spec.tags.clone(),
            ..Self::of_no_attack(victim, origin, damage)
        }
    }

    pub(crate) fn of_no_attack(victim: Contact, origin: DVec3, damage: Damage) -> Self {
        Self {
            receiver: victim.receiver,
            attack: SmolStr::default(),
            attack_index: AttackIndex(usize::MAX),
            by_swing: false,
            background: None,
            effect: 0,
            point: victim.position,
            tags: Vec::new(),
            swing_id: None,
            hazard: None,
            is_reflected: false,
            origin,
            damage,
        }
    }
}
