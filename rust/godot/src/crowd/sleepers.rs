//! Keeps watch for the fighters that have stopped ticking, a few of them in each frame.

use std::rc::Weak;

use bosskit_core::crowd::{Sleep, look_period};
use bosskit_core::math::Bounds;
use godot::classes::Engine;
use godot::prelude::*;

use super::{Crowd, Walls};
use crate::engine::View;
use crate::engine::dimension::Body;
use crate::engine::physics::{Collision, REST_PERIOD};

/// A fighter that can sleep. Any of these may run game code.
pub trait Sleeper {
    /// Makes the fighter tick again, if it was asleep.
    fn wake(&self);
    /// The same, and makes its body slide again even if it was at rest.
    fn wake_and_slide(&self);
    /// Looks out for the fighter's `target_path`, and takes its sprite back from a clip that is over.
    fn visit(&self, sleep: Sleep);
    /// Wakes the fighter if its floor has gone or begun to move.
    fn check_floor(&self);
}

/// What the crowd needs in order to tell, without disturbing a fighter, that nothing has happened to it.
pub struct Watched {
    pub fighter: Weak<dyn Sleeper>,
    pub sleep: Sleep,
    pub view: View,
    /// The group of its possible targets.
    pub group: StringName,
    /// Whether it has more to watch than the group.
    pub needs_visits: bool,
    /// Whether it stands on a floor, which may go.
    pub is_grounded: bool,
    /// Its body, and the layers that the body had. Nothing announces a change to those.
    pub body: Body,
    pub collision: Collision,
}

type Task = fn(&dyn Sleeper, Sleep);

impl Crowd {
    pub(super) fn watch_sleepers(&self) {
        for (fighter, sleep, task) in self.tasks() {
            fighter.upgrade().inspect(|fighter| task(&**fighter, sleep));
        }
    }

    fn tasks(&self) -> Vec<(Weak<dyn Sleeper>, Sleep, Task)> {
        let (members, engine, mut tasks) = (self.members.borrow(), Engine::singleton(), Vec::new());
        let mut add = |it: &Watched, task: Task| tasks.push((it.fighter.clone(), it.sleep, task));
        let in_turn = |period: usize| {
            let first = self.frame.get() as usize % period;
            (first..members.capacity()).step_by(period).filter_map(|key| members.get(key)?.as_ref())
        };
        let ticks_per_second = engine.get_physics_ticks_per_second().into();
        for it in in_turn(look_period(ticks_per_second, engine.get_time_scale())) {
            if it.sleep.is_woken_by_any(&self.group(&it.group).places(it.view))
                || Collision::of(&it.body) != it.collision
            {
                add(it, |fighter, _| fighter.wake());
            } else if it.needs_visits {
                add(it, |fighter, sleep| fighter.visit(sleep));
            }
        }
        let top_down =
            || members.iter().filter_map(|(_, it)| it.as_ref()).filter(|it| !it.is_grounded);
        let looks_at_walls =
            self.frame.get().is_multiple_of(REST_PERIOD.into()) && top_down().next().is_some();
        for wall in
            self.walls.borrow_mut().iter_mut().filter(|_| looks_at_walls).flat_map(Walls::moved)
        {
            top_down()
                .filter(|it| {
                    let [min, max] = [wall.min, wall.max].map(|corner| corner * it.view.unit());
                    it.sleep.is_woken_by_wall(Bounds { min, max })
                })
                .for_each(|it| add(it, |fighter, _| fighter.wake_and_slide()));
        }
        in_turn(REST_PERIOD as usize)
            .filter(|it| it.is_grounded)
            .for_each(|it| add(it, |fighter, _| fighter.check_floor()));
        tasks
    }
}
