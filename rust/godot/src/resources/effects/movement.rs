//! The `BosskitMove` effect.

use godot::classes::Curve;

use self::Goal::*;
use super::{effect_class, number, pick_enum};

effect_class! {
    /// An effect that moves the fighter: a dash, a jump, a teleport, a flight or a clip's root
    /// motion. List it in [member AttackDef.effects].
    ///
    /// A move picks its goal as it starts, and gets there as its [member duration] ends, unless it
    /// has a [member speed]. It lands beside a solid target, and keeps out of pits.
    pub struct BosskitMove as movement, does Move(spec::MoveSpec);
    has duration if true;
    uses curve;

    exports {
        /// Where the fighter goes.
        goal: Goal => action.goal;

        /// How far the fighter goes or, with Behind Target, how far beyond the target it ends.
        #[export(range = (0.0, 1000.0, 0.1, or_greater, suffix = "px"))]
        distance: f64 => action.distance,
            shown if (movement.is(&[Forward, Back, Aim]) && !movement.is_by_speed()) || movement.is(&[BehindTarget]);

        /// Above 0, the fighter moves at this speed, and [member distance] does not limit it.
        #[export(range = (0.0, 2000.0, 0.1, or_greater, suffix = "px/s"))]
        speed: f64 => action.speed, shown if movement.is_plain() && !movement.teleport;

        /// Adds this multiple of the fighter's walking speed to [member speed].
        #[export(range = (0.0, 5.0, 0.001, or_greater))]
        speed_scale: f64 => action.speed_scale, shown if movement.is_plain() && !movement.teleport;

        /// How high the fighter jumps or flies. A teleport ends this far above its goal.
        #[export(range = (0.0, 1000.0, 0.1, or_greater, suffix = "px"))]
        height: f64 => action.height, shown if !movement.is(&[RootMotion]);

        /// The share of the way that is done, over the time, each from 0 to 1. If empty, the pace is even.
        curve: Option<Gd<Curve>> => action.curve,
            shown if !movement.is(&[RootMotion]) && !movement.teleport && !movement.is_by_speed();

        /// The fighter stops this far from a target in its path. At 0 it does not stop, and at -1 it
        /// stops where the attack's first swing reaches.
        #[export(range = (-1.0, 500.0, 0.1, or_greater, suffix = "px"))]
        stop_short: f64 => action.stop_short, shown if movement.is(&[Forward, Aim, Target, RootMotion]);

        /// Whether the fighter does not fall during the move.
        ignores_gravity: bool => action.ignores_gravity, shown if !movement.is(&[Path]);

        /// Whether the fighter passes through walls and bodies. It always ends where it has room.
        through_walls: bool => action.through_walls, shown if movement.is_plain() && !movement.teleport;

        /// Whether the fighter is at its goal at once.
        teleport: bool => action.teleport, shown if movement.is_plain();

        /// The anchors to pick from, or with Path to fly along. If empty, Anchor picks from all of
        /// them, and Path leads straight past the target.
        #[export_group(name = "Place")]
        anchors: PackedStringArray => action.place.anchors, shown if movement.is(&[Anchor, Path]);

        /// Which of the anchors is the goal.
        pick: Pick => action.place.pick, shown if movement.is(&[Anchor]);

        /// Moves the goal, with y down the screen. In 3D, y is along Z.
        #[export(range = (-500.0, 500.0, 0.1, or_greater, or_less, suffix = "px"))]
        offset: Vector2 => action.place.offset, shown if movement.has_a_place();

        /// Moves the goal along the ground by a random distance of at most this.
        #[export(range = (0.0, 1000.0, 0.1, or_greater, suffix = "px"))]
        scatter: f64 => action.place.scatter, shown if movement.has_a_place();
    }
}

mirrored_enum! {
    Goal = spec::Goal, for BosskitMove.goal {
        /// the way that the fighter faces.
        Forward = 0 as GOAL_FORWARD,
        /// the opposite way.
        Back = 1 as GOAL_BACK,
        /// along the aim, which may lead up or down. Gravity does not act meanwhile.
        Aim = 2 as GOAL_AIM,
        /// the spot where the target stands.
        Target = 3 as GOAL_TARGET,
        /// the far side of the target.
        BehindTarget = 4 as GOAL_BEHIND_TARGET,
        /// one of [member anchors].
        Anchor = 5 as GOAL_ANCHOR,
        /// the middle of the arena, or with no arena where the fight began.
        Arena = 6 as GOAL_ARENA,
        /// as the root motion of the attack's clips leads.
        RootMotion = 7 as GOAL_ROOT_MOTION,
        /// through the air along all of [member anchors]. The fighter flies to the first in the
        /// time before the move.
        Path = 8 as GOAL_PATH,
    }
}

pick_enum!(BosskitMove);

impl BosskitMove {
    fn is(&self, goals: &[Goal]) -> bool {
        goals.contains(&self.goal)
    }

    fn is_plain(&self) -> bool {
        !self.is(&[RootMotion, Path])
    }

    fn has_a_place(&self) -> bool {
        self.is(&[Target, BehindTarget, Anchor, Arena])
    }

    fn is_by_speed(&self) -> bool {
        (self.speed > 0.0 || self.speed_scale > 0.0) && self.is_plain() && !self.teleport
    }

    fn action(&self) -> String {
        let verb = match self.goal {
            RootMotion => return "Follow the root motion".to_owned(),
            Path => return "Fly along a path".to_owned(),
            _ if self.teleport => "Teleport",
            _ if self.height > 0.0 => "Jump",
            _ => "Move",
        };
        let length = if self.is_by_speed() {
            String::new()
        } else {
            format!(" {} px", number(self.distance))
        };
        match self.goal {
            Forward => format!("{verb} forward{length}"),
            Back => format!("{verb} back{length}"),
            Aim => format!("{verb} along the aim{length}"),
            Target => format!("{verb} to the target"),
            BehindTarget => format!("{verb} behind the target"),
            Anchor => format!("{verb} to an anchor"),
            _ => format!("{verb} to the arena's middle"),
        }
    }
}
