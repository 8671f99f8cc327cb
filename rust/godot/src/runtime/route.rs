//! Asks the fighter's navigation agent for the way to its destination.
//!
//! Godot marks the class as experimental, so it is called by name: a typed call would keep the
//! whole addon from loading in a version that changes one signature.

use bosskit_core::fight::Route;
use bosskit_core::math::ground;
use glam::{DVec2, DVec3};
use godot::classes::Engine;
use godot::prelude::*;

use super::Driver;
use crate::engine::convert::sname;
use crate::engine::dimension::either;
use crate::engine::physics;

/// Each new destination costs a search, so the old one stands until it is this many pixels out.
const REPATH_DISTANCE: f64 = 8.0;
/// Or, from far away, this share of the distance to it.
const REPATH_SHARE: f64 = 0.1;
/// Physics frames after which it asks again at the end of a path, as a door may have opened.
const RETRY_PERIOD: u64 = 30;

impl Driver {
    /// `None` means straight ahead: there is no agent or no mesh, or the path has arrived.
    pub(super) fn route(&self) -> Option<Route> {
        let setup = self.setup();
        let mut agent = setup.agent?.get()?;
        let (view, position) = (setup.view, self.position());
        let goal = view.plane().flatten(self.fight().destination()?);
        // The agent's signals run game code, which may free it.
        self.called_out.set(true);
        let mut call = |method: &StringName, arguments: &[Variant]| {
            agent.is_instance_valid().then(|| agent.call(method, arguments))
        };
        if view.is_3d() {
            // The agent measures from the origin, so a tall or hovering body would reach no corner.
            let drop = -self.fight().height_over_floor() / view.unit();
            call(sname!("set_path_height_offset"), &[drop.to_variant()]);
        }
        let asked = view.of_script(&call(sname!("get_target_position"), &[])?)?;
        let path_of = |answer: Variant| -> Vec<DVec3> {
            match view.is_3d() {
                true => answer
                    .to::<PackedVector3Array>()
                    .as_slice()
                    .iter()
                    .map(|it| view.to_core(*it))
                    .collect(),
                false => answer
                    .to::<PackedVector2Array>()
                    .as_slice()
                    .iter()
                    .map(|it| view.to_core(*it))
                    .collect(),
            }
        };
        let is_outdated =
            asked.distance(goal) > REPATH_DISTANCE.max(REPATH_SHARE * goal.distance(position));
        // An agent stops within its `target_desired_distance`, even with a wall still to go round.
        let desired = call(sname!("get_target_desired_distance"), &[])?;
        let is_near =
            goal.distance(position) <= desired.to::<f64>() * view.unit() + REPATH_DISTANCE;
        let goes_round = is_near && self.is_live() && self.is_target_behind_wall();
        if goes_round {
            call(sname!("set_target_desired_distance"), &[(1.0 / view.unit()).to_variant()]);
        }
        let is_finished: bool = call(sname!("is_navigation_finished"), &[])?.to();
        let retries = is_finished
            && (Engine::singleton().get_physics_frames().is_multiple_of(RETRY_PERIOD)
                || (goes_round && call(sname!("is_target_reached"), &[])?.to()));
        if is_outdated
            || retries
            || path_of(call(sname!("get_current_navigation_path"), &[])?).is_empty()
        {
            call(sname!("set_target_position"), &[view.to_script(goal)]);
        }
        let next = call(sname!("get_next_path_position"), &[]);
        if goes_round {
            call(sname!("set_target_desired_distance"), &[desired]);
        }
        let next = view.of_script(&next?)?;
        let path = path_of(call(sname!("get_current_navigation_path"), &[])?);
        let index: i64 = call(sname!("get_current_navigation_path_index"), &[])?.to();
        let ahead = path.get(index as usize..).filter(|ahead| !ahead.is_empty())?;
        if call(sname!("is_target_reached"), &[])?.to::<bool>() || !self.is_live() {
            return None;
        }
        let legs = std::iter::once(&position).chain(ahead).zip(ahead);
        let length = legs.map(|(from, to)| ground(*to - *from).length()).sum();
        let falls_short = ground(*ahead.last()? - if is_outdated { goal } else { asked }).length()
            > REPATH_DISTANCE;

        Some(Route {
            next: self.along_wall(ground(position), ground(next)),
            length,
            cut_off: falls_short && self.is_target_behind_wall(),
        })
    }

    fn is_target_behind_wall(&self) -> bool {
        self.target()
            .is_some_and(|it| physics::is_hidden(&self.body, &it, self.body.mask(), self.view()))
    }

    /// An agent cuts corners, and a body that runs into one almost head-on would stand there.
    fn along_wall(&self, position: DVec2, next: DVec2) -> DVec2 {
        let wall = either!(&self.body, it => it.is_on_wall().then(|| self.view().to_core(it.get_wall_normal())));
        let (way, normal) = (next - position, ground(wall.unwrap_or_default()).normalize_or_zero());
        if way.dot(normal) >= 0.0 {
            return next;
        }
        position - normal.perp() * way.length().copysign(-way.dot(normal.perp()))
    }
}
