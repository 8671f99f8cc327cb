//! The hits that a fighter deals: running its attack and hazards, finding victims, and what a parry does.

use glam::DVec3;

use super::Fight;
use super::action::{Activity, KindRunner};
use super::body::Terrain;
use super::observation::Observation;
use super::state::State;
use crate::damage::{Hit, Outcome, Remainders};
use crate::definition::{Kind, Segment};
use crate::hazard::{HazardTick, owner_stagger};
use crate::math::lift;
use crate::world::World;

impl Fight {
    /// Whether there are hits to deliver.
    pub fn has_hits(&self) -> bool {
        let window = self.state.activity.swing().and_then(|swing| swing.window());
        window.is_some_and(|it| !it.undelivered.is_empty()) || self.state.hazards.has_hits()
    }

    /// Takes back the undelivered hits, for a host that cannot deliver them on this tick. The window
    /// and the shots look for their victims again.
    pub fn recall_hits(&mut self) {
        if let Some((_, window)) = self.state.activity.swing_mut().and_then(|it| it.window_mut()) {
            window.recall_hits();
        }
        self.state.hazards.recall_hits();
    }

    /// What is owed to receivers that take only whole numbers.
    pub fn remainders(&mut self) -> &mut Remainders {
        &mut self.state.remainders
    }

    /// Whether the fighter does more than stand, walk and swing in place. Only that needs the world
    /// before the move.
    pub fn needs_world(&self) -> bool {
        self.current_attack().is_some_and(|attack| attack.kind != Kind::Melee)
            || self.state.activity.relocation().is_some()
            || !self.state.hazards.is_empty()
            || self.is_airborne()
    }

    /// Runs one tick of the hazards, any relocation and the attack's kind. Hazards ignore a hit-stop,
    /// so they get the whole `delta`.
    pub(super) fn act(&mut self, seen: &Observation, world: &mut dyn World, delta: f64) {
        self.run_hazards(seen, world, delta);
        self.fly(seen, world);
        let (stance, may_move) =
            (self.stance(seen.position), matches!(self.state.activity, Activity::Attack(_)));
        let (cx, state) = (&self.rules.context(&self.state), &mut self.state);
        let Some(swing) = state.activity.swing_mut() else { return };
        let runner = KindRunner {
            swing,
            body: &mut state.body,
            hazards: &mut state.hazards,
            random: &mut state.random,
            terrain: Terrain { cx, seen, world },
            stance,
            may_move,
            swing_id: state.counts.started,
        };
        if let Some(ratio) = runner.run() {
            let max_health = self.traits().max_health;
            self.store_health((self.health() + ratio * max_health).min(max_health));
        }
    }

    /// Moves the hazards on. A fighter that steps on its own trap takes its damage and is staggered.
    pub(super) fn run_hazards(&mut self, seen: &Observation, world: &mut dyn World, delta: f64) {
        let is_on_foot =
            !self.is_invulnerable() && !self.is_airborne() && self.state() != State::Relocate;
        let (cx, ahead) = (self.rules.context(&self.state), lift(self.facing(), 0.0));
        let owner =
            is_on_foot.then_some((seen.position + DVec3::Y * cx.body.heights.min, cx.body.radius));
        let tick = &mut HazardTick { delta, world, traits: cx.traits, plane: cx.plane, ahead };
        let Some(trap) = self.state.hazards.advance(tick, owner) else { return };
        self.lose_health(trap.spec.damage);
        if !self.is_invulnerable() && self.state() != State::Punish {
            self.stagger(owner_stagger(&trap, self.phase()));
        }
    }

    /// Looks for receivers inside the open hit window.
    pub(super) fn find_hits(&mut self, seen: &Observation, world: &mut dyn World) {
        let (cx, facing) = (&self.rules.context(&self.state), self.facing());
        let Some(swing) = self.state.activity.swing_mut() else { return };
        if swing.hits_overhead {
            swing.strike(cx.overhead_shape(seen.position));
        }
        if let Some((attack, window)) = swing.window_mut() {
            window.find_hits(attack, facing, self.state.clock.time, Terrain { cx, seen, world });
        }
    }

    /// The next hit to deliver. If delivering one ends the attack, the attack has no more.
    pub(super) fn next_hit(&mut self) -> Option<Hit> {
        let window = self.state.activity.swing_mut().and_then(|swing| swing.window_mut());
        window.and_then(|(_, window)| window.next_hit()).or_else(|| self.state.hazards.next_hit())
    }

    /// Acts on what came of `hit`. A melee hit that lands clears the decoys, and a parry staggers
    /// the fighter, except during a shift or a relocation.
    pub(super) fn resolve_hit(&mut self, hit: &Hit, outcome: Outcome) {
        self.state.hazards.resolve_hit(hit, outcome);
        let may_stagger = matches!(self.state.activity, Activity::Attack(_));
        let is_this_swing = hit.swing_id.is_none_or(|id| id == self.state.counts.started);
        let swing = self
            .state
            .activity
            .swing_mut()
            .filter(|it| is_this_swing && it.attack.id == hit.attack);
        let Some(swing) = swing else { return };
        swing.landed |= outcome == Outcome::Landed;
        if !hit.by_swing || swing.window().is_none() {
            return;
        }
        if outcome == Outcome::Landed && swing.attack.kind.is_melee() {
            self.state.hazards.clear_decoys();
        }
        let stagger_time = swing.attack.spec.parry_stagger;
        if outcome == Outcome::Parried && may_stagger && stagger_time > 0.0 {
            self.stagger(Segment::stretched(self.phase().stagger_clip.clone(), stagger_time));
        } else {
            swing.resolve_grab(hit, outcome);
        }
    }
}
