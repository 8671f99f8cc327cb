//! The `BosskitMeter` resource.

use bosskit_core::spec::MeterSpec;
use godot::prelude::*;

use super::named_resource::{Layout, named_resource};
use super::properties::{Exported, properties};

properties! {
    /// A number that a fighter keeps: posture, a shield, a breakable part, extra lives, ammunition, or a
    /// flag that your game sets. List it in [member Boss.meters].
    ///
    /// Conditions read it by its [member id], and a [BosskitAdjust] or [method Boss.set_meter] changes it.
    /// Each fighter has its own value, so any number of fighters can share the resource.
    pub struct BosskitMeter(Resource) as meter, mirrors MeterSpec = MeterSpec::DEFAULT;

    exports {
        /// The meter's name in conditions and scripts: letters, digits and underscores.
        id: StringName => id;

        /// The most that the meter holds. The least is always 0.
        #[export(range = (1.0, 1000.0, 0.01, or_greater, or_less))]
        max_value: f64 => max_value;

        /// Its value at the start of the fight, and after a reset.
        #[export(range = (0.0, 1000.0, 0.01, or_greater))]
        start_value: f64 => start_value;

        /// What each point of damage adds, even if a guard blocks or parries the hit. Below 0 it drains the
        /// meter. If a hurtbox names the meter, only hits there count, and 0 stands for 1, or for -1 on a
        /// meter that starts above 0.
        #[export_group(name = "Hits")]
        #[export(range = (-5.0, 5.0, 0.001, or_greater, or_less))]
        per_damage: f64 => per_damage;

        /// Only hits that have one of these tags count. If empty, all do.
        tags: PackedStringArray => tags;

        /// A condition, such as `not punished`. Hits count only while it holds.
        only_if: GString => only_if;

        /// What each second adds. Below 0 it drains the meter.
        #[export_group(name = "Time")]
        #[export(range = (-100.0, 100.0, 0.01, or_greater, or_less, suffix = "/s"))]
        per_second: f64 => per_second;

        /// Written as a condition is, and multiplies [member per_second]. With `health` the meter slows as
        /// the fighter is hurt, and with `not attacking` it stops during attacks.
        per_second_factor: GString => per_second_factor, shown if meter.per_second != 0.0;

        /// How long [member per_second] waits after a hit, an effect or a script has touched the meter.
        #[export(range = (0.0, 10.0, 0.001, or_greater, suffix = "s"))]
        rest_time: f64 => rest_time, shown if meter.per_second != 0.0;
    }

    fields {
        generated_name: GString,
        layout: Layout,
    }
}

named_resource!(BosskitMeter);

impl BosskitMeter {
    fn caption(&self) -> String {
        self.id.to_string()
    }
}
