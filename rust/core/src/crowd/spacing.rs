//! Spacing: who stands too close to whom, and how a walker gets around them.

use glam::{DVec2, DVec3, IVec2};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Member;
use crate::math::ground;

/// The most pixels of `spacing`.
pub const MAX_SPACING: f64 = 1000.0;

/// The least width of a grid cell, in pixels.
const SMALLEST_CELL: f64 = 64.0;
/// The most neighbours that a fighter avoids, so that a dense heap costs no more for each fighter.
const MOST_NEIGHBOURS: usize = 8;
/// The overlap at which a fighter no longer walks towards a neighbour at all.
const FIRM_OVERLAP: f64 = 0.1;
/// The overlap at which it is pushed away at full speed. The push begins at [`FIRM_OVERLAP`], so
/// that a packed crowd has a depth at which to stand still.
const DEEP_OVERLAP: f64 = 0.5;
/// The share of its walk towards a neighbour that a fighter turns into a step aside.
const SIDESTEP: f64 = 0.5;
const SLIDE_ROUNDS: usize = 2;
/// The share of its speed below which a fighter stands still. Otherwise a push would never end.
const CREEP: f64 = 0.02;
/// Radians between the directions in which successive members leave one spot.
const GOLDEN_ANGLE: f64 = 2.399_963;

/// A fighter that stands too close.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Neighbour {
    /// The direction away from them, as a unit vector on the ground.
    pub away: DVec2,
    /// From 0 at just enough room to 1 on the same spot.
    pub overlap: f64,
}

/// The neighbours that one fighter avoids.
pub type Neighbours = SmallVec<[Neighbour; MOST_NEIGHBOURS]>;

/// The room that a fighter takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Room {
    /// Pixels around its origin.
    pub radius: f64,
    /// Whether the fighter has aggro. Fighters with aggro walk through those without, because a
    /// sleeper in a doorway would never give way.
    pub engaged: bool,
}

impl Room {
    pub(crate) fn grown(self, margin: f64) -> Self {
        Self { radius: self.radius + margin, ..self }
    }

    pub(crate) fn scaled(self, scale: f64) -> Self {
        Self { radius: self.radius * scale, ..self }
    }
}

#[derive(Clone, Copy, Debug)]
struct Spot {
    position: DVec3,
    room: Room,
    /// Its grid and its cell.
    home: (usize, IVec2),
}

/// Where everyone stands, on grids over the ground. Each has cells twice as wide as the one before,
/// for larger rooms, so that one giant does not make the cells of a swarm coarse.
#[derive(Clone, Debug, Default)]
pub struct Spacing {
    grids: Vec<Grid>,
    /// By member.
    spots: Vec<Option<Spot>>,
}

#[derive(Clone, Debug)]
struct Grid {
    /// No room in it has a radius of more than a quarter of this.
    cell_size: f64,
    cells: FxHashMap<IVec2, SmallVec<[Member; 2]>>,
    count: usize,
}

impl Spacing {
    /// Notes that `member` stands at `position`, and takes `room`.
    pub fn place(&mut self, member: Member, position: DVec3, room: Room) {
        let level = self.level_for(room);
        let cell = self.grids[level].cell_of(ground(position));
        self.spots.resize(self.spots.len().max(member.0 + 1), None);
        if self.spots[member.0].is_none_or(|it| it.home != (level, cell)) {
            self.remove(member);
            self.grids[level].insert(cell, member);
        }
        self.spots[member.0] = Some(Spot { position, room, home: (level, cell) });
    }

    /// Forgets `member`.
    pub fn remove(&mut self, member: Member) {
        let Some(spot) = self.spots.get_mut(member.0).and_then(Option::take) else { return };
        let (level, cell) = spot.home;
        let grid = &mut self.grids[level];
        grid.count -= 1;
        grid.cells.entry(cell).or_default().retain(|it| *it != member);
    }

    /// Those whose room overlaps that of `member`, which takes `room` at `position`.
    pub fn neighbours(&self, member: Member, position: DVec3, room: Room) -> Neighbours {
        let grids = self.grids.iter().filter(|grid| grid.count > 0);
        let near = grids.flat_map(|grid| grid.around(ground(position), room.radius));
        let others = near.filter(|it| **it != member).filter_map(|it| self.spots[it.0].as_ref());
        let neighbours = others.filter_map(|other| {
            let (offset, reach) = (position - other.position, room.radius + other.room.radius);
            let is_avoided =
                offset.length_squared() < reach * reach && (other.room.engaged || !room.engaged);
            is_avoided.then(|| {
                let parting = || DVec2::from_angle(member.0 as f64 * GOLDEN_ANGLE);
                let away = ground(offset).try_normalize().unwrap_or_else(parting);
                Neighbour { away, overlap: 1.0 - offset.length() / reach }
            })
        });
        neighbours.take(MOST_NEIGHBOURS).collect()
    }

    /// The finest grid that has cells large enough for `room`.
    fn level_for(&mut self, room: Room) -> usize {
        let fits = |grid: &Grid| room.radius * 4.0 <= grid.cell_size;
        while !self.grids.last().is_some_and(fits) {
            let cell_size = self.grids.last().map_or(SMALLEST_CELL, |grid| grid.cell_size * 2.0);
            self.grids.push(Grid { cell_size, cells: FxHashMap::default(), count: 0 });
        }
        self.grids.partition_point(|grid| !fits(grid))
    }
}

impl Grid {
    fn cell_of(&self, point: DVec2) -> IVec2 {
        (point / self.cell_size).floor().as_ivec2()
    }

    fn insert(&mut self, cell: IVec2, member: Member) {
        // Empty cells stay, for the next to pass that way, until they are most of the grid.
        if self.cells.len() > 4 * self.count + 1024 {
            self.cells.retain(|_, members| !members.is_empty());
        }
        self.count += 1;
        self.cells.entry(cell).or_default().push(member);
    }

    /// At least those whose rooms come within `radius` of `center`.
    fn around(&self, center: DVec2, radius: f64) -> impl Iterator<Item = &Member> {
        let reach = DVec2::splat(radius.min(MAX_SPACING) + self.cell_size / 4.0);
        let [first, last] = [-reach, reach].map(|corner| self.cell_of(center + corner));
        let cells =
            (first.x..=last.x).flat_map(move |x| (first.y..=last.y).map(move |y| IVec2::new(x, y)));
        cells.filter_map(|cell| self.cells.get(&cell)).flatten()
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
