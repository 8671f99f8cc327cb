//! The lab, through its public API.

#![allow(clippy::unwrap_used)]

mod levels;
mod patterns;
mod players;
mod playtests;
mod previews;
mod rules;
mod sync;
mod timelines;
mod traces;
mod tuning;
mod verdicts;

use bosskit_core::math::{Extent, Plane, Span};
use bosskit_core::spec::{
    ActionSpec, AttackIndex, AttackSpec, EffectSpec, FighterSpec, KindName, KindSpec, PhaseSpec,
    Scene, ScheduleSpec,
};
use bosskit_lab::{FightModel, FighterModel, Options, Progress, Report, examine};
use bosskit_table::{Host, Table};
use serde_json::Value;

fn scene(plane: Plane) -> Scene {
    let heights = Span::new(0.0, if plane.has_height() { 80.0 } else { 0.0 });
    Scene {
        plane,
        body: Some(Extent { radius: 30.0, heights, ..Extent::default() }),
        ..Scene::default()
    }
}

fn attack(id: &str, name: KindName) -> AttackSpec {
    AttackSpec {
        id: id.into(),
        kind: KindSpec { name, ..KindSpec::DEFAULT },
        ..AttackSpec::DEFAULT
    }
}

fn swipe() -> AttackSpec {
    attack("swipe", KindName::Melee)
}

fn effect(start: f64, duration: f64, action: ActionSpec) -> Option<EffectSpec> {
    Some(EffectSpec { when: ScheduleSpec { start, duration, ..ScheduleSpec::DEFAULT }, action })
}

fn timeline(reach: f64, effects: impl IntoIterator<Item = Option<EffectSpec>>) -> AttackSpec {
    let effects = effects.into_iter().collect();
    AttackSpec { effects, reach, recover_time: 1.5, ..attack("own", KindName::Timeline) }
}

/// A boss with one phase of these attacks.
fn boss(plane: Plane, attacks: impl IntoIterator<Item = AttackSpec>) -> FightModel {
    let attacks: Vec<_> = attacks.into_iter().collect();
    let phase = PhaseSpec {
        attacks: (0..attacks.len()).map(|it| Some(AttackIndex(it))).collect(),
        ..PhaseSpec::DEFAULT
    };
    FightModel::new(FighterModel::new(
        FighterSpec { attacks, phases: vec![Some(phase)], ..FighterSpec::DEFAULT },
        scene(plane),
    ))
}

fn phase(boss: &mut FightModel) -> &mut PhaseSpec {
    boss.boss.spec.phases[0].as_mut().unwrap()
}

/// The bosses of the demo's table, with no rigs.
fn our_bosses(plane: Plane) -> Vec<FightModel> {
    let table = Table::from_bytes(include_bytes!("../../../../data/boss_arenas.json"));
    let model = |id| {
        let blueprint = table.blueprint(id, &Host { plane, ..Host::default() }).unwrap();
        FightModel::new(FighterModel {
            anchors: blueprint.anchors,
            ..FighterModel::new(blueprint.fighter, scene(plane))
        })
    };
    table.boss_ids().map(model).collect()
}

fn report(boss: &FightModel, options: &Options) -> Report {
    examine(boss, options, &Progress::default()).unwrap()
}

/// The options in two JSON objects, of which the second wins.
fn options(plane: Plane, first: Value, second: Value) -> Options {
    let given = [first, second].into_iter().flat_map(|it| it.as_object().unwrap().clone());
    Options::from_json(given, plane).unwrap()
}

fn audit_only() -> Options {
    Options { fights: 0, ..Options::default() }
}
