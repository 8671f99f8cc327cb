//! Compiles a fighter's meters, and those that its fatigue and its knockdown come to.

use std::sync::Arc;

use smol_str::SmolStr;

use super::condition::{is_a_name, own_names};
use super::validation::{Fault, Report, Subject};
use crate::definition::{Condition, Counted, MAX_METERS, Meter, Stat};
use crate::spec::{FighterSpec, MeterSpec, RhythmSpec, Scene};

/// A meter that a field of the phases compiles to. It is there if any phase sets that field.
pub(super) struct BuiltIn {
    pub id: &'static str,
    pub field: &'static str,
    pub counts: Counted,
    pub max_value: fn(&RhythmSpec) -> f64,
}

pub(super) const BUILT_IN: [BuiltIn; 2] = [
    BuiltIn {
        id: "fatigue",
        field: "fatigue_attacks",
        counts: Counted::Attacks,
        max_value: |it| it.fatigue_attacks.into(),
    },
    BuiltIn {
        id: "knockdown",
        field: "break_damage",
        counts: Counted::HealthLost,
        max_value: |it| it.break_damage,
    },
];

/// The meters of one fighter, before a phase gives the built-in ones their size.
pub(super) struct Meters {
    authored: Vec<Meter>,
    built_in: Vec<&'static BuiltIn>,
}

impl Meters {
    /// Also tells `report` their ids, so this has to come before any condition is compiled.
    pub fn compile(fighter: &FighterSpec, scene: &Scene, report: &mut Report) -> Self {
        let usable = usable(&fighter.meters, &mut report.on(&fighter.label));
        let rhythms = || fighter.phases.iter().flatten().map(|it| &it.rhythm);
        let is_set = |it: &&BuiltIn| rhythms().any(|rhythm| (it.max_value)(rhythm) > 0.0);
        let built_in = Vec::from_iter(BUILT_IN.iter().filter(is_set));
        let ids = Vec::from_iter(usable.iter().map(|(_, it)| it.id.clone()));
        for [name, meter] in scene.hurtbox_meters.iter().filter(|[_, it]| !ids.contains(it)) {
            report.on(name).add(Fault::UnknownHurtboxMeter { meter: meter.clone() });
        }
        report.meters = ids.into_iter().chain(built_in.iter().map(|it| it.id.into())).collect();
        let subject = &mut report.on(&fighter.label);
        let authored = usable.into_iter().map(|(slot, it)| {
            meter(it.clone(), scene, &mut subject.in_entry(("meters", slot, "Meter")))
        });
        Self { authored: authored.collect(), built_in }
    }

    /// The meters of a phase that has this `rhythm`.
    pub fn in_phase(&self, rhythm: &RhythmSpec) -> Arc<[Meter]> {
        let built_in = self.built_in.iter().map(|it| Meter {
            spec: MeterSpec {
                id: it.id.into(),
                max_value: (it.max_value)(rhythm),
                ..MeterSpec::DEFAULT
            },
            counts: it.counts,
            only_if: Condition::default(),
            per_second_factor: Condition::default(),
        });
        self.authored.iter().cloned().chain(built_in).collect()
    }
}

/// The meters that have an id of their own, each with its slot.
fn usable<'a>(
    specs: &'a [Option<MeterSpec>],
    subject: &mut Subject,
) -> Vec<(usize, &'a MeterSpec)> {
    if specs.len() > MAX_METERS {
        subject.add(Fault::TooMany { what: "meters", count: specs.len(), limit: MAX_METERS });
    }
    let mut usable: Vec<(usize, &MeterSpec)> = Vec::new();
    for (slot, spec) in specs.iter().take(MAX_METERS).enumerate() {
        let Some(spec @ MeterSpec { id, .. }) = spec else {
            subject.add(Fault::EmptySlot { field: "meters", slot });
            continue;
        };
        let subject = &mut subject.in_entry(("meters", slot, "Meter"));
        if !is_a_name(id) {
            subject.add(Fault::BadMeterId { id: id.clone() });
        } else if is_reserved(id) || usable.iter().any(|(_, it)| it.id == *id) {
            subject.add(Fault::TakenMeterId { id: id.clone() });
        } else {
            usable.push((slot, spec));
        }
    }
    usable
}

fn is_reserved(id: &SmolStr) -> bool {
    own_names().chain(Stat::NAMES).chain(BUILT_IN.map(|it| it.id)).any(|it| it == id)
}

fn meter(mut spec: MeterSpec, scene: &Scene, subject: &mut Subject) -> Meter {
    subject.check(&mut spec);
    spec.start_value =
        subject.at_most("start_value", spec.start_value, spec.max_value, spec.max_value);
    let is_on_a_hurtbox = scene.hurtbox_meters.iter().any(|[_, it]| *it == spec.id);
    if is_on_a_hurtbox && spec.per_damage == 0.0 {
        // One that starts with points is the health of a part.
        spec.per_damage = if spec.start_value > 0.0 { -1.0 } else { 1.0 };
    }
    Meter {
        counts: if is_on_a_hurtbox { Counted::HurtboxDamage } else { Counted::Damage },
        only_if: subject.condition("only_if", &spec.only_if),
        per_second_factor: subject.condition("per_second_factor", &spec.per_second_factor),
        spec,
    }
}
