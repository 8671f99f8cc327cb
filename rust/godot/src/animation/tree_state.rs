//! Finds what one state of an AnimationTree plays, and the TimeScale nodes that set its speed.

use godot::classes::animation::LoopMode;
use godot::classes::animation_node_animation::PlayMode;
use godot::classes::{
    AnimationMixer, AnimationNode, AnimationNodeAnimation, AnimationNodeBlendSpace1D,
    AnimationNodeBlendSpace2D, AnimationNodeBlendTree, AnimationRootNode,
};
use godot::prelude::*;

use super::keys;
use crate::engine::convert::name;

pub const OUTPUT: &str = "output";
/// Clips whose lengths differ by less than this many seconds count as equally long.
const LENGTH_TOLERANCE: f64 = 0.001;

#[derive(Clone, PartialEq)]
pub struct Timeline {
    /// For a blend space, the first of its animations.
    pub animation: StringName,
    pub is_blend: bool,
    /// Seconds for one pass, at a speed of 1.
    pub length: f64,
    pub looping: bool,
    pub is_backward: bool,
    /// The tree's parameters for the TimeScale nodes within the state.
    pub scales: Vec<StringName>,
}

impl Timeline {
    /// The timeline of an animation, of a blend space of equally long animations, or of either
    /// inside a blend tree that changes only its speed. `path` is the path to `node`.
    pub fn of(node: &Gd<AnimationNode>, path: &str, library: &AnimationMixer) -> Option<Self> {
        match_class! { node.clone(),
            node @ AnimationNodeAnimation => Self::of_animation(&node, library),
            blend @ AnimationNodeBlendTree => Self::of_blend_tree(&blend, path, library),
            space @ AnimationNodeBlendSpace1D => {
                let points = (0..space.get_blend_point_count()).map(|it| space.get_blend_point_node(it));
                Self::of_directions(points, library)
            },
            space @ AnimationNodeBlendSpace2D => {
                let points = (0..space.get_blend_point_count()).map(|it| space.get_blend_point_node(it));
                Self::of_directions(points, library)
            },
            _ => None,
        }
    }

    fn of_animation(node: &AnimationNodeAnimation, library: &AnimationMixer) -> Option<Self> {
        let animation = node.get_animation();
        let (length, looping) = if node.is_using_custom_timeline() {
            (node.get_timeline_length(), node.get_loop_mode() != LoopMode::NONE)
        } else {
            let clip = keys::clip_named(library, &animation)?;
            (keys::length(&clip), keys::is_looping(&clip))
        };
        let is_backward = node.get_play_mode() == PlayMode::BACKWARD;
        Some(Self { animation, is_blend: false, length, looping, is_backward, scales: Vec::new() })
    }

    /// Equally long animations, such as the directions of a top-down swing, share one timeline.
    fn of_directions(
        points: impl Iterator<Item = Option<Gd<AnimationRootNode>>>,
        library: &AnimationMixer,
    ) -> Option<Self> {
        let mut timelines = points.map(|point| {
            Self::of_animation(&*point?.try_cast::<AnimationNodeAnimation>().ok()?, library)
        });
        let first = timelines.next()??;
        let is_alike = |it: Self| {
            it.looping == first.looping && (it.length - first.length).abs() < LENGTH_TOLERANCE
        };
        timelines.all(|it| it.is_some_and(is_alike)).then_some(Self { is_blend: true, ..first })
    }

    fn of_blend_tree(
        blend: &AnimationNodeBlendTree,
        path: &str,
        library: &AnimationMixer,
    ) -> Option<Self> {
        let connections = connections(blend);
        let feeder = |of: &String| Some(connections.iter().find(|it| it.0 == *of)?.2.clone());
        let upstream =
            std::iter::successors(feeder(&OUTPUT.to_owned()), feeder).take(connections.len());
        let mut nodes = upstream.filter_map(|it| Some((it.clone(), blend.get_node(&it)?)));
        let only_retimes = |it: &AnimationNode| {
            it.is_class("AnimationNodeTimeScale") || it.is_class("AnimationNodeTimeSeek")
        };
        let (source, node) = nodes.find(|(_, node)| !only_retimes(node))?;
        let mut timeline = Self::of(&node, &format!("{path}/{source}"), library)?;
        timeline.scales.extend(scales_after(blend, &source, &format!("{path}/")));
        Some(timeline)
    }
}

/// The tree's parameters for the TimeScale nodes between `child` and the output of `blend`, whose own
/// parameters start with `prefix`.
pub fn scales_after(blend: &AnimationNodeBlendTree, child: &str, prefix: &str) -> Vec<StringName> {
    let connections = connections(blend);
    let fed = |by: &String| Some(connections.iter().find(|it| it.2 == *by)?.0.clone());
    let downstream = std::iter::successors(fed(&child.to_owned()), fed).take(connections.len());
    let is_scale = |node: &String| {
        blend.get_node(node).is_some_and(|it| it.is_class("AnimationNodeTimeScale"))
    };
    downstream.filter(is_scale).map(|it| name(&format!("parameters/{prefix}{it}/scale"))).collect()
}

/// Each connection in `blend`: the node that it leads to, the input of that, and the node that it comes from.
pub fn connections(blend: &AnimationNodeBlendTree) -> Vec<(String, i32, String)> {
    let listed = blend.get("node_connections").try_to::<VarArray>().unwrap_or_default();
    let listed: Vec<_> = listed.iter_shared().collect();
    listed
        .chunks_exact(3)
        .map(|it| (it[0].to_string(), it[1].try_to().unwrap_or(0), it[2].to_string()))
        .collect()
}
