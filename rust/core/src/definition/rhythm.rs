//! A phase's picking, breathing room, punish window and relocation, compiled.

use std::sync::Arc;

use smol_str::SmolStr;

use super::timeline::FALLBACK_LENGTH;
use super::{Clip, MAX_ATTACKS, Segment, Timeline};
use crate::math::Span;
use crate::spec::{AttackIndex, RelocationKind, RelocationSpec, RhythmSpec, Scene, Selector};
use crate::validation::{Subject, check_anchors, require_non_negative};

/// The most air attacks in one relocation.
pub const MAX_AIR_ATTACKS: u32 = 64;

/// What a phase does between its attacks.
#[derive(Clone, Debug, PartialEq)]
pub struct Rhythm {
    /// How it picks.
    pub selector: Selector,
    /// Seconds from the end of a cast until its gem is replaced.
    pub gem_refill_delay: f64,
    /// Seconds for which both gems show before a cast.
    pub gem_cast_delay: f64,
    /// Radians a second, unless it turns at once.
    pub turn_speed: Option<f64>,
    /// The seconds that it may walk away for after an attack.
    pub disengage: Span,
    /// The attacks that tire it, if any do.
    pub fatigue_attacks: Option<u32>,
    /// The damage that knocks it down, if any does.
    pub break_damage: Option<f64>,
    /// The whole of a punish window.
    pub punish: Arc<Timeline>,
    /// Multiplies the damage that it takes in one.
    pub punish_multiplier: f64,
}

impl Rhythm {
    pub(super) fn compile(mut spec: RhythmSpec, scene: &Scene, subject: &mut Subject) -> Self {
        const DEFAULT: RhythmSpec = RhythmSpec::DEFAULT;
        require_non_negative!(subject, spec, DEFAULT => gem_refill_delay, gem_cast_delay, turn_speed,
            disengage_time_min, disengage_time_max, break_damage, punish_time, punish_multiplier);
        let mut edge = |field, name: &SmolStr| {
            let fallback = if name.is_empty() { 0.0 } else { FALLBACK_LENGTH };
            Segment::once(Clip::find(scene, field, name, subject), fallback)
        };
        let start = edge("animation_punish_start", &spec.animation_punish_start);
        let end = edge("animation_punish_end", &spec.animation_punish_end);
        let names = [&spec.animation_punish, &DEFAULT.animation_punish];
        let clip = Clip::find_unless_usual(scene, "animation_punish", names, subject);
        let middle = match spec.punish_time {
            0.0 => Segment::once(clip, FALLBACK_LENGTH),
            length => Segment { clip, length, repeats: true },
        };
        let punish = [start, middle, end].into_iter().filter(|segment| segment.length > 0.0);
        let shortest = spec.disengage_time_min;
        Self {
            selector: spec.selector,
            gem_refill_delay: spec.gem_refill_delay,
            gem_cast_delay: spec.gem_cast_delay,
            turn_speed: Some(spec.turn_speed.to_radians()).filter(|speed| *speed > 0.0),
            disengage: Span::new(shortest, spec.disengage_time_max.max(shortest)),
            fatigue_attacks: Some(spec.fatigue_attacks).filter(|attacks| *attacks > 0),
            break_damage: Some(spec.break_damage).filter(|damage| *damage > 0.0),
            punish: Arc::new(Timeline(punish.collect())),
            punish_multiplier: spec.punish_multiplier,
        }
    }
}

/// How a phase gets about its arena.
#[derive(Clone, Debug, PartialEq)]
pub struct Relocation {
    /// In what way.
    pub kind: RelocationKind,
    /// Seconds of fight from the end of one to the start of the next, unless there is no timer.
    pub interval: Option<f64>,
    /// Whether the timer counts only standing and chasing.
    pub timer_pauses: bool,
    /// The anchors to choose from. None means all.
    pub anchors: Vec<SmolStr>,
    /// Pixels to go with no anchor.
    pub distance: f64,
    /// Pixels a second.
    pub speed: f64,
    /// Pixels up.
    pub height: f64,
    /// Whether hits do nothing on the way, even in plain sight.
    pub invulnerable: bool,
    /// What it does from the air or a post, and how often.
    pub air_attack: Option<(AttackIndex, u32)>,
    /// What it does as it comes back.
    pub landing_attack: Option<AttackIndex>,
    /// Pixels that it stays above the floor throughout the phase.
    pub hover_height: f64,
    /// Leaving, under way and arriving.
    pub clips: [Option<Clip>; 3],
}

impl Relocation {
    pub(super) fn compile(mut spec: RelocationSpec, scene: &Scene, subject: &mut Subject) -> Self {
        const DEFAULT: RelocationSpec = RelocationSpec::DEFAULT;
        if spec.kind == RelocationKind::Off {
            spec = RelocationSpec { hover_height: spec.hover_height, ..DEFAULT };
        }
        require_non_negative!(subject, spec, DEFAULT => relocate_interval, relocate_distance,
            relocate_height, hover_height);
        check_anchors("relocate_anchors", &spec.relocate_anchors, scene, subject);
        let within_limit = |attack: &AttackIndex| attack.0 < MAX_ATTACKS;
        let is_aloft = matches!(spec.kind, RelocationKind::Flight | RelocationKind::Post);
        let air_attack = spec.air_attack.filter(within_limit).filter(|_| is_aloft);
        Self {
            kind: spec.kind,
            interval: Some(spec.relocate_interval)
                .filter(|it| *it > 0.0 && spec.kind != RelocationKind::Off),
            timer_pauses: spec.relocate_timer_pauses,
            distance: spec.relocate_distance,
            speed: subject.positive("relocate_speed", spec.relocate_speed, DEFAULT.relocate_speed),
            height: spec.relocate_height,
            invulnerable: spec.relocate_invulnerable,
            air_attack: air_attack.map(|it| {
                (it, subject.count("air_attack_count", spec.air_attack_count, MAX_AIR_ATTACKS))
            }),
            landing_attack: spec.landing_attack.filter(within_limit),
            hover_height: spec.hover_height,
            clips: [
                ("animation_relocate_start", &spec.animation_relocate_start),
                ("animation_relocate", &spec.animation_relocate),
                ("animation_relocate_end", &spec.animation_relocate_end),
            ]
            .map(|(field, name)| Clip::find(scene, field, name, subject)),
            anchors: spec.relocate_anchors,
        }
    }
}
