//! Turning the host's path into a route, and when to ask for a new path.

use bosskit_core::world::{PathQuery, Route};
use glam::{DVec3, dvec3};

/// A fighter at the origin whose goal is at `x`, and has `moved` aside since the path was found.
fn query(x: f64, moved: f64) -> PathQuery {
    PathQuery {
        position: DVec3::ZERO,
        goal: DVec3::X * x,
        last_goal: dvec3(x, 0.0, moved),
        size: 32.0,
    }
}

#[test]
fn a_path_stands_until_its_goal_is_out_by_8_px_or_a_tenth_of_the_distance() {
    assert_eq!([7.9, 8.1].map(|moved| query(50.0, moved).is_outdated()), [false, true]);
    assert_eq!([99.0, 101.0].map(|moved| query(1000.0, moved).is_outdated()), [false, true]);
}

#[test]
fn the_goal_is_near_a_little_before_an_agent_would_stop() {
    assert_eq!([28.0, 29.0].map(|x| query(x, 0.0).is_near_goal(20.0)), [true, false]);
}

#[test]
fn a_route_is_as_long_as_its_legs_over_the_ground() {
    let corners = [dvec3(30.0, 500.0, 40.0), dvec3(60.0, 0.0, 0.0)];
    let route = query(60.0, 0.0).route(corners[0], &corners, DVec3::ZERO, || unreachable!());
    assert_eq!(route, Some(Route { next: corners[0], length: 100.0, ..Route::default() }));
}

#[test]
fn an_empty_path_is_no_route() {
    assert_eq!(query(60.0, 0.0).route(DVec3::X, &[], DVec3::ZERO, || true), None);
}

#[test]
fn a_route_is_cut_off_only_if_it_falls_short_and_a_wall_is_in_between() {
    let is_cut_off = |query: PathQuery, end: DVec3, has_wall| {
        query.route(end, &[end], DVec3::ZERO, || has_wall).unwrap().cut_off
    };
    let short = DVec3::X * 900.0;
    assert_eq!([true, false].map(|it| is_cut_off(query(1000.0, 0.0), short, it)), [true, false]);
    // A path is measured against the goal that it was found for, for as long as it stands.
    let queries = [query(1000.0, 50.0), query(1000.0, 200.0)];
    assert_eq!(queries.map(|it| is_cut_off(it, it.last_goal, true)), [false, true]);
}

#[test]
fn a_fighter_that_walks_into_a_wall_follows_it_towards_the_next_corner() {
    let next =
        |corner, normal| query(60.0, 0.0).route(corner, &[corner], normal, || false).unwrap().next;
    assert_eq!(next(dvec3(40.0, 0.0, 30.0), DVec3::NEG_X), DVec3::Z * 50.0);
    assert_eq!(next(dvec3(40.0, 0.0, -30.0), DVec3::NEG_X), DVec3::Z * -50.0);
    assert_eq!(next(dvec3(40.0, 0.0, 30.0), DVec3::X), dvec3(40.0, 0.0, 30.0));
}
