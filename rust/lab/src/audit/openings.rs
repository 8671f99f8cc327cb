//! The `no_punish_window` and `stun_lock` rules, which check that the player gets a turn.

use bosskit_core::damage::Hit;
use bosskit_core::definition::{Carrier, Occasion, Phase, Strike, StrikeKind};
use bosskit_core::math::Span;

use super::case::AttackCase;
use super::evidence::{Conduct, Evidence};
use super::reach::fight_from;
use super::test_arena::{TestArena, Variant};
use super::trial::Setup;
use super::{Rule, Violation, linspace, phase_name};
use crate::{Intent, ticks};

/// The farthest, in pixels, that a player is assumed to stand from a ranged attack.
const MAX_WAITING_DISTANCE: f64 = 640.0;
/// The stuns in a row that make a lock, the seconds to watch, and how many distances to try.
const STUNS_IN_A_LOCK: u32 = 3;
const WATCH_TIME: f64 = 90.0;
const DISTANCES: u32 = 3;

/// A chance to strike: the seconds that it lasts, and the seconds that the player needs.
#[derive(Clone, Copy)]
pub struct Opening<'a> {
    /// The attack whose recovery this is, or `None` for a punish window.
    pub case: Option<AttackCase<'a>>,
    pub lasts: f64,
    pub needs: f64,
}

/// The phase's opening with the most time to spare.
pub fn best_opening(arena: &TestArena, slot: usize) -> Option<Opening<'_>> {
    let (phase, profile) = (arena.def.phase(slot), &arena.profile);
    let is_used = |case: &AttackCase| match case.occasion() {
        Some(Occasion::Picked) => case.is_picked(),
        Some(Occasion::FollowUp) => true,
        Some(Occasion::Relocation) => {
            phase.spec.relocation.landing_attack == Some(case.attack().index)
                && phase.spec.relocation.relocate_interval > 0.0
        }
        Some(Occasion::Opening | Occasion::Shift | Occasion::Rule) | None => false,
    };
    let recoveries: Vec<_> = arena
        .cases_in(slot)
        .filter(is_used)
        .map(|case| {
            // The dodge that avoids the attack can be towards the boss, and another can be away from it.
            let dodge = if profile.dodge_time > 0.0 { profile.dodge_distance } else { 0.0 };
            let run = (waiting_distance(case) - arena.striking_distance(slot) - dodge).max(0.0)
                / profile.speed;
            let lasts = case.attack().times[2] * phase.spec.recover_scale;
            Opening { case: Some(case), lasts, needs: 2.0 * run + profile.attack_time }
        })
        .collect();
    let punish =
        |needs| Opening { case: None, lasts: phase.punish_window(None, None).length(), needs };
    let after_fatigue = recoveries.iter().filter(|_| phase.spec.rhythm.fatigue_attacks > 0);
    let after_fatigue =
        after_fatigue.map(|it| Opening { lasts: it.lasts + punish(0.0).lasts, ..punish(it.needs) });
    // A player who has just dealt the break damage is already beside the boss.
    let breaks =
        (f64::MIN_POSITIVE..health_in(arena, phase)).contains(&phase.spec.rhythm.break_damage);
    let after_break = (breaks && !recoveries.is_empty()).then(|| punish(profile.attack_time));
    let openings = recoveries.iter().copied().chain(after_fatigue).chain(after_break);
    openings.max_by(|a, b| (a.lasts - a.needs).total_cmp(&(b.lasts - b.needs)))
}

/// Whether the boss hovers above the player's reach, as it then does in every opening too.
pub fn is_overhead(arena: &TestArena, slot: usize) -> bool {
    let hover = arena.def.phase(slot).spec.relocation.hover_height;
    arena.def.plane.has_height() && hover > arena.profile.highest_reach()
}

pub fn no_punish_window(arena: &TestArena, slot: usize) -> Option<Violation> {
    let evidence = Evidence::Fight { slot, player: Conduct::Plays };
    Some(Violation { rule: Rule::NoPunishWindow, how: why_no_opening(arena, slot)?, evidence })
}

fn why_no_opening(arena: &TestArena, slot: usize) -> Option<String> {
    if is_overhead(arena, slot) {
        return Some("It hovers above the reach of the player, with any jump.".to_owned());
    }
    let Opening { case, lasts, needs } =
        best_opening(arena, slot).filter(|it| it.lasts < it.needs)?;
    let what = case.map_or("the punish window".to_owned(), |case| {
        format!("the recovery of {}", case.attack().id)
    });
    Some(format!(
        "Its best opening is {what}, of {lasts:.2} s, and the player needs {needs:.2} s to reach the boss, strike and get clear."
    ))
}

/// Where a player stands to avoid the attack: just outside a swing or a blast, and otherwise in the
/// middle of the attack's range.
fn waiting_distance(case: AttackCase) -> f64 {
    let (attack, radius) = (case.attack(), case.arena.profile.radius);
    let reach = |strike: &Strike| match strike.kind {
        StrikeKind::Circle { radius } if !strike.carrier.is_some_and(Carrier::is_flight) => {
            Some(radius + strike.offset.x)
        }
        _ => Some(strike.coverage()?.forward.max),
    };
    let farthest = attack.strikes().filter_map(reach).reduce(f64::max);
    farthest.map_or_else(
        || waiting_range(case).map_or(0.0, |it| it.min.midpoint(it.max)),
        |it| it + radius,
    )
}

/// The part of the attack's range in which a player is assumed to stand.
fn waiting_range(case: AttackCase) -> Option<Span> {
    case.range().map(|it| Span::new(it.min, it.max.min(MAX_WAITING_DISTANCE).max(it.min)))
}

/// The health that the boss loses in this moveset. Break damage is counted anew in each moveset.
fn health_in(arena: &TestArena, phase: &Phase) -> f64 {
    let from = arena.def.phase(phase.moveset).entry.health_ratio.unwrap_or(1.0);
    let later =
        arena.def.phases_after(phase.moveset).iter().filter(|it| it.moveset != phase.moveset);
    let to = later.filter_map(|it| it.entry.health_ratio).next().unwrap_or(0.0);
    (from - to) * arena.def.traits.max_health
}

pub fn stun_lock(arena: &TestArena, id: &str) -> Option<Violation> {
    let mut cases = arena
        .cases_of(id)
        .filter(|case| case.occasion().is_some() && case.roots() && case.is_a_threat());
    let (case, distance) = cases.find_map(|case| {
        let range = waiting_range(case).filter(|_| arena.def.traits.auto_attack)?;
        let setup = Setup::new(arena, &arena.stage, Variant::Autonomous, case.slot());
        Some((
            case,
            linspace(range.min, range.max, DISTANCES).find(|at| chains(case, &setup, *at))?,
        ))
    })?;
    let how = format!(
        "In {}, it can root the player {STUNS_IN_A_LOCK} times in a row with at most a reaction time in between.",
        phase_name(case.phase())
    );
    let evidence = Evidence::Fight {
        slot: case.slot(),
        player: Conduct::Stands(distance, case.attack().index),
    };
    Some(Violation { rule: Rule::StunLock, how, evidence })
}

/// Whether the attack chains into a stun lock in the worst case, when the boss picks it every time.
fn chains(case: AttackCase, setup: &Setup, distance: f64) -> bool {
    let (Some(mut sim), index) = (fight_from(setup, distance), case.attack().index) else {
        return false;
    };
    sim.room.favourite = Some(index);
    let (mut links, mut includes_attack, mut free_for, mut is_new_attack) =
        (0, false, u32::MAX, false);
    for _ in 0..ticks(WATCH_TIME) {
        sim.step_fighters();
        is_new_attack |= sim.boss().started.is_some();
        let roots = |hit: &&Hit| hit.damage.freeze > 0.0 || hit.damage.hold > 0.0;
        let mut own = sim.room.hits.iter().filter(|it| it.dealer.is_none()).map(|it| &it.hit);
        if let Some(hit) = own.find(roots).filter(|_| is_new_attack) {
            let continues = free_for <= ticks(case.arena.profile.reaction_time);
            links = if continues { links + 1 } else { 1 };
            (includes_attack, is_new_attack) =
                ((continues && includes_attack) || hit.attack_index == index, false);
        }
        if links >= STUNS_IN_A_LOCK && includes_attack {
            return true;
        }
        free_for = if sim.room.player.is_rooted() { 0 } else { free_for.saturating_add(1) };
        sim.step_player(Intent::default());
    }
    false
}
