@tool
## Four unrelated channels of smooth noise that tiles. A lookup is far cheaper than hashing in a shader.

const SIDE := 128
const BUMPS := 8
const CONTRAST := 1.55


static func texture() -> ImageTexture:
	var texels := PackedByteArray()
	texels.resize(4 * SIDE * SIDE)
	var noise := FastNoiseLite.new()
	noise.noise_type = FastNoiseLite.TYPE_PERLIN
	noise.frequency = float(BUMPS) / SIDE
	noise.fractal_octaves = 3
	for channel: int in 4:
		noise.seed = 10 * channel
		var greys := noise.get_seamless_image(SIDE, SIDE, false, false, 0.15, false).get_data()
		for at: int in greys.size():
			texels[4 * at + channel] = clampi(roundi(127.5 + (greys[at] - 127) * CONTRAST), 0, 255)
	var image := Image.create_from_data(SIDE, SIDE, false, Image.FORMAT_RGBA8, texels)
	image.generate_mipmaps()
	return ImageTexture.create_from_image(image)
