//! The `unreactable` and `undodgeable` rules, which look for the slowest player who can still escape an attack.

use bosskit_core::math::ground;
use glam::DVec3;

use super::Violation;
use super::case::AttackCase;
use super::escape::{Escape, Escapes, Hardest, SLACK, TimedMove};
use super::evidence::Evidence;
use super::moves::{Move, Moves, intent_at};
use super::route::{Course, Effort, Found};
use super::spot::Spot;
use super::trial::Setup;
use crate::sim::Exposure;
use crate::{Profile, Rule, phase_name, seconds, ticks};

/// The pixels to spare with which a route through a pattern is looked for, from the most.
const GAPS: [f64; 5] = [32.0, 16.0, 8.0, 4.0, SLACK];

/// The turns within which the margin of a fair pattern is found. Each search through one takes long.
const PATTERN_PRECISION: u32 = 6;

impl<'a> AttackCase<'a> {
    /// What the search for escapes finds. It runs once.
    pub fn escapes(self) -> &'a Escapes {
        self.entry().escapes[usize::from(self.is_combo)].get_or_init(|| Escapes::of(self))
    }
}

impl Escape {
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
}

/// The longest reaction time, up to `most` turns, at which there is a route, and that route. What
/// decides a verdict gets the full effort: the player's own `reaction`, and none at all.
fn longest_delay(course: &Course, most: u32, reaction: u32) -> (Option<u32>, Found) {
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
            it.sim.room.exposure = Exposure::Attacks;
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
    spots.iter().fold(GAPS[0], narrower).floor()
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
