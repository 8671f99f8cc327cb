//! The `BosskitRule` resource.

use bosskit_core::spec::{self, RuleSpec};
use godot::prelude::*;

use super::AttackDef;
use super::effects::{self, Effects};
use super::mirror::{Mirror, mirrored_enum};
use super::named_resource::{Layout, named_resource};
use super::properties::{Exported, properties};
use crate::engine::convert::text;

properties! {
    /// A reaction: when something happens, the fighter runs effects, attacks or drops its guard.
    ///
    /// List it in [member Boss.rules] for the whole fight, or in [member BossPhase.rules] for one phase. Rules
    /// fire in the order of their list, and each at most once a tick.
    pub struct BosskitRule(Resource) as rule, mirrors RuleSpec = RuleSpec::DEFAULT;

    exports {
        /// What sets the rule off.
        on: On => on;

        /// A condition that has to hold. With [constant ON_TRUE] the rule fires as this turns true, and if
        /// it is empty, as the fight or the phase begins.
        only_if: GString => only_if;

        /// The hit has to have one of these tags. If empty, any hit will do.
        tags: PackedStringArray => tags, shown if rule.trigger().has_a_hit();

        /// How long [member only_if] has to stay true before the rule fires.
        #[export(range = (0.0, 10.0, 0.001, or_greater, suffix = "s"))]
        hold_time: f64 => hold_time, shown if rule.on == On::True;

        /// How likely the rule is to fire each time that it is set off.
        #[export(range = (0.0, 1.0, 0.001))]
        chance: f64 => chance;

        /// For this long after it has fired, the rule does not fire again.
        #[export(range = (0.0, 30.0, 0.001, or_greater, suffix = "s"))]
        cooldown: f64 => cooldown, shown if !rule.once;

        /// Whether the rule fires only once in a fight.
        once: bool => once;

        /// Effects that run beside whatever the fighter is doing. Their times count from when the rule fires.
        #[export_group(name = "Then")]
        pub effects: Effects;

        /// An attack to start as soon as the fighter is free, whatever its range and cooldown. It need not
        /// be in any phase.
        pub attack: Option<Gd<AttackDef>>;

        /// Whether the rule first ends the fighter's attack, stagger, relocation or punish window.
        interrupts: bool => interrupts;

        /// Above 0, the rule cancels what the fighter is doing and opens a punish window of this length.
        #[export(range = (0.0, 10.0, 0.001, or_greater, suffix = "s"))]
        punish_time: f64 => punish_time;

        /// The clip that loops in that window. If empty, the phase's punish clips play.
        animation_punish: StringName => animation_punish, shown if rule.punish_time > 0.0;
    }

    fields {
        generated_name: GString,
        layout: Layout,
    }
}

mirrored_enum! {
    On = spec::Trigger, for BosskitRule.on {
        /// [member only_if] turns true.
        True = 0 as ON_TRUE,
        /// a hit lands on the fighter, and does not take the last of its health.
        Damaged = 1 as ON_DAMAGED,
        /// one of the fighter's guards blocks or parries a hit.
        Guarded = 2 as ON_GUARDED,
        /// the fighter's health runs out. If the rule heals at once, the fighter lives on.
        Death = 3 as ON_DEATH,
        /// one of the fighter's own hits lands.
        HitLanded = 4 as ON_HIT_LANDED,
        /// one of the fighter's own hits is dodged, blocked or parried.
        HitAvoided = 5 as ON_HIT_AVOIDED,
        /// one of the fighter's own hits is parried.
        HitParried = 6 as ON_HIT_PARRIED,
        /// an attack has ended, and no follow-up comes after it.
        AttackEnded = 7 as ON_ATTACK_ENDED,
    }
}

named_resource!(BosskitRule, slots effects);

impl BosskitRule {
    /// The rule in the core's terms, still without its attack.
    pub fn spec(&self) -> RuleSpec {
        let name = Some(self.base().get_name()).filter(|it| *it != self.generated_name);
        RuleSpec {
            name: name.as_ref().map(text).unwrap_or_default(),
            effects: effects::specs(&self.effects),
            ..self.to_spec()
        }
    }

    fn trigger(&self) -> spec::Trigger {
        self.on.to_core()
    }

    fn caption(&self) -> String {
        let when = match (self.on, self.only_if.is_empty()) {
            (On::True, true) => "At the start".to_owned(),
            (On::True, false) => format!("When {}", self.only_if),
            (_, true) => format!("On {}", self.trigger()),
            (_, false) => format!("On {} if {}", self.trigger(), self.only_if),
        };
        let attack =
            self.attack.as_ref().map(|it| it.bind().get_effective_id()).filter(|it| !it.is_empty());
        attack.map_or(when.clone(), |id| format!("{when}: {id}"))
    }
}
