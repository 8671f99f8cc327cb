//! The end of a fighter's health: a rule may revive it, and otherwise it dies.

use super::Fight;
use super::action::{Activity, Swing};
use super::event::Event;
use super::state::State;
use super::vitals::Health;
use crate::spec::Trigger;

impl Fight {
    /// Kills the fighter, even while it is invulnerable. Its Death rules fire, but none revives it.
    pub fn kill(&mut self) {
        if self.state() == State::Dead {
            return;
        }
        let (rules, mut due) = (self.phase().rules.clone(), Vec::new());
        for rule in rules.iter().filter(|it| it.spec.on == Trigger::Death && !it.revives()) {
            // Their conditions read the fight as it was at the last moment.
            if rule.only_if.allows(self) && self.passes(rule) {
                due.push((rule, self.firing_of(rule)));
            }
        }
        self.fall();
        due.into_iter().for_each(|(rule, firing)| self.fire_with(rule, firing, |_| ()));
        self.announce_death();
    }

    /// Kills the fighter with no rule firing, as a summon ends with its owner.
    pub fn dismiss(&mut self) {
        if self.state() != State::Dead {
            self.fall();
            self.announce_death();
        }
    }

    /// Whether it is dead, and listeners have been told so.
    pub fn has_died(&self) -> bool {
        self.state() == State::Dead && !self.state.health.is_dying
    }

    /// The first Death rule that heals at once revives the fighter. If none does, it dies.
    pub(super) fn run_out_of_health(&mut self) {
        for rule in self.phase().rules.clone().iter().filter(|it| it.spec.on == Trigger::Death) {
            let health = self.health_from(rule).min(1.0) * self.traits().max_health;
            if !Health::is_lethal(health, self.traits())
                && rule.only_if.allows(self)
                && self.passes(rule)
            {
                return self.fire_with(rule, self.firing_of(rule), |this| {
                    // Listeners hear of a revival even if it gives back just the health that the hit took.
                    this.state.health.current = 0.0;
                    this.settle_health(health);
                });
            }
        }
        self.kill();
    }

    /// Tells listeners of the death once its strikes have hit and its summons have appeared, as they may free the fighter.
    pub(super) fn announce_death(&mut self) {
        if !self.state.health.is_dying {
            return;
        }
        if !self.state.background.iter().any(Swing::owes_a_summon_or_a_strike)
            && self.state.summons.have_last_ones_appeared()
        {
            self.state.health.is_dying = false;
            self.events.push_back(Event::Died);
        }
    }

    fn fall(&mut self) {
        self.store_health(0.0);
        let state = &mut self.state;
        state.health.is_dying = true;
        state.selection.take_request();
        state.reactions.queue.clear();
        state.hazards.clear();
        state.summons.end_with_owner();
        state.background.clear();
        state.body.jump = None;
        state.contact.undelivered.clear();
        self.cancel_into(Activity::Dead);
    }
}
