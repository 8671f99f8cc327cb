//! `unreactable` and `undodgeable`: the search for the latest way out of an attack.

use std::f64::consts::TAU;

use bosskit_core::math::{Plane, lift};
use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::bench::Bench;
use super::trial::{Case, Trial, Verdict};
use super::{Rule, phase_name};
use crate::{Intent, seconds, ticks};

/// The distances that are tried across a band.
const DISTANCES: u32 = 9;
/// The ways to run top-down.
const WAYS: u32 = 8;
const MOST_DODGES: usize = 32;
/// Pixels by which the player is grown, so that an escape does not hang on the engine's rounding.
const SLACK: f64 = 1.0;

/// A way out: stand until `start`, then run one way, and dodge that way at each of `dodges`.
/// Times are seconds from the first sign of the attack.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Escape {
    /// Where the player stands, from the boss, along x and z.
    pub place: DVec2,
    /// When it first moves.
    pub start: f64,
    /// Along x and z.
    pub way: DVec2,
    /// When each dodge begins.
    pub dodges: Vec<f64>,
}

impl Escape {
    /// What to do on the player's `turn`.
    pub fn intent(&self, turn: u32) -> Intent {
        let way = if turn >= ticks(self.start) { self.way } else { DVec2::ZERO };
        let dodge = self.dodges.iter().any(|time| ticks(*time) == turn);
        Intent { way: lift(way, 0.0), dodge, strike: false }
    }
}

/// How a case goes at the distance where it is hardest to get out of.
pub enum Outlook {
    /// It hits no standing player.
    Harmless,
    Escapable(Escape),
    /// At this distance there is no way out.
    Hopeless(f64),
}

pub fn outlook(bench: &Bench, case: Case) -> Outlook {
    if !case.is_a_threat(bench) && !case.is_combo {
        return Outlook::Harmless;
    }
    let (mut tightest, mut places) = (None::<Escape>, case.places(bench, DISTANCES));
    places.dedup();
    for place in places {
        match search(bench, case, place) {
            Outlook::Harmless => {}
            Outlook::Escapable(escape)
                if tightest.as_ref().is_some_and(|it| it.start <= escape.start) => {}
            Outlook::Escapable(escape) => tightest = Some(escape),
            hopeless @ Outlook::Hopeless(_) => return hopeless,
        }
    }
    tightest.map_or(Outlook::Harmless, Outlook::Escapable)
}

/// The milliseconds that `escape` leaves over after the player has reacted.
pub fn margin(bench: &Bench, escape: &Escape) -> f64 {
    ((escape.start - bench.profile.reaction_time) * 1000.0).round() + 0.0
}

pub fn complaint(bench: &Bench, id: &str) -> Option<(Rule, String)> {
    let mut worst: Option<(Case, Escape)> = None;
    let place = |case: Case, distance| {
        let phase = phase_name(bench.def.phase(case.slot));
        let combo = if case.is_combo { ", with its follow-ups" } else { "" };
        format!("From {} in {phase}{combo}", bench.distance(distance))
    };
    let combos = Case::all_of(bench, id).filter_map(|case| case.as_combo(bench));
    for case in Case::all_of(bench, id).chain(combos) {
        match outlook(bench, case) {
            Outlook::Hopeless(distance) => {
                let how = "no run or dodge avoids it, however early it starts";
                return Some((Rule::Undodgeable, format!("{}, {how}.", place(case, distance))));
            }
            Outlook::Escapable(escape)
                if worst.as_ref().is_none_or(|(_, it)| escape.start < it.start) =>
            {
                worst = Some((case, escape));
            }
            _ => {}
        }
    }
    let (case, escape) = worst.filter(|(_, escape)| margin(bench, escape) < 0.0)?;
    let (place, start, late) =
        (place(case, escape.place.length()), escape.start * 1000.0, -margin(bench, &escape));
    let how = format!(
        "{place}, the last escape starts at {start:.0} ms, which is {late} ms before the player can react."
    );
    Some((Rule::Unreactable, how))
}

/// Lets the attack hit a standing player, and then goes back one turn at a time.
fn search(bench: &Bench, case: Case, place: DVec2) -> Outlook {
    let Some(mut trial) = case.begin_at(bench, place) else { return Outlook::Harmless };
    trial.sim.player.profile.radius += SLACK;
    let mut turns = vec![trial.clone()];
    loop {
        match trial.step(Intent::default()) {
            None => turns.push(trial.clone()),
            Some(Verdict::Over) => return Outlook::Harmless,
            Some(Verdict::Hit) => break,
        }
    }
    let count = if bench.def.plane == Plane::Side { 2 } else { WAYS };
    let ways = (0..count).map(|way| DVec2::from_angle(TAU * f64::from(way) / f64::from(count)));
    let mut tries = turns.iter().rev().flat_map(|from| ways.clone().map(move |way| (from, way)));
    let escape = tries.find_map(|(from, way)| {
        attempt(from, Escape { place, start: seconds(from.turn), way, dodges: Vec::new() })
    });
    escape.map_or(Outlook::Hopeless(place.length()), Outlook::Escapable)
}

/// Runs for it, and for each hit that still lands tries again with a dodge just before that. The
/// dodges before it move up as far as they must for that one to be ready.
fn attempt(from: &Trial, mut escape: Escape) -> Option<Escape> {
    let profile = from.sim.player.profile;
    let cycle = ticks(profile.dodge_time + profile.dodge_cooldown);
    while escape.dodges.len() <= MOST_DODGES {
        let mut trial = from.clone();
        if trial.finish(|turn| escape.intent(turn)) == Verdict::Over {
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
