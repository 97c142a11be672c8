//! One step of erosion by itself, for the benchmark.

use crate::{
    Engine, Map,
    erosion::{Descent, Drainage, FloatGrid, Rock, cut},
};

pub struct ErosionStep {
    heights: FloatGrid,
    outlets: Vec<bool>,
    rock: Rock,
}

impl ErosionStep {
    /// On all of a map's points, with its edge as the outlet.
    pub fn over(map: &Map) -> Self {
        let points = map.grid_spec().points();
        let heights =
            FloatGrid::from_fn([points.size.columns, points.size.rows], Engine::default(), |x, z| {
                map.composite(x, z) as f32
            });
        let [softness, talus, shares] = [0.1, points.step as f32, 1.0].map(|value| heights.map(|_| value));
        let outlets = (0..heights.values.len()).map(|point| heights.is_on_the_edge(point)).collect();
        Self { heights, outlets, rock: Rock { softness, talus, shares } }
    }

    /// Routes and cuts a copy of the ground, and gives its heights in millimetres.
    pub fn run(&self, engine: Engine) -> Vec<f32> {
        let mut heights = self.heights.clone();
        let drainage =
            Drainage::of(&heights, &self.outlets, Descent::Random { key: 1, corner: [0, 0] }, engine);
        cut(&mut heights, &drainage, &self.rock);
        heights.values
    }
}
