//! The `BosskitAdjust` effect.

use bosskit_core::definition::Stat;

use super::{effect_class, number};

effect_class! {
    /// An effect that changes one of the fighter's meters, heals or hurts it, or changes a multiplier for a while.
    /// List it in [member AttackDef.effects].
    pub struct BosskitAdjust as adjust, does Adjust(spec::AdjustSpec);
    has duration if adjust.meter.to_string().parse().is_ok_and(Stat::is_a_multiplier) || !adjust.only_if.is_empty();

    exports {
        /// What changes: the id of a [BosskitMeter], `health`, `speed_multiplier`, `damage_multiplier` or `cooldown_multiplier`.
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
