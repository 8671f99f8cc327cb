//! Calls `_choose_target`, `_choose_attack`, `_steer` and a behavior's hooks, and checks what hooks answer.
//!
//! Hooks are found by name and not declared as virtual methods, so that a script may type its
//! parameters as narrowly as it likes. An answer of the wrong type is reported and passed over.

use std::cell::RefCell;

use bosskit_core::fight::{Observation, SteeringScript};
use bosskit_core::spec::AttackIndex;
use glam::DVec3;
use godot::classes::Script;
use godot::prelude::*;

use crate::actor::Actor;
use crate::engine::convert::sname;
use crate::engine::dimension::Spatial;
use crate::engine::in_editor;
use crate::resources::{AttackDef, BosskitBehavior};

/// The hooks of one fighter.
#[derive(Clone, Copy)]
pub struct Hooks<'a>(pub &'a Actor);

impl Hooks<'_> {
    /// What the fighter's own hook returns, if its script has that hook.
    pub fn call(self, hook: &StringName, arguments: &[Variant]) -> Option<Variant> {
        let body = Some(&self.0.body).filter(|it| it.is_instance_valid())?;
        self.call_object(body.node().upcast(), hook, arguments)
    }

    /// The same for an attack or a behavior, whose hooks take the fighter first.
    pub fn call_on(
        self,
        object: &Gd<impl Inherits<Object>>,
        hook: &StringName,
        arguments: &[Variant],
    ) -> Option<Variant> {
        let object = object.clone().upcast();
        if !self.0.body.is_instance_valid() || !object.has_method(hook) {
            return None;
        }
        self.call_object(object, hook, &[&[self.0.body.node().to_variant()], arguments].concat())
    }

    pub fn choose_target(self) -> Option<Spatial> {
        let Self(actor) = self;
        if !actor.fight().definition().hooks.choose_target {
            return None;
        }
        let answer = self.call(sname!("_choose_target"), &[]).filter(|_| actor.is_live())?;
        let wanted = format!("a Node{} or null", actor.view().plane().suffix());
        let fits = |it: &Variant| {
            Spatial::of(it.try_to::<Gd<Node>>().ok()?).filter(|it| it.is_3d() == actor.body.is_3d())
        };
        self.convert_with("_choose_target", &wanted, answer, fits).filter(|it| actor.may_target(it))
    }

    /// The hook may edit the phases. `refresh` takes that in before the attack is looked up.
    pub fn choose_attack(self, seen: &Observation, refresh: impl FnOnce()) -> Option<AttackIndex> {
        let Self(actor) = self;
        let before = actor.fight().definition().hooks.choose_attack.then(|| actor.setup())?;
        let candidates = Some(actor.fight().candidates(seen)).filter(|it| !it.is_empty())?;
        let candidates: Array<Gd<AttackDef>> =
            candidates.iter().map(|it| before.attacks[it.0].clone()).collect();
        let answer = self.call(sname!("_choose_attack"), vslice![candidates])?;
        let attack: Gd<AttackDef> =
            self.convert("_choose_attack", "an AttackDef or null", answer)?;
        actor.is_live().then(refresh)?;
        let compiled = actor.fight().definition().attacks().count();
        let index = actor.setup().attacks.iter().take(compiled).position(|it| *it == attack);
        if index.is_none() && !before.attacks.contains(&attack) {
            let fault = "returned an attack that none of the phases has. Add it to one";
            self.warn("_choose_attack", fault);
        }
        index.map(AttackIndex)
    }

    /// What `script` makes of `velocity`, if it gives a usable answer.
    pub fn steer(
        self,
        script: SteeringScript,
        behavior: &Behavior,
        velocity: DVec3,
        delta: f64,
    ) -> Option<DVec3> {
        let (view, attack) = (self.0.view(), self.0.attack.borrow().clone());
        let (hook, arguments) = (sname!("_steer"), [view.to_script(velocity), delta.to_variant()]);
        let answer = match script {
            SteeringScript::Attack => self.call_on(&attack?, hook, &arguments),
            SteeringScript::Behavior => self.call_on(&behavior.instance()?, hook, &arguments),
            SteeringScript::Fighter => self.call(hook, &arguments),
        };
        let wanted = format!("a {}", view.vector_name());
        let answer = self.convert_with("_steer", &wanted, answer?, |it| view.of_script(it))?;
        if !answer.is_finite() {
            self.warn("_steer", "returned a velocity that is not finite. Look for a division by 0");
        }
        answer.is_finite().then_some(answer)
    }

    /// A hook's answer as a `T`. Null is no answer.
    pub fn convert<T: FromGodot>(self, hook: &str, wanted: &str, answer: Variant) -> Option<T> {
        self.convert_with(hook, wanted, answer, |it| it.try_to_relaxed().ok())
    }

    fn convert_with<T>(
        self,
        hook: &str,
        wanted: &str,
        answer: Variant,
        convert: impl FnOnce(&Variant) -> Option<T>,
    ) -> Option<T> {
        // A freed object is as good as null, and cannot be converted.
        let is_object = answer.get_type() == VariantType::OBJECT;
        if answer.is_nil() || (is_object && !answer.booleanize()) {
            return None;
        }
        let converted = convert(&answer);
        if converted.is_none() {
            let fault = format!("must return {wanted}, and cannot `await`. Its answer is not used");
            self.warn(hook, &fault);
        }
        converted
    }

    fn call_object(
        self,
        mut object: Gd<Object>,
        hook: &StringName,
        arguments: &[Variant],
    ) -> Option<Variant> {
        if !object.has_method(hook) || in_editor() {
            return None;
        }
        self.0.ran_game_code.set(true);
        let result = object.try_call(hook, arguments);
        let count = arguments.len();
        let advice = || {
            format!(
                "cannot be called with its {count} arguments. Check its parameters against the help"
            )
        };
        result.inspect_err(|_| self.warn(&hook.to_string(), &advice())).ok()
    }

    fn warn(self, hook: &str, fault: &str) {
        if self.0.body.is_instance_valid() {
            self.0.warn_once(format!("{}: the hook `{hook}` {fault}.", self.0.body.get_name()));
        }
    }
}

/// The running instance of a phase's `behavior`, with the slot of the phase and the script that it came from.
#[derive(Default)]
pub struct Behavior(RefCell<Option<(Origin, Gd<BosskitBehavior>)>>);

type Origin = (usize, Gd<Script>);

impl Behavior {
    pub fn instance(&self) -> Option<Gd<BosskitBehavior>> {
        self.0.borrow().as_ref().map(|(_, instance)| instance.clone())
    }

    /// Ends the behavior of a phase that is over and returns true, or else begins that of the phase
    /// in force. `_exit` may change the phase, so the caller has to call again.
    pub fn follow_phase(&self, actor: &Actor) -> bool {
        let wanted = {
            let (fight, setup) = (actor.fight(), actor.setup.borrow());
            let slot = Some(fight.phase().moveset).filter(|_| fight.has_behavior());
            slot.and_then(|slot| Some((slot, setup.behaviors.get(slot)?.clone()?)))
        };
        let ended = self.0.borrow_mut().take_if(|(origin, _)| Some(&*origin) != wanted.as_ref());
        if let Some((_, instance)) = &ended {
            Hooks(actor).call_on(instance, sname!("_exit"), &[]);
        } else if let Some(origin) = wanted.filter(|_| self.instance().is_none()) {
            let mut instance = BosskitBehavior::new_gd();
            instance.set_script(&origin.1);
            self.0.replace(Some((origin, instance.clone())));
            Hooks(actor).call_on(&instance, sname!("_enter"), &[]);
        }
        ended.is_some()
    }
}
