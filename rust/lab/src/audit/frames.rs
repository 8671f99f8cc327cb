//! The frame data of a phase: each attack's beats, band and margin.

use bosskit_core::definition::{Occasion, Phase};
use bosskit_core::math::Span;
use serde::Serialize;

use super::bench::Bench;
use super::escape::{self, Escape, Outlook};
use super::trial::Case;
use super::{phase_name, reach};

/// The attacks of one phase.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PhaseFrames {
    pub phase: String,
    pub index: usize,
    pub attacks: Vec<Frames>,
}

/// Times are seconds, as the phase scales them, and distances pixels.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Frames {
    pub attack: String,
    occasion: Occasion,
    windup: f64,
    active: f64,
    recover: f64,
    /// Where it can begin, and where it then hits a standing player.
    range: Option<Span>,
    hits: Option<Span>,
    /// Whether it has to be avoided. If so and it has no escape, it is undodgeable.
    is_threat: bool,
    pub margin_ms: Option<f64>,
    /// The one with that margin.
    pub escape: Option<Escape>,
}

impl PhaseFrames {
    pub fn of(bench: &Bench, phase: &Phase) -> Self {
        let attacks = Case::all_in(bench, phase).into_iter().map(|case| Frames::of(bench, case));
        Self { phase: phase_name(phase), index: phase.slot, attacks: attacks.collect() }
    }
}

impl Frames {
    fn of(bench: &Bench, case: Case) -> Self {
        let attack = case.attack(bench);
        let begun =
            case.begin(bench, bench.touching()).and_then(|trial| trial.sim.fight.beat_times());
        let [windup, active, recover] = begun.unwrap_or(attack.times);
        let outlook = escape::outlook(bench, case);
        let has_range = case.occasion != Occasion::Relocation;
        Self {
            attack: attack.id.to_string(),
            occasion: case.occasion,
            windup,
            active,
            recover,
            range: case.range(bench).filter(|_| has_range),
            hits: (has_range && case.is_a_threat(bench))
                .then(|| reach::hitting_range(bench, case))
                .flatten(),
            is_threat: !matches!(outlook, Outlook::Harmless),
            margin_ms: match &outlook {
                Outlook::Escapable(escape) => Some(escape::margin(bench, escape)),
                _ => None,
            },
            escape: match outlook {
                Outlook::Escapable(escape) => Some(escape),
                _ => None,
            },
        }
    }
}
