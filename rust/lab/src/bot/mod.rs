//! A bot that plays like a person: it acts on what the screen showed one reaction time ago.

mod sight;

use std::collections::VecDeque;

use bosskit_core::Fight;
use bosskit_core::fight::State;
use bosskit_core::math::{Bounds, Plane, lift};
use glam::DVec3;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use serde::Serialize;

use self::sight::{Danger, Sight, Threat};
use crate::{Intent, Player, Profile, run_directions, seconds, ticks};

/// Ticks between two looks at the screen.
const LOOK_INTERVAL: u32 = 3;
/// Pixels that the bot tries to keep between itself and a threat.
const SAFE_GAP: f64 = 14.0;
/// Seconds that the bot looks ahead when it chooses a direction.
const LOOKAHEAD_TIME: f64 = 0.2;

/// The share of its reach at which the bot stands to strike.
const STRIKE_FROM: f64 = 0.8;

/// How well a bot plays.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display, strum::EnumIter, strum::EnumString,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Skill {
    /// Slow, often mistimes a dodge, and often ignores an attack.
    Novice,
    /// Between a novice and an expert.
    Regular,
    /// As quick as the profile allows.
    Expert,
}

struct SkillTraits {
    /// Multiplies the profile's reaction time.
    reaction_scale: f64,
    /// The most seconds by which a dodge is early or late.
    max_timing_error: f64,
    /// The share of attacks that the bot ignores.
    ignore_chance: f64,
}

impl Skill {
    fn traits(self) -> SkillTraits {
        let (reaction_scale, max_timing_error, ignore_chance) = match self {
            Self::Novice => (1.6, 0.25, 0.35),
            Self::Regular => (1.25, 0.16, 0.15),
            Self::Expert => (1.0, 0.06, 0.03),
        };
        SkillTraits { reaction_scale, max_timing_error, ignore_chance }
    }
}

/// Decides one player's input, for one fight.
pub struct Bot {
    traits: SkillTraits,
    random: Pcg32,
    /// Recent sights, oldest first. The bot has had time to react to only the first two.
    sights: VecDeque<Sight>,
    /// The reaction time, counted in sights.
    delay: usize,
    ticks: u32,
    intent: Intent,
    /// These two are rolled again for each attack.
    ignores_attack: bool,
    timing_error: f64,
}

/// What a bot knows about itself, with no reaction delay.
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
        let traits = skill.traits();
        Self {
            delay: ticks(profile.reaction_time * traits.reaction_scale).div_ceil(LOOK_INTERVAL)
                as usize,
            traits,
            random: Pcg32::seed_from_u64(seed),
            sights: VecDeque::new(),
            ticks: 0,
            intent: Intent::default(),
            ignores_attack: false,
            timing_error: 0.0,
        }
    }

    /// The bot's input for this tick. `places` holds the boss's origin and the player's feet.
    pub fn play(
        &mut self,
        fight: &Fight,
        bounds: Option<Bounds>,
        places: [DVec3; 2],
        player: &Player,
    ) -> Intent {
        let ([boss, feet], profile) = (places, &player.profile);
        self.ticks += 1;
        if self.ticks % LOOK_INTERVAL != 1 {
            return Intent { dodge: false, ..self.intent };
        }
        if self.sights.len() == self.delay + 2 {
            self.sights.pop_front();
        }
        self.sights.push_back(Sight::of(fight, boss, profile.body_at(feet)));
        if self.sights.len() == self.delay + 2 {
            if self.sights[1].state == State::Windup && self.sights[0].state != State::Windup {
                self.ignores_attack = self.random.random_bool(self.traits.ignore_chance);
                self.timing_error =
                    self.random.random_range(-1.0..=1.0) * self.traits.max_timing_error;
            }
            let reach = fight.body().radius + profile.attack_reach;
            self.intent =
                self.decide(Body { feet, profile, plane: fight.definition().plane, bounds }, reach);
        }
        self.intent
    }

    fn decide(&self, me: Body, reach: f64) -> Intent {
        let (before, sight) = (&self.sights[0], &self.sights[1]);
        let threats = if self.ignores_attack { &[][..] } else { &sight.threats };
        let offset = (sight.boss - me.feet).with_y(0.0);
        let is_open =
            !sight.is_invulnerable && (self.ignores_attack || sight.state != State::Relocate);
        let strike = is_open && offset.length() <= reach;
        let is_far = is_open && offset.length() > reach * STRIKE_FROM;
        let wanted = if is_far { offset.normalize_or_zero() } else { DVec3::ZERO };
        if me.danger_at(me.feet, threats) == 0.0 {
            let is_safe = me.danger_along(wanted, threats) == 0.0;
            return Intent {
                way: if is_safe { wanted } else { me.safest_direction(wanted, threats) },
                dodge: false,
                strike,
            };
        }
        let lead = me.profile.dodge_time / 2.0 + seconds(LOOK_INTERVAL) / 2.0 + self.timing_error;
        let is_imminent = |threat: &Threat| {
            me.time_until(threat, before)
                .is_some_and(|time| time - seconds(self.delay as u32 * LOOK_INTERVAL) <= lead)
        };
        Intent {
            way: me.safest_direction(wanted, threats),
            dodge: threats.iter().any(is_imminent),
            strike: false,
        }
    }
}

impl Body<'_> {
    /// How far inside `threats` the player would be at `feet`.
    fn danger_at(&self, feet: DVec3, threats: &[Threat]) -> f64 {
        threats
            .iter()
            .map(|it| {
                (SAFE_GAP - it.path.distance_to(self.profile.body_at(feet), self.plane)).max(0.0)
            })
            .sum()
    }

    fn danger_along(&self, way: DVec3, threats: &[Threat]) -> f64 {
        let goal = self.feet + way * self.profile.speed * LOOKAHEAD_TIME;
        self.danger_at(
            self.bounds.map_or(goal, |it| it.confine(goal, self.profile.radius)),
            threats,
        )
    }

    /// The safest direction. Of equally safe ones, the nearest to `wanted` wins.
    fn safest_direction(&self, wanted: DVec3, threats: &[Threat]) -> DVec3 {
        let directions = run_directions(self.plane).map(|way| self.plane.flatten(lift(way, 0.0)));
        let costs = directions
            .chain([DVec3::ZERO])
            .map(|way| (self.danger_along(way, threats) + way.distance(wanted), way));
        costs.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(DVec3::ZERO, |(_, way)| way)
    }

    /// The seconds from seeing `threat` until it hits, judged by its change since `before`.
    fn time_until(&self, threat: &Threat, before: &Sight) -> Option<f64> {
        let earlier = before.threats.iter().find(|it| it.id == threat.id)?;
        let gap = |shape: &bosskit_core::math::Shape| {
            shape.distance_to(self.profile.body_at(self.feet), self.plane)
        };
        let (left, change) = match (earlier.danger, threat.danger) {
            (Danger::Filling { progress: then }, Danger::Filling { progress })
                if gap(&threat.shape) < 0.0 =>
            {
                (1.0 - progress, progress - then)
            }
            (Danger::Moving, Danger::Moving) if gap(&threat.path) < SAFE_GAP => {
                (gap(&threat.shape), gap(&earlier.shape) - gap(&threat.shape))
            }
            _ => return None,
        };
        (change > 0.0).then(|| left / change * seconds(LOOK_INTERVAL))
    }
}
