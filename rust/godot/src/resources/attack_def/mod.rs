//! The `AttackDef` resource.

mod inspector;
mod spec;

use bosskit_core::spec::{AttackSpec, KindSpec};
use godot::prelude::*;
pub use spec::MarkStyle;

use super::BosskitFollowUp;
use super::caption::Caption;
use crate::engine::convert::{color, name};
use crate::resources::properties::{Slots, mirrored_enum, setters};

const DEFAULT: AttackSpec = AttackSpec::DEFAULT;
const KIND: KindSpec = KindSpec::DEFAULT;

mirrored_enum!(Timing = bosskit_core::spec::Timing { Numbers = 0, Clips = 1, Chain = 2, });
mirrored_enum!(HitShape = bosskit_core::spec::HitShape { Hitbox = 0, Arc = 1, Nothing = 2, });
mirrored_enum!(Kind = bosskit_core::spec::KindName {
    Melee = 0, Projectile = 1, Lob = 2, Charge = 3, Leap = 4, BeamSweep = 5, Spout = 6,
    AoeBurst = 7, Grab = 8, FlyPass = 9, Evade = 10, Clone = 11, Trap = 12, Heal = 13,
});

/// One attack: a windup that telegraphs it, an active window that hits, and a recovery.
///
/// List it in [member BossPhase.attacks]. Any number of phases and bosses can share one.
///
/// A script on the resource makes a custom attack. It may define `_start(boss)`, `_strike(boss)`
/// (the window opened), `_steer(boss, velocity: Vector2, delta: float) -> Vector2` (each tick) and
/// `_finish(boss, cancelled: bool)`, which follows every `_start`, however the attack ends.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct AttackDef {
    /// Its name for [method Boss.request_attack]. Empty means the file's name without its extension.
    #[export]
    #[var(set)]
    id: StringName,

    /// What sort of attack it is.
    #[export]
    #[var(set)]
    #[init(val = KIND.name.into())]
    kind: Kind,

    /// How many at once: shots in a fan, impacts of a lob, decoys or traps.
    #[export(range = (1.0, 16.0, 1.0, or_greater))]
    #[var(set)]
    #[init(val = KIND.split)]
    split: u32,

    /// How often it fires, evenly over the active window. A chain with a looping part fires once
    /// for each pass instead.
    #[export(range = (1.0, 16.0, 1.0, or_greater))]
    #[var(set)]
    #[init(val = KIND.volley)]
    volley: u32,

    /// Degrees that a fan spans to each side. 180 is a full circle.
    #[export(range = (0.0, 180.0, 0.1, degrees))]
    #[var(set)]
    #[init(val = KIND.fan_half_angle)]
    fan_half_angle: f64,

    /// How fast a shot flies.
    #[export(range = (0.0, 2000.0, 0.1, or_greater, suffix = "px/s"))]
    #[var(set)]
    #[init(val = KIND.shot_speed)]
    shot_speed: f64,

    /// The size of a shot.
    #[export(range = (0.0, 1000.0, 0.1, or_greater, suffix = "px"))]
    #[var(set)]
    #[init(val = KIND.shot_radius)]
    shot_radius: f64,

    /// How long a shot flies if nothing stops it.
    #[export(range = (0.0, 10.0, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    #[init(val = KIND.shot_life)]
    shot_life: f64,

    /// How long a lob is in the air.
    #[export(range = (0.0, 10.0, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    #[init(val = KIND.flight_time)]
    flight_time: f64,

    /// How far from the first impact a lob's others land.
    #[export(range = (0.0, 1000.0, 0.1, or_greater, suffix = "px"))]
    #[var(set)]
    #[init(val = KIND.split_radius)]
    split_radius: f64,

    /// The radius of what a lob, a leap or a fly pass hits.
    #[export(range = (0.0, 1000.0, 0.1, or_greater, suffix = "px"))]
    #[var(set)]
    #[init(val = KIND.blast_radius)]
    blast_radius: f64,

    /// How high a lob, a leap or a fly pass goes.
    #[export(range = (0.0, 1000.0, 0.1, or_greater, suffix = "px"))]
    #[var(set)]
    #[init(val = KIND.jump_height)]
    jump_height: f64,

    /// The speed of a charge, as a multiple of the walking speed.
    #[export(range = (0.0, 5.0, 0.001, or_greater))]
    #[var(set)]
    #[init(val = KIND.charge_speed_scale)]
    charge_speed_scale: f64,

    /// How far back it jumps.
    #[export(range = (0.0, 1000.0, 0.1, or_greater, suffix = "px"))]
    #[var(set)]
    #[init(val = KIND.evade_distance)]
    evade_distance: f64,

    /// The width of a beam or a spout.
    #[export(range = (0.0, 1000.0, 0.1, or_greater, suffix = "px"))]
    #[var(set)]
    #[init(val = KIND.beam_width)]
    beam_width: f64,

    /// Seconds until it can hit the same receiver again.
    #[export(range = (0.0, 10.0, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    #[init(val = KIND.repeat_interval)]
    repeat_interval: f64,

    /// How long a grab holds. Its damage is spread over that.
    #[export(range = (0.0, 10.0, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    #[init(val = KIND.hold_time)]
    hold_time: f64,

    /// The most seconds between two hits of a hold.
    #[export(range = (0.0, 10.0, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    #[init(val = KIND.hold_interval)]
    hold_interval: f64,

    /// The anchors of the [BosskitArena] that a fly pass goes along. With none it goes straight
    /// through its target.
    #[export]
    #[var(set)]
    anchors: PackedStringArray,

    /// How far from the target the decoys stand.
    #[export(range = (0.0, 1000.0, 0.1, or_greater, suffix = "px"))]
    #[var(set)]
    #[init(val = KIND.ring_radius)]
    ring_radius: f64,

    /// How long the decoys last. 0 is until the fighter hits or is hit.
    #[export(range = (0.0, 10.0, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    #[init(val = KIND.ring_life)]
    ring_life: f64,

    /// How solid a decoy looks.
    #[export(range = (0.0, 1.0, 0.001))]
    #[var(set)]
    #[init(val = KIND.decoy_alpha)]
    decoy_alpha: f64,

    /// A clip that each decoy plays over and over. Without one, a decoy copies the fighter's pose.
    #[export]
    #[var(set)]
    animation_decoy: StringName,

    /// How far from the target a trap may be laid.
    #[export(range = (0.0, 1000.0, 0.1, or_greater, suffix = "px"))]
    #[var(set)]
    #[init(val = KIND.scatter_radius)]
    scatter_radius: f64,

    /// The size of a trap.
    #[export(range = (0.0, 1000.0, 0.1, or_greater, suffix = "px"))]
    #[var(set)]
    #[init(val = KIND.trap_radius)]
    trap_radius: f64,

    /// How long a trap stays armed.
    #[export(range = (0.0, 10.0, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    #[init(val = KIND.trap_life)]
    trap_life: f64,

    /// Whether the fighter sets off its own traps, and takes their damage and freeze.
    #[export]
    #[var(set)]
    #[init(val = KIND.self_trap)]
    self_trap: bool,

    /// The share of its maximum health that it restores.
    #[export(range = (0.0, 1.0, 0.001))]
    #[var(set)]
    #[init(val = KIND.heal_ratio)]
    heal_ratio: f64,

    /// Who owns the length of the beats: the numbers below, to which the clips are stretched, the
    /// clips of the beats, or a [member chain]. A beat with no clip always uses its number.
    #[export_group(name = "Timing")]
    #[export]
    #[var(set)]
    #[init(val = DEFAULT.timing.into())]
    timing: Timing,

    /// Clips to play in order; the last is the release. One whose name ends in `lp` loops. A clip
    /// that the rig lacks lasts 0.8 s.
    #[export]
    #[var(set)]
    chain: PackedStringArray,

    /// How often each looping part of the chain plays.
    #[export(range = (1.0, 16.0, 1.0, or_greater))]
    #[var(set)]
    #[init(val = DEFAULT.chain_loops)]
    chain_loops: u32,

    /// How far through the chain's last clip the hit window opens.
    #[export(range = (0.0, 1.0, 0.001))]
    #[var(set)]
    #[init(val = DEFAULT.window_start)]
    window_start: f64,

    /// How far through the chain's last clip the hit window closes.
    #[export(range = (0.0, 1.0, 0.001))]
    #[var(set)]
    #[init(val = DEFAULT.window_end)]
    window_end: f64,

    /// Seconds of telegraph before the hit window opens.
    #[export(range = (0.0, 3.0, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    #[init(val = DEFAULT.windup_time)]
    windup_time: f64,

    /// Seconds for which the hit window is open. It is always open for at least one tick.
    #[export(range = (0.0, 3.0, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    #[init(val = DEFAULT.active_time)]
    active_time: f64,

    /// Seconds for which the boss stands afterwards: the player's opening.
    #[export(range = (0.0, 3.0, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    #[init(val = DEFAULT.recover_time)]
    recover_time: f64,

    /// The farthest distance at which it is picked, from the boss's origin to the target's.
    #[export_group(name = "Selection")]
    #[export(range = (1.0, 1000.0, 0.1, or_greater, suffix = "px"))]
    #[var(set)]
    #[init(val = DEFAULT.reach)]
    reach: f64,

    /// The nearest distance at which it is picked.
    #[export(range = (0.0, 1000.0, 0.1, or_greater, suffix = "px"))]
    #[var(set)]
    #[init(val = DEFAULT.min_range)]
    min_range: f64,

    /// In side view and 3D, it is picked only for a target level with the boss's body or the hitbox.
    /// This adds room above and below the body, and makes the arc taller by as much.
    #[export(range = (0.0, 1000.0, 0.1, or_greater, suffix = "px"))]
    #[var(set)]
    #[init(val = DEFAULT.vertical_reach)]
    vertical_reach: f64,

    /// Its share of the picks among the attacks in range. At 0 it runs only on request.
    #[export(range = (0.0, 10.0, 0.01, or_greater))]
    #[var(set)]
    #[init(val = DEFAULT.weight)]
    weight: f64,

    /// Seconds from its end until it can be picked again.
    #[export(range = (0.0, 30.0, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    #[init(val = DEFAULT.cooldown)]
    cooldown: f64,

    /// What it hits with: a hitbox (or the arc, if the boss has none), the arc, or nothing.
    #[export_group(name = "Hit")]
    #[export]
    #[var(set)]
    #[init(val = DEFAULT.hit_shape.into())]
    hit_shape: HitShape,

    /// The path from the boss to this attack's own Area2D, such as `SlamHitbox`. Empty means the
    /// boss's default hitbox.
    #[export]
    #[var(set)]
    hitbox_path: GString,

    /// The radius of the arc or the burst, or the length of the beam. 0 means [member reach], and
    /// for a charge at most 96.
    #[export(range = (0.0, 1000.0, 0.1, or_greater, suffix = "px"))]
    #[var(set)]
    #[init(val = DEFAULT.hit_radius)]
    hit_radius: f64,

    /// Degrees that the arc spans, or the beam sweeps, to each side of the facing. 180 is all round.
    #[export(range = (1.0, 180.0, 0.1, degrees))]
    #[var(set)]
    #[init(val = DEFAULT.hit_half_angle)]
    hit_half_angle: f64,

    /// Health that a hit takes.
    #[export(range = (0.0, 100.0, 0.01, or_greater))]
    #[var(set)]
    #[init(val = DEFAULT.damage)]
    damage: f64,

    /// How far a hit pushes, away from the boss. It reaches the receiver as [member BosskitHit.knockback].
    #[export(range = (0.0, 500.0, 0.1, or_greater, suffix = "px"))]
    #[var(set)]
    #[init(val = DEFAULT.knockback)]
    knockback: f64,

    /// Seconds that a hit freezes. It reaches the receiver as [member BosskitHit.freeze].
    #[export(range = (0.0, 5.0, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    #[init(val = DEFAULT.freeze)]
    freeze: f64,

    /// A combo: the first of these that fits starts as the recovery ends, with no cooldown.
    #[export_group(name = "Afterwards")]
    #[export]
    #[var(set)]
    pub follow_ups: Slots<BosskitFollowUp>,

    /// Multiplies the damage that the fighter takes in the recovery.
    #[export(range = (0.0, 5.0, 0.001, or_greater))]
    #[var(set)]
    #[init(val = DEFAULT.recover_vulnerability)]
    recover_vulnerability: f64,

    /// How long the fighter is staggered when its hit is answered with [constant
    /// BosskitHit.PARRIED]. 0 is not at all.
    #[export(range = (0.0, 10.0, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    #[init(val = DEFAULT.parry_stagger)]
    parry_stagger: f64,

    /// Whether its marks get their default drawing. Scenes and signals work either way.
    #[export_group(name = "Marks")]
    #[export]
    #[var(set)]
    #[init(val = true)]
    draw_marks: bool,

    /// A scene in place of each telegraph. See [BosskitMark].
    #[export]
    #[var(set)]
    telegraph_scene: Option<Gd<PackedScene>>,

    /// A scene in place of each shot, lob, beam, trap or decoy.
    #[export]
    #[var(set)]
    effect_scene: Option<Gd<PackedScene>>,

    /// A scene in place of each impact.
    #[export]
    #[var(set)]
    impact_scene: Option<Gd<PackedScene>>,

    /// A scene in place of its gem.
    #[export]
    #[var(set)]
    gem_scene: Option<Gd<PackedScene>>,

    /// The colour of its gem. While it is transparent, one is picked.
    #[export]
    #[var(set)]
    #[init(val = color(DEFAULT.gem_color))]
    gem_color: Color,

    /// The clip of the windup. Neighbouring beats that name one clip play it once between them.
    #[export_group(name = "Animation", prefix = "animation_")]
    #[export]
    #[var(set)]
    #[init(val = name(&DEFAULT.animation_windup))]
    animation_windup: StringName,

    /// The clip of the active window. Empty holds the windup's last frame.
    #[export]
    #[var(set)]
    #[init(val = name(&DEFAULT.animation_active))]
    animation_active: StringName,

    /// The clip of the recovery. Empty holds the last frame before it.
    #[export]
    #[var(set)]
    #[init(val = name(&DEFAULT.animation_recover))]
    animation_recover: StringName,

    /// The clip for when a hit breaks a grab or a heal, or its own trap catches the fighter.
    #[export]
    #[var(set)]
    #[init(val = name(&DEFAULT.animation_cancel))]
    animation_cancel: StringName,

    caption: Caption,
    base: Base<Resource>,
}

impl AttackDef {
    fn edited(&mut self) {
        let (named, text) = (self.base().get_name(), GString::from(&self.id));
        match self.caption.replace(&named, text) {
            // This announces the change as well.
            Some(caption) => self.base_mut().set_name(&caption),
            None => self.base_mut().emit_changed(),
        }
    }
}

setters! {
    AttackDef {
        set_kind => kind: Kind => notify_property_list_changed,
        set_timing => timing: Timing => notify_property_list_changed,
        set_hit_shape => hit_shape: HitShape => notify_property_list_changed,
        set_id => id: StringName,
        set_split => split: u32,
        set_volley => volley: u32,
        set_fan_half_angle => fan_half_angle: f64,
        set_shot_speed => shot_speed: f64,
        set_shot_radius => shot_radius: f64,
        set_shot_life => shot_life: f64,
        set_flight_time => flight_time: f64,
        set_split_radius => split_radius: f64,
        set_blast_radius => blast_radius: f64,
        set_jump_height => jump_height: f64,
        set_charge_speed_scale => charge_speed_scale: f64,
        set_evade_distance => evade_distance: f64,
        set_beam_width => beam_width: f64,
        set_repeat_interval => repeat_interval: f64,
        set_hold_time => hold_time: f64,
        set_hold_interval => hold_interval: f64,
        set_anchors => anchors: PackedStringArray,
        set_ring_radius => ring_radius: f64,
        set_ring_life => ring_life: f64,
        set_decoy_alpha => decoy_alpha: f64,
        set_animation_decoy => animation_decoy: StringName,
        set_scatter_radius => scatter_radius: f64,
        set_trap_radius => trap_radius: f64,
        set_trap_life => trap_life: f64,
        set_self_trap => self_trap: bool,
        set_heal_ratio => heal_ratio: f64,
        set_chain => chain: PackedStringArray,
        set_chain_loops => chain_loops: u32,
        set_window_start => window_start: f64,
        set_window_end => window_end: f64,
        set_follow_ups => follow_ups: Slots<BosskitFollowUp>,
        set_recover_vulnerability => recover_vulnerability: f64,
        set_parry_stagger => parry_stagger: f64,
        set_draw_marks => draw_marks: bool,
        set_telegraph_scene => telegraph_scene: Option<Gd<PackedScene>>,
        set_effect_scene => effect_scene: Option<Gd<PackedScene>>,
        set_impact_scene => impact_scene: Option<Gd<PackedScene>>,
        set_gem_scene => gem_scene: Option<Gd<PackedScene>>,
        set_gem_color => gem_color: Color,
        set_animation_cancel => animation_cancel: StringName,
        set_windup_time => windup_time: f64,
        set_active_time => active_time: f64,
        set_recover_time => recover_time: f64,
        set_reach => reach: f64,
        set_min_range => min_range: f64,
        set_vertical_reach => vertical_reach: f64,
        set_weight => weight: f64,
        set_cooldown => cooldown: f64,
        set_hitbox_path => hitbox_path: GString,
        set_hit_radius => hit_radius: f64,
        set_hit_half_angle => hit_half_angle: f64,
        set_damage => damage: f64,
        set_knockback => knockback: f64,
        set_freeze => freeze: f64,
        set_animation_windup => animation_windup: StringName,
        set_animation_active => animation_active: StringName,
        set_animation_recover => animation_recover: StringName,
    }

    /// [member id], or else the file's name without its extension. Empty for an unsaved or
    /// built-in resource with no id.
    #[func]
    pub fn get_effective_id(&self) -> StringName {
        let path = self.base().get_path();
        if self.id.is_empty() && !path.contains("::") {
            StringName::from(&path.get_file().get_basename())
        } else {
            self.id.clone()
        }
    }
}
