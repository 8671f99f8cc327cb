//! How a fighter's body gets about: facing, walking, ledges, knockback, hovering and terrain.

mod altitude;
mod facing;
mod knockback;
mod landing;
mod ledges;
mod motion;
mod terrain;
mod walking;

pub use altitude::Altitude;
pub use facing::Facing;
use glam::{DVec2, DVec3};
pub use knockback::{Knockback, Slide};
pub use ledges::Ledges;
pub use motion::{Motion, room};
pub use terrain::Terrain;
pub use walking::{Gait, Walk, Walking};

/// The state of the body. The host has its position and velocity.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Body {
    pub facing: Facing,
    pub walking: Walking,
    pub knockback: Knockback,
    pub altitude: Altitude,
    /// While the fighter passes through walls: where to put it if that is cut short.
    pub safe_position: Option<DVec3>,
    /// How an attack or a relocation moves the fighter on this tick.
    pub forced: Option<ForcedMove>,
}

/// A move that replaces walking for one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ForcedMove {
    /// At this velocity over the floor.
    Along(DVec2),
    /// Through the air to this point, as far as the walls allow.
    To(DVec3),
    /// To this point, whatever is in the way.
    Through(DVec3),
}

impl Body {
    pub fn new(faces_left: bool) -> Self {
        Self { facing: Facing::new(faces_left), ..Self::default() }
    }

    /// Moves the fighter `to` a point through any wall. It remembers the last point on the way that
    /// had room for it, and a clear line to one of the `ends` of the way.
    pub fn pass_through_walls(&mut self, to: DVec3, ends: [DVec3; 2], terrain: &mut Terrain) {
        let eye = terrain.cx.eye();
        let is_safe = terrain.has_standing_room(to)
            && ends.iter().any(|it| terrain.world.wall_between(to + eye, *it + eye).is_none());
        self.safe_position = Some(if is_safe { to } else { self.safe_position.unwrap_or(ends[0]) });
        self.forced = Some(ForcedMove::Through(to));
    }

    /// Ends any forced move. If that is `cancelled` on the way through walls, returns where the host
    /// has to put the fighter.
    pub fn end_forced_move(&mut self, cancelled: bool) -> Option<DVec3> {
        if cancelled {
            (self.forced, self.altitude.height) = (None, self.altitude.height.max(0.0));
        }
        self.safe_position.take().filter(|_| cancelled)
    }
}
