//! The conversion between a stored type and the running type that it stands for.

use std::collections::{BTreeMap, VecDeque};

use glam::{DVec2, DVec3};
use rand_pcg::Pcg32;
use smallvec::{Array, SmallVec};
use smol_str::SmolStr;

/// A stored type that stands for the running type `T`.
pub trait Stored<T> {
    fn store(running: &T) -> Self;
    fn restore(&self) -> T;
}

/// Declares stored types whose fields have the same names as those of the running types, with the
/// conversions. When a running type changes, this stops compiling: write that type's [`Stored`] by
/// hand, and the format stays as it is. A field after `without` is not stored, and gets its default.
macro_rules! stored {
    () => {};
    (struct $name:ident = $running:path {
        $($field:ident: $type:ty),+ $(,)? $(; without $($unstored:ident),+)?
    } $($rest:tt)*) => {
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        pub struct $name { $($field: $type),+ }

        impl Stored<$running> for $name {
            fn store(running: &$running) -> Self {
                Self { $($field: Stored::store(&running.$field)),+ }
            }

            fn restore(&self) -> $running {
                type Running = $running;
                Running { $($field: self.$field.restore(),)+ $($($unstored: Default::default()),+)? }
            }
        }

        stored! { $($rest)* }
    };
    (enum $name:ident = $running:path {
        $($variant:ident $(($value:ident: $inner:ty))? $({ $($field:ident: $type:ty),+ })?),+ $(,)?
    } $($rest:tt)*) => {
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[allow(clippy::large_enum_variant)]
        pub enum $name { $($variant $(($inner))? $({ $($field: $type),+ })?),+ }

        impl Stored<$running> for $name {
            fn store(running: &$running) -> Self {
                type Running = $running;
                match running {$(
                    Running::$variant $(($value))? $({ $($field),+ })? =>
                        Self::$variant $((Stored::store($value)))? $({ $($field: Stored::store($field)),+ })?,
                )+}
            }

            fn restore(&self) -> $running {
                type Running = $running;
                match self {$(
                    Self::$variant $(($value))? $({ $($field),+ })? =>
                        Running::$variant $(($value.restore()))? $({ $($field: $field.restore()),+ })?,
                )+}
            }
        }

        stored! { $($rest)* }
    };
}
pub(super) use stored;

macro_rules! stored_as_it_is {
    ($($type:ty),+) => {$(
        impl Stored<$type> for $type {
            fn store(running: &Self) -> Self {
                running.clone()
            }

            fn restore(&self) -> Self {
                self.clone()
            }
        }
    )+};
}

stored_as_it_is!(bool, u32, u64, usize, f64, DVec2, DVec3, SmolStr, Pcg32, BTreeMap<SmolStr, f64>, BTreeMap<SmolStr, u32>);

macro_rules! stored_as_a_list {
    ($([$($generics:tt)*] $list:ty),+) => {$(
        impl<T, S: Stored<T>, $($generics)*> Stored<$list> for Vec<S> {
            fn store(running: &$list) -> Self {
                running.iter().map(S::store).collect()
            }

            fn restore(&self) -> $list {
                self.iter().map(S::restore).collect()
            }
        }
    )+};
}

stored_as_a_list!([] Vec<T>, [] VecDeque<T>, [A: Array<Item = T>] SmallVec<A>);

impl<T, S: Stored<T>> Stored<Option<T>> for Option<S> {
    fn store(running: &Option<T>) -> Self {
        running.as_ref().map(S::store)
    }

    fn restore(&self) -> Option<T> {
        self.as_ref().map(S::restore)
    }
}

impl<T, S: Stored<T>> Stored<Box<T>> for Box<S> {
    fn store(running: &Box<T>) -> Self {
        Box::new(S::store(running))
    }

    fn restore(&self) -> Box<T> {
        Box::new(S::restore(self))
    }
}

impl<T, S: Stored<T>, const N: usize> Stored<[T; N]> for [S; N] {
    fn store(running: &[T; N]) -> Self {
        running.each_ref().map(S::store)
    }

    fn restore(&self) -> [T; N] {
        self.each_ref().map(S::restore)
    }
}

impl<A, B, S: Stored<A>, T: Stored<B>> Stored<(A, B)> for (S, T) {
    fn store((a, b): &(A, B)) -> Self {
        (S::store(a), T::store(b))
    }

    fn restore(&self) -> (A, B) {
        (self.0.restore(), self.1.restore())
    }
}
