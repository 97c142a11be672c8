//! How far each point stands above the mean of the ground around it.

use crate::grid::{GridSize, Rect};

/// Running sums of the heights round a tile, from which any square's mean takes four reads.
pub struct Relief {
    window: Rect,
    /// One row and one column more than the window.
    sums: Vec<i64>,
}

impl Relief {
    /// For the points of `part`, looking up to `reach` points each way.
    pub fn over(part: Rect, reach: usize, points: GridSize, heights: impl FnOnce(Rect) -> Vec<i32>) -> Self {
        let window = part.grown(reach, points);
        let width = window.width() + 1;
        let mut sums = vec![0; width * (window.height() + 1)];
        for (row, line) in heights(window).chunks(window.width().max(1)).enumerate() {
            let mut along = 0;
            for (column, &height) in line.iter().enumerate() {
                along += i64::from(height);
                sums[(row + 1) * width + column + 1] = sums[row * width + column + 1] + along;
            }
        }
        Self { window, sums }
    }

    /// Millimetres. At the map's edge the square narrows on both sides, or an even slope would be a ridge there.
    pub fn at(&self, column: usize, row: usize, reach: usize) -> f64 {
        let (column, row, width) =
            (column - self.window.left, row - self.window.top, self.window.width() + 1);
        let mean = |across: usize, down: usize| {
            let [top, bottom] = [row - down, row + down + 1].map(|row| &self.sums[row * width..]);
            let (left, right) = (column - across, column + across + 1);
            (bottom[right] - bottom[left] - top[right] + top[left]) as f64
                / ((2 * across + 1) * (2 * down + 1)) as f64
        };
        let within = |at: usize, length: usize| reach.min(at).min(length - 1 - at);
        mean(0, 0) - mean(within(column, self.window.width()), within(row, self.window.height()))
    }
}
