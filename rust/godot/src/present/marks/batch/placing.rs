//! Turns a hazard's pose into the floats of one instance of its art.

use bosskit_core::spec::HazardSpec;
use bosskit_core::view::HazardPose;
use glam::{DVec2, DVec3};
use godot::prelude::*;

use super::art::{Art, Facing};
use crate::engine::View;
use crate::engine::convert::factors;

/// Pixels between a 3D floor and the pictures on it, to avoid z-fighting.
const FLOOR_OFFSET: f64 = 0.5;

pub struct Placing {
    view: View,
    offset: DVec3,
    /// The size of the art for each pixel of the hazard's radius.
    scale: f64,
    /// The pixels by which it is raised for each of those, so that a picture stands on the floor.
    lift: f64,
    /// For art that is stretched over a length: its own size.
    stretched: Option<DVec2>,
    is_sideways: bool,
    rotates: bool,
    is_a_model: bool,
    color: Option<Color>,
}

impl Placing {
    pub fn new(spec: &HazardSpec, art: &Art, facing: Facing, view: View, offset: DVec3) -> Self {
        let is_a_model = art.model_color.is_some() && view.is_3d();
        // A model is measured in metres, and anything flat in the pixels of the screen.
        let unit = if is_a_model { view.unit() } else { view.pixel() };
        let is_on_a_3d_floor = view.is_3d() && facing == Facing::LiesFlat && !is_a_model;
        let scale = spec.look.scale * art.size.map_or(1.0, |_| unit / spec.radius);
        let stands = spec.on_floor
            && view.plane().has_height()
            && !is_on_a_3d_floor
            && art.model_color.is_none();
        Self {
            view,
            offset: offset + DVec3::Y * if is_on_a_3d_floor { FLOOR_OFFSET } else { 0.0 },
            scale,
            lift: art.size.filter(|_| stands).map_or(0.0, |it| f64::from(it.y) / 2.0 * scale),
            stretched: art
                .size
                .filter(|_| spec.length > 0.0)
                .map(|it| factors(it).max(DVec2::splat(1e-3)) / spec.look.scale),
            is_sideways: spec.sideways,
            rotates: spec.look.rotates && (facing != Facing::LiesFlat || spec.speed > 0.0),
            is_a_model,
            color: art.model_color,
        }
    }

    pub fn of_sparks(view: View, offset: DVec3, alpha: f32) -> Self {
        let color = Some(Color::WHITE.with_alpha(alpha));
        Self {
            view,
            offset,
            scale: 1.0,
            lift: 0.0,
            stretched: None,
            is_sideways: false,
            rotates: false,
            is_a_model: false,
            color,
        }
    }

    /// Writes `pose`. It is mirrored as one that points along `facing` is, so that two ticks interpolate.
    pub fn write(&self, pose: &HazardPose, facing: DVec3, floats: &mut Vec<f32>) {
        let Some(own) = self.stretched else { return self.write_round(pose, facing, floats) };
        let (long, wide) = (pose.reach.length() + 2.0 * pose.radius, 2.0 * pose.radius);
        let size = if self.is_sideways { DVec2::new(wide, long) } else { DVec2::new(long, wide) };
        self.write_at(
            pose.position + pose.reach / 2.0,
            0.0,
            [pose.direction, facing],
            size / own,
            floats,
        );
    }

    /// The same for art that is not stretched.
    #[inline(always)]
    pub fn write_round(&self, pose: &HazardPose, facing: DVec3, floats: &mut Vec<f32>) {
        let ways = if self.rotates { [pose.direction, facing] } else { [DVec3::X; 2] };
        self.write_at(
            pose.position,
            pose.altitude + self.lift * pose.radius,
            ways,
            DVec2::splat(pose.radius * self.scale),
            floats,
        );
    }

    #[inline(always)]
    fn write_at(
        &self,
        middle: DVec3,
        altitude: f64,
        [ahead, facing]: [DVec3; 2],
        size: DVec2,
        floats: &mut Vec<f32>,
    ) {
        let middle = middle + self.offset;
        if self.view.is_3d() {
            self.write_3d(middle + DVec3::Y * altitude, ahead, size, floats);
        } else {
            // `x` is as long as one of the core's pixels.
            let (origin, x) = (self.view.to_screen(middle), self.view.to_screen(ahead));
            // In side view, what flies to the left is mirrored and not upside down.
            let is_mirrored = self.view.is_side() && facing.x < 0.0;
            let (along, across) =
                (size.x as f32, if is_mirrored { -size.y } else { size.y } as f32);
            let y = origin.y - self.view.on_screen(altitude);
            floats.extend_from_slice(&[
                x.x * along,
                -x.y * across,
                0.0,
                origin.x,
                x.y * along,
                x.x * across,
                0.0,
                y,
            ]);
        }
        if let Some(Color { r, g, b, a }) = self.color {
            floats.extend_from_slice(&[r, g, b, a]);
        }
    }

    #[inline(always)]
    fn write_3d(&self, middle: DVec3, ahead: DVec3, size: DVec2, floats: &mut Vec<f32>) {
        let right = ahead.cross(DVec3::Y).normalize_or(DVec3::Z);
        let up = right.cross(ahead);
        let axes = match self.is_a_model {
            true if self.rotates || self.stretched.is_some() => {
                let height = if self.is_sideways { size.x } else { size.y };
                [-right * size.y, up * height, ahead * size.x]
            }
            true => DVec3::AXES.map(|it| it * size.x),
            // The picture of a wall lies along the wall.
            false if self.is_sideways && self.stretched.is_some() => {
                [right * size.y, ahead * size.x, up]
            }
            false => [ahead * size.x, right * size.y, -up],
        };
        let metres = self.view.unit().recip();
        let world = |it: DVec3| (it * metres).as_vec3();
        let (x, y, z, origin) = (world(axes[0]), world(axes[1]), world(axes[2]), world(middle));
        floats.extend_from_slice(&[
            x.x, y.x, z.x, origin.x, x.y, y.y, z.y, origin.y, x.z, y.z, z.z, origin.z,
        ]);
    }
}
