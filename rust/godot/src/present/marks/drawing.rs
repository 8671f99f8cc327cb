//! The default drawing of each kind of mark, as 2D shapes.

use bosskit_core::math::Shape;
use bosskit_core::view::MarkKind;
use godot::builtin::real_consts::TAU;
use godot::classes::Geometry2D;
use godot::prelude::*;

use super::outline::capsule;
use super::{DrawnMark, Fill};
use crate::engine::View;

pub const EDGE_COLOR: Color = Color::from_rgba(1.0, 0.93, 0.8, 1.0);
pub const FIRE_COLOR: Color = Color::from_rgba(1.0, 0.42, 0.2, 1.0);
const BACKING_COLOR: Color = Color::from_rgba(0.08, 0.05, 0.12, 0.3);
const DANGER_COLOR: Color = Color::from_rgba(1.0, 0.25, 0.3, 0.5);
const TRAP_COLOR: Color = Color::from_rgba(1.0, 0.85, 0.25, 1.0);
const SHADOW_COLOR: Color = Color::from_rgba(0.0, 0.0, 0.0, 0.4);
pub const LINE_WIDTH: f32 = 2.0;
/// Turns that a gem makes as it is cast.
pub const GEM_TURNS: real = 3.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Level {
    /// Behind or beneath the fighter.
    Floor,
    Air,
}

pub trait Surface {
    /// Fills a fan around `center`, so every corner must be visible from there.
    fn fill(&mut self, level: Level, center: Vector2, corners: &[Vector2], color: Color) {
        let count = corners.len() as i32;
        let indices =
            Vec::from_iter((0..count).flat_map(|corner| [count, corner, (corner + 1) % count]));
        self.fill_triangles(level, &[corners, &[center]].concat(), &indices, color);
    }

    /// Fills the triangles that `indices` make of `corners`.
    fn fill_triangles(&mut self, level: Level, corners: &[Vector2], indices: &[i32], color: Color);

    fn stroke(&mut self, level: Level, corners: &[Vector2], color: Color);

    /// The height of a round shadow on screen, as a share of its width.
    fn foreshortening(&self) -> real;
}

/// The main colour of a hazard whose own is `color`.
pub fn body_color(color: Color) -> Color {
    if color.with_alpha(1.0) == Color::WHITE { FIRE_COLOR.with_alpha(color.a) } else { color }
}

/// A polygon with evenly spaced corners, each at its own radius, rotated by `turn` radians.
pub fn star(center: Vector2, turn: real, radii: &[real]) -> Vec<Vector2> {
    let angle = |index: usize| turn + TAU * index as real / radii.len() as real;
    let corner = |(index, radius): (_, &real)| center + Vector2::from_angle(angle(index)) * *radius;
    radii.iter().enumerate().map(corner).collect()
}

/// Fills the band between `outline` and a copy of it that is `share` as far from `center`.
fn fill_band(
    surface: &mut impl Surface,
    level: Level,
    center: Vector2,
    outline: &[Vector2],
    share: real,
    color: Color,
) {
    let corners = Vec::from_iter(outline.iter().flat_map(|it| [*it, center.lerp(*it, share)]));
    let count = corners.len() as i32;
    let indices =
        Vec::from_iter((0..count).flat_map(|it| [it, (it + 1) % count, (it + 2) % count]));
    surface.fill_triangles(level, &corners, &indices, color);
}

/// The part of a sweep's `outline` that is full. It fills outwards from `center`, which need not be inside it.
fn filled_outwards(outline: &[Vector2], center: Vector2, progress: real) -> Vec<Vec<Vector2>> {
    let mut geometry = Geometry2D::singleton();
    let distances = || outline.iter().map(|it| it.distance_to(center));
    let (near, far) = (distances().fold(real::MAX, real::min), distances().fold(0.0, real::max));
    let (whole, front) =
        (outline.into(), star(center, 0.0, &[near.lerp(far, progress); 48]).into());
    geometry.intersect_polygons(&whole, &front).iter_shared().map(|it| it.to_vec()).collect()
}

/// Draws a telegraph whose `outline` and `filled` parts may be concave.
fn draw_concave(surface: &mut impl Surface, outline: &[Vector2], filled: &[Vec<Vector2>]) {
    let filled = filled.iter().map(|it| (&it[..], DANGER_COLOR));
    for (part, color) in [(outline, BACKING_COLOR)].into_iter().chain(filled) {
        let indices = Geometry2D::singleton().triangulate_polygon(&part.into());
        if !indices.is_empty() {
            surface.fill_triangles(Level::Floor, part, indices.as_slice(), color);
        }
    }
    surface.stroke(Level::Floor, outline, EDGE_COLOR);
}

pub fn draw(surface: &mut impl Surface, mark: &DrawnMark, view: View) {
    let [origin, end] = mark.ends(view).map(|it| view.to_screen(it));
    let outline = mark.outline(view);
    let (radius, progress) = (view.on_screen(mark.radius(view)), mark.progress as real);
    let up = Vector2::UP * view.on_screen(mark.altitude);
    // A lane fills along its length, and anything else outwards from its origin.
    let filled = |share| match (mark.shape, &mark.polygon) {
        (Shape::Capsule { .. }, None) if origin.distance_to(end) > radius => {
            capsule(origin, origin.lerp(end, share), radius)
        }
        _ => outline.iter().map(|it| origin.lerp(*it, share)).collect(),
    };
    let inside = (1.0 - view.on_screen(mark.thickness) / radius).max(0.0);
    match &mark.fill {
        Some(Fill::From(center)) => {
            return draw_concave(surface, &outline, &filled_outwards(&outline, *center, progress));
        }
        Some(Fill::Parts(parts)) => return draw_concave(surface, &outline, parts),
        None => {}
    }
    match mark.kind {
        MarkKind::Telegraph if mark.thickness > 0.0 && inside > 0.0 => {
            let front = inside.lerp(1.0, progress);
            fill_band(surface, Level::Floor, origin, &outline, inside, BACKING_COLOR);
            fill_band(surface, Level::Floor, origin, &filled(front), inside / front, DANGER_COLOR);
            surface.stroke(Level::Floor, &outline, EDGE_COLOR);
            surface.stroke(Level::Floor, &filled(inside), EDGE_COLOR);
        }
        MarkKind::Telegraph => {
            surface.fill(Level::Floor, origin, &outline, BACKING_COLOR);
            let color = if mark.color == Color::WHITE { DANGER_COLOR } else { mark.color };
            surface.fill(Level::Floor, origin, &filled(progress), color);
            surface.stroke(Level::Floor, &outline, EDGE_COLOR);
        }
        MarkKind::Zone if mark.thickness > 0.0 => {
            let level = if mark.is_on_the_floor() { Level::Floor } else { Level::Air };
            fill_band(surface, level, origin, &outline, inside, body_color(mark.color));
            surface.stroke(level, &outline, EDGE_COLOR);
        }
        MarkKind::Beam | MarkKind::Shot | MarkKind::Zone => {
            surface.fill(Level::Air, origin, &outline, body_color(mark.color));
            surface.fill(Level::Air, origin, &capsule(origin, end, radius / 2.0), EDGE_COLOR);
        }
        MarkKind::Impact => {
            let fade = 1.0 - progress;
            surface.fill(Level::Air, origin, &outline, EDGE_COLOR.with_alpha(0.5 * fade));
            surface.stroke(Level::Air, &filled(0.7 + 0.3 * progress), EDGE_COLOR.with_alpha(fade));
        }
        MarkKind::Trap => {
            let color = if mark.color == Color::WHITE { TRAP_COLOR } else { mark.color };
            surface.fill(Level::Floor, origin, &outline, DANGER_COLOR);
            surface.stroke(Level::Floor, &outline, color);
            let spike = radius * (0.8 - 0.5 * progress);
            let spikes = star(origin, 0.0, &[spike, spike * 0.4].repeat(8));
            surface.fill(Level::Floor, origin, &spikes, color);
        }
        MarkKind::Shadow => {
            let squash = Vector2::new(1.0, surface.foreshortening());
            let on_floor = |corner: &Vector2| origin + (*corner - origin) * squash;
            let outline: Vec<_> = outline.iter().map(on_floor).collect();
            surface.fill(Level::Floor, origin, &outline, SHADOW_COLOR);
        }
        MarkKind::Gem => {
            let facets =
                star(origin + up, progress * GEM_TURNS * TAU, &[radius, radius * 1.5].repeat(2));
            surface.fill(Level::Air, origin + up, &facets, mark.color);
            surface.stroke(Level::Air, &facets, EDGE_COLOR);
        }
        MarkKind::Lob | MarkKind::Decoy => {
            let ball = star(origin + up, 0.0, &[radius; 24]);
            surface.fill(Level::Air, origin + up, &ball, FIRE_COLOR.with_alpha(mark.color.a));
            surface.stroke(Level::Air, &ball, EDGE_COLOR);
        }
    }
}
