//! The distance from a shape to a character's body.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use bosskit_core::math::Plane::{Side, ThreeD, TopDown};
use bosskit_core::math::{Coverage, Plane, Shape, Span, Upright};
use glam::{DVec2, DVec3, dvec3};

/// Checks the distance to a body that is 10 px in radius and 40 px tall.
#[track_caller]
fn assert_distance(shape: Shape, plane: Plane, feet: [f64; 3], expected: f64) {
    let actual =
        shape.distance_to(Upright { feet: feet.into(), radius: 10.0, height: 40.0 }, plane);
    assert!((actual - expected).abs() < 1e-9, "{actual} is not {expected} in {plane:?}");
}

fn sector(half_angle: f64) -> Shape {
    let (center, direction, heights) = (DVec3::ZERO, DVec3::X, Span::new(0.0, 40.0));
    Shape::Sector { center, direction, radius: 100.0, half_angle, heights }
}

fn hitbox(origin: DVec3, facing: DVec2) -> Shape {
    let (forward, heights) = (Span::new(20.0, 80.0), Span::new(0.0, 40.0));
    Shape::Box { origin, facing, coverage: Coverage { forward, half_width: 15.0, heights } }
}

#[test]
fn a_capsule_is_measured_from_its_side_and_from_its_ends() {
    let beam = Shape::Capsule { from: DVec3::ZERO, to: DVec3::X * 100.0, radius: 5.0 };
    assert_distance(beam, TopDown, [50.0, 0.0, 40.0], 25.0);
    assert_distance(beam, TopDown, [130.0, 0.0, 40.0], 35.0);
    assert_distance(beam, TopDown, [50.0, 0.0, 0.0], -15.0);
}

#[test]
fn where_there_is_height_a_ball_is_measured_to_the_nearest_part_of_the_body() {
    for plane in [Side, ThreeD] {
        let ball = |y| Shape::disc(DVec3::Y * y, 5.0);
        assert_distance(ball(25.0), plane, [50.0, 0.0, 0.0], 35.0);
        assert_distance(ball(100.0), plane, [0.0; 3], 55.0);
        assert_distance(ball(-100.0), plane, [0.0; 3], 95.0);
    }
}

#[test]
fn a_sector_is_measured_from_its_rim_its_edges_and_its_tip() {
    assert_distance(sector(FRAC_PI_4), TopDown, [150.0, 0.0, 0.0], 40.0);
    assert_distance(sector(FRAC_PI_4), TopDown, [-30.0, 0.0, 0.0], 20.0);
    assert_distance(sector(FRAC_PI_4), TopDown, [95.0, 0.0, 0.0], -15.0);
    for side in [-1.0, 1.0] {
        assert_distance(sector(FRAC_PI_2), TopDown, [-30.0, 0.0, 50.0 * side], 20.0);
    }
}

#[test]
fn a_full_circle_has_no_gap_behind() {
    assert_distance(sector(PI), TopDown, [-50.0, 0.0, 0.0], -60.0);
}

#[test]
fn a_box_lies_along_its_facing() {
    let turned = hitbox(dvec3(1000.0, 0.0, 0.0), DVec2::Y);
    assert_distance(turned, TopDown, [1000.0, 0.0, 100.0], 10.0);
    assert_distance(turned, TopDown, [1000.0, 0.0, 0.0], 10.0);
    assert_distance(turned, TopDown, [1045.0, 0.0, 120.0], 40.0);
    assert_distance(turned, TopDown, [1000.0, 0.0, 50.0], -25.0);
}

#[test]
fn from_the_side_a_box_has_no_width() {
    let hitbox = hitbox(DVec3::ZERO, DVec2::X);
    assert_distance(hitbox, Side, [50.0, 0.0, 0.0], -40.0);
    assert_distance(hitbox, ThreeD, [50.0, 0.0, 0.0], -25.0);
}

#[test]
fn a_body_clears_a_box_or_a_sector_by_its_height_except_top_down() {
    for shape in [hitbox(DVec3::ZERO, DVec2::X), sector(FRAC_PI_4)] {
        for plane in [Side, ThreeD] {
            assert_distance(shape, plane, [50.0, 47.0, 0.0], 7.0);
            assert_distance(shape, plane, [50.0, -43.0, 0.0], 3.0);
        }
        let above = Upright { feet: dvec3(50.0, 47.0, 0.0), radius: 10.0, height: 40.0 };
        assert!(shape.distance_to(above, TopDown) < 0.0);
    }
}
