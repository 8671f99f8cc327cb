//! What 2D marks are drawn on. It uses no node: one canvas item lies just behind the fighter, and
//! one in front of it.

use glam::DVec3;
use godot::classes::RenderingServer;
use godot::prelude::*;

use super::drawing::{LINE_WIDTH, Level, Surface};
use super::swarm::Swarm;
use crate::physics::View;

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

    /// Starts afresh, in global coordinates, below a parent that is at `place`.
    pub fn clear(&mut self, place: Transform2D) {
        for item in [self.floor, self.air] {
            RenderingServer::singleton().canvas_item_clear(item);
        }
        self.undo(place);
    }

    /// Takes the parent to have jumped to `place`. Otherwise the engine would interpolate from wherever
    /// it was at the last drawing.
    pub fn steady(&mut self, place: Transform2D) {
        self.undo(place);
        for item in [self.floor, self.air] {
            RenderingServer::singleton().canvas_item_reset_physics_interpolation(item);
        }
    }

    /// Shots come by the thousand, so they go into one batch. Each is a position and a radius.
    pub fn draw_shots(&mut self, shots: &[(DVec3, f64)], view: View) {
        if !shots.is_empty() {
            self.shots.get_or_insert_with(Swarm::new).draw(self.air, shots, view);
        }
    }

    fn undo(&mut self, place: Transform2D) {
        let inverse = if place.determinant() == 0.0 { place } else { place.affine_inverse() };
        for item in [self.floor, self.air] {
            RenderingServer::singleton().canvas_item_set_transform(item, inverse);
        }
    }

    fn item(&self, level: Level) -> Rid {
        match level {
            Level::Floor => self.floor,
            Level::Air => self.air,
        }
    }
}

impl Surface for Canvas {
    /// A fan of triangles, because the engine's own triangulation gives up on a sliver.
    fn fill(&mut self, level: Level, center: Vector2, corners: &[Vector2], color: Color) {
        let count = corners.len() as i32;
        let indices = (0..count).flat_map(|corner| [count, corner, (corner + 1) % count]).collect();
        let points = corners.iter().copied().chain([center]).collect();
        let mut server = RenderingServer::singleton();
        server.canvas_item_add_triangle_array(self.item(level), &indices, &points, &[color].into());
    }

    fn stroke(&mut self, level: Level, corners: &[Vector2], color: Color) {
        let points = corners.iter().chain(corners.first()).copied().collect();
        let mut server = RenderingServer::singleton();
        server
            .canvas_item_add_polyline_ex(self.item(level), &points, &[color].into())
            .width(LINE_WIDTH)
            .done();
    }

    fn foreshortening(&self) -> real {
        0.45
    }
}

impl Drop for Canvas {
    fn drop(&mut self) {
        [self.floor, self.air]
            .into_iter()
            .for_each(|item| RenderingServer::singleton().free_rid(item));
    }
}
