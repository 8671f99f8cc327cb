//! What a 2D body can tell from a map of the walls, in place of asking the engine.

use std::cell::RefCell;
use std::rc::Rc;

use bosskit_core::math::Bounds;
use glam::DVec3;
use godot::prelude::*;

use super::dim2::{RoundedBox, Wall, WallMap};
use crate::engine::View;
use crate::engine::dimension::Body;

/// The pixels of the screen by which feet may be off the floor that they stand on, beyond the safe margin.
const FLOOR_TOLERANCE: f64 = 0.1;
/// The pixels below a point within which the map is asked for a floor.
const FLOOR_DEPTH: f64 = 128.0;
/// A body needs a map that is good for at least this many frames, or sliding costs less than reading it.
const LEAST_AGE: f64 = 2.0;

pub struct KnownWalls<'a> {
    pub map: Rc<RefCell<WallMap>>,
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
        let margin = 2.0 * f64::from(body.as_2d()?.get_safe_margin()) * view.pixel();
        Some(Self { outline: RoundedBox::around(body, view)?, margin })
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

    /// The height of the floor below `point`, if that is near and level.
    pub fn floor_below(&self, point: DVec3) -> Option<f64> {
        let column = RoundedBox::sharp(Bounds::between(point, point - DVec3::Y * FLOOR_DEPTH));
        let mut highest: Option<(f64, Option<f64>)> = None;
        self.map.try_borrow_mut().ok()?.visit(self.body, self.view, (column, u64::MAX), |wall| {
            let height = wall.outline.bounds().max.y;
            if highest.is_none_or(|(other, _)| height > other) {
                highest = Some((height, wall.height_at(point.x)));
            }
        });
        highest?.1.filter(|it| *it < point.y)
    }

    /// Whether each wall that the body would meet `is_harmless`.
    fn all_on_the_way(
        &self,
        Silhouette { outline, margin }: Silhouette,
        position: DVec3,
        step: DVec3,
        mut is_harmless: impl FnMut(&Wall) -> bool,
    ) -> bool {
        // A wall that appears meanwhile must not get past the middle, or it would push the body through.
        let half_size =
            self.view.plane().to_screen(outline.bounds().size()).abs().min_element() / 2.0;
        let (age, mut holds) = (half_size / step.length(), true);
        let region = (outline.grown(margin).swept(position, step), age as u64);
        age >= LEAST_AGE
            && self.map.try_borrow_mut().is_ok_and(|mut map| {
                map.visit(self.body, self.view, region, |wall| holds &= is_harmless(wall))
            })
            && holds
    }
}
