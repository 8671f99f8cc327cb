//! The one validator behind editor warnings and start-up messages.
//!
//! Checks on a single value run while it is compiled. Those that compare the compiled fighter
//! with its scene are in the files beside this one.

mod combos;
mod fault;
mod hits;
mod transitions;

use std::collections::HashSet;
use std::fmt;

pub use fault::Fault;
use smol_str::SmolStr;

use crate::definition::{Condition, Definition};
use crate::spec::{BrokenLink, EffectSpec, FighterSpec, Limit, Limited, Scene, TargetFacts};

/// A designer's mistake. Its text names the resource, the field and the fix.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    /// The resource or node at fault.
    pub subject: SmolStr,
    /// What is wrong with it.
    pub fault: Fault,
}

impl Problem {
    /// Whether the two differ at most in their numbers.
    pub fn is_like(&self, other: &Self) -> bool {
        let words = |it: &Self| it.fault.to_string().replace(|c| "0123456789.".contains(c), "");
        self.subject == other.subject && words(self) == words(other)
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.subject, self.fault)
    }
}

/// Collects the problems of one fighter.
#[derive(Default)]
pub(crate) struct Report {
    problems: Vec<Problem>,
    /// The ids of the fighter's meters, which its conditions and effects may name.
    pub meters: Vec<SmolStr>,
}

impl Report {
    pub fn on<'a>(&'a mut self, subject: &'a str) -> Subject<'a> {
        Subject { report: self, name: subject, entries: Vec::new(), gait: None }
    }

    /// Each distinct problem, in the order found.
    pub fn into_problems(mut self) -> Vec<Problem> {
        let mut seen = HashSet::new();
        self.problems.retain(|problem| seen.insert(problem.to_string()));
        self.problems
    }
}

/// A report, opened at one resource or node.
pub(crate) struct Subject<'a> {
    report: &'a mut Report,
    name: &'a str,
    /// The list, the slot and the class of the part of it that is being checked, from the outside in.
    entries: Vec<(&'static str, usize, &'static str)>,
    /// The property that holds the gait that is being checked.
    gait: Option<&'static str>,
}

impl Subject<'_> {
    pub fn add(&mut self, fault: Fault) {
        let fault = self
            .gait
            .into_iter()
            .fold(fault, |fault, field| Fault::InGait { field, fault: Box::new(fault) });
        let fault = self.entries.iter().rfold(fault, |fault, &(list, slot, class)| {
            Fault::InEntry { list, slot, class, fault: Box::new(fault) }
        });
        self.report.problems.push(Problem { subject: self.name.into(), fault });
    }

    /// The same subject, opened at the `effect` in `slot` of `list`.
    pub fn in_list(&mut self, list: &'static str, slot: usize, effect: &EffectSpec) -> Subject<'_> {
        self.in_entry((list, slot, (&effect.action).into()))
    }

    /// The same subject, opened at the follow-up in `slot`.
    pub fn in_follow_up(&mut self, slot: usize) -> Subject<'_> {
        self.in_entry(("follow_ups", slot, "FollowUp"))
    }

    /// The same subject, opened at the gait in `field`.
    pub fn in_gait(&mut self, field: &'static str) -> Subject<'_> {
        Subject { report: self.report, name: self.name, entries: Vec::new(), gait: Some(field) }
    }

    /// The ids of the fighter's meters.
    pub fn meters(&self) -> &[SmolStr] {
        &self.report.meters
    }

    /// The same subject, opened at a list's name, a slot in it and the class of what is there.
    pub fn in_entry(&mut self, entry: (&'static str, usize, &'static str)) -> Subject<'_> {
        Subject {
            report: self.report,
            name: self.name,
            entries: [&self.entries[..], &[entry]].concat(),
            gait: None,
        }
    }

    /// `text` as a condition. One that has a mistake is reported, and is false.
    pub fn condition(&mut self, field: &'static str, text: &str) -> Condition {
        Condition::parse(text, self.meters()).unwrap_or_else(|error| {
            self.add(Fault::BadCondition { field, error });
            Condition::never(field)
        })
    }

    /// `value` if it is finite; otherwise reports it and returns `default`.
    pub fn finite(&mut self, field: &'static str, value: f64, default: f64) -> f64 {
        self.number(field, Limit::Finite, value, default)
    }

    /// As [`check`](Self::check), and returns a copy of the result.
    pub fn checked<S: Limited + Clone>(&mut self, spec: &mut S) -> S {
        self.check(spec);
        spec.clone()
    }

    /// `value` if it is 0 or more; otherwise reports it and returns `default`.
    pub fn non_negative(&mut self, field: &'static str, value: f64, default: f64) -> f64 {
        self.number(field, Limit::NonNegative, value, default)
    }

    /// `value` if it is above 0; otherwise reports it and returns `default`.
    pub fn positive(&mut self, field: &'static str, value: f64, default: f64) -> f64 {
        self.number(field, Limit::Positive, value, default)
    }

    /// `value` if it is no more than `limit`; otherwise reports it and returns `default`.
    pub fn at_most(&mut self, field: &'static str, value: f64, limit: f64, default: f64) -> f64 {
        if value <= limit {
            return value;
        }
        self.add(Fault::TooLarge { field, value, limit, default });
        default
    }

    /// `count` if it is from 1 to `limit`; otherwise reports it and returns 1.
    pub fn count(&mut self, field: &'static str, count: u32, limit: u32) -> u32 {
        if (1..=limit).contains(&count) {
            return count;
        }
        self.add(Fault::BadCount { field, count, limit });
        1
    }

    /// Reports each number of `spec` that is outside its limit, and puts the default in its place.
    pub fn check(&mut self, spec: &mut impl Limited) {
        spec.check(|field, limit, value, default| self.number(field, limit, value, default));
    }

    fn number(&mut self, field: &'static str, limit: Limit, value: f64, default: f64) -> f64 {
        let wanted = match limit {
            _ if limit.allows(value) => return value,
            Limit::NonNegative => "of 0 or more",
            Limit::Positive => "above 0",
            Limit::Finite => "that is finite",
            Limit::NonNegativeOrAuto => "of 0 or more, or to -1",
        };
        self.add(Fault::BadNumber { field, value, wanted, default });
        default
    }
}

/// The `problems` of compiling `spec` and `scene` into `def`, as they stand against a real `target`.
/// A new target needs this check again, but no new definition.
pub fn check_target(
    problems: &[Problem],
    spec: &FighterSpec,
    scene: &Scene,
    def: &Definition,
    target: &TargetFacts,
) -> Vec<Problem> {
    // A large target can be hit from farther away than the typical one that compiling assumes, and
    // a fighter that has a target needs no group.
    let holds = |it: &&Problem| {
        !matches!(it.fault, Fault::ReachBeyondVolume { .. } | Fault::MisspeltGroup { .. })
    };
    let mut report =
        Report { problems: problems.iter().filter(holds).cloned().collect(), ..Report::default() };
    hits::check(spec, scene, def, Some(target), &mut report);
    report.into_problems()
}

/// The names that a designer who means `group` may have given the group instead.
pub fn misspellings(group: &str) -> impl Iterator<Item = String> {
    let lower = group.to_lowercase();
    let other_number = lower.strip_suffix('s').map_or_else(|| format!("{lower}s"), str::to_owned);
    let cases = |word: String| {
        let mut letters = word.chars();
        let capitalized = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters);
        [capitalized.collect(), word.to_uppercase(), word]
    };
    [lower, other_number].into_iter().flat_map(cases).filter(move |name| name != group)
}

/// Reports each of `names` that the fighter's arena is known not to have.
pub(crate) fn check_anchors(
    field: &'static str,
    names: &[SmolStr],
    scene: &Scene,
    subject: &mut Subject,
) {
    let is_unknown =
        |name: &&SmolStr| scene.anchors.as_ref().is_some_and(|known| !known.contains(name));
    for anchor in names.iter().filter(is_unknown).cloned() {
        subject.add(Fault::UnknownAnchor { field, anchor });
    }
}

/// The checks that need the whole compiled fighter.
pub(crate) fn cross_check(
    spec: &FighterSpec,
    scene: &Scene,
    def: &Definition,
    report: &mut Report,
) {
    for BrokenLink { field, path, expected } in scene.broken_links.iter().cloned() {
        report.on(&spec.label).add(Fault::BrokenLink { field, path, expected });
    }
    if let Some([wanted, found]) = scene.misspelt_group.clone() {
        report.on(&spec.label).add(Fault::MisspeltGroup { wanted, found });
    }
    if scene.is_tilted {
        report.on(&spec.label).add(Fault::TiltedUp);
    }
    check_movesets(spec, def, report);
    combos::check(spec, def, report);
    hits::check(spec, scene, def, None, report);

    for rig in scene.forms.values().map(|form| &form.rig).chain([&scene.rig]).flatten() {
        transitions::check(rig, def, &mut report.on(&rig.name));
    }
}

fn check_movesets(spec: &FighterSpec, def: &Definition, report: &mut Report) {
    // A fighter that attacks only on request needs nothing to pick from.
    if !def.traits.auto_attack {
        return;
    }
    for phase in def.phases().iter().filter(|phase| phase.moveset == phase.slot) {
        let Some(Some(authored)) = spec.phases.get(phase.slot) else { continue };
        let has_other_ways =
            def.traits.contact_damage > 0.0 || phase.rule_attacks().next().is_some();
        if phase.attacks.is_empty() && has_other_ways {
            continue;
        }
        if phase.attacks.is_empty() {
            report.on(&authored.label).add(Fault::NoAttacks);
        } else if phase.uses_gems() {
            if phase.attacks.iter().all(|attack| *attack == phase.attacks[0]) {
                report.on(&authored.label).add(Fault::TooFewGems);
            }
        } else if phase.attacks.iter().all(|attack| def.attack(*attack).spec.weight == 0.0) {
            report.on(&authored.label).add(Fault::NoWeight);
        }
    }
}
