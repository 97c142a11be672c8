//! How much of each material the ground shows, as images.

use rayon::prelude::*;
use serde_json::json;
use spawnite_protocol::{
    NoticeCode, Problem,
    exchange::{Preset, Setting, Sidecar, SidecarImage},
    surface::Material,
    wording::count,
};
use spawnite_rasters::write;

use super::presets;
use crate::{
    Map,
    grid::{GridSize, TILE, TileIndex},
    materials::MaterialId,
    progress::Steps,
    surface::Shown,
};

pub struct SplatMaps<'a> {
    map: &'a Map,
    preset: Option<Preset>,
    size: GridSize,
    /// Four to an image. Unreal takes a grey one for each.
    channels: usize,
    materials: Vec<MaterialId>,
}

impl<'a> SplatMaps<'a> {
    pub fn new(map: &'a Map, preset: Option<Preset>) -> Self {
        let cells = map.grid_spec().cell_count();
        let (size, channels) = match preset {
            Some(Preset::Unity) => (cells.map(|_| cells.longer().next_power_of_two().clamp(16, 4096)), 4),
            Some(Preset::Unreal) => (presets::height_samples(preset, map.grid_spec()).0, 1),
            _ => (cells, 4),
        };
        Self { map, preset, size, channels, materials: map.materials_in_use().into_iter().collect() }
    }

    /// Counted from 1.
    pub fn page(&self, number: usize) -> Result<Vec<u8>, Problem> {
        let mut pages = self.materials.chunks(self.channels);
        let all = count(pages.len(), "page");
        let page = pages.nth(number.saturating_sub(1));
        let page = page.ok_or_else(|| {
            Problem::invalid(format!("the splat map has {all}, and no page {number}: give a smaller one"))
        })?;
        let cells = self.map.grid_spec().cell_count();
        let GridSize { columns, rows } = self.size;
        let cell_of = |sample: usize, samples: usize, cells: usize| (2 * sample + 1) * cells / (2 * samples);
        let mut bytes = vec![0; columns * rows * self.channels];
        let steps = Steps::filling(0.5, rows.div_ceil(TILE));
        bytes.par_chunks_mut(TILE * columns * self.channels).enumerate().for_each(|(band, bytes)| {
            steps.advance();
            let mut held = (usize::MAX, Vec::new());
            for (line, bytes) in bytes.chunks_mut(columns * self.channels).enumerate() {
                let row = cell_of(band * TILE + line, rows, cells.rows);
                if held.0 != row / TILE {
                    let tiles = (0..cells.columns)
                        .step_by(TILE)
                        .map(|column| self.map.shown(TileIndex::holding(column, row)));
                    held = (row / TILE, tiles.collect());
                }
                for (column, pixel) in (0..columns)
                    .map(|it| cell_of(it, columns, cells.columns))
                    .zip(bytes.chunks_mut(self.channels))
                {
                    let shown = held.1[column / TILE][row % TILE][column % TILE];
                    pixel
                        .iter_mut()
                        .zip(page)
                        .for_each(|(weight, &material)| *weight = weight_of(shown, material));
                }
            }
        });
        write::png_bytes((columns, rows), &bytes, Some((write::MATERIALS_KEY, json!(self.names(page)))))
    }

    pub fn describe(&self, sidecar: &mut Sidecar) {
        let GridSize { columns, rows } = self.size;
        let spans = self.size.map(|samples| samples - usize::from(self.preset == Some(Preset::Unreal)));
        let cell = sidecar.size.width / spans.columns as f64;
        sidecar.image = Some(SidecarImage {
            width: columns,
            height: rows,
            cell,
            cell_depth: Some(sidecar.size.depth / spans.rows as f64).filter(|it| (it - cell).abs() > 1e-9),
            flip: false,
            min: None,
            max: None,
            byte_order: None,
        });
        sidecar.pages = self.materials.chunks(self.channels).map(|page| self.names(page)).collect();
        sidecar.materials = with_own_textures(self.map, &self.materials);
        sidecar.warnings.extend((self.preset == Some(Preset::Godot)).then(|| {
            NoticeCode::EngineLimit
                .notice("Terrain3D imports no splat map")
                .set("format", "control is the image that it takes")
        }));
        sidecar.text = format!(
            "the {} of {}, in {} of {columns} × {rows}",
            count(self.materials.len(), "material"),
            sidecar.map,
            count(sidecar.pages.len(), "splat map")
        );
        let settings = match self.preset {
            Some(Preset::Unity) => vec![
                ("Control Texture Resolution", columns.to_string()),
                ("Terrain Layers, in order", sidecar.pages.concat().join(", ")),
                ("sRGB (Color Texture)", "off".into()),
                ("Read/Write", "on".into()),
            ],
            Some(Preset::Unreal) => vec![("Layer Alphamap Type", "Additive".into())],
            _ => Vec::new(),
        };
        sidecar.settings =
            settings.into_iter().map(|(name, value)| Setting { name: name.into(), value }).collect();
    }

    fn names(&self, materials: &[MaterialId]) -> Vec<String> {
        materials.iter().map(|&id| self.map.evaluator.catalogue.get(id).name.clone()).collect()
    }
}

pub fn with_own_textures(map: &Map, materials: &[MaterialId]) -> Vec<Material> {
    let used = materials.iter().map(|&id| map.evaluator.catalogue.get(id));
    let textured = used.filter(|material| !material.textures().is_empty());
    textured.map(|material| Material { in_use: true, ..material.clone() }).collect()
}

/// A cell's weights add up to 255.
fn weight_of(cell: Shown, material: MaterialId) -> u8 {
    let overlay = ((u16::from(cell.blend) * 255 + 50) / 100) as u8;
    match material {
        _ if material == cell.material => u8::MAX - overlay,
        _ if material == cell.overlay => overlay,
        _ => 0,
    }
}
