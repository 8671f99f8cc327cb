//! `whiffs` and `safe_spot`: where attacks fail to reach a player who does not avoid them.

use bosskit_core::definition::{Kind, Occasion};
use bosskit_core::fight::State;
use bosskit_core::math::Span;
use bosskit_core::spec::AttackIndex;

use super::bench::Bench;
use super::spread;
use super::trial::{Case, Verdict, is_felt};
use crate::{Intent, TICK, ticks};

/// The distances that are tried across a band, and the halvings that then find an edge.
const DISTANCES: u32 = 17;
const HALVINGS: u32 = 16;
/// The distances that are tried for a safe spot, and the seconds that each is kept for.
const SPOTS: u32 = 5;
const VIGIL: f64 = 120.0;
/// The share of that time for which the boss has to be in reach.
const IN_REACH: f64 = 0.25;

/// The longest stretch of the case's range over which it hits a standing player.
pub fn hitting_range(bench: &Bench, case: Case) -> Option<Span> {
    let range = case.range(bench)?;
    let hits = |distance| {
        case.begin(bench, distance)
            .is_some_and(|mut it| it.finish(|_| Intent::default()) == Verdict::Hit)
    };
    let tried: Vec<_> = spread(range.min, range.max, DISTANCES).map(|it| (it, hits(it))).collect();
    let longest =
        tried.split(|(_, hit)| !hit).filter(|run| !run.is_empty()).max_by_key(|run| run.len())?;
    let gap = range.length() / f64::from(DISTANCES - 1);
    let edge = |mut inside: f64, mut outside: f64| {
        for _ in 0..if inside == outside { 0 } else { HALVINGS } {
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

/// Whether it is meant for where the player stands. A trap waits, and a pass along anchors has its own way.
pub fn is_aimed(bench: &Bench, case: Case) -> bool {
    let attack = case.attack(bench);
    let is_aimed = match &attack.kind {
        Kind::Trap { .. } => false,
        Kind::FlyPass { anchors, .. } => anchors.is_empty(),
        _ => !attack.steered,
    };
    let is_chosen = case.occasion == Occasion::Opening
        || (case.occasion == Occasion::Picked && (attack.weight > 0.0 || case.is_cast(bench)));
    is_aimed && is_chosen && case.is_a_threat(bench)
}

/// Each case of `id` that misses somewhere in its range, with where it hits.
pub fn misses<'a>(
    bench: &'a Bench,
    id: &'a str,
) -> impl Iterator<Item = (Case, Span, Option<Span>)> + 'a {
    let aimed = Case::all_of(bench, id)
        .filter(|case| is_aimed(bench, *case) && super::picking::is_level(bench, *case));
    let tested =
        aimed.filter_map(|case| Some((case, case.range(bench)?, hitting_range(bench, case))));
    tested.filter(|(_, range, hits)| hits.is_none_or(|hits| hits.length() < range.length() - 0.01))
}

pub fn whiffs(bench: &Bench, id: &str) -> Option<String> {
    let (case, range, hits) = misses(bench, id).next()?;
    let between =
        |span: Span| format!("from {} to {}", bench.distance(span.min), bench.distance(span.max));
    let picked = match case.is_cast(bench) {
        true => format!("Gems cast it at any distance, here {}", between(range)),
        false => format!("It is picked {}", between(range)),
    };
    Some(match hits {
        Some(hits) => format!("{picked}, but hits a standing player only {}.", between(hits)),
        None => format!("{picked}, but never hits a standing player."),
    })
}

pub fn safe_spot(bench: &Bench, slot: usize) -> Option<String> {
    if !bench.def.traits.auto_attack || bench.def.phase(slot).attacks.is_empty() {
        return None;
    }
    // An attack whose script does the work may hit anywhere.
    let is_scripted =
        |case: &Case| case.attack(bench).kind.is_melee() && case.attack(bench).volume.is_none();
    if Case::all_in(bench, bench.def.phase(slot)).iter().any(is_scripted) {
        return None;
    }
    // Left to its dice, the boss might just not pick the one attack that reaches.
    let favourites = &bench.def.phase(slot).attacks;
    let farthest = bench.striking_distance() - 1.0;
    let distance = spread(bench.touching().min(farthest), farthest, SPOTS)
        .find(|it| favourites.iter().all(|favourite| is_safe(bench, slot, *it, *favourite)))?;
    Some(format!(
        "A player who keeps {} away can strike it, and is not hit in {VIGIL} s, whichever attack it favours.",
        bench.distance(distance)
    ))
}

/// The player strikes whenever it is at its distance, follows the boss between attacks, and stands
/// through them. Its strikes do no damage, so that the phase stays.
fn is_safe(bench: &Bench, slot: usize, distance: f64, favourite: AttackIndex) -> bool {
    let (mut sim, mut in_reach) = (bench.stage(&bench.lively, slot, distance), 0);
    (sim.player.profile.attack_damage, sim.favourite) = (0.0, Some(favourite));
    let stride = bench.profile.speed * TICK;
    for _ in 0..ticks(VIGIL) {
        sim.step_boss();
        if sim.hits.iter().any(is_felt) {
            return false;
        }
        let offset = (sim.boss - sim.feet).with_y(0.0);
        let is_free = matches!(sim.fight.state(), State::Idle | State::Chase | State::Disengage);
        let strides = if is_free { (offset.length() - distance) / stride } else { 0.0 };
        let way = offset.normalize_or_zero() * strides.clamp(-1.0, 1.0);
        sim.step_player(Intent { way, dodge: false, strike: strides.abs() <= 1.0 });
        in_reach += u32::from(sim.player.reaches(sim.boss - sim.feet, &sim.fight));
    }
    f64::from(in_reach) > f64::from(ticks(VIGIL)) * IN_REACH
}
