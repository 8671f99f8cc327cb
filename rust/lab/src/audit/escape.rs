//! The `unreactable` and `undodgeable` rules, which look for the slowest player who can still escape an attack.

use bosskit_core::Fight;
use bosskit_core::definition::Owner;
use bosskit_core::math::{ground, lift};
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use super::case::{AttackCase, Spot};
use super::evidence::Evidence;
use super::route::{Course, Effort, Move, Moves, intent_at};
use super::trial::Setup;
use super::{Rule, Violation, phase_name};
use crate::{Action, Intent, Profile, TICK, seconds, ticks};

/// Pixels added all round the player, so that no escape depends on the engine's rounding.
pub const SLACK: f64 = 0.25;
/// The pixels to spare with which a route through a pattern is looked for, from the most.
const GAPS: [f64; 5] = [32.0, 16.0, 8.0, 4.0, SLACK];

/// The turns within which the margin of a fair pattern is found. Each search through one takes long.
const PATTERN_PRECISION: u32 = 6;

/// How an attack begins, and the player's best answer to it. Times are seconds from the first sign of the attack.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Escape {
    /// The id of the attack.
    pub attack: String,
    /// The slot of the phase that the boss is in before it.
    #[serde(deserialize_with = "crate::whole_number")]
    pub phase: usize,
    /// The way that the boss faces, along x and z.
    pub facing: DVec2,
    /// Seeds whatever the attack leaves to chance.
    #[serde(deserialize_with = "crate::whole_number")]
    pub seed: u32,
    /// The player's offset from the boss, along x and z.
    pub place: DVec2,
    /// The height of the player's feet above the boss's origin.
    pub height: f64,
    /// When the player first moves.
    pub start: f64,
    /// What the player does from then on.
    pub moves: Vec<TimedMove>,
    /// When the attack and its hazards are over.
    pub end: f64,
}

/// What the player does from one moment until the next move.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TimedMove {
    time: f64,
    /// The direction to run or dodge in, along x and z.
    way: DVec2,
    action: Action,
}

impl Escape {
    /// The player's input on `turn`.
    pub fn intent(&self, turn: u32) -> Intent {
        let as_move = |it: &TimedMove| {
            (
                ticks(it.time),
                Intent { way: lift(it.way.clamp_length_max(1.0), 0.0), action: it.action },
            )
        };
        if turn < ticks(self.start) {
            Intent::default()
        } else {
            intent_at(&Moves::from_iter(self.moves.iter().map(as_move)), turn)
        }
    }

    /// The turn that `fight` is at, if it is making the attack. For the effects of a phase or a rule, those
    /// that a script runs stand in.
    pub fn turn_of(&self, fight: &Fight) -> Option<u32> {
        match fight.find_attack(&self.attack) {
            Some(_) => fight
                .current_attack()
                .filter(|it| it.id == self.attack)
                .map(|_| (fight.attack_time() / TICK).round() as u32),
            None => fight
                .background_timelines()
                .any(|it| matches!(it.owner, Owner::Script(_)))
                .then_some(1),
        }
    }

    fn new<'a>(case: AttackCase<'a>, setup: &Setup<'a>, spot: Spot, moves: &[Move]) -> Self {
        let feet = setup.with_player_at(spot).map_or(DVec3::ZERO, |it| it.room.player.feet);
        let timed = |(turn, it): &Move| TimedMove {
            time: seconds(*turn),
            way: ground(it.way),
            action: it.action,
        };
        Self {
            attack: case.name().to_string(),
            phase: case.slot_before().unwrap_or_default(),
            facing: spot.facing,
            seed: spot.seed,
            place: spot.place,
            height: feet.y - setup.boss_position().y,
            start: moves.first().map_or(0.0, |(turn, _)| seconds(*turn)),
            moves: moves.iter().map(timed).collect(),
            end: case.begin(setup, spot).map_or(0.0, |mut trial| {
                while trial.step(intent_at(moves, trial.turn)).is_none() || !trial.is_over() {}
                seconds(trial.turn)
            }),
        }
    }
}

/// What the search has found out about one case.
#[derive(Clone, Debug)]
pub enum Escapes {
    /// The attack did not begin, or the player had nowhere to stand.
    Untried,
    /// It does not hit a standing player.
    Harmless,
    /// It does. This is how things are where it is hardest to escape.
    Hardest(Box<Hardest>),
}

#[derive(Clone, Debug)]
pub struct Hardest {
    pub spot: Spot,
    /// The most turns that the player may take to react, if there is any escape.
    pub delay: Option<u32>,
    /// The route of that player, or else the one that gets farthest.
    pub moves: Moves,
    pub escape: Escape,
    /// For a pattern that is fair: the pixels to spare on each side at the narrowest point of the widest route.
    pub gap: Option<f64>,
}

impl Hardest {
    /// The milliseconds that are left after the player's reaction time.
    pub fn margin(&self, profile: &Profile) -> Option<f64> {
        Some(((seconds(self.delay?) - profile.reaction_time) * 1000.0).round() + 0.0)
    }

    pub fn is_fair(&self, profile: &Profile) -> bool {
        self.delay.is_some_and(|it| it >= ticks(profile.reaction_time))
    }
}

/// Whether the player has an escape from each spot, of which `first` is the likeliest to have none.
pub fn is_fair(case: AttackCase, first: Option<Spot>) -> bool {
    let reaction = ticks(case.arena.profile.reaction_time);
    let Some(setup) = case.set_up(&case.arena.stage).filter(|_| is_searched(case)) else {
        return true;
    };
    let spots = case.spots();
    let likeliest = spots.iter().filter(|it| first.is_some_and(|first| first.seed == it.seed));
    let mut courses =
        likeliest.chain(&spots).filter_map(|it| Course::of(case.begin(&setup, *it)?, SLACK));
    courses.all(|it| it.search(reaction, Effort::Full).is_clear)
}

fn is_searched(case: AttackCase) -> bool {
    case.may_hurt() && case.arena.model().why_unplaced(case.attack()).is_none()
}

impl Escapes {
    pub fn of(case: AttackCase) -> Self {
        if !is_searched(case) {
            return Self::Harmless;
        }
        let Some(setup) = case.set_up(&case.arena.stage) else { return Self::Untried };
        let (reaction, spots) = (ticks(case.arena.profile.reaction_time), case.spots());
        let mut courses = Vec::from_iter(
            spots.iter().filter_map(|it| Some((*it, Course::of(case.begin(&setup, *it)?, SLACK)))),
        );
        if courses.is_empty() {
            return Self::Untried;
        }
        // The spot that is hit soonest is the likeliest to be the hardest, which spares the others most of the search.
        courses.sort_by_key(|(_, it)| it.as_ref().map(Course::longest_delay));
        let (mut hardest, mut is_a_pattern) = (None::<(Spot, Option<u32>, Moves)>, false);
        for (spot, course) in courses.iter().filter_map(|(spot, it)| Some((*spot, it.as_ref()?))) {
            let most =
                hardest.as_ref().map_or(Some(course.longest_delay()), |(_, delay, _)| *delay);
            let Some(most) = most else { break };
            let (delay, found) = longest_delay(course, most, reaction);
            is_a_pattern |= course.is_a_pattern;
            if hardest.as_ref().is_none_or(|(_, least, _)| delay < *least) {
                hardest = Some((spot, delay, found.moves));
            }
        }
        let Some((spot, delay, moves)) = hardest else { return Self::Harmless };
        let gap = (is_a_pattern && delay >= Some(reaction))
            .then(|| narrowest_gap(case, &setup, &spots, reaction));
        Self::Hardest(Box::new(Hardest {
            spot,
            delay,
            escape: Escape::new(case, &setup, spot, &moves),
            moves,
            gap,
        }))
    }

    pub fn hardest(&self) -> Option<&Hardest> {
        if let Self::Hardest(it) = self { Some(it) } else { None }
    }
}

/// The longest reaction time, up to `most` turns, at which there is a route, and that route. What
/// decides a verdict gets the full effort: the player's own `reaction`, and none at all.
fn longest_delay(course: &Course, most: u32, reaction: u32) -> (Option<u32>, super::route::Found) {
    let slowest = course.search(most, if most == reaction { Effort::Full } else { Effort::Quick });
    if slowest.is_clear {
        return (Some(most), slowest);
    }
    let mut failing = most;
    let mut best = (reaction.min(most), course.search(reaction.min(most), Effort::Full));
    if !best.1.is_clear && best.0 > 0 {
        (failing, best) = (best.0, (0, course.search(0, Effort::Full)));
    }
    if !best.1.is_clear {
        return (None, best.1);
    }
    let precision = if course.is_a_pattern && best.0 >= reaction { PATTERN_PRECISION } else { 1 };
    while failing > best.0 + precision {
        let middle = best.0.midpoint(failing);
        match course.search(middle, Effort::Quick) {
            found if found.is_clear => best = (middle, found),
            _ => failing = middle,
        }
    }
    (Some(best.0), best.1)
}

/// The widest of [`GAPS`] that leaves a route from each of `spots`.
fn narrowest_gap<'a>(
    case: AttackCase<'a>,
    setup: &Setup<'a>,
    spots: &[Spot],
    reaction: u32,
) -> f64 {
    let has_route = |spot: &Spot, gap: f64| {
        let trial = case.begin(setup, *spot).map(|mut it| {
            // Touching the boss is no part of its pattern.
            it.sim.room.exposure = crate::sim::Exposure::Attacks;
            it
        });
        trial
            .and_then(|it| Course::of(it, gap))
            .is_none_or(|it| it.search(reaction, Effort::Quick).is_clear)
    };
    let narrower = |gap: f64, spot| {
        GAPS.into_iter()
            .find(|it| *it == SLACK || (*it <= gap && has_route(spot, *it)))
            .unwrap_or(SLACK)
    };
    spots.iter().fold(GAPS[0], narrower)
}

/// The worst of what `results` say about the cases of one attack, if that is unfair.
pub fn violation<'a>(
    results: impl Iterator<Item = (AttackCase<'a>, &'a Escapes)>,
) -> Option<Violation> {
    let unfair = results.filter_map(|(case, it)| {
        Some((case, it.hardest().filter(|it| !it.is_fair(&case.arena.profile))?))
    });
    let (case, hardest) = unfair.min_by_key(|(_, it)| it.delay)?;
    let (profile, combo) =
        (&case.arena.profile, if case.is_combo { ", with its follow-ups" } else { "" });
    let place = format!(
        "From {} in {}{combo}",
        case.arena.distance(hardest.spot.place.length()),
        phase_name(case.phase())
    );
    let (rule, how) = match hardest.delay.zip(hardest.margin(profile)) {
        None => (
            Rule::Undodgeable,
            format!("{place}, no {} avoids it, however early it starts.", moves_of(profile)),
        ),
        Some((delay, margin)) => {
            let (start, late) = (seconds(delay) * 1000.0, -margin);
            let when = match hardest.moves.first().is_some_and(|(turn, _)| *turn == delay)
                && hardest.moves.len() == 1
            {
                true => format!("the last escape starts at {start:.0} ms"),
                false => format!(
                    "every escape takes a move within {start:.0} ms of seeing what it avoids"
                ),
            };
            (
                Rule::Unreactable,
                format!("{place}, {when}, which is {late} ms before the player can react."),
            )
        }
    };
    let evidence = Evidence::Attack {
        index: case.index,
        is_combo: case.is_combo,
        spot: hardest.spot,
        moves: hardest.moves.clone(),
        is_in_the_level: true,
    };
    Some(Violation { rule, how, evidence })
}

/// The moves that the player has, such as "run, jump or dodge".
fn moves_of(profile: &Profile) -> String {
    let moves = [
        ("run", true),
        ("jump", profile.jump_height > 0.0),
        ("dodge", profile.dodge_time > 0.0),
        ("block", profile.can_block),
        ("parry", profile.parry_time > 0.0),
    ];
    let names =
        Vec::from_iter(moves.into_iter().filter(|(_, has)| *has).map(|(name, _)| name)).join(", ");
    names.rsplit_once(", ").map_or(names.clone(), |(most, last)| format!("{most} or {last}"))
}
