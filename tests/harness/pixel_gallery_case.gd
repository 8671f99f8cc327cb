class_name PixelGalleryCase
extends SavedBossCase
## Stages the gallery's side-view bosses as they are saved. Places are in the pixels of their
## resources, which are a quarter of the level's.

const BOSSES := ["anvil_knight", "moss_pudding", "sickle_heron"]
const SCALE := 0.25


## Stages the boss `called` in the phase `index`, in an arena with walls that is 1,600 px wide.
func meet(called: String, along: float, index := 0, values := {}) -> void:
	await begin(View.SIDE)
	var marks := {"west_mark": Vector2(-100, 0), "east_mark": Vector2(100, 0)}
	add_arena(marks).bounds = Rect2(-200, -150, 400, 150)
	add_wall(Rect2(-220, -200, 20, 200))
	add_wall(Rect2(200, -200, 20, 200))
	add_hero(spot(along * SCALE))
	hero.scale = Vector2(0.4, 0.4)
	var no_intro := values.merged({"intro_time": 0, "animation_intro": ""})
	await add_saved_boss("res://demo/gallery/%s/%s.tscn" % [called, called], index, no_intro)


func put_hero(along: float, height := 0.0) -> void:
	hero.position = Vector2(along, -height) * SCALE


func measure(vector: Variant) -> Vector3:
	return super(vector) / SCALE


## Keeps the hero inside the boss for `duration`, and returns the seconds between its contact hits.
func touch(duration: float) -> Array:
	hits.clear()
	for _tick in roundi(duration * 60):
		hero.position = boss.position
		await ticks(1)
	var gaps := range(1, hits.size()).map(func(it): return hits[it].at - hits[it - 1].at)
	return gaps.map(func(it): return snappedf(it, 0.1))
