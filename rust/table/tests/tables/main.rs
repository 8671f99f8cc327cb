//! Tables, through the crate's public API.

#![allow(clippy::unwrap_used)]

mod attacks;
mod faults;
mod mutations;
mod phases;
mod saving;

use bosskit_core::spec::{AttackSpec, FighterSpec, PhaseSpec};
use bosskit_table::{Blueprint, Host, Table};
use serde_json::{Value, json};

const OURS: &str = include_str!("../../../../data/boss_arenas.json");

fn read(text: &str) -> Table {
    Table::from_bytes(text.as_bytes())
}

/// A table whose one boss is `b`.
fn with_boss(boss: Value) -> Table {
    read(&json!({"schema_version": 2, "bosses": {"b": boss}}).to_string())
}

/// An attack with `fields` besides its id and clip.
fn attack(id: &str, mut fields: Value) -> Value {
    (fields["id"], fields["clip"]) = (id.into(), "atk".into());
    fields
}

fn fitted(boss: Value, host: &Host) -> Blueprint {
    with_boss(boss).blueprint("b", host).unwrap()
}

fn fighter(boss: Value) -> FighterSpec {
    fitted(boss, &Host::default()).fighter
}

fn phases(fighter: &FighterSpec) -> Vec<&PhaseSpec> {
    fighter.phases.iter().flatten().collect()
}

fn moveset<'a>(fighter: &'a FighterSpec, phase: &PhaseSpec) -> Vec<&'a AttackSpec> {
    phase.attacks.iter().flatten().map(|index| &fighter.attacks[index.0]).collect()
}

fn texts(findings: &[bosskit_table::Finding]) -> Vec<String> {
    findings.iter().map(ToString::to_string).collect()
}
