//! Where the ground lies on the page, and at what scale.

use std::ops::Range;

use spawnite_protocol::{Problem, Spot, pictures::Plot, wording::number};

use crate::{
    GridSpec,
    geometry::{Extent, Position},
    pictures::{
        ground::round_step,
        ink::{Anchor, Area, Key, Lettering, Pixel},
        notes::Viewpoint,
        things::Thing,
    },
};

/// A rectangle thinner than this is widened, so that there is something to see.
const LONGEST_SHAPE: f64 = 8.0;

pub struct Page {
    pub width: usize,
    pub height: usize,
    /// The ground's whole pixels.
    pub plot: Area,
    pub extent: Extent,
    pub metres_per_pixel: f64,
    /// Metres between grid lines.
    pub tick: f64,
    /// The height of a line of text.
    pub text: f64,
    /// The top of the title, the scale and the legend.
    pub footer: f64,
}

impl Page {
    pub fn new(spec: GridSpec, rect: Option<[Spot; 2]>, size: u32) -> Result<Self, Problem> {
        let (extent, size) = (shown_of(spec, rect)?, f64::from(size));
        let (span, text) = ((extent.max - extent.min).spot(), Lettering::size_for(size));
        let sample = round_step(span.x.max(span.z) / 20.0);
        let ends = [extent.min.spot(), extent.max.spot()].into_iter().flat_map(|it| [it.x, it.z]);
        let widest = ends
            .map(|end| Lettering::plain(text).width(&number((end / sample).round() * sample)))
            .fold(text, f64::max);
        // Numbers stand on all four sides, for a reader that cannot follow a line far.
        let (side, end) = ((widest + text * 0.9).round(), (text * 1.7).round());
        let below = (text * 1.9 + Key::height(size * 0.9, text)).round();
        let metres_per_pixel = (span.x / (size - 2.0 * side)).max(span.z / (size - 2.0 * end - below));
        let (across, down) = ((span.x / metres_per_pixel).round(), (span.z / metres_per_pixel).round());
        let width = (across + 2.0 * side).max((size * 0.8).round());
        Ok(Self {
            width: width as usize,
            height: (down + 2.0 * end + below) as usize,
            plot: Area::new(((width - across) / 2.0).floor(), end, across, down),
            extent,
            metres_per_pixel,
            tick: round_step(metres_per_pixel * (widest + 1.2 * text).max(3.4 * text)),
            text,
            footer: down + 2.0 * end,
        })
    }

    pub fn plot(&self) -> Plot {
        let Area { left, top, right, bottom } = self.plot;
        Plot {
            rect: [self.extent.min.spot(), self.extent.max.spot()],
            pixels: [left, top, right, bottom].map(|it| it as u32),
        }
    }

    /// The ground's columns and rows.
    pub fn plot_pixels(&self) -> (Range<usize>, Range<usize>) {
        let Area { left, top, right, bottom } = self.plot;
        (left as usize..right as usize, top as usize..bottom as usize)
    }

    pub fn pixel_of(&self, spot: Spot) -> Pixel {
        let (min, max) = (self.extent.min.spot(), self.extent.max.spot());
        Pixel {
            x: self.plot.left + (spot.x.clamp(-1e12, 1e12) - min.x) / (max.x - min.x) * self.plot.width(),
            y: self.plot.top + (spot.z.clamp(-1e12, 1e12) - min.z) / (max.z - min.z) * self.plot.height(),
        }
    }

    /// The spot in the middle of a pixel.
    pub fn spot_of(&self, column: usize, row: usize) -> Spot {
        let (min, max) = (self.extent.min.spot(), self.extent.max.spot());
        Spot::new(
            min.x + (column as f64 + 0.5 - self.plot.left) / self.plot.width() * (max.x - min.x),
            min.z + (row as f64 + 0.5 - self.plot.top) / self.plot.height() * (max.z - min.z),
        )
    }

    /// The multiples of the tick from one coordinate to another.
    pub fn ticks(&self, from: f64, to: f64) -> impl Iterator<Item = f64> {
        let multiples = (from / self.tick - 1e-9).ceil() as i64..=(to / self.tick + 1e-9).floor() as i64;
        multiples.map(|multiple| multiple as f64 * self.tick)
    }

    /// The pixels from a prop's centre to its edge. The smallest is still large enough to see.
    pub fn radius_of(&self, prop: &Thing) -> f64 {
        (prop.radius() / self.metres_per_pixel).max(self.text * 0.28)
    }
}

impl Viewpoint for Page {
    fn pixel(&self, spot: Spot, _: Option<f64>) -> Option<Pixel> {
        Some(self.pixel_of(spot)).filter(|at| self.plot.holds(*at))
    }

    fn stretches(&self, line: &[Spot]) -> Vec<Vec<Pixel>> {
        self.plot.clip(&line.iter().map(|spot| self.pixel_of(*spot)).collect::<Vec<_>>())
    }

    fn anchor(&self, prop: &Thing) -> Option<Anchor> {
        let radius = self.radius_of(prop);
        Some(Anchor {
            at: self.pixel(prop.spot, None)?,
            radius: (radius < 3.0 * self.text).then_some(radius * 1.4),
        })
    }
}

/// The part of a rectangle that is on the map, at least a cell across.
fn shown_of(spec: GridSpec, rect: Option<[Spot; 2]>) -> Result<Extent, Problem> {
    let whole = spec.extent();
    let Some([one, other]) = rect else { return Ok(whole) };
    let asked = Extent::at(one.into()).including(other.into());
    if !asked.overlaps(whole) {
        return Err(spec.outside(&format!("the rect from {one} to {other}")));
    }
    let (min, max) = (whole.clamp(asked.min), whole.clamp(asked.max));
    let least = ((max - min).chebyshev_length() / LONGEST_SHAPE).max(spec.points().step);
    let widened = |axis: fn(Position) -> f64| match axis(max - min) < least {
        true => {
            let low = ((axis(min + max) - least) / 2.0).min(axis(whole.max) - least).max(axis(whole.min));
            (low, (low + least).min(axis(whole.max)))
        }
        false => (axis(min), axis(max)),
    };
    let ((west, east), (north, south)) = (widened(|it| it.x), widened(|it| it.z));
    Ok(Extent { min: Position { x: west, z: north }, max: Position { x: east, z: south } })
}
