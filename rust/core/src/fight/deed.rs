//! What each kind of attack does as its swing runs: where it aims, and what it lets loose.

use std::f64::consts::{PI, SQRT_2, TAU};

use glam::{DVec2, DVec3};
use rand::Rng;
use smallvec::{SmallVec, smallvec};

use super::state::Activity;
use super::swing::{Plan, Swing};
use super::{Fight, Observation, State};
use crate::definition::{Kind, Shots};
use crate::hazard::Tick;
use crate::math::{Plane, Zone, ground, lift};
use crate::world::{SPOT_HEIGHT, World};

/// The most lanes of a fan that are shown one by one. A denser fan is shown as a sector.
const MAX_LANES: u32 = 16;
/// The most positions at which a beam is tested in one tick.
const MAX_BEAM_STEPS: f64 = 64.0;

/// Pixels by which the mark of a heal stands out around the body.
const AURA_MARGIN: f64 = 28.0;
/// Seconds for which a trap with no `freeze` holds its owner.
const SELF_TRAP_TIME: f64 = 1.0;

impl Fight {
    /// Whether [`act`](Self::act) has anything to do.
    pub fn needs_world(&self) -> bool {
        let has_deed = |swing: &Swing| swing.attack.kind != Kind::Melee;
        self.state.activity.swing().is_some_and(has_deed)
            || matches!(self.state.activity, Activity::Relocate(_))
            || self.has_hazards()
            || self.is_aloft()
    }

    /// Runs one tick of all that depends on the world: hazards, relocation and the attack's kind.
    pub fn act(&mut self, seen: &Observation, world: &mut impl World) {
        self.run_hazards(seen, world);
        self.hover(seen, world);
        self.relocate(seen, world);
        let Some(swing) = self.state.activity.swing() else { return };
        let mut plan = swing.plan.clone().unwrap_or_else(|| self.first_plan(seen));
        self.travel(&mut plan, seen, world);
        self.aim_zones(&mut plan, seen, world);
        while self.state.activity.swing_mut().is_some_and(Swing::take_release) {
            self.release(&plan, seen, world);
        }
        self.lose_distant_victim(seen.position, world);
        self.squeeze();
        if let Some(swing) = self.state.activity.swing_mut() {
            swing.plan = Some(plan);
        }
    }

    /// Whether [`run_hazards`](Self::run_hazards) has anything to do.
    pub fn has_hazards(&self) -> bool {
        !self.state.hazards.is_empty()
    }

    /// The shots, lobs, traps and decoys that it has out.
    pub fn hazard_count(&self) -> usize {
        self.state.hazards.count()
    }

    /// Has the open window test `zone` on this tick.
    pub(super) fn strike_zone(&mut self, zone: Zone) {
        if let Some((_, window)) = self.state.activity.swing_mut().and_then(Swing::window_mut) {
            window.zones.push(zone);
        }
    }

    /// The floor under the target, or with no target that `distance` ahead. Over a pit there is none.
    pub(super) fn target_spot(
        &self,
        seen: &Observation,
        distance: f64,
        world: &mut impl World,
    ) -> Option<DVec3> {
        let ahead = self.muzzle(seen) + lift(self.facing(), 0.0) * distance;
        world.floor_under(self.def.plane, seen.target.map_or(ahead, |target| target.middle()))
    }

    /// Pixels that its origin has to keep from that of the target, for their bodies not to overlap.
    pub(super) fn elbow_room(&self, seen: &Observation) -> f64 {
        let corners = if self.def.plane.has_depth() { SQRT_2 } else { 1.0 };
        seen.target
            .map_or(0.0, |target| (self.def.body.radius + target.extent.radius) * corners + 1.0)
    }

    /// Moves its shots, lobs, traps and decoys on by a tick. [`act`](Self::act) does that too.
    pub fn run_hazards(&mut self, seen: &Observation, world: &mut impl World) {
        let is_afoot =
            !self.is_invulnerable() && !self.is_aloft() && self.state() != State::Relocate;
        let feet = seen.position + DVec3::Y * self.def.body.heights.min;
        let owner = is_afoot.then_some((feet, self.def.body.radius));
        let ahead = lift(self.facing(), 0.0);
        let tick = &mut Tick {
            delta: self.frame,
            world,
            traits: &self.def.traits,
            plane: self.def.plane,
            ahead,
        };
        if let Some(trap) = self.state.hazards.advance(tick, owner) {
            self.suffer(trap.damage);
            if !self.is_invulnerable() && self.state() != State::Punish {
                let clip = trap.cancel_clip.clone().or_else(|| self.phase().stagger_clip.clone());
                let length = if trap.freeze > 0.0 { trap.freeze } else { SELF_TRAP_TIME };
                self.stagger(clip, length);
            }
        }
    }

    /// Where its shots and beams leave from: the middle of its body.
    fn muzzle(&self, seen: &Observation) -> DVec3 {
        seen.position + self.eye()
    }

    /// Where a heal shows.
    fn aura(&self, seen: &Observation) -> Zone {
        let body = self.def.body;
        Zone::disc(self.muzzle(seen), body.radius.max(body.heights.length() / 2.0) + AURA_MARGIN)
    }

    /// The aim is locked with the facing. From the side it also tilts towards the target's middle.
    /// In 3D it tilts no more than it has to, so that it does not end in the floor just behind.
    fn first_plan(&self, seen: &Observation) -> Plan {
        let (facing, muzzle) = (lift(self.facing(), 0.0), self.muzzle(seen));
        let tilted = seen.target.and_then(|target| match self.def.plane {
            // Its shape may lie beside its origin, as one at its feet does.
            Plane::TopDown if target.extent.center == DVec2::ZERO => None,
            Plane::TopDown => {
                let offset = seen.offset_to(&target);
                let turn = offset.angle_to(offset + target.extent.center);
                turn.is_finite().then(|| self.def.plane.turn(facing, turn))
            }
            Plane::Side => {
                (target.middle() - muzzle).try_normalize().filter(|it| it.dot(facing) >= 0.0)
            }
            Plane::ThreeD => {
                let (rise, leeway) =
                    (target.middle().y - muzzle.y, target.extent.heights.length() / 4.0);
                let ahead = facing * seen.offset_to(&target).length();
                ahead.with_y(rise - rise.clamp(-leeway, leeway)).try_normalize()
            }
        });
        Plan {
            aim: tilted.unwrap_or(facing),
            way: smallvec![seen.position],
            zones: SmallVec::new(),
            swept: 0.0,
        }
    }

    /// Works out where the kinds that stand still will hit, and sweeps a beam that is on.
    fn aim_zones(&mut self, plan: &mut Plan, seen: &Observation, world: &mut impl World) {
        let Some(swing) = self.state.activity.swing() else { return };
        let (plane, from, aim) = (self.def.plane, self.muzzle(seen), plan.aim);
        let mut lane = |direction: DVec3, length: f64, radius: f64| Zone::Strip {
            from,
            to: world.line_of_fire(from, from + direction * length),
            radius,
        };
        let sector = |length: f64, half_angle| Zone::Sector {
            center: from,
            reach: aim * length,
            half_angle,
        };
        match (swing.attack.kind.clone(), swing.state()) {
            (Kind::Projectile(shots), _) if swing.owes_releases() => {
                plan.zones = match shots.split {
                    ..=MAX_LANES => fan(shots, plane, aim)
                        .map(|it| lane(it, shots.range, shots.radius))
                        .collect(),
                    _ => smallvec![sector(shots.range, shots.half_angle)],
                };
            }
            (Kind::Heal { .. }, State::Windup) => plan.zones = smallvec![self.aura(seen)],
            (Kind::Burst { radius }, State::Windup) => {
                plan.zones = smallvec![self.burst(radius, seen)];
            }
            (Kind::Beam { length, half_angle, radius, .. }, State::Windup) => {
                plan.zones = smallvec![lane(plane.turn(aim, -half_angle), length, radius)];
                if half_angle > 0.0 {
                    plan.zones.push(lane(plane.turn(aim, half_angle), length, radius));
                    plan.zones.push(sector(length + radius, half_angle));
                }
            }
            (Kind::Beam { length, half_angle, radius, .. }, State::Active) => {
                // Its tip must not move by more than its width between two tests.
                let (before, now) = (plan.swept, swing.progress_through(1, 1));
                let steps = ((now - before) * half_angle * length / radius)
                    .ceil()
                    .clamp(1.0, MAX_BEAM_STEPS);
                for step in 1..=steps as u32 {
                    let share = before + (now - before) * f64::from(step) / steps;
                    let beam =
                        lane(plane.turn(aim, half_angle * (2.0 * share - 1.0)), length, radius);
                    self.strike_zone(beam);
                    plan.zones = smallvec![beam];
                }
                plan.swept = now;
            }
            _ => {}
        }
    }

    fn release(&mut self, plan: &Plan, seen: &Observation, world: &mut impl World) {
        let Some(attack) = self.state.activity.swing().map(|swing| swing.attack.clone()) else {
            return;
        };
        let (plane, muzzle, body) = (self.def.plane, self.muzzle(seen), self.def.body);
        let cast = Some(self.state.takes);
        let aloft = seen.target.map_or(seen.position, |target| target.position);
        let mut center = || self.target_spot(seen, attack.band.max, world).unwrap_or(aloft);
        match attack.kind {
            Kind::Projectile(shots) => {
                self.state.hazards.fire(&attack, cast, muzzle, fan(shots, plane, plan.aim))
            }
            Kind::Lob { split, split_radius, .. } => {
                let (center, lofted) = (center(), muzzle + DVec3::Y * self.drawn_altitude());
                let others =
                    (1..split).map(|index| plane.around(index - 1, split - 1, split_radius));
                let others =
                    others.filter_map(|offset| spot_near(center, offset, 0.0, plane, world));
                self.state.hazards.throw(
                    &attack,
                    cast,
                    lofted,
                    std::iter::once(center).chain(others),
                );
            }
            Kind::Trap { split, scatter, .. } => {
                let (center, random) = (center(), &mut self.state.random);
                let mut offset = || {
                    DVec2::from_angle(random.random::<f64>() * TAU) * random.random::<f64>().sqrt()
                };
                let offsets = (0..split).map(|_| plane.flatten(lift(offset() * scatter, 0.0)));
                self.state.hazards.lay(
                    &attack,
                    cast,
                    offsets.filter_map(|it| spot_near(center, it, 0.0, plane, world)),
                );
            }
            Kind::Clone { split, radius, .. } => {
                let (center, clearance) = (center(), self.elbow_room(seen));
                let mut origins: Vec<DVec3> = Vec::new();
                for offset in (0..split).map(|index| plane.around(index, split, radius)) {
                    let spot = spot_near(center, offset, body.radius * SQRT_2 + 1.0, plane, world);
                    let origin =
                        spot.map(|it| seen.confine(it - DVec3::Y * body.heights.min, body.radius));
                    // A decoy is as solid as the fighter, and must not squeeze the target into a wall.
                    origins.extend(origin.filter(|origin| {
                        ground(*origin - center).length() >= clearance
                            && origins.iter().all(|other| other.distance(*origin) >= body.radius)
                            && world.has_room(*origin)
                    }));
                }
                self.state.hazards.raise_ring(&attack, body.radius, origins.into_iter());
            }
            Kind::Burst { radius } => self.blast(self.burst(radius, seen)),
            Kind::Leap { radius, .. } => {
                // A ceiling or a platform may have stopped it. Its last step is still to come.
                let step = plan.way[0].distance(plan.way[plan.way.len() - 1]) * self.state.tick
                    / attack.times[1].max(self.state.tick);
                let goal = plan.way[plan.way.len() - 1];
                if goal.distance(self.stance(seen.position)) <= radius + step {
                    plan.zones.iter().for_each(|zone| self.blast(*zone));
                }
            }
            Kind::Heal { ratio } => {
                self.restore(ratio * self.def.traits.max_health);
                self.state.hazards.show_impact(&attack, self.aura(seen));
            }
            _ => {}
        }
    }

    /// A blast around the fighter, or around where it is about to land.
    fn burst(&self, radius: f64, seen: &Observation) -> Zone {
        Zone::disc(self.stance(seen.position) + self.blast_offset(radius), radius)
    }

    fn blast(&mut self, zone: Zone) {
        self.strike_zone(zone);
        if let Some(swing) = self.state.activity.swing() {
            // Not the swing's own copy, which a landing has changed and a snapshot would not keep.
            let attack = self.def.counterpart(&swing.attack).unwrap_or(&swing.attack);
            self.state.hazards.show_impact(attack, zone);
        }
    }
}

/// The directions of one release, evenly from edge to edge. A full circle has no edges.
fn fan(shots: Shots, plane: Plane, aim: DVec3) -> impl Iterator<Item = DVec3> {
    let gaps = if shots.half_angle >= PI { shots.split } else { shots.split - 1 };
    let step = 2.0 * shots.half_angle / f64::from(gaps.max(1));
    let middle = if gaps == shots.split { f64::from(gaps / 2) } else { f64::from(gaps) / 2.0 };
    (0..shots.split).map(move |index| plane.turn(aim, (f64::from(index) - middle) * step))
}

/// The floor at `offset` from `center`, or `margin` short of a wall that is in the way.
fn spot_near(
    center: DVec3,
    offset: DVec3,
    margin: f64,
    plane: Plane,
    world: &mut impl World,
) -> Option<DVec3> {
    let from = plane.flatten(center + DVec3::Y * SPOT_HEIGHT);
    let point = world.towards(from, from + offset, margin);
    world.floor_under(plane, point)
}
