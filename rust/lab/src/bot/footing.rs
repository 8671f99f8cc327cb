//! How a bot gets about a level: over gaps and walls, and never into a pit.

use glam::DVec3;

use crate::Stage;
use crate::player::{Action, Intent, Player};

/// Seconds of running ahead at which a bot looks for the floor.
const LOOK_AHEAD: f64 = 0.1;
/// The share of its longest jump that a bot trusts.
const TRUSTED_JUMP: f64 = 0.8;

/// What a bot remembers of the way that it is going.
#[derive(Clone, Copy, Debug, Default)]
pub struct Footing {
    /// The direction of a jump over a gap, until it lands.
    crossing: Option<DVec3>,
    /// The direction in which it looks for the edge of a platform.
    descent: Option<DVec3>,
}

impl Footing {
    /// The way off a platform: on towards `heading`, and back from any wall.
    pub fn way_down(&mut self, heading: DVec3, player: &Player) -> DVec3 {
        let way = self.descent.unwrap_or(heading);
        *self.descent.insert(if player.bump.dot(way) < 0.0 { -way } else { way })
    }

    /// `intent`, changed so that it jumps what is in the way, and stops short of what it cannot jump.
    pub fn adjust(&mut self, intent: Intent, player: &Player, stage: &Stage) -> Intent {
        let (profile, way) = (&player.profile, intent.way);
        self.crossing = self.crossing.filter(|_| !player.is_on_floor);
        self.descent = self.descent.filter(|_| player.is_on_floor);
        if let Some(way) = self.crossing {
            return Intent { way, ..intent };
        } else if way == DVec3::ZERO {
            return intent;
        }
        let has_floor = |distance: f64| {
            let point = player.feet + way * distance + DVec3::Y * profile.height;
            !stage.has_pits() || stage.floor_below(stage.confined(point, profile.radius)).is_some()
        };
        let may_jump =
            matches!(intent.action, Action::Run | Action::Jump) && player.can(Action::Jump);
        let ahead = if intent.action == Action::Dodge {
            profile.dodge_distance
        } else {
            profile.speed * LOOK_AHEAD
        };
        if !has_floor(ahead) {
            let crosses = may_jump
                && has_floor(
                    TRUSTED_JUMP * profile.speed * 2.0 * profile.jump_speed() / profile.gravity,
                );
            self.crossing = crosses.then_some(way);
            return if crosses {
                Intent { way, action: Action::Jump }
            } else {
                Intent { way: DVec3::ZERO, ..intent }
            };
        }
        match player.bump.dot(way) < -0.9 {
            true if may_jump && !stage.plane().has_depth() => Intent { way, action: Action::Jump },
            true if stage.plane().has_depth() => {
                Intent { way: player.bump.cross(DVec3::Y).normalize_or(way), ..intent }
            }
            _ => intent,
        }
    }
}
