//! The `BosskitGait` resource.

use bosskit_core::spec::{self, GaitSpec};
use godot::prelude::*;

use self::Kind::{Bounce, Chase, Flee, Fly, Hop, Patrol, Stand, Wander};
use super::mirror::mirrored_enum;
use super::named_resource::{Layout, named_resource};
use super::properties::{Exported, properties};

properties! {
    /// How a fighter moves between attacks: a patrol, hops, a flight and so on.
    ///
    /// Put it in [member BossPhase.gait] or [member BosskitEnemy.gait], or in any fighter's `idle_gait`
    /// for when it has no aggro. Any number of fighters can share one.
    pub struct BosskitGait(Resource) as gait, mirrors GaitSpec = GaitSpec::DEFAULT;

    exports {
        /// Where the fighter goes.
        kind: Kind => kind;

        /// For Chase, Circle, Flee and Fly, the distance to keep from the target. For Hop and Bounce, the
        /// length of a hop. For Patrol and Wander, how far to stray. At 0 the kind chooses.
        #[export(range = (0.0, 1000.0, 0.1, or_greater, suffix = "px"))]
        distance: f64 => distance, shown if gait.kind != Stand;

        /// For Hop and Bounce, the height of a hop. For Fly, the height above the target. At 0 a Hop is
        /// 48 px high, and a Bounce slides.
        #[export(range = (0.0, 1000.0, 0.1, or_greater, suffix = "px"))]
        height: f64 => height, shown if gait.is(&[Hop, Bounce, Fly]);

        /// If above 0, half of the hops, at random, are this high instead.
        #[export(range = (0.0, 1000.0, 0.1, or_greater, suffix = "px"))]
        second_height: f64 => second_height, shown if gait.is(&[Hop, Bounce]);

        /// The length of each move of a Wander. At 0 it goes anywhere within [member distance].
        #[export(range = (0.0, 1000.0, 0.1, or_greater, suffix = "px"))]
        stride: f64 => stride, shown if gait.kind == Wander;

        /// How long the fighter stands after each hop, and at each place where it turns.
        #[export(range = (0.0, 5.0, 0.001, or_greater, suffix = "s"))]
        pause_time: f64 => pause_time, shown if !gait.is(&[Chase, Stand, Flee]);

        /// Multiplies the walking speed, or the length of a hop.
        #[export(range = (0.0, 3.0, 0.001, or_greater))]
        speed_scale: f64 => speed_scale;

        /// The path from the fighter to a Path2D or Path3D to follow: round it if its ends meet, and
        /// otherwise back and forth. It may be a child of the fighter.
        route_path: GString => route_path, shown if gait.is(&[Patrol, Hop, Fly]);

        /// The anchors to visit in turn, if there is no [member route_path].
        anchors: PackedStringArray => anchors, shown if gait.is(&[Patrol, Hop, Fly]);

        /// Whether the fighter leaves its gait to get in range whenever an attack is ready. If off, it
        /// attacks only a target that is in range anyway.
        closes_in: bool => closes_in, shown if gait.kind != Hop;

        /// Which way the fighter looks.
        facing: Facing => facing;

        /// The clip that plays in place of the walk.
        animation: StringName => animation;
    }

    fields {
        generated_name: GString,
        layout: Layout,
    }
}

mirrored_enum! {
    Kind = spec::GaitKind, for BosskitGait.kind {
        /// walks to its target.
        Chase = 0 as KIND_CHASE,
        /// stays where it is. With no aggro it first goes back to where its fight began.
        Stand = 1 as KIND_STAND,
        /// goes round its target. In side view it paces towards the target and away.
        Circle = 2 as KIND_CIRCLE,
        /// runs from its target.
        Flee = 3 as KIND_FLEE,
        /// hops towards its target, or with no aggro back and forth.
        Hop = 4 as KIND_HOP,
        /// flies to its target, or with no aggro about where its fight began.
        Fly = 5 as KIND_FLY,
        /// keeps its direction whatever the target does, and rebounds from walls.
        Bounce = 6 as KIND_BOUNCE,
        /// follows its route, or else walks straight and turns at walls and ledges.
        Patrol = 7 as KIND_PATROL,
        /// goes to random places near where its fight began.
        Wander = 8 as KIND_WANDER,
    }
}

mirrored_enum! {
    Facing = spec::GaitFacing, for BosskitGait.facing {
        /// at its target in a Chase, Stand, Circle, Hop or Fly, and otherwise where it is going.
        Auto = 0 as FACING_AUTO,
        /// at its target.
        Target = 1 as FACING_TARGET,
        /// where it is going.
        Movement = 2 as FACING_MOVEMENT,
        /// as it did before. Only attacks and Aims turn it.
        Locked = 3 as FACING_LOCKED,
    }
}

named_resource!(BosskitGait);

impl BosskitGait {
    fn is(&self, kinds: &[Kind]) -> bool {
        kinds.contains(&self.kind)
    }

    fn caption(&self) -> String {
        format!("{:?}", self.kind)
    }
}
