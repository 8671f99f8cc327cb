//! Compiles one effect, and checks its fields.

use std::sync::Arc;

use smol_str::{SmolStr, format_smolstr};

use super::setting::{Setting, check_place};
use super::validation::{Fault, Subject};
use super::{hazard, schedule};
use crate::definition::*;
use crate::math::{Span, ground};
use crate::spec::*;

/// The most decoys or scenes that one Summon places.
pub const MAX_SUMMON_COUNT: u32 = 32;
/// The most that a Summon's `max_alive` may be.
pub const MAX_ALIVE: u32 = 256;

/// The effect in `slot` of its list, unless it does nothing. Its mistakes are mended in `spec`.
pub(super) fn compile(
    EffectSpec { when, action }: &mut EffectSpec,
    slot: Option<usize>,
    setting: &Setting,
    subject: &mut Subject,
) -> Option<Effect> {
    let scene = setting.scene;
    subject.check(when);
    let mut schedule = schedule::compile(when, &setting.layout, subject);
    let (only_if, until) =
        (subject.condition("only_if", &when.only_if), subject.condition("until", &when.until));
    let mut needs_time = |field, is_needed: bool| {
        if is_needed && when.duration == 0.0 {
            subject.add(Fault::NoDuration { field });
        }
    };
    match action {
        ActionSpec::Move(it) if !it.teleport => {
            needs_time(if it.speed > 0.0 || it.speed_scale > 0.0 { "speed" } else { "goal" }, true);
        }
        ActionSpec::Aim(it) => needs_time("turn_speed", it.turn_speed > 0.0),
        ActionSpec::Adjust(it) => {
            needs_time("meter", it.meter.parse().is_ok_and(Stat::is_a_multiplier))
        }
        ActionSpec::Guard(_) => needs_time("mode", true),
        _ => {}
    }
    // A kind checks its own fields, under their own names.
    if let Some(fault) = slot.and_then(|_| likely_mistake(action)) {
        subject.add(fault);
    }
    let action = match action {
        ActionSpec::Strike(spec) => Action::Strike(strike(spec, setting, subject)),
        ActionSpec::Move(spec) => Action::Move(movement(spec, slot.map(|_| scene), subject)),
        ActionSpec::Aim(spec) => Action::Aim(subject.checked(spec)),
        ActionSpec::Wait(spec) => Action::Wait(subject.checked(spec)),
        ActionSpec::Emit(spec) => Action::Emit(Box::new(hazard::emit(spec, setting, subject)?)),
        ActionSpec::Guard(spec) => Action::Guard(subject.checked(spec)),
        ActionSpec::Summon(spec) => summon(spec, scene, subject)?,
        ActionSpec::Adjust(spec) => {
            Action::Adjust(stat(&spec.meter, subject)?, subject.checked(spec).amount)
        }
        ActionSpec::Cue(spec) => Action::Cue(Arc::new(spec.clone())),
    };
    // These keep to the timeline, and so stop with it.
    schedule.repeats_in_waits &= match &action {
        Action::Move(it) => it.is_by_speed(),
        other => !matches!(other, Action::Wait(_)),
    };
    Some(Effect { slot, schedule, only_if, until, action })
}

fn summon(spec: &mut SummonSpec, scene: &Scene, subject: &mut Subject) -> Option<Action> {
    if spec.scene.is_empty() && !spec.decoy {
        subject.add(Fault::NothingToSummon);
        return None;
    }
    subject.check(spec);
    spec.count = subject.count("count", spec.count, MAX_SUMMON_COUNT);
    check_place(&mut spec.place, (spec.origin == Origin::Anchor).then_some(scene), subject);
    if spec.scene.is_empty() {
        let clip = Clip::find(scene, "animation_decoy", &spec.animation_decoy, subject);
        return Some(Action::Decoys(spec.clone(), clip));
    }
    spec.max_alive = subject.count("max_alive", spec.max_alive, MAX_ALIVE);
    Some(Action::Summon(Arc::new(spec.clone())))
}

/// The number that an Adjust means by `name`.
fn stat(name: &SmolStr, subject: &mut Subject) -> Option<Stat> {
    let meters = subject.meters();
    let found =
        name.parse().ok().or_else(|| meters.iter().position(|it| it == name).map(Stat::Meter));
    if found.is_none() {
        let known =
            Vec::from_iter(meters.iter().map(SmolStr::as_str).chain(Stat::NAMES)).join(", ");
        subject.add(Fault::UnknownMeter { meter: name.clone(), known });
    }
    found
}

/// Numbers that work, but are hardly what was meant.
fn likely_mistake(action: &ActionSpec) -> Option<Fault> {
    match action {
        &ActionSpec::Wait(WaitSpec { min_time, max_time }) if min_time > max_time => {
            Some(Fault::EmptyWait { min_time, max_time })
        }
        ActionSpec::Adjust(it) if it.meter == "health" && it.amount.abs() > 1.0 => {
            Some(Fault::NotAShare { amount: it.amount })
        }
        ActionSpec::Summon(it)
            if !it.scene.is_empty() && it.count > it.max_alive && it.max_alive > 0 =>
        {
            Some(Fault::CountOverCap { count: it.count, max_alive: it.max_alive })
        }
        ActionSpec::Emit(it) if it.count > 1 => {
            let flies = it.hazard.as_ref()?.flight() == Flight::Flies;
            let ways_to_part = [it.spread, it.ring_radius, it.angle_jitter];
            let own_way = if flies { it.speed_jitter } else { it.place.scatter + it.speed_jitter };
            (ways_to_part == [0.0; 3] && own_way == 0.0)
                .then_some(Fault::StackedHazards { count: it.count })
        }
        _ => None,
    }
}

fn strike(spec: &mut StrikeSpec, setting: &Setting, subject: &mut Subject) -> Strike {
    let scene = setting.scene;
    subject.check(spec);
    spec.offset = subject.vector("offset", spec.offset);
    let (radius, offset) = (spec.radius, scene.plane.from_screen(spec.offset));
    // With no body to take a height from, the arc is as tall as it is long.
    let body = scene.body.map_or(Span::default().grown(radius / 2.0), |body| body.heights);
    let arc = HitVolume::Arc {
        radius,
        half_angle: spec.half_angle.min(180.0).to_radians(),
        heights: body.grown(setting.vertical_reach).shifted(offset.y),
        offset: ground(offset),
    };
    let kind = match spec.shape {
        StrikeShape::Hitbox => {
            StrikeKind::Volume(hitbox(&spec.hitbox_path, scene, subject).unwrap_or(arc))
        }
        StrikeShape::Arc => StrikeKind::Volume(arc),
        StrikeShape::Circle => StrikeKind::Circle { radius },
        StrikeShape::Beam => StrikeKind::Beam {
            length: radius,
            radius: spec.width / 2.0,
            half_sweep: (spec.sweep / 2.0).to_radians(),
        },
        StrikeShape::Nothing => StrikeKind::Nothing,
    };
    // What has no volume takes the layers of the default hitbox.
    let layers_of = match &kind {
        StrikeKind::Volume(HitVolume::Hitbox { path, .. }) => scene.hitboxes.get(path),
        StrikeKind::Volume(HitVolume::Arc { .. }) | StrikeKind::Nothing => None,
        StrikeKind::Circle { .. } | StrikeKind::Beam { .. } => scene.hitboxes.get(""),
    };
    let on_hit = OnHit { spec: subject.checked(&mut spec.hit), mask: scene.mask_for(layers_of) };
    let StrikeSpec { rehit_interval, hold_time, hold_interval, .. } = *spec;
    Strike {
        kind,
        offset,
        on_hit,
        rehit_interval,
        hold_time,
        hold_interval,
        carrier: None,
        sweeps: Vec::new(),
    }
}

fn hitbox(path: &SmolStr, scene: &Scene, subject: &mut Subject) -> Option<HitVolume> {
    let Some(facts) = scene.hitboxes.get(path) else {
        if !path.is_empty() {
            let expected = format_smolstr!("an Area{} below the fighter", scene.plane.suffix());
            subject.add(Fault::BrokenLink { field: "hitbox_path", path: path.clone(), expected });
        }
        return None;
    };
    let Some(coverage) = facts.coverage else {
        subject.add(Fault::ShapelessHitbox { hitbox: facts.name.clone() });
        return None;
    };
    Some(HitVolume::Hitbox { path: path.clone(), coverage, animated: facts.animated })
}

/// The anchors are checked against `scene`, unless the attack's kind has done so.
fn movement(spec: &mut MoveSpec, scene: Option<&Scene>, subject: &mut Subject) -> Move {
    subject.check(spec);
    let uses_anchors = matches!(spec.goal, Goal::Anchor | Goal::Path);
    check_place(&mut spec.place, scene.filter(|_| uses_anchors), subject);
    if spec.goal == Goal::Anchor
        && scene.is_some_and(|it| it.anchors.as_ref().is_some_and(Vec::is_empty))
    {
        subject.add(Fault::NoAnchors);
    }
    if spec.curve.iter().any(|it| !it.is_finite()) {
        spec.curve.clear();
    }
    let kind = match spec.goal {
        Goal::RootMotion => MoveKind::RootMotion(Vec::new()),
        Goal::Path => MoveKind::Flight,
        Goal::Forward | Goal::Back | Goal::Aim
            if spec.height == 0.0 && !spec.through_walls && !spec.teleport =>
        {
            MoveKind::Steered
        }
        _ => MoveKind::Placed,
    };
    Move { spec: spec.clone(), kind, stop_short: Some(spec.stop_short).filter(|it| *it > 0.0) }
}
