//! The `BosskitEmit` effect.

use super::hazard::{BosskitHazard, Sort};
use super::{effect_class, origin_enum, pick_enum};

effect_class! {
    /// An effect that fires shots, throws a lob or lays traps. List it in [member AttackDef.effects].
    pub struct BosskitEmit as emit, does Emit(spec::EmitSpec);
    has duration if !emit.only_if.is_empty();
    uses hazard;

    exports {
        /// What is emitted.
        hazard: Option<Gd<BosskitHazard>> => action.hazard;

        /// How many shots, blasts of a lob or traps there are at once.
        #[export(range = (1.0, 32.0, 1.0, or_greater))]
        count: u32 => action.count;

        /// The whole angle that a fan of shots covers. 360 is a ring with one shot on the aim.
        #[export(range = (0.0, 360.0, 0.1, degrees))]
        spread: f64 => action.spread, shown if emit.count > 1 && emit.emits(Sort::Shot);

        /// How far from a lob's first blast its others land.
        #[export(range = (0.0, 1000.0, 0.1, or_greater, suffix = "px"))]
        ring_radius: f64 => action.ring_radius, shown if emit.count > 1 && emit.emits(Sort::Lob);

        /// The direction in which shots fly.
        aim: AimAt => action.aim, shown if emit.emits(Sort::Shot);

        /// An angle to add. Positive is clockwise on the screen or from above. In side view it is downwards.
        #[export(range = (-360.0, 360.0, 0.1, or_greater, or_less, degrees))]
        angle: f64 => action.angle, shown if emit.emits(Sort::Shot);

        /// An angle to add for each repeat.
        #[export(range = (-360.0, 360.0, 0.1, degrees))]
        spin: f64 => action.spin, shown if emit.repeat != 1 && emit.emits(Sort::Shot);

        /// Where shots and lobs start, and where traps are laid.
        #[export_group(name = "Place")]
        origin: Origin => action.origin;

        /// The anchors to pick from. If empty, any anchor may be picked.
        anchors: PackedStringArray => action.place.anchors, shown if emit.origin == Origin::Anchor;

        /// Which of the anchors is the origin.
        pick: Pick => action.place.pick, shown if emit.origin == Origin::Anchor;

        /// Moves the origin, with y down the screen. From the fighter, x is ahead. In 3D it is seen from above.
        #[export(range = (-500.0, 500.0, 0.1, or_greater, or_less, suffix = "px"))]
        offset: Vector2 => action.place.offset;

        /// Moves the origin, or each trap, along the ground by a random distance of at most this.
        #[export(range = (0.0, 1000.0, 0.1, or_greater, suffix = "px"))]
        scatter: f64 => action.place.scatter;
    }
}

mirrored_enum! {
    AimAt = spec::AimAt, for BosskitEmit.aim {
        /// at where the target is as they are fired.
        Target = 0 as AIM_TARGET,
        /// along the attack's aim, which only a [BosskitAim] changes.
        Facing = 1 as AIM_FACING,
        /// along +X.
        Fixed = 2 as AIM_FIXED,
    }
}

origin_enum!(BosskitEmit);
pick_enum!(BosskitEmit);

impl BosskitEmit {
    fn sort(&self) -> Option<Sort> {
        Some(self.hazard.as_ref()?.bind().sort())
    }

    fn emits(&self, sort: Sort) -> bool {
        self.sort().is_none_or(|it| it == sort)
    }

    fn action(&self) -> String {
        let (count, plural) = (self.count, if self.count == 1 { "" } else { "s" });
        match self.sort() {
            None => "Emit nothing".to_owned(),
            Some(Sort::Shot) => format!("Fire {count} shot{plural}"),
            Some(Sort::Lob) => format!("Lob {count} blast{plural}"),
            Some(Sort::Trap) => format!("Lay {count} trap{plural}"),
        }
    }
}
