//! A* over the level as the host's physics shows it, so that any level works with nothing baked.
//!
//! The places are on a grid: floors for a walker, and the open air for a flyer. A move is tested only
//! when the search is about to use it, and the search can stop and go on after any move.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use glam::{DVec3, FloatExt, IVec3, ivec3};
use rustc_hash::{FxHashMap, FxHashSet};

use super::scout::{Floor, Floors, STEEPEST_SLOPE, Scout};
use crate::math::{Plane, ground};

/// How much the distance to the goal counts against the way so far. Above 1, the search is quicker
/// and its path may be a little longer.
const GREED: f64 = 1.4;
/// The cells of walking that a jump costs on top of its length.
const JUMP_COST: f64 = 4.0;
/// The cells within which a higher floor is jumped to from anywhere, and the most for any jump.
const NEAR_JUMP: i32 = 3;
const FARTHEST_JUMP: i32 = 64;
/// How many cells of one floor a jump may aim for, from its near edge.
const LANDING_CELLS: u32 = 4;

/// The farthest cell in which a search starts, so that no cell's number overflows.
const FARTHEST_CELL: f64 = 1e9;
/// The share of a cell by which the grid is shifted, so that its lines do not lie on the edges of tiles.
const GRID_OFFSET: f64 = 0.37;

/// One stretch of a path. It ends at `to`, which moves at `drift`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    pub kind: StepKind,
    pub to: DVec3,
    pub drift: Option<DVec3>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepKind {
    Walk,
    Jump,
    /// A jump along a link of the level's navigation.
    Link,
}

/// A step that the search took to be possible, and that the fighter could not take from `from`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Failure {
    pub from: DVec3,
    pub step: Step,
}

/// A place, and the move that leads to it.
#[derive(Clone, Copy, Debug)]
struct Node {
    cell: IVec3,
    floor: Floor,
    parent: Option<usize>,
    kind: StepKind,
    cost: f64,
    /// Whether the fighter could come back up every drop on the way here.
    can_return: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Search {
    start: DVec3,
    goal: DVec3,
    /// The shares of a cell by which the grid is shifted.
    offset: DVec3,
    nodes: Vec<Node>,
    /// Each with its estimate, whose bits are in order as it is never negative.
    open: BinaryHeap<Reverse<(u64, usize)>>,
    closed: FxHashSet<IVec3>,
    columns: FxHashMap<IVec3, Floors>,
    /// The node that is nearest to the goal so far.
    best: Option<usize>,
    is_complete: bool,
}

impl Search {
    /// A search between two places of the fighter's origin. A flyer's grid that `is_shifted` by half a
    /// cell finds the shafts that lie between the lines of the other.
    pub fn new(from: DVec3, goal: DVec3, is_shifted: bool, scout: &mut Scout) -> Self {
        // A flyer's grid runs through its goal, which may be in a tunnel.
        let height = if scout.cx.flies() { (goal.y / scout.cell()).fract() } else { GRID_OFFSET };
        let across = GRID_OFFSET + if is_shifted && scout.cx.flies() { 0.5 } else { 0.0 };
        let offset = DVec3::new(across, height, across);
        let mut search = Self { start: from, goal, offset, ..Self::default() };
        let (size, feet) = (scout.cell(), from.y + scout.cx.body.heights.min);
        let nearest = scout.cx.plane.flatten(from / size - offset).round();
        let nearest = nearest.clamp_length_max(FARTHEST_CELL).as_ivec3();
        // The fighter may overhang an edge, or stand too near a wall for the nearest cell.
        let around = directions(scout).flat_map(|way| [nearest + way, nearest + way * 2]);
        let cells = Vec::from_iter([nearest].into_iter().chain(around));
        // Searches share a grid where they can, so that the host can recall its answers.
        if scout.cx.flies()
            && cells.iter().all(|it| scout.obstacle(from, search.place_of(*it, scout)).is_some())
        {
            search.offset = from / size - nearest.as_dvec3();
        }
        for cell in cells {
            let floor = match scout.cx.flies() {
                true => Some(search.in_the_air(cell, scout)),
                false => search.level_floor(cell, feet, scout),
            };
            let Some(floor) = floor else { continue };
            let (cost, kind) = (2.0 * from.distance(scout.standing_on(&floor)), StepKind::Walk);
            search.add(Node { cell, floor, parent: None, kind, cost, can_return: true }, scout);
        }
        search
    }

    /// Goes on until `scout` has asked `probes` questions in all, and returns whether the search is over.
    pub fn run(&mut self, probes: u32, failures: &[Failure], scout: &mut Scout) -> bool {
        while scout.probes < probes {
            let Some(Reverse((_, index))) = self.open.pop() else { return true };
            let node = self.nodes[index];
            if self.closed.contains(&node.cell) {
                continue;
            }
            if !self.is_possible(&node, failures, scout) {
                if let Some(parent) = node.parent.filter(|_| node.kind == StepKind::Walk) {
                    let way = (node.cell - self.nodes[parent].cell).with_y(0);
                    self.add_jumps(parent, way, true, scout);
                }
                continue;
            }
            self.closed.insert(node.cell);
            let (gap, size) = (scout.standing_on(&node.floor) - self.goal, scout.cell());
            let (along, rise) = (ground(gap).length() / size, gap.y.abs() / size);
            self.is_complete = (along <= 0.75 && rise <= 1.0) || (along <= 1.5 && rise <= 0.5);
            // A path that falls short must not leave the fighter where it cannot get out.
            let least = self.best.map_or(self.start.distance(self.goal), |it| self.gap(it, scout));
            let is_nearer = self.gap(index, scout) + size / 2.0 < least;
            if self.is_complete || (node.can_return && is_nearer) {
                self.best = Some(index);
            }
            if self.is_complete {
                return true;
            }
            self.expand(index, scout);
        }
        false
    }

    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// The path to the goal, or else to the nearest place to it. Steps in one line are joined.
    pub fn path(&self, scout: &Scout) -> VecDeque<Step> {
        let nodes = std::iter::successors(self.best, |it| self.nodes[*it].parent);
        let (mut steps, mut later_way) = (VecDeque::<Step>::new(), None);
        for node in nodes.map(|it| &self.nodes[it]) {
            let way = node.parent.filter(|_| node.kind == StepKind::Walk).map(|parent| {
                let way = node.cell - self.nodes[parent].cell;
                if scout.cx.flies() { way } else { way.with_y(0) }
            });
            // The fighter has moved on from the start, and comes back to it only for a jump.
            let is_passed = match node.parent {
                Some(_) => way.is_some() && way == later_way,
                None => {
                    steps.front().is_none_or(|it| it.kind == StepKind::Walk && !scout.cx.flies())
                }
            };
            if !is_passed {
                let (to, drift) = (scout.standing_on(&node.floor), node.floor.velocity);
                steps.push_front(Step { kind: node.kind, to, drift });
            }
            later_way = way;
        }
        steps
    }

    /// How far a node leaves the fighter from the goal. A moving platform may take it much of the way.
    fn gap(&self, index: usize, scout: &Scout) -> f64 {
        let floor = &self.nodes[index].floor;
        let gap = scout.standing_on(floor) - self.goal;
        match floor.velocity.and_then(DVec3::try_normalize) {
            Some(way) => gap.reject_from_normalized(way).length().lerp(gap.length(), 0.25) / 2.0,
            None => gap.length(),
        }
    }

    fn is_possible(&self, node: &Node, failures: &[Failure], scout: &mut Scout) -> bool {
        let (parent, to) = (node.parent.map(|it| &self.nodes[it]), scout.standing_on(&node.floor));
        let from = parent.map_or(self.start, |it| scout.standing_on(&it.floor));
        let has_failed = failures.iter().any(|it| {
            let is_same_way = match node.kind {
                StepKind::Walk => (to - from).dot(it.step.to - it.from) > 0.0,
                _ => it.step.to.distance(to) < scout.cell(),
            };
            it.step.kind == node.kind && it.from.distance(from) < scout.cell() && is_same_way
        });
        match (node.kind, parent) {
            _ if has_failed => false,
            _ if scout.cx.flies() => scout.obstacle(from, to).is_none(),
            (_, None) => scout.can_walk(from, to),
            (StepKind::Walk, Some(parent)) => {
                // Beside a slope, the body still has a corner on it.
                let slope = parent.floor.slope.max(node.floor.slope);
                let [from, to] =
                    [parent, node].map(|it| scout.standing_on(&Floor { slope, ..it.floor }));
                scout.can_walk(from, to)
            }
            _ => scout.jump_to(from, &node.floor, false).is_some(),
        }
    }

    fn expand(&mut self, index: usize, scout: &mut Scout) {
        let Node { cell, floor, .. } = self.nodes[index];
        for way in directions(scout) {
            let next = match scout.cx.flies() {
                true => Some(self.in_the_air(cell + way, scout)),
                false => self.level_floor(cell + way, floor.point.y, scout),
            };
            next.inspect(|next| {
                self.add_move(index, StepKind::Walk, cell + way, *next, 0.0, scout)
            });
            self.add_jumps(index, way, next.is_none(), scout);
        }
        if scout.cx.flies() {
            return;
        }
        let above = self.column(cell, floor.point.y, scout).into_iter();
        let above = above.filter(|it| it.is_one_way && it.point.y > floor.point.y + scout.skin());
        let under = floor.point - DVec3::Y * scout.skin();
        let (above, below) =
            (Floors::from_iter(above), floor.is_one_way.then(|| scout.floor_under(under)));
        for other in above.into_iter().chain(below.flatten()) {
            self.add_move(index, StepKind::Jump, cell, other, 0.0, scout);
        }
    }

    /// Adds the jumps along `way`. Unless the way `is_blocked`, only those onto higher floors nearby
    /// are of use, as the fighter can walk nearer to the rest.
    fn add_jumps(&mut self, index: usize, way: IVec3, is_blocked: bool, scout: &mut Scout) {
        if scout.cx.flies() {
            return;
        }
        let (Node { cell, floor, .. }, size) = (self.nodes[index], scout.cell());
        let (height, stride) = (floor.point.y, way.as_dvec3().length() * size);
        let reach = (scout.jump_reach(-scout.cx.jump_height()) / stride) as i32;
        // The height of each floor in the last column, and for how many cells it has run.
        let mut runs = Vec::from_iter((!is_blocked).then_some((height, LANDING_CELLS)));
        for count in 1..=if is_blocked { reach.min(FARTHEST_JUMP) } else { NEAR_JUMP } {
            let (column, before) = (cell + way * count, std::mem::take(&mut runs));
            for other in self.column(column, height, scout) {
                let is_same = |it: &&(f64, u32)| {
                    (it.0 - other.point.y).abs() <= stride * other.slope + scout.skin()
                };
                let run = before.iter().find(is_same).map_or(0, |it| it.1) + 1;
                runs.push((other.point.y, run));
                // The very edge is a poor place to land, and on a moving platform no place at all.
                let is_edge = run == 1;
                if run <= LANDING_CELLS
                    && (is_blocked || other.point.y > height + scout.skin())
                    && !(is_edge && other.velocity.is_some())
                {
                    let penalty = if is_edge { 2.0 * size } else { 0.0 };
                    self.add_move(index, StepKind::Jump, column, other, penalty, scout);
                }
            }
        }
    }

    fn add_move(
        &mut self,
        parent: usize,
        kind: StepKind,
        cell: IVec3,
        floor: Floor,
        penalty: f64,
        scout: &Scout,
    ) {
        let from = &self.nodes[parent];
        let way = floor.point - from.floor.point;
        let extra = if kind == StepKind::Walk { 0.0 } else { JUMP_COST * scout.cell() };
        let cost = from.cost + way.length() + extra + penalty;
        let can_return =
            from.can_return && (kind == StepKind::Walk || -way.y <= scout.cx.jump_height());
        self.add(Node { cell, floor, parent: Some(parent), kind, cost, can_return }, scout);
    }

    fn add(&mut self, mut node: Node, scout: &Scout) {
        if !scout.cx.flies() {
            node.cell.y = level_of(node.floor.point.y, scout);
        }
        let position = scout.standing_on(&node.floor);
        if !self.closed.contains(&node.cell) && scout.may_go_to(position) {
            let estimate = node.cost + GREED * position.distance(self.goal);
            self.open.push(Reverse((estimate.to_bits(), self.nodes.len())));
            self.nodes.push(node);
        }
    }

    /// The floor in `cell` that a fighter could walk onto from `height`.
    fn level_floor(&mut self, cell: IVec3, height: f64, scout: &mut Scout) -> Option<Floor> {
        let diagonal = if scout.cx.plane.has_depth() { std::f64::consts::SQRT_2 } else { 1.0 };
        let most = scout.cell() * diagonal * STEEPEST_SLOPE + scout.skin();
        let gap = |it: &Floor| (it.point.y - height).abs();
        let floors = self.column(cell, height, scout).into_iter();
        floors.filter(|it| gap(it) <= most).min_by(|a, b| gap(a).total_cmp(&gap(b)))
    }

    /// The floors in `cell` that a fighter at `height` could jump up to, and the first below those.
    fn column(&mut self, cell: IVec3, height: f64, scout: &mut Scout) -> Floors {
        let key = cell.with_y(level_of(height, scout));
        let place = self.place_of(key, scout);
        let look = || {
            let (size, height) = (scout.cell(), f64::from(key.y) * scout.cell() / 2.0);
            let top = height + scout.cx.jump_height().max(size) + size;
            scout.floors(place.with_y(top), height + size / 2.0)
        };
        self.columns.entry(key).or_insert_with(look).clone()
    }
    /// A flyer's place in `cell`, as the floor that it would stand on there.
    fn in_the_air(&self, cell: IVec3, scout: &Scout) -> Floor {
        let point = self.place_of(cell, scout) + DVec3::Y * scout.cx.body.heights.min;
        Floor { point, velocity: None, slope: 0.0, is_one_way: false }
    }

    fn place_of(&self, cell: IVec3, scout: &Scout) -> DVec3 {
        scout.cx.plane.flatten((cell.as_dvec3() + self.offset) * scout.cell())
    }
}

/// The number of the half cell that holds `height`.
fn level_of(height: f64, scout: &Scout) -> i32 {
    (2.0 * height / scout.cell()).round() as i32
}

/// The ways from a cell to its neighbours.
fn directions(scout: &Scout) -> impl Iterator<Item = IVec3> + use<> {
    let (plane, flies) = (scout.cx.plane, scout.cx.flies());
    let all = (0..27).map(|it| ivec3(it % 3, it / 3 % 3, it / 9) - 1);
    all.filter(move |way| match plane {
        _ if *way == IVec3::ZERO => false,
        Plane::Side => way.z == 0 && (flies || way.y == 0),
        Plane::TopDown => way.y == 0,
        Plane::ThreeD => way.y == 0 || (flies && way.with_y(0) == IVec3::ZERO),
    })
}
