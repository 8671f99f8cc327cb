//! The `BosskitHurtbox` and `BosskitHurtbox3D` nodes.

use std::rc::Rc;

use godot::classes::notify::{CanvasItemNotification, Node3DNotification};
use godot::classes::{Area2D, Area3D, IArea2D, IArea3D};
use godot::prelude::*;
use smol_str::SmolStr;

use super::decoy::Decoy;
use super::fighter::{DamageCall, Fighter, HitZone, fighter_above};
use super::hazard_body::HazardBody;
use crate::engine::convert::text;
use crate::engine::dimension::{Area, Either, either};
use crate::engine::in_editor;
use crate::resources::{BosskitHit, Outcome};

const NO_FIGHTER: &str =
    "it is not below a Boss or a BosskitEnemy, in 2D or 3D, so its hits go nowhere";

pub type Hurtbox = Either<BosskitHurtbox, BosskitHurtbox3D>;

macro_rules! hurtbox_class {
    ($class:ident, $base:ident, $virtuals:ident, $notification:ident, $vector:ident) => {
        /// The part of a fighter that weapons hit. Add it anywhere below the fighter, with a
        /// collision shape. The hurtbox turns with the fighter's art.
        ///
        /// A weapon is an area in the group [member weapon_group], and hits once in each swing:
        /// enable the weapon's shape for the swing, and disable it afterwards. The weapon's
        /// `damage`, `knockback` and `tags`, as properties or metadata, describe the hit. A
        /// weapon that has its own hit code should stay out of that group and call one of the
        /// hurtbox's damage methods.
        #[derive(GodotClass)]
        #[class(tool, init, base = $base)]
        pub struct $class {
            /// Multiplies the damage of hits on this hurtbox: above 1 for a weak point, below 1 for
            /// armour.
            #[export(range = (0.0, 5.0, 0.001, or_greater))]
            #[init(val = 1.0)]
            pub damage_multiplier: f64,

            /// The group of the areas that deal damage on touching this hurtbox. They must be on a
            /// layer in the hurtbox's collision mask.
            #[export]
            #[init(val = "weapons".into())]
            pub weapon_group: StringName,

            /// A condition, such as `punished`. The hurtbox takes hits only while it holds.
            #[export]
            #[var(set)]
            pub only_if: GString,

            /// Whether the hurtbox and the nodes below it are hidden while [member only_if] does not hold.
            /// Put the art of a breakable part there.
            #[export]
            #[var(set)]
            pub hide_when_closed: bool,

            /// The id of a [BosskitMeter] that counts the damage taken here, as for a breakable part.
            #[export]
            #[var(set)]
            pub meter: StringName,

            base: Base<$base>,
        }

        #[godot_api]
        impl $virtuals for $class {
            // A notification, because a script's `_ready` would replace the one here.
            fn on_notification(&mut self, what: $notification) {
                if what == $notification::READY && !in_editor() {
                    let notice = self.base().callable("_notice_area");
                    if !self.base().is_connected("area_entered", &notice) {
                        self.base_mut().connect("area_entered", &notice);
                    }
                }
            }

            fn get_configuration_warnings(&self) -> PackedStringArray {
                let warning = fighter_above(self.to_gd().upcast())
                    .is_none()
                    .then(|| format!("Move it: {NO_FIGHTER}."));
                warning.iter().map(GString::from).collect()
            }
        }

        #[godot_api]
        impl $class {
            #[func]
            fn set_only_if(&mut self, value: GString) {
                self.only_if = value;
                self.edited();
            }

            #[func]
            fn set_hide_when_closed(&mut self, value: bool) {
                self.hide_when_closed = value;
                self.edited();
            }

            #[func]
            fn set_meter(&mut self, value: StringName) {
                self.meter = value;
                self.edited();
            }

            fn edited(&self) {
                self.base().get_parent().and_then(fighter_above).inspect(|it| it.request_scan());
            }

            /// Calls the fighter's [method Boss.take_damage], with the damage multiplied by
            /// [member damage_multiplier].
            #[func(gd_self)]
            fn take_damage(this: Gd<Self>, amount: f64) -> Outcome {
                pass_on(this.upcast(), DamageCall::TakeDamage(amount))
            }

            /// Calls the fighter's [method Boss.apply_hit], with the damage multiplied by
            /// [member damage_multiplier].
            #[func(gd_self)]
            fn apply_hit(this: Gd<Self>, amount: f64, from_position: $vector) -> Outcome {
                pass_on(this.upcast(), DamageCall::ApplyHit(amount, from_position.to_variant()))
            }

            /// Calls the fighter's [method Boss.receive_hit], with the damage multiplied by
            /// [member damage_multiplier].
            #[func(gd_self)]
            fn receive_hit(this: Gd<Self>, hit: Option<Gd<BosskitHit>>) -> Outcome {
                pass_on(this.upcast(), DamageCall::ReceiveHit(hit))
            }

            // This is inside the physics server's callback, where no game code should run.
            #[func(gd_self, rename = _notice_area)]
            fn notice_area(this: Gd<Self>, area: Gd<$base>) {
                if area.is_in_group(&this.bind().weapon_group)
                    && let Some(fighter) = fighter_to_hit(this.clone().upcast())
                    && let Some(weapon) = Area::of(area)
                {
                    fighter.watch_hurtbox(this.instance_id(), &weapon);
                }
            }
        }
    };
}

hurtbox_class!(BosskitHurtbox, Area2D, IArea2D, CanvasItemNotification, Vector2);
hurtbox_class!(BosskitHurtbox3D, Area3D, IArea3D, Node3DNotification, Vector3);

impl Hurtbox {
    pub fn zone(&self) -> HitZone {
        HitZone {
            multiplier: either!(self, it => it.bind().damage_multiplier),
            meter: self.meter(),
        }
    }

    pub fn meter(&self) -> SmolStr {
        either!(self, it => text(&it.bind().meter))
    }

    pub fn hides_when_closed(&self) -> bool {
        either!(self, it => it.bind().hide_when_closed)
    }

    pub fn weapon_group(&self) -> StringName {
        either!(self, it => it.bind().weapon_group.clone())
    }

    pub fn only_if(&self) -> SmolStr {
        either!(self, it => text(&it.bind().only_if))
    }

    /// The decoy that owns this hurtbox, if any.
    pub fn decoy(&self) -> Option<Decoy> {
        self.get_parent().and_then(Decoy::of)
    }

    /// The body of the hazard that owns this hurtbox, if any.
    pub fn hazard(&self) -> Option<HazardBody> {
        self.get_parent().and_then(HazardBody::of)
    }
}

/// The fighter above `hurtbox`. If there is none, that is logged.
fn fighter_to_hit(hurtbox: Gd<Node>) -> Option<Rc<dyn Fighter>> {
    let fighter = fighter_above(hurtbox.clone());
    if fighter.is_none() {
        godot_error!("{}: {NO_FIGHTER}.", hurtbox.get_name());
    }
    fighter
}

fn pass_on(node: Gd<Node>, call: DamageCall) -> Outcome {
    let hurtbox = Hurtbox::of(node.clone()).expect("only a hurtbox passes hits on");
    if let Some(decoy) = hurtbox.decoy() {
        return decoy.pop();
    } else if let Some(hazard) = hurtbox.hazard() {
        return hazard.take_hit(call);
    }
    fighter_to_hit(node)
        .filter(|it| it.is_hurtbox_open(&hurtbox.only_if()))
        .map_or(Outcome::Ignored, |it| it.take_hit(call, hurtbox.zone()))
}
