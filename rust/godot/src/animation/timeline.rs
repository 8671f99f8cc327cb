//! What one state of an AnimationTree plays, and the TimeScale nodes in a blend tree that pace it.

use godot::classes::animation::LoopMode;
use godot::classes::animation_node_animation::PlayMode;
use godot::classes::{
    AnimationMixer, AnimationNode, AnimationNodeAnimation, AnimationNodeBlendSpace1D,
    AnimationNodeBlendSpace2D, AnimationNodeBlendTree, AnimationNodeTimeScale,
    AnimationNodeTimeSeek, AnimationRootNode,
};
use godot::prelude::*;

use super::keys;
use crate::engine::convert::name;

/// The node of a blend tree into which all the others lead.
const OUTPUT: &str = "output";
/// Seconds by which two clips of the same length may differ.
const SAME_LENGTH: f64 = 0.001;

#[derive(Clone, PartialEq)]
pub struct Timeline {
    /// Of a blend space, the first.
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
    /// That of an animation, of a blend space of like animations, or of either in a blend tree that only
    /// paces it. `path` leads to `node`.
    pub fn of(node: &Gd<AnimationNode>, path: &str, library: &AnimationMixer) -> Option<Self> {
        match_class! { node.clone(),
            node @ AnimationNodeAnimation => Self::of_animation(&node, library),
            blend @ AnimationNodeBlendTree => Self::of_paced(&blend, path, library),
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

    /// Animations of one length, such as those for the directions of a top-down swing, keep one time.
    fn of_directions(
        points: impl Iterator<Item = Option<Gd<AnimationRootNode>>>,
        library: &AnimationMixer,
    ) -> Option<Self> {
        let mut timelines = points.map(|point| {
            Self::of_animation(&*point?.try_cast::<AnimationNodeAnimation>().ok()?, library)
        });
        let first = timelines.next()??;
        let is_alike = |it: Self| {
            it.looping == first.looping && (it.length - first.length).abs() < SAME_LENGTH
        };
        timelines.all(|it| it.is_some_and(is_alike)).then_some(Self { is_blend: true, ..first })
    }

    fn of_paced(
        blend: &AnimationNodeBlendTree,
        path: &str,
        library: &AnimationMixer,
    ) -> Option<Self> {
        let wires = wires(blend);
        let feeder = |of: &String| Some(wires.iter().find(|[to, _]| to == of)?[1].clone());
        let upstream = std::iter::successors(feeder(&OUTPUT.to_owned()), feeder).take(wires.len());
        let (source, node) = upstream
            .filter_map(|it| Some((it.clone(), blend.get_node(&it)?)))
            .find(|(_, node)| {
                node.clone().try_cast::<AnimationNodeTimeScale>().is_err()
                    && node.clone().try_cast::<AnimationNodeTimeSeek>().is_err()
            })?;
        let mut timeline = Self::of(&node, &format!("{path}/{source}"), library)?;
        timeline.scales.extend(scales_after(blend, &source, &format!("{path}/")));
        Some(timeline)
    }
}

/// The tree's parameters for the TimeScale nodes between `child` and the output of `blend`, whose own
/// parameters start with `prefix`.
pub fn scales_after(blend: &AnimationNodeBlendTree, child: &str, prefix: &str) -> Vec<StringName> {
    let wires = wires(blend);
    let fed = |by: &String| Some(wires.iter().find(|[_, from]| from == by)?[0].clone());
    let downstream = std::iter::successors(fed(&child.to_owned()), fed).take(wires.len());
    let is_scale = |node: &String| {
        blend.get_node(node).is_some_and(|it| it.try_cast::<AnimationNodeTimeScale>().is_ok())
    };
    downstream.filter(is_scale).map(|it| name(&format!("parameters/{prefix}{it}/scale"))).collect()
}

/// Each connection, as the node that it leads to and the one that it comes from.
fn wires(blend: &AnimationNodeBlendTree) -> Vec<[String; 2]> {
    let listed = blend.get("node_connections").try_to::<VarArray>().unwrap_or_default();
    let listed: Vec<_> = listed.iter_shared().map(|it| it.to_string()).collect();
    listed.chunks_exact(3).map(|wire| [wire[0].clone(), wire[2].clone()]).collect()
}
