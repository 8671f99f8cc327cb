//! The player's strikes and shots, and what each of them hits.

use bosskit_core::math::{Bounds, ground};
use glam::DVec3;
use smallvec::SmallVec;

use super::{Opponent, Player};
use crate::level::RoundedBox;
use crate::{Stage, TICK, ticks};

/// How much farther than `attack_reach` a shot flies.
const SHOT_RANGE: f64 = 1.5;

/// A shot in flight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    position: DVec3,
    way: DVec3,
    /// The pixels that it has left to fly.
    range: f64,
}

/// An attack of the player's that has reached a fighter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blow {
    /// The fighter's index among the opponents.
    pub opponent: usize,
    /// The index of the hurtbox that it hits, if the fighter has any.
    pub hurtbox: Option<usize>,
    /// Where it comes from.
    pub origin: DVec3,
}

impl Player {
    /// Whether the player's attacks reach `body` from here.
    pub(crate) fn reaches(&self, body: RoundedBox) -> bool {
        let Bounds { min, max } = body.bounds();
        let gap = (min.y - self.feet.y - self.profile.height).max(self.feet.y - max.y);
        gap.max(self.distance_along_ground(body)) <= self.profile.attack_reach
    }

    /// Whether no wall is between the player and the nearest point of `bounds`.
    pub(crate) fn has_a_way_to(&self, bounds: Bounds, stage: &Stage) -> bool {
        let chest = self.chest(stage);
        stage.wall_between(chest, chest.clamp(bounds.min, bounds.max)).is_none()
    }

    pub(crate) fn distance_along_ground(&self, body: RoundedBox) -> f64 {
        ground(self.feet.clamp(body.core.min, body.core.max) - self.feet).length() - body.radius
    }

    /// Whether [`attack`](Self::attack) has anything to do on this tick.
    pub fn has_attack_due(&self) -> bool {
        !self.shots.is_empty() || self.is_at_impact()
    }

    fn is_at_impact(&self) -> bool {
        let attacking = self.timers.attacking;
        attacking > 0 && attacking == (ticks(self.profile.attack_time).div_ceil(2) - 1).max(1)
    }

    /// Lands the strike or fires the shot that is due, at the nearest opponent, and flies the shots.
    pub fn attack(&mut self, opponents: &[Opponent], stage: &Stage) -> SmallVec<[Blow; 2]> {
        let (mut blows, chest) = (SmallVec::new(), self.chest(stage));
        let target = self.is_at_impact().then(|| self.nearest(opponents)).flatten();
        if let Some((opponent, it)) = target.map(|index| (index, &opponents[index])) {
            let reaches = |bounds| self.reaches(RoundedBox { core: bounds, radius: 0.0 });
            let (body, zone) = (it.body(), best_hurtbox(it, chest, reaches));
            let aim = zone.map_or(body.core, |(_, bounds)| bounds);
            if self.profile.shot_speed > 0.0 {
                let way = stage.plane().flatten(aim.middle() - chest).normalize_or(DVec3::X);
                self.shots.push(Shot {
                    position: chest,
                    way,
                    range: self.profile.attack_reach * SHOT_RANGE,
                });
            } else if (self.reaches(body) || (zone.is_some() && reaches(aim)))
                && (zone.is_some() || it.model.hurtboxes.is_empty())
                && self.has_a_way_to(aim, stage)
            {
                blows.push(Blow {
                    opponent,
                    hurtbox: zone.map(|(index, _)| index),
                    origin: self.feet,
                });
            }
        }
        let stride = self.profile.shot_speed * TICK;
        self.shots.retain_mut(|shot| {
            let wall = stage.wall_between(shot.position, shot.position + shot.way * stride);
            let blow = shot.first_blow(opponents, wall.unwrap_or(stride));
            (shot.position, shot.range) = (shot.position + shot.way * stride, shot.range - stride);
            blows.extend(blow);
            blow.is_none() && wall.is_none() && shot.range > 0.0
        });
        blows
    }

    /// The index of the nearest opponent that is standing. One that takes hits comes first.
    pub(crate) fn nearest(&self, opponents: &[Opponent]) -> Option<usize> {
        let standing = opponents.iter().enumerate().filter(|(_, it)| it.is_standing());
        let rank = |it: &Opponent| {
            (it.fight.is_invulnerable(), it.origin().distance_squared(self.feet) as u64)
        };
        Some(standing.reduce(|a, b| if rank(b.1) < rank(a.1) { b } else { a })?.0)
    }

    fn chest(&self, stage: &Stage) -> DVec3 {
        stage.plane().flatten(self.feet + DVec3::Y * self.profile.height / 2.0)
    }
}

/// The open hurtbox to aim at: of those in reach the one that takes most damage, and otherwise the nearest.
fn best_hurtbox(
    opponent: &Opponent,
    from: DVec3,
    reaches: impl Fn(Bounds) -> bool,
) -> Option<(usize, Bounds)> {
    let rank = |(index, bounds): &(usize, Bounds)| {
        let worth =
            if reaches(*bounds) { opponent.model.hurtboxes[*index].multiplier } else { -1.0 };
        ((-worth * 1e3) as i64, from.clamp(bounds.min, bounds.max).distance(from) as u64)
    };
    opponent.open_hurtboxes().min_by_key(rank)
}

impl Shot {
    /// What it hits within the next `length` pixels.
    fn first_blow(&self, opponents: &[Opponent], length: f64) -> Option<Blow> {
        let standing = opponents
            .iter()
            .enumerate()
            .filter(|(_, it)| it.is_standing() && !it.fight.is_concealed());
        let parts = standing.flat_map(|(opponent, it)| {
            let body = it.model.hurtboxes.is_empty().then(|| (None, it.body().bounds()));
            let parts =
                it.open_hurtboxes().map(|(index, bounds)| (Some(index), bounds)).chain(body);
            parts.filter_map(move |(hurtbox, bounds)| {
                let distance = bounds.grown(1.0).entry(self.position, self.way, length)?;
                Some((distance, Blow { opponent, hurtbox, origin: self.position }))
            })
        });
        Some(parts.min_by(|a, b| a.0.total_cmp(&b.0))?.1)
    }
}
