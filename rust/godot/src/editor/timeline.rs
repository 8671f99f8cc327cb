//! Builds the chart of an attack's windup, active and recovery beats.

use bosskit_core::Definition;
use bosskit_core::definition::{Attack, Beats, Occasion};
use bosskit_core::drag_handle::DragHandle;
use bosskit_core::math::Span;
use bosskit_core::spec::{AttackIndex, AttackSpec, FighterSpec, PhaseSpec, Scene};
use godot::classes::ProjectSettings;
use godot::prelude::*;

use super::chart::{Bar, Handle, Model, Row};
use super::edited_fighter::EditedFighter;
use super::widgets::{Tone, number};
use crate::resources::AttackDef;

const BEATS: Beats<(&str, Tone)> =
    [("Windup", Tone::Caution), ("Active", Tone::Danger), ("Recovery", Tone::Accent)];
/// The axis is this many times the attack's length, to leave room for a drag.
const HEADROOM: f64 = 1.2;

pub fn tick_rate() -> f64 {
    let setting = "physics/common/physics_ticks_per_second";
    ProjectSettings::singleton().get_setting(setting).try_to_relaxed().unwrap_or(60.0)
}

fn ticks(seconds: f64) -> String {
    let count = number(seconds * tick_rate(), 1);
    format!("{count} {}", if count == "1" { "tick" } else { "ticks" })
}

pub fn beat_bar(beat: usize, start: f64, time: f64) -> Bar {
    let (name, tone) = BEATS[beat];
    let tooltip = format!("{name}: {} s, {}", number(time, 3), ticks(time));
    Bar::new(Span::new(start, start + time), tone, vec![tooltip.clone(), name.into()], tooltip)
}

/// The attack's timeline. If `edited` uses the attack, its rig and phases are taken into account.
pub fn model(resource: &Gd<AttackDef>, edited: Option<&EditedFighter>) -> Model {
    let is_match = |edited: &EditedFighter, index: AttackIndex| {
        edited.scan.setup.attacks[index.0] == *resource
    };
    let used = edited
        .and_then(|it| Some((it, it.def().attacks().find(|(index, _)| is_match(it, *index))?)));
    let Some((edited, (index, attack))) = used else {
        let spec = resource.bind().spec("".into(), "".into());
        return fitted(vec![authored(resource, &spec, alone(&spec).attack(AttackIndex(0)))]);
    };
    let def = edited.def();
    let mut scaled: Vec<(Vec<String>, Beats<f64>)> = Vec::new();
    for phase in def.phases().iter().filter(|_| edited.has_phases()) {
        // A phase shift sets the timing of its own attack, so skip that.
        let moves = def.moveset(phase).into_iter().filter(|(_, it)| *it != Occasion::Shift);
        let Some(own) = moves.map(|(it, _)| it).find(|it| is_match(edited, *it)) else { continue };
        let times = def.attack(own).times_in(&phase.spec);
        match scaled.iter_mut().find(|(_, same)| *same == times) {
            Some((names, _)) => names.push(edited.name_of(phase)),
            None => scaled.push((vec![edited.name_of(phase)], times)),
        }
    }
    let in_phases = scaled.into_iter().map(|(names, times)| {
        let mut row =
            Row { label: format!("In {}", names.join(", ")), is_thin: true, ..row(times) };
        row.bars.iter_mut().for_each(|bar| bar.captions.clear());
        row
    });
    let own = authored(resource, &edited.scan.spec.attacks[index.0], attack);
    fitted(std::iter::once(own).chain(in_phases).collect())
}

fn authored(resource: &Gd<AttackDef>, spec: &AttackSpec, attack: &Attack) -> Row {
    let mut row = row(attack.times);
    for (beat, bar) in row.bars.iter_mut().enumerate() {
        match DragHandle::beat_end(spec, attack, beat, tick_rate()) {
            Some(handle) => row.handles.push(Handle::new(handle, &resource.clone().upcast())),
            None => bar.tooltip += "\nThe length of a clip decides where it ends.",
        }
    }
    row
}

fn row(times: Beats<f64>) -> Row {
    let column = |((_, tone), time): ((&str, Tone), f64)| {
        (tone, vec![format!("{} s", number(time, 3)), ticks(time)])
    };
    let legend = BEATS.into_iter().zip(times).map(column).collect();
    let bars = (0..3).map(|beat| beat_bar(beat, times[..beat].iter().sum(), times[beat])).collect();
    Row { bars, legend, ..Row::default() }
}

fn fitted(rows: Vec<Row>) -> Model {
    let ends = rows.iter().flat_map(|row| &row.bars).map(|bar| bar.span.max);
    Model { length: ends.fold(0.25, f64::max) * HEADROOM, rows, ..Model::default() }
}

/// A fighter with no rig, whose one attack is `spec`.
fn alone(spec: &AttackSpec) -> Definition {
    let phase = PhaseSpec { attacks: vec![Some(AttackIndex(0))], ..PhaseSpec::DEFAULT };
    let fighter = FighterSpec {
        attacks: vec![spec.clone()],
        phases: vec![Some(phase)],
        ..FighterSpec::DEFAULT
    };
    Definition::compile(&fighter, &Scene::default()).0
}
