//! Gives an AnimationTree's blend spaces the fighter's direction and speed.

use godot::classes::{
    AnimationNode, AnimationNodeAnimation, AnimationNodeBlendSpace1D, AnimationNodeBlendSpace2D,
    AnimationTree,
};
use godot::prelude::*;
use smol_str::SmolStr;

use crate::engine::convert::name;

/// How the fighter moves.
#[derive(Clone, Copy)]
pub struct Locomotion {
    /// A unit vector. In 2D it is the facing on the screen. In 3D it is the way that the fighter goes,
    /// where x is to its right and y is ahead.
    pub direction: Vector2,
    /// Its speed, as a share of its walking speed.
    pub pace: real,
    pub is_3d: bool,
}

#[derive(Clone, PartialEq)]
pub struct BlendSpace {
    /// The path of the node, which ends in `/` unless it is the tree's root.
    pub prefix: SmolStr,
    pub parameter: StringName,
    /// The rectangle around its points. In one dimension it has no height.
    extent: Rect2,
    is_flat: bool,
    /// Whether it has a point in the middle, for standing still.
    has_a_center: bool,
    /// Whether its clips for going up are at positive y, unlike the screen.
    is_y_up: bool,
}

impl BlendSpace {
    pub fn of(node: &Gd<AnimationNode>, prefix: &str) -> Option<Self> {
        let (points, is_flat): (Vec<_>, _) = match_class! { node.clone(),
            space @ AnimationNodeBlendSpace1D => {
                let point = |it| (Vector2::RIGHT * space.get_blend_point_position(it), None);
                ((0..space.get_blend_point_count()).map(point).collect(), true)
            },
            space @ AnimationNodeBlendSpace2D => {
                let point = |it| (space.get_blend_point_position(it), space.get_blend_point_node(it));
                ((0..space.get_blend_point_count()).map(point).collect(), false)
            },
            _ => return None,
        };
        let is_y_up = points.iter().any(|(at, node)| {
            let clip = node.clone().and_then(|it| it.try_cast::<AnimationNodeAnimation>().ok());
            at.y > 0.0 && clip.is_some_and(|it| it.get_animation().to_lower().ends_with("up"))
        });
        Some(Self {
            prefix: prefix.into(),
            parameter: name(&format!("parameters/{prefix}blend_position")),
            extent: points
                .iter()
                .map(|(at, _)| Rect2::new(*at, Vector2::ZERO))
                .reduce(Rect2::merge)?,
            is_flat,
            has_a_center: points.iter().any(|(at, _)| at.is_zero_approx()),
            is_y_up,
        })
    }

    /// Whether it has points to the left and to the right.
    pub fn has_both_sides(&self) -> bool {
        self.extent.position.x < 0.0 && self.extent.end().x > 0.0
    }

    fn position(&self, Locomotion { direction, pace, is_3d }: Locomotion) -> Variant {
        let (low, high) = (self.extent.position, self.extent.end());
        let length = if self.has_a_center { pace } else { 1.0 };
        let along =
            |share: real, low: real, high: real| share * if share < 0.0 { -low } else { high };
        if self.is_flat && !self.has_both_sides() {
            return low.x.lerp(high.x, pace).to_variant();
        }
        if self.is_flat {
            let share = if is_3d { direction.y } else { direction.x.signum() };
            return along(share * length, low.x, high.x).to_variant();
        }
        // Art for one side is mirrored for the other.
        let x = if self.has_both_sides() {
            direction.x
        } else {
            direction.x.abs().copysign(low.x + high.x)
        };
        let y = if self.is_y_up && !is_3d { -direction.y } else { direction.y };
        (Vector2::new(along(x, low.x, high.x), along(y, low.y, high.y)) * length).to_variant()
    }

    /// Sets the blend position, unless something else has changed it since it was `written`. That
    /// is then in charge for good, which the result says.
    pub fn drive(
        &self,
        tree: &mut AnimationTree,
        written: &mut Variant,
        motion: Locomotion,
    ) -> bool {
        let is_ours = written.is_nil() || tree.get(&self.parameter) == *written;
        let position = self.position(motion);
        if is_ours && position != *written {
            tree.set(&self.parameter, &position);
            *written = tree.get(&self.parameter);
        }
        is_ours
    }
}
