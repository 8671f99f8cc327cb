//! What keeps a fighter from attacking, or an attack from being picked. Selection heeds these, and
//! a debugger shows them, so the two cannot differ.

use thiserror::Error;

use super::approach::Gait;
use super::awareness::Awareness;
use super::selection::FACING_TO_ATTACK_COS;
use super::state::Activity;
use super::{Fight, Observation, Sighting, State};
use crate::cover;
use crate::definition::{Attack, Kind};
use crate::math::time::reached;
use crate::world::World;

/// Why a fighter picks no attack at all. Times are the seconds that are left.
#[allow(missing_docs)] // The messages are the documentation.
#[derive(Clone, Copy, Debug, PartialEq, Error)]
pub enum Hold {
    #[error("it is in {}", .0.name())]
    Busy(State),
    #[error("auto_attack is off")]
    Manual,
    #[error("it has no target")]
    NoTarget,
    #[error("it has not noticed its target")]
    Unaware,
    #[error("it disengages for {0:.2} s more")]
    Disengaging(f64),
    #[error("its gems are not ready")]
    Gems,
    #[error("it rests for {0:.2} s more")]
    Resting(f64),
    #[error("a wall hides its target")]
    Hidden,
    #[error("it has to relocate first")]
    MustRelocate,
    #[error("it is still turning to its target")]
    Turning,
    #[error("others hold the attack tokens")]
    NoToken,
}

/// Why one attack cannot be picked. Distances are pixels.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Error)]
pub enum Obstacle {
    #[error("its weight is 0")]
    Weightless,
    #[error("there is nothing to heal")]
    Unhurt,
    #[error("its decoys still stand")]
    RingStands,
    #[error("only melee while the decoys stand")]
    CommittedToMelee,
    #[error("cooling down for {0:.2} s more")]
    CoolingDown(f64),
    #[error("under way, and then cooling down")]
    UnderWay,
    #[error("no target")]
    NoTarget,
    #[error("out of band: {distance:.0} px is nearer than {min:.0}")]
    TooNear { distance: f64, min: f64 },
    #[error("out of band: {distance:.0} px is farther than {max:.0}")]
    TooFar { distance: f64, max: f64 },
    #[error("the target is too high or too low")]
    NotLevel,
    #[error("a wall is in the way")]
    WalledOff,
    #[error("at the repeat limit of {0}")]
    RepeatLimit(u32),
    #[error("another has to come next")]
    NotItsTurn,
    #[error("no gem shows it")]
    NotInHand,
}

impl Fight {
    pub(super) fn hold(&self, seen: &Observation) -> Option<Hold> {
        let Activity::Roam { rested, gait } = &self.state.activity else {
            return Some(Hold::Busy(self.state()));
        };
        let Some(target) = &seen.target else { return Some(Hold::NoTarget) };
        let (traits, casts) = (&self.def.traits, self.casts_gems());
        let is_facing =
            || self.state.movement.alignment(seen.offset_to(target)) >= FACING_TO_ATTACK_COS;
        Some(match gait {
            _ if !traits.auto_attack => Hold::Manual,
            _ if !matches!(self.state.awareness, Awareness::Tracking(_)) => Hold::Unaware,
            Gait::Disengage { until, .. } if !reached(*rested, *until) => {
                Hold::Disengaging(until - rested)
            }
            _ if casts && !self.are_gems_ready() => Hold::Gems,
            _ if !casts && !reached(*rested, self.attack_cooldown()) => {
                Hold::Resting(self.attack_cooldown() - rested)
            }
            _ if traits.line_of_sight && target.hidden => Hold::Hidden,
            _ if self.state.rhythm.must_relocate => Hold::MustRelocate,
            _ if self.phase().rhythm.turn_speed.is_some() && !is_facing() => Hold::Turning,
            _ => return None,
        })
    }

    /// Why `attack` makes no sense now, wherever the target is.
    pub(super) fn objection(&self, attack: &Attack) -> Option<Obstacle> {
        match attack.kind {
            _ if attack.weight == 0.0 => Some(Obstacle::Weightless),
            Kind::Heal { .. } if self.state.health == self.def.traits.max_health => {
                Some(Obstacle::Unhurt)
            }
            Kind::Clone { .. } => self.waits_for_ring().then_some(Obstacle::RingStands),
            _ => (!attack.kind.is_melee() && self.is_committed_to_melee())
                .then_some(Obstacle::CommittedToMelee),
        }
    }

    /// Why the target is not where `attack` is picked. A shot or a scripted attack may cross what
    /// feet cannot.
    pub(super) fn misplacement(&self, attack: &Attack, seen: &Observation) -> Option<Obstacle> {
        let Some(target) = &seen.target else { return Some(Obstacle::NoTarget) };
        let (distance, band) = (seen.offset_to(target).length(), attack.band);
        Some(match band.contains(distance) {
            _ if attack.kind.hurts() && seen.is_ridden(self.def.body) => return None,
            false if distance < band.min => Obstacle::TooNear { distance, min: band.min },
            false => Obstacle::TooFar { distance, max: band.max },
            true if !is_level_with(attack, seen, target) => Obstacle::NotLevel,
            true if attack.needs_a_clear_way() && seen.is_walled_off(target) => Obstacle::WalledOff,
            true => return None,
        })
    }

    /// Whether [`look_for_cover`](Self::look_for_cover) could find any that matters.
    pub fn minds_cover(&self, seen: &Observation) -> bool {
        let is_in_reach = |target: Sighting| {
            let distance = seen.offset_to(&target).length();
            self.phase_attacks()
                .any(|(_, attack)| attack.needs_a_clear_way() && distance <= attack.band.max)
        };
        !self.def.traits.hits_through_walls
            && self.destination().is_some()
            && seen.target.is_some_and(is_in_reach)
    }

    /// Notes in `seen` whether a wall would stop a swing at the target.
    pub fn look_for_cover(&self, seen: &mut Observation, world: &mut impl World) {
        let eye = seen.position + self.def.body.middle();
        seen.has_cover =
            seen.target.is_some_and(|target| cover::hides(eye, target.bounds(), world));
    }
}

pub(super) fn is_level_with(attack: &Attack, seen: &Observation, target: &Sighting) -> bool {
    let heights = target.extent.heights.shifted(target.position.y - seen.position.y);
    let Kind::Burst { radius } = attack.kind else {
        return attack.heights.intersection(heights).is_some();
    };
    // A burst is round, so it is lower towards its rim, and the target may be round too.
    let corner = target.extent.radius.min(heights.length() / 2.0);
    let distance = seen.offset_to(target).length() - (target.extent.radius - corner);
    let shrinkage = match (radius + corner).powi(2) - distance.max(0.0).powi(2) {
        square if square > 0.0 => radius + corner - square.sqrt(),
        _ => 0.0,
    };
    attack.heights.grown(-shrinkage).intersection(heights).is_some()
}
