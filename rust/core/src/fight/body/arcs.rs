//! Works out a jump, a hop or a bounce, and tests its whole way before the fighter leaves the floor.

use glam::{DVec2, DVec3};

use super::jump::{Jump, JumpKind};
use super::scout::{FLOOR_NORMAL, Floor, Scout};
use crate::math::{ground, lift};

/// The body sizes by which a jump clears its floors if it can, and by which it may exceed `jump_height`
/// to get onto a step of just that height.
const CLEARANCE: f64 = 0.5;
const EXCESS: f64 = 1.0 / 6.0;
/// The cells that a jump may be longer than the fighter walks in its time. It starts and ends on
/// the floor, some way from the edges of the gap.
const SLACK: f64 = 3.0;
/// The body sizes a second at which a drop through a platform starts.
const DROP_SPEED: f64 = 4.0;
/// The straight pieces in which the rise of an arc is tested, and its fall too.
const PIECES: u32 = 4;
/// The most pieces of a bounce that are followed.
const MOST_PIECES: u32 = 8 * PIECES;

impl Scout<'_> {
    /// The most pixels along the ground that a jump covers, to a floor that is `rise` higher.
    pub fn jump_reach(&self, rise: f64) -> f64 {
        let apex = self.highest_apex();
        self.cx.jump_speed() * (self.time_to_fall(apex) + self.time_to_fall(apex - rise))
            + SLACK * self.cell()
    }

    /// A jump or a drop from `from` to `floor` that the fighter can make. One along a link of the
    /// level's navigation may be of any length.
    pub fn jump_to(&mut self, from: DVec3, floor: &Floor, is_a_link: bool) -> Option<Jump> {
        let (to, gravity) = (self.standing_on(floor), self.cx.traits.gravity);
        let (length, rise) = (ground(to - from).length(), to.y - from.y);
        let (highest, skin) = (self.highest_apex(), self.skin());
        // A platform may move away, or turn and come up, while the fighter is in the air.
        let moved = floor.velocity.unwrap_or_default() * 2.0 * self.time_to_fall(highest);
        let (farthest, top) = (ground(to + moved - from).length(), rise + moved.y.abs());
        let is_in_reach = is_a_link || length.max(farthest) <= self.jump_reach(top);
        if top > self.cx.jump_height() + skin || !is_in_reach {
            return None;
        }
        if let Some(drop) = (rise < -self.cell()).then(|| self.drop_to(from, floor)).flatten() {
            return Some(drop);
        }
        // It prefers the arc that it covers at its walking speed.
        let lowest = (top.max(0.0) + CLEARANCE * self.cx.size()).min(highest);
        let time = (length / self.cx.jump_speed()).max(f64::EPSILON);
        let even = (rise / time + gravity * time / 2.0).max(0.0).powi(2) / (2.0 * gravity);
        let over = rise + gravity * time * time / 8.0;
        let arcs = [(even, false), (over, true), (highest, false), (lowest, false), (lowest, true)];
        let arcs = arcs.map(|(apex, rises_first)| (apex.max(lowest).min(highest), rises_first));
        (0..arcs.len()).filter(|it| !arcs[..*it].contains(&arcs[*it])).find_map(|index| {
            let jump = self.arc(from, floor, arcs[index])?;
            let [start, end, _] = jump.times;
            let reach = self.cx.jump_speed() * (end - start) + SLACK * self.cell();
            ((is_a_link || length <= reach) && self.is_clear(from, &jump)).then_some(jump)
        })
    }

    /// A hop of `height` and of up to `step`, or a lower or shorter one if that is in the way. It ends
    /// on a floor from which the fighter could hop back. One that `is_on_a_path` lands on no platform above that.
    pub fn hop(
        &mut self,
        from: DVec3,
        step: DVec2,
        height: f64,
        is_on_a_path: bool,
    ) -> Option<Jump> {
        let (feet, step) = (from.y + self.cx.body.heights.min, lift(step, 0.0));
        if !self.cx.plane.has_height() {
            return self.top_down_hop(from, step, height);
        }
        let lowest = if self.cx.traits.walks_off_ledges { f64::MIN } else { feet - height };
        // A hop that is a quarter as high is half as long, and so as fast.
        let sizes = [1.0, 0.5, 0.25, 0.125].into_iter();
        let mut sizes =
            sizes.flat_map(|size| [1.0, 0.75, 0.5, 0.25].map(|share| (size * share, size * size)));
        sizes.find_map(|(share, lower)| {
            let top = (from + step * share).with_y(feet + height - self.skin());
            let mut floors = self.may_go_to(top).then(|| self.floors(top, feet + self.cell()))?;
            floors.retain(|it| !(is_on_a_path && it.is_one_way && it.point.y > feet + self.cell()));
            floors.sort_by(|a, b| (a.point.y - feet).abs().total_cmp(&(b.point.y - feet).abs()));
            let length = step.length() * share;
            floors.iter().filter(|it| it.point.y + length * it.slope >= lowest).find_map(|floor| {
                let jump = self.arc(from, floor, (height * lower, false))?;
                (self.is_roomy(floor) && self.is_clear(from, &jump)).then_some(jump)
            })
        })
    }

    /// A hop of `height` and `step`, which rebounds from a wall that it meets while it rises, and drops
    /// down one that it meets while it falls. There is none if it would end in a pit.
    pub fn bounce(&mut self, from: DVec3, step: DVec2, height: f64) -> Option<Jump> {
        let (plane, gravity, half) =
            (self.cx.plane, self.cx.traits.gravity, self.time_to_fall(height));
        let (piece, velocity) = (half / f64::from(PIECES), lift(step, gravity * half * half * 2.0));
        let (mut here, mut velocity, mut time) = (from, velocity / (2.0 * half), 0.0);
        let (speed, climb) = (ground(velocity).length(), velocity.y);
        let (mut rebound, mut stop) = (None, None);
        for _ in 0..MOST_PIECES {
            let piece = if plane.has_height() { piece } else { piece.min(2.0 * half - time) };
            let next = plane.flatten(here + (velocity - DVec3::Y * gravity * piece / 2.0) * piece);
            let (reached, normal) = self.first_bump(here, next);
            let spent = if normal.is_some() { piece * reached } else { piece };
            (here, time) = (here.lerp(next, reached), time + spent);
            velocity.y -= gravity * spent;
            let has_landed = match plane.has_height() {
                true => velocity.y < 0.0 && normal.is_some_and(|it| it.y >= FLOOR_NORMAL),
                false => time >= 2.0 * half - f64::EPSILON.sqrt(),
            };
            if has_landed {
                let times = [0.0, stop.unwrap_or(time), time];
                let jump = Jump { rebound, times, speed, climb, ..Jump::between(from, here) };
                return self.with_safe_landing(jump, height);
            }
            let Some(normal) = normal else { continue };
            // The next piece starts clear of what this one has met.
            here += plane.flatten(normal) * self.skin();
            if normal.y < -FLOOR_NORMAL {
                velocity.y = velocity.y.min(0.0);
            } else if velocity.y > 0.0 && rebound.is_none() {
                rebound = Some((here, time));
                velocity = velocity.reflect(normal.with_y(0.0).normalize_or_zero());
            } else {
                (stop, velocity) = (stop.or(Some(time)), DVec3::Y * velocity.y);
            }
        }
        None
    }

    /// The share of the way that is free, and the normal of the wall or the arena's edge that ends it.
    fn first_bump(&mut self, from: DVec3, to: DVec3) -> (f64, Option<DVec3>) {
        let wall = self.obstacle(from, to).map(|it| (it.distance / from.distance(to), it.normal));
        let edge = self.bounds.and_then(|bounds| {
            let back = ground(bounds.confine(to, self.cx.body.radius) - to);
            let outwards = -ground(to - from).dot(back.try_normalize()?);
            let share = (1.0 - back.length() / outwards).max(0.0);
            (outwards > 0.0).then(|| (share, lift(back.normalize(), 0.0)))
        });
        let first = wall.into_iter().chain(edge).min_by(|a, b| a.0.total_cmp(&b.0));
        first.map_or((1.0, None), |(share, normal)| (share, Some(normal)))
    }

    fn with_safe_landing(&mut self, jump: Jump, height: f64) -> Option<Jump> {
        let leash = self.cx.traits.leash_radius;
        if leash > 0.0 && ground(jump.to - self.home).length() > leash {
            return None;
        }
        if !self.cx.plane.has_height() {
            return Some(jump);
        }
        let floor = self.floor_under(jump.to + self.cx.eye())?;
        let is_underfoot = jump.to.y - self.standing_on(&floor).y <= self.cell();
        let can_return = self.cx.traits.walks_off_ledges || jump.from.y - jump.to.y <= height;
        (is_underfoot && can_return && self.is_roomy(&floor))
            .then_some(Jump { drift: floor.velocity, ..jump })
    }

    /// Whether `floor` is a safe place to land. One that moves may turn meanwhile, so its edges are not.
    fn is_roomy(&mut self, floor: &Floor) -> bool {
        let (plane, above) = (self.cx.plane, floor.point + DVec3::Y * self.cell());
        let count = if plane.has_depth() { 4 } else { 2 };
        floor.velocity.is_none()
            || (0..count).all(|side| {
                let beside = self.floor_under(above + plane.around(side, count, self.cell()));
                beside.is_some_and(|it| (it.point.y - floor.point.y).abs() <= self.cell())
            })
    }

    fn top_down_hop(&mut self, from: DVec3, step: DVec3, height: f64) -> Option<Jump> {
        let (free, _) = self.first_bump(from, from + step);
        let shares = [1.0, 0.75, 0.5, 0.25].into_iter().map(|share| share * free);
        let mut ends = shares.filter(|it| *it >= 0.125).map(|share| from + step * share);
        let point = ends.find(|it| self.may_go_to(*it))?;
        let floor = Floor { point, velocity: None, slope: 0.0, is_one_way: false };
        self.arc(from, &floor, (height, false))
    }

    /// Walks over the ledge and falls, or drops through the platform.
    fn drop_to(&mut self, from: DVec3, floor: &Floor) -> Option<Jump> {
        let to = self.standing_on(floor);
        let (length, fall) = (ground(to - from).length(), self.time_to_fall(from.y - to.y));
        let speed = self.cx.jump_speed();
        let times = [0.0, length / speed, length / speed + fall];
        let jump = Jump { times, speed, drift: floor.velocity, ..Jump::between(from, to) };
        if length <= self.cell() {
            let is_one_way = self.floor_under(from + self.cx.eye()).is_some_and(|it| it.is_one_way);
            let inside = to.with_y(from.y - self.cx.body.heights.length() / 2.0);
            let is_clear = is_one_way && self.lands(inside.max(to), to, to);
            let climb = -DROP_SPEED * self.cx.size();
            return is_clear.then_some(Jump { kind: JumpKind::Through, climb, ..jump });
        }
        let edge = to.with_y(from.y);
        let is_clear = length <= (SLACK + 0.5) * self.cell()
            && self.obstacle(from, edge).is_none()
            && self.lands(edge, to, to);
        is_clear.then_some(Jump { kind: JumpKind::OffALedge, ..jump })
    }

    /// The arc to `floor` that peaks `apex` above `from`. One that `rises_first` goes straight up until
    /// it is above that floor, as it has to beside a wall.
    fn arc(&self, from: DVec3, floor: &Floor, (apex, rises_first): (f64, bool)) -> Option<Jump> {
        let to = self.cx.plane.flatten(self.standing_on(floor));
        let rise = to.y - from.y;
        let (up, down) = (self.time_to_fall(apex), self.time_to_fall(apex - rise));
        let start = if rises_first { up - down } else { 0.0 };
        (apex > rise && (rise > 0.0 || !rises_first)).then(|| Jump {
            drift: floor.velocity,
            times: [start, up + down, up + down],
            speed: ground(to - from).length() / (up + down - start),
            climb: self.cx.traits.gravity * up,
            ..Jump::between(from, to)
        })
    }

    fn is_clear(&mut self, from: DVec3, jump: &Jump) -> bool {
        let (gravity, [start, _, end]) = (self.cx.traits.gravity, jump.times);
        let peak = jump.climb / gravity;
        let at = |time: f64| {
            let along = from.lerp(jump.to, ((time - start) / (end - start)).max(0.0));
            along.with_y(from.y + (jump.climb - gravity * time / 2.0) * time)
        };
        let time_of = |piece: u32| match f64::from(piece) / f64::from(PIECES) {
            share @ ..=1.0 => start + (peak - start) * share,
            share => peak + (end - peak) * (share - 1.0),
        };
        // A floor that cannot be stood on fails on the last piece, so that comes first.
        let pieces = (0..2 * PIECES).rev().map(|it| [at(time_of(it)), at(time_of(it + 1))]);
        pieces.chain([[from, at(start)]]).all(|[a, b]| self.lands(a, b, jump.to))
    }

    /// Whether the body gets from one place to another, or else meets only the floor at `landing`.
    fn lands(&mut self, from: DVec3, to: DVec3, landing: DVec3) -> bool {
        self.obstacle(from, to).is_none_or(|it| {
            let gap = from.move_towards(to, it.distance) - landing;
            it.normal.y >= FLOOR_NORMAL && gap.abs().max_element() <= self.cell()
        })
    }

    fn highest_apex(&self) -> f64 {
        self.cx.jump_height() + EXCESS * self.cx.size()
    }

    fn time_to_fall(&self, height: f64) -> f64 {
        (2.0 * height.max(0.0) / self.cx.traits.gravity).sqrt()
    }
}

impl Jump {
    fn between(from: DVec3, to: DVec3) -> Self {
        Self {
            kind: JumpKind::Up,
            from,
            to,
            drift: None,
            rebound: None,
            times: [0.0; 3],
            speed: 0.0,
            climb: 0.0,
            elapsed: 0.0,
            expected: from,
        }
    }
}
