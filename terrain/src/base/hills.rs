use spawnite_protocol::map_file::Hills;

use crate::{
    geometry::Position,
    noise::{Noise, stretch},
};

/// One hill spans about this many lattice points.
const POINTS_PER_WAVELENGTH: f64 = 2.2;
/// Each finer octave's size and weight against the main hills'.
const DETAIL_OCTAVES: [(f64, f64); 3] = [(0.43, 0.6), (0.19, 0.22), (0.083, 0.07)];

pub struct HillSampler {
    half_amplitude: f64,
    octaves: Vec<(Noise, f64)>,
}

impl HillSampler {
    pub fn new(seed: i64, hills: Hills) -> Self {
        // Two lattices at different turns and sizes hide each other's rows.
        let mut layers = vec![(1.1, 0.72), (0.87, 0.6)];
        if hills.detail > 0.0 {
            layers.extend(DETAIL_OCTAVES.map(|(size, weight)| (size, weight * hills.detail)));
        }
        if hills.amplitude == 0.0 {
            layers.clear();
        }
        let spacing = hills.wavelength * 1000.0 / POINTS_PER_WAVELENGTH;
        let octave = |(layer, (size, weight))| (Noise::new(seed, layer, spacing * size), weight);
        Self {
            half_amplitude: hills.amplitude * 500.0,
            octaves: layers.into_iter().enumerate().map(octave).collect(),
        }
    }

    /// Millimetres.
    pub fn height(&mut self, position: Position) -> f64 {
        if self.octaves.is_empty() {
            return 0.0;
        }
        let noise = self.octaves.iter_mut().map(|(noise, weight)| noise.at(position) * *weight).sum();
        stretch(noise) * self.half_amplitude
    }
}
