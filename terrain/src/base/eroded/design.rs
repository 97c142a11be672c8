//! A recipe's land at a standard size and height, so that its relief only scales it.

use spawnite_protocol::{
    Size,
    map_file::{Landscape, MarkKind, Style},
};

use super::{outline::Outline, sketch::Mark};
use crate::{
    Engine,
    erosion::{FloatGrid, Land, Valleys},
    geometry::{Position, ease},
};

/// Cells of the coarsest grid in a feature size.
const CELLS: usize = 16;
/// Millimetres in a feature size, while it is eroded.
const SIZE: f32 = 512_000.0;
/// Feature sizes from the middle to an edge of the grid, at most.
const MOST_REACH: f64 = 4.0;
/// Points of the grid, at most.
const MOST_POINTS: usize = 1_400_000;

/// All that decides the eroded grid.
#[derive(Clone, Debug, PartialEq)]
pub struct Design {
    pub style: Style,
    pub seed: i64,
    pub marks: Vec<Mark>,
    /// Cells of the coarsest grid from the middle to the east edge, and to the south.
    pub reach: [usize; 2],
    pub doublings: usize,
}

impl Design {
    pub fn of(landscape: &Landscape, seed: i64) -> Self {
        let feature_size = landscape.feature_size.unwrap_or(128.0);
        let Size { width, depth } = landscape.extent.unwrap_or(Size::square(0.0));
        // The margin keeps what the grid's edge does to the streams out of sight.
        let reach = [width, depth]
            .map(|it| ((it / 2.0 / feature_size).clamp(1.0, MOST_REACH) * CELLS as f64).ceil() as usize + 2);
        // Cells of about 4 m, since finer rills are too sharp to walk among.
        let wanted = 2 + [200.0, 850.0, 1700.0].iter().filter(|&&least| feature_size >= least).count();
        let fits = |doublings: &usize| (4 * reach[0] * reach[1]) << (2 * doublings) <= MOST_POINTS;
        let centre = landscape.center.unwrap_or_default();
        let marks = landscape.sketch.iter().flatten().fold(Vec::new(), |mut marks, mark| {
            marks.push(Mark::of(mark, (centre, Size { width, depth }), feature_size, &marks));
            marks
        });
        Self { style: landscape.style, seed, marks, reach, doublings: (1..=wanted).take_while(fits).count() }
    }

    pub fn has(&self, kind: MarkKind) -> bool {
        self.marks.iter().any(|mark| mark.kind == kind)
    }

    pub fn has_sea(&self) -> bool {
        self.style.has_sea() || self.has(MarkKind::Sea)
    }

    /// The relief that suits it, as a share of its feature size.
    pub fn proportion(&self) -> f64 {
        let land = match self.style {
            _ if self.has(MarkKind::Range) => 0.34,
            Style::Mountains => 0.34,
            Style::Ridge | Style::Valley => 0.3,
            Style::Basin | Style::Coast | Style::Island => 0.24,
            Style::Canyon => 0.18,
            Style::Archipelago => 0.16,
            Style::Hills => 0.12,
            Style::Dunes => 0.07,
        };
        if self.has_sea() { 1.25 * land } else { land }
    }

    pub fn size(&self) -> [usize; 2] {
        self.reach.map(|cells| ((2 * cells) << self.doublings) + 1)
    }

    /// Cells of the finest grid in a feature size.
    pub fn density(&self) -> f64 {
        (CELLS << self.doublings) as f64
    }

    /// Heights up to 1, and down to -1 under the sea.
    pub fn erode<E>(&self, engine: Engine, report: &dyn Fn(f32) -> Result<(), E>) -> Result<FloatGrid, E> {
        let (outline, evenness) = self.outline(engine);
        if self.style == Style::Dunes {
            return Ok(outline);
        }
        // Its peaks wear down a little, and a fifth of the relief is the sea's.
        let height = SIZE * self.proportion() as f32 * if self.has_sea() { 0.88 } else { 1.1 };
        let lowest = outline.span()[0].max(0.0);
        let weights = FloatGrid::from_fn(self.size(), engine, |column, row| {
            let above = outline.at(column, row) - lowest;
            let is_an_outlet = match self.style {
                _ if self.has_sea() && lowest == 0.0 => outline.at(column, row) < 0.0,
                Style::Basin => above < 0.012,
                _ => above < 0.1 && outline.is_on_the_edge(row * outline.columns + column),
            };
            if is_an_outlet { -1.0 } else { 1.0 - 0.9 * evenness.at(column, row) }
        });
        let land = Land {
            heights: outline.map(|it| it.max(0.0) * height),
            weights,
            corner: self.size().map(|points| -(points as i64 / 2)),
            cell: SIZE / self.density() as f32,
            is_shaped: false,
        };
        let hardness = match self.style {
            Style::Canyon => 1.0,
            Style::Hills => 0.8,
            Style::Basin => 0.55,
            Style::Archipelago | Style::Island => 0.3,
            _ => 0.45,
        };
        let eroded = Valleys { seed: self.seed, doublings: self.doublings, amount: 1.0, hardness }
            .erode(land, engine, report)?;
        let [foot, top] = eroded.span();
        // The sea then rises a little, into the mouths of the valleys.
        let (foot, drowned) = if self.has_sea() { (0.0, 0.04) } else { (foot, 0.0) };
        let shares = eroded.map(|it| ((it - foot) / (top - foot).max(1.0) - drowned) / (1.0 - drowned));
        let land = outline.zip(&shares, |outline, share| share + (1.0 - drowned) * outline.min(0.0));
        Ok(if self.style == Style::Hills { self.rounded(&land, engine) } else { land })
    }

    /// The outline under the sketch, and where that has plains.
    fn outline(&self, engine: Engine) -> (FloatGrid, FloatGrid) {
        // A range would not stand out of the style's own mountains.
        let own = if self.has(MarkKind::Range) { 0.3 } else { 1.0 };
        // It is smooth, so a coarser grid loses nothing.
        let skipped = self.doublings.saturating_sub(2);
        let (size, density) =
            (self.size().map(|points| (points >> skipped) | 1), self.density() / f64::from(1 << skipped));
        let grid = |value: &(dyn Fn(&mut Outline, Position) -> f64 + Sync)| {
            let coarse = FloatGrid::from_rows(size, engine, |row, line| {
                let mut outline = Outline::new(self.style, self.seed, !self.has(MarkKind::Valley));
                for (column, height) in line.iter_mut().enumerate() {
                    let at = Position {
                        x: column as f64 - (size[0] / 2) as f64,
                        z: row as f64 - (size[1] / 2) as f64,
                    };
                    *height = value(&mut outline, at * (1.0 / density)) as f32;
                }
            });
            (0..skipped).fold(coarse, |grid, _| grid.doubled(engine))
        };
        let wavering = |outline: &mut Outline, at: Position| at + (outline.bent(at) - at) * 0.4;
        let heights = grid(&|outline, at| {
            let (height, at) = (outline.height(at), wavering(outline, at));
            self.marks.iter().fold(height.min(own * height), |height, mark| mark.over(height, at))
        });
        let evenness = grid(&|outline, at| {
            self.marks.iter().map(|mark| mark.evenness(wavering(outline, at))).fold(0.0, f64::max)
        });
        (heights, evenness.map(|it| it.clamp(0.0, 1.0)))
    }

    /// Hills have no crests, though a range among them keeps its own.
    fn rounded(&self, land: &FloatGrid, engine: Engine) -> FloatGrid {
        let rounds = (3 << (2 * self.doublings)) / 64;
        let smooth = land.blurred(rounds.clamp(1, 24), engine);
        if self.has(MarkKind::Range) {
            return smooth.zip(land, |smooth, sharp| {
                smooth + (sharp - smooth) * ease(f64::from(smooth - 0.2) / 0.2) as f32
            });
        }
        let top = smooth.span()[1].max(0.01);
        smooth.map(|it| it / top).map(|it| if it > 0.0 { it * (1.35 - 0.35 * it) } else { it })
    }
}
