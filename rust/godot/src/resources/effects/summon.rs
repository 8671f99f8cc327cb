//! The `BosskitSummon` effect.

use super::{effect_class, origin_enum, pick_enum};

effect_class! {
    /// An effect that places a ring of decoys, wherever they have room. List it in
    /// [member AttackDef.effects].
    ///
    /// The new ring replaces any that stands. See [BosskitDecoy].
    pub struct BosskitSummon as summon, does Summon(spec::SummonSpec);
    has duration if !summon.only_if.is_empty();

    exports {
        /// Whether harmless copies of the fighter are summoned.
        decoy: bool => action.decoy;

        /// How many are summoned.
        #[export(range = (1.0, 32.0, 1.0))]
        count: u32 => action.count;

        /// How long they last. At 0 they last until the fighter lands a swing or takes a hit.
        #[export(range = (0.0, 10.0, 0.001, or_greater, suffix = "s"))]
        life: f64 => action.life;

        /// The opacity of a decoy.
        #[export(range = (0.0, 1.0, 0.001))]
        decoy_alpha: f64 => action.decoy_alpha, shown if summon.decoy;

        /// A clip that each decoy loops. If empty, a decoy copies the fighter's pose.
        animation_decoy: StringName => action.animation_decoy, shown if summon.decoy;

        /// The middle of the ring.
        #[export_group(name = "Place")]
        origin: Origin => action.origin;

        /// The radius of the ring.
        #[export(range = (0.0, 1000.0, 0.1, or_greater, suffix = "px"))]
        ring_radius: f64 => action.ring_radius;

        /// The anchors to pick from. If empty, any anchor may be picked.
        anchors: PackedStringArray => action.place.anchors, shown if summon.origin == Origin::Anchor;

        /// Which of the anchors is the origin.
        pick: Pick => action.place.pick, shown if summon.origin == Origin::Anchor;

        /// Moves the origin, with y down the screen. From the fighter, x is ahead. In 3D it is seen from above.
        #[export(range = (-500.0, 500.0, 0.1, or_greater, or_less, suffix = "px"))]
        offset: Vector2 => action.place.offset;

        /// Moves the origin along the ground by a random distance of at most this.
        #[export(range = (0.0, 1000.0, 0.1, or_greater, suffix = "px"))]
        scatter: f64 => action.place.scatter;
    }
}

origin_enum!(BosskitSummon);
pick_enum!(BosskitSummon);

impl BosskitSummon {
    fn action(&self) -> String {
        match (self.decoy, self.count) {
            (false, _) => "Summon nothing".to_owned(),
            (true, 1) => "Summon a decoy".to_owned(),
            (true, count) => format!("Summon {count} decoys"),
        }
    }
}
