//! The constants and methods that every fighter has.

/// Declares them on `$class`.
macro_rules! fighter_methods {
    ($class:ident) => {
        #[godot_api(secondary)]
        impl $class {
            /// Standing between attacks.
            #[constant]
            const STATE_IDLE: i32 = State::Idle as i32;
            /// Walking to a distance from which it can hit.
            #[constant]
            const STATE_CHASE: i32 = State::Chase as i32;
            /// Telegraphing an attack.
            #[constant]
            const STATE_WINDUP: i32 = State::Windup as i32;
            /// The hit window is open.
            #[constant]
            const STATE_ACTIVE: i32 = State::Active as i32;
            /// Standing after an attack.
            #[constant]
            const STATE_RECOVER: i32 = State::Recover as i32;
            /// Reeling from a hit that cancelled its attack.
            #[constant]
            const STATE_STAGGER: i32 = State::Stagger as i32;
            /// Out of health.
            #[constant]
            const STATE_DEAD: i32 = State::Dead as i32;
            /// [member targeting]: switch to a nearer target between attacks.
            #[constant]
            const TARGETING_NEAREST: i64 = Targeting::Nearest as i64;
            /// [member targeting]: keep a target until it is lost.
            #[constant]
            const TARGETING_STICKY: i64 = Targeting::Sticky as i64;
            /// [member hit_delivery]: find who is hit and call their damage method.
            #[constant]
            const DELIVERY_DIRECT: i64 = HitDelivery::Direct as i64;
            /// [member hit_delivery]: only open and close the hitbox.
            #[constant]
            const DELIVERY_PASSIVE: i64 = HitDelivery::Passive as i64;

            /// Takes `amount` of health, and returns a [BosskitHit] outcome. Safe from any callback.
            #[func(gd_self)]
            fn take_damage(this: Gd<Self>, amount: f64) -> Outcome {
                Self::drive(this, |driver| driver.take_damage(amount))
            }

            /// Like [method take_damage], and pushes it [member apply_hit_knockback] away from the global
            /// `from_position`.
            #[func(gd_self)]
            fn apply_hit(this: Gd<Self>, amount: f64, from_position: Vector) -> Outcome {
                Self::drive(this, |driver| driver.apply_hit(amount, from_position))
            }

            /// Takes a whole hit: its damage, its knockback, and its freeze as a [method hit_stop].
            /// Returns the outcome, and writes it to the hit.
            #[func(gd_self)]
            fn receive_hit(this: Gd<Self>, hit: Option<Gd<BosskitHit>>) -> Outcome {
                Self::drive(this, |driver| driver.receive_hit(hit, 1.0))
            }

            /// Slides it by `offset` over a fifth of a second. It does not move in a phase shift.
            #[func(gd_self)]
            fn apply_knockback(this: Gd<Self>, offset: Vector) {
                Self::drive(this, |driver| driver.apply_knockback(offset));
            }

            /// Restores up to `amount` of health and returns how much. It stays in its phase, or dead.
            #[func(gd_self)]
            fn heal(this: Gd<Self>, amount: f64) -> f64 {
                Self::drive(this, |driver| driver.try_command("heal", |fight| fight.heal(amount)))
            }

            /// Kills it, even while it is invulnerable.
            #[func(gd_self)]
            fn kill(this: Gd<Self>) {
                Self::drive(this, |driver| driver.command(Fight::kill));
            }

            /// Makes it a fresh fighter, for a retry or a pool. It stays where it is.
            #[func(gd_self)]
            fn reset(this: Gd<Self>) {
                Self::drive(this, Driver::reset);
            }

            /// Cancels the attack or relocation under way, and any request. The cooldown starts again.
            #[func(gd_self)]
            fn interrupt(this: Gd<Self>) {
                Self::drive(this, |driver| driver.command(Fight::interrupt));
            }

            /// Freezes this fighter's clock, movement and clips for `seconds`. Its shots, lobs and traps go on.
            #[func(gd_self)]
            fn hit_stop(this: Gd<Self>, seconds: f64) {
                Self::drive(this, |driver| {
                    driver.try_command("hit_stop", |fight| fight.hit_stop(seconds))
                });
            }

            /// Starts its attack `id`, whatever the distance, the cooldowns and the crowd: now, or as
            /// soon as it is free. Returns false if it is dead or has no such attack.
            #[func(gd_self)]
            fn request_attack(this: Gd<Self>, id: StringName) -> bool {
                Self::drive(this, |driver| driver.request_attack(&id.to_string()))
            }

            /// Runs one tick of `delta` seconds. With [member auto_step] off, call it once in each physics frame.
            #[func(gd_self)]
            fn step(this: Gd<Self>, delta: f64) {
                Self::drive(this, |driver| driver.step(delta));
            }

            /// The whole fight as versioned JSON, valid on any tick. Store it as it is.
            #[func]
            fn save_state(&self) -> GString {
                self.driver().save_state().as_str().into()
            }

            /// Carries on from a [method save_state], and emits [signal state_loaded] in place of the signals
            /// that led there. A text that is damaged, or of another fighter, is logged and changes nothing.
            #[func(gd_self)]
            fn load_state(this: Gd<Self>, text: GString) -> godot::global::Error {
                Self::drive(this, |driver| driver.load_state(&text.to_string()))
            }

            /// Hands `hit` to the first damage method of `receiver` that fits, and returns the outcome.
            /// It emits no signal. Use it in `_deliver_hit`, or for the projectiles of a custom attack.
            #[func(gd_self)]
            fn deliver_hit(this: Gd<Self>, receiver: Gd<Node>, hit: Gd<BosskitHit>) -> Outcome {
                Self::drive(this, |driver| driver.deliver(receiver, hit))
            }

            /// The node at [member target_path], or else a member of [member target_group], or null.
            #[func]
            fn find_default_target(&self) -> Option<Gd<Target>> {
                self.driver().default_target().map(|it| it.node().cast())
            }

            /// What it is doing, as a `STATE_` constant.
            #[func]
            fn get_state(&self) -> i32 {
                self.driver().fight().state() as i32
            }

            /// What it is doing, as the lower-case name of a `STATE_` constant, such as `windup`.
            #[func]
            fn get_state_name(&self) -> StringName {
                Self::name_state(self.get_state())
            }

            /// The name of a `STATE_` constant, or an empty name for any other number.
            #[func]
            fn name_state(state: i32) -> StringName {
                State::from_repr(state).map_or("", State::name).into()
            }

            /// The attack under way, or null.
            #[func]
            fn get_current_attack(&self) -> Option<Gd<AttackDef>> {
                self.driver().current_attack()
            }

            /// How far the current windup has come, from 0 to 1 at the strike. It is 0 outside a windup.
            #[func]
            fn get_windup_progress(&self) -> f64 {
                self.driver().fight().windup_progress()
            }

            /// The seconds that the windup, the active window and the recovery of the attack under way
            /// take, as its phase and clips have them. Empty between attacks.
            #[func]
            fn get_beat_times(&self) -> PackedFloat64Array {
                self.driver().fight().beat_times().into_iter().flatten().collect()
            }

            /// The seconds since the attack under way began, or 0.
            #[func]
            fn get_attack_time(&self) -> f64 {
                self.driver().fight().attack_time()
            }

            /// How many shots, lobs, traps and decoys it has out.
            #[func]
            fn get_hazard_count(&self) -> i64 {
                self.driver().fight().hazard_count() as i64
            }

            /// The global direction that it faces: left or right in side view, and otherwise any
            /// along the ground.
            #[func]
            fn get_facing(&self) -> Vector {
                self.driver().facing()
            }

            /// Whether hits do nothing: in the intro, for [member invulnerable_time] after one, when a phase shift
            /// is due or under way, submerged or teleporting, or dead.
            #[func]
            fn is_invulnerable(&self) -> bool {
                self.driver().fight().is_invulnerable()
            }

            /// The mistakes in its set-up, as the editor shows them.
            #[func]
            fn get_problems(&self) -> PackedStringArray {
                self.driver().problems()
            }
        }
    };
}
pub(crate) use fighter_methods;
