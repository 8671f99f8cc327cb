//! A bot that plays like a person: it acts on what the screen showed one reaction time ago.

mod footing;
mod sight;

use std::collections::VecDeque;

use bosskit_core::fight::State;
use bosskit_core::math::{Plane, Shape};
use glam::DVec3;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use self::footing::Footing;
use self::sight::{Danger, Quarry, Sight, Threat};
use crate::player::{Action, Intent, Opponent, Player};
use crate::skill::{Skill, SkillTraits};
use crate::{Profile, Stage, run_directions, seconds, ticks};

/// Ticks between two looks at the screen.
const LOOK_INTERVAL: u32 = 3;
/// Pixels that the bot tries to keep between itself and a threat.
const SAFE_GAP: f64 = 14.0;
/// Seconds that the bot looks ahead when it chooses a direction.
const LOOKAHEAD_TIME: f64 = 0.2;
/// The share of its reach at which the bot stands to attack.
const ATTACK_FROM: f64 = 0.8;
/// The share of its jump's height that a threat has to be under for the bot to jump it.
const JUMP_CLEARANCE: f64 = 0.7;
/// Seconds before a hit at which the bot raises its guard.
const BLOCK_LEAD: f64 = 0.3;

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
    footing: Footing,
    /// The direction in which it last went for a fighter.
    heading: DVec3,
    /// These two are rolled again for each attack.
    ignores_attack: bool,
    timing_error: f64,
}

/// What a bot knows about itself, with no reaction delay.
#[derive(Clone, Copy)]
struct Body<'a> {
    player: &'a Player,
    stage: &'a Stage,
    plane: Plane,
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
            footing: Footing::default(),
            heading: DVec3::X,
            ignores_attack: false,
            timing_error: 0.0,
        }
    }

    /// Whether it looks at the screen on its next tick.
    pub(crate) fn looks_next(&self) -> bool {
        self.ticks.is_multiple_of(LOOK_INTERVAL)
    }

    /// The bot's input for a tick on which it does not look.
    pub(crate) fn play_on(&mut self) -> Intent {
        self.ticks += 1;
        let is_held = matches!(self.intent.action, Action::Attack | Action::Block);
        Intent { action: if is_held { self.intent.action } else { Action::Run }, ..self.intent }
    }

    /// The bot's input for this tick.
    pub fn play(&mut self, opponents: &[Opponent], player: &Player, stage: &Stage) -> Intent {
        if !self.looks_next() {
            return self.play_on();
        }
        self.ticks += 1;
        let oldest = (self.sights.len() == self.delay + 2).then(|| self.sights.pop_front());
        let mut sight = oldest.flatten().unwrap_or_default();
        sight.look(self.sights.back(), opponents, player, stage.plane());
        self.sights.push_back(sight);
        if self.sights.len() == self.delay + 2 {
            if self.sights[1].windups > self.sights[0].windups {
                self.ignores_attack = self.random.random_bool(self.traits.ignore_chance);
                self.timing_error =
                    self.random.random_range(-1.0..=1.0) * self.traits.max_timing_error;
            }
            let intent = self.decide(Body { player, stage, plane: stage.plane() });
            self.intent = self.footing.adjust(intent, player, stage);
        }
        self.intent
    }

    fn decide(&mut self, me: Body) -> Intent {
        let is_open = |it: &Quarry| {
            !it.is_invulnerable && (self.ignores_attack || it.state != State::Relocate)
        };
        let wanted = self.sights[1]
            .quarry
            .filter(is_open)
            .map_or(Intent::default(), |it| self.go_for(it, me.player));
        let threats = if self.ignores_attack { &[][..] } else { &self.sights[1].threats };
        if threats.is_empty() {
            return wanted;
        } else if me.danger_at(me.player.feet, threats) == 0.0 {
            let is_safe = me.danger_along(wanted.way, threats) == 0.0;
            return Intent {
                way: if is_safe { wanted.way } else { me.safest_direction(wanted.way, threats) },
                ..wanted
            };
        }
        let shoots = me.player.profile.shot_speed > 0.0 && wanted.action == Action::Attack;
        let defence = threats.iter().find_map(|it| self.defence_against(it, me));
        let action = defence.unwrap_or(if shoots { Action::Attack } else { Action::Run });
        Intent { way: me.safest_direction(wanted.way, threats), action }
    }

    /// What takes the bot into reach of `quarry`, and attacks it from there.
    fn go_for(&mut self, Quarry { body, .. }: Quarry, player: &Player) -> Intent {
        let (profile, bounds) = (&player.profile, body.bounds());
        let is_far = player.distance_along_ground(body) > profile.attack_reach * ATTACK_FROM;
        if is_far {
            self.heading = (bounds.middle() - player.feet).with_y(0.0).normalize_or(self.heading);
        }
        // From a platform above it, the way down is over the edge.
        let is_below = player.feet.y - bounds.max.y > profile.attack_reach && player.is_on_floor;
        let action = match player.reaches(body) {
            true => Action::Attack,
            false
                if !is_far
                    && !is_below
                    && bounds.min.y - player.feet.y < profile.highest_reach() =>
            {
                Action::Jump
            }
            false => Action::Run,
        };
        let way = match is_below {
            true => self.footing.way_down(self.heading, player),
            false if is_far => self.heading,
            false => DVec3::ZERO,
        };
        Intent { way, action }
    }

    /// What to do now about `threat`, if its time has come: the first that suits of a jump, a dodge,
    /// a parry and a block.
    fn defence_against(&self, threat: &Threat, me: Body) -> Option<Action> {
        let (player, profile) = (me.player, &me.player.profile);
        let left =
            me.time_until(threat, &self.sights[0])? - seconds(self.delay as u32 * LOOK_INTERVAL);
        let is_low = || {
            me.gap(threat.path, player.feet + DVec3::Y * JUMP_CLEARANCE * profile.jump_height) > 0.0
        };
        let rise = JUMP_CLEARANCE * profile.jump_speed() / profile.gravity;
        let defences = [
            (Action::Jump, threat.danger == Danger::Moving || !player.can(Action::Dodge), rise),
            (Action::Dodge, true, profile.dodge_time / 2.0),
            (Action::Parry, threat.is_blockable, profile.parry_time / 2.0),
            (Action::Block, threat.is_blockable, BLOCK_LEAD),
        ];
        let suits = |(action, is_apt, _): &(Action, bool, f64)| {
            *is_apt && player.can(*action) && (*action != Action::Jump || is_low())
        };
        let (action, _, lead) = defences.into_iter().find(suits)?;
        (left <= lead + seconds(LOOK_INTERVAL) / 2.0 + self.timing_error).then_some(action)
    }
}

impl Body<'_> {
    fn gap(&self, shape: Shape, feet: DVec3) -> f64 {
        shape.distance_to(self.player.profile.body_at(feet), self.plane)
    }

    /// How far inside `threats` the player would be at `feet`.
    fn danger_at(&self, feet: DVec3, threats: &[Threat]) -> f64 {
        threats.iter().map(|it| (SAFE_GAP - self.gap(it.path, feet)).max(0.0)).sum()
    }

    fn danger_along(&self, way: DVec3, threats: &[Threat]) -> f64 {
        let Player { feet, profile, .. } = self.player;
        self.danger_at(
            self.stage.confined(*feet + way * profile.speed * LOOKAHEAD_TIME, profile.radius),
            threats,
        )
    }

    /// The safest direction. Of equally safe ones, the nearest to `wanted` wins.
    fn safest_direction(&self, wanted: DVec3, threats: &[Threat]) -> DVec3 {
        let costs = run_directions(self.plane)
            .iter()
            .map(|way| (self.danger_along(*way, threats) + way.distance(wanted), *way));
        costs.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(DVec3::ZERO, |(_, way)| way)
    }

    /// The seconds from seeing `threat` until it hits, judged by its change since `before`.
    fn time_until(&self, threat: &Threat, before: &Sight) -> Option<f64> {
        let earlier = before.threats.iter().find(|it| it.id == threat.id)?;
        let gap = |shape| self.gap(shape, self.player.feet);
        let (left, change, lag) = match (earlier.danger, threat.danger) {
            (Danger::Filling { progress: then, .. }, Danger::Filling { progress, lag })
                if gap(threat.shape) < 0.0 =>
            {
                (1.0 - progress, progress - then, lag)
            }
            (Danger::Moving, Danger::Moving) if gap(threat.path) < SAFE_GAP => {
                (gap(threat.shape), gap(earlier.shape) - gap(threat.shape), 0.0)
            }
            _ => return None,
        };
        (change > 0.0).then(|| left / change * seconds(LOOK_INTERVAL) + lag)
    }
}
