//! The default drawing of each kind of mark, as flat shapes.

use bosskit_core::mark::MarkKind;
use godot::builtin::real_consts::TAU;
use godot::prelude::*;

use super::Shown;

pub const EDGE: Color = Color::from_rgba(1.0, 0.93, 0.8, 1.0);
pub const HOT: Color = Color::from_rgba(1.0, 0.42, 0.2, 1.0);
const WASH: Color = Color::from_rgba(0.08, 0.05, 0.12, 0.3);
const DANGER: Color = Color::from_rgba(1.0, 0.25, 0.3, 0.5);
const ARMED: Color = Color::from_rgba(1.0, 0.85, 0.25, 1.0);
const SHADE: Color = Color::from_rgba(0.0, 0.0, 0.0, 0.4);
pub const LINE_WIDTH: f32 = 2.0;
/// An impact up to this size gets no ring. Shots make dozens, and a line costs more than a fill.
const SPARK_RADIUS: real = 16.0;
/// Turns that a gem makes as it is cast.
pub const GEM_TURNS: real = 3.0;

#[derive(Clone, Copy)]
pub enum Level {
    /// Behind or beneath the fighter.
    Floor,
    Air,
}

/// What is drawn on.
pub trait Surface {
    /// The whole outline has to be in view of `center`.
    fn fill(&mut self, level: Level, center: Vector2, corners: &[Vector2], color: Color);

    fn stroke(&mut self, level: Level, corners: &[Vector2], color: Color);

    /// How deep a round shadow is drawn, as a share of its width.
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
            surface.fill(Level::Floor, origin, &outline, WASH);
            surface.fill(
                Level::Floor,
                origin,
                &shape.filled(progress),
                if mark.color == Color::WHITE { DANGER } else { mark.color },
            );
            surface.stroke(Level::Floor, &outline, EDGE);
        }
        MarkKind::Beam => {
            surface.fill(Level::Air, origin, &shape.outline(), HOT);
            surface.fill(Level::Air, origin, &shape.narrowed(0.5).outline(), EDGE);
        }
        MarkKind::Impact => {
            let fade = 1.0 - progress;
            surface.fill(Level::Air, origin, &shape.outline(), EDGE.with_alpha(0.5 * fade));
            if radius > SPARK_RADIUS {
                surface.stroke(
                    Level::Air,
                    &shape.filled(0.7 + 0.3 * progress),
                    EDGE.with_alpha(fade),
                );
            }
        }
        MarkKind::Trap => {
            surface.fill(Level::Floor, origin, &shape.outline(), DANGER);
            surface.stroke(Level::Floor, &shape.outline(), ARMED);
            let spike = radius * (0.8 - 0.5 * progress);
            surface.fill(
                Level::Floor,
                origin,
                &star(origin, 0.0, &[spike, spike * 0.4].repeat(8)),
                ARMED,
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
                SHADE,
            );
        }
        MarkKind::Gem => {
            let facets =
                star(origin + up, progress * GEM_TURNS * TAU, &[radius, radius * 1.5].repeat(2));
            surface.fill(Level::Air, origin + up, &facets, mark.color);
            surface.stroke(Level::Air, &facets, EDGE);
        }
        MarkKind::Shot | MarkKind::Lob | MarkKind::Decoy => {
            let ball = star(origin + up, 0.0, &[radius; 24]);
            surface.fill(Level::Air, origin + up, &ball, HOT.with_alpha(mark.color.a));
            surface.stroke(Level::Air, &ball, EDGE);
        }
    }
}
