//! Calls `_deliver_hit` or a damage method for each hit. The core's `receiver.rs` has said who is hit.

use std::cell::RefCell;
use std::rc::Rc;

use bosskit_core::damage::Hit;
use godot::prelude::*;

use super::scripts::Hooks;
use super::world::Callees;
use crate::actor::{Actor, node_of, receiver_id};
use crate::components::{Argument, DamageMethods};
use crate::engine::convert::sname;
use crate::resources::{BosskitHit, Mirror, Outcome};

#[derive(Default)]
pub struct Delivery {
    methods: RefCell<DamageMethods>,
    pub callees: RefCell<Callees>,
}

impl Delivery {
    /// Hands `dealt` to the `_deliver_hit` hook or to its receiver, and returns it with its outcome.
    /// An earlier hit may have removed the receiver, and then there is none.
    pub fn deliver(&self, actor: &Rc<Actor>, dealt: &Hit) -> Option<(Gd<BosskitHit>, Outcome)> {
        let receiver = self.callees.borrow().get(&dealt.receiver)?.get()?;
        let receiver =
            Some(receiver).filter(|it| it.is_inside_tree() && !it.is_queued_for_deletion())?;
        let mut hit = BosskitHit::of(dealt.damage, dealt.origin, actor.view());
        {
            let (mut hit, holder, held) = (hit.bind_mut(), Rc::downgrade(actor), dealt.receiver);
            let holds = move || {
                holder.upgrade().is_some_and(|it| it.is_live() && it.fight().held() == Some(held))
            };
            hit.holds = (dealt.damage.hold > 0.0).then(|| Rc::new(holds) as _);
            (hit.point, hit.tags) =
                (actor.view().to_script(dealt.point), Mirror::from_core(dealt.tags.clone()));
            hit.attack = match dealt.by_swing {
                true => actor.attack.borrow().clone(),
                false => actor.attack_named(&dealt.attack, dealt.attack_index),
            };
            let reflector = dealt.is_reflected.then(|| actor.target()).flatten();
            hit.set_source(Some(reflector.map_or(actor.body.node(), |it| it.node())));
            hit.set_receiver(Some(receiver.clone()));
        }
        let answer = || Hooks(actor).call(sname!("_deliver_hit"), vslice![receiver, hit]);
        let outcome = match (!dealt.is_reflected).then(answer).flatten() {
            Some(answer) => record_outcome(&mut hit, Some(answer)),
            None => self.call_damage_method(actor, receiver, hit.clone()),
        };
        Some((hit, outcome))
    }

    /// Calls the first of the receiver's damage methods that fits.
    pub fn call_damage_method(
        &self,
        actor: &Actor,
        mut receiver: Gd<Node>,
        mut hit: Gd<BosskitHit>,
    ) -> Outcome {
        hit.bind_mut().set_receiver(Some(receiver.clone()));
        let Some(signature) = self.methods.borrow_mut().of(&receiver, actor.body.is_3d()) else {
            actor.warn_once(format!(
                "{}: it hit {}, which has no method to take the damage. Give that node \
                 `take_damage(amount)`, `apply_hit(amount, from_position)` or \
                 `receive_hit(hit: BosskitHit)`, or define `_deliver_hit` on the fighter. If one of \
                 its hurtboxes has the method, tick that area's layer in `hit_mask`.",
                actor.body.get_name(),
                receiver.get_name(),
            ));
            hit.bind_mut().outcome = Outcome::Ignored;
            return Outcome::Ignored;
        };
        hit.bind_mut().fit(actor.view());
        let (damage, position) = (hit.bind().damage, hit.bind().position.clone());
        let arguments = signature.method.arguments.iter().map(|argument| match argument {
            Argument::Hit => hit.to_variant(),
            Argument::Position => position.clone(),
            Argument::Amount if signature.takes_fractions => damage.to_variant(),
            Argument::Amount => whole_damage(actor, &receiver, damage).to_variant(),
        });
        let arguments: Vec<Variant> = arguments.collect();
        actor.ran_game_code.set(true);
        let answer = receiver.call(signature.method.name, &arguments);
        // What the other two return means something else, such as the health that is left.
        let answers_with_outcome = signature.method.arguments == [Argument::Hit];
        record_outcome(&mut hit, answers_with_outcome.then_some(answer))
    }

    /// Forgets the nodes that no hit is waiting for, apart from one that a grab holds.
    pub fn forget_callees(&self, actor: &Actor) {
        let (fight, mut callees) = (actor.fight(), self.callees.borrow_mut());
        if !callees.is_empty() && !fight.has_hits() {
            callees.retain(|receiver, _| fight.held() == Some(*receiver));
        }
    }
}

fn whole_damage(actor: &Actor, receiver: &Gd<Node>, amount: f64) -> i64 {
    let mut fight = actor.fight_mut();
    fight.remainders().retain(|id| node_of(id).is_some());
    fight.remainders().whole_damage(receiver_id(receiver.instance_id()), amount)
}

/// An answer that is an outcome counts; otherwise whatever the receiver left in the hit does.
fn record_outcome(hit: &mut Gd<BosskitHit>, answer: Option<Variant>) -> Outcome {
    let outcome = &mut hit.bind_mut().outcome;
    *outcome = answer.and_then(|answer| answer.try_to().ok()).unwrap_or(*outcome);
    *outcome
}
