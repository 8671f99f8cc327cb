//! Gaits: where each kind wants the fighter to go. `fight/movement.rs` works out how to get there.

use std::f64::consts::{FRAC_PI_4, TAU};

use glam::{DVec2, DVec3};
use rand::Rng;
use rand_pcg::Pcg32;

use crate::fight::body::{Body, Terrain};
use crate::fight::context::Context;
use crate::math::time::reached;
use crate::math::{ground, lift};
use crate::spec::{GaitFacing, GaitKind, GaitSpec};
use crate::world::Probe;

/// The body sizes from a place within which the fighter is there.
const ARRIVAL: f64 = 1.0 / 16.0;
/// The seconds for which a fighter stands after a stretch shorter than its radius, or it would flicker
/// on a narrow perch.
const CRAMPED_PAUSE: f64 = 1.0;
/// The seconds without headway after which a place is given up.
const PATIENCE: f64 = 1.0;
/// The body sizes of one stretch of a flight from the target, and around home for a flyer with no `distance`.
const FLEEING_STRIDE: f64 = 3.0;
const HOVERING_RADIUS: f64 = 4.0;
/// The share of its distance by which the target may come nearer before the fighter flees again, and
/// by which a side-view fighter paces to either side of a circle.
const LEEWAY: f64 = 0.25;
/// The body sizes a second by which a circle that had to shrink grows back.
const REGROWTH: f64 = 0.25;
/// The share of its radius by which a circle may be followed in a straight line.
const LONGEST_CHORD: f64 = 0.125;
/// The places that a wanderer tries before it rests.
const TRIES: usize = 4;

/// Where a gait wants the fighter to go on this tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wish {
    Stand,
    /// After its target.
    Chase,
    /// Straight along a unit vector.
    Along(DVec3),
    /// Straight to a place.
    To(DVec3),
    /// To a place, by a path if need be.
    Reach(DVec3),
}

/// How far the gait in force has come.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Gaits {
    /// Whether the gait is the one for having no aggro. There is none before the first tick of a gait.
    pub is_idle: Option<bool>,
    /// Whether the fighter is on its way back to where its fight began.
    pub is_returning: bool,
    /// The place around which it roams.
    pub center: DVec3,
    pub goal: Option<DVec3>,
    pub heading: DVec3,
    /// Where this stretch began.
    pub start: DVec3,
    /// The point of the route that it heads for, and whether it goes backwards or clockwise.
    pub stop: Option<usize>,
    pub is_reversed: bool,
    /// The pixels by which a wall or a ledge has made its circle smaller.
    pub shrinkage: f64,
    /// The seconds for which it has left its gait to get in range.
    pub closing_time: f64,
    /// The seconds for which it still stands.
    pub pause: f64,
    /// The hops and stretches that it has finished since its last attack.
    pub moves: u32,
}

/// What a gait goes by on one tick.
pub struct Roam<'a, 'b> {
    pub spec: &'a GaitSpec,
    pub body: &'a mut Body,
    pub terrain: &'a mut Terrain<'b>,
    pub random: &'a mut Pcg32,
    /// The target, or where it was last seen. It has none without aggro.
    pub target: Option<DVec3>,
    /// The distance at which the fighter's attacks hit.
    pub attack_distance: f64,
    /// Whether the fighter has to go straight for its target.
    pub must_chase: bool,
}

impl Gaits {
    /// Starts afresh on the next tick, as for another phase.
    pub fn restart(&mut self) {
        *self = Self::default();
    }

    /// Counts a hop, and rests after it.
    pub fn note_landing(&mut self, spec: &GaitSpec) {
        (self.moves, self.pause) = (self.moves.saturating_add(1), spec.pause_time);
    }

    pub fn run_pause(&mut self, tick: f64) {
        self.pause -= tick.min(self.pause);
    }

    pub fn wish(&mut self, roam: &mut Roam) -> Wish {
        self.follow_aggro(roam);
        if roam.must_chase {
            self.goal = None;
            return Wish::Chase;
        }
        self.run_pause(roam.terrain.cx.tick);
        if !reached(0.0, self.pause) {
            return Wish::Stand;
        }
        let (spec, size) = (roam.spec, roam.terrain.cx.size());
        match (spec.kind, roam.target) {
            _ if spec.has_route() => self.follow_route(roam),
            _ if self.is_returning => self.go_home(roam),
            (GaitKind::Chase | GaitKind::Hop | GaitKind::Fly, Some(_)) => Wish::Chase,
            (GaitKind::Chase | GaitKind::Stand, _) | (GaitKind::Flee, None) => Wish::Stand,
            (GaitKind::Patrol, _) => self.patrol(spec.distance, roam),
            (GaitKind::Hop, None) => self.patrol(0.0, roam),
            (GaitKind::Bounce, _) => self.bounce(roam),
            (GaitKind::Wander, _) => self.wander(spec.distance, roam),
            (GaitKind::Fly, None) if spec.distance > 0.0 => self.wander(spec.distance, roam),
            (GaitKind::Fly, None) => self.wander(HOVERING_RADIUS * size, roam),
            (GaitKind::Circle, None) if !roam.terrain.cx.plane.has_depth() => {
                self.patrol(radius_of(roam), roam)
            }
            (GaitKind::Circle, target) => self.circle(target.unwrap_or(self.center), roam),
            (GaitKind::Flee, Some(target)) => self.flee(target, roam),
        }
    }

    /// The pixels that a fighter at `position` can go straight on before its gait would have it stop or turn.
    pub fn free_run(&self, cx: &Context, position: DVec3, target: Option<DVec3>) -> f64 {
        let Some(gait) = cx.gait else { return f64::INFINITY };
        let to_goal = self
            .goal
            .map_or(f64::INFINITY, |it| ground(it - position).length() - ARRIVAL * cx.size());
        let from_center = ground(position - target.unwrap_or(self.center)).length();
        to_goal.min(match gait.spec.kind {
            _ if gait.spec.has_route() || self.is_returning || self.pause > 0.0 => f64::INFINITY,
            GaitKind::Patrol if gait.spec.distance > 0.0 => {
                gait.spec.distance - (position - self.center).dot(self.heading)
            }
            GaitKind::Circle if cx.plane.has_depth() && self.shrinkage == 0.0 => {
                from_center * LONGEST_CHORD
            }
            GaitKind::Circle => 0.0,
            GaitKind::Flee if self.goal.is_some() => gait.spec.distance - from_center,
            GaitKind::Chase | GaitKind::Fly if target.is_some() => {
                from_center - gait.kept_distance() - 2.0 * cx.size()
            }
            _ => f64::INFINITY,
        })
    }

    /// Starts the other gait when aggro comes or goes.
    fn follow_aggro(&mut self, roam: &mut Roam) {
        let Terrain { cx, seen, .. } = *roam.terrain;
        let is_idle = roam.target.is_none();
        if self.is_idle == Some(is_idle) {
            return;
        }
        let facing = roam.body.facing.in_plane(cx.plane);
        let heading = match roam.spec.kind {
            GaitKind::Bounce if cx.plane.has_depth() => {
                lift(DVec2::from_angle(FRAC_PI_4).rotate(facing), 0.0)
            }
            GaitKind::Bounce if cx.traits.gravity == 0.0 => lift(facing, 1.0).normalize(),
            // A patrol keeps the line along which it was placed.
            _ if self.heading != DVec3::ZERO => self.heading,
            _ => lift(facing, 0.0),
        };
        let has_a_post =
            !matches!(roam.spec.kind, GaitKind::Chase | GaitKind::Flee | GaitKind::Bounce)
                && !roam.spec.has_route();
        *self = Self {
            is_idle: Some(is_idle),
            is_returning: is_idle && self.is_idle.is_some() && has_a_post,
            center: roam.body.walking.home.unwrap_or(seen.position),
            heading,
            start: seen.position,
            is_reversed: roam.spec.kind == GaitKind::Circle && roam.random.random(),
            moves: self.moves,
            ..Self::default()
        };
        roam.body.forget_way();
    }

    /// A fighter that cannot get home roams where it is, unless a platform may yet take it there.
    fn go_home(&mut self, roam: &mut Roam) -> Wish {
        self.goal = Some(self.center);
        let has_arrived = has_arrived(self.center, roam);
        if has_arrived || (is_stuck(roam) && !is_riding(roam)) {
            self.center = if has_arrived { self.center } else { roam.terrain.seen.position };
            (self.is_returning, self.goal, self.pause) = (false, None, roam.spec.pause_time);
            roam.body.forget_way();
            return Wish::Stand;
        }
        Wish::Reach(self.center)
    }

    /// Goes round anchors and closed paths, and back and forth along an open path.
    fn follow_route(&mut self, roam: &mut Roam) -> Wish {
        if let Some(goal) = self.goal.filter(|it| !has_arrived(*it, roam) && !is_stuck(roam)) {
            return Wish::Reach(goal);
        }
        let (stops, position) = (route(self.center, roam), roam.terrain.seen.position);
        let Some(last) = stops.len().checked_sub(1) else { return self.patrol(0.0, roam) };
        let is_a_path = !roam.spec.route_path.is_empty();
        let loops = !is_a_path || stops[0].distance(stops[last]) <= roam.terrain.cx.size() / 2.0;
        let gap = |index: &usize| stops[*index].distance(position);
        let nearest = || (0..=last).min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or(0);
        let next = match self.stop.map(|it| it.min(last)) {
            None => nearest(),
            Some(stop) => {
                let is_an_end = !loops && (stop == 0 || stop == last);
                self.is_reversed = if is_an_end { stop == last } else { self.is_reversed };
                if is_an_end || !is_a_path || is_stuck(roam) {
                    self.end_stretch(roam.spec.pause_time, roam);
                }
                match self.is_reversed {
                    true => stop.saturating_sub(1),
                    false if stop == last => usize::from(is_a_path).min(last),
                    false => stop + 1,
                }
            }
        };
        (self.stop, self.goal) = (Some(next), Some(stops[next]));
        self.unless_paused(Wish::Reach(stops[next]))
    }

    /// Turns at walls and ledges, and at `reach` from its centre if that is above 0.
    fn patrol(&mut self, reach: f64, roam: &mut Roam) -> Wish {
        let gone = (roam.terrain.seen.position - self.center).dot(self.heading);
        if (reach > 0.0 && gone >= reach) || obstacle(self.heading, roam).is_some() {
            self.heading = -self.heading;
            self.end_stretch(roam.spec.pause_time, roam);
        }
        self.unless_paused(Wish::Along(self.heading))
    }

    fn bounce(&mut self, roam: &mut Roam) -> Wish {
        let (cx, facing) = (roam.terrain.cx, &mut roam.body.facing);
        // From the side it goes on the way that an attack or a rebound has turned it.
        let follows_facing = !cx.plane.has_depth() && roam.spec.facing == GaitFacing::Auto;
        if follows_facing {
            self.heading.x = self.heading.x.copysign(facing.in_plane(cx.plane).x);
        }
        if let Some(normal) = obstacle(self.heading, roam) {
            let normal = if self.heading.y == 0.0 { normal.with_y(0.0) } else { normal };
            self.heading =
                self.heading.reflect(normal.normalize_or(-self.heading)).normalize_or(DVec3::X);
            if follows_facing {
                roam.body.facing.aim(ground(self.heading));
            }
            self.end_stretch(0.0, roam);
            // In a corner, one bounce follows another at once.
            self.pause =
                if cx.plane.has_depth() || self.heading.y != 0.0 { 0.0 } else { self.pause };
        }
        self.unless_paused(Wish::Along(self.heading))
    }

    /// Goes to one random place after another, within `radius` of its centre.
    fn wander(&mut self, radius: f64, roam: &mut Roam) -> Wish {
        if let Some(goal) = self.goal {
            if !has_arrived(goal, roam) && !roam.body.walking.is_blocked() {
                return Wish::To(goal);
            }
            self.end_stretch(roam.spec.pause_time, roam);
            if self.pause > 0.0 {
                return Wish::Stand;
            }
        }
        let Terrain { cx, seen, .. } = *roam.terrain;
        let height = if roam.spec.kind == GaitKind::Fly { roam.spec.height } else { 0.0 };
        let center = cx.plane.flatten(self.center + DVec3::Y * height);
        let (inwards, stride) = (center - seen.position, roam.spec.stride);
        let inwards = if cx.flies() { inwards } else { inwards.with_y(0.0) };
        self.goal = (0..TRIES).find_map(|_| {
            let turn = DVec2::from_angle(roam.random.random::<f64>() * TAU);
            let way = match cx.plane.has_depth() {
                true => lift(turn, 0.0),
                false => DVec3::new(turn.x, if cx.flies() { turn.y } else { 0.0 }, 0.0),
            };
            // The farther out it is, the more a stride leans towards the centre.
            let step = match stride > 0.0 {
                true => (way + inwards / radius).normalize_or_zero() * stride,
                false => inwards + way * radius * roam.random.random::<f64>().sqrt(),
            };
            let end = free_end(step, roam);
            let least = if stride > 0.0 { stride } else { cx.body.radius.min(radius / 2.0) };
            let is_whole = end.distance(seen.position) >= least * 0.99;
            let is_inside = (step - inwards).length() <= radius.max(stride).max(inwards.length());
            (is_whole && is_inside).then_some(end)
        });
        self.pause = if self.goal.is_none() { CRAMPED_PAUSE / 4.0 } else { 0.0 };
        // A flyer may have strayed behind something.
        self.is_returning = self.goal.is_none() && cx.flies() && inwards.length() > radius / 2.0;
        self.goal.map_or(Wish::Stand, Wish::To)
    }

    /// From the side there is no way round, so the fighter paces towards the centre and away.
    fn circle(&mut self, center: DVec3, roam: &mut Roam) -> Wish {
        let Terrain { cx, seen, .. } = *roam.terrain;
        self.shrinkage = (self.shrinkage - REGROWTH * cx.size() * cx.tick).max(0.0);
        let radius = radius_of(roam) - self.shrinkage;
        let offset = ground(seen.position - center);
        let (outwards, excess) = (offset.normalize_or(DVec2::X), offset.length() - radius);
        if roam.target.is_some() && excess > radius.max(2.0 * cx.size()) {
            return Wish::Chase;
        }
        let is_at_an_end = !cx.plane.has_depth()
            && excess * if self.is_reversed { -1.0 } else { 1.0 } > radius * LEEWAY;
        if is_at_an_end || roam.body.walking.is_blocked() {
            self.is_reversed ^= true;
            // In a corner, or on its way out to the ring, both ways round lead into an edge.
            if cx.plane.has_depth() && seen.position.distance(self.start) < cx.size() {
                self.shrinkage = radius_of(roam) - offset.length() / 2.0;
            }
            self.end_stretch(if is_at_an_end { roam.spec.pause_time } else { 0.0 }, roam);
        }
        let sign = if self.is_reversed { -1.0 } else { 1.0 };
        let way = match cx.plane.has_depth() {
            true => outwards.perp() * sign - outwards * excess / cx.size(),
            false => outwards * sign,
        };
        self.unless_paused(Wish::Along(lift(way.normalize_or_zero(), 0.0)))
    }

    /// Runs in short stretches, each the way that gains the most. A cornered fighter stands.
    fn flee(&mut self, target: DVec3, roam: &mut Roam) -> Wish {
        let Terrain { cx, seen, .. } = *roam.terrain;
        let (offset, safe) = (ground(seen.position - target), roam.spec.distance);
        let is_running = self.goal.is_some();
        if offset.length() >= safe * if is_running { 1.0 } else { 1.0 - LEEWAY / 2.0 } {
            (self.goal, self.moves) = (None, self.moves.saturating_add(is_running.into()));
            return Wish::Stand;
        }
        let gain = |it: &DVec3| ground(*it - target).length() - offset.length();
        let goal = self.goal.filter(|it| gain(it) > 0.0 && !has_arrived(*it, roam));
        self.goal = match roam.body.walking.is_blocked() {
            true => None,
            false => goal.or_else(|| {
                let away = offset.normalize_or(-roam.body.facing.in_plane(cx.plane));
                let turns: &[f64] =
                    if cx.plane.has_depth() { &[0.0, 1.0, -1.0, 2.0, -2.0] } else { &[0.0] };
                let step = |turn: &f64| DVec2::from_angle(turn * FRAC_PI_4).rotate(away);
                let mut ends = turns
                    .iter()
                    .map(|it| free_end(lift(step(it), 0.0) * FLEEING_STRIDE * cx.size(), roam));
                ends.find(|it| gain(it) >= cx.body.radius / 2.0)
            }),
        };
        if self.goal.is_none() {
            let is_blocked = roam.body.walking.is_blocked();
            self.pause = if is_blocked { CRAMPED_PAUSE } else { CRAMPED_PAUSE / 4.0 };
            roam.body.forget_way();
        }
        self.goal.map_or(Wish::Stand, Wish::To)
    }

    fn end_stretch(&mut self, pause: f64, roam: &mut Roam) {
        let Terrain { cx, seen, .. } = *roam.terrain;
        let is_cramped = seen.position.distance(self.start) < cx.body.radius;
        // A hop has been counted, and rested after, as it landed.
        if !cx.hops() {
            self.moves = self.moves.saturating_add(1);
        }
        let pause = if cx.hops() { 0.0 } else { pause };
        self.pause = if is_cramped { pause.max(CRAMPED_PAUSE) } else { pause };
        (self.start, self.goal) = (seen.position, None);
        roam.body.forget_way();
    }

    fn unless_paused(&self, wish: Wish) -> Wish {
        if self.pause > 0.0 { Wish::Stand } else { wish }
    }
}

/// The places of the fighter's origin along its path or at its anchors.
fn route(home: DVec3, Roam { spec, terrain, .. }: &mut Roam) -> Vec<DVec3> {
    if !spec.route_path.is_empty() {
        return terrain.world.route_points(&spec.route_path, home);
    }
    let all = terrain.world.anchors(home);
    let named = spec.anchors.iter().filter_map(|name| all.iter().find(|it| it.name == *name));
    named.map(|it| it.position).collect()
}

/// A walker that cannot jump is there as soon as it is above or below the place.
fn has_arrived(place: DVec3, Roam { terrain, body, .. }: &Roam) -> bool {
    let Terrain { cx, seen, .. } = **terrain;
    let near = if cx.hops() { cx.size() } else { ARRIVAL * cx.size() };
    let is_level = match body.pathing.goal {
        _ if cx.flies() => (place.y - seen.position.y).abs() <= near,
        Some(floor) => (floor.y - seen.position.y).abs() <= 2.0 * cx.size(),
        None => true,
    };
    is_level && ground(place - seen.position).length() <= near
}

fn radius_of(roam: &Roam) -> f64 {
    if roam.spec.distance > 0.0 { roam.spec.distance } else { roam.attack_distance }
}

fn is_riding(Roam { terrain, .. }: &mut Roam) -> bool {
    let Terrain { cx, seen, .. } = **terrain;
    let floor = terrain.world.probe(Probe::Floor(seen.position + cx.eye()), cx.body);
    seen.on_floor && floor.is_some_and(|it| it.velocity.is_some())
}

fn is_stuck(Roam { body, .. }: &Roam) -> bool {
    reached(body.walking.stalled, PATIENCE)
}

/// About where the fighter would stop if it went straight by `step`.
fn free_end(step: DVec3, Roam { terrain, .. }: &mut Roam) -> DVec3 {
    let Terrain { cx, seen, .. } = **terrain;
    let goal = seen.confine(seen.position + step, cx.body.radius);
    if cx.plane.has_height() && !cx.flies() {
        let end = terrain.slide(seen.position, (goal - seen.position).with_y(0.0), true);
        // A walker stops with its toes at a ledge.
        let is_short = ground(goal - end).length() > ARRIVAL * cx.size();
        return end.move_towards(seen.position, if is_short { cx.body.radius } else { 0.0 });
    }
    let wall = terrain.world.probe(Probe::Body(seen.position, goal), cx.body);
    wall.map_or(goal, |it| seen.position.move_towards(goal, (it.distance - 1.0).max(0.0)))
}

/// The normal of the wall, the ledge or the arena's edge that keeps the fighter from going along `heading`.
fn obstacle(heading: DVec3, Roam { terrain, body, .. }: &Roam) -> Option<DVec3> {
    let Terrain { cx, seen, .. } = **terrain;
    let ahead = seen.position + heading * ARRIVAL * cx.size();
    let edge = seen.bounds.map(|it| (it.confine(ahead, cx.body.radius) - ahead).with_y(0.0));
    let floor = (seen.on_floor && heading.y < 0.0).then_some(DVec3::Y);
    let normals = [Some(seen.bump), edge, floor].into_iter().flatten();
    let mut normals = normals.filter_map(DVec3::try_normalize);
    // A hop has seen to walls by itself.
    let met = normals.find(|it| it.dot(heading) < -0.1).filter(|_| !cx.hops());
    met.or(body.walking.is_blocked().then_some(-heading))
}
