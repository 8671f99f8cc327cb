class_name RandomLevel
## Seeded rows for `LevelCase.add_level`, with an enemy at `E` and a player at `P`.

const WIDTH := 30
const HEIGHT := 14


## Stretches of ground with steps, slopes and pits between them, under some platforms. In a level
## that `is_passable`, no step or pit is over two tiles, and the platforms leave room to jump.
static func build(level_seed: int, is_passable: bool, is_3d := false) -> Array:
	var random := RandomNumberGenerator.new()
	random.seed = level_seed
	var rows := []
	for y in HEIGHT:
		rows.append("#" + " ".repeat(WIDTH - 2) + "#")
	var tops := _ground_heights(random, is_passable)
	for x in range(1, WIDTH - 1):
		for y in range(ceili(tops[x]), HEIGHT):
			rows[y][x] = "#"
		if tops[x] != floorf(tops[x]):
			rows[int(tops[x])][x] = "/" if tops[x + 1] < tops[x] else "\\"
	var ends := [Vector2i(2, tops[2] - 1), Vector2i(WIDTH - 3, tops[WIDTH - 3] - 1)]
	for platform in 5:
		var x := random.randi_range(1, WIDTH - 5)
		var is_solid := is_3d or random.randf() < 0.3
		var y: int = (
			tops.slice(maxi(x - 3, 1), x + 6).min() - (6 if is_solid and is_passable else 2)
		)
		y -= 0 if is_passable else random.randi_range(0, 2)
		for part in random.randi_range(2, 4) if y > 0 and y < HEIGHT else 0:
			rows[y][x + part] = "#" if is_solid else "="
	if random.randf() < 0.5:
		ends.reverse()
	rows[ends[0].y][ends[0].x] = "E"
	rows[ends[1].y][ends[1].x] = "P"
	return rows


## The top row of each column: `HEIGHT` for a pit, and a half for a slope.
static func _ground_heights(random: RandomNumberGenerator, is_passable: bool) -> Array:
	var most := 2 if is_passable else 4
	var top := random.randi_range(8, 11)
	var tops := [top, top, top, top, top]
	while tops.size() < WIDTH - 9:
		var roll := random.randf()
		var rise := 1 if top < 9 or (top < 12 and random.randf() < 0.5) else -1
		if roll < 0.35:
			for column in random.randi_range(1, most):
				tops.append(HEIGHT)
			top += rise * random.randi_range(0, 1)
		elif roll < 0.6:
			tops.append(top + rise / 2.0)
			top += rise
		else:
			top = clampi(top + rise * random.randi_range(1, most), 6, HEIGHT - 1)
		for column in random.randi_range(2, 4):
			tops.append(top)
	while tops.size() < WIDTH:
		tops.append(top)
	return tops
