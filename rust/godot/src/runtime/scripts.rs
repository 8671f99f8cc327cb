//! Calls the hooks of scripts on the fighter, on its attacks and on its phases.
//!
//! Hooks are found by name and not declared as virtual methods, so that a script may type its
//! parameters as narrowly as it likes. An answer of the wrong type is reported and passed over.

use bosskit_core::fight::{Observation, State};
use bosskit_core::spec::AttackIndex;
use glam::DVec3;
use godot::classes::Script;
use godot::classes::character_body_3d::MotionMode;
use godot::prelude::*;

use super::Driver;
use crate::engine::convert::sname;
use crate::engine::dimension::Either;
use crate::engine::in_editor;
use crate::resources::{AttackDef, BosskitBehavior};

/// The running instance of a phase's `behavior`.
pub struct Behavior {
    /// The slot of the phase that it belongs to, and its script.
    origin: (usize, Gd<Script>),
    instance: Gd<BosskitBehavior>,
}

/// What `_choose_attack` returned.
pub struct Choice {
    attack: Gd<AttackDef>,
    /// Whether the fighter had it as the hook began. The hook may have changed the phases since.
    was_known: bool,
}

impl Driver {
    /// What the fighter's own hook returns, if its script has that hook.
    pub(super) fn call_hook(&self, hook: &StringName, arguments: &[Variant]) -> Option<Variant> {
        self.body.is_instance_valid().then(|| self.call(self.node().upcast(), hook, arguments))?
    }

    /// The same for an attack or a behavior, whose hooks take the fighter first.
    pub(super) fn call_companion(
        &self,
        companion: &Gd<impl Inherits<Object>>,
        hook: &StringName,
        arguments: &[Variant],
    ) -> Option<Variant> {
        let companion = companion.clone().upcast();
        if !self.body.is_instance_valid() || !companion.has_method(hook) {
            return None;
        }
        self.call(companion, hook, &[&[self.node().to_variant()], arguments].concat())
    }

    pub(super) fn scripted_choice(&self, seen: &Observation) -> Option<Choice> {
        let setup = Some(self.setup()).filter(|setup| setup.hooks.choose_attack)?;
        let candidates: Array<Gd<AttackDef>> =
            self.fight().candidates(seen).map(|index| setup.attacks[index.0].clone()).collect();
        if candidates.is_empty() {
            return None;
        }
        let chosen = self.call_hook(sname!("_choose_attack"), vslice![candidates])?;
        let attack: Gd<AttackDef> =
            self.answer("_choose_attack", "an AttackDef or null", chosen)?;
        Some(Choice { was_known: setup.attacks.contains(&attack), attack })
    }

    /// The index of an attack that a script chose.
    pub(super) fn index_of(&self, Choice { attack, was_known }: &Choice) -> Option<AttackIndex> {
        let known = self.fight().definition().attacks().count();
        let index = self.setup().attacks.iter().take(known).position(|known| known == attack);
        if index.is_none() && !was_known {
            self.warn_about(
                "_choose_attack",
                "returned an attack that none of the phases has. Add it to one",
            );
        }
        index.map(AttackIndex)
    }

    /// Passes `velocity` through the behavior or the attack, and then through the fighter's script.
    pub(super) fn steer(&self, velocity: DVec3, delta: f64) -> DVec3 {
        let view = self.view();
        let steered = |velocity: DVec3, answer: Option<Variant>| {
            let answer = answer.and_then(|answer| {
                self.answer_as("_steer", &format!("a {}", view.vector_name()), answer, |it| {
                    view.of_script(it)
                })
            });
            if answer.is_some_and(|answer| !answer.is_finite()) {
                self.warn_about(
                    "_steer",
                    "returned a velocity that is not finite. Look for a division by 0",
                );
                return velocity;
            }
            answer.unwrap_or(velocity)
        };
        let steers = self.fight().current_attack().map(|attack| attack.steered);
        let companion: Option<Gd<RefCounted>> = match steers {
            Some(true) => self.current_attack().map(Gd::upcast),
            Some(false) => None,
            None => self.behavior().map(Gd::upcast),
        };
        let hook = sname!("_steer");
        let answer = companion.and_then(|it| {
            self.call_companion(&it, hook, vslice![view.to_script(velocity), delta])
        });
        let velocity = steered(velocity, answer);
        let has_hook = self.inner.borrow().setup.hooks.steer;
        steered(
            velocity,
            has_hook
                .then(|| self.call_hook(hook, vslice![view.to_script(velocity), delta]))
                .flatten(),
        )
    }

    pub(super) fn is_flying(&self) -> bool {
        let floats = matches!(&self.body, Either::Dim3(body) if body.get_motion_mode() == MotionMode::FLOATING);
        floats || self.behavior().is_some_and(|behavior| behavior.bind().flying)
    }

    /// Ends the behavior of a phase that is over, and begins that of the phase in force.
    pub(super) fn sync_behavior(&self) {
        let wanted = {
            let (fight, setup) = (self.fight(), self.setup());
            let moveset = fight.phase().moveset;
            let script = setup.behaviors.get(moveset).cloned().flatten();
            script
                .filter(|_| fight.has_started() && fight.state() != State::Dead)
                .map(|it| (moveset, it))
        };
        let ended =
            self.inner.borrow_mut().behavior.take_if(|it| Some(&it.origin) != wanted.as_ref());
        if let Some(ended) = ended {
            self.call_companion(&ended.instance, sname!("_exit"), &[]);
            // The hook may have changed the phase, so the next round looks again.
            self.outdated.set(true);
        } else if let Some(origin) = wanted.filter(|_| self.behavior().is_none()) {
            let mut instance = BosskitBehavior::new_gd();
            instance.set_script(&origin.1);
            self.inner.borrow_mut().behavior =
                Some(Behavior { origin, instance: instance.clone() });
            self.call_companion(&instance, sname!("_enter"), &[]);
        }
    }

    /// A hook's answer as a `T`. Null is no answer.
    pub(super) fn answer<T: FromGodot>(
        &self,
        hook: &str,
        wanted: &str,
        answer: Variant,
    ) -> Option<T> {
        self.answer_as(hook, wanted, answer, |it| it.try_to_relaxed().ok())
    }

    pub(super) fn answer_as<T>(
        &self,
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
            self.warn_about(
                hook,
                &format!("must return {wanted}, and cannot `await`. Its answer is not used"),
            );
        }
        converted
    }

    fn behavior(&self) -> Option<Gd<BosskitBehavior>> {
        self.inner.borrow().behavior.as_ref().map(|behavior| behavior.instance.clone())
    }

    fn call(
        &self,
        mut object: Gd<Object>,
        hook: &StringName,
        arguments: &[Variant],
    ) -> Option<Variant> {
        if !object.has_method(hook) || in_editor() {
            return None;
        }
        self.called_out.set(true);
        let result = object.try_call(hook, arguments);
        let count = arguments.len();
        let advice = || {
            format!(
                "cannot be called with its {count} arguments. Check its parameters against the help"
            )
        };
        result.inspect_err(|_| self.warn_about(&hook.to_string(), &advice())).ok()
    }

    fn warn_about(&self, hook: &str, fault: &str) {
        if self.body.is_instance_valid() {
            self.warn_once(format!("{}: the hook `{hook}` {fault}.", self.body.get_name()));
        }
    }
}
