//! The search behind a tuning.
//!
//! The length of a fight is about in proportion to the boss's health, so that is scaled for it. The win
//! rate is then brought back with whichever other knob has to turn least. Each round plays more fights.

use std::sync::OnceLock;

use strum::IntoEnumIterator;

use super::knob::{Knob, Settings};
use crate::audit::broken_rules;
use crate::playtest::{self, Playtest};
use crate::{Change, FightModel, Options, Progress, Rule, Stage};

/// The fights for each try in each round, and for the measurement that ends a round.
const FIGHTS: [[u32; 2]; 6] = [[32, 96], [64, 320], [160, 320], [160, 320], [160, 320], [160, 320]];
/// The fights that a tuning usually takes, for its progress.
const USUAL_FIGHTS: usize = 3000;
/// How far off target the win rate may be, and the length as a share of its target.
const WIN_TOLERANCE: f64 = 0.03;
const TIME_TOLERANCE: f64 = 0.05;
/// The first step of a knob, as the logarithm of a factor, and the most tries between two steps.
const FIRST_STEP: f64 = 0.3;
const BISECTIONS: u32 = 4;

pub struct Outcome {
    pub before: Playtest,
    pub after: Playtest,
    pub changes: Vec<Change>,
    pub is_reached: bool,
}

pub struct Search<'a> {
    model: &'a FightModel,
    options: &'a Options,
    progress: &'a Progress,
    /// The knobs that the search for the main target may turn, each with the settings that make no new finding.
    knobs: Vec<(Knob, [f64; 2])>,
    /// The findings that the fight has as it is, once they are needed.
    findings: OnceLock<Vec<(Rule, String)>>,
}

/// Where one knob has been turned to, and how far off the main target that leaves the fight.
#[derive(Clone, Copy)]
struct Turn {
    knob: Knob,
    setting: f64,
    miss: f64,
}

impl<'a> Search<'a> {
    pub fn new(model: &'a FightModel, options: &'a Options, progress: &'a Progress) -> Self {
        let mut search =
            Self { model, options, progress, knobs: Vec::new(), findings: Default::default() };
        let has_both = options.win_rate.is_some() && options.seconds.is_some();
        let knobs =
            Knob::iter().filter(|it| search.can_turn(*it) && !(has_both && *it == Knob::Health));
        search.knobs = knobs.map(|it| (it, [-it.limit().ln(), it.limit().ln()])).collect();
        search
    }

    /// A player whose numbers scale with the boss undoes a change to them, and a table has few of the keys.
    fn can_turn(&self, knob: Knob) -> bool {
        let is_undone = match knob {
            Knob::Health => self.options.profile.attack_damage == 0.0,
            Knob::Damage => self.options.profile.health == 0.0,
            _ => false,
        };
        let is_stored =
            self.options.pixels_per_unit == 0.0 || knob.property().table_key().is_some();
        is_stored && !is_undone && knob.changes(1.0, self.model).next().is_some()
    }

    pub fn run(mut self) -> Option<Outcome> {
        self.progress.expect(USUAL_FIGHTS);
        let (mut settings, before) =
            (Settings::default(), self.play(&Settings::default(), FIGHTS[1][1])?);
        let (mut last, mut best) = (before.clone(), (settings, before.clone()));
        for (round, [fights, final_fights]) in FIGHTS.into_iter().enumerate() {
            if self.error(&best.1) <= 1.0 {
                break;
            }
            let earlier = settings;
            if let Some(seconds) = self
                .options
                .seconds
                .filter(|_| self.options.win_rate.is_some() && self.can_turn(Knob::Health))
            {
                // Before the win rate is near its target, the length says little.
                let factor = if round == 0
                    || (last.seconds.value / seconds - 1.0).abs() < TIME_TOLERANCE / 2.0
                {
                    1.0
                } else {
                    seconds / last.seconds.value
                };
                self.scale_health(&mut settings, factor);
            }
            let known_miss = (settings == earlier).then(|| self.miss(&last));
            self.turn_a_knob(&mut settings, fights, known_miss)?;
            if settings == earlier && round > 1 {
                break;
            }
            last = self.play(&settings, final_fights)?;
            if round > 0 && self.error(&last) < self.error(&best.1) && self.is_harmless(&settings) {
                best = (settings, last.clone());
            }
        }
        let (settings, after) = best;
        Some(Outcome {
            changes: self.changes(&settings),
            is_reached: self.error(&after) <= 1.5,
            before,
            after,
        })
    }

    /// A longer fight gets as much less damage, which leaves the win rate about the same.
    fn scale_health(&self, settings: &mut Settings, factor: f64) {
        let turned = |knob: Knob, by: f64| {
            (settings[knob as usize] + by).clamp(-knob.limit().ln(), knob.limit().ln())
        };
        let health = turned(Knob::Health, factor.ln());
        let damage = if self.can_turn(Knob::Damage) {
            turned(Knob::Damage, settings[Knob::Health as usize] - health)
        } else {
            0.0
        };
        (settings[Knob::Health as usize], settings[Knob::Damage as usize]) = (health, damage);
    }

    /// Turns the knob that reaches the main target with the least change, or else the one that gets
    /// nearest. A knob that has been turned before is tried first, so that few numbers change.
    fn turn_a_knob(
        &mut self,
        settings: &mut Settings,
        fights: u32,
        miss: Option<f64>,
    ) -> Option<()> {
        let miss = miss.map_or_else(|| Some(self.miss(&self.play(settings, fights)?)), Some)?;
        if miss.abs() <= 0.7 {
            return Some(());
        }
        self.knobs.sort_by_key(|(it, _)| settings[*it as usize] == 0.0);
        let (mut turns, mut most) = (Vec::new(), f64::MAX);
        for &(knob, limits) in &self.knobs {
            let turn = self.solve(settings, knob, limits, most, miss, fights)?;
            turns.push(turn);
            if turn.miss.abs() <= noise(fights) {
                most = if settings[knob as usize] == 0.0 { turn.setting.abs() } else { 0.0 };
            }
        }
        let rank = |it: &Turn| {
            (
                (it.miss.abs() - noise(fights)).max(0.0),
                (it.setting - settings[it.knob as usize]).abs(),
            )
        };
        turns.retain(|it| it.setting != settings[it.knob as usize] && it.miss.abs() < miss.abs());
        turns.sort_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap_or(std::cmp::Ordering::Equal));
        for Turn { knob, setting, .. } in turns {
            if self.turn_as_far_as_is_harmless(settings, knob, setting) {
                break;
            }
        }
        Some(())
    }

    /// Turns `knob` to `setting`, or else part of the way, and then limits it to that. Returns whether it has turned.
    fn turn_as_far_as_is_harmless(
        &mut self,
        settings: &mut Settings,
        knob: Knob,
        setting: f64,
    ) -> bool {
        let from = settings[knob as usize];
        let with = |it| with_setting(settings, knob, it);
        let found = [1.0, 0.6, 0.3]
            .map(|share| from + (setting - from) * share)
            .into_iter()
            .find(|it| self.is_harmless(&with(*it)));
        let reached = found.unwrap_or(from);
        if found != Some(from + (setting - from)) {
            let limits = self.knobs.iter_mut().filter(|(it, _)| *it == knob);
            limits.for_each(|(_, limits)| limits[usize::from(setting > from)] = reached);
        }
        settings[knob as usize] = reached;
        found.is_some()
    }

    /// The setting of `knob` that is nearest to the main target, which is off by `miss` now. It steps
    /// out until it has passed the target or has turned by `most`, and then closes in.
    fn solve(
        &self,
        settings: &Settings,
        knob: Knob,
        limits: [f64; 2],
        most: f64,
        miss: f64,
        fights: u32,
    ) -> Option<Turn> {
        let from = settings[knob as usize];
        let raises = if self.options.win_rate.is_some() {
            knob.helps_the_player()
        } else {
            knob != Knob::Damage
        };
        let sign = if (miss < 0.0) == raises { 1.0 } else { -1.0 };
        let attempt = |setting| {
            Some(Turn {
                knob,
                setting,
                miss: self.miss(&self.play(&with_setting(settings, knob, setting), fights)?),
            })
        };
        let (end, mut near) = (
            (from + sign * most).clamp(limits[0].min(from), limits[1].max(from)),
            Turn { knob, setting: from, miss },
        );
        let mut step = FIRST_STEP * (miss.abs() / 8.0).clamp(0.25, 2.0);
        let mut far = loop {
            if near.setting == end {
                return Some(near);
            }
            let next = attempt(if step < (end - near.setting).abs() {
                near.setting + sign * step
            } else {
                end
            })?;
            if next.miss.signum() != miss.signum() || next.miss.abs() <= 0.5 {
                break next;
            }
            (near, step) = (next, step * 2.5);
        };
        for _ in 0..BISECTIONS {
            if near.miss.abs().min(far.miss.abs()) <= noise(fights) / 2.0 {
                break;
            }
            let share = (near.miss / (near.miss - far.miss)).clamp(0.25, 0.75);
            let middle = attempt(near.setting + (far.setting - near.setting) * share)?;
            *if middle.miss.signum() == miss.signum() { &mut near } else { &mut far } = middle;
        }
        Some(if near.miss.abs() <= far.miss.abs() { near } else { far })
    }

    /// How many tolerances `test` is above the main target: the win rate, or else the length.
    fn miss(&self, test: &Playtest) -> f64 {
        self.options
            .win_rate
            .map_or_else(|| self.time_miss(test), |it| (test.win_rate.value - it) / WIN_TOLERANCE)
    }

    fn time_miss(&self, test: &Playtest) -> f64 {
        self.options.seconds.map_or(0.0, |it| (test.seconds.value / it).ln() / TIME_TOLERANCE)
    }

    /// How many tolerances `test` is off the target that it misses most.
    fn error(&self, test: &Playtest) -> f64 {
        self.miss(test).abs().max(self.time_miss(test).abs())
    }

    fn changes(&self, settings: &Settings) -> Vec<Change> {
        Knob::iter().flat_map(|it| it.changes(settings[it as usize], self.model)).collect()
    }

    fn changed(&self, settings: &Settings) -> FightModel {
        let mut model = self.model.clone();
        self.changes(settings).iter().for_each(|it| it.apply(&mut model));
        model
    }

    fn play(&self, settings: &Settings, fights: u32) -> Option<Playtest> {
        let options = Options { fights, ..self.options.clone() };
        playtest::play(&Stage::new(self.changed(settings)), options.skill, &options, self.progress)
    }

    /// Whether `settings` make no new finding.
    fn is_harmless(&self, settings: &Settings) -> bool {
        let findings =
            |model: &FightModel| broken_rules(model, self.options.profile, self.progress);
        let is_known = |it: &(Rule, String)| {
            self.options.reason_to_ignore(it.0, &it.1).is_some()
                || self.findings.get_or_init(|| findings(self.model)).contains(it)
        };
        findings(&self.changed(settings)).iter().all(is_known)
    }
}

fn with_setting(settings: &Settings, knob: Knob, setting: f64) -> Settings {
    std::array::from_fn(|index| if index == knob as usize { setting } else { settings[index] })
}

/// The tolerances by which chance moves a win rate over so many `fights`: one standard error at 50%.
fn noise(fights: u32) -> f64 {
    0.5 / f64::from(fights).sqrt() / WIN_TOLERANCE
}
