//! Terrain3D, Godot's terrain add-on: where a map lies among its regions, and its control map.
//!
//! Its importer puts an image's corner on a region's, and its node cannot be moved. So the image is padded out to whole
//! regions, and the map keeps its own coordinates.

use rayon::prelude::*;
use spawnite_protocol::{
    Notice, NoticeCode, Problem,
    exchange::{Setting, Sidecar, SidecarImage},
    wording::{count, number},
};
use spawnite_rasters::write;

use crate::{
    GridSize, GridSpec, Map,
    grid::{TILE, TileIndex},
    materials::MaterialId,
    progress::Steps,
};

/// The largest that it draws well comes first, so that it wins a tie.
const REGION_SIZES: [f64; 6] = [1024.0, 512.0, 256.0, 128.0, 64.0, 2048.0];
/// Regions from the origin to each edge of its world.
const REGIONS_EACH_WAY: f64 = 16.0;
const SPACINGS: [f64; 2] = [0.25, 100.0];
/// The importer's field takes whole metres, up to this many.
const FURTHEST_POSITION: f64 = 8192.0;

/// The regions that hold a map.
pub struct Regions {
    /// Samples along each.
    side: f64,
    /// What to give the importer, in metres.
    position: [f64; 2],
    fits: bool,
    cell: f64,
    pub samples: GridSize,
    /// The first sample, in cells from the map's north-west corner. It is 0 or less.
    pub first: [f64; 2],
}

impl Regions {
    pub fn of(spec: GridSpec) -> Self {
        let choices = REGION_SIZES.map(|side| Self::sized(spec, side));
        let best = choices.into_iter().min_by_key(|it| (!it.fits, it.samples.area()));
        best.expect("there are sizes")
    }

    fn sized(spec: GridSpec, side: f64) -> Self {
        let (cell, extent) = (spec.cell(), spec.extent());
        let [near, far] = [extent.min, extent.max]
            .map(|corner| [corner.x, corner.z].map(|millimetres| millimetres / spec.cells().step));
        let (from, to) = (near.map(|it| (it / side).floor() * side), far.map(|it| (it / side).ceil() * side));
        // It rounds down to a region. Where its floats are not exact, a position just inside is safe.
        let position = from.map(|it| match (it * cell).fract() == 0.0 && cell.log2().fract() == 0.0 {
            true => it * cell,
            false => (it * cell + 0.5).ceil(),
        });
        let limit = REGIONS_EACH_WAY * side;
        let fits =
            |axis: usize| from[axis] >= -limit && position[axis] / cell + to[axis] - from[axis] <= limit;
        Self {
            side,
            position,
            fits: fits(0) && fits(1),
            cell,
            samples: GridSize { columns: (to[0] - from[0]) as usize, rows: (to[1] - from[1]) as usize },
            first: [from[0] - near[0], from[1] - near[1]],
        }
    }

    pub fn settings(&self) -> Vec<(&'static str, String)> {
        let [x, y] = self.position.map(number);
        vec![
            ("Terrain3D Region Size", number(self.side)),
            ("Terrain3D Vertex Spacing", number(self.cell)),
            ("Import Position", format!("x {x}, y {y}")),
        ]
    }

    /// Where Terrain3D would refuse the settings, or change them.
    pub fn warning(&self) -> Option<Notice> {
        let message = if !(SPACINGS[0]..=SPACINGS[1]).contains(&self.cell) {
            let [least, most] = SPACINGS.map(number);
            format!("Terrain3D takes cells from {least} to {most} m: resize the map to such a cell")
        } else if !self.fits {
            "the map lies further from the origin than Terrain3D's world reaches: move its center".into()
        } else if self.position.iter().any(|it| it.abs() > FURTHEST_POSITION) {
            format!(
                "the importer's Import Position stops at ±{FURTHEST_POSITION} m: pass this one to Terrain3DData.import_images from a script"
            )
        } else {
            return None;
        };
        Some(NoticeCode::EngineLimit.notice(message))
    }
}

/// Each vertex's two textures, their blend and whether it is a hole, as the bits of a float.
pub struct ControlMap<'a> {
    map: &'a Map,
    regions: Regions,
    /// By texture id.
    materials: Vec<MaterialId>,
}

impl<'a> ControlMap<'a> {
    pub fn new(map: &'a Map) -> Self {
        Self {
            map,
            regions: Regions::of(map.grid_spec()),
            materials: map.materials_in_use().into_iter().collect(),
        }
    }

    pub fn file(&self) -> Result<Vec<u8>, Problem> {
        let GridSize { columns, rows } = self.regions.samples;
        let (mut pixels, steps) = (vec![0.0; columns * rows], Steps::filling(0.5, rows.div_ceil(TILE)));
        pixels.par_chunks_mut(TILE * columns).enumerate().for_each(|(band, pixels)| {
            steps.advance();
            self.write_band(band * TILE, pixels);
        });
        write::exr(columns, &pixels, &["R", "G", "B"])
    }

    fn write_band(&self, top: usize, pixels: &mut [f32]) {
        let (cells, Regions { samples, first, .. }) = (self.map.grid_spec().cell_count(), &self.regions);
        let id = |material| self.materials.binary_search(&material).unwrap_or(0) as u32;
        // A vertex that is a hole takes away every cell round it, so each of those must be one.
        let around = |at: f64, cells: usize| {
            (at.floor() - 1.0).max(0.0) as usize..((at.ceil() + 1.0).max(0.0) as usize).min(cells)
        };
        let is_a_hole = |column, row| self.map.holes(TileIndex::holding(column, row))(column, row);
        let mut held = (usize::MAX, Vec::new());
        for (line, pixels) in pixels.chunks_mut(samples.columns).enumerate() {
            let z = (top + line) as f64 + first[1];
            let row = (z as usize).min(cells.rows - 1);
            if held.0 != row / TILE {
                let tiles =
                    (0..cells.columns).step_by(TILE).map(|it| self.map.shown(TileIndex::holding(it, row)));
                held = (row / TILE, tiles.collect());
            }
            for (sample, pixel) in pixels.iter_mut().enumerate() {
                let x = sample as f64 + first[0];
                let column = (x as usize).min(cells.columns - 1);
                let shown = held.1[column / TILE][row % TILE][column % TILE];
                let is_cut =
                    around(z, cells.rows).all(|row| around(x, cells.columns).all(|it| is_a_hole(it, row)));
                let blend = (u32::from(shown.blend) * 255 + 50) / 100;
                *pixel = f32::from_bits(
                    id(shown.material) << 27 | id(shown.overlay) << 22 | blend << 14 | u32::from(is_cut) << 2,
                );
            }
        }
    }

    pub fn describe(&self, sidecar: &mut Sidecar) {
        let GridSize { columns, rows } = self.regions.samples;
        let names: Vec<String> =
            self.materials.iter().map(|&id| self.map.evaluator.catalogue.get(id).name.clone()).collect();
        let ids: Vec<String> = names.iter().enumerate().map(|(id, name)| format!("{id} {name}")).collect();
        let settings =
            self.regions.settings().into_iter().chain([("Terrain3D Textures, by id", ids.join(", "))]);
        sidecar.settings = settings.map(|(name, value)| Setting { name: name.into(), value }).collect();
        sidecar.image = Some(SidecarImage {
            width: columns,
            height: rows,
            cell: self.regions.cell,
            cell_depth: None,
            flip: false,
            min: None,
            max: None,
            byte_order: None,
        });
        sidecar.text = format!(
            "the {} and the holes of {}, as a control map of {columns} × {rows}",
            count(names.len(), "material"),
            sidecar.map
        );
        sidecar.materials = super::splat::with_own_textures(self.map, &self.materials);
        sidecar.pages = vec![names];
        sidecar.warnings.extend(self.regions.warning());
    }
}
