//! A map of the clips in an AnimationTree: the states of its machines, however they are nested, and
//! what its OneShot nodes, Transition nodes and blend spaces play.

use bosskit_core::spec::{ClipFacts, RigFacts, TransitionFacts};
use godot::classes::animation_node_state_machine::StateMachineType;
use godot::classes::animation_node_state_machine_transition::{AdvanceMode, SwitchMode};
use godot::classes::{
    AnimationMixer, AnimationNode, AnimationNodeAnimation, AnimationNodeBlendTree,
    AnimationNodeStateMachine, AnimationTree,
};
use godot::prelude::*;
use smol_str::{SmolStr, format_smolstr};

use super::blend_spaces::BlendSpace;
use super::tree_state::{Timeline, scales_after};
use super::tree_switch::{Route, Switch, points};
use crate::engine::convert::{name, text};
use crate::engine::{Speed, Watch};

/// One machine on the way to a state.
#[derive(Clone, PartialEq)]
pub struct Level {
    /// The tree's parameter that holds this machine's playback.
    pub playback: StringName,
    /// The state that this machine must be in.
    pub state: StringName,
    /// A grouped machine is driven through its parent, with the two states joined by `/`.
    pub grouped: bool,
}

#[derive(Clone, PartialEq)]
pub struct MappedState {
    /// The state's name, prefixed with those of the nodes that contain it.
    pub path: SmolStr,
    /// `None` for a nested machine, or for a blend of clips that differ in length or looping.
    pub timeline: Option<Timeline>,
    pub speed: Speed,
    /// From the outermost machine inwards.
    pub levels: Vec<Level>,
    pub switches: Vec<Switch>,
}

/// All that lies between a node and the tree's output.
#[derive(Clone, Default)]
struct Way {
    levels: Vec<Level>,
    /// The parameters of the TimeScale nodes.
    scales: Vec<StringName>,
    switches: Vec<Switch>,
    /// Whether the node is only a part of a clip: of a state that plays as one, or of a mix.
    is_a_part: bool,
    /// Whether it is a part of a mix, as a lean or an aim is.
    is_a_layer: bool,
}

impl Way {
    /// `node` as the state called `path`. `place` is the path with which its parameters start.
    fn state(
        &self,
        path: SmolStr,
        node: &Gd<AnimationNode>,
        place: &str,
        tree: &Gd<AnimationTree>,
    ) -> MappedState {
        let timeline = Timeline::of(node, place, &library(tree));
        let factors = self.scales.iter().chain(timeline.iter().flat_map(|it| &it.scales));
        let speed = Speed::new(&tree.clone().upcast(), factors.cloned().collect());
        MappedState {
            path,
            timeline,
            speed,
            levels: self.levels.clone(),
            switches: self.switches.clone(),
        }
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct Graph {
    pub states: Vec<MappedState>,
    transitions: Vec<TransitionFacts>,
    hollow_states: Vec<SmolStr>,
    pub blend_spaces: Vec<BlendSpace>,
    /// Each advance condition, with the tree's parameter for it.
    pub conditions: Vec<(SmolStr, StringName)>,
}

/// The mixer that owns the tree's Animation resources: its player, or the tree itself.
pub fn library(tree: &Gd<AnimationTree>) -> Gd<AnimationMixer> {
    let player = tree.get_node_or_null(&tree.get_animation_player());
    player.and_then(|player| player.try_cast().ok()).unwrap_or_else(|| tree.clone().upcast())
}

impl Graph {
    pub fn of(tree: &Gd<AnimationTree>) -> Self {
        let mut graph = Self::default();
        if let Some(root) = tree.get_tree_root() {
            let mut others = Vec::new();
            graph.visit(&root.upcast(), "", &Way::default(), tree, &mut others);
            // The state of a machine comes before anything else of its name.
            let last = |state: &MappedState| state.path.rsplit('/').next().map(SmolStr::from);
            for state in others {
                let is_new = graph.states.iter().all(|it| last(it) != last(&state));
                graph.states.extend(is_new.then_some(state));
            }
        }
        graph
    }

    pub fn state(&self, path: &str) -> Option<&MappedState> {
        self.states.iter().find(|state| state.path == path)
    }

    pub fn facts(&self, name: SmolStr, watch: &mut Watch) -> RigFacts {
        let clip = |state: &MappedState| ClipFacts {
            path: state.path.clone(),
            length: state.timeline.as_ref().map(|it| it.length / watch.speed(state.speed.clone())),
            looping: state.timeline.as_ref().is_some_and(|it| it.looping),
        };
        let turns = |state: &&MappedState| {
            let mut spaces = self.blend_spaces.iter().filter(|it| it.layout.has_both_sides());
            spaces.any(|it| {
                it.prefix.strip_prefix(&*state.path).is_some_and(|it| it.starts_with('/'))
            })
        };
        RigFacts {
            name,
            turning_clips: self.states.iter().filter(turns).map(|it| it.path.clone()).collect(),
            clips: self.states.iter().map(clip).collect(),
            transitions: self.transitions.clone(),
            hollow_states: self.hollow_states.clone(),
            ..RigFacts::default()
        }
    }

    /// `prefix` is the path to `node`, with which state paths and tree parameters start. The clips that
    /// are no machine's states go in `others`.
    fn visit(
        &mut self,
        node: &Gd<AnimationNode>,
        prefix: &str,
        way: &Way,
        tree: &Gd<AnimationTree>,
        others: &mut Vec<MappedState>,
    ) {
        let blend = node.clone().try_cast::<AnimationNodeBlendTree>().ok();
        let machine = node.clone().try_cast::<AnimationNodeStateMachine>().ok();
        if let Some(machine) = &machine {
            self.add_transitions(machine, prefix);
        }
        self.blend_spaces.extend(BlendSpace::of(node, prefix).filter(|_| !way.is_a_layer));
        for (point, switch) in points(node, prefix) {
            let path = format_smolstr!("{prefix}{}", point.get_animation());
            let way = Way { switches: [&way.switches[..], &[switch]].concat(), ..way.clone() };
            others.push(way.state(path, &point.upcast(), prefix, tree));
        }
        for (child_name, child) in children(node) {
            let (path, mut way) = (format_smolstr!("{prefix}{child_name}"), way.clone());
            let plain = child.clone().try_cast::<AnimationNodeAnimation>().ok();
            if let Some(blend) = &blend {
                let route = Route::of(blend, &child_name, prefix);
                way.scales.extend(scales_after(blend, &child_name, prefix));
                way.switches.extend(route.switches);
                way.is_a_part |= !route.is_complete;
                way.is_a_layer |= !route.is_complete;
                let is_a_clip = child.is_class("AnimationRootNode")
                    && !child.is_class("AnimationNodeStateMachine")
                    && !way.is_a_part;
                let own = [child_name.clone()]
                    .into_iter()
                    .chain(plain.iter().map(|it| it.get_animation().to_string()));
                let names = route.names.into_iter().take(1).chain(own).filter(|_| is_a_clip);
                others.extend(
                    names.map(|it| way.state(format_smolstr!("{prefix}{it}"), &child, &path, tree)),
                );
            } else if let Some(machine) = &machine {
                way.levels.push(Level {
                    playback: name(&format!("parameters/{prefix}playback")),
                    state: name(&child_name),
                    grouped: machine.get_state_machine_type() == StateMachineType::GROUPED,
                });
                if plain.is_some_and(|state| !library(tree).has_animation(&state.get_animation())) {
                    self.hollow_states.push(path.clone());
                }
                let state = way.state(path.clone(), &child, &path, tree);
                way.is_a_part = state.timeline.is_some();
                self.states.push(state);
            }
            self.visit(&child, &format!("{path}/"), &way, tree, others);
        }
    }

    fn add_transitions(&mut self, machine: &AnimationNodeStateMachine, prefix: &str) {
        for index in 0..machine.get_transition_count() {
            let Some(edge) = machine.get_transition(index) else { continue };
            let condition = text(&edge.get_advance_condition());
            if !condition.is_empty() {
                let parameter = name(&format!("parameters/{prefix}conditions/{condition}"));
                self.conditions.push((condition.clone(), parameter));
            }
            // A disabled edge is switched off on purpose.
            if edge.get_advance_mode() != AdvanceMode::DISABLED {
                self.transitions.push(TransitionFacts {
                    from: format_smolstr!("{prefix}{}", machine.get_transition_from(index)),
                    to: format_smolstr!("{prefix}{}", machine.get_transition_to(index)),
                    auto: edge.get_advance_mode() == AdvanceMode::AUTO,
                    immediate: edge.get_switch_mode() != SwitchMode::AT_END,
                    fades: edge.get_xfade_time() > 0.0,
                    condition,
                    has_expression: !edge.get_advance_expression().is_empty(),
                });
            }
        }
    }
}

/// The nodes in a state machine or blend tree. Godot 4.4 lists them only as properties.
fn children(node: &AnimationNode) -> Vec<(String, Gd<AnimationNode>)> {
    let child = |property: String| {
        let path = property.strip_prefix("states/").or_else(|| property.strip_prefix("nodes/"))?;
        let child_name =
            path.strip_suffix("/node").filter(|name| !["Start", "End"].contains(name))?;
        Some((child_name.to_owned(), node.get(&property).try_to().ok()?))
    };
    let properties = node.get_property_list();
    properties
        .iter_shared()
        .filter_map(|property| child(property.get("name")?.to_string()))
        .collect()
}
