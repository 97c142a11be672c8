//! The colour that each mode gives the ground, and the legend that explains it.

use rayon::prelude::*;
use spawnite_protocol::{
    Spot,
    pictures::{Mode, PictureRequest},
    wording::number,
};

use super::{
    Differences, Ground, Legend, Ramp, Sheet,
    cells::{self, Sorting},
    legend::percent,
    rough, round_step,
};
use crate::{
    Map,
    geometry::Extent,
    grid::Rect,
    pictures::{Subject, colour::Rgb},
};

const HEIGHTS: [Rgb; 7] = [
    Rgb::hex(0x3f8a62),
    Rgb::hex(0x86b86a),
    Rgb::hex(0xd6db8a),
    Rgb::hex(0xecc878),
    Rgb::hex(0xd49660),
    Rgb::hex(0xb98a7c),
    Rgb::hex(0xf4eeea),
];
const SHALLOWS: Rgb = Rgb::hex(0x5fc0d0);
const DEEPS: Rgb = Rgb::hex(0x123f80);
const PLAIN_WATER: Rgb = Rgb::hex(0x5b9bdc);
const CONTOUR: Rgb = Rgb::hex(0x3d2a17);
/// Contours lie this far under their levels, so that ground flattened to one is not all line.
const CONTOUR_BIAS: f32 = 0.004;
const MOST_MATERIALS_TOLD: usize = 8;

pub struct Painter<'a> {
    pub mode: Mode,
    subject: &'a Subject<'a>,
    sorting: Sorting,
    heights: Ramp,
    /// Metres between contours. Every fifth is heavier.
    pub contour_step: f32,
    differences: Differences,
}

/// The highest or the lowest point.
#[derive(Clone, Copy)]
pub struct Extreme {
    pub height: f32,
    pub spot: Spot,
}

/// A sheet, with that of the earlier map where the mode compares them.
pub struct Sheets {
    pub now: Sheet,
    earlier: Option<Sheet>,
}

impl<'a> Painter<'a> {
    pub fn new(subject: &'a Subject<'a>, request: &PictureRequest) -> Self {
        Self {
            mode: request.mode(),
            subject,
            sorting: Sorting::of(request),
            heights: Ramp { stops: &HEIGHTS, low: 0.0, high: 1.0 },
            contour_step: 1.0,
            differences: Differences::default(),
        }
    }

    /// The earlier map, if the mode compares with one.
    pub fn earlier(&self) -> Option<&'a Map> {
        self.subject.earlier.as_ref().filter(|_| self.mode == Mode::Changes).map(|(map, _)| *map)
    }

    /// Samples an extent at no more than two points to each `spacing` metres.
    pub fn read(&self, extent: Extent, spacing: f64) -> Sheets {
        let read = |map: &Map| {
            Sheet::read(map, extent, ((spacing / map.grid_spec().cell()) as usize).max(1), self.sorting)
        };
        Sheets { now: read(self.subject.map), earlier: self.earlier().map(read) }
    }

    /// Fits the colours to the ground in an extent, and gives its lowest and highest points.
    pub fn fit(&mut self, sheets: &Sheets, extent: Extent, contours: f64) -> [Extreme; 2] {
        let [lowest, highest] = extremes(&sheets.now, sheets.now.part(extent));
        let high = highest.height.max(lowest.height + 0.5);
        self.heights = Ramp { stops: &HEIGHTS, low: lowest.height, high };
        self.contour_step = round_step((f64::from(high - lowest.height) / contours).max(0.05)) as f32;
        if let Some(earlier) = &sheets.earlier {
            // Where the map has grown, there was no ground to compare with.
            let old = self.earlier().map_or(extent, |map| map.grid_spec().extent());
            let shared = Extent { min: old.clamp(extent.min), max: old.clamp(extent.max) };
            self.differences = Differences::between(earlier, &sheets.now, shared);
        }
        [lowest, highest]
    }

    /// `footprint` is the metres across one pixel.
    #[inline(always)]
    pub fn colour(&self, sheets: &Sheets, ground: &Ground, spot: Spot, footprint: f32) -> Rgb {
        let stripe = || ((spot.x + spot.z) / f64::from(footprint) / 9.0).rem_euclid(1.0) < 0.35;
        if ground.cell.is_hole() {
            return ground.cell.colour() * if stripe() { 3.2 } else { 1.0 };
        }
        let softly = |share: f32| 1.0 + (ground.light - 1.0) * share;
        let wetness = || (ground.depth / (ground.slope() * footprint + 1e-6) + 0.5).clamp(0.0, 1.0);
        match self.mode {
            Mode::Ground if ground.depth <= 0.0 => ground.colour * ground.light,
            Mode::Ground => (ground.colour * ground.light).mix(water_over(ground), wetness() * 2.0 - 1.0),
            Mode::Height => {
                let colour = self.heights.colour(ground.height).mix(PLAIN_WATER, 0.7 * wetness());
                (colour * softly(0.55)).mix(CONTOUR, self.contour(ground, footprint))
            }
            Mode::Slope => ground.colour.mix(PLAIN_WATER, 0.88 * wetness()) * softly(0.35),
            Mode::Walkable => ground.colour * softly(0.5),
            Mode::Changes => {
                let is_new = self.earlier().is_some_and(|map| map.grid_spec().locate(spot).is_err());
                let was =
                    sheets.earlier.as_ref().filter(|_| !is_new).map_or(*ground, |earlier| earlier.at(spot));
                self.differences.colour(&was, ground, stripe()) * softly(0.55)
            }
        }
    }

    /// How much of a contour covers a pixel.
    #[inline(always)]
    fn contour(&self, ground: &Ground, footprint: f32) -> f32 {
        let steps = (ground.height + CONTOUR_BIAS) / self.contour_step;
        let (nearest, pixels_apart) =
            (steps.round(), self.contour_step / (ground.slope() * footprint + 1e-9));
        let distance = (steps - nearest).abs() * pixels_apart;
        match nearest % 5.0 == 0.0 {
            true => 0.85 * (1.3 - distance).clamp(0.0, 1.0) * (pixels_apart * 1.2).min(1.0),
            // These fade where they would crowd.
            false => 0.55 * (0.95 - distance).clamp(0.0, 1.0) * (pixels_apart / 2.0 - 0.8).clamp(0.0, 1.0),
        }
    }

    pub fn legend(&self, sheet: &Sheet, extent: Extent) -> Legend {
        let part = sheet.part(extent);
        let (wet, deepest) = water_in(sheet, part);
        let mut legend = match self.mode {
            Mode::Height => {
                let [step, heavy] = [1.0, 5.0].map(|times| number(f64::from(self.contour_step) * times));
                let sentence = format!(
                    "Colours run from green, low, to white, high, with a contour every {step} m and a heavy one every {heavy} m."
                );
                Legend {
                    ramp: Some(self.heights),
                    chips: vec![(CONTOUR, format!("every {step} m"))],
                    sentences: vec![sentence],
                }
            }
            Mode::Changes => {
                let mut legend = self
                    .differences
                    .legend(self.subject.earlier.as_ref().map_or("this revision", |it| &it.1));
                let old = self.earlier().map(Map::grid_spec);
                let old = old.filter(|old| !old.covers(self.subject.map.grid_spec()));
                legend.sentences.extend(old.map(|old| {
                    format!(
                        "The map then ran {}, and ground beyond that is new.",
                        old.describe_span("", ["x", "z"])
                    )
                }));
                legend
            }
            Mode::Ground | Mode::Slope | Mode::Walkable => self.legend_of_cells(sheet, part),
        };
        if wet > 0 && matches!(self.mode, Mode::Ground | Mode::Height | Mode::Slope) {
            let depth = rough(deepest);
            legend
                .sentences
                .push(format!("Water (blue) covers {}, up to {depth} m deep.", percent(wet, part.area())));
            let chips = match self.mode {
                Mode::Ground => {
                    let colour = water_over(&Ground { depth: deepest, light: 1.0, ..sheet.at(sheet.origin) });
                    (colour, format!("water, to {depth} m"))
                }
                _ => (PLAIN_WATER, "water".into()),
            };
            legend.chips.insert(if self.mode == Mode::Ground { 0 } else { legend.chips.len() }, chips);
        }
        legend
    }

    fn legend_of_cells(&self, sheet: &Sheet, part: Rect) -> Legend {
        let mut kinds = cells::count(sheet, part);
        let all: usize = kinds.iter().map(|(_, count)| count).sum();
        if self.mode == Mode::Ground {
            kinds.sort_by_key(|&(kind, count)| (kind != cells::HOLE_KIND, std::cmp::Reverse(count)));
            kinds.truncate(MOST_MATERIALS_TOLD);
        }
        let named = kinds.iter().map(|&(kind, count)| (self.sorting.key(self.subject.map, kind), count));
        let (chips, shares): (Vec<_>, Vec<_>) = named
            .map(|(key, count)| {
                let hue = key.hue.map(|hue| format!(" ({hue})")).unwrap_or_default();
                let share = format!("{}{hue} {}", key.name, percent(count, all));
                ((key.colour, key.name), share)
            })
            .unzip();
        let sentence = format!("{}: {}.", self.sorting.heading(), shares.join(", "));
        Legend { ramp: None, chips, sentences: vec![sentence] }
    }
}

/// Water as it looks over its bed.
#[inline(always)]
pub fn water_over(ground: &Ground) -> Rgb {
    let depth = ground.depth.max(0.0);
    let water = SHALLOWS.mix(DEEPS, depth / (depth + 3.5));
    ground.colour.mix(water, 0.6 + 0.4 * depth / (depth + 0.6)) * (0.8 + 0.2 * ground.light)
}

fn extremes(sheet: &Sheet, part: Rect) -> [Extreme; 2] {
    let width = sheet.window.width();
    let row_of = |row: usize| &sheet.heights[row * width..][part.columns()];
    let range = |row: usize| {
        let wider = |(low, high): (f32, f32), &it: &f32| {
            (if it < low { it } else { low }, if it > high { it } else { high })
        };
        row_of(row).iter().fold((f32::MAX, f32::MIN), wider)
    };
    let ranges: Vec<(f32, f32)> = part.rows().into_par_iter().map(range).collect();
    let (low, high) = ranges.iter().fold((f32::MAX, f32::MIN), |all, it| (all.0.min(it.0), all.1.max(it.1)));
    [low, high].map(|height| {
        let row = part.top + ranges.iter().position(|it| it.0 == height || it.1 == height).unwrap_or(0);
        let column = part.left + row_of(row).iter().position(|it| *it == height).unwrap_or(0);
        Extreme { height, spot: sheet.sampling.on_the_map(sheet.spot(row * width + column)) }
    })
}

/// How many points are under water, and the greatest depth.
fn water_in(sheet: &Sheet, part: Rect) -> (usize, f32) {
    let of_row = |row: usize| {
        let heights = &sheet.heights[row * sheet.window.width()..][part.columns()];
        let add = |(wet, deepest): (usize, f32), depth: f32| {
            (wet + usize::from(depth > 0.0), if depth > deepest { depth } else { deepest })
        };
        let Some(inland) = &sheet.inland else {
            return heights.iter().map(|it| sheet.sea - it).fold((0, 0.0), add);
        };
        let left = sheet.window.left;
        let levels = inland.row(sheet.window.top + row, left + part.left..left + part.right).flatten();
        heights
            .iter()
            .zip(levels)
            .map(|(height, &level)| (level as f32 / 1000.0).max(sheet.sea) - height)
            .fold((0, 0.0), add)
    };
    part.rows()
        .into_par_iter()
        .map(of_row)
        .reduce(|| (0, 0.0), |one, other| (one.0 + other.0, one.1.max(other.1)))
}
