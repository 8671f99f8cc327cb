//! The `BosskitHazard` resource.

use bosskit_core::spec::{self, Flight, HazardSpec};
use godot::classes::{Curve, Mesh, SpriteFrames, Texture2D};
use godot::prelude::*;

use super::{Effects, number};
use crate::resources::Mirror;
use crate::resources::mirror::mirrored_enum;
use crate::resources::named_resource::{Layout, named_resource};
use crate::resources::properties::{Exported, properties};

properties! {
    /// Something harmful that outlives its attack: a shot, a lob, a trap, a pool, a laser, a ring or a
    /// wave. Set it as [member BosskitEmit.hazard].
    ///
    /// A hazard flies at its [member speed], and with none it stays where it is put. It has no node,
    /// unless it has a [member scene] or the player can hit it.
    pub struct BosskitHazard(Resource) as hazard, mirrors HazardSpec = HazardSpec::DEFAULT;

    exports {
        /// How fast it flies. With an [member arc_height] and no speed, it lands where the target stands.
        #[export(range = (0.0, 2000.0, 0.1, or_greater, suffix = "px/s"))]
        speed: f64 => speed;

        /// The radius that it hits.
        #[export(range = (0.0, 1000.0, 0.1, or_greater, suffix = "px"))]
        radius: f64 => radius;

        /// How long it stands still, telegraphed and harmless, before its life begins.
        #[export(range = (0.0, 5.0, 0.001, or_greater, suffix = "s"))]
        warn_time: f64 => warn_time;

        /// How long it lasts after its warning. At 0 it is one blast, and at -1 it has no limit.
        #[export(range = (-1.0, 10.0, 0.001, or_greater, suffix = "s"))]
        life: f64 => life;

        /// The speed that it gains each second. One that loses all its speed flies back.
        #[export_group(name = "Flight")]
        #[export(range = (-2000.0, 2000.0, 0.1, or_greater, or_less, suffix = "px/s²"))]
        acceleration: f64 => acceleration, shown if !hazard.arcs();

        /// Multiplies [member speed]. The curve's whole width is the hazard's life.
        speed_curve: Option<Gd<Curve>> => speed_curve, shown if !hazard.arcs();

        /// The degrees that it turns each second. Positive is clockwise on the screen or from above.
        /// In side view it is mirrored for a hazard that is fired to the left.
        #[export(range = (-720.0, 720.0, 0.1, or_greater, or_less, suffix = "°/s"))]
        turn_rate: f64 => turn_rate, shown if !hazard.arcs();

        /// Multiplies [member turn_rate]. The curve's whole width is the hazard's life.
        turn_curve: Option<Gd<Curve>> => turn_curve, shown if !hazard.arcs() && hazard.turn_rate != 0.0;

        /// The pull on it: down, or down the screen in a top-down view.
        #[export(range = (-2000.0, 2000.0, 0.1, or_greater, or_less, suffix = "px/s²"))]
        gravity: f64 => gravity, shown if !hazard.arcs() && !hazard.on_floor;

        /// Throws it this high. It lands as its life ends, and hits there.
        #[export(range = (0.0, 1000.0, 0.1, or_greater, suffix = "px"))]
        arc_height: f64 => arc_height;

        /// The height of its arc below which it also hits on the way. At 0 it is harmless in the air.
        #[export(range = (0.0, 200.0, 0.1, or_greater, suffix = "px"))]
        hit_height: f64 => hit_height, shown if hazard.arcs();

        /// What it does when its middle meets a wall.
        at_wall: AtWall => at_wall;

        /// Whether it starts on the floor and keeps to it, up and down slopes. A ledge counts as a wall.
        on_floor: bool => on_floor, shown if !hazard.arcs();

        /// Whether it is carried along as the fighter moves.
        follows_owner: bool => follows_owner, shown if !hazard.arcs();

        /// Makes it a line that reaches this far ahead: a laser, or with [member sideways] a wall.
        #[export_group(name = "Shape")]
        #[export(range = (0.0, 2000.0, 0.1, or_greater, suffix = "px"))]
        length: f64 => length, shown if !hazard.arcs() && hazard.thickness == 0.0;

        /// Whether its length lies across its flight. On the floor of a side view, it stands upright.
        sideways: bool => sideways, shown if !hazard.arcs() && hazard.thickness == 0.0 && hazard.length > 0.0;

        /// The radius that it gains each second.
        #[export(range = (-1000.0, 1000.0, 0.1, or_greater, or_less, suffix = "px/s"))]
        growth: f64 => growth;

        /// Makes it a ring, of which only this much of the rim hits. In 3D a ring lies level.
        #[export(range = (0.0, 200.0, 0.1, or_greater, suffix = "px"))]
        thickness: f64 => thickness, shown if !hazard.arcs();

        /// Whether it touches nobody, as one that only carries its effects should.
        #[export_group(name = "Hit")]
        harmless: bool => harmless;

        /// The health that a hit removes.
        #[export(range = (0.0, 100.0, 0.01, or_greater))]
        damage: f64 => hit.damage, shown if !hazard.harmless;

        /// How far a hit pushes the receiver. The receiver gets it as [member BosskitHit.knockback].
        #[export(range = (0.0, 500.0, 0.1, or_greater, suffix = "px"))]
        knockback: f64 => hit.knockback, shown if !hazard.harmless;

        /// How long a hit freezes the receiver. The receiver gets it as [member BosskitHit.freeze].
        #[export(range = (0.0, 5.0, 0.001, or_greater, suffix = "s"))]
        freeze: f64 => hit.freeze, shown if !hazard.harmless;

        /// Your own words for the hit, such as `fire`. The receiver gets them as [member BosskitHit.tags].
        tags: PackedStringArray => hit.tags, shown if !hazard.harmless;

        /// Whether it goes on after a hit. A ring and a laser with no speed always do.
        pierce: bool => pierce, shown if !hazard.harmless && !hazard.to_spec().always_pierces();

        /// The time after which one that pierces hits the same receiver again. At 0 it hits each once. All the
        /// fighter's hazards of this resource share the interval.
        #[export(range = (0.0, 5.0, 0.001, or_greater, suffix = "s"))]
        rehit_interval: f64 => rehit_interval, shown if !hazard.harmless && (hazard.pierce || hazard.to_spec().always_pierces());

        /// Whether it also hits the fighter, which takes its damage and is staggered.
        hurts_owner: bool => hurts_owner, shown if !hazard.harmless;

        /// The damage that destroys it. At 0 it cannot be shot down.
        #[export_group(name = "Counterplay")]
        #[export(range = (0.0, 100.0, 0.01, or_greater))]
        health: f64 => health;

        /// Whether a parry, or a hit that does not destroy it, sends it back to hurt the fighter's team.
        reflectable: bool => reflectable;

        /// Where it flies when it is reflected.
        reflect_to: ReflectTo => reflect_to, shown if hazard.reflectable;

        /// The health that it removes once reflected. At -1 that is [member damage].
        #[export(range = (-1.0, 100.0, 0.01, or_greater))]
        reflect_damage: f64 => reflect_damage, shown if hazard.reflectable;

        /// Its own timeline, on which Self is the hazard: Emits, Aims, Waits, Cues, and Strikes with a
        /// circle. The Windup beat is its warning, and the Active beat is its life.
        #[export_group(name = "Effects")]
        pub effects: Effects;

        /// A condition that ends it early.
        end_if: GString => end_if;

        /// The effects that run where it ends, for whatever reason. Their times count from then.
        pub end_effects: Effects;

        /// Its drawing, if it has no art of its own.
        #[export_group(name = "Look")]
        look: BuiltInLook => look.built_in, shown if !hazard.has_art();

        /// Tints its art, or colours its [member look]. White leaves either as it is.
        color: Color => look.color, shown if hazard.scene.is_none();

        /// Its picture, which points to the right. It is drawn at its own size, or stretched along a
        /// [member length]. In 3D it faces the camera, or lies on the floor.
        texture: Option<Gd<Texture2D>> => look.texture;

        /// Its animation, in place of [member texture]: the one called `default`, or else the first.
        frames: Option<Gd<SpriteFrames>> => look.frames;

        /// Its model, which points along +Z. In 2D it is drawn with [member texture].
        mesh: Option<Gd<Mesh>> => look.mesh;

        /// A scene that is instantiated for each hazard, in place of any drawing. It is much slower.
        scene: Option<Gd<PackedScene>> => look.scene;

        /// Multiplies the size of its drawing, but not of what it hits.
        #[export(range = (0.01, 8.0, 0.01, or_greater))]
        look_scale: f64 => look.scale, shown if hazard.scene.is_none();

        /// Whether its drawing turns to point along its flight.
        rotates: bool => look.rotates, shown if hazard.scene.is_none();
    }

    fields {
        generated_name: GString,
        layout: Layout,
    }
}

named_resource!(BosskitHazard, slots effects, slots end_effects);

mirrored_enum! {
    AtWall = spec::AtWall, for BosskitHazard.at_wall {
        /// it ends. A laser stops short.
        End = 0 as AT_WALL_END,
        /// it bounces off. One on the floor turns round.
        Bounce = 1 as AT_WALL_BOUNCE,
        /// it goes through, and no wall shields from it.
        Pass = 2 as AT_WALL_PASS,
    }
}

mirrored_enum! {
    ReflectTo = spec::ReflectTo, for BosskitHazard.reflect_to {
        /// at the fighter.
        Owner = 0 as REFLECT_TO_OWNER,
        /// level, and away from the blow.
        Away = 1 as REFLECT_TO_AWAY,
    }
}

mirrored_enum! {
    BuiltInLook = spec::BuiltInLook, for BosskitHazard.look {
        /// a ball with a bright core.
        Orb = 0 as LOOK_ORB,
        /// a long diamond.
        Dart = 1 as LOOK_DART,
        /// a star with five points.
        Star = 2 as LOOK_STAR,
        /// a curved blade.
        Crescent = 3 as LOOK_CRESCENT,
    }
}

impl BosskitHazard {
    pub fn flight(&self) -> Flight {
        self.to_spec().flight()
    }

    /// What it is, in a word.
    pub fn noun(&self) -> &'static str {
        match self.flight() {
            Flight::Arcs => "lob",
            _ if self.thickness > 0.0 => "ring",
            Flight::Flies if self.on_floor => "wave",
            Flight::Stays if self.length > 0.0 => "laser",
            Flight::Stays if self.life == 0.0 => "blast",
            Flight::Stays if self.pierce => "pool",
            Flight::Stays if self.on_floor => "trap",
            Flight::Flies | Flight::Stays => "shot",
        }
    }

    /// The resources that it uses, apart from its effects.
    pub fn resources(&self) -> impl Iterator<Item = Gd<Resource>> + use<> {
        let Self { speed_curve, turn_curve, texture, frames, mesh, scene, .. } = self;
        macro_rules! upcast {
            ($($it:ident),+) => { [$($it.clone().map(Gd::upcast)),+] };
        }
        upcast!(speed_curve, turn_curve, texture, frames, mesh, scene).into_iter().flatten()
    }

    fn arcs(&self) -> bool {
        self.arc_height > 0.0
    }

    fn has_art(&self) -> bool {
        self.texture.is_some()
            || self.frames.is_some()
            || self.mesh.is_some()
            || self.scene.is_some()
    }

    fn caption(&self) -> String {
        match self.harmless {
            true => format!("Harmless {}", self.noun()),
            false => {
                format!("{} for {}", GString::from(self.noun()).capitalize(), number(self.damage))
            }
        }
    }
}

/// This leaves out the hazard's effects, which may lead back to it. `nesting.rs` reads those.
impl Mirror<Option<HazardSpec>> for Option<Gd<BosskitHazard>> {
    fn to_core(&self) -> Option<HazardSpec> {
        Some(self.as_ref()?.bind().to_spec())
    }

    fn from_core(spec: Option<HazardSpec>) -> Self {
        let (spec, mut hazard) = (spec?, BosskitHazard::new_gd());
        hazard.bind_mut().copy_from(spec);
        hazard.bind_mut().edited();
        Some(hazard)
    }
}
