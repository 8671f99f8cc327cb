//! A `BosskitGait`.

use smol_str::SmolStr;

use super::{NONE, spec};

spec! {
    /// How a fighter moves between attacks. The default is the chase of a fighter that has no gait.
    GaitSpec {
        kind: GaitKind = GaitKind::Chase,
        /// 0 leaves each of these two to the kind.
        distance: f64 = 0.0 => NonNegative,
        height: f64 = 0.0 => NonNegative,
        second_height: f64 = 0.0 => NonNegative,
        stride: f64 = 0.0 => NonNegative,
        pause_time: f64 = 0.5 => NonNegative,
        speed_scale: f64 = 1.0 => NonNegative,
        route_path: SmolStr = NONE,
        anchors: Vec<SmolStr> = Vec::new(),
        closes_in: bool = false,
        facing: GaitFacing = GaitFacing::Auto,
        animation: SmolStr = NONE,
    }
}

impl GaitSpec {
    /// Whether it has a path or anchors, and is of a kind that follows them.
    pub fn has_route(&self) -> bool {
        self.kind.can_follow_a_route() && !(self.route_path.is_empty() && self.anchors.is_empty())
    }
}

/// Where a gait takes the fighter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumIter)]
pub enum GaitKind {
    Chase,
    Stand,
    Circle,
    Flee,
    Hop,
    Fly,
    Bounce,
    Patrol,
    Wander,
}

impl GaitKind {
    pub fn can_follow_a_route(self) -> bool {
        matches!(self, Self::Patrol | Self::Hop | Self::Fly)
    }
}

/// Which way a fighter looks while it moves by its gait.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GaitFacing {
    Auto,
    Target,
    Movement,
    Locked,
}
