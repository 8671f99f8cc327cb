//! Relocation: getting to another part of the arena by flight, under the floor, by a post or by teleport.
//!
//! Each is a list of legs. Every leg ends on the fight's clock, whatever is in the way.

use std::sync::Arc;

use glam::DVec3;
use rand::Rng;

use super::swing::Swing;
use crate::definition::{Action, Attack, Carrier, Occurrences, Schedule};
use crate::fight::body::{Body, Terrain};
use crate::fight::context::Context;
use crate::fight::state::State;
use crate::math::time::{progress, reached};
use crate::math::{Span, arch, ground};
use crate::spec::AttackIndex;
use crate::spec::RelocationKind::{self, Flight, Off, Post, Submerge, Teleport};

/// The body sizes from its target at which a flyer comes down, and the most seconds that it gives chase.
const SWOOP_RANGE: f64 = 1.5;
const PURSUIT_TIME: f64 = 4.0;
/// The most seconds of a crossing. A fighter that has fallen out of the level has a long way back.
const LONGEST_CROSSING: f64 = 20.0;
/// The seconds that a fighter stands on a post.
const PERCH_TIME: f64 = 1.0;
/// The body sizes that its art sinks as it submerges.
const DEPTH: f64 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leg {
    Leave,
    Cross,
    /// In the air or on the post at the far end, attacking from there.
    Stay,
    Pursue,
    Arrive,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Relocation {
    pub kind: RelocationKind,
    pub leg: Leg,
    /// The seconds into the leg, and its length.
    pub elapsed: f64,
    pub duration: f64,
    /// Where the fighter set out from, and where the leg begins and ends, all without altitude. The
    /// first tick fills them in.
    pub path: Option<[DVec3; 3]>,
    pub air_attacks_made: u32,
    /// An air attack, or the windup of the landing attack.
    pub swing: Option<Swing>,
}

impl Relocation {
    pub fn new(kind: RelocationKind) -> Self {
        let [duration, _] = durations(kind);
        Self {
            kind,
            leg: Leg::Leave,
            elapsed: 0.0,
            duration,
            path: None,
            air_attacks_made: 0,
            swing: None,
        }
    }

    /// How far the fighter has vanished, from 0 to 1.
    pub fn concealment(&self) -> f64 {
        let done = progress(self.elapsed, self.duration);
        match (self.kind, self.leg) {
            (Off | Flight | Post, _) => 0.0,
            (_, Leg::Leave) => done,
            (_, Leg::Arrive) => 1.0 - done,
            _ => 1.0,
        }
    }

    pub fn is_concealed(&self) -> bool {
        matches!(self.kind, Submerge | Teleport)
    }

    /// Where the fighter will land, once it is on its way down.
    pub fn landing(&self) -> Option<DVec3> {
        self.path.filter(|_| self.leg == Leg::Arrive).map(|[.., to]| to)
    }

    /// Moves `body` for one tick, and returns whether the leg is over.
    pub fn advance(
        &mut self,
        body: &mut Body,
        terrain: &mut Terrain,
        random: &mut impl Rng,
    ) -> bool {
        let Terrain { cx, seen, .. } = *terrain;
        self.elapsed += if self.path.is_some() { cx.tick } else { 0.0 };
        let [home, mut from, mut to] = self.path.unwrap_or_else(|| {
            let (here, facing) = (seen.position, body.facing.in_plane(cx.plane));
            let start = body.walking.home.unwrap_or(here);
            [here, here, terrain.relocation_goal(self.kind, start, facing, random)]
        });
        let (done, height) =
            (progress(self.elapsed, self.duration), cx.phase.spec.relocation.relocate_height);
        // Where there is height, a post's anchor is as high as the designer put it.
        let top = if self.kind == Post && cx.plane.has_height() { 0.0 } else { height };
        let mut is_over = reached(self.elapsed, self.duration);
        let (position, altitude) = match (self.kind, self.leg) {
            (Post, Leg::Leave) => (from.lerp(to, done), top * done + arch(done) * height / 4.0),
            (Flight, Leg::Leave) => (from, top * done),
            (Flight, Leg::Pursue) => {
                let target = seen.target.map(|it| seen.confine(it.middle(), cx.body.radius));
                let goal = target.map_or(from, |target| terrain.level_with(home, target));
                from = from.move_towards(goal, speed(cx) * cx.tick);
                is_over |= ground(goal - from).length() <= SWOOP_RANGE * terrain.cx.size();
                to = from;
                (from, top)
            }
            (Flight | Post, Leg::Arrive) => (from.lerp(to, done), top * (1.0 - done * done)),
            (Flight | Post, _) => (from.lerp(to, done), top),
            (_, Leg::Leave) => (from, 0.0),
            _ => (from.lerp(to, done), 0.0),
        };
        let altitude = match self.kind {
            Flight => terrain.flying_altitude(position, altitude),
            _ => terrain.headroom(position, altitude),
        };
        let sunk = if self.kind == Submerge {
            DEPTH * terrain.cx.size() * self.concealment()
        } else {
            0.0
        };
        body.altitude.height = if sunk > 0.0 { -sunk } else { cx.hover_height() + altitude };
        if self.swing.is_none() && position != to {
            body.facing.turn_to(ground(to - position));
        }
        let raised = cx.plane.flatten(position + DVec3::Y * altitude);
        body.pass_through_walls(raised, [home, to], terrain);
        self.path = Some([home, from, to]);
        // An air attack has to end first, and a landing attack has to open its window.
        let holds_up = |swing: &Swing| self.leg == Leg::Stay || swing.state() == State::Windup;
        is_over && !self.swing.as_ref().is_some_and(holds_up)
    }

    /// Begins the leg after one that is not the last, and returns the attack that begins with it.
    pub fn next_leg(&mut self, body: &mut Body, terrain: &mut Terrain) -> Option<AttackIndex> {
        let Terrain { cx, seen, .. } = *terrain;
        let (spec, [home, from, to]) = (&cx.phase.spec, self.path?);
        let may_attack =
            self.air_attacks_made < spec.relocation.air_attack_count && seen.target.is_some();
        let air_attack = spec.relocation.air_attack.filter(|_| may_attack);
        let [_, arrival] = durations(self.kind);
        let (leg, duration, [from, to]) = match (self.kind, self.leg) {
            (Flight | Submerge, Leg::Leave) => {
                (Leg::Cross, (from.distance(to) / speed(cx)).min(LONGEST_CROSSING), [from, to])
            }
            (Post, Leg::Leave) => (Leg::Stay, PERCH_TIME, [to, to]),
            (Flight | Post, Leg::Cross | Leg::Stay) if air_attack.is_some() => {
                (Leg::Stay, 0.0, [to, to])
            }
            (Flight, Leg::Cross | Leg::Stay) => (Leg::Pursue, PURSUIT_TIME, [to, to]),
            (Flight | Post, _) => {
                let facing = body.facing.in_plane(cx.plane);
                let landing = seen.target.and_then(|_| terrain.landing_by_target(facing, 0.0));
                (Leg::Arrive, arrival, [to, landing.unwrap_or(home)])
            }
            _ => (Leg::Arrive, arrival, [to, to]),
        };
        (self.leg, self.elapsed, self.duration, self.path) =
            (leg, 0.0, duration, Some([home, from, to]));
        let index = match leg {
            Leg::Stay => air_attack.filter(|_| duration == 0.0)?,
            Leg::Arrive => spec.relocation.landing_attack?,
            _ => return None,
        };
        let attack = cx.def.attack(index);
        let times @ [_, active, recover] = attack.times_in(spec);
        self.air_attacks_made += 1;
        self.swing = Some(match leg {
            // A landing's window opens as the fighter arrives, whatever the attack says.
            Leg::Arrive => {
                let swing = Swing::new(landed_attack(attack), [arrival, active, recover], 0.0);
                Swing { is_landing: true, ..swing }
            }
            _ => Swing::new(attack.clone(), times, 0.0),
        });
        seen.target.inspect(|target| body.facing.aim(seen.offset_to(target)));
        Some(index)
    }
}

/// `attack` as a landing attack. The way down has done the travelling of a jump that ends in a blast,
/// so only the blast is left, where the jump would have begun.
pub fn landed_attack(attack: &Arc<Attack>) -> Arc<Attack> {
    let mut landed = attack.clone();
    for (index, effect) in attack.effects.iter().enumerate() {
        let Some(Carrier::Landing(jump)) = effect.strike().and_then(|it| it.carrier) else {
            continue;
        };
        let (effects, way) =
            (&mut Arc::make_mut(&mut landed).effects, &attack.effects[jump].schedule);
        let starts = way.spans().take(1).map(|it| Span::new(it.min, it.min)).collect();
        effects[index].schedule = Schedule {
            occurrences: Occurrences::Listed(starts),
            beat: way.beat,
            ..effect.schedule
        };
        effects[jump].schedule = Schedule::never();
        if let Action::Strike(strike) = &mut effects[index].action {
            strike.carrier = None;
        }
    }
    landed
}

/// The seconds that leaving and arriving take.
fn durations(kind: RelocationKind) -> [f64; 2] {
    match kind {
        Flight => [1.0, 0.8],
        Submerge => [1.0, 1.0],
        Post => [0.6, 0.8],
        Teleport | Off => [0.25, 0.25],
    }
}

/// The pixels a second at which a fighter flies or swims. A multiplier of 0 would strand it.
fn speed(cx: &Context) -> f64 {
    let scale = cx.traits.speed_multiplier;
    cx.phase.spec.relocation.relocate_speed * if scale > 0.0 { scale } else { 1.0 }
}
