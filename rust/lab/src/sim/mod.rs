//! A host for the core that has no engine: one boss and one player, a tick at a time.

mod player;
mod shape;
mod world;

use std::sync::Arc;

use bosskit_core::fight::{Answer, Blow, Event, Hit, Observation, Sighting};
use bosskit_core::math::{Bounds, Extent, Plane, Span};
use bosskit_core::spec::AttackIndex;
use bosskit_core::{Definition, Fight};
use glam::DVec3;
pub use player::{Intent, Player};
pub use shape::Shape;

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

    /// The same with no edges to the arena, and the player to the right.
    pub(crate) fn in_the_open(
        model: &'a BossModel,
        def: Arc<Definition>,
        profile: Profile,
        distance: f64,
    ) -> Self {
        let sim = Self::new(model, def, profile, 1, 0.0);
        Self { bounds: None, feet: DVec3::new(distance, sim.feet.y, 0.0), ..sim }
    }

    /// What the boss sees.
    pub fn observe(&self) -> Observation {
        let Profile { radius, height, .. } = self.player.profile;
        let heights = Span::new(0.0, if self.plane().has_height() { height } else { 0.0 });
        let extent = Extent { radius, heights, ..Extent::default() };
        Observation {
            position: self.boss,
            climb: self.climb,
            bounds: self.bounds,
            target: Some(Sighting {
                position: self.feet,
                extent,
                hidden: false,
                solid: false,
                assigned: false,
            }),
            ..Observation::default()
        }
    }

    /// The boss's turn.
    pub fn step_boss(&mut self) {
        self.hits.clear();
        self.started = None;
        if self.fight.advance(TICK).is_ok_and(|lived| lived > 0.0) {
            self.heed_events();
            let seen = self.observe();
            self.fight.perceive(&seen);
            let choice =
                self.favourite.filter(|it| self.fight.candidates(&seen).any(|other| other == *it));
            self.fight.decide(&seen, choice);
            if self.fight.needs_world() {
                self.fight.act(&seen, &mut self.geometry());
            }
            self.heed_events();
            self.travel();
            self.deliver_hits();
        }
        self.heed_events();
    }

    /// The player's turn.
    pub fn step_player(&mut self, intent: Intent) {
        let (velocity, strikes) = self.player.step(intent, &self.fight);
        let step = self.plane().flatten(velocity).with_y(0.0) * TICK;
        self.feet = self.confined(self.feet + step, self.player.profile.radius);
        if strikes && self.player.reaches(self.boss - self.feet, &self.fight) {
            let damage = self.player.profile.attack_damage;
            _ = self.fight.take(Blow { damage, ..Blow::default() });
            self.heed_events();
        }
    }

    pub(crate) fn plane(&self) -> Plane {
        self.model.scene.plane
    }

    pub(crate) fn heed_events(&mut self) {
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

    fn travel(&mut self) {
        let motion = self.fight.motion(&self.observe(), &[]);
        let goal = self.plane().flatten(self.boss + (motion.velocity + motion.push) * TICK);
        let is_falling = goal.y > 0.0 && !motion.through_walls;
        self.climb = if is_falling { motion.velocity.y } else { 0.0 };
        self.boss = goal.with_y(goal.y.max(0.0));
    }

    fn deliver_hits(&mut self) {
        if self.fight.open_attack().is_some() {
            self.fight.find_hits(self.boss, &mut self.geometry());
        }
        while let Some(hit) = self.fight.next_hit() {
            let answer = self.player.receive(&hit);
            self.fight.answer(&hit, answer);
            self.hits.extend((answer == Answer::Landed).then_some(hit));
        }
    }

    fn geometry(&self) -> Geometry<'a> {
        Geometry {
            model: self.model,
            bounds: self.bounds,
            floor: self.feet.y,
            boss: self.boss,
            feet: self.feet,
            player: self.player.profile,
        }
    }
}
