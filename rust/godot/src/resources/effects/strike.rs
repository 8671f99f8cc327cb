//! The `BosskitStrike` effect.

use self::Shape::{Arc, Beam, Circle, Hitbox, Nothing};
use super::{effect_class, number};

effect_class! {
    /// An effect that hits with a hitbox, an arc, a circle or a beam. List it in
    /// [member AttackDef.effects].
    ///
    /// Each strike and each repeat hits a receiver once. A strike is swept from tick to tick, so a
    /// fast, thin blade cannot pass through the player.
    pub struct BosskitStrike as strike, does Strike(spec::StrikeSpec);
    has duration if true;

    exports {
        /// What the strike hits with.
        shape: Shape => action.shape;

        /// The path from the fighter to the hitbox, such as `Arm/Blade`. If empty, the fighter's
        /// default hitbox is used.
        hitbox_path: GString => action.hitbox_path, shown if strike.is(&[Hitbox]);

        /// The radius of the arc or the circle, or the length of the beam.
        #[export(range = (0.0, 1000.0, 0.1, or_greater, suffix = "px"))]
        radius: f64 => action.radius, shown if strike.has_arc() || strike.is(&[Circle, Beam]);

        /// The angle that the arc covers to each side of the facing direction. 180 is a full circle.
        #[export(range = (1.0, 180.0, 0.1, degrees))]
        half_angle: f64 => action.half_angle, shown if strike.has_arc();

        /// The width of the beam.
        #[export(range = (0.0, 200.0, 0.1, or_greater, suffix = "px"))]
        width: f64 => action.width, shown if strike.is(&[Beam]);

        /// The whole angle through which the beam turns, from one side of the aim to the other. In
        /// side view a positive angle sweeps downwards.
        #[export(range = (-360.0, 360.0, 0.1, or_greater, or_less, degrees))]
        sweep: f64 => action.sweep, shown if strike.is(&[Beam]);

        /// Moves the arc, the circle or the beam's start. x is ahead. y is down in side view, and
        /// otherwise to the fighter's right.
        #[export(range = (-500.0, 500.0, 0.1, or_greater, or_less, suffix = "px"))]
        offset: Vector2 => action.offset, shown if strike.is(&[Arc, Circle, Beam]);

        /// The health that each hit removes.
        #[export_group(name = "Hit")]
        #[export(range = (0.0, 100.0, 0.01, or_greater))]
        damage: f64 => action.hit.damage, shown if strike.hits();

        /// How far a hit pushes the receiver. The receiver gets it as [member BosskitHit.knockback].
        #[export(range = (0.0, 500.0, 0.1, or_greater, suffix = "px"))]
        knockback: f64 => action.hit.knockback, shown if strike.hits();

        /// How long a hit freezes the receiver. The receiver gets it as [member BosskitHit.freeze].
        #[export(range = (0.0, 5.0, 0.001, or_greater, suffix = "s"))]
        freeze: f64 => action.hit.freeze, shown if strike.hits();

        /// Your own words for the hit, such as `unblockable`. The receiver gets them as
        /// [member BosskitHit.tags].
        tags: PackedStringArray => action.hit.tags, shown if strike.hits();

        /// The time before the strike can hit the same receiver again. At 0 it cannot.
        #[export(range = (0.0, 5.0, 0.001, or_greater, suffix = "s"))]
        rehit_interval: f64 => action.rehit_interval, shown if strike.hits();

        /// How long the strike holds the first receiver that it lands on, as a grab does. The
        /// timeline pauses meanwhile, and then goes on from the end of the strike.
        #[export(range = (0.0, 10.0, 0.001, or_greater, suffix = "s"))]
        hold_time: f64 => action.hold_time, shown if strike.hits();

        /// The longest time between two hits of a hold. The damage is divided among them.
        #[export(range = (0.0, 5.0, 0.001, or_greater, suffix = "s"))]
        hold_interval: f64 => action.hold_interval, shown if strike.hits() && strike.hold_time > 0.0;
    }
}

mirrored_enum! {
    Shape = spec::StrikeShape, for BosskitStrike.shape {
        /// a hitbox, or an arc if the fighter has no hitbox.
        Hitbox = 0 as SHAPE_HITBOX,
        /// an arc, even if the fighter has a hitbox.
        Arc = 1 as SHAPE_ARC,
        /// a circle. With no duration it is a blast.
        Circle = 2 as SHAPE_CIRCLE,
        /// a beam along the aim, which walls cut short.
        Beam = 3 as SHAPE_BEAM,
        /// nothing, for a melee attack whose script does the work.
        Nothing = 4 as SHAPE_NOTHING,
    }
}

impl BosskitStrike {
    fn is(&self, shapes: &[Shape]) -> bool {
        shapes.contains(&self.shape)
    }

    /// The default hitbox may be missing, and then the arc stands in.
    fn has_arc(&self) -> bool {
        self.shape == Arc || (self.shape == Hitbox && self.hitbox_path.is_empty())
    }

    fn hits(&self) -> bool {
        self.shape != Nothing
    }

    fn action(&self) -> String {
        let weapon = match self.shape {
            Hitbox if self.hitbox_path.is_empty() => "the hitbox".to_owned(),
            Hitbox => self.hitbox_path.get_file().to_string(),
            Nothing => return "Strike with nothing".to_owned(),
            shape => {
                format!("a {} px {}", number(self.radius), format!("{shape:?}").to_lowercase())
            }
        };
        let verb = if self.hold_time > 0.0 { "Grab" } else { "Strike" };
        format!("{verb} for {} with {weapon}", number(self.damage))
    }
}
