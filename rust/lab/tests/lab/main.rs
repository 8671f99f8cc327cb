//! The lab, through its public API.

#![allow(clippy::unwrap_used)]

mod playtests;
mod previews;
mod rules;
mod sync;
mod timelines;
mod traces;

use bosskit_core::math::{Extent, Plane, Span};
use bosskit_core::spec::{
    AttackIndex, AttackSpec, FighterSpec, KindName, KindSpec, PhaseSpec, Scene,
};
use bosskit_lab::{BossModel, Options, Progress, Report, examine};
use bosskit_table::{Host, Table};

fn scene(plane: Plane) -> Scene {
    let heights = Span::new(0.0, if plane == Plane::Side { 80.0 } else { 0.0 });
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

/// A boss with one phase of these attacks.
fn boss(plane: Plane, attacks: impl IntoIterator<Item = AttackSpec>) -> BossModel {
    let attacks: Vec<_> = attacks.into_iter().collect();
    let phase = PhaseSpec {
        attacks: (0..attacks.len()).map(|it| Some(AttackIndex(it))).collect(),
        ..PhaseSpec::DEFAULT
    };
    BossModel::new(
        FighterSpec { attacks, phases: vec![Some(phase)], ..FighterSpec::DEFAULT },
        scene(plane),
    )
}

fn phase(boss: &mut BossModel) -> &mut PhaseSpec {
    boss.spec.phases[0].as_mut().unwrap()
}

/// The bosses of the demo's table, with no rigs.
fn our_bosses(plane: Plane) -> Vec<BossModel> {
    let table = Table::from_bytes(include_bytes!("../../../../data/boss_arenas.json"));
    let model = |id| {
        let blueprint = table.blueprint(id, &Host { plane, ..Host::default() }).unwrap();
        BossModel { anchors: blueprint.anchors, ..BossModel::new(blueprint.fighter, scene(plane)) }
    };
    table.boss_ids().map(model).collect()
}

fn report(boss: &BossModel, options: &Options) -> Report {
    examine(boss, options, &Progress::default()).unwrap()
}

fn audit_only() -> Options {
    Options { fights: 0, ..Options::default() }
}
