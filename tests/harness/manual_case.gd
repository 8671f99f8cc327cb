class_name ManualCase
extends AnyDimensionCase
## Gets at the GDScript examples of the manual.


static func examples_in(page: String) -> Array:
	var blocks := FileAccess.get_file_as_string("res://docs/%s.md" % page).split("```gdscript\n")
	return Array(blocks).slice(1).map(func(block): return block.get_slice("```", 0))


## The script in block `index` of `page`. The files that it names are swapped for `files`.
func example(page: String, index: int, files := {}) -> GDScript:
	var source: String = examples_in(page)[index]
	for path: String in files:
		source = source.replace(path, files[path])
	var script: GDScript = with(GDScript.new(), {"source_code": source})
	check_eq(script.reload(), OK)
	return script


func add(script: GDScript, values := {}) -> Node:
	var node: Node = with(script.new(), values)
	add_child(node)
	return node


func packed(node: Node) -> PackedScene:
	for child in node.get_children():
		child.owner = node
	var scene := PackedScene.new()
	scene.pack(node)
	node.free()
	return scene


func write_table(bosses: Dictionary) -> String:
	var file := FileAccess.open("user://manual.json", FileAccess.WRITE)
	file.store_string(JSON.stringify({"schema_version": 2, "bosses": bosses}))
	return file.get_path()
