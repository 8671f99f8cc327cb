//! What a designer authored, compiled against the scene and made safe to run.
//!
//! Compiling never fails: each mistake becomes a [`Problem`] and a harmless stand-in.

mod attack;
mod chain;
mod clip;
mod kind;
mod phase;
mod pool;
mod repertoire;
mod rhythm;
mod timeline;

use std::sync::Arc;

pub use attack::{Attack, Beats, HitVolume};
pub use chain::MAX_LOOPS;
pub use clip::Clip;
pub use kind::{Kind, MAX_DECOYS, MAX_SPLIT, Shots};
pub use phase::{Entry, Phase};
pub use pool::Pool;
pub use repertoire::Occasion;
pub use rhythm::{MAX_AIR_ATTACKS, Relocation, Rhythm};
pub use timeline::{FALLBACK_LENGTH, Segment, Timeline};

use crate::crowd::MAX_SPACING;
use crate::math::{Extent, Plane};
use crate::spec::{AttackIndex, FighterSpec, Scene, Traits};
use crate::validation::{self, Fault, Problem, Report, Subject};

/// The most phases that a fighter may have.
pub const MAX_PHASES: usize = 256;
/// The most attacks that a fighter may have.
pub const MAX_ATTACKS: usize = 1024;

/// A fighter that is ready to run. Immutable, so any number of fights can share one.
#[derive(Debug, PartialEq)]
pub struct Definition {
    /// The settings that hold in every phase.
    pub traits: Traits,
    /// Where the fighter can go.
    pub plane: Plane,
    /// The fighter's own size.
    pub body: Extent,
    /// Whether its body would bump into another like it.
    pub collides_with_its_kind: bool,
    /// What it plays as the fight begins, if anything.
    pub intro: Option<Arc<Timeline>>,
    attacks: Vec<Arc<Attack>>,
    /// In slot order, and never empty.
    phases: Vec<Phase>,
}

impl Definition {
    /// Compiles `spec` for `scene`, and lists what the designer should fix.
    pub fn compile(spec: &FighterSpec, scene: &Scene) -> (Self, Vec<Problem>) {
        let mut report = Report::default();
        let mut fighter = report.on(&spec.label);
        for (what, count, limit) in [
            ("phases", spec.phases.len(), MAX_PHASES),
            ("attacks", spec.attacks.len(), MAX_ATTACKS),
        ] {
            if count > limit {
                fighter.add(Fault::TooMany { what, count, limit });
            }
        }
        let traits = checked_traits(spec.traits, &mut fighter);
        let phases = phase::compile_all(spec, scene, &mut report);
        let first_form = scene.in_form(&phases[0].form);
        let intro = Clip::find(
            &first_form,
            "animation_intro",
            &spec.animation_intro,
            &mut report.on(&spec.label),
        );
        let intro =
            Some(Segment::once(intro, traits.intro_time)).filter(|intro| intro.length > 0.0);
        let attacks = spec.attacks.iter().take(MAX_ATTACKS).enumerate();
        let attacks = attacks.map(|(index, attack)| {
            let index = AttackIndex(index);
            let is_follow_up = || {
                spec.attacks
                    .iter()
                    .flat_map(|it| &it.follow_ups)
                    .flatten()
                    .any(|it| it.attack == index)
            };
            let shows_clips = phases.iter().any(|phase| phase.shows(index)) || is_follow_up();
            let subject = &mut report.on(&attack.label);
            Arc::new(Attack::compile(
                index,
                attack,
                &scene.in_form(&attack.form_path),
                shows_clips,
                subject,
            ))
        });
        let definition = Self {
            traits,
            plane: scene.plane,
            body: scene.body.unwrap_or_default(),
            collides_with_its_kind: scene.collides_with_its_kind,
            intro: intro.map(|intro| Arc::new(Timeline(vec![intro]))),
            attacks: attacks.collect(),
            phases,
        };
        validation::cross_check(spec, scene, &definition, &mut report);
        (definition, report.into_problems())
    }

    /// One of this definition's attacks.
    pub fn attack(&self, index: AttackIndex) -> &Arc<Attack> {
        &self.attacks[index.0]
    }

    /// The attack that stands here for one of another definition: the one with its id, and if several
    /// have that, the one in its place.
    pub fn counterpart(&self, attack: &Attack) -> Option<&Arc<Attack>> {
        self.attack_named(&attack.id, attack.index)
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
    pub fn phase(&self, slot: usize) -> &Phase {
        let up_to_slot = self.phases.partition_point(|phase| phase.slot <= slot);
        &self.phases[up_to_slot.saturating_sub(1)]
    }

    /// The phases that come after `slot`.
    pub fn phases_after(&self, slot: usize) -> &[Phase] {
        &self.phases[self.phases.partition_point(|phase| phase.slot <= slot)..]
    }
}

fn checked_traits(mut traits: Traits, fighter: &mut Subject) -> Traits {
    const DEFAULT: Traits = Traits::DEFAULT;
    traits.max_health = fighter.positive("max_health", traits.max_health, DEFAULT.max_health);
    validation::require_non_negative!(fighter, traits, DEFAULT => gravity, leash_radius,
        intro_time, aggro_radius, spacing, stagger_time, poise, invulnerable_time,
        apply_hit_knockback, knockback_taken, damage_multiplier, speed_multiplier,
        cooldown_multiplier);
    traits.spacing = fighter.at_most("spacing", traits.spacing, MAX_SPACING, DEFAULT.spacing);
    traits
}
