//! A compiled fighter: immutable, safe to run, and shared by equal fighters.

mod attack;
mod condition;
mod directions;
mod effect;
mod gait;
mod hazard;
mod movement;
mod moveset;
mod phase;
mod pool;
mod rule;
mod rule_id;
mod schedule;
mod strike;
mod timeline;
mod trajectory;

use std::sync::Arc;

pub use attack::{Attack, Beats, Owner, Summary};
pub use condition::{Condition, Fact, FactSet, FactTable, Facts, MAX_METERS};
pub(crate) use condition::{Expression, Operator, Overridden};
pub use directions::{Direction, Directions};
pub use effect::{Action, Effect, Stat};
pub(crate) use effect::{Stage, signature};
pub use gait::Gait;
pub use hazard::{Emit, Hazard, HazardAction, HazardEffect, Role};
pub(crate) use hazard::{LONGEST_WARNING, MOST_SPEED_JITTER};
pub use movement::{Move, MoveKind};
pub use moveset::Occasion;
pub use phase::{Entry, Phase};
pub use pool::Pool;
pub use rule::{Counted, Meter, Rule};
pub use rule_id::RuleId;
pub(crate) use schedule::FOR_EVER;
pub use schedule::{Beat, Occurrences, Schedule};
use smol_str::SmolStr;
pub use strike::{Carrier, HitVolume, OnHit, Strike, StrikeKind, Sweep, VolumePose};
pub use timeline::{Clip, FALLBACK_LENGTH, Segment, Timeline};
pub use trajectory::Trajectory;

use crate::math::{Extent, Plane};
use crate::spec::{AttackIndex, ScriptHooks, Traits};

/// A fighter that is ready to run. [`Definition::compile`] makes one.
#[derive(Clone, Debug, PartialEq)]
pub struct Definition {
    /// The traits that a fight starts with. [`Fight::traits`](crate::Fight::traits) has those in force.
    pub traits: Traits,
    /// The view that it fights in.
    pub plane: Plane,
    /// The size of its first form's body.
    pub body: Extent,
    /// Whether its body would collide with another like it.
    pub collides_with_its_kind: bool,
    /// The hooks that its script has.
    pub hooks: ScriptHooks,
    /// The clip that it plays as the fight begins.
    pub intro: Option<Arc<Timeline>>,
    /// The facts that any of its conditions reads, apart from those of its rules and meters.
    pub reads: FactSet,
    /// The facts that those read.
    pub rule_reads: FactSet,
    /// Each of its rules, by index.
    pub(crate) rule_ids: Vec<RuleId>,
    pub(crate) tag_multipliers: Vec<(SmolStr, f64)>,
    /// The `only_if` of each of its hurtboxes, with its text.
    pub(crate) hurtbox_conditions: Vec<(SmolStr, Condition)>,
    /// Touching it hurts only while this holds.
    pub(crate) contact_if: Condition,
    /// The layers that it hits, or 0 to work them out.
    pub(crate) hit_mask: u32,
    pub(crate) attacks: Vec<Arc<Attack>>,
    /// In slot order, and never empty.
    pub(crate) phases: Vec<Phase>,
}

impl Definition {
    /// One of this definition's attacks.
    pub fn attack(&self, index: AttackIndex) -> &Arc<Attack> {
        &self.attacks[index.0]
    }

    /// This definition's version of an attack from another: the one with the same id, and if several
    /// have that, the one in its place. The timeline of a rule or of a script has none.
    pub fn counterpart(&self, attack: &Attack) -> Option<&Arc<Attack>> {
        match attack.owner {
            Owner::Moveset => self.attack_named(&attack.id, attack.index),
            Owner::Phase(slot) => {
                self.phase(slot).effects.iter().find(|it| it.owner == attack.owner)
            }
            Owner::Rule(_) | Owner::Script(_) => None,
        }
    }

    /// What a hit with these `tags` is multiplied by.
    pub fn tag_multiplier(&self, tags: &[SmolStr]) -> f64 {
        self.tag_multipliers.iter().filter(|(tag, _)| tags.contains(tag)).map(|it| it.1).product()
    }

    /// The attack with this `id`. If several have that, it is the one at `index`.
    pub fn attack_named(&self, id: &str, index: AttackIndex) -> Option<&Arc<Attack>> {
        let in_place = self.attacks.get(index.0).into_iter();
        in_place.chain(&self.attacks).find(|candidate| candidate.id == id)
    }

    /// Every attack, with its index.
    pub fn attacks(&self) -> impl Iterator<Item = (AttackIndex, &Attack)> {
        let attacks = self.attacks.iter().enumerate();
        attacks.map(|(index, attack)| (AttackIndex(index), attack.as_ref()))
    }

    /// Every phase, in order.
    pub fn phases(&self) -> &[Phase] {
        &self.phases
    }

    /// The shares of health at which phases start, highest first.
    pub fn thresholds(&self) -> impl Iterator<Item = f64> {
        self.phases.iter().filter_map(|phase| phase.entry.health_ratio)
    }

    /// The phase in `slot`; if that is empty, the one before it, or else the first.
    #[inline]
    pub fn phase(&self, slot: usize) -> &Phase {
        // Each tick asks many times, and few lists have an empty slot.
        let in_place = self.phases.get(slot).filter(|phase| phase.slot == slot);
        in_place.unwrap_or_else(|| self.phase_up_to(slot))
    }

    #[cold]
    fn phase_up_to(&self, slot: usize) -> &Phase {
        let count = self.phases.partition_point(|phase| phase.slot <= slot);
        &self.phases[count.saturating_sub(1)]
    }

    /// The phases that come after `slot`.
    pub fn phases_after(&self, slot: usize) -> &[Phase] {
        &self.phases[self.phases.partition_point(|phase| phase.slot <= slot)..]
    }
}
