//! Asks the engine what a body would run into on its way between any two places.

use bosskit_core::world::Obstacle;
use glam::DVec3;
use godot::classes::{
    PhysicsServer2D, PhysicsServer3D, PhysicsTestMotionParameters2D, PhysicsTestMotionParameters3D,
    PhysicsTestMotionResult2D, PhysicsTestMotionResult3D,
};
use godot::obj::NewGd;
use godot::prelude::*;

use super::frame;
use crate::engine::dimension::{Body, Either};
use crate::engine::{Placement, View};

/// The most characters that one sweep passes.
const MOST_PASSED: usize = 64;

/// Sweeps one body past all characters, which are no walls.
pub struct Sweeper {
    objects: Objects,
    body: Rid,
    place: Placement,
    view: View,
    passed: Array<Rid>,
}

enum Objects {
    Dim2(Gd<PhysicsTestMotionParameters2D>, Gd<PhysicsTestMotionResult2D>),
    Dim3(Gd<PhysicsTestMotionParameters3D>, Gd<PhysicsTestMotionResult3D>),
}

impl Sweeper {
    /// It takes over the objects of an `earlier` one for the same body.
    pub fn reusing(earlier: Option<Self>, body: &Body, view: View) -> Option<Self> {
        (frame::can_query(body) && frame::has_space(body)).then_some(())?;
        let place = body.place();
        if let Some(earlier) = earlier.filter(|it| it.passed.is_empty()) {
            return Some(Self { place, view, ..earlier });
        }
        let (objects, rid) = match body {
            Either::Dim2(it) => (Objects::Dim2(NewGd::new_gd(), NewGd::new_gd()), it.get_rid()),
            Either::Dim3(it) => (Objects::Dim3(NewGd::new_gd(), NewGd::new_gd()), it.get_rid()),
        };
        Some(Self { objects, body: rid, place, view, passed: Array::new() })
    }

    /// The first wall on the way of the body's origin from `from` to `to`.
    pub fn sweep(&mut self, from: DVec3, to: DVec3) -> Option<Obstacle> {
        let (view, start) = (self.view, self.place.with_origin(self.view, from));
        macro_rules! test {
            ($server:ty, $motion:expr, $result:expr, $start:expr) => {{
                $motion.set_from($start);
                $motion.set_motion(view.from_core(to - from));
                let mut server = <$server>::singleton();
                let has_hit =
                    server.body_test_motion_ex(self.body, &*$motion).result(&*$result).done();
                let collider = has_hit.then(|| $result.get_collider())?;
                if collider.and_then(|it| Body::of(it.try_cast::<Node>().ok()?)).is_none() {
                    return Some(Obstacle {
                        distance: f64::from($result.get_collision_safe_fraction())
                            * from.distance(to),
                        normal: view.to_core($result.get_collision_normal()).normalize_or_zero(),
                        ..Obstacle::default()
                    });
                }
                self.passed.push($result.get_collider_rid());
                $motion.set_exclude_bodies(&self.passed);
            }};
        }
        for _ in 0..MOST_PASSED {
            match &mut self.objects {
                Objects::Dim2(motion, result) => {
                    test!(PhysicsServer2D, motion, result, start.as_2d())
                }
                Objects::Dim3(motion, result) => {
                    test!(PhysicsServer3D, motion, result, start.as_3d())
                }
            }
        }
        None
    }
}
