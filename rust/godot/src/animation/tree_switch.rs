//! The parameters that bring a node of an AnimationTree to the output, apart from state machines.

use godot::classes::animation_node_one_shot::OneShotRequest;
use godot::classes::{
    AnimationNode, AnimationNodeAnimation, AnimationNodeBlendSpace1D, AnimationNodeBlendSpace2D,
    AnimationNodeBlendTree, AnimationNodeOneShot, AnimationTree,
};
use godot::prelude::*;

use super::tree_state::{OUTPUT, connections};
use crate::engine::convert::name;

/// Each has the tree's parameter that sets it.
#[derive(Clone, PartialEq)]
pub enum Switch {
    /// A OneShot node that has to fire, and the seconds for which it fades out.
    Shot(StringName, f64),
    /// A Transition node, and the input that it has to take.
    Input(StringName, GString),
    /// A blend space, and the position of one of its points.
    Point(StringName, Variant),
}

impl Switch {
    pub fn turn_on(&self, tree: &mut AnimationTree) {
        match self {
            Self::Shot(request, _) => tree.set(request, &OneShotRequest::FIRE.to_variant()),
            Self::Input(request, input) => tree.set(request, &input.to_variant()),
            Self::Point(..) => self.approach(tree, 1.0),
        }
    }

    /// If it is a shot, the seconds for which it fades out.
    pub fn fade_out(&self) -> Option<f64> {
        if let Self::Shot(_, seconds) = self { Some(*seconds) } else { None }
    }

    /// Only a shot has to be turned off. With `at_once` it does not fade out.
    pub fn turn_off(&self, tree: &mut AnimationTree, at_once: bool) {
        if let Self::Shot(request, _) = self {
            tree.set(
                request,
                &if at_once { OneShotRequest::ABORT } else { OneShotRequest::FADE_OUT }
                    .to_variant(),
            );
        }
    }

    /// Moves a blend space by `share` of the way to its point.
    pub fn approach(&self, tree: &mut AnimationTree, share: f64) {
        if let Self::Point(position, goal) = self {
            let now = tree.get(position);
            tree.set(position, &godot::global::lerp(&now, goal, &share.to_variant()));
        }
    }
}

/// The way from one node of a blend tree to its output.
pub struct Route {
    pub switches: Vec<Switch>,
    /// What the switches call the node: the name of a OneShot node, or of a Transition node's input.
    pub names: Vec<String>,
    /// Whether the switches are all that it takes. A node that is only added to another is no clip of its own.
    pub is_complete: bool,
}

impl Route {
    /// `prefix` starts the parameters of `blend`.
    pub fn of(blend: &AnimationNodeBlendTree, child: &str, prefix: &str) -> Self {
        let (connections, mut from) = (connections(blend), child.to_owned());
        let mut route = Self { switches: Vec::new(), names: Vec::new(), is_complete: true };
        for _ in 0..connections.len() {
            let Some((to, port, _)) = connections.iter().find(|it| it.2 == from) else { break };
            let parameter = |last: &str| name(&format!("parameters/{prefix}{to}/{last}"));
            match blend.get_node(to) {
                Some(node) if node.is_class("AnimationNodeOneShot") && *port == 1 => {
                    let fade_out = node.cast::<AnimationNodeOneShot>().get_fadeout_time();
                    route.switches.push(Switch::Shot(parameter("request"), fade_out));
                    route.names.push(to.clone());
                }
                Some(node) if node.is_class("AnimationNodeTransition") => {
                    route.switches.push(Switch::Input(
                        parameter("transition_request"),
                        node.get_input_name(*port),
                    ));
                    route.names.push(node.get_input_name(*port).to_string());
                }
                _ => route.is_complete &= *port == 0 || !route.switches.is_empty(),
            }
            from.clone_from(to);
        }
        Self { is_complete: route.is_complete && from == OUTPUT, ..route }
    }
}

/// The animations of a blend space, each with the switch that shows it. `prefix` starts its parameters.
pub fn points(node: &Gd<AnimationNode>, prefix: &str) -> Vec<(Gd<AnimationNodeAnimation>, Switch)> {
    macro_rules! points {
        ($space:expr) => {
            (0..$space.get_blend_point_count())
                .filter_map(|index| {
                    let position = $space.get_blend_point_position(index).to_variant();
                    let switch = Switch::Point(
                        name(&format!("parameters/{prefix}blend_position")),
                        position,
                    );
                    Some(($space.get_blend_point_node(index)?.try_cast().ok()?, switch))
                })
                .collect()
        };
    }
    match_class! { node.clone(),
        space @ AnimationNodeBlendSpace1D => points!(space),
        space @ AnimationNodeBlendSpace2D => points!(space),
        _ => Vec::new(),
    }
}
