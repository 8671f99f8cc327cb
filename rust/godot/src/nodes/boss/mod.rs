//! The `Boss` and `Boss3D` nodes: fighters with phases.

mod dim2;
mod dim3;

pub use dim2::Boss;
pub use dim3::Boss3D;

use crate::engine::dimension::Either;

pub type AnyBoss = Either<Boss, Boss3D>;

/// Declares a boss class. The calling module imports one dimension's names, and defines the
/// default traits as `DEFAULT`.
macro_rules! boss_class {
    ($(#[$($attribute:tt)*])* $class:ident: $virtuals:ident) => {
        dimension_class! {
            $(#[$($attribute)*])*
            pub struct $class, mirrors Values = Values::new(DEFAULT, ());
            motion_mode = GROUNDED;

            exports {
                /// The phases, in the order in which they are fought.
                phases: Slots<BossPhase>;

                /// What happens when one hit takes health past the thresholds of several phases.
                threshold_policy: ThresholdPolicy => fighter.traits.threshold_policy;

                /// Whether the current attack finishes before a phase shift starts. The boss is
                /// invulnerable while it finishes.
                finish_swing_before_shift: bool => fighter.traits.finish_swing_before_shift;

                /// How long the boss stands still before the fight, if it has no
                /// [member animation_intro] clip.
                #[export(range = (0.0, 10.0, 0.001, or_greater, suffix = "s"))]
                intro_time: f64 => fighter.traits.intro_time;

                /// A clip that plays once before the fight: at the start, or when the boss first
                /// has aggro. The intro lasts as long as the clip.
                animation_intro: StringName => fighter.animation_intro;

                /// Whether the boss can be hurt during its intro.
                intro_vulnerable: bool => fighter.traits.intro_vulnerable;
            }

            fields {}

            /// The shift into the phase at `index` began.
            #[signal]
            fn phase_shift_started(index: i64);
            /// The phase at `index` became the current phase. Also emitted on the first tick, for
            /// the first phase.
            #[signal]
            fn phase_changed(index: i64);
        }
        fighter_methods!($class);
        fighter_lifecycle!($class: $virtuals, phases, set_phases);

        mirrored_enum! {
            ThresholdPolicy = bosskit_core::spec::ThresholdPolicy, for $class.threshold_policy {
                /// take all the damage and play each shift in turn. A lethal hit kills.
                PlayEach = 0 as THRESHOLD_PLAY_EACH,
                /// stop health at each threshold, so that every phase is fought.
                StopHealth = 1 as THRESHOLD_STOP_HEALTH,
                /// take all the damage and shift once, to the last phase crossed.
                SkipAhead = 2 as THRESHOLD_SKIP_AHEAD,
            }
        }

        #[godot_api(secondary)]
        impl $class {
            /// Playing the intro, before the fight.
            #[constant]
            const STATE_INTRO: i32 = State::Intro as i32;
            /// Walking away after an attack.
            #[constant]
            const STATE_DISENGAGE: i32 = State::Disengage as i32;
            /// Moving to another part of the arena.
            #[constant]
            const STATE_RELOCATE: i32 = State::Relocate as i32;
            /// Changing phase: invulnerable and motionless.
            #[constant]
            const STATE_PHASE_SHIFT: i32 = State::PhaseShift as i32;

            /// Shifts to the phase at `index`, forwards or back. Returns false if the boss is dead,
            /// has no such phase, or is already in that phase or shifting to it.
            #[func(gd_self)]
            fn request_phase(this: Gd<Self>, index: i64) -> bool {
                Self::drive(this, |driver| driver.try_command("request_phase", |fight| fight.request_phase(index)))
            }

            /// Relocates as soon as the boss is free to. Returns false if the boss is dead, or its
            /// phase has no relocation.
            #[func(gd_self)]
            fn request_relocation(this: Gd<Self>) -> bool {
                Self::drive(this, |driver| driver.command(Fight::request_relocation))
            }

            /// Returns the index of the current phase in [member phases]. During a shift, this is
            /// still the old phase.
            #[func]
            fn get_phase_index(&self) -> i64 {
                self.driver().fight().phase().slot as i64
            }

            /// Returns the fractions of maximum health at which phases start, highest first.
            #[func]
            fn get_phase_thresholds(&self) -> PackedFloat64Array {
                self.driver().fight().definition().thresholds().collect()
            }
        }

        impl $class {
            fn all_properties(&self) -> Properties {
                let Values { fighter, settings, .. } = self.to_spec();
                self.properties(fighter, settings, Phases::Listed(self.phases.clone()))
            }
        }
    };
}
use boss_class;
