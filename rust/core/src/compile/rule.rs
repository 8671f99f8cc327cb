//! Compiles the rules of a fighter and of its phases, and those that fatigue and knockdown come to.

use std::sync::Arc;

use smol_str::{SmolStr, format_smolstr};

use super::meter::{BUILT_IN, BuiltIn};
use super::validation::{Fault, Report, Subject};
use super::{MAX_ATTACKS, timeline};
use crate::definition::{Action, Clip, Counted, Effect, Owner, Phase, Rule, RuleId, Stat};
use crate::spec::{FighterSpec, RelocationKind, RuleSpec, Scene, Trigger};

/// The most rules in one list.
pub const MAX_RULES: usize = 100;

/// Gives each of the `phases` its rules, and returns the id of every rule, by index.
pub(super) fn compile_all(
    fighter: &FighterSpec,
    phases: &mut [Phase],
    scene: &Scene,
    report: &mut Report,
) -> Vec<RuleId> {
    let mut ids = Vec::new();
    let (mut authored, mut built_in) = (Vec::new(), Vec::new());
    for phase in phases {
        let form = &phase.spec.form_path;
        let mut list = List { fighter, form, scene: &scene.in_form(form), ids: &mut ids };
        let own = fighter.phases.get(phase.slot).and_then(Option::as_ref);
        if phase.moveset == phase.slot {
            authored = list.compile(&fighter.rules, None, &mut report.on(&fighter.label));
            let subject = &mut report.on(&fighter.label);
            built_in =
                Vec::from_iter(BUILT_IN.iter().filter_map(|it| list.built_in(it, phase, subject)));
        }
        if let Some(own) = own {
            authored.extend(list.compile(&own.rules, Some(phase.slot), &mut report.on(&own.label)));
        }
        phase.rules = authored.iter().chain(&built_in).cloned().collect();
    }
    ids
}

/// What the rules of one phase are compiled against.
struct List<'a> {
    fighter: &'a FighterSpec,
    form: &'a SmolStr,
    scene: &'a Scene,
    ids: &'a mut Vec<RuleId>,
}

impl List<'_> {
    fn compile(
        &mut self,
        specs: &[Option<RuleSpec>],
        phase: Option<usize>,
        subject: &mut Subject,
    ) -> Vec<Rule> {
        if specs.len() > MAX_RULES {
            subject.add(Fault::TooMany { what: "rules", count: specs.len(), limit: MAX_RULES });
        }
        let compile_slot = |(slot, spec): (usize, &Option<RuleSpec>)| {
            let Some(spec) = spec else {
                subject.add(Fault::EmptySlot { field: "rules", slot });
                return None;
            };
            let text = format_smolstr!("{} {}", spec.on, spec.only_if);
            let subject = &mut subject.in_entry(("rules", slot, "Rule"));
            let rule = self.rule(RuleId { phase, slot: Some(slot), text }, spec.clone(), subject);
            check(&rule, spec, subject);
            Some(rule)
        };
        specs.iter().take(MAX_RULES).enumerate().filter_map(compile_slot).collect()
    }

    /// The rule that opens a punish window when a built-in `meter` is full, if `phase` uses that.
    fn built_in(&mut self, meter: &BuiltIn, phase: &Phase, subject: &mut Subject) -> Option<Rule> {
        let full = Some((meter.max_value)(&phase.spec.rhythm)).filter(|it| *it > 0.0)?;
        let is_fatigue = meter.counts == Counted::Attacks;
        let spec = RuleSpec {
            on: if is_fatigue { Trigger::AttackEnded } else { Trigger::Damaged },
            only_if: format_smolstr!("{} >= {full:?}", meter.id),
            ..RuleSpec::DEFAULT
        };
        let id = RuleId { phase: Some(phase.slot), slot: None, text: meter.field.into() };
        let relocates = is_fatigue && phase.spec.relocation.kind == RelocationKind::Submerge;
        Some(Rule { punishes: true, relocates, ..self.rule(id, spec, subject) })
    }

    fn rule(&mut self, id: RuleId, mut spec: RuleSpec, subject: &mut Subject) -> Rule {
        subject.check(&mut spec);
        spec.chance = subject.at_most("chance", spec.chance, 1.0, 1.0);
        if !spec.on.has_a_hit() {
            spec.tags.clear();
        }
        let index = self.ids.iter().position(|it| *it == id).unwrap_or(self.ids.len());
        self.ids.extend((index == self.ids.len()).then(|| id.clone()));
        let effects = std::mem::take(&mut spec.effects);
        let timeline = timeline::background(Owner::Rule(id.clone()), effects, self.scene, subject);
        let instant = timeline.effects.iter().enumerate().filter(|(_, it)| is_instant(it));
        let attacks = || spec.attack.iter().copied().filter(|it| it.0 < MAX_ATTACKS);
        let in_this_form = attacks().find(|it| self.fighter.attacks[it.0].form_path == *self.form);
        Rule {
            index,
            id,
            only_if: subject.condition("only_if", &spec.only_if),
            instant: instant.map(|(index, _)| index).collect(),
            timeline: Arc::new(timeline),
            attack: in_this_form.or_else(|| attacks().next()),
            punishes: spec.punish_time > 0.0,
            punish_clip: Clip::find(
                self.scene,
                "animation_punish",
                &spec.animation_punish,
                subject,
            ),
            relocates: false,
            spec,
        }
    }
}

/// Whether `effect` happens once, at the start, and needs nothing from the world.
fn is_instant(effect: &Effect) -> bool {
    let Some(span) = effect.schedule.first() else { return false };
    let is_brief = match effect.action {
        Action::Adjust(stat, _) => {
            !stat.is_a_multiplier() && (span.max == 0.0 || !effect.only_if.is_set())
        }
        Action::Cue(_) => span.max == 0.0,
        _ => false,
    };
    is_brief && span.min == 0.0 && effect.schedule.occurrence(1, 0.0).is_none()
}

/// Reports a rule that works, but hardly as it was meant.
fn check(rule: &Rule, authored: &RuleSpec, subject: &mut Subject) {
    let acts_itself = rule.attack.is_some() || rule.punishes || rule.spec.interrupts;
    if !acts_itself && authored.effects.is_empty() {
        subject.add(Fault::IdleRule);
    }
    if rule.spec.on != Trigger::Death {
        return;
    }
    let effects = &rule.timeline.effects;
    let revives = rule.revives();
    if !revives && effects.iter().any(Effect::heals) {
        subject.add(Fault::LateRevival);
    }
    let needs_life = |it: &Effect| {
        matches!(it.action, Action::Move(_) | Action::Adjust(Stat::SpeedMultiplier, _))
    };
    if !revives && (acts_itself || effects.iter().any(needs_life)) {
        subject.add(Fault::DeadCannotAct);
    }
}
