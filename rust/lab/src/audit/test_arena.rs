//! The audit's test arena: the boss alone in its level, in any phase, with its timers turned off.

use std::sync::{Arc, OnceLock};

use bosskit_core::Definition;
use bosskit_core::math::Span;
use bosskit_core::spec::{FighterSpec, PhaseSpec};
use indexmap::IndexMap;
use smol_str::{SmolStr, ToSmolStr};

use super::entry::{Entry, entries_of, links_of};
use crate::{FightModel, Level, Profile, Stage};

/// Pixels that the player keeps from a body that hurts to touch.
const CONTACT_GAP: f64 = 8.0;

pub struct TestArena {
    /// The boss in its level.
    pub stage: Stage,
    /// The boss as authored.
    pub def: Arc<Definition>,
    pub profile: Profile,
    /// Pixels per unit, for a boss from a table.
    pub unit: Option<f64>,
    /// What each phase can start, in the order of the phases.
    pub(super) entries: Vec<Entry>,
    /// The indices of the entries that have each name.
    pub(super) by_name: IndexMap<SmolStr, Vec<usize>>,
    /// By attack index: the distances of the follow-up links that lead to it.
    pub(super) links: Vec<Vec<Span>>,
    /// For each name: the arena with fewer attacks in which it is tested, if this one has many.
    narrowed: Vec<OnceLock<Option<TestArena>>>,
    open_ground: OnceLock<Stage>,
    variants: [OnceLock<Arc<Definition>>; 3],
}

/// The boss with more and more of what it does by itself turned off.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd)]
pub enum Variant {
    /// It has no intro and no phase timers or conditions, and each attack has its index as its id.
    Autonomous,
    /// It also attacks only on request, with no effects on its phases and no rule that fires.
    WithCombos,
    /// No follow-up starts either.
    SingleAttacks,
}

impl TestArena {
    pub fn new(model: FightModel, profile: Profile, unit: Option<f64>) -> Self {
        let stage = Stage::new(model);
        let def = stage.definition().clone();
        let (entries, mut by_name) = (entries_of(&def), IndexMap::<_, Vec<_>>::new());
        entries
            .iter()
            .enumerate()
            .for_each(|(index, it)| by_name.entry(it.name.clone()).or_default().push(index));
        let links = links_of(&def, def.body.radius + profile.radius);
        let (open_ground, variants) = Default::default();
        let narrowed = by_name.keys().map(|_| OnceLock::new()).collect();
        Self { stage, def, profile, unit, entries, by_name, links, narrowed, open_ground, variants }
    }

    /// The arena in which to test the attack or the effects called `name`.
    pub fn around(&self, name: &str) -> &Self {
        let narrow = || {
            let attacks = self.by_name[name]
                .iter()
                .map(|it| &self.entries[*it])
                .filter(|it| it.occasion.is_some());
            let boss = self.model().boss.narrowed(attacks.map(|it| it.attack.index))?;
            Some(Self::new(FightModel { boss, ..self.model().clone() }, self.profile, self.unit))
        };
        let narrowed =
            self.by_name.get_index_of(name).map(|it| self.narrowed[it].get_or_init(narrow));
        narrowed.and_then(Option::as_ref).unwrap_or(self)
    }

    pub fn model(&self) -> &FightModel {
        &self.stage.model
    }

    pub fn spec(&self) -> &FighterSpec {
        &self.model().boss.spec
    }

    /// The boss with no walls, on an endless floor.
    pub fn open_ground(&self) -> &Stage {
        self.open_ground.get_or_init(|| {
            let level = Level::new([], self.def.plane);
            Stage::new(FightModel { level, bounds: None, ..self.model().clone() })
        })
    }

    pub fn variant(&self, variant: Variant) -> &Arc<Definition> {
        self.variants[variant as usize].get_or_init(|| {
            Arc::new(
                Definition::compile(
                    &turned_off(self.spec().clone(), variant),
                    &self.model().boss.scene,
                )
                .0,
            )
        })
    }

    /// The name of each attack, and of each list of effects that hurts.
    pub fn names(&self) -> impl Iterator<Item = &SmolStr> {
        self.by_name.keys()
    }

    pub fn phase_spec(&self, slot: usize) -> Option<&PhaseSpec> {
        self.spec().phases.get(slot)?.as_ref()
    }

    /// The distance at which the two bodies touch in the phase at `slot`, or nearly do if that hurts.
    pub fn min_distance(&self, slot: usize) -> f64 {
        let gap = if self.def.traits.contact_damage > 0.0 { CONTACT_GAP } else { 0.0 };
        self.def.phase(slot).body.radius + self.profile.radius + gap
    }

    /// The distance within which the two bodies stop each other.
    pub fn least_possible_distance(&self, slot: usize) -> f64 {
        let touching = self.def.phase(slot).body.radius + self.profile.radius;
        if self.model().boss.collision.stops_player { touching } else { 0.0 }
    }

    /// The least distance at which a player waits for an attack. From a body that hurts to touch, that is
    /// about a sword's length.
    pub fn wary_distance(&self, slot: usize) -> f64 {
        let reach = self.profile.attack_reach.min(Profile::default().attack_reach);
        if self.def.traits.contact_damage > 0.0 {
            self.def.phase(slot).body.radius + reach
        } else {
            0.0
        }
    }

    /// The farthest distance from which the player strikes the boss in that phase.
    pub fn striking_distance(&self, slot: usize) -> f64 {
        self.def.phase(slot).body.radius + self.profile.attack_reach
    }

    /// The farthest that the two can be apart in the arena, if there is one.
    pub fn max_distance(&self) -> Option<f64> {
        let diagonal = self.def.plane.flatten(self.model().bounds?.size().with_y(0.0));
        Some(diagonal.length() - self.def.body.radius - self.profile.radius)
    }

    /// Formats a distance in the designer's units.
    pub fn distance(&self, pixels: f64) -> String {
        match self.unit {
            Some(unit) => format!("{:.1} units", pixels / unit),
            None => format!("{pixels:.0} px"),
        }
    }
}

/// Rules and links stay, because an attack that nothing leads to is compiled without its clips.
fn turned_off(mut spec: FighterSpec, variant: Variant) -> FighterSpec {
    (spec.animation_intro, spec.traits.intro_time) = (SmolStr::default(), 0.0);
    (spec.traits.aggro_radius, spec.traits.leash_radius) = (0.0, 0.0);
    for phase in spec.phases.iter_mut().flatten() {
        (phase.enter_after_time, phase.enter_if) = (0.0, SmolStr::default());
    }
    for (index, attack) in spec.attacks.iter_mut().enumerate() {
        attack.id = index.to_smolstr();
    }
    if variant >= Variant::WithCombos {
        spec.traits.auto_attack = false;
        spec.phases.iter_mut().flatten().for_each(|phase| phase.effects.clear());
        let of_phases = spec.phases.iter_mut().flatten().flat_map(|phase| &mut phase.rules);
        spec.rules.iter_mut().chain(of_phases).flatten().for_each(|rule| rule.chance = 0.0);
    }
    if variant == Variant::SingleAttacks {
        let links = spec.attacks.iter_mut().flat_map(|attack| &mut attack.follow_ups).flatten();
        links.for_each(|link| link.only_if = "false".into());
    }
    spec
}
