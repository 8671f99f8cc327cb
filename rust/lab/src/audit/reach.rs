//! The `whiffs` and `safe_spot` rules, which find where attacks miss a player who stands still.

use bosskit_core::definition::{Action as Effect, Occasion};
use bosskit_core::fight::State;
use bosskit_core::math::Span;
use bosskit_core::spec::{AimAt, AttackIndex, Goal, Origin};
use glam::DVec2;

use super::case::AttackCase;
use super::evidence::{Conduct, Evidence};
use super::spot::Spot;
use super::test_arena::{TestArena, Variant};
use super::trial::{Outcome, Setup, is_harmful};
use super::{Rule, Violation, linspace};
use crate::sim::Exposure;
use crate::{Action, Intent, Sim, TICK, ticks};

/// How many distances are tried across a range, and the pixels within which an edge is then found.
const DISTANCES: u32 = 17;
const PRECISION: f64 = 0.005;
/// How many distances are tried for a safe spot, and the seconds that the player stays at each.
const SPOTS: u32 = 5;
const WATCH_TIME: f64 = 120.0;
/// The share of that time for which the boss must be within the player's reach.
const IN_REACH: f64 = 0.25;

impl AttackCase<'_> {
    /// The longest stretch of its range over which it hits a standing player. It is looked for once.
    pub fn hitting_range(self) -> Option<Span> {
        let has_range =
            self.is_a_threat() && self.occasion().is_some_and(|it| it != Occasion::Relocation);
        *self.entry().hitting_range.get_or_init(|| has_range.then(|| hitting_range(self))?)
    }
}

/// The longest stretch of the case's range over which it hits a standing player on open ground.
fn hitting_range(case: AttackCase) -> Option<Span> {
    let (range, setup) = (case.range()?, case.set_up(case.arena.open_ground())?);
    // Where its `only_if` keeps the attack from being picked, it cannot miss.
    let hits = |distance| {
        let mut sides = case.sides_at(distance, DVec2::X).peekable();
        let hit = |spot| {
            case.begin(&setup, spot).is_some_and(|mut trial| {
                trial.sim.room.exposure =
                    if case.moves_a_harmful_body() { Exposure::All } else { Exposure::Attacks };
                trial.finish(|_| Intent::default()) != Outcome::Over
            })
        };
        sides.peek().is_none() || sides.any(hit)
    };
    let tried: Vec<_> =
        linspace(range.min, range.max, DISTANCES).map(|it| (it, hits(it))).collect();
    let longest =
        tried.split(|(_, hit)| !hit).filter(|run| !run.is_empty()).max_by_key(|run| run.len())?;
    let gap = range.length() / f64::from(DISTANCES - 1);
    let edge = |mut inside: f64, mut outside: f64| {
        while (inside - outside).abs() > PRECISION.max(inside * f64::EPSILON * 4.0) {
            let middle = inside.midpoint(outside);
            *if hits(middle) { &mut inside } else { &mut outside } = middle;
        }
        inside
    };
    let (first, last) = (longest[0].0, longest[longest.len() - 1].0);
    Some(Span::new(
        edge(first, (first - gap).max(range.min)),
        edge(last, (last + gap).min(range.max)),
    ))
}

/// Whether the attack aims at the player. A trap does not, nor does what goes by anchors, a fixed angle or chance.
fn is_aimed(case: AttackCase) -> bool {
    let attack = case.attack();
    let is_blind = attack.effects.iter().any(|effect| match &effect.action {
        Effect::Emit(emit) => {
            let spec = &emit.spec;
            emit.hazard.is_trap()
                || spec.aim == AimAt::Fixed
                || spec.angle_jitter + spec.speed_jitter + spec.place.scatter > 0.0
                || matches!(spec.origin, Origin::Anchor | Origin::Arena)
        }
        Effect::Move(it) => {
            matches!(it.spec.goal, Goal::Anchor | Goal::Arena)
                || (it.spec.goal == Goal::Path && !it.spec.place.anchors.is_empty())
        }
        Effect::Aim(aim) => aim.aim == AimAt::Fixed,
        _ => false,
    });
    let is_known = !attack.spec.steered && case.arena.model().why_unplaced(attack).is_none();
    let is_chosen = case.occasion() == Some(Occasion::Opening) || case.is_picked();
    !is_blind && is_known && is_chosen && case.is_a_threat()
}

/// Each case of `id` that misses somewhere, with its range and the part of that where it hits.
pub fn misses<'a>(
    arena: &'a TestArena,
    id: &str,
) -> impl Iterator<Item = (AttackCase<'a>, Span, Option<Span>)> + use<'a> {
    let aimed =
        arena.cases_of(id).filter(|case| is_aimed(*case) && super::picking::is_level(*case, 0.0));
    let tested = aimed.filter_map(|case| Some((case, case.range()?, case.hitting_range())));
    tested.filter(|(_, range, hits)| hits.is_none_or(|hits| hits.length() < range.length() - 0.01))
}

pub fn whiffs(arena: &TestArena, id: &str) -> Option<Violation> {
    let (case, range, hits) = misses(arena, id).next()?;
    let between =
        |span: Span| format!("from {} to {}", arena.distance(span.min), arena.distance(span.max));
    let picked = match case.is_cast() {
        true => format!("Gems cast it at any distance, here {}", between(range)),
        false => format!("It is picked {}", between(range)),
    };
    let (how, distance) = match hits {
        Some(hits) => (
            format!("{picked}, but hits a standing player only {}.", between(hits)),
            if hits.max < range.max {
                range.max.min(hits.max + range.length() / f64::from(DISTANCES - 1))
            } else {
                range.min
            },
        ),
        None => (format!("{picked}, but never hits a standing player."), range.middle()),
    };
    let spot = case.sides_at(distance, DVec2::X).next().unwrap_or(Spot::ahead(distance));
    let evidence = Evidence::Attack {
        index: case.index,
        is_combo: false,
        spot,
        moves: Default::default(),
        is_in_the_level: false,
    };
    Some(Violation { rule: Rule::Whiffs, how, evidence })
}

pub fn safe_spot(arena: &TestArena, slot: usize) -> Option<Violation> {
    let attacks = &arena.def.phase(slot).attacks;
    // An attack that the lab cannot run may hit anywhere.
    let is_unknown = |case: AttackCase| {
        arena.model().why_unchecked(case.attack()).is_some() && !case.is_a_threat()
            || arena.model().why_unplaced(case.attack()).is_some()
    };
    if !arena.def.traits.auto_attack || attacks.is_empty() || arena.cases_in(slot).any(is_unknown) {
        return None;
    }
    let (setup, farthest) = (
        Setup::new(arena, &arena.stage, Variant::Autonomous, slot),
        arena.striking_distance(slot) - 1.0,
    );
    // Favour each attack in turn, as random picks might skip the only one that reaches.
    let is_safe_from_all = |distance: &f64| {
        [None]
            .into_iter()
            .chain(attacks.iter().copied().map(Some))
            .all(|it| is_safe(&setup, *distance, it))
    };
    let distance =
        linspace(arena.min_distance(slot).min(farthest), farthest, SPOTS).find(is_safe_from_all)?;
    let how = format!(
        "A player who keeps {} away can strike it, and is not hit in {WATCH_TIME} s, whichever attack it favours.",
        arena.distance(distance)
    );
    Some(Violation {
        rule: Rule::SafeSpot,
        how,
        evidence: Evidence::Fight { slot, player: Conduct::Follows(distance) },
    })
}

/// The whole fight, with the player at `distance` on whichever side has room.
pub fn fight_from<'a>(setup: &Setup<'a>, distance: f64) -> Option<Sim<'a>> {
    let spots =
        [1.0, -1.0].map(|side| Spot { facing: DVec2::X * side, ..Spot::ahead(distance * side) });
    Some(spots.into_iter().find_map(|it| setup.with_player_at(it))?.with_summons())
}

/// The input of a player who follows the boss at `distance`, strikes, and stands through its attacks.
pub fn follow(sim: &Sim, distance: f64) -> Intent {
    let (boss, player) = (sim.boss(), &sim.room.player);
    let offset = (boss.position - player.feet).with_y(0.0);
    let is_free = matches!(boss.fight.state(), State::Idle | State::Chase | State::Disengage);
    let strides =
        if is_free { (offset.length() - distance) / (player.profile.speed * TICK) } else { 0.0 };
    let action = if strides.abs() <= 1.0 { Action::Attack } else { Action::Run };
    Intent { way: offset.normalize_or_zero() * strides.clamp(-1.0, 1.0), action }
}

/// Whether such a player is never hit. The strikes do no damage, so that the phase does not change.
fn is_safe(setup: &Setup, distance: f64, favourite: Option<AttackIndex>) -> bool {
    let (Some(mut sim), mut in_reach) = (fight_from(setup, distance), 0) else { return false };
    (sim.room.player.profile.attack_damage, sim.room.favourite) = (0.0, favourite);
    for _ in 0..ticks(WATCH_TIME) {
        sim.step_fighters();
        if sim.room.hits.iter().any(|it| is_harmful(&it.hit)) || sim.room.player.has_fallen {
            return false;
        }
        sim.step_player(follow(&sim, distance));
        let (player, body) = (&sim.room.player, sim.boss().as_opponent().body());
        in_reach +=
            u32::from(player.reaches(body) && player.has_a_way_to(body.core, sim.room.stage));
    }
    f64::from(in_reach) > f64::from(ticks(WATCH_TIME)) * IN_REACH
}
