//! The `BosskitFollowUp` resource.

use bosskit_core::spec::{AttackIndex, FollowUp, FollowUpCondition};
use godot::prelude::*;

use super::AttackDef;
use super::mirror::mirrored_enum;
use super::named_resource::{Layout, named_resource};
use super::properties::{Exported, properties};

properties! {
    /// One branch of a combo. List it in [member AttackDef.follow_ups].
    pub struct BosskitFollowUp(Resource) as follow_up, mirrors FollowUp = FollowUp::to(AttackIndex(0));

    exports {
        /// The attack that comes next. It need not be in any phase, and its own range is ignored.
        pub attack: Option<Gd<AttackDef>>;

        /// How the previous attack must have gone for this follow-up to start.
        condition: Condition => condition;

        /// The least distance to the target at which this follow-up starts.
        #[export(range = (0.0, 1000.0, 0.1, or_greater, suffix = "px"))]
        min_range: f64 => min_range;

        /// The greatest distance to the target at which this follow-up starts. 0 is no limit.
        #[export(range = (0.0, 1000.0, 0.1, or_greater, suffix = "px"))]
        max_range: f64 => max_range;

        /// A condition that has to hold too, such as `health < 0.5`.
        only_if: GString => only_if;
    }

    fields {
        generated_name: GString,
        layout: Layout,
    }
}

mirrored_enum! {
    Condition = FollowUpCondition, for BosskitFollowUp.condition {
        /// whether or not the previous attack hit.
        Always = 0 as ALWAYS,
        /// only if the previous attack landed a hit.
        Hit = 1 as ON_HIT,
        /// only if the previous attack landed no hit.
        Missed = 2 as ON_MISS,
    }
}

named_resource!(BosskitFollowUp);

impl BosskitFollowUp {
    /// The branch in the core's terms, given the index of its attack.
    pub fn spec(&self, attack: AttackIndex) -> FollowUp {
        FollowUp { attack, ..self.to_spec() }
    }

    fn caption(&self) -> String {
        let Some(attack) = &self.attack else { return String::new() };
        let id = Some(attack.bind().get_effective_id()).filter(|id| !id.is_empty());
        let when = match self.condition {
            Condition::Always => "",
            Condition::Hit => " after a hit",
            Condition::Missed => " after a miss",
        };
        let only_if =
            if self.only_if.is_empty() { String::new() } else { format!(" if {}", self.only_if) };
        format!("{}{when}{only_if}", id.unwrap_or("An attack".into()))
    }
}
