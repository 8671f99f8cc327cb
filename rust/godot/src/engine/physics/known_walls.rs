//! What a 2D body can tell from the walls that it has lately had around it, in place of asking the engine.

use std::cell::RefCell;
use std::ops::Range;

use bosskit_core::math::Bounds;
use glam::DVec3;
use godot::builtin::Rid;
use smallvec::SmallVec;

use super::dim2::{RoundedBox, Wall};
use super::silhouette::{FLOOR_TOLERANCE, Fingerprint, Silhouette};
use crate::engine::View;
use crate::engine::dimension::Body;

/// The pixels of the screen around a body that moves which are taken to be blocked. At 60 Hz, one that
/// comes from beyond them needs 750 px/s to get there before the walls are listed again.
pub const MOVER_MARGIN: f64 = 64.0;
/// The steps for which a body makes room, as it lists the walls.
const STEPS: f64 = 8.0;
/// A list has to be good for at least this many more frames, or sliding costs less than making it.
const LEAST_AGE: f64 = 2.0;
/// The frames for which a body goes without a list, after one has been of no use.
const PAUSE_FRAMES: u64 = 60;
/// The same after its shapes have changed, as a clip or a script may do on every tick.
const RESHAPE_FRAMES: u64 = 12;

/// One body's shapes and the walls around it, as they were last looked at.
#[derive(Default)]
pub struct NearWalls {
    fingerprint: Fingerprint,
    size: Option<Silhouette>,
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

impl KnownWalls<'_> {
    /// Whether the body meets nothing as it goes from `position` by `step`.
    pub fn is_open(&self, position: DVec3, step: DVec3) -> bool {
        self.all_on_the_way(position, step, |_, _| false)
    }

    /// Whether it stands on a level part of `floor` all the way, and meets nothing else that is any higher.
    pub fn is_level(&self, position: DVec3, step: DVec3, floor: Rid) -> bool {
        let (tolerance, mut is_supported) = (FLOOR_TOLERANCE * self.view.pixel(), [false; 2]);
        let is_clear = self.all_on_the_way(position, step, |wall, own| {
            let x = own.middle().x;
            for (is_supported, x) in is_supported.iter_mut().zip([x, x + step.x]) {
                *is_supported |= wall.body == floor && wall.height_at(x).is_some();
            }
            !wall.moves && wall.outline.bounds().max.y <= own.min.y + tolerance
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

    /// Whether each wall that the body would meet `is_harmless` to it, going by the box around the body.
    fn all_on_the_way(
        &self,
        position: DVec3,
        step: DVec3,
        mut is_harmless: impl FnMut(&Wall, Bounds) -> bool,
    ) -> bool {
        let near = &mut *self.near.borrow_mut();
        let is_old = self.is_exact || !near.frames.contains(&self.frame);
        if self.frame < near.paused_until || (is_old && self.finds_new_shapes(near)) {
            return false;
        }
        let Some(Silhouette { outline, margin }) = near.size else { return false };
        let (own, way) =
            (outline.bounds().shifted(position), outline.grown(margin).swept(position, step));
        // A wall that appears meanwhile must not get past the middle, or it would push the body through.
        let age = self.view.plane().to_screen(own.size()).abs().min_element() / 2.0 / step.length();
        if self.is_exact {
            // This takes in the floor under the next step's toes.
            self.list_walls(near, way.bounds().grown(2.0 * step.length()), 0);
        } else if age.is_nan() || age < LEAST_AGE {
            return false;
        } else if is_old
            || self.frame - near.frames.start > age as u64
            || near.room.is_none_or(|it| it.union(way.bounds()) != it)
        {
            if !is_old && self.finds_new_shapes(near) {
                return false;
            }
            self.list_walls(near, way.bounds().grown(STEPS * step.length()), age as u64);
        }
        near.walls.iter().filter(|it| it.outline.meets(way)).all(|it| is_harmless(it, own))
    }

    /// Measures the body if it has changed, and returns whether it has. Only a slide can tell what comes of that.
    fn finds_new_shapes(&self, near: &mut NearWalls) -> bool {
        let fingerprint =
            self.body.as_2d().map(|it| Fingerprint::of(it, self.view)).unwrap_or_default();
        let is_new = fingerprint != near.fingerprint;
        if is_new {
            near.paused_until = self.frame + near.size.map_or(0, |_| RESHAPE_FRAMES);
            (near.fingerprint, near.size) = (fingerprint, Silhouette::of(self.body, self.view));
        }
        is_new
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
        if near.walls.iter().any(Wall::is_a_filling) {
            near.paused_until = self.frame + PAUSE_FRAMES;
        }
    }

    fn mover_margin(&self) -> f64 {
        if self.is_exact { 0.0 } else { MOVER_MARGIN * self.view.pixel() }
    }
}
