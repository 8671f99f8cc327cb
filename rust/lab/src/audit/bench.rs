//! A boss on the bench: in the open, in any phase, with nothing else about to happen.

use std::sync::Arc;

use bosskit_core::Definition;
use bosskit_core::fight::State;
use bosskit_core::spec::{AttackIndex, AttackSpec, PhaseSpec};
use glam::DVec3;
use smol_str::{SmolStr, ToSmolStr};

use crate::{BossModel, Player, Profile, Sim, ticks};

/// The most seconds that it waits for a shift to end, and the seconds that a hover gets to settle.
const LONGEST_SHIFT: f64 = 120.0;
const SETTLING_TIME: f64 = 1.0;
/// Pixels from which the player looks on meanwhile.
const OUT_OF_THE_WAY: f64 = 1e7;

pub struct Bench {
    pub model: BossModel,
    /// As it was authored.
    pub def: Arc<Definition>,
    /// The same with no intro and no phase timers, and with each attack's index as its id.
    pub lively: Arc<Definition>,
    /// Like that, and starting no attack unless it is asked.
    pub linked: Arc<Definition>,
    /// Like that, and with no follow-ups.
    pub quiet: Arc<Definition>,
    pub profile: Profile,
    /// The pixels in a unit, for a boss from a table.
    pub unit: Option<f64>,
}

impl Bench {
    pub fn new(model: BossModel, profile: Profile, unit: Option<f64>) -> Self {
        let mut spec = model.spec.clone();
        (spec.animation_intro, spec.traits.intro_time) = (SmolStr::default(), 0.0);
        (spec.traits.aggro_radius, spec.traits.leash_radius) = (0.0, 0.0);
        spec.phases.iter_mut().flatten().for_each(|phase| phase.enter_after_time = 0.0);
        for (index, attack) in spec.attacks.iter_mut().enumerate() {
            attack.id = index.to_smolstr();
        }
        let lively = Arc::new(Definition::compile(&spec, &model.scene).0);
        spec.traits.auto_attack = false;
        let linked = Arc::new(Definition::compile(&spec, &model.scene).0);
        spec.attacks.iter_mut().for_each(|attack| attack.follow_ups.clear());
        let quiet = Arc::new(Definition::compile(&spec, &model.scene).0);
        Self { def: model.compile(), model, lively, linked, quiet, profile, unit }
    }

    /// Each distinct id, in order.
    pub fn attack_ids(&self) -> Vec<SmolStr> {
        let mut seen = std::collections::HashSet::new();
        self.def
            .attacks()
            .map(|(_, it)| it.id.clone())
            .filter(|id| seen.insert(id.clone()))
            .collect()
    }

    pub fn attack_spec(&self, index: AttackIndex) -> &AttackSpec {
        &self.model.spec.attacks[index.0]
    }

    pub fn phase_spec(&self, slot: usize) -> Option<&PhaseSpec> {
        self.model.spec.phases.get(slot)?.as_ref()
    }

    /// The distance at which the two bodies touch. No player stands nearer.
    pub fn touching(&self) -> f64 {
        self.def.body.radius + self.profile.radius
    }

    /// The farthest distance from which the player strikes the boss.
    pub fn striking_distance(&self) -> f64 {
        self.def.body.radius + self.profile.attack_reach
    }

    /// The farthest that the two can be apart in the arena, if there is one.
    pub fn arena_size(&self) -> Option<f64> {
        let bounds = self.model.bounds?;
        Some(
            self.def.plane.flatten((bounds.max - bounds.min).with_y(0.0)).length()
                - self.touching(),
        )
    }

    /// A distance as the designer writes it.
    pub fn distance(&self, pixels: f64) -> String {
        match self.unit {
            Some(unit) => format!("{:.1} units", pixels / unit),
            None => format!("{pixels:.0} px"),
        }
    }

    /// `def` at rest in the phase at `slot`, facing a player who is `distance` to its right.
    pub fn stage(&self, def: &Arc<Definition>, slot: usize, distance: f64) -> Sim<'_> {
        let mut sim = Sim::in_the_open(&self.model, def.clone(), self.profile, OUT_OF_THE_WAY);
        _ = sim.fight.request_phase(slot as i64);
        for _ in 0..ticks(LONGEST_SHIFT) {
            if sim.fight.state() != State::PhaseShift {
                break;
            }
            sim.step_boss();
        }
        (0..ticks(SETTLING_TIME)).for_each(|_| sim.step_boss());
        sim.fight.withdraw();
        sim.heed_events();
        (sim.boss, sim.feet.x) = (DVec3::Y * sim.boss.y, distance);
        sim.player = Player::new(self.profile);
        sim
    }
}
