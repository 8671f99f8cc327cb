//! Gives an AnimationTree's blend spaces the fighter's direction and speed.

use bosskit_core::view::{BlendLayout, Locomotion};
use glam::DVec2;
use godot::classes::{
    AnimationNode, AnimationNodeAnimation, AnimationNodeBlendSpace1D, AnimationNodeBlendSpace2D,
    AnimationTree,
};
use godot::prelude::*;
use smol_str::SmolStr;

use crate::engine::convert::{name, size};

#[derive(Clone, PartialEq)]
pub struct BlendSpace {
    /// The path of the node, which ends in `/` unless it is the tree's root.
    pub prefix: SmolStr,
    pub parameter: StringName,
    pub layout: BlendLayout,
}

impl BlendSpace {
    pub fn of(node: &Gd<AnimationNode>, prefix: &str) -> Option<Self> {
        let (points, is_flat): (Vec<_>, _) = match_class! { node.clone(),
            space @ AnimationNodeBlendSpace1D => {
                let point = |it| (DVec2::X * f64::from(space.get_blend_point_position(it)), String::new());
                ((0..space.get_blend_point_count()).map(point).collect(), true)
            },
            space @ AnimationNodeBlendSpace2D => {
                let point = |it| {
                    let place = space.get_blend_point_position(it).to_array().map(f64::from);
                    let node = space.get_blend_point_node(it);
                    let clip = node.and_then(|it| it.try_cast::<AnimationNodeAnimation>().ok());
                    (place.into(), clip.map(|it| it.get_animation().to_string()).unwrap_or_default())
                };
                ((0..space.get_blend_point_count()).map(point).collect(), false)
            },
            _ => return None,
        };
        Some(Self {
            prefix: prefix.into(),
            parameter: name(&format!("parameters/{prefix}blend_position")),
            layout: BlendLayout::of(&points, is_flat)?,
        })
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
        let position = size(self.layout.position(motion));
        let position =
            if self.layout.is_flat { position.x.to_variant() } else { position.to_variant() };
        if is_ours && position != *written {
            tree.set(&self.parameter, &position);
            *written = tree.get(&self.parameter);
        }
        is_ours
    }
}
