//! The effects that attacks and phases list, one class a file, and what they all have.

mod adjust;
mod aim;
mod cue;
mod emit;
mod guard;
mod hazard;
mod movement;
mod nesting;
mod strike;
mod summon;
mod wait;

use bosskit_core::spec::{AUTO, ActionSpec, EffectBeat, EffectSpec, ScheduleSpec};
use godot::builtin::AnyArray;
use godot::prelude::*;

pub use self::nesting::{Parts, spec_of};
use super::properties::Exported;

/// What the effect classes share. The classes of an extension cannot inherit from each other.
pub trait Effect {
    /// The effect in the core's terms, without the effects of its hazard. [`spec_of`] has those too.
    fn spec(&self) -> EffectSpec;

    /// The other resources that it uses.
    fn resources(&self) -> Vec<Gd<Resource>>;

    /// Puts an effect that is still as it was made on the active beat.
    fn place_if_new(&mut self);
}

pub type AnyEffect = DynGd<Resource, dyn Effect>;
/// An exported list of effects. A slot that the inspector adds starts as null.
pub type Effects = Array<Option<AnyEffect>>;

/// Each slot of `effects`. Godot lets any resource into the list, and one that is no effect counts as null.
pub fn slots(effects: &Effects) -> impl Iterator<Item = Option<AnyEffect>> + use<> {
    let untyped: &AnyArray = effects;
    Vec::from_iter(untyped.iter_shared()).into_iter().map(|it| it.try_to().ok())
}

pub fn specs(effects: &Effects) -> Vec<Option<EffectSpec>> {
    slots(effects).map(|it| Some(spec_of(&it?))).collect()
}

/// A new resource for `spec`.
pub fn from_spec(EffectSpec { when, action }: EffectSpec) -> AnyEffect {
    macro_rules! made {
        ($class:ty, $action:expr) => {{
            let mut effect = <$class>::new_gd();
            effect.bind_mut().copy_from(EffectSpec { when, action: $action });
            effect.bind_mut().edited();
            effect
        }};
    }
    match action {
        ActionSpec::Strike(it) => made!(strike::BosskitStrike, it).into_dyn().upcast(),
        ActionSpec::Move(it) => made!(movement::BosskitMove, it).into_dyn().upcast(),
        ActionSpec::Aim(it) => made!(aim::BosskitAim, it).into_dyn().upcast(),
        ActionSpec::Wait(it) => made!(wait::BosskitWait, it).into_dyn().upcast(),
        ActionSpec::Emit(it) => made!(emit::BosskitEmit, it).into_dyn().upcast(),
        ActionSpec::Guard(it) => made!(guard::BosskitGuard, it).into_dyn().upcast(),
        ActionSpec::Summon(it) => made!(summon::BosskitSummon, it).into_dyn().upcast(),
        ActionSpec::Adjust(it) => made!(adjust::BosskitAdjust, it).into_dyn().upcast(),
        ActionSpec::Cue(it) => made!(cue::BosskitCue, it).into_dyn().upcast(),
    }
}

/// A number for a caption, with at most two decimals.
fn number(value: f64) -> f64 {
    (value * 100.0).round() / 100.0 + 0.0
}

/// The end of a caption, which says when the effect happens.
fn describe(when: &ScheduleSpec) -> String {
    let (beat, start) = (
        format!("{:?}", when.beat).replace("EachLoop", "each loop").to_lowercase(),
        number(when.start),
    );
    let mut parts = vec![match (when.beat, when.from_end, start == 0.0) {
        (_, true, true) => format!("as {beat} ends"),
        (_, true, false) => format!("{start} s before {beat} ends"),
        (EffectBeat::Attack, ..) => format!("at {start} s"),
        (_, _, true) if when.duration == AUTO => format!("throughout {beat}"),
        (_, _, true) => format!("as {beat} begins"),
        _ => format!("{start} s into {beat}"),
    }];
    parts.extend((when.duration > 0.0).then(|| format!("for {} s", number(when.duration))));
    parts.extend(
        (when.duration == AUTO && !parts[0].starts_with("throughout"))
            .then(|| "to the end".to_owned()),
    );
    parts.extend((when.repeat != 1).then(|| match when.repeat {
        -1 => format!("every {} s", number(when.repeat_every)),
        count => format!("{count} times"),
    }));
    parts.extend((!when.only_if.is_empty()).then(|| format!("if {}", when.only_if)));
    parts.extend((!when.until.is_empty()).then(|| format!("until {}", when.until)));
    parts.join(", ")
}

/// Declares an effect's class with `properties!`, and adds what every effect has. The class supplies
/// `fn action(&self) -> String`, which starts its caption.
macro_rules! effect_class {
    (
        $(#[$($attribute:tt)*])*
        pub struct $class:ident as $this:ident, does $variant:ident($spec:ty);
        has duration if $has_duration:expr;
        $(uses $($resource:ident),+;)?
        exports { $($exports:tt)* }
    ) => {
        use bosskit_core::spec::{self, EffectSpec};
        use godot::prelude::*;
        use $crate::resources::mirror::mirrored_enum;
        use $crate::resources::properties::{Exported, properties};

        properties! {
            $(#[$($attribute)*])*
            pub struct $class(Resource) as $this, mirrors EffectSpec<$spec> = EffectSpec::<$spec>::default();

            exports {
                $($exports)*

                /// The part of the attack that [member start] counts from. Outside an attack it is not used.
                #[export_group(name = "When")]
                beat: Beat => when.beat;

                /// The time from the start of [member beat] to the start of the effect.
                #[export(range = (0.0, 5.0, 0.001, or_greater, suffix = "s"))]
                start: f64 => when.start;

                /// Whether [member start] counts back from the end of [member beat].
                from_end: bool => when.from_end;

                /// How long the effect lasts. 0 is one tick, and -1 is the rest of the beat.
                #[export(range = (-1.0, 5.0, 0.001, or_greater, suffix = "s"))]
                duration: f64 => when.duration, shown if $has_duration;

                /// How many times the effect happens. At -1 it repeats for the rest of the beat.
                #[export(range = (-1.0, 16.0, 1.0, or_greater))]
                repeat: i32 => when.repeat;

                /// The time from the start of one repeat to the start of the next. At -1 the repeats
                /// are spread evenly, and the last comes as the beat ends.
                #[export(range = (-1.0, 5.0, 0.001, or_greater, suffix = "s"))]
                repeat_every: f64 => when.repeat_every, shown if $this.repeat != 1;

                /// A condition. The effect is in force only on the ticks when it holds.
                only_if: GString => when.only_if;

                /// A condition. When it holds, the effect and its remaining repeats end.
                until: GString => when.until;
            }

            fields {
                generated_name: GString,
                layout: $crate::resources::named_resource::Layout,
            }
        }

        mirrored_enum! {
            Beat = spec::EffectBeat, for $class.beat {
                /// the whole attack, from the start of its windup.
                Attack = 0 as BEAT_ATTACK,
                /// the windup.
                Windup = 1 as BEAT_WINDUP,
                /// the active window.
                Active = 2 as BEAT_ACTIVE,
                /// the recovery.
                Recover = 3 as BEAT_RECOVER,
                /// each pass of each looping clip of [member AttackDef.chain].
                EachLoop = 4 as BEAT_EACH_LOOP,
            }
        }

        $crate::resources::named_resource::named_resource!($class);

        impl $class {
            fn caption(&self) -> String {
                format!("{} {}", self.action(), super::describe(&self.to_spec().when))
            }
        }

        #[godot_dyn]
        impl super::Effect for $class {
            fn spec(&self) -> EffectSpec {
                let EffectSpec { when, action } = self.to_spec();
                EffectSpec { when, action: spec::ActionSpec::$variant(action) }
            }

            fn resources(&self) -> Vec<Gd<Resource>> {
                let all: &[Option<Gd<Resource>>] = &[$($(self.$resource.clone().map(Gd::upcast)),+)?];
                all.iter().flatten().cloned().collect()
            }

            fn place_if_new(&mut self) {
                if self.to_spec() == EffectSpec::default() {
                    self.set_beat(Beat::Active);
                }
            }
        }
    };
}
use effect_class;

/// Declares the type of `pick`, for a class that names a place.
macro_rules! pick_enum {
    ($class:ident) => {
        mirrored_enum! {
            Pick = spec::Pick, for $class.pick {
                /// any of the anchors. A move passes over the one that the fighter stands at.
                Random = 0 as PICK_RANDOM,
                /// the anchor that is nearest to the fighter.
                Nearest = 1 as PICK_NEAREST,
                /// the anchor that is farthest from the fighter.
                Farthest = 2 as PICK_FARTHEST,
                /// each anchor in turn.
                InOrder = 3 as PICK_IN_ORDER,
            }
        }
    };
}
use pick_enum;

/// Declares the type of `origin`.
macro_rules! origin_enum {
    ($class:ident) => {
        mirrored_enum! {
            Origin = spec::Origin, for $class.origin {
                /// the fighter, or the hazard that the effect is on.
                Own = 0 as ORIGIN_SELF,
                /// the target.
                Target = 1 as ORIGIN_TARGET,
                /// one of [member anchors].
                Anchor = 2 as ORIGIN_ANCHOR,
                /// the middle of the arena.
                Arena = 3 as ORIGIN_ARENA,
            }
        }
    };
}
use origin_enum;
