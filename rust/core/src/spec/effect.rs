//! The effects: when each happens, and what it does.
//!
//! A snapshot stores the spec of an effect that a script runs. The names and the defaults are
//! those of the Godot properties, so they are as stable as a `.tres` file.

use std::f64::consts::{PI, TAU};

use glam::DVec2;
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::{NONE, Tint, spec};
use crate::math::Plane;

/// Declares specs that a snapshot can store.
macro_rules! stored_specs {
    ($($(#[$meta:meta])* $name:ident { $($fields:tt)+ })+) => {$(
        spec! {
            $(#[$meta])*
            #[derive(Serialize, Deserialize)]
            #[serde(default)]
            $name { $($fields)+ }
        }
    )+};
}

/// Declares the types of their enum fields.
macro_rules! choices {
    ($($(#[$meta:meta])* $name:ident { $($variant:ident),+ })+) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::EnumIter)]
        pub enum $name { $($variant),+ }
    )+};
}

/// One effect of any class, or of the class whose own fields are an `A`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct EffectSpec<A = ActionSpec> {
    pub when: ScheduleSpec,
    pub action: A,
}

/// What an effect does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, strum::IntoStaticStr)]
#[expect(clippy::large_enum_variant, reason = "specs are few, and only compiling moves them")]
pub enum ActionSpec {
    Strike(StrikeSpec),
    Move(MoveSpec),
    Aim(AimSpec),
    Wait(WaitSpec),
    Emit(EmitSpec),
    Guard(GuardSpec),
    Summon(SummonSpec),
    Adjust(AdjustSpec),
    Cue(CueSpec),
}

impl EffectSpec {
    /// The path of the hitbox that the effect strikes with. An empty one is the default hitbox.
    pub fn hitbox_path(&self) -> Option<&SmolStr> {
        match &self.action {
            ActionSpec::Strike(it) if it.shape == StrikeShape::Hitbox => Some(&it.hitbox_path),
            _ => None,
        }
    }

    /// The effect as an Emit.
    pub fn emit(&self) -> Option<&EmitSpec> {
        if let ActionSpec::Emit(emit) = &self.action { Some(emit) } else { None }
    }

    /// Whether it, or any effect of its hazards, uses the resource that the host calls `name`.
    pub fn uses(&self, name: &str) -> bool {
        match &self.action {
            ActionSpec::Cue(cue) => cue.sound == name || cue.scene == name,
            ActionSpec::Summon(summon) => summon.scene == name,
            ActionSpec::Emit(EmitSpec { hazard: Some(hazard), .. }) => {
                let LookSpec { texture, frames, mesh, scene, .. } = &hazard.look;
                let mut nested = hazard.effects.iter().chain(&hazard.end_effects).flatten();
                [texture, frames, mesh, scene].iter().any(|it| *it == name)
                    || nested.any(|it| it.uses(name))
            }
            _ => false,
        }
    }
}

stored_specs! {
    /// When an effect happens. Times are seconds of the attack as it was authored.
    ScheduleSpec {
        beat: EffectBeat = EffectBeat::Attack,
        start: f64 = 0.0 => NonNegative,
        from_end: bool = false,
        duration: f64 = 0.0 => NonNegativeOrAuto,
        repeat: i32 = 1,
        repeat_every: f64 = 0.1 => NonNegativeOrAuto,
        only_if: SmolStr = NONE,
        until: SmolStr = NONE,
    }

    /// What a strike or a hazard does to whoever it hits.
    HitSpec {
        damage: f64 = 1.0 => NonNegative,
        knockback: f64 = 0.0 => NonNegative,
        freeze: f64 = 0.0 => NonNegative,
        tags: Vec<SmolStr> = Vec::new(),
    }

    /// How a Move, an Emit or a Summon narrows down its place.
    PlaceSpec {
        anchors: Vec<SmolStr> = Vec::new(),
        pick: Pick = Pick::Random,
        offset: DVec2 = DVec2::ZERO,
        scatter: f64 = 0.0 => NonNegative,
    }

    StrikeSpec {
        shape: StrikeShape = StrikeShape::Hitbox,
        hitbox_path: SmolStr = NONE,
        radius: f64 = 96.0 => Positive,
        half_angle: f64 = 45.0 => Positive,
        width: f64 = 24.0 => Positive,
        offset: DVec2 = DVec2::ZERO,
        sweep: f64 = 0.0 => Finite,
        hit: HitSpec = HitSpec::DEFAULT,
        rehit_interval: f64 = 0.0 => NonNegative,
        hold_time: f64 = 0.0 => NonNegative,
        hold_interval: f64 = 0.6 => Positive,
    }

    MoveSpec {
        goal: Goal = Goal::Forward,
        distance: f64 = 64.0 => NonNegative,
        speed: f64 = 0.0 => NonNegative,
        speed_scale: f64 = 0.0 => NonNegative,
        height: f64 = 0.0 => NonNegative,
        /// The share of the way that is done at evenly spaced moments. With none, the pace is even.
        curve: Vec<f64> = Vec::new(),
        stop_short: f64 = 0.0 => NonNegativeOrAuto,
        ignores_gravity: bool = false,
        through_walls: bool = false,
        teleport: bool = false,
        place: PlaceSpec = PlaceSpec::DEFAULT,
    }

    AimSpec {
        aim: AimAt = AimAt::Target,
        angle: f64 = 0.0 => Finite,
        turn_speed: f64 = 0.0 => NonNegative,
        lead: f64 = 0.0 => NonNegative,
        snap: f64 = 0.0 => NonNegative,
    }

    WaitSpec {
        min_time: f64 = 0.0 => NonNegative,
        max_time: f64 = 2.0 => NonNegative,
    }

    EmitSpec {
        hazard: Option<HazardSpec> = None,
        count: u32 = 1,
        spread: f64 = 0.0 => NonNegative,
        ring_radius: f64 = 0.0 => NonNegative,
        aim: AimAt = AimAt::Target,
        angle: f64 = 0.0 => Finite,
        pitch: f64 = 0.0 => Finite,
        spin: f64 = 0.0 => Finite,
        angle_jitter: f64 = 0.0 => NonNegative,
        speed_jitter: f64 = 0.0 => NonNegative,
        hits_once: bool = false,
        telegraph: bool = true,
        origin: Origin = Origin::Own,
        muzzle_path: SmolStr = NONE,
        place: PlaceSpec = PlaceSpec::DEFAULT,
        height: f64 = 0.0 => Finite,
    }

    HazardSpec {
        /// The host's name for the resource, which tells it from an equal one.
        name: SmolStr = NONE,
        /// Whether the host stopped reading here, because the hazards are nested in a circle or are too many.
        is_cut_off: bool = false,
        speed: f64 = 384.0 => NonNegative,
        acceleration: f64 = 0.0 => Finite,
        /// The factors on `speed` and on `turn_rate` at evenly spaced moments of its life.
        speed_curve: Vec<f64> = Vec::new(),
        turn_curve: Vec<f64> = Vec::new(),
        turn_rate: f64 = 0.0 => Finite,
        gravity: f64 = 0.0 => Finite,
        arc_height: f64 = 0.0 => NonNegative,
        hit_height: f64 = 0.0 => NonNegative,
        at_wall: AtWall = AtWall::End,
        on_floor: bool = false,
        follows_owner: bool = false,
        radius: f64 = 16.0 => Positive,
        length: f64 = 0.0 => NonNegative,
        sideways: bool = false,
        growth: f64 = 0.0 => Finite,
        thickness: f64 = 0.0 => NonNegative,
        warn_time: f64 = 0.0 => NonNegative,
        life: f64 = 4.0 => NonNegativeOrAuto,
        end_if: SmolStr = NONE,
        hit: HitSpec = HitSpec::DEFAULT,
        harmless: bool = false,
        pierce: bool = false,
        rehit_interval: f64 = 0.0 => NonNegative,
        hurts_owner: bool = false,
        health: f64 = 0.0 => NonNegative,
        reflectable: bool = false,
        reflect_to: ReflectTo = ReflectTo::Owner,
        reflect_damage: f64 = -1.0 => NonNegativeOrAuto,
        effects: Vec<Option<EffectSpec>> = Vec::new(),
        end_effects: Vec<Option<EffectSpec>> = Vec::new(),
        look: LookSpec = LookSpec::DEFAULT,
    }

    /// How a hazard is drawn.
    LookSpec {
        built_in: BuiltInLook = BuiltInLook::Orb,
        color: Tint = Tint::ONE,
        scale: f64 = 1.0 => Positive,
        rotates: bool = true,
        /// The host's names for its resources, or empty.
        texture: SmolStr = NONE,
        frames: SmolStr = NONE,
        mesh: SmolStr = NONE,
        scene: SmolStr = NONE,
    }

    GuardSpec {
        mode: GuardMode = GuardMode::Armor,
        half_angle: f64 = 180.0 => Positive,
        tags: Vec<SmolStr> = Vec::new(),
        damage_multiplier: f64 = 1.0 => NonNegative,
    }

    SummonSpec {
        /// The host's name for the scene, or empty.
        scene: SmolStr = NONE,
        decoy: bool = true,
        count: u32 = 1,
        max_alive: u32 = 8,
        ends_with_owner: bool = true,
        warn_time: f64 = 0.0 => NonNegative,
        corpse_time: f64 = 2.0 => NonNegative,
        in_air: bool = false,
        origin: Origin = Origin::Own,
        place: PlaceSpec = PlaceSpec::DEFAULT,
        ring_radius: f64 = 96.0 => NonNegative,
        life: f64 = 0.0 => NonNegative,
        decoy_alpha: f64 = 0.9 => NonNegative,
        animation_decoy: SmolStr = NONE,
    }

    AdjustSpec {
        meter: SmolStr = SmolStr::new_static("health"),
        amount: f64 = 0.1 => Finite,
    }

    CueSpec {
        cue: SmolStr = NONE,
        /// The host's names for a sound and a scene, or empty.
        sound: SmolStr = NONE,
        scene: SmolStr = NONE,
    }
}

choices! {
    /// The part of an attack from which an effect's `start` counts.
    EffectBeat { Attack, Windup, Active, Recover, EachLoop }
    /// What a strike hits with.
    StrikeShape { Hitbox, Arc, Circle, Beam, Nothing }
    /// Where a move goes.
    Goal { Forward, Back, Aim, Target, BehindTarget, Anchor, Arena, RootMotion, Path }
    /// What an angle is measured from.
    AimAt { Target, Facing, Fixed }
    /// Where hazards or summons appear.
    Origin { Own, Target, Anchor, Arena }
    /// Which of several anchors is meant.
    Pick { Random, Nearest, Farthest, InOrder }
    /// What a guard does to a hit that it meets.
    GuardMode { Armor, Block, Parry, Invulnerable, Hidden }
    /// What a hazard does when it meets a wall.
    AtWall { End, Bounce, Pass }
    /// Where a reflected hazard flies.
    ReflectTo { Owner, Away }
    /// The drawing of a hazard that has no art of its own.
    BuiltInLook { Orb, Dart, Star, Crescent }
    /// How a hazard gets about. It follows from the hazard's numbers.
    Flight { Flies, Arcs, Stays }
}

impl LookSpec {
    /// Whether it has a texture, frames or a mesh.
    pub fn has_art(&self) -> bool {
        [&self.texture, &self.frames, &self.mesh].iter().any(|it| !it.is_empty())
    }
}

impl HazardSpec {
    /// How it gets about.
    pub fn flight(&self) -> Flight {
        let gains_speed = self.acceleration != 0.0 || (self.gravity != 0.0 && !self.on_floor);
        match self.speed > 0.0 || gains_speed {
            _ if self.arc_height > 0.0 => Flight::Arcs,
            true => Flight::Flies,
            false => Flight::Stays,
        }
    }

    /// Whether it keeps to the height of a floor, which a top-down view does not have.
    pub fn follows_floor(&self, plane: Plane) -> bool {
        self.on_floor && plane.has_height()
    }

    /// Whether it is a ring, or a laser that stays. No hit uses one of those up.
    pub fn always_pierces(&self) -> bool {
        match self.flight() {
            Flight::Flies => self.thickness > 0.0,
            Flight::Stays => self.thickness > 0.0 || self.length > 0.0,
            Flight::Arcs => false,
        }
    }
}

impl AimSpec {
    /// As much of a `turn` in radians as its speed allows in `seconds`.
    pub(crate) fn limited(&self, turn: f64, seconds: f64) -> f64 {
        let most = self.turn_speed.to_radians() * seconds.max(0.0);
        if self.turn_speed > 0.0 { turn.clamp(-most, most) } else { turn }
    }

    /// The nearest bearing that it may point along.
    pub(crate) fn snapped(&self, bearing: f64) -> f64 {
        match self.snap.to_radians() {
            step if step > 0.0 && (bearing / step).is_finite() => (bearing / step).round() * step,
            _ => bearing,
        }
    }

    /// The bearing after `seconds` of turning from `current` to `wanted`, the short way round.
    pub(crate) fn turned(&self, current: f64, wanted: f64, seconds: f64) -> f64 {
        current + self.limited((self.snapped(wanted) - current + PI).rem_euclid(TAU) - PI, seconds)
    }
}
