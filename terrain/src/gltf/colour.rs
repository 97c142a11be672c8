//! Between sRGB, which images hold, and linear light, which is what mixes.

use std::sync::LazyLock;

pub type Linear = [f32; 3];

const STEPS: usize = 4095;

pub fn linear(srgb: [u8; 3]) -> Linear {
    static TABLE: LazyLock<[f32; 256]> = LazyLock::new(|| {
        std::array::from_fn(|level| match level as f32 / 255.0 {
            share @ ..0.04045 => share / 12.92,
            share => libm::powf((share + 0.055) / 1.055, 2.4),
        })
    });
    srgb.map(|level| TABLE[usize::from(level)])
}

pub fn srgb(linear: Linear) -> [u8; 3] {
    static TABLE: LazyLock<[u8; STEPS + 1]> = LazyLock::new(|| {
        let encoded = |light: f32| match light {
            ..0.003_130_8 => light * 12.92,
            _ => 1.055 * libm::powf(light, 1.0 / 2.4) - 0.055,
        };
        std::array::from_fn(|step| (encoded(step as f32 / STEPS as f32) * 255.0 + 0.5) as u8)
    });
    let table = &*TABLE;
    let level = |light: f32| table[((light * STEPS as f32 + 0.5) as usize).min(STEPS)];
    [level(linear[0]), level(linear[1]), level(linear[2])]
}
