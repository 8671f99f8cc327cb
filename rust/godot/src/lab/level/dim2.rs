//! Reads tiles, and the 2D shapes that are not one convex piece.

use std::collections::HashMap;

use bosskit_core::math::Bounds;
use godot::classes::{
    ConcavePolygonShape2D, Geometry2D, Shape2D, TileData, TileMapLayer, TileSet,
    WorldBoundaryShape2D,
};
use godot::prelude::*;

use super::{Kind, LevelScan};

impl LevelScan {
    /// Returns whether `shape` is of such a kind.
    pub(super) fn add_concave_2d(
        &mut self,
        shape: &Gd<Shape2D>,
        place: Transform2D,
        kind: Kind,
    ) -> bool {
        let view = self.view;
        match_class! { shape.clone(),
            it @ WorldBoundaryShape2D => {
                let normal = it.get_normal();
                self.add_half_space(view.to_core(place * (normal * it.get_distance())), view.to_core(place.basis_xform(normal)), kind);
            },
            it @ ConcavePolygonShape2D => {
                for ends in it.get_segments().as_slice().chunks_exact(2) {
                    self.add_points(ends.iter().map(|it| view.to_core(place * *it)), kind);
                }
            },
            _ => return false,
        }
        true
    }

    /// Adds the tiles of `node`, if it is a layer of them. The older TileMap has those as hidden children.
    pub(super) fn add_tiles(&mut self, node: Gd<Node2D>) {
        let layer = node
            .try_cast::<TileMapLayer>()
            .ok()
            .filter(|it| it.is_enabled() && it.is_collision_enabled());
        let Some((layer, tile_set)) = layer.and_then(|it| Some((it.clone(), it.get_tile_set()?)))
        else {
            return;
        };
        let (view, place, mut known) = (self.view, layer.get_global_transform(), HashMap::new());
        for cell in layer.get_used_cells().iter_shared() {
            let middle = layer.map_to_local(cell);
            let point = view.to_core(place * middle);
            let Some(tile) = Bounds::between(point, point)
                .meets(self.region)
                .then(|| layer.get_cell_tile_data(cell))
                .flatten()
            else {
                continue;
            };
            let sign = |is_flipped| if is_flipped { -1.0 } else { 1.0 };
            let flip = Vector2::new(
                sign(layer.is_cell_flipped_h(cell)),
                sign(layer.is_cell_flipped_v(cell)),
            );
            let is_transposed = layer.is_cell_transposed(cell);
            let turned =
                |it: Vector2| flip * if is_transposed { Vector2::new(it.y, it.x) } else { it };
            for (points, kind) in
                &*known.entry(tile.instance_id()).or_insert_with(|| convex_pieces(&tile, &tile_set))
            {
                self.add_points(
                    points.as_slice().iter().map(|it| view.to_core(place * (middle + turned(*it)))),
                    *kind,
                );
            }
        }
    }
}

fn convex_pieces(tile: &Gd<TileData>, tile_set: &Gd<TileSet>) -> Vec<(PackedVector2Array, Kind)> {
    let mut pieces = Vec::new();
    for layer in 0..tile_set.get_physics_layers_count() {
        for polygon in 0..tile.get_collision_polygons_count(layer) {
            let kind = (
                tile_set.get_physics_layer_collision_layer(layer),
                tile.is_collision_polygon_one_way(layer, polygon),
            );
            let points = tile.get_collision_polygon_points(layer, polygon);
            if points.len() > 2 {
                pieces.extend(
                    Geometry2D::singleton()
                        .decompose_polygon_in_convex(&points)
                        .iter_shared()
                        .map(|it| (it, kind)),
                );
            }
        }
    }
    pieces
}
