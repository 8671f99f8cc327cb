//! Digests of whole fights, which change only when a fight's behaviour does.
//!
//! After a change that is meant, `BOSSKIT_RECORD_TRACES=1 cargo test -p bosskit-lab traces` stores them again.

use std::collections::BTreeMap;
use std::fmt::Write;

use bosskit_core::fight::State;
use bosskit_core::math::{Bounds, Plane};
use bosskit_core::spec::{AttackIndex, AttackSpec, KindName, RelocationKind, RelocationSpec};
use bosskit_lab::{Action, Bot, FightModel, Intent, Profile, Sim, Skill, Stage};
use glam::{DVec2, DVec3};
use strum::IntoEnumIterator;

use crate::{attack, boss, our_bosses, phase, swipe};

const STORED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/lab/traces.json");
const TICKS: u32 = 3600;

/// A player who circles, dodges and strikes on a fixed script.
fn scripted(tick: u32, to_boss: DVec3) -> Intent {
    let turn = DVec2::from_angle(f64::from(tick) / 50.0);
    let way = match tick / 120 % 4 {
        0 => DVec3::ZERO,
        1 => DVec3::new(turn.x, 0.0, turn.y),
        _ => to_boss.with_y(0.0).normalize_or_zero() * 0.6,
    };
    let action = match () {
        _ if tick % 210 == 209 => Action::Dodge,
        _ if tick % 90 == 89 => Action::Attack,
        _ => Action::Run,
    };
    Intent { way, action }
}

/// Numbers are rounded to hundredths, and a negative zero is a zero.
fn note(lines: &mut String, what: &str, numbers: impl IntoIterator<Item = f64>) {
    let hundredths = Vec::from_iter(numbers.into_iter().map(|it| (it * 100.0).round() as i64));
    writeln!(lines, "{what} {hundredths:?}").unwrap();
}

/// The digest of a minute's fight, in which the boss has to reach `state`.
fn digest(model: &FightModel, seed: u64, skill: Option<Skill>, state: State) -> String {
    let stage = Stage::new(model.clone());
    let profile = Profile { health: 1e6, ..Profile::default() }.against(stage.definition());
    let mut bot = skill.map(|skill| Bot::new(skill, &profile, seed));
    let (mut sim, mut lines) = (Sim::new(&stage, profile, seed), String::new());
    for tick in 0..TICKS {
        sim.step_fighters();
        let (fight, pose) = (&sim.boss().fight, sim.boss().fight.pose());
        let figures =
            [fight.health(), sim.room.player.health, fight.phase().slot as f64, pose.lift];
        let places =
            [sim.boss().position, sim.room.player.feet].into_iter().flat_map(|it| it.to_array());
        note(
            &mut lines,
            fight.state().name(),
            places.chain(fight.facing().to_array()).chain(figures),
        );
        note(&mut lines, fight.current_attack().map_or("", |it| &it.id), [fight.attack_time()]);
        sim.room
            .hits
            .iter()
            .map(|it| &it.hit)
            .for_each(|hit| note(&mut lines, &hit.attack, hit.origin.to_array()));
        let mut marks = Vec::new();
        fight.marks(sim.boss().position, |mark| {
            let origin = mark.shape.map_or(DVec3::ZERO, |it| it.origin()).to_array();
            let numbers = origin.into_iter().chain([mark.altitude, mark.progress]);
            let mut line = String::new();
            note(&mut line, &format!("{:?}", mark.kind), numbers);
            marks.push(line);
        });
        marks.sort();
        lines.extend(marks);
        let intent = match &mut bot {
            Some(bot) => bot.play(&sim.opponents(), &sim.room.player, &stage),
            None => scripted(tick, sim.boss().position - sim.room.player.feet),
        };
        sim.step_player(intent);
    }
    assert!(lines.lines().any(|line| line.starts_with(state.name())), "never in {state:?}");
    format!("{:08x}", crc32fast::hash(lines.as_bytes()))
}

/// Each boss to record in `plane`, with its name and a state that it has to reach.
fn bosses(plane: Plane) -> Vec<(String, FightModel, State)> {
    let kinds = KindName::iter().filter(|it| *it != KindName::Timeline).map(|kind| {
        let mut it = AttackSpec { reach: 260.0, knockback: 24.0, ..attack("it", kind) };
        (it.kind.split, it.kind.volley, it.kind.self_trap) = (3, 2, true);
        (format!("kind {kind:?}"), boss(plane, [it, swipe()]), State::Active)
    });
    let relocations = RelocationKind::iter().skip(1).map(|kind| {
        let others = [attack("air", KindName::Lob), attack("landing", KindName::Leap)];
        let mut boss = boss(plane, [swipe()].into_iter().chain(others));
        phase(&mut boss).attacks.truncate(1);
        phase(&mut boss).relocation = RelocationSpec {
            kind,
            relocate_interval: 3.0,
            air_attack: Some(AttackIndex(1)),
            landing_attack: Some(AttackIndex(2)),
            ..RelocationSpec::DEFAULT
        };
        (format!("relocation {kind:?}"), boss, State::Relocate)
    });
    let ours = our_bosses(plane).into_iter();
    let ours = ours.map(|it| (format!("table {}", it.boss.spec.label), it, State::Active));
    kinds.chain(relocations).chain(ours).collect()
}

#[test]
fn fights_go_as_they_were_recorded_and_the_same_when_expanded() {
    let mut digests = BTreeMap::new();
    for (view, plane) in
        [("top-down", Plane::TopDown), ("side", Plane::Side), ("3D", Plane::ThreeD)]
    {
        for (name, mut boss, state) in bosses(plane) {
            let in_the_open = digest(&boss, 1, None, state);
            boss.bounds = Some(Bounds::between(DVec3::splat(-420.0), DVec3::splat(420.0)));
            let in_an_arena = [(2, None), (3, Some(Skill::Novice))]
                .map(|(seed, skill)| digest(&boss, seed, skill, state));
            boss.boss.spec.attacks.iter_mut().for_each(|it| *it = it.expand());
            assert_eq!(digest(&boss, 2, None, state), in_an_arena[0], "{view}, {name}, expanded");
            digests.insert(
                format!("{view}, {name}"),
                format!("{in_the_open} {}", in_an_arena.join(" ")),
            );
        }
    }
    if std::env::var_os("BOSSKIT_RECORD_TRACES").is_some() {
        std::fs::write(STORED, serde_json::to_string_pretty(&digests).unwrap() + "\n").unwrap();
    }
    let stored: BTreeMap<String, String> =
        serde_json::from_str(&std::fs::read_to_string(STORED).unwrap()).unwrap();
    let changed = Vec::from_iter(digests.iter().filter(|(name, it)| stored.get(*name) != Some(it)));
    assert!(changed.is_empty() && stored.len() == digests.len(), "changed: {changed:#?}");
}
