//! Which way a normal map's green points, from its pixels.

use image::RgbImage;
use spawnite_protocol::map_file::NormalConvention;

/// The least correlation that is not taken for chance.
const LEAST_CORRELATION: f64 = 0.15;

/// The normals of a real surface have no curl: red changes down the image as a green that points down changes across
/// it. If green points up, the two changes are opposite. A flat map, or one of straight grooves, does not tell.
pub fn convention(image: &RgbImage) -> Option<NormalConvention> {
    let level = |x, y, channel| f64::from(image.get_pixel(x, y)[channel]);
    let (mut together, mut reds, mut greens) = (0.0, 0.0, 0.0);
    for y in 2..image.height() {
        for x in 2..image.width() {
            let red = level(x - 1, y, 0) - level(x - 1, y - 2, 0);
            let green = level(x, y - 1, 1) - level(x - 2, y - 1, 1);
            (together, reds, greens) = (together + red * green, reds + red * red, greens + green * green);
        }
    }
    let is_clear = together.abs() > LEAST_CORRELATION * f64::sqrt(reds * greens);
    is_clear.then_some(if together > 0.0 { NormalConvention::Directx } else { NormalConvention::Opengl })
}
