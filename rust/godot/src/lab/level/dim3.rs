//! Reads grid maps, CSG, and the 3D shapes that are not one convex piece.

use bosskit_core::math::Bounds;
use godot::classes::{
    ConcavePolygonShape3D, CsgShape3D, GridMap, HeightMapShape3D, Shape3D, WorldBoundaryShape3D,
};
use godot::prelude::*;

use super::{Kind, LevelScan};
use crate::engine::physics::shapes::Placed;

impl LevelScan {
    /// Returns whether `shape` is of such a kind.
    pub(super) fn add_concave_3d(
        &mut self,
        shape: &Gd<Shape3D>,
        place: Transform3D,
        kind: Kind,
    ) -> bool {
        let view = self.view;
        let faces = match_class! { shape.clone(),
            it @ WorldBoundaryShape3D => {
                let plane = place * it.get_plane();
                self.add_half_space(view.to_core(plane.center()), view.to_core(plane.normal), kind);
                Vec::new()
            },
            it @ ConcavePolygonShape3D => it.get_faces().to_vec(),
            it @ HeightMapShape3D => {
                let (region, around) = (self.region, |at| Bounds::between(at, at));
                faces_of(&it, |point| around(view.to_core(place * point)).meets(region))
            },
            _ => return false,
        };
        for corners in faces.chunks_exact(3) {
            self.add_points(corners.iter().map(|it| view.to_core(place * *it)), kind);
        }
        true
    }

    pub(super) fn add_grid_or_csg(&mut self, node: Gd<Node3D>) {
        let place = node.get_global_transform();
        match_class! { node,
            it @ GridMap => self.add_cells(&it, place),
            mut it @ CsgShape3D => {
                let shape = (it.is_root_shape() && it.is_using_collision()).then(|| it.bake_collision_shape());
                if let Some(shape) = shape.flatten() {
                    self.add_shape(Placed::Dim3(shape.upcast(), place), (it.get_collision_layer(), false));
                }
            },
            _ => {},
        }
    }

    fn add_cells(&mut self, grid: &Gd<GridMap>, place: Transform3D) {
        let Some(library) = grid.get_mesh_library() else { return };
        let items = library.get_item_list();
        for cell in
            grid.get_used_cells().iter_shared().filter(|it| items.contains(grid.get_cell_item(*it)))
        {
            let basis =
                grid.get_cell_item_basis(cell).scaled(Vector3::splat(grid.get_cell_scale()));
            let within = place * Transform3D::new(basis, grid.map_to_local(cell));
            // Each shape is followed by its transform.
            let shapes =
                Vec::from_iter(library.get_item_shapes(grid.get_cell_item(cell)).iter_shared());
            for (shape, own) in shapes
                .chunks_exact(2)
                .filter_map(|it| it[0].try_to().ok().zip(it[1].try_to::<Transform3D>().ok()))
            {
                self.add_shape(
                    Placed::Dim3(shape, within * own),
                    (grid.get_collision_layer(), false),
                );
            }
        }
    }
}

/// The corners of the two triangles of each cell that `is_near`. The map is centred on its origin, with cells of one unit.
fn faces_of(map: &Gd<HeightMapShape3D>, is_near: impl Fn(Vector3) -> bool) -> Vec<Vector3> {
    let (width, depth, heights) = (map.get_map_width(), map.get_map_depth(), map.get_map_data());
    let point = |x: i32, z: i32| {
        let height = heights.get((z * width + x) as usize).unwrap_or_default();
        Vector3::new(
            x as real - (width - 1) as real / 2.0,
            height as real,
            z as real - (depth - 1) as real / 2.0,
        )
    };
    let cells = (1..depth).flat_map(|z| (1..width).map(move |x| (x - 1, z - 1)));
    cells
        .filter(|(x, z)| is_near(point(*x, *z)))
        .flat_map(|(x, z)| {
            [(0, 0), (1, 0), (0, 1), (1, 0), (1, 1), (0, 1)]
                .map(|(right, down)| point(x + right, z + down))
        })
        .collect()
}
