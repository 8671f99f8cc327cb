//! What scripts can ask of a fighter, and the hits that it takes.

use bosskit_core::Fight;
use bosskit_core::damage::IncomingHit;
use bosskit_core::fight::{self, CallError, Host};
use bosskit_core::math::lift;
use glam::DVec3;
use godot::meta::PackedElement;
use godot::prelude::*;
use smol_str::SmolStr;

use super::{Driver, seed};
use crate::actor::receiver_id;
use crate::components::{DamageCall, Fighter, HitZone};
use crate::crowd::Sleeper;
use crate::engine::Vector;
use crate::engine::convert::sname;
use crate::engine::dimension::{Area, Spatial};
use crate::engine::node_ref::NodeRef;
use crate::present::Rig;
use crate::resources::effects::{self, AnyEffect};
use crate::resources::{BosskitHit, Mirror, Outcome};
use crate::runtime::scripts::Hooks;
use crate::runtime::signals::Signal;

impl Driver {
    /// Changes the fight and tells the game.
    pub fn command<R>(&self, change: impl FnOnce(&mut Fight) -> R) -> R {
        let result = self.change(change);
        self.flush();
        result
    }

    /// The same for a change that the fight may refuse, which is logged under `method`.
    pub fn try_command<R: Default>(
        &self,
        method: &str,
        change: impl FnOnce(&mut Fight) -> Result<R, CallError>,
    ) -> R {
        self.command(|fight| {
            change(fight).map_err(|why| self.actor.refuse(method, why)).unwrap_or_default()
        })
    }

    pub fn set_health(&self, health: f64) {
        self.try_command("health", |fight| fight.set_health(health));
    }

    pub fn get_meter(&self, id: &str) -> f64 {
        let value = self.fight().get_meter(id).map(|it| it.value);
        value.map_err(|why| self.actor.refuse("get_meter", why)).unwrap_or_default()
    }

    pub fn request_attack(&self, id: &str) -> bool {
        let host = &mut self.as_host();
        // Before its first tick the fighter has no target to aim at yet.
        if host.is_live() && !self.fight().has_started() && !self.ticking.is_entered() {
            self.adopt_facing();
            fight::update_target(host);
            if host.is_live() {
                self.rescan();
            }
        }
        fight::drop_lost_target(host);
        let seen = host.is_live().then(|| host.observe());
        self.try_command("request_attack", |fight| fight.request_attack(id, seen.as_ref()))
    }

    pub fn run_effect(&self, effect: Option<Gd<Resource>>) -> bool {
        let Some(effect): Option<AnyEffect> = effect.and_then(|it| it.try_dynify().ok()) else {
            self.actor.refuse(
                "run_effect",
                "it takes an effect, such as a BosskitStrike or a BosskitCue",
            );
            return false;
        };
        let spec = effects::spec_of(&effect);
        if let Some(path) = spec
            .emit()
            .map(|it| it.muzzle_path.as_str())
            .filter(|it| !it.is_empty() && !self.actor.body.has_node(*it))
        {
            let name = self.actor.body.get_name();
            self.actor.warn_once(format!("{name}.run_effect: `muzzle_path` is \"{path}\", but no node is there, so the middle of the body is used."));
        }
        self.use_hitboxes(spec.hitbox_path().cloned());
        let (timeline, faults) =
            self.fight().definition().compile_effect(spec, self.fight().shown_phase().slot);
        for fault in faults {
            self.actor.warn_once(format!(
                "{}.run_effect, with a {}: {fault}",
                self.actor.body.get_name(),
                effect.get_class()
            ));
        }
        self.cues.keep_alive(&self.actor, effects::Parts::of([effect]).resources);
        self.try_command("run_effect", |fight| fight.run_effect(timeline))
    }

    /// Makes scans take in the hitboxes at `paths`, which only a script's effects strike with.
    pub(super) fn use_hitboxes(&self, paths: impl IntoIterator<Item = SmolStr>) {
        let setup = self.actor.setup();
        let is_new = |it: &SmolStr| {
            !it.is_empty()
                && !setup.hitboxes.contains_key(it)
                && self.actor.body.has_node(it.as_str())
        };
        let count = self.script_hitboxes.borrow().len();
        self.script_hitboxes.borrow_mut().extend(paths.into_iter().filter(is_new));
        if self.script_hitboxes.borrow().len() > count {
            self.rescan();
        }
    }

    /// A packed array of where its hazards are.
    pub fn hazard_positions<V: Vector + PackedElement>(&self) -> PackedArray<V> {
        let view = self.actor.view();
        self.fight().hazard_positions().map(|it| view.from_core(it)).collect()
    }

    pub fn apply_knockback(&self, offset: impl Vector) {
        let offset = self.actor.view().to_core(offset);
        self.try_command("apply_knockback", |fight| fight.push(offset));
    }

    pub fn reset(&self) {
        let seed = seed(self.actor.setup().settings.random_seed);
        self.actor.body.clone().set_velocity(self.actor.view(), DVec3::ZERO);
        self.scans_on_next_tick.set(true);
        self.summons.discard();
        self.command(|fight| fight.reset(seed));
    }

    pub fn assign_target(&self, target: Option<Spatial>) {
        self.command(|fight| fight.assign_target(target.map(|it| receiver_id(it.id()))));
    }

    /// The target, if the fighter is after it.
    pub fn hunted_target(&self) -> Option<Spatial> {
        self.fight().hunted_target().and_then(|_| self.actor.target())
    }

    pub fn facing<V: Vector>(&self) -> V {
        let (view, facing) = (self.actor.view(), Rig::placed_facing(&self.actor));
        view.from_core(lift(facing.unwrap_or(self.fight().facing()), 0.0) * view.unit())
    }

    /// Where the last move began and its velocity, if no slide made it.
    pub fn skipped_slide<V: Vector>(&self) -> Option<[V; 2]> {
        Some(self.mover.try_borrow().ok()?.skipped?.map(|it| self.actor.view().from_core(it)))
    }

    pub fn deliver_hit(&self, receiver: Gd<Node>, hit: Gd<BosskitHit>) -> Outcome {
        self.delivery.call_damage_method(&self.actor, receiver, hit)
    }

    pub(super) fn take_weapon_hits(&self, delta: f64) {
        let Some(crowd) = self.join_crowd() else { return };
        self.weapons.find_hits(&self.actor, &crowd, delta, |weapon, hit, meter| {
            self.take(&format!("hit by {}", weapon.get_name()), hit, meter);
        });
    }

    /// Lets `_modify_damage` change `hit`, and has the fight take it. A bad hit is logged under `method`.
    fn take(&self, method: &str, mut hit: Gd<BosskitHit>, meter: SmolStr) -> Outcome {
        let (actor, hooks, view) = (&*self.actor, Hooks(&self.actor), self.actor.view());
        hit.bind_mut().set_receiver(Some(actor.body.node()));
        hit.bind_mut().fit(view);
        let checked_damage = |hit: &Gd<BosskitHit>, method: &str| {
            let damage =
                hit.bind().to_damage(view).map_err(|why| actor.refuse(method, why)).ok()?;
            let can_take = self.fight().can_take_hit(damage);
            can_take.map_err(|why| actor.refuse(method, why)).ok()?.then_some(damage)
        };
        if checked_damage(&hit, method).is_none() {
            return Outcome::Ignored;
        }
        let answer = hooks.call(sname!("_modify_damage"), vslice![hit]);
        if let Some(amount) =
            answer.and_then(|it| hooks.convert("_modify_damage", "a number or nothing", it))
        {
            hit.bind_mut().damage = amount;
        }
        let outcome = hit.bind().outcome;
        if outcome != Outcome::Landed || !actor.body.is_instance_valid() {
            return outcome;
        }
        let Some(damage) = checked_damage(&hit, "_modify_damage") else { return Outcome::Ignored };
        let incoming = IncomingHit {
            meter,
            ..hit.bind().to_incoming(damage, actor.body.position(view), view)
        };
        let (queued, vulnerability) = (self.signals.len(), self.fight().vulnerability(&incoming));
        let taken =
            self.change(|fight| fight.take_hit(incoming)).map_err(|why| actor.refuse(method, why));
        let outcome = taken.map_or(Outcome::Ignored, Outcome::from_core);
        if outcome == Outcome::Landed {
            hit.bind_mut().damage *= vulnerability;
            // Listeners hear of the hit before they hear of what it caused.
            self.signals.insert(queued, Signal::Damaged(hit));
            self.flush();
        } else if outcome != Outcome::Ignored {
            hit.bind_mut().outcome = outcome;
            self.signals.insert(queued, Signal::HitGuarded(hit));
            self.flush();
        }
        outcome
    }
}

impl Fighter for Driver {
    fn take_hit(&self, call: DamageCall, HitZone { multiplier, meter }: HitZone) -> Outcome {
        self.refresh();
        let hit_of = |amount, origin| self.actor.incoming_hit(amount, multiplier, origin, None);
        match call {
            DamageCall::TakeDamage(amount) => self.take("take_damage", hit_of(amount, None), meter),
            DamageCall::ApplyHit(amount, origin) => {
                self.take("apply_hit", hit_of(amount, self.actor.view().of_script(&origin)), meter)
            }
            // This works on a copy, so that armour does not wear down a hit that goes on to others.
            DamageCall::ReceiveHit(Some(mut hit)) => {
                let mut copy = hit.bind().fresh_copy();
                copy.bind_mut().damage =
                    self.fight().damage_from(hit.bind().damage, multiplier, None, None).amount;
                let outcome = self.take("receive_hit", copy, meter);
                hit.bind_mut().outcome = outcome;
                outcome
            }
            DamageCall::ReceiveHit(None) => {
                self.actor.refuse("receive_hit", "the hit is null");
                Outcome::Ignored
            }
        }
    }

    fn watch_hurtbox(&self, hurtbox: InstanceId, weapon: &Area) {
        self.wake();
        let is_live = self
            .actor
            .membership
            .borrow()
            .as_ref()
            .is_some_and(|it| it.crowd.is_weapon_live(weapon));
        self.weapons.watch(NodeRef::from_id(hurtbox), is_live.then(|| weapon.to_ref()));
    }

    fn is_hurtbox_open(&self, only_if: &str) -> bool {
        only_if.is_empty() || {
            self.refresh();
            self.fight().is_hurtbox_open(only_if)
        }
    }

    fn pop_decoy(&self, id: u64) -> bool {
        self.command(|fight| fight.pop_decoy(id))
    }

    fn hit_hazard(&self, id: u64, call: DamageCall) -> Outcome {
        let view = self.actor.view();
        let (method, amount, from) = match &call {
            DamageCall::TakeDamage(amount) => ("take_damage", *amount, None),
            DamageCall::ApplyHit(amount, from) => ("apply_hit", *amount, view.of_script(from)),
            DamageCall::ReceiveHit(Some(hit)) => {
                ("receive_hit", hit.bind().damage, hit.bind().origin(view))
            }
            DamageCall::ReceiveHit(None) => return self.take_hit(call, HitZone::BODY),
        };
        let outcome =
            self.try_command(method, |fight| fight.hit_hazard(id, amount, from).map(Some));
        let outcome = outcome.map_or(Outcome::Ignored, Outcome::from_core);
        if let DamageCall::ReceiveHit(Some(mut hit)) = call {
            hit.bind_mut().outcome = outcome;
        }
        outcome
    }

    fn request_scan(&self) {
        self.edits.note(|it| it.scan = true);
        self.wake();
    }
}
