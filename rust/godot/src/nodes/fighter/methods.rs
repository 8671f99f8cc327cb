//! The constants and methods that every fighter has.

/// Declares them on `$class`.
macro_rules! fighter_methods {
    ($class:ident) => {
        mirrored_enum! {
            Targeting = bosskit_core::spec::Targeting, for $class.targeting {
                /// switch to a nearer target between attacks.
                Nearest = 0 as TARGETING_NEAREST,
                /// keep a target until it is lost.
                Sticky = 1 as TARGETING_STICKY,
            }
        }

        #[godot_api(secondary)]
        impl $class {
            /// Standing between attacks, or moving by [member idle_gait] with no aggro.
            #[constant]
            const STATE_IDLE: i32 = State::Idle as i32;
            /// Moving between attacks, by its gait or to get in range of the target.
            #[constant]
            const STATE_CHASE: i32 = State::Chase as i32;
            /// Telegraphing an attack.
            #[constant]
            const STATE_WINDUP: i32 = State::Windup as i32;
            /// In an attack's active window, when the attack can hit.
            #[constant]
            const STATE_ACTIVE: i32 = State::Active as i32;
            /// Recovering after an attack.
            #[constant]
            const STATE_RECOVER: i32 = State::Recover as i32;
            /// Stunned by a hit that cancelled an attack.
            #[constant]
            const STATE_STAGGER: i32 = State::Stagger as i32;
            /// In a punish window: tired, knocked down or opened up by a rule, and taking extra damage.
            #[constant]
            const STATE_PUNISH: i32 = State::Punish as i32;
            /// Out of health.
            #[constant]
            const STATE_DEAD: i32 = State::Dead as i32;
            /// [member hit_delivery]: the fighter finds who is hit and calls their damage method.
            #[constant]
            const DELIVERY_DIRECT: i64 = HitDelivery::Direct as i64;
            /// [member hit_delivery]: the fighter only enables and disables the hitbox.
            #[constant]
            const DELIVERY_PASSIVE: i64 = HitDelivery::Passive as i64;

            /// Removes `amount` of health, and returns an outcome such as
            /// [constant BosskitHit.LANDED]. Safe to call from any callback.
            #[func(gd_self)]
            fn take_damage(this: Gd<Self>, amount: f64) -> Outcome {
                Self::hit(this, DamageCall::TakeDamage(amount))
            }

            /// Like [method take_damage], but also pushes the fighter away from the global
            /// `from_position` by [member apply_hit_knockback].
            #[func(gd_self)]
            fn apply_hit(this: Gd<Self>, amount: f64, from_position: Vector) -> Outcome {
                Self::hit(this, DamageCall::ApplyHit(amount, from_position.to_variant()))
            }

            /// Applies a hit's damage and knockback, and its freeze as a [method hit_stop]. Returns
            /// the outcome, and also writes it to the hit.
            #[func(gd_self)]
            fn receive_hit(this: Gd<Self>, hit: Option<Gd<BosskitHit>>) -> Outcome {
                Self::hit(this, DamageCall::ReceiveHit(hit))
            }

            /// Slides the fighter by `offset` over 0.2 s. Has no effect during a phase shift.
            #[func(gd_self)]
            fn apply_knockback(this: Gd<Self>, offset: Vector) {
                Self::drive(this, |driver| driver.apply_knockback(offset));
            }

            /// Restores up to `amount` of health, and returns the amount restored. Healing never
            /// returns to an earlier phase or revives a dead fighter.
            #[func(gd_self)]
            fn heal(this: Gd<Self>, amount: f64) -> f64 {
                Self::drive(this, |driver| driver.try_command("heal", |fight| fight.heal(amount)))
            }

            /// Returns the value of the meter `id`. If there is no such meter, logs an error and returns 0.
            #[func]
            fn get_meter(&self, id: StringName) -> f64 {
                self.driver().get_meter(&id.to_string())
            }

            /// Sets the meter `id`, to no less than 0 and no more than its maximum. Safe to call from any
            /// callback. Rules that wait for the value fire on the next tick.
            #[func(gd_self)]
            fn set_meter(this: Gd<Self>, id: StringName, value: f64) {
                Self::drive(this, |driver| {
                    driver.try_command("set_meter", |fight| fight.set_meter(&id.to_string(), value))
                });
            }

            /// Returns the scenes that the fighter has summoned, and that are alive.
            #[func]
            fn get_summons(&self) -> Array<Gd<Node>> {
                self.driver().summons.living().into_iter().collect()
            }

            /// Kills the fighter, even if it is invulnerable. Its Death rules fire, but none revives it.
            #[func(gd_self)]
            fn kill(this: Gd<Self>) {
                Self::drive(this, |driver| driver.command(Fight::kill));
            }

            /// Restarts the fight, for a retry or an object pool. The fighter stays where it is or,
            /// during a relocation, returns to where it last had room. Its summons are freed. An
            /// assigned [member target] is kept.
            #[func(gd_self)]
            fn reset(this: Gd<Self>) {
                Self::drive(this, Driver::reset);
            }

            /// Cancels the current attack or relocation and any pending request, and restarts the
            /// cooldown.
            #[func(gd_self)]
            fn interrupt(this: Gd<Self>) {
                Self::drive(this, |driver| driver.command(Fight::interrupt));
            }

            /// Freezes the fighter's timers, movement and clips for `seconds`. Its shots, lobs and
            /// traps keep going.
            #[func(gd_self)]
            fn hit_stop(this: Gd<Self>, seconds: f64) {
                Self::drive(this, |driver| {
                    driver.try_command("hit_stop", |fight| fight.hit_stop(seconds))
                });
            }

            /// Starts the attack `id` as soon as the fighter is free, ignoring range, cooldowns and
            /// [member max_attackers]. A later request, a stagger, the start of a phase shift or
            /// [method interrupt] drops the request. Returns false if the fighter is dead or has no
            /// such attack.
            #[func(gd_self)]
            fn request_attack(this: Gd<Self>, id: StringName) -> bool {
                Self::drive(this, |driver| driver.request_attack(&id.to_string()))
            }

            /// Runs `effect`, such as a [BosskitGuard] or a [BosskitCue], beside whatever the fighter is
            /// doing. Its times count from the next tick. Returns false if the fighter is dead.
            #[func(gd_self)]
            fn run_effect(this: Gd<Self>, effect: Option<Gd<Resource>>) -> bool {
                Self::drive(this, |driver| driver.run_effect(effect))
            }

            /// Runs one tick of `delta` seconds. With [member auto_step] off, call this once in
            /// each physics frame.
            #[func(gd_self)]
            fn step(this: Gd<Self>, delta: f64) {
                Self::drive(this, |driver| driver.step(delta));
            }

            /// Returns the whole fight as versioned JSON. Can be called on any tick. Store the text
            /// unchanged.
            #[func]
            fn save_state(&self) -> GString {
                self.driver().save_state().as_str().into()
            }

            /// Resumes the fight that [method save_state] returned, and emits [signal state_loaded]
            /// instead of the signals that led to that state. If the text is damaged or belongs to
            /// another fighter, logs an error, changes nothing and returns the error.
            #[func(gd_self)]
            fn load_state(this: Gd<Self>, text: GString) -> godot::global::Error {
                Self::drive(this, |driver| driver.load_state(&text.to_string()))
            }

            /// Passes `hit` to the first suitable damage method of `receiver`, and returns the
            /// outcome. Checks no team and emits no signal. Use this in `_deliver_hit`, or for the
            /// projectiles of a custom attack.
            #[func(gd_self)]
            fn deliver_hit(this: Gd<Self>, receiver: Gd<Node>, hit: Gd<BosskitHit>) -> Outcome {
                Self::drive(this, |driver| driver.deliver_hit(receiver, hit))
            }

            /// Returns the node at [member target_path], or else a member of [member target_group],
            /// or null.
            #[func]
            fn find_default_target(&self) -> Option<Gd<Target>> {
                $crate::runtime::default_target(&self.driver().actor).map(|it| it.node().cast())
            }

            /// Returns the current state, as a `STATE_` constant.
            #[func]
            fn get_state(&self) -> i32 {
                self.driver().fight().state() as i32
            }

            /// Returns the current state's name in lower case, such as `windup`.
            #[func]
            fn get_state_name(&self) -> StringName {
                Self::name_state(self.get_state())
            }

            /// Returns the lower-case name of a `STATE_` constant, or an empty name for any other
            /// number.
            #[func]
            fn name_state(state: i32) -> StringName {
                State::from_repr(state).map_or("", State::name).into()
            }

            /// Returns the current attack, or null.
            #[func]
            fn get_current_attack(&self) -> Option<Gd<AttackDef>> {
                self.driver().actor.attack.borrow().clone()
            }

            /// Returns the progress of the current windup, from 0 at its start to 1 at the strike.
            /// Returns 0 outside a windup.
            #[func]
            fn get_windup_progress(&self) -> f64 {
                self.driver().fight().windup_progress()
            }

            /// Returns the lengths in seconds of the current attack's windup, active window and
            /// recovery, allowing for the phase and the clips but not for waits. Empty between attacks.
            #[func]
            fn get_beat_times(&self) -> PackedFloat64Array {
                self.driver().fight().beat_times().into_iter().flatten().collect()
            }

            /// Returns the seconds since the current attack began, or 0 between attacks.
            #[func]
            fn get_attack_time(&self) -> f64 {
                self.driver().fight().attack_time()
            }

            /// Returns how many of the fighter's hazards and decoys exist now.
            #[func]
            fn get_hazard_count(&self) -> i64 {
                self.driver().fight().hazard_count() as i64
            }

            /// Returns the global position of each of the fighter's hazards and decoys.
            #[func]
            fn get_hazard_positions(&self) -> PackedArray<Vector> {
                self.driver().hazard_positions()
            }

            /// Ends all of the fighter's hazards and decoys, without running their
            /// [member BosskitHazard.end_effects].
            #[func(gd_self)]
            fn clear_hazards(this: Gd<Self>) {
                Self::drive(this, |driver| driver.command(|fight| fight.clear_hazards()))
            }

            /// Returns the direction that the fighter faces, as a global unit vector: left or right
            /// in side view, and otherwise any direction along the ground.
            #[func]
            fn get_facing(&self) -> Vector {
                self.driver().facing()
            }

            /// Returns whether hits are ignored now. They are before its encounter starts, during the intro, for
            /// [member invulnerable_time] after a hit, while a phase shift is pending or in
            /// progress, while submerged or teleporting, behind an Invulnerable or Hidden guard, and after death.
            #[func]
            fn is_invulnerable(&self) -> bool {
                self.driver().fight().is_invulnerable()
            }

            /// Returns the fighter's configuration warnings, as the editor shows them.
            #[func]
            fn get_problems(&self) -> PackedStringArray {
                self.driver().problems()
            }
        }
    };
}
pub(crate) use fighter_methods;
