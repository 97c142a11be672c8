use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, Glyph, ScaleFont, point};

use super::{Canvas, Pixel};
use crate::pictures::colour::{INK, Rgb};

/// Regular, then bold.
static FONTS: LazyLock<[FontRef; 2]> = LazyLock::new(|| {
    [dejavu::sans::regular(), dejavu::sans::bold()]
        .map(|bytes| FontRef::try_from_slice(bytes).expect("the fonts in the binary are whole"))
});
/// Pixels round the letters, for their halo.
const MARGIN: usize = 3;

#[derive(Clone, Copy)]
pub struct Lettering {
    /// The height of a line, in pixels.
    pub size: f64,
    pub is_bold: bool,
    pub colour: Rgb,
    pub halo: Option<Rgb>,
}

impl Lettering {
    /// The size of text in a picture with so many pixels along its longer side.
    pub fn size_for(picture: f64) -> f64 {
        (7.0 + picture / 115.0).max(picture / 68.0).max(11.0).round()
    }

    pub fn plain(size: f64) -> Self {
        Self { size, is_bold: false, colour: INK, halo: None }
    }

    /// Light letters in a dark halo, which show on any ground.
    pub fn label(size: f64, colour: Rgb) -> Self {
        Self { size, is_bold: true, colour, halo: Some(INK) }
    }

    /// False for letters that the font lacks, and for scripts that join or run from right to left.
    pub fn can_write(text: &str) -> bool {
        let needs_shaping = |letter| matches!(letter, '\u{590}'..='\u{109f}' | '\u{fb1d}'..='\u{feff}');
        text.chars()
            .all(|letter| !needs_shaping(letter) && FONTS.iter().all(|font| font.glyph_id(letter).0 != 0))
    }

    pub fn width(&self, text: &str) -> f64 {
        f64::from(self.lay_out(text).1)
    }

    /// The glyphs inside a box with a margin, and their width.
    fn lay_out(&self, text: &str) -> (Vec<Glyph>, f32) {
        let (font, margin, mut width) = (self.font().as_scaled(self.size as f32), MARGIN as f32, 0.0);
        let place = |letter| {
            let mut glyph = font.scaled_glyph(letter);
            glyph.position = point(margin + width, margin + font.ascent().round());
            width += font.h_advance(glyph.id);
            glyph
        };
        (text.chars().map(place).collect(), width)
    }

    fn font(&self) -> &'static FontRef<'static> {
        &FONTS[usize::from(self.is_bold)]
    }
}

impl Canvas {
    /// Writes one line about a centre.
    pub fn write(&mut self, centre: Pixel, text: &str, lettering: Lettering) {
        let (glyphs, advance) = lettering.lay_out(text);
        let (width, height) =
            (advance.ceil() as usize + 2 * MARGIN, lettering.size.ceil() as usize + 2 * MARGIN);
        let mut cover = vec![0.0_f32; width * height];
        for outline in glyphs.into_iter().filter_map(|glyph| lettering.font().outline_glyph(glyph)) {
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, share| {
                let (x, y) = (x as f32 + corner.x, y as f32 + corner.y);
                if (0.0..width as f32).contains(&x) && (0.0..height as f32).contains(&y) {
                    cover[y as usize * width + x as usize] += share;
                }
            });
        }
        let (left, top) = (
            (centre.x - width as f64 / 2.0).round() as isize,
            (centre.y - height as f64 / 2.0).round() as isize,
        );
        let mut blend = |cover: &[f32], colour, boost: f32| {
            for (index, share) in cover.iter().enumerate().filter(|(_, share)| **share > 0.0) {
                self.blend(
                    left + (index % width) as isize,
                    top + (index / width) as isize,
                    colour,
                    (share * boost).min(1.0),
                );
            }
        };
        if let Some(halo) = lettering.halo {
            blend(&spread(&spread(&cover, 1), width), halo, 0.75);
        }
        blend(&cover, lettering.colour, 1.1);
    }

    /// Writes one line from its left end, and gives its width.
    pub fn write_from(&mut self, start: Pixel, text: &str, lettering: Lettering) -> f64 {
        let width = lettering.width(text);
        self.write(start.moved(width / 2.0, 0.0), text, lettering);
        width
    }
}

/// Lets each share reach two samples either way, where samples are `stride` apart.
fn spread(cover: &[f32], stride: usize) -> Vec<f32> {
    let mut wider = cover.to_vec();
    for (reach, weight) in [(stride, 1.0), (2 * stride, 0.4)] {
        wider.iter_mut().zip(&cover[reach..]).for_each(|(own, later)| *own += later * weight);
        wider[reach..].iter_mut().zip(cover).for_each(|(own, earlier)| *own += earlier * weight);
    }
    wider
}
