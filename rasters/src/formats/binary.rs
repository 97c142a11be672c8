//! Samples that lie uncompressed at even strides.

use spawnite_protocol::{Problem, exchange::ByteOrder};

use crate::{
    error::{damaged, read_failed},
    source::InputFile,
    tile::Reader,
    window::{Sink, Window},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SampleType {
    U8,
    I8,
    U16,
    I16,
    F16,
    U32,
    I32,
    F32,
    U64,
    I64,
    F64,
}

impl SampleType {
    pub fn bytes(self) -> usize {
        match self {
            Self::U8 | Self::I8 => 1,
            Self::U16 | Self::I16 | Self::F16 => 2,
            Self::U32 | Self::I32 | Self::F32 => 4,
            Self::U64 | Self::I64 | Self::F64 => 8,
        }
    }

    pub fn bits(self) -> u8 {
        self.bytes() as u8 * 8
    }

    /// Fills `values` from the samples that start every `stride` bytes.
    pub fn decode(self, order: ByteOrder, bytes: &[u8], stride: usize, values: &mut [f32]) {
        macro_rules! decode_as {
            ($stored:ty, $to_f32:expr) => {
                for (value, sample) in values.iter_mut().zip(bytes.chunks(stride)) {
                    let sample = sample.first_chunk().copied().unwrap_or_default();
                    *value = $to_f32(match order {
                        ByteOrder::Little => <$stored>::from_le_bytes(sample),
                        ByteOrder::Big => <$stored>::from_be_bytes(sample),
                    });
                }
            };
        }
        match self {
            Self::U8 => decode_as!(u8, f32::from),
            Self::I8 => decode_as!(i8, f32::from),
            Self::U16 => decode_as!(u16, f32::from),
            Self::I16 => decode_as!(i16, f32::from),
            Self::F16 => decode_as!(exr::prelude::f16, f32::from),
            Self::U32 => decode_as!(u32, |it| it as f32),
            Self::I32 => decode_as!(i32, |it| it as f32),
            Self::F32 => decode_as!(f32, f32::from),
            Self::U64 => decode_as!(u64, |it| it as f32),
            Self::I64 => decode_as!(i64, |it| it as f32),
            Self::F64 => decode_as!(f64, |it| it as f32),
        }
    }
}

/// Offsets and strides are in bytes.
pub struct Layout {
    pub sample: SampleType,
    pub order: ByteOrder,
    pub start: u64,
    pub sample_stride: usize,
    pub row_stride: u64,
}

impl Layout {
    /// With nothing between the samples or the rows.
    pub fn packed(sample: SampleType, order: ByteOrder, start: u64, width: usize) -> Self {
        Self {
            sample,
            order,
            start,
            sample_stride: sample.bytes(),
            row_stride: (width * sample.bytes()) as u64,
        }
    }

    /// Refuses a file that is too short for this size.
    pub fn open(self, file: InputFile, [width, height]: [usize; 2]) -> Result<Box<dyn Reader>, Problem> {
        let last_row = self.start.saturating_add(self.row_stride.saturating_mul(height as u64 - 1));
        let needed = last_row.saturating_add(self.bytes_of(width) as u64);
        if file.length < needed {
            let cause = format!("it has {} bytes, and {width} × {height} samples need {needed}", file.length);
            return Err(damaged("whole", cause));
        }
        Ok(Box::new(BinaryReader { file, layout: self }))
    }

    fn bytes_of(&self, samples: usize) -> usize {
        (samples - 1) * self.sample_stride + self.sample.bytes()
    }
}

struct BinaryReader {
    file: InputFile,
    layout: Layout,
}

impl Reader for BinaryReader {
    fn read(&mut self, window: &Window, sink: &mut Sink) -> Result<(), Problem> {
        let Layout { sample, order, start, sample_stride, row_stride } = self.layout;
        let mut values = vec![0.0; window.columns.len()];
        let mut bytes = vec![0; self.layout.bytes_of(values.len())];
        for row in window.rows.clone() {
            let offset = start + row as u64 * row_stride + (window.columns.start * sample_stride) as u64;
            self.file.at(offset)?.read_exact(&mut bytes).map_err(read_failed)?;
            sample.decode(order, &bytes, sample_stride, &mut values);
            sink(window.columns.start, row, &mut values);
        }
        Ok(())
    }
}

/// Reads 8-bit levels as 16-bit ones.
pub struct Widened(pub Box<dyn Reader>);

impl Reader for Widened {
    fn read(&mut self, window: &Window, sink: &mut Sink) -> Result<(), Problem> {
        self.0.read(window, &mut |column, row, run| {
            run.iter_mut().for_each(|level| *level *= 257.0);
            sink(column, row, run);
        })
    }
}
