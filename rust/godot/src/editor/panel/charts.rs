//! The Fight panel's charts: phases along the health bar, and attack ranges along a distance axis.

use std::rc::Rc;

use bosskit_core::definition::{Occasion, Phase};
use bosskit_core::drag_handle::DragHandle;
use bosskit_core::math::Span;
use bosskit_core::spec::{AttackIndex, Selector};

use crate::editor::chart::{Action, Bar, Handle, Model, Row, Unit};
use crate::editor::edit::inspect;
use crate::editor::edited_fighter::EditedFighter;
use crate::editor::selection::Selection;
use crate::editor::widgets::{Tone, number};

/// Pixels left of the charts, for labels.
pub const GUTTER: f32 = 180.0;
/// The distance axis is this many times the longest range, to leave room for a drag.
const HEADROOM: f64 = 1.15;
/// A range beyond this many pixels means "any distance", and does not stretch the axis.
const ANY_DISTANCE: f64 = 2000.0;

pub fn health(selection: &Rc<Selection>, edited: &EditedFighter) -> Model {
    let (def, mut row) = (edited.def(), Row::default());
    let max_health = def.traits.max_health;
    for (order, phase) in def.phases().iter().enumerate() {
        let Some(top) = phase.entry.health_ratio.or((order == 0).then_some(1.0)) else { continue };
        let later = def.phases_after(phase.slot).iter().find_map(|it| it.entry.health_ratio);
        let (name, share) = (edited.name_of(phase), number(top * 100.0, 1));
        let tooltip = format!("{name}, from {share}% ({} health)", number(top * max_health, 1));
        let captions = vec![tooltip.clone(), format!("{name}, {share}%"), name];
        let tone = if phase.slot == selection.slot(edited) { Tone::Good } else { Tone::Plain };
        let bar = Bar::new(Span::new(later.unwrap_or(0.0), top), tone, captions, tooltip);
        row.bars.push(Bar { on_click: Some(select_action(selection, phase.slot, None)), ..bar });
        let handle = DragHandle::threshold(def, phase.slot);
        row.handles.extend(handle.map(|handle| Handle::new(handle, &edited.phase(phase.slot))));
    }
    // The handles go from left to right.
    row.handles.reverse();
    let row =
        Row { label: format!("Health {}", number(max_health, 1)), icon: Some("Heart"), ..row };
    Model { unit: Unit::Share, length: 1.0, gutter: GUTTER, rows: vec![row], ..Model::default() }
}

/// A row for each phase and, below the selected phase, a row for each of its attacks.
pub fn ranges(selection: &Rc<Selection>, edited: &EditedFighter) -> Model {
    let (def, mut rows) = (edited.def(), Vec::new());
    for phase in def.phases() {
        rows.push(coverage_row(selection, edited, phase));
        if phase.slot == selection.slot(edited) {
            let moves = def.moveset(phase).into_iter();
            rows.extend(moves.map(|attack| attack_row(selection, edited, phase, attack)));
        }
    }
    let ends = def.attacks().flat_map(|(_, attack)| [attack.range.min, attack.range.max]);
    let length = ends.filter(|end| *end <= ANY_DISTANCE).fold(100.0, f64::max) * HEADROOM;
    let unit =
        if edited.view().is_3d() { Unit::Metres(edited.view().unit()) } else { Unit::Pixels };
    Model { unit, length, gutter: GUTTER, rows, ..Model::default() }
}

/// A row that shows at which distances `phase` has an attack, and where the gaps are.
fn coverage_row(selection: &Rc<Selection>, edited: &EditedFighter, phase: &Phase) -> Row {
    let (def, name) = (edited.def(), edited.name_of(phase));
    let pickable =
        phase.attacks.iter().map(|index| def.attack(*index)).filter(|it| it.spec.weight > 0.0);
    let reach = pickable.map(|attack| attack.range.max).fold(0.0, f64::max);
    let mut bars = Vec::new();
    let mut cover = |span: Span, text: String, tone| {
        let captions =
            if tone == Tone::Danger { vec![text.clone(), "gap".into()] } else { Vec::new() };
        bars.extend((span.length() > 0.0).then(|| Bar::new(span, tone, captions, text)));
    };
    let mut from = 0.0;
    for gap in def.gaps(phase) {
        cover(Span::new(from, gap.min), format!("{name} can attack here"), Tone::Plain);
        cover(gap, format!("No attack from {}", distances(edited, gap)), Tone::Danger);
        from = gap.max;
    }
    let to = if phase.spec.rhythm.selector == Selector::Gems { f64::MAX } else { reach };
    cover(Span::new(from, to), format!("{name} can attack here"), Tone::Plain);
    let is_first = def.phases()[0].slot == phase.slot;
    let label = match (phase.entry.after_time, phase.entry.health_ratio) {
        (Some(time), _) => format!("{name} (after {} s)", number(time, 1)),
        (None, None) if !is_first => format!("{name} (on request)"),
        _ => name,
    };
    let is_open = phase.slot == selection.slot(edited);
    Row {
        label,
        icon: Some(if is_open { "GuiTreeArrowDown" } else { "GuiTreeArrowRight" }),
        bars,
        on_click: Some(select_action(selection, phase.slot, None)),
        ..Row::default()
    }
}

fn attack_row(
    selection: &Rc<Selection>,
    edited: &EditedFighter,
    phase: &Phase,
    (index, occasion): (AttackIndex, Occasion),
) -> Row {
    let attack = edited.def().attack(index);
    let mut row = Row {
        label: match occasion {
            Occasion::Picked => attack.id.to_string(),
            _ => format!("{} ({occasion})", attack.id),
        },
        is_selected: selection.selected_attack(edited) == Some((phase.slot, index, occasion)),
        on_click: Some(select_action(selection, phase.slot, Some((index, occasion)))),
        ..Row::default()
    };
    if matches!(occasion, Occasion::Picked | Occasion::Opening) {
        let range = distances(edited, attack.range);
        let text = format!("{range}, weight {}", number(attack.spec.weight, 2));
        let tone = if attack.spec.weight > 0.0 { Tone::Accent } else { Tone::Plain };
        let tooltip = format!("{}: {text}", attack.id);
        row.bars.push(Bar::new(attack.range, tone, vec![text, range], tooltip));
        let handles = DragHandle::range_ends(&edited.scan.spec.attacks[index.0], attack);
        row.handles.extend(handles.map(|handle| Handle::new(handle, &edited.attack(index))));
    }
    row
}

fn distances(edited: &EditedFighter, span: Span) -> String {
    format!("{} to {}", number(span.min / edited.view().unit(), 2), edited.distance(span.max))
}

/// An action that selects a phase or one of its attacks, and opens it in the inspector.
fn select_action(
    selection: &Rc<Selection>,
    slot: usize,
    attack: Option<(AttackIndex, Occasion)>,
) -> Action {
    let selection = selection.clone();
    Rc::new(move || {
        let Some(edited) = selection.edited() else { return };
        selection.select_phase(slot);
        match attack {
            Some((index, occasion)) => {
                selection.select_attack(&edited.attack(index), Some(occasion));
                inspect(&edited.attack(index));
            }
            None => inspect(&edited.phase(slot)),
        }
    })
}
