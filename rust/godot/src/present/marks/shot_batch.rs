//! Draws any number of shots in one call.

use glam::DVec3;
use godot::builtin::real_consts::TAU;
use godot::classes::{ArrayMesh, MultiMesh, RenderingServer};
use godot::prelude::*;

use super::drawing::{EDGE_COLOR, FIRE_COLOR};
use super::mesh::add_triangles;
use crate::engine::View;

const EDGES: u16 = 16;
/// The discs that make up a shot, from back to front, each with its share of the radius.
const LAYERS: [(real, Color); 3] =
    [(1.0, Color::from_rgba(0.08, 0.05, 0.12, 1.0)), (0.85, FIRE_COLOR), (0.5, EDGE_COLOR)];
/// The floats in one instance's transform.
const STRIDE: usize = 8;

pub struct ShotBatch {
    instances: Gd<MultiMesh>,
    buffer: PackedFloat32Array,
}

impl ShotBatch {
    pub fn new() -> Self {
        let rim = |edge: u16| Vector2::from_angle(TAU * real::from(edge) / real::from(EDGES));
        let corners = LAYERS.into_iter().flat_map(|(radius, color)| {
            let slices = (0..EDGES).flat_map(move |edge| [Vector2::ZERO, rim(edge), rim(edge + 1)]);
            slices.map(move |corner| (corner * radius, color))
        });
        let (points, colors): (Vec<_>, Vec<_>) = corners.unzip();
        let (mut mesh, mut instances) = (ArrayMesh::new_gd(), MultiMesh::new_gd());
        add_triangles(&mut mesh, PackedVector2Array::from(points), colors.into());
        instances.set_mesh(&mesh);
        Self { instances, buffer: PackedFloat32Array::new() }
    }

    pub fn draw(&mut self, item: Rid, shots: &[(DVec3, f64)], view: View) {
        if self.buffer.len() < shots.len() * STRIDE {
            let capacity = shots.len().next_power_of_two();
            self.buffer.resize(capacity * STRIDE);
            self.instances.set_instance_count(capacity as i32);
        }
        for (slot, (center, radius)) in self.buffer.as_mut_slice().chunks_mut(STRIDE).zip(shots) {
            let (Vector2 { x, y }, radius) = (view.to_screen(*center), *radius as real);
            slot.copy_from_slice(&[radius, 0.0, 0.0, x, 0.0, radius, 0.0, y]);
        }
        self.instances.set_visible_instance_count(shots.len() as i32);
        self.instances.set_buffer(&self.buffer);
        RenderingServer::singleton().canvas_item_add_multimesh(item, self.instances.get_rid());
    }
}
