//! Runs one attack in one phase, from start to finish.

use std::sync::Arc;

use bosskit_core::damage::Hit;
use bosskit_core::definition::{Attack, Effect, Hazard, Occasion, Owner};
use bosskit_core::fight::State;
use bosskit_core::spec::{ActionSpec, CueSpec, EffectSpec, Traits};
use bosskit_core::view::MarkKind;
use bosskit_core::world::TelegraphDetail;
use glam::DVec3;
use smol_str::ToSmolStr;

use super::case::AttackCase;
use super::spot::Spot;
use super::test_arena::{TestArena, Variant};
use crate::sim::Exposure;
use crate::{Intent, Player, Sim, Stage, ticks};

/// The most seconds to wait for a phase shift, and for a relocation's attack.
const MAX_SHIFT_TIME: f64 = 120.0;
const MAX_RELOCATION_TIME: f64 = 60.0;
/// The least and the most seconds that a boss gets to land, or to rise to where it hovers.
const SETTLING_TIME: [f64; 2] = [1.0, 4.0];
/// The player waits this many pixels away meanwhile.
const FAR_AWAY: f64 = 1e7;
/// The most seconds to follow an attack, effects that never end, and traps after their attack.
const MAX_ATTACK_TIME: f64 = 60.0;
const MAX_EFFECTS_TIME: f64 = 12.0;
const TRAP_WATCH_TIME: f64 = 1.5;
/// The player knows this many hazards of an attack from its first sign, and all of its first release.
pub const FEW_HAZARDS: u64 = 8;

/// A boss that stands idle in one phase, with the player out of the way.
#[derive(Clone)]
pub struct Setup<'a> {
    sim: Sim<'a>,
}

impl<'a> Setup<'a> {
    pub fn new(arena: &'a TestArena, stage: &'a Stage, variant: Variant, slot: usize) -> Self {
        let mut sim = Sim::alone(stage, arena.variant(variant), arena.profile, 1);
        (sim.room.player.feet.x, sim.room.exposure) = (FAR_AWAY, Exposure::Nothing);
        let traits = *sim.boss().fight.traits();
        sim.boss_mut().fight.set_traits(Traits { speed_multiplier: 0.0, ..traits });
        _ = sim.boss_mut().change(|it| it.request_phase(slot as i64));
        for _ in 0..ticks(MAX_SHIFT_TIME) {
            if sim.boss().fight.state() != State::PhaseShift {
                break;
            }
            sim.step_fighters();
        }
        sim.boss_mut().change(|it| it.withdraw());
        sim.boss_mut().put(DVec3::ZERO);
        for tick in 0..ticks(SETTLING_TIME[1]) {
            let height = sim.boss().position.y;
            sim.step_fighters();
            if tick >= ticks(SETTLING_TIME[0]) && sim.boss().position.y == height {
                break;
            }
        }
        let boss = sim.boss_mut();
        boss.change(|it| (it.withdraw(), it.set_traits(traits)));
        boss.put(DVec3::Y * boss.position.y);
        Self { sim }
    }

    /// Where the boss's origin is.
    pub fn boss_position(&self) -> DVec3 {
        self.sim.boss().position
    }

    /// The fight with the player at `spot`, if there is room to stand there.
    pub fn with_player_at(&self, spot: Spot) -> Option<Sim<'a>> {
        let (stage, boss) = (self.sim.room.stage, self.sim.boss());
        let (profile, feet) = (
            self.sim.room.player.profile,
            boss.position + DVec3::Y * boss.fight.body().heights.min,
        );
        let feet = stage.standing_place(feet, spot.place, &profile)?;
        let mut sim = self.sim.clone();
        (sim.room.player, sim.room.exposure) = (Player::new(profile, feet), Exposure::All);
        sim.boss_mut().fight.face(spot.facing);
        sim.boss_mut().fight.reseed(spot.seed.into());
        Some(sim)
    }
}

impl<'a> AttackCase<'a> {
    /// The slot of the phase that the boss is in just before: another one, for the attack of a shift.
    pub fn slot_before(self) -> Option<usize> {
        let mut others =
            self.arena.def.phases().iter().map(|it| it.moveset).filter(|it| *it != self.slot());
        if self.occasion() == Some(Occasion::Shift) { others.next() } else { Some(self.slot()) }
    }

    /// The boss on `stage`, ready for this attack.
    pub fn set_up(self, stage: &'a Stage) -> Option<Setup<'a>> {
        let variant = if self.is_combo { Variant::WithCombos } else { Variant::SingleAttacks };
        Some(Setup::new(self.arena, stage, variant, self.slot_before()?))
    }

    /// The fight as the attack begins, with the player at `spot`.
    pub fn begin(self, setup: &Setup<'a>, spot: Spot) -> Option<Trial<'a>> {
        let (mut sim, index) = (setup.with_player_at(spot)?, self.attack().index);
        let seen = sim.observe();
        match self.occasion() {
            None => {
                sim.room.telegraph_detail = TelegraphDetail::Rough;
                _ = sim.boss_mut().change(|it| it.run_effect(as_run_by_a_script(self.attack())))
            }
            Some(Occasion::Shift) => {
                _ = sim.boss_mut().change(|it| it.request_phase(self.slot() as i64))
            }
            Some(Occasion::Relocation) => {
                sim.boss_mut().fight.request_relocation();
                sim.room.exposure = Exposure::Nothing;
                (0..ticks(MAX_RELOCATION_TIME)).find(|_| {
                    sim.step_fighters();
                    sim.boss().started == Some(index)
                })?;
                sim.boss_mut().fight.clear_hazards();
                sim.room.exposure = Exposure::All;
            }
            Some(_) => {
                _ = sim
                    .boss_mut()
                    .change(|it| it.request_attack(&index.0.to_smolstr(), Some(&seen)))
            }
        }
        let first_id = sim.boss().fight.last_hazard_id();
        Some(Trial {
            sim,
            case: self,
            turn: 0,
            since_swing: 0,
            warned: None,
            releases: vec![(0, first_id)],
        })
    }

    /// Whether an effect that hits or moves the fighter comes into force in none of the trials.
    pub fn has_an_unrun_effect(self) -> bool {
        let may_not_run = |it: &Effect| {
            (it.only_if.is_set() || self.occasion().is_none())
                && (it.on_hit().is_some() || it.movement().is_some())
        };
        let effects = self.attack().effects.iter().enumerate();
        let mut left =
            Vec::from_iter(effects.filter(|(_, it)| may_not_run(it)).map(|(index, _)| index));
        let setup = (!left.is_empty() && self.may_hurt()).then(|| self.set_up(&self.arena.stage));
        let Some(setup) = setup.flatten() else { return false };
        for mut trial in self.spots().into_iter().filter_map(|it| self.begin(&setup, it)) {
            while !left.is_empty() && !trial.is_over() {
                trial.step(Intent::default());
                let own = trial
                    .sim
                    .boss()
                    .fight
                    .effects_in_force()
                    .filter(|(it, _)| it.index == self.attack().index);
                own.for_each(|(_, index)| left.retain(|it| *it != index));
            }
        }
        !left.is_empty()
    }
}

/// The fighter would end a phase's effects that its phase does not have.
fn as_run_by_a_script(timeline: &Attack) -> Attack {
    let effect = EffectSpec { when: Default::default(), action: ActionSpec::Cue(CueSpec::DEFAULT) };
    Attack { owner: Owner::Script(Arc::new(effect)), id: "effects".into(), ..timeline.clone() }
}

/// An attack under way. In each turn the player moves, and then the boss has its next tick.
#[derive(Clone)]
pub struct Trial<'a> {
    pub sim: Sim<'a>,
    pub case: AttackCase<'a>,
    /// The player's next turn, counted from the first sign of the attack.
    pub turn: u32,
    since_swing: u32,
    /// For effects, which have no windup: the turn since which a telegraph has been on show.
    warned: Option<u32>,
    /// For each release of hazards: the turn in which it was announced or appeared, and its highest id.
    releases: Vec<(u32, u64)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The player is hit, or has fallen into a pit, by something that could be seen from this turn on.
    Hit {
        seen: u32,
    },
    Over,
}

impl Trial<'_> {
    /// Plays one turn, and returns the outcome if the trial has ended.
    pub fn step(&mut self, intent: Intent) -> Option<Outcome> {
        self.sim.step_player(intent);
        self.sim.step_fighters();
        self.turn += 1;
        let (last_id, warned) = (self.sim.boss().fight.last_hazard_id(), self.warned);
        if self.releases.last().is_some_and(|(_, id)| *id < last_id) {
            self.releases.push((warned.unwrap_or(self.turn), last_id));
        }
        self.since_swing = if self.is_swinging() { 0 } else { self.since_swing + 1 };
        if self.case.occasion().is_none() {
            self.warned = self.has_a_telegraph().then(|| warned.unwrap_or(self.turn));
        }
        match self.sim.room.hits.iter().map(|it| &it.hit).find(|it| is_harmful(it)) {
            Some(hit) => Some(Outcome::Hit { seen: self.first_sight_of(hit, warned) }),
            None if self.sim.room.player.has_fallen => Some(Outcome::Hit { seen: 0 }),
            None => self.is_over().then_some(Outcome::Over),
        }
    }

    fn has_a_telegraph(&self) -> bool {
        let (boss, mut has_one) = (self.sim.boss(), false);
        boss.fight.marks(boss.position, |it| has_one |= it.kind == MarkKind::Telegraph);
        has_one
    }

    /// The turn from which the player knows of `hit`. A telegraph has been on show since it was `warned`.
    fn first_sight_of(&self, hit: &Hit, warned: Option<u32>) -> u32 {
        let release =
            hit.hazard.map(|id| (id, self.releases.partition_point(|(_, last)| *last < id)));
        match (self.case.occasion(), release) {
            (Some(_), Some((id, release)))
                if release > 1 && id > self.releases[0].1 + FEW_HAZARDS =>
            {
                self.releases[release].0
            }
            (Some(_), _) => 0,
            (None, Some((_, release))) => self.releases[release].0.min(self.turn - 1),
            (None, None) => warned.unwrap_or(self.turn - 1).min(self.turn - 1),
        }
    }

    /// Whether the attack has released more than a few hazards so far.
    pub fn is_a_pattern(&self) -> bool {
        self.sim.boss().fight.last_hazard_id() - self.releases[0].1 > FEW_HAZARDS
    }

    /// An attack from the air is not over until all its repeats are, nor any while the player may yet fall into a pit.
    pub fn is_over(&self) -> bool {
        let (fight, attack) = (&self.sim.boss().fight, self.case.attack());
        let limit = if self.case.occasion().is_some() { MAX_ATTACK_TIME } else { MAX_EFFECTS_TIME };
        if self.since_swing == 0 {
            return self.turn > ticks(limit);
        }
        let only_traps = || {
            fight.hazard_batches().all(|it| {
                Hazard::is_trap(it.hazard)
                    && it.hazard.effects.is_empty()
                    && it.hazard.remains.is_none()
            })
        };
        let may_repeat = fight.state() == State::Relocate
            && fight.phase().spec.relocation.air_attack == Some(attack.index);
        let has_ended = (fight.hazard_batches().next().is_none() && !may_repeat)
            || (self.since_swing > ticks(TRAP_WATCH_TIME) && !may_repeat && only_traps());
        (has_ended && (self.sim.room.player.is_on_floor || !self.sim.room.stage.has_pits()))
            || self.turn > ticks(limit)
    }

    fn is_swinging(&self) -> bool {
        let fight = &self.sim.boss().fight;
        match self.case.occasion() {
            Some(_) => fight
                .current_attack()
                .is_some_and(|it| it.index == self.case.attack().index || self.case.is_combo),
            None => fight.background_timelines().any(|it| matches!(it.owner, Owner::Script(_))),
        }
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
