@tool
## Paints rivers' currents. Red and green are the heading, which shortens to nothing past the banks.
## Blue is the speed, and alpha how white the water is.

const SIDE := 128
## inland.gdshader has the same.
const FASTEST := 8.0
## How far white water runs on from the foot of a fall, in the river's widths.
const CHURN := 1.5
const STILL := Color(0.5, 0.5, 0.0, 0.0)


## Over a square in metres. Null if no river crosses it.
static func paint(area: Rect2, rivers: Array) -> Image:
	var image: Image
	var texels_a_metre := SIDE / area.size.x
	for river: Dictionary in rivers:
		var white := 0.0
		for at: int in river.centerline.size() - 1:
			var from := Vector2(river.centerline[at][0], river.centerline[at][2])
			var to := Vector2(river.centerline[at + 1][0], river.centerline[at + 1][2])
			var width: float = river.centerlineWidths[at]
			white = maxf(white - from.distance_to(to) / (CHURN * width), 0.0)
			for fall: Array in river.falls:
				white = 1.0 if fall[0] <= at and at < fall[1] else white
			var square := Rect2(from, Vector2.ZERO).expand(to).grow(width / 2.0 + 1.5 / texels_a_metre)
			if not area.intersects(square):
				continue
			if not image:
				image = Image.create_empty(SIDE, SIDE, false, Image.FORMAT_RGBA8)
				image.fill(STILL)
			var heading := (from.direction_to(to) + Vector2.ONE) / 2.0
			var flow := Color(heading.x, heading.y, minf(river.speeds[at] / FASTEST, 1.0), white)
			var corner := (square.position - area.position) * texels_a_metre
			image.fill_rect(Rect2i(corner.round(), (square.size * texels_a_metre).ceil()), flow)
	if image:
		# Rounds the squares off.
		image.shrink_x2()
		image.resize(SIDE, SIDE, Image.INTERPOLATE_CUBIC)
	return image
