//! A road, a river or a pad once its heights are known: short straight pieces, each with a cross-section.

use std::sync::Arc;

use super::layout::{Layout, tangent};
use crate::{
    geometry::{Extent, Position, Segment},
    materials::MaterialId,
    units::exact_millimetres,
};

/// Pieces that share one bounding box.
const CHUNK: usize = 16;
/// Banks steepen as they run out, so as to meet any hillside within this many millimetres, or cells.
const BANK_REACH: (f64, f64) = (80_000.0, 8.0);
/// On ground steeper than itself, a bank ends at this many times the distance that it would take on the level.
const RUN_OUT: f64 = 5.0;
/// Cells of level ground beyond a work's width, so that every cell within the width is level.
pub const SHOULDER: f64 = 1.42;
/// Millimetres over which a bank's edge is rounded.
const ROUNDING: f64 = 700.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Pad,
    Road,
    /// A road that may lie under water.
    Ford,
    /// A road that fills water, banks and all.
    Causeway,
    /// It cuts down to its level, and fills nothing.
    Bridge,
    /// A bridge as a walker finds it: it fills up to its level, with no banks.
    Deck,
    /// Its level is the water's. `flat` is the share of its width that has the full depth.
    River {
        flat: f64,
    },
}

/// A cross-section, in millimetres.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Section {
    pub at: Position,
    pub half_width: f64,
    pub level: f64,
    /// How far it falls to the right, over each millimetre.
    pub tilt: f64,
    pub depth: f64,
    /// The lowest and the highest ground round its edge.
    pub span: [f64; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Piece {
    pub kind: Kind,
    pub from: Section,
    pub to: Section,
    /// The lowest and highest levels nearby. Its grade carries on past its ends, within these.
    pub levels: [f64; 2],
    /// The most that its banks may cut, and fill: a little more than its edge does. So they leave a cliff nearby alone.
    pub limits: [f64; 2],
}

impl Piece {
    pub fn segment(&self) -> Segment {
        Segment { from: self.from.at, to: self.to.at }
    }

    pub fn half_width(&self) -> f64 {
        self.from.half_width.max(self.to.half_width)
    }

    /// How far its banks run, at most.
    pub fn run_out(&self, bank: Bank) -> f64 {
        bank.run_out(self.limits[0].max(self.limits[1]))
    }

    pub fn extent(&self) -> Extent {
        self.segment().extent().grown(self.half_width())
    }
}

/// How the ground runs out from a work's edge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bank {
    pub slope: f64,
    pub reach: f64,
}

impl Bank {
    /// `grade` is the work's own steepest, which its banks must outrun.
    pub fn of(layout: &Layout, step: f64, grade: f64) -> Self {
        let fade = layout.entry.fade.map(exact_millimetres).filter(|&fade| fade > 0.0);
        Self {
            slope: tangent(layout.entry.bank_slope.unwrap_or(34.0)).max(1.5 * grade),
            reach: fade.unwrap_or(BANK_REACH.0.max(BANK_REACH.1 * step)),
        }
    }

    /// How far the ground may stand above or below the edge, at a distance from it that is within reach.
    #[inline]
    pub fn rise(self, distance: f64) -> f64 {
        let (squared, reach) = (distance * distance, self.reach * self.reach);
        self.slope * squared * reach / ((distance + ROUNDING) * (reach - squared))
    }

    /// The distance by which a bank has let go of the ground, if its edge moves that by so much.
    #[inline]
    pub fn run_out(self, limit: f64) -> f64 {
        (RUN_OUT * limit / self.slope).min(self.reach)
    }

    /// A distance by which it has risen so far.
    pub fn distance_for(self, rise: f64) -> f64 {
        (rise / self.slope + ROUNDING).min(self.reach)
    }
}

/// What a work lays.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Materials {
    pub surface: Option<MaterialId>,
    pub banks: Option<MaterialId>,
    pub causeway: Option<MaterialId>,
}

#[derive(Debug, PartialEq)]
pub struct Work {
    pub layout: Arc<Layout>,
    pub materials: Materials,
    pub bank: Bank,
    pub pieces: Vec<Piece>,
    /// The ground beneath each section.
    pub ground: Vec<f64>,
    /// The box round each run of pieces.
    chunks: Vec<Extent>,
}

impl Work {
    /// `kind_of` is given a piece's number. `ground` has a height for each section.
    pub fn new(
        (layout, materials): (&Arc<Layout>, Materials),
        bank: Bank,
        (sections, ground): (&[Section], Vec<f64>),
        step: f64,
        kind_of: impl Fn(usize) -> Kind,
    ) -> Self {
        let piece = |first: usize| {
            let (from, to) = (sections[first], sections[first + 1]);
            let span = (from.half_width + 2.0 * step) / (to.at - from.at).length().max(step / 2.0);
            let span = (span.ceil() as usize).min(CHUNK);
            let near = &sections[first.saturating_sub(span)..(first + span + 2).min(sections.len())];
            let levels =
                near.iter().fold([from.level; 2], |[low, high], it| [low.min(it.level), high.max(it.level)]);
            let limit = |moved: fn(&Section) -> f64| {
                let with_lean = |it: &Section| moved(it) + it.tilt.abs() * (it.half_width + SHOULDER * step);
                (1.15 * with_lean(&from).max(with_lean(&to)).max(0.0) + 400.0).round()
            };
            let limits = [limit(|it| it.span[1] - it.level), limit(|it| it.level - it.span[0])];
            Piece { kind: kind_of(first), from, to, levels, limits }
        };
        let pieces: Vec<Piece> = (0..sections.len() - 1).map(piece).collect();
        let extent_of = |run: &[Piece]| run.iter().map(Piece::extent).fold(run[0].extent(), Extent::union);
        let chunks = pieces.chunks(CHUNK).map(extent_of).collect();
        Self { layout: Arc::clone(layout), materials, bank, pieces, ground, chunks }
    }

    pub fn sections(&self) -> impl Iterator<Item = Section> {
        self.pieces.iter().map(|piece| piece.from).chain(self.pieces.last().map(|piece| piece.to))
    }

    /// The pieces that may lie within a distance of an extent.
    pub fn pieces_near(&self, extent: Extent, distance: f64) -> impl Iterator<Item = &Piece> {
        let around = extent.grown(distance);
        let runs = self.pieces.chunks(CHUNK).zip(&self.chunks);
        runs.filter(move |(_, chunk)| chunk.overlaps(around)).flat_map(|(run, _)| run)
    }

    /// A road's or a river's level at a position that it covers.
    pub fn level_at(&self, position: Position, margin: f64) -> Option<f64> {
        let (first, share) = self.layout.line()?.covering(position, margin)?;
        let Piece { from, to, .. } = self.pieces[first];
        Some(from.level + (to.level - from.level) * share)
    }

    /// The steepest rise over run along it, and where that is.
    pub fn steepest(&self) -> (f64, Position) {
        let grade =
            |piece: &Piece| (piece.to.level - piece.from.level).abs() / piece.segment().length().max(1.0);
        let grades = self.pieces.iter().map(|piece| (grade(piece), piece.from.at));
        grades.max_by(|one, other| one.0.total_cmp(&other.0)).unwrap_or_default()
    }

    /// The first and last section of each run of pieces that pass a test.
    pub fn runs(&self, passes: impl Fn(&Piece) -> bool) -> Vec<[usize; 2]> {
        let mut runs: Vec<[usize; 2]> = Vec::new();
        for (number, _) in self.pieces.iter().enumerate().filter(|(_, piece)| passes(piece)) {
            match runs.last_mut() {
                Some([_, end]) if *end == number => *end += 1,
                _ => runs.push([number, number + 1]),
            }
        }
        runs
    }

    pub fn bridges(&self) -> Vec<[usize; 2]> {
        self.runs(|piece| piece.kind == Kind::Bridge)
    }

    /// Its bridges alone, as ground to walk on.
    pub fn decks(&self) -> Option<Self> {
        let bridged = self.pieces.iter().filter(|piece| piece.kind == Kind::Bridge);
        let pieces: Vec<Piece> = bridged.map(|&piece| Piece { kind: Kind::Deck, ..piece }).collect();
        let chunks = vec![self.layout.extent; pieces.len().div_ceil(CHUNK)];
        let (layout, ground) = (Arc::clone(&self.layout), Vec::new());
        (!pieces.is_empty()).then_some(Self { layout, pieces, chunks, ground, ..*self })
    }
}
