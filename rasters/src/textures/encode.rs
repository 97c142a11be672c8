//! A texture at the size and in the format that a game loads.

use image::{Rgb, RgbImage, codecs::jpeg::JpegEncoder};
use spawnite_protocol::Problem;

use crate::error::unwritten;

/// High, since a normal map shows a JPEG's blocks sooner than a photograph does.
const JPEG_QUALITY: u8 = 94;

/// Each pixel is the mean of those that it covers, so an image that tiles still does.
pub fn reduced(image: RgbImage, most: u32) -> RgbImage {
    let (width, height) = image.dimensions();
    let longer = width.max(height);
    if longer <= most {
        return image;
    }
    let [columns, rows] = [width, height].map(|side| (side * most / longer).max(1));
    RgbImage::from_fn(columns, rows, |column, row| {
        let (mut sums, mut count) = ([0; 3], 0);
        for y in row * height / rows..(row + 1) * height / rows {
            for x in column * width / columns..(column + 1) * width / columns {
                sums.iter_mut()
                    .zip(image.get_pixel(x, y).0)
                    .for_each(|(sum, level)| *sum += u32::from(level));
                count += 1;
            }
        }
        Rgb(sums.map(|sum| ((sum + count / 2) / count) as u8))
    })
}

/// What the image looks like from afar, where light adds up and not sRGB's levels.
pub fn mean_colour(image: &RgbImage) -> [u8; 3] {
    const GAMMA: f64 = 2.2;
    let linear: [f64; 256] = std::array::from_fn(|level| libm::pow(level as f64 / 255.0, GAMMA));
    std::array::from_fn(|channel| {
        let sum: f64 = image.pixels().map(|pixel| linear[usize::from(pixel[channel])]).sum();
        (libm::pow(sum / image.pixels().len() as f64, 1.0 / GAMMA) * 255.0).round() as u8
    })
}

pub fn jpeg(image: &RgbImage) -> Result<Vec<u8>, Problem> {
    let mut bytes = Vec::new();
    JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY).encode_image(image).map_err(unwritten)?;
    Ok(bytes)
}
