//! How screen space maps to core space.

use bosskit_core::space::{Bounds, Coverage, Extent, Plane, Span};
use glam::{DVec2, DVec3};
use godot::classes::CharacterBody2D;
use godot::classes::character_body_2d::MotionMode;
use godot::prelude::*;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum View {
    /// Screen up is height.
    #[default]
    Side,
    /// The screen is the ground plane.
    TopDown,
}

impl View {
    pub fn of(body: &CharacterBody2D) -> Self {
        if body.get_motion_mode() == MotionMode::FLOATING { Self::TopDown } else { Self::Side }
    }

    pub fn plane(self) -> Plane {
        match self {
            Self::Side => Plane::Side,
            Self::TopDown => Plane::Ground,
        }
    }

    pub fn to_core(self, screen: Vector2) -> DVec3 {
        let (x, y) = (f64::from(screen.x), f64::from(screen.y));
        match self {
            Self::Side => DVec3::new(x, -y, 0.0),
            Self::TopDown => DVec3::new(x, 0.0, y),
        }
    }

    pub fn to_screen(self, point: DVec3) -> Vector2 {
        let y = match self {
            Self::Side => 0.0 - point.y, // Not `-point.y`, or scripts would print -0.0.
            Self::TopDown => point.z,
        };
        Vector2::new(point.x as real, y as real)
    }

    pub fn bounds(self, rect: Rect2) -> Bounds {
        Bounds::between(self.to_core(rect.position), self.to_core(rect.end()))
    }

    /// A direction on the ground.
    pub fn direction(self, facing: DVec2) -> Vector2 {
        self.to_screen(bosskit_core::space::lift(facing, 0.0))
    }

    /// The extent of a body whose shapes fill `bounds` around its origin.
    pub fn extent(self, bounds: Rect2) -> Extent {
        let to_edges = (-bounds.position).coord_min(bounds.end());
        let radius = match self {
            Self::Side => to_edges.x,
            Self::TopDown => to_edges.x.min(to_edges.y),
        };
        Extent { radius: f64::from(radius.max(0.0)), heights: self.heights(bounds) }
    }

    /// The coverage of a hitbox whose shapes fill `bounds`.
    pub fn coverage(self, bounds: Rect2, drawn_facing_left: bool) -> Coverage {
        let (left, right) = (f64::from(bounds.position.x), f64::from(bounds.end().x));
        let forward =
            if drawn_facing_left { Span::new(-right, -left) } else { Span::new(left, right) };
        let [near, far] =
            [bounds.position, bounds.end()].map(|corner| self.to_core(corner).z.abs());
        Coverage { forward, half_width: near.max(far), heights: self.heights(bounds) }
    }

    fn heights(self, bounds: Rect2) -> Span {
        Span::new(self.to_core(bounds.end()).y, self.to_core(bounds.position).y)
    }
}
