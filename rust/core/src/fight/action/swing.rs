//! One attack under way: windup, active, recover.

use std::sync::Arc;

use glam::{DVec2, DVec3};
use smallvec::SmallVec;

use super::grab::{self, Grab};
use super::hit_window::HitWindow;
use crate::damage::{Hit, Outcome};
use crate::definition::{Attack, Beats, Kind};
use crate::fight::body::Terrain;
use crate::fight::state::State;
use crate::math::Shape;
use crate::math::time::{progress, reached};

#[derive(Clone, Debug, PartialEq)]
#[allow(clippy::large_enum_variant)] // A box would be an allocation for every swing.
pub enum Beat {
    Windup,
    /// The hit window exists only here, so no way out of the beat can leave it open.
    Active(HitWindow),
    Recover,
}

/// What a tick did to a swing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    Continued,
    Opened,
    Ended,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Swing {
    /// The swing's own copy, so that an edit to the definition cannot change a swing half-way.
    pub attack: Arc<Attack>,
    /// Seconds, as the phase scaled them.
    pub times: Beats<f64>,
    /// Seconds since the windup began. One count for all beats carries leftover time across them.
    pub elapsed: f64,
    pub beat: Beat,
    /// How many of the attack's releases have been made.
    pub released: usize,
    /// Whether one of its hits has landed.
    pub landed: bool,
    /// Whether this is the attack with which a relocation lands.
    pub is_landing: bool,
    /// Whether the swing began with the target on the fighter's head, and so hits there too.
    pub hits_overhead: bool,
    /// The swing's first tick makes the plan.
    pub plan: Option<Plan>,
    pub grab: Option<Grab>,
}

/// Where a swing is going, for the kinds that need more than the facing.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    /// A unit vector towards where the target was.
    pub aim: DVec3,
    /// The path that the fighter takes, from where it stood.
    pub path: SmallVec<[DVec3; 2]>,
    /// Where the attack will hit, or where its beam is.
    pub shapes: SmallVec<[Shape; 1]>,
    /// The share of the window that has been tested for hits.
    pub swept: f64,
}

impl Swing {
    /// A swing whose beats last `times`, and which should have begun `head_start` seconds ago.
    pub fn new(attack: Arc<Attack>, times: Beats<f64>, head_start: f64) -> Self {
        Self {
            attack,
            times,
            elapsed: head_start,
            beat: Beat::Windup,
            released: 0,
            landed: false,
            is_landing: false,
            hits_overhead: false,
            plan: None,
            grab: None,
        }
    }

    /// Makes the window close `seconds` from now.
    pub fn close_window_in(&mut self, seconds: f64) {
        self.times[1] = (self.elapsed - self.times[0]).max(0.0) + seconds;
    }

    /// Tests `shape` on this tick, if the window is open.
    pub fn strike(&mut self, shape: Shape) {
        self.window_mut().into_iter().for_each(|(_, window)| window.shapes.push(shape));
    }

    /// A grab takes hold of the first victim that it lands on, and loses one that avoids a later hit.
    pub fn resolve_grab(&mut self, hit: &Hit, outcome: Outcome) {
        let (Kind::Grab { hold_time, .. }, Beat::Active(window)) =
            (&self.attack.kind, &mut self.beat)
        else {
            return;
        };
        match (&self.grab, outcome) {
            _ if hit.damage.hold == 0.0 => {}
            (None, Outcome::Landed) if !window.is_spent => {
                window.undelivered.clear();
                window.is_spent = true;
                self.close_window_in(*hold_time);
                self.grab = Some(Grab { first: hit.clone(), elapsed: 0.0, later_hits: 0 });
            }
            (Some(_), Outcome::Dodged | Outcome::Blocked | Outcome::Parried) => self.let_go(),
            _ => {}
        }
    }

    /// Runs one tick of a grab's hold.
    pub fn hold_victim(&mut self, facing: DVec2, Terrain { cx, seen, world }: &mut Terrain) {
        let Some(grab) = &mut self.grab else { return };
        let victim = world.bounds_of(grab.first.receiver);
        if victim.is_some_and(|it| grab::has_escaped(it, &self.attack, seen.position, cx)) {
            return self.let_go();
        }
        let Beat::Active(window) = &mut self.beat else { return self.grab = None };
        if !grab.advance(cx.tick, &self.attack, facing, |hit| window.undelivered.push(hit)) {
            self.grab = None;
        }
    }

    /// Whether any hit cancels the swing, as it does a hold or an unfinished heal.
    pub fn is_fragile(&self) -> bool {
        self.grab.is_some()
            || (matches!(self.attack.kind, Kind::Heal { .. }) && self.owes_releases())
    }

    pub fn let_go(&mut self) {
        self.grab = None;
        self.close_window_in(0.0);
    }

    /// Counts a release if one is due, and returns whether one was.
    pub fn take_release(&mut self) -> bool {
        // A landing stretches even a windup of no length, so a release at its end has to wait.
        let has_begun = |time: f64| time < self.attack.times[0] || self.beat() > 0;
        let is_due = |time: &f64| reached(self.authored_time(), *time) && has_begun(*time);
        let is_due = self.attack.releases.get(self.released).is_some_and(is_due);
        self.released += usize::from(is_due);
        is_due
    }

    /// Whether the swing has releases still to make.
    pub fn owes_releases(&self) -> bool {
        self.released < self.attack.releases.len()
    }

    /// Seconds into the attack as it was authored, before a phase or a grab stretched its beats.
    pub fn authored_time(&self) -> f64 {
        (0..=self.beat())
            .map(|beat| self.progress_through(beat, beat) * self.attack.times[beat])
            .sum()
    }

    /// A window that opens stays open for this tick, however long the tick or short the beat, and
    /// until the swing has made all its releases.
    pub fn advance(&mut self, delta: f64) -> Progress {
        self.elapsed += delta;
        match self.beat {
            Beat::Windup if reached(self.elapsed, self.end_of(0)) => {
                self.beat = Beat::Active(HitWindow::default());
                Progress::Opened
            }
            Beat::Active(_) if self.owes_releases() || self.grab.is_some() => Progress::Continued,
            Beat::Active(_) | Beat::Recover if reached(self.elapsed, self.end_of(1)) => {
                self.beat = Beat::Recover;
                let has_ended = reached(self.elapsed, self.end_of(2));
                if has_ended { Progress::Ended } else { Progress::Continued }
            }
            _ => Progress::Continued,
        }
    }

    pub fn state(&self) -> State {
        [State::Windup, State::Active, State::Recover][self.beat()]
    }

    /// The current beat, as an index into [`Beats`].
    pub fn beat(&self) -> usize {
        match self.beat {
            Beat::Windup => 0,
            Beat::Active(_) => 1,
            Beat::Recover => 2,
        }
    }

    /// How far the swing is through the beats `first` to `last`, from 0 to 1.
    pub fn progress_through(&self, first: usize, last: usize) -> f64 {
        let start: f64 = self.times[..first].iter().sum();
        progress(self.elapsed - start, self.end_of(last) - start)
    }

    /// Seconds by which the latest tick ran past the swing's end.
    pub fn leftover(&self) -> f64 {
        (self.elapsed - self.end_of(2)).max(0.0)
    }

    pub fn window(&self) -> Option<&HitWindow> {
        if let Beat::Active(window) = &self.beat { Some(window) } else { None }
    }

    pub fn window_mut(&mut self) -> Option<(&Attack, &mut HitWindow)> {
        if let Beat::Active(window) = &mut self.beat { Some((&self.attack, window)) } else { None }
    }

    /// Seconds from the start of the swing to the end of `beat`.
    pub fn end_of(&self, beat: usize) -> f64 {
        self.times[..=beat].iter().sum()
    }
}
