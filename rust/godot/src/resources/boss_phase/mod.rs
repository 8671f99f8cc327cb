//! The `BossPhase` resource.

mod inspector;
mod spec;

use bosskit_core::spec::{PhaseSpec, RelocationSpec, RhythmSpec};
use godot::classes::Script;
use godot::prelude::*;

use super::AttackDef;
use super::caption::Caption;
use crate::engine::convert::{color, name, size};
use crate::resources::properties::{Slots, mirrored_enum, setters};

const DEFAULT: PhaseSpec = PhaseSpec::DEFAULT;
const RHYTHM: RhythmSpec = RhythmSpec::DEFAULT;
const RELOCATION: RelocationSpec = RelocationSpec::DEFAULT;

mirrored_enum!(Selector = bosskit_core::spec::Selector { Weighted = 0, Sequence = 1, Gems = 2, });
mirrored_enum!(Relocation = bosskit_core::spec::RelocationKind { Off = 0, Flight = 1, Submerge = 2, Post = 3, Teleport = 4, });

/// One phase of a boss: when it starts, its attacks and its pace.
///
/// List the phases in [member Boss.phases] in the order in which they are fought.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct BossPhase {
    /// Its name. An AnimationTree condition of this name is true from this phase on.
    #[export]
    #[var(set)]
    display_name: StringName,

    /// The attacks to pick from.
    #[export]
    #[var(set)]
    pub attacks: Slots<AttackDef>,

    /// How it picks: by weight among the attacks in band, in the order of the list, or by the toss
    /// of a coin between two gems on show.
    #[export]
    #[var(set)]
    #[init(val = RHYTHM.selector.into())]
    selector: Selector,

    /// Seconds from the end of a cast until its gem is replaced.
    #[export(range = (0.0, 10.0, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    #[init(val = RHYTHM.gem_refill_delay)]
    gem_refill_delay: f64,

    /// Seconds for which both gems show before the next cast.
    #[export(range = (0.0, 10.0, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    #[init(val = RHYTHM.gem_cast_delay)]
    gem_cast_delay: f64,

    /// The path from the boss to a Node2D that holds the art, clips and hitbox of this phase. The
    /// forms of other phases are hidden and disabled.
    #[export]
    #[var(set)]
    form_path: GString,

    /// It starts when health falls to this share of the maximum. 0 means never by health.
    /// The first phase ignores it.
    #[export(range = (0.0, 1.0, 0.001))]
    #[var(set)]
    #[init(val = DEFAULT.enter_at_health_ratio)]
    enter_at_health_ratio: f64,

    /// It starts after this many seconds in the phase before it. 0 means never by time.
    #[export(range = (0.0, 300.0, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    #[init(val = DEFAULT.enter_after_time)]
    enter_after_time: f64,

    /// An enrage: it starts with no shift and no pause, keeps the attacks and clips of the phase
    /// before it, and multiplies that phase's pace.
    #[export]
    #[var(set)]
    #[init(val = DEFAULT.overlay)]
    overlay: bool,

    /// Seconds from the end of one attack to the earliest next.
    #[export_group(name = "Pace")]
    #[export(range = (0.0, 10.0, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    #[init(val = DEFAULT.attack_cooldown)]
    attack_cooldown: f64,

    /// Multiplies the windup of each attack. Below 1 is faster.
    #[export(range = (0.0, 3.0, 0.001, or_greater))]
    #[var(set)]
    #[init(val = DEFAULT.windup_scale)]
    windup_scale: f64,

    /// Multiplies the recovery of each attack. Below 1 is faster.
    #[export(range = (0.0, 3.0, 0.001, or_greater))]
    #[var(set)]
    #[init(val = DEFAULT.recover_scale)]
    recover_scale: f64,

    /// How often one attack may come in a row while another could be picked. 0 is no limit.
    #[export(range = (0.0, 10.0, 1.0, or_greater))]
    #[var(set)]
    #[init(val = DEFAULT.max_repeats)]
    max_repeats: u32,

    /// The least time for which it walks away after each attack. A boss that cannot walk rests.
    #[export(range = (0.0, 10.0, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    #[init(val = RHYTHM.disengage_time_min)]
    disengage_time_min: f64,

    /// The most. With both at 0 it does not disengage.
    #[export(range = (0.0, 10.0, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    #[init(val = RHYTHM.disengage_time_max)]
    disengage_time_max: f64,

    /// For an overlay: multiplies the speed of walking, charging and relocating.
    #[export(range = (0.0, 3.0, 0.001, or_greater))]
    #[var(set)]
    #[init(val = DEFAULT.speed_multiplier)]
    speed_multiplier: f64,

    /// For an overlay: multiplies the time between attacks, and the disengage.
    #[export(range = (0.0, 3.0, 0.001, or_greater))]
    #[var(set)]
    #[init(val = DEFAULT.cooldown_multiplier)]
    cooldown_multiplier: f64,

    /// Walking speed.
    #[export_group(name = "Movement")]
    #[export(range = (0.0, 600.0, 0.1, or_greater, suffix = "px/s"))]
    #[var(set)]
    #[init(val = DEFAULT.move_speed)]
    move_speed: f64,

    /// Whether to back away from a target that is too close for any attack to hit.
    #[export]
    #[var(set)]
    #[init(val = DEFAULT.retreat)]
    retreat: bool,

    /// How fast it turns between attacks. 0 is at once.
    #[export(range = (0.0, 720.0, 0.1, or_greater, suffix = "°/s"))]
    #[var(set)]
    #[init(val = RHYTHM.turn_speed)]
    turn_speed: f64,

    /// How high above the floor it stays.
    #[export(range = (0.0, 1000.0, 0.1, or_greater, suffix = "px"))]
    #[var(set)]
    #[init(val = RELOCATION.hover_height)]
    hover_height: f64,

    /// A script that extends [BosskitBehavior] and replaces the movement between attacks.
    #[export]
    #[var(set)]
    behavior: Option<Gd<Script>>,

    /// The attacks after which it is tired. 0 is never.
    #[export_group(name = "Punish window")]
    #[export(range = (0.0, 16.0, 1.0, or_greater))]
    #[var(set)]
    #[init(val = RHYTHM.fatigue_attacks)]
    fatigue_attacks: u32,

    /// The damage that knocks it down. 0 is never.
    #[export(range = (0.0, 100.0, 0.01, or_greater))]
    #[var(set)]
    #[init(val = RHYTHM.break_damage)]
    break_damage: f64,

    /// How long [member animation_punish] loops. 0 plays it once.
    #[export(range = (0.0, 10.0, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    #[init(val = RHYTHM.punish_time)]
    punish_time: f64,

    /// Multiplies the damage that it takes meanwhile.
    #[export(range = (0.0, 5.0, 0.001, or_greater))]
    #[var(set)]
    #[init(val = RHYTHM.punish_multiplier)]
    punish_multiplier: f64,

    /// How it gets to another part of the arena.
    #[export_group(name = "Relocation")]
    #[export]
    #[var(set)]
    #[init(val = RELOCATION.kind.into())]
    relocation: Relocation,

    /// Seconds of fight from the end of one relocation to the next. 0 is only on request, or for
    /// Submerge after fatigue.
    #[export(range = (0.0, 60.0, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    #[init(val = RELOCATION.relocate_interval)]
    relocate_interval: f64,

    /// Has [member relocate_interval] count only standing and chasing.
    #[export]
    #[var(set)]
    relocate_timer_pauses: bool,

    /// The anchors of the [BosskitArena] to choose from. Empty means all.
    #[export]
    #[var(set)]
    relocate_anchors: PackedStringArray,

    /// How far it goes when there is no anchor.
    #[export(range = (0.0, 1000.0, 0.1, or_greater, suffix = "px"))]
    #[var(set)]
    #[init(val = RELOCATION.relocate_distance)]
    relocate_distance: f64,

    /// How fast it flies or swims.
    #[export(range = (0.0, 2000.0, 0.1, or_greater, suffix = "px/s"))]
    #[var(set)]
    #[init(val = RELOCATION.relocate_speed)]
    relocate_speed: f64,

    /// How high it flies or perches.
    #[export(range = (0.0, 1000.0, 0.1, or_greater, suffix = "px"))]
    #[var(set)]
    #[init(val = RELOCATION.relocate_height)]
    relocate_height: f64,

    /// Whether hits do nothing in flight or on the post.
    #[export]
    #[var(set)]
    #[init(val = RELOCATION.relocate_invulnerable)]
    relocate_invulnerable: bool,

    /// What it does from the air or the post.
    #[export]
    #[var(set)]
    air_attack: Option<Gd<AttackDef>>,

    /// How often it does that.
    #[export(range = (1.0, 16.0, 1.0, or_greater))]
    #[var(set)]
    #[init(val = RELOCATION.air_attack_count)]
    air_attack_count: u32,

    /// What it does as it comes back. The way down is its windup.
    #[export]
    #[var(set)]
    landing_attack: Option<Gd<AttackDef>>,

    /// The attack that always comes first in this phase. It need not be in [member attacks].
    #[export_group(name = "Entrance")]
    #[export]
    #[var(set)]
    opening_attack: Option<Gd<AttackDef>>,

    /// An attack that runs during the shift into this phase, such as a shockwave. Its clips and
    /// band are not used.
    #[export]
    #[var(set)]
    shift_attack: Option<Gd<AttackDef>>,

    /// Seconds that the shift into this phase lasts when the rig has no [member animation_shift].
    #[export(range = (0.0, 10.0, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    #[init(val = DEFAULT.shift_time)]
    shift_time: f64,

    /// Multiplies the boss's colour throughout this phase.
    #[export_group(name = "Look")]
    #[export]
    #[var(set)]
    #[init(val = color(DEFAULT.tint))]
    tint: Color,

    /// Multiplies the boss's colour as a windup ends. White turns it off.
    #[export]
    #[var(set)]
    #[init(val = color(DEFAULT.telegraph_color))]
    telegraph_color: Color,

    /// Multiplies the boss's drawn size as a windup ends. (1, 1) turns it off.
    #[export]
    #[var(set)]
    #[init(val = size(DEFAULT.telegraph_scale))]
    telegraph_scale: Vector2,

    /// The clip for standing.
    #[export_group(name = "Animation", prefix = "animation_")]
    #[export]
    #[var(set)]
    #[init(val = name(&DEFAULT.animation_idle))]
    animation_idle: StringName,

    /// The clip for walking. Without it, [member animation_idle] plays.
    #[export]
    #[var(set)]
    #[init(val = name(&DEFAULT.animation_walk))]
    animation_walk: StringName,

    /// The clip of the shift into this phase. The shift lasts for one pass of it.
    #[export]
    #[var(set)]
    #[init(val = name(&DEFAULT.animation_shift))]
    animation_shift: StringName,

    /// For an overlay: a clip that plays once in place of standing or walking.
    #[export]
    #[var(set)]
    #[init(val = name(&DEFAULT.animation_growl))]
    animation_growl: StringName,

    /// The clip that opens a punish window.
    #[export]
    #[var(set)]
    #[init(val = name(&RHYTHM.animation_punish_start))]
    animation_punish_start: StringName,

    /// The clip of a punish window. A rig may lack the usual one.
    #[export]
    #[var(set)]
    #[init(val = name(&RHYTHM.animation_punish))]
    animation_punish: StringName,

    /// The clip that closes a punish window.
    #[export]
    #[var(set)]
    #[init(val = name(&RHYTHM.animation_punish_end))]
    animation_punish_end: StringName,

    /// The clip for leaving.
    #[export]
    #[var(set)]
    #[init(val = name(&RELOCATION.animation_relocate_start))]
    animation_relocate_start: StringName,

    /// The clip for being under way.
    #[export]
    #[var(set)]
    #[init(val = name(&RELOCATION.animation_relocate))]
    animation_relocate: StringName,

    /// The clip for arriving.
    #[export]
    #[var(set)]
    #[init(val = name(&RELOCATION.animation_relocate_end))]
    animation_relocate_end: StringName,

    caption: Caption,
    base: Base<Resource>,
}

impl BossPhase {
    fn edited(&mut self) {
        let (named, text) = (self.base().get_name(), GString::from(&self.display_name));
        match self.caption.replace(&named, text) {
            // This announces the change as well.
            Some(caption) => self.base_mut().set_name(&caption),
            None => self.base_mut().emit_changed(),
        }
    }
}

setters! {
    BossPhase {
        set_overlay => overlay: bool => notify_property_list_changed,
        set_selector => selector: Selector => notify_property_list_changed,
        set_relocation => relocation: Relocation => notify_property_list_changed,
        set_display_name => display_name: StringName,
        set_attacks => attacks: Slots<AttackDef>,
        set_enter_at_health_ratio => enter_at_health_ratio: f64,
        set_enter_after_time => enter_after_time: f64,
        set_attack_cooldown => attack_cooldown: f64,
        set_windup_scale => windup_scale: f64,
        set_recover_scale => recover_scale: f64,
        set_max_repeats => max_repeats: u32,
        set_speed_multiplier => speed_multiplier: f64,
        set_cooldown_multiplier => cooldown_multiplier: f64,
        set_move_speed => move_speed: f64,
        set_retreat => retreat: bool,
        set_behavior => behavior: Option<Gd<Script>>,
        set_opening_attack => opening_attack: Option<Gd<AttackDef>>,
        set_shift_attack => shift_attack: Option<Gd<AttackDef>>,
        set_gem_refill_delay => gem_refill_delay: f64,
        set_gem_cast_delay => gem_cast_delay: f64,
        set_form_path => form_path: GString,
        set_disengage_time_min => disengage_time_min: f64,
        set_disengage_time_max => disengage_time_max: f64,
        set_turn_speed => turn_speed: f64,
        set_hover_height => hover_height: f64,
        set_fatigue_attacks => fatigue_attacks: u32,
        set_break_damage => break_damage: f64,
        set_punish_time => punish_time: f64,
        set_punish_multiplier => punish_multiplier: f64,
        set_relocate_interval => relocate_interval: f64,
        set_relocate_timer_pauses => relocate_timer_pauses: bool,
        set_relocate_anchors => relocate_anchors: PackedStringArray,
        set_relocate_distance => relocate_distance: f64,
        set_relocate_speed => relocate_speed: f64,
        set_relocate_height => relocate_height: f64,
        set_relocate_invulnerable => relocate_invulnerable: bool,
        set_air_attack => air_attack: Option<Gd<AttackDef>>,
        set_air_attack_count => air_attack_count: u32,
        set_landing_attack => landing_attack: Option<Gd<AttackDef>>,
        set_animation_punish_start => animation_punish_start: StringName,
        set_animation_punish => animation_punish: StringName,
        set_animation_punish_end => animation_punish_end: StringName,
        set_animation_relocate_start => animation_relocate_start: StringName,
        set_animation_relocate => animation_relocate: StringName,
        set_animation_relocate_end => animation_relocate_end: StringName,
        set_shift_time => shift_time: f64,
        set_tint => tint: Color,
        set_telegraph_color => telegraph_color: Color,
        set_telegraph_scale => telegraph_scale: Vector2,
        set_animation_idle => animation_idle: StringName,
        set_animation_walk => animation_walk: StringName,
        set_animation_shift => animation_shift: StringName,
        set_animation_growl => animation_growl: StringName,
    }
}
