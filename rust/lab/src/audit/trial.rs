//! One attack, made in one phase, from start to finish.

use bosskit_core::authored::{AttackIndex, Selector};
use bosskit_core::definition::{Attack, Kind, Phase};
use bosskit_core::space::Span;
use serde::Serialize;

use super::bench::Bench;
use crate::{Intent, Sim, ticks};

/// Pixels from which a caster casts when it has no arena. It heeds no band.
const CASTING_RANGE: f64 = 640.0;
/// Pixels at which the player waits for a relocation, and the most seconds that it waits.
const WAITING_DISTANCE: f64 = 200.0;
const LONGEST_JOURNEY: f64 = 60.0;
/// The most seconds that an attack is followed for, and that traps are after it.
const LONGEST_ATTACK: f64 = 60.0;
const TRAP_WATCH: f64 = 1.5;

/// How an attack comes about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Occasion {
    Picked,
    Opening,
    FollowUp,
    Shift,
    Relocation,
}

#[derive(Clone, Copy, Debug)]
pub struct Case {
    pub slot: usize,
    pub attack: AttackIndex,
    pub occasion: Occasion,
}

impl Case {
    /// Each attack of `phase`, once.
    pub fn all_in(bench: &Bench, phase: &Phase) -> Vec<Self> {
        let relocation = &phase.relocation;
        let occasions = [
            (Occasion::Picked, phase.attacks.clone()),
            (Occasion::Opening, phase.opening_attack.into_iter().collect()),
            (
                Occasion::Shift,
                phase.shift_attack.filter(|_| phase.moveset == phase.slot).into_iter().collect(),
            ),
            (
                Occasion::Relocation,
                relocation
                    .air_attack
                    .map(|it| it.0)
                    .into_iter()
                    .chain(relocation.landing_attack)
                    .collect(),
            ),
        ];
        let mut cases: Vec<Self> = Vec::new();
        let add = |cases: &mut Vec<Self>, occasion, attack| {
            let is_same = |it: &Self| {
                it.attack == attack && (it.occasion == occasion || occasion == Occasion::FollowUp)
            };
            if !cases.iter().any(is_same) {
                cases.push(Self { slot: phase.slot, attack, occasion });
            }
        };
        for (occasion, attacks) in occasions {
            attacks.into_iter().for_each(|attack| add(&mut cases, occasion, attack));
        }
        let mut next = 0;
        while let Some(case) = cases.get(next).copied() {
            for follow_up in &bench.def.attack(case.attack).follow_ups {
                add(&mut cases, Occasion::FollowUp, follow_up.attack);
            }
            next += 1;
        }
        cases
    }

    /// Each case of the attack `id`.
    pub fn all_of<'a>(bench: &'a Bench, id: &'a str) -> impl Iterator<Item = Self> + 'a {
        let cases = bench.def.phases().iter().flat_map(|phase| Self::all_in(bench, phase));
        cases.filter(move |case| bench.def.attack(case.attack).id == id)
    }

    pub fn attack(self, bench: &Bench) -> &Attack {
        bench.def.attack(self.attack)
    }

    pub fn is_cast(self, bench: &Bench) -> bool {
        self.occasion == Occasion::Picked
            && bench.def.phase(self.slot).rhythm.selector == Selector::Gems
    }

    /// Whether a hit of it costs the player anything.
    pub fn is_a_threat(self, bench: &Bench) -> bool {
        let attack = self.attack(bench);
        let is_felt =
            attack.damage > 0.0 || attack.freeze > 0.0 || matches!(attack.kind, Kind::Grab { .. });
        attack.kind.hurts() && is_felt && (attack.volume.is_some() || !attack.kind.is_melee())
    }

    /// The distances at which it can begin, if there are any.
    pub fn range(self, bench: &Bench) -> Option<Span> {
        let attack = self.attack(bench);
        let band = match self.occasion {
            Occasion::Relocation => return Some(Span::new(WAITING_DISTANCE, WAITING_DISTANCE)),
            _ if self.is_cast(bench) => Span::new(0.0, bench.arena_size().unwrap_or(CASTING_RANGE)),
            Occasion::Picked | Occasion::Opening => attack.band,
            Occasion::FollowUp | Occasion::Shift => {
                Span::new(0.0, attack.covered().map_or(attack.band.max, |covered| covered.max))
            }
        };
        band.intersection(Span::new(bench.touching(), bench.arena_size().unwrap_or(f64::MAX)))
    }

    /// The fight as the attack begins, with the player standing at `distance`.
    pub fn begin(self, bench: &Bench, distance: f64) -> Option<Trial<'_>> {
        let other = bench.def.phases().iter().map(|it| it.moveset).find(|it| *it != self.slot);
        let from = if self.occasion == Occasion::Shift { other? } else { self.slot };
        let mut sim = bench.stage(&bench.quiet, from, distance);
        let id = &bench.quiet.attack(self.attack).id;
        match self.occasion {
            Occasion::Shift => _ = sim.fight.request_phase(self.slot as i64),
            Occasion::Relocation => {
                sim.fight.request_relocation();
                (0..ticks(LONGEST_JOURNEY)).find(|_| {
                    sim.step_boss();
                    sim.started == Some(self.attack)
                })?;
                sim.player = crate::Player::new(bench.profile);
            }
            _ => _ = sim.fight.request_attack(id, Some(&sim.observe())),
        }
        sim.heed_events();
        Some(Trial { sim, attack: self.attack, turn: 0, since_swing: 0 })
    }
}

/// An attack under way. In each turn the player moves, and then the boss has its next tick.
#[derive(Clone)]
pub struct Trial<'a> {
    pub sim: Sim<'a>,
    attack: AttackIndex,
    /// The player's next, counted from the first sign of the attack.
    pub turn: u32,
    since_swing: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Hit,
    Over,
}

impl Trial<'_> {
    /// Plays one turn, and returns how the trial ends if it does.
    pub fn step(&mut self, intent: Intent) -> Option<Verdict> {
        self.sim.step_player(intent);
        self.sim.step_boss();
        self.turn += 1;
        let fight = &self.sim.fight;
        let attack = fight.definition().attack(self.attack);
        if self.sim.hits.iter().any(|hit| hit.attack == attack.id) {
            return Some(Verdict::Hit);
        }
        let is_swinging = fight.current_attack().is_some_and(|it| it.index == self.attack);
        self.since_swing += u32::from(!is_swinging);
        let has_lain =
            matches!(attack.kind, Kind::Trap { .. }) && self.since_swing > ticks(TRAP_WATCH);
        let is_over = (!is_swinging && fight.hazard_count() == 0)
            || has_lain
            || self.sim.started == Some(self.attack)
            || self.turn > ticks(LONGEST_ATTACK);
        is_over.then_some(Verdict::Over)
    }

    /// Plays it out, with the player doing what `intent` says for each turn.
    pub fn finish(&mut self, intent: impl Fn(u32) -> Intent) -> Verdict {
        loop {
            if let Some(verdict) = self.step(intent(self.turn)) {
                return verdict;
            }
        }
    }
}
