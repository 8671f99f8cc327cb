//! The fight panel's charts: phases along the health bar, and attacks along the distance.

use std::rc::Rc;

use bosskit_core::definition::{Occasion, Phase};
use bosskit_core::drag_handle::DragHandle;
use bosskit_core::math::Span;
use bosskit_core::spec::{AttackIndex, Selector};

use crate::editor::chart::{Action, Bar, Handle, Model, Row, Unit};
use crate::editor::desk::Desk;
use crate::editor::edit::inspect;
use crate::editor::subject::Subject;
use crate::editor::widgets::{Tone, number};
use crate::engine::View;

/// Pixels left of the charts, for labels.
pub const GUTTER: f32 = 180.0;
/// The distance axis is this much longer than the longest band, to leave room for a drag.
const HEADROOM: f64 = 1.15;
/// A band that reaches farther than this many pixels means any distance, and does not stretch the axis.
const ANY_DISTANCE: f64 = 2000.0;

pub fn health(desk: &Rc<Desk>, subject: &Subject) -> Model {
    let (def, mut row) = (subject.def(), Row::default());
    let max_health = def.traits.max_health;
    for (order, phase) in def.phases().iter().enumerate() {
        let Some(top) = phase.entry.health_ratio.or((order == 0).then_some(1.0)) else { continue };
        let later = def.phases_after(phase.slot).iter().find_map(|it| it.entry.health_ratio);
        let (name, share) = (subject.name_of(phase), number(top * 100.0, 1));
        let tooltip = format!("{name}, from {share}% ({} health)", number(top * max_health, 1));
        let captions = vec![tooltip.clone(), format!("{name}, {share}%"), name];
        let tone = if phase.slot == desk.slot(subject) { Tone::Good } else { Tone::Plain };
        let bar = Bar::new(Span::new(later.unwrap_or(0.0), top), tone, captions, tooltip);
        row.bars.push(Bar { on_click: Some(opener(desk, phase.slot, None)), ..bar });
        let grip = DragHandle::threshold(def, phase.slot);
        row.handles.extend(grip.map(|grip| Handle::new(grip, &subject.phase(phase.slot))));
    }
    // The handles go from left to right.
    row.handles.reverse();
    let row =
        Row { label: format!("Health {}", number(max_health, 1)), icon: Some("Heart"), ..row };
    Model { unit: Unit::Share, length: 1.0, gutter: GUTTER, rows: vec![row], ..Model::default() }
}

/// A row for each phase, and beneath the one that is picked a row for each of its attacks.
pub fn bands(desk: &Rc<Desk>, subject: &Subject) -> Model {
    let (def, mut rows) = (subject.def(), Vec::new());
    for phase in def.phases() {
        rows.push(summary(desk, subject, phase));
        if phase.slot == desk.slot(subject) {
            let moves = def.repertoire(phase).into_iter();
            rows.extend(moves.map(|attack| band(desk, subject, phase, attack)));
        }
    }
    let ends = def.attacks().flat_map(|(_, attack)| [attack.band.min, attack.band.max]);
    let length = ends.filter(|end| *end <= ANY_DISTANCE).fold(100.0, f64::max) * HEADROOM;
    let unit =
        if let View::ThreeD(pixels) = subject.view() { Unit::Metres(pixels) } else { Unit::Pixels };
    Model { unit, length, gutter: GUTTER, rows, ..Model::default() }
}

/// Where `phase` has something to pick, and where it has nothing.
fn summary(desk: &Rc<Desk>, subject: &Subject, phase: &Phase) -> Row {
    let (def, name) = (subject.def(), subject.name_of(phase));
    let pickable =
        phase.attacks.iter().map(|index| def.attack(*index)).filter(|it| it.weight > 0.0);
    let reach = pickable.map(|attack| attack.band.max).fold(0.0, f64::max);
    let mut bars = Vec::new();
    let mut cover = |span: Span, text: String, tone| {
        let captions =
            if tone == Tone::Danger { vec![text.clone(), "gap".into()] } else { Vec::new() };
        bars.extend((span.length() > 0.0).then(|| Bar::new(span, tone, captions, text)));
    };
    let mut from = 0.0;
    for gap in def.gaps(phase) {
        cover(Span::new(from, gap.min), format!("{name} can attack here"), Tone::Plain);
        cover(gap, format!("No attack from {}", distances(subject, gap)), Tone::Danger);
        from = gap.max;
    }
    let to = if phase.rhythm.selector == Selector::Gems { f64::MAX } else { reach };
    cover(Span::new(from, to), format!("{name} can attack here"), Tone::Plain);
    let is_first = def.phases()[0].slot == phase.slot;
    let label = match (phase.entry.after_time, phase.entry.health_ratio) {
        (Some(time), _) => format!("{name} (after {} s)", number(time, 1)),
        (None, None) if !is_first => format!("{name} (on request)"),
        _ => name,
    };
    let is_open = phase.slot == desk.slot(subject);
    Row {
        label,
        icon: Some(if is_open { "GuiTreeArrowDown" } else { "GuiTreeArrowRight" }),
        bars,
        on_click: Some(opener(desk, phase.slot, None)),
        ..Row::default()
    }
}

fn band(
    desk: &Rc<Desk>,
    subject: &Subject,
    phase: &Phase,
    (index, occasion): (AttackIndex, Occasion),
) -> Row {
    let attack = subject.def().attack(index);
    let mut row = Row {
        label: match occasion {
            Occasion::Picked => attack.id.to_string(),
            _ => format!("{} ({occasion})", attack.id),
        },
        is_picked: desk.picked(subject) == Some((phase.slot, index, occasion)),
        on_click: Some(opener(desk, phase.slot, Some((index, occasion)))),
        ..Row::default()
    };
    if matches!(occasion, Occasion::Picked | Occasion::Opening) {
        let range = distances(subject, attack.band);
        let text = format!("{range}, weight {}", number(attack.weight, 2));
        let tone = if attack.weight > 0.0 { Tone::Accent } else { Tone::Plain };
        row.bars.push(Bar::new(
            attack.band,
            tone,
            vec![text.clone(), range],
            format!("{}: {text}", attack.id),
        ));
        let grips = DragHandle::band_ends(&subject.scan.spec.attacks[index.0], attack);
        row.handles.extend(grips.map(|grip| Handle::new(grip, &subject.attack(index))));
    }
    row
}

fn distances(subject: &Subject, span: Span) -> String {
    format!("{} to {}", number(span.min / subject.view().unit(), 2), subject.distance(span.max))
}

/// Picks a phase or one of its attacks, and opens it in the inspector.
fn opener(desk: &Rc<Desk>, slot: usize, attack: Option<(AttackIndex, Occasion)>) -> Action {
    let desk = desk.clone();
    Rc::new(move || {
        let Some(subject) = desk.subject() else { return };
        desk.pick_phase(slot);
        match attack {
            Some((index, occasion)) => {
                desk.pick_attack(&subject.attack(index), Some(occasion));
                inspect(&subject.attack(index));
            }
            None => inspect(&subject.phase(slot)),
        }
    })
}
