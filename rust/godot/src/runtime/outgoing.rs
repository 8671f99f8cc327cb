//! Delivers the fighter's hits.

use bosskit_core::Fight;
use bosskit_core::fight::{Answer, Hit};
use bosskit_core::world::ReceiverId;
use godot::prelude::*;

use super::notices::Notice;
use super::{Driver, Inner};
use crate::components::Argument;
use crate::engine::convert::sname;
use crate::resources::{BosskitHit, Outcome};
use crate::runtime::world::Surroundings;

impl Driver {
    /// Changes the fight in a way that asks about the world.
    pub(super) fn change_in_world(&self, change: impl FnOnce(&mut Fight, &mut Surroundings)) {
        // A shift can strike before the fighter has ever had a target.
        let is_unacquainted = self.inner.borrow().target.layers() == 0;
        let target = self.target().or_else(|| is_unacquainted.then(|| self.default_target())?);
        let setup = self.setup();
        let (mut callees, layers) = {
            let inner = &mut *self.inner.borrow_mut();
            (std::mem::take(&mut inner.callees), inner.target.layers())
        };
        let mut world = Surroundings::new(&self.body, &setup, target, layers, &mut callees);

        self.change(|fight| change(fight, &mut world));
        self.inner.borrow_mut().callees = callees;
    }

    pub(super) fn find_hits(&self) {
        if self.fight().open_attack().is_some() {
            let position = self.body.position(self.view());
            self.change_in_world(|fight, world| fight.find_hits(position, world));
        }
    }

    /// Delivers the hits of the open window and of the hazards.
    pub(super) fn deliver_hits(&self) {
        if self.inner.borrow().callees.is_empty() {
            return;
        }
        while self.is_live()
            && let Some(hit) = self.change(|fight| fight.next_hit())
        {
            // An earlier hit may have removed this receiver too.
            let receiver = self.inner.borrow().callees.get(&hit.receiver).and_then(|it| it.get());
            match receiver.filter(|it| it.is_inside_tree() && !it.is_queued_for_deletion()) {
                Some(receiver) => self.land(receiver, hit),
                None => self.change(|fight| fight.answer(&hit, Answer::Avoided)),
            }
        }
        let Inner { fight, callees, .. } = &mut *self.inner.borrow_mut();
        callees.retain(|receiver, _| fight.held() == Some(*receiver));
    }

    /// Whether a grab has hold of `receiver`.
    pub fn holds(&self, receiver: ReceiverId) -> bool {
        self.is_live() && self.fight().held() == Some(receiver)
    }

    /// Calls the first of the receiver's damage methods that fits.
    pub fn deliver(&self, mut receiver: Gd<Node>, mut hit: Gd<BosskitHit>) -> Outcome {
        hit.bind_mut().set_receiver(Some(receiver.clone()));
        let Some(contract) = self.inner.borrow_mut().contracts.of(&receiver, self.body.is_3d())
        else {
            self.warn_once(format!(
                "{}: it hit {}, which has no method to take the damage. Give that node \
                 `take_damage(amount)`, `apply_hit(amount, from_position)` or \
                 `receive_hit(hit: BosskitHit)`, or define `_deliver_hit` on the fighter. If one of \
                 its hurtboxes has the method, tick that area's layer in `hit_mask`.",
                self.body.get_name(),
                receiver.get_name(),
            ));
            hit.bind_mut().outcome = Outcome::Ignored;
            return Outcome::Ignored;
        };
        hit.bind_mut().fit(self.view());
        let (damage, position) = (hit.bind().damage, hit.bind().position.clone());
        let arguments = contract.method.arguments.iter().map(|argument| match argument {
            Argument::Hit => hit.to_variant(),
            Argument::Position => position.clone(),
            Argument::Amount if contract.takes_fractions => damage.to_variant(),
            Argument::Amount => self.whole_damage(&receiver, damage).to_variant(),
        });
        let arguments: Vec<Variant> = arguments.collect();
        self.called_out.set(true);
        let answer = receiver.call(contract.method.name, &arguments);
        // What the other two return means something else, such as the health that is left.
        let answers_with_outcome = contract.method.arguments == [Argument::Hit];
        record_outcome(&mut hit, answers_with_outcome.then_some(answer))
    }

    fn land(&self, receiver: Gd<Node>, dealt: Hit) {
        let mut hit = BosskitHit::filled(|hit| {
            hit.damage = dealt.damage;
            hit.knockback = self.view().to_script(dealt.knockback);
            hit.freeze = dealt.freeze;
            hit.hold = dealt.hold;
            hit.grip = (dealt.hold > 0.0).then(|| (self.this.clone(), dealt.receiver));
            hit.position = self.view().to_script(dealt.origin);
            hit.attack = match dealt.by_swing {
                true => self.current_attack(),
                false => self.inner.borrow().attack_named(&dealt.attack, dealt.attack_index),
            };
            hit.set_source(Some(self.node()));
            hit.set_receiver(Some(receiver.clone()));
        });
        let outcome = match self.call_hook(sname!("_deliver_hit"), vslice![receiver, hit]) {
            Some(answer) => record_outcome(&mut hit, Some(answer)),
            None => self.deliver(receiver, hit.clone()),
        };
        let (answer, notice) = match outcome {
            Outcome::Landed => (Answer::Landed, Some(Notice::HitLanded(hit))),
            Outcome::Parried => (Answer::Parried, Some(Notice::HitAvoided(hit))),
            Outcome::Blocked => (Answer::Blocked, Some(Notice::HitAvoided(hit))),
            Outcome::Dodged => (Answer::Avoided, Some(Notice::HitAvoided(hit))),
            Outcome::Ignored => (Answer::Ignored, None),
        };
        notice.into_iter().for_each(|notice| self.notify(notice));
        self.change(|fight| fight.answer(&dealt, answer));

        self.send_notices();
    }

    fn whole_damage(&self, receiver: &Gd<Node>, damage: f64) -> i64 {
        self.change(|fight| {
            fight.retain_receivers(|id| {
                InstanceId::try_from_i64(id.0).is_some_and(InstanceId::lookup_validity)
            });
            fight.whole_damage(ReceiverId(receiver.instance_id().to_i64()), damage)
        })
    }
}

/// An answer that is an outcome counts; otherwise whatever the receiver left in the hit does.
fn record_outcome(hit: &mut Gd<BosskitHit>, answer: Option<Variant>) -> Outcome {
    let outcome = &mut hit.bind_mut().outcome;
    *outcome = answer.and_then(|answer| answer.try_to().ok()).unwrap_or(*outcome);
    *outcome
}
