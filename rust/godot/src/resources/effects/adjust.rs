//! The `BosskitAdjust` effect.

use super::{effect_class, number};

effect_class! {
    /// An effect that heals or hurts the fighter, or changes one of its multipliers for a while.
    /// List it in [member AttackDef.effects].
    pub struct BosskitAdjust as adjust, does Adjust(spec::AdjustSpec);
    has duration if adjust.meter != "health" || !adjust.only_if.is_empty();

    exports {
        /// What changes: `health`, `speed_multiplier`, `damage_multiplier` or `cooldown_multiplier`.
        meter: StringName => action.meter;

        /// What is added. For health it is a fraction of the maximum. For a multiplier it is added
        /// only for [member duration].
        #[export(range = (-1.0, 1.0, 0.001, or_greater, or_less))]
        amount: f64 => action.amount;
    }
}

impl BosskitAdjust {
    fn action(&self) -> String {
        match self.meter == "health" {
            true => format!("Change health by {:+}%", number(self.amount * 100.0)),
            false => format!("Change {} by {:+}", self.meter, number(self.amount)),
        }
    }
}
