//! The player's abilities, and the ready profiles that fill them in.

use bosskit_core::Definition;
use bosskit_core::math::{Extent, Plane, Span, Upright};
use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::level::RoundedBox;

/// By default the player has health for this many average hits, and needs this many strikes to win.
pub const DEFAULT_HITS: f64 = 5.0;
const DEFAULT_STRIKES: f64 = 150.0;

/// A kind of player.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::VariantNames,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum ProfileName {
    /// The one that suits the boss's view.
    #[default]
    Auto,
    /// It runs, jumps high, dodges and strikes.
    Platformer,
    /// It runs, dodges and strikes.
    TopDown,
    /// It is small and has no dodge, and shoots as it runs.
    Shooter,
    /// It runs, jumps low, dodges and strikes.
    #[serde(rename = "action_3d")]
    #[strum(serialize = "action_3d")]
    Action3d,
}

/// The player. Times are seconds and distances pixels.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    /// Running speed, in pixels per second.
    pub speed: f64,
    /// Half the player's width.
    pub radius: f64,
    /// From feet to head, in side view and 3D.
    pub height: f64,
    /// From seeing something to acting on it.
    pub reaction_time: f64,
    /// How far a dodge goes.
    pub dodge_distance: f64,
    /// How long a dodge and its invulnerability last. 0 means that the player cannot dodge.
    pub dodge_time: f64,
    /// From the end of one dodge or parry until the next may begin.
    pub dodge_cooldown: f64,
    /// How high the player's feet get in a jump. 0 means that the player cannot jump.
    pub jump_height: f64,
    /// How fast the player gains speed in a fall, in pixels per second squared.
    pub gravity: f64,
    /// Whether the player can stand still and block.
    pub can_block: bool,
    /// How long a parry lasts. 0 means that the player cannot parry.
    pub parry_time: f64,
    /// How long the player is invulnerable after a hit.
    pub mercy_time: f64,
    /// From the player's centre to the edge of the boss's body, for a strike or a shot.
    pub attack_reach: f64,
    /// From one attack to the next. A strike holds the player still, and lands half-way through.
    pub attack_time: f64,
    /// The damage of one attack. With 0, the lab chooses a value.
    pub attack_damage: f64,
    /// The pixels per second of the player's shots. With 0, the player strikes instead.
    pub shot_speed: f64,
    /// The player's health. With 0, the lab chooses a value.
    pub health: f64,
}

impl Default for Profile {
    /// The top-down profile, which the others differ from.
    fn default() -> Self {
        Self {
            speed: 240.0,
            radius: 14.0,
            height: 48.0,
            reaction_time: 0.25,
            dodge_distance: 120.0,
            dodge_time: 0.22,
            dodge_cooldown: 0.33,
            jump_height: 0.0,
            gravity: 1400.0,
            can_block: false,
            parry_time: 0.0,
            mercy_time: 0.6,
            attack_reach: 80.0,
            attack_time: 0.25,
            attack_damage: 0.0,
            shot_speed: 0.0,
            health: 0.0,
        }
    }
}

impl ProfileName {
    /// Its numbers for a fight in `plane`. None blocks or parries, as that would pass attacks which
    /// the player of most games has no answer to.
    pub fn profile(self, plane: Plane) -> Profile {
        let usual = Profile::default();
        match (self, plane) {
            (Self::Platformer, _) | (Self::Auto, Plane::Side) => {
                Profile { jump_height: 112.0, ..usual }
            }
            (Self::Action3d, _) | (Self::Auto, Plane::ThreeD) => {
                Profile { jump_height: 40.0, gravity: 900.0, ..usual }
            }
            (Self::Shooter, _) => Profile {
                radius: if plane.has_height() { usual.radius } else { 4.0 },
                dodge_time: 0.0,
                attack_reach: 480.0,
                shot_speed: 720.0,
                ..Self::Auto.profile(plane)
            },
            (Self::TopDown | Self::Auto, _) => usual,
        }
    }
}

impl Profile {
    /// The size of the player's body around its feet.
    pub(crate) fn extent(&self, plane: Plane) -> Extent {
        let heights = Span::new(0.0, if plane.has_height() { self.height } else { 0.0 });
        Extent { radius: self.radius, heights, ..Extent::default() }
    }

    /// The player's body around its feet: a box from the side, and otherwise round.
    pub(crate) fn shape(&self, plane: Plane) -> RoundedBox {
        RoundedBox::of_extent(self.extent(plane), plane)
    }

    /// The player's body as a capsule, with its feet at `feet`.
    pub(crate) fn body_at(&self, feet: DVec3) -> Upright {
        Upright { feet, radius: self.radius, height: self.height }
    }

    /// The same player in a space whose every length is `factor` times as long.
    pub(crate) fn scaled(mut self, factor: f64) -> Self {
        let Self {
            speed,
            radius,
            height,
            dodge_distance,
            jump_height,
            gravity,
            attack_reach,
            shot_speed,
            ..
        } = &mut self;
        [speed, radius, height, dodge_distance, jump_height, gravity, attack_reach, shot_speed]
            .into_iter()
            .for_each(|it| *it *= factor);
        self
    }

    /// The upward speed at which a jump begins.
    pub(crate) fn jump_speed(&self) -> f64 {
        (2.0 * self.gravity * self.jump_height).sqrt()
    }

    /// The height above its feet that the player's attacks reach, at the top of a jump.
    pub(crate) fn highest_reach(&self) -> f64 {
        self.height + self.attack_reach + self.jump_height
    }

    /// Fills in a health and a damage that suit `boss`, where they are 0. Games differ too much in
    /// scale for fixed defaults.
    pub fn against(mut self, boss: &Definition) -> Self {
        let of_phases = boss.phases().iter().flat_map(|it| &it.effects).map(|it| &**it);
        let effects = boss.attacks().map(|(_, it)| it).chain(of_phases).flat_map(|it| &it.effects);
        let hits = effects.filter_map(|it| Some(it.on_hit()?.spec.damage)).filter(|it| *it > 0.0);
        let hits: Vec<_> = hits.map(|it| it * boss.traits.damage_multiplier).collect();
        if self.health == 0.0 {
            let average = hits.iter().sum::<f64>() / hits.len() as f64;
            self.health = DEFAULT_HITS * if average > 0.0 { average } else { 1.0 };
        }
        if self.attack_damage == 0.0 {
            self.attack_damage = boss.traits.max_health / DEFAULT_STRIKES;
        }
        if !boss.plane.has_height() {
            self.jump_height = 0.0;
        }
        self
    }
}
