//! The passing of time. The fight's own clock ends every state; nothing waits on the host.

use super::state::Activity;
use super::swing::Passage;
use super::{Event, Fight, Refusal};
use crate::math::time::TOLERANCE;

impl Fight {
    /// Moves the clock by `delta` seconds, and returns how many of them the fighter lived.
    /// When that is 0, in a hit-stop say, the rest of the tick is only
    /// [`run_hazards`](Self::run_hazards) and the hits that come of that.
    pub fn advance(&mut self, delta: f64) -> Result<f64, Refusal> {
        let delta = Refusal::check_amount("delta", delta)?;
        if !std::mem::replace(&mut self.state.started, true) {
            self.events.push_back(Event::PhaseChanged(self.phase().slot));
            self.announce_health();
        }
        self.frame = delta;
        let lived = delta - self.state.stopped;
        self.state.stopped = (-lived).max(0.0);
        if lived < TOLERANCE {
            return Ok(0.0);
        }
        self.state.clock += lived;
        self.state.tick = lived;
        self.state.mercy = (self.state.mercy - lived).max(0.0);
        self.advance_strain(lived);
        self.advance_phase_timers(lived);
        self.advance_gems(lived);
        self.advance_relocation_timer(lived);
        self.give_up_on_ring();
        self.advance_activity(lived);
        self.follow_phases();
        Ok(lived)
    }

    /// Stops this fighter's clock for `seconds`. Overlapping stops do not add up.
    pub fn hit_stop(&mut self, seconds: f64) -> Result<(), Refusal> {
        let seconds = Refusal::check_amount("seconds", seconds)?;
        self.state.stopped = self.state.stopped.max(seconds);
        Ok(())
    }

    fn advance_activity(&mut self, delta: f64) {
        let from = self.state();
        let passage = self.state.activity.swing_mut().map(|swing| swing.advance(delta));
        self.announce_state(from);
        if passage == Some(Passage::Opened) {
            self.state.gems.spend();
            self.state.broken_windups = 0;
            self.events.push_back(Event::WindowOpened);
        }
        match (&mut self.state.activity, passage) {
            (Activity::Roam { rested, .. }, _) => *rested += delta,
            (Activity::Attack(swing), Some(Passage::Ended)) => {
                let leftover = swing.leftover();
                self.state.rhythm.note_end(swing, true);
                let next = self.next_activity(leftover);
                self.switch_to(next, false);
            }
            (Activity::Shift(_), _) => {
                if passage == Some(Passage::Ended) {
                    self.end_inner_swing(false);
                }
                self.advance_shift(delta);
            }
            (Activity::Relocate(_), Some(Passage::Ended)) => self.end_inner_swing(false),
            (Activity::Pause(_), _) => self.advance_pause(delta),
            (Activity::Attack(_) | Activity::Relocate(_) | Activity::Dead, _) => {}
        }
    }
}
