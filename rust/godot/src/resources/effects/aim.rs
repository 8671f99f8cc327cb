//! The `BosskitAim` effect.

use super::{effect_class, number};

effect_class! {
    /// An effect that turns the fighter and its aim. List it in [member AttackDef.effects].
    ///
    /// Outside an Aim, both stay as they were when the attack began.
    pub struct BosskitAim as effect, does Aim(spec::AimSpec);
    has duration if true;

    exports {
        /// What the fighter turns to.
        aim: AimAt => action.aim;

        /// An angle to add. Positive is clockwise on the screen or from above. In side view it is downwards.
        #[export(range = (-360.0, 360.0, 0.1, or_greater, or_less, degrees))]
        angle: f64 => action.angle;

        /// How fast the fighter turns. At 0 it turns at once.
        #[export(range = (0.0, 720.0, 0.1, or_greater, suffix = "°/s"))]
        turn_speed: f64 => action.turn_speed;

        /// Aims at where the target will be in this long, if it keeps its velocity.
        #[export(range = (0.0, 2.0, 0.001, or_greater, suffix = "s"))]
        lead: f64 => action.lead, shown if effect.aim == AimAt::Target;

        /// Rounds the direction to a multiple of this: 45 gives eight directions. At 0 it is not rounded.
        #[export(range = (0.0, 180.0, 0.1, degrees))]
        snap: f64 => action.snap;
    }
}

mirrored_enum! {
    AimAt = spec::AimAt, for BosskitAim.aim {
        /// the target.
        Target = 0 as AIM_TARGET,
        /// the way that the fighter faced as the effect began. An angle of 360 is a full spin.
        Facing = 1 as AIM_FACING,
        /// the +X direction.
        Fixed = 2 as AIM_FIXED,
    }
}

impl BosskitAim {
    fn action(&self) -> String {
        match self.aim {
            AimAt::Target => "Aim at the target".to_owned(),
            AimAt::Facing => format!("Turn by {}°", number(self.angle)),
            AimAt::Fixed => format!("Turn to {}°", number(self.angle)),
        }
    }
}
