//! Which attacks a fighter can pick now: by range, cooldown, repeat limit, sequence and weight.
//!
//! The debugger shows the same [`SkipReason`]s that the pick goes by, so the two cannot differ.

use rand::Rng;
use smol_str::SmolStr;
use thiserror::Error;

use super::selection::Selection;
use crate::definition::{Attack, Effect, Facts, Summary};
use crate::fight::body::Facing;
use crate::fight::context::Context;
use crate::fight::observation::{Observation, TargetInfo};
use crate::spec::{AttackIndex, Selector};
use crate::summon::Summons;

/// Why one attack cannot be picked. Distances are pixels.
#[allow(missing_docs)]
#[derive(Clone, Debug, PartialEq, Error)]
pub enum SkipReason {
    #[error("its weight is 0")]
    ZeroWeight,
    #[error("there is nothing to heal")]
    Unhurt,
    #[error("only_if: {0} is false")]
    Condition(SmolStr),
    #[error("the fighter is still turning to its target")]
    NotFacing,
    #[error("its decoys still stand")]
    DecoysStand,
    #[error("it has as many summons as `max_alive` allows")]
    AllSummoned,
    #[error("only melee while the decoys stand")]
    CommittedToMelee,
    #[error("cooling down for {0:.2} s more")]
    CoolingDown(f64),
    #[error("under way, and then cooling down")]
    UnderWay,
    #[error("no target")]
    NoTarget,
    #[error("out of range: {distance:.0} px is nearer than {min:.0}")]
    TooNear { distance: f64, min: f64 },
    #[error("out of range: {distance:.0} px is farther than {max:.0}")]
    TooFar { distance: f64, max: f64 },
    #[error("the target is too high or too low")]
    NotLevel,
    #[error("the target is in another lane")]
    OffLane,
    #[error("a wall is in the way")]
    WalledOff,
    #[error("at the repeat limit of {0}")]
    RepeatLimit(u32),
    #[error("another has to come next")]
    NotItsTurn,
    #[error("no gem shows it")]
    NoGem,
}

/// All that a pick depends on, apart from where the target is.
#[derive(Clone, Copy)]
pub struct Picker<'a> {
    pub cx: Context<'a>,
    pub selection: &'a Selection,
    pub facts: &'a dyn Facts,
    pub facing: &'a Facing,
    /// The fighter's clock.
    pub time: f64,
    pub is_unhurt: bool,
    pub has_decoys: bool,
    pub summons: &'a Summons,
}

impl<'a> Picker<'a> {
    /// The attacks that a pick by weight chooses from. The repeat limit gives way when nothing else
    /// fits, or the fighter would stand for ever.
    pub fn pickable(&self, seen: &Observation) -> impl Iterator<Item = AttackIndex> {
        let fitting = move || {
            self.usable().filter(move |(_, it)| self.is_cooled(it) && self.is_in_range(it, seen))
        };
        let has_variety = fitting().any(|(_, attack)| !self.is_overused(attack));
        let allowed =
            fitting().filter(move |(_, attack)| !(has_variety && self.is_overused(attack)));
        allowed.map(|(index, _)| index)
    }

    pub fn pick_by_weight(&self, seen: &Observation, random: &mut impl Rng) -> Option<AttackIndex> {
        let last = self.pickable(seen).last()?;
        let weight = |attack: AttackIndex| self.cx.def.attack(attack).spec.weight;
        let mut roll = random.random::<f64>() * self.pickable(seen).map(weight).sum::<f64>();
        let rolled = self.pickable(seen).find(|attack| {
            roll -= weight(*attack);
            roll < 0.0
        });
        rolled.or(Some(last))
    }

    /// The attack that has to come next: the opening one, or the next of a sequence.
    pub fn due_attack(&self) -> Option<AttackIndex> {
        self.opening_attack().or_else(|| Some(self.cx.phase.attacks[self.next_in_sequence()?]))
    }

    pub fn opening_attack(&self) -> Option<AttackIndex> {
        let opening = self.cx.phase.spec.opening_attack.filter(|_| !self.selection.has_opened);
        opening.filter(|it| self.cx.def.attack(*it).only_if.allows(self.facts))
    }

    /// A sequence skips an attack that is of no use now, such as a heal at full health.
    pub fn next_in_sequence(&self) -> Option<usize> {
        let attacks = &Some(self.cx.phase)
            .filter(|it| it.spec.rhythm.selector == Selector::Sequence)?
            .attacks;
        let mut places =
            (0..attacks.len()).map(|step| (self.selection.cursor + step) % attacks.len());
        places.find(|place| self.why_unusable(self.cx.def.attack(attacks[*place])).is_none())
    }

    /// The phase's attacks that are of use now, wherever the target is.
    pub fn usable(&self) -> impl Iterator<Item = (AttackIndex, &'a Attack)> + Clone {
        self.cx.attacks().filter(|(_, attack)| self.why_unusable(attack).is_none())
    }

    pub fn why_unusable(&self, attack: &Attack) -> Option<SkipReason> {
        let summary = &attack.summary;
        match attack.only_if.false_part(self.facts) {
            _ if attack.spec.weight == 0.0 => Some(SkipReason::ZeroWeight),
            Some(part) => Some(SkipReason::Condition(part.clone())),
            None if summary.only_heals && self.is_unhurt => Some(SkipReason::Unhurt),
            None if summary.only_summons && self.has_all_summons(attack) => {
                Some(SkipReason::AllSummoned)
            }
            // A fighter with nothing else to do replaces its decoys.
            None if summary.only_places_decoys => (self.has_decoys
                && self.picks_any(|it| it.hurts))
            .then_some(SkipReason::DecoysStand),
            None => (!summary.is_melee && self.is_committed_to_melee())
                .then_some(SkipReason::CommittedToMelee),
        }
    }

    fn has_all_summons(&self, attack: &Attack) -> bool {
        attack.effects.iter().filter_map(Effect::summon).all(|it| self.summons.room_for(it) == 0)
    }

    /// Whether the phase has an attack for which the fighter need not face its target.
    pub fn attacks_at_any_angle(&self) -> bool {
        let opening = self.opening_attack().map(|it| &**self.cx.def.attack(it));
        self.cx.attacks().map(|(_, it)| it).chain(opening).any(|it| !it.spec.faces_target)
    }

    /// While its decoys stand, a fighter that has melee attacks uses only those. A gem caster does not.
    pub fn is_committed_to_melee(&self) -> bool {
        self.has_decoys && !self.cx.phase.uses_gems() && self.picks_any(|it| it.is_melee)
    }

    /// A shot or a scripted attack may cross a gap that the fighter cannot walk.
    pub fn why_out_of_range(&self, attack: &Attack, seen: &Observation) -> Option<SkipReason> {
        let Some(target) = &seen.target else { return Some(SkipReason::NoTarget) };
        let (distance, range) = (seen.offset_to(target).length(), attack.range);
        Some(match range.contains(distance) {
            _ if attack.summary.hurts && seen.is_target_on_head(*self.cx.body) => return None,
            false if distance < range.min => SkipReason::TooNear { distance, min: range.min },
            false => SkipReason::TooFar { distance, max: range.max },
            true if !is_level_with(attack, seen, target) => SkipReason::NotLevel,
            true if attack.summary.hurts
                && attack.spec.faces_target
                && !attack.summary.moves_or_aims
                && !self
                    .cx
                    .traits
                    .shares_a_lane(self.cx.plane, target.position - seen.position) =>
            {
                SkipReason::OffLane
            }
            true if attack.summary.needs_a_clear_way
                && seen.is_walled_off(target, self.cx.body) =>
            {
                SkipReason::WalledOff
            }
            // With no attack at any angle, the fighter as a whole waits until it has turned.
            true if self.cx.phase.turn_speed().is_some()
                && attack.spec.faces_target
                && !self.facing.can_attack_along(seen.offset_to(target))
                && self.attacks_at_any_angle() =>
            {
                SkipReason::NotFacing
            }
            true => return None,
        })
    }

    pub fn is_in_range(&self, attack: &Attack, seen: &Observation) -> bool {
        self.why_out_of_range(attack, seen).is_none()
    }

    /// Whether some attack could be picked, if the target were in its range.
    pub fn has_a_ready_attack(&self) -> bool {
        match self.due_attack() {
            Some(due) => self.is_cooled(self.cx.def.attack(due)),
            None => self.usable().any(|(_, it)| self.is_cooled(it)),
        }
    }

    pub fn is_cooled(&self, attack: &Attack) -> bool {
        self.selection.cooldown_left(attack, self.time).is_none()
    }

    pub fn is_overused(&self, attack: &Attack) -> bool {
        let limit = self.cx.phase.spec.max_repeats;
        limit > 0 && self.selection.repeats_of(attack) >= limit
    }

    fn picks_any(&self, is_wanted: fn(&Summary) -> bool) -> bool {
        self.cx.attacks().any(|(_, attack)| attack.spec.weight > 0.0 && is_wanted(&attack.summary))
    }
}

/// Whether `target` is neither too high nor too low for `attack`.
pub(super) fn is_level_with(attack: &Attack, seen: &Observation, target: &TargetInfo) -> bool {
    let heights = target.extent.heights.shifted(target.position.y - seen.position.y);
    let Some(radius) = attack.summary.burst_radius else {
        return attack.summary.heights.intersection(heights).is_some();
    };
    // A burst is round, so it is lower towards its rim, and the target may be round too.
    let corner = target.extent.radius.min(heights.length() / 2.0);
    let distance = seen.offset_to(target).length() - (target.extent.radius - corner);
    let shrinkage = match (radius + corner).powi(2) - distance.max(0.0).powi(2) {
        square if square > 0.0 => radius + corner - square.sqrt(),
        _ => 0.0,
    };
    attack.summary.heights.grown(-shrinkage).intersection(heights).is_some()
}
