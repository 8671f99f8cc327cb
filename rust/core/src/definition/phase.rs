//! Compiled phases. An overlay is folded onto the phase before it, so a fight sees only one kind.

use glam::DVec2;
use smol_str::{SmolStr, format_smolstr};

use super::{Clip, MAX_ATTACKS, MAX_PHASES, Relocation, Rhythm};
use crate::math::Span;
use crate::spec::{AttackIndex, BehaviorScript, FighterSpec, PhaseSpec, Scene, Tint};
use crate::validation::{Fault, Report, Subject, require_non_negative};

const DEFAULT: PhaseSpec = PhaseSpec::DEFAULT;

/// What starts a phase, apart from a request.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Entry {
    /// Health at or below this share of the maximum.
    pub health_ratio: Option<f64>,
    /// This many seconds in the phase before it.
    pub after_time: Option<f64>,
}

/// A phase that is ready to run.
#[derive(Clone, Debug, PartialEq)]
pub struct Phase {
    /// Its place in the designer's list.
    pub slot: usize,
    /// The slot that its moveset comes from: its own, unless it is an overlay.
    /// Going from one moveset to another takes a shift.
    pub moveset: usize,
    /// Its name for people, and for animation conditions.
    pub name: SmolStr,
    /// The path of the form that it shows, or empty.
    pub form: SmolStr,
    /// What it does between attacks.
    pub rhythm: Rhythm,
    /// How it gets about.
    pub relocation: Relocation,
    /// What starts it.
    pub entry: Entry,
    /// The attacks to pick from.
    pub attacks: Vec<AttackIndex>,
    /// The attack that always comes first.
    pub opening_attack: Option<AttackIndex>,
    /// The attack that runs during the shift into it.
    pub shift_attack: Option<AttackIndex>,
    /// Seconds that the shift into it lasts.
    pub shift_time: f64,
    /// Pixels a second.
    pub move_speed: f64,
    /// Whether to back away from a target that is too close to hit.
    pub retreat: bool,
    /// Seconds between attacks.
    pub attack_cooldown: f64,
    /// Multiplies each windup.
    pub windup_scale: f64,
    /// Multiplies each recovery.
    pub recover_scale: f64,
    /// How often one attack may come in a row while another could; 0 is no limit.
    pub max_repeats: u32,
    /// Its colour throughout.
    pub tint: Tint,
    /// The colour at the end of a windup.
    pub telegraph_color: Tint,
    /// The squash at the end of a windup.
    pub telegraph_scale: DVec2,
    /// Standing.
    pub idle_clip: Option<Clip>,
    /// Walking.
    pub walk_clip: Option<Clip>,
    /// Shifting into it.
    pub shift_clip: Option<Clip>,
    /// Played once on entering an overlay.
    pub growl_clip: Option<Clip>,
    /// Stretched over a stagger.
    pub stagger_clip: Option<Clip>,
    /// Played on death.
    pub death_clip: Option<Clip>,
}

impl Phase {
    /// Whether `attack` can run in this phase as an ordinary swing.
    pub fn swings(&self, attack: AttackIndex) -> bool {
        self.attacks.contains(&attack) || self.opening_attack == Some(attack)
    }

    /// Whether `attack` plays its own clips in this phase.
    pub(super) fn shows(&self, attack: AttackIndex) -> bool {
        self.swings(attack)
            || self.relocation.air_attack.is_some_and(|(air_attack, _)| air_attack == attack)
            || self.relocation.landing_attack == Some(attack)
    }

    /// Finds the clips that the fighter names, in this phase's form.
    fn find_fighter_clips(&mut self, fighter: &FighterSpec, scene: &Scene, subject: &mut Subject) {
        let stagger = [&fighter.animation_stagger, &FighterSpec::DEFAULT.animation_stagger];
        self.stagger_clip = Clip::find_unless_usual(scene, "animation_stagger", stagger, subject);
        self.death_clip = Clip::find(scene, "animation_death", &fighter.animation_death, subject);
    }

    fn with_own_moveset(
        slot: usize,
        spec: &PhaseSpec,
        scene: &Scene,
        subject: &mut Subject,
    ) -> Self {
        for (slot, _) in spec.attacks.iter().enumerate().filter(|(_, attack)| attack.is_none()) {
            subject.add(Fault::EmptySlot { field: "attacks", slot });
        }
        if spec.behavior == BehaviorScript::WrongBase {
            subject.add(Fault::WrongBehaviorBase);
        }
        let within_limit = |attack: &AttackIndex| attack.0 < MAX_ATTACKS;
        let idle_clip = Clip::find(scene, "animation_idle", &spec.animation_idle, subject);
        let walk = [&spec.animation_walk, &DEFAULT.animation_walk];
        let walk_clip = Clip::find_unless_usual(scene, "animation_walk", walk, subject);
        let shift_clip = Clip::optional(scene, &spec.animation_shift);
        Self {
            slot,
            moveset: slot,
            name: spec.display_name.clone(),
            form: spec.form_path.clone(),
            rhythm: Rhythm::compile(spec.rhythm.clone(), scene, subject),
            relocation: Relocation::compile(spec.relocation.clone(), scene, subject),
            entry: Entry::default(),
            attacks: spec.attacks.iter().flatten().copied().filter(within_limit).collect(),
            opening_attack: spec.opening_attack.filter(within_limit),
            shift_attack: spec.shift_attack.filter(within_limit),
            shift_time: shift_clip.as_ref().and_then(|clip| clip.length).unwrap_or(spec.shift_time),
            move_speed: spec.move_speed,
            retreat: spec.retreat,
            attack_cooldown: spec.attack_cooldown,
            windup_scale: spec.windup_scale,
            recover_scale: spec.recover_scale,
            max_repeats: spec.max_repeats,
            tint: spec.tint,
            telegraph_color: spec.telegraph_color,
            telegraph_scale: spec.telegraph_scale,
            walk_clip: walk_clip.or_else(|| idle_clip.clone()),
            idle_clip,
            shift_clip,
            growl_clip: None,
            stagger_clip: None,
            death_clip: None,
        }
    }

    fn overlaid(
        &self,
        slot: usize,
        spec: &PhaseSpec,
        scene: &Scene,
        subject: &mut Subject,
    ) -> Self {
        let Span { min, max } = self.rhythm.disengage;
        let disengage = Span::new(min * spec.cooldown_multiplier, max * spec.cooldown_multiplier);
        // A relocation at no speed would never end.
        let speed =
            Some(self.relocation.speed * spec.speed_multiplier).filter(|speed| *speed > 0.0);
        let speed = speed.unwrap_or(self.relocation.speed);
        Self {
            slot,
            name: spec.display_name.clone(),
            rhythm: Rhythm { disengage, ..self.rhythm.clone() },
            relocation: Relocation { speed, ..self.relocation.clone() },
            move_speed: self.move_speed * spec.speed_multiplier,
            attack_cooldown: self.attack_cooldown * spec.cooldown_multiplier,
            windup_scale: self.windup_scale * spec.windup_scale,
            recover_scale: self.recover_scale * spec.recover_scale,
            tint: self.tint * spec.tint,
            growl_clip: Clip::find(scene, "animation_growl", &spec.animation_growl, subject),
            ..self.clone()
        }
    }
}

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
        let spec = checked(spec.clone(), subject);
        let beneath = phases.last().filter(|_| spec.overlay);
        let form = beneath.map_or(&spec.form_path, |beneath| &beneath.form);
        if !form.is_empty() && !scene.forms.contains_key(form) && beneath.is_none() {
            let (field, expected) =
                ("form_path", format_smolstr!("a Node{} below the fighter", scene.plane.suffix()));
            subject.add(Fault::BrokenLink { field, path: form.clone(), expected });
        }
        let scene = &*scene.in_form(form);
        let mut phase = match beneath {
            Some(beneath) => beneath.overlaid(slot, &spec, scene, subject),
            _ => Phase::with_own_moveset(slot, &spec, scene, subject),
        };
        if phases.is_empty() {
            if spec.overlay {
                subject.add(Fault::OverlayFirst);
            }
        } else {
            phase.entry = entry(&spec, lowest_ratio, subject);
            lowest_ratio = phase.entry.health_ratio.unwrap_or(lowest_ratio);
            check_shift_clip(&spec, scene, subject);
        }
        phase.find_fighter_clips(fighter, scene, &mut report.on(&fighter.label));
        phases.push(phase);
    }
    if phases.is_empty() {
        report.on(&fighter.label).add(Fault::NoPhases);
        let stand = PhaseSpec { move_speed: 0.0, ..DEFAULT };
        phases.push(Phase::with_own_moveset(0, &stand, scene, &mut Report::default().on("")));
        phases[0].find_fighter_clips(fighter, scene, &mut report.on(&fighter.label));
    }
    phases
}

fn checked(mut spec: PhaseSpec, subject: &mut Subject) -> PhaseSpec {
    require_non_negative!(subject, spec, DEFAULT => enter_after_time, move_speed, attack_cooldown,
        windup_scale, recover_scale, shift_time, speed_multiplier, cooldown_multiplier);
    spec
}

/// A ratio that cannot be meant is dropped, so that it does not fire on the first scratch.
fn entry(spec: &PhaseSpec, lowest_ratio: f64, subject: &mut Subject) -> Entry {
    let after_time = Some(spec.enter_after_time).filter(|time| *time > 0.0);
    let ratio = spec.enter_at_health_ratio;
    let usable = ratio > 0.0 && ratio < lowest_ratio;
    let unset = ratio == 0.0 || (ratio == DEFAULT.enter_at_health_ratio && after_time.is_some());
    // A repeated resource repeats its ratio too, and has been reported as what it is.
    if !usable && !unset && spec.same_as.is_none() {
        subject.add(if (0.0..1.0).contains(&ratio) {
            Fault::RatioOutOfOrder { ratio, earlier: lowest_ratio }
        } else {
            Fault::RatioOutOfRange { ratio }
        });
    }
    Entry { health_ratio: usable.then_some(ratio), after_time }
}

fn check_shift_clip(spec: &PhaseSpec, scene: &Scene, subject: &mut Subject) {
    if !spec.overlay
        && let Some(clip) = Clip::find(scene, "animation_shift", &spec.animation_shift, subject)
        && clip.looping
    {
        subject.add(Fault::LoopingShift { clip: clip.path });
    }
}
