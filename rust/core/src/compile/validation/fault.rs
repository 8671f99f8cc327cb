//! Every mistake that the validator knows, in the words that a designer reads.

use smol_str::SmolStr;
use thiserror::Error;

use crate::compile::condition::ConditionError;

/// One kind of mistake. Each message says what is wrong, what follows from it and what to do.
#[allow(missing_docs)] // The messages are the documentation.
#[derive(Clone, Debug, PartialEq, Error)]
pub enum Fault {
    #[error("in `{list}[{slot}]`, a Bosskit{class}, {fault}")]
    InEntry { list: &'static str, slot: usize, class: &'static str, fault: Box<Fault> },

    #[error("in `{field}`, a BosskitGait, {fault}")]
    InGait { field: &'static str, fault: Box<Fault> },

    #[error("`{field}` counts as false, because it {error}.")]
    BadCondition { field: &'static str, error: ConditionError },

    #[error(
        "`repeat` is {count}, so 1 is used instead. Set it to between 1 and {limit}, or to -1 for \
         the rest of the beat."
    )]
    BadRepeat { count: i32, limit: u32 },

    #[error(
        "`start` comes to {start:.3} s, past the end of the attack at {end:.3} s, so the effect \
         never happens. Lower `start`, or lengthen the attack."
    )]
    StartsPastTheEnd { start: f64, end: f64 },

    #[error(
        "`repeat` is {count}, but only {made} start before the attack ends at {end:.3} s. Lower \
         `repeat` or `repeat_every`, or lengthen the attack."
    )]
    RepeatsPastTheEnd { count: u32, made: u32, end: f64 },

    #[error(
        "`beat` is Each Loop, but the attack has no chain with a looping clip, so the effect never \
         happens. Pick another beat."
    )]
    NoLoop,

    #[error("`from_end` is on, but outside an attack there is no end to count from. Turn it off.")]
    NoEnd,

    #[error(
        "`duration` is 0, so its `{field}` acts for only one tick. Set `duration` in seconds, or to \
         -1 for the rest of the beat."
    )]
    NoDuration { field: &'static str },

    #[error(
        "`min_time` is {min_time}, above the `max_time` of {max_time}, so it always waits {min_time} s. Raise `max_time`."
    )]
    EmptyWait { min_time: f64, max_time: f64 },

    #[error(
        "`amount` is {amount}, but for health it is a share of the maximum. Set it to between -1 and 1."
    )]
    NotAShare { amount: f64 },

    #[error(
        "`count` is {count}, but `spread` is 0, so the hazards all lie in one place. Set `spread` or \
         `ring_radius`, or use `repeat`."
    )]
    StackedHazards { count: u32 },

    #[error(
        "`hazard` is nested in itself, more than {depth} deep or among more than {count} others, so \
         it is not emitted. End the chain with a hazard that emits nothing."
    )]
    NestedTooDeep { depth: usize, count: usize },

    #[error(
        "a hazard cannot run this effect, so it does nothing. Use an Emit, an Aim, a Wait, a Cue, or \
         a Strike with `shape` Circle."
    )]
    NotOnAHazard,

    #[error(
        "`repeat` or `duration` is -1, but a hazard's end has no length, so the effect happens once. \
         Set a number."
    )]
    EndlessEndEffect,

    #[error("`hazard` is empty, so nothing is emitted. Give it a BosskitHazard.")]
    NoHazard,

    #[error("`scene` is empty and `decoy` is off, so nothing is summoned. Set one of them.")]
    NothingToSummon,

    #[error(
        "`max_alive` is {max_alive}, so no more than that of the {count} in `count` appear. Raise it."
    )]
    CountOverCap { count: u32, max_alive: u32 },

    #[error("`meter` is \"{meter}\", so nothing changes. Set it to one of: {known}.")]
    UnknownMeter { meter: SmolStr, known: String },

    #[error(
        "`meter` is \"{meter}\", which is not among the fighter's `meters`, so no meter counts \
         its hits. Add that meter, or correct the name."
    )]
    UnknownHurtboxMeter { meter: SmolStr },

    #[error(
        "`id` is \"{id}\", which a condition could not name, so the meter is left out. Use letters, \
         digits and underscores, and start with a letter."
    )]
    BadMeterId { id: SmolStr },

    #[error(
        "`id` is \"{id}\", which already means something else, so the meter is left out. Choose another."
    )]
    TakenMeterId { id: SmolStr },

    #[error(
        "`effects` is empty, and the rule does nothing else. Give it an effect, an `attack` or a `punish_time`."
    )]
    IdleRule,

    #[error(
        "`effects` heal too late to save the fighter, so it dies. Let the Adjust of health start \
         at 0 and happen once."
    )]
    LateRevival,

    #[error(
        "`on` is Death, and the dead neither attack nor move. Add an Adjust of health to revive \
         the fighter, or use only effects such as Emit, Summon and Cue."
    )]
    DeadCannotAct,

    #[error(
        "`goal` is Anchor, but the fighter has no anchor, so it stays where it is. Add a marker to \
         its arena, or an entry to its own `anchors`."
    )]
    NoAnchors,

    #[error(
        "`goal` is Root Motion, but no clip of the attack moves the `root_motion_track` of the \
         AnimationPlayer or AnimationTree, so the fighter stays where it is. Set that track, and \
         name a clip that keys its position."
    )]
    NoRootMotion,

    #[error(
        "`effects` has no move, so the root motion of its clip is not followed. Add a BosskitMove \
         with `goal` Root Motion and `duration` -1."
    )]
    UnusedRootMotion,

    #[error("`{field}` is {value}, so {default} is used instead. Set it to a number {wanted}.")]
    BadNumber { field: &'static str, value: f64, wanted: &'static str, default: f64 },

    #[error("`{field}` is {value:?}, so {default} is used instead. Set it to at most {limit}.")]
    TooLarge { field: &'static str, value: f64, limit: f64, default: f64 },

    #[error("it has {count} {what}, and only the first {limit} are used. Remove the rest.")]
    TooMany { what: &'static str, count: usize, limit: usize },

    #[error("`{field}` is {count}, so 1 is used instead. Set it to between 1 and {limit}.")]
    BadCount { field: &'static str, count: u32, limit: u32 },

    #[error("`timing` is Chain, but `chain` is empty, so the numbers are used. List its clips.")]
    EmptyChain,

    #[error(
        "`window_start` is {start} and `window_end` is {end}, so the usual window is used. Set them \
         to shares between 0 and 1, the start first."
    )]
    BadWindow { start: f64, end: f64 },

    #[error(
        "`{field}` names \"{anchor}\", which is skipped: the fighter has no arena with a \
         marker child of that name, and no such entry in its own `anchors`. Add one, or fix the name."
    )]
    UnknownAnchor { field: &'static str, anchor: SmolStr },

    #[error("`selector` is Gems, but both gems are always the same. Give it two attacks or more.")]
    TooFewGems,

    #[error("`{field}[{slot}]` is empty and is skipped. Fill the slot or remove it.")]
    EmptySlot { field: &'static str, slot: usize },

    #[error("`{field}` is \"{path}\", which is not {expected}. Pick the node again, or clear it.")]
    BrokenLink { field: &'static str, path: SmolStr, expected: SmolStr },

    #[error("`phases` holds no phase, so it only stands there. Add a BossPhase.")]
    NoPhases,

    #[error(
        "`phases[{first}]` and `phases[{second}]` are the same resource, so editing one edits \
         both. Right-click `phases[{second}]` and choose Make Unique."
    )]
    SharedPhase { first: usize, second: usize },

    #[error(
        "`enter_at_health_ratio` is {ratio}, so health never starts this phase. Use a share \
         between 0 and 1 (0.5 is half health), or 0 if a timer or a script starts it."
    )]
    RatioOutOfRange { ratio: f64 },

    #[error(
        "`enter_at_health_ratio` is {ratio}, but an earlier phase starts at {earlier}, so health \
         never starts this one. Order `phases` from the highest ratio to the lowest."
    )]
    RatioOutOfOrder { ratio: f64, earlier: f64 },

    #[error("`overlay` is on, but there is no earlier phase to lie over. Turn it off.")]
    OverlayFirst,

    #[error("`attacks` holds no attack, so there is none to pick. Add an AttackDef.")]
    NoAttacks,

    #[error("every one of its `attacks` has `weight` 0, so none is picked. Raise a weight.")]
    NoWeight,

    #[error("`behavior` is not used. Start its script with `extends BosskitBehavior`.")]
    WrongBehaviorBase,

    #[error(
        "`{field}` is \"{clip}\", which {rig} does not have. Fix the name, add the clip, or \
         clear the field."
    )]
    MissingClip { field: &'static str, clip: SmolStr, rig: SmolStr },

    #[error(
        "`animation_shift` is \"{clip}\", which loops, but the shift ends after one pass. Turn \
         looping off for that clip."
    )]
    LoopingShift { clip: SmolStr },

    #[error(
        "`follow_ups` leads back to \"{attack}\". Godot cannot save resources that refer to each \
         other in a circle, so this link is lost when they are saved and loaded. Use a copy of \
         \"{attack}\" for each repeat."
    )]
    LoopingCombo { attack: SmolStr },

    #[error(
        "`target_group` is \"{wanted}\", which has no member, but the group \"{found}\" has. Names \
         of groups must match exactly. Rename one of the two."
    )]
    MisspeltGroup { wanted: SmolStr, found: SmolStr },

    #[error(
        "`up_direction` is not straight up, but a fighter always falls straight down. Put it back, \
         or move the fighter in `_steer`."
    )]
    TiltedUp,

    #[error(
        "the state \"{state}\" names no animation that the tree has, so it shows nothing. Pick \
         its animation."
    )]
    HollowState { state: SmolStr },

    #[error(
        "`min_range` ({min_range}) is not below `reach` ({reach}), so 0 is used instead. Lower \
         `min_range` or raise `reach`."
    )]
    EmptyRange { min_range: f64, reach: f64 },

    #[error(
        "its hitbox {hitbox} has no shape, so it hits with its arc. Give {hitbox} a \
         collision shape, or set `hit_shape` to Arc."
    )]
    ShapelessHitbox { hitbox: SmolStr },

    #[error(
        "`{field}` is {reach}, but {volume} ends {covered:.0} px in front, so it swings at a target \
         that it cannot touch. Lower `{field}` or extend {volume}."
    )]
    ReachBeyondVolume { field: &'static str, reach: f64, volume: SmolStr, covered: f64 },

    #[error(
        "its hitbox {hitbox} lies wholly behind the fighter. Move it to the front, or switch \
         the fighter's `{switch}`."
    )]
    HitboxBehind { hitbox: SmolStr, switch: &'static str },

    #[error(
        "`{field}` is {reach}, but the fighter bumps into {target} {touching:.0} px away, so it \
         never gets close enough. Raise `{field}` above {touching:.0}."
    )]
    ReachInsideBodies { field: &'static str, reach: f64, target: SmolStr, touching: f64 },

    #[error(
        "`{field}` has none of the collision layers of {target}, so it never hits {target}. \
         Tick one of those layers."
    )]
    MaskMissesTarget { field: &'static str, target: SmolStr },

    #[error(
        "its target {target} has no body or monitorable area with a shape on any collision \
         layer, so it cannot be hit. Give {target} one."
    )]
    UntouchableTarget { target: SmolStr },

    #[error(
        "`collision_layer` and `collision_mask` are both empty, and `hit_delivery` is Passive, so \
         nothing notices this hitbox. Tick a layer."
    )]
    UnseenPassiveHitbox,

    #[error(
        "it has no hitbox, and the fighter's `hit_delivery` is Passive, so it hits nothing. Give \
         it a hitbox, or set `hit_shape` to Nothing."
    )]
    PassiveWithoutHitbox,

    #[error(
        "the transition from \"{from}\" to \"{to}\" is Auto and Immediate, so it cuts the \
         attack's clip short. Set its `switch_mode` to At End."
    )]
    TransitionCutsAttack { from: SmolStr, to: SmolStr },

    #[error(
        "the transition from \"{from}\" to \"{to}\" is Auto with a cross-fade, so it starts \
         before the attack's beat ends. Set its `advance_mode` to Enabled: the fighter then takes \
         it on time, cross-fade included."
    )]
    FadeCutsAttack { from: SmolStr, to: SmolStr },

    #[error(
        "the transition from \"{from}\" to \"{to}\" has the condition \"{condition}\", which only \
         counts in Auto mode. Set its `advance_mode` to Auto, or clear the condition."
    )]
    ConditionWithoutAuto { from: SmolStr, to: SmolStr, condition: SmolStr },
}

impl Fault {
    /// The first field that its message names, which is the one to change.
    pub fn field(&self) -> Option<String> {
        Some(self.to_string().split('`').nth(1)?.split('[').next()?.to_owned())
    }
}
