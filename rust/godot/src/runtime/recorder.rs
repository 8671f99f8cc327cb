//! What the live debugger sees of one fighter, and its pause. Only the watched one has a recorder.

use std::collections::VecDeque;

use bosskit_core::Fight;
use bosskit_core::fight::{Observation, Odds};
use bosskit_lab::phase_name;
use godot::classes::Engine;
use godot::prelude::*;

use super::{Driver, Inner, Notice};
use crate::debugger::{Entry, Report, Verdict};

/// Entries that are kept for an editor that has stopped asking.
const MOST_NEWS: usize = 256;

#[derive(Default)]
pub struct Recorder {
    /// While it is paused: the ticks that it may still take.
    allowance: Option<u32>,
    /// What the last tick learnt that no glance at the scene tells.
    seen: Observation,
    /// How the attacks stood, from just before a decision until its notices are out.
    pick: Option<Vec<Verdict>>,
    news: VecDeque<Entry>,
}

impl Driver {
    pub fn set_recording(&self, is_on: bool) {
        self.recorder.replace(is_on.then(Box::default));
    }

    pub fn pause(&self, is_paused: bool) {
        self.with_recorder(|recorder| recorder.allowance = is_paused.then_some(0));
    }

    /// Pauses it after one more tick.
    pub fn allow_one_tick(&self) {
        self.with_recorder(|recorder| *recorder.allowance.get_or_insert(0) += 1);
        self.wake();
    }

    pub fn report(&self) -> Option<Report> {
        let (allowance, Observation { route, must_wait, has_cover, .. }, news) =
            self.with_recorder(|it| (it.allowance, it.seen, std::mem::take(&mut it.news)))?;
        self.drop_lost_target();
        let seen = self.is_live().then(|| Observation {
            route,
            must_wait,
            has_cover,
            ..self.observe()
        })?;
        let Inner { fight, setup, target, .. } = &*self.inner.borrow();
        let (def, odds) = (fight.definition(), fight.odds(&seen));
        let phases = def.phases().iter().filter(|_| setup.has_phases);
        let mut verdicts = verdicts(fight, &odds);
        for (index, occasion) in def.repertoire(fight.phase()) {
            let attack = def.attack(index).id.to_string();
            if verdicts.iter().all(|listed| listed.attack != attack) {
                verdicts
                    .push(Verdict { attack, chance: Err(format!("only as a {occasion} attack")) });
            }
        }
        Some(Report {
            id: self.body.id().to_i64(),
            state: fight.state().name().into(),
            attack: fight.current_attack().map(|attack| attack.id.to_string()),
            health: [fight.health(), def.traits.max_health],
            target: target.node().zip(seen.target).map(|(node, sighting)| {
                (node.get_name().to_string(), seen.offset_to(&sighting).length())
            }),
            is_paused: allowance.is_some(),
            phases: phases.map(|phase| (phase.slot, phase_name(phase))).collect(),
            phase: fight.phase().slot,
            hold: odds.hold.map(|hold| hold.to_string()),
            verdicts,
            news: news.into(),
        })
    }

    /// Uses up one of the ticks that a pause allows, or says that there is none.
    pub(super) fn is_paused(&self) -> bool {
        let spend = |left: &mut u32| std::mem::replace(left, left.saturating_sub(1)) == 0;
        self.with_recorder(|it| it.allowance.as_mut().is_some_and(spend)).unwrap_or(false)
    }

    /// Runs `decide`, so that an attack that it starts is recorded with how all of them stood.
    pub(super) fn record_pick(&self, seen: &Observation, decide: impl FnOnce()) {
        self.with_recorder(|recorder| {
            let odds = self.fight().odds(seen);
            recorder.seen = *seen;
            recorder.pick = odds.hold.is_none().then(|| verdicts(&self.fight(), &odds));
        });
        decide();
        self.with_recorder(|recorder| recorder.pick = None);
    }

    pub(super) fn record(&self, notice: &Notice) {
        self.with_recorder(|recorder| {
            let mut pick = None;
            let text = match notice {
                Notice::AttackStarted(_) => {
                    let Some(id) = self.fight().current_attack().map(|it| it.id.to_string()) else {
                        return;
                    };
                    let had_a_chance = |it: &Verdict| it.attack == id && it.chance.is_ok();
                    let verdicts = recorder.pick.take().filter(|it| it.iter().any(had_a_chance));
                    let verb = if verdicts.is_some() { "picked" } else { "began" };
                    pick = verdicts.map(|verdicts| (id.clone(), verdicts));
                    format!("{verb} {id}")
                }
                other => match describe(other, &self.fight()) {
                    Some(text) => text,
                    None => return,
                },
            };
            let engine = Engine::singleton();
            let time = engine.get_physics_frames() as f64
                / f64::from(engine.get_physics_ticks_per_second());
            if recorder.news.len() == MOST_NEWS {
                recorder.news.pop_front();
            }
            recorder.news.push_back(Entry { time, text, pick });
        });
    }

    fn with_recorder<R>(&self, act: impl FnOnce(&mut Recorder) -> R) -> Option<R> {
        self.recorder.borrow_mut().as_deref_mut().map(act)
    }
}

fn verdicts(fight: &Fight, odds: &Odds) -> Vec<Verdict> {
    let verdicts = odds.attacks.iter().map(|(index, chance)| Verdict {
        attack: fight.definition().attack(*index).id.to_string(),
        chance: chance.map_err(|obstacle| obstacle.to_string()),
    });
    verdicts.collect()
}

fn describe(notice: &Notice, fight: &Fight) -> Option<String> {
    let phase = |slot: &usize| phase_name(fight.definition().phase(*slot));
    Some(match notice {
        Notice::StateChanged(_, to) => to.name().into(),
        Notice::PhaseShiftStarted(slot) => format!("shifts to {}", phase(slot)),
        Notice::PhaseChanged(slot) => format!("entered {}", phase(slot)),
        Notice::AttackFinished(_, true) => "the attack was cancelled".into(),
        Notice::HitLanded(hit) => format!("hit for {:.1}", hit.bind().damage),
        Notice::HitAvoided(hit) => format!("its hit was {:?}", hit.bind().outcome).to_lowercase(),
        Notice::Damaged(hit) => format!("took {:.1}", hit.bind().damage),
        Notice::TargetChanged(target) => match target.and_then(|it| it.get()) {
            Some(target) => format!("targets {}", target.get_name()),
            None => "lost its target".into(),
        },
        Notice::StateLoaded => "loaded a snapshot".into(),
        _ => return None,
    })
}
