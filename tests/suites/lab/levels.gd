extends LevelCase
## The lab reads each kind of level, and audits enemies.
## A blast can be outrun only where there is room.

## An ignored finding keeps its verdict, and spares the search for a fix.
const UNFAIR := ["unreactable", "undodgeable"]
const PLAYER := {"fights": 0, "dodge_time": 0, "jump_height": 0, "ignore": UNFAIR}
const NARROW := 150.0
const WIDE := 400.0


func blast() -> AttackDef:
	var values := {"kind": AttackDef.KIND_AOE_BURST, "hit_radius": 200, "reach": 96}
	return attack(values.merged({"windup_time": 1.3, "recover_time": 3}))


func verdict(player := {}) -> String:
	var boss := add_boss({"phases": [phase({"attacks": [blast()]})]})
	var found := BosskitLab.audit_with(boss, player.merged(PLAYER))
	clear()
	return found.verdicts[0].verdict


## `add_room` is given half the width of a room, and adds its floor and walls.
func check_is_read(add_room: Callable, player := {}) -> void:
	var verdicts := []
	for half_width in [WIDE, NARROW]:
		await add_room.call(half_width)
		verdicts.append(verdict(player))
	check_eq(verdicts, ["fair", "unfair"])


func add_tiles(half_width: float) -> void:
	var cells := int(half_width / TILE)
	var row := "#" + " ".repeat(2 * cells) + "#"
	add_level([row, row, row, row, row, "#".repeat(2 * cells + 2)], Vector2i(-cells - 1, -5))


func add_body(shape: Resource, transform := Transform3D.IDENTITY) -> void:
	var body := make("StaticBody")
	body.add_child(with(make("CollisionShape"), {"shape": shape, "transform": transform}))
	add_child(body)


func test_tiles_are_read():
	await check_is_read(add_tiles)


func test_a_grid_map_is_read():
	is_3d = true
	# The level is three cells deep, with a pit on either side.
	await check_is_read(add_tiles)


func test_a_one_way_platform_is_a_refuge_and_a_solid_one_is_a_ceiling():
	var verdicts := []
	for tile in ["=", "#"]:
		var row := "#" + " ".repeat(18) + "#"
		var rows := [row, row, row, row, "#" + tile.repeat(18) + "#", row, row, row, row, row, row]
		add_level(rows + ["#".repeat(20)], Vector2i(-10, -11))
		var wave := attack({"kind": AttackDef.KIND_SPOUT, "hit_radius": 400, "beam_width": 90})
		with(wave, {"windup_time": 1.0, "active_time": 3.0})
		var boss := add_boss({"phases": [phase({"attacks": [wave]})]})
		var found := BosskitLab.audit_with(boss, PLAYER.merged({"jump_height": 125}, true))
		verdicts.append(found.verdicts[0].verdict)
		clear()
	check_eq(verdicts, ["fair", "unfair"])


func test_polygons_and_boundaries_are_read():
	await check_is_read(
		func(half_width):
			var body := StaticBody2D.new()
			var corners := [Vector2(-1, -2), Vector2(1, -2), Vector2(1, 2), Vector2(-1, 2)]
			var values := {
				"polygon": corners.map(func(it): return it * half_width), "build_mode": 1
			}
			body.add_child(with(CollisionPolygon2D.new(), values))
			body.add_child(with(CollisionShape2D.new(), {"shape": WorldBoundaryShape2D.new()}))
			add_child(body)
	)


func test_csg_is_read():
	is_3d = true
	await check_is_read(
		func(half_width):
			var rock: Node = with(
				CSGBox3D.new(), {"size": Vector3(60, 20, 60), "use_collision": true}
			)
			var hollow := {"radius": units(half_width), "height": 10, "sides": 16, "operation": 2}
			rock.add_child(with(CSGCylinder3D.new(), hollow.merged({"position": Vector3.UP * 5})))
			add_child(rock)
			await ticks(2)
	)


func test_a_height_map_is_read():
	is_3d = true
	await check_is_read(
		func(half_width):
			var heights := []
			for index in 33 * 33:
				var from_middle := Vector2(index % 33 - 16, floori(index / 33.0) - 16).length()
				heights.append(0.0 if from_middle < units(half_width) + 0.5 else 8.0)
			var values := {"map_width": 33, "map_depth": 33, "map_data": heights}
			add_body(with(HeightMapShape3D.new(), values))
	)


func test_a_wall_that_is_disabled_or_on_another_layer_stops_nobody():
	for values in [{"collision_layer": 64}, {"process_mode": PROCESS_MODE_DISABLED}]:
		for side in [-1, 1]:
			with(add_wall(Rect2(side * NARROW - 5, -200, 10, 200)), values)
		check_eq(verdict(), "fair")


func test_an_enemy_is_audited_and_its_fix_is_applied():
	for dimension in [false, true]:
		is_3d = dimension
		add_tiles(WIDE)
		var enemy := add_enemy(vec(0), {"attacks": [attack({"windup_time": 0.1, "reach": 200})]})
		var found := BosskitLab.audit_with(enemy, {"fights": 2})
		check_eq([found.verdicts[0].verdict, found.findings[0].rule], ["unfair", "unreactable"])
		BosskitLab.apply(enemy, found.findings[0])
		check_eq(BosskitLab.audit_with(enemy, {"fights": 0}).verdicts[0].verdict, "fair")
		clear()
