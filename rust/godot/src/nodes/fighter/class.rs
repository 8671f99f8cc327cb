//! The properties and signals that every fighter has.

/// Declares a fighter's class with `properties!`. The class's own `exports` follow `max_health`,
/// and its `rig` exports join the Rig group.
///
/// The class supplies `fn all_properties(&self) -> Properties`.
macro_rules! fighter_class {
    (
        $(#[$($attribute:tt)*])*
        pub struct $class:ident($base:ident), mirrors $spec:ty = $defaults:expr;
        motion_mode = $motion_mode:ident;
        exports { $($exports:tt)* }
        rig { $($rig:tt)* }
        fields { $($fields:tt)* }
        $($api:tt)*
    ) => {
        properties! {
            $(#[$($attribute)*])*
            pub struct $class($base) as fighter, mirrors $spec = $defaults;

            exports {
                /// The fighter's starting health. Changing it keeps the fraction of health that is
                /// left.
                #[export(range = (1.0, 1000.0, 0.01, or_greater, or_less))]
                max_health: f64 => fighter.traits.max_health;

                $($exports)*

                /// Multiplies every distance and speed of the fighter and its resources, but not its
                /// art or shapes. With 0.25, a fighter of 16 px fights as one of 64 px does.
                #[export(range = (0.05, 4.0, 0.001, or_greater))]
                distance_scale: f64 = 1.0, checked by is_valid_distance_scale;

                /// The numbers that the fighter keeps, such as posture, a shield or extra lives.
                #[export_group(name = "Reactions")]
                meters: Slots<BosskitMeter>;

                /// How the fighter reacts, in every phase.
                rules: Slots<BosskitRule>;

                /// Weaknesses and resistances: what the damage of a hit with each tag is multiplied by.
                /// 0 makes the fighter immune. A hit with several of the tags gets them all.
                tag_multipliers: Dictionary<StringName, f64>;

                /// The node to fight. If empty, the fighter looks in [member target_group].
                #[export_group(name = "Target")]
                #[export(node_path = ("Node2D"))]
                target_path: NodePath => settings.target_path;

                /// The group in which the fighter keeps looking for a target.
                target_group: StringName = name("player") => settings.target_group;

                /// How the fighter chooses among the members of [member target_group].
                targeting: Targeting => fighter.traits.targeting;

                /// The fighter notices a target within this distance, and loses it beyond 1.15
                /// times this distance. At 0 the fighter pursues its target at any distance.
                #[export(range = (0.0, 2000.0, 0.1, or_greater, suffix = "px"))]
                aggro_radius: f64 => fighter.traits.aggro_radius;

                /// Whether a hit from beyond [member aggro_radius] makes the fighter pursue its
                /// target.
                aggro_on_hit: bool => fighter.traits.aggro_on_hit;

                /// Whether walls hide the target. A wall then stops an attack from starting or
                /// hitting and, with an [member aggro_radius], prevents aggro.
                line_of_sight: bool => fighter.traits.line_of_sight;

                /// The physics layers of the walls for [member line_of_sight]. Characters never
                /// count as walls.
                #[export(flags_2d_physics)]
                sight_mask: u32 = 1 => settings.sight_mask;

                /// The fighter does not hit nodes that have the same `team` or are in a group with
                /// this name.
                #[export_group(name = "Hits")]
                team: StringName = name("enemies") => settings.team;

                /// Whether the fighter can hit its own team. It never hits itself.
                friendly_fire: bool => fighter.traits.friendly_fire;

                /// The physics layers that attacks hit. With none set, the hitbox's mask is used,
                /// or else the target's layers.
                #[export(flags_2d_physics)]
                hit_mask: u32 => settings.hit_mask;

                /// The physics layers of the walls that stop attacks. With none set, these are the
                /// layers in both the fighter's collision mask and [member sight_mask], or the
                /// whole collision mask if that would leave only the target's layers.
                #[export(flags_2d_physics)]
                wall_mask: u32 => settings.wall_mask;

                /// Whether swings and blasts hit what is behind a wall. Shots and beams always stop
                /// at walls.
                hits_through_walls: bool => fighter.traits.hits_through_walls;

                /// How hits reach their receivers. Choose Passive if your game has its own hitbox
                /// system.
                hit_delivery: HitDelivery => settings.passive;

                /// For a beat-em-up: the fighter lines up with its target and faces only left or right, and
                /// hits count, either way, only between origins within this depth. 0 turns lanes off.
                #[export(range = (0.0, 200.0, 0.1, or_greater, suffix = "px"))]
                lane_depth: f64 => fighter.traits.lane_depth;

                /// The damage of touching the fighter's body. Such a hit has the tag `contact`, and no attack.
                #[export_group(name = "Contact", prefix = "contact_")]
                #[export(range = (0.0, 100.0, 0.01, or_greater))]
                contact_damage: f64 => fighter.traits.contact_damage;

                /// The least time between two contact hits on one receiver.
                #[export(range = (0.0, 5.0, 0.001, or_greater, suffix = "s"))]
                contact_interval: f64 => fighter.traits.contact_interval;

                /// How far a contact hit pushes its receiver.
                #[export(range = (0.0, 200.0, 0.1, or_greater, suffix = "px"))]
                contact_knockback: f64 => fighter.traits.contact_knockback;

                /// A condition, such as `not punished`. Touching the fighter hurts only while it holds.
                /// When that resumes, whoever is inside gets one [member contact_interval] to leave.
                contact_if: GString => fighter.contact_if;

                /// How long the fighter is stunned by a hit during a windup or a recovery, which
                /// cancels the attack. 0 turns stagger off. After two cancelled windups in a row,
                /// the next one cannot be staggered.
                #[export_group(name = "Taking hits")]
                #[export(range = (0.0, 3.0, 0.001, or_greater, suffix = "s"))]
                stagger_time: f64 => fighter.traits.stagger_time;

                /// The damage needed to stagger the fighter. Damage adds up until the fighter has
                /// not been hit for 2 s.
                #[export(range = (0.0, 100.0, 0.01, or_greater))]
                poise: f64 => fighter.traits.poise;

                /// How long the fighter ignores further hits after taking damage.
                #[export(range = (0.0, 2.0, 0.001, or_greater, suffix = "s"))]
                invulnerable_time: f64 => fighter.traits.invulnerable_time;

                /// How far [method apply_hit] pushes the fighter.
                #[export(range = (0.0, 200.0, 0.1, or_greater, suffix = "px"))]
                apply_hit_knockback: f64 => fighter.traits.apply_hit_knockback;

                /// Multiplies all knockback on the fighter. At 0 it cannot be pushed.
                #[export(range = (0.0, 2.0, 0.001, or_greater))]
                knockback_taken: f64 => fighter.traits.knockback_taken;

                /// Whether the fighter stays on its collision layers after death. The body falls
                /// and lands either way.
                corpse_collides: bool => settings.corpse_collides;

                // A plain `get_gravity` would hide the method of the physics body.
                /// Downward acceleration, in side view and 3D. The accessors are `get_fall_gravity`
                /// and `set_fall_gravity`.
                #[export_group(name = "Movement")]
                #[export(range = (0.0, 4000.0, 0.1, or_greater, suffix = "px/s²"))]
                gravity: f64 => fighter.traits.gravity, accessor prefix fall_;

                /// How the fighter moves while it has no aggro. If empty, it stands where it is.
                idle_gait: Option<Gd<BosskitGait>>;

                /// The highest step that the fighter can jump onto, in side view and 3D. Above 0 it finds
                /// its way over gaps, steps and one-way platforms.
                #[export(range = (0.0, 500.0, 0.1, or_greater, suffix = "px"))]
                jump_height: f64 => fighter.traits.jump_height;

                /// Whether the fighter may walk, charge and evade off any ledge. If off, it steps
                /// down only to a floor that its target is on. Knockback can push it off either
                /// way.
                walks_off_ledges: bool => fighter.traits.walks_off_ledges;

                /// How far the fighter may walk from where its fight began. 0 is no limit.
                #[export(range = (0.0, 2000.0, 0.1, or_greater, suffix = "px"))]
                leash_radius: f64 => fighter.traits.leash_radius;

                /// The fighter's [BosskitArena]. If empty, the fighter uses an arena among its
                /// ancestors, or else the one that it stands in.
                #[export(node_path = ("BosskitArena"))]
                arena_path: NodePath => settings.arena_path;

                /// The fighter's own anchors: names, and positions relative to the arena's origin
                /// or else to where the fight began. An arena's marker with the same name takes
                /// priority.
                anchors: Places<Vector>;

                /// The fighter waits while this many fighters are attacking its target. At 0 it
                /// never waits, and does not count towards the limit of others.
                #[export_group(name = "Crowd")]
                #[export(range = (0.0, 16.0, 1.0, or_greater))]
                max_attackers: u32 => fighter.traits.max_attackers;

                /// The distance to keep from other fighters that also keep one: at least the
                /// fighter's width, and at most 1,000 px. At 0 the fighter keeps only its width,
                /// and only if its collision mask includes its own layer.
                #[export(range = (0.0, 200.0, 0.1, or_greater, suffix = "px"))]
                spacing: f64 => fighter.traits.spacing;

                /// Multiplies the damage that this fighter deals, without changing shared
                /// resources.
                #[export_group(name = "Difficulty")]
                #[export(range = (0.0, 3.0, 0.001, or_greater))]
                damage_multiplier: f64 => fighter.traits.damage_multiplier;

                /// Multiplies this fighter's walking speed.
                #[export(range = (0.0, 3.0, 0.001, or_greater))]
                speed_multiplier: f64 => fighter.traits.speed_multiplier;

                /// Multiplies this fighter's cooldowns.
                #[export(range = (0.0, 3.0, 0.001, or_greater))]
                cooldown_multiplier: f64 => fighter.traits.cooldown_multiplier;

                /// The node that is tinted and scaled in a windup and, in 2D, mirrored. If empty,
                /// every child that is or contains a sprite or a mesh is used.
                #[export_group(name = "Rig")]
                #[export(node_path = ("Node2D"))]
                visual_path: NodePath => settings.visual_path;

                /// The node that plays the clips. If empty, the fighter uses its AnimationTree, or
                /// else the AnimationPlayer or AnimatedSprite2D that has the clips.
                #[export(node_path = ("AnimationPlayer", "AnimationTree", "AnimatedSprite2D"))]
                animator_path: NodePath => settings.animator_path;

                /// The hitbox for attacks that do not name their own. If empty, the area named
                /// `Hitbox` is used.
                #[export(node_path = ("Area2D"))]
                hitbox_path: NodePath => settings.hitbox_path;

                $($rig)*

                /// Whether telegraphs, shots and other marks get their default drawing. Mark scenes
                /// and signals work either way.
                draw_marks: bool = true => settings.draw_marks;

                /// A scene to show in place of the fighter's shadow while the fighter is airborne
                /// or submerged. See [BosskitMark].
                shadow_scene: Option<Gd<PackedScene>> => settings.shadow_scene;

                /// The clip for a stagger, stretched to fit it. The rig need not have the default
                /// clip.
                animation_stagger: StringName => fighter.animation_stagger;

                /// The clip that plays on death.
                animation_death: StringName => fighter.animation_death;

                /// The seed for the fighter's random choices: the same seed gives the same choices.
                /// At 0 each fight gets a new seed.
                #[export_group(name = "Control")]
                random_seed: i64 => settings.random_seed;

                /// Whether the fighter picks attacks by itself. If off, it attacks only on
                /// [method request_attack].
                auto_attack: bool => fighter.traits.auto_attack;

                /// Whether the fighter runs on each physics tick. If off, the fighter and its clips
                /// advance only on [method step].
                auto_step: bool = true => settings.auto_step;

                /// Draws the fighter's ranges, active hit shape and state, and prints each change
                /// of state. Does nothing in a release export.
                debug: bool => settings.debug;
            }

            fields {
                /// The health that is left. Setting it ignores invulnerability, and lowering it
                /// starts phases and kills as damage does. Not saved with the scene.
                #[var(get, set)]
                health: PhantomVar<f64>,

                /// The node being fought, or null without aggro. A node that you assign is pursued
                /// at any distance until it is lost. Not saved with the scene.
                #[var(get, set)]
                target: PhantomVar<Option<Gd<Target>>>,

                driver: OnceCell<Rc<Driver>>,
                warnings: WarningPoll,
                $($fields)*
            }

            #[func]
            fn get_health(&self) -> f64 {
                self.driver().fight().health()
            }

            #[func]
            fn set_health(&mut self, value: f64) {
                self.drive_quietly(|driver| driver.set_health(value));
            }

            #[func]
            fn get_target(&self) -> Option<Gd<Target>> {
                self.driver().hunted_target().map(|it| it.node().cast())
            }

            #[func]
            fn set_target(&mut self, value: Option<Gd<Target>>) {
                self.drive_quietly(|driver| driver.assign_target(value.and_then(Spatial::of)));
            }

            /// Returns how far the last tick moved the fighter. It replaces the engine's method, which
            /// counts from the last `move_and_slide`, because a fighter with a clear way skips some of those.
            #[func]
            fn get_position_delta(&self) -> Vector {
                let body = self.base();
                match self.shared_driver().skipped_slide::<Vector>() {
                    Some([start, _]) => body.get_global_position() - start,
                    None => body.get_position_delta(),
                }
            }

            /// Returns the velocity at which the last tick moved the fighter. It replaces the engine's
            /// method for the same reason as [method get_position_delta].
            #[func]
            fn get_real_velocity(&self) -> Vector {
                let skipped = self.shared_driver().skipped_slide();
                skipped.map_or_else(|| self.base().get_real_velocity(), |[_, velocity]| velocity)
            }

            /// The state changed. Both values are `STATE_` constants, which [method name_state]
            /// turns into names.
            #[signal]
            fn state_changed(from: i32, to: i32);
            /// The health or its maximum changed. Also emitted on the first tick.
            #[signal]
            fn health_changed(health: f64, max_health: f64);
            /// A meter or its maximum changed. Also emitted on the first tick, for each meter.
            #[signal]
            fn meter_changed(id: StringName, value: f64, max_value: f64);
            /// A [BosskitSummon] added `node` to the scene.
            #[signal]
            fn summoned(node: Gd<Node>);
            /// An attack's windup began.
            #[signal]
            fn attack_started(attack: Gd<AttackDef>);
            /// An attack ended, for whatever reason. Always paired with [signal attack_started],
            /// unless a fight was loaded in mid-attack.
            #[signal]
            fn attack_finished(attack: Gd<AttackDef>, cancelled: bool);
            /// One of the fighter's hits landed.
            #[signal]
            fn hit_landed(hit: Gd<BosskitHit>);
            /// One of the fighter's hits was dodged, blocked or parried.
            /// [member BosskitHit.outcome] says which.
            #[signal]
            fn hit_avoided(hit: Gd<BosskitHit>);
            /// The fighter took a hit. The hit's damage is the amount left after `_modify_damage`.
            #[signal]
            fn damaged(hit: Gd<BosskitHit>);
            /// One of the fighter's guards blocked or parried a hit. [member BosskitHit.outcome] says which.
            #[signal]
            fn hit_guarded(hit: Gd<BosskitHit>);

            /// A [BosskitCue] began.
            #[signal]
            fn cued(cue: StringName);

            /// The fighter has a new target, or null if it lost its target. Use this to detect
            /// aggro.
            #[signal]
            fn target_changed(target: Option<Gd<Target>>);
            /// A telegraph, shot or other mark appeared. The mark is updated until it is removed.
            #[signal]
            fn mark_added(mark: Gd<BosskitMark>);
            /// A mark is gone. Always paired with [signal mark_added].
            #[signal]
            fn mark_removed(mark: Gd<BosskitMark>);
            /// [method load_state] replaced the whole fight, without the signals that led to that
            /// state. Refresh anything that you display from the fighter.
            #[signal]
            fn state_loaded();
            /// The fighter's health ran out. Emitted once. It waits for the strikes and the summons of
            /// Death rules, so a handler may free the fighter.
            #[signal]
            fn died();
            $($api)*
        }

        impl $class {
            fn create(base: Base<$base>) -> Self {
                // Godot takes the motion mode of a new instance as the class's default.
                base.to_init_gd().set_motion_mode(MotionMode::$motion_mode);
                Self::with_defaults(base)
            }

            fn is_valid_distance_scale(&self, value: &f64) -> bool {
                is_within(&self.base(), "distance_scale", *value, [0.001, 1000.0])
            }

            /// Completes the mirrored `fighter` and `settings`, for a scan.
            fn properties(
                &self,
                mut fighter: FighterSpec,
                mut settings: Settings,
                phases: Phases,
            ) -> Properties {
                let name = Some(text(&self.base().get_name())).filter(|name| !name.is_empty());
                fighter.label = name.unwrap_or(stringify!($class).into());
                settings.anchors = Some(self.anchors.clone().upcast_any_dictionary());
                let view = self.view().with_scale(self.distance_scale);
                let reactions = Reactions {
                    meters: self.meters.clone(),
                    rules: self.rules.clone(),
                    tag_multipliers: self.tag_multipliers.clone(),
                };
                let idle_gait = self.idle_gait.clone();
                Properties { fighter, phases, idle_gait, reactions, settings, view }
            }
        }
    };
}
pub(crate) use fighter_class;
