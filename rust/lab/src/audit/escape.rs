//! The `unreactable` and `undodgeable` rules, which search for the latest escape from an attack.

use bosskit_core::math::lift;
use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::test_arena::TestArena;
use super::trial::{AttackCase, Outcome, Trial};
use super::{Rule, phase_name};
use crate::{Intent, run_directions, seconds, ticks};

/// How many distances are tried across an attack's range.
const DISTANCES: u32 = 9;

const MAX_DODGES: usize = 32;
/// Pixels added to the player's radius, so that no escape depends on the engine's rounding.
const SLACK: f64 = 1.0;

/// A way to avoid an attack: stand until `start`, then run in one direction, dodging at each of
/// `dodges`. Times are seconds from the first sign of the attack.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Escape {
    /// The player's offset from the boss, along x and z.
    pub place: DVec2,
    /// When the player first moves.
    pub start: f64,
    /// The direction to run and dodge in, along x and z.
    pub way: DVec2,
    /// When each dodge begins.
    pub dodges: Vec<f64>,
}

impl Escape {
    /// The player's input on `turn`.
    pub fn intent(&self, turn: u32) -> Intent {
        let way = if turn >= ticks(self.start) { self.way } else { DVec2::ZERO };
        let dodge = self.dodges.iter().any(|time| ticks(*time) == turn);
        Intent { way: lift(way, 0.0), dodge, strike: false }
    }
}

/// The result of the search, at the distance where the attack is hardest to escape.
pub enum SearchResult {
    /// The attack does not hit a standing player.
    Harmless,
    Escapable(Escape),
    /// There is no escape at this distance.
    Inescapable(f64),
}

pub fn worst_result(case: AttackCase) -> SearchResult {
    if !case.is_a_threat() && !case.is_combo {
        return SearchResult::Harmless;
    }
    let (mut tightest, mut places) = (None::<Escape>, case.places(DISTANCES));
    places.dedup();
    for place in places {
        match search(case, place) {
            SearchResult::Harmless => {}
            SearchResult::Escapable(escape)
                if tightest.as_ref().is_some_and(|it| it.start <= escape.start) => {}
            SearchResult::Escapable(escape) => tightest = Some(escape),
            inescapable @ SearchResult::Inescapable(_) => return inescapable,
        }
    }
    tightest.map_or(SearchResult::Harmless, SearchResult::Escapable)
}

/// The milliseconds that `escape` leaves to spare after the player's reaction time.
pub fn margin(arena: &TestArena, escape: &Escape) -> f64 {
    ((escape.start - arena.profile.reaction_time) * 1000.0).round() + 0.0
}

pub fn violation(arena: &TestArena, id: &str) -> Option<(Rule, String)> {
    let mut worst: Option<(AttackCase, Escape)> = None;
    let place = |case: AttackCase, distance| {
        let phase = phase_name(case.phase());
        let combo = if case.is_combo { ", with its follow-ups" } else { "" };
        format!("From {} in {phase}{combo}", arena.distance(distance))
    };
    let combos = AttackCase::all_of(arena, id).filter_map(|case| case.as_combo());
    for case in AttackCase::all_of(arena, id).chain(combos) {
        match worst_result(case) {
            SearchResult::Inescapable(distance) => {
                let how = "no run or dodge avoids it, however early it starts";
                return Some((Rule::Undodgeable, format!("{}, {how}.", place(case, distance))));
            }
            SearchResult::Escapable(escape)
                if worst.as_ref().is_none_or(|(_, it)| escape.start < it.start) =>
            {
                worst = Some((case, escape));
            }
            _ => {}
        }
    }
    let (case, escape) = worst.filter(|(_, escape)| margin(arena, escape) < 0.0)?;
    let (place, start, late) =
        (place(case, escape.place.length()), escape.start * 1000.0, -margin(arena, &escape));
    let how = format!(
        "{place}, the last escape starts at {start:.0} ms, which is {late} ms before the player can react."
    );
    Some((Rule::Unreactable, how))
}

/// Lets the attack hit a standing player, then rewinds a turn at a time until an escape works.
fn search(case: AttackCase, place: DVec2) -> SearchResult {
    let Some(mut trial) = case.begin_at(place) else { return SearchResult::Harmless };
    trial.sim.player.profile.radius += SLACK;
    let mut turns = vec![trial.clone()];
    loop {
        match trial.step(Intent::default()) {
            None => turns.push(trial.clone()),
            Some(Outcome::Over) => return SearchResult::Harmless,
            Some(Outcome::Hit) => break,
        }
    }
    let directions = run_directions(case.arena.def.plane);
    let mut tries =
        turns.iter().rev().flat_map(|from| directions.clone().map(move |way| (from, way)));
    let escape = tries.find_map(|(from, way)| {
        attempt(from, Escape { place, start: seconds(from.turn), way, dodges: Vec::new() })
    });
    escape.map_or(SearchResult::Inescapable(place.length()), SearchResult::Escapable)
}

/// Runs, and retries with a dodge just before each hit that still lands. Earlier dodges move
/// earlier still if their cooldown would block the new one.
fn attempt(from: &Trial, mut escape: Escape) -> Option<Escape> {
    let profile = from.sim.player.profile;
    let cycle = ticks(profile.dodge_time + profile.dodge_cooldown);
    while escape.dodges.len() <= MAX_DODGES {
        let mut trial = from.clone();
        if trial.finish(|turn| escape.intent(turn)) == Outcome::Over {
            return Some(escape);
        }
        let mut next = trial.turn - 1;
        if profile.dodge_time == 0.0 || escape.dodges.last().is_some_and(|it| ticks(*it) >= next) {
            break;
        }
        escape.dodges.push(seconds(next));
        for dodge in escape.dodges.iter_mut().rev().skip(1) {
            next = ticks(*dodge).min(next.checked_sub(cycle).filter(|it| *it >= from.turn)?);
            *dodge = seconds(next);
        }
    }
    None
}
