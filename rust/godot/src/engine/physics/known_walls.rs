//! What a 2D body can tell from the walls that it has lately had around it, in place of asking the engine.

use std::cell::RefCell;
use std::ops::Range;

use bosskit_core::math::Bounds;
use glam::DVec3;
use godot::builtin::Rid;
use smallvec::SmallVec;

use super::dim2::{RoundedBox, Wall};
use crate::engine::View;
use crate::engine::dimension::{Body, either};

/// The pixels of the screen by which feet may be off the floor that they stand on.
const FLOOR_TOLERANCE: f64 = 0.1;
/// The pixels of the screen around a body that moves which are taken to be blocked. At 60 Hz, one that
/// comes from beyond them needs 750 px/s to get there before the walls are listed again.
pub const MOVER_MARGIN: f64 = 64.0;
/// The steps for which a body makes room, as it lists the walls.
const STEPS: f64 = 8.0;
/// A list has to be good for at least this many more frames, or sliding costs less than making it.
const LEAST_AGE: f64 = 2.0;
/// The frames for which a body goes without a list, after one has been of no use.
const PAUSE_FRAMES: u64 = 60;

/// The walls around one body.
#[derive(Default)]
pub struct NearWalls {
    /// Where the body may be, and from the frame in which they were listed until when.
    room: Option<Bounds>,
    frames: Range<u64>,
    walls: SmallVec<[Wall; 1]>,
    paused_until: u64,
}

/// Passes on each wall in a region, as it was at most so many frames ago, and returns the frames for which that holds.
pub type ListWalls<'a> = &'a dyn Fn((Bounds, u64), &mut dyn FnMut(&Wall)) -> Range<u64>;

/// The walls around a body, on one tick.
pub struct KnownWalls<'a> {
    pub near: &'a RefCell<NearWalls>,
    pub list: ListWalls<'a>,
    pub frame: u64,
    /// Whether each move gets a new list.
    pub is_exact: bool,
    pub body: &'a Body,
    pub view: View,
}

/// The room that a body's shapes take, measured from its origin.
#[derive(Clone, Copy)]
pub struct Silhouette {
    pub outline: RoundedBox,
    /// The gap that the engine may keep between it and a wall.
    pub margin: f64,
}

impl Silhouette {
    pub fn of(body: &Body, view: View) -> Option<Self> {
        Some(Self { outline: RoundedBox::around(body, view)?, margin: Self::margin_of(body, view) })
    }

    pub fn margin_of(body: &Body, view: View) -> f64 {
        let margin = 2.0 * f64::from(either!(body, it => it.get_safe_margin())) * view.unit();
        margin.max(FLOOR_TOLERANCE * view.pixel())
    }
}

impl KnownWalls<'_> {
    /// Whether a body of this `size` meets nothing as it goes from `position` by `step`.
    pub fn is_open(&self, size: Silhouette, position: DVec3, step: DVec3) -> bool {
        self.all_on_the_way(size, position, step, |_| false)
    }

    /// Whether it stands on a level part of `floor` all the way, and meets nothing else that is any higher.
    pub fn is_level(&self, size: Silhouette, position: DVec3, step: DVec3, floor: Rid) -> bool {
        let feet = size.outline.bounds().shifted(position);
        let (x, tolerance) = (feet.middle().x, FLOOR_TOLERANCE * self.view.pixel());
        let mut is_supported = [false; 2];
        let is_clear = self.all_on_the_way(size, position, step, |wall| {
            for (is_supported, x) in is_supported.iter_mut().zip([x, x + step.x]) {
                *is_supported |= wall.body == floor && wall.height_at(x).is_some();
            }
            !wall.moves && wall.outline.bounds().max.y <= feet.min.y + tolerance
        });
        is_clear && is_supported == [true; 2]
    }

    /// The height of the floor below `point`, if that is near and level. It goes by the list that the last
    /// move made, even one that the next will replace.
    pub fn floor_below(&self, point: DVec3) -> Option<f64> {
        let near = self.near.try_borrow().ok().filter(|it| self.frame <= it.frames.end)?;
        let known = near.room?.grown(self.mover_margin());
        known.meets(Bounds::between(point, point)).then_some(())?;
        let column = RoundedBox::sharp(Bounds::between(point, point.with_y(known.min.y)));
        let height = |wall: &&Wall| wall.outline.bounds().max.y;
        let below = near.walls.iter().filter(|it| it.outline.meets(column));
        let highest = below.max_by(|a, b| height(a).total_cmp(&height(b)))?;
        highest.height_at(point.x).filter(|it| *it < point.y)
    }

    /// Whether each wall that the body would meet `is_harmless`.
    fn all_on_the_way(
        &self,
        Silhouette { outline, margin }: Silhouette,
        position: DVec3,
        step: DVec3,
        is_harmless: impl FnMut(&Wall) -> bool,
    ) -> bool {
        // A wall that appears meanwhile must not get past the middle, or it would push the body through.
        let size = self.view.plane().to_screen(outline.bounds().size()).abs();
        let (age, mut near) = (size.min_element() / 2.0 / step.length(), self.near.borrow_mut());
        let way = outline.grown(margin).swept(position, step);
        if self.frame < near.paused_until || !(self.is_exact || age >= LEAST_AGE) {
            return false;
        }
        let is_known = near.frames.contains(&self.frame)
            && self.frame - near.frames.start <= age as u64
            && near.room.is_some_and(|it| it.union(way.bounds()) == it);
        if self.is_exact {
            // This takes in the floor under the next step's toes.
            self.list_walls(&mut near, way.bounds().grown(2.0 * step.length()), 0);
        } else if !is_known {
            self.list_walls(&mut near, way.bounds().grown(STEPS * step.length()), age as u64);
        }
        near.walls.iter().filter(|it| it.outline.meets(way)).all(is_harmless)
    }

    fn list_walls(&self, near: &mut NearWalls, room: Bounds, age: u64) {
        let (margin, NearWalls { walls, .. }) = (self.mover_margin(), &mut *near);
        walls.clear();
        near.frames = (self.list)((room.grown(margin), age), &mut |wall| {
            walls.push(Wall {
                outline: wall.outline.grown(if wall.moves { margin } else { 0.0 }),
                ..*wall
            })
        });
        near.room = Some(room);
        if near.walls.iter().any(|it| !it.body.is_valid()) {
            near.paused_until = self.frame + PAUSE_FRAMES;
        }
    }

    fn mover_margin(&self) -> f64 {
        if self.is_exact { 0.0 } else { MOVER_MARGIN * self.view.pixel() }
    }
}
