//! Asks the fighter's NavigationAgent2D for the way to its destination.
//!
//! Godot marks the class as experimental, so it is called by name: a typed call would keep the
//! whole addon from loading in a version that changes one signature.

use bosskit_core::fight::Route;
use bosskit_core::space::ground;
use godot::classes::Engine;
use godot::prelude::*;

use super::Driver;
use crate::physics;
use crate::properties::sname;

/// Each new destination costs a search, so the old one stands until it is this many pixels out.
const REPATH_DISTANCE: real = 8.0;
/// Or, from far away, this share of the distance to it.
const REPATH_SHARE: real = 0.1;
/// Physics frames after which it asks again at the end of a path, as a door may have opened.
const RETRY_PERIOD: u64 = 30;

impl Driver {
    /// `None` means straight ahead: there is no agent or no mesh, or the path has arrived.
    pub(super) fn route(&self) -> Option<Route> {
        let stage = self.stage();
        let mut agent = stage.agent?.get()?;
        let (goal, position) =
            (stage.view.to_screen(self.fight().destination()?), self.place.get().origin);
        // The agent's signals run game code, which may free it.
        self.called_out.set(true);
        let mut call = |method: &StringName, arguments: &[Variant]| {
            agent.is_instance_valid().then(|| agent.call(method, arguments))
        };
        let asked: Vector2 = call(sname!("get_target_position"), &[])?.to();
        let path_of = |answer: Variant| answer.to::<PackedVector2Array>();
        let is_outdated = asked.distance_to(goal)
            > REPATH_DISTANCE.max(REPATH_SHARE * goal.distance_to(position));
        let is_finished: bool = call(sname!("is_navigation_finished"), &[])?.to();
        let retries =
            is_finished && Engine::singleton().get_physics_frames().is_multiple_of(RETRY_PERIOD);
        if is_outdated
            || retries
            || path_of(call(sname!("get_current_navigation_path"), &[])?).is_empty()
        {
            call(sname!("set_target_position"), vslice![goal]);
        }
        let next: Vector2 = call(sname!("get_next_path_position"), &[])?.to();
        let path = path_of(call(sname!("get_current_navigation_path"), &[])?);
        let index: i64 = call(sname!("get_current_navigation_path_index"), &[])?.to();
        let ahead = path.as_slice().get(index as usize..).filter(|ahead| !ahead.is_empty())?;
        if call(sname!("is_target_reached"), &[])?.to::<bool>() || !self.is_live() {
            return None;
        }
        let legs = std::iter::once(&position).chain(ahead).zip(ahead);
        let length: real = legs.map(|(from, to)| from.distance_to(*to)).sum();
        let falls_short =
            ahead.last()?.distance_to(if is_outdated { goal } else { asked }) > REPATH_DISTANCE;
        let is_behind_wall = |target: Gd<Node2D>| {
            physics::is_hidden(&self.body.clone().upcast(), &target, self.body.get_collision_mask())
        };
        Some(Route {
            next: ground(stage.view.to_core(self.along_wall(position, next))),
            length: f64::from(length),
            cut_off: falls_short && self.target().is_some_and(is_behind_wall),
        })
    }

    /// An agent cuts corners, and a body that runs into one almost head-on would stand there.
    fn along_wall(&self, position: Vector2, next: Vector2) -> Vector2 {
        let (way, normal) = (next - position, self.body.get_wall_normal());
        if !self.body.is_on_wall() || way.dot(normal) >= 0.0 {
            return next;
        }
        position + normal.orthogonal() * way.length().copysign(way.dot(normal.orthogonal()))
    }
}
