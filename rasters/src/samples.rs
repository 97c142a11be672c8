//! Samples in memory, row by row.

use rayon::prelude::*;

pub enum Samples {
    /// From black, 0, to white, 65535.
    Levels(Vec<u16>),
    /// Not finite where there is no data.
    Heights(Vec<f32>),
    Colours(Vec<[u8; 4]>),
}

pub enum Heights {
    /// From black, 0, to white, 65535.
    Levels(Vec<u16>),
    Metres(Vec<f32>),
}

impl Samples {
    /// Pixels of one to four channels, each from 0 to 65535. Where every pixel is grey, they are levels.
    pub fn of_pixels(count: usize, channels: usize, value: impl Fn(usize) -> u16 + Sync) -> Self {
        let pixels = || (0..count).into_par_iter().with_min_len(1 << 14);
        let part = |pixel, channel| value(pixel * channels + channel);
        if channels < 3
            || pixels().all(|pixel| part(pixel, 0) == part(pixel, 1) && part(pixel, 0) == part(pixel, 2))
        {
            return Self::Levels(pixels().map(|pixel| part(pixel, 0)).collect());
        }
        let byte =
            |pixel, channel| if channel < channels { (part(pixel, channel) >> 8) as u8 } else { u8::MAX };
        Self::Colours(pixels().map(|pixel| std::array::from_fn(|channel| byte(pixel, channel))).collect())
    }

    /// A colour counts by its brightness.
    pub fn value(&self, at: usize) -> f32 {
        match self {
            Self::Levels(levels) => levels[at].into(),
            Self::Heights(heights) => heights[at],
            Self::Colours(colours) => {
                let [red, green, blue, _] = colours[at].map(u32::from);
                ((299 * red + 587 * green + 114 * blue) * 257 / 1000) as f32
            }
        }
    }
}

pub fn grey(level: u16) -> [u8; 4] {
    let [grey, _] = level.to_be_bytes();
    [grey, grey, grey, u8::MAX]
}
