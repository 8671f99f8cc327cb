class_name ViewCase
extends AnyDimensionCase
## Builds one fight in side view, top-down or 3D, each time in a new world and on a like frame, so
## that it goes the same whatever ran before.

enum View { SIDE, TOP_DOWN, SPACE }

const VIEW_NAMES := ["side view", "top-down", "3D"]
## The addon does some things on frames that are multiples of 3, 30 or 120.
const FRAME_PERIOD := 120
## What sets each kind of attack apart from `attack_of`'s usual numbers. They are in kind order.
const KINDS := {
	"melee": {"reach": 110},
	"projectile": {"split": 3, "volley": 2, "fan_half_angle": 15},
	"lob": {"split": 3, "flight_time": 0.8},
	"charge": {"reach": 220, "charge_speed_scale": 3},
	"leap": {"blast_radius": 80},
	"beam_sweep": {"hit_half_angle": 30},
	"spout": {"repeat_interval": 0.15},
	"aoe_burst": {"reach": 160, "hit_radius": 200},
	"grab": {"reach": 110, "hold_time": 0.9, "hold_interval": 0.3},
	"fly_pass": {},
	"evade": {"reach": 200},
	"clone": {"split": 3, "ring_radius": 120, "ring_life": 1.5},
	"trap": {"split": 2, "scatter_radius": 60, "trap_life": 2.5},
	"heal": {},
}
const RELOCATIONS := {
	"flight": BossPhase.RELOCATION_FLIGHT,
	"submerge": BossPhase.RELOCATION_SUBMERGE,
	"post": BossPhase.RELOCATION_POST,
	"teleport": BossPhase.RELOCATION_TELEPORT,
}

var view := View.SIDE


func _ready() -> void:
	pass


func clear() -> void:
	for child in get_children():
		child.free()


## Clears the stage. There is then a floor, unless it is top-down or `has_floor` is off.
func begin(next: View, has_floor := true) -> void:
	clear()
	view = next
	is_3d = view == View.SPACE
	_replace_worlds()
	await ticks(FRAME_PERIOD - Engine.get_physics_frames() % FRAME_PERIOD)
	if has_floor and view != View.TOP_DOWN:
		ground = add_wall(Rect2(-5000, 0, 10000, 100))


## A place on the floor, in pixels. Side view has no `across`.
func spot(along: float, across := 0.0) -> Variant:
	if is_3d:
		return Vector3(across, 0, along) / 32.0
	return Vector2(along, across if view == View.TOP_DOWN else 0.0)


## An attack whose id is `kind`, one of `KINDS`.
func attack_of(kind: String, values := {}) -> AttackDef:
	var usual := {
		"id": kind,
		"kind": KINDS.keys().find(kind),
		"reach": 400,
		"windup_time": 0.5,
		"active_time": 0.4,
		"recover_time": 0.3,
		"damage": 3,
		"knockback": 24,
		"freeze": 0.1,
	}
	return attack(values.merged(KINDS[kind]).merged(usual))


## A boss with these `phases`, or else an enemy.
func add_fighter(phases: Array, values := {}, parts := []) -> Node:
	var fighter := make("Boss" if phases else "BosskitEnemy")
	with(fighter, {"name": "Boss" if phases else "Enemy", "collision_layer": BOSS_LAYER})
	if phases:
		with(fighter, {"phases": phases})
	if not is_3d:
		var is_floating := view == View.TOP_DOWN
		fighter.motion_mode = ArenaCase.VIEWS[int(is_floating)]
	for part: Node in [box(body_rect(40, 80)), with(art(), {"name": "Art"})] + parts:
		fighter.add_child(part)
	add_child(with(fighter, values.merged({"random_seed": 1})), true)
	return fighter


func add_target(place: Variant, script: Script = Victim) -> Node:
	var player := make("CharacterBody", script)
	with(player, {"name": "Player", "position": place, "collision_layer": PLAYER_LAYER})
	player.add_child(box(body_rect(20, 40)))
	player.add_to_group("player")
	add_child(player, true)
	return player


## It stands on the origin, or top-down lies around it.
func body_rect(width: float, height: float) -> Rect2:
	if view == View.TOP_DOWN:
		return Rect2(-width / 2, -width / 2, width, width)
	return Rect2(-width / 2, -height, width, height)


func hurtbox(rect: Rect2, values := {}) -> Node:
	var usual := {"name": "Hurtbox", "collision_layer": 0, "collision_mask": 16}
	return area(rect, values.merged(usual), null, "BosskitHurtbox")


## An area that hurts a `hurtbox` by touch. Its one child is its shape.
func weapon(rect: Rect2, damage: float) -> Node:
	var blade := area(rect, {"name": "Blade", "collision_layer": 16, "collision_mask": 0})
	blade.add_to_group("weapons")
	blade.set_meta("damage", damage)
	return blade


## The order in which a physics query finds bodies depends on those that the world has held.
func _replace_worlds() -> void:
	var viewport := get_viewport()
	# The viewport logs an error if its old world is freed before it has the new one.
	var old := [viewport.world_2d, viewport.world_3d]
	viewport.world_2d = World2D.new()
	viewport.world_3d = World3D.new()
	old.clear()
