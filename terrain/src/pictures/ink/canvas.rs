use spawnite_protocol::{Code, Problem};
use tiny_skia::{
    FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, PixmapMut, Stroke, StrokeDash, Transform,
};

use super::{Area, Pixel};
use crate::pictures::colour::{INK, Rgb};

/// Opaque pixels, north row first.
pub struct Canvas {
    pub pixels: Vec<[u8; 4]>,
    width: usize,
}

#[derive(Clone, Copy)]
pub struct Pen {
    pub colour: Rgb,
    pub opacity: f32,
    pub width: f64,
    /// The length of a dash and of a gap.
    pub dashes: Option<[f64; 2]>,
}

impl Pen {
    pub fn solid(colour: Rgb, width: f64) -> Self {
        Self { colour, opacity: 1.0, width, dashes: None }
    }
}

impl Canvas {
    pub fn new(width: usize, height: usize) -> Self {
        Self { pixels: vec![[0; 4]; width * height], width }
    }

    pub fn size(&self) -> (u32, u32) {
        (self.width as u32, (self.pixels.len() / self.width) as u32)
    }

    pub fn whole(&self) -> Area {
        Area::new(0.0, 0.0, self.width as f64, f64::from(self.size().1))
    }

    /// Lays a colour over one pixel, if the canvas has it.
    #[inline]
    pub fn blend(&mut self, x: isize, y: isize, colour: Rgb, opacity: f32) {
        if (0..self.width as isize).contains(&x)
            && y >= 0
            && let Some(pixel) = self.pixels.get_mut(y as usize * self.width + x as usize)
        {
            *pixel = Rgb::of(*pixel).mix(colour, opacity).pixel();
        }
    }

    /// Copies in a smaller canvas that fits, with its corner at a pixel.
    pub fn paste(&mut self, other: &Self, left: usize, top: usize) {
        let rows = self.pixels.chunks_mut(self.width).skip(top).zip(other.pixels.chunks(other.width));
        rows.for_each(|(row, own)| row[left..left + own.len()].copy_from_slice(own));
    }

    /// Fills whole pixels.
    pub fn fill(&mut self, area: Area, colour: Rgb, opacity: f32) {
        let [from, _, to, _] = area.corners().map(|corner| self.whole().nearest(corner));
        let columns = from.x.round() as usize..to.x.max(from.x).round() as usize;
        for row in from.y.round() as usize..to.y.round() as usize {
            let pixels = &mut self.pixels[row * self.width..][columns.clone()];
            match opacity {
                1.0 => pixels.fill(colour.pixel()),
                _ => {
                    pixels.iter_mut().for_each(|pixel| *pixel = Rgb::of(*pixel).mix(colour, opacity).pixel())
                }
            }
        }
    }

    pub fn line(&mut self, line: &[Pixel], pen: Pen) {
        let mut path = PathBuilder::new();
        for stretch in self.whole().grown(8.0).clip(line) {
            path.move_to(stretch[0].x as f32, stretch[0].y as f32);
            stretch[1..].iter().for_each(|at| path.line_to(at.x as f32, at.y as f32));
        }
        let stroke = Stroke {
            width: pen.width as f32,
            line_cap: if pen.dashes.is_some() { LineCap::Butt } else { LineCap::Round },
            line_join: LineJoin::Bevel,
            dash: pen.dashes.and_then(|dashes| StrokeDash::new(dashes.map(|it| it as f32).into(), 0.0)),
            ..Stroke::default()
        };
        if let (Some(path), Some(mut pixmap)) = (path.finish(), self.pixmap()) {
            pixmap.stroke_path(&path, &paint(pen.colour, pen.opacity), &stroke, Transform::identity(), None);
        }
    }

    /// A line with dark edges, which shows on any ground.
    pub fn cased_line(&mut self, line: &[Pixel], pen: Pen) {
        self.line(line, Pen { colour: INK, opacity: 0.5 * pen.opacity, width: pen.width + 1.8, ..pen });
        self.line(line, pen);
    }

    /// A filled figure with a dark edge.
    pub fn figure(&mut self, corners: &[Pixel], colour: Rgb) {
        let (mut path, near) = (PathBuilder::new(), self.whole().grown(30_000.0));
        for (index, at) in corners.iter().map(|at| near.nearest(*at)).enumerate() {
            if index == 0 {
                path.move_to(at.x as f32, at.y as f32)
            } else {
                path.line_to(at.x as f32, at.y as f32)
            }
        }
        path.close();
        self.fill_path(path.finish(), colour);
        self.line(&[corners, &corners[..1]].concat(), Pen::solid(INK, 1.2));
    }

    pub fn disc(&mut self, centre: Pixel, radius: f64, colour: Rgb) {
        self.fill_path(PathBuilder::from_circle(centre.x as f32, centre.y as f32, radius as f32), colour);
    }

    fn fill_path(&mut self, path: Option<Path>, colour: Rgb) {
        if let (Some(path), Some(mut pixmap)) = (path, self.pixmap()) {
            pixmap.fill_path(&path, &paint(colour, 1.0), FillRule::Winding, Transform::identity(), None);
        }
    }

    fn pixmap(&mut self) -> Option<PixmapMut<'_>> {
        let (width, height) = self.size();
        PixmapMut::from_bytes(self.pixels.as_flattened_mut(), width, height)
    }

    /// The caption goes in the file, as its description.
    pub fn into_png(mut self, caption: &str) -> Result<Vec<u8>, Problem> {
        let ((width, height), count) = (self.size(), self.pixels.len());
        let bytes = self.pixels.as_flattened_mut();
        for pixel in 1..count {
            bytes.copy_within(pixel * 4..pixel * 4 + 4, pixel * 3);
        }
        let mut file = Vec::with_capacity(count * 2);
        let mut encoder = png::Encoder::new(&mut file, width, height);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fast);
        encoder.set_filter(png::Filter::Paeth);
        let written = encoder.add_itxt_chunk("Description".into(), caption.into()).and_then(|()| {
            let mut writer = encoder.write_header()?;
            writer.write_image_data(&bytes[..count * 3])?;
            writer.finish()
        });
        written.map_err(|error| {
            Problem::new(
                Code::Internal,
                format!("the picture could not be encoded ({error}): please report it"),
            )
        })?;
        Ok(file)
    }
}

fn paint(colour: Rgb, opacity: f32) -> Paint<'static> {
    let ([red, green, blue, _], mut paint) = (colour.pixel(), Paint::default());
    paint.set_color_rgba8(red, green, blue, (opacity * 255.0) as u8);
    paint
}
