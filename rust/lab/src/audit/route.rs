//! Searches for a route through an attack that a person could follow.
//!
//! The search plays a route until something hits. It then tries each other thing that the player could
//! have done since having had time to react to that, and carries on from whichever gets farthest. So
//! every move of a route answers something that was on the screen a reaction time earlier.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::f64::consts::FRAC_PI_8;
use std::rc::Rc;

use glam::{DVec3, IVec3};
use smallvec::SmallVec;

use super::moves::{Move, Moves, intent_at};
use super::trial::{Outcome, Trial};
use crate::sim::Exposure;
use crate::{Action, Intent, run_directions, ticks};

/// The turns before a hit at which to try a move, with those that people find easiest first.
const LEADS: [u32; 17] = [8, 16, 26, 3, 0, 40, 12, 21, 5, 60, 32, 1, 10, 50, 85, 120, 170];
/// Turns between two copies of the fight that a route keeps, to branch off from.
const COPY_INTERVAL: u32 = 12;
/// A route that gets this many turns farther is followed up at once.
const LONG_STRIDE: u32 = 24;
/// The turns that a route is set back by for each move that gets it no farther.
const STALL_COST: u32 = 45;
/// Two routes that are hit on one turn within this many pixels count as the same.
const SAME_PLACE: f64 = 6.0;
/// This many hazards take as long to run as the rest of a tick does.
const HAZARDS_PER_TICK: usize = 24;

/// How much the search may do before it gives up.
#[derive(Clone, Copy)]
pub enum Effort {
    /// For a figure, which a missed route only makes a little worse.
    Quick,
    /// For a verdict.
    Full,
}

impl Effort {
    /// In ticks of a fight with no hazards, for an attack that takes `one_run` of those to play once.
    fn work(self, one_run: i64) -> i64 {
        match self {
            Self::Quick => 10_000 + 4 * one_run,
            Self::Full => 150_000 + 30 * one_run,
        }
    }
}

/// A route that ends in a hit.
#[derive(Clone)]
struct Attempt<'a> {
    moves: Moves,
    /// The fight at turns along it, in order.
    copies: Vec<Rc<Trial<'a>>>,
    /// The last turn before the hit, and the first in which the player knew of what hit.
    last_turn: u32,
    seen: u32,
    /// The turns that its moves to no avail have cost it.
    stalled: u32,
    /// The first turn to branch off in. The route that it came from has tried those before.
    first_turn: u32,
    /// How many of its [`branching_turns`](Self::branching_turns) have been tried.
    tried: usize,
}

/// How far a route gets, and among equals how much time it leaves for another move.
type Promise = (i64, Reverse<u32>);

/// An attack against a player who stands at one spot.
pub struct Course<'a> {
    standing: Attempt<'a>,
    /// The work of playing it once, to its end.
    one_run: i64,
    pub is_a_pattern: bool,
}

/// What a search has found.
pub struct Found {
    /// A route that nothing hits, or else the one that got farthest.
    pub moves: Moves,
    pub is_clear: bool,
}

impl<'a> Course<'a> {
    /// The course of `trial` for a player who is `slack` pixels larger, unless it misses one who stands still.
    pub fn of(mut trial: Trial<'a>, slack: f64) -> Option<Self> {
        trial.sim.room.slack = slack;
        let (mut copies, mut work) = (vec![Rc::new(trial.clone())], 0);
        let Outcome::Hit { seen } = play(&mut trial, &[], Some(&mut copies), &mut work) else {
            return None;
        };
        let standing = Attempt {
            moves: Moves::new(),
            copies,
            last_turn: trial.turn - 1,
            seen,
            stalled: 0,
            first_turn: 0,
            tried: 0,
        };
        trial.sim.room.exposure = Exposure::Nothing;
        while !trial.is_over() {
            step(&mut trial, &[], &mut work);
        }
        Some(Self { standing, one_run: -work, is_a_pattern: trial.is_a_pattern() })
    }

    /// The longest reaction time, in turns, that could leave the player a move before the first hit.
    pub fn longest_delay(&self) -> u32 {
        self.standing.last_turn
    }

    /// Looks for a route for a player who reacts after `delay` turns.
    pub fn search(&self, delay: u32, effort: Effort) -> Found {
        let plane = self.standing.copies[0].sim.room.stage.plane();
        let found = self.search_along(run_directions(plane), delay, effort);
        if found.is_clear || !plane.has_depth() || matches!(effort, Effort::Quick) {
            return found;
        }
        // A stick has directions that keys do not.
        let mut ways = Vec::from_iter(
            run_directions(plane).iter().flat_map(|it| [it.rotate_y(FRAC_PI_8), *it]),
        );
        ways.dedup();
        let finer = self.search_along(&ways, delay, effort);
        if finer.is_clear { finer } else { found }
    }

    fn search_along(&self, ways: &[DVec3], delay: u32, effort: Effort) -> Found {
        let mut search = Search {
            ways,
            delay,
            work_left: effort.work(self.one_run),
            attempts: vec![self.standing.clone()],
            queue: BinaryHeap::from([(self.standing.promise(), Reverse(0))]),
            known: HashSet::new(),
        };
        while let Some((_, Reverse(index))) = search.queue.pop().filter(|_| search.work_left > 0) {
            if let Some(found) = search.branch(index) {
                return found;
            }
        }
        let farthest = search.attempts.into_iter().rev().max_by_key(|it| it.last_turn);
        Found { moves: farthest.map(|it| it.moves).unwrap_or_default(), is_clear: false }
    }
}

struct Search<'a, 'w> {
    /// The directions to try.
    ways: &'w [DVec3],
    delay: u32,
    work_left: i64,
    attempts: Vec<Attempt<'a>>,
    /// The promise and the index of each attempt that has moves left to try.
    queue: BinaryHeap<(Promise, Reverse<usize>)>,
    /// How each attempt has ended: its turn, its place and the cooldown that was left.
    known: HashSet<(u32, IVec3, u32)>,
}

impl<'a> Search<'a, '_> {
    /// Tries the moves that could avoid the hit of the attempt at `index`, until some get much farther.
    fn branch(&mut self, index: usize) -> Option<Found> {
        let turns = self.attempts[index].branching_turns(self.delay);
        for turn in turns.into_iter().skip(self.attempts[index].tried) {
            self.attempts[index].tried += 1;
            let (before, count) =
                (self.attempts[index].at(turn, &mut self.work_left), self.attempts.len());
            let current = intent_at(&self.attempts[index].moves, turn);
            for intent in choices(&before, self.ways).filter(|it| *it != current) {
                if let Some(found) = self.try_move(index, &before, intent) {
                    return Some(found);
                }
            }
            let parent = &self.attempts[index];
            if self.work_left <= 0
                || self.attempts[count..]
                    .iter()
                    .any(|it| it.last_turn >= parent.last_turn + LONG_STRIDE)
            {
                self.queue.push((parent.promise(), Reverse(index)));
                break;
            }
        }
        None
    }

    fn try_move(&mut self, index: usize, before: &Rc<Trial<'a>>, intent: Intent) -> Option<Found> {
        let (parent, mut trial) = (&self.attempts[index], Trial::clone(before));
        let earlier = parent.moves.iter().copied().filter(|(turn, _)| *turn < before.turn);
        let moves = Moves::from_iter(earlier.chain([(before.turn, intent)]));
        let Outcome::Hit { seen } = play(&mut trial, &moves, None, &mut self.work_left) else {
            return self.holds_without_slack(&moves).then_some(Found { moves, is_clear: true });
        };
        let (player, last_turn) = (&trial.sim.room.player, trial.turn - 1);
        if self.known.insert((
            last_turn,
            (player.feet / SAME_PLACE).floor().as_ivec3(),
            player.cooldown(),
        )) {
            let earlier = parent.copies.iter().filter(|it| it.turn < before.turn);
            let copies = earlier.chain([before]).cloned().collect();
            let stalled = if last_turn > parent.last_turn + 1 {
                parent.stalled / 2
            } else {
                parent.stalled + STALL_COST
            };
            let is_the_same_hit = (last_turn, seen) == (parent.last_turn, parent.seen);
            let first_turn = if is_the_same_hit { before.turn + 1 } else { 0 };
            let attempt = Attempt { moves, copies, last_turn, seen, stalled, first_turn, tried: 0 };
            self.queue.push((attempt.promise(), Reverse(self.attempts.len())));
            self.attempts.push(attempt);
        }
        None
    }

    /// A player of the true size is hit a little later, by when a dodge or a parry may be over.
    fn holds_without_slack(&mut self, moves: &[Move]) -> bool {
        let is_timed = moves.iter().any(|(_, it)| it.action != Action::Run);
        !is_timed || {
            let mut trial = Trial::clone(&self.attempts[0].copies[0]);
            trial.sim.room.slack = 0.0;
            play(&mut trial, moves, None, &mut self.work_left) == Outcome::Over
        }
    }
}

impl<'a> Attempt<'a> {
    fn promise(&self) -> Promise {
        (i64::from(self.last_turn) - i64::from(self.stalled), Reverse(self.first_turn))
    }

    /// The turns in which a player who reacts after `delay` could do something about the hit.
    fn branching_turns(&self, delay: u32) -> SmallVec<[u32; 24]> {
        let (profile, earliest) = (&self.copies[0].sim.room.player.profile, self.seen + delay);
        // The earliest dodge or parry that still covers the hit is the first to be ready again.
        let covering =
            [profile.dodge_time, profile.parry_time].map(|it| ticks(it).saturating_sub(1));
        let mut leads =
            LEADS.into_iter().chain(covering).filter_map(|it| self.last_turn.checked_sub(it));
        let mut turns = SmallVec::new();
        for turn in leads.next().into_iter().chain([earliest]).chain(leads) {
            if (earliest..=self.last_turn).contains(&turn) && !turns.contains(&turn) {
                turns.push(turn);
            }
        }
        // Whatever comes later, a windup is a reason to move.
        let has_windup = self.copies[0].case.occasion().is_some();
        turns.extend((has_windup && delay < earliest && delay <= self.last_turn).then_some(delay));
        turns.retain(|it| *it >= self.first_turn);
        turns
    }

    /// The fight before `turn` of this route.
    fn at(&mut self, turn: u32, work_left: &mut i64) -> Rc<Trial<'a>> {
        let mut next = self.copies.partition_point(|it| it.turn <= turn);
        let mut trial = Trial::clone(&self.copies[next - 1]);
        while trial.turn < turn {
            step(&mut trial, &self.moves, work_left);
            if trial.turn.is_multiple_of(COPY_INTERVAL) {
                self.copies.insert(next, Rc::new(trial.clone()));
                next += 1;
            }
        }
        Rc::new(trial)
    }
}

/// What the player can begin on the next turn of `trial`. Running comes first, and then what takes no timing.
fn choices<'a>(trial: &'a Trial, ways: &'a [DVec3]) -> impl Iterator<Item = Intent> {
    let player = &trial.sim.room.player;
    let actions = [Action::Run, Action::Jump, Action::Dodge, Action::Block, Action::Parry];
    actions.into_iter().filter(|it| player.can(*it)).flat_map(move |action| {
        let stands = matches!(action, Action::Block | Action::Parry);
        ways.iter()
            .filter(move |way| !stands || **way == DVec3::ZERO)
            .map(move |way| Intent { way: *way, action })
    })
}

fn step(trial: &mut Trial, moves: &[Move], work_left: &mut i64) -> Option<Outcome> {
    *work_left -= 1 + (trial.sim.boss().fight.hazard_count() / HAZARDS_PER_TICK) as i64;
    trial.step(intent_at(moves, trial.turn))
}

/// Plays `trial` to its end, and keeps `copies` of it on the way.
fn play<'a>(
    trial: &mut Trial<'a>,
    moves: &[Move],
    mut copies: Option<&mut Vec<Rc<Trial<'a>>>>,
    work_left: &mut i64,
) -> Outcome {
    loop {
        if let Some(outcome) = step(trial, moves, work_left) {
            return outcome;
        }
        if let Some(copies) = copies.as_mut().filter(|_| trial.turn.is_multiple_of(COPY_INTERVAL)) {
            copies.push(Rc::new(trial.clone()));
        }
    }
}
