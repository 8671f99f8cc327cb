//! `no_punish_window` and `stun_lock`: whether the player ever gets a turn.

use bosskit_core::definition::{Kind, Occasion, Phase};
use bosskit_core::fight::Hit;

use super::bench::Bench;
use super::trial::Case;
use super::{phase_name, spread};
use crate::{Intent, ticks};

/// Pixels beyond which nobody waits out a ranged attack, however far its band goes.
const FARTHEST_WAIT: f64 = 640.0;
/// Holds in a row that make a lock, and the seconds and the distances that are tried for one.
const CHAIN: u32 = 3;
const VIGIL: f64 = 90.0;
const DISTANCES: u32 = 3;

/// Seconds that the boss stands open, and that the player needs.
#[derive(Clone, Copy)]
pub struct Opening {
    /// The attack whose recovery it is. A punish window has none.
    pub case: Option<Case>,
    pub lasts: f64,
    pub needs: f64,
}

/// The opening of the phase that is the nearest to being long enough.
pub fn best_opening(bench: &Bench, slot: usize) -> Option<Opening> {
    let (phase, profile) = (bench.def.phase(slot), &bench.profile);
    let is_made = |case: &Case| match case.occasion {
        Occasion::Picked => case.attack(bench).weight > 0.0 || case.is_cast(bench),
        Occasion::FollowUp => true,
        Occasion::Relocation => {
            phase.relocation.landing_attack == Some(case.attack)
                && phase.relocation.interval.is_some()
        }
        Occasion::Opening | Occasion::Shift => false,
    };
    let recoveries: Vec<_> = Case::all_in(bench, phase)
        .into_iter()
        .filter(is_made)
        .map(|case| {
            // The dodge that avoids the attack can be towards the boss, and another can be away from it.
            let dodge = if profile.dodge_time > 0.0 { profile.dodge_distance } else { 0.0 };
            let run = (waiting_distance(bench, case) - bench.striking_distance() - dodge).max(0.0)
                / profile.speed;
            let lasts = case.attack(bench).times[2] * phase.recover_scale;
            Opening { case: Some(case), lasts, needs: 2.0 * run + profile.attack_time }
        })
        .collect();
    let punish = |needs| Opening { case: None, lasts: phase.rhythm.punish.length(), needs };
    let after_fatigue = recoveries.iter().filter(|_| phase.rhythm.fatigue_attacks.is_some());
    let after_fatigue =
        after_fatigue.map(|it| Opening { lasts: it.lasts + punish(0.0).lasts, ..punish(it.needs) });
    // A player who has broken the boss is already beside it.
    let breaks = phase.rhythm.break_damage.is_some_and(|damage| damage < health_in(bench, phase));
    let after_break = (breaks && !recoveries.is_empty()).then(|| punish(profile.attack_time));
    let openings = recoveries.iter().copied().chain(after_fatigue).chain(after_break);
    openings.max_by(|a, b| (a.lasts - a.needs).total_cmp(&(b.lasts - b.needs)))
}

/// Whether it hovers higher than the player strikes, as it does through any recovery or punish window.
pub fn is_overhead(bench: &Bench, slot: usize) -> bool {
    let hover = bench.def.phase(slot).relocation.hover_height;
    bench.def.plane.has_height() && hover > bench.profile.height + bench.profile.attack_reach
}

pub fn no_punish_window(bench: &Bench, slot: usize) -> Option<String> {
    if is_overhead(bench, slot) {
        let how = "It hovers above the player's reach. If yours jumps, add that to its `height`.";
        return Some(how.to_owned());
    }
    let Opening { case, lasts, needs } =
        best_opening(bench, slot).filter(|it| it.lasts < it.needs)?;
    let what = case.map_or("the punish window".to_owned(), |case| {
        format!("the recovery of {}", case.attack(bench).id)
    });
    Some(format!(
        "Its best opening is {what}, of {lasts:.2} s, and the player needs {needs:.2} s to reach the boss, strike and get clear."
    ))
}

/// Where a player is who has let the attack go by: just outside a swing or a blast, and otherwise in
/// the middle of its range.
fn waiting_distance(bench: &Bench, case: Case) -> f64 {
    let (attack, radius) = (case.attack(bench), bench.profile.radius);
    match (&attack.kind, attack.volume.as_ref().and_then(|volume| volume.coverage())) {
        (_, Some(coverage)) => coverage.forward.max + radius,
        (Kind::Burst { radius: blast } | Kind::Leap { radius: blast, .. }, _) => blast + radius,
        _ => case
            .range(bench)
            .map_or(0.0, |it| it.min.midpoint(it.max.min(FARTHEST_WAIT).max(it.min))),
    }
}

/// The health that the boss has to lose with this moveset. The count towards a break starts anew with each.
fn health_in(bench: &Bench, phase: &Phase) -> f64 {
    let from = bench.def.phase(phase.moveset).entry.health_ratio.unwrap_or(1.0);
    let later =
        bench.def.phases_after(phase.moveset).iter().filter(|it| it.moveset != phase.moveset);
    let to = later.filter_map(|it| it.entry.health_ratio).next().unwrap_or(0.0);
    (from - to) * bench.def.traits.max_health
}

pub fn stun_lock(bench: &Bench, id: &str) -> Option<String> {
    let roots = |case: &Case| {
        case.attack(bench).freeze > 0.0 || matches!(case.attack(bench).kind, Kind::Grab { .. })
    };
    let mut cases = Case::all_of(bench, id).filter(|case| roots(case) && case.is_a_threat(bench));
    let case = cases.find(|case| {
        let range = case.range(bench).filter(|_| bench.def.traits.auto_attack);
        let mut distances = range
            .into_iter()
            .flat_map(|it| spread(it.min, it.max.min(FARTHEST_WAIT).max(it.min), DISTANCES));
        distances.any(|distance| chains(bench, *case, distance))
    })?;
    let phase = phase_name(bench.def.phase(case.slot));
    Some(format!(
        "In {phase}, it can root the player {CHAIN} times in a row with less than a reaction time in between."
    ))
}

/// The boss picks the attack whenever it may, which is the worst that its dice can do.
fn chains(bench: &Bench, case: Case, distance: f64) -> bool {
    let mut sim = bench.stage(&bench.lively, case.slot, distance);
    sim.favourite = Some(case.attack);
    let id = &bench.lively.attack(case.attack).id;
    let (mut links, mut takes_part, mut free_for, mut is_new_attack) = (0, false, u32::MAX, false);
    for _ in 0..ticks(VIGIL) {
        sim.step_boss();
        is_new_attack |= sim.started.is_some();
        let roots = |hit: &&Hit| hit.freeze > 0.0 || hit.hold > 0.0;
        if let Some(hit) = sim.hits.iter().find(roots).filter(|_| is_new_attack) {
            let continues = free_for <= ticks(bench.profile.reaction_time);
            links = if continues { links + 1 } else { 1 };
            (takes_part, is_new_attack) = ((continues && takes_part) || hit.attack == *id, false);
        }
        if links >= CHAIN && takes_part {
            return true;
        }
        free_for = if sim.player.is_rooted() { 0 } else { free_for.saturating_add(1) };
        sim.step_player(Intent::default());
    }
    false
}
