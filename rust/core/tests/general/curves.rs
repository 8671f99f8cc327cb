use std::f64::consts::{FRAC_PI_2, PI};

use bosskit_core::math::curve::{Spine, catmull_rom};
use bosskit_core::spec::{ClipFacts, RigFacts};
use glam::{DVec3, dvec3};

#[track_caller]
fn assert_near(actual: DVec3, expected: DVec3) {
    assert!(actual.distance(expected) < 0.02, "{actual} is not {expected}");
}

/// Half a circle of radius 2, which starts along x, goes straight up and comes back overhead.
fn loop_through_vertical() -> Vec<DVec3> {
    let point = |step: u32| (f64::from(step) / 200.0 * PI).sin_cos();
    (0..=200).map(point).map(|(sin, cos)| dvec3(2.0 * sin, 2.0 - 2.0 * cos, 0.0)).collect()
}

#[test]
fn frames_do_not_twist_where_the_curve_passes_through_vertical() {
    let spine = Spine::along(&loop_through_vertical(), 0.0).unwrap();
    for step in 0..=100 {
        let angle = f64::from(step) / 100.0 * PI;
        let (_, frame) = spine.bend(DVec3::X * 2.0 * angle);
        assert_near(frame * DVec3::X, dvec3(angle.cos(), angle.sin(), 0.0));
        assert_near(frame * DVec3::Z, DVec3::Z);
    }
}

#[test]
fn a_bone_keeps_its_side_offset_and_rolls_with_the_curve() {
    let bone = dvec3(PI, 0.5, 0.0);
    let place = |roll| Spine::along(&loop_through_vertical(), roll).unwrap().bend(bone).0;
    assert_near(place(0.0), dvec3(1.5, 2.0, 0.0));
    assert_near(place(FRAC_PI_2), dvec3(2.0, 2.0, 0.5));
}

#[test]
fn beyond_either_end_it_goes_straight_on() {
    let spine = Spine::along(&loop_through_vertical(), 0.0).unwrap();
    assert_near(spine.bend(-DVec3::X).0, -DVec3::X);
    assert_near(spine.bend(DVec3::X * (2.0 * PI + 1.0)).0, dvec3(-1.0, 4.0, 0.0));
}

#[test]
fn a_curve_that_starts_straight_up_takes_its_up_from_z() {
    let spine = Spine::along(&[DVec3::ZERO, DVec3::ZERO, DVec3::Y], 0.0).unwrap();
    assert_near(spine.bend(DVec3::ZERO).1 * DVec3::Y, DVec3::Z);
    assert!(Spine::along(&[DVec3::ONE, DVec3::ONE], 0.0).is_none());
}

#[test]
fn the_knots_make_the_centripetal_spline() {
    let points =
        [dvec3(0.0, 0.0, 0.0), dvec3(1.0, 0.0, 0.0), dvec3(1.0, 4.0, 0.0), dvec3(1.0, 4.0, 9.0)];
    let [_, from, to, _] = catmull_rom(&points)[..] else { panic!("there are four knots") };
    let bezier = from.point.midpoint(to.point) + (from.handle_out + to.handle_in) * 3.0 / 8.0;
    // Barry and Goldman's pyramid, half-way between the times of the two middle points.
    let (times, time) = ([0.0, 1.0, 3.0, 6.0], 2.0);
    let mix =
        |a: DVec3, b, i: usize, j: usize| a.lerp(b, (time - times[i]) / (times[j] - times[i]));
    let [a, b, c] = [0, 1, 2].map(|i| mix(points[i], points[i + 1], i, i + 1));
    assert!(bezier.distance(mix(mix(a, b, 0, 2), mix(b, c, 1, 3), 1, 2)) < 1e-12);
}

#[test]
fn a_part_finds_its_clip_by_the_token_after_the_bodys_prefix() {
    let rig = |names: &[&str]| RigFacts {
        clips: names
            .iter()
            .map(|it| ClipFacts { path: (*it).into(), length: None, looping: false })
            .collect(),
        ..RigFacts::default()
    };
    let body = rig(&["RESET", "z_1_atk_st", "z_1_roar_st", "z_1_wat"]);
    let horn = rig(&["z_1_horn_roar_st", "z_1_horn_wat"]);
    let found = |clip| horn.counterpart(clip, &body).map(|it| it.path.as_str());
    assert_eq!(found("z_1_roar_st"), Some("z_1_horn_roar_st"));
    assert_eq!(found("z_1_atk_st"), None);
}
