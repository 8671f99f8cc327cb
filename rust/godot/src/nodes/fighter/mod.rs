//! The surface that `Boss`, `Boss3D` and `BosskitEnemy` share. Classes of an extension cannot inherit from
//! each other, so it is declared by macros, and each node holds the same driver.

mod class;
pub mod dim2;
pub mod dim3;
mod lifecycle;
mod methods;

use bosskit_core::targeting;
use godot::prelude::*;

use crate::resources::properties::mirrored_enum;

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
    pub use bosskit_core::fight::State;
    pub use bosskit_core::spec::{FighterSpec, Traits};

    pub(crate) use super::class::fighter_class;
    pub use super::lifecycle::WarningPoll;
    pub(crate) use super::lifecycle::fighter_lifecycle;
    pub(crate) use super::methods::fighter_methods;
    pub use super::{HitDelivery, Targeting};
    pub use crate::engine::View;
    pub(crate) use crate::engine::convert::sname;
    pub use crate::engine::convert::{name, text};
    pub use crate::engine::dimension::{Body, Spatial};
    pub(crate) use crate::engine::in_editor;
    pub(crate) use crate::resources::properties::setters;
    pub use crate::resources::properties::{Places, Slots, retyped, retyped_places};
    pub use crate::resources::{AttackDef, BosskitHit, BosskitMark, Outcome};
    pub use crate::runtime::Driver;
    pub use crate::scan::{Moves, Properties, Settings};
}
