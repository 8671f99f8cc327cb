//! The search behind a tuning.
//!
//! One batch of fights tells the win rate at every damage, so each try comes with the damage that suits
//! it best. The search turns health until the length is right, and the other knobs where that makes the
//! change smaller or where damage alone cannot give the win rate. It begins with few fights for each try.

use std::sync::OnceLock;

use strum::IntoEnumIterator;

use super::goal::Goal;
use super::knob::{Knob, Settings};
use crate::audit::broken_rules;
use crate::playtest::{self, DamageLog, Playtest};
use crate::{Change, FightModel, Options, Progress, Rule, Stage};

/// The fights that measure the boss as it is, a rough try, and a try that may be the result.
const FIRST_FIGHTS: u32 = 200;
const ROUGH_FIGHTS: u32 = 48;
const FULL_FIGHTS: u32 = 500;
/// The fights that a tuning usually takes, after which any try on target will do, and those after
/// which it begins no new try.
const USUAL_FIGHTS: u32 = 1200;
const MOST_FIGHTS: u32 = 4000;
/// The tolerances by which a try may miss for the search to end, and for a full try to be worth making.
const AIM: f64 = 0.6;
const HOPELESS: f64 = 5.0;
/// The most tries for one knob, and the factor by which each step that falls short is bolder.
const MOST_TRIES: i32 = 5;
const STEP_GROWTH: f64 = 1.5;
/// The turn between two settings of damage that are compared.
const DAMAGE_STEP: f64 = 0.005;
/// How much less the knobs have to turn in all for one more to be worth changing.
const LEAST_SAVING: f64 = 0.2;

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
    /// The least and the greatest setting of each knob. They close in when one makes a new finding.
    limits: [Settings; 2],
    fights_played: u32,
    /// The findings that the fight has as it is, once they are needed.
    findings: OnceLock<Vec<(Rule, String)>>,
}

/// Some settings, and how the bot fares with them.
#[derive(Clone)]
struct Try {
    settings: Settings,
    test: Playtest,
    /// Whether the fights had its damage, or else another from which `test` is worked out.
    is_played: bool,
}

impl<'a> Search<'a> {
    pub fn new(model: &'a FightModel, options: &'a Options, progress: &'a Progress) -> Self {
        let mut limits = [Settings::default(); 2];
        for knob in Knob::iter().filter(|it| it.can_turn(model, options)) {
            (limits[0][knob], limits[1][knob]) = (-knob.limit().ln(), knob.limit().ln());
        }
        Self { model, options, progress, limits, fights_played: 0, findings: OnceLock::new() }
    }

    pub fn run(mut self) -> Option<Outcome> {
        self.progress.expect((FIRST_FIGHTS + USUAL_FIGHTS) as usize);
        let options = Options { fights: FIRST_FIGHTS, ..self.options.clone() };
        let stage = Stage::new(self.model.clone());
        let before = playtest::play(&stage, options.skill, &options, self.progress)?;
        let mut now = Try { settings: Settings::default(), test: before.clone(), is_played: true };
        if self.largest_miss(&now) > 1.0 {
            now = self.play(&now.settings, ROUGH_FIGHTS)?;
            now = self.improve(now, ROUGH_FIGHTS)?;
            now = self.lessen_the_change(now)?;
            now = self.improve(now, ROUGH_FIGHTS)?;
        }
        if self.largest_miss(&now) < HOPELESS {
            now = self.finish(&now.settings)?;
        }
        Some(Outcome {
            changes: now.settings.changes(self.model),
            is_reached: self.largest_miss(&now) <= 1.0,
            before,
            after: now.test,
        })
    }

    /// The best of the full tries that begin at `settings`.
    fn finish(&mut self, settings: &Settings) -> Option<Try> {
        let mut now = self.play(settings, FULL_FIGHTS)?;
        let mut best = now.clone();
        loop {
            let earlier = now.settings;
            now = self.improve(now, FULL_FIGHTS)?;
            if self.largest_miss(&now) < self.largest_miss(&best) {
                best = now.clone();
            }
            if now.settings == earlier {
                return self.confirm(best);
            }
        }
    }

    /// `now`, played at its own damage. An effect that adds to `damage_multiplier` makes what was
    /// worked out from another damage a little wrong, and the damage is then corrected.
    fn confirm(&mut self, mut now: Try) -> Option<Try> {
        for count in 1..=MOST_TRIES {
            if now.is_played || self.largest_miss(&now) > 1.0 {
                break;
            }
            let goal = if count == MOST_TRIES { Goal::WinRate } else { Goal::Length };
            now = self.play_for(goal, &now.settings, FULL_FIGHTS)?;
        }
        Some(now)
    }

    /// Turns knobs for each target that `now` misses, until one has done it.
    fn improve(&mut self, mut now: Try, fights: u32) -> Option<Try> {
        for goal in Goal::ALL {
            let noise = if goal == Goal::WinRate { Goal::win_rate_noise(fights) } else { 0.0 };
            for knob in self.knobs_for(goal) {
                // A miss that is within the tolerance is not worth changing one more number.
                let aim = if now.settings[knob] == 0.0 { 1.0 } else { AIM };
                let turned = self.solve(&now, knob, goal, aim.max(noise), fights)?;
                if self.miss(goal, &turned).abs() < self.miss(goal, &now).abs() - noise / 2.0 {
                    now = match self.harmless_part(&now.settings, &turned.settings, knob) {
                        Some(it) if it == turned.settings => turned,
                        Some(it) => self.play_for(goal, &it, fights)?,
                        None => now,
                    };
                }
            }
        }
        Some(now)
    }

    /// The knobs to turn for `goal`, in order. No knob serves two targets.
    fn knobs_for(&self, goal: Goal) -> Vec<Knob> {
        let serves = |knob: &Knob| match (goal, knob) {
            (Goal::Length, Knob::Health) => true,
            (Goal::Length, Knob::Damage) => self.options.win_rate.is_none(),
            (Goal::Length, _) | (Goal::WinRate, Knob::Damage) => false,
            (Goal::WinRate, Knob::Health) => self.options.seconds.is_none(),
            (Goal::WinRate, _) => true,
        };
        Knob::iter().filter(serves).collect()
    }

    /// Lets each other knob take over from damage, and keeps those that make the whole change smaller.
    fn lessen_the_change(&mut self, mut now: Try) -> Option<Try> {
        for knob in self.knobs_for(Goal::WinRate) {
            let damage = now.settings[Knob::Damage];
            let turn = damage / 2.0 * if knob.helps_the_player() { -1.0 } else { 1.0 };
            let setting = self.within_limits(knob, now.settings[knob] + turn);
            if self.options.win_rate.is_none() || setting == now.settings[knob] {
                continue;
            }
            let turned = self.play(&now.settings.with(knob, setting), ROUGH_FIGHTS)?;
            let saving = now.settings.size(self.model) - turned.settings.size(self.model);
            let is_as_near = self.miss(Goal::WinRate, &turned).abs()
                <= self.miss(Goal::WinRate, &now).abs().max(1.0);
            if saving > LEAST_SAVING && is_as_near && self.is_harmless(&turned.settings) {
                now = turned;
            }
        }
        Some(now)
    }

    /// The try that is nearest to `goal` by a turn of `knob`. It steps out until it has passed the
    /// target, and then closes in until it is within `aim`.
    fn solve(&mut self, from: &Try, knob: Knob, goal: Goal, aim: f64, fights: u32) -> Option<Try> {
        let (mut near, mut far, mut best) = (from.clone(), None::<Try>, from.clone());
        for count in 0..MOST_TRIES {
            let (setting, miss) = (near.settings[knob], self.miss(goal, &near));
            let turn = match &far {
                Some(far) => (far.settings[knob] - setting) * miss / (miss - self.miss(goal, far)),
                None => goal.turn_for(knob, miss) * STEP_GROWTH.powi(count),
            };
            let next = self.within_limits(knob, setting + turn);
            let is_spent = next == setting || self.fights_played >= MOST_FIGHTS;
            let aim = if self.fights_played < USUAL_FIGHTS { aim } else { aim.max(1.0) };
            if is_spent || self.miss(goal, &best).abs() <= aim {
                break;
            }
            let next = self.play_for(goal, &from.settings.with(knob, next), fights)?;
            if self.miss(goal, &next).abs() < self.miss(goal, &best).abs() {
                best = next.clone();
            }
            match self.miss(goal, &next).signum() == miss.signum() {
                true => near = next,
                false => far = Some(next),
            }
        }
        Some(best)
    }

    /// `turned`, unless that makes a new finding. `knob` then goes a part of the way if it can, and never farther.
    fn harmless_part(
        &mut self,
        from: &Settings,
        turned: &Settings,
        knob: Knob,
    ) -> Option<Settings> {
        if self.is_harmless(turned) {
            return Some(*turned);
        }
        let (start, end) = (from[knob], turned[knob]);
        let parts = [2.0, 1.0].map(|thirds| from.with(knob, start + (end - start) * thirds / 3.0));
        let part = parts.into_iter().find(|it| self.is_harmless(it));
        self.limits[usize::from(end > start)][knob] = part.map_or(start, |it| it[knob]);
        part
    }

    /// Plays `settings`, with whichever damage is best for the win rate.
    fn play(&mut self, settings: &Settings, fights: u32) -> Option<Try> {
        self.play_for(Goal::Length, settings, fights)
    }

    /// The same while a knob is turned for `goal`. Damage must not undo a turn for the win rate.
    fn play_for(&mut self, goal: Goal, settings: &Settings, fights: u32) -> Option<Try> {
        self.fights_played += fights;
        let played = settings[Knob::Damage];
        let is_free = self.options.win_rate.is_some() && goal != Goal::WinRate;
        let [least, most] = self.limits.map(|it| if is_free { it[Knob::Damage] } else { played });
        let factor = |setting| {
            Knob::Damage.factor(setting, self.model) / Knob::Damage.factor(played, self.model)
        };
        let options = Options { fights, ..self.options.clone() };
        let stage = Stage::new(settings.applied_to(self.model));
        let log = DamageLog::play(&stage, &options, factor(least), self.progress)?;
        let at = |it| Try {
            settings: settings.with(Knob::Damage, it),
            test: log.at(factor(it)),
            is_played: factor(it) == 1.0,
        };
        let unchanged = at(0_f64.clamp(least, most));
        let will_do = |it: &Try| !is_free || self.miss(Goal::WinRate, it).abs() <= AIM;
        if let Some(it) = [unchanged.clone(), at(played)].into_iter().find(will_do) {
            return Some(it);
        }
        // The nearest to the target wins, and among equals the smallest change.
        let end = if self.miss(Goal::WinRate, &unchanged) > 0.0 { most } else { least };
        let steps = 1..=(end.abs() / DAMAGE_STEP) as u32;
        let tries = steps.map(|it| at(end.signum() * f64::from(it) * DAMAGE_STEP));
        let miss = |it: &Try| self.miss(Goal::WinRate, it).abs();
        Some(tries.fold(unchanged, |best, it| if miss(&it) < miss(&best) { it } else { best }))
    }

    fn within_limits(&self, knob: Knob, setting: f64) -> f64 {
        setting.clamp(self.limits[0][knob], self.limits[1][knob])
    }

    fn miss(&self, goal: Goal, it: &Try) -> f64 {
        goal.miss(&it.test, self.options)
    }

    fn largest_miss(&self, it: &Try) -> f64 {
        Goal::largest_miss(&it.test, self.options)
    }

    /// Whether `settings` make no new finding. No rule depends on how much damage a hit deals.
    fn is_harmless(&self, settings: &Settings) -> bool {
        let findings =
            |model: &FightModel| broken_rules(model, self.options.profile, self.progress);
        let is_known = |it: &(Rule, String)| {
            self.options.reason_to_ignore(it.0, &it.1).is_some()
                || self.findings.get_or_init(|| findings(self.model)).contains(it)
        };
        findings(&settings.applied_to(self.model)).iter().all(is_known)
    }
}
