//! Takes hits on the fighter.

use bosskit_core::fight::{Blow, Taken};
use glam::DVec3;
use godot::prelude::*;

use super::Driver;
use super::notices::Notice;
use crate::engine::Vector;
use crate::engine::convert::sname;
use crate::resources::{BosskitHit, Outcome};

impl Driver {
    pub fn take_damage(&self, amount: f64) -> Outcome {
        let position = self.view().to_script(self.body.position(self.view()));
        self.take(
            "take_damage",
            BosskitHit::filled(|hit| (hit.damage, hit.position) = (amount, position)),
        )
    }

    pub fn apply_hit(&self, amount: f64, from_position: impl Vector) -> Outcome {
        self.take("apply_hit", self.hit_from(amount, self.view().to_core(from_position), None))
    }

    /// A hit that pushes away from `origin`, by `knockback` pixels or else as far as is usual.
    pub(super) fn hit_from(
        &self,
        damage: f64,
        origin: DVec3,
        knockback: Option<f64>,
    ) -> Gd<BosskitHit> {
        let view = self.view();
        let blow = self.fight().blow_from(damage, self.body.position(view) - origin, knockback);
        BosskitHit::filled(|hit| {
            (hit.damage, hit.position, hit.knockback) =
                (damage, view.to_script(origin), view.to_script(blow.knockback));
        })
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
        hit.bind_mut().fit(self.view());
        if let Err(why) = self.blow(&hit) {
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
        match blow
            .and_then(|blow| self.change(|fight| fight.take(blow)).map_err(|why| why.to_string()))
        {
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

    fn blow(&self, hit: &Gd<BosskitHit>) -> Result<Blow, String> {
        let (hit, view) = (hit.bind(), self.view());
        let mistake = || {
            format!(
                "the hit's `knockback` is {}, which is not a {}",
                hit.knockback,
                view.vector_name()
            )
        };
        let knockback = view.of_script(&hit.knockback).ok_or_else(mistake)?;
        let blow = Blow { damage: hit.damage, knockback, freeze: hit.freeze };
        blow.check().map(|()| blow).map_err(|why| why.to_string())
    }
}
