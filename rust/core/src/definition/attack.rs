//! A compiled attack: its timeline of effects and clips, and when it is picked.

use std::sync::Arc;

use glam::DVec3;
use smol_str::SmolStr;

use super::condition::{Condition, FactSet};
use super::effect::Effect;
use super::hazard::Hazard;
use super::rule_id::RuleId;
use super::strike::Strike;
use super::timeline::{Clip, Timeline};
use crate::math::Span;
use crate::math::time::reached;
use crate::spec::{AttackIndex, AttackSpec, EffectSpec, FollowUp, PhaseSpec};

/// One value for each beat of an attack: windup, active, recover.
pub type Beats<T> = [T; 3];

/// Whose timeline an [`Attack`] is. Effects outside attacks run on one that is active for ever.
#[derive(Clone, Debug, PartialEq)]
pub enum Owner {
    /// An attack that the designer authored.
    Moveset,
    /// The effects of the phase in this slot.
    Phase(usize),
    /// The effects of this rule.
    Rule(RuleId),
    /// One effect that a script runs.
    Script(Arc<EffectSpec>),
}

/// An attack that is ready to run.
#[derive(Clone, Debug, PartialEq)]
pub struct Attack {
    /// Its position in the definition that it was compiled for.
    pub index: AttackIndex,
    /// Its name in requests. Attacks with the same id share a cooldown and a repeat count.
    pub id: SmolStr,
    /// Whose timeline it is.
    pub owner: Owner,
    /// What the designer authored, with each bad number replaced. A field that needs no compiling
    /// is read from here.
    pub spec: AttackSpec,
    /// What the attack does: the effects of its kind, and then its own.
    pub effects: Vec<Effect>,
    /// What follows from those.
    pub summary: Summary,
    /// It is picked only while this holds.
    pub only_if: Condition,
    /// It is cancelled when this holds.
    pub cancel_if: Condition,
    /// The clips that play at their own speed in place of `clips`: a chain, or one for the whole attack.
    pub chain: Option<Timeline>,
    /// The clip for when a hit cancels the attack, or the fighter steps on its own trap.
    pub cancel_clip: Option<Clip>,
    /// The first of these that fits comes next.
    pub follow_ups: Vec<FollowUp<Condition>>,
    /// Seconds, before a phase scales them.
    pub times: Beats<f64>,
    /// The clip of each beat that has one.
    pub clips: Beats<Option<Clip>>,
    /// The ground distances at which the attack is picked.
    pub range: Span,
}

/// What the rules have to know about an attack's effects as a whole.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Summary {
    /// The attack is picked only for a target that reaches into these heights.
    pub heights: Span,
    /// If all that it does is a blast around the fighter, the radius of that.
    pub burst_radius: Option<f64>,
    /// The distances that it covers, if those are known.
    pub covered: Option<Span>,
    /// Whether it can hit anyone.
    pub hurts: bool,
    /// Whether it hits with a hitbox or an arc.
    pub is_melee: bool,
    /// Whether a wall between the fighter and the target makes it pointless.
    pub needs_a_clear_way: bool,
    /// Whether it heals, and does nothing else to the fight.
    pub only_heals: bool,
    /// Whether it places decoys, and hits nobody.
    pub only_places_decoys: bool,
    /// Whether it summons scenes, and hits nobody.
    pub only_summons: bool,
    /// The effect that also hits a target that stands on the fighter's head. A shot or a beam is
    /// aimed at the target instead.
    pub overhead: Option<usize>,
    /// How far from the fighter's origin its telegraphs can be, if it only swings and moves a known way.
    pub reach: Option<f64>,
    /// Whether it has to ask the world anything before the fighter moves.
    pub needs_world: bool,
    /// Whether it has a guard.
    pub guards: bool,
    /// Whether it has one that hides the fighter.
    pub hides: bool,
    /// Whether it has a strike.
    pub strikes: bool,
    /// Whether it changes a multiplier.
    pub adjusts: bool,
    /// Whether it has a move or an aim.
    pub moves_or_aims: bool,
    /// Whether it has a wait.
    pub waits: bool,
    /// The indices of its teleports, and of the other effects that a tick runs, in that order.
    pub run_order: [Vec<usize>; 2],
    /// The facts that its conditions read.
    pub reads: FactSet,
    /// The sorts of its effects, by which a snapshot is known to fit.
    pub signature: SmolStr,
}

impl Attack {
    /// The times of the beats under the scales of a phase with this `spec`.
    pub fn times_in(&self, spec: &PhaseSpec) -> Beats<f64> {
        let [windup, active, recover] = self.times;
        [windup * spec.windup_scale, active, recover * spec.recover_scale]
    }

    /// The part of the attack's range from which it touches a standing target of `target_radius`.
    pub fn strike_range(&self, target_radius: f64) -> Span {
        let touching = self.summary.covered.map(|covered| covered.grown(target_radius));
        touching.and_then(|touching| touching.intersection(self.range)).unwrap_or(self.range)
    }

    /// Its strikes.
    pub fn strikes(&self) -> impl Iterator<Item = &Strike> {
        self.effects.iter().filter_map(Effect::strike)
    }

    /// The hazards that it emits.
    pub fn hazards(&self) -> impl Iterator<Item = &Hazard> {
        self.effects.iter().filter_map(Effect::hazard)
    }

    /// How far its moves are known to have carried the fighter by `time`, in the fighter's own space.
    pub fn travel(&self, time: f64) -> DVec3 {
        let moves = self.effects.iter().filter(|it| !it.only_if.is_set());
        moves.filter_map(|it| it.movement()?.travel(&it.schedule, time)).sum()
    }

    /// Whether it hurts with anything that starts at `time` or later.
    pub fn hits_from(&self, time: f64) -> bool {
        let harmful = self.effects.iter().filter(|it| it.on_hit().is_some());
        harmful.filter_map(|it| it.schedule.first()).any(|it| reached(it.min, time))
    }

    /// The beats, first and last, that play one pass of the clip of `beat` between them.
    pub fn beats_sharing_clip(&self, beat: usize) -> (usize, usize) {
        Self::beats_sharing(&self.clips, beat)
    }

    pub(crate) fn beats_sharing(clips: &Beats<Option<Clip>>, beat: usize) -> (usize, usize) {
        let same = |other: &&Option<Clip>| **other == clips[beat];
        let before = clips[..beat].iter().rev().take_while(same).count();
        let after = clips[beat + 1..].iter().take_while(same).count();
        (beat - before, beat + after)
    }
}
