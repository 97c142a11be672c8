use spawnite_protocol::{
    CellCount, Code, Problem, Size, Spot, limits,
    wording::{given, number},
};

use super::{GridSize, Lattice};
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

/// A map's size, cell and middle, which fix where its points and cells lie.
#[derive(Clone, Copy, Debug)]
pub struct GridSpec {
    size: Size,
    cell: f64,
    center: Spot,
    cells: GridSize,
    /// The middle in cells. It is exactly a half of a whole number wherever it is nearly one, so that the
    /// points of a map that has grown lie exactly where they did.
    offset: [f64; 2],
}

impl PartialEq for GridSpec {
    fn eq(&self, other: &Self) -> bool {
        (self.cell, self.cells, self.offset) == (other.cell, other.cells, other.offset)
    }
}

/// How far a number of cells may be from whole.
const SLACK: f64 = 1e-6;

impl GridSpec {
    pub(crate) const ONE_CELL: Self = Self {
        size: Size::square(1.0),
        cell: 1.0,
        center: Spot::new(0.0, 0.0),
        cells: GridSize { columns: 1, rows: 1 },
        offset: [0.0; 2],
    };

    pub(crate) fn new(size: Size, cell: f64, center: Option<Spot>) -> Result<Self, Problem> {
        if !(0.01..=1000.0).contains(&cell) {
            return Err(Problem::invalid(format!(
                "cell is {}: give a number from 0.01 to 1000",
                given(cell)
            ))
            .parameter("cell"));
        }
        let center = center.unwrap_or_default();
        if center.x.abs().max(center.z.abs()) > limits::CENTER_METRES {
            let detail =
                format!("center is {center}: keep it within {} m of the origin", limits::CENTER_METRES);
            return Err(Problem::limit(detail).parameter("center"));
        }
        let [columns, rows] = [size.width, size.depth].map(|side| side / cell);
        let sum = || {
            let [width, depth] = [columns, rows].map(|cells| (cells * 1e6).round() / 1e6);
            let along = if size.is_square() { " a side" } else { "" };
            format!("size {size} at {} m cells is {} cells{along}", given(cell), Size { width, depth })
        };
        let most = limits::CELLS_PER_SIDE;
        if columns.max(rows).round() > most as f64 {
            let detail = format!("{}, over the limit of {most}: give a smaller size or a larger cell", sum());
            return Err(Problem::limit(detail).parameter("size"));
        }
        if [columns, rows].iter().any(|cells| cells.round() < 1.0 || (cells - cells.round()).abs() > SLACK) {
            let [width, depth] = [columns, rows].map(|cells| tidy(cells.round().max(1.0) * cell));
            let detail =
                format!("{}: make it a whole number of cells, such as size {}", sum(), Size { width, depth });
            return Err(Problem::invalid(detail).parameter("size"));
        }
        let offset = [center.x, center.z].map(|metres| {
            let halves = 2.0 * metres / cell;
            (if (halves - halves.round()).abs() < SLACK { halves.round() } else { halves }) / 2.0
        });
        let cells = GridSize { columns: columns.round() as usize, rows: rows.round() as usize };
        Ok(Self { size, cell, center, cells, offset })
    }

    pub fn size(self) -> Size {
        self.size
    }

    /// Metres between points.
    pub fn cell(self) -> f64 {
        self.cell
    }

    /// The map's middle, unless that is the origin.
    pub fn center(self) -> Option<Spot> {
        Some(self.center).filter(|_| self.offset != [0.0; 2])
    }

    pub fn cell_count(self) -> GridSize {
        self.cells
    }

    /// The same, as answers give it.
    pub(crate) fn listed_cells(self) -> CellCount {
        let GridSize { columns, rows } = self.cells;
        if columns == rows { CellCount::Square(columns) } else { CellCount::Rectangle([columns, rows]) }
    }

    /// Whether all of another lies on it.
    pub fn covers(self, other: Self) -> bool {
        other.extent().corners().into_iter().all(|corner| self.extent().distance(corner) < SLACK)
    }

    /// This grid with some cells added on its west, north, east and south sides.
    pub(crate) fn extended(self, [west, north, east, south]: [f64; 4]) -> Result<Self, Problem> {
        let [columns, rows] =
            [self.cells.columns as f64 + west + east, self.cells.rows as f64 + north + south];
        let size = Size { width: tidy(columns * self.cell), depth: tidy(rows * self.cell) };
        if columns.min(rows) < 1.0 {
            let detail = format!("that would crop all of a {self}: take less off");
            return Err(Problem::invalid(detail).parameter("extend"));
        }
        let [x, z] = [self.offset[0] + (east - west) / 2.0, self.offset[1] + (south - north) / 2.0];
        Self::new(size, self.cell, Some(Spot::new(tidy(x * self.cell), tidy(z * self.cell))))
    }

    /// The cells that [`Self::extended`] adds to make another grid. None unless the two have their points in common.
    pub(crate) fn extension_to(self, other: Self) -> Option<[f64; 4]> {
        let (ours, theirs) = (self.points().origin, other.points().origin);
        let [west, north] = [0, 1].map(|axis| theirs[axis] - ours[axis]);
        let is_aligned =
            self.cell == other.cell && [west, north].iter().all(|it| (it - it.round()).abs() < SLACK);
        let more = |count: fn(GridSize) -> usize| count(other.cells) as f64 - count(self.cells) as f64;
        is_aligned
            .then(|| [west, north, more(|it| it.columns) - west, more(|it| it.rows) - north].map(f64::round))
    }

    pub fn is_aligned_with(self, other: Self) -> bool {
        self.extension_to(other).is_some()
    }

    /// The smallest grid that has all the points of both, if they are aligned and it is within the limits.
    pub(crate) fn union(self, other: Self) -> Option<Self> {
        self.extended(self.extension_to(other)?.map(|cells| cells.max(0.0))).ok()
    }

    /// The grid of every `stride`th point, about the same middle. It may reach a little past this one.
    pub(crate) fn coarser(self, stride: usize) -> Self {
        let (cell, cells) = (self.cell * stride as f64, self.cells.map(|cells| cells.div_ceil(stride)));
        let size = Size { width: cell * cells.columns as f64, depth: cell * cells.rows as f64 };
        Self { size, cell, cells, offset: self.offset.map(|offset| offset / stride as f64), ..self }
    }

    #[inline]
    pub(crate) fn points(self) -> Lattice {
        self.lattice(self.cells.map(|cells| cells + 1))
    }

    #[inline]
    pub(crate) fn cells(self) -> Lattice {
        self.lattice(self.cells)
    }

    #[inline]
    fn lattice(self, size: GridSize) -> Lattice {
        let (step, [x, z]) = (exact_millimetres(self.cell), self.offset);
        let half = Position { x: self.cells.columns as f64 / 2.0, z: self.cells.rows as f64 / 2.0 };
        let map_extent =
            Extent { min: (Position { x, z } - half) * step, max: (Position { x, z } + half) * step };
        Lattice {
            size,
            step,
            map_extent,
            origin: [(size.columns - 1) as f64 / 2.0 - x, (size.rows - 1) as f64 / 2.0 - z],
        }
    }

    pub(crate) fn extent(self) -> Extent {
        self.points().map_extent
    }

    /// `from -64 to 64 in x and z`, with `x` and `z` called as given.
    pub(crate) fn describe_span(self, unit: &str, [x, z]: [&str; 2]) -> String {
        let (min, max) = (self.extent().min.spot(), self.extent().max.spot());
        let [across, down] = [(min.x, max.x), (min.z, max.z)]
            .map(|(from, to)| format!("{} to {}{unit}", number(from), number(to)));
        if across == down {
            format!("from {across} in {x} and {z}")
        } else {
            format!("from {across} in {x}, and {down} in {z}")
        }
    }

    /// Refuses something that lies wholly off the map.
    pub(crate) fn outside(self, what: &str) -> Problem {
        let span = self.describe_span("", ["x", "z"]);
        Problem::new(
            Code::OutsideMap,
            format!("{what} is off the map, which runs {span}: move it within that"),
        )
    }

    /// Whether its cell is a measured one, of which no round length is a whole number.
    pub(crate) fn has_measured_cell(self) -> bool {
        let is_whole = |parts: f64| (self.cell * parts - (self.cell * parts).round()).abs() < 1e-9;
        !is_whole(100.0) && !is_whole(64.0)
    }

    pub(crate) fn locate(self, spot: Spot) -> Result<Position, Problem> {
        let position = spot.into();
        // An edge is written to the millimetre, and must be on the map when it is given back.
        if self.extent().distance(position) > 0.75 {
            Err(self.outside(&spot.to_string()))
        } else {
            Ok(self.extent().clamp(position))
        }
    }
}

impl std::fmt::Display for GridSpec {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{} m map at {} m cells", self.size, given(self.cell))?;
        self.center().map_or(Ok(()), |center| write!(f, " round {center}"))
    }
}

/// Without the last digits that a product of decimals gains.
fn tidy(metres: f64) -> f64 {
    (metres * 1e9).round() / 1e9 + 0.0
}
