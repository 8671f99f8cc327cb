//! A bot that plays as a person would: on what the screen showed a reaction time ago.

mod sight;

use std::collections::VecDeque;
use std::f64::consts::TAU;

use bosskit_core::Fight;
use bosskit_core::fight::State;
use bosskit_core::math::{Bounds, Plane, lift};
use bosskit_core::spec::Scene;
use glam::{DVec2, DVec3};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use serde::Serialize;

use self::sight::{Danger, Sight, Threat};
use crate::{Intent, Player, Profile, seconds, ticks};

/// Ticks between two looks at the screen.
const GLANCE: u32 = 3;
/// Pixels of room that it likes between itself and a threat.
const COMFORT: f64 = 14.0;
/// Seconds of running over which it compares the ways out, and how many ways there are top-down.
const FORESIGHT: f64 = 0.2;
const WAYS: u32 = 8;
/// The share of its reach at which it stands to strike.
const STRIKE_FROM: f64 = 0.8;

/// How well a bot plays.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display, strum::EnumIter, strum::EnumString,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Skill {
    /// Slow, often off in its timing, and greedy.
    Novice,
    /// In between.
    Regular,
    /// As quick as the profile allows.
    Expert,
}

struct Habits {
    /// Multiplies the profile's reaction time.
    slowness: f64,
    /// The most seconds by which a dodge is early or late.
    sloppiness: f64,
    /// The share of attacks that it pays no heed to.
    greed: f64,
}

impl Skill {
    fn habits(self) -> Habits {
        let (slowness, sloppiness, greed) = match self {
            Self::Novice => (1.6, 0.25, 0.35),
            Self::Regular => (1.25, 0.16, 0.15),
            Self::Expert => (1.0, 0.06, 0.03),
        };
        Habits { slowness, sloppiness, greed }
    }
}

/// One player's mind, for one fight.
pub struct Bot {
    habits: Habits,
    random: Pcg32,
    /// What it has seen and not yet taken in, the oldest first, after the last two that it has.
    sights: VecDeque<Sight>,
    /// Glances that pass before it takes one in.
    delay: usize,
    ticks: u32,
    intent: Intent,
    /// Drawn anew for each attack.
    is_heedless: bool,
    timing_error: f64,
}

/// What a bot knows of itself, which takes no reaction time.
#[derive(Clone, Copy)]
struct Body<'a> {
    feet: DVec3,
    profile: &'a Profile,
    plane: Plane,
    bounds: Option<Bounds>,
}

impl Bot {
    /// A bot that has seen nothing yet.
    pub fn new(skill: Skill, profile: &Profile, seed: u64) -> Self {
        let habits = skill.habits();
        Self {
            delay: ticks(profile.reaction_time * habits.slowness).div_ceil(GLANCE) as usize,
            habits,
            random: Pcg32::seed_from_u64(seed),
            sights: VecDeque::new(),
            ticks: 0,
            intent: Intent::default(),
            is_heedless: false,
            timing_error: 0.0,
        }
    }

    /// Its move for this tick, with the boss's origin and its own feet at `places`.
    pub fn play(
        &mut self,
        fight: &Fight,
        scene: &Scene,
        bounds: Option<Bounds>,
        places: [DVec3; 2],
        player: &Player,
    ) -> Intent {
        let ([boss, feet], profile) = (places, &player.profile);
        self.ticks += 1;
        if self.ticks % GLANCE != 1 {
            return Intent { dodge: false, ..self.intent };
        }
        if self.sights.len() == self.delay + 2 {
            self.sights.pop_front();
        }
        self.sights.push_back(Sight::of(fight, scene, boss, feet, profile));
        if self.sights.len() == self.delay + 2 {
            if self.sights[1].state == State::Windup && self.sights[0].state != State::Windup {
                self.is_heedless = self.random.random_bool(self.habits.greed);
                self.timing_error = self.random.random_range(-1.0..=1.0) * self.habits.sloppiness;
            }
            let reach = fight.definition().body.radius + profile.attack_reach;
            self.intent = self.decide(Body { feet, profile, plane: scene.plane, bounds }, reach);
        }
        self.intent
    }

    fn decide(&self, me: Body, reach: f64) -> Intent {
        let (before, sight) = (&self.sights[0], &self.sights[1]);
        let threats = if self.is_heedless { &[][..] } else { &sight.threats };
        let offset = (sight.boss - me.feet).with_y(0.0);
        let is_open =
            !sight.is_invulnerable && (self.is_heedless || sight.state != State::Relocate);
        let strike = is_open && offset.length() <= reach;
        let is_far = is_open && offset.length() > reach * STRIKE_FROM;
        let wanted = if is_far { offset.normalize_or_zero() } else { DVec3::ZERO };
        if me.danger_at(me.feet, threats) == 0.0 {
            let is_safe = me.danger_along(wanted, threats) == 0.0;
            return Intent {
                way: if is_safe { wanted } else { me.safest_way(wanted, threats) },
                dodge: false,
                strike,
            };
        }
        let lead = me.profile.dodge_time / 2.0 + seconds(GLANCE) / 2.0 + self.timing_error;
        let is_imminent = |threat: &Threat| {
            me.time_until(threat, before)
                .is_some_and(|time| time - seconds(self.delay as u32 * GLANCE) <= lead)
        };
        Intent {
            way: me.safest_way(wanted, threats),
            dodge: threats.iter().any(is_imminent),
            strike: false,
        }
    }
}

impl Body<'_> {
    /// How deep in `threats` it would be at `feet`.
    fn danger_at(&self, feet: DVec3, threats: &[Threat]) -> f64 {
        threats
            .iter()
            .map(|it| (COMFORT - it.path.gap(feet, self.profile, self.plane)).max(0.0))
            .sum()
    }

    fn danger_along(&self, way: DVec3, threats: &[Threat]) -> f64 {
        let goal = self.feet + way * self.profile.speed * FORESIGHT;
        self.danger_at(
            self.bounds.map_or(goal, |it| it.confine(goal, self.profile.radius)),
            threats,
        )
    }

    /// Of the ways that are equally safe, the nearest to the one that it `wanted`.
    fn safest_way(&self, wanted: DVec3, threats: &[Threat]) -> DVec3 {
        let count = if self.plane == Plane::Side { 2 } else { WAYS };
        let ways = (0..count).map(|way| {
            self.plane
                .flatten(lift(DVec2::from_angle(TAU * f64::from(way) / f64::from(count)), 0.0))
        });
        let costs = ways
            .chain([DVec3::ZERO])
            .map(|way| (self.danger_along(way, threats) + way.distance(wanted), way));
        costs.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(DVec3::ZERO, |(_, way)| way)
    }

    /// The seconds from its being seen until `threat` hits, judged by how it has changed since `before`.
    fn time_until(&self, threat: &Threat, before: &Sight) -> Option<f64> {
        let earlier = before.threats.iter().find(|it| it.id == threat.id)?;
        let gap = |shape: &crate::sim::Shape| shape.gap(self.feet, self.profile, self.plane);
        let (left, change) = match (earlier.danger, threat.danger) {
            (Danger::Filling { progress: then }, Danger::Filling { progress })
                if gap(&threat.shape) < 0.0 =>
            {
                (1.0 - progress, progress - then)
            }
            (Danger::Moving, Danger::Moving) if gap(&threat.path) < COMFORT => {
                (gap(&threat.shape), gap(&earlier.shape) - gap(&threat.shape))
            }
            _ => return None,
        };
        (change > 0.0).then(|| left / change * seconds(GLANCE))
    }
}
