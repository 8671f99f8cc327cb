//! The running fight: an outer machine of phases around an inner machine of attacks.
//!
//! One tick is six steps, and the host may run scripts between any two of them:
//!
//! 1. [`Fight::advance`] moves the clock and ends whatever is due;
//! 2. [`Fight::perceive`] notices the target or loses it, and [`Fight::look_for_cover`] finds out
//!    whether a swing could get at it;
//! 3. [`Fight::decide`] turns, starts an attack or chooses how to walk;
//! 4. [`Fight::act`] runs hazards, relocation and whatever else asks about the world;
//! 5. [`Fight::motion`] and [`Fight::keep_footing`] say how to move, and [`Fight::pose`] and
//!    [`Fight::marks`] what to show;
//! 6. [`Fight::find_hits`] and [`Fight::next_hit`] say who is struck, and [`Fight::answer`] hears
//!    what came of it.
//!
//! Any call may queue [`Event`]s, which the host collects with [`Fight::next_event`].

mod aloft;
mod approach;
mod awareness;
mod clock;
mod decoys;
mod deed;
mod event;
mod footing;
mod gems;
mod grab;
mod health;
mod hits;
mod marks;
mod movement;
mod observation;
mod obstacle;
mod odds;
mod pause;
mod phases;
mod places;
mod pose;
mod relocation;
mod rhythm;
mod selection;
mod snapshot;
mod stagger;
mod state;
mod swing;
mod terrain;
mod travel;

use std::collections::VecDeque;
use std::sync::Arc;

pub use awareness::AGGRO_SLACK;
pub use event::{Event, Refusal};
pub use health::{Blow, Taken};
pub use hits::{Answer, Hit};
pub use movement::Motion;
pub use observation::{Observation, Route, Sighting};
pub use obstacle::{Hold, Obstacle};
pub use odds::Odds;
pub use pose::{Cue, Pose};
use rand::SeedableRng;
use rand_pcg::Pcg32;
pub use snapshot::{LoadError, Snapshot};
pub use state::State;
use state::{Activity, FightState};

use crate::definition::{Definition, Phase};

/// One fighter's fight.
#[derive(Clone, Debug)]
pub struct Fight {
    def: Arc<Definition>,
    state: FightState,
    events: VecDeque<Event>,
    /// Seconds that the latest tick lasted for its hazards, which a hit-stop does not hold up.
    frame: f64,
}

impl Fight {
    /// A fresh fight.
    pub fn new(def: Arc<Definition>, seed: u64) -> Self {
        let state = FightState::new(&def, seed);
        Self { def, state, events: VecDeque::new(), frame: 0.0 }
    }

    /// The definition that it runs.
    pub fn definition(&self) -> &Arc<Definition> {
        &self.def
    }

    /// Carries on under an edited definition. An attack under way ends as it began, and health
    /// keeps its share of the maximum.
    pub fn retune(&mut self, def: Arc<Definition>) {
        let old = std::mem::replace(&mut self.def, def);
        let max_health = self.def.traits.max_health;
        if max_health != old.traits.max_health {
            self.state.health = self.state.health / old.traits.max_health * max_health;
            if self.state.started {
                self.announce_health();
            }
        }
        if !self.state.started && old.traits.drawn_facing_left != self.def.traits.drawn_facing_left
        {
            self.state.movement.turn_around();
        }
        self.refit_phases(|slot| slot);
    }

    /// Starts again as a fresh fighter. An attack under way is reported as cancelled.
    pub fn reset(&mut self, seed: u64) {
        self.cut_to(Activity::at_rest(0.0));
        let fresh = FightState::new(&self.def, seed);
        let old = std::mem::replace(&mut self.state, fresh);
        // The host tells one clip or mark from the next by these, so they never repeat.
        (self.state.takes, self.state.cuts) = (old.takes, old.cuts);
        self.state.resets = old.resets + 1;
        (self.state.hazards, self.state.gems) = (old.hazards, old.gems);
        self.state.hazards.clear();
        self.state.gems.drop_all();
        if old.health != self.state.health {
            self.announce_health();
        }
    }

    /// Restarts the random generator.
    pub fn reseed(&mut self, seed: u64) {
        self.state.random = Pcg32::seed_from_u64(seed);
    }

    /// Cancels the attack or relocation under way and any request, and restarts the cooldown. A phase
    /// shift or a stagger carries on.
    pub fn interrupt(&mut self) {
        self.state.selection.forget_request();
        self.state.rhythm.ended = None;
        match &mut self.state.activity {
            Activity::Roam { rested, .. } => *rested = 0.0,
            Activity::Attack(_) | Activity::Relocate(_) => {
                let next = self.next_activity(0.0);
                self.cut_to(next);
            }
            _ => self.end_inner_swing(true),
        }
    }

    /// The same, and ends its hazards too: for a fighter that leaves the world.
    pub fn withdraw(&mut self) {
        self.interrupt();
        self.state.hazards.clear();
    }

    /// The oldest event that the host has not collected.
    pub fn next_event(&mut self) -> Option<Event> {
        self.events.pop_front()
    }

    /// What the fighter is doing.
    pub fn state(&self) -> State {
        self.state.activity.state()
    }

    /// The phase in force. During a shift, that is still the old one.
    pub fn phase(&self) -> &Phase {
        self.def.phase(self.state.phases.current)
    }

    /// The phase whose form is on show. A shift shows the new one.
    pub fn shown_phase(&self) -> &Phase {
        match &self.state.activity {
            Activity::Shift(shift) => self.def.phase(shift.to),
            _ => self.phase(),
        }
    }

    /// Whether an attack is under way, be it in a phase shift or a relocation.
    pub fn is_swinging(&self) -> bool {
        self.state.activity.swing().is_some()
    }

    /// Whether the first tick has run.
    pub fn has_started(&self) -> bool {
        self.state.started
    }

    /// Leaves the current activity before its time.
    fn cut_to(&mut self, next: Activity) {
        self.state.cuts += 1;
        self.switch_to(next, true);
    }

    /// The only way from one activity to another. Dropping the old one drops its hit window.
    fn switch_to(&mut self, next: Activity, cancelled: bool) {
        let from = self.state();
        self.come_down(cancelled);
        if let Some(swing) = std::mem::replace(&mut self.state.activity, next).into_swing() {
            self.close_swing(&swing, cancelled);
        }
        self.announce_state(from);
        self.open_shift();
    }

    fn announce_state(&mut self, from: State) {
        let to = self.state();
        if from != to {
            self.events.push_back(Event::StateChanged { from, to });
        }
    }
}
