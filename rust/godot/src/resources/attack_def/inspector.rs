//! Which of an attack's fields are on show, and the constants for its enums.

use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};

use super::{AttackDef, HitShape, Kind, Timing};
use crate::resources::properties::{retyped, spell_out};

#[godot_api]
impl IResource for AttackDef {
    fn on_set(&mut self, property: StringName, value: Variant) -> bool {
        property == "follow_ups" && retyped(&value).map(|it| self.set_follow_ups(it)).is_some()
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        spell_out(property);
        self.caption.keep_unsaved(&self.base(), property);
        if !self.uses(&property.property_name.to_string()) {
            property.usage = PropertyUsageFlags::NO_EDITOR;
        }
    }
}

impl AttackDef {
    fn uses(&self, field: &str) -> bool {
        use Kind::*;
        let is = |kinds: &[Kind]| kinds.contains(&self.kind);
        let swings = is(&[Melee, Charge, Grab]);
        let has_arc = swings && self.hit_shape != HitShape::Nothing;
        match field {
            "split" => is(&[Projectile, Lob, Clone, Trap]),
            "volley" | "fan_half_angle" | "shot_speed" | "shot_radius" | "shot_life" => {
                is(&[Projectile])
            }
            "flight_time" | "split_radius" => is(&[Lob]),
            "blast_radius" | "jump_height" => is(&[Lob, Leap, FlyPass]),
            "charge_speed_scale" => is(&[Charge]),
            "evade_distance" => is(&[Evade]),
            "beam_width" | "repeat_interval" => is(&[BeamSweep, Spout]),
            "hold_time" | "hold_interval" => is(&[Grab]),
            "anchors" => is(&[FlyPass]),
            "ring_radius" | "ring_life" | "decoy_alpha" | "animation_decoy" => is(&[Clone]),
            "scatter_radius" | "trap_radius" | "trap_life" | "self_trap" => is(&[Trap]),
            "heal_ratio" => is(&[Heal]),
            "animation_cancel" => is(&[Grab, Heal, Trap]),
            "effect_scene" => is(&[Projectile, Lob, BeamSweep, Spout, Clone, Trap]),
            "damage" | "knockback" | "freeze" | "telegraph_scene" => !is(&[Evade, Clone, Heal]),
            "parry_stagger" => !is(&[Projectile, Lob, Trap, Evade, Clone, Heal]),
            "hit_shape" | "vertical_reach" => swings,
            "hitbox_path" => swings && self.hit_shape == HitShape::Hitbox,
            "hit_radius" => has_arc || is(&[BeamSweep, Spout, AoeBurst]),
            "hit_half_angle" => has_arc || is(&[BeamSweep]),
            "chain" | "chain_loops" | "window_start" | "window_end" => self.timing == Timing::Chain,
            "windup_time" | "active_time" | "recover_time" | "animation_windup"
            | "animation_active" | "animation_recover" => self.timing != Timing::Chain,
            _ => true,
        }
    }
}

#[godot_api(secondary)]
impl AttackDef {
    /// [member kind]: one swing around the fighter.
    #[constant]
    const KIND_MELEE: i64 = Kind::Melee as i64;
    /// [member kind]: straight shots.
    #[constant]
    const KIND_PROJECTILE: i64 = Kind::Projectile as i64;
    /// [member kind]: a throw that lands on the target's spot.
    #[constant]
    const KIND_LOB: i64 = Kind::Lob as i64;
    /// [member kind]: a run during the windup, then a swing.
    #[constant]
    const KIND_CHARGE: i64 = Kind::Charge as i64;
    /// [member kind]: a jump onto the target's spot.
    #[constant]
    const KIND_LEAP: i64 = Kind::Leap as i64;
    /// [member kind]: a beam that turns.
    #[constant]
    const KIND_BEAM_SWEEP: i64 = Kind::BeamSweep as i64;
    /// [member kind]: a beam that stays.
    #[constant]
    const KIND_SPOUT: i64 = Kind::Spout as i64;
    /// [member kind]: a blast all round.
    #[constant]
    const KIND_AOE_BURST: i64 = Kind::AoeBurst as i64;
    /// [member kind]: a swing that holds whoever it lands on.
    #[constant]
    const KIND_GRAB: i64 = Kind::Grab as i64;
    /// [member kind]: a strafe along anchors.
    #[constant]
    const KIND_FLY_PASS: i64 = Kind::FlyPass as i64;
    /// [member kind]: a harmless jump back.
    #[constant]
    const KIND_EVADE: i64 = Kind::Evade as i64;
    /// [member kind]: a ring of decoys around the target.
    #[constant]
    const KIND_CLONE: i64 = Kind::Clone as i64;
    /// [member kind]: traps near the target.
    #[constant]
    const KIND_TRAP: i64 = Kind::Trap as i64;
    /// [member kind]: a cast that restores health, unless a hit breaks it.
    #[constant]
    const KIND_HEAL: i64 = Kind::Heal as i64;
    /// [member timing]: the [member chain] rules.
    #[constant]
    const TIMING_CHAIN: i64 = Timing::Chain as i64;
    /// [member timing]: the numbers rule, and the clips are stretched.
    #[constant]
    const TIMING_NUMBERS: i64 = Timing::Numbers as i64;
    /// [member timing]: the lengths of the clips rule.
    #[constant]
    const TIMING_CLIPS: i64 = Timing::Clips as i64;
    /// [member hit_shape]: a hitbox, or the arc if there is none.
    #[constant]
    const SHAPE_HITBOX: i64 = HitShape::Hitbox as i64;
    /// [member hit_shape]: the arc, even if there is a hitbox.
    #[constant]
    const SHAPE_ARC: i64 = HitShape::Arc as i64;
    /// [member hit_shape]: it hits nothing by itself.
    #[constant]
    const SHAPE_NOTHING: i64 = HitShape::Nothing as i64;
}
