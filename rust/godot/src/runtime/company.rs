//! The fighter's dealings with its crowd: tokens and spacing.

use bosskit_core::crowd::Neighbours;
use bosskit_core::fight::Observation;
use bosskit_core::math::Bounds;
use bosskit_core::world::ReceiverId;

use super::{Driver, Inner};
use crate::engine::dimension::Body;
use crate::engine::physics::{frame, shapes};
use crate::nodes::driver_of;
use crate::runtime::crowd::Membership;

/// Whether `body` is a fighter that keeps its distance from others, and so need not collide with them.
pub(super) fn takes_room(body: &Body) -> bool {
    driver_of(body.node()).is_some_and(|other| {
        other.refresh();
        other.fight().room().is_some()
    })
}

impl Inner {
    /// Holds a token for as long as the fight says that it swings. Doing so twice changes nothing.
    pub(super) fn sync_token(&mut self) {
        let Some(membership) = &mut self.membership else { return };
        let needs_one =
            self.fight.is_swinging() && self.fight.definition().traits.max_attackers > 0;
        membership
            .hold_token(self.target.id().filter(|_| needs_one).map(|id| ReceiverId(id.to_i64())));
    }
}

impl Driver {
    /// Joins the crowd if need be.
    pub(super) fn join_crowd(&self) {
        let Inner { membership, setup, .. } = &mut *self.inner.borrow_mut();
        if membership.is_none() {
            *membership = Membership::new(&self.body);
            // A physics thread may not yet have heard of a body that was added in this frame.
            frame::flush(&self.body);
        }
        membership.as_ref().inspect(|it| it.crowd.watch_weapons(&setup.weapon_groups));
    }

    /// The same, and tells the crowd that the fighter is still ticking.
    pub(super) fn report_to_crowd(&self) {
        self.join_crowd();
        let mut inner = self.inner.borrow_mut();
        inner.membership.as_ref().inspect(|membership| membership.crowd.note_step());
        inner.sync_token();
    }

    pub(super) fn must_wait(&self, seen: &Observation) -> bool {
        let Inner { fight, target, membership, .. } = &*self.inner.borrow();
        let is_granted = || {
            let (waited, target) = (fight.wants_token(seen)?, ReceiverId(target.id()?.to_i64()));
            let limit = fight.definition().traits.max_attackers;
            Some(membership.as_ref()?.crowd.tokens.borrow_mut().ask(target, limit, waited))
        };
        is_granted() == Some(false)
    }

    /// The box around the player or fighter that it stands on. Any other character may be a platform.
    pub(super) fn standing_on(&self) -> Option<Bounds> {
        let below =
            self.mover.try_borrow().ok()?.standing_on?.get().filter(|it| it.is_inside_tree())?;
        let Inner { setup, target, .. } = &*self.inner.borrow();
        let group = &setup.settings.target_group;
        let is_in_the_fight = target.id() == Some(below.id())
            || (!group.is_empty() && below.is_in_group(group))
            || driver_of(below.node()).is_some();
        shapes::global_bounds(&below.up(), setup.view).filter(|_| is_in_the_fight)
    }

    /// Those that the fighter should give way to.
    pub(super) fn neighbours(&self, seen: &Observation) -> Neighbours {
        let Inner { fight, membership, .. } = &*self.inner.borrow();
        match (membership, fight.room().filter(|_| fight.keeps_apart())) {
            (Some(Membership { crowd, member, .. }), Some(room)) => {
                crowd.spacing.borrow().neighbours(*member, seen.position, room)
            }
            _ => Neighbours::new(),
        }
    }

    /// Tells the crowd where the move has ended. Two that went by each other's last position would
    /// each take themselves to be in front, and run off together.
    pub(super) fn take_place(&self) {
        let Inner { fight, setup, membership, .. } = &*self.inner.borrow();
        let Some(Membership { crowd, member, .. }) = membership else { return };
        let mut spacing = crowd.spacing.borrow_mut();
        match fight.room() {
            Some(room) => spacing.place(*member, self.body.position(setup.view), room),
            None => spacing.remove(*member),
        }
    }
}
