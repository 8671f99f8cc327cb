//! The API that bosses and enemies share. Classes of an extension cannot inherit
//! from each other, so macros declare it for each class, and all of them use the same `Driver` type.

mod class;
pub mod dim2;
pub mod dim3;
mod lifecycle;
mod methods;

use bosskit_core::spec::{FighterSpec, Traits};
use godot::prelude::*;

use crate::resources::Mirror;
use crate::scan::Settings;

/// What a fighter's properties are copied into, in the node's own units.
pub struct Values<Own = ()> {
    pub fighter: FighterSpec,
    pub settings: Settings,
    /// For the properties that only one class has.
    pub own: Own,
}

impl<Own> Values<Own> {
    pub fn new(traits: Traits, own: Own) -> Self {
        let fighter = FighterSpec { traits, ..FighterSpec::DEFAULT };
        Self { fighter, settings: Settings::default(), own }
    }
}

/// Whether `value` is from `least` to `most`. If not, that is logged as an error in `property`.
pub fn is_within(node: &Node, property: &str, value: f64, [least, most]: [f64; 2]) -> bool {
    let is_valid = (least..=most).contains(&value);
    if !is_valid {
        godot_error!("{}.{property}: {value} is not from {least} to {most}.", node.get_name());
    }
    is_valid
}

#[derive(GodotConvert, Var, Export, Clone, Copy, Debug, PartialEq, Eq)]
#[godot(via = i64)]
pub enum HitDelivery {
    Direct = 0,
    Passive = 1,
}

/// Mirrors `Settings::passive`.
impl Mirror<bool> for HitDelivery {
    fn to_core(&self) -> bool {
        *self == Self::Passive
    }

    fn from_core(is_passive: bool) -> Self {
        if is_passive { Self::Passive } else { Self::Direct }
    }
}

/// The macros, and the names that their expansions use in both dimensions.
mod prelude {
    pub use std::rc::Rc;

    pub use bosskit_core::Fight;
    pub use bosskit_core::fight::State;
    pub use bosskit_core::spec::{FighterSpec, Traits};
    pub use once_cell::unsync::OnceCell;

    pub(crate) use super::class::fighter_class;
    pub use super::lifecycle::WarningPoll;
    pub(crate) use super::lifecycle::fighter_lifecycle;
    pub(crate) use super::methods::fighter_methods;
    pub use super::{HitDelivery, Values, is_within};
    pub use crate::components::{DamageCall, Fighter};
    pub use crate::crowd::Sleeper;
    pub use crate::engine::View;
    pub(crate) use crate::engine::convert::sname;
    pub use crate::engine::convert::{name, text};
    pub use crate::engine::dimension::{Body, Spatial};
    pub(crate) use crate::engine::in_editor;
    pub(crate) use crate::resources::mirror::mirrored_enum;
    pub(crate) use crate::resources::properties::properties;
    pub use crate::resources::properties::{Exported, Places, Slots, retyped, retyped_dictionary};
    pub use crate::resources::{
        AttackDef, BosskitGait, BosskitHit, BosskitMark, BosskitMeter, BosskitRule, Outcome,
    };
    pub use crate::runtime::Driver;
    pub use crate::scan::{Phases, Properties, Reactions, Settings};
}
