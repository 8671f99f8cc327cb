//! The default drawing of each kind of mark, as 2D shapes.

use bosskit_core::mark::MarkKind;
use godot::builtin::real_consts::TAU;
use godot::prelude::*;

use super::Shown;

pub const EDGE_COLOR: Color = Color::from_rgba(1.0, 0.93, 0.8, 1.0);
pub const FIRE_COLOR: Color = Color::from_rgba(1.0, 0.42, 0.2, 1.0);
const BACKING_COLOR: Color = Color::from_rgba(0.08, 0.05, 0.12, 0.3);
const DANGER_COLOR: Color = Color::from_rgba(1.0, 0.25, 0.3, 0.5);
const TRAP_COLOR: Color = Color::from_rgba(1.0, 0.85, 0.25, 1.0);
const SHADOW_COLOR: Color = Color::from_rgba(0.0, 0.0, 0.0, 0.4);
pub const LINE_WIDTH: f32 = 2.0;
/// An impact of up to this radius gets no ring. Shots make dozens, and a line costs more than a
/// fill.
const SPARK_RADIUS: real = 16.0;
/// Turns that a gem makes as it is cast.
pub const GEM_TURNS: real = 3.0;

#[derive(Clone, Copy)]
pub enum Level {
    /// Behind or beneath the fighter.
    Floor,
    Air,
}

/// Something that marks can be drawn on, in 2D or 3D.
pub trait Surface {
    /// Fills a fan around `center`, so every corner must be visible from there.
    fn fill(&mut self, level: Level, center: Vector2, corners: &[Vector2], color: Color);

    fn stroke(&mut self, level: Level, corners: &[Vector2], color: Color);

    /// The height of a round shadow on screen, as a share of its width.
    fn foreshortening(&self) -> real;
}

pub fn draw(surface: &mut impl Surface, mark: &Shown) {
    let (shape, progress) = (&mark.shape, mark.progress as real);
    let (origin, radius, up) = (shape.origin, shape.radius, Vector2::UP * mark.altitude as real);
    let star = |center: Vector2, turn: real, radii: &[real]| -> Vec<Vector2> {
        let angle = |index: usize| turn + TAU * index as real / radii.len() as real;
        radii
            .iter()
            .enumerate()
            .map(|(index, it)| center + Vector2::from_angle(angle(index)) * *it)
            .collect()
    };
    match mark.kind {
        MarkKind::Telegraph => {
            let outline = shape.outline();
            surface.fill(Level::Floor, origin, &outline, BACKING_COLOR);
            surface.fill(
                Level::Floor,
                origin,
                &shape.filled(progress),
                if mark.color == Color::WHITE { DANGER_COLOR } else { mark.color },
            );
            surface.stroke(Level::Floor, &outline, EDGE_COLOR);
        }
        MarkKind::Beam => {
            surface.fill(Level::Air, origin, &shape.outline(), FIRE_COLOR);
            surface.fill(Level::Air, origin, &shape.narrowed(0.5).outline(), EDGE_COLOR);
        }
        MarkKind::Impact => {
            let fade = 1.0 - progress;
            surface.fill(Level::Air, origin, &shape.outline(), EDGE_COLOR.with_alpha(0.5 * fade));
            if radius > SPARK_RADIUS {
                surface.stroke(
                    Level::Air,
                    &shape.filled(0.7 + 0.3 * progress),
                    EDGE_COLOR.with_alpha(fade),
                );
            }
        }
        MarkKind::Trap => {
            surface.fill(Level::Floor, origin, &shape.outline(), DANGER_COLOR);
            surface.stroke(Level::Floor, &shape.outline(), TRAP_COLOR);
            let spike = radius * (0.8 - 0.5 * progress);
            surface.fill(
                Level::Floor,
                origin,
                &star(origin, 0.0, &[spike, spike * 0.4].repeat(8)),
                TRAP_COLOR,
            );
        }
        MarkKind::Shadow => {
            let surface_depth = surface.foreshortening();
            let on_plane =
                |corner: Vector2| origin + (corner - origin) * Vector2::new(1.0, surface_depth);
            surface.fill(
                Level::Floor,
                origin,
                &shape.outline().into_iter().map(on_plane).collect::<Vec<_>>(),
                SHADOW_COLOR,
            );
        }
        MarkKind::Gem => {
            let facets =
                star(origin + up, progress * GEM_TURNS * TAU, &[radius, radius * 1.5].repeat(2));
            surface.fill(Level::Air, origin + up, &facets, mark.color);
            surface.stroke(Level::Air, &facets, EDGE_COLOR);
        }
        MarkKind::Shot | MarkKind::Lob | MarkKind::Decoy => {
            let ball = star(origin + up, 0.0, &[radius; 24]);
            surface.fill(Level::Air, origin + up, &ball, FIRE_COLOR.with_alpha(mark.color.a));
            surface.stroke(Level::Air, &ball, EDGE_COLOR);
        }
    }
}
