//! The surface that `Boss`, `Boss3D` and `BosskitEnemy` share. Classes of an extension cannot inherit from
//! each other, so it is declared by macros, and each node holds the same driver.

mod class;
pub mod deep;
pub mod flat;
mod lifecycle;
mod methods;

use bosskit_core::targeting;
use godot::prelude::*;

use crate::properties::mirrored_enum;

mirrored_enum!(Targeting = targeting::Targeting { Nearest = 0, Sticky = 1, });

#[derive(GodotConvert, Var, Export, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[godot(via = i64)]
pub enum HitDelivery {
    #[default]
    Direct = 0,
    Passive = 1,
}

/// The macros, and the names that they expand to in either dimension.
mod surface {
    pub use std::cell::OnceCell;
    pub use std::rc::Rc;

    pub use bosskit_core::Fight;
    pub use bosskit_core::authored::{FighterSpec, Traits};
    pub use bosskit_core::fight::State;

    pub(crate) use super::class::fighter_class;
    pub use super::lifecycle::WarningPoll;
    pub(crate) use super::lifecycle::fighter_lifecycle;
    pub(crate) use super::methods::fighter_methods;
    pub use super::{HitDelivery, Targeting};
    pub use crate::driver::Driver;
    pub use crate::either::{Body, Spatial};
    pub(crate) use crate::in_editor;
    pub use crate::physics::View;
    pub use crate::properties::{Places, Slots, name, retyped, retyped_places, text};
    pub(crate) use crate::properties::{setters, sname};
    pub use crate::resources::{AttackDef, BosskitHit, BosskitMark, Outcome};
    pub use crate::survey::{Authored, Moves, Settings};
}
