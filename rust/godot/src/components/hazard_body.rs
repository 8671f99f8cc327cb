//! The `BosskitHazardBody` and `BosskitHazardBody3D` nodes.

use std::rc::Weak;

use godot::prelude::*;

use super::fighter::{DamageCall, Fighter};
use crate::engine::dimension::{Either, either};
use crate::resources::{BosskitHit, Outcome};

pub type HazardBody = Either<BosskitHazardBody, BosskitHazardBody3D>;

macro_rules! hazard_body_class {
    ($class:ident, $variant:ident, $base:ident, $vector:ident) => {
        /// What the player's weapons hit, on a [BosskitHazard] that has `health` or is `reflectable`.
        /// Fighters add and remove these bodies themselves.
        ///
        /// It is on the fighter's collision layer, and has a hurtbox like the fighter's. It does not
        /// block the fighter or its targets.
        #[derive(GodotClass)]
        #[class(tool, init, base = $base)]
        pub struct $class {
            /// The fighter, and the id of the hazard's mark.
            pub origin: Option<(Weak<dyn Fighter>, u64)>,
        }

        #[godot_api]
        impl $class {
            /// Damages the hazard, or reflects it.
            #[func(gd_self)]
            fn take_damage(this: Gd<Self>, amount: f64) -> Outcome {
                HazardBody::$variant(this).take_hit(DamageCall::TakeDamage(amount))
            }

            /// Damages the hazard, or reflects it.
            #[func(gd_self)]
            fn apply_hit(this: Gd<Self>, amount: f64, from_position: $vector) -> Outcome {
                HazardBody::$variant(this)
                    .take_hit(DamageCall::ApplyHit(amount, from_position.to_variant()))
            }

            /// Damages the hazard, or reflects it.
            #[func(gd_self)]
            fn receive_hit(this: Gd<Self>, hit: Option<Gd<BosskitHit>>) -> Outcome {
                HazardBody::$variant(this).take_hit(DamageCall::ReceiveHit(hit))
            }
        }
    };
}

hazard_body_class!(BosskitHazardBody, Dim2, CharacterBody2D, Vector2);
hazard_body_class!(BosskitHazardBody3D, Dim3, CharacterBody3D, Vector3);

impl HazardBody {
    pub fn take_hit(&self, call: DamageCall) -> Outcome {
        let origin = either!(self, it => it.bind().origin.clone());
        origin
            .and_then(|(fighter, id)| Some(fighter.upgrade()?.hit_hazard(id, call)))
            .unwrap_or(Outcome::Ignored)
    }
}
