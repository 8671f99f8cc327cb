//! What comes before and between attacks: the intro, combos, the disengage and punish windows.

use std::f64::consts::FRAC_PI_3;
use std::sync::Arc;

use glam::DVec2;
use rand::Rng;
use serde::{Deserialize, Serialize};

use super::approach::Gait;
use super::pause::PauseKind;
use super::state::Activity;
use super::swing::Swing;
use super::{Fight, Observation, State};
use crate::definition::Attack;
use crate::spec::{FollowUpCondition, RelocationKind, Selector};

/// The most attacks in one combo, so that follow-ups that lead back to each other still end.
const MAX_COMBO: u32 = 16;
/// Radians from straight away within which a disengage sets off, and a second that it may curve by.
const DISENGAGE_SPREAD: f64 = FRAC_PI_3;
const DISENGAGE_DRIFT: f64 = 0.4;
/// The damage that rounding may leave short, so that ten hits of 0.1 break 1.
const BREAK_TOLERANCE: f64 = 1e-9;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Rhythm {
    pub introduced: bool,
    /// The attack that has just ended, and whether it landed. A broken one leads to no combo.
    pub ended: Option<(Option<Arc<Attack>>, bool)>,
    /// Follow-ups in a row.
    combo: u32,
    /// Since the last punish window.
    pub attacks_made: u32,
    damage_taken: f64,
    /// Seconds towards the next relocation.
    pub settled_for: f64,
    pub must_relocate: bool,
    /// Whether it has relocated since it last began an attack.
    pub has_just_relocated: bool,
}

impl Rhythm {
    /// Starts the counts afresh for a new moveset.
    pub fn restart(&mut self) {
        *self = Self { introduced: true, ..Self::default() };
    }

    /// Notes that an attack begins, as the first of a combo.
    pub fn note_start(&mut self) {
        (self.ended, self.combo, self.has_just_relocated) = (None, 0, false);
    }

    /// Notes that `swing` has ended, be it `whole` or broken off.
    pub fn note_end(&mut self, swing: &Swing, whole: bool) {
        self.attacks_made = self.attacks_made.saturating_add(swing.tires.into());
        self.ended = Some((whole.then(|| swing.attack.clone()), swing.landed));
    }
}

impl Fight {
    /// What the damage that it takes now is multiplied by.
    pub fn vulnerability(&self) -> f64 {
        match (self.state(), self.current_attack()) {
            (State::Punish, _) => self.phase().rhythm.punish_multiplier,
            (State::Recover, Some(attack)) => attack.recover_vulnerability,
            _ => 1.0,
        }
    }

    /// Starts what a free fighter owes before it picks again, and returns whether there was anything.
    pub(super) fn keep_rhythm(&mut self, seen: &Observation) -> bool {
        if let Some((attack, landed)) = self.state.rhythm.ended.take() {
            if attack.is_some_and(|attack| self.follow_up(&attack, landed, seen)) {
                return true;
            }
            if self
                .phase()
                .rhythm
                .fatigue_attacks
                .is_some_and(|it| self.state.rhythm.attacks_made >= it)
            {
                self.state.rhythm.must_relocate |=
                    self.phase().relocation.kind == RelocationKind::Submerge;
                self.open_punish();
                return true;
            }
            self.disengage(seen);
        }
        self.check_relocation_timer();
        self.introduce(seen) || (self.state() != State::Disengage && self.start_relocation())
    }

    /// Counts `damage` towards a knockdown, and returns whether that has brought one on.
    pub(super) fn wear_down(&mut self, damage: f64) -> bool {
        let is_exposed = !matches!(self.state(), State::Intro | State::Punish | State::Relocate);
        let Some(limit) = self.phase().rhythm.break_damage.filter(|_| is_exposed) else {
            return false;
        };
        self.state.rhythm.damage_taken += damage;
        let breaks = self.state.rhythm.damage_taken >= limit - BREAK_TOLERANCE;
        if breaks {
            self.state.selection.forget_request();
            self.open_punish();
        }
        breaks
    }

    fn introduce(&mut self, seen: &Observation) -> bool {
        if self.state.rhythm.introduced || !self.is_aware() {
            return false;
        }
        self.state.rhythm.introduced = true;
        let Some(intro) = self.def.intro.clone() else { return false };
        if let Some(target) = &seen.target {
            self.state.movement.aim(seen.offset_to(target));
        }
        self.pause(PauseKind::Intro, intro);
        true
    }

    fn open_punish(&mut self) {
        let rhythm = &mut self.state.rhythm;
        (rhythm.attacks_made, rhythm.damage_taken, rhythm.ended) = (0, 0.0, None);
        self.pause(PauseKind::Punish, self.phase().rhythm.punish.clone());
    }

    fn follow_up(&mut self, attack: &Attack, landed: bool, seen: &Observation) -> bool {
        let Some(target) = seen.target.filter(|_| self.state.rhythm.combo + 1 < MAX_COMBO) else {
            return false;
        };
        let distance = seen.offset_to(&target).length();
        // An edit may have renumbered the attacks since this one began.
        let current = self.def.counterpart(attack);
        let next = current.iter().flat_map(|attack| &attack.follow_ups).find(|it| {
            let has_earned = match it.condition {
                FollowUpCondition::Always => true,
                FollowUpCondition::Hit => landed,
                FollowUpCondition::Missed => !landed,
            };
            has_earned
                && distance >= it.min_range
                && (it.max_range == 0.0 || distance <= it.max_range)
        });
        let Some(next) = next.map(|it| it.attack) else { return false };
        let combo = self.state.rhythm.combo + 1;
        self.start_swing(next, seen, 0.0);
        self.state.rhythm.combo = combo;
        true
    }

    /// A caster's delays are its rest.
    fn disengage(&mut self, seen: &Observation) {
        let (rhythm, Activity::Roam { rested, .. }) = (&self.phase().rhythm, &self.state.activity)
        else {
            return;
        };
        let (times, rested) = (rhythm.disengage, *rested);
        if times.max == 0.0 || rhythm.selector == Selector::Gems {
            return;
        }
        let away = seen
            .target
            .and_then(|it| (-seen.offset_to(&it)).try_normalize())
            .unwrap_or(-self.facing());
        let curves = if self.def.plane.has_depth() { 1.0 } else { 0.0 };
        let random = &mut self.state.random;
        let gait = Gait::Disengage {
            until: random.random_range(times.min..=times.max) * self.def.traits.cooldown_multiplier,
            heading: DVec2::from_angle(
                random.random_range(-DISENGAGE_SPREAD..=DISENGAGE_SPREAD) * curves,
            )
            .rotate(away),
            drift: random.random_range(-DISENGAGE_DRIFT..=DISENGAGE_DRIFT) * curves,
        };
        self.switch_to(Activity::Roam { rested, gait }, false);
    }
}
