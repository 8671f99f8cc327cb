//! The properties of a fighter's node.

use smol_str::SmolStr;

use super::attack::AttackSpec;
use super::effect::EffectSpec;
use super::gait::GaitSpec;
use super::phase::PhaseSpec;
use super::rule::{MeterSpec, RuleSpec};
use super::{NONE, spec};
use crate::math::Plane;

spec! {
    /// A whole fighter.
    FighterSpec {
        /// What messages call the fighter.
        label: SmolStr = NONE,
        traits: Traits = Traits::DEFAULT,
        animation_intro: SmolStr = NONE,
        animation_stagger: SmolStr = SmolStr::new_static("stagger"),
        animation_death: SmolStr = SmolStr::new_static("death"),
        idle_gait: Option<GaitSpec> = None,
        contact_if: SmolStr = NONE,
        meters: Vec<Option<MeterSpec>> = Vec::new(),
        rules: Vec<Option<RuleSpec>> = Vec::new(),
        /// What the damage of a hit with each of these tags is multiplied by.
        tag_multipliers: Vec<(SmolStr, f64)> = Vec::new(),
        /// `None` is an empty slot. It keeps its number, so that phase indices are the designer's.
        phases: Vec<Option<PhaseSpec>> = Vec::new(),
        /// Every attack that a phase refers to, once.
        attacks: Vec<AttackSpec> = Vec::new(),
    }
}

impl FighterSpec {
    /// Its own rules, and those of its phases.
    pub fn all_rules(&self) -> impl Iterator<Item = &RuleSpec> {
        self.rules.iter().chain(self.phases.iter().flatten().flat_map(|it| &it.rules)).flatten()
    }

    /// The effects of its phases and its rules.
    fn background_effects(&self) -> impl Iterator<Item = &EffectSpec> {
        let of_phases = self.phases.iter().flatten().flat_map(|phase| &phase.effects);
        of_phases.chain(self.all_rules().flat_map(|rule| &rule.effects)).flatten()
    }

    /// The paths of the hitboxes that its attacks, phases and rules may strike with.
    pub fn hitbox_paths(&self) -> impl Iterator<Item = &SmolStr> {
        let of_attacks = self.attacks.iter().flat_map(AttackSpec::hitbox_paths);
        of_attacks.chain(self.background_effects().filter_map(|effect| effect.hitbox_path()))
    }

    /// The path of each node that a gait follows.
    pub fn route_paths(&self) -> impl Iterator<Item = &SmolStr> {
        let gaits = self.phases.iter().flatten().flat_map(|it| &it.gait).chain(&self.idle_gait);
        gaits.filter(|it| it.has_route()).map(|it| &it.route_path).filter(|it| !it.is_empty())
    }

    /// The path of each node that an Emit names as its muzzle.
    pub fn muzzle_paths(&self) -> impl Iterator<Item = &SmolStr> {
        let of_attacks = self.attacks.iter().flat_map(|attack| &attack.effects).flatten();
        let effects = self.background_effects().chain(of_attacks);
        effects.filter_map(|effect| Some(&effect.emit()?.muzzle_path)).filter(|it| !it.is_empty())
    }
}

spec! {
    /// The settings of a fighter that hold in every phase. The defaults are a boss's.
    #[derive(Copy)]
    Traits {
        max_health: f64 = 40.0 => Positive,
        threshold_policy: ThresholdPolicy = ThresholdPolicy::PlayEach,
        targeting: Targeting = Targeting::Nearest,
        finish_swing_before_shift: bool = false,
        intro_vulnerable: bool = false,
        auto_attack: bool = true,
        friendly_fire: bool = false,
        line_of_sight: bool = false,
        hits_through_walls: bool = false,
        walks_off_ledges: bool = false,
        aggro_on_hit: bool = true,
        drawn_facing_left: bool = false,
        gravity: f64 = 1200.0 => NonNegative,
        jump_height: f64 = 0.0 => NonNegative,
        lane_depth: f64 = 0.0 => NonNegative,
        contact_damage: f64 = 0.0 => NonNegative,
        contact_interval: f64 = 0.5 => NonNegative,
        contact_knockback: f64 = 0.0 => NonNegative,
        leash_radius: f64 = 0.0 => NonNegative,
        intro_time: f64 = 0.0 => NonNegative,
        aggro_radius: f64 = 0.0 => NonNegative,
        spacing: f64 = 0.0 => NonNegative,
        max_attackers: u32 = 0,
        stagger_time: f64 = 0.0 => NonNegative,
        poise: f64 = 0.0 => NonNegative,
        invulnerable_time: f64 = 0.0 => NonNegative,
        apply_hit_knockback: f64 = 16.0 => NonNegative,
        knockback_taken: f64 = 1.0 => NonNegative,
        damage_multiplier: f64 = 1.0 => NonNegative,
        speed_multiplier: f64 = 1.0 => NonNegative,
        cooldown_multiplier: f64 = 1.0 => NonNegative,
    }
}

impl Traits {
    /// Whether the two are the same, apart from their multipliers of speed, damage and cooldowns.
    pub fn differs_only_in_multipliers(&self, other: &Self) -> bool {
        let Self { speed_multiplier, damage_multiplier, cooldown_multiplier, .. } = *other;
        Self { speed_multiplier, damage_multiplier, cooldown_multiplier, ..*self } == *other
    }

    /// An enemy's defaults.
    pub const ENEMY: Self = Self {
        max_health: 3.0,
        aggro_radius: 220.0,
        spacing: 32.0,
        max_attackers: 2,
        stagger_time: 0.4,
        invulnerable_time: 0.1,
        ..Self::DEFAULT
    };

    /// Whether a hit counts between two origins that are `offset` apart.
    pub(crate) fn shares_a_lane(&self, plane: Plane, offset: glam::DVec3) -> bool {
        self.lane_depth == 0.0 || !plane.has_depth() || offset.z.abs() <= self.lane_depth
    }

    /// These traits with each positive distance multiplied by `factor`, as between metres and pixels.
    pub const fn scaled(mut self, factor: f64) -> Self {
        const fn scale(distance: &mut f64, factor: f64) {
            if *distance > 0.0 {
                *distance *= factor;
            }
        }
        scale(&mut self.gravity, factor);
        scale(&mut self.aggro_radius, factor);
        scale(&mut self.leash_radius, factor);
        scale(&mut self.spacing, factor);
        scale(&mut self.jump_height, factor);
        scale(&mut self.lane_depth, factor);
        scale(&mut self.contact_knockback, factor);
        scale(&mut self.apply_hit_knockback, factor);
        self
    }
}

/// What a hit that crosses more than one health threshold does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ThresholdPolicy {
    /// Takes all the damage and plays each shift in turn. A lethal hit kills.
    PlayEach,
    /// Stops health at the first threshold, so that every phase is fought.
    StopHealth,
    /// Takes all the damage and shifts once, to the last phase crossed.
    SkipAhead,
}

/// When a fighter that has a target looks for another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Targeting {
    /// Whenever another is nearer.
    Nearest,
    /// Only after losing it.
    Sticky,
}
