//! The `BosskitDecoy` and `BosskitDecoy3D` nodes.

use std::rc::Weak;

use godot::prelude::*;

use super::fighter::Fighter;
use crate::engine::dimension::{Either, either};
use crate::resources::{BosskitHit, Outcome};

pub type Decoy = Either<BosskitDecoy, BosskitDecoy3D>;

macro_rules! decoy_class {
    ($class:ident, $variant:ident, $base:ident, $vector:ident) => {
        /// A false copy of a fighter, made by a Clone attack. Fighters add and remove decoys
        /// themselves.
        ///
        /// A decoy has the fighter's shapes and collision layer. Calling any of its damage methods
        /// pops it.
        #[derive(GodotClass)]
        #[class(tool, init, base = $base)]
        pub struct $class {
            /// The fighter, and the id of the decoy's mark.
            pub origin: Option<(Weak<dyn Fighter>, u64)>,
        }

        #[godot_api]
        impl $class {
            /// Pops the decoy.
            #[func(gd_self)]
            fn take_damage(this: Gd<Self>, _amount: f64) -> Outcome {
                Decoy::$variant(this).pop()
            }

            /// Pops the decoy.
            #[func(gd_self)]
            fn apply_hit(this: Gd<Self>, _amount: f64, _from_position: $vector) -> Outcome {
                Decoy::$variant(this).pop()
            }

            /// Pops the decoy.
            #[func(gd_self)]
            fn receive_hit(this: Gd<Self>, _hit: Option<Gd<BosskitHit>>) -> Outcome {
                Decoy::$variant(this).pop()
            }
        }
    };
}

decoy_class!(BosskitDecoy, Dim2, CharacterBody2D, Vector2);
decoy_class!(BosskitDecoy3D, Dim3, CharacterBody3D, Vector3);

impl Decoy {
    pub fn pop(&self) -> Outcome {
        let origin = either!(self, it => it.bind().origin.clone());
        let popped = origin
            .is_some_and(|(fighter, id)| fighter.upgrade().is_some_and(|it| it.pop_decoy(id)));
        if popped { Outcome::Landed } else { Outcome::Ignored }
    }
}
