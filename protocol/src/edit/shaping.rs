//! What turns a plain place into a natural one: names, rings, curves and a rough edge.

use std::ops::Range;

use super::{Figure, unused::unused};
use crate::{OrName, Problem, Site, Spot, StrokePoint, StrokeSite};

/// What is still to be done to a figure once the map is known.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shaping {
    /// The points or corners that are offsets from a named thing.
    pub names: Vec<(Range<usize>, String)>,
    /// The line is a ring or an arc, with a point every [`Ring::STEP`] degrees or less.
    pub is_ring: bool,
    pub curve: bool,
    /// Metres.
    pub rough: f64,
}

impl Shaping {
    pub(crate) fn new(curve: bool, has_along: bool, rough: Option<f64>) -> Result<Self, Problem> {
        if curve && !has_along {
            return Err(unused("curve", "it bends only along"));
        }
        Ok(Self { curve, rough: rough.unwrap_or(0.0), ..Self::default() })
    }

    /// A line through some sites, or a ring round the only one.
    pub(crate) fn line(&mut self, sites: Vec<StrokeSite>, ring: Option<Ring>) -> Figure {
        let offsets = ring.map_or_else(|| vec![Spot::default()], |ring| ring.offsets(Ring::STEP));
        let mut line = Vec::with_capacity(sites.len());
        for site in sites {
            let StrokePoint { spot, pressure } = site.given().copied().unwrap_or(Spot::default().into());
            if let OrName::Name(name) = site {
                self.names.push((line.len()..line.len() + offsets.len(), name));
            }
            let moved = |by: &Spot| StrokePoint { spot: Spot::new(spot.x + by.x, spot.z + by.z), pressure };
            line.extend(offsets.iter().map(moved));
        }
        self.is_ring = ring.is_some();
        Figure::Line(line)
    }

    /// Those of a rect or a polygon.
    pub(crate) fn corners(&mut self, sites: &[Site]) -> Vec<Spot> {
        for (index, site) in sites.iter().enumerate() {
            if let OrName::Name(name) = site {
                self.names.push((index..index + 1, name.clone()));
            }
        }
        sites.iter().map(|site| site.given().copied().unwrap_or_default()).collect()
    }

    pub(crate) fn check_edge(&self, figure: &Figure) -> Result<(), Problem> {
        match figure {
            Figure::All if self.rough > 0.0 => Err(unused("rough", "the whole map has no edge")),
            Figure::Line(line) if self.curve && line.iter().any(|point| point.pressure != 1.0) => {
                Err(unused("a point's third number", "it is pen pressure, which a curve does not use"))
            }
            _ => Ok(()),
        }
    }
}

/// A circle, or a part of one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ring {
    radius: f64,
    /// Degrees clockwise from north.
    from: f64,
    sweep: f64,
}

impl Ring {
    pub const STEP: f64 = 3.0;

    pub fn of(ring: Option<f64>, arc: Option<[f64; 2]>, has_at: bool) -> Result<Option<Self>, Problem> {
        match (ring, arc) {
            (None, None) => Ok(None),
            (None, Some(_)) => Err(Problem::invalid("arc is a part of a ring: give ring, its radius, too")),
            _ if !has_at => Err(Problem::invalid("a ring lies round one spot: give at")),
            (_, Some([from, to])) if from == to => Err(Problem::invalid(
                "the arc ends where it begins: give two bearings, or no arc for a whole ring",
            )),
            (Some(radius), arc) => {
                let [from, to] = arc.unwrap_or_default().map(|bearing| bearing % 360.0);
                let sweep = Some((to - from).rem_euclid(360.0)).filter(|&it| it > 0.0).unwrap_or(360.0);
                Ok(Some(Self { radius, from, sweep }))
            }
        }
    }

    /// From its centre, to the millimetre, and `step` degrees apart at most.
    pub fn offsets(self, step: f64) -> Vec<Spot> {
        let pieces = (self.sweep / step).ceil().max(2.0);
        let offset = |piece: usize| {
            let bearing = (self.from + self.sweep * (piece as f64 / pieces)) % 360.0;
            let (sine, cosine) = libm::sincos(bearing.to_radians());
            let [x, z] = [sine, -cosine].map(|share| (share * self.radius * 1000.0).round() / 1000.0 + 0.0);
            Spot::new(x, z)
        };
        (0..=pieces as usize).map(offset).collect()
    }
}
