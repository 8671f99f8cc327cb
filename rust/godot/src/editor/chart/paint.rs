//! Draws a chart.

use godot::builtin::Side;
use godot::prelude::*;

use super::layout::{Layout, RowBox};
use super::{Bar, Model, Row, Unit};
use crate::editor::edit::Field;
use crate::editor::painter::Painter;
use crate::editor::widgets::{Tone, icon, number, scaled};

/// The fewest pixels between two numbers on the axis.
const LABEL_SPACING: real = 56.0;

/// `highlighted` is the field of the handle that is hovered or being dragged.
pub fn chart(painter: &mut Painter, model: &Model, layout: &Layout, highlighted: Option<&Field>) {
    axis(painter, model.unit, layout);
    for (row, placed) in model.rows.iter().zip(&layout.rows) {
        if row.is_selected {
            painter.canvas.draw_rect(placed.whole, Tone::Plain.color().with_alpha(0.12));
        }
        label(painter, row, *placed);
        row.bars.iter().for_each(|it| bar(painter, it, layout.rect_of(it.span, placed.lane)));
        for it in row.handles.iter().filter(|it| it.lock.is_none()) {
            handle(painter, layout.x_of(it.spec.at), placed.lane, highlighted == Some(&it.field));
        }
        legend(painter, row, placed.lane, layout.line);
    }
    if let Some(x) = model.cursor.map(|place| layout.x_of(place)) {
        painter.vertical_line(x, [0.0, layout.height()], Tone::Plain.color(), 2.0);
    }
}

fn axis(painter: &mut Painter, unit: Unit, layout: &Layout) {
    let size = if let Unit::Metres(pixels) = unit { pixels } else { 1.0 };
    let least = layout.place_at(layout.left + scaled(LABEL_SPACING)) / size;
    let decade = 10_f64.powf(least.log10().floor());
    let mut steps = [1.0, 2.0, 5.0, 10.0].into_iter().map(|factor| factor * decade);
    let Some(step) = steps.find(|step| *step >= least && step.is_normal()) else { return };
    let [text_color, grid_color] = [0.6, 0.12].map(|alpha| Tone::Plain.color().with_alpha(alpha));
    for place in
        (0..=(layout.length / size / step + 1e-9) as u32).map(|count| f64::from(count) * step)
    {
        let text = match unit {
            Unit::Seconds => format!("{} s", number(place, 3)),
            Unit::Pixels => format!("{} px", number(place, 1)),
            Unit::Metres(_) => format!("{} m", number(place, 2)),
            Unit::Share => format!("{}%", number(place * 100.0, 1)),
        };
        let (x, width) = (layout.x_of(place * size), painter.font.width(&text));
        let from = (x - width / 2.0).min(layout.right - width).max(layout.left);
        let rect = Rect2::from_components(from, 0.0, width + 1.0, layout.line);
        painter.write(&text, rect, text_color);
        for RowBox { lane, .. } in &layout.rows {
            painter.vertical_line(x, [lane.position.y, lane.end().y], grid_color, 1.0);
        }
    }
}

fn label(painter: &mut Painter, row: &Row, RowBox { mut label, lane, .. }: RowBox) {
    if let Some(icon) = row.icon.and_then(icon) {
        let top = label.center().y - icon.get_size().y / 2.0;
        painter.canvas.draw_texture(&icon, Vector2::new(label.position.x, top.round()));
    }
    if label.position.x < lane.position.x {
        label = label.grow_side(Side::LEFT, -scaled(if row.icon.is_some() { 18.0 } else { 28.0 }));
    }
    painter.write(&row.label, label, Tone::Plain.color());
}

fn bar(painter: &mut Painter, bar: &Bar, rect: Rect2) {
    let color = bar.tone.color();
    let strength = if bar.tone == Tone::Plain { 0.4 } else { 1.0 };
    painter.canvas.draw_rect(rect, color.with_alpha(0.35 * strength));
    painter
        .canvas
        .draw_rect_ex(rect, color.with_alpha(strength))
        .filled(false)
        .width(scaled(1.0))
        .done();
    let room = rect.grow_individual(-scaled(7.0), 0.0, -scaled(3.0), 0.0);
    if let Some(caption) = bar.captions.iter().find(|it| painter.font.width(it) < room.size.x) {
        painter.write(caption, room, Tone::Plain.color().with_alpha(1.0));
    }
}

fn handle(painter: &mut Painter, x: real, lane: Rect2, is_highlighted: bool) {
    let color = if is_highlighted { Tone::Accent } else { Tone::Plain }.color().with_alpha(1.0);
    let width = if is_highlighted { 6.0 } else { 4.0 };
    painter.vertical_line(x, [lane.position.y, lane.end().y], color, width);
}

fn legend(painter: &mut Painter, row: &Row, lane: Rect2, line: real) {
    let size = Vector2::new(lane.size.x / row.legend.len() as real, line);
    let corner = Vector2::new(lane.position.x, lane.end().y);
    for (column, (tone, lines)) in row.legend.iter().enumerate() {
        for (index, text) in lines.iter().enumerate() {
            let cell = Vector2::new(column as real, index as real);
            // In a narrow column, shorten the unit to its first letter.
            let initial = text
                .find(' ')
                .filter(|_| painter.font.width(text) >= size.x)
                .and_then(|at| text.get(..at + 2));
            let rect = Rect2::new(corner + cell * size, size);
            painter.write(initial.unwrap_or(text), rect, tone.color());
        }
    }
}
