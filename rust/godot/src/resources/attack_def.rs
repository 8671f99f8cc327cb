//! The `AttackDef` resource.

use bosskit_core::spec::{self, AttackSpec};
use bosskit_core::view::MarkKind;
use godot::prelude::*;
use smol_str::SmolStr;

use self::Kind::*;
use super::effects::{self, Effects};
use super::mirror::mirrored_enum;
use super::named_resource::{Layout, named_resource};
use super::properties::{Exported, Slots, properties};
use super::{BosskitFollowUp, MarkStyle};
use crate::engine::{disk, in_editor};

properties! {
    /// One attack: a windup that telegraphs it, an active window that hits, and a recovery. These
    /// three parts are its beats.
    ///
    /// List it in [member BossPhase.attacks]. Any number of phases and bosses can share one attack.
    ///
    /// To make a custom attack, attach a script to the resource and define any of these:
    ///
    /// - `_start(boss)`: the windup began.
    /// - `_strike(boss)`: the active window opened.
    /// - `_steer(boss, velocity: Vector2, delta: float) -> Vector2`: returns each tick's velocity.
    /// - `_finish(boss, cancelled: bool)`: follows every `_start`, however the attack ends.
    pub struct AttackDef(Resource) as attack, mirrors AttackSpec = AttackSpec::DEFAULT;

    exports {
        /// The attack's name, as [method Boss.request_attack] takes it. If empty, the file's name
        /// without its extension is used (`swipe`), or else the attack's slot
        /// (`phases[0].attacks[1]`).
        id: StringName => id;

        /// A preset for what the attack does. The inspector shows only the properties that the kind uses.
        kind: Kind => kind.name;

        /// How many shots (in a fan), lob impacts, decoys or traps the attack makes at once.
        #[export(range = (1.0, 16.0, 1.0, or_greater))]
        split: u32 => kind.split, shown if attack.is(&[Projectile, Lob, Clone, Trap]);

        /// How many times a Projectile attack fires, spread evenly over the active window. A
        /// [member chain] with a looping clip fires once for each loop instead.
        #[export(range = (1.0, 16.0, 1.0, or_greater))]
        volley: u32 => kind.volley, shown if attack.is(&[Projectile]);

        /// The angle that a fan of shots covers to each side. 180 is a full circle.
        #[export(range = (0.0, 180.0, 0.1, degrees))]
        fan_half_angle: f64 => kind.fan_half_angle, shown if attack.is(&[Projectile]);

        /// How fast a shot flies.
        #[export(range = (0.0, 2000.0, 0.1, or_greater, suffix = "px/s"))]
        shot_speed: f64 => kind.shot_speed, shown if attack.is(&[Projectile]);

        /// The radius of a shot.
        #[export(range = (0.0, 1000.0, 0.1, or_greater, suffix = "px"))]
        shot_radius: f64 => kind.shot_radius, shown if attack.is(&[Projectile]);

        /// How long a shot flies if nothing stops it.
        #[export(range = (0.0, 10.0, 0.001, or_greater, suffix = "s"))]
        shot_life: f64 => kind.shot_life, shown if attack.is(&[Projectile]);

        /// How long a lob is in the air.
        #[export(range = (0.0, 10.0, 0.001, or_greater, suffix = "s"))]
        flight_time: f64 => kind.flight_time, shown if attack.is(&[Lob]);

        /// How far from a lob's first impact its other impacts land.
        #[export(range = (0.0, 1000.0, 0.1, or_greater, suffix = "px"))]
        split_radius: f64 => kind.split_radius, shown if attack.is(&[Lob]);

        /// The radius of the area that a lob, a leap or a fly pass hits.
        #[export(range = (0.0, 1000.0, 0.1, or_greater, suffix = "px"))]
        blast_radius: f64 => kind.blast_radius, shown if attack.is(&[Lob, Leap, FlyPass]);

        /// How high a lob, a leap or a fly pass goes.
        #[export(range = (0.0, 1000.0, 0.1, or_greater, suffix = "px"))]
        jump_height: f64 => kind.jump_height, shown if attack.is(&[Lob, Leap, FlyPass]);

        /// The speed of a charge, as a multiple of the walking speed.
        #[export(range = (0.0, 5.0, 0.001, or_greater))]
        charge_speed_scale: f64 => kind.charge_speed_scale, shown if attack.is(&[Charge]);

        /// How far back the fighter jumps in an evade.
        #[export(range = (0.0, 1000.0, 0.1, or_greater, suffix = "px"))]
        evade_distance: f64 => kind.evade_distance, shown if attack.is(&[Evade]);

        /// The width of a beam or a spout.
        #[export(range = (0.0, 1000.0, 0.1, or_greater, suffix = "px"))]
        beam_width: f64 => kind.beam_width, shown if attack.is(&[BeamSweep, Spout]);

        /// The time before a beam or a spout can hit the same receiver again.
        #[export(range = (0.0, 10.0, 0.001, or_greater, suffix = "s"))]
        repeat_interval: f64 => kind.repeat_interval, shown if attack.is(&[BeamSweep, Spout]);

        /// How long a grab holds its victim. The damage is spread over this time.
        #[export(range = (0.0, 10.0, 0.001, or_greater, suffix = "s"))]
        hold_time: f64 => kind.hold_time, shown if attack.is(&[Grab]);

        /// The longest time between two hits while a grab holds its victim.
        #[export(range = (0.0, 10.0, 0.001, or_greater, suffix = "s"))]
        hold_interval: f64 => kind.hold_interval, shown if attack.is(&[Grab]);

        /// The anchors of the [BosskitArena] that a fly pass follows. If empty, the fighter flies
        /// straight through its target.
        anchors: PackedStringArray => kind.anchors, shown if attack.is(&[FlyPass]);

        /// How far from the target the decoys of a Clone attack stand.
        #[export(range = (0.0, 1000.0, 0.1, or_greater, suffix = "px"))]
        ring_radius: f64 => kind.ring_radius, shown if attack.is(&[Clone]);

        /// How long the decoys last. At 0 they last until the fighter lands or takes a hit.
        #[export(range = (0.0, 10.0, 0.001, or_greater, suffix = "s"))]
        ring_life: f64 => kind.ring_life, shown if attack.is(&[Clone]);

        /// The opacity of a decoy.
        #[export(range = (0.0, 1.0, 0.001))]
        decoy_alpha: f64 => kind.decoy_alpha, shown if attack.is(&[Clone]);

        /// A clip that each decoy loops. If empty, a decoy copies the fighter's pose.
        animation_decoy: StringName => kind.animation_decoy, shown if attack.is(&[Clone]);

        /// How far from the target a trap may be placed.
        #[export(range = (0.0, 1000.0, 0.1, or_greater, suffix = "px"))]
        scatter_radius: f64 => kind.scatter_radius, shown if attack.is(&[Trap]);

        /// The radius of a trap.
        #[export(range = (0.0, 1000.0, 0.1, or_greater, suffix = "px"))]
        trap_radius: f64 => kind.trap_radius, shown if attack.is(&[Trap]);

        /// How long a trap stays armed.
        #[export(range = (0.0, 10.0, 0.001, or_greater, suffix = "s"))]
        trap_life: f64 => kind.trap_life, shown if attack.is(&[Trap]);

        /// Whether the fighter sets off its own traps, and takes their damage and freeze.
        self_trap: bool => kind.self_trap, shown if attack.is(&[Trap]);

        /// The fraction of the fighter's maximum health that a Heal attack restores.
        #[export(range = (0.0, 1.0, 0.001))]
        heal_ratio: f64 => kind.heal_ratio, shown if attack.is(&[Heal]);

        /// What else happens during the attack: strikes, moves, aims, waits, guards and cues. With
        /// the Timeline kind, these are all that it does.
        pub effects: Effects, checked by place_new_effects;

        /// What sets the length of the windup, the active window and the recovery. A beat that has
        /// no clip always lasts for its time property, such as [member windup_time].
        #[export_group(name = "Timing")]
        timing: Timing => timing;

        /// The clips to play, in order, with Chain timing. The hit comes in the last clip. A clip
        /// whose name ends in `lp` loops. A clip that the rig lacks lasts 0.8 s.
        chain: PackedStringArray => chain, shown if attack.is_chain();

        /// How many times each looping clip of the chain plays.
        #[export(range = (1.0, 16.0, 1.0, or_greater))]
        chain_loops: u32 => chain_loops, shown if attack.is_chain();

        /// When the active window opens, as a fraction of the chain's last clip.
        #[export(range = (0.0, 1.0, 0.001))]
        window_start: f64 => window_start, shown if attack.is_chain();

        /// When the active window closes, as a fraction of the chain's last clip.
        #[export(range = (0.0, 1.0, 0.001))]
        window_end: f64 => window_end, shown if attack.is_chain();

        /// How long the attack is telegraphed before the active window opens.
        #[export(range = (0.0, 3.0, 0.001, or_greater, suffix = "s"))]
        windup_time: f64 => windup_time, shown if !attack.is_chain();

        /// How long the attack can hit. The active window always lasts at least one tick.
        #[export(range = (0.0, 3.0, 0.001, or_greater, suffix = "s"))]
        active_time: f64 => active_time, shown if !attack.is_chain();

        /// How long the fighter stands still after the active window. This is the player's opening.
        #[export(range = (0.0, 3.0, 0.001, or_greater, suffix = "s"))]
        recover_time: f64 => recover_time, shown if !attack.is_chain();

        /// The greatest distance at which the attack is picked, from the fighter's origin to the
        /// target's.
        #[export_group(name = "Selection")]
        #[export(range = (1.0, 1000.0, 0.1, or_greater, suffix = "px"))]
        reach: f64 => reach;

        /// The least distance at which the attack is picked.
        #[export(range = (0.0, 1000.0, 0.1, or_greater, suffix = "px"))]
        min_range: f64 => min_range;

        /// Extra range above and below the fighter's body, which also makes the arc taller. In side
        /// view and 3D, a swing is picked only if the target is level with the body or the hitbox.
        #[export(range = (0.0, 1000.0, 0.1, or_greater, suffix = "px"))]
        vertical_reach: f64 => vertical_reach, shown if attack.is_swing() || attack.has_effects();

        /// How likely the attack is to be picked, relative to the others in range. At 0 it runs
        /// only on request.
        #[export(range = (0.0, 10.0, 0.01, or_greater))]
        weight: f64 => weight;

        /// The time from the end of this attack until it can be picked again.
        #[export(range = (0.0, 30.0, 0.001, or_greater, suffix = "s"))]
        cooldown: f64 => cooldown;

        /// A condition, such as `target_angle > 90`. The attack is picked only while it holds. A
        /// request or a follow-up ignores it.
        only_if: GString => only_if;

        /// Whether the fighter turns to its target as the attack begins. If off, the attack can
        /// start at any angle.
        faces_target: bool => faces_target;

        /// What a Melee, Charge or Grab attack hits with.
        #[export_group(name = "Hit")]
        hit_shape: HitShape => hit_shape,
            shown if attack.is_swing();

        /// The path from the fighter to this attack's own Area2D, such as `SlamHitbox`. If empty,
        /// the fighter's default hitbox is used.
        hitbox_path: GString => hitbox_path,
            shown if attack.is_swing() && attack.hit_shape == HitShape::Hitbox;

        /// The radius of the arc or the burst, or the length of the beam. At 0, [member reach] is
        /// used, but at most 96 for a charge.
        #[export(range = (0.0, 1000.0, 0.1, or_greater, suffix = "px"))]
        hit_radius: f64 => hit_radius,
            shown if attack.has_arc() || attack.is(&[BeamSweep, Spout, AoeBurst]);

        /// The angle that the arc covers, or the beam sweeps, to each side of the facing direction.
        /// 180 is a full circle.
        #[export(range = (1.0, 180.0, 0.1, degrees))]
        hit_half_angle: f64 => hit_half_angle, shown if attack.has_arc() || attack.is(&[BeamSweep]);

        /// The health that each hit removes.
        #[export(range = (0.0, 100.0, 0.01, or_greater))]
        damage: f64 => damage, shown if attack.kind_hits();

        /// How far a hit pushes the receiver away from the fighter. The receiver gets it as
        /// [member BosskitHit.knockback].
        #[export(range = (0.0, 500.0, 0.1, or_greater, suffix = "px"))]
        knockback: f64 => knockback, shown if attack.kind_hits();

        /// How long a hit freezes the receiver. The receiver gets it as [member BosskitHit.freeze].
        #[export(range = (0.0, 5.0, 0.001, or_greater, suffix = "s"))]
        freeze: f64 => freeze, shown if attack.kind_hits();

        /// The attack's combos. When the recovery ends, the first follow-up whose conditions are
        /// met starts, with no cooldown.
        #[export_group(name = "Afterwards")]
        pub follow_ups: Slots<BosskitFollowUp>;

        /// A condition, such as `damage_taken > 10`. The attack is cancelled when it holds. If a hit
        /// makes it hold, the fighter is staggered too.
        cancel_if: GString => cancel_if;

        /// Multiplies the damage that the fighter takes during the recovery.
        #[export(range = (0.0, 5.0, 0.001, or_greater))]
        recover_vulnerability: f64 => recover_vulnerability;

        /// How long the fighter is staggered when a receiver answers the hit with
        /// [constant BosskitHit.PARRIED]. At 0 a parry does not stagger.
        #[export(range = (0.0, 10.0, 0.001, or_greater, suffix = "s"))]
        parry_stagger: f64 => parry_stagger,
            shown if attack.has_effects() || (attack.kind_hits() && !attack.is(&[Projectile, Lob, Trap]));

        /// Whether the attack's marks get their default drawing. Mark scenes and signals work
        /// either way.
        #[export_group(name = "Marks")]
        pub draw_marks: bool = true;

        /// A scene to show in place of each telegraph. See [BosskitMark].
        telegraph_scene: Option<Gd<PackedScene>>, shown if attack.kind_hits() || attack.has_effects();

        /// A scene to show in place of each shot, lob, beam, trap or decoy.
        effect_scene: Option<Gd<PackedScene>>,
            shown if attack.is(&[Projectile, Lob, BeamSweep, Spout, Clone, Trap]) || attack.has_effects();

        /// A scene to show in place of each impact.
        impact_scene: Option<Gd<PackedScene>>;

        /// A scene to show in place of the attack's gem.
        gem_scene: Option<Gd<PackedScene>>;

        /// The colour of the attack's gem. If transparent, a colour is picked automatically.
        gem_color: Color => gem_color;

        /// One clip for the whole attack, at its own speed, in place of one for each beat. With
        /// Clips timing, the recovery lasts until the clip ends.
        #[export_group(name = "Animation")]
        animation: StringName => animation, shown if !attack.is_chain();

        /// The clip for the windup. If consecutive beats name the same clip, it plays once across
        /// them.
        animation_windup: StringName => animation_windup, shown if attack.has_a_clip_for_each_beat();

        /// The clip for the active window. If empty, the windup's last frame is held.
        animation_active: StringName => animation_active, shown if attack.has_a_clip_for_each_beat();

        /// The clip for the recovery. If empty, the previous clip's last frame is held.
        animation_recover: StringName => animation_recover, shown if attack.has_a_clip_for_each_beat();

        /// The clip that plays when a hit breaks a grab or a heal or makes [member cancel_if] hold,
        /// or when the fighter is caught in its own trap.
        animation_cancel: StringName => animation_cancel,
            shown if attack.is(&[Grab, Heal, Trap]) || attack.has_effects() || !attack.cancel_if.is_empty();
    }

    fields {
        generated_name: GString,
        layout: Layout,
    }

    /// Returns a copy with the Timeline kind that fights the same, on any rig. Its [member effects]
    /// are those that the kind stands for, and then copies of this attack's own.
    #[func]
    fn expand(&self) -> Gd<Self> {
        let (expanded, mut copy) = (self.to_spec().expand(), self.to_gd().duplicate_resource());
        let of_kind = expanded.effects.into_iter().map(|it| it.map(effects::from_spec));
        let own = effects::slots(&self.effects).map(|it| it?.duplicate_resource().try_dynify().ok());
        let (id, follow_ups) = (self.get_effective_id(), self.follow_ups.duplicate_shallow());
        let mut new = copy.bind_mut();
        (new.effects, new.follow_ups) = (of_kind.chain(own).collect(), follow_ups);
        (new.id, new.cancel_if) = (id, expanded.cancel_if.as_str().into());
        new.set_kind(Timeline);
        drop(new);
        copy
    }

    /// Returns [member id], or else the file's name without its extension. The result is empty for
    /// an unsaved or built-in resource that has no id.
    #[func]
    pub fn get_effective_id(&self) -> StringName {
        match disk::own_file(&self.base()) {
Some(path) if self.id.is_empty() => StringName::from(&path.get_file().get_basename()),
_ => self.id.clone(),
}
    }
}

mirrored_enum! {
    Kind = spec::KindName, for AttackDef.kind {
        /// one swing around the fighter.
        Melee = 0 as KIND_MELEE,
        /// shots that fly straight.
        Projectile = 1 as KIND_PROJECTILE,
        /// a throw that lands where the target stood.
        Lob = 2 as KIND_LOB,
        /// a run during the windup, then a swing.
        Charge = 3 as KIND_CHARGE,
        /// a jump to where the target stood.
        Leap = 4 as KIND_LEAP,
        /// a beam that turns.
        BeamSweep = 5 as KIND_BEAM_SWEEP,
        /// a beam that does not turn.
        Spout = 6 as KIND_SPOUT,
        /// a blast all around the fighter.
        AoeBurst = 7 as KIND_AOE_BURST,
        /// a swing that holds whoever it hits.
        Grab = 8 as KIND_GRAB,
        /// a strafing flight along anchors.
        FlyPass = 9 as KIND_FLY_PASS,
        /// a harmless jump backwards.
        Evade = 10 as KIND_EVADE,
        /// a ring of decoys around the target.
        Clone = 11 as KIND_CLONE,
        /// traps near the target.
        Trap = 12 as KIND_TRAP,
        /// a cast that restores health, unless a hit breaks it.
        Heal = 13 as KIND_HEAL,
        /// nothing but the attack's own [member effects].
        Timeline = 14 as KIND_TIMELINE,
    }
}

mirrored_enum! {
    Timing = spec::Timing, for AttackDef.timing {
        /// the time properties set the lengths, and the clips are stretched to fit.
        Numbers = 0 as TIMING_NUMBERS,
        /// each beat lasts as long as its clip.
        Clips = 1 as TIMING_CLIPS,
        /// the clips in [member chain] set the lengths.
        Chain = 2 as TIMING_CHAIN,
    }
}

mirrored_enum! {
    HitShape = spec::HitShape, for AttackDef.hit_shape {
        /// a hitbox, or an arc if the fighter has no hitbox.
        Hitbox = 0 as SHAPE_HITBOX,
        /// an arc, even if the fighter has a hitbox.
        Arc = 1 as SHAPE_ARC,
        /// the attack hits nothing by itself.
        Nothing = 2 as SHAPE_NOTHING,
    }
}

named_resource!(AttackDef, slots follow_ups, slots effects);

impl AttackDef {
    /// The attack in the core's terms, still without its form and follow-ups.
    pub fn spec(&self, label: SmolStr, id: SmolStr) -> AttackSpec {
        let (effects, steered) = (effects::specs(&self.effects), self.base().has_method("_steer"));
        AttackSpec { label, id, effects, steered, ..self.to_spec() }
    }

    /// How to show this attack's marks of one kind.
    pub fn style_of(&self, kind: MarkKind) -> MarkStyle {
        let scene = match kind {
            MarkKind::Telegraph => &self.telegraph_scene,
            MarkKind::Impact => &self.impact_scene,
            MarkKind::Gem => &self.gem_scene,
            MarkKind::Shadow => &None,
            _ => &self.effect_scene,
        };
        MarkStyle::new(self.draw_marks, scene)
    }

    fn is(&self, kinds: &[Kind]) -> bool {
        kinds.contains(&self.kind)
    }

    fn is_swing(&self) -> bool {
        self.is(&[Melee, Charge, Grab])
    }

    fn has_arc(&self) -> bool {
        self.is_swing() && self.hit_shape != HitShape::Nothing
    }

    fn kind_hits(&self) -> bool {
        !self.is(&[Evade, Clone, Heal, Timeline])
    }

    fn has_effects(&self) -> bool {
        self.kind == Timeline || !self.effects.is_empty()
    }

    fn has_a_clip_for_each_beat(&self) -> bool {
        !self.is_chain() && self.animation.is_empty()
    }

    /// The inspector first adds an empty slot, and then fills it. Any list is accepted.
    fn place_new_effects(&self, new: &Effects) -> bool {
        let filled = effects::slots(&self.effects)
            .zip(effects::slots(new))
            .filter(|(old, _)| old.is_none() && in_editor());
        for mut effect in filled.filter_map(|(_, new)| new).filter(|it| it.get_path().is_empty()) {
            effect.dyn_bind_mut().place_if_new();
        }
        true
    }

    fn is_chain(&self) -> bool {
        self.timing == Timing::Chain
    }

    fn caption(&self) -> String {
        self.id.to_string()
    }
}
