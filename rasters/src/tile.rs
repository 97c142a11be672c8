//! One opened file: what its header says, and a way to its samples.

use spawnite_protocol::{
    Problem,
    exchange::{ByteOrder, ImportFormat},
};

use crate::{
    geo::{crs::Crs, placement::Placement},
    samples::Samples,
    window::{Sink, Window},
};

/// Reads a file's values as they are stored, a piece at a time.
pub trait Reader: Send {
    /// Gives each sample of the window at most once, in any order. One that it leaves out is a void.
    fn read(&mut self, window: &Window, sink: &mut Sink) -> Result<(), Problem>;
}

pub enum Body {
    /// A format that can only be decoded whole.
    Decoded(Samples),
    /// From black, 0, to white, 65535.
    Levels(Box<dyn Reader>),
    Heights(Box<dyn Reader>),
}

pub struct Tile {
    pub format: ImportFormat,
    pub size: [usize; 2],
    pub bits: u8,
    pub body: Body,
    pub byte_order: Option<ByteOrder>,
    /// The heights of black and white.
    pub range: Option<[f64; 2]>,
    /// A splat map's.
    pub materials: Option<Vec<String>>,
    /// The file itself, if it is a PNG of levels.
    pub png: Option<Vec<u8>>,
    /// Which of a decoded picture's pixels are fully transparent, if only some are.
    pub transparent: Option<Vec<bool>>,
    pub is_lossy: bool,
    pub no_data: Option<f32>,
    /// Whether the lowest 16-bit values are voids, as in nearly every survey.
    pub has_void_marks: bool,
    /// A height is `value × scale + offset`, in the height unit.
    pub scale: f64,
    pub offset: f64,
    /// The height unit, as the band names it.
    pub band_unit: Option<String>,
    pub placement: Option<Placement>,
    /// None if the file does not say. A side-car that cannot be read is an error only if it is needed.
    pub crs: Option<Result<Crs, Problem>>,
}

impl Tile {
    pub fn new(format: ImportFormat, size: [usize; 2], bits: u8, body: Body) -> Self {
        Self {
            format,
            size,
            bits,
            body,
            byte_order: None,
            range: None,
            materials: None,
            png: None,
            transparent: None,
            is_lossy: false,
            no_data: None,
            has_void_marks: true,
            scale: 1.0,
            offset: 0.0,
            band_unit: None,
            placement: None,
            crs: None,
        }
    }

    /// Pixels of one to four channels, each from 0 to 65535.
    pub fn of_pixels(
        format: ImportFormat,
        size: [usize; 2],
        bits: u8,
        channels: usize,
        value: impl Fn(usize) -> u16 + Sync,
    ) -> Self {
        let count = size[0] * size[1];
        let is_clear = |pixel: usize| value((pixel + 1) * channels - 1) == 0;
        let has_voids = channels.is_multiple_of(2) && (0..count).any(is_clear) && !(0..count).all(is_clear);
        let samples = Samples::of_pixels(count, channels, &value);
        let is_grey = matches!(samples, Samples::Levels(_));
        let transparent = (has_voids && is_grey).then(|| (0..count).map(is_clear).collect());
        Self { transparent, ..Self::new(format, size, bits, Body::Decoded(samples)) }
    }

    /// Gives a window's values, with NaN for each that the file marks as a void.
    pub fn read(&mut self, window: &Window, sink: &mut Sink) -> Result<(), Problem> {
        let no_data = self.no_data;
        let mut marking = |column, row, run: &mut [f32]| {
            run.iter_mut().filter(|value| Some(**value) == no_data).for_each(|void| *void = f32::NAN);
            sink(column, row, run);
        };
        let samples = match &mut self.body {
            Body::Levels(reader) | Body::Heights(reader) => return reader.read(window, &mut marking),
            Body::Decoded(samples) => samples,
        };
        for row in window.rows.clone() {
            let value = |column| match row * self.size[0] + column {
                at if self.transparent.as_ref().is_some_and(|it| it[at]) => f32::NAN,
                at => samples.value(at),
            };
            marking(window.columns.start, row, &mut window.columns.clone().map(value).collect::<Vec<_>>());
        }
        Ok(())
    }
}
