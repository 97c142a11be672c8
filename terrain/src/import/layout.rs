//! How a file's samples meet a map: a new map's size, the samples worth keeping, and the scale of the heights.

use spawnite_protocol::{
    Problem, Size,
    exchange::{ImportOptions, ImportSize},
    limits,
    map_file::Fit,
};
use spawnite_rasters::Ground;

use crate::grid::GridSpec;

/// A new map has no more cells along a side than this, unless the file has more samples and a map can hold them all.
const USUAL_MOST_CELLS: f64 = 4096.0;
const CELL_RANGE: [f64; 2] = [0.01, 1000.0];

/// A map's metres, east and south, and its cell.
#[derive(Clone, Copy)]
pub struct MapShape {
    pub size: [f64; 2],
    pub cell: f64,
}

impl MapShape {
    pub fn of(spec: GridSpec) -> Self {
        Self { size: [spec.size().width, spec.size().depth], cell: spec.cell() }
    }

    /// Refuses a shape that no map can have.
    pub fn grid_spec(self) -> Result<GridSpec, Problem> {
        GridSpec::new(Size { width: self.size[0], depth: self.size[1] }, self.cell, None)
    }
}

/// The part of a file that is imported.
pub struct Extent {
    /// The gaps between its samples. For paint, each sample is a cell.
    intervals: [f64; 2],
    spacing: [f64; 2],
    /// Whether the file gives that spacing.
    is_surveyed: bool,
}

impl Extent {
    pub fn new(intervals: [usize; 2], ground: Option<&Ground>, options: &ImportOptions) -> Self {
        Self {
            intervals: intervals.map(|count| count.max(1) as f64),
            spacing: ground.map_or([options.cell.unwrap_or(1.0); 2], |ground| ground.spacing),
            is_surveyed: ground.is_some(),
        }
    }

    fn size(&self) -> [f64; 2] {
        [0, 1].map(|axis| self.intervals[axis] * self.spacing[axis])
    }

    /// The file's own shape at its own size, as far as the options leave those open. A fit asks for a square.
    pub fn new_map(&self, options: &ImportOptions) -> MapShape {
        let own = match options.fit {
            None => self.size(),
            Some(Fit::Crop) => [least(self.size()); 2],
            Some(Fit::Pad | Fit::Stretch) => [most(self.size()); 2],
        };
        let whole_cells = |metres: f64, cell: f64| to_the_micron((metres / cell).round().max(1.0) * cell);
        let Some(asked) = options.size else {
            let cell =
                options.cell.filter(|_| self.is_surveyed).unwrap_or_else(|| self.natural_cell(most(own)));
            return MapShape { size: own.map(|metres| whole_cells(metres, cell)), cell };
        };
        let (longest, exact) = match asked {
            ImportSize::LongerSide(side) => (side, None),
            ImportSize::Exactly(size) => (size.longer(), Some([size.width, size.depth])),
        };
        let fits_metre_cells = longest <= limits::SIDE_AT_ONCE as f64;
        let cell = options.cell.unwrap_or(if fits_metre_cells { 1.0 } else { longest / USUAL_MOST_CELLS });
        let in_proportion = |side: f64| {
            if side == most(own) && !self.is_surveyed {
                longest
            } else {
                whole_cells(longest * side / most(own), cell)
            }
        };
        MapShape { size: exact.unwrap_or(own.map(in_proportion)), cell }
    }

    /// The finer of the two spacings, so that no sample is lost, within what a map can be.
    fn natural_cell(&self, longest_side: f64) -> f64 {
        let intervals = Some(most(self.intervals)).filter(|&count| count <= limits::SIDE_AT_ONCE as f64);
        let cell = least(self.spacing).max(longest_side / USUAL_MOST_CELLS.max(intervals.unwrap_or(0.0)));
        to_the_micron(cell / (cell / CELL_RANGE[1]).ceil()).max(CELL_RANGE[0])
    }

    /// The map's metres for each of the file's, east and south.
    fn scale_on(&self, map: MapShape, fit: Option<Fit>) -> [f64; 2] {
        let stretch = [0, 1].map(|axis| map.size[axis] / self.size()[axis]);
        match fit.unwrap_or_default() {
            Fit::Stretch => stretch,
            Fit::Crop => [most(stretch); 2],
            Fit::Pad => [least(stretch); 2],
        }
    }

    /// A sample for each of the map's points, where the file has more. A fit takes samples as square, so there they are made so.
    pub fn samples_for(&self, map: MapShape, fit: Option<Fit>) -> [usize; 2] {
        let keeps_proportions = fit.unwrap_or_default() != Fit::Stretch;
        [0, 1].map(|axis| {
            let finest = if keeps_proportions { most(self.spacing) } else { self.spacing[axis] };
            (self.size()[axis] / finest.max(map.cell / self.scale_on(map, fit)[axis])).round() as usize + 1
        })
    }

    /// What keeps slopes true when the options give a survey another size.
    pub fn height_scale(&self, map: MapShape, options: &ImportOptions) -> f64 {
        let [east, south] = self.scale_on(map, options.fit);
        match options.size.filter(|_| self.is_surveyed) {
            None => 1.0,
            // The shorter side was rounded to whole cells.
            Some(ImportSize::LongerSide(_)) if options.fit.is_none() => most(map.size) / most(self.size()),
            Some(_) => (east * south).sqrt(),
        }
    }

    /// The map's metres for each of a survey's, where that is not about 1.
    pub fn rescaled_on(&self, map: MapShape, fit: Option<Fit>) -> Option<f64> {
        let [east, south] = self.scale_on(map, fit);
        Some((east * south).sqrt()).filter(|scale| self.is_surveyed && (scale - 1.0).abs() > 0.05)
    }

    /// Whether it differs from the map in shape, by more than rounding to whole cells does.
    pub fn is_stretched_on(&self, map: MapShape) -> bool {
        let scale = most(map.size) / most(self.size());
        (0..2).any(|axis| (self.size()[axis] * scale - map.size[axis]).abs() > map.cell)
    }
}

fn most([one, other]: [f64; 2]) -> f64 {
    one.max(other)
}

fn least([one, other]: [f64; 2]) -> f64 {
    one.min(other)
}

fn to_the_micron(metres: f64) -> f64 {
    (metres * 1e6).round() / 1e6
}
