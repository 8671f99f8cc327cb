//! The `BosskitFollowUp` resource.

use bosskit_core::spec::{self, AttackIndex, FollowUp};
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use super::AttackDef;
use super::caption::Caption;
use crate::resources::properties::{mirrored_enum, setters};

mirrored_enum!(Condition = spec::FollowUpCondition { Always = 0, Hit = 1, Missed = 2, });

/// One branch of a combo. List it in [member AttackDef.follow_ups].
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct BosskitFollowUp {
    /// The attack that comes next. It need not be in any phase, and its band is not used.
    #[export]
    #[var(set)]
    pub attack: Option<Gd<AttackDef>>,

    /// Whether the attack before it has to have landed a hit, or none.
    #[export]
    #[var(set)]
    #[init(val = Condition::Always)]
    condition: Condition,

    /// The least distance to the target.
    #[export(range = (0.0, 1000.0, 0.1, or_greater, suffix = "px"))]
    #[var(set)]
    min_range: f64,

    /// The greatest distance to the target. 0 is no limit.
    #[export(range = (0.0, 1000.0, 0.1, or_greater, suffix = "px"))]
    #[var(set)]
    max_range: f64,

    caption: Caption,
    base: Base<Resource>,
}

#[godot_api]
impl IResource for BosskitFollowUp {
    fn on_validate_property(&self, property: &mut PropertyInfo) {
        self.caption.keep_unsaved(&self.base(), property);
    }
}

impl BosskitFollowUp {
    /// The branch in the core's terms, given the index of its attack.
    pub fn spec(&self, attack: AttackIndex) -> FollowUp {
        let Self { min_range, max_range, .. } = *self;
        FollowUp { attack, condition: self.condition.into(), min_range, max_range }
    }

    fn describe(&self) -> GString {
        let Some(attack) = &self.attack else { return GString::new() };
        let id = Some(attack.bind().get_effective_id()).filter(|id| !id.is_empty());
        let when = match self.condition {
            Condition::Always => "",
            Condition::Hit => " after a hit",
            Condition::Missed => " after a miss",
        };
        format!("{}{when}", id.unwrap_or("An attack".into())).as_str().into()
    }

    fn edited(&mut self) {
        let (named, text) = (self.base().get_name(), self.describe());
        match self.caption.replace(&named, text) {
            // This announces the change as well.
            Some(caption) => self.base_mut().set_name(&caption),
            None => self.base_mut().emit_changed(),
        }
    }
}

setters! {
    BosskitFollowUp {
        set_attack => attack: Option<Gd<AttackDef>>,
        set_condition => condition: Condition,
        set_min_range => min_range: f64,
        set_max_range => max_range: f64,
    }

    /// [member condition]: however the attack before it went.
    #[constant]
    const ALWAYS: i64 = Condition::Always as i64;
    /// [member condition]: only if that landed a hit.
    #[constant]
    const ON_HIT: i64 = Condition::Hit as i64;
    /// [member condition]: only if that landed none.
    #[constant]
    const ON_MISS: i64 = Condition::Missed as i64;
}
