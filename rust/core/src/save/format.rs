//! The stored types of the current format. Users keep these in their saved games, so a change here
//! needs a new version and a migration from this one.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DVec2, DVec3};
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::stored::{Stored, stored};
use crate::fight::{action, body, brain, clock, coast, senses, vitals};
use crate::spec::{AttackIndex, AttackSpec, EffectSpec};
use crate::world::ReceiverId;
use crate::{compile, damage, definition, encounter, fight, hazard, math, spec, summon};

stored! {
    struct FightState = fight::FightState {
        clock: Clock,
        random: Pcg32,
        health: Health,
        meters: Vec<MeterState>,
        poise: Poise,
        phases: Phases,
        body: Body,
        contact: ContactDamage,
        gaits: Gaits,
        coast: Coast,
        activity: Activity,
        background: Vec<Swing>,
        senses: Senses,
        hazards: Hazards,
        summons: Summons,
        reactions: Reactions,
        remainders: BTreeMap<i64, f64>,
        aggro: Aggro,
        selection: Selection,
        rhythm: Rhythm,
        relocation_timer: RelocationTimer,
        gems: Gems,
        counts: Counts,
    }
    struct Clock = clock::Clock { started: bool, time: f64, tick: f64, hit_stop: f64 }
    struct Coast = coast::Coast { time_left: f64, elapsed: f64, tick: f64, velocity: DVec3, position: DVec3, gives_way: bool }
    struct Counts = fight::Counts { started: u64, cancelled: u64, resets: u64, timelines: u64 }
    struct Senses = senses::Senses {
        target: Option<SensedTarget>,
        footing: Footing,
        random: f64,
        landed_hit: bool,
        damage_taken: f64,
    }
    struct SensedTarget = senses::SensedTarget { position: DVec3, velocity: DVec3, offset: DVec3 }
    struct Footing = senses::Footing { on_floor: bool, target_on_floor: bool, at_wall: bool, at_ledge: bool }
}

stored! {
    enum Plane = math::Plane { TopDown, Side, ThreeD }
    enum Shape = math::Shape {
        Capsule { from: DVec3, to: DVec3, radius: f64 },
        Sector { center: DVec3, direction: DVec3, radius: f64, half_angle: f64, heights: Span },
        Box { origin: DVec3, facing: DVec2, coverage: Coverage },
    }
    struct Frame = math::Frame { origin: DVec3, facing: DVec2, is_mirrored: bool }
    struct Hull = math::Hull { points: Vec<DVec3>, radius: f64 }
    struct Span = math::Span { min: f64, max: f64 }
    struct Extent = math::Extent { radius: f64, heights: Span, center: DVec2 }
    struct Coverage = math::Coverage { forward: Span, half_width: f64, heights: Span }
}

stored! {
    struct Health = vitals::Health { current: f64, invulnerable_for: f64, is_dying: bool }
    struct MeterState = vitals::MeterState { id: SmolStr, value: f64, rest: f64, is_fresh: bool; without announced }
    struct Poise = vitals::Poise { damage: Option<PoiseDamage>, broken_windups: u32 }
    struct PoiseDamage = vitals::PoiseDamage { amount: f64, age: f64 }
    struct Phases = vitals::Phases {
        current: usize,
        elapsed: f64,
        crossed: Option<usize>,
        requested: Option<usize>,
        growl: Option<f64>,
    }
}

stored! {
    struct Body = body::Body {
        facing: Facing,
        walking: Walking,
        knockback: Knockback,
        altitude: Altitude,
        jump: Option<Jump>,
        pathing: Pathing,
        fitted: Option<Extent>,
        safe_position: Option<DVec3>,
        forced: Option<ForcedMove>,
        has_arrived: bool,
        anchor_turns: BTreeMap<SmolStr, u32>,
    }
    struct Facing = body::Facing { direction: DVec2, is_left: bool; without dead_zone, keeps_to_lanes }
    struct Walking = body::Walking {
        home: Option<DVec3>,
        attempt: Option<(DVec3, Course)>,
        blocked_ahead: f64,
        blocked_behind: f64,
        is_at_ledge: bool,
        stalled: f64,
        is_queuing: bool,
    }
    enum Course = body::Course {
        Still,
        Advance(goal: f64),
        Retreat(goal: f64),
        Disengage { until: f64, heading: DVec2, drift: f64 },
        Steer { velocity: DVec3, steering: Steering, is_idle: bool },
    }
    enum Steering = body::Steering { Straight, Free, OnPath }
    struct Knockback = body::Knockback { slide: Option<Slide> }
    struct Slide = body::Slide { distance_left: DVec3, time_left: f64 }
    struct Altitude = body::Altitude { height: f64, climb: Option<f64> }
    enum ForcedMove = body::ForcedMove {
        Along(velocity: DVec2),
        To(goal: DVec3),
        Through(goal: DVec3),
        Teleport(goal: DVec3),
    }
}

stored! {
    struct Jump = body::Jump {
        kind: JumpKind,
        from: DVec3,
        to: DVec3,
        drift: Option<DVec3>,
        rebound: Option<(DVec3, f64)>,
        times: [f64; 3],
        speed: f64,
        climb: f64,
        elapsed: f64,
        expected: DVec3,
    }
    enum JumpKind = body::JumpKind { Up, OffALedge, Through }
    struct Pathing = body::Pathing {
        steps: Vec<Step>,
        has_set_out: bool,
        is_shifted: bool,
        goal: Option<DVec3>,
        falls_short: bool,
        progress: Option<SearchProgress>,
        next_look: f64,
        next_full_search: f64,
        platform: Option<(DVec3, f64)>,
        failures: Vec<(Failure, f64)>;
        without search
    }
    struct Step = body::Step { kind: StepKind, to: DVec3, drift: Option<DVec3> }
    enum StepKind = body::StepKind { Walk, Jump, Link }
    struct SearchProgress = body::Progress { from: DVec3, probes: u32, limit: u32 }
    struct Failure = body::Failure { from: DVec3, step: Step }
    struct ContactDamage = body::ContactDamage {
        was_off: bool,
        spared: Vec<(i64, f64)>,
        undelivered: Vec<Hit>,
        next_look: f64,
        is_anyone_near: bool,
        is_touching: bool,
    }
    struct Gaits = brain::Gaits {
        is_idle: Option<bool>,
        is_returning: bool,
        center: DVec3,
        goal: Option<DVec3>,
        heading: DVec3,
        start: DVec3,
        stop: Option<usize>,
        is_reversed: bool,
        shrinkage: f64,
        closing_time: f64,
        pause: f64,
        moves: u32,
    }
}

stored! {
    enum Activity = action::Activity {
        Free { rested: f64, course: Course },
        Attack(swing: Swing),
        Pause(pause: Pause),
        Relocate(relocation: Box<Relocation>),
        Shift(shift: Shift),
        Dead,
    }
    struct Swing = action::Swing {
        attack: AttackName,
        background: Option<u64>,
        playhead: Playhead,
        held: f64,
        wait: Option<Waiting>,
        grab: Option<Grab>,
        aim: Option<DVec3>,
        tracks: Vec<Track>,
        undelivered: Vec<Hit>,
        landed: bool,
        is_landing: bool,
        hits_overhead: bool,
    }
    struct Playhead = action::Playhead { times: [f64; 3], elapsed: f64, beat: Beat }
    enum Beat = definition::Beat { Windup, Active, Recover }
    struct Waiting = action::Waiting { effect: usize, elapsed: f64, min_time: f64, max_time: f64 }
    struct Track = action::Track {
        begun: u32,
        is_stopped: bool,
        gained: f64,
        run: Option<Run>,
        telegraph: Vec<Shape>,
        forecast: Vec<Frame>,
        path: Vec<DVec3>,
        already_hit: Vec<(i64, f64)>,
    }
    struct Run = action::Run {
        is_in_force: bool,
        is_over: bool,
        done: f64,
        random: f64,
        shapes: Vec<Shape>,
        last_frame: Option<Frame>,
        last_aim: Option<DVec3>,
        last_hulls: Vec<Hull>,
    }
    struct Grab = action::Grab { first: Hit, elapsed: f64, later_hits: u32 }
    struct Hit = damage::Hit {
        receiver: i64,
        attack: SmolStr,
        attack_index: usize,
        by_swing: bool,
        background: Option<u64>,
        effect: usize,
        swing_id: Option<u64>,
        hazard: Option<u64>,
        is_reflected: bool,
        origin: DVec3,
        point: DVec3,
        tags: Vec<SmolStr>,
        damage: Damage,
    }
    struct Damage = damage::Damage { amount: f64, knockback: DVec3, freeze: f64, hold: f64 }
    struct Pause = action::Pause { kind: PauseKind, timeline: Vec<Segment>, elapsed: f64 }
    enum PauseKind = action::PauseKind { Intro, Stagger, Punish(time: Option<f64>) }
    struct Segment = definition::Segment { clip: Option<Clip>, length: f64, repeats: bool }
    struct Clip = definition::Clip { path: SmolStr, length: Option<f64>, looping: bool; without has_a_direction }
    struct Relocation = action::Relocation {
        kind: RelocationKind,
        leg: Leg,
        elapsed: f64,
        duration: f64,
        path: Option<[DVec3; 3]>,
        air_attacks_made: u32,
        swing: Option<Swing>,
    }
    enum RelocationKind = spec::RelocationKind { Off, Flight, Submerge, Post, Teleport }
    enum Leg = action::Leg { Leave, Cross, Stay, Pursue, Arrive }
    struct Shift = action::Shift { to: usize, elapsed: f64, duration: f64, swing: Option<Swing> }
}

stored! {
    struct Hazards = hazard::Hazards {
        groups: Vec<Group>,
        ring: Option<DecoyRing>,
        output: HazardOutput,
        owner_position: DVec3,
        at_muzzles: Vec<Release>,
    }
    struct Source = hazard::Source { attack: AttackName, effect: usize, nested: Vec<Nested> }
    enum Nested = hazard::Nested { Effect(index: usize), Remains, Reflection }
    struct Release = hazard::Release { source: Source, swing_id: Option<u64>, number: u32, late: f64, aim: DVec3 }
    struct Group = hazard::Group { source: Source, flight: Flight, speed: Option<f64>, instances: Vec<Instance>, ended: usize }
    enum Flight = spec::Flight { Flies, Arcs, Stays }
    struct Instance = hazard::Instance {
        id: u64,
        volley: u64,
        swing_id: Option<u64>,
        path: Path,
        position: DVec3,
        age: f64,
        owed: f64,
        clear_until: f64,
        status: Status,
        is_hidden: bool,
        details: Option<Box<Details>>,
    }
    struct Path = hazard::Path { origin: DVec3, forward: DVec3, side: DVec3, scale: f64, drift: DVec3, since: f64 }
    enum Status = hazard::Status { Live, Struck, Ended }
    struct Details = hazard::Details {
        seed: u64,
        time: f64,
        tracks: Vec<HazardTrack>,
        wait: Option<HazardWait>,
        damage_taken: f64,
        landed_hit: bool,
        at_wall: bool,
        has_left_owner: bool,
        cut_length: f64,
        warning: Vec<Shape>,
    }
    struct HazardTrack = hazard::Track { begun: u32, is_stopped: bool, resumes_at: Option<f64>, turned: f64, random: f64 }
    struct HazardWait = hazard::Wait { effect: usize, next_look: f64, end: f64 }
    struct DecoyRing = hazard::DecoyRing { source: Source, decoys: Vec<(u64, Shape)>, age: f64 }
    struct HazardOutput = hazard::HazardOutput {
        undelivered: Vec<Hit>,
        impacts: Vec<Impact>,
        passed: Vec<((u64, i64), f64)>,
        resting: Vec<((Source, i64), f64)>,
        serial: u64,
    }
    struct Impact = hazard::Impact { id: u64, attack: AttackName, shape: Shape, age: f64 }
}

stored! {
    struct Aggro = brain::Aggro { awareness: Awareness, provocation: Option<Provocation>, is_alert: bool; without is_held }
    enum Awareness = brain::Awareness {
        Unaware,
        Tracking(place: DVec3),
        Searching { place: DVec3, patience: f64 },
    }
    enum Provocation = brain::Provocation { Fresh, Lasting(seconds: f64) }
    struct Selection = brain::Selection {
        ready_at: BTreeMap<SmolStr, f64>,
        streak: Option<(SmolStr, u32)>,
        requested: Option<SmolStr>,
        has_opened: bool,
        waited: f64,
        cursor: usize,
    }
    struct Rhythm = brain::Rhythm {
        introduced: bool,
        ended: Option<(Option<AttackName>, bool)>,
        combo: u32,
        }
    struct Reactions = brain::Reactions {
        rules: Vec<RuleState>,
        tick: u64,
        queue: Vec<usize>,
        interruptions: u32,
        rule_attacks: u32,
        is_reacting: bool,
    }
    struct RuleState = brain::RuleState {
        id: RuleId,
        ready_at: f64,
        fired_on: Option<u64>,
        true_since: Option<f64>,
        is_answered: bool,
    }
    struct RuleId = definition::RuleId { phase: Option<usize>, slot: Option<usize>, text: SmolStr }
    struct RelocationTimer = brain::RelocationTimer { elapsed: f64, is_due: bool, owes_an_attack: bool }
    struct Gems = brain::Gems {
        held: [Option<(usize, u64)>; 2],
        casting: Option<usize>,
        was_cancelled: bool,
        waited: f64,
        serial: u64,
    }
}

stored! {
    struct Summons = summon::Summons {
        list: Vec<Summon>,
        serial: u64,
        is_owner_dead: bool,
        last_awaited: Option<u64>,
    }
    struct Summon = summon::Summon {
        id: u64,
        scene: SmolStr,
        position: DVec3,
        in_air: bool,
        stage: SummonStage,
        age: f64,
        warn_time: f64,
        life: f64,
        corpse_time: f64,
        ends_with_owner: bool,
        source: Option<Source>,
    }
    enum SummonStage = summon::Stage { Warning, Alive, Dead }
    struct Encounter = encounter::Encounter {
        stage: EncounterStage,
        entered: usize,
        delay: Option<f64>,
        time: f64,
        wave_time: f64,
        random: Pcg32,
        shared_health: Option<f64>,
        unlisted_fallen: u32,
        strays: Summons,
    }
    enum EncounterStage = encounter::Stage { Waiting, Running, Cleared }
}

/// All that is stored of an attack. The rest comes from the definition that it is loaded under.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct AttackName {
    id: SmolStr,
    index: usize,
    owner: Owner,
    /// The sorts of its effects.
    signature: SmolStr,
}

/// No definition has an effect that a script runs, so that is stored whole.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Owner {
    Moveset,
    Phase(usize),
    Rule(RuleId),
    Script(Arc<EffectSpec>),
}

impl Stored<Arc<definition::Attack>> for AttackName {
    fn store(attack: &Arc<definition::Attack>) -> Self {
        let (owner, index) = match &attack.owner {
            definition::Owner::Moveset => (Owner::Moveset, attack.index.0),
            definition::Owner::Phase(slot) => (Owner::Phase(*slot), 0),
            definition::Owner::Rule(id) => (Owner::Rule(Stored::store(id)), 0),
            definition::Owner::Script(effect) => (Owner::Script(effect.clone()), 0),
        };
        Self { id: attack.id.clone(), index, owner, signature: attack.summary.signature.clone() }
    }

    /// An attack that has only these, until it meets a definition.
    fn restore(&self) -> Arc<definition::Attack> {
        let spec = AttackSpec { id: self.id.clone(), ..AttackSpec::DEFAULT };
        let mut attack = compile::blank(AttackIndex(self.index), spec, [0.0; 3]);
        attack.summary.signature.clone_from(&self.signature);
        attack.owner = match &self.owner {
            Owner::Moveset => definition::Owner::Moveset,
            Owner::Phase(slot) => definition::Owner::Phase(*slot),
            Owner::Rule(id) => definition::Owner::Rule(id.restore()),
            Owner::Script(effect) => definition::Owner::Script(effect.clone()),
        };
        Arc::new(attack)
    }
}

impl Stored<AttackIndex> for usize {
    fn store(index: &AttackIndex) -> Self {
        index.0
    }

    fn restore(&self) -> AttackIndex {
        AttackIndex(*self)
    }
}

impl Stored<ReceiverId> for i64 {
    fn store(id: &ReceiverId) -> Self {
        id.0
    }

    fn restore(&self) -> ReceiverId {
        ReceiverId(*self)
    }
}

impl Stored<Arc<definition::Timeline>> for Vec<Segment> {
    fn store(timeline: &Arc<definition::Timeline>) -> Self {
        Stored::store(&timeline.0)
    }

    fn restore(&self) -> Arc<definition::Timeline> {
        Arc::new(definition::Timeline(self.iter().map(Stored::restore).collect()))
    }
}

impl Stored<damage::Remainders> for BTreeMap<i64, f64> {
    fn store(remainders: &damage::Remainders) -> Self {
        remainders.0.iter().map(|(id, owed)| (id.0, *owed)).collect()
    }

    fn restore(&self) -> damage::Remainders {
        damage::Remainders(self.iter().map(|(id, owed)| (ReceiverId(*id), *owed)).collect())
    }
}
