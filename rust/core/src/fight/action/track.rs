//! What a swing remembers of one of its effects.

use glam::DVec3;
use smallvec::SmallVec;

use crate::math::{Frame, Hull, Shape};
use crate::world::ReceiverId;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Track {
    /// How many occurrences have begun.
    pub begun: u32,
    /// Whether its `until` has ended it for good.
    pub is_stopped: bool,
    /// The seconds by which its repeats are ahead of the timeline, from going on during waits.
    pub gained: f64,
    /// The occurrence under way. A strike can hit only while it has one.
    pub run: Option<Run>,
    /// Where it will hit, or where its beam is.
    pub telegraph: SmallVec<[Shape; 1]>,
    /// Where the fighter will be as a volume's next occurrence runs, if the timeline moves or turns it.
    pub forecast: Vec<Frame>,
    /// A move's start and goal, or where it should have got to. An aim keeps its first direction here,
    /// and an emit the start and the direction that its telegraph shows.
    pub path: SmallVec<[DVec3; 2]>,
    /// Each receiver that the latest occurrence has hit, with the clock time of the hit.
    pub already_hit: SmallVec<[(ReceiverId, f64); 2]>,
}

/// One occurrence of an effect, under way.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Run {
    /// Whether its `only_if` holds on this tick.
    pub is_in_force: bool,
    /// Whether this is its last tick.
    pub is_over: bool,
    /// How much it has done: a share of a way, radians of a turn, poses of a sweep, or 1 for having fired.
    pub done: f64,
    /// What `random` is in its `only_if`, so that the effect does not flicker.
    pub random: f64,
    /// What a strike hits on this tick, apart from its volume.
    pub shapes: SmallVec<[Shape; 1]>,
    /// Where a strike was last tested, and which way it faced or pointed.
    pub last_frame: Option<Frame>,
    pub last_aim: Option<DVec3>,
    /// The pieces of an animated hitbox then, in the fighter's own space.
    pub last_hulls: Vec<Hull>,
}

impl Run {
    /// Makes a strike's next sweep start afresh.
    pub fn forget_place(&mut self) {
        (self.last_frame, self.last_aim) = (None, None);
        self.last_hulls.clear();
    }
}

impl Track {
    pub fn is_in_force(&self) -> bool {
        self.run.as_ref().is_some_and(|run| run.is_in_force)
    }

    /// The number of the occurrence under way, or else of the next.
    pub fn number(&self) -> u32 {
        self.begun.saturating_sub(self.run.is_some().into())
    }

    /// Ends the occurrence under way, if there is one.
    pub fn close(&mut self) {
        if self.run.take().is_some() {
            self.path.clear();
        }
    }
}
