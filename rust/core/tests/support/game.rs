//! A host with one fighter and up to two players, which records what the fighter does.

use std::cell::RefCell;
use std::ops::Deref;
use std::rc::Rc;
use std::sync::Arc;

use bosskit_core::crowd::{Crowd, Member};
use bosskit_core::damage::{Damage, Hit, Outcome};
use bosskit_core::fight::{
    Event, Host, Motion, Observation, PossibleTarget, State, TargetInfo, step, update_target,
};
use bosskit_core::math::{Bounds, Span};
use bosskit_core::spec::AttackIndex;
use bosskit_core::view::{Mark, MarkKind};
use bosskit_core::world::{Anchor, Contact, ReceiverId, Route, World};
use bosskit_core::{Definition, Fight};
use glam::DVec3;
use smol_str::SmolStr;

use super::{BODY, Floor, Level};

pub const TICK: f64 = 1.0 / 60.0;
pub const PLAYER: ReceiverId = ReceiverId(1);
pub const SECOND_PLAYER: ReceiverId = ReceiverId(9);

type AttackScript = dyn Fn(&Fight, &Observation) -> Option<AttackIndex>;

#[derive(Clone)]
pub struct Game {
    pub fight: Fight,
    pub delta: f64,
    pub crowd: Option<(Rc<RefCell<Crowd>>, Member)>,
    pub may_coast: bool,

    pub position: DVec3,
    /// The pixels a second at which the fighter rises.
    pub climb: f64,
    pub on_floor: bool,
    pub flying: bool,
    pub standing_on: Option<Bounds>,

    pub player: Option<DVec3>,
    /// Whether the player is out of the fighter's sight.
    pub hidden: bool,
    /// Whether the fighter is told that the player's body collides with its own.
    pub is_player_solid: bool,
    /// What the player makes of each hit.
    pub outcome: Outcome,
    /// Another possible target, who is always in sight and is never hit.
    pub second_player: Option<DVec3>,
    /// Others who are inside every volume.
    pub bystanders: Vec<Contact>,

    /// The stretch of x between the walls that the fighter's origin can reach.
    pub room: Span,
    /// A stretch of x inside the room that is all wall.
    pub pillar: Option<Span>,
    /// The ground, in a view with height. Where there is none, there is a bottomless pit.
    pub floors: &'static [Floor],
    pub bounds: Option<Bounds>,
    pub anchors: Vec<Anchor>,
    pub route: Option<Route>,

    /// The target that the designer has named.
    pub named_target: Option<ReceiverId>,
    pub scripted_target: Option<ReceiverId>,
    pub attack_script: Option<Rc<AttackScript>>,
    /// Game code that runs when a hit is delivered.
    pub on_hit: fn(&mut Fight),
    /// Whether the fighter is part of the game. One that is not delivers no hits.
    pub is_live: bool,

    pub events: Vec<Event>,
    pub hits: Vec<Hit>,
    /// The id of each attack started.
    pub attacks: Vec<SmolStr>,
}

impl Game {
    /// A fighter at the origin on flat ground, whose target is `distance` to the right.
    pub fn new(def: Arc<Definition>, distance: f64) -> Self {
        let mut game = Self {
            delta: TICK,
            crowd: None,
            may_coast: false,
            position: DVec3::ZERO,
            climb: 0.0,
            on_floor: def.plane.has_height(),
            flying: false,
            standing_on: None,
            player: Some(DVec3::X * distance),
            hidden: false,
            is_player_solid: false,
            outcome: Outcome::Landed,
            second_player: None,
            bystanders: Vec::new(),
            room: Span::new(f64::MIN, f64::MAX),
            pillar: None,
            floors: &[Floor::ENDLESS],
            bounds: None,
            anchors: Vec::new(),
            route: None,
            named_target: None,
            scripted_target: None,
            attack_script: None,
            on_hit: |_| (),
            is_live: true,
            events: Vec::new(),
            hits: Vec::new(),
            attacks: Vec::new(),
            fight: Fight::new(def, 7),
        };
        update_target(&mut game);
        game
    }

    /// The fighter flies and there is no ground, so that it can aim down as well as up.
    pub fn in_open_air(self) -> Self {
        Self { floors: &[], flying: true, on_floor: false, ..self }
    }

    pub fn tick(&mut self) {
        let plane = self.fight.definition().plane;
        for place in self.player.into_iter().chain([self.position]) {
            assert_eq!(place, plane.flatten(place), "{plane:?} has no such place");
        }
        step(self, self.delta).unwrap();
    }

    pub fn run(&mut self, seconds: f64) -> &mut Self {
        (0..(seconds / self.delta).round() as usize).for_each(|_| self.tick());
        self
    }

    /// Ticks until `state`, and returns how many ticks that took.
    pub fn until(&mut self, state: State) -> usize {
        for ticks in 0..100_000 {
            if self.fight.state() == state {
                return ticks;
            }
            self.tick();
        }
        panic!("never reached {state:?}")
    }

    pub fn request(&mut self, id: &str) {
        update_target(self);
        assert_eq!(self.fight.request_attack(id, Some(&self.observe())), Ok(true));
    }

    pub fn damage(&mut self, amount: f64) -> Outcome {
        self.with_fight(|fight| fight.take_hit(Damage::of(amount))).unwrap()
    }

    /// Takes the events that a direct call on the fight has queued.
    pub fn collect(&mut self) {
        while let Some(event) = self.fight.next_event() {
            match event {
                Event::AttackStarted(index) => {
                    self.attacks.push(self.fight.definition().attack(index).id.clone())
                }
                Event::Placed(position) => {
                    (self.position, self.climb) =
                        (self.fight.definition().plane.flatten(position), 0.0)
                }
                _ => {}
            }
            self.events.push(event);
        }
    }

    /// Works out everything that a host would draw.
    pub fn draw(&self) {
        self.fight.pose();
        self.fight.marks(self.position, |_| ());
    }

    pub fn marks(&self, kind: MarkKind) -> Vec<Mark<'_>> {
        let mut marks = Vec::new();
        self.fight.marks(self.position, |mark| marks.push(mark));
        marks.retain(|mark| mark.kind == kind);
        marks
    }

    /// Where the marks of this kind are.
    pub fn spots(&self, kind: MarkKind) -> Vec<DVec3> {
        self.marks(kind).iter().filter_map(|mark| Some(mark.shape?.origin())).collect()
    }

    pub fn count(&self, event: Event) -> usize {
        self.events.iter().filter(|seen| **seen == event).count()
    }

    pub fn phases_entered(&self) -> Vec<usize> {
        let slot = |event: &Event| match event {
            Event::PhaseChanged(slot) => Some(*slot),
            _ => None,
        };
        self.events.iter().filter_map(slot).collect()
    }

    pub fn distance(&self) -> f64 {
        self.player.unwrap().distance(self.position)
    }

    /// How high the fighter looks: top-down its art is lifted, and otherwise its body.
    pub fn height(&self) -> f64 {
        self.position.y + self.fight.pose().lift
    }

    fn find(&self, id: ReceiverId) -> Option<TargetInfo> {
        let position = match id {
            PLAYER => self.player,
            SECOND_PLAYER => self.second_player,
            _ => None,
        }?;
        let hidden = self.hidden && id == PLAYER;
        Some(TargetInfo { position, extent: BODY, hidden, solid: self.is_player_solid })
    }
}

impl Host for Game {
    fn fight(&self) -> impl Deref<Target = Fight> {
        &self.fight
    }

    fn with_fight<R>(&mut self, act: impl FnOnce(&mut Fight) -> R) -> R {
        let result = act(&mut self.fight);
        self.collect();
        result
    }

    fn with_world(&mut self, act: impl FnOnce(&mut Fight, &mut dyn World)) {
        let mut level = Level::of(self);
        self.with_fight(|fight| act(fight, &mut level));
    }

    fn position(&self) -> DVec3 {
        self.position
    }

    fn observe(&self) -> Observation {
        let Self { position, climb, flying, on_floor, standing_on, bounds, .. } = *self;
        let (target, findings) = (self.fight.target().and_then(|id| self.find(id)), <_>::default());
        let bump = DVec3::ZERO;
        Observation {
            position,
            climb,
            flying,
            on_floor,
            bump,
            standing_on,
            target,
            bounds,
            findings,
        }
    }

    fn move_body(&mut self, motion: Motion, delta: f64) {
        let goal = self.position + (motion.velocity + motion.push) * delta;
        (self.position, self.on_floor) = match motion.through_walls {
            true => (goal, false),
            false => Level::of(self).slide(goal, self.on_floor && motion.velocity.y <= 0.0),
        };
        let is_carried = motion.through_walls || motion.is_leaping;
        self.climb = if self.on_floor || is_carried { 0.0 } else { motion.velocity.y };
    }

    fn deliver(&mut self, hit: &Hit) -> Outcome {
        self.hits.push(hit.clone());
        self.with_fight(self.on_hit);
        self.outcome
    }

    fn with_crowd<R>(&mut self, act: impl FnOnce(&Fight, &mut Crowd, Member) -> R) -> Option<R> {
        let (crowd, member) = self.crowd.as_ref()?;
        Some(act(&self.fight, &mut crowd.borrow_mut(), *member))
    }

    fn may_coast(&self) -> bool {
        self.may_coast
    }

    fn is_target_live(&self) -> bool {
        self.observe().target.is_some()
    }

    fn scripted_target(&mut self) -> Option<ReceiverId> {
        self.scripted_target
    }

    fn default_target(&mut self) -> Option<ReceiverId> {
        let candidates = [PLAYER, SECOND_PLAYER].into_iter().filter_map(|id| {
            let player = self.find(id)?;
            let distance = player.position.distance(self.position);
            let is_noticeable = self.fight.could_notice(distance, || player.hidden);
            Some(PossibleTarget { id, distance, is_noticeable })
        });
        self.fight.choose_target(self.named_target, || candidates)
    }

    fn find_route(&mut self) -> Option<Route> {
        self.route
    }

    fn scripted_attack(&mut self, seen: &Observation) -> Option<AttackIndex> {
        self.attack_script.as_ref()?(&self.fight, seen)
    }

    fn is_live(&self) -> bool {
        self.is_live
    }
}
