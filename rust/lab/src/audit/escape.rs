//! What the search for escapes finds, and an escape as a bot in the engine replays it.

use bosskit_core::Fight;
use bosskit_core::definition::Owner;
use bosskit_core::math::lift;
use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::moves::{Moves, intent_at};
use super::spot::Spot;
use crate::{Action, Intent, Profile, TICK, seconds, ticks};

/// Pixels added all round the player, so that no escape depends on the engine's rounding.
pub const SLACK: f64 = 0.25;
/// How an attack begins, and the player's best answer to it. Times are seconds from the first sign of the attack.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Escape {
    /// The id of the attack.
    pub attack: String,
    /// The slot of the phase that the boss is in before it.
    #[serde(deserialize_with = "crate::whole_number")]
    pub phase: usize,
    /// The way that the boss faces, along x and z.
    pub facing: DVec2,
    /// Seeds whatever the attack leaves to chance.
    #[serde(deserialize_with = "crate::whole_number")]
    pub seed: u32,
    /// The player's offset from the boss, along x and z.
    pub place: DVec2,
    /// The height of the player's feet above the boss's origin.
    pub height: f64,
    /// When the player first moves.
    pub start: f64,
    /// What the player does from then on.
    pub moves: Vec<TimedMove>,
    /// When the attack and its hazards are over.
    pub end: f64,
}

/// What the player does from one moment until the next move.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TimedMove {
    /// When it begins.
    pub time: f64,
    /// The direction to run or dodge in, along x and z.
    pub way: DVec2,
    /// What the player does besides.
    pub action: Action,
}

impl Escape {
    /// The player's input on `turn`.
    pub fn intent(&self, turn: u32) -> Intent {
        let as_move = |it: &TimedMove| {
            (
                ticks(it.time),
                Intent { way: lift(it.way.clamp_length_max(1.0), 0.0), action: it.action },
            )
        };
        if turn < ticks(self.start) {
            Intent::default()
        } else {
            intent_at(&Moves::from_iter(self.moves.iter().map(as_move)), turn)
        }
    }

    /// The turn that `fight` is at, if it is making the attack. For the effects of a phase or a rule, those
    /// that a script runs stand in.
    pub fn turn_of(&self, fight: &Fight) -> Option<u32> {
        match fight.find_attack(&self.attack) {
            Some(_) => fight
                .current_attack()
                .filter(|it| it.id == self.attack)
                .map(|_| (fight.attack_time() / TICK).round() as u32),
            None => fight
                .background_timelines()
                .any(|it| matches!(it.owner, Owner::Script(_)))
                .then_some(1),
        }
    }
}

/// What the search has found out about one case.
#[derive(Clone, Debug)]
pub enum Escapes {
    /// The attack did not begin, or the player had nowhere to stand.
    Untried,
    /// It does not hit a standing player.
    Harmless,
    /// It does. This is how things are where it is hardest to escape.
    Hardest(Box<Hardest>),
}

#[derive(Clone, Debug)]
pub struct Hardest {
    pub spot: Spot,
    /// The most turns that the player may take to react, if there is any escape.
    pub delay: Option<u32>,
    /// The route of that player, or else the one that gets farthest.
    pub moves: Moves,
    pub escape: Escape,
    /// For a pattern that is fair: the pixels to spare on each side at the narrowest point of the widest route.
    pub gap: Option<f64>,
}

impl Hardest {
    /// The milliseconds that are left after the player's reaction time.
    pub fn margin(&self, profile: &Profile) -> Option<f64> {
        Some(((seconds(self.delay?) - profile.reaction_time) * 1000.0).round() + 0.0)
    }

    pub fn is_fair(&self, profile: &Profile) -> bool {
        self.delay.is_some_and(|it| it >= ticks(profile.reaction_time))
    }
}

impl Escapes {
    pub fn hardest(&self) -> Option<&Hardest> {
        if let Self::Hardest(it) = self { Some(it) } else { None }
    }
}
