//! The files of one import, as one grid with north up.

use spawnite_protocol::{
    Problem, RemedyAction,
    exchange::{ByteOrder, Conversion, ConversionKind, ImportFormat, ImportOptions},
    limits,
    wording::{count, given},
};

use crate::{
    archive,
    error::ambiguous,
    formats::{self, Reading},
    geo::{
        ground::{self, Ground},
        placement::Orientation,
        units::METRE,
    },
    mosaic::{Mosaic, PlacedTile},
    reduce::Reducer,
    samples::{Heights, Samples, grey},
    source::{InputFile, Sidecars},
    tile::Body,
    voids::fill_voids,
    window::Window,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Levels,
    Metres,
    Colours,
}

/// The fields are those of the first tile, but for `size` and `tiles`.
pub struct Dataset {
    /// How a message names the first tile.
    pub label: String,
    pub format: ImportFormat,
    pub kind: Kind,
    pub size: [usize; 2],
    pub tiles: usize,
    pub bits: u8,
    pub byte_order: Option<ByteOrder>,
    /// The heights of black and white.
    pub range: Option<[f64; 2]>,
    /// A splat map's.
    pub materials: Option<Vec<String>>,
    /// What the heights were stored in.
    pub height_unit: Option<String>,
    mosaic: Mosaic,
    options: ImportOptions,
}

pub struct HeightData {
    pub size: [usize; 2],
    pub heights: Heights,
    /// Samples that had no data, and were filled from their neighbours.
    pub filled: usize,
    /// The file itself, if it is a PNG of exactly these levels.
    pub png: Option<Vec<u8>>,
}

impl Dataset {
    /// Reads the headers. Pictures and EXR are decoded here too, since they cannot be read in part.
    pub fn open(files: Vec<InputFile>, options: &ImportOptions) -> Result<Self, Problem> {
        let (mut sidecars, files): (Vec<_>, Vec<_>) =
            archive::unpack(files)?.into_iter().partition(InputFile::is_sidecar);
        if files.is_empty() {
            return Err(ambiguous(
                "there is no file of samples",
                "file",
                "send the heightmap, with its side-car files",
            ));
        }
        // An archive may hold side-cars of other things, such as an outline of the survey.
        let is_stray = |it: &&InputFile| !it.is_from_archive && !files.iter().any(|file| it.describes(file));
        if let Some(stray) = sidecars.iter().find(is_stray) {
            let cause = format!("{} belongs to no file that was sent", stray.label());
            return Err(ambiguous(
                cause,
                "file",
                "give it the name of its heightmap, with its own extension",
            ));
        }
        let (mut tiles, mut decoded) = (Vec::new(), 0);
        for file in files {
            let label = file.label();
            let open = || {
                let sidecars = Sidecars::of(&file, &mut sidecars)?;
                PlacedTile::new(
                    label.clone(),
                    formats::open(file, &sidecars, options, Reading::Import)?,
                    options,
                )
            };
            let placed = open().map_err(|problem| problem.within(&label))?;
            decoded += if matches!(placed.tile.body, Body::Decoded(_)) { placed.window.area() } else { 0 };
            if decoded > limits::IMPORT_SAMPLES {
                let side = limits::IMPORT_SAMPLES.isqrt();
                return Err(Problem::limit(format!(
                    "the pictures hold over {side} × {side} samples: give fewer"
                )));
            }
            tiles.push(placed);
        }
        let mosaic = Mosaic::new(tiles)?;
        let PlacedTile { label, tile, height_unit, .. } = &mosaic.tiles[0];
        Ok(Self {
            label: label.clone(),
            format: tile.format,
            kind: match tile.body {
                Body::Decoded(Samples::Colours(_)) => Kind::Colours,
                Body::Decoded(Samples::Levels(_)) | Body::Levels(_) => Kind::Levels,
                Body::Decoded(Samples::Heights(_)) | Body::Heights(_) => Kind::Metres,
            },
            size: mosaic.size,
            tiles: mosaic.tiles.len(),
            bits: tile.bits,
            byte_order: tile.byte_order,
            range: tile.range,
            materials: tile.materials.clone(),
            height_unit: height_unit.map(|unit| unit.name()),
            options: options.clone(),
            mosaic,
        })
    }

    /// The part that the options choose.
    pub fn window(&self) -> Result<Window, Problem> {
        let Some(crop) = self.options.crop else { return Ok(Window::whole(self.size)) };
        let [column, row, width, height] = crop.map(|number| number as usize);
        let window = Window { columns: column..column + width, rows: row..row + height };
        if width.min(height) >= 2 && window.intersection(&Window::whole(self.size)) == window {
            return Ok(window);
        }
        let [across, down] = self.size;
        let cause = format!(
            "the file is {across} × {down} samples, and the crop is {width} × {height} from {column}, {row}"
        );
        let advice = "give crop as a column, a row, a width and a height inside it, of at least 2 × 2";
        Err(Problem::invalid(cause).remedy_for(RemedyAction::SetParameter, "crop", advice))
    }

    /// A window's true measures. None if the files do not say how far apart their samples are.
    pub fn ground(&self, window: &Window) -> Result<Option<Ground>, Problem> {
        let crs = self.mosaic.tiles[0].tile.crs.as_ref();
        let measure = |placement| ground::measure(placement, crs, self.size, window, &self.options);
        self.mosaic.placement.as_ref().map(measure).transpose().map_err(|problem| problem.within(&self.label))
    }

    /// What reading does to the stored values. [`Ground`] has what is done to distances.
    pub fn conversions(&self) -> Vec<Conversion> {
        let mut all = Vec::new();
        for PlacedTile { tile, orientation, height_unit, is_height_unit_assumed, .. } in &self.mosaic.tiles {
            let unit = height_unit.filter(|unit| *unit != METRE).map(|unit| match is_height_unit_assumed {
                true => (
                    ConversionKind::AssumedHeightUnit,
                    format!(
                        "it names no unit for heights, so they were taken as {}, like its distances",
                        unit.name()
                    ),
                ),
                false => (ConversionKind::HeightUnit, format!("heights from {} to metres", unit.name())),
            });
            let scaled = (tile.scale != 1.0 || tile.offset != 0.0).then(|| {
                let text = format!(
                    "heights by its scale of {} and offset of {}",
                    given(tile.scale),
                    given(tile.offset)
                );
                (ConversionKind::ScaleAndOffset, text)
            });
            let turned = match orientation {
                Orientation { is_transposed: true, .. } => Some("columns to rows, north first"),
                Orientation { is_east_first: true, .. } => Some("rows from east first to west first"),
                Orientation { is_south_first: true, .. } => Some("rows from south first to north first"),
                _ => None,
            };
            for (kind, text) in [unit, scaled, turned.map(|text| (ConversionKind::Flipped, text.into()))]
                .into_iter()
                .flatten()
            {
                if all.iter().all(|known: &Conversion| known.kind != kind) {
                    all.push(Conversion { kind, text });
                }
            }
        }
        let text = format!("{} joined", count(self.tiles, "tile"));
        all.extend((self.tiles > 1).then_some(Conversion { kind: ConversionKind::Joined, text }));
        all
    }

    /// The first tile's pixels, as stored, if it is in colour.
    pub fn stored_colours(&self) -> Option<&[[u8; 4]]> {
        match &self.mosaic.tiles[0].tile.body {
            Body::Decoded(Samples::Colours(colours)) => Some(colours),
            _ => None,
        }
    }

    /// A window, reduced to `size` if that is smaller. Colours count by their brightness. `progress` is called now
    /// and then with the share that is done, and may unwind.
    pub fn heights(
        mut self,
        window: &Window,
        size: [usize; 2],
        progress: &mut dyn FnMut(f32),
    ) -> Result<HeightData, Problem> {
        let size = [0, 1].map(|axis| size[axis].max(2).min(window.size()[axis]));
        if size[0] * size[1] > limits::IMPORT_SAMPLES {
            let side = limits::IMPORT_SAMPLES.isqrt();
            return Err(Problem::limit(format!("that is over {side} × {side} samples: give a smaller crop")));
        }
        if let [PlacedTile { tile, orientation, .. }] = &mut self.mosaic.tiles[..]
            && size == self.size
            && *orientation == Orientation::default()
            && tile.transparent.is_none()
            && let Body::Decoded(Samples::Levels(levels)) = &mut tile.body
        {
            return Ok(HeightData {
                size,
                heights: Heights::Levels(std::mem::take(levels)),
                filled: 0,
                png: tile.png.take(),
            });
        }
        let (mut reducer, mut done) = (Reducer::new(window.size(), size), 0);
        self.mosaic.read(window, &mut |column, row, run| {
            reducer.add(column - window.columns.start, row - window.rows.start, run);
            if (done + run.len()) >> 16 != done >> 16 {
                progress((done as f32 / window.area() as f32).min(1.0));
            }
            done += run.len();
        })?;
        drop(self.mosaic);
        let mut values = reducer.finish();
        let filled = fill_voids(&mut values, size[0])?;
        let heights = match self.kind {
            Kind::Metres => Heights::Metres(values),
            _ => Heights::Levels(values.into_iter().map(|level| (level + 0.5) as u16).collect()),
        };
        Ok(HeightData { size, heights, filled, png: None })
    }

    /// A window of a picture. None if the files hold metres.
    pub fn colours(self, window: &Window) -> Result<Option<Vec<[u8; 4]>>, Problem> {
        if self.kind == Kind::Metres {
            return Ok(None);
        }
        let [placed] = &self.mosaic.tiles[..] else {
            return Err(Problem::invalid("tiles are joined only as heights: paint from one picture"));
        };
        let pixels = |pixel: &dyn Fn(usize) -> [u8; 4]| {
            let stored = |(x, y)| {
                let [x, y] = placed.orientation.flipped([x, y], self.size);
                let [column, row] = placed.orientation.size([x, y]);
                pixel(row * placed.tile.size[0] + column)
            };
            window
                .rows
                .clone()
                .flat_map(|y| window.columns.clone().map(move |x| (x, y)))
                .map(stored)
                .collect()
        };
        Ok(match &placed.tile.body {
            Body::Decoded(Samples::Colours(colours)) => Some(pixels(&|at| colours[at])),
            Body::Decoded(Samples::Levels(levels)) => Some(pixels(&|at| grey(levels[at]))),
            _ => match self.heights(window, window.size(), &mut drop)?.heights {
                Heights::Levels(levels) => Some(levels.into_iter().map(grey).collect()),
                Heights::Metres(_) => None,
            },
        })
    }
}
