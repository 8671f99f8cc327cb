//! A builder for fighters, and the smallest host that can run one.

use std::sync::Arc;

use bosskit_core::crowd::Neighbours;
use bosskit_core::fight::{Answer, Blow, Event, Hit, Observation, Route, Sighting, State, Taken};
use bosskit_core::mark::{Mark, MarkKind};
use bosskit_core::math::{Bounds, Coverage, Extent, Span};
use bosskit_core::spec::{
    AttackIndex, AttackSpec, ClipFacts, FighterSpec, HitboxFacts, KindName, KindSpec, PhaseSpec,
    RigFacts, Scene, Traits,
};
use bosskit_core::world::{Anchor, Contact, ReceiverId};
use bosskit_core::{Definition, Fight};
use glam::{DVec2, DVec3};

use crate::flat::Flat;

pub const TICK: f64 = 1.0 / 60.0;
pub const PLAYER: ReceiverId = ReceiverId(1);
pub const BODY: Extent =
    Extent { radius: 10.0, heights: Span::new(0.0, 40.0), center: DVec2::ZERO };

pub fn attack(id: &str) -> AttackSpec {
    AttackSpec { id: id.into(), label: id.into(), ..AttackSpec::DEFAULT }
}

/// An attack of this kind, picked at up to 400 px, with a window from 0.5 s to 1 s.
pub fn of_kind(name: KindName, edit: impl FnOnce(&mut KindSpec)) -> AttackSpec {
    let mut kind = KindSpec { name, ..KindSpec::DEFAULT };
    edit(&mut kind);
    AttackSpec { kind, reach: 400.0, windup_time: 0.5, active_time: 0.5, ..attack("it") }
}

/// A fighter that has just begun `attack`, and will make no other.
pub fn performing(attack: AttackSpec, distance: f64) -> Bout {
    let id = attack.id.clone();
    let mut bout = Fighter::with([attack]).standing().against(distance);
    bout.request(&id);
    bout
}

pub fn phase_at(ratio: f64) -> PhaseSpec {
    PhaseSpec { enter_at_health_ratio: ratio, ..PhaseSpec::DEFAULT }
}

#[derive(Clone, Debug)]
pub struct Fighter {
    pub spec: FighterSpec,
    pub scene: Scene,
}

impl Fighter {
    pub fn empty() -> Self {
        let spec = FighterSpec { label: "Boss".into(), ..FighterSpec::DEFAULT };
        Self { spec, scene: Scene { body: Some(BODY), ..Scene::default() } }
    }

    /// One phase with these attacks.
    pub fn with(attacks: impl IntoIterator<Item = AttackSpec>) -> Self {
        Self::empty().phase(PhaseSpec::DEFAULT, attacks)
    }

    /// An enemy with every default.
    pub fn enemy() -> Self {
        let swing = AttackSpec { label: "Boss".into(), ..AttackSpec::built_in() };
        Self::empty().phase(PhaseSpec::enemy(), [swing]).traits(|it| *it = Traits::ENEMY)
    }

    /// Phases at full, half and quarter health, each with one swipe.
    pub fn three_phases() -> Self {
        Self::with([attack("swipe")])
            .phase(phase_at(0.5), [attack("swipe")])
            .phase(phase_at(0.25), [attack("swipe")])
    }

    pub fn phase(
        mut self,
        phase: PhaseSpec,
        attacks: impl IntoIterator<Item = AttackSpec>,
    ) -> Self {
        let attacks = attacks.into_iter().map(|attack| Some(self.add(attack))).collect();
        let label = format!("phase{}", self.spec.phases.len()).into();
        self.spec.phases.push(Some(PhaseSpec { attacks, label, ..phase }));
        self
    }

    pub fn add(&mut self, attack: AttackSpec) -> AttackIndex {
        self.spec.attacks.push(attack);
        AttackIndex(self.spec.attacks.len() - 1)
    }

    /// It neither walks nor picks.
    pub fn standing(self) -> Self {
        self.edit_phase(0, |phase| phase.move_speed = 0.0).traits(|it| it.auto_attack = false)
    }

    pub fn edit_phase(mut self, slot: usize, edit: impl FnOnce(&mut PhaseSpec)) -> Self {
        edit(self.spec.phases[slot].as_mut().unwrap());
        self
    }

    pub fn traits(mut self, edit: impl FnOnce(&mut Traits)) -> Self {
        edit(&mut self.spec.traits);
        self
    }

    /// A rig with the default clips, each a second long, and these.
    pub fn rig(mut self, clips: &[(&str, f64)]) -> Self {
        let usual = ["idle", "swipe_windup", "swipe_active", "phase_shift", "death"];
        let clips = clips.iter().copied().chain(usual.map(|name| (name, 1.0)));
        let facts = |(path, length): (&str, f64)| ClipFacts {
            path: path.into(),
            length: Some(length),
            looping: false,
        };
        let clips = clips.map(facts).collect();
        self.scene.rig = Some(RigFacts { name: "Rig".into(), clips, ..RigFacts::default() });
        self
    }

    pub fn hitbox(mut self, near: f64, far: f64) -> Self {
        let coverage = Some(Coverage {
            forward: Span::new(near, far),
            half_width: 10.0,
            heights: BODY.heights,
        });
        let facts =
            HitboxFacts { name: "Hitbox".into(), coverage, animated: false, layer: 1, mask: 1 };
        self.scene.hitboxes.insert("".into(), facts);
        self
    }

    pub fn compile(&self) -> Arc<Definition> {
        Arc::new(Definition::compile(&self.spec, &self.scene).0)
    }

    pub fn problems(&self) -> Vec<String> {
        Definition::compile(&self.spec, &self.scene).1.iter().map(ToString::to_string).collect()
    }

    /// Starts a fight on flat ground, with the player `distance` to the right.
    pub fn against(&self, distance: f64) -> Bout {
        Bout {
            fight: Fight::new(self.compile(), 7),
            position: DVec3::ZERO,
            player: Some(DVec3::X * distance),
            hidden: false,
            route: None,
            bounds: None,
            pillar: None,
            anchors: Vec::new(),
            answer: Answer::Landed,
            room: Span::new(f64::MIN, f64::MAX),
            bystanders: Vec::new(),
            delta: TICK,
            events: Vec::new(),
            hits: Vec::new(),
            attacks: Vec::new(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Bout {
    pub fight: Fight,
    pub position: DVec3,
    pub player: Option<DVec3>,
    pub hidden: bool,
    pub route: Option<Route>,
    pub bounds: Option<Bounds>,
    /// A stretch of x inside the room that is all wall.
    pub pillar: Option<Span>,
    pub anchors: Vec<Anchor>,
    /// What the player makes of each hit.
    pub answer: Answer,
    /// The stretch of x between the walls.
    pub room: Span,
    /// Others who are inside every volume.
    pub bystanders: Vec<Contact>,
    pub delta: f64,
    pub events: Vec<Event>,
    pub hits: Vec<Hit>,
    /// The id of each attack started.
    pub attacks: Vec<String>,
}

impl Bout {
    pub fn observe(&self) -> Observation {
        let sighting = |position| Sighting {
            position,
            extent: BODY,
            hidden: self.hidden,
            solid: false,
            assigned: false,
        };
        Observation {
            position: self.position,
            target: self.player.map(sighting),
            route: self.route,
            bounds: self.bounds,
            ..Default::default()
        }
    }

    /// A tick up to, but not including, the delivery of hits.
    pub fn tick_until_delivery(&mut self) {
        self.tick_in_crowd(|_, _| Neighbours::new());
    }

    /// The same, with `crowd` to amend what the fighter sees and to name its neighbours.
    pub fn tick_in_crowd(&mut self, crowd: impl FnOnce(&Fight, &mut Observation) -> Neighbours) {
        let lived = self.fight.advance(self.delta).unwrap();
        if lived > 0.0 {
            let mut seen = self.observe();
            self.fight.perceive(&seen);
            let neighbours = crowd(&self.fight, &mut seen);
            seen.is_in_the_way = self.fight.is_in_the_way(&seen, &neighbours);
            if self.fight.minds_cover(&seen) {
                self.fight.look_for_cover(&mut seen, &mut Flat::of(self));
            }
            self.fight.decide(&seen, None);
            if self.fight.needs_world() {
                let world = &mut Flat::of(self);
                self.fight.act(&seen, world);
            }
            let motion = self.fight.motion(&seen, &neighbours);
            let goal = self.position + (motion.velocity + motion.push).with_y(0.0) * lived;
            self.position = if motion.through_walls { goal } else { Flat::of(self).slide(goal) };
            let world = &mut Flat::of(self);
            self.fight.find_hits(self.position, world);
        } else if self.delta > 0.0 {
            let (seen, world) = (self.observe(), &mut Flat::of(self));
            self.fight.run_hazards(&seen, world);
        }
    }

    pub fn tick(&mut self) {
        self.tick_until_delivery();
        while let Some(hit) = self.fight.next_hit() {
            self.fight.answer(&hit, self.answer);
            self.hits.push(hit);
        }
        self.collect();
    }

    pub fn request(&mut self, id: &str) {
        assert_eq!(self.fight.request_attack(id, Some(&self.observe())), Ok(true));
    }

    pub fn marks(&self, kind: MarkKind) -> Vec<Mark<'_>> {
        let mut marks = Vec::new();
        self.fight
            .marks(self.position, |mark| marks.extend(Some(mark).filter(|it| it.kind == kind)));
        marks
    }

    /// Where the marks of this kind are.
    pub fn spots(&self, kind: MarkKind) -> Vec<DVec3> {
        self.marks(kind).iter().filter_map(|mark| Some(mark.zone?.origin())).collect()
    }

    pub fn collect(&mut self) {
        while let Some(event) = self.fight.next_event() {
            if let Event::AttackStarted(index) = event {
                self.attacks.push(self.fight.definition().attack(index).id.to_string());
            }
            if let Event::Placed(position) = event {
                self.position = position;
            }
            self.events.push(event);
        }
    }

    pub fn run(&mut self, seconds: f64) -> &mut Self {
        (0..(seconds / self.delta).round() as usize).for_each(|_| self.tick());
        self
    }

    /// Ticks until `state`, and returns how many ticks that took.
    pub fn until(&mut self, state: State) -> usize {
        let reached = (0..100_000).find(|_| {
            let there = self.fight.state() == state;
            if !there {
                self.tick();
            }
            there
        });
        reached.unwrap_or_else(|| panic!("never reached {state:?}"))
    }

    pub fn damage(&mut self, damage: f64) -> Taken {
        let taken = self.fight.take(Blow { damage, ..Blow::default() }).unwrap();
        self.collect();
        taken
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
}
