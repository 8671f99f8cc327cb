//! Draws a chart.

use godot::builtin::Side;
use godot::prelude::*;

use super::layout::{Layout, RowBox};
use super::{Bar, Handle, Model, Row, Unit};
use crate::editor::pen::Pen;
use crate::editor::widgets::{Tone, icon, number, scaled};

/// The fewest pixels between two numbers on the axis.
const LABEL_SPACING: real = 56.0;

/// `is_lit` says which handle the pointer has.
pub fn chart(pen: &mut Pen, model: &Model, layout: &Layout, is_lit: impl Fn(&Handle) -> bool) {
    axis(pen, model.unit, layout);
    for (row, placed) in model.rows.iter().zip(&layout.rows) {
        if row.is_picked {
            pen.canvas.draw_rect(placed.whole, Tone::Plain.color().with_alpha(0.12));
        }
        label(pen, row, *placed);
        row.bars.iter().for_each(|it| bar(pen, it, layout.rect_of(it.span, placed.lane)));
        for it in row.handles.iter().filter(|it| it.lock.is_none()) {
            handle(pen, layout.x_of(it.grip.at), placed.lane, is_lit(it));
        }
        legend(pen, row, placed.lane, layout.line);
    }
    if let Some(x) = model.cursor.map(|place| layout.x_of(place)) {
        pen.line(Vector2::new(x, 0.0), Vector2::new(x, layout.height()), Tone::Plain.color(), 2.0);
    }
}

fn axis(pen: &mut Pen, unit: Unit, layout: &Layout) {
    let size = if let Unit::Metres(pixels) = unit { pixels } else { 1.0 };
    let least = layout.place_at(layout.left + scaled(LABEL_SPACING)) / size;
    let decade = 10_f64.powf(least.log10().floor());
    let mut steps = [1.0, 2.0, 5.0, 10.0].into_iter().map(|factor| factor * decade);
    let Some(step) = steps.find(|step| *step >= least && step.is_normal()) else { return };
    let ink = Tone::Plain.color();
    for place in
        (0..=(layout.length / size / step + 1e-9) as u32).map(|count| f64::from(count) * step)
    {
        let text = match unit {
            Unit::Seconds => format!("{} s", number(place, 3)),
            Unit::Pixels => format!("{} px", number(place, 1)),
            Unit::Metres(_) => format!("{} m", number(place, 2)),
            Unit::Share => format!("{}%", number(place * 100.0, 1)),
        };
        let (x, width) = (layout.x_of(place * size), pen.font.width(&text));
        let from = (x - width / 2.0).min(layout.right - width).max(layout.left);
        pen.write(
            &text,
            Rect2::from_components(from, 0.0, width + 1.0, layout.line),
            ink.with_alpha(0.6),
        );
        for RowBox { lane, .. } in &layout.rows {
            let [top, bottom] = [lane.position.y, lane.end().y].map(|y| Vector2::new(x, y));
            pen.line(top, bottom, ink.with_alpha(0.12), 1.0);
        }
    }
}

fn label(pen: &mut Pen, row: &Row, RowBox { mut label, lane, .. }: RowBox) {
    if let Some(icon) = row.icon.and_then(icon) {
        let top = label.center().y - icon.get_size().y / 2.0;
        pen.canvas.draw_texture(&icon, Vector2::new(label.position.x, top.round()));
    }
    if label.position.x < lane.position.x {
        label = label.grow_side(Side::LEFT, -scaled(if row.icon.is_some() { 18.0 } else { 28.0 }));
    }
    pen.write(&row.label, label, Tone::Plain.color());
}

fn bar(pen: &mut Pen, bar: &Bar, rect: Rect2) {
    let color = bar.tone.color();
    let strength = if bar.tone == Tone::Plain { 0.4 } else { 1.0 };
    pen.canvas.draw_rect(rect, color.with_alpha(0.35 * strength));
    pen.canvas
        .draw_rect_ex(rect, color.with_alpha(strength))
        .filled(false)
        .width(scaled(1.0))
        .done();
    let room = rect.grow_individual(-scaled(7.0), 0.0, -scaled(3.0), 0.0);
    if let Some(caption) = bar.captions.iter().find(|it| pen.font.width(it) < room.size.x) {
        pen.write(caption, room, Tone::Plain.color().with_alpha(1.0));
    }
}

fn handle(pen: &mut Pen, x: real, lane: Rect2, is_lit: bool) {
    let color = if is_lit { Tone::Accent } else { Tone::Plain }.color().with_alpha(1.0);
    let [top, bottom] = [lane.position.y, lane.end().y].map(|y| Vector2::new(x, y));
    pen.line(top, bottom, color, if is_lit { 6.0 } else { 4.0 });
}

fn legend(pen: &mut Pen, row: &Row, lane: Rect2, line: real) {
    let size = Vector2::new(lane.size.x / row.legend.len() as real, line);
    let corner = Vector2::new(lane.position.x, lane.end().y);
    for (column, (tone, lines)) in row.legend.iter().enumerate() {
        for (index, text) in lines.iter().enumerate() {
            let cell = Vector2::new(column as real, index as real);
            // In a narrow column a unit is cut down to its initial.
            let initial = text
                .find(' ')
                .filter(|_| pen.font.width(text) >= size.x)
                .and_then(|at| text.get(..at + 2));
            pen.write(
                initial.unwrap_or(text),
                Rect2::new(corner + cell * size, size),
                tone.color(),
            );
        }
    }
}
