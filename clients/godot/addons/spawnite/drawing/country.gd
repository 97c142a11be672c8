@tool
## The land past a map's edge. It leaves the edge at its height and in its colours, and rolls on into
## hills or under the sea.

const RINGS := 36
## Even a flat map has low hills on its horizon.
const LEAST_RELIEF_METRES := 45.0
const LEAST_SCALE_METRES := 400.0


## A mesh's arrays. `edge` goes clockwise round the map, and `colours` are linear.
static func arrays(edge: PackedVector3Array, colours: PackedColorArray, sea: float) -> Array:
	var box := AABB(edge[0], Vector3.ZERO)
	# Each colour has its height as its alpha, so that they are smoothed together.
	var loop := PackedColorArray()
	for index: int in edge.size():
		box = box.expand(edge[index])
		loop.append(Color(colours[index], edge[index].y))
	var size := maxf(box.size.x, box.size.z)
	var scale := maxf(size, LEAST_SCALE_METRES)
	var noise := FastNoiseLite.new()
	noise.noise_type = FastNoiseLite.TYPE_PERLIN
	noise.fractal_type = FastNoiseLite.FRACTAL_NONE
	noise.frequency = 1.0 / scale
	var middle := Vector2(box.get_center().x, box.get_center().z)
	var tool := SurfaceTool.new()
	tool.begin(Mesh.PRIMITIVE_TRIANGLES)
	for ring: int in RINGS + 1:
		var share := float(ring) / RINGS
		var out := 0.25 * share + 2.5 * share ** 2.5 + 40.0 * share ** 14
		var reach := minf(0.2 * out * scale / size, 1.0 / 14.0) * edge.size()
		var levels := _smoothed(loop, roundi(0.6 * reach))
		var tints := _smoothed(loop, roundi(minf(3.0 * reach, edge.size() / 6.0)))
		for index: int in edge.size():
			var spot := Vector2(edge[index].x, edge[index].z)
			spot += middle.direction_to(spot) * out * scale
			var level := levels[index].a
			if box.position.y < sea:
				# Or a coast would run dead straight to the horizon.
				var bays := noise.get_noise_2dv(1.3 * spot) + 0.5 * noise.get_noise_2dv(4.1 * spot)
				var along := roundi(0.05 * bays * smoothstep(0.0, 0.3, out) * edge.size())
				level = levels[posmod(index + along, edge.size())].a
			var height := level - 0.01 * out * scale
			if level >= sea:
				height = _raised(level, _hills_at(noise, spot), out, box, sea)
			tool.set_color(Color(tints[index], 1.0))
			tool.add_vertex(Vector3(spot.x, height, spot.y))
	for at: int in RINGS * edge.size():
		var next := at - at % edge.size() + (at + 1) % edge.size()
		for corner: int in [at, at + edge.size(), next, next, at + edge.size(), next + edge.size()]:
			tool.add_index(corner)
	tool.generate_normals()
	return tool.commit_to_arrays()


## `out` is in sizes of the map, and `box` lies round its edge.
static func _raised(level: float, hills: float, out: float, box: AABB, sea: float) -> float:
	# Low beside the map, so that an eye outside it still sees in.
	var rise := (hills - 0.75 * (1.0 - smoothstep(0.3, 1.4, out))) * smoothstep(0.0, 0.45, out)
	rise *= maxf(0.8 * box.size.y, LEAST_RELIEF_METRES)
	if box.position.y >= sea:
		return level + rise
	var dry := smoothstep(0.0, 0.05 * box.size.y, level - sea)
	return maxf(level + rise * dry, lerpf(sea, level, 0.3))


## Ridges, from about 0 to 1.
static func _hills_at(noise: FastNoiseLite, spot: Vector2) -> float:
	var ridges := 0.0
	for octave: Vector2 in [Vector2(1.7, 0.6), Vector2(4.3, 0.25), Vector2(9.1, 0.1)]:
		ridges += octave.y * (1.0 - 1.6 * absf(noise.get_noise_2dv(spot * octave.x)))
	return (0.75 + 0.7 * noise.get_noise_2dv(0.6 * spot)) * ridges


## Two running means round a loop, which leave no creases.
static func _smoothed(loop: PackedColorArray, half: int) -> PackedColorArray:
	for _pass: int in 2 if half > 0 else 0:
		var sum := Color(0, 0, 0, 0)
		for index: int in range(-half - 1, half):
			sum += loop[index]
		var means := PackedColorArray()
		for index: int in loop.size():
			sum += loop[(index + half) % loop.size()] - loop[index - half - 1]
			means.append(sum / (2 * half + 1))
		loop = means
	return loop
