//! Asks the fighter's navigation agent for the way to its destination.
//!
//! Godot marks the class as experimental, so it is called by name: a typed call would keep the
//! whole addon from loading in a version that changes one signature.

use bosskit_core::world::{PathQuery, Route};
use glam::DVec3;
use godot::classes::Engine;
use godot::prelude::*;

use crate::actor::Actor;
use crate::engine::convert::sname;
use crate::engine::dimension::either;
use crate::engine::{View, physics};

/// The physics frames after which the fighter asks again at the end of a path, as a door may have opened.
const RETRY_PERIOD: u64 = 30;

/// The engine's `PATH_SEGMENT_TYPE_LINK`.
const LINK: i32 = 1;

/// `None` means straight ahead: there is no agent or no mesh, or the fighter has arrived.
pub fn find_route(actor: &Actor) -> Option<Route> {
    let mut agent = actor.setup.borrow().agent?.get()?;
    let (view, goal) = (actor.view(), actor.fight().destination()?);
    let (uses_links, body) = (actor.fight().uses_navigation()?, actor.fight().body());
    // The agent's signals run game code, which may free it.
    actor.ran_game_code.set(true);
    let mut call = |method: &StringName, arguments: &[Variant]| {
        agent.is_instance_valid().then(|| agent.call(method, arguments))
    };
    if view.is_3d() {
        // The agent measures from the origin, so a tall or hovering body would reach no corner.
        let drop = -actor.fight().height_over_floor() / view.unit();
        call(sname!("set_path_height_offset"), &[drop.to_variant()]);
    }
    let query = PathQuery {
        position: actor.placement.get().origin(view),
        goal: view.plane().flatten(goal),
        last_goal: view.of_script(&call(sname!("get_target_position"), &[])?)?,
        size: body.size(),
    };
    let is_behind_wall = || {
        actor
            .target()
            .is_some_and(|it| physics::is_hidden(&actor.body, &it, actor.body.mask(), view))
    };
    // An agent stops within its `target_desired_distance`, even with a wall still to go round.
    let desired = call(sname!("get_target_desired_distance"), &[])?;
    let goes_round = query.is_near_goal(desired.to::<f64>() * view.unit())
        && actor.is_live()
        && is_behind_wall();
    if goes_round {
        call(sname!("set_target_desired_distance"), &[view.unit().recip().to_variant()]);
    }
    let is_finished: bool = call(sname!("is_navigation_finished"), &[])?.to();
    let retries = is_finished
        && (Engine::singleton().get_physics_frames().is_multiple_of(RETRY_PERIOD)
            || (goes_round && call(sname!("is_target_reached"), &[])?.to()));
    if query.is_outdated()
        || retries
        || corners(call(sname!("get_current_navigation_path"), &[])?, view).is_empty()
    {
        call(sname!("set_target_position"), &[view.to_script(query.goal)]);
    }
    let next = call(sname!("get_next_path_position"), &[]);
    if goes_round {
        call(sname!("set_target_desired_distance"), &[desired]);
    }
    let next = view.of_script(&next?)?;
    let path = corners(call(sname!("get_current_navigation_path"), &[])?, view);
    let index: i64 = call(sname!("get_current_navigation_path_index"), &[])?.to();
    if call(sname!("is_target_reached"), &[])?.to::<bool>() || !actor.is_live() {
        return None;
    }
    let wall =
        either!(&actor.body, it => it.is_on_wall().then(|| view.to_core(it.get_wall_normal())));
    let route =
        query.route(next, path.get(index as usize..)?, wall.unwrap_or_default(), is_behind_wall)?;
    let result = uses_links.then(|| call(sname!("get_current_navigation_result"), &[])).flatten();
    // A 3D path lies on the mesh. In 2D the agent has followed the origin.
    let rise =
        if view.is_3d() { DVec3::Y * actor.fight().height_over_floor() } else { DVec3::ZERO };
    let link = result.and_then(|it| next_link(it.try_to().ok()?, index as usize));
    Some(Route {
        link: link.and_then(|it| Some([*path.get(it)? + rise, *path.get(it + 1)? + rise])),
        ..route
    })
}

/// The index of the start of the first link in a path `result` that ends at `index` or later.
fn next_link(result: Gd<Object>, index: usize) -> Option<usize> {
    let types = result.get(sname!("path_types")).try_to::<PackedInt32Array>().ok()?;
    let owners = result.get(sname!("path_rids")).try_to::<Array<Rid>>().ok()?;
    // Some versions of the engine give the link as the owner of its far end too.
    let is_a_start = |it: &usize| {
        types.get(*it) == Some(LINK)
            && it.checked_sub(1).is_none_or(|before| owners.get(before) != owners.get(*it))
    };
    (index.saturating_sub(1)..types.len()).find(is_a_start)
}

fn corners(path: Variant, view: View) -> Vec<DVec3> {
    match view.is_3d() {
        true => {
            path.to::<PackedVector3Array>().as_slice().iter().map(|it| view.to_core(*it)).collect()
        }
        false => {
            path.to::<PackedVector2Array>().as_slice().iter().map(|it| view.to_core(*it)).collect()
        }
    }
}
