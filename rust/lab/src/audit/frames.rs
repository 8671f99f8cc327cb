//! The frame data of a phase: each attack's verdict, beats, range and reaction margin.

use bosskit_core::definition::{Occasion, Phase};
use bosskit_core::math::Span;
use serde::Serialize;

use super::case::AttackCase;
use super::escape::{Escape, Escapes};
use super::phase_name;
use super::spot::Spot;
use super::test_arena::TestArena;

/// What the lab says of an attack, from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// The player can avoid it wherever it was tried.
    Fair,
    /// Something that the lab cannot run has a say in it.
    NotChecked,
    /// Somewhere it is unreactable or undodgeable, or it locks the player in a stun.
    Unfair,
}

/// The attacks of one phase.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PhaseFrames {
    pub phase: String,
    pub index: usize,
    pub attacks: Vec<Frames>,
    /// The effects of the phase and of its rules, where they strike, emit or summon.
    pub effects: Vec<Frames>,
}

/// One attack's frame data. Times are seconds, scaled by the phase, and distances are pixels.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Frames {
    pub attack: String,
    pub verdict: Verdict,
    /// What the lab could not run, if anything.
    pub not_checked: Option<String>,
    occasion: Option<Occasion>,
    windup: f64,
    active: f64,
    recover: f64,
    /// The distances at which the attack can begin, and those at which it hits a standing player.
    range: Option<Span>,
    hits: Option<Span>,
    /// Whether the player has to avoid the attack. A threat with no escape is undodgeable.
    is_threat: bool,
    pub margin_ms: Option<f64>,
    /// For a pattern: the pixels that the player has to spare on each side where it is narrowest.
    pub gap: Option<f64>,
    /// The escape that has that margin.
    pub escape: Option<Escape>,
    /// For an attack with no escape: the try that gets farthest.
    pub best_try: Option<Escape>,
    /// The same four for the attack with its follow-ups, if it has any that hit.
    pub combo: Option<Combo>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Combo {
    margin_ms: Option<f64>,
    gap: Option<f64>,
    escape: Option<Escape>,
    best_try: Option<Escape>,
}

impl PhaseFrames {
    /// `locks` tells the attacks that make a stun lock.
    pub fn of(arena: &TestArena, phase: &Phase, locks: impl Fn(&str) -> bool) -> Self {
        let frames =
            arena.cases_in(phase.slot).map(|it| Frames::of(it.narrowed(), locks(it.name())));
        let (attacks, effects) = frames.partition(|it| it.occasion.is_some());
        Self { phase: phase_name(phase), index: phase.slot, attacks, effects }
    }

    pub fn rows(&self) -> impl Iterator<Item = &Frames> {
        self.attacks.iter().chain(&self.effects)
    }
}

impl Combo {
    fn of(case: AttackCase) -> Option<Self> {
        let hardest = case.escapes().hardest()?;
        let escape =
            |has_one: bool| (hardest.delay.is_some() == has_one).then(|| hardest.escape.clone());
        Some(Self {
            margin_ms: hardest.margin(&case.arena.profile),
            gap: hardest.gap,
            escape: escape(true),
            best_try: escape(false),
        })
    }
}

impl Frames {
    fn of(case: AttackCase, locks: bool) -> Self {
        let (arena, attack) = (case.arena, case.attack());
        let is_unfair =
            |it: AttackCase| it.escapes().hardest().is_some_and(|it| !it.is_fair(&arena.profile));
        let untried = matches!(case.escapes(), Escapes::Untried)
            .then(|| "It never began where the player has room to stand.".to_owned());
        let unrun = || {
            let reason = "One of its effects never ran, as its `only_if` did not hold or it starts too late.";
            case.has_an_unrun_effect().then(|| reason.to_owned())
        };
        let not_checked = arena.model().why_unchecked(attack).or(untried).or_else(unrun);
        let verdict = match not_checked {
            _ if locks || is_unfair(case) || case.as_combo().is_some_and(is_unfair) => {
                Verdict::Unfair
            }
            Some(_) => Verdict::NotChecked,
            None => Verdict::Fair,
        };
        let [windup, active, recover] = beat_times(case);
        let has_range = case.occasion().is_some_and(|it| it != Occasion::Relocation);
        let is_threat = case.escapes().hardest().is_some();
        let Combo { margin_ms, gap, escape, best_try } = Combo::of(case).unwrap_or_default();
        Self {
            attack: case.name().to_string(),
            verdict,
            not_checked,
            occasion: case.occasion(),
            windup,
            active,
            recover,
            range: case.range().filter(|_| has_range),
            hits: case.hitting_range(),
            is_threat,
            margin_ms,
            gap,
            escape,
            best_try,
            combo: case.as_combo().and_then(Combo::of),
        }
    }
}

/// Effects outside attacks have no beats.
fn beat_times(case: AttackCase) -> [f64; 3] {
    let begun = || {
        let trial = case.begin(
            &case.set_up(case.arena.open_ground())?,
            Spot::ahead(case.arena.min_distance(case.slot())),
        )?;
        trial.sim.boss().fight.beat_times()
    };
    case.occasion().map_or([0.0; 3], |_| begun().unwrap_or(case.attack().times))
}
