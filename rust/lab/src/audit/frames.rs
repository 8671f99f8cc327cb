//! The frame data of a phase: each attack's beats, range and reaction margin.

use bosskit_core::definition::{Occasion, Phase};
use bosskit_core::math::Span;
use serde::Serialize;

use super::escape::{self, Escape, SearchResult};
use super::test_arena::TestArena;
use super::trial::AttackCase;
use super::{phase_name, reach};

/// The attacks of one phase.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PhaseFrames {
    pub phase: String,
    pub index: usize,
    pub attacks: Vec<Frames>,
}

/// One attack's frame data. Times are seconds, scaled by the phase, and distances are pixels.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Frames {
    pub attack: String,
    occasion: Occasion,
    windup: f64,
    active: f64,
    recover: f64,
    /// The distances at which the attack can begin, and those at which it hits a standing player.
    range: Option<Span>,
    hits: Option<Span>,
    /// Whether the player has to avoid the attack. A threat with no escape is undodgeable.
    is_threat: bool,
    pub margin_ms: Option<f64>,
    /// The escape that has that margin.
    pub escape: Option<Escape>,
}

impl PhaseFrames {
    pub fn of(arena: &TestArena, phase: &Phase) -> Self {
        let attacks = AttackCase::all_in(arena, phase.slot).map(Frames::of);
        Self { phase: phase_name(phase), index: phase.slot, attacks: attacks.collect() }
    }
}

impl Frames {
    fn of(case: AttackCase) -> Self {
        let (arena, attack) = (case.arena, case.attack());
        let begun = case.begin(arena.min_distance()).and_then(|trial| trial.sim.fight.beat_times());
        let [windup, active, recover] = begun.unwrap_or(attack.times);
        let result = escape::worst_result(case);
        let is_threat = !matches!(result, SearchResult::Harmless);
        let escape = if let SearchResult::Escapable(it) = result { Some(it) } else { None };
        let has_range = case.occasion != Occasion::Relocation;
        Self {
            attack: attack.id.to_string(),
            occasion: case.occasion,
            windup,
            active,
            recover,
            range: case.range().filter(|_| has_range),
            hits: (has_range && case.is_a_threat()).then(|| reach::hitting_range(case)).flatten(),
            is_threat,
            margin_ms: escape.as_ref().map(|it| escape::margin(arena, it)),
            escape,
        }
    }
}
