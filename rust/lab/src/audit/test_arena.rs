//! The audit's test arena: a boss on open ground, in any phase, with its timers turned off.

use std::sync::Arc;

use bosskit_core::Definition;
use bosskit_core::fight::State;
use bosskit_core::spec::PhaseSpec;
use glam::DVec3;
use smol_str::{SmolStr, ToSmolStr};

use crate::{BossModel, Player, Profile, Sim, ticks};

/// The most seconds to wait for a phase shift, and the seconds that a hovering boss gets to settle.
const MAX_SHIFT_TIME: f64 = 120.0;
const SETTLING_TIME: f64 = 1.0;
/// The player waits this many pixels away while the boss is set up.
const FAR_AWAY: f64 = 1e7;

pub struct TestArena {
    pub model: BossModel,
    /// The boss as authored.
    pub def: Arc<Definition>,
    /// `def` with no intro and no phase timers or conditions, and with each attack's index as its id.
    pub autonomous: Arc<Definition>,
    /// `autonomous`, but attacking only on request, with no effects on its phases, no rule that fires and no contact damage.
    pub with_combos: Arc<Definition>,
    /// `with_combos`, but no follow-up ever starts.
    pub single_attacks: Arc<Definition>,
    pub profile: Profile,
    /// Pixels per unit, for a boss from a table.
    pub unit: Option<f64>,
}

impl TestArena {
    pub fn new(model: BossModel, profile: Profile, unit: Option<f64>) -> Self {
        let mut spec = model.spec.clone();
        (spec.animation_intro, spec.traits.intro_time) = (SmolStr::default(), 0.0);
        (spec.traits.aggro_radius, spec.traits.leash_radius) = (0.0, 0.0);
        for phase in spec.phases.iter_mut().flatten() {
            (phase.enter_after_time, phase.enter_if) = (0.0, SmolStr::default());
        }
        for (index, attack) in spec.attacks.iter_mut().enumerate() {
            attack.id = index.to_smolstr();
        }
        let autonomous = Arc::new(Definition::compile(&spec, &model.scene).0);
        // The mercy time after a touch would hide the hit of the attack that is being judged.
        (spec.traits.auto_attack, spec.traits.contact_damage) = (false, 0.0);
        spec.phases.iter_mut().flatten().for_each(|phase| phase.effects.clear());
        // The rules stay, for the same reason as the links below.
        let of_phases = spec.phases.iter_mut().flatten().flat_map(|phase| &mut phase.rules);
        spec.rules.iter_mut().chain(of_phases).flatten().for_each(|rule| rule.chance = 0.0);
        let with_combos = Arc::new(Definition::compile(&spec, &model.scene).0);
        // The links stay, because an attack that nothing leads to is compiled without its clips.
        let links = spec.attacks.iter_mut().flat_map(|attack| &mut attack.follow_ups).flatten();
        links.for_each(|link| link.only_if = "false".into());
        let single_attacks = Arc::new(Definition::compile(&spec, &model.scene).0);
        Self { def: model.compile(), model, autonomous, with_combos, single_attacks, profile, unit }
    }

    pub fn phase_spec(&self, slot: usize) -> Option<&PhaseSpec> {
        self.model.spec.phases.get(slot)?.as_ref()
    }

    /// The distance at which the two bodies touch. No player stands nearer.
    pub fn min_distance(&self) -> f64 {
        self.def.body.radius + self.profile.radius
    }

    /// The farthest distance from which the player strikes the boss.
    pub fn striking_distance(&self) -> f64 {
        self.def.body.radius + self.profile.attack_reach
    }

    /// The farthest that the two can be apart in the arena, if there is one.
    pub fn max_distance(&self) -> Option<f64> {
        let bounds = self.model.bounds?;
        let diagonal = self.def.plane.flatten((bounds.max - bounds.min).with_y(0.0));
        Some(diagonal.length() - self.min_distance())
    }

    /// Formats a distance in the designer's units.
    pub fn distance(&self, pixels: f64) -> String {
        match self.unit {
            Some(unit) => format!("{:.1} units", pixels / unit),
            None => format!("{pixels:.0} px"),
        }
    }

    /// Starts `def` idle in the phase at `slot`, facing a player who is `distance` to its right.
    pub fn start_fight(&self, def: &Arc<Definition>, slot: usize, distance: f64) -> Sim<'_> {
        let mut sim = Sim::new(&self.model, def.clone(), self.profile, 1, 0.0);
        (sim.bounds, sim.feet.x, sim.feet.z) = (None, FAR_AWAY, 0.0);
        _ = sim.fight.request_phase(slot as i64);
        for _ in 0..ticks(MAX_SHIFT_TIME) {
            if sim.fight.state() != State::PhaseShift {
                break;
            }
            sim.step_boss();
        }
        (0..ticks(SETTLING_TIME)).for_each(|_| sim.step_boss());
        sim.fight.withdraw();
        sim.collect_events();
        (sim.boss, sim.feet.x) = (DVec3::Y * sim.boss.y, distance);
        sim.player = Player::new(self.profile);
        sim
    }
}
