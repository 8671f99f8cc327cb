//! What a host asks its physics engine.

use bosskit_core::math::{Bounds, Shape};
use bosskit_core::world::cover::wall_layers;
use glam::DVec3;

#[test]
fn walls_are_what_blocks_both_feet_and_sight_where_that_tells_anything() {
    let (world, player, pits) = (1, 2, 4);
    assert_eq!(wall_layers(0, world | pits, world, player), world);
    assert_eq!(wall_layers(pits, world | pits, world, player), pits);
    assert_eq!(wall_layers(0, pits, world, player), pits);
    // A game that has its player on the first layer keeps its walls on another.
    assert_eq!(wall_layers(0, 1 | 2, 1, 1), 1 | 2);
}

#[test]
fn a_large_query_is_cut_into_parts_that_cover_it() {
    let region = Bounds::between(DVec3::ZERO, DVec3::new(600.0, 0.0, 300.0));
    let tiles: Vec<_> = region.tiles(256.0, 8).collect();
    assert_eq!((tiles.len(), tiles.iter().copied().reduce(Bounds::union)), (6, Some(region)));
    assert_eq!(region.grown(1e30).tiles(256.0, 8).count(), 512);

    let beam = Shape::Capsule { from: DVec3::ZERO, to: DVec3::X * 600.0, radius: 5.0 };
    let pieces: Vec<_> = beam.pieces(256.0, 8).map(|it| [it.origin().x, it.end().x]).collect();
    assert_eq!(pieces, [[0.0, 200.0], [200.0, 400.0], [400.0, 600.0]]);
}
