//! Tells one-way platforms from solid walls. Only `move_and_slide` knows the difference; queries do not.

use godot::classes::{CollisionObject2D, TileMapLayer};
use godot::prelude::*;

use crate::engine::node_ref::only;

/// Whether shape number `shape` of `collider`, which a query hit within `region`, is one-way.
pub fn is_one_way(collider: &Gd<Node>, shape: i32, region: Rect2) -> bool {
    if let Ok(body) = collider.clone().try_cast::<CollisionObject2D>() {
        return body.is_shape_owner_one_way_collision_enabled(body.shape_find_owner(shape));
    }
    // A tile's shape cannot be queried. The older TileMap keeps its layers as hidden children.
    let layers: Vec<Gd<TileMapLayer>> = match collider.clone().try_cast() {
        Ok(layer) => vec![layer],
        Err(map) => {
            only(map.get_children_ex().include_internal(true).done().iter_shared()).collect()
        }
    };
    let polygons: Vec<bool> = layers.iter().flat_map(|layer| polygons_in(layer, region)).collect();
    !polygons.is_empty() && polygons.into_iter().all(|is_one_way| is_one_way)
}

/// For each collision polygon of the tiles in `region`, whether it is one-way.
fn polygons_in(layer: &Gd<TileMapLayer>, region: Rect2) -> Vec<bool> {
    let region = layer.get_global_transform().affine_inverse() * region;
    let [first, last] = [region.position, region.end()].map(|corner| layer.local_to_map(corner));
    let cells =
        (first.x..=last.x).flat_map(|x| (first.y..=last.y).map(move |y| Vector2i::new(x, y)));
    let physics_layers = layer.get_tile_set().map_or(0, |tiles| tiles.get_physics_layers_count());
    let mut polygons = Vec::new();
    for tile in cells.filter_map(|cell| layer.get_cell_tile_data(cell)) {
        for index in 0..physics_layers {
            let all = 0..tile.get_collision_polygons_count(index);
            polygons.extend(all.map(|polygon| tile.is_collision_polygon_one_way(index, polygon)));
        }
    }
    polygons
}
