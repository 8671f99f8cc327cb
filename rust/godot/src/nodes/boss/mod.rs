//! The `Boss` and `Boss3D` nodes: fighters with phases.

mod dim2;
mod dim3;

use bosskit_core::spec;
pub use dim2::Boss;
pub use dim3::Boss3D;
use godot::prelude::*;

use crate::engine::dimension::Either;
use crate::resources::properties::mirrored_enum;

pub type AnyBoss = Either<Boss, Boss3D>;

mirrored_enum!(ThresholdPolicy = spec::ThresholdPolicy { PlayEach = 0, StopHealth = 1, SkipAhead = 2, });

/// Declares a boss in the dimension whose names its module has, from the traits `DEFAULT`.
macro_rules! boss_class {
    ($(#[$($attribute:tt)*])* $class:ident: $virtuals:ident) => {
        dimension_class! {
            $(#[$($attribute)*])*
            $class from DEFAULT, GROUNDED {
                /// The phases, in the order in which they are fought.
                #[export]
                #[var(set)]
                phases: Slots<BossPhase>,

                /// What a hit across several thresholds does: play each shift in turn, stop health at the
                /// first threshold, or skip ahead to the last phase crossed.
                #[export]
                #[var(set)]
                #[init(val = DEFAULT.threshold_policy.into())]
                threshold_policy: ThresholdPolicy,

                /// Lets an attack run to its end before a phase shift. The boss is invulnerable meanwhile.
                #[export]
                #[var(set)]
                #[init(val = DEFAULT.finish_swing_before_shift)]
                finish_swing_before_shift: bool,

                /// How long it stands before the fight, when it has no [member animation_intro].
                #[export(range = (0.0, 10.0, 0.001, or_greater, suffix = "s"))]
                #[var(set)]
                #[init(val = DEFAULT.intro_time)]
                intro_time: f64,

                /// A clip that it plays once before the fight: at the start, or when it first has aggro.
                #[export]
                #[var(set)]
                animation_intro: StringName,

                /// Lets it be hurt during its intro.
                #[export]
                #[var(set)]
                intro_vulnerable: bool,
            }

            setters {
                set_intro_vulnerable => intro_vulnerable: bool,
                set_intro_time => intro_time: f64,
                set_animation_intro => animation_intro: StringName,
                set_phases => phases: Slots<BossPhase>,
                set_threshold_policy => threshold_policy: ThresholdPolicy,
                set_finish_swing_before_shift => finish_swing_before_shift: bool,
            }
            /// The shift into the phase at `index` began.
            #[signal]
            fn phase_shift_started(index: i64);
            /// The phase at `index` is in force. The first tick announces the first phase.
            #[signal]
            fn phase_changed(index: i64);
        }
        fighter_methods!($class);
        fighter_lifecycle!($class: $virtuals, phases, set_phases);

        #[godot_api(secondary)]
        impl $class {
            /// Making its entrance.
            #[constant]
            const STATE_INTRO: i32 = State::Intro as i32;
            /// Walking away after an attack.
            #[constant]
            const STATE_DISENGAGE: i32 = State::Disengage as i32;
            /// Tired or knocked down, and taking more damage.
            #[constant]
            const STATE_PUNISH: i32 = State::Punish as i32;
            /// On its way to another part of the arena.
            #[constant]
            const STATE_RELOCATE: i32 = State::Relocate as i32;
            /// Changing phase: invulnerable and motionless.
            #[constant]
            const STATE_PHASE_SHIFT: i32 = State::PhaseShift as i32;
            /// [member threshold_policy]: take all the damage and play each shift. A lethal hit kills.
            #[constant]
            const THRESHOLD_PLAY_EACH: i64 = ThresholdPolicy::PlayEach as i64;
            /// [member threshold_policy]: stop health at each threshold, so that every phase is fought.
            #[constant]
            const THRESHOLD_STOP_HEALTH: i64 = ThresholdPolicy::StopHealth as i64;
            /// [member threshold_policy]: take all the damage and shift once, to the last phase crossed.
            #[constant]
            const THRESHOLD_SKIP_AHEAD: i64 = ThresholdPolicy::SkipAhead as i64;

            /// Shifts to the phase at `index`, forwards or back. Returns false if it is dead, has no such
            /// phase, or is already in it or on the way.
            #[func(gd_self)]
            fn request_phase(this: Gd<Self>, index: i64) -> bool {
                Self::drive(this, |driver| driver.try_command("request_phase", |fight| fight.request_phase(index)))
            }

            /// Relocates as soon as it is free. Returns false if it is dead, or its phase has no relocation.
            #[func(gd_self)]
            fn request_relocation(this: Gd<Self>) -> bool {
                Self::drive(this, |driver| driver.command(Fight::request_relocation))
            }

            /// The index in [member phases] of the phase in force. During a shift it is still the old one.
            #[func]
            fn get_phase_index(&self) -> i64 {
                self.driver().fight().phase().slot as i64
            }

            /// The shares of health at which its phases start, highest first.
            #[func]
            fn get_phase_thresholds(&self) -> PackedFloat64Array {
                self.driver().fight().definition().thresholds().collect()
            }
        }

        impl $class {
            fn authored(&self) -> Properties {
                let mut authored = self.authored_with(Moves::Phases(self.phases.clone()));
                authored.fighter.traits.threshold_policy = self.threshold_policy.into();
                authored.fighter.traits.finish_swing_before_shift = self.finish_swing_before_shift;
                authored.fighter.traits.intro_time = self.intro_time;
                authored.fighter.traits.intro_vulnerable = self.intro_vulnerable;
                authored.fighter.animation_intro = text(&self.animation_intro);
                authored
            }
        }
    };
}
use boss_class;
