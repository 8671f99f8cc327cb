//! Which of a phase's fields are on show, and the constants for its enums.

use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};

use super::{BossPhase, Relocation, Selector};
use crate::resources::properties::{retyped, spell_out};

#[godot_api]
impl IResource for BossPhase {
    fn on_set(&mut self, property: StringName, value: Variant) -> bool {
        property == "attacks" && retyped(&value).map(|attacks| self.set_attacks(attacks)).is_some()
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        spell_out(property);
        self.caption.keep_unsaved(&self.base(), property);
        let is_stored = property.usage.is_set(PropertyUsageFlags::STORAGE);
        if is_stored && !self.uses(&property.property_name.to_string()) {
            property.usage = PropertyUsageFlags::NO_EDITOR;
        }
    }
}

impl BossPhase {
    fn uses(&self, field: &str) -> bool {
        use Relocation::*;
        let is = |kinds: &[Relocation]| kinds.contains(&self.relocation);
        match field {
            "display_name"
            | "enter_at_health_ratio"
            | "enter_after_time"
            | "overlay"
            | "windup_scale"
            | "recover_scale"
            | "tint"
            | "script" => true,
            _ if field.starts_with("resource_") || field.starts_with("metadata/") => true,
            "speed_multiplier" | "cooldown_multiplier" | "animation_growl" => self.overlay,
            // An overlay takes the rest from the phase beneath it.
            _ if self.overlay => false,
            "gem_refill_delay" | "gem_cast_delay" => self.selector == Selector::Gems,
            "attack_cooldown" | "disengage_time_min" | "disengage_time_max" => {
                self.selector != Selector::Gems
            }
            "max_repeats" => self.selector == Selector::Weighted,
            "relocate_speed" => is(&[Flight, Submerge]),
            "relocate_height" | "relocate_invulnerable" | "air_attack" | "air_attack_count" => {
                is(&[Flight, Post])
            }
            _ if field.contains("relocate") || field == "landing_attack" => !is(&[Off]),
            _ => true,
        }
    }
}

#[godot_api(secondary)]
impl BossPhase {
    /// [member selector]: by weight, among the attacks in band.
    #[constant]
    const SELECTOR_WEIGHTED: i64 = Selector::Weighted as i64;
    /// [member selector]: in the order of [member attacks].
    #[constant]
    const SELECTOR_SEQUENCE: i64 = Selector::Sequence as i64;
    /// [member selector]: one of the two attacks that its gems show.
    #[constant]
    const SELECTOR_GEMS: i64 = Selector::Gems as i64;
    /// [member relocation]: it only walks.
    #[constant]
    const RELOCATION_OFF: i64 = Relocation::Off as i64;
    /// [member relocation]: it flies off, attacks from the air, comes after its target and lands.
    #[constant]
    const RELOCATION_FLIGHT: i64 = Relocation::Flight as i64;
    /// [member relocation]: it sinks out of reach, and surfaces elsewhere.
    #[constant]
    const RELOCATION_SUBMERGE: i64 = Relocation::Submerge as i64;
    /// [member relocation]: it hops onto an anchor, and drops on its target.
    #[constant]
    const RELOCATION_POST: i64 = Relocation::Post as i64;
    /// [member relocation]: it vanishes, and appears elsewhere.
    #[constant]
    const RELOCATION_TELEPORT: i64 = Relocation::Teleport as i64;
}
