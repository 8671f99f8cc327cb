class_name TreeCase
extends FightCase
## Builds AnimationTree rigs. Each clip takes `Marker` from x = 0 to x = 100.

const AUTO := {"advance_mode": AnimationNodeStateMachineTransition.ADVANCE_MODE_AUTO}
const AT_END := {"switch_mode": AnimationNodeStateMachineTransition.SWITCH_MODE_AT_END}

var clips := animation_player({"walk": 1.0, "extra": 0.25})
var pointer := marker()
var tree := AnimationTree.new()


## A state machine with a state for each of `states`, named after its clip.
func machine(states := CLIPS.keys()) -> AnimationNodeStateMachine:
	var made := AnimationNodeStateMachine.new()
	for state: String in states:
		made.add_node(state, with(AnimationNodeAnimation.new(), {"animation": state}))
	return made


func link(graph: AnimationNodeStateMachine, from: String, to: String, values := {}) -> void:
	graph.add_transition(from, to, with(AnimationNodeStateMachineTransition.new(), values))


func add_tree_boss(root: AnimationRootNode, values := {}) -> Boss:
	with(tree, {"name": "Tree", "tree_root": root, "anim_player": ^"../AnimationPlayer"})
	return add_boss(values, [clips, pointer, tree])


## The state of the machine whose parameters start with `prefix`.
func state(prefix := "") -> StringName:
	return tree["parameters/%splayback" % prefix].get_current_node()
