//! A small grid of numbers in one piece, for work that is coarser than a map's own tiles.

use crate::Engine;

#[derive(Clone, Debug, PartialEq)]
pub struct FloatGrid {
    pub columns: usize,
    pub rows: usize,
    /// North row first.
    pub values: Vec<f32>,
}

impl FloatGrid {
    /// `fill` is given each row's number and its values.
    pub fn from_rows(
        [columns, rows]: [usize; 2],
        engine: Engine,
        fill: impl Fn(usize, &mut [f32]) + Sync,
    ) -> Self {
        let mut values = vec![0.0; columns * rows];
        each_row(&mut values, columns, engine, &fill);
        Self { columns, rows, values }
    }

    pub fn from_fn(size: [usize; 2], engine: Engine, value: impl Fn(usize, usize) -> f32 + Sync) -> Self {
        Self::from_rows(size, engine, |row, line| {
            line.iter_mut().enumerate().for_each(|(column, it)| *it = value(column, row));
        })
    }

    pub fn size(&self) -> [usize; 2] {
        [self.columns, self.rows]
    }

    #[inline]
    pub fn at(&self, column: usize, row: usize) -> f32 {
        self.values[row * self.columns + column]
    }

    pub fn is_on_the_edge(&self, point: usize) -> bool {
        let (column, row) = (point % self.columns, point / self.columns);
        column == 0 || row == 0 || column + 1 == self.columns || row + 1 == self.rows
    }

    /// Past an edge, it is the edge's.
    fn clamped(&self, column: isize, row: isize) -> f32 {
        let within = |index: isize, count: usize| index.clamp(0, count as isize - 1) as usize;
        self.at(within(column, self.columns), within(row, self.rows))
    }

    /// A value and its eight neighbours, north row first.
    #[inline]
    pub fn around(&self, column: usize, row: usize) -> [f32; 9] {
        let near = |index: usize, count: usize| [index.saturating_sub(1), index, (index + 1).min(count - 1)];
        let ([west, own, east], [north, _, south]) = (near(column, self.columns), near(row, self.rows));
        let across = |row| [self.at(west, row), self.at(own, row), self.at(east, row)];
        let ([a, b, c], [d, e, f], [g, h, i]) = (across(north), across(row), across(south));
        [a, b, c, d, e, f, g, h, i]
    }

    /// How much it rises over one cell, up its steepest way.
    pub fn steepness(&self, column: usize, row: usize) -> f32 {
        let near = self.around(column, row);
        let (east, south) = ((near[5] - near[3]) / 2.0, (near[7] - near[1]) / 2.0);
        (east * east + south * south).sqrt()
    }

    pub fn span(&self) -> [f32; 2] {
        self.values.iter().fold([f32::MAX, f32::MIN], |[low, high], &it| [low.min(it), high.max(it)])
    }

    #[must_use]
    pub fn map(&self, value: impl Fn(f32) -> f32) -> Self {
        Self { values: self.values.iter().map(|&it| value(it)).collect(), ..*self }
    }

    #[must_use]
    pub fn zip(&self, other: &Self, join: impl Fn(f32, f32) -> f32) -> Self {
        Self { values: self.values.iter().zip(&other.values).map(|(&a, &b)| join(a, b)).collect(), ..*self }
    }

    /// Each value averaged with its neighbours, so many times.
    #[must_use]
    pub fn blurred(&self, times: usize, engine: Engine) -> Self {
        (0..times)
            .fold(self.clone(), |grid, _| Self::from_fn(self.size(), engine, |x, z| tent(grid.around(x, z))))
    }

    /// The same ground on a grid of another size.
    #[must_use]
    pub fn resized(&self, size: [usize; 2], engine: Engine) -> Self {
        let share = (self.columns - 1) as f32 / (size[0] - 1) as f32;
        Self::from_fn(size, engine, |column, row| self.linear(column as f32 * share, row as f32 * share))
    }

    /// The highest or the lowest value within so many cells.
    #[must_use]
    pub fn dilated(&self, cells: usize, engine: Engine, pick: fn(f32, f32) -> f32) -> Self {
        // Squares and diamonds in turn make an octagon, which shows the grid less than either.
        (0..cells).fold(self.clone(), |grid, round| {
            Self::from_fn(self.size(), engine, |column, row| {
                let near = grid.around(column, row);
                near.into_iter().skip(round % 2).step_by(1 + round % 2).fold(near[4], pick)
            })
        })
    }

    /// Every other point, each made from itself and its neighbours.
    #[must_use]
    pub fn halved(&self, engine: Engine, join: impl Fn([f32; 9]) -> f32 + Sync) -> Self {
        let size = self.size().map(|points| points / 2 + 1);
        Self::from_fn(size, engine, |column, row| join(self.around(2 * column, 2 * row)))
    }

    /// With a point between each two, on a smooth curve through them.
    #[must_use]
    pub fn doubled(&self, engine: Engine) -> Self {
        fn between(index: usize, value: impl Fn(isize) -> f32) -> f32 {
            let [before, from, to, after] = [-1, 0, 1, 2].map(|step| value((index / 2) as isize + step));
            if index.is_multiple_of(2) { from } else { (9.0 * (from + to) - (before + after)) / 16.0 }
        }
        let size = self.size().map(|points| 2 * points - 1);
        let wide = Self::from_fn([size[0], self.rows], engine, |column, row| {
            between(column, |column| self.clamped(column, row as isize))
        });
        Self::from_fn(size, engine, |column, row| between(row, |row| wide.clamped(column as isize, row)))
    }

    /// `x` and `z` are in cells.
    pub fn nearest(&self, x: f32, z: f32) -> f32 {
        self.clamped((x + 0.5) as isize, (z + 0.5) as isize)
    }

    /// The value between points, on straight lines.
    pub fn linear(&self, x: f32, z: f32) -> f32 {
        let ((column, east), (row, south)) = (split(x, self.columns), split(z, self.rows));
        let along = |row| {
            let west = self.at(column, row);
            west + (self.at(column + 1, row) - west) * east
        };
        along(row) + (along(row + 1) - along(row)) * south
    }

    /// The same on a Catmull-Rom spline, which has no crease at a cell's edge.
    pub fn cubic(&self, x: f32, z: f32) -> f32 {
        let ((column, east), (row, south)) = (split(x, self.columns), split(z, self.rows));
        let near = |index: usize, count: usize| {
            [index.saturating_sub(1), index, index + 1, (index + 2).min(count - 1)]
        };
        let columns = near(column, self.columns);
        spline(
            near(row, self.rows).map(|row| spline(columns.map(|column| self.at(column, row)), east)),
            south,
        )
    }
}

/// Runs `work` on each row of a grid's values, with the row's number.
pub fn each_row<T: Send>(
    values: &mut [T],
    columns: usize,
    engine: Engine,
    work: &(dyn Fn(usize, &mut [T]) + Sync),
) {
    const BAND: usize = 16;
    // A value here costs several of a brush's samples.
    let samples = 4 * values.len();
    engine.each(values.chunks_mut(BAND * columns), samples, |band, rows| {
        rows.chunks_mut(columns).enumerate().for_each(|(row, line)| work(band * BAND + row, line));
    });
}

/// The mean of a value and its neighbours, the nearer counting for more.
pub fn tent(near: [f32; 9]) -> f32 {
    let (sides, corners) = (near[1] + near[3] + near[5] + near[7], near[0] + near[2] + near[6] + near[8]);
    (4.0 * near[4] + 2.0 * sides + corners) / 16.0
}

/// The cell that holds a coordinate, and the share of the way across it.
fn split(coordinate: f32, points: usize) -> (usize, f32) {
    let coordinate = coordinate.clamp(0.0, (points - 1) as f32);
    let cell = (coordinate as usize).min(points - 2);
    (cell, coordinate - cell as f32)
}

fn spline([before, from, to, after]: [f32; 4], t: f32) -> f32 {
    let cubic = 3.0 * (from - to) + after - before;
    from + 0.5 * t * (to - before + t * (2.0 * before - 5.0 * from + 4.0 * to - after + t * cubic))
}
