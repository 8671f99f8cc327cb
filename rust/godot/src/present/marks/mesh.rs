//! Draws 3D marks without nodes: shapes on the floor, and balls and rods above it.

use bosskit_core::math::{Span, arc_points, lift};
use bosskit_core::view::MarkKind;
use glam::{DVec2, DVec3};
use godot::builtin::real_consts::TAU;
use godot::classes::base_material_3d::{CullMode, Flags, ShadingMode, Transparency};
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::multi_mesh::TransformFormat;
use godot::classes::rendering_server::ShadowCastingSetting;
use godot::classes::{ArrayMesh, MultiMesh, RenderingServer, SphereMesh, StandardMaterial3D};
use godot::prelude::*;

use super::DrawnMark;
use super::drawing::{
    self, EDGE_COLOR, FIRE_COLOR, GEM_TURNS, LINE_WIDTH, Level, Surface, body_color,
};
use crate::engine::{OwnedRid, View};

/// Pixels between the floor and the shapes on it, to avoid z-fighting.
const FLOOR_OFFSET: f64 = 1.0;
/// The sides of a beam, and of a gem.
const ROD_SIDES: u8 = 8;
const GEM_SIDES: u8 = 4;
/// The straight stretches that make up a ring.
const RING_EDGES: u32 = 48;
/// The floats per ball in the instance buffer: a transform and a colour.
const STRIDE: usize = 16;

pub struct MarkMesh {
    /// These come first, so that they are freed before what they draw.
    instances: [OwnedRid; 2],
    view: View,
    /// The height of the floor that 2D shapes are drawn on.
    pub floor: f64,
    corners: Vec<Vector3>,
    colors: Vec<Color>,
    balls: Vec<f32>,
    shapes: Gd<ArrayMesh>,
    ball_batch: Gd<MultiMesh>,
    material: Gd<StandardMaterial3D>,
}

impl MarkMesh {
    pub fn new() -> Self {
        let mut material = StandardMaterial3D::new_gd();
        material.set_shading_mode(ShadingMode::UNSHADED);
        material.set_transparency(Transparency::ALPHA);
        material.set_cull_mode(CullMode::DISABLED);
        material.set_flag(Flags::ALBEDO_FROM_VERTEX_COLOR, true);
        material.set_flag(Flags::SRGB_VERTEX_COLOR, true);
        let (shapes, mut ball_batch, mut ball) =
            (ArrayMesh::new_gd(), MultiMesh::new_gd(), SphereMesh::new_gd());
        ball.set_radial_segments(12);
        ball.set_rings(6);
        ball_batch.set_transform_format(TransformFormat::TRANSFORM_3D);
        ball_batch.set_use_colors(true);
        ball_batch.set_mesh(&ball);
        let mut server = RenderingServer::singleton();
        let instances = [shapes.get_rid(), ball_batch.get_rid()].map(|base| {
            let instance = server.instance_create();
            server.instance_set_base(instance, base);
            server.instance_geometry_set_material_override(instance, material.get_rid());
            server.instance_geometry_set_cast_shadows_setting(instance, ShadowCastingSetting::OFF);
            OwnedRid(instance)
        });
        // Otherwise a large telegraph could be sorted in front of the balls over it.
        server.instance_set_pivot_data(instances[1].0, 1000.0, true);
        let (view, corners, colors, balls) = Default::default();
        Self { view, floor: 0.0, corners, colors, balls, shapes, ball_batch, material, instances }
    }

    /// Replaces the marks with what `draw` draws.
    pub fn redraw(&mut self, body: &Node3D, view: View, draw: impl FnOnce(&mut Self)) {
        self.view = view;
        draw(self);
        self.shapes.clear_surfaces();
        if !self.corners.is_empty() {
            let corners = PackedVector3Array::from_iter(self.corners.drain(..));
            add_triangles(&mut self.shapes, corners, self.colors.drain(..).collect());
            self.shapes.surface_set_material(0, &self.material);
        }
        let count = self.balls.len() / STRIDE;
        let capacity = count.next_power_of_two().max(self.ball_batch.get_instance_count() as usize);
        self.balls.resize(capacity * STRIDE, 0.0);
        self.ball_batch.set_instance_count(capacity as i32);
        self.ball_batch.set_buffer(&self.balls.drain(..).collect());
        self.ball_batch.set_visible_instance_count(count as i32);
        let scenario = scenario_of(body);
        for instance in &self.instances {
            RenderingServer::singleton().instance_set_scenario(instance.0, scenario);
        }
    }

    pub fn draw(&mut self, mark: &DrawnMark) {
        let [from, to] = mark.ends(self.view);
        let (at, radius) = (from + DVec3::Y * mark.altitude, mark.radius(self.view));
        self.floor = mark.floor;
        match mark.kind {
            MarkKind::Lob | MarkKind::Decoy => {
                self.ball(at, radius * 0.6, EDGE_COLOR.with_alpha(mark.color.a));
                self.ball(at, radius, FIRE_COLOR.with_alpha(mark.color.a * 0.7));
            }
            MarkKind::Zone if mark.thickness > 0.0 => {
                let tube = mark.thickness.min(radius) / 2.0;
                let ways = Vec::from_iter(arc_points(1.0, Span::new(0.0, TAU.into()), RING_EDGES));
                let around =
                    Vec::from_iter(arc_points(tube, Span::new(0.0, TAU.into()), ROD_SIDES.into()));
                let corner = |way: DVec2, across: DVec2| {
                    from + lift(way * (radius - tube + across.x), across.y)
                };
                for (ways, sides) in
                    ways.windows(2).flat_map(|it| around.windows(2).map(move |side| (it, side)))
                {
                    let corners = [(0, 0), (0, 1), (1, 1), (1, 0)]
                        .map(|(way, side)| corner(ways[way], sides[side]));
                    self.quad(corners, body_color(mark.color));
                }
            }
            MarkKind::Beam | MarkKind::Shot | MarkKind::Zone => {
                self.rod([from, to], [radius / 2.0; 2], ROD_SIDES, 0.0, EDGE_COLOR);
                self.rod(
                    [from, to],
                    [radius; 2],
                    ROD_SIDES,
                    0.0,
                    body_color(mark.color).with_alpha(0.6),
                );
            }
            MarkKind::Gem => {
                let turn = mark.progress as real * GEM_TURNS * TAU;
                for (side, color) in [(-1.5, mark.color.darkened(0.3)), (1.5, mark.color)] {
                    let tip = at + DVec3::Y * radius * side;
                    self.rod([at, tip], [radius, 0.0], GEM_SIDES, turn, color);
                }
            }
            MarkKind::Impact if from.y - mark.floor > radius => {
                self.ball(at, radius, EDGE_COLOR.with_alpha(0.5 * (1.0 - mark.progress as f32)));
            }
            _ => drawing::draw(self, mark, self.view),
        }
    }

    fn ball(&mut self, center: DVec3, radius: f64, Color { r, g, b, a }: Color) {
        let (Vector3 { x, y, z }, size) =
            (self.view.to_world(center), (2.0 * radius / self.view.unit()) as f32);
        self.balls.extend([size, 0.0, 0.0, x, 0.0, size, 0.0, y, 0.0, 0.0, size, z, r, g, b, a]);
    }

    fn rod(&mut self, ends: [DVec3; 2], radii: [f64; 2], sides: u8, turn: real, color: Color) {
        let (across, up) = (ends[1] - ends[0]).normalize_or(DVec3::X).any_orthonormal_pair();
        let rim = |end: usize, side: u8| {
            let (sin, cos) = f64::from(turn + TAU * real::from(side) / real::from(sides)).sin_cos();
            ends[end] + (across * cos + up * sin) * radii[end]
        };
        for side in 0..sides {
            self.quad([rim(0, side), rim(0, side + 1), rim(1, side + 1), rim(1, side)], color);
        }
    }

    fn quad(&mut self, [a, b, c, d]: [DVec3; 4], color: Color) {
        self.triangle([a, b, c], color);
        self.triangle([a, c, d], color);
    }

    fn triangle(&mut self, corners: [DVec3; 3], color: Color) {
        self.corners.extend(corners.map(|corner| self.view.to_world(corner)));
        self.colors.extend([color; 3]);
    }

    fn on_floor(&self, point: Vector2) -> DVec3 {
        lift([point.x, point.y].map(f64::from).into(), self.floor + FLOOR_OFFSET)
    }
}

impl Surface for MarkMesh {
    fn fill_triangles(&mut self, _: Level, corners: &[Vector2], indices: &[i32], color: Color) {
        for triangle in indices.as_chunks::<3>().0 {
            self.triangle(triangle.map(|it| self.on_floor(corners[it as usize])), color);
        }
    }

    fn stroke(&mut self, _: Level, corners: &[Vector2], color: Color) {
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let aside = (to - from).normalized_or_zero().orthogonal() * LINE_WIDTH / 2.0;
            let corners = [from - aside, from + aside, to + aside, to - aside];
            self.quad(corners.map(|it| self.on_floor(it)), color);
        }
    }

    fn foreshortening(&self) -> real {
        1.0
    }
}

/// Where the marks of `body` show: in its world, while it is visible.
pub fn scenario_of(body: &Node3D) -> Rid {
    let is_shown = body.is_inside_tree() && body.is_visible_in_tree();
    is_shown.then(|| body.get_world_3d()).flatten().map_or(Rid::Invalid, |it| it.get_scenario())
}

/// Adds a surface of triangles with vertex colours.
fn add_triangles(mesh: &mut ArrayMesh, corners: PackedVector3Array, colors: PackedColorArray) {
    let mut arrays = VarArray::new();
    arrays.resize(ArrayType::MAX.ord() as usize, &Variant::nil());
    arrays.set(ArrayType::VERTEX.ord() as usize, &corners.to_variant());
    arrays.set(ArrayType::COLOR.ord() as usize, &colors.to_variant());
    mesh.add_surface_from_arrays(PrimitiveType::TRIANGLES, &arrays);
}
