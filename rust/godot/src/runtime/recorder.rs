//! What the live debugger sees of one fighter, and its pause. Only the watched fighter has a recorder.

use std::collections::VecDeque;

use bosskit_core::Fight;
use bosskit_core::fight::{Event, Findings, Firing, MAX_INTERRUPTIONS, Observation, Odds};
use bosskit_core::spec::Trigger;
use bosskit_lab::phase_name;
use godot::classes::Engine;
use godot::prelude::*;

use super::debug_messages::{Entry, Report, Verdict};
use super::signals::Signal;
use crate::actor::{Actor, node_of};

/// The entries that are kept for an editor that has stopped asking.
const MOST_ENTRIES: usize = 256;

#[derive(Default)]
pub struct Recorder {
    /// While the fighter is paused: the ticks that it may still take.
    allowance: Option<u32>,
    /// What the last tick found out, which a look at the scene does not tell.
    findings: Findings,
    /// How the attacks stood, from just before a decision until its signals are out.
    pick: Option<Vec<Verdict>>,
    entries: VecDeque<Entry>,
}

impl Recorder {
    pub fn pause(&mut self, is_paused: bool) {
        self.allowance = is_paused.then_some(0);
    }

    /// Pauses the fighter after one more tick.
    pub fn allow_one_tick(&mut self) {
        *self.allowance.get_or_insert(0) += 1;
    }

    /// Returns whether the fighter may tick, and uses up one of the ticks that a pause allows.
    pub fn take_tick(&mut self) -> bool {
        let may_tick = self.allowance != Some(0);
        self.allowance = self.allowance.map(|left| left.saturating_sub(1));
        may_tick
    }

    pub fn report(&mut self, actor: &Actor, seen: Observation) -> Report {
        let (fight, seen) = (&*actor.fight(), Observation { findings: self.findings, ..seen });
        let (def, odds) = (fight.definition(), fight.odds(&seen));
        let phases = def.phases().iter().filter(|_| actor.setup().has_phases);
        let mut verdicts = verdicts(fight, &odds);
        for (index, occasion) in def.moveset(fight.phase()) {
            let attack = def.attack(index).id.to_string();
            if verdicts.iter().all(|listed| listed.attack != attack) {
                verdicts
                    .push(Verdict { attack, chance: Err(format!("only as a {occasion} attack")) });
            }
        }
        let name = actor.target().map(|it| it.get_name().to_string());
        Report {
            id: actor.body.id().to_i64(),
            state: fight.state().name().into(),
            attack: fight.current_attack().map(|attack| attack.id.to_string()),
            health: [fight.health(), def.traits.max_health],
            meters: fight
                .meters()
                .map(|it| (it.id.to_string(), [it.value, it.max_value]))
                .collect(),
            target: name.zip(seen.target.map(|it| seen.offset_to(&it).length())),
            is_paused: self.allowance.is_some(),
            phases: phases.map(|phase| (phase.slot, phase_name(phase))).collect(),
            phase: fight.phase().slot,
            hold: odds.wait_reason.map(|reason| reason.to_string()),
            verdicts,
            entries: self.entries.drain(..).collect(),
        }
    }

    /// Notes how the attacks stand before a decision, to record with the attack that it starts.
    pub fn before_pick(&mut self, fight: &Fight, seen: &Observation) {
        let odds = fight.odds(seen);
        (self.findings, self.pick) =
            (seen.findings, odds.wait_reason.is_none().then(|| verdicts(fight, &odds)));
    }

    pub fn after_pick(&mut self) {
        self.pick = None;
    }

    pub fn record(&mut self, fight: &Fight, signal: &Signal) {
        let (text, pick) = match (signal, fight.current_attack()) {
            (Signal::Event(Event::AttackStarted(_), _), Some(attack)) => {
                let had_a_chance = |it: &Verdict| it.attack == attack.id && it.chance.is_ok();
                let verdicts = self.pick.take().filter(|it| it.iter().any(had_a_chance));
                let verb = if verdicts.is_some() { "picked" } else { "began" };
                let id = &attack.id;
                (Some(format!("{verb} {id}")), verdicts.map(|it| (id.to_string(), it)))
            }
            _ => (describe(signal, fight), None),
        };
        let engine = Engine::singleton();
        let time =
            engine.get_physics_frames() as f64 / f64::from(engine.get_physics_ticks_per_second());
        let values = match signal {
            Signal::Event(Event::RuleFired(firing), _) => {
                firing.values.iter().map(|(name, it)| (name.to_string(), *it)).collect()
            }
            _ => Vec::new(),
        };
        self.entries.extend(text.map(|text| Entry { time, text, pick, values }));
        if self.entries.len() > MOST_ENTRIES {
            self.entries.pop_front();
        }
    }
}

fn verdicts(fight: &Fight, odds: &Odds) -> Vec<Verdict> {
    let verdicts = odds.attacks.iter().map(|(index, chance)| Verdict {
        attack: fight.definition().attack(*index).id.to_string(),
        chance: chance.clone().map_err(|reason| reason.to_string()),
    });
    verdicts.collect()
}

fn describe_firing(Firing { rule, name, on, only_if, .. }: &Firing) -> String {
    let name = if name.is_empty() { rule.to_string() } else { format!("{rule} ({name})") };
    match (on, only_if.is_empty()) {
        (Trigger::True, true) => format!("{name} fired at the start"),
        (Trigger::True, false) => format!("{name} fired: {only_if} turned true"),
        (_, true) => format!("{name} fired on {on}"),
        (_, false) => format!("{name} fired on {on}, with {only_if}"),
    }
}

fn describe(signal: &Signal, fight: &Fight) -> Option<String> {
    let phase = |slot: &usize| phase_name(fight.definition().phase(*slot));
    Some(match signal {
        Signal::Event(Event::StateChanged { to, .. }, _) => to.name().into(),
        Signal::Event(Event::PhaseShiftStarted(slot), _) => format!("shifts to {}", phase(slot)),
        Signal::Event(Event::PhaseChanged(slot), _) => format!("entered {}", phase(slot)),
        Signal::Event(Event::AttackFinished { cancelled: true }, _) => {
            "the attack was cancelled".into()
        }
        Signal::HitLanded(hit) => format!("hit for {:.1}", hit.bind().damage),
        Signal::HitAvoided(hit) => format!("its hit was {:?}", hit.bind().outcome).to_lowercase(),
        Signal::Damaged(hit) => format!("took {:.1}", hit.bind().damage),
        Signal::Event(Event::TargetChanged(target), _) => match target.and_then(node_of) {
            Some(target) => format!("targets {}", target.get_name()),
            None => "lost its target".into(),
        },
        Signal::HitGuarded(hit) => format!("{:?} a hit", hit.bind().outcome).to_lowercase(),
        Signal::Event(Event::Cued { cue, .. }, _) if !cue.cue.is_empty() => {
            format!("cued {}", cue.cue)
        }
        Signal::Event(Event::RuleFired(firing), _) => describe_firing(firing),
        Signal::Event(Event::RuleHeldBack(rule), _) => {
            format!(
                "{rule} did not interrupt: rules have done so {MAX_INTERRUPTIONS} times since the last attack"
            )
        }
        Signal::Summoned(node) => format!("summoned {}", node.get()?.get_name()),
        Signal::StateLoaded => "loaded a snapshot".into(),
        _ => return None,
    })
}
