//! What a designer authored and what a host scanned, as plain and unchecked data.
//!
//! The fields mirror the Godot properties of the same name, and are documented there. Times are
//! seconds and distances are pixels. The defaults are part of the saved format, because Godot does
//! not store a property that has its default value.
#![allow(missing_docs)]

mod attack;
mod effect;
mod fighter;
mod gait;
mod phase;
mod rig;
mod rule;
mod scene;

pub use attack::{AttackSpec, FollowUp, FollowUpCondition, HitShape, KindName, KindSpec, Timing};
pub use effect::*;
pub use fighter::{FighterSpec, Targeting, ThresholdPolicy, Traits};
pub use gait::{GaitFacing, GaitKind, GaitSpec};
pub use phase::{BehaviorScript, PhaseSpec, RelocationKind, RelocationSpec, RhythmSpec, Selector};
pub(crate) use rig::DIRECTION_ENDINGS;
pub use rig::{ClipFacts, RigFacts, Samples, TransitionFacts};
pub(crate) use rule::has_any_tag;
pub use rule::{MeterSpec, RuleSpec, Trigger};
pub use scene::*;
use smol_str::SmolStr;

const NONE: SmolStr = SmolStr::new_static("");

/// A position in [`FighterSpec::attacks`], and in the compiled definition's list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AttackIndex(pub usize);

/// The value with which a field that is otherwise never negative asks for a meaning of its own.
pub const AUTO: f64 = -1.0;

/// A colour multiplier: red, green, blue, alpha.
pub type Tint = glam::Vec4;

/// The values that a number may have. None allows an infinity or a NaN.
#[derive(Clone, Copy)]
pub(crate) enum Limit {
    Finite,
    NonNegative,
    Positive,
    /// 0 or more, or -1 for a meaning of its own.
    NonNegativeOrAuto,
}

impl Limit {
    pub fn allows(self, value: f64) -> bool {
        value.is_finite()
            && match self {
                Self::Finite => true,
                Self::NonNegative => value >= 0.0,
                Self::Positive => value > 0.0,
                Self::NonNegativeOrAuto => value >= 0.0 || value == AUTO,
            }
    }
}

/// Declares a spec with one entry for each field: `name: type = default`, and `=> Limit` for a
/// number that the compiler has to check.
macro_rules! spec {
    ($(#[$meta:meta])* $name:ident {
        $($(#[$doc:meta])* $field:ident: $type:ty = $default:expr $(=> $limit:ident)?,)+
    }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name {
            $($(#[$doc])* pub $field: $type,)+
        }

        impl $name {
            pub const DEFAULT: Self = Self { $($field: $default,)+ };

            /// The field called `name`.
            pub fn field_mut(&mut self, name: &str) -> Option<&mut dyn std::any::Any> {
                match name {
                    $(stringify!($field) => Some(&mut self.$field),)+
                    _ => None,
                }
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self::DEFAULT
            }
        }

        impl $crate::spec::Limited for $name {
            #[allow(unused_mut, unused_variables)] // Some specs have no limits.
            fn check(&mut self, mut check: impl FnMut(&'static str, $crate::spec::Limit, f64, f64) -> f64) {
                $($(self.$field = check(stringify!($field), $crate::spec::Limit::$limit, self.$field, $default);)?)+
            }
        }
    };
}
use spec;

/// A spec whose numbers have limits.
pub(crate) trait Limited {
    /// Replaces each such number by what `check` returns for its name, limit, value and default.
    fn check(&mut self, check: impl FnMut(&'static str, Limit, f64, f64) -> f64);
}
