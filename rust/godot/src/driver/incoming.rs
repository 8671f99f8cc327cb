//! Takes hits on the fighter.

use bosskit_core::fight::{Blow, Taken};
use godot::prelude::*;

use super::Driver;
use super::notices::Notice;
use crate::properties::sname;
use crate::resources::{BosskitHit, Outcome};

impl Driver {
    pub fn take_damage(&self, amount: f64) -> Outcome {
        self.take(
            "take_damage",
            BosskitHit::filled(|hit| {
                (hit.damage, hit.position) = (amount, self.body.get_global_position());
            }),
        )
    }

    pub fn apply_hit(&self, amount: f64, from_position: Vector2) -> Outcome {
        let view = self.stage().view;
        let blow = self.fight().blow_from(
            amount,
            view.to_core(self.body.get_global_position() - from_position),
            None,
        );
        self.take(
            "apply_hit",
            BosskitHit::filled(|hit| {
                (hit.damage, hit.position, hit.knockback) =
                    (amount, from_position, view.to_screen(blow.knockback));
            }),
        )
    }

    /// Works on a copy, so that armour does not wear down a hit that goes on to others.
    pub fn receive_hit(&self, hit: Option<Gd<BosskitHit>>, multiplier: f64) -> Outcome {
        let Some(mut hit) = hit else {
            self.refuse("receive_hit", "the hit is null");
            return Outcome::Ignored;
        };
        let mut copy = hit.bind().fresh_copy();
        copy.bind_mut().damage *= multiplier;
        let outcome = self.take("receive_hit", copy);
        hit.bind_mut().outcome = outcome;
        outcome
    }

    pub(super) fn take(&self, method: &str, mut hit: Gd<BosskitHit>) -> Outcome {
        hit.bind_mut().set_receiver(Some(self.node()));
        if let Err(why) = self.blow(&hit).check() {
            self.refuse(method, why);
            return Outcome::Ignored;
        }
        if self.fight().is_invulnerable() {
            return Outcome::Ignored;
        }
        let answer = self.call_hook(sname!("_modify_damage"), vslice![hit]);
        if let Some(damage) =
            answer.and_then(|it| self.answer("_modify_damage", "a number or nothing", it))
        {
            hit.bind_mut().damage = damage;
        }
        let outcome = hit.bind().outcome;
        if outcome != Outcome::Landed || !self.body.is_instance_valid() {
            return outcome;
        }
        let (blow, queued) = (self.blow(&hit), self.inner.borrow().notices.len());
        let vulnerability = self.fight().vulnerability();
        match self.change(|fight| fight.take(blow)) {
            Ok(Taken::Landed) => {
                hit.bind_mut().damage *= vulnerability;
                // The hit is told before what it caused.
                self.inner.borrow_mut().notices.insert(queued, Notice::Damaged(hit));
                self.settle(0.0);
                Outcome::Landed
            }
            Ok(Taken::Ignored) => Outcome::Ignored,
            Err(why) => {
                self.refuse("_modify_damage", why);
                Outcome::Ignored
            }
        }
    }

    fn blow(&self, hit: &Gd<BosskitHit>) -> Blow {
        let hit = hit.bind();
        Blow {
            damage: hit.damage,
            knockback: self.stage().view.to_core(hit.knockback),
            freeze: hit.freeze,
        }
    }
}
