//! One attack, made in one phase, from start to finish.

use bosskit_core::definition::{Attack, Kind, Occasion, Phase};
use bosskit_core::fight::{Hit, State};
use bosskit_core::math::{Span, ground};
use bosskit_core::spec::{AttackIndex, FollowUp, FollowUpCondition, Selector};
use glam::DVec2;
use smol_str::SmolStr;

use super::bench::Bench;
use super::spread;
use crate::{Intent, Sim, ticks};

/// Pixels from which a caster casts when it has no arena. It heeds no band.
const CASTING_RANGE: f64 = 640.0;
/// Pixels at which the player waits for a relocation, and the most seconds that it waits.
const WAITING_DISTANCE: f64 = 200.0;
const LONGEST_JOURNEY: f64 = 60.0;
/// The most seconds that an attack is followed for, and that traps are after it.
const LONGEST_ATTACK: f64 = 60.0;
const TRAP_WATCH: f64 = 1.5;

#[derive(Clone, Copy, Debug)]
pub struct Case {
    pub slot: usize,
    pub attack: AttackIndex,
    pub occasion: Occasion,
    /// Whether its follow-ups come too.
    pub is_combo: bool,
}

impl Case {
    /// Each attack of `phase`, once.
    pub fn all_in(bench: &Bench, phase: &Phase) -> Vec<Self> {
        let case =
            |(attack, occasion)| Self { slot: phase.slot, attack, occasion, is_combo: false };
        bench.def.repertoire(phase).into_iter().map(case).collect()
    }

    /// Each case of the attack `id`.
    pub fn all_of<'a>(bench: &'a Bench, id: &'a str) -> impl Iterator<Item = Self> + 'a {
        let cases = bench.def.phases().iter().flat_map(|phase| Self::all_in(bench, phase));
        cases.filter(move |case| bench.def.attack(case.attack).id == id)
    }

    pub fn attack(self, bench: &Bench) -> &Attack {
        bench.def.attack(self.attack)
    }

    /// The same with its follow-ups, if it opens a combo.
    pub fn as_combo(self, bench: &Bench) -> Option<Self> {
        let opens = matches!(self.occasion, Occasion::Picked | Occasion::Opening);
        (opens && !self.attack(bench).follow_ups.is_empty())
            .then_some(Self { is_combo: true, ..self })
    }

    /// The distances at which each link that leads to it can be taken. A link that an earlier one
    /// always beats has none.
    pub fn links(self, bench: &Bench) -> Vec<Span> {
        let span = |link: &FollowUp| {
            Span::new(link.min_range, if link.max_range > 0.0 { link.max_range } else { f64::MAX })
        };
        let mut spans = Vec::new();
        for (_, attack) in bench.def.attacks() {
            let links = attack.follow_ups.iter().enumerate();
            for (place, link) in links.filter(|(_, link)| link.attack == self.attack) {
                let Some(own) = span(link).intersection(Span::new(bench.touching(), f64::MAX))
                else {
                    continue;
                };
                let beats = |earlier: &FollowUp| {
                    [FollowUpCondition::Always, link.condition].contains(&earlier.condition)
                        && span(earlier).intersection(own) == Some(own)
                };
                spans.extend((!attack.follow_ups[..place].iter().any(beats)).then_some(own));
            }
        }
        spans
    }

    pub fn is_cast(self, bench: &Bench) -> bool {
        self.occasion == Occasion::Picked
            && bench.def.phase(self.slot).rhythm.selector == Selector::Gems
    }

    /// Whether a hit of it costs the player anything.
    pub fn is_a_threat(self, bench: &Bench) -> bool {
        let attack = self.attack(bench);
        let is_felt =
            attack.damage > 0.0 || attack.freeze > 0.0 || matches!(attack.kind, Kind::Grab { .. });
        attack.kind.hurts() && is_felt && (attack.volume.is_some() || !attack.kind.is_melee())
    }

    /// The distances at which it can begin, if there are any.
    pub fn range(self, bench: &Bench) -> Option<Span> {
        let attack = self.attack(bench);
        let covered = Span::new(0.0, attack.covered().map_or(attack.band.max, |it| it.max));
        let band = match self.occasion {
            Occasion::Relocation => return Some(Span::new(WAITING_DISTANCE, WAITING_DISTANCE)),
            _ if self.is_cast(bench) => Span::new(0.0, bench.arena_size().unwrap_or(CASTING_RANGE)),
            Occasion::Picked | Occasion::Opening => attack.band,
            Occasion::Shift => covered,
            Occasion::FollowUp => {
                self.links(bench).into_iter().reduce(Span::union)?.intersection(covered)?
            }
        };
        band.intersection(Span::new(bench.touching(), bench.arena_size().unwrap_or(f64::MAX)))
    }

    /// `count` places on the ground for the player to stand: across the range, or along the anchors
    /// of a pass, which heeds nothing else.
    pub fn places(self, bench: &Bench, count: u32) -> Vec<DVec2> {
        let Some(range) = self.range(bench) else { return Vec::new() };
        let mut path = Vec::new();
        if let Kind::FlyPass { anchors, .. } = &self.attack(bench).kind {
            let named =
                |name: &SmolStr| bench.model.anchors.iter().find(|anchor| anchor.name == *name);
            path.extend(anchors.iter().filter_map(named).map(|anchor| ground(anchor.position)));
        }
        let last = match path.len() {
            0 => return spread(range.min, range.max, count).map(|it| DVec2::X * it).collect(),
            length => (length - 1) as f64,
        };
        let along = |at: f64| path[at as usize].lerp(path[at.ceil() as usize], at.fract());
        spread(0.0, last, count).map(|at| along(at.min(last))).collect()
    }

    /// The fight as the attack begins, with the player standing `distance` to the right.
    pub fn begin(self, bench: &Bench, distance: f64) -> Option<Trial<'_>> {
        self.begin_at(bench, DVec2::X * distance)
    }

    pub fn begin_at(self, bench: &Bench, place: DVec2) -> Option<Trial<'_>> {
        let other = bench.def.phases().iter().map(|it| it.moveset).find(|it| *it != self.slot);
        let from = if self.occasion == Occasion::Shift { other? } else { self.slot };
        let def = if self.is_combo { &bench.linked } else { &bench.quiet };
        let mut sim = bench.stage(def, from, place.x);
        sim.feet.z = place.y;
        let id = &bench.quiet.attack(self.attack).id;
        match self.occasion {
            Occasion::Shift => _ = sim.fight.request_phase(self.slot as i64),
            Occasion::Relocation => {
                sim.fight.request_relocation();
                (0..ticks(LONGEST_JOURNEY)).find(|_| {
                    sim.step_boss();
                    sim.started == Some(self.attack)
                })?;
                sim.player = crate::Player::new(bench.profile);
            }
            _ => _ = sim.fight.request_attack(id, Some(&sim.observe())),
        }
        sim.heed_events();
        Some(Trial { sim, case: self, turn: 0, since_swing: 0 })
    }
}

/// An attack under way. In each turn the player moves, and then the boss has its next tick.
#[derive(Clone)]
pub struct Trial<'a> {
    pub sim: Sim<'a>,
    case: Case,
    /// The player's next, counted from the first sign of the attack.
    pub turn: u32,
    since_swing: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Hit,
    Over,
}

impl Trial<'_> {
    /// Plays one turn, and returns how the trial ends if it does.
    pub fn step(&mut self, intent: Intent) -> Option<Verdict> {
        self.sim.step_player(intent);
        self.sim.step_boss();
        self.turn += 1;
        let id = &self.sim.fight.definition().attack(self.case.attack).id;
        let counts = |hit: &Hit| if self.case.is_combo { is_felt(hit) } else { hit.attack == *id };
        let has_hit = self.sim.hits.iter().any(counts);
        self.since_swing = if self.is_swinging() { 0 } else { self.since_swing + 1 };
        if has_hit { Some(Verdict::Hit) } else { self.is_over().then_some(Verdict::Over) }
    }

    /// An attack from the air is followed through all its repeats.
    pub fn is_over(&self) -> bool {
        let (fight, index) = (&self.sim.fight, self.case.attack);
        let is_trap = matches!(fight.definition().attack(index).kind, Kind::Trap { .. });
        let may_repeat = fight.state() == State::Relocate
            && fight.phase().relocation.air_attack.is_some_and(|(attack, _)| attack == index);
        (!self.is_swinging() && fight.hazard_count() == 0 && !may_repeat)
            || (is_trap && self.since_swing > ticks(TRAP_WATCH))
            || self.turn > ticks(LONGEST_ATTACK)
    }

    fn is_swinging(&self) -> bool {
        let attack = self.sim.fight.current_attack();
        attack.is_some_and(|it| it.index == self.case.attack || self.case.is_combo)
    }

    /// Plays it out, with the player doing what `intent` says for each turn.
    pub fn finish(&mut self, intent: impl Fn(u32) -> Intent) -> Verdict {
        loop {
            if let Some(verdict) = self.step(intent(self.turn)) {
                return verdict;
            }
        }
    }
}

/// Whether `hit` costs the player anything.
pub fn is_felt(hit: &Hit) -> bool {
    hit.damage > 0.0 || hit.freeze > 0.0 || hit.hold > 0.0
}
