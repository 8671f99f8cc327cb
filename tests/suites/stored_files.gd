extends TestCase
## Resources and scenes that release 0.1.0 saved. For each class, one file has every default and one
## has every stored property changed. values.json has what that release read from each.

const FOLDER := "res://tests/fixtures/format_1/files/"

var expected: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(FOLDER + "values.json"))


## A resource that has a file of its own goes by its path.
static func describe(value: Variant) -> String:
	if value is Resource:
		return "%s %s" % [value.get_class(), value.resource_path]
	if value is Array:
		return "[%s]" % ", ".join(value.map(describe))
	return var_to_str(value).replace("\n", "")


func check_files(ending: String) -> void:
	var files := expected.keys().filter(func(file): return file.get_basename().ends_with(ending))
	check_eq(files.size(), 16)
	for file: String in files:
		var loaded: Object = load(FOLDER + file)
		if loaded is PackedScene:
			loaded = loaded.instantiate()
		check_eq([file, loaded.get_class()], [file, expected[file].class])
		var values: Dictionary = expected[file].values
		for property: String in values:
			check_eq(
				[file, property, describe(loaded.get(property))], [file, property, values[property]]
			)
		if loaded is Node:
			loaded.free()


func test_a_file_with_every_default_has_the_values_that_it_had():
	check_files("_defaults")


func test_a_file_with_every_property_changed_has_the_values_that_it_had():
	check_files("_changed")


func test_the_two_files_of_a_class_have_no_value_in_common():
	for file: String in expected.keys().filter(func(it): return "_changed" in it):
		var changed: Dictionary = expected[file].values
		var usual: Dictionary = expected[file.replace("_changed", "_defaults")].values
		check_eq([file, usual.keys().filter(func(it): return usual[it] == changed[it])], [file, []])
