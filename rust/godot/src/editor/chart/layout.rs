//! Works out where a chart's axis, rows and handles are, and what is under the pointer.

use bosskit_core::math::Span;
use godot::prelude::*;

use super::{Bar, Handle, Model, Row};
use crate::editor::painter::Font;
use crate::editor::widgets::scaled;

/// Pixels before the editor's scale: around the axis, between rows, and on each side of a handle.
const MARGIN: real = 8.0;
const ROW_GAP: real = 3.0;
const GRAB_RANGE: real = 6.0;

pub struct Layout {
    pub line: real,
    /// The x coordinates of the axis's ends.
    pub left: real,
    pub right: real,
    pub length: f64,
    pub rows: Vec<RowBox>,
}

#[derive(Clone, Copy)]
pub struct RowBox {
    pub whole: Rect2,
    pub label: Rect2,
    /// The strip that holds the row's bars.
    pub lane: Rect2,
}

impl Layout {
    pub fn of(model: &Model, length: f64, width: real) -> Self {
        let line = Font::of_editor().map_or(0.0, |font| font.height());
        let left = scaled(model.gutter).min(width * 0.4) + scaled(MARGIN);
        let right = (width - scaled(MARGIN)).max(left + 1.0);
        let rect = Rect2::from_components;
        let mut top = line + scaled(ROW_GAP);
        let place = |row: &Row| {
            let is_stacked = model.gutter == 0.0;
            let above = if is_stacked && !row.label.is_empty() { line } else { 0.0 };
            let thickness = if row.is_thin { line / 2.0 } else { line + scaled(2.0) };
            let lines = row.legend.iter().map(|(_, lines)| lines.len()).max().unwrap_or(0);
            let height = above + thickness + line * lines as real;
            let label = match is_stacked {
                true => rect(left, top, right - left, line),
                false => rect(0.0, top, left - scaled(MARGIN), thickness),
            };
            let lane = rect(left, top + above, right - left, thickness);
            let placed = RowBox { whole: rect(0.0, top, width, height), label, lane };
            top += height + scaled(ROW_GAP);
            placed
        };
        let rows = model.rows.iter().map(place).collect();
        Self { line, left, right, length: length.max(f64::MIN_POSITIVE), rows }
    }

    pub fn height(&self) -> real {
        self.rows.last().map_or(0.0, |row| row.whole.end().y + scaled(ROW_GAP))
    }

    /// A value beyond the axis is drawn at the axis's end.
    pub fn x_of(&self, place: f64) -> real {
        self.left + (self.right - self.left) * (place / self.length).clamp(0.0, 1.0) as real
    }

    pub fn place_at(&self, x: real) -> f64 {
        f64::from((x - self.left) / (self.right - self.left)) * self.length
    }

    pub fn rect_of(&self, span: Span, lane: Rect2) -> Rect2 {
        let (from, to) = (self.x_of(span.min), self.x_of(span.max));
        Rect2::from_components(from, lane.position.y, to - from, lane.size.y)
    }

    pub fn row_at<'a>(&self, model: &'a Model, point: Vector2) -> Option<&'a Row> {
        let mut rows = model.rows.iter().zip(&self.rows);
        rows.find(|(_, placed)| placed.whole.contains_point(point)).map(|(row, _)| row)
    }

    /// The topmost bar under `point`.
    pub fn bar_at<'a>(&self, model: &'a Model, point: Vector2) -> Option<&'a Bar> {
        let bars = &self.row_at(model, point)?.bars;
        bars.iter().rfind(|bar| bar.span.contains(self.place_at(point.x)))
    }

    /// The handle nearest to `point`. If two overlap, a pointer to their left gets the first and a
    /// pointer to their right gets the second.
    pub fn handle_at<'a>(&self, model: &'a Model, point: Vector2) -> Option<&'a Handle> {
        let range = scaled(GRAB_RANGE);
        let is_near =
            |lane: Rect2| lane.grow_individual(range, 0.0, range, 0.0).contains_point(point);
        let (row, _) = model.rows.iter().zip(&self.rows).find(|(_, it)| is_near(it.lane))?;
        let distance = |order: usize, handle: &Handle| {
            (self.x_of(handle.spec.at) + order as real * 0.01 - point.x).abs()
        };
        let handles = row.handles.iter().enumerate().map(|(order, it)| (distance(order, it), it));
        let near = handles.filter(|(distance, _)| *distance <= range);
        near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, handle)| handle)
    }
}
