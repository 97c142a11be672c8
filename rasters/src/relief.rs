use std::io::Cursor;

use image::{ImageError, ImageReader, Limits};
use spawnite_protocol::{Problem, edit::Relief, limits, wording::quoted};

/// A PNG or a JPEG as heights: black is 0, white is the top, and what is see-through counts as black.
pub fn read_relief(name: &str, bytes: &[u8]) -> Result<Relief, Problem> {
    let refusal = |error: ImageError| match error {
        ImageError::Limits(_) => Problem::limit(format!(
            "the stamp {} is over {} pixels a side: scale it down",
            quoted(name),
            limits::STAMP_PIXELS
        )),
        error => {
            Problem::invalid(format!("the stamp {} cannot be read ({error}): save it as a PNG", quoted(name)))
        }
    };
    let mut reader =
        ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(|it| refusal(it.into()))?;
    let mut most = Limits::default();
    (most.max_image_width, most.max_image_height) = (Some(limits::STAMP_PIXELS), Some(limits::STAMP_PIXELS));
    reader.limits(most);
    let image = reader.decode().map_err(refusal)?.into_luma_alpha16();
    let values: Vec<u16> =
        image.pixels().map(|it| (u32::from(it[0]) * u32::from(it[1]) / u32::from(u16::MAX)) as u16).collect();
    if values.is_empty() {
        return Err(Problem::invalid(format!(
            "the stamp {} has no pixels: give another image",
            quoted(name)
        )));
    }
    Ok(Relief { width: image.width() as usize, height: image.height() as usize, values })
}
