//! Makes an image the map's base.

use std::sync::Arc;

use serde_json::json;
use spawnite_protocol::{
    Notice, NoticeCode, Problem, RemedyAction,
    edit::{Fields, OnBaseMove},
    exchange::{Conversion, ConversionKind, ImportOptions},
    json::Object,
    limits,
    map_file::Fit,
    wording::{list, number, quoted},
};
use spawnite_rasters::{Dataset, HeightData, Heights, Kind, Window, write};
use xxhash_rust::xxh3::xxh3_64;

use super::{layout::MapShape, survey_materials, terraces::smooth_terraces};
use crate::{
    Map, Millimetres, Outcome, Raster,
    progress::{Steps, checkpoint},
    tools::set_fields,
    units::{json_number, to_the_millimetre},
};

/// Where a file does not say how high it is, white is this share of the map's size.
const USUAL_RELIEF: f64 = 0.125;
const UNIT_OVERSHOOT: f64 = 0.1;
/// Reading moves the progress bar in this many steps.
const READING_STEPS: usize = 100;

/// An imported image as it is kept beside the map: levels in a PNG, or metres in an EXR.
pub struct StoredImage {
    /// Made from its content.
    pub name: String,
    pub bytes: Vec<u8>,
    pub raster: Arc<Raster>,
}

pub struct HeightImport {
    pub stored: StoredImage,
    pub filled: usize,
    /// The range that the file carries.
    own_range: Option<[f64; 2]>,
    /// What the options multiply the heights by.
    scale: f64,
    is_terraced: bool,
    was_in_colour: bool,
}

impl HeightImport {
    /// Reads a window, reduced to `samples`.
    pub fn new(
        dataset: Dataset,
        window: &Window,
        samples: [usize; 2],
        scale: f64,
        options: &ImportOptions,
    ) -> Result<Self, Problem> {
        let (own_range, was_in_colour) = (dataset.range, dataset.kind == Kind::Colours);
        let is_coarse = dataset.bits == 8 && dataset.kind != Kind::Metres;
        let HeightData { size: [width, height], mut heights, filled, png } = {
            let (steps, mut taken) = (Steps::filling(0.4, READING_STEPS), 0);
            dataset.heights(window, samples, &mut |done| {
                checkpoint();
                while (taken as f32) < done * READING_STEPS as f32 {
                    steps.advance();
                    taken += 1;
                }
            })?
        };
        let smooths = is_coarse && options.smooth;
        let (extension, bytes) = match (&mut heights, png.filter(|_| !smooths)) {
            (_, Some(file)) => ("png", file),
            (Heights::Levels(levels), None) => {
                if smooths {
                    smooth_terraces(levels, width);
                }
                ("png", write::png_levels(width, levels, None)?)
            }
            (Heights::Metres(metres), None) => ("exr", write::exr(width, metres, &["Y"])?),
        };
        let identity = xxh3_64(&bytes);
        let raster = Arc::new(Raster::new(width, height, heights, identity));
        let stored = StoredImage { name: format!("heightmap-{identity:016x}.{extension}"), bytes, raster };
        Ok(Self { stored, filled, own_range, scale, is_terraced: is_coarse && !smooths, was_in_colour })
    }

    /// What was done to a window to suit the map.
    pub fn conversions(&self, window: &Window) -> impl Iterator<Item = Conversion> + use<> {
        let ([width, height], raster) = (window.size(), &self.stored.raster);
        let reduced = (window.area() > raster.width * raster.height).then(|| Conversion {
            kind: ConversionKind::Reduced,
            text: format!("{width} × {height} samples averaged down to {} × {}", raster.width, raster.height),
        });
        let scaled = (self.scale != 1.0).then(|| Conversion {
            kind: ConversionKind::HeightsScaled,
            text: format!("heights multiplied by {}", (self.scale * 1e6).round() / 1e6),
        });
        reduced.into_iter().chain(scaled)
    }

    /// The heights of black and white or, for a file in metres, of its lowest and highest points.
    pub fn range(&self, map: &Map, options: &ImportOptions) -> [f64; 2] {
        let raster = &self.stored.raster;
        let usual = [0.0, (map.grid_spec().size().shorter() * USUAL_RELIEF).ceil().min(2000.0)];
        let [low, high] = if raster.is_in_metres() {
            raster.span.map(|metres| to_the_millimetre(metres * self.scale))
        } else {
            self.own_range.unwrap_or(usual).map(|metres| metres * self.scale)
        };
        let min = options.min.unwrap_or(low);
        [
            min,
            options.max.unwrap_or(if options.min.is_some() {
                to_the_millimetre(min + high - low)
            } else {
                high
            }),
        ]
    }

    /// `sets_materials` is for a survey on a new map.
    pub fn run(
        &self,
        map: &Map,
        options: &ImportOptions,
        source: &str,
        sets_materials: bool,
    ) -> Result<Outcome, Problem> {
        let ([min, max], is_in_metres) = (self.range(map, options), self.stored.raster.is_in_metres());
        if min.abs().max(max.abs()) > limits::HEIGHT_METRES {
            let (range, most) = (format!("{} to {} m", number(min), number(max)), limits::HEIGHT_METRES);
            let problem =
                Problem::limit(format!("its heights run from {range}, and heights stay within ±{most} m"));
            return Err(problem.remedy_for(RemedyAction::SetParameter, "max", "give min and max"));
        }
        let is_scaled = self.scale != 1.0;
        let has_range = !is_in_metres || options.max.is_some() || (is_scaled && max > min);
        // Nulls take out what an earlier heightmap had.
        let entry = json!({
            "file": self.stored.name,
            "min": (has_range || is_scaled || options.min.is_some()).then(|| json_number(min)),
            "max": has_range.then(|| json_number(max)),
            "baked": options.baked.then_some(true),
            "fit": options.fit.filter(|fit| *fit != Fit::Stretch),
            "size": null,
            "center": null,
        });
        let mut set = Object::from_iter([("heightmap".into(), entry), ("landscape".into(), json!(null))]);
        if sets_materials {
            let ground =
                survey_materials::ground(&self.stored.raster, MapShape::of(map.grid_spec()).size, [min, max]);
            set.insert("ground".into(), ground);
        }
        let outcome = set_fields(map, &Fields { set, on_base_move: options.on_base_move })?;
        if outcome.change.is_empty() {
            return Ok(Outcome::nothing(map, "that image is already the map's base"));
        }
        let after = outcome.change.after();
        let [low, high] = after.evaluator.base.image_span().unwrap_or_default();
        let edits = match (map.height_grids().next(), options.on_base_move) {
            (None, _) | (_, None) => "",
            (_, Some(OnBaseMove::MoveWithGround)) => "; the sculpting rides on it",
            (_, Some(OnBaseMove::KeepHeights)) => "; sculpted points keep their heights",
        };
        let whole = if options.baked { "the whole base" } else { "the base" };
        let summary = format!("imported {source} as {whole}, from {low} to {high}{edits}");
        Ok(Outcome { summary, warnings: self.warnings(after, options, [low, high]), ..outcome })
    }

    fn warnings(&self, map: &Map, options: &ImportOptions, [low, high]: [Millimetres; 2]) -> Vec<Notice> {
        let ([min, max], is_in_metres) = (self.range(map, options), self.stored.raster.is_in_metres());
        let (fields, size, relief) =
            (&map.document, map.grid_spec().size().shorter(), high.metres() - low.metres());
        let hilly: Vec<String> = fields
            .regions
            .iter()
            .filter(|(_, region)| region.hills.is_some())
            .take(5)
            .map(|(name, _)| quoted(name))
            .collect();
        let has_no_range = options.max.is_none();
        // Filters in terrain programs overshoot a little.
        let is_unit_range = self.scale == 1.0 && min >= -UNIT_OVERSHOOT && max <= 1.0 + UNIT_OVERSHOOT;
        let warnings = [
            (!is_in_metres && self.own_range.is_none() && has_no_range).then(|| {
                let range = format!("black is {} m and white {} m", number(min), number(max));
                let cause = format!("the image does not say how high it is, so {range}");
                NoticeCode::HeightAssumed.notice(cause).set("max", "give min and max to choose")
            }),
            self.is_terraced.then(|| {
                let step = (max - min) / 255.0;
                let cause = format!(
                    "an 8-bit image has 256 heights, so the ground has terraces {} m high",
                    number(step)
                );
                NoticeCode::Terraced.notice(cause).metres(step).set("smooth", "add smooth to take them out")
            }),
            self.was_in_colour.then(|| {
                NoticeCode::BrightnessAsHeight
                    .notice("the image is in colour, so its brightness was taken as height")
            }),
            (is_in_metres && has_no_range && is_unit_range && relief > 0.0).then(|| {
                let cause = "its heights lie between about 0 and 1, and were kept as metres";
                NoticeCode::UnitRangeHeights.notice(cause).set("max", "give min and max to scale them")
            }),
            (relief > size && size >= 16.0).then(|| {
                let cause = format!(
                    "it rises {} m on a map {} m across, which is very steep",
                    relief.round(),
                    number(size)
                );
                let advice = "give min and max, or a new map with a larger cell";
                NoticeCode::VerySteep.notice(cause).metres(relief.round()).set("max", advice)
            }),
            (!options.baked && !hilly.is_empty()).then(|| {
                let cause = format!("the hills of {} still lie on it, about height 0", list(&hilly, "and"));
                NoticeCode::HillsRemain.notice(cause).set("baked", "add baked, or take those hills out")
            }),
            (fields.sea.is_some() && map.sea() >= high).then(|| {
                let cause = format!("the sea, at {}, covers all of it", map.sea());
                let notice = NoticeCode::UnderSea.notice(cause).metres(map.sea().metres());
                notice.remedy(RemedyAction::SetSea, None, "lower or remove the sea")
            }),
        ];
        warnings.into_iter().flatten().collect()
    }
}
