//! Which arena a fighter belongs to, and which anchors it has.

use bosskit_core::math::{Bounds, Plane};
use bosskit_core::world::Anchor;
use bosskit_core::world::arena::{ArenaFacts, choose_arena, merge_anchors};
use glam::{DVec3, dvec3};

const ENDLESS: ArenaFacts =
    ArenaFacts { origin: DVec3::ZERO, bounds: None, holds_the_fighter: false, is_current: false };

/// An arena that is 100 px across, with its lowest corner at `x` and `y`.
fn room(x: f64, y: f64) -> ArenaFacts {
    let min = dvec3(x, y, 0.0);
    ArenaFacts { bounds: Some(Bounds::between(min, min + 100.0)), ..ENDLESS }
}

/// The index of the arena of a fighter at the origin.
fn chosen(arenas: &[ArenaFacts], plane: Plane) -> Option<usize> {
    choose_arena(arenas.iter().copied().enumerate(), DVec3::ZERO, plane)
}

#[test]
fn its_parent_comes_first_then_one_that_it_stands_in_then_its_last_then_an_endless_one() {
    let arenas = [
        room(200.0, 0.0),
        ENDLESS,
        ArenaFacts { is_current: true, ..room(200.0, 0.0) },
        room(-50.0, 0.0),
        ArenaFacts { holds_the_fighter: true, ..room(5000.0, 0.0) },
    ];
    for plane in [Plane::TopDown, Plane::Side, Plane::ThreeD] {
        let choices = [1, 2, 3, 4, 5].map(|count| chosen(&arenas[..count], plane));
        assert_eq!(choices, [None, Some(1), Some(2), Some(3), Some(4)]);
    }
}

#[test]
fn it_joins_an_arena_at_the_edge_and_leaves_it_256_px_beyond() {
    let has_arena = |x, is_current| {
        chosen(&[ArenaFacts { is_current, ..room(x, 0.0) }], Plane::TopDown).is_some()
    };
    assert_eq!([0.5, 2.0].map(|x| has_arena(x, false)), [true, false]);
    assert_eq!([255.0, 257.0].map(|x| has_arena(x, true)), [true, false]);
}

#[test]
fn in_3d_the_nearest_floor_wins_and_from_the_side_it_has_to_be_inside() {
    let storeys = [room(-50.0, -600.0), room(-50.0, -200.0), room(-50.0, 300.0)];
    assert_eq!([Plane::ThreeD, Plane::Side].map(|it| chosen(&storeys, it)), [Some(1), None]);
    let endless = [300.0, 20.0].map(|y| ArenaFacts { origin: DVec3::Y * y, ..ENDLESS });
    assert_eq!([Plane::ThreeD, Plane::Side].map(|it| chosen(&endless, it)), [Some(1), Some(0)]);
}

#[test]
fn the_arenas_markers_keep_their_order_and_its_own_anchors_follow_by_name() {
    let anchor = |name: &str, x| Anchor { name: name.into(), position: DVec3::X * x };
    let markers = vec![anchor("west", 1.0), anchor("east", 1.0)];
    let own = vec![anchor("pool", 2.0), anchor("east", 2.0), anchor("perch", 2.0)];
    assert_eq!(
        merge_anchors(markers, own),
        [anchor("west", 1.0), anchor("east", 1.0), anchor("perch", 2.0), anchor("pool", 2.0)]
    );
}
