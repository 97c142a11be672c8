//! A file from another program, as a map's base or as its paint.

mod heights;
mod layout;
mod options;
mod paint;
mod survey_materials;
mod terraces;

use std::sync::Arc;

use heights::HeightImport;
pub use heights::StoredImage;
use layout::{Extent, MapShape};
use options::{check_size_and_cell, content_of, refuse_idle_options, refuse_options_of_other_formats};
use paint::PaintImport;
use spawnite_protocol::{
    Notice, NoticeCode, Problem,
    exchange::{
        ByteOrder, Content, Conversion, ConversionKind, ImportFormat, ImportOptions, ImportSize, ImportedFile,
    },
    limits,
    maps::NewMap,
    wording::{count, number},
};
use spawnite_rasters::{Dataset, InputFile, Kind};

use crate::{Library, Map, MapFile, Outcome, grid::GridSpec};

/// Files that have been read for one map.
pub struct Import {
    options: ImportOptions,
    facts: ImportedFile,
    /// How a summary names the first file.
    label: String,
    shape: MapShape,
    is_new_map: bool,
    is_stretched: bool,
    /// How many times its true size a survey lies on the map, if its heights were left as they are.
    rescaled: Option<f64>,
    load: Load,
}

enum Load {
    Heights(HeightImport),
    Paint(PaintImport),
}

impl Import {
    /// Reads as much of the files as the map can show. `onto` is None for a new map.
    pub fn read(
        files: Vec<InputFile>,
        options: ImportOptions,
        onto: Option<GridSpec>,
    ) -> Result<Self, Problem> {
        let dataset = Dataset::open(files, &options)?;
        let (window, content) = (dataset.window()?, content_of(&dataset, &options));
        refuse_idle_options(content, &options)?;
        // A map that exists has its size already, so a doubt about the ground's need not stop the import.
        let needs_ground = onto.is_none()
            || options.size.is_some()
            || options.ground_unit.is_some()
            || options.latitude.is_some();
        let ground =
            dataset.ground(&window).or_else(|problem| if needs_ground { Err(problem) } else { Ok(None) })?;
        refuse_options_of_other_formats(&dataset, ground.is_some(), &options)?;

        let intervals = window.size().map(|samples| samples - usize::from(content == Content::Heights));
        let extent = Extent::new(intervals, ground.as_ref(), &options);
        let shape = match onto {
            Some(spec) => check_size_and_cell(&options, spec).map(|()| MapShape::of(spec))?,
            None => MapShape::of(extent.new_map(&options).grid_spec()?),
        };
        let scales = dataset.kind == Kind::Metres && options.max.is_none();
        let height_scale = options.exaggerate.unwrap_or(1.0)
            * if scales { extent.height_scale(shape, &options) } else { 1.0 };
        let Dataset { format, size: [width, height], tiles, bits, byte_order, .. } = dataset;
        let mut facts = ImportedFile {
            format,
            content,
            width,
            height,
            tiles,
            crop: [window.columns.start, window.rows.start, window.columns.len(), window.rows.len()],
            ground_size: ground.as_ref().map(|it| it.size),
            spacing: ground.as_ref().map(|it| it.spacing),
            ground_unit: ground.as_ref().map(|it| it.unit.clone()),
            height_unit: dataset.height_unit.clone(),
            height_scale,
            conversions: [ground.map(|it| it.conversions).unwrap_or_default(), dataset.conversions()]
                .concat(),
            bits,
            byte_order,
            in_metres: dataset.kind == Kind::Metres,
            min: None,
            max: None,
            filled: 0,
            materials: Vec::new(),
            stored_as: None,
        };
        let label = dataset.label.clone();
        let load = if content == Content::Heights {
            // A plain image is kept whole where it can be, so that finer cells later show more of it.
            let reduces = facts.spacing.is_some() || window.area() > limits::IMPORT_SAMPLES;
            let samples = if reduces { extent.samples_for(shape, options.fit) } else { window.size() };
            let heights = HeightImport::new(dataset, &window, samples, height_scale, &options)?;
            (facts.filled, facts.stored_as) = (heights.filled, Some(heights.stored.name.clone()));
            facts.conversions.extend(heights.conversions(&window));
            Load::Heights(heights)
        } else {
            Load::Paint(PaintImport::new(dataset, &window, content, &options)?)
        };
        let is_asked = options.fit.is_some() || matches!(options.size, Some(ImportSize::Exactly(_)));
        let is_stretched = !is_asked && extent.is_stretched_on(shape);
        let keeps_heights = scales && content == Content::Heights && options.size.is_none() && onto.is_some();
        let rescaled = extent.rescaled_on(shape, options.fit).filter(|_| keeps_heights);
        Ok(Self { options, facts, label, shape, is_new_map: onto.is_none(), is_stretched, rescaled, load })
    }

    /// The image that the map will name, which its library must give by the time of [`Self::run`].
    pub fn image(&self) -> Option<&StoredImage> {
        match &self.load {
            Load::Heights(heights) => Some(&heights.stored),
            Load::Paint(_) => None,
        }
    }

    /// Flat ground of the file's shape.
    pub fn new_map(&self, name: &str, library: &Arc<Library>) -> Result<MapFile, Problem> {
        let (size, cell) = (Some(self.shape.grid_spec()?.size()), Some(self.shape.cell));
        MapFile::fresh(&NewMap { name: name.into(), size, cell, ..NewMap::default() }, library)
    }

    pub fn run(&self, map: &Map) -> Result<Outcome, Problem> {
        map.grid_mismatch().map_or(Ok(()), Err)?;
        let is_survey = self.facts.in_metres && (self.facts.spacing.is_some() || self.is_web_tile());
        let mut outcome = match &self.load {
            Load::Heights(heights) => {
                heights.run(map, &self.options, &self.source(), self.is_new_map && is_survey)
            }
            Load::Paint(paint) => paint.run(map, &self.options, &self.source()),
        }?;
        outcome.warnings.extend(self.warnings());
        outcome.within_limits(map)
    }

    fn is_web_tile(&self) -> bool {
        matches!(self.facts.format, ImportFormat::Terrarium | ImportFormat::TerrainRgb)
    }

    fn warnings(&self) -> Vec<Notice> {
        let ImportedFile { crop: [.., width, height], filled, ground_size, ref conversions, .. } = self.facts;
        let chooses_size = self.is_new_map && self.options.size.is_none() && self.options.cell.is_none();
        let assumed = conversions.iter().filter_map(|Conversion { kind, text }| match kind {
            ConversionKind::AssumedHeightUnit => Some(
                NoticeCode::UnitAssumed.notice(text).set("heightUnit", "give heightUnit if they are not"),
            ),
            ConversionKind::AssumedDegrees => Some(
                NoticeCode::UnitAssumed.notice(text).set("groundUnit", "give groundUnit if they are not"),
            ),
            ConversionKind::Reduced if chooses_size && self.options.fit.is_none() => Some(
                NoticeCode::Reduced
                    .notice(format!(
                        "the file has more samples than the map, whose cells are {} m",
                        number(self.shape.cell)
                    ))
                    .set("crop", "give crop to take a part in full detail"),
            ),
            _ => None,
        });
        let others = [
            self.is_stretched.then(|| {
                let own = ground_size.map_or(format!("the image is {width} × {height}"), |[east, south]| {
                    format!("the ground is {} × {} m", number(east), number(south))
                });
                let cause = format!("{own} and the map has another shape, so it was stretched");
                NoticeCode::Stretched
                    .notice(cause)
                    .set("fit", "give fit as crop or pad to keep its proportions")
            }),
            self.rescaled.map(|scale| {
                let times = number((scale * 1000.0).round() / 1000.0);
                let cause = format!(
                    "on this map the ground is {times} times its true size, with its true heights, so its slopes are not true"
                );
                let side = number(self.shape.size[0].max(self.shape.size[1]));
                let advice = format!("give size as {side} to scale the heights too, or import it as a new map");
                NoticeCode::Stretched.notice(cause).set("size", &advice)
            }),
            (chooses_size && self.is_web_tile() && ground_size.is_none()).then(|| {
                let cause = "the tile does not say where it lies, so its samples are 1 m apart";
                let advice = "give cell, or name it by its zoom, column and row, as in 12-654-1583.png";
                NoticeCode::SpacingAssumed.notice(cause).set("cell", advice)
            }),
            (filled > 0).then(|| {
                let message = format!("filled {} with no data from the neighbours", count(filled, "sample"));
                NoticeCode::VoidsFilled.notice(message).count(filled)
            }),
        ];
        assumed.chain(others.into_iter().flatten()).collect()
    }

    /// What was found in the file, and what it means on a map.
    pub fn facts(&self, map: &Map) -> ImportedFile {
        match &self.load {
            Load::Heights(heights) => {
                let [min, max] = heights.range(map, &self.options).map(Some);
                ImportedFile { min, max, ..self.facts.clone() }
            }
            Load::Paint(paint) => ImportedFile { materials: paint.materials(map), ..self.facts.clone() },
        }
    }

    /// `"peak.raw" (513 × 513, big-endian 16-bit RAW)`
    fn source(&self) -> String {
        let ImportedFile { format, width, height, tiles, bits, byte_order, .. } = self.facts;
        let order = byte_order
            .map_or("", |order| if order == ByteOrder::Big { "big-endian " } else { "little-endian " });
        let kind = match format {
            ImportFormat::Png => format!("{bits}-bit PNG"),
            ImportFormat::Tiff => format!("{bits}-bit TIFF"),
            ImportFormat::R8 | ImportFormat::R16 | ImportFormat::R32 => format!("{order}{bits}-bit RAW"),
            ImportFormat::Jpeg => "JPEG".into(),
            ImportFormat::Webp => "WebP".into(),
            ImportFormat::Xyz => "XYZ grid".into(),
            ImportFormat::Bil => format!("{bits}-bit BIL"),
            ImportFormat::Bt => "Binary Terrain".into(),
            ImportFormat::Terragen => "Terragen terrain".into(),
            ImportFormat::Exr => "EXR".into(),
            ImportFormat::Hgt => "SRTM tile".into(),
            ImportFormat::Asc => "ESRI grid".into(),
            ImportFormat::Terrarium => "Terrarium tile".into(),
            ImportFormat::TerrainRgb => "Terrain-RGB tile".into(),
        };
        let more = if tiles > 1 { format!(" and {} more", tiles - 1) } else { String::new() };
        format!("{}{more} ({width} × {height}, {kind})", self.label)
    }
}
