//! The hits that a fighter takes: invulnerability, guards, damage, stagger and healing.
//!
//! Each call takes full effect before it returns.

use glam::DVec3;

use super::Fight;
use super::action::Activity;
use super::event::{CallError, Event};
use super::state::State;
use super::vitals::Health;
use crate::damage::{Damage, IncomingHit, Outcome};
use crate::definition::{Counted, Segment};
use crate::math::{ground, lift};
use crate::spec::{GuardMode, GuardSpec, Trigger};

/// The seconds for which a hit that cancels its attack staggers the fighter, if it has no clip to go by.
const CANCEL_TIME: f64 = 0.5;

impl Fight {
    /// Takes a hit, which lands unless the fighter is invulnerable or a guard stops it.
    ///
    /// ```
    /// # use bosskit_core::damage::{Damage, Outcome};
    /// # use bosskit_core::spec::{FighterSpec, Scene, Traits};
    /// # use bosskit_core::{Definition, Fight};
    /// let enemy = FighterSpec { traits: Traits::ENEMY, ..FighterSpec::DEFAULT };
    /// let mut fight = Fight::new(Definition::compile(&enemy, &Scene::default()).0.into(), 1);
    ///
    /// assert_eq!(fight.take_hit(Damage::of(1.0)), Ok(Outcome::Landed));
    /// // An enemy is invulnerable for a moment after each hit.
    /// assert_eq!(fight.take_hit(Damage::of(1.0)), Ok(Outcome::Ignored));
    /// assert_eq!(fight.health(), 2.0);
    /// ```
    pub fn take_hit(&mut self, hit: impl Into<IncomingHit>) -> Result<Outcome, CallError> {
        let hit @ IncomingHit { damage, .. } = &hit.into();
        let damage = *damage;
        let shares_a_lane = |it| self.traits().shares_a_lane(self.config.def.plane, it);
        if !self.can_take_hit(damage)?
            || !hit.to_source.is_none_or(shares_a_lane)
            || ((Damage { hold: 0.0, ..damage }) == Damage::default() && hit.tags.is_empty())
        {
            return Ok(Outcome::Ignored);
        }
        let (guard, amount) =
            (self.guard_for(hit).map(|it| it.mode), damage.amount * self.vulnerability(hit));
        let stopped = match guard {
            Some(GuardMode::Invulnerable | GuardMode::Hidden) => return Ok(Outcome::Ignored),
            Some(GuardMode::Block) => Some(Outcome::Blocked),
            Some(GuardMode::Parry) => Some(Outcome::Parried),
            Some(GuardMode::Armor) | None => None,
        };
        self.push(if stopped.is_some() { DVec3::ZERO } else { damage.knockback })?;
        self.state.aggro.provoke(&self.config.traits);
        self.count_damage(hit, damage.amount * self.config.def.tag_multiplier(&hit.tags));
        match stopped {
            Some(_) => self.react(Trigger::Guarded, &hit.tags),
            None => self.suffer(hit, amount, guard.is_some()),
        }
        self.announce_meters();
        Ok(stopped.unwrap_or(Outcome::Landed))
    }

    /// Takes the `amount` of damage that is left of a `hit` that has landed.
    fn suffer(&mut self, hit: &IncomingHit, amount: f64, has_armor: bool) {
        let was_lethal = amount > 0.0 && self.lose_health(amount * self.role().health_share);
        // The hit may have killed the fighter, or started a shift.
        let goes_on = !self.is_invulnerable();
        let (flinches, cancelled) =
            (goes_on && amount > 0.0 && !was_lethal, self.state.counts.cancelled);
        if flinches {
            self.note_damage(amount, has_armor);
        }
        if !was_lethal {
            self.react(Trigger::Damaged, &hit.tags);
        }
        // A rule that has ended what the fighter was doing takes the place of a stagger.
        if flinches && !has_armor && self.state.counts.cancelled == cancelled {
            self.flinch(amount);
        }
        if goes_on && self.state() != State::Dead {
            self.state.clock.stop_for(hit.damage.freeze);
            if amount > 0.0 {
                self.state.health.start_invulnerable_time(&self.config.traits);
            }
        }
    }

    /// Whether a hit could do anything now. A host asks this before it lets scripts change the hit.
    pub fn can_take_hit(&self, damage: Damage) -> Result<bool, CallError> {
        CallError::check_amount("damage", damage.amount)?;
        CallError::check_amount("freeze", damage.freeze)?;
        damage.knockback.is_finite().then(|| !self.is_invulnerable()).ok_or(CallError::BadKnockback)
    }

    /// The damage of a hit of `amount` on a hurtbox with this `multiplier`. One that has an `offset`
    /// from its source pushes the fighter away by `knockback` pixels, or else by `apply_hit_knockback`.
    pub fn damage_from(
        &self,
        amount: f64,
        multiplier: f64,
        offset: Option<DVec3>,
        knockback: Option<f64>,
    ) -> Damage {
        let amount = amount * multiplier;
        let default = if amount > 0.0 { self.traits().apply_hit_knockback } else { 0.0 };
        let away = offset.map(|it| ground(it).try_normalize().unwrap_or(-self.facing()));
        let push = away.map(|away| lift(away * knockback.unwrap_or(default), 0.0));
        Damage { knockback: push.unwrap_or_default(), ..Damage::of(amount) }
    }

    /// Whether hits do nothing: before its encounter, in the intro, just after a hit, out of sight, in a shift, while
    /// finishing the swing before a shift, behind a guard that lets none through, or dead.
    pub fn is_invulnerable(&self) -> bool {
        let by_state = match self.state() {
            State::PhaseShift | State::Dead => true,
            State::Intro => !self.traits().intro_vulnerable,
            State::Relocate => {
                self.is_concealed() || self.phase().spec.relocation.relocate_invulnerable
            }
            _ => false,
        };
        // A guard that meets only some hits may let one through before a later guard sees it.
        let shuts_out = |it: &GuardSpec| it.mode == GuardMode::Invulnerable && it.is_complete();
        by_state
            || self.role().is_waiting
            || (self.has_guards()
                && (self.guards().next().is_some_and(shuts_out) || self.is_hidden()))
            || self.state.health.is_invulnerable()
            || self.state.phases.due(&self.context()).is_some()
    }

    /// Whether the fighter is submerged, teleporting or hidden by a guard, so that nothing touches it.
    pub fn is_concealed(&self) -> bool {
        self.state.activity.relocation().is_some_and(|it| it.is_concealed()) || self.is_hidden()
    }

    pub(crate) fn is_hidden(&self) -> bool {
        let mut hiding = self.state.timelines().filter(|it| it.attack.summary.hides);
        hiding.any(|it| self.guards_of(it).any(|it| it.mode == GuardMode::Hidden))
    }

    /// A quick test, as most fighters have none.
    fn has_guards(&self) -> bool {
        self.state.timelines().any(|it| it.attack.summary.guards)
    }

    /// The first guard that meets `hit`. A hit from nowhere is taken to come from the target.
    fn guard_for(&self, hit: &IncomingHit) -> Option<&GuardSpec> {
        let way = |offset: DVec3| ground(offset).try_normalize();
        let to_source =
            hit.to_source.and_then(way).or_else(|| way(self.state.senses.target?.offset));
        self.guards().find(|it| it.meets(to_source, &hit.tags, self.facing()))
    }

    /// What the damage of `hit` is multiplied by, if the fighter takes it now.
    pub fn vulnerability(&self, hit: &IncomingHit) -> f64 {
        self.guard_for(hit).map_or(1.0, |it| it.damage_multiplier)
            * self.config.def.tag_multiplier(&hit.tags)
            * match (self.state(), self.current_attack()) {
                (State::Punish, _) => self.phase().spec.rhythm.punish_multiplier,
                (State::Recover, Some(attack)) => attack.spec.recover_vulnerability,
                _ => 1.0,
            }
    }

    /// Slides the fighter by `offset` pixels. In a phase shift or a relocation it stands its ground.
    pub fn push(&mut self, offset: DVec3) -> Result<(), CallError> {
        let offset = Some(offset * self.traits().knockback_taken).filter(|it| it.is_finite());
        let offset = offset.ok_or(CallError::BadKnockback)?;
        if offset != DVec3::ZERO && !matches!(self.state(), State::PhaseShift | State::Relocate) {
            self.state.body.knockback.push(offset);
        }
        Ok(())
    }

    /// Restores up to `amount` of health, and returns how much. The phase stays, and the dead stay dead.
    pub fn heal(&mut self, amount: f64) -> Result<f64, CallError> {
        let (before, share) = (self.health(), self.role().health_share);
        self.set_health(before + CallError::check_amount("the amount to heal", amount)? * share)?;
        Ok((self.health() - before) / share)
    }

    /// Sets health, even while invulnerable. Lowering it starts phases and kills as a hit does.
    pub fn set_health(&mut self, health: f64) -> Result<(), CallError> {
        if health.is_nan() {
            return Err(CallError::BadAmount { what: "health", value: health });
        }
        let health = health.clamp(0.0, self.traits().max_health);
        if health < self.health() {
            self.lower_health(health);
        } else if self.state() != State::Dead {
            self.store_health(health);
        }
        Ok(())
    }

    /// Gains or loses a `share` of the maximum health, as an effect makes it do.
    pub(super) fn change_health(&mut self, share: f64) {
        let change = share * self.traits().max_health;
        match self.state() {
            State::Dead => {}
            _ if change > 0.0 => {
                self.store_health((self.health() + change).min(self.traits().max_health))
            }
            _ if change < 0.0 => _ = self.lose_health(-change),
            _ => {}
        }
    }

    /// Loses `amount` of health, as far as the threshold policy allows. Returns whether it ran out.
    pub(super) fn lose_health(&mut self, amount: f64) -> bool {
        let floor = self.state.phases.health_floor(&self.context(), &self.state.health);
        self.lower_health((self.health() - amount).max(floor))
    }

    pub(super) fn store_health(&mut self, health: f64) {
        if self.state.health.set(health) {
            self.announce_health();
        }
    }

    pub(super) fn announce_health(&mut self) {
        let (health, max_health) = (self.health(), self.traits().max_health);
        self.events.push_back(Event::HealthChanged { health, max_health });
    }

    fn lower_health(&mut self, health: f64) -> bool {
        let is_lethal = Health::is_lethal(health, self.traits());
        if is_lethal {
            self.run_out_of_health()
        } else {
            self.settle_health(health)
        }
        is_lethal
    }

    /// Gives the fighter this `health`, and starts the phases whose thresholds it is under.
    pub(super) fn settle_health(&mut self, health: f64) {
        self.store_health(health);
        let cx = self.config.context(&self.state);
        self.state.phases.cross_thresholds(&cx, &self.state.health);
        self.follow_phases();
    }

    /// Damage counts towards a knockdown, and clears the decoys. Unless the fighter `has_armor`, it also
    /// breaks the holds of its other timelines.
    fn note_damage(&mut self, amount: f64, has_armor: bool) {
        self.state.senses.damage_taken += amount;
        self.state.hazards.clear_decoys();
        self.state.background.iter_mut().filter(|_| !has_armor).for_each(|it| it.let_go(0.0));
        if !matches!(self.state(), State::Intro | State::Punish | State::Relocate) {
            self.count(Counted::HealthLost, amount);
        }
    }

    /// Damage may break the hold of an attack, make its `cancel_if` true or break the fighter's poise.
    fn flinch(&mut self, amount: f64) {
        let is_cancelled = self.has_to_cancel();
        let (cx, doing, state) = (self.config.context(&self.state), self.state(), &mut self.state);
        let stagger = |length| Segment::stretched(cx.phase.stagger_clip.clone(), length);
        if let Activity::Attack(swing) = &state.activity
            && (is_cancelled || swing.grab.is_some())
        {
            let own =
                swing.attack.cancel_clip.clone().map(|clip| Segment::once(Some(clip), CANCEL_TIME));
            let segment = own.unwrap_or_else(|| stagger(CANCEL_TIME));
            self.note_attack_end(false);
            self.stagger(segment);
        } else if state.poise.take(amount, doing, cx.traits) {
            self.stagger(stagger(cx.traits.stagger_time));
        }
    }
}
