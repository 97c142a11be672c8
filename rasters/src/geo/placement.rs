//! Where a file's samples lie in its coordinate system, and how to turn them north up.

use std::ops::Range;

use crate::window::{Sink, Window};

/// Each is [x, y], with y to the north.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// The centre of the first sample. None if the file gives only a spacing.
    pub origin: Option<[f64; 2]>,
    /// From one column to the next.
    pub across: [f64; 2],
    /// From one row to the next.
    pub down: [f64; 2],
}

impl Placement {
    pub fn north_up(origin: Option<[f64; 2]>, [east, south]: [f64; 2]) -> Self {
        Self { origin, across: [east, 0.0], down: [0.0, -south] }
    }

    /// A world file's six numbers.
    pub fn from_world_file(text: &str) -> Option<Self> {
        let numbers = text.split_whitespace().map(|word| word.replace(',', ".").parse().ok());
        let [a, d, b, e, x, y] = numbers.collect::<Option<Vec<f64>>>()?[..] else { return None };
        Some(Self { origin: Some([x, y]), across: [a, d], down: [b, e] })
    }

    /// The area of a sample. It is negative where the rows run to the right of the columns, as in a picture.
    pub fn determinant(&self) -> f64 {
        self.across[0] * self.down[1] - self.across[1] * self.down[0]
    }

    pub fn position(&self, [column, row]: [f64; 2]) -> Option<[f64; 2]> {
        let origin = self.origin?;
        Some([0, 1].map(|axis| origin[axis] + self.across[axis] * column + self.down[axis] * row))
    }

    /// The column and the row at a position.
    pub fn index(&self, position: [f64; 2]) -> Option<[f64; 2]> {
        let (origin, area) = (self.origin?, self.determinant());
        let [x, y] = [position[0] - origin[0], position[1] - origin[1]];
        Some([(x * self.down[1] - y * self.down[0]) / area, (y * self.across[0] - x * self.across[1]) / area])
    }
}

/// The transposition and the flips, in that order, that bring a file nearest to north up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Orientation {
    pub is_transposed: bool,
    pub is_east_first: bool,
    pub is_south_first: bool,
}

impl Orientation {
    pub fn of(placement: &Placement) -> Self {
        let is_transposed = placement.across[1].abs() > placement.across[0].abs();
        let Placement { across, down, .. } = *placement;
        let (across, down) = if is_transposed { (down, across) } else { (across, down) };
        Self { is_transposed, is_east_first: across[0] < 0.0, is_south_first: down[1] > 0.0 }
    }

    pub fn size(self, [width, height]: [usize; 2]) -> [usize; 2] {
        if self.is_transposed { [height, width] } else { [width, height] }
    }

    /// The placement of the turned samples. `size` is theirs.
    pub fn placement(self, stored: Placement, size: [usize; 2]) -> Placement {
        let turned = if self.is_transposed {
            Placement { across: stored.down, down: stored.across, ..stored }
        } else {
            stored
        };
        let first = self.flipped([0, 0], size).map(|index| index as f64);
        let step = |step: [f64; 2], is_flipped: bool| if is_flipped { step.map(|part| -part) } else { step };
        Placement {
            origin: turned.position(first),
            across: step(turned.across, self.is_east_first),
            down: step(turned.down, self.is_south_first),
        }
    }

    /// Where a window of the turned samples is in the file.
    pub fn stored_window(self, window: &Window, size: [usize; 2]) -> Window {
        let stored = |span: &Range<usize>, side: usize, is_flipped: bool| {
            if is_flipped { side - span.end..side - span.start } else { span.clone() }
        };
        let columns = stored(&window.columns, size[0], self.is_east_first);
        let rows = stored(&window.rows, size[1], self.is_south_first);
        if self.is_transposed { Window { columns: rows, rows: columns } } else { Window { columns, rows } }
    }

    /// Hands a run of the file on as runs of the turned samples.
    pub fn turn(self, [column, row]: [usize; 2], run: &mut [f32], size: [usize; 2], sink: &mut Sink) {
        if self.is_transposed {
            for (column, value) in (column..).zip(run.chunks_mut(1)) {
                let [x, y] = self.flipped([row, column], size);
                sink(x, y, value);
            }
        } else if self.is_east_first {
            let [x, y] = self.flipped([column + run.len() - 1, row], size);
            run.reverse();
            sink(x, y, run);
        } else {
            sink(column, self.flipped([column, row], size)[1], run);
        }
    }

    pub fn flipped(self, [x, y]: [usize; 2], [width, height]: [usize; 2]) -> [usize; 2] {
        [
            if self.is_east_first { width - 1 - x } else { x },
            if self.is_south_first { height - 1 - y } else { y },
        ]
    }
}
