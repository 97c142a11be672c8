//! The ground's heights as an image.

use rayon::prelude::*;
use serde_json::json;
use spawnite_protocol::{
    NoticeCode, Problem,
    exchange::{ByteOrder, ExportFormat, ExportOptions, Preset, Sidecar, SidecarImage},
    wording::number,
};
use spawnite_rasters::write;

use super::{ExportedFile, presets, terrain3d::Regions};
use crate::{
    Map, Millimetres,
    geometry::mix,
    grid::{GridSize, Rect, TILE, TileIndex},
    progress::Steps,
};

#[derive(Clone)]
pub struct HeightImage {
    map: Map,
    format: ExportFormat,
    options: ExportOptions,
    size: GridSize,
    /// The map's cells between two samples, east and south.
    strides: [f64; 2],
    /// The first sample, in cells from the map's corner. Off the map, a sample has its edge's height.
    first: [f64; 2],
}

impl HeightImage {
    pub fn new(map: &Map, format: ExportFormat, options: &ExportOptions) -> Self {
        let (size, strides) = presets::height_samples(options.preset, map.grid_spec());
        let first =
            if options.preset == Some(Preset::Godot) { Regions::of(map.grid_spec()).first } else { [0.0; 2] };
        Self { map: map.clone(), format, options: options.clone(), size, strides, first }
    }

    pub fn file(self) -> Result<ExportedFile, Problem> {
        let metres = |millimetres: f64| millimetres as f32 / 1000.0;
        let level_within = |[min, max]: [f64; 2]| {
            move |millimetres: f64| ((millimetres / 1000.0 - min) / (max - min) * 65535.0).round() as u16
        };
        match self.format {
            ExportFormat::Exr => {
                Ok(write::exr(self.size.columns, &self.all(metres), &["R", "G", "B"])?.into())
            }
            ExportFormat::Tiff => Ok(write::tiff(self.size.columns, &self.all(metres))?.into()),
            ExportFormat::Png16 => {
                let range = self.range()?;
                Ok(write::png_levels(
                    self.size.columns,
                    &self.all(level_within(range)),
                    Some((write::RANGE_KEY, json!(range))),
                )?
                .into())
            }
            ExportFormat::R16 => {
                let level = level_within(self.range()?);
                Ok(self.streamed(move |height| level(height).to_le_bytes()))
            }
            _ => Ok(self.streamed(move |height| metres(height).to_le_bytes())),
        }
    }

    pub fn describe(&self, sidecar: &mut Sidecar) -> Result<(), Problem> {
        let ([min, max], GridSize { columns, rows }) = (self.range()?, self.size);
        let [cell, between_rows] = self.strides.map(|stride| self.map.grid_spec().cell() * stride);
        let is_raw = matches!(self.format, ExportFormat::R16 | ExportFormat::R32);
        let image = SidecarImage {
            width: columns,
            height: rows,
            cell,
            cell_depth: Some(between_rows).filter(|&it| it != cell),
            flip: self.is_flipped(),
            min: Some(min),
            max: Some(max),
            byte_order: is_raw.then_some(ByteOrder::Little),
        };
        let values = match self.is_levels() {
            true => format!("16-bit levels from {} to {} m", number(min), number(max)),
            false => "32-bit floats in metres".into(),
        };
        sidecar.text = format!("the {columns} × {rows} heights of {}, as {values}", sidecar.map);
        if let Some(preset) = self.options.preset {
            sidecar.settings =
                presets::height_settings(preset, self.format, self.map.grid_spec(), &image, [min, max]);
            sidecar.warnings.extend(presets::past_limits(preset, self.map.grid_spec(), [min, max]));
            sidecar.warnings.extend(self.strides.iter().any(|&stride| stride > 1.05).then(|| {
                let (side, cell) = (self.size.longer(), cell.max(between_rows));
                let message = format!(
                    "the engine takes {side} samples a side at most, so detail under {} m is lost",
                    number(cell)
                );
                NoticeCode::DetailLost.notice(message).metres(cell)
            }));
        }
        sidecar.image = Some(image);
        Ok(())
    }

    fn is_levels(&self) -> bool {
        matches!(self.format, ExportFormat::R16 | ExportFormat::Png16)
    }

    fn is_flipped(&self) -> bool {
        self.options.preset == Some(Preset::Unity)
    }

    /// In metres. For an engine it is whole ones, which are easier to type.
    fn range(&self) -> Result<[f64; 2], Problem> {
        let (points, map) = (self.map.grid_spec().points().whole(), &self.map);
        let widest = |[low, high]: [i32; 2], [other_low, other_high]: [i32; 2]| {
            [low.min(other_low), high.max(other_high)]
        };
        let steps = Steps::filling(0.5, points.tiles().count());
        let span_of = |index: TileIndex| {
            steps.advance();
            map.heights(index.rect().intersection(points)).into_iter().map(|it| [it; 2]).reduce(widest)
        };
        let span = points.tiles().collect::<Vec<_>>().into_par_iter().filter_map(span_of).reduce_with(widest);
        let [lowest, highest] = span.unwrap_or_default().map(|it| Millimetres(it).metres());
        if !self.is_levels() {
            return Ok([lowest, highest]);
        }
        let [low, high] =
            if self.options.preset.is_some() { [lowest.floor(), highest.ceil()] } else { [lowest, highest] };
        let min = self.options.min.unwrap_or(low);
        let max = self.options.max.unwrap_or(if high > min { high } else { min + 1.0 });
        if min > lowest || max < highest || max <= min {
            return Err(Problem::invalid(format!(
                "the ground runs from {} to {} m, which {} to {} m does not hold: give a wider range, or none",
                number(lowest),
                number(highest),
                number(min),
                number(max)
            )));
        }
        Ok([min, max])
    }

    /// The millimetres of a run of the file's rows.
    fn band(&self, top: usize) -> Vec<f64> {
        let (cells, GridSize { columns, rows }) = (self.map.grid_spec().cell_count(), self.size);
        let split = |point: f64, last: usize| {
            let point = point.clamp(0.0, last as f64);
            (point as usize, (point as usize + 1).min(last), point.fract())
        };
        let rows = (top..rows.min(top + TILE)).map(|row| {
            split(
                if self.is_flipped() { rows - 1 - row } else { row } as f64 * self.strides[1] + self.first[1],
                cells.rows,
            )
        });
        let (first, last) = rows
            .clone()
            .fold((cells.rows, 0), |(first, last), (north, south, _)| (first.min(north), last.max(south)));
        let heights = &self.map.heights(Rect::new(0..cells.columns + 1, first..last + 1));
        let height =
            move |column: usize, row: usize| f64::from(heights[(row - first) * (cells.columns + 1) + column]);
        let of_row = |(north, south, z)| {
            (0..columns)
                .map(|column| split(column as f64 * self.strides[0] + self.first[0], cells.columns))
                .map(move |(west, east, x)| {
                    mix(
                        mix(height(west, north), height(east, north), x),
                        mix(height(west, south), height(east, south), x),
                        z,
                    )
                })
        };
        rows.flat_map(of_row).collect()
    }

    fn all<T: Send>(&self, value: impl Fn(f64) -> T + Sync) -> Vec<T> {
        let steps = Steps::filling(0.5, self.size.in_tiles().rows);
        (0..self.size.rows)
            .into_par_iter()
            .step_by(TILE)
            .inspect(|_| steps.advance())
            .flat_map_iter(|top| self.band(top).into_iter().map(&value))
            .collect()
    }

    fn streamed<const N: usize>(self, bytes: impl Fn(f64) -> [u8; N] + Send + 'static) -> ExportedFile {
        let (length, tops) = (self.size.area() * N, (0..self.size.rows).step_by(TILE));
        let pieces = tops.map(move |top| {
            self.band(top).into_iter().map(&bytes).collect::<Vec<_>>().into_flattened().into()
        });
        ExportedFile { length: Some(length), pieces: Box::new(pieces) }
    }
}
