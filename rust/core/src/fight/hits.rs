//! Hits going out: who is inside an open window, and what each is dealt.

use glam::DVec3;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use smol_str::SmolStr;

use super::Fight;
use super::state::Activity;
use crate::cover;
use crate::definition::{Attack, Kind};
use crate::math::time::reached;
use crate::math::{Zone, ground, lift};
use crate::spec::{AttackIndex, Traits};
use crate::world::{Contact, Contacts, ReceiverId, Rename, World};

/// The fraction that rounding may leave short, so that ten hits of 0.1 deal a whole 1.
const WHOLE_TOLERANCE: f64 = 1e-9;

/// A hit for the host to deliver.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hit {
    /// Who is hit.
    pub receiver: ReceiverId,
    /// The id of the attack that deals it.
    pub attack: SmolStr,
    /// Its place in the definition, which tells it from others with that id.
    #[serde(default)]
    pub attack_index: AttackIndex,
    /// Whether it comes from the swing under way, and not from something that an attack left.
    pub by_swing: bool,
    /// For what an attack left: a number that tells that cast from every other.
    #[serde(default)]
    pub cast: Option<u64>,
    /// The id of the shot that deals it, which waits for the answer.
    #[serde(default)]
    pub shot: Option<u64>,
    /// Where it comes from.
    pub origin: DVec3,
    /// Health to take.
    pub damage: f64,
    /// Pixels to push the receiver by.
    pub knockback: DVec3,
    /// Seconds to freeze the receiver for.
    pub freeze: f64,
    /// Seconds for which a grab holds the receiver, unless another hit renews that.
    pub hold: f64,
}

impl Hit {
    /// A hit of `attack` that pushes `victim` away from `origin`, or from right there along `ahead`.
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
            cast: None,
            shot: None,
            origin,
            damage: attack.damage * traits.damage_multiplier,
            knockback: lift(away * attack.knockback, 0.0),
            freeze: attack.freeze,
            hold: 0.0,
        }
    }
}

/// What a receiver made of a hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// It took effect.
    Landed,
    /// It was turned aside.
    Parried,
    /// It was stopped by a guard.
    Blocked,
    /// It was dodged, or the receiver has gone.
    Avoided,
    /// The receiver was invulnerable.
    Ignored,
}

/// The memory of one open hit window. When the window goes, so do the hits not yet delivered.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Window {
    /// Each with the clock time of its hit.
    settled: SmallVec<[(ReceiverId, f64); 4]>,
    pub undelivered: SmallVec<[Hit; 1]>,
    /// Where a kind with no volume hits on this tick.
    pub zones: SmallVec<[Zone; 1]>,
    /// Whether it looks for nobody more, as a grab that has caught someone.
    pub is_spent: bool,
}

impl Window {
    pub fn rename_receivers(&mut self, rename: &mut Rename) {
        self.settled.retain(|(receiver, _)| receiver.rename(rename));
        self.undelivered.retain(|hit| hit.receiver.rename(rename));
    }
}

impl Fight {
    /// The attack whose hit window is open.
    pub fn open_attack(&self) -> Option<&Attack> {
        let swing = self.state.activity.swing()?;
        swing.window().map(|_| swing.attack.as_ref())
    }

    /// The attack under way, in any of its beats.
    pub fn current_attack(&self) -> Option<&Attack> {
        self.state.activity.swing().map(|swing| swing.attack.as_ref())
    }

    /// Looks for receivers that the open window, swung from `position`, has not yet settled with.
    pub fn find_hits(&mut self, position: DVec3, world: &mut impl World) {
        let (facing, traits, clock) = (self.facing(), &self.def.traits, self.state.clock);
        let is_ridden = self.state.activity.swing().is_some_and(|swing| swing.hits_overhead);
        let (eye, overhead) =
            (position + self.def.body.middle(), is_ridden.then(|| self.overhead_zone(position)));
        let window = self.state.activity.swing_mut().and_then(|swing| swing.window_mut());
        let Some((attack, window)) = window.filter(|(_, window)| !window.is_spent) else { return };
        if let Kind::Beam { interval, .. } = attack.kind {
            window.settled.retain(|(_, time)| !reached(clock - *time, interval));
        }
        let zones = std::mem::take(&mut window.zones).into_iter().chain(overhead);
        for zone in zones.map(Some).chain(attack.volume.is_some().then_some(None)) {
            let (origin, contacts): (_, Contacts) = match zone {
                Some(zone) => (zone.origin(), world.overlaps_zone(attack, zone)),
                None => (position, world.overlaps(attack, facing)),
            };
            for victim in contacts {
                let is_around_it = matches!(attack.kind, Kind::Burst { .. } | Kind::Leap { .. });
                let source = zone
                    .filter(|_| !is_around_it)
                    .map_or(eye, |zone| zone.nearest_on_axis(victim.position));
                let spared =
                    window.settled.iter().any(|(receiver, _)| *receiver == victim.receiver)
                        || (victim.ally && !traits.friendly_fire)
                        || (traits.line_of_sight && world.is_hidden(victim.receiver))
                        || (!traits.hits_through_walls && cover::shelters(source, victim, world));
                if !spared {
                    let mut hit = Hit {
                        by_swing: true,
                        ..Hit::on(victim, attack, traits, origin, lift(facing, 0.0))
                    };
                    super::grab::seize(&mut hit, attack, victim.position, self.def.body.radius);
                    window.settled.push((victim.receiver, clock));
                    window.undelivered.push(hit);
                }
            }
        }
    }

    /// The next hit to deliver. If delivering one ends the attack, that has no more.
    pub fn next_hit(&mut self) -> Option<Hit> {
        let window = self.state.activity.swing_mut().and_then(|swing| swing.window_mut());
        match window.filter(|(_, window)| !window.undelivered.is_empty()) {
            Some((_, window)) => Some(window.undelivered.remove(0)),
            None => self.state.hazards.next_hit(),
        }
    }

    /// Takes back the hits that have not been delivered, for a host that cannot do so on this tick.
    /// The window and the shots look for their victims again.
    pub fn recall_hits(&mut self) {
        if let Some((_, window)) = self.state.activity.swing_mut().and_then(|it| it.window_mut()) {
            let recalled = std::mem::take(&mut window.undelivered);
            window
                .settled
                .retain(|(receiver, _)| recalled.iter().all(|hit| hit.receiver != *receiver));
        }
        self.state.hazards.recall_hits();
    }

    /// Takes in what the receiver made of `hit`.
    pub fn answer(&mut self, hit: &Hit, answer: Answer) {
        self.state.hazards.answer(hit, answer);
        let is_free_swing = matches!(self.state.activity, Activity::Attack(_));
        let is_this_cast = hit.cast.is_none_or(|cast| cast == self.state.takes);
        let Some(swing) = self
            .state
            .activity
            .swing_mut()
            .filter(|swing| is_this_cast && swing.attack.id == hit.attack)
        else {
            return;
        };
        swing.landed |= answer == Answer::Landed;
        let (is_melee, stagger) = (swing.attack.kind.is_melee(), swing.attack.parry_stagger);
        if !hit.by_swing || swing.window().is_none() {
            return;
        }
        if answer == Answer::Landed && is_melee {
            self.state.hazards.clear_ring();
        }
        if answer == Answer::Parried && is_free_swing && stagger > 0.0 {
            self.stagger(self.phase().stagger_clip.clone(), stagger);
        } else {
            self.answer_grab(hit, answer);
        }
    }

    /// The whole part of `damage` for a receiver that takes no fractions. The rest is added to
    /// its next hit.
    pub fn whole_damage(&mut self, receiver: ReceiverId, damage: f64) -> i64 {
        let owed = damage + self.state.remainders.remove(&receiver).unwrap_or(0.0);
        let whole = (owed + WHOLE_TOLERANCE).floor();
        if owed - whole > WHOLE_TOLERANCE {
            self.state.remainders.insert(receiver, owed - whole);
        }
        whole as i64
    }

    /// Forgets what is owed to receivers that no longer exist.
    pub fn retain_receivers(&mut self, exists: impl Fn(ReceiverId) -> bool) {
        self.state.remainders.retain(|receiver, _| exists(*receiver));
    }
}
