//! Spacing: who stands too close to whom, and how a walker gets around them.

use glam::{DVec2, DVec3, IVec2};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Member;
use crate::space::ground;

/// The least width of a grid cell, in pixels.
const SMALLEST_CELL: f64 = 64.0;
/// The most neighbours that a fighter heeds, so that a heap costs no more for each than a ring.
const MOST_NEIGHBOURS: usize = 8;
/// The overlap at which a fighter no longer walks towards a neighbour at all.
const FIRM_OVERLAP: f64 = 0.1;
/// The overlap at which it is pushed away at full speed. The push begins at [`FIRM_OVERLAP`], so
/// that a packed crowd has a depth at which to stand still.
const DEEP_OVERLAP: f64 = 0.5;
/// The share of its walk towards a neighbour that a fighter turns into a step aside.
const SIDESTEP: f64 = 0.5;
const SLIDE_ROUNDS: usize = 2;
/// The share of its speed below which a fighter stands still, or a push would never quite end.
const CREEP: f64 = 0.02;
/// Radians between the directions in which successive members leave one spot.
const GOLDEN_ANGLE: f64 = 2.399_963;

/// Someone who stands too close.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Neighbour {
    /// The direction away from them, as a unit vector on the ground.
    pub away: DVec2,
    /// From 0 at just enough room to 1 on the same spot.
    pub overlap: f64,
}

/// Those that one fighter heeds.
pub type Neighbours = SmallVec<[Neighbour; MOST_NEIGHBOURS]>;

/// The room that a fighter takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Room {
    /// Pixels around its origin.
    pub radius: f64,
    /// Whether it is after a target. Those that are walk through those that are not, because a
    /// sleeper in a doorway would never give way.
    pub engaged: bool,
}

#[derive(Clone, Copy, Debug)]
struct Spot {
    member: Member,
    position: DVec3,
    room: Room,
}

/// Where everyone stands, on a grid over the ground.
#[derive(Debug, Default)]
pub struct Spacing {
    cells: FxHashMap<IVec2, Vec<Spot>>,
    /// By member.
    homes: Vec<Option<IVec2>>,
    largest_radius: f64,
}

impl Spacing {
    /// Notes that `member` stands at `position`, and takes `room`.
    pub fn place(&mut self, member: Member, position: DVec3, room: Room) {
        if room.radius > self.largest_radius {
            self.largest_radius = room.radius;
            self.rebuild();
        }
        let (spot, cell) = (Spot { member, position, room }, self.cell_of(ground(position)));
        if self.homes.get(member.0) != Some(&Some(cell)) {
            self.remove(member);
            self.insert(spot);
        } else if let Some(old) = self
            .cells
            .get_mut(&cell)
            .and_then(|spots| spots.iter_mut().find(|it| it.member == member))
        {
            *old = spot;
        }
    }

    /// Forgets `member`.
    pub fn remove(&mut self, member: Member) {
        let home = self.homes.get_mut(member.0).and_then(Option::take);
        if let Some(spots) = home.and_then(|home| self.cells.get_mut(&home)) {
            spots.retain(|spot| spot.member != member);
        }
    }

    /// Those whose room overlaps that of `member`, which takes `room` at `position`.
    pub fn neighbours(&self, member: Member, position: DVec3, room: Room) -> Neighbours {
        let Room { radius, engaged } = room;
        let reach = DVec2::splat(radius + self.largest_radius);
        let [first, last] = [-reach, reach].map(|corner| self.cell_of(ground(position) + corner));
        let cells =
            (first.x..=last.x).flat_map(|x| (first.y..=last.y).map(move |y| IVec2::new(x, y)));
        let mut found = Neighbours::new();
        for other in cells.filter_map(|cell| self.cells.get(&cell)).flatten() {
            let (offset, room) = (position - other.position, radius + other.room.radius);
            if offset.length_squared() < room * room
                && other.member != member
                && (other.room.engaged || !engaged)
            {
                let parting = || DVec2::from_angle(member.0 as f64 * GOLDEN_ANGLE);
                let away = ground(offset).try_normalize().unwrap_or_else(parting);
                found.push(Neighbour { away, overlap: 1.0 - offset.length() / room });
                if found.len() == MOST_NEIGHBOURS {
                    break;
                }
            }
        }
        found
    }

    /// A cell is wide enough for any search to span at most two of them each way.
    fn cell_of(&self, point: DVec2) -> IVec2 {
        (point / SMALLEST_CELL.max(self.largest_radius * 4.0)).floor().as_ivec2()
    }

    fn insert(&mut self, spot: Spot) {
        // Empty cells stay, for the next to pass that way, until they are most of the grid.
        if self.cells.len() > 4 * self.homes.len() + 1024 {
            self.cells.retain(|_, spots| !spots.is_empty());
        }
        let cell = self.cell_of(ground(spot.position));
        self.homes.resize(self.homes.len().max(spot.member.0 + 1), None);
        self.homes[spot.member.0] = Some(cell);
        self.cells.entry(cell).or_default().push(spot);
    }

    fn rebuild(&mut self) {
        std::mem::take(&mut self.cells).into_values().flatten().for_each(|spot| self.insert(spot));
    }
}

/// `walk`, bent around `neighbours` and pushed out of them, at no more than `speed`. A push alone
/// would not do: the ranks behind would press those in front into a heap.
pub(crate) fn keep_apart(mut walk: DVec2, speed: f64, neighbours: &[Neighbour]) -> DVec2 {
    let barred = |walk: DVec2, it: &Neighbour| {
        -walk.dot(it.away).min(0.0) * (it.overlap / FIRM_OVERLAP).min(1.0)
    };
    let mut ahead = neighbours.iter().filter(|it| barred(walk, it) > 0.0);
    // Right behind a single other, no side is the shorter way round, and it would stay there.
    if let (Some(only), None) = (ahead.next(), ahead.next()) {
        let aside = only.away.perp();
        walk += aside * walk.dot(aside).signum() * barred(walk, only) * SIDESTEP;
    }
    // Sliding past one neighbour may lead into another. A few rounds settle that.
    for neighbour in neighbours.iter().cycle().take(neighbours.len() * SLIDE_ROUNDS) {
        walk += neighbour.away * barred(walk, neighbour);
    }
    let depth = |it: &Neighbour| (it.overlap - FIRM_OVERLAP) / (DEEP_OVERLAP - FIRM_OVERLAP);
    let push: DVec2 = neighbours.iter().map(|it| it.away * depth(it).clamp(0.0, 1.0)).sum();
    let velocity = (walk + push * speed).clamp_length_max(speed);
    if velocity.length() < speed * CREEP { DVec2::ZERO } else { velocity }
}
