//! The default drawing of each kind of mark. It uses no node: one canvas item lies just behind the
//! fighter, and one in front of it.

use bosskit_core::mark::MarkKind;
use godot::builtin::real_consts::TAU;
use godot::classes::RenderingServer;
use godot::prelude::*;

use super::Shown;
use super::swarm::Swarm;

pub const EDGE: Color = Color::from_rgba(1.0, 0.93, 0.8, 1.0);
pub const HOT: Color = Color::from_rgba(1.0, 0.42, 0.2, 1.0);
const WASH: Color = Color::from_rgba(0.08, 0.05, 0.12, 0.3);
const DANGER: Color = Color::from_rgba(1.0, 0.25, 0.3, 0.5);
const ARMED: Color = Color::from_rgba(1.0, 0.85, 0.25, 1.0);
const SHADE: Color = Color::from_rgba(0.0, 0.0, 0.0, 0.4);
const LINE_WIDTH: f32 = 2.0;
/// An impact up to this size gets no ring. Shots make dozens, and a line costs more than a fill.
const SPARK_RADIUS: real = 16.0;
/// Turns that a gem makes as it is cast.
const GEM_TURNS: real = 3.0;

pub struct Canvas {
    floor: Rid,
    air: Rid,
    shots: Option<Swarm>,
}

impl Canvas {
    pub fn below(parent: Rid) -> Self {
        let mut server = RenderingServer::singleton();
        let [floor, air] = [(); 2].map(|()| server.canvas_item_create());
        server.canvas_item_set_parent(floor, parent);
        server.canvas_item_set_draw_behind_parent(floor, true);
        server.canvas_item_set_parent(air, parent);
        server.canvas_item_set_z_index(air, 1);
        Self { floor, air, shots: None }
    }

    /// Starts afresh. `to_parent` leads from global coordinates to those of the parent.
    pub fn clear(&mut self, to_parent: Transform2D) {
        let mut server = RenderingServer::singleton();
        for item in [self.floor, self.air] {
            server.canvas_item_clear(item);
            server.canvas_item_set_transform(item, to_parent);
        }
    }

    /// Shots come by the thousand, so they go into one batch. Each is a position and a radius.
    pub fn draw_shots(&mut self, shots: &[(Vector2, real)]) {
        if !shots.is_empty() {
            self.shots.get_or_insert_with(Swarm::new).draw(self.air, shots);
        }
    }

    pub fn draw(&mut self, mark: &Shown) {
        let (figure, progress) = (&mark.figure, mark.progress as real);
        let (origin, radius, up) =
            (figure.origin, figure.radius, Vector2::UP * mark.altitude as real);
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
                let outline = figure.outline();
                fill(self.floor, origin, &outline, WASH);
                fill(
                    self.floor,
                    origin,
                    &figure.filled(progress),
                    if mark.color == Color::WHITE { DANGER } else { mark.color },
                );
                stroke(self.floor, &outline, EDGE);
            }
            MarkKind::Beam => {
                fill(self.air, origin, &figure.outline(), HOT);
                fill(self.air, origin, &figure.narrowed(0.5).outline(), EDGE);
            }
            MarkKind::Impact => {
                let fade = 1.0 - progress;
                fill(self.air, origin, &figure.outline(), EDGE.with_alpha(0.5 * fade));
                if radius > SPARK_RADIUS {
                    stroke(self.air, &figure.filled(0.7 + 0.3 * progress), EDGE.with_alpha(fade));
                }
            }
            MarkKind::Trap => {
                fill(self.floor, origin, &figure.outline(), DANGER);
                stroke(self.floor, &figure.outline(), ARMED);
                let spike = radius * (0.8 - 0.5 * progress);
                fill(
                    self.floor,
                    origin,
                    &star(origin, 0.0, &[spike, spike * 0.4].repeat(8)),
                    ARMED,
                );
            }
            MarkKind::Shadow => {
                let flat = |corner: Vector2| origin + (corner - origin) * Vector2::new(1.0, 0.45);
                fill(
                    self.floor,
                    origin,
                    &figure.outline().into_iter().map(flat).collect::<Vec<_>>(),
                    SHADE,
                );
            }
            MarkKind::Gem => {
                let facets = star(
                    origin + up,
                    progress * GEM_TURNS * TAU,
                    &[radius, radius * 1.5].repeat(2),
                );
                fill(self.air, origin + up, &facets, mark.color);
                stroke(self.air, &facets, EDGE);
            }
            MarkKind::Shot | MarkKind::Lob | MarkKind::Decoy => {
                let ball = star(origin + up, 0.0, &[radius; 24]);
                fill(self.air, origin + up, &ball, HOT.with_alpha(mark.color.a));
                stroke(self.air, &ball, EDGE);
            }
        }
    }
}

impl Drop for Canvas {
    fn drop(&mut self) {
        [self.floor, self.air]
            .into_iter()
            .for_each(|item| RenderingServer::singleton().free_rid(item));
    }
}

/// A fan of triangles, because the engine's own triangulation gives up on a sliver.
fn fill(item: Rid, center: Vector2, corners: &[Vector2], color: Color) {
    let count = corners.len() as i32;
    let indices = (0..count).flat_map(|corner| [count, corner, (corner + 1) % count]).collect();
    let points = corners.iter().copied().chain([center]).collect();
    RenderingServer::singleton().canvas_item_add_triangle_array(
        item,
        &indices,
        &points,
        &[color].into(),
    );
}

fn stroke(item: Rid, corners: &[Vector2], color: Color) {
    let points = corners.iter().chain(corners.first()).copied().collect();
    let mut server = RenderingServer::singleton();
    server.canvas_item_add_polyline_ex(item, &points, &[color].into()).width(LINE_WIDTH).done();
}
