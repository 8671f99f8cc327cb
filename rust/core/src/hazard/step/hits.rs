//! Who a hazard hits along one stretch. It is swept, so that no speed carries it through a body.

use glam::DVec3;
use smallvec::{SmallVec, smallvec};

use super::Step;
use crate::damage::Hit;
use crate::definition::Role;
use crate::hazard::instance::{Instance, Status, arc_height, shape_at};
use crate::hazard::walls::Arrival;
use crate::math::{Bounds, Shape};
use crate::spec::{AtWall, Flight};
use crate::world::{Contact, ReceiverId, SPOT_HEIGHT, WALL_GAP, cover};

/// The most positions at which a long hazard is tested along one stretch.
const MOST_POSES: f64 = 64.0;
/// What stands for the fighter itself among those whom a hazard has hit.
const OWNER: ReceiverId = ReceiverId(i64::MIN);

type Shapes = SmallVec<[Shape; 2]>;

/// A receiver that a hazard touches, and the point of it that is nearest to the hazard.
type Victim = (Contact, DVec3);

impl Step<'_, '_> {
    /// Hits those whom `it` has touched since `start`.
    pub(super) fn find_hits(&mut self, it: &mut Instance, start: Arrival) {
        let (hazard, spec) = (self.hazard, &self.hazard.spec);
        if spec.length > 0.0 && !spec.sideways && spec.at_wall != AtWall::Pass {
            it.details().cut_length =
                spec.length - self.clear_length(it, it.position, it.flight_time());
        }
        let is_overhead = hazard.flight == Flight::Arcs
            && (it.is_hidden || arc_height(hazard, it.age) >= spec.hit_height);
        if spec.harmless || is_overhead {
            return;
        }
        let shapes = self.sweep(it, start);
        let victims = self.victims(it, &shapes, start.position);
        if victims.is_empty() {
            self.catch_owner(it, &shapes);
        } else if self.walls().has_slipped_through(it) {
            it.status = Status::Ended;
        } else if hazard.pierces() {
            victims.into_iter().for_each(|victim| self.hit(it, victim, start.position));
            self.catch_owner(it, &shapes);
        } else if hazard.flight == Flight::Stays {
            it.status = if hazard.needs_outcome() { Status::Struck } else { Status::Ended };
            victims.into_iter().for_each(|victim| self.hit(it, victim, start.position));
            if it.status == Status::Ended {
                self.output.show_impact(&self.source.attack, it.shape(hazard, self.tick.plane));
            }
        } else {
            self.hit_the_first(it, &victims, start);
        }
    }

    /// The blast of a hazard that lands, or that has no life beyond its warning.
    pub(super) fn go_off(&mut self, it: &mut Instance) {
        let hazard = self.hazard;
        let shape = it.shape(hazard, self.tick.plane);
        if !hazard.is_a_blast() || hazard.spec.harmless {
            return;
        }
        if hazard.flight == Flight::Arcs {
            let center = shape.origin();
            let victims = self.victims(it, &[shape], center);
            if hazard.needs_outcome() && !victims.is_empty() {
                it.status = Status::Struck;
            }
            victims.into_iter().for_each(|victim| self.hit(it, victim, center));
            self.catch_owner(it, &[shape]);
        }
        if it.status == Status::Live {
            self.output.show_impact(&self.source.attack, shape);
        }
    }

    /// Stops `it` at the first of `victims` on its way from `start`, to wait for the outcome.
    fn hit_the_first(&mut self, it: &mut Instance, victims: &[Victim], start: Arrival) {
        let (way, length) = (it.position - start.position).normalize_and_length();
        let along = |(victim, _): &Victim| (victim.position - start.position).dot(way);
        let Some(first) = victims.iter().min_by(|a, b| along(a).total_cmp(&along(b))) else {
            return;
        };
        it.status = Status::Struck;
        self.hit(it, *first, start.position);
        if length > 0.0 {
            let share = (along(first) / length).clamp(0.0, 1.0);
            it.age = start.age + (it.age - start.age) * share;
            let height = start.position.y + (it.position.y - start.position.y) * share;
            let position = it.path.at(&self.hazard.trajectory, it.age);
            it.position =
                if self.hazard.spec.on_floor { position.with_y(height) } else { position };
        }
    }

    /// Queues the hit of `it`, which has come from `from`.
    fn hit(&mut self, it: &mut Instance, (victim, point): Victim, from: DVec3) {
        let (hazard, plane) = (self.hazard, self.tick.plane);
        let way = plane
            .flatten(it.position - from)
            .try_normalize()
            .filter(|_| hazard.spec.thickness == 0.0);
        // The origin of a moving hazard's hit is behind it, so that it pushes along its flight.
        let behind = |way: DVec3| {
            victim.position - way * hazard.radius_at(it.age).max((victim.position - from).dot(way))
        };
        let (origin, ahead) =
            way.map_or((plane.flatten(it.position), self.tick.ahead), |way| (behind(way), way));
        let hit =
            Hit::on(victim, &self.source.attack, &hazard.on_hit, self.tick.traits, origin, ahead);
        self.output.undelivered.push_back(Hit {
            point,
            swing_id: it.swing_id,
            hazard: Some(it.id),
            is_reflected: hazard.role == Role::Reflection,
            ..hit
        });
        self.remember(it, victim.receiver);
    }

    fn remember(&mut self, it: &Instance, receiver: ReceiverId) {
        let hazard = self.hazard;
        if hazard.spec.rehit_interval > 0.0 && hazard.pierces() {
            self.output.resting.push(((self.source.clone(), receiver), hazard.spec.rehit_interval));
        } else {
            // The others of its volley may be a tick behind it.
            let left = hazard.life - it.age + 2.0 * self.tick.delta;
            // One that stops for each outcome falls behind, and must not forget those before.
            let earlier =
                self.output.passed.iter_mut().filter(|((volley, _), _)| *volley == it.volley);
            earlier.for_each(|(_, own)| *own = own.max(left));
            self.output.passed.push(((it.volley, receiver), left));
        }
    }

    /// The shapes that cover all that `it` has passed through since `start`.
    fn sweep(&mut self, it: &Instance, start: Arrival) -> Shapes {
        let (hazard, plane, age) = (self.hazard, self.tick.plane, it.flight_time());
        let then = shape_at(hazard, &it.path, start.position, start.age, hazard.spec.length, plane);
        let now = it.shape(hazard, plane);
        let radii = [start.age, age].map(|age| hazard.radius_at(age));
        let radius = radii[0].max(radii[1]);
        if hazard.spec.thickness > 0.0 {
            return self.ring_probes([start.position, it.position], radii);
        } else if hazard.spec.length == 0.0 {
            return smallvec![Shape::Capsule { from: then.origin(), to: now.origin(), radius }];
        }
        // Neither end moves by more than its width between two poses.
        let whole = shape_at(hazard, &it.path, it.position, age, hazard.spec.length, plane);
        let moved = then.origin().distance(whole.origin()).max(then.end().distance(whole.end()));
        let count = (moved / (2.0 * radius)).ceil().clamp(1.0, MOST_POSES);
        let pose = |index: u32| {
            let share = f64::from(index) / count;
            let (position, age) =
                (start.position.lerp(it.position, share), start.age + (age - start.age) * share);
            shape_at(hazard, &it.path, position, age, self.clear_length(it, position, age), plane)
        };
        // One that stops for each outcome may not have done with the place where it stopped.
        (u32::from(hazard.pierces())..count as u32).map(pose).chain([now]).collect()
    }

    /// How much of its length is short of any wall, when `it` is at `position` and `age`.
    fn clear_length(&mut self, it: &Instance, position: DVec3, age: f64) -> f64 {
        let spec = &self.hazard.spec;
        if spec.sideways || spec.at_wall == AtWall::Pass {
            return spec.length;
        }
        let (from, heading) =
            (self.raised(position), it.path.direction(&self.hazard.trajectory, age));
        self.tick.world.line_of_fire(from, from + heading * spec.length).distance(from)
    }

    /// The parts of a ring's band that are nearest to each receiver about, as it has gone between two
    /// `centers` and two `radii`. In 3D the ring lies level, so that it can be jumped.
    fn ring_probes(&mut self, centers: [DVec3; 2], radii: [f64; 2]) -> Shapes {
        let (plane, outer) = (self.tick.plane, radii[0].max(radii[1]));
        let radius = self.hazard.spec.thickness.min(outer) / 2.0;
        let reach = plane.from_screen(glam::DVec2::splat(outer)).abs().max(DVec3::splat(radius));
        let region = Bounds {
            min: centers[0].min(centers[1]) - reach,
            max: centers[0].max(centers[1]) + reach,
        };
        let mut boxes = self.tick.world.receiver_bounds(self.hazard.on_hit.mask, region);
        boxes.extend(
            self.tick
                .owner
                .filter(|_| self.hazard.spec.hurts_owner)
                .map(|it| Bounds::between(it.feet, it.feet)),
        );
        let points = boxes.into_iter().flat_map(|it| {
            let (center, middle) = (centers[1], it.middle());
            let farthest = DVec3::select(center.cmplt(middle), it.max, it.min);
            [center.max(it.min).min(it.max), middle, farthest]
        });
        let probe = |point: DVec3| {
            let way =
                plane.from_screen(plane.to_screen(point - centers[1]).normalize_or(glam::DVec2::X));
            let [from, to] = [0, 1].map(|it| centers[it] + way * (radii[it] - radius).max(0.0));
            Shape::Capsule { from, to, radius }
        };
        points.map(probe).collect()
    }

    /// The receivers in `shapes` that `it` may hit, on its way from `from`.
    fn victims(&mut self, it: &Instance, shapes: &[Shape], from: DVec3) -> SmallVec<[Victim; 2]> {
        let (hazard, mut victims) = (self.hazard, SmallVec::<[Victim; 2]>::new());
        let is_reflected = hazard.role == Role::Reflection;
        for &shape in shapes {
            let Shape::Capsule { from: start, to: end, radius } = shape else { continue };
            let contacts = match is_reflected {
                true => self.tick.world.team_in(shape),
                false
                    if self.receivers.are_in(
                        Bounds::between(start, end).grown(radius),
                        hazard.on_hit.mask,
                        self.tick.world,
                    ) =>
                {
                    self.tick.world.overlaps_shape(hazard.on_hit.mask, shape)
                }
                false => continue,
            };
            for contact in contacts {
                let is_known = victims.iter().any(|(it, _)| it.receiver == contact.receiver);
                if is_known || self.output.spares(contact.receiver, hazard, it.volley) {
                    continue;
                }
                let nearest = shape.nearest_on_axis(contact.position);
                // One that has just met a wall must not be taken to be beyond it.
                let source = match hazard.spec.thickness > 0.0 {
                    true => it.position,
                    false if start == end => from.with_y(start.y),
                    false => nearest.move_towards(
                        end - (end - start).normalize() * WALL_GAP,
                        (WALL_GAP - nearest.distance(end)).max(0.0),
                    ),
                };
                let (source, contact) = (
                    self.raised(source),
                    Contact { ally: contact.ally && !is_reflected, ..contact },
                );
                let is_spared = match hazard.spec.at_wall {
                    AtWall::Pass => contact.ally && !self.tick.traits.friendly_fire,
                    _ => cover::is_spared(contact, source, self.tick.traits, self.tick.world),
                };
                // A shot flies at the middle of a body, which may be drawn above its origin.
                let body = (self.tick.traits.lane_depth > 0.0)
                    .then(|| Some(self.tick.world.bounds_of(contact.receiver)?.middle()))
                    .flatten();
                let mut places = body.into_iter().chain([contact.position]);
                if !is_spared
                    && places
                        .any(|it| self.tick.traits.shares_a_lane(self.tick.plane, it - nearest))
                {
                    victims.push((contact, self.tick.world.nearest_point_of(contact, nearest)));
                }
            }
        }
        victims
    }

    /// `point`, raised so that the floor is not in the way of a hazard that is on it or lands on it.
    fn raised(&self, point: DVec3) -> DVec3 {
        let is_low = self.hazard.spec.on_floor || self.hazard.flight == Flight::Arcs;
        if is_low {
            self.tick.plane.flatten(point + DVec3::Y * SPOT_HEIGHT * self.tick.size)
        } else {
            point
        }
    }

    /// Hits the fighter itself, if `it` is meant to and is in `shapes`.
    fn catch_owner(&mut self, it: &mut Instance, shapes: &[Shape]) {
        let (hazard, plane) = (self.hazard, self.tick.plane);
        let Some(owner) = self.tick.owner.filter(|_| hazard.spec.hurts_owner) else { return };
        let touches = |shape: &Shape| match hazard.is_trap() {
            true => shape.origin().distance(owner.feet) <= hazard.radius_at(it.age) + owner.radius,
            false => shape.distance_to(owner, plane) <= 0.0,
        };
        if !shapes.iter().any(touches) {
            return it.details().has_left_owner = true;
        }
        let is_leaving = (hazard.flight == Flight::Flies
            || arc_height(hazard, it.age) > 0.0
            || hazard.spec.always_pierces())
            && !it.details().has_left_owner;
        // It is caught by one trap at a time.
        if is_leaving
            || (hazard.is_trap() && !self.requests.own_hits.is_empty())
            || self.output.spares(OWNER, hazard, it.volley)
        {
            return;
        }
        self.remember(it, OWNER);
        self.requests.own_hits.push(self.source.clone());
        if !hazard.pierces() {
            self.output.show_impact(&self.source.attack, it.shape(hazard, plane));
            it.status = Status::Ended;
        }
    }
}
