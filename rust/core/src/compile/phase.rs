//! Compiles the phases, and folds each overlay onto the phase before it.

use std::sync::Arc;

use smol_str::{SmolStr, format_smolstr};

use super::validation::{Fault, Report, Subject, check_anchors};
use super::{MAX_ATTACKS, MAX_PHASES, gait, timeline};
use crate::definition::{Clip, Directions, Entry, FALLBACK_LENGTH, Owner, Phase, Segment};
use crate::spec::{
    AttackIndex, BehaviorScript, FighterSpec, GaitKind, GaitSpec, HitboxFacts, PhaseSpec,
    RelocationKind, RelocationSpec, RhythmSpec, Scene,
};

/// The most air attacks in one relocation.
pub const MAX_AIR_ATTACKS: u32 = 64;

const DEFAULT: PhaseSpec = PhaseSpec::DEFAULT;

/// Compiles every filled slot. A fighter with none gets one phase in which it only stands.
pub(super) fn compile_all(fighter: &FighterSpec, scene: &Scene, report: &mut Report) -> Vec<Phase> {
    let mut phases: Vec<Phase> = Vec::new();
    let mut lowest_ratio = 1.0;
    for (slot, spec) in fighter.phases.iter().take(MAX_PHASES).enumerate() {
        let Some(spec) = spec else {
            report.on(&fighter.label).add(Fault::EmptySlot { field: "phases", slot });
            continue;
        };
        if let Some(first) = spec.same_as {
            report.on(&fighter.label).add(Fault::SharedPhase { first, second: slot });
        }
        let subject = &mut report.on(&spec.label);
        let mut spec = spec.clone();
        subject.check(&mut spec);
        let beneath = phases.last().filter(|_| spec.overlay);
        // A fighter that flutters about would otherwise drop as it sees its target.
        if beneath.is_none()
            && fighter.idle_gait.as_ref().is_some_and(|it| it.kind == GaitKind::Fly)
        {
            spec.gait.get_or_insert(GaitSpec { kind: GaitKind::Fly, ..GaitSpec::DEFAULT });
        }
        let form = beneath.map_or(&spec.form_path, |beneath| &beneath.spec.form_path);
        if !form.is_empty() && !scene.forms.contains_key(form) && beneath.is_none() {
            let (field, expected) =
                ("form_path", format_smolstr!("a Node{} below the fighter", scene.plane.suffix()));
            subject.add(Fault::BrokenLink { field, path: form.clone(), expected });
        }
        let scene = &*scene.in_form(form);
        let mut phase = match beneath {
            Some(beneath) => overlaid(beneath, slot, &spec, scene, subject),
            None => with_own_moveset(slot, spec.clone(), scene, subject),
        };
        if !spec.effects.is_empty() {
            let effects = spec.effects.clone();
            phase.effects.push(Arc::new(timeline::background(
                Owner::Phase(slot),
                effects,
                scene,
                subject,
            )));
        }
        if phases.is_empty() {
            if spec.overlay {
                subject.add(Fault::OverlayFirst);
            }
        } else {
            phase.entry = entry(&spec, lowest_ratio, subject);
            lowest_ratio = phase.entry.health_ratio.unwrap_or(lowest_ratio);
            check_shift_clip(&spec, scene, subject);
        }
        find_fighter_clips(&mut phase, fighter, scene, &mut report.on(&fighter.label));
        phases.push(phase);
    }
    if phases.is_empty() {
        report.on(&fighter.label).add(Fault::NoPhases);
        let stand = PhaseSpec { move_speed: 0.0, ..DEFAULT };
        phases.push(with_own_moveset(0, stand, scene, &mut Report::default().on("")));
        find_fighter_clips(&mut phases[0], fighter, scene, &mut report.on(&fighter.label));
    }
    phases
}

/// Whether `attack` plays its own clips in `phase`.
pub(super) fn shows(phase: &Phase, attack: AttackIndex) -> bool {
    let RelocationSpec { air_attack, landing_attack, .. } = phase.spec.relocation;
    phase.swings(attack)
        || [air_attack, landing_attack].contains(&Some(attack))
        || phase.rule_attacks().any(|it| it == attack)
}

fn with_own_moveset(
    slot: usize,
    mut spec: PhaseSpec,
    scene: &Scene,
    subject: &mut Subject,
) -> Phase {
    for (slot, _) in spec.attacks.iter().enumerate().filter(|(_, attack)| attack.is_none()) {
        subject.add(Fault::EmptySlot { field: "attacks", slot });
    }
    if spec.behavior == BehaviorScript::WrongBase {
        subject.add(Fault::WrongBehaviorBase);
    }
    let idle_clip = Clip::find(scene, "animation_idle", &spec.animation_idle, subject);
    let walk = [&spec.animation_walk, &DEFAULT.animation_walk];
    let walk_clip = Clip::find_unless_default(scene, "animation_walk", walk, subject);
    let jump_clips = [
        ("animation_jump", [&spec.animation_jump, &DEFAULT.animation_jump]),
        ("animation_fall", [&spec.animation_fall, &DEFAULT.animation_fall]),
    ]
    .map(|(field, names)| Clip::find_unless_default(scene, field, names, subject));
    let directions = scene.rig.as_ref().map(|rig| Directions::of(rig, scene.plane));
    let shift_clip = Clip::optional(scene, &spec.animation_shift);
    spec.shift_time = shift_clip.as_ref().and_then(|clip| clip.length).unwrap_or(spec.shift_time);
    spec.opening_attack = spec.opening_attack.filter(is_within_limit);
    spec.shift_attack = spec.shift_attack.filter(is_within_limit);
    subject.check(&mut spec.rhythm);
    spec.rhythm.disengage_time_max =
        spec.rhythm.disengage_time_max.max(spec.rhythm.disengage_time_min);
    // A name would keep equal fighters from sharing a definition, and only attacks play clips.
    let bare = |it: &HitboxFacts| HitboxFacts {
        name: "the hitbox".into(),
        samples: Default::default(),
        ..it.clone()
    };
    Phase {
        slot,
        moveset: slot,
        entry: Entry::default(),
        body: scene.body.unwrap_or_default(),
        gait: gait::compile("gait", &spec.gait.take().unwrap_or_default(), scene, subject),
        idle_gait: None,
        directions: Arc::new(directions.unwrap_or_default()),
        jump_clips,
        effects: Vec::new(),
        hitboxes: scene.hitboxes.iter().map(|(path, it)| (path.clone(), bare(it))).collect(),
        attacks: spec.attacks.iter().flatten().copied().filter(is_within_limit).collect(),
        meters: Arc::default(),
        rules: Arc::default(),
        punish: punish_window(&spec.rhythm, scene, subject),
        relocation_clips: check_relocation(&mut spec.relocation, scene, subject),
        walk_clip: walk_clip.or_else(|| idle_clip.clone()),
        idle_clip,
        shift_clip,
        growl_clip: None,
        stagger_clip: None,
        death_clip: None,
        spec: PhaseSpec {
            label: SmolStr::default(),
            effects: Vec::new(),
            rules: Vec::new(),
            ..spec
        },
    }
}

fn overlaid(
    beneath: &Phase,
    slot: usize,
    overlay: &PhaseSpec,
    scene: &Scene,
    subject: &mut Subject,
) -> Phase {
    let growl_clip = Clip::find(scene, "animation_growl", &overlay.animation_growl, subject);
    let mut phase = Phase { slot, growl_clip, ..beneath.clone() };
    if let Some(own) = &overlay.gait {
        phase.gait = gait::compile("gait", own, scene, subject);
    }
    // A hop does not go by the walking speed.
    if phase.gait.hops() {
        phase.gait.spec.speed_scale *= overlay.speed_multiplier;
    }
    let spec = &mut phase.spec;
    spec.display_name.clone_from(&overlay.display_name);
    spec.move_speed *= overlay.speed_multiplier;
    spec.attack_cooldown *= overlay.cooldown_multiplier;
    spec.rhythm.disengage_time_min *= overlay.cooldown_multiplier;
    spec.rhythm.disengage_time_max *= overlay.cooldown_multiplier;
    spec.windup_scale *= overlay.windup_scale;
    spec.recover_scale *= overlay.recover_scale;
    spec.tint *= overlay.tint;
    // A relocation at no speed would never end.
    if spec.relocation.relocate_speed * overlay.speed_multiplier > 0.0 {
        spec.relocation.relocate_speed *= overlay.speed_multiplier;
    }
    phase
}

/// Finds the clips and the gait that the fighter itself names, in the form of `phase`.
fn find_fighter_clips(
    phase: &mut Phase,
    fighter: &FighterSpec,
    scene: &Scene,
    subject: &mut Subject,
) {
    let idle_gait = fighter.idle_gait.as_ref();
    phase.idle_gait = idle_gait.map(|it| gait::compile("idle_gait", it, scene, subject));
    let stagger = [&fighter.animation_stagger, &FighterSpec::DEFAULT.animation_stagger];
    phase.stagger_clip = Clip::find_unless_default(scene, "animation_stagger", stagger, subject);
    phase.death_clip = Clip::find(scene, "animation_death", &fighter.animation_death, subject);
}

fn punish_window(spec: &RhythmSpec, scene: &Scene, subject: &mut Subject) -> [Segment; 3] {
    let mut edge = |field, name: &SmolStr| {
        let fallback = if name.is_empty() { 0.0 } else { FALLBACK_LENGTH };
        Segment::once(Clip::find(scene, field, name, subject), fallback)
    };
    let start = edge("animation_punish_start", &spec.animation_punish_start);
    let end = edge("animation_punish_end", &spec.animation_punish_end);
    let names = [&spec.animation_punish, &DEFAULT.rhythm.animation_punish];
    let clip = Clip::find_unless_default(scene, "animation_punish", names, subject);
    let middle = match spec.punish_time {
        0.0 => Segment::once(clip, FALLBACK_LENGTH),
        length => Segment { clip, length, repeats: true },
    };
    [start, middle, end]
}

/// Drops what the kind of relocation does not use, checks the rest, and returns its clips.
fn check_relocation(
    spec: &mut RelocationSpec,
    scene: &Scene,
    subject: &mut Subject,
) -> [Option<Clip>; 3] {
    if spec.kind == RelocationKind::Off {
        let hover_height = spec.hover_height;
        *spec = RelocationSpec { hover_height, relocate_interval: 0.0, ..RelocationSpec::DEFAULT };
    }
    subject.check(spec);
    check_anchors("relocate_anchors", &spec.relocate_anchors, scene, subject);
    let is_airborne = matches!(spec.kind, RelocationKind::Flight | RelocationKind::Post);
    spec.air_attack = spec.air_attack.filter(|it| is_airborne && is_within_limit(it));
    spec.landing_attack = spec.landing_attack.filter(is_within_limit);
    if spec.air_attack.is_some() {
        spec.air_attack_count =
            subject.count("air_attack_count", spec.air_attack_count, MAX_AIR_ATTACKS);
    }
    [
        ("animation_relocate_start", &spec.animation_relocate_start),
        ("animation_relocate", &spec.animation_relocate),
        ("animation_relocate_end", &spec.animation_relocate_end),
    ]
    .map(|(field, name)| Clip::find(scene, field, name, subject))
}

fn is_within_limit(attack: &AttackIndex) -> bool {
    attack.0 < MAX_ATTACKS
}

/// A ratio that cannot be meant is dropped, so that it does not fire on the first scratch.
fn entry(spec: &PhaseSpec, lowest_ratio: f64, subject: &mut Subject) -> Entry {
    let after_time = Some(spec.enter_after_time).filter(|time| *time > 0.0);
    let ratio = spec.enter_at_health_ratio;
    let usable = ratio > 0.0 && ratio < lowest_ratio;
    let condition = subject.condition("enter_if", &spec.enter_if);
    let has_another_way = after_time.is_some() || condition.is_set();
    let unset = ratio == 0.0 || (ratio == DEFAULT.enter_at_health_ratio && has_another_way);
    // A repeated resource repeats its ratio too, and has been reported as what it is.
    if !usable && !unset && spec.same_as.is_none() {
        subject.add(if (0.0..1.0).contains(&ratio) {
            Fault::RatioOutOfOrder { ratio, earlier: lowest_ratio }
        } else {
            Fault::RatioOutOfRange { ratio }
        });
    }
    Entry { health_ratio: usable.then_some(ratio), after_time, condition }
}

fn check_shift_clip(spec: &PhaseSpec, scene: &Scene, subject: &mut Subject) {
    if !spec.overlay
        && let Some(clip) = Clip::find(scene, "animation_shift", &spec.animation_shift, subject)
        && clip.looping
    {
        subject.add(Fault::LoopingShift { clip: clip.path });
    }
}
