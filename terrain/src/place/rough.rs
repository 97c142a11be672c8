//! The wandering of a rough edge. It depends on the position alone, so that edits of one place agree.

use crate::{
    geometry::{Position, Segment, sides},
    noise::{Noise, stretch},
    units::exact_millimetres,
};

const SEED: i64 = 0x0ed6e;
/// Each octave's spacing and its share of the shift, for a roughness of 1. They are too gentle to fold an edge over.
const OCTAVES: [(f64, f64); 3] = [(3.2, 0.66), (1.3, 0.25), (0.5, 0.09)];
const MOST_CORNERS: f64 = 400.0;

#[derive(Clone)]
pub struct Roughness {
    /// The most millimetres that it shifts a position, along either axis.
    pub reach: f64,
    octaves: [[Noise; 2]; 3],
}

impl Roughness {
    pub fn new(metres: f64) -> Self {
        let reach = exact_millimetres(metres);
        let octave =
            |octave: usize| [0, 1].map(|axis| Noise::new(SEED, 2 * octave + axis, reach * OCTAVES[octave].0));
        Self { reach, octaves: [0, 1, 2].map(octave) }
    }

    /// Where in the smooth place a position takes its weight from.
    pub fn source(&mut self, position: Position) -> Position {
        position + self.shift(position, OCTAVES.len())
    }

    /// A closed figure with the edge that [`Self::source`] gives it.
    pub fn outline(&mut self, corners: &[Position], step: f64) -> Vec<Position> {
        let spacing =
            (self.reach / 3.0).max(step).max(sides(corners).map(Segment::length).sum::<f64>() / MOST_CORNERS);
        let along = |side: Segment| {
            let pieces = (side.length() / spacing).ceil().max(1.0);
            (0..pieces as usize).map(move |piece| side.at(piece as f64 / pieces))
        };
        let moved = |smooth: Position| {
            (0..6).fold(smooth, |at, _| (at + smooth - self.shift(at, OCTAVES.len())) * 0.5)
        };
        sides(corners).flat_map(along).map(moved).map(Position::rounded).collect()
    }

    /// Swings the points of a line, which keeps its ends. Only the broad bends suit a road or a river.
    pub fn meander(&mut self, line: &mut [Position]) {
        let inner = 1..line.len().max(2) - 1;
        line[inner]
            .iter_mut()
            .for_each(|at| *at = (*at - self.shift(*at, 1) * (1.0 / OCTAVES[0].1)).rounded());
    }

    fn shift(&mut self, position: Position, octaves: usize) -> Position {
        let shifts = self.octaves.iter_mut().zip(OCTAVES).take(octaves).map(|([x, z], (_, share))| {
            Position { x: stretch(x.at(position)), z: stretch(z.at(position)) } * (share * self.reach)
        });
        shifts.fold(Position::default(), |sum, shift| sum + shift)
    }
}
