//! The properties and signals that every fighter has.

/// Declares a fighter's class: `max_health`, its own fields, and then those of every fighter, which
/// start at `$traits` and `$motion_mode`, with those of its `rig` among them. The class supplies
/// `fn authored(&self) -> Properties`, and the macro of its dimension `fn fit(&self, &mut Properties)`.
macro_rules! fighter_class {
    (
        $(#[$($attribute:tt)*])*
        $class:ident: $base:ident from $traits:ident, $motion_mode:ident { $($fields:tt)* }
        rig { $($rig:tt)* }
        setters { $($setters:tt)* }
        $($signals:tt)*
    ) => {
        #[derive(GodotClass)]
        #[class(tool, init, base = $base)]
        $(#[$($attribute)*])*
        pub struct $class {
            /// Health at the start. Changing it keeps the share of health that is left.
            #[export(range = (1.0, 1000.0, 0.01, or_greater, or_less))]
            #[var(set)]
            #[init(val = $traits.max_health)]
            max_health: f64,

            $($fields)*

            /// The node to fight. Without one, it looks in [member target_group].
            #[export_group(name = "Target")]
            #[export(node_path = ("Node2D"))]
            #[var(set)]
            target_path: NodePath,

            /// The group in which to look for a target, again and again.
            #[export]
            #[var(set)]
            #[init(val = name("player"))]
            target_group: StringName,

            /// Whether to switch to a nearer member of the group between attacks, or to stick with one.
            #[export]
            #[var(set)]
            #[init(val = Targeting::Nearest)]
            targeting: Targeting,

            /// It notices a target within this distance, and loses it beyond 1.15 times that. At 0 it is
            /// after its target at any distance.
            #[export(range = (0.0, 2000.0, 0.1, or_greater, suffix = "px"))]
            #[var(set)]
            #[init(val = $traits.aggro_radius)]
            aggro_radius: f64,

            /// Whether a hit from beyond [member aggro_radius] has it come for its target.
            #[export]
            #[var(set)]
            #[init(val = $traits.aggro_on_hit)]
            aggro_on_hit: bool,

            /// Makes walls hide the target: they stop the start of an attack, its hit and, with an
            /// [member aggro_radius], aggro.
            #[export]
            #[var(set)]
            #[init(val = $traits.line_of_sight)]
            line_of_sight: bool,

            /// The layers of the walls for [member line_of_sight]. Characters never count as walls.
            #[export(flags_2d_physics)]
            #[var(set)]
            #[init(val = 1)]
            sight_mask: u32,

            /// It does not hit nodes that have this `team` or are in a group of this name.
            #[export_group(name = "Hits")]
            #[export]
            #[var(set)]
            #[init(val = name("enemies"))]
            team: StringName,

            /// Lets it hit its own team. It never hits itself.
            #[export]
            #[var(set)]
            #[init(val = $traits.friendly_fire)]
            friendly_fire: bool,

            /// The layers that it hits. None means the hitbox's mask, or else the target's layers.
            #[export(flags_2d_physics)]
            #[var(set)]
            hit_mask: u32,

            /// The layers of the walls that stop its attacks. None means those of its collision mask that
            /// are in [member sight_mask], or all of that mask if this leaves only the target's layers.
            #[export(flags_2d_physics)]
            #[var(set)]
            wall_mask: u32,

            /// Lets its swings and blasts hit what is behind a wall. Shots and beams still stop at one.
            #[export]
            #[var(set)]
            hits_through_walls: bool,

            /// Direct finds who is hit and calls their damage method. Passive only opens and closes the
            /// hitbox, for a game that has a hitbox system of its own.
            #[export]
            #[var(set)]
            hit_delivery: HitDelivery,

            /// How long a hit during its windup or recovery stuns it, cancelling the attack. 0 is never.
            /// After two cancelled windups in a row, the next one holds.
            #[export_group(name = "Taking hits")]
            #[export(range = (0.0, 3.0, 0.001, or_greater, suffix = "s"))]
            #[var(set)]
            #[init(val = $traits.stagger_time)]
            stagger_time: f64,

            /// The damage that it takes to stagger it. Hits add up until it has had none for 2 s.
            #[export(range = (0.0, 100.0, 0.01, or_greater))]
            #[var(set)]
            #[init(val = $traits.poise)]
            poise: f64,

            /// How long it ignores further hits after taking damage.
            #[export(range = (0.0, 2.0, 0.001, or_greater, suffix = "s"))]
            #[var(set)]
            #[init(val = $traits.invulnerable_time)]
            invulnerable_time: f64,

            /// How far [method apply_hit] pushes it.
            #[export(range = (0.0, 200.0, 0.1, or_greater, suffix = "px"))]
            #[var(set)]
            #[init(val = $traits.apply_hit_knockback)]
            apply_hit_knockback: f64,

            /// Multiplies every push on it. At 0 it cannot be moved.
            #[export(range = (0.0, 2.0, 0.001, or_greater))]
            #[var(set)]
            #[init(val = $traits.knockback_taken)]
            knockback_taken: f64,

            /// Keeps it on its collision layers after death. Either way it still falls and lands.
            #[export]
            #[var(set)]
            corpse_collides: bool,

            /// Downward acceleration, in side view and 3D.
            #[export_group(name = "Movement")]
            #[export(range = (0.0, 4000.0, 0.1, or_greater, suffix = "px/s²"))]
            #[var(get = get_fall_gravity, set = set_fall_gravity)]
            #[init(val = $traits.gravity)]
            gravity: f64,

            /// Lets it walk, charge and evade off any ledge. Otherwise it steps down only to a floor that
            /// its target is on. Knockback can push it off either way.
            #[export]
            #[var(set)]
            walks_off_ledges: bool,

            /// How far it walks from where its fight began. 0 is no limit.
            #[export(range = (0.0, 2000.0, 0.1, or_greater, suffix = "px"))]
            #[var(set)]
            #[init(val = $traits.leash_radius)]
            leash_radius: f64,

            /// Its arena. Empty means the one that it is below, or that it stands in.
            #[export(node_path = ("BosskitArena"))]
            #[var(set)]
            arena_path: NodePath,

            /// Anchors of its own, by name, measured from its arena's origin or else from where its
            /// fight began. A marker of the same name in the arena comes first.
            #[export]
            #[var(set)]
            anchors: Places<Vector>,

            /// It waits its turn while this many are swinging at its target. At 0 it neither waits nor counts.
            #[export_group(name = "Crowd")]
            #[export(range = (0.0, 16.0, 1.0, or_greater))]
            #[var(set)]
            #[init(val = $traits.max_attackers)]
            max_attackers: u32,

            /// The distance that it keeps from other fighters that keep one, or its own width if that is
            /// more; at most 1,000 px. At 0 it keeps only its own width, and only if its collision mask
            /// has its own layer.
            #[export(range = (0.0, 200.0, 0.1, or_greater, suffix = "px"))]
            #[var(set)]
            #[init(val = $traits.spacing)]
            spacing: f64,

            /// Multiplies the damage that this fighter deals, without touching shared resources.
            #[export_group(name = "Difficulty")]
            #[export(range = (0.0, 3.0, 0.001, or_greater))]
            #[var(set)]
            #[init(val = $traits.damage_multiplier)]
            damage_multiplier: f64,

            /// Multiplies this fighter's walking speed.
            #[export(range = (0.0, 3.0, 0.001, or_greater))]
            #[var(set)]
            #[init(val = $traits.speed_multiplier)]
            speed_multiplier: f64,

            /// Multiplies this fighter's cooldowns.
            #[export(range = (0.0, 3.0, 0.001, or_greater))]
            #[var(set)]
            #[init(val = $traits.cooldown_multiplier)]
            cooldown_multiplier: f64,

            /// The node that shows the telegraph and, in 2D, is mirrored. Empty means each child that
            /// is or holds a sprite or a mesh.
            #[export_group(name = "Rig")]
            #[export(node_path = ("Node2D"))]
            #[var(set)]
            visual_path: NodePath,

            /// The node that plays the clips. Empty means the AnimationTree if there is one, or else the
            /// AnimationPlayer or AnimatedSprite2D that has them.
            #[export(node_path = ("AnimationPlayer", "AnimationTree", "AnimatedSprite2D"))]
            #[var(set)]
            animator_path: NodePath,

            /// The hitbox of attacks that name none. Empty means the area called `Hitbox`.
            #[export(node_path = ("Area2D"))]
            #[var(set)]
            hitbox_path: NodePath,

            $($rig)*

            /// Whether telegraphs, shots and the other marks get their default drawing. Scenes and signals
            /// work either way.
            #[export]
            #[var(set)]
            #[init(val = true)]
            draw_marks: bool,

            /// A scene in place of its shadow while it is aloft or submerged. See [BosskitMark].
            #[export]
            #[var(set)]
            shadow_scene: Option<Gd<PackedScene>>,

            /// The clip stretched over a stagger. A rig may lack the usual one.
            #[export]
            #[var(set)]
            #[init(val = name(&FighterSpec::DEFAULT.animation_stagger))]
            animation_stagger: StringName,

            /// The clip played on death.
            #[export]
            #[var(set)]
            #[init(val = name(&FighterSpec::DEFAULT.animation_death))]
            animation_death: StringName,

            /// The same seed gives the same picks. 0 picks a new seed for each fight.
            #[export_group(name = "Control")]
            #[export]
            #[var(set)]
            random_seed: i64,

            /// Whether it picks attacks by itself. Off, it attacks only on [method request_attack].
            #[export]
            #[var(set)]
            #[init(val = $traits.auto_attack)]
            auto_attack: bool,

            /// Whether it runs on each physics tick. Off, it and its clips move only on [method step].
            #[export]
            #[var(set)]
            #[init(val = true)]
            auto_step: bool,

            /// Draws its ranges, its live hit volume and its state's name, and prints each change of state.
            /// It does nothing in a release export.
            #[export]
            #[var(set)]
            debug: bool,

            /// What is left. Setting it ignores invulnerability; lowering it acts as damage does.
            #[var(get, set)]
            health: PhantomVar<f64>,

            /// The node being fought; null without aggro. One that you assign is hunted at any distance.
            #[var(get, set)]
            target: PhantomVar<Option<Gd<Target>>>,

            // Godot takes the motion mode of a new instance for the class's default.
            #[init(val = {
                base.to_init_gd().set_motion_mode(MotionMode::$motion_mode);
                OnceCell::new()
            })]
            driver: OnceCell<Rc<Driver>>,
            warnings: WarningPoll,
            base: Base<$base>,
        }

        impl $class {
            /// What the properties of every fighter say, with `moves` to fight with.
            fn authored_with(&self, moves: Moves) -> Properties {
                let traits = Traits {
                    max_health: self.max_health,
                    auto_attack: self.auto_attack,
                    friendly_fire: self.friendly_fire,
                    line_of_sight: self.line_of_sight,
                    aggro_on_hit: self.aggro_on_hit,
                    hits_through_walls: self.hits_through_walls,
                    walks_off_ledges: self.walks_off_ledges,
                    gravity: self.gravity,
                    leash_radius: self.leash_radius,
                    aggro_radius: self.aggro_radius,
                    spacing: self.spacing,
                    max_attackers: self.max_attackers,
                    stagger_time: self.stagger_time,
                    poise: self.poise,
                    invulnerable_time: self.invulnerable_time,
                    apply_hit_knockback: self.apply_hit_knockback,
                    knockback_taken: self.knockback_taken,
                    damage_multiplier: self.damage_multiplier,
                    speed_multiplier: self.speed_multiplier,
                    cooldown_multiplier: self.cooldown_multiplier,
                    ..$traits
                };
                let label = Some(text(&self.base().get_name())).filter(|name| !name.is_empty());
                let fighter = FighterSpec {
                    label: label.unwrap_or(stringify!($class).into()),
                    traits,
                    animation_stagger: text(&self.animation_stagger),
                    animation_death: text(&self.animation_death),
                    ..FighterSpec::DEFAULT
                };
                let settings = Settings {
                    target_path: self.target_path.clone(),
                    target_group: self.target_group.clone(),
                    targeting: self.targeting.into(),
                    team: self.team.clone(),
                    hit_mask: self.hit_mask,
                    wall_mask: self.wall_mask,
                    sight_mask: self.sight_mask,
                    passive: self.hit_delivery == HitDelivery::Passive,
                    corpse_collides: self.corpse_collides,
                    random_seed: self.random_seed,
                    debug: self.debug,
                    auto_step: self.auto_step,
                    draw_marks: self.draw_marks,
                    shadow_scene: self.shadow_scene.clone(),
                    arena_path: self.arena_path.clone(),
                    anchors: Some(self.anchors.clone().upcast_any_dictionary()),
                    visual_path: self.visual_path.clone(),
                    animator_path: self.animator_path.clone(),
                    hitbox_path: self.hitbox_path.clone(),
                    ..Settings::default()
                };
                let mut authored = Properties { fighter, moves, settings, view: View::default() };
                self.fit(&mut authored);
                authored
            }
        }

        setters! {
            $class {
                $($setters)*
                set_target_path => target_path: NodePath,
                set_target_group => target_group: StringName,
                set_targeting => targeting: Targeting,
                set_line_of_sight => line_of_sight: bool,
                set_sight_mask => sight_mask: u32,
                set_team => team: StringName,
                set_friendly_fire => friendly_fire: bool,
                set_hit_mask => hit_mask: u32,
                set_wall_mask => wall_mask: u32,
                set_hits_through_walls => hits_through_walls: bool,
                set_walks_off_ledges => walks_off_ledges: bool,
                set_aggro_on_hit => aggro_on_hit: bool,
                set_hit_delivery => hit_delivery: HitDelivery,
                set_apply_hit_knockback => apply_hit_knockback: f64,
                set_knockback_taken => knockback_taken: f64,
                set_corpse_collides => corpse_collides: bool,
                set_fall_gravity => gravity: f64,
                set_leash_radius => leash_radius: f64,
                set_damage_multiplier => damage_multiplier: f64,
                set_speed_multiplier => speed_multiplier: f64,
                set_cooldown_multiplier => cooldown_multiplier: f64,
                set_visual_path => visual_path: NodePath,
                set_animator_path => animator_path: NodePath,
                set_hitbox_path => hitbox_path: NodePath,
                set_animation_death => animation_death: StringName,
                set_random_seed => random_seed: i64,
                set_auto_attack => auto_attack: bool,
                set_max_health => max_health: f64,
                set_aggro_radius => aggro_radius: f64,
                set_stagger_time => stagger_time: f64,
                set_poise => poise: f64,
                set_invulnerable_time => invulnerable_time: f64,
                set_max_attackers => max_attackers: u32,
                set_spacing => spacing: f64,
                set_animation_stagger => animation_stagger: StringName,
                set_auto_step => auto_step: bool,
                set_arena_path => arena_path: NodePath,
                set_anchors => anchors: Places<Vector>,
                set_draw_marks => draw_marks: bool,
                set_shadow_scene => shadow_scene: Option<Gd<PackedScene>>,
                set_debug => debug: bool,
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
                self.driver().quarry().map(|it| it.node().cast())
            }

            #[func]
            fn set_target(&mut self, value: Option<Gd<Target>>) {
                self.drive_quietly(|driver| driver.pin_target(value.and_then(Spatial::of)));
            }

            // `get_gravity` would hide the method of the physics body.
            #[func]
            fn get_fall_gravity(&self) -> f64 {
                self.gravity
            }

            /// It went from one `STATE_` constant to another. [method name_state] gives their names.
            #[signal]
            fn state_changed(from: i32, to: i32);
            /// Health or its maximum changed. The first tick announces both.
            #[signal]
            fn health_changed(health: f64, max_health: f64);
            /// A windup began.
            #[signal]
            fn attack_started(attack: Gd<AttackDef>);
            /// An attack ended. One follows each [signal attack_started], however the attack ends.
            #[signal]
            fn attack_finished(attack: Gd<AttackDef>, cancelled: bool);
            /// One of its hits landed.
            #[signal]
            fn hit_landed(hit: Gd<BosskitHit>);
            /// One of its hits was dodged, blocked or parried; [member BosskitHit.outcome] says which.
            #[signal]
            fn hit_avoided(hit: Gd<BosskitHit>);
            /// It took a hit. The hit's damage is what was left after `_modify_damage`.
            #[signal]
            fn damaged(hit: Gd<BosskitHit>);
            /// It has a new target, or null if it lost the one it had. This is also how aggro is told.
            #[signal]
            fn target_changed(target: Option<Gd<Target>>);
            /// There is a new telegraph, shot or other mark to show. It is kept up to date.
            #[signal]
            fn mark_added(mark: Gd<BosskitMark>);
            /// A mark is gone. One follows each [signal mark_added].
            #[signal]
            fn mark_removed(mark: Gd<BosskitMark>);
            /// [method load_state] has changed everything at once. Read what you show from it afresh.
            #[signal]
            fn state_loaded();
            /// Its health ran out.
            #[signal]
            fn died();
            $($signals)*
        }
    };
}
pub(crate) use fighter_class;
