//! A host for the core that has no engine: one boss and one player, a tick at a time.

mod player;
mod world;

use std::ops::Deref;
use std::sync::Arc;

use bosskit_core::damage::{Damage, Hit, Outcome};
use bosskit_core::fight::{Event, Host, Motion, Observation, TargetInfo, step};
use bosskit_core::math::{Bounds, Extent, Plane, Span};
use bosskit_core::spec::AttackIndex;
use bosskit_core::world::World;
use bosskit_core::{Definition, Fight};
use glam::DVec3;
pub use player::{Intent, Player};

use self::world::Geometry;
use crate::{BossModel, Profile, TICK};

/// One fight. On each tick the boss has its turn, and then the player.
#[derive(Clone, Debug)]
pub struct Sim<'a> {
    /// The boss.
    pub fight: Fight,
    /// Where its origin is.
    pub boss: DVec3,
    /// The player.
    pub player: Player,
    /// Where the player's feet are.
    pub feet: DVec3,
    /// The hits that landed on the player in the boss's last turn.
    pub hits: Vec<Hit>,
    /// The attack that began in that turn.
    pub started: Option<AttackIndex>,
    /// An attack for the boss to pick whenever it may.
    pub(crate) favourite: Option<AttackIndex>,
    pub(crate) bounds: Option<Bounds>,
    model: &'a BossModel,
    climb: f64,
}

impl<'a> Sim<'a> {
    /// The boss at the origin of its arena, and the player `distance` from it: to the right, unless
    /// there is more room to the left.
    pub fn new(
        model: &'a BossModel,
        def: Arc<Definition>,
        profile: Profile,
        seed: u64,
        distance: f64,
    ) -> Self {
        let side = model.bounds.map_or(1.0, |it| (it.max.x + it.min.x + 1.0).signum());
        let mut sim = Self {
            feet: DVec3::new(side * distance, def.body.heights.min, 0.0),
            fight: Fight::new(def, seed),
            boss: DVec3::ZERO,
            player: Player::new(profile),
            hits: Vec::new(),
            started: None,
            favourite: None,
            bounds: model.bounds,
            model,
            climb: 0.0,
        };
        sim.feet = sim.confined(sim.feet, profile.radius);
        sim
    }

    /// The boss's turn.
    pub fn step_boss(&mut self) {
        self.hits.clear();
        self.started = None;
        step(self, TICK).expect("a tick is a valid delta");
    }

    /// The player's turn.
    pub fn step_player(&mut self, intent: Intent) {
        let (velocity, strikes) = self.player.step(intent, &self.fight);
        let step = self.plane().flatten(velocity).with_y(0.0) * TICK;
        self.feet = self.confined(self.feet + step, self.player.profile.radius);
        if strikes && self.player.reaches(self.boss - self.feet, &self.fight) {
            let damage = Damage::of(self.player.profile.attack_damage);
            _ = self.with_fight(|fight| fight.take_hit(damage));
        }
    }

    fn plane(&self) -> Plane {
        self.model.scene.plane
    }

    pub(crate) fn collect_events(&mut self) {
        while let Some(event) = self.fight.next_event() {
            match event {
                Event::AttackStarted(index) => self.started = Some(index),
                Event::Placed(position) => (self.boss, self.climb) = (position, 0.0),
                _ => {}
            }
        }
    }

    fn confined(&self, position: DVec3, radius: f64) -> DVec3 {
        self.plane().flatten(self.bounds.map_or(position, |it| it.confine(position, radius)))
    }
}

impl Host for Sim<'_> {
    fn fight(&self) -> impl Deref<Target = Fight> {
        &self.fight
    }

    fn with_fight<R>(&mut self, act: impl FnOnce(&mut Fight) -> R) -> R {
        let result = act(&mut self.fight);
        self.collect_events();
        result
    }

    fn with_world(&mut self, act: impl FnOnce(&mut Fight, &mut dyn World)) {
        let player = self.player.profile.body_at(self.feet);
        let mut world =
            Geometry { model: self.model, bounds: self.bounds, boss: self.boss, player };
        self.with_fight(|fight| act(fight, &mut world));
    }

    fn position(&self) -> DVec3 {
        self.boss
    }

    fn observe(&self) -> Observation {
        let Profile { radius, height, .. } = self.player.profile;
        let heights = Span::new(0.0, if self.plane().has_height() { height } else { 0.0 });
        let extent = Extent { radius, heights, ..Extent::default() };
        Observation {
            position: self.boss,
            climb: self.climb,
            on_floor: self.plane().has_height() && self.boss.y <= 0.0,
            bounds: self.bounds,
            target: Some(TargetInfo { position: self.feet, extent, hidden: false, solid: false }),
            ..Observation::default()
        }
    }

    fn move_body(&mut self, motion: Motion, delta: f64) {
        let goal = self.plane().flatten(self.boss + (motion.velocity + motion.push) * delta);
        let is_falling = goal.y > 0.0 && !motion.through_walls;
        self.climb = if is_falling { motion.velocity.y } else { 0.0 };
        self.boss = goal.with_y(goal.y.max(0.0));
    }

    fn deliver(&mut self, hit: &Hit) -> Outcome {
        let outcome = self.player.receive(hit.damage);
        self.hits.extend((outcome == Outcome::Landed).then(|| hit.clone()));
        outcome
    }

    fn scripted_attack(&mut self, seen: &Observation) -> Option<AttackIndex> {
        self.favourite.filter(|it| self.fight.candidates(seen).contains(it))
    }
}
