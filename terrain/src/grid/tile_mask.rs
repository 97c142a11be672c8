use std::sync::Arc;

use super::{Blank, Rect, TILE, TileMarks};

/// How fully a mask holds at each sample of a tile.
#[derive(Clone)]
pub struct TileMask {
    /// Where it holds at all.
    pub marks: TileMarks,
    /// None where every weight is 0 or 1, which keeps a hard mask over a large map small.
    weights: Option<Arc<[[u16; TILE]; TILE]>>,
}

impl Blank for TileMask {
    const BLANK: Self = Self { marks: TileMarks::BLANK, weights: None };
}

impl TileMask {
    /// `part` and `weight` name samples by their place in the whole grid.
    pub fn of(part: Rect, mut weight: impl FnMut(usize, usize) -> f64) -> Self {
        let (mut marks, mut weights, mut is_soft) = (TileMarks::BLANK, [[0; TILE]; TILE], false);
        for (column, row) in part.samples() {
            let own = (weight(column, row) * f64::from(u16::MAX) + 0.5) as u16;
            weights[row % TILE][column % TILE] = own;
            marks.0[row % TILE] |= u64::from(own > 0) << (column % TILE);
            is_soft |= own > 0 && own < u16::MAX;
        }
        Self { marks, weights: is_soft.then(|| Arc::new(weights)) }
    }

    pub fn is_soft(&self) -> bool {
        self.weights.is_some()
    }

    pub fn weight(&self, column: usize, row: usize) -> f64 {
        match &self.weights {
            Some(weights) => f64::from(weights[row % TILE][column % TILE]) / f64::from(u16::MAX),
            None => f64::from(u8::from(self.marks.holds(column, row))),
        }
    }

    /// Full where it was over a half, and none elsewhere.
    #[must_use]
    pub fn hardened(self) -> Self {
        let Some(weights) = self.weights else { return self };
        let over_half = |row: usize| TileMarks::row_where(|column| weights[row][column] > u16::MAX / 2);
        Self { marks: TileMarks(std::array::from_fn(over_half)), weights: None }
    }
}
