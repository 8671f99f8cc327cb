//! An `AttackDef`, and the follow-ups that it lists.

use smol_str::SmolStr;

use super::effect::EffectSpec;
use super::{AttackIndex, NONE, Tint, spec};

spec! {
    /// One attack. The rules read its checked copy, [`Attack::spec`](crate::definition::Attack::spec).
    AttackSpec {
        /// What messages call the attack: its file, or its slot.
        label: SmolStr = NONE,
        id: SmolStr = NONE,
        /// The form whose rig plays the attack.
        form_path: SmolStr = NONE,
        kind: KindSpec = KindSpec::DEFAULT,
        /// `None` is an empty slot.
        effects: Vec<Option<EffectSpec>> = Vec::new(),
        only_if: SmolStr = NONE,
        cancel_if: SmolStr = NONE,
        faces_target: bool = true,
        timing: Timing = Timing::Numbers,
        chain: Vec<SmolStr> = Vec::new(),
        chain_loops: u32 = 1,
        window_start: f64 = 0.35,
        window_end: f64 = 0.6,
        windup_time: f64 = 0.55 => NonNegative,
        active_time: f64 = 0.12 => NonNegative,
        recover_time: f64 = 0.45 => NonNegative,
        min_range: f64 = 0.0 => NonNegative,
        reach: f64 = 96.0,
        vertical_reach: f64 = 0.0 => NonNegative,
        weight: f64 = 1.0 => NonNegative,
        cooldown: f64 = 0.0 => NonNegative,
        damage: f64 = 1.0,
        knockback: f64 = 0.0 => NonNegative,
        freeze: f64 = 0.0 => NonNegative,
        hit_shape: HitShape = HitShape::Hitbox,
        hitbox_path: SmolStr = NONE,
        hit_radius: f64 = 0.0 => NonNegative,
        /// Degrees.
        hit_half_angle: f64 = 45.0 => Positive,
        /// `None` is an empty slot, or a follow-up with no attack.
        follow_ups: Vec<Option<FollowUp>> = Vec::new(),
        recover_vulnerability: f64 = 1.0 => NonNegative,
        parry_stagger: f64 = 1.0 => NonNegative,
        gem_color: Tint = Tint::ZERO,
        animation: SmolStr = NONE,
        animation_windup: SmolStr = SmolStr::new_static("swipe_windup"),
        animation_active: SmolStr = SmolStr::new_static("swipe_active"),
        animation_recover: SmolStr = NONE,
        animation_cancel: SmolStr = NONE,
        /// Whether a script may move the fighter during this attack.
        steered: bool = false,
        /// Whether this is an enemy's built-in swing, which has no resource.
        built_in: bool = false,
    }
}

impl AttackSpec {
    /// The swing of an enemy that has no attacks.
    pub fn built_in() -> Self {
        let (windup_time, recover_time, reach) = (0.18, 0.35, 48.0);
        Self {
            id: "swing".into(),
            windup_time,
            recover_time,
            reach,
            built_in: true,
            ..Self::DEFAULT
        }
    }

    /// The names of the clips that the attack plays.
    pub fn clip_names(&self) -> Vec<&SmolStr> {
        match self.timing {
            Timing::Chain => self.chain.iter().collect(),
            _ if !self.animation.is_empty() => vec![&self.animation],
            _ => vec![&self.animation_windup, &self.animation_active, &self.animation_recover],
        }
    }

    /// The paths of the hitboxes that the attack may strike with. An empty one is the default hitbox.
    pub fn hitbox_paths(&self) -> impl Iterator<Item = &SmolStr> {
        let own = (self.hit_shape == HitShape::Hitbox).then_some(&self.hitbox_path);
        own.into_iter().chain(self.effects.iter().flatten().filter_map(EffectSpec::hitbox_path))
    }

    /// The names under which the designer sets its `reach` and its `damage`.
    pub(crate) fn field_names(&self) -> [&'static str; 2] {
        if self.built_in { ["attack_range", "attack_damage"] } else { ["reach", "damage"] }
    }
}

spec! {
    /// An attack's kind, with the fields of every kind. The compiler checks those that the kind uses.
    KindSpec {
        name: KindName = KindName::Melee,
        split: u32 = 1,
        volley: u32 = 1,
        /// Degrees.
        fan_half_angle: f64 = 25.0,
        shot_speed: f64 = 384.0,
        shot_radius: f64 = 16.0,
        shot_life: f64 = 4.0,
        flight_time: f64 = 1.2,
        split_radius: f64 = 96.0,
        blast_radius: f64 = 64.0,
        jump_height: f64 = 96.0,
        charge_speed_scale: f64 = 2.0,
        evade_distance: f64 = 128.0,
        beam_width: f64 = 24.0,
        repeat_interval: f64 = 0.4,
        hold_time: f64 = 1.8,
        hold_interval: f64 = 0.6,
        anchors: Vec<SmolStr> = Vec::new(),
        ring_radius: f64 = 256.0,
        ring_life: f64 = 0.0,
        decoy_alpha: f64 = 0.9,
        animation_decoy: SmolStr = NONE,
        scatter_radius: f64 = 128.0,
        trap_radius: f64 = 48.0,
        trap_life: f64 = 10.0,
        self_trap: bool = false,
        heal_ratio: f64 = 0.15,
    }
}

/// A preset: the effects that an attack has before its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumIter)]
pub enum KindName {
    Melee,
    Projectile,
    Lob,
    Charge,
    Leap,
    BeamSweep,
    Spout,
    AoeBurst,
    Grab,
    FlyPass,
    Evade,
    Clone,
    Trap,
    Heal,
    Timeline,
}

/// Who owns the length of an attack's beats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    /// The attack's numbers; clips are stretched to fit.
    Numbers,
    /// The clips; a beat without one keeps its number.
    Clips,
    /// A chain of clips, with the window a share of the last.
    Chain,
}

/// What an attack hits with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HitShape {
    /// A hitbox in the scene, or the arc if there is none.
    Hitbox,
    /// The arc, even if there is a hitbox.
    Arc,
    /// Nothing: a taunt, or an attack whose script does the work.
    Nothing,
}

/// What the attack before a follow-up has to have done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FollowUpCondition {
    Always,
    Hit,
    Missed,
}

/// One branch of a combo. Its `only_if` is text until it is compiled.
#[derive(Clone, Debug, PartialEq)]
pub struct FollowUp<C = SmolStr> {
    pub attack: AttackIndex,
    pub condition: FollowUpCondition,
    pub min_range: f64,
    /// 0 is no limit.
    pub max_range: f64,
    pub only_if: C,
}

impl FollowUp {
    /// The branch that always leads to `attack`.
    pub const fn to(attack: AttackIndex) -> Self {
        Self {
            attack,
            condition: FollowUpCondition::Always,
            min_range: 0.0,
            max_range: 0.0,
            only_if: NONE,
        }
    }
}
