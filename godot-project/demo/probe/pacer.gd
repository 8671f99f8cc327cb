extends Node
## Lets Godot's worker threads keep up with a headless run under Jolt. Such a run goes as fast as it
## can, so on a busy machine they fall behind, and Jolt warns that it has run out of jobs.

const FRAMES_BETWEEN_WAITS := 8


func _physics_process(_delta: float) -> void:
	if Engine.get_physics_frames() % FRAMES_BETWEEN_WAITS == 0:
		# Jolt's tasks are of high priority too, so this one queues behind them.
		var task := WorkerThreadPool.add_task(func() -> void: pass, true)
		WorkerThreadPool.wait_for_task_completion(task)
