//! Rules that give a surveyed map materials by its own slopes and heights.

use serde_json::{Value, json};
use spawnite_rasters::Raster;

/// The ground is sampled at about this many points along each side.
const PROBES: usize = 128;
/// True metres above which ground is taken to be under snow.
const SNOW_LINE: f64 = 3000.0;
/// Less relief than this, in true metres, has no uplands.
const LEAST_RELIEF: f64 = 20.0;

/// The map's `ground`. `raster` is in true metres, and spans `size` and the heights `range` on the map.
pub fn ground(raster: &Raster, size: [f64; 2], range: [f64; 2]) -> Value {
    let [lowest, highest] = raster.span;
    let rise = if highest > lowest { (range[1] - range[0]) / (highest - lowest) } else { 1.0 };
    let level = |metres: f64| ((range[0] + (metres - lowest) * rise) * 100.0).round() / 100.0;
    // Halfway between a share of the relief and a share of the ground, so that neither one peak nor a wide plain decides.
    let heights = sorted_probes(raster, |column, row| raster.sample(column, row));
    let upland = |relief: f64, ground: f64| {
        level((lowest + (highest - lowest) * relief + quantile(&heights, ground)) / 2.0)
    };
    let (dry_line, rock_line) = (upland(0.5, 0.75), upland(0.85, 0.98));
    // Coarse cells flatten slopes, so the limits are the map's own steepest shares, within what looks natural.
    let slopes = sorted_slopes(raster, size, rise);
    let slope = |share| quantile(&slopes, share).round();
    let (bare, rocky) = (slope(0.7).clamp(6.0, 25.0), slope(0.9).clamp(12.0, 35.0));
    let has_uplands = highest - lowest >= LEAST_RELIEF;
    let snow_line = SNOW_LINE.max(lowest + (highest - lowest) * 0.6);
    let rules = [
        (lowest <= 0.0 && highest > 1.0)
            .then(|| json!({"below": level(0.5), "flatterThan": rocky, "material": "sand"})),
        (highest > snow_line)
            .then(|| json!({"above": level(snow_line), "flatterThan": 40, "material": "snow"})),
        Some(json!({"steeperThan": 50, "material": "cliff"})),
        has_uplands.then(|| json!({"above": rock_line, "material": "rock"})),
        has_uplands.then(|| json!({"above": dry_line, "flatterThan": rocky, "material": "dry-grass"})),
        Some(
            json!({"steeperThan": bare, "flatterThan": rocky, "below": rock_line, "overlay": "dirt", "blend": 0.4}),
        ),
    ];
    json!({"steepAbove": rocky, "rules": Vec::from_iter(rules.into_iter().flatten())})
}

/// In degrees, on the map.
fn sorted_slopes(raster: &Raster, size: [f64; 2], rise: f64) -> Vec<f64> {
    let intervals = [raster.width - 1, raster.height - 1];
    sorted_probes(raster, |column, row| {
        let steps = [raster.sample(column + 1, row), raster.sample(column, row + 1)];
        let [east, south] = [0, 1].map(|axis| {
            (steps[axis] - raster.sample(column, row)) * rise * intervals[axis] as f64 / size[axis]
        });
        libm::atan(libm::hypot(east, south)).to_degrees()
    })
}

/// A value at samples spread evenly over all but the last column and row.
fn sorted_probes(raster: &Raster, value: impl Fn(usize, usize) -> f64) -> Vec<f64> {
    let probes = |samples: usize| (0..samples - 1).step_by(samples.div_ceil(PROBES));
    let spots = probes(raster.height).flat_map(|row| probes(raster.width).map(move |column| (column, row)));
    let mut values: Vec<f64> = spots.map(|(column, row)| value(column, row)).collect();
    values.sort_by(f64::total_cmp);
    values
}

fn quantile(sorted: &[f64], share: f64) -> f64 {
    sorted.get((sorted.len() as f64 * share) as usize).copied().unwrap_or(0.0)
}
