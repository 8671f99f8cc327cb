class_name LabScene
extends Node
## A fight for the lab to examine and for a bot to play: a level, a boss and a bot.

const GALLERY := "res://demo/gallery/"
const ROOMS := {"3d": "gallery.tscn", "top_down": "gallery_2d.tscn", "side": "pixel_level.tscn"}
## Each fight of the gallery: its room, the scene of its boss alone, and that of the whole fight.
const FIGHTS := {
	"tollkeeper": ["3d", "tollkeeper/tollkeeper"],
	"reed_marshal": ["3d", "reed_marshal/reed_marshal"],
	"ember_drake": ["3d", "ember_drake/ember_drake"],
	"rime_cantor": ["top_down", "rime_cantor/rime_cantor"],
	"mire_glutton": ["top_down", "mire_glutton/mire_glutton"],
	"twin_gluttons": ["top_down", "mire_glutton/mire_glutton", "mire_glutton/twin_gluttons"],
	"kiln_mask": ["top_down", "kiln_mask/kiln_mask"],
	"briar_huntress": ["top_down", "briar_huntress/briar_huntress"],
	"dock_captain": ["top_down", "dock_captain/dock_captain", "dock_captain/dock"],
	"anvil_knight": ["side", "anvil_knight/anvil_knight"],
	"moss_pudding": ["side", "moss_pudding/moss_pudding"],
	"sickle_heron": ["side", "sickle_heron/sickle_heron"],
	"gale_lancers": ["side", "gale_lancers/gale_lancer", "gale_lancers/gale_lancers"],
}
const STARTS := {"3d": Vector3(4, 0, 0), "top_down": Vector2(0, -150), "side": Vector2(240, 152)}

var boss: Node
var bot: Node


## The gallery's fight `called` in its room, with the bot on the layers of that room's player.
static func of_gallery(called: String, is_whole := false) -> LabScene:
	var scene := LabScene.new()
	var view: String = FIGHTS[called][0]
	var room: Node = load(GALLERY + ROOMS[view]).instantiate()
	room.set_script(null)
	for child in room.get_children():
		if child is BosskitEnemy or child.name in [&"Hud", &"RoomKeys", &"Camera"]:
			child.free()
	var path: String = FIGHTS[called][-1 if is_whole else 1]
	var fight: Node = load(GALLERY + path + ".tscn").instantiate()
	var fighters := [fight] + fight.find_children("*")
	scene.boss = fighters.filter(func(it): return it is Boss or it is Boss3D)[0]
	if fight == scene.boss:
		fight.position = STARTS[view]
	if view == "3d":
		fight.rotation.y = -PI / 2.0
	scene.add_child(room)
	scene.add_bot(0b101 if view == "3d" else 1)
	scene.add_child(fight)
	return scene


## The boss `id` of the demo's table with its rigs, seen from above and on open ground.
static func of_table(id: String) -> LabScene:
	var scene := LabScene.new()
	var table := BosskitTable.from_file(DemoTableFile.OWN_TABLE)
	var body := CollisionShape2D.new()
	body.shape = CircleShape2D.new()
	body.shape.radius = 30
	scene.boss = Boss.new()
	scene.boss.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
	scene.boss.collision_layer = 4
	scene.boss.draw_marks = false
	scene.boss.add_child(body)
	for model in DemoBossInfo.new(table, id).models:
		scene.boss.add_child(load("res://demo/bosses/%s.tscn" % model).instantiate())
	table.configure(scene.boss, id)
	scene.add_bot(1)
	scene.add_child(scene.boss)
	return scene


func add_bot(mask: int) -> void:
	bot = BosskitBot3D.new() if boss is Boss3D else BosskitBot.new()
	bot.collision_layer = 2
	bot.collision_mask = mask
	bot.position.x = 1e5
	bot.add_to_group("player")
	add_child(bot)
