//! An attack's fields, as the core and the marks take them.

use bosskit_core::mark::MarkKind;
use bosskit_core::spec::AttackSpec;
use godot::prelude::*;
use smol_str::SmolStr;

use super::AttackDef;
use crate::engine::convert::name;
use crate::resources::mirror::{Mirror, mirrored_fields};

/// How to show one kind of mark.
#[derive(Clone, Default)]
pub struct MarkStyle {
    /// Whether it gets the default drawing.
    pub is_drawn: bool,
    pub scene: Option<Gd<PackedScene>>,
}

impl MarkStyle {
    /// A scene takes the place of the drawing.
    pub fn new(draws: bool, scene: &Option<Gd<PackedScene>>) -> Self {
        Self { is_drawn: draws && scene.is_none(), scene: scene.clone() }
    }
}

impl AttackDef {
    pub fn style_of(&self, kind: MarkKind) -> MarkStyle {
        let scene = match kind {
            MarkKind::Telegraph => &self.telegraph_scene,
            MarkKind::Impact => &self.impact_scene,
            MarkKind::Gem => &self.gem_scene,
            MarkKind::Shadow => &None,
            _ => &self.effect_scene,
        };
        MarkStyle::new(self.draw_marks, scene)
    }

    /// The attack in the core's terms, still without its form and follow-ups.
    pub fn spec(&self, label: SmolStr, id: SmolStr) -> AttackSpec {
        let steered = self.base().has_method("_steer");
        let mut spec = AttackSpec { label, id, steered, ..AttackSpec::DEFAULT };
        self.write_fields(&mut spec);
        spec
    }

    /// Takes on `spec`, apart from its follow-ups.
    pub fn stand_for(&mut self, spec: &AttackSpec) {
        self.id = name(&spec.id);
        self.read_fields(spec);
    }
}

mirrored_fields! {
    AttackDef = AttackSpec: timing, chain, chain_loops, window_start, window_end, windup_time,
        active_time, recover_time, min_range, reach, vertical_reach, weight, cooldown, damage,
        knockback, freeze, hit_shape, hitbox_path, hit_radius, hit_half_angle, recover_vulnerability,
        parry_stagger, gem_color, animation_windup, animation_active, animation_recover,
        animation_cancel;
    kind (kind = name): split, volley, fan_half_angle, shot_speed, shot_radius, shot_life,
        flight_time, split_radius, blast_radius, jump_height, charge_speed_scale, evade_distance,
        beam_width, repeat_interval, hold_time, hold_interval, anchors, ring_radius, ring_life,
        decoy_alpha, scatter_radius, trap_radius, trap_life, self_trap, heal_ratio, animation_decoy;
}
