//! Runs one attack in one phase, from start to finish.

use bosskit_core::damage::Hit;
use bosskit_core::definition::{
    Attack, Condition, Fact, FactTable, Hazard, MoveKind, Occasion, Phase, StrikeKind,
};
use bosskit_core::fight::{Host, State};
use bosskit_core::math::{Span, ground};
use bosskit_core::spec::{AttackIndex, FollowUp, FollowUpCondition, Selector};
use glam::DVec2;
use smol_str::SmolStr;

use super::linspace;
use super::test_arena::TestArena;
use crate::{Intent, Sim, ticks};

/// The casting range in body sizes when there is no arena. A gem caster ignores attack ranges.
const CASTING_RANGE: f64 = 20.0;
/// How many pixels away the player waits for a relocation, and for how many seconds at most.
const WAITING_DISTANCE: f64 = 200.0;
const MAX_RELOCATION_TIME: f64 = 60.0;
/// The most seconds to follow an attack, and to follow its traps after it ends.
const MAX_ATTACK_TIME: f64 = 60.0;
const TRAP_WATCH_TIME: f64 = 1.5;

/// One attack, as it starts in one phase.
#[derive(Clone, Copy)]
pub struct AttackCase<'a> {
    pub arena: &'a TestArena,
    pub slot: usize,
    pub attack: AttackIndex,
    pub occasion: Occasion,
    /// Whether the attack's follow-ups run too.
    pub is_combo: bool,
}

impl<'a> AttackCase<'a> {
    /// Each attack of the phase at `slot`, once.
    pub fn all_in(arena: &'a TestArena, slot: usize) -> impl Iterator<Item = Self> {
        let case =
            move |(attack, occasion)| Self { arena, slot, attack, occasion, is_combo: false };
        arena.def.moveset(arena.def.phase(slot)).into_iter().map(case)
    }

    /// Each case of the attack `id`.
    pub fn all_of(arena: &'a TestArena, id: &str) -> impl Iterator<Item = Self> {
        let cases = arena.def.phases().iter().flat_map(|phase| Self::all_in(arena, phase.slot));
        cases.filter(move |case| case.attack().id == id)
    }

    pub fn attack(self) -> &'a Attack {
        self.arena.def.attack(self.attack)
    }

    pub fn phase(self) -> &'a Phase {
        self.arena.def.phase(self.slot)
    }

    /// This case with its follow-ups, if the attack opens a combo.
    pub fn as_combo(self) -> Option<Self> {
        let opens = matches!(self.occasion, Occasion::Picked | Occasion::Opening | Occasion::Rule);
        (opens && !self.attack().follow_ups.is_empty()).then_some(Self { is_combo: true, ..self })
    }

    /// The distance ranges of the follow-up links that lead to this attack, leaving out any link
    /// that an earlier link always beats.
    pub fn links(self) -> Vec<Span> {
        let span = |link: &FollowUp<Condition>| {
            Span::new(link.min_range, if link.max_range > 0.0 { link.max_range } else { f64::MAX })
        };
        let possible = Span::new(self.arena.min_distance(), f64::MAX);
        let mut spans = Vec::new();
        for (_, attack) in self.arena.def.attacks() {
            let links = attack.follow_ups.iter().enumerate();
            for (place, link) in links.filter(|(_, link)| link.attack == self.attack) {
                let Some(own) = span(link).intersection(possible) else {
                    continue;
                };
                let beats = |earlier: &FollowUp<Condition>| {
                    !earlier.only_if.is_set()
                        && [FollowUpCondition::Always, link.condition].contains(&earlier.condition)
                        && span(earlier).intersection(own) == Some(own)
                };
                spans.extend((!attack.follow_ups[..place].iter().any(beats)).then_some(own));
            }
        }
        spans
    }

    pub fn is_cast(self) -> bool {
        self.occasion == Occasion::Picked && self.phase().spec.rhythm.selector == Selector::Gems
    }

    /// Whether the phase ever picks the attack by itself.
    pub fn is_picked(self) -> bool {
        self.occasion == Occasion::Picked && (self.attack().spec.weight > 0.0 || self.is_cast())
    }

    /// Whether the attack's hit costs the player anything.
    pub fn is_a_threat(self) -> bool {
        let mut real = self
            .attack()
            .effects
            .iter()
            .filter(|it| it.strike().is_none_or(|it| it.kind != StrikeKind::Nothing));
        real.any(|effect| {
            let holds = effect.strike().is_some_and(|it| it.hold_time > 0.0);
            effect.on_hit().is_some_and(|it| it.spec.damage > 0.0 || it.spec.freeze > 0.0 || holds)
        })
    }

    /// Whether the attack freezes or holds the player.
    pub fn roots(self) -> bool {
        let mut effects = self.attack().effects.iter();
        effects.any(|it| {
            it.on_hit().is_some_and(|it| it.spec.freeze > 0.0)
                || it.strike().is_some_and(|it| it.hold_time > 0.0)
        })
    }

    /// The places at `distance` from which the attack can begin: in front, and behind for one that
    /// starts at any angle. An `only_if` that reads more than the player's place is taken to hold.
    pub fn sides_at(self, distance: f64) -> impl Iterator<Item = DVec2> {
        let attack = self.attack();
        let is_tested = self.occasion == Occasion::Picked
            && attack.only_if.reads().is_within(&[Fact::Distance, Fact::TargetAngle]);
        let sides = [(1.0, 0.0), (-1.0, 180.0)].into_iter().take(if attack.spec.faces_target {
            1
        } else {
            2
        });
        sides.filter_map(move |(side, angle)| {
            let mut facts = FactTable::default();
            facts.set(Fact::Distance, distance);
            facts.set(Fact::TargetAngle, angle);
            // The fighter may have had its back to the player until the attack turned it.
            let is_unknown =
                attack.spec.faces_target && attack.only_if.reads().has(Fact::TargetAngle);
            (!is_tested || is_unknown || attack.only_if.allows(&facts))
                .then_some(DVec2::X * side * distance)
        })
    }

    /// The distances at which the attack can begin, if any.
    pub fn range(self) -> Option<Span> {
        let (arena, attack) = (self.arena, self.attack());
        let covered = Span::new(0.0, attack.summary.covered.map_or(attack.range.max, |it| it.max));
        let range = match self.occasion {
            Occasion::Relocation => return Some(Span::new(WAITING_DISTANCE, WAITING_DISTANCE)),
            _ if self.is_cast() => Span::new(
                0.0,
                arena.max_distance().unwrap_or(CASTING_RANGE * arena.def.body.size()),
            ),
            Occasion::Picked | Occasion::Opening => attack.range,
            Occasion::Shift | Occasion::Rule => covered,
            Occasion::FollowUp => {
                self.links().into_iter().reduce(Span::union)?.intersection(covered)?
            }
        };
        range
            .intersection(Span::new(arena.min_distance(), arena.max_distance().unwrap_or(f64::MAX)))
    }

    /// `count` places to stand: across the attack's range, or along a fly pass's anchors.
    pub fn places(self, count: u32) -> Vec<DVec2> {
        let Some(range) = self.range() else { return Vec::new() };
        let mut path = Vec::new();
        let mut moves = self.attack().effects.iter().filter_map(|it| it.movement());
        if let Some(anchors) =
            moves.find(|it| it.kind == MoveKind::Flight).map(|it| &it.spec.place.anchors)
        {
            let named = |name: &SmolStr| {
                self.arena.model.anchors.iter().find(|anchor| anchor.name == *name)
            };
            path.extend(anchors.iter().filter_map(named).map(|anchor| ground(anchor.position)));
        }
        let last = match path.len() {
            0 => {
                return linspace(range.min, range.max, count)
                    .flat_map(|it| self.sides_at(it))
                    .collect();
            }
            length => (length - 1) as f64,
        };
        let along = |at: f64| path[at as usize].lerp(path[at.ceil() as usize], at.fract());
        linspace(0.0, last, count).map(|at| along(at.min(last))).collect()
    }

    /// The fight as the attack begins, with the player standing `distance` to the right.
    pub fn begin(self, distance: f64) -> Option<Trial<'a>> {
        self.begin_at(DVec2::X * distance)
    }

    pub fn begin_at(self, place: DVec2) -> Option<Trial<'a>> {
        let arena = self.arena;
        let other = arena.def.phases().iter().map(|it| it.moveset).find(|it| *it != self.slot);
        let from = if self.occasion == Occasion::Shift { other? } else { self.slot };
        let def = if self.is_combo { &arena.with_combos } else { &arena.single_attacks };
        let mut sim = arena.start_fight(def, from, place.x);
        sim.feet.z = place.y;
        let id = &arena.single_attacks.attack(self.attack).id;
        match self.occasion {
            Occasion::Shift => _ = sim.fight.request_phase(self.slot as i64),
            Occasion::Relocation => {
                sim.fight.request_relocation();
                (0..ticks(MAX_RELOCATION_TIME)).find(|_| {
                    sim.step_boss();
                    sim.started == Some(self.attack)
                })?;
                sim.player = crate::Player::new(arena.profile);
            }
            _ => _ = sim.fight.request_attack(id, Some(&sim.observe())),
        }
        sim.collect_events();
        Some(Trial { sim, case: self, turn: 0, since_swing: 0 })
    }
}

/// An attack under way. In each turn the player moves, and then the boss has its next tick.
#[derive(Clone)]
pub struct Trial<'a> {
    pub sim: Sim<'a>,
    case: AttackCase<'a>,
    /// The player's next turn, counted from the first sign of the attack.
    pub turn: u32,
    since_swing: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Hit,
    Over,
}

impl Trial<'_> {
    /// Plays one turn, and returns the outcome if the trial has ended.
    pub fn step(&mut self, intent: Intent) -> Option<Outcome> {
        self.sim.step_player(intent);
        self.sim.step_boss();
        self.turn += 1;
        let id = &self.sim.fight.definition().attack(self.case.attack).id;
        let counts =
            |hit: &Hit| if self.case.is_combo { is_harmful(hit) } else { hit.attack == *id };
        let has_hit = self.sim.hits.iter().any(counts);
        self.since_swing = if self.is_swinging() { 0 } else { self.since_swing + 1 };
        if has_hit { Some(Outcome::Hit) } else { self.is_over().then_some(Outcome::Over) }
    }

    /// An attack from the air is not over until all its repeats are.
    pub fn is_over(&self) -> bool {
        let (fight, index) = (&self.sim.fight, self.case.attack);
        let mut hazards = fight.definition().attack(index).hazards().peekable();
        let is_trap = hazards.peek().is_some() && hazards.all(Hazard::is_trap);
        let may_repeat = fight.state() == State::Relocate
            && fight.phase().spec.relocation.air_attack == Some(index);
        (!self.is_swinging() && fight.hazard_count() == 0 && !may_repeat)
            || (is_trap && self.since_swing > ticks(TRAP_WATCH_TIME))
            || self.turn > ticks(MAX_ATTACK_TIME)
    }

    fn is_swinging(&self) -> bool {
        let attack = self.sim.fight.current_attack();
        attack.is_some_and(|it| it.index == self.case.attack || self.case.is_combo)
    }

    /// Plays to the end, taking the player's input for each turn from `intent`.
    pub fn finish(&mut self, intent: impl Fn(u32) -> Intent) -> Outcome {
        loop {
            if let Some(outcome) = self.step(intent(self.turn)) {
                return outcome;
            }
        }
    }
}

/// Whether `hit` costs the player anything.
pub fn is_harmful(hit: &Hit) -> bool {
    hit.damage.amount > 0.0 || hit.damage.freeze > 0.0 || hit.damage.hold > 0.0
}
