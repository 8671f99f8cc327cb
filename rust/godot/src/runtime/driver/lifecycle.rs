//! A fighter's way into the scene tree and out of it, and its sleep.

use std::rc::Rc;

use bosskit_core::Fight;
use bosskit_core::crowd::{LOOK_INTERVAL, Sleep};
use bosskit_core::fight::{Observation, Role};

use super::Driver;
use crate::actor::TreeState;
use crate::animation::ClipSource;
use crate::components::Fighter;
use crate::crowd::{Crowd, Membership, Sleeper, Watched};
use crate::engine::physics::frame;
use crate::engine::ticker::Ticker;
use crate::present::is_debugging;
use crate::runtime::target::named_target;

impl Driver {
    /// Starts the fighter's ticks, once its node is ready.
    pub fn begin(&self) {
        self.ticker.get_or_init(|| {
            let this = self.this.clone();
            Ticker::below(&mut self.actor.body.node(), move |delta| {
                this.upgrade().inspect(|this| {
                    this.is_in_its_turn.set(true);
                    this.physics_frame(delta);
                    this.is_in_its_turn.set(false);
                });
            })
        });
        self.flush();
    }

    /// Ends or hands over its summons, and lets a tick that is running outlive the node.
    pub fn before_deletion(&self) {
        self.give_up_summons();
        self.ticker.get().inspect(|ticker| ticker.detach(&mut self.actor.body.node()));
    }

    pub fn enter_tree(&self) {
        self.actor.tree_state.set(TreeState::Entering);
        self.request_scan();
    }

    /// Cancels the attack, and leaves the world.
    pub fn leave_tree(&self) {
        self.actor.tree_state.set(TreeState::Left);
        self.actor.is_disabled.set(false);
        self.withdraw();
        self.command(Fight::withdraw);
    }

    /// Leaves the world until the node's `process_mode` lets it run again, as in an object pool.
    pub fn disable(&self) {
        self.actor.is_disabled.set(true);
        // Whoever the hits were for may be far away by the time that the fighter runs again.
        self.change(Fight::recall_hits);
        self.withdraw();
        self.quietly(Self::flush_signals);
    }

    /// Gives the fighter its part in an encounter.
    pub fn set_role(&self, role: Role) {
        if self.fight().role() != role {
            self.command_later(|fight| fight.set_role(role));
        }
    }

    /// A tween may go on while the fighter has no turns in which to look for its writes.
    pub fn pause(&self) {
        self.rig.set_muted(false);
    }

    /// Keeps the marks where they are, now that the body has jumped.
    pub fn reset_mark_interpolation(&self) {
        if let (Ok(mut marks), Some(body)) = (self.marks.try_borrow_mut(), self.actor.body.as_2d())
        {
            marks.reset_interpolation(body);
        }
    }

    /// Wakes a sleeping fighter that the game has moved, turned or resized.
    pub fn notice_move(&self) {
        if self.is_asleep.get() && self.actor.body.place() != self.actor.placement.get() {
            self.wake();
        }
    }

    /// The crowd of the fighter's world, which it joins if it has not yet.
    pub(super) fn join_crowd(&self) -> Option<Rc<Crowd>> {
        let mut membership = self.actor.membership.borrow_mut();
        if membership.is_none() {
            *membership = Membership::new(&self.actor.body);
            // A physics thread may not yet have heard of a body that was added in this frame.
            frame::flush(&self.actor.body);
        }
        let crowd = membership.as_ref()?.crowd.clone();
        crowd.watch_weapons(&self.actor.setup.borrow().weapon_groups);
        Some(crowd)
    }

    /// Falls asleep if the core allows it, and nothing in the scene needs the fighter's ticks.
    pub(super) fn try_to_sleep(&self, seen: &Observation) {
        let Some(sleep) = self.fight().sleep(seen) else { return };
        let (actor, setup) = (&*self.actor, self.actor.setup());
        let is_at_rest = self.mover.borrow().rest.is_at_rest();
        let is_busy = !is_at_rest
            || self.weapons.are_near()
            || is_debugging(actor)
            || self.rig.is_playing_out();
        let (Some(membership), false) = (&*actor.membership.borrow(), is_busy) else { return };
        // A mixer moves only when the fighter advances it, so such a fighter ticks on for that.
        let has_mixer =
            setup.clips.as_ref().is_some_and(ClipSource::is_mixer) || !setup.part_rigs.is_empty();
        membership.set_watch(Some(Watched {
            fighter: self.this.clone(),
            sleep,
            view: setup.view,
            group: setup.settings.target_group.clone(),
            needs_visits: !setup.settings.target_path.is_empty()
                || (setup.clips.is_some() && !has_mixer),
            is_grounded: setup.view.plane().has_height(),
            body: actor.body.clone(),
            collision: setup.collision,
        }));
        self.is_asleep.set(true);
        self.rig.set_muted(false);
        self.set_ticking(has_mixer);
    }

    pub(super) fn play_clips_asleep(&self, delta: f64) {
        if let Some(_ticking) = self.ticking.enter() {
            match self.edits.is_anything_pending() || self.edits.is_a_resource_edited() {
                true => self.show_and_signal(delta),
                false => self.show_steady(delta),
            }
        }
    }

    /// Gives up the token, the room in the crowd and all else that the fighter has outside its own nodes.
    fn withdraw(&self) {
        self.wake();
        self.actor.membership.take();
        self.near_walls.take();
        self.debug_draw.clear();
        self.show_marks();
        if let Ok(mut mover) = self.mover.try_borrow_mut() {
            mover.leave();
        }
    }

    fn set_ticking(&self, is_ticking: bool) {
        if let Some(ticker) = self.ticker.get() {
            ticker.set_priority(self.actor.body.get_physics_process_priority());
            ticker.set_enabled(is_ticking);
        }
    }

    fn is_sleeping_in_game(&self) -> bool {
        self.is_asleep.get() && self.actor.body.is_instance_valid() && self.actor.body.can_process()
    }
}

impl Sleeper for Driver {
    fn wake(&self) {
        self.ends_coast.set(true);
        // It may be about to lose its turns.
        self.rig.set_muted(false);
        if self.is_asleep.replace(false) && self.actor.body.is_instance_valid() {
            self.actor.membership.borrow().as_ref().inspect(|it| it.set_watch(None));
            self.set_ticking(true);
        }
    }

    fn wake_and_slide(&self) {
        self.wake();
        if let Ok(mut mover) = self.mover.try_borrow_mut() {
            mover.wake();
        }
    }

    fn visit(&self, sleep: Sleep) {
        if !self.is_sleeping_in_game() {
            return;
        }
        if named_target(&self.actor)
            .is_some_and(|it| sleep.is_woken_by_target(it.position(self.actor.view())))
        {
            self.wake();
        } else if self.actor.setup().clips.as_ref().is_some_and(|clips| !clips.is_mixer()) {
            self.play_clips_asleep(LOOK_INTERVAL);
        }
    }

    fn check_floor(&self) {
        if self.is_sleeping_in_game()
            && !self.mover.borrow_mut().rest.test_while_asleep(self.actor.view())
        {
            self.wake();
        }
    }
}
