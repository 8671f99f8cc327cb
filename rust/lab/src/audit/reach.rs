//! The `whiffs` and `safe_spot` rules, which find where attacks miss a player who stands still.

use bosskit_core::definition::{Action, Attack, Occasion, StrikeKind};
use bosskit_core::fight::State;
use bosskit_core::math::Span;
use bosskit_core::spec::{AimAt, AttackIndex, Goal};

use super::linspace;
use super::test_arena::TestArena;
use super::trial::{AttackCase, Outcome, is_harmful};
use crate::{Intent, TICK, ticks};

/// How many distances are tried across a range, and how many bisections then find an edge.
const DISTANCES: u32 = 17;
const BISECTIONS: u32 = 16;
/// How many distances are tried for a safe spot, and the seconds that the player stays at each.
const SPOTS: u32 = 5;
const WATCH_TIME: f64 = 120.0;
/// The share of that time for which the boss must be within the player's reach.
const IN_REACH: f64 = 0.25;

/// The longest stretch of the case's range over which it hits a standing player.
pub fn hitting_range(case: AttackCase) -> Option<Span> {
    let range = case.range()?;
    // Where its `only_if` keeps the attack from being picked, it cannot miss.
    let hits = |distance| {
        let mut sides = case.sides_at(distance).peekable();
        let hit = |place| {
            case.begin_at(place)
                .is_some_and(|mut it| it.finish(|_| Intent::default()) == Outcome::Hit)
        };
        sides.peek().is_none() || sides.any(hit)
    };
    let tried: Vec<_> =
        linspace(range.min, range.max, DISTANCES).map(|it| (it, hits(it))).collect();
    let longest =
        tried.split(|(_, hit)| !hit).filter(|run| !run.is_empty()).max_by_key(|run| run.len())?;
    let gap = range.length() / f64::from(DISTANCES - 1);
    let edge = |mut inside: f64, mut outside: f64| {
        for _ in 0..if inside == outside { 0 } else { BISECTIONS } {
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

/// Whether the attack aims at the player. A trap does not, nor does what goes by anchors or a fixed angle.
fn is_aimed(case: AttackCase) -> bool {
    let attack = case.attack();
    let is_blind = attack.effects.iter().any(|effect| match &effect.action {
        Action::Emit(emit) => emit.hazard.is_trap() || emit.spec.aim == AimAt::Fixed,
        Action::Move(it) => {
            matches!(it.spec.goal, Goal::Anchor | Goal::Arena)
                || (it.spec.goal == Goal::Path && !it.spec.place.anchors.is_empty())
        }
        Action::Aim(aim) => aim.aim == AimAt::Fixed,
        _ => false,
    });
    let is_aimed = !is_blind && !attack.spec.steered;
    let is_chosen = case.occasion == Occasion::Opening || case.is_picked();
    is_aimed && is_chosen && case.is_a_threat()
}

/// Each case of `id` that misses somewhere, with its range and the part of that where it hits.
pub fn misses<'a>(
    arena: &'a TestArena,
    id: &'a str,
) -> impl Iterator<Item = (AttackCase<'a>, Span, Option<Span>)> + 'a {
    let aimed = AttackCase::all_of(arena, id)
        .filter(|case| is_aimed(*case) && super::picking::is_level(*case));
    let tested = aimed.filter_map(|case| Some((case, case.range()?, hitting_range(case))));
    tested.filter(|(_, range, hits)| hits.is_none_or(|hits| hits.length() < range.length() - 0.01))
}

pub fn whiffs(arena: &TestArena, id: &str) -> Option<String> {
    let (case, range, hits) = misses(arena, id).next()?;
    let between =
        |span: Span| format!("from {} to {}", arena.distance(span.min), arena.distance(span.max));
    let picked = match case.is_cast() {
        true => format!("Gems cast it at any distance, here {}", between(range)),
        false => format!("It is picked {}", between(range)),
    };
    Some(match hits {
        Some(hits) => format!("{picked}, but hits a standing player only {}.", between(hits)),
        None => format!("{picked}, but never hits a standing player."),
    })
}

pub fn safe_spot(arena: &TestArena, slot: usize) -> Option<String> {
    if !arena.def.traits.auto_attack || arena.def.phase(slot).attacks.is_empty() {
        return None;
    }
    // An attack whose script does the work may hit anywhere.
    let is_scripted = |attack: &Attack| attack.strikes().any(|it| it.kind == StrikeKind::Nothing);
    if AttackCase::all_in(arena, slot).map(AttackCase::attack).any(is_scripted) {
        return None;
    }
    // Favour each attack in turn, as random picks might skip the only one that reaches.
    let attacks = &arena.def.phase(slot).attacks;
    let farthest = arena.striking_distance() - 1.0;
    let distance = linspace(arena.min_distance().min(farthest), farthest, SPOTS)
        .find(|it| attacks.iter().all(|favourite| is_safe(arena, slot, *it, *favourite)))?;
    Some(format!(
        "A player who keeps {} away can strike it, and is not hit in {WATCH_TIME} s, whichever attack it favours.",
        arena.distance(distance)
    ))
}

/// Whether a player is never hit who follows the boss at `distance`, strikes, and stands through
/// its attacks. The strikes do no damage, so that the phase does not change.
fn is_safe(arena: &TestArena, slot: usize, distance: f64, favourite: AttackIndex) -> bool {
    let (mut sim, mut in_reach) = (arena.start_fight(&arena.autonomous, slot, distance), 0);
    (sim.player.profile.attack_damage, sim.favourite) = (0.0, Some(favourite));
    let stride = arena.profile.speed * TICK;
    for _ in 0..ticks(WATCH_TIME) {
        sim.step_boss();
        if sim.hits.iter().any(is_harmful) {
            return false;
        }
        let offset = (sim.boss - sim.feet).with_y(0.0);
        let is_free = matches!(sim.fight.state(), State::Idle | State::Chase | State::Disengage);
        let strides = if is_free { (offset.length() - distance) / stride } else { 0.0 };
        let way = offset.normalize_or_zero() * strides.clamp(-1.0, 1.0);
        sim.step_player(Intent { way, dodge: false, strike: strides.abs() <= 1.0 });
        in_reach += u32::from(sim.player.reaches(sim.boss - sim.feet, &sim.fight));
    }
    f64::from(in_reach) > f64::from(ticks(WATCH_TIME)) * IN_REACH
}
