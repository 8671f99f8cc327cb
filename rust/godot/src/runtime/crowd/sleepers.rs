//! The shared perception tick. A dormant fighter stops ticking, and the crowd keeps watch for it,
//! a few sleepers in each frame.

use std::rc::Weak;

use godot::classes::Engine;
use godot::prelude::*;

use super::{Crowd, Walls};
use crate::engine::dimension::Body;
use crate::engine::physics::{Collision, REST_PERIOD};
use crate::runtime::Driver;

/// Seconds between two looks around for one sleeper.
pub const LOOK_INTERVAL: f64 = 0.1;

/// Pixels from a sleeper at which a static body that moves wakes it.
const WALL_MARGIN: real = 32.0;

/// What the crowd needs to tell, without disturbing a fighter, that nothing has happened to it.
pub struct Sleeper {
    pub driver: Weak<Driver>,
    /// Where it fell asleep.
    pub position: Vector2,
    /// Pixels from there within which all of its body lies.
    pub size: real,
    /// A member of `group` within this distance wakes it.
    pub radius: real,
    pub group: StringName,
    /// Whether it has to be visited on each look, as it has more to watch than the group.
    pub needs_visits: bool,
    /// Whether it stands on a floor, which may go.
    pub is_grounded: bool,
    /// Its body, and how that was set. A change announces itself to nobody.
    pub body: Body,
    pub collision: Collision,
}

/// Something to do for a sleeper, which may run game code.
type Errand = (Weak<Driver>, fn(&Driver));

impl Crowd {
    pub(super) fn tend_sleepers(&self) {
        for (driver, errand) in self.errands() {
            driver.upgrade().inspect(|driver| errand(driver));
        }
    }

    fn errands(&self) -> Vec<Errand> {
        let members = self.members.borrow();
        let in_turn = |period: usize| {
            let first = self.frame.get() as usize % period;
            (first..members.capacity()).step_by(period).filter_map(|key| members.get(key)?.as_ref())
        };
        let mut errands: Vec<Errand> = Vec::new();
        let mut prowlers: Vec<(&StringName, Vec<Vector2>)> = Vec::new();
        for sleeper in in_turn(look_period()) {
            let known = prowlers.iter().position(|(group, _)| **group == sleeper.group);
            let index = known.unwrap_or_else(|| {
                let members = self.group(&sleeper.group);
                prowlers.push((
                    &sleeper.group,
                    members
                        .iter()
                        .filter_map(|it| Some(it.as_2d()?.get_global_position()))
                        .collect(),
                ));
                prowlers.len() - 1
            });
            let is_near =
                |prowler: &Vector2| prowler.distance_to(sleeper.position) <= sleeper.radius;
            if prowlers[index].1.iter().any(is_near)
                || Collision::of(&sleeper.body) != sleeper.collision
            {
                errands.push((sleeper.driver.clone(), Driver::wake));
            } else if sleeper.needs_visits {
                errands.push((sleeper.driver.clone(), Driver::visit));
            }
        }
        let top_down =
            || members.iter().filter_map(|(_, it)| it.as_ref()).filter(|it| !it.is_grounded);
        let looks_at_walls =
            self.frame.get().is_multiple_of(REST_PERIOD.into()) && top_down().next().is_some();
        for wall in
            self.walls.borrow_mut().iter_mut().filter(|_| looks_at_walls).flat_map(Walls::moved)
        {
            let near = top_down()
                .filter(|it| wall.grow(it.size + WALL_MARGIN).contains_point(it.position));
            errands.extend(near.map(|it| (it.driver.clone(), Driver::stir as _)));
        }
        let grounded = in_turn(REST_PERIOD as usize).filter(|sleeper| sleeper.is_grounded);
        errands.extend(grounded.map(|it| (it.driver.clone(), Driver::check_floor as _)));

        errands
    }
}

/// Physics frames between two looks, in game time or real time, whichever is shorter.
fn look_period() -> usize {
    let engine = Engine::singleton();
    let rate = f64::from(engine.get_physics_ticks_per_second()) / engine.get_time_scale().max(1.0);
    ((LOOK_INTERVAL * rate) as usize).max(1)
}
