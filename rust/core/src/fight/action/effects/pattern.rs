//! The pattern of one release: where each of its hazards starts, and which way it goes.

use std::f64::consts::PI;

use glam::DVec3;
use rand::Rng;
use smallvec::{SmallVec, smallvec};

use super::aim::least_rise;
use super::place::{Placer, spot_near};
use crate::definition::{Emit, Hazard};
use crate::hazard::{Hazards, Instance, Parent, Path, Release, warning};
use crate::math::{Frame, Plane, Shape, ground, lift};
use crate::spec::{AimAt, AtWall, EmitSpec, Flight, Origin};

/// The most straight lanes, and the most that bend, that are shown one by one.
const MAX_LANES: u32 = 16;
const MAX_BENT_LANES: u32 = 8;

/// The middle of a fan.
#[derive(Clone, Copy)]
pub(super) struct Fan {
    pub from: DVec3,
    pub aim: DVec3,
    /// Whether its angles run anticlockwise on the screen, as those of a fan to the left do in side view.
    is_mirrored: bool,
}

impl Placer<'_> {
    /// Adds the hazards of `release`, and returns whether there was room for all of them.
    pub fn release(
        &mut self,
        release: Release,
        parent: Option<Parent>,
        hazards: &mut Hazards,
    ) -> bool {
        let room = hazards.room();
        let Some(emit @ Emit { spec, hazard, .. }) = release.source.emit().filter(|_| room > 0)
        else {
            return false;
        };
        if hazard.spec.follows_owner {
            // The fighter may have just teleported.
            hazards.follow_owner(self.terrain.seen.position);
        }
        let fan = self.fan(emit, release.aim, release.number, parent);
        let has_dice =
            !hazard.effects.is_empty() || hazard.remains.is_some() || hazard.end_if.is_set();
        let landing =
            (hazard.flight == Flight::Arcs && hazard.spec.speed == 0.0).then(|| self.target_spot());
        let launch = |index: u32| {
            let [turn, gain] =
                [spec.angle_jitter.to_radians(), spec.speed_jitter].map(|most| self.jitter(most));
            let path = self.path(emit, fan, index, [turn, 1.0 + gain], landing)?;
            let mut it = Instance::new(hazard, path, release.swing_id, release.late);
            // Blasts that hit once between them, around one spot, are one lob that splits as it lands.
            it.is_hidden = landing.is_some() && spec.hits_once && spec.spread == 0.0 && index > 0;
            if has_dice {
                it.details().seed = self.random.random();
            }
            Some(it)
        };
        hazards.add(&release.source, (0..spec.count).filter_map(launch).take(room), spec.hits_once);
        spec.count as usize <= room
    }

    /// Where the hazards of `repeats` occurrences will go, the first in `fan`, if that can be shown. A dense or random
    /// fan of straight shots is shown as a sector, with a lane along each edge.
    pub(super) fn lanes(&mut self, emit: &Emit, fan: Fan, repeats: u32) -> SmallVec<[Shape; 1]> {
        let (Emit { spec, hazard, .. }, plane) = (emit, self.terrain.cx.plane);
        if hazard.flight == Flight::Arcs {
            return SmallVec::new();
        }
        let fastest = 1.0 + spec.speed_jitter;
        let spin = (spec.spin % 360.0).to_radians();
        let mut lane = |index, turn| {
            let path = self.path(emit, fan, index, [turn, fastest], None);
            path.map_or_else(SmallVec::new, |it| {
                warning(hazard, it, plane, self.terrain.cx.size(), self.terrain.world)
            })
        };
        let bends = hazard.trajectory.straight_time.is_finite();
        let is_straight = !bends && hazard.spec.at_wall != AtWall::Bounce;
        // A faster shot takes a wider curve.
        let is_random = spec.angle_jitter > 0.0 || (bends && spec.speed_jitter > 0.0);
        if !is_random
            && spec.count * repeats <= if is_straight { MAX_LANES } else { MAX_BENT_LANES }
        {
            let all =
                (0..repeats).flat_map(|repeat| (0..spec.count).map(move |index| (repeat, index)));
            return all.flat_map(|(repeat, index)| lane(index, spin * f64::from(repeat))).collect();
        } else if !is_straight {
            return SmallVec::new();
        }
        let (half_sweep, jitter) =
            (spin * f64::from(repeats.saturating_sub(1)) / 2.0, spec.angle_jitter.to_radians());
        let (margin, time) = (half_sweep.abs() + jitter, hazard.foreseen_time());
        let half_angle = (if spec.count > 1 { half_angle(spec) } else { 0.0 } + margin).min(PI);
        let flown = hazard.trajectory.at(time).offset.length() * fastest;
        let reach = spec.ring_radius + flown + hazard.spec.length + hazard.radius_at(time);
        let mut shapes =
            smallvec![Shape::fan(fan.from, fan.turned(half_sweep, plane) * reach, half_angle)];
        for (index, turn) in
            [(0, -margin), (spec.count - 1, margin)].into_iter().filter(|_| half_angle < PI)
        {
            SmallVec::extend(&mut shapes, lane(index, half_sweep + turn));
        }
        shapes
    }

    /// The fan of occurrence `number`, for a fighter or a `parent` that aims along `locked`.
    pub(super) fn fan(
        &mut self,
        emit: &Emit,
        locked: DVec3,
        number: u32,
        parent: Option<Parent>,
    ) -> Fan {
        let (Emit { spec, hazard, .. }, plane) = (emit, self.terrain.cx.plane);
        let from = self.start(emit, parent.is_none());
        let aim = match (spec.aim, self.terrain.seen.target) {
            (AimAt::Fixed, _) => DVec3::X,
            (AimAt::Target, Some(target)) => {
                let offset = target.middle() - from;
                let rise =
                    if plane == Plane::ThreeD { least_rise(offset.y, target) } else { offset.y };
                plane.flatten(offset.with_y(rise)).normalize_or(locked)
            }
            _ => locked,
        };
        let is_level = hazard.spec.on_floor || hazard.flight == Flight::Arcs;
        let aim =
            if is_level { lift(ground(aim).normalize_or(self.frame.facing), 0.0) } else { aim };
        let is_mirrored = match parent.filter(|_| spec.aim == AimAt::Facing) {
            Some(parent) => parent.is_mirrored,
            None => !plane.has_depth() && aim.x < 0.0,
        };
        let fan = Fan { from, aim, is_mirrored };
        let aim =
            fan.turned((spec.angle + spec.spin % 360.0 * f64::from(number)).to_radians(), plane);
        let aim = if plane == Plane::ThreeD && spec.pitch != 0.0 && !is_level {
            raised(aim, spec.pitch.to_radians())
        } else {
            aim
        };
        Fan { aim, ..fan }
    }

    /// Where the hazards start from. Those that fly share one scattered point.
    fn start(&mut self, emit: &Emit, is_from_the_fighter: bool) -> DVec3 {
        let (Emit { spec, hazard, .. }, plane) = (emit, self.terrain.cx.plane);
        let (origin, place) = (spec.origin, &spec.place);
        let scatter =
            if hazard.flight == Flight::Flies { self.scatter(place) } else { DVec3::ZERO };
        let shift = scatter + self.muzzle_offset(emit);
        if hazard.spec.on_floor {
            let center = self.point_on_the_floor(origin, place);
            let moved = (shift != DVec3::ZERO)
                .then(|| spot_near(center, shift.with_y(0.0), 0.0, &mut self.terrain));
            return moved.flatten().unwrap_or(center);
        }
        let from =
            self.point_in_the_air(origin, place, shift + plane.flatten(DVec3::Y * spec.height));
        let is_thrown =
            hazard.flight == Flight::Arcs && origin == Origin::Own && is_from_the_fighter;
        from + DVec3::Y * if is_thrown { self.body.altitude.drawn(plane) } else { 0.0 }
    }

    /// From the middle of the fighter to the muzzle, where the rig has put that or else where it rests.
    fn muzzle_offset(&mut self, Emit { spec, muzzle, .. }: &Emit) -> DVec3 {
        if spec.muzzle_path.is_empty() {
            return DVec3::ZERO;
        }
        let is_mirrored = self.body.facing.is_left && self.terrain.cx.plane == Plane::TopDown;
        let frame = Frame { is_mirrored, ..self.frame };
        let posed = self.terrain.world.muzzle(&spec.muzzle_path, frame);
        posed.or(muzzle.map(|it| frame.to_world(it))).map_or(DVec3::ZERO, |it| it - self.middle)
    }

    /// The path of hazard `index` of `fan`, with a further `turn` and a `scale` on its speed. A lob with no
    /// speed goes to its `landing`. One that needs a floor and finds none has no path.
    fn path(
        &mut self,
        emit: &Emit,
        fan: Fan,
        index: u32,
        [turn, scale]: [f64; 2],
        landing: Option<DVec3>,
    ) -> Option<Path> {
        let (Emit { spec, hazard, .. }, plane) = (emit, self.terrain.cx.plane);
        let mut way = fan.turned(share_of_fan(spec, index) + turn, plane);
        if (hazard.spec.on_floor || hazard.flight == Flight::Arcs) && !plane.has_depth() {
            way = fan.along_a_line(emit, index, way)?;
        }
        let scatter =
            if hazard.flight == Flight::Flies { DVec3::ZERO } else { self.scatter(&spec.place) };
        let offset = scatter
            + match (spec.spread > 0.0 || spec.count == 1, index) {
                (true, _) => way * spec.ring_radius,
                (false, 0) => DVec3::ZERO,
                (false, _) => plane.around(index - 1, spec.count - 1, spec.ring_radius),
            };
        let from = match hazard.flight {
            Flight::Arcs => {
                return self.arc(
                    hazard,
                    fan,
                    offset + way * hazard.spec.speed * scale * hazard.life,
                    landing,
                );
            }
            _ if hazard.spec.on_floor => spot_near(fan.from, offset, 0.0, &mut self.terrain)?,
            _ if offset == DVec3::ZERO || hazard.spec.at_wall == AtWall::Pass => fan.from + offset,
            _ => self.terrain.world.line_of_fire(fan.from, fan.from + offset),
        };
        Some(Path::new(
            from,
            if way.is_normalized() { way } else { fan.aim },
            scale,
            plane,
            fan.is_mirrored,
        ))
    }

    /// The line to the floor at `offset` from the `landing`, or else from where the fan starts.
    fn arc(
        &mut self,
        hazard: &Hazard,
        fan: Fan,
        offset: DVec3,
        landing: Option<DVec3>,
    ) -> Option<Path> {
        let plane = self.terrain.cx.plane;
        let center = landing.unwrap_or(plane.flatten(fan.from));
        let spot = match landing {
            Some(_) if offset == DVec3::ZERO => Some(center),
            _ if hazard.spec.at_wall == AtWall::Pass => self.terrain.floor_under(center + offset),
            _ => spot_near(center, offset, 0.0, &mut self.terrain),
        };
        // One that is thrown out over a pit comes down at the level of the fighter's feet.
        let feet = self.terrain.seen.position.y + self.terrain.cx.body.heights.min;
        let spot = spot.or(landing.is_none().then(|| (center + offset).with_y(feet)))?;
        let (way, distance) = (spot - fan.from).normalize_and_length();
        Some(Path::new(fan.from, way, distance, plane, fan.is_mirrored))
    }

    /// A random number of at most `most`, to either side of 0.
    fn jitter(&mut self, most: f64) -> f64 {
        if most > 0.0 { most * (2.0 * self.random.random::<f64>() - 1.0) } else { 0.0 }
    }
}

impl Fan {
    /// What stands for the `way` of hazard `index` on a side view's floor, which has only two ways. Spots
    /// are spread evenly over the fan's depth. Of those that go off in one way, only the first is needed.
    fn along_a_line(
        self,
        Emit { spec, hazard, .. }: &Emit,
        index: u32,
        way: DVec3,
    ) -> Option<DVec3> {
        let side = |way: DVec3| DVec3::X * way.x.signum();
        if spec.spread == 0.0 || spec.count == 1 {
            return Some(side(way));
        } else if hazard.flight != Flight::Flies && hazard.spec.length == 0.0 {
            let nearest = half_angle(spec).cos();
            let share = f64::from(index) / f64::from(spec.count - 1);
            return Some(side(self.aim) * (nearest + (1.0 - nearest) * share));
        }
        let is_taken =
            |earlier| side(self.turned(share_of_fan(spec, earlier), Plane::Side)) == side(way);
        (spec.speed_jitter > 0.0 || !(0..index).any(is_taken)).then_some(side(way))
    }

    fn turned(self, radians: f64, plane: Plane) -> DVec3 {
        // The plane itself mirrors a turn by the side that the aim is on.
        let is_flipped = self.is_mirrored != (!plane.has_depth() && self.aim.x.is_sign_negative());
        if radians == 0.0 {
            self.aim
        } else {
            plane.turn(self.aim, if is_flipped { -radians } else { radians })
        }
    }
}

/// `way`, tilted up by `radians`.
fn raised(way: DVec3, radians: f64) -> DVec3 {
    let tilted =
        glam::DVec2::from_angle(radians).rotate(glam::DVec2::new(ground(way).length(), way.y));
    lift(ground(way).normalize_or(glam::DVec2::X) * tilted.x, tilted.y)
}

fn half_angle(emit: &EmitSpec) -> f64 {
    (emit.spread / 2.0).min(180.0).to_radians()
}

/// The radians from the aim to hazard `index`. They go evenly from edge to edge, and a full circle has no edges.
fn share_of_fan(emit: &EmitSpec, index: u32) -> f64 {
    let (count, half_angle) = (emit.count, half_angle(emit));
    let gaps = if half_angle >= PI { count } else { count - 1 };
    let middle = if gaps == count { f64::from(gaps / 2) } else { f64::from(gaps) / 2.0 };
    (f64::from(index) - middle) * (2.0 * half_angle / f64::from(gaps.max(1)))
}
