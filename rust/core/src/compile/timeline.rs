//! Compiles a list of effects into an attack, and ties together those that depend on each other.

use std::sync::Arc;

use super::effect;
use super::schedule::Layout;
use super::setting::{Setting, compile_list};
use super::validation::{Fault, Report, Subject};
use super::{rig_motion, summary};
use crate::definition::*;
use crate::math::Span;
use crate::math::time::{TOLERANCE, reached};
use crate::spec::{AUTO, AttackIndex, AttackSpec, EffectSpec, Scene};

/// The share of its strike's length within which a move has its target in reach, and stops.
const CLOSES_TO: f64 = 0.7;

/// Gives `attack` the effects of its kind and then those of its spec, whose mistakes are mended.
pub(super) fn fill(
    attack: &mut Attack,
    mut of_kind: Vec<EffectSpec>,
    loops: &[Span],
    scene: &Scene,
    subject: &mut Subject,
) {
    let spec = &mut attack.spec;
    let layout =
        Layout { times: attack.times, loops, is_background: attack.owner != Owner::Moveset };
    let setting = Setting {
        scene,
        layout,
        vertical_reach: spec.vertical_reach,
        depth: 0,
        compile: effect::compile,
    };
    attack
        .effects
        .extend(of_kind.iter_mut().filter_map(|it| effect::compile(it, None, &setting, subject)));
    attack.effects.extend(compile_list(
        "effects",
        &mut spec.effects,
        subject,
        |it, slot, subject| effect::compile(it, Some(slot), &setting, subject),
    ));
    follow_root_motion(attack, scene, subject);
    find_carriers(&mut attack.effects);
    find_sweeps(attack, scene);
    stop_within_reach(&mut attack.effects);
    attack.summary = summary::of(attack, scene);
}

/// The timeline on which `effects` run outside any attack.
pub(super) fn background(
    owner: Owner,
    effects: Vec<Option<EffectSpec>>,
    scene: &Scene,
    subject: &mut Subject,
) -> Attack {
    let spec = AttackSpec { effects, ..AttackSpec::DEFAULT };
    let mut attack = Attack { owner, ..blank(AttackIndex(usize::MAX), spec, [0.0, FOR_EVER, 0.0]) };
    fill(&mut attack, Vec::new(), &[], scene, subject);
    attack
}

/// An attack with no effects, clips, conditions or follow-ups.
pub(crate) fn blank(index: AttackIndex, spec: AttackSpec, times: Beats<f64>) -> Attack {
    Attack {
        index,
        id: spec.id.clone(),
        owner: Owner::Moveset,
        effects: Vec::new(),
        summary: Summary::default(),
        only_if: Condition::default(),
        cancel_if: Condition::default(),
        chain: None,
        cancel_clip: None,
        follow_ups: Vec::new(),
        times,
        clips: Default::default(),
        range: Span::new(spec.min_range, spec.reach),
        spec,
    }
}

impl Definition {
    /// Compiles one `effect` for [`Fight::run_effect`](crate::Fight::run_effect), in the form of
    /// the phase in `slot`, and lists its mistakes.
    pub fn compile_effect(&self, effect: EffectSpec, slot: usize) -> (Attack, Vec<Fault>) {
        let (plane, hit_mask, hitboxes) =
            (self.plane, self.hit_mask, self.phase(slot).hitboxes.clone());
        let body = Some(self.phase(slot).body).filter(|it| *it != Default::default());
        let scene = Scene { plane, body, hit_mask, hitboxes, ..Scene::default() };
        let mut report = Report::default();
        report.meters = self.phase(slot).meters.iter().map(|it| it.spec.id.clone()).collect();
        let mut attack =
            background(Owner::Phase(slot), vec![Some(effect)], &scene, &mut report.on(""));
        if let Some(checked) = attack.spec.effects.pop().flatten() {
            attack.owner = Owner::Script(Arc::new(checked));
        }
        let own = |fault| if let Fault::InEntry { fault, .. } = fault { *fault } else { fault };
        (attack, report.into_problems().into_iter().map(|it| own(it.fault)).collect())
    }
}

fn follow_root_motion(attack: &mut Attack, scene: &Scene, subject: &mut Subject) {
    let keys = rig_motion::root_motion(attack, scene);
    let has_moves = attack.effects.iter().any(|it| it.movement().is_some());
    if !keys.is_empty() && !has_moves && !attack.spec.steered && !scene.hooks.steer {
        subject.add(Fault::UnusedRootMotion);
    }
    // With no fighter, as when an attack is edited by itself, nothing is known about its clips.
    let is_known = scene.rig.is_some() || scene.body.is_some() || attack.owner != Owner::Moveset;
    let is_missing = keys.is_empty() && is_known;
    for effect in &mut attack.effects {
        if let Action::Move(Move { kind: MoveKind::RootMotion(own), .. }) = &mut effect.action {
            own.clone_from(&keys);
            let authored =
                effect.slot.and_then(|slot| Some((slot, attack.spec.effects[slot].as_ref()?)));
            if let Some((slot, spec)) = authored.filter(|_| is_missing) {
                subject.in_list("effects", slot, spec).add(Fault::NoRootMotion);
            }
        }
    }
}

/// A strike depends on the last move to a place that starts no later than it does.
fn find_carriers(effects: &mut [Effect]) {
    for index in 0..effects.len() {
        let Some(span) = effects[index].schedule.first() else { continue };
        let moves = effects.iter().enumerate().filter_map(|(index, it)| {
            let (movement, way) = (it.movement()?, it.schedule.first()?);
            let is_flight = movement.kind == MoveKind::Flight;
            (movement.has_a_place() && reached(span.min, way.min))
                .then_some((index, way, is_flight))
        });
        let last = moves.max_by(|a, b| a.1.min.total_cmp(&b.1.min));
        let (Action::Strike(strike), Some((carrier, way, is_flight))) =
            (&mut effects[index].action, last)
        else {
            continue;
        };
        let is_circle = matches!(strike.kind, StrikeKind::Circle { .. });
        let is_at_the_end = (span.min - way.max).abs() <= TOLERANCE;
        strike.carrier = match is_flight {
            true if is_circle
                && (span.max - way.max).abs() <= TOLERANCE
                && (span.min - way.min).abs() <= TOLERANCE =>
            {
                Some(Carrier::Flight(carrier))
            }
            false if is_circle && is_at_the_end && span.length() == 0.0 => {
                Some(Carrier::Landing(carrier))
            }
            _ if reached(span.min, way.max) || !is_flight => Some(Carrier::Goal),
            _ => None,
        };
    }
}

fn find_sweeps(attack: &mut Attack, scene: &Scene) {
    for index in 0..attack.effects.len() {
        let effect = &attack.effects[index];
        let Some((strike, volume)) = effect.strike().and_then(|it| Some((it, it.volume()?))) else {
            continue;
        };
        let sweeps = rig_motion::sweeps(
            attack,
            volume,
            effect.schedule.spans(),
            strike.carrier.is_some()
                || attack.effects.iter().any(|it| matches!(it.action, Action::Aim(_))),
            scene,
        );
        if let Action::Strike(strike) = &mut attack.effects[index].action {
            strike.sweeps = sweeps;
        }
    }
}

/// A move that stops short by itself does so where the attack's first swing has the target.
fn stop_within_reach(effects: &mut [Effect]) {
    let reach =
        effects.iter().find_map(|it| it.strike()?.coverage()).map_or(0.0, |it| it.forward.max);
    for effect in effects {
        if let Action::Move(movement) = &mut effect.action
            && movement.spec.stop_short == AUTO
        {
            movement.stop_short = Some(reach * CLOSES_TO);
        }
    }
}
