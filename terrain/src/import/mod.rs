//! A file from another program, as a map's base or as its paint.

mod heights;
mod paint;

use std::sync::Arc;

use heights::HeightImport;
pub use heights::StoredImage;
use paint::PaintImport;
use spawnite_protocol::{
    NoticeCode, Problem, RemedyAction,
    exchange::{ByteOrder, Content, ImportFormat, ImportOptions, ImportedFile},
    limits,
    map_file::Fit,
    maps::NewMap,
    wording::{count, list, quoted},
};

use crate::{
    Library, Map, MapFile, Outcome,
    base::densities,
    rasters::{Decoded, Samples},
};

/// A file that has been read, and can be laid on any map.
pub struct Import {
    options: ImportOptions,
    facts: ImportedFile,
    /// Metres between samples, if the file says.
    spacing: Option<f64>,
    load: Load,
}

enum Load {
    Heights(HeightImport),
    Paint(PaintImport),
}

impl Import {
    pub fn read(bytes: Vec<u8>, options: ImportOptions) -> Result<Self, Problem> {
        let mut decoded = Decoded::read(&bytes, &options)?;
        if options.flip {
            decoded.flip();
        }
        let content = content_of(&decoded, &options);
        refuse_idle_options(content, &options)?;
        refuse_options_of_other_formats(&decoded, &options)?;
        let Decoded { format, width, height, bits, byte_order, spacing, .. } = decoded;
        let mut facts = ImportedFile {
            format,
            content,
            width,
            height,
            bits,
            byte_order,
            in_metres: matches!(decoded.samples, Samples::Metres(_)),
            min: None,
            max: None,
            filled: 0,
            materials: Vec::new(),
            stored_as: None,
        };
        let load = match content {
            Content::Heights => {
                let heights = HeightImport::new(decoded, bytes, &options)?;
                (facts.filled, facts.stored_as) = (heights.filled, Some(heights.stored.name.clone()));
                Load::Heights(heights)
            }
            _ => Load::Paint(PaintImport::new(decoded, content, &options)?),
        };
        Ok(Self { options, facts, spacing, load })
    }

    /// The image that the map will name, which its library must give by the time of [`Self::run`].
    pub fn image(&self) -> Option<&StoredImage> {
        match &self.load {
            Load::Heights(heights) => Some(&heights.stored),
            Load::Paint(_) => None,
        }
    }

    /// Flat ground with a point for each sample, unless the options give another size.
    pub fn new_map(&self, name: &str, library: &Arc<Library>) -> Result<MapFile, Problem> {
        let points = usize::from(self.facts.content == Content::Heights);
        let [across, down] =
            densities([self.facts.width - points, self.facts.height - points], [1.0; 2], self.fit());
        let cells = across.max(down).clamp(1.0, limits::CELLS_PER_SIDE as f64);
        let surveyed = self.spacing.map(|metres| (metres * 100.0).round() / 100.0);
        let surveyed = surveyed.filter(|cell| (0.01..=1000.0).contains(cell) && self.options.size.is_none());
        let cell = self.options.cell.or(surveyed).unwrap_or(1.0);
        let size = self.options.size.unwrap_or((cells * cell * 1e6).round() / 1e6);
        MapFile::fresh(
            &NewMap {
                name: name.into(),
                size: Some(spawnite_protocol::Size::square(size)),
                cell: Some(cell),
                ..NewMap::default()
            },
            library,
        )
    }

    pub fn run(&self, map: &Map) -> Result<Outcome, Problem> {
        let spec = map.grid_spec();
        map.grid_mismatch().map_or(Ok(()), Err)?;
        if self.options.size.is_some_and(|size| spawnite_protocol::Size::square(size) != spec.size())
            || self.options.cell.is_some_and(|cell| cell != spec.cell())
        {
            return Err(Problem::invalid(format!("size and cell are for a new map, and this is a {spec}"))
                .remedy_for(
                    RemedyAction::SetParameter,
                    "size",
                    "leave them out, resize it first, or name a new map",
                ));
        }
        let mut outcome = match &self.load {
            Load::Heights(heights) => heights.run(map, &self.options, &self.source()),
            Load::Paint(paint) => paint.run(map, &self.options, &self.source()),
        }?;
        let ImportedFile { width, height, filled, .. } = self.facts;
        outcome.warnings.extend((width != height && self.options.fit.is_none()).then(|| {
            let cause = format!("the image is {width} × {height} and the map is square, so it was stretched");
            NoticeCode::Stretched.notice(cause).set("fit", "give fit as crop or pad to keep its proportions")
        }));
        outcome.warnings.extend((filled > 0).then(|| {
            let message = format!("filled {} with no data from the neighbours", count(filled, "sample"));
            NoticeCode::VoidsFilled.notice(message).count(filled)
        }));
        outcome.within_limits(map)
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

    fn fit(&self) -> Fit {
        self.options.fit.unwrap_or_default()
    }

    /// `"peak.raw" (513 × 513, big-endian 16-bit RAW)`
    fn source(&self) -> String {
        let ImportedFile { format, width, height, bits, byte_order, .. } = self.facts;
        let order = byte_order
            .map_or("", |order| if order == ByteOrder::Big { "big-endian " } else { "little-endian " });
        let kind = match format {
            ImportFormat::Png => format!("{bits}-bit PNG"),
            ImportFormat::Tiff => format!("{bits}-bit TIFF"),
            ImportFormat::R16 | ImportFormat::R32 => format!("{order}{bits}-bit RAW"),
            ImportFormat::Jpeg => "JPEG".into(),
            ImportFormat::Exr => "EXR".into(),
            ImportFormat::Hgt => "SRTM tile".into(),
            ImportFormat::Asc => "ESRI grid".into(),
            ImportFormat::Terrarium => "Terrarium tile".into(),
            ImportFormat::TerrainRgb => "Terrain-RGB tile".into(),
        };
        format!(
            "{} ({width} × {height}, {kind})",
            self.options.name.as_deref().map_or("a file".into(), quoted)
        )
    }
}

fn content_of(decoded: &Decoded, options: &ImportOptions) -> Content {
    let has_materials = options.materials.is_some() || decoded.materials.is_some();
    let has_range = options.min.is_some() || options.max.is_some() || options.baked;
    options.content.unwrap_or_else(|| match &decoded.samples {
        Samples::Metres(_) => Content::Heights,
        _ if has_range => Content::Heights,
        _ if decoded.materials.is_some() => Content::Splat,
        Samples::Colours(colours) if paint::are_weights(colours) => Content::Splat,
        Samples::Colours(_) => Content::Colours,
        Samples::Levels(_) if has_materials => Content::Splat,
        Samples::Levels(_) => Content::Heights,
    })
}

fn refuse_options_of_other_formats(decoded: &Decoded, options: &ImportOptions) -> Result<(), Problem> {
    let is_other = |given: Option<u32>, found: usize| given.is_some_and(|given| given as usize != found);
    let is_raw = matches!(decoded.format, ImportFormat::R16 | ImportFormat::R32);
    let detail = if is_other(options.width, decoded.width) || is_other(options.height, decoded.height) {
        format!("the file says that it is {} × {}: leave width and height out", decoded.width, decoded.height)
    } else if !is_raw && options.byte_order.is_some() && options.byte_order != decoded.byte_order {
        "only a RAW file's byte order can be chosen: leave byteOrder out".into()
    } else if options.smooth && (decoded.bits != 8 || matches!(decoded.samples, Samples::Metres(_))) {
        "only an 8-bit image has terraces to take out: leave smooth out".into()
    } else {
        return Ok(());
    };
    Err(Problem::invalid(detail))
}

/// An option that would do nothing shows that the file is not taken as its sender meant.
fn refuse_idle_options(content: Content, options: &ImportOptions) -> Result<(), Problem> {
    let (taken, given): (_, &[_]) = match content {
        Content::Heights => {
            ("heights", &[("materials", options.materials.is_some()), ("layer", options.layer.is_some())])
        }
        _ => (
            "paint",
            &[
                ("min", options.min.is_some()),
                ("max", options.max.is_some()),
                ("baked", options.baked),
                ("smooth", options.smooth),
                ("onBaseMove", options.on_base_move.is_some()),
            ],
        ),
    };
    let idle: Vec<&str> = given.iter().filter(|(_, is_given)| *is_given).map(|(name, _)| *name).collect();
    if idle.is_empty() {
        return Ok(());
    }
    let cause = format!("the file is taken as {taken}, which has no use for {}", list(&idle, "and"));
    let advice = "leave that out, or set \"as\" to heights, colours or splat";
    Err(Problem::invalid(cause).remedy_for(RemedyAction::SetParameter, "as", advice))
}
