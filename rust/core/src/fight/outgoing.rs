//! The hits that a fighter deals: running its effects, finding victims, and what a parry does.

use super::Fight;
use super::action::{Activity, Swing};
use super::body::Terrain;
use super::observation::Observation;
use super::state::State;
use crate::damage::{Hit, Outcome, Remainders};
use crate::definition::Segment;
use crate::math::lift;
use crate::spec::Trigger;
use crate::world::World;

impl Fight {
    /// Whether there are hits to deliver.
    pub fn has_hits(&self) -> bool {
        self.state.timelines().any(|it| !it.undelivered.is_empty())
            || self.state.hazards.has_hits()
            || !self.state.contact.undelivered.is_empty()
    }

    /// Whether any hit may be found or delivered after the fighter has moved.
    pub(super) fn may_hit(&self) -> bool {
        self.waits_for_muzzles()
            || self.looks_for_hits()
            || self.traits().contact_damage > 0.0
            || self.has_hits()
    }

    /// Takes back the undelivered hits, for a host that cannot deliver them on this tick. The strikes
    /// and the shots look for their victims again.
    pub fn recall_hits(&mut self) {
        self.state.timelines_mut().for_each(Swing::recall_hits);
        self.state.hazards.recall_hits();
        self.state.contact.recall_hits();
    }

    /// What is owed to receivers that take only whole numbers.
    pub fn remainders(&mut self) -> &mut Remainders {
        &mut self.state.remainders
    }

    /// Whether the fighter does more than stand, walk and swing in place. Only that needs the world
    /// before the move.
    pub fn needs_world(&self) -> bool {
        self.running_timelines().any(|it| it.attack.summary.needs_world)
            || self.state.activity.relocation().is_some()
            || self.state.body.safe_position.is_some()
            || !self.state.hazards.is_empty()
            || self.is_airborne()
            || self.has_new_body()
    }

    /// Runs one tick of the hazards, any relocation and the effects. Hazards ignore a hit-stop, so
    /// they get the whole `delta`.
    pub(super) fn act(&mut self, seen: &Observation, world: &mut dyn World, delta: f64) {
        self.run_hazards(seen, world, delta);
        self.fly(seen, world);
        self.run_timelines(seen, world);
    }

    pub(super) fn looks_for_hits(&self) -> bool {
        self.running_timelines().any(Swing::looks_for_hits)
    }

    /// Looks for receivers inside the strikes.
    pub(super) fn find_hits(&mut self, seen: &Observation, world: &mut dyn World) {
        let (cx, is_running, state) =
            (&self.config.context(&self.state), self.is_running(), &mut self.state);
        let timelines = state.activity.swing_mut().into_iter().chain(&mut state.background);
        for swing in timelines.filter(|it| is_running(it)) {
            swing.find_hits(&state.body.facing, state.clock.time, &mut Terrain { cx, seen, world });
        }
    }

    /// Looks for receivers that touch the body. That is harmless while the fighter is out of the fight.
    pub(super) fn find_contact_hits(&mut self, seen: &Observation, world: &mut dyn World) {
        let is_on = !matches!(self.state(), State::Intro | State::PhaseShift | State::Dead)
            && !self.is_concealed()
            && !self.role().is_waiting
            && self.config.def.contact_if.allows(self);
        let (cx, facing) = (&self.config.context(&self.state), lift(self.facing(), 0.0));
        let (contact, time) = (&mut self.state.contact, self.state.clock.time);
        match is_on {
            true => contact.find_hits(time, facing, &mut Terrain { cx, seen, world }),
            false => (contact.was_off, contact.is_touching) = (true, false),
        }
    }

    /// The next hit to deliver. If delivering one ends the attack, the attack has no more.
    pub(super) fn next_hit(&mut self) -> Option<Hit> {
        let of_strikes = self.state.timelines_mut().find_map(Swing::next_hit);
        of_strikes
            .or_else(|| self.state.hazards.next_hit())
            .or_else(|| self.state.contact.next_hit())
    }

    /// Acts on what came of `hit`.
    pub(super) fn resolve_hit(&mut self, hit: &Hit, outcome: Outcome) {
        let rebound = self.rebound();
        self.state.hazards.resolve_hit(hit, outcome, rebound);
        if hit.is_reflected {
            return;
        }
        self.resolve_own_hit(hit, outcome);
        let triggers: &[Trigger] = match outcome {
            Outcome::Landed => &[Trigger::HitLanded],
            Outcome::Dodged | Outcome::Blocked => &[Trigger::HitAvoided],
            Outcome::Parried => &[Trigger::HitAvoided, Trigger::HitParried],
            Outcome::Ignored => &[],
        };
        triggers.iter().for_each(|it| self.react(*it, &hit.tags));
    }

    /// A melee hit that lands clears the decoys, and a parry staggers the fighter, except during a
    /// shift or a relocation.
    fn resolve_own_hit(&mut self, hit: &Hit, outcome: Outcome) {
        let state = &mut self.state;
        let (may_stagger, has_landed) =
            (matches!(state.activity, Activity::Attack(_)), outcome == Outcome::Landed);
        let is_this_swing = hit.swing_id.is_none_or(|id| id == state.counts.started);
        let swing = match hit.background {
            None => {
                state.activity.swing_mut().filter(|it| is_this_swing && it.attack.id == hit.attack)
            }
            number => state.background.iter_mut().find(|it| it.background == number),
        };
        // During an attack, only its own hits count.
        let is_its_own = swing.is_some() && hit.background.is_none();
        state.senses.landed_hit |= has_landed && (is_its_own || !may_stagger);
        let Some(swing) = swing else { return };
        swing.landed |= has_landed;
        if hit.swing_id.is_some() || !swing.can_hit_with(hit.effect) {
            return;
        }
        if has_landed && swing.attack.effects[hit.effect].strike().is_some_and(|it| it.is_melee()) {
            state.hazards.clear_decoys();
        }
        let stagger_time = swing.attack.spec.parry_stagger;
        if outcome == Outcome::Parried && hit.by_swing && may_stagger && stagger_time > 0.0 {
            self.stagger(Segment::stretched(self.phase().stagger_clip.clone(), stagger_time));
        } else {
            swing.resolve_grab(hit, outcome);
        }
    }
}
