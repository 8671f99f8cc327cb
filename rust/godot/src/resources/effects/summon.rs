//! The `BosskitSummon` effect.

use super::{effect_class, origin_enum, pick_enum};

effect_class! {
    /// An effect that summons minions or any other scene, or places a ring of decoys. List it in
    /// [member AttackDef.effects] or [member BosskitRule.effects].
    ///
    /// Each scene is added beside the fighter. [method Boss.reset] frees them, and a snapshot keeps them. A
    /// new ring of decoys replaces any that stands: see [BosskitDecoy].
    pub struct BosskitSummon as summon, does Summon(spec::SummonSpec);
    has duration if !summon.only_if.is_empty();
    uses scene;

    exports {
        /// The scene to summon. It counts as alive until it is freed or, if it is a boss or an enemy, dies.
        scene: Option<Gd<PackedScene>> => action.scene;

        /// With no [member scene], whether harmless copies of the fighter are summoned.
        decoy: bool => action.decoy, shown if summon.scene.is_none();

        /// How many are summoned.
        #[export(range = (1.0, 32.0, 1.0))]
        count: u32 => action.count;

        /// The most of this scene that the fighter has alive at once. Those past it are not summoned.
        #[export(range = (1.0, 256.0, 1.0))]
        max_alive: u32 => action.max_alive, shown if summon.scene.is_some();

        /// How long a mark shows where each will appear.
        #[export(range = (0.0, 5.0, 0.001, or_greater, suffix = "s"))]
        warn_time: f64 => action.warn_time, shown if summon.scene.is_some();

        /// How long they last. At 0 a scene has no limit, and decoys last until the fighter lands a swing or
        /// takes a hit.
        #[export(range = (0.0, 10.0, 0.001, or_greater, suffix = "s"))]
        life: f64 => action.life;

        /// Whether they die when the fighter dies, and are freed when it is freed.
        ends_with_owner: bool => action.ends_with_owner, shown if summon.scene.is_some();

        /// How long a summoned boss or enemy lies dead before it is freed.
        #[export(range = (0.0, 10.0, 0.001, or_greater, suffix = "s"))]
        corpse_time: f64 => action.corpse_time, shown if summon.scene.is_some();

        /// The opacity of a decoy.
        #[export(range = (0.0, 1.0, 0.001))]
        decoy_alpha: f64 => action.decoy_alpha, shown if summon.has_decoys();

        /// A clip that each decoy loops. If empty, a decoy copies the fighter's pose.
        animation_decoy: StringName => action.animation_decoy, shown if summon.has_decoys();

        /// The middle of the ring.
        #[export_group(name = "Place")]
        origin: Origin => action.origin;

        /// The radius of the ring.
        #[export(range = (0.0, 1000.0, 0.1, or_greater, suffix = "px"))]
        ring_radius: f64 => action.ring_radius;

        /// The anchors to pick from. If empty, any anchor may be picked.
        anchors: PackedStringArray => action.place.anchors, shown if summon.origin == Origin::Anchor;

        /// Which of the anchors is the origin. Each scene picks its own.
        pick: Pick => action.place.pick, shown if summon.origin == Origin::Anchor;

        /// Moves the origin, with y down the screen. From the fighter, x is ahead. In 3D it is seen from above.
        #[export(range = (-500.0, 500.0, 0.1, or_greater, or_less, suffix = "px"))]
        offset: Vector2 => action.place.offset;

        /// Moves the origin along the ground by a random distance of at most this.
        #[export(range = (0.0, 1000.0, 0.1, or_greater, suffix = "px"))]
        scatter: f64 => action.place.scatter;

        /// Whether each scene appears at the height of the origin, and not on the floor under it.
        in_air: bool => action.in_air, shown if summon.scene.is_some();
    }
}

origin_enum!(BosskitSummon);
pick_enum!(BosskitSummon);

impl BosskitSummon {
    fn has_decoys(&self) -> bool {
        self.decoy && self.scene.is_none()
    }

    fn action(&self) -> String {
        if let Some(scene) = &self.scene {
            let name = Some(scene.get_path().get_file().get_basename()).filter(|it| !it.is_empty());
            return format!("Summon {} × {}", self.count, name.unwrap_or("scene".into()));
        }
        match (self.decoy, self.count) {
            (false, _) => "Summon nothing".to_owned(),
            (true, 1) => "Summon a decoy".to_owned(),
            (true, count) => format!("Summon {count} decoys"),
        }
    }
}
