use std::ops::Range;

use spawnite_protocol::{Code, Problem, Spot, limits, wording::given};

use super::Rect;
use crate::{
    geometry::{Extent, Position},
    units::exact_millimetres,
};

/// A corner of the grid, where a height lives. Row 0 is north and column 0 west.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Point {
    pub column: usize,
    pub row: usize,
}

/// A map's size and cell, which fix where its points and cells lie.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GridSpec {
    size: f64,
    cell: f64,
    cells: usize,
}

impl GridSpec {
    pub(crate) const ONE_CELL: Self = Self { size: 1.0, cell: 1.0, cells: 1 };

    pub(crate) fn new(size: f64, cell: f64) -> Result<Self, Problem> {
        let (cells, most) = (size / cell, limits::CELLS_PER_SIDE);
        let sum = || {
            format!(
                "size {} at {} m cells is {} cells a side",
                given(size),
                given(cell),
                given((cells * 1e6).round() / 1e6)
            )
        };
        if !(0.01..=1000.0).contains(&cell) {
            Err(Problem::invalid(format!("cell is {}: give a number from 0.01 to 1000", given(cell)))
                .parameter("cell"))
        } else if cells.round() > most as f64 {
            Err(Problem::limit(format!(
                "{}, over the limit of {most}: give a smaller size or a larger cell",
                sum()
            ))
            .parameter("size"))
        } else if cells.round() < 1.0 || (cells - cells.round()).abs() > 1e-6 {
            let fitting = given(cells.round().max(1.0) * cell);
            Err(Problem::invalid(format!(
                "{}: make it a whole number of cells, such as size {fitting}",
                sum()
            ))
            .parameter("size"))
        } else {
            Ok(Self { size, cell, cells: cells.round() as usize })
        }
    }

    /// Metres along a side.
    pub fn size(self) -> f64 {
        self.size
    }

    /// Metres between points.
    pub fn cell(self) -> f64 {
        self.cell
    }

    pub fn cells_per_side(self) -> usize {
        self.cells
    }

    /// The grid of every `stride`th point, about the same centre. It may reach a little past this one.
    pub(crate) fn coarser(self, stride: usize) -> Self {
        let (cell, cells) = (self.cell * stride as f64, self.cells.div_ceil(stride));
        Self { size: cell * cells as f64, cell, cells }
    }

    pub(crate) fn points(self) -> Lattice {
        Lattice::new(self.cells + 1, self)
    }

    pub(crate) fn cells(self) -> Lattice {
        Lattice::new(self.cells, self)
    }

    pub(crate) fn extent(self) -> Extent {
        self.points().map_extent
    }

    /// Refuses something that lies wholly off the map.
    pub(crate) fn outside(self, what: &str) -> Problem {
        let half = given(self.size / 2.0);
        let detail = format!(
            "{what} is off the map, which runs from -{half} to {half} in x and z: move it within that"
        );
        Problem::new(Code::OutsideMap, detail)
    }

    pub(crate) fn locate(self, spot: Spot) -> Result<Position, Problem> {
        let position = spot.into();
        if self.extent().distance(position) > 0.0 {
            Err(self.outside(&spot.to_string()))
        } else {
            Ok(position)
        }
    }
}

impl std::fmt::Display for GridSpec {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{} m map at {} m cells", given(self.size), given(self.cell))
    }
}

/// Where the samples of one of a map's two grids lie: its points, or its cells' centres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lattice {
    pub side: usize,
    /// Millimetres between samples.
    pub step: f64,
    pub map_extent: Extent,
    middle: f64,
}

impl Lattice {
    fn new(side: usize, spec: GridSpec) -> Self {
        let step = exact_millimetres(spec.cell);
        let map_extent = Extent::at(Position::default()).grown(step * spec.cells as f64 / 2.0);
        Self { side, step, map_extent, middle: (side - 1) as f64 / 2.0 }
    }

    pub fn whole(&self) -> Rect {
        Rect::square(self.side)
    }

    /// The x of a column or the z of a row.
    #[inline(always)]
    pub fn coordinate(&self, index: usize) -> f64 {
        (f64::from(index as i32) - self.middle) * self.step
    }

    /// The column of an x or the row of a z, with its fraction.
    #[inline(always)]
    pub fn index(&self, coordinate: f64) -> f64 {
        coordinate / self.step + self.middle
    }

    pub fn position(&self, column: usize, row: usize) -> Position {
        Position { x: self.coordinate(column), z: self.coordinate(row) }
    }

    /// The nearest sample, were the lattice to go on past the map's edge.
    pub fn snap(&self, position: Position) -> Position {
        let snap = |coordinate| ((self.index(coordinate) + 0.5).floor() - self.middle) * self.step;
        Position { x: snap(position.x), z: snap(position.z) }
    }

    /// The nearest sample on the map, as (column, row).
    pub fn nearest(&self, position: Position) -> (usize, usize) {
        let nearest = |coordinate| ((self.index(coordinate) + 0.5) as usize).min(self.side - 1);
        (nearest(position.x), nearest(position.z))
    }

    /// The samples inside an extent, edges included.
    pub fn within(&self, extent: Extent) -> Rect {
        let span = |from, to| -> Range<usize> {
            (self.index(from) - 1e-9).ceil() as usize..((self.index(to) + 1e-9 + 1.0) as usize).min(self.side)
        };
        Rect::new(span(extent.min.x, extent.max.x), span(extent.min.z, extent.max.z))
            .intersection(self.whole())
    }

    /// From the first sample of a rectangle that is not empty to its last.
    pub fn extent_of(&self, rect: Rect) -> Extent {
        Extent {
            min: self.position(rect.left, rect.top),
            max: self.position(rect.right - 1, rect.bottom - 1),
        }
    }

    /// The four samples around a position, each with its bilinear share.
    pub fn around(&self, position: Position) -> [((usize, usize), f64); 4] {
        let last = self.side - 1;
        let split = |coordinate| {
            let index = self.index(coordinate).clamp(0.0, last as f64);
            let low = (index as usize).min(last.saturating_sub(1));
            (low, (low + 1).min(last), index - low as f64)
        };
        let ((west, east, x), (north, south, z)) = (split(position.x), split(position.z));
        [
            ((west, north), (1.0 - x) * (1.0 - z)),
            ((east, north), x * (1.0 - z)),
            ((west, south), (1.0 - x) * z),
            ((east, south), x * z),
        ]
    }
}
