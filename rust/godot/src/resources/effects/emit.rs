//! The `BosskitEmit` effect.

use bosskit_core::spec::Flight;

use super::hazard::BosskitHazard;
use super::{effect_class, origin_enum, pick_enum};

effect_class! {
    /// An effect that releases hazards in a pattern: a fan, a ring, a spiral, a stream or a scatter. List
    /// it in [member AttackDef.effects], or in [member BosskitHazard.effects] for a split or a trail.
    pub struct BosskitEmit as emit, does Emit(spec::EmitSpec);
    has duration if !emit.only_if.is_empty();
    uses hazard;

    exports {
        /// What is emitted.
        hazard: Option<Gd<BosskitHazard>> => action.hazard;

        /// How many hazards there are in one release.
        #[export(range = (1.0, 32.0, 1.0, or_greater))]
        count: u32 => action.count;

        /// The whole angle that they fan out over. 360 is a ring with one on the aim.
        #[export(range = (0.0, 360.0, 0.1, degrees))]
        spread: f64 => action.spread, shown if emit.count > 1;

        /// The direction of the middle of the fan.
        aim: AimAt => action.aim;

        /// An angle to add. Positive is clockwise on the screen or from above. In side view it is downwards.
        #[export(range = (-360.0, 360.0, 0.1, or_greater, or_less, degrees))]
        angle: f64 => action.angle;

        /// In 3D, an angle by which to tilt the aim upwards.
        #[export(range = (-90.0, 90.0, 0.1, degrees))]
        pitch: f64 => action.pitch, shown if !emit.emits(Flight::Arcs);

        /// An angle to add for each repeat, which makes a spiral.
        #[export(range = (-360.0, 360.0, 0.1, degrees))]
        spin: f64 => action.spin, shown if emit.repeat != 1;

        /// Turns each hazard by a random angle of at most this, to either side. 180 is any direction.
        #[export(range = (0.0, 180.0, 0.1, degrees))]
        angle_jitter: f64 => action.angle_jitter;

        /// Changes each hazard's speed by a random share of at most this. 0.4 makes 250 px/s anything from 150 to 350.
        #[export(range = (0.0, 1.0, 0.01))]
        speed_jitter: f64 => action.speed_jitter, shown if !emit.emits(Flight::Stays);

        /// Whether the hazards of one release hit each receiver only once between them.
        hits_once: bool => action.hits_once, shown if emit.count > 1;

        /// Whether the attack shows their lanes beforehand. Turn it off for a pattern that is its own warning.
        telegraph: bool => action.telegraph, shown if emit.origin == Origin::Own && !emit.emits(Flight::Arcs);

        /// Where the hazards start.
        #[export_group(name = "Place")]
        origin: Origin => action.origin;

        /// The path from the fighter to the node that they start from, such as `Rig/Arm/Muzzle`. If empty,
        /// they start from the middle of the body.
        muzzle_path: GString => action.muzzle_path, shown if emit.origin == Origin::Own;

        /// The anchors to pick from. If empty, any anchor may be picked.
        anchors: PackedStringArray => action.place.anchors, shown if emit.origin == Origin::Anchor;

        /// Which of the anchors is the origin.
        pick: Pick => action.place.pick, shown if emit.origin == Origin::Anchor;

        /// Moves the origin, with y down the screen. From the fighter, x is ahead. In 3D it is seen from above.
        #[export(range = (-500.0, 500.0, 0.1, or_greater, or_less, suffix = "px"))]
        offset: Vector2 => action.place.offset;

        /// Raises the origin, in side view and 3D.
        #[export(range = (-500.0, 500.0, 0.1, or_greater, or_less, suffix = "px"))]
        height: f64 => action.height;

        /// Moves the origin along the ground by a random distance of at most this. Hazards that stay or
        /// are lobbed are each moved by their own.
        #[export(range = (0.0, 1000.0, 0.1, or_greater, suffix = "px"))]
        scatter: f64 => action.place.scatter;

        /// How far out along its own direction each hazard starts, or a lob lands. With no [member spread],
        /// the first of several is in the middle and the others are in a ring around it.
        #[export(range = (0.0, 1000.0, 0.1, or_greater, suffix = "px"))]
        ring_radius: f64 => action.ring_radius;
    }
}

mirrored_enum! {
    AimAt = spec::AimAt, for BosskitEmit.aim {
        /// at where the target is as they are fired.
        Target = 0 as AIM_TARGET,
        /// along the attack's aim, which only a [BosskitAim] changes, or the flight of the hazard that it is on.
        Facing = 1 as AIM_FACING,
        /// along +X.
        Fixed = 2 as AIM_FIXED,
    }
}

origin_enum!(BosskitEmit);
pick_enum!(BosskitEmit);

impl BosskitEmit {
    fn emits(&self, flight: Flight) -> bool {
        self.hazard.as_ref().is_some_and(|it| it.bind().flight() == flight)
    }

    fn action(&self) -> String {
        let Some(hazard) = self.hazard.as_ref().map(Gd::bind) else {
            return "Emit nothing".to_owned();
        };
        let (count, plural) = (self.count, if self.count == 1 { "" } else { "s" });
        match hazard.noun() {
            "lob" => format!("Lob {count} blast{plural}"),
            noun @ ("trap" | "pool" | "blast") => format!("Lay {count} {noun}{plural}"),
            noun => format!("Fire {count} {noun}{plural}"),
        }
    }
}
