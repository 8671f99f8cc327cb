extends "res://tests/suites/shortcuts/off_screen.gd"


func _init() -> void:
	is_3d = true


func test_a_skeleton_lags_unless_something_outside_it_follows_a_bone():
	for is_outside in [false, true]:
		var skeleton := Skeleton3D.new()
		skeleton.add_bone("Hand")
		var boss := add_idler(FAR, func(): drawing.add_child(skeleton))
		var attachment: Node = with(BoneAttachment3D.new(), {"use_external_skeleton": is_outside})
		(boss if is_outside else skeleton).add_child(attachment)
		if is_outside:
			attachment.set_external_skeleton(attachment.get_path_to(skeleton))
		attachment.bone_idx = 0
		await ticks(35)
		check_eq(await count_updates(), 60 if is_outside else 2)
		boss.free()
