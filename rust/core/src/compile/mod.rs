//! Compiles a spec against its scene into a [`Definition`], and lists the designer's mistakes.
//!
//! Compiling never fails: each mistake becomes a [`Problem`] and a harmless stand-in.

mod attack;
mod chain;
mod clip;
mod condition;
mod effect;
mod gait;
mod hazard;
mod meter;
mod phase;
mod presets;
mod rig_motion;
mod rule;
mod schedule;
mod setting;
mod summary;
mod timeline;
mod validation;

use std::sync::Arc;

pub use chain::MAX_LOOPS;
pub use condition::{ConditionError, MAX_CONDITION_DEPTH, MAX_CONDITION_LENGTH};
pub use effect::{MAX_ALIVE, MAX_SUMMON_COUNT};
pub use hazard::{MAX_NESTED_HAZARDS, MAX_NESTING};
pub use phase::MAX_AIR_ATTACKS;
pub use rule::MAX_RULES;
pub use schedule::MAX_REPEATS;
pub use setting::{MAX_EFFECTS, MAX_SPLIT};
pub(crate) use timeline::blank;
pub use validation::{Fault, Problem, check_target, misspellings};

use self::validation::Report;
use crate::crowd::MAX_SPACING;
use crate::definition::{Clip, Definition, FactSet, Rule, Segment, Timeline};
use crate::spec::{AttackIndex, FighterSpec, Scene, Traits};

/// The most phases that a fighter may have.
pub const MAX_PHASES: usize = 256;
/// The most attacks that a fighter may have.
pub const MAX_ATTACKS: usize = 1024;

impl Definition {
    /// Compiles `spec` for `scene`, and lists what the designer should fix.
    ///
    /// ```
    /// use bosskit_core::Definition;
    /// use bosskit_core::spec::{AttackIndex, AttackSpec, FighterSpec, PhaseSpec, Scene};
    ///
    /// let swipe = AttackSpec { label: "swipe.tres".into(), damage: -5.0, ..AttackSpec::DEFAULT };
    /// let phase = PhaseSpec { attacks: vec![Some(AttackIndex(0))], ..PhaseSpec::DEFAULT };
    /// let spec = FighterSpec { attacks: vec![swipe], phases: vec![Some(phase)], ..FighterSpec::DEFAULT };
    ///
    /// let (definition, problems) = Definition::compile(&spec, &Scene::default());
    /// assert!(problems[0].to_string().starts_with("swipe.tres: `damage` is -5"));
    /// assert_eq!(definition.attack(AttackIndex(0)).spec.damage, 1.0);
    /// ```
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
        let mut traits = spec.traits;
        fighter.check(&mut traits);
        traits.spacing =
            fighter.at_most("spacing", traits.spacing, MAX_SPACING, Traits::DEFAULT.spacing);
        let mut tag_multipliers = spec.tag_multipliers.clone();
        for (_, it) in &mut tag_multipliers {
            *it = fighter.non_negative("tag_multipliers", *it, 1.0);
        }
        let meters = meter::Meters::compile(spec, scene, &mut report);
        let mut phases = phase::compile_all(spec, scene, &mut report);
        phases.iter_mut().for_each(|it| it.meters = meters.in_phase(&it.spec.rhythm));
        let rule_ids = rule::compile_all(spec, &mut phases, scene, &mut report);
        let first_form = scene.in_form(&phases[0].spec.form_path);
        let fighter = &mut report.on(&spec.label);
        let intro = Clip::find(&first_form, "animation_intro", &spec.animation_intro, fighter);
        let contact_if = fighter.condition("contact_if", &spec.contact_if);
        let intro =
            Some(Segment::once(intro, traits.intro_time)).filter(|intro| intro.length > 0.0);
        let attacks = spec.attacks.iter().take(MAX_ATTACKS).enumerate();
        let attacks = attacks.map(|(index, attack)| {
            let index = AttackIndex(index);
            let mut follow_ups = spec.attacks.iter().flat_map(|it| &it.follow_ups).flatten();
            let shows_clips = phases.iter().any(|phase| phase::shows(phase, index))
                || follow_ups.any(|it| it.attack == index);
            let (scene, subject) =
                (scene.in_form(&attack.form_path), &mut report.on(&attack.label));
            Arc::new(attack::compile(index, attack, &scene, shows_clips, subject))
        });
        let attacks: Vec<_> = attacks.collect();
        let hurtboxes = scene.hurtbox_conditions.iter();
        let hurtbox_conditions: Vec<_> = hurtboxes
            .map(|[name, text]| (text.clone(), report.on(name).condition("only_if", text)))
            .collect();
        let timelines = attacks.iter().chain(phases.iter().flat_map(|it| &it.effects));
        let others = phases
            .iter()
            .map(|it| &it.entry.condition)
            .chain(hurtbox_conditions.iter().map(|it| &it.1))
            .chain([&contact_if]);
        let of_meters = phases[0].meters.iter().flat_map(|it| [&it.only_if, &it.per_second_factor]);
        let of_rules = phases.iter().flat_map(|it| it.rules.iter()).map(Rule::reads);
        let definition = Self {
            rule_reads: of_rules.fold(FactSet::of(of_meters), FactSet::union),
            rule_ids,
            tag_multipliers,
            reads: timelines.map(|it| it.summary.reads).fold(FactSet::of(others), FactSet::union),
            hurtbox_conditions,
            contact_if,
            hit_mask: scene.hit_mask,
            traits,
            plane: scene.plane,
            body: phases[0].body,
            collides_with_its_kind: scene.collides_with_its_kind,
            hooks: scene.hooks,
            intro: intro.map(|intro| Arc::new(Timeline(vec![intro]))),
            attacks,
            phases,
        };
        validation::cross_check(spec, scene, &definition, &mut report);
        (definition, report.into_problems())
    }
}
