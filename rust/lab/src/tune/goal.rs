//! What a tuning aims for, and how far off that a playtest is.

use super::knob::Knob;
use crate::Options;
use crate::playtest::Playtest;

/// How far off its target a win rate may be, and a length as a share of its target.
const WIN_TOLERANCE: f64 = 0.04;
const TIME_TOLERANCE: f64 = 0.08;
/// About how far a knob turns for each unit of win rate, and the most that it does at first.
const TURN_FOR_WINS: f64 = 2.0;
const LARGEST_FIRST_TURN: f64 = 0.7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Length,
    WinRate,
}

impl Goal {
    pub const ALL: [Self; 2] = [Self::Length, Self::WinRate];

    /// How many tolerances `test` is above this target, or 0 if `options` do not set it.
    pub fn miss(self, test: &Playtest, options: &Options) -> f64 {
        let miss = match self {
            Self::Length => {
                options.seconds.map(|it| (test.seconds.value / it).ln() / TIME_TOLERANCE)
            }
            Self::WinRate => options.win_rate.map(|it| (test.win_rate.value - it) / WIN_TOLERANCE),
        };
        miss.unwrap_or_default()
    }

    /// How many tolerances `test` is off the target that it misses most.
    pub fn largest_miss(test: &Playtest, options: &Options) -> f64 {
        Self::ALL.into_iter().map(|it| it.miss(test, options).abs()).fold(0.0, f64::max)
    }

    /// The tolerances by which chance moves a win rate of a half over so many `fights`.
    pub fn win_rate_noise(fights: u32) -> f64 {
        0.5 / f64::from(fights).sqrt() / WIN_TOLERANCE
    }

    /// A guess at the turn of `knob` that makes up for `miss`. A length is in proportion to health.
    pub fn turn_for(self, knob: Knob, miss: f64) -> f64 {
        let (size, rises) = match self {
            Self::Length => (miss * TIME_TOLERANCE, knob == Knob::Health),
            Self::WinRate => {
                let size = miss * WIN_TOLERANCE * TURN_FOR_WINS;
                (size.clamp(-LARGEST_FIRST_TURN, LARGEST_FIRST_TURN), knob.helps_the_player())
            }
        };
        if rises { -size } else { size }
    }
}
