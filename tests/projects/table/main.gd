extends Node2D
## Fights a boss from a table that has a byte-order mark and CRLF, or tries to save over that table.


func _ready() -> void:
	var table := BosskitTable.from_file("res://bosses.json")
	if "save" in OS.get_cmdline_user_args():
		table.save("res://bosses.json")
	else:
		table.configure($Boss, "imp")
		var hit: BosskitHit = await $Boss.hit_landed
		print("The table's boss hit for %d." % hit.damage)
	get_tree().quit()
