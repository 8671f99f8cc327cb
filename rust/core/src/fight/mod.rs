//! A running fight: its state, and the [`step`] that moves it on by one tick.
//!
//! The rules are in the parts, and each part is handed only what it needs. In the order in which
//! they may use each other, they are `vitals`, `body`, `action` and `brain`. The files beside this
//! one coordinate the parts. Only they, `view` and `save` see a whole [`Fight`].

pub(crate) mod action;
mod advance;
pub(crate) mod body;
pub(crate) mod brain;
pub(crate) mod clock;
pub(crate) mod coast;
mod commands;
mod context;
mod courses;
mod death;
mod decide;
mod event;
mod explain;
mod facts;
mod hazards;
mod host;
mod incoming;
mod meters;
mod movement;
mod observation;
mod outgoing;
mod role;
mod rules;
mod scripts;
pub(crate) mod senses;
mod state;
mod step;
mod timelines;
mod transitions;
pub(crate) mod vitals;

use std::collections::VecDeque;
use std::sync::Arc;

pub use body::Motion;
pub use brain::{AGGRO_SLACK, MAX_INTERRUPTIONS, MAX_RULE_ATTACKS, PossibleTarget, SkipReason};
pub use decide::WaitReason;
pub use event::{CallError, Event, Firing};
pub use explain::Odds;
use glam::{DVec2, DVec3};
pub use host::{Host, Removed};
pub use meters::MeterReading;
pub use observation::{Findings, Observation, TargetInfo};
use rand::SeedableRng;
use rand_pcg::Pcg32;
pub use role::Role;
pub use scripts::SteeringScript;
pub use state::State;
pub use step::{drop_lost_target, hold_token, step, update_spacing, update_target};

pub use timelines::{MAX_RULE_TIMELINES, MAX_SCRIPT_EFFECTS};

use self::action::{Activity, Swing};
use self::body::{Body, ContactDamage};
use self::brain::{Aggro, Gaits, Gems, Reactions, RelocationTimer, Rhythm, Selection, Target};
use self::clock::Clock;
use self::coast::Coast;
use self::context::Context;
use self::senses::Senses;
use self::vitals::{Health, MeterState, Phases, Poise};
use crate::crowd::Sleep;
use crate::damage::Remainders;
use crate::definition::{Attack, Definition, Phase};
use crate::hazard::Hazards;
pub use crate::hazard::MAX_HAZARDS;
use crate::math::time::reached;
use crate::spec::{GaitKind, Traits};
use crate::summon::Summons;
use crate::world::ReceiverId;

/// One fighter's fight. [`step`] runs it, and any call may queue [`Event`]s for the host.
#[derive(Clone, Debug)]
pub struct Fight {
    pub(crate) config: Config,
    pub(crate) state: FightState,
    /// A target's id lasts only as long as the host's process, so the host saves the target itself.
    target: Target,
    role: Role,
    pub(crate) events: VecDeque<Event>,
    /// How many timelines had been started when the fighter last sensed the world.
    timelines_sensed: u64,
    /// How often the hazards have been run, hit or replaced.
    pub(crate) hazard_revision: u64,
}

/// What only an edit changes.
#[derive(Clone, Debug)]
pub(crate) struct Config {
    pub def: Arc<Definition>,
    /// The traits in force, with what effects add to the multipliers.
    pub traits: Traits,
    /// The speed, damage and cooldown multipliers without that.
    pub own_multipliers: [f64; 3],
}

/// Everything that a snapshot keeps. The same state, definition and observations give the same fight.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FightState {
    pub clock: Clock,
    pub random: Pcg32,
    pub health: Health,
    pub meters: Vec<MeterState>,
    pub poise: Poise,
    pub phases: Phases,
    pub body: Body,
    pub contact: ContactDamage,
    pub gaits: Gaits,
    pub coast: Coast,
    pub activity: Activity,
    /// The timelines that run beside the activity: those of scripts, then of rules, and then of the phase.
    pub background: Vec<Swing>,
    pub senses: Senses,
    pub hazards: Hazards,
    pub summons: Summons,
    pub reactions: Reactions,
    pub remainders: Remainders,
    pub aggro: Aggro,
    pub selection: Selection,
    pub rhythm: Rhythm,
    pub relocation_timer: RelocationTimer,
    pub gems: Gems,
    pub counts: Counts,
}

/// Counts that never go down, by which a host tells one clip or mark from the next.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Counts {
    /// The attacks, pauses, shifts and legs of relocations that have begun.
    pub started: u64,
    /// The activities that were left before their time.
    pub cancelled: u64,
    pub resets: u64,
    /// The timelines that have begun beside the activity.
    pub timelines: u64,
}

impl Config {
    pub fn new(def: Arc<Definition>, traits: Traits) -> Self {
        let own_multipliers =
            [traits.speed_multiplier, traits.damage_multiplier, traits.cooldown_multiplier];
        Self { def, traits, own_multipliers }
    }

    /// It is inlined so that each caller works out only the fields that it reads.
    #[inline(always)]
    pub fn context(&self, state: &FightState) -> Context<'_> {
        let (def, traits) = (&*self.def, &self.traits);
        let phase = def.phase(state.phases.current);
        let target_velocity = state.senses.target.map_or(DVec3::ZERO, |it| it.velocity);
        let gait = match (state.aggro.destination(), &phase.idle_gait) {
            (None, Some(idle)) => Some(idle),
            _ => state.aggro.is_aware(traits).then_some(&phase.gait),
        };
        // The new form appears as a shift begins.
        let shown =
            if let Activity::Shift(shift) = &state.activity { def.phase(shift.to) } else { phase };
        Context {
            def,
            traits,
            phase,
            gait,
            plane: def.plane,
            body: &shown.body,
            tick: state.clock.tick,
            target_velocity,
        }
    }
}

impl FightState {
    fn new(Config { def, traits, .. }: &Config, seed: u64) -> Self {
        Self {
            clock: Clock::default(),
            random: Pcg32::seed_from_u64(seed),
            health: Health::full(traits),
            meters: Vec::new(),
            poise: Poise::default(),
            phases: Phases::starting_in(def.phase(0).slot),
            body: Body::new(traits.drawn_facing_left),
            contact: ContactDamage::default(),
            gaits: Gaits::default(),
            coast: Coast::default(),
            activity: Activity::at_rest(0.0),
            background: Vec::new(),
            senses: Senses::default(),
            hazards: Hazards::default(),
            summons: Summons::default(),
            reactions: Reactions::default(),
            remainders: Remainders::default(),
            aggro: Aggro::default(),
            selection: Selection::default(),
            rhythm: Rhythm::default(),
            relocation_timer: RelocationTimer::default(),
            gems: Gems::default(),
            counts: Counts::default(),
        }
    }
}

impl Fight {
    /// A fresh fight.
    pub fn new(def: Arc<Definition>, seed: u64) -> Self {
        let config = Config::new(def.clone(), def.traits);
        let state = FightState::new(&config, seed);
        let mut fight = Self {
            config,
            state,
            target: Target::default(),
            role: Role::default(),
            events: VecDeque::new(),
            timelines_sensed: 0,
            hazard_revision: 0,
        };
        fight.follow_rules();
        fight.follow_phase_effects();
        fight
    }

    /// The oldest event that the host has not collected.
    pub fn next_event(&mut self) -> Option<Event> {
        self.events.pop_front()
    }

    /// The definition that the fight runs.
    pub fn definition(&self) -> &Arc<Definition> {
        &self.config.def
    }

    /// The traits in force.
    pub fn traits(&self) -> &Traits {
        &self.config.traits
    }

    /// What the fighter is doing.
    pub fn state(&self) -> State {
        self.state.activity.state()
    }

    /// The health that is left.
    pub fn health(&self) -> f64 {
        self.state.health.current
    }

    /// The phase in force. During a shift, that is still the old one.
    pub fn phase(&self) -> &Phase {
        self.config.def.phase(self.state.phases.current)
    }

    /// Whether the first tick has run.
    pub fn has_started(&self) -> bool {
        self.state.clock.started
    }

    /// Whether an attack is under way, even inside a phase shift or a relocation.
    pub fn is_swinging(&self) -> bool {
        self.state.activity.swing().is_some()
    }

    /// The attack under way, in any of its beats.
    pub fn current_attack(&self) -> Option<&Attack> {
        self.state.activity.swing().map(|swing| swing.attack.as_ref())
    }

    /// The attack that is in its active beat.
    pub fn open_attack(&self) -> Option<&Attack> {
        Some(&self.state.activity.swing().filter(|it| it.state() == State::Active)?.attack)
    }

    /// Whoever a grab holds.
    pub fn held(&self) -> Option<ReceiverId> {
        self.state.timelines().find_map(|it| Some(it.grab.as_ref()?.first.receiver))
    }

    /// How many shots, lobs, traps and decoys the fighter has out.
    pub fn hazard_count(&self) -> usize {
        self.state.hazards.count()
    }

    /// The scenes that it has summoned.
    pub fn summons(&self) -> &Summons {
        &self.state.summons
    }

    /// The same, for a host to say what has become of them.
    pub fn summons_mut(&mut self) -> &mut Summons {
        &mut self.state.summons
    }

    /// The direction that the fighter faces, as a unit vector on the ground. In an attack, only an Aim changes it.
    pub fn facing(&self) -> DVec2 {
        self.state.body.facing.in_plane(self.config.def.plane)
    }

    /// Where the fighter stands for an attack: at `position`, or where it is about to land.
    pub fn stance(&self, position: DVec3) -> DVec3 {
        self.state.activity.relocation().and_then(|it| it.landing()).unwrap_or(position)
    }

    /// Whoever the fighter would go for, whether or not it has aggro.
    pub fn target(&self) -> Option<ReceiverId> {
        self.target.id()
    }

    /// Whether a script assigned the target.
    pub fn is_target_assigned(&self) -> bool {
        self.target.is_assigned()
    }

    /// The target, if the fighter is after it.
    pub fn hunted_target(&self) -> Option<ReceiverId> {
        self.target.hunted(self.is_aware())
    }

    /// Whether the fighter has aggro. With no aggro radius it always has.
    pub fn is_aware(&self) -> bool {
        self.state.aggro.is_aware(self.traits())
    }

    /// Whether the fighter could notice a target at `distance`. A wall is looked for only if it matters.
    pub fn could_notice(&self, distance: f64, is_hidden: impl FnOnce() -> bool) -> bool {
        let radius = self.notice_radius();
        radius.is_infinite()
            || (distance <= radius && !(self.traits().line_of_sight && is_hidden()))
    }

    /// How near a target has to be for the fighter to notice it or, having done so, to keep it.
    pub fn notice_radius(&self) -> f64 {
        if self.state() == State::Dead {
            0.0
        } else {
            self.state.aggro.notice_radius(&self.context())
        }
    }

    /// Where a free fighter is heading, for a host that finds paths.
    pub fn destination(&self) -> Option<DVec3> {
        self.state.activity.course().and(self.state.gaits.goal.or(self.state.aggro.destination()))
    }

    /// If every timer has run out and no target is near, a host may skip the fighter's ticks until
    /// something is done to the fighter, or the result says that it wakes.
    pub fn sleep(&self, seen: &Observation) -> Option<Sleep> {
        let FightState { clock, aggro, .. } = &self.state;
        let is_waiting = match self.state.activity {
            Activity::Free { rested, course: body::Course::Still } => {
                !self.is_aware()
                    && !self.roams()
                    && reached(rested, self.context().attack_cooldown())
                    && self.state.selection.is_idle(clock.time)
                    && self.state.poise.is_whole()
                    && aggro.provocation.is_none()
                    && self.state.phases.growl.is_none()
                    && self.state.reactions.is_idle(clock.time)
                    && self.are_meters_still()
                    && (self.role.is_waiting || !self.is_invulnerable())
            }
            Activity::Dead => true,
            _ => false,
        };
        let is_dormant = is_waiting
            && clock.started
            && clock.hit_stop == 0.0
            && !self.needs_world()
            && self.state.summons.is_empty()
            && self.running_timelines().next().is_none()
            && !self.is_concealed()
            && !self.has_tick_scripts()
            && !self.state.relocation_timer.is_due
            && !self.state.body.knockback.is_sliding();
        // A target has to wake the fighter before it can touch it.
        let hurts = self.traits().contact_damage > 0.0 && self.state() != State::Dead;
        let touch = if hurts { 2.0 * body::NEAR * self.body().size() } else { 0.0 };
        let (notice_radius, body_radius) = (self.notice_radius().max(touch), self.body().radius);
        let sleep = Sleep { position: seen.position, notice_radius, body_radius };
        (is_dormant && !seen.target.is_some_and(|it| sleep.is_woken_by_target(it.position)))
            .then_some(sleep)
    }

    /// Whether the fighter has somewhere to go even without aggro.
    fn roams(&self) -> bool {
        let stays = |kind| matches!(kind, GaitKind::Chase | GaitKind::Stand | GaitKind::Flee);
        self.state.gaits.is_returning || self.context().gait.is_some_and(|it| !stays(it.spec.kind))
    }

    #[inline(always)]
    pub(crate) fn context(&self) -> Context<'_> {
        self.config.context(&self.state)
    }
}
