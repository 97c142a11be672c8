//! Each cell of a sheet, sorted into a kind with a colour: by its material, its slope or its footing.

use rayon::prelude::*;
use spawnite_protocol::{
    pictures::{Mode, PictureRequest},
    wording::number,
};

use super::sheet::{Sheet, by_bands};
use crate::{
    Map,
    document::{Channel, HOLE},
    grid::{Rect, TILE, TileIndex},
    materials::{Colour, MaterialId},
    pictures::colour::Rgb,
    surface::{Shown, Sites, slope_squared, surfaced},
    walking::{Footing, TerrainWindow, Walkability, Walker},
};

/// Red, green, blue, and the kind.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(align(4))]
pub struct Cell([u8; 4]);

pub const HOLE_KIND: u8 = u8::MAX;
const A_HOLE: Cell = Cell([0x1d, 0x18, 0x22, HOLE_KIND]);

/// The degrees that each band of slope ends at.
const SLOPES: [(f64, u32, &str); 7] = [
    (5.0, 0xf4f6ee, "white"),
    (10.0, 0xb9e2a0, "pale green"),
    (20.0, 0x5fb35c, "green"),
    (30.0, 0xf6d746, "yellow"),
    (45.0, 0xf08a2c, "orange"),
    (60.0, 0xd42f2a, "red"),
    (90.0, 0x6a1a6e, "purple"),
];
/// In the order of [`Footing`].
const FOOTINGS: [(&str, u32, &str); 5] = [
    ("walkable", 0xa9dc94, "green"),
    ("wading", 0xa5e3ee, "pale blue"),
    ("too steep", 0xdd3b2e, "red"),
    ("too deep", 0x2456a8, "dark blue"),
    ("under a prop", 0x7b3fa0, "purple"),
];

impl Cell {
    fn new(colour: Rgb, kind: usize) -> Self {
        let [red, green, blue, _] = colour.pixel();
        Self([red, green, blue, kind.min(usize::from(HOLE_KIND) - 1) as u8])
    }

    #[inline(always)]
    pub fn colour(self) -> Rgb {
        Rgb::of(self.0)
    }

    #[inline(always)]
    pub fn kind(self) -> u8 {
        self.0[3]
    }

    #[inline(always)]
    pub fn is_hole(self) -> bool {
        self.kind() == HOLE_KIND
    }

    /// Kinds are left aside, since two maps may number their materials differently.
    pub fn looks_like(self, other: Self) -> bool {
        self.0[..3] == other.0[..3]
    }
}

#[derive(Clone, Copy)]
pub enum Sorting {
    /// Holes, and the rest.
    Plain,
    Material,
    Slope,
    Footing(Walker),
}

/// What the legend says of a kind.
pub struct Key {
    pub name: String,
    pub colour: Rgb,
    /// The colour in words, where the name does not give it away.
    pub hue: Option<&'static str>,
}

impl Sorting {
    pub fn of(request: &PictureRequest) -> Self {
        match request.mode() {
            Mode::Ground | Mode::Changes => Self::Material,
            Mode::Height => Self::Plain,
            Mode::Slope => Self::Slope,
            Mode::Walkable => Self::Footing(Walker::new(request.max_slope, request.wade)),
        }
    }

    pub fn heading(self) -> String {
        match self {
            Self::Plain | Self::Material => "Materials".into(),
            Self::Slope => "Slopes".into(),
            Self::Footing(Walker { max_slope, wade, .. }) => {
                format!("For a character who climbs {}° and wades {} m", number(max_slope), number(wade))
            }
        }
    }

    pub fn key(self, map: &Map, kind: u8) -> Key {
        let index = usize::from(kind);
        let (name, colour, hue) = match self {
            _ if kind == HOLE_KIND => ("hole".into(), A_HOLE.colour(), Some("black stripes")),
            Self::Plain | Self::Material => {
                let material = map.evaluator.catalogue.get(MaterialId(kind));
                (material.name.clone(), swatch(&material.swatch), None)
            }
            Self::Slope => {
                let ((to, colour, hue), from) =
                    (SLOPES[index], index.checked_sub(1).map_or(0.0, |it| SLOPES[it].0));
                (format!("{from}–{to}°"), Rgb::hex(colour), Some(hue))
            }
            Self::Footing(_) => {
                (FOOTINGS[index].0.into(), Rgb::hex(FOOTINGS[index].1), Some(FOOTINGS[index].2))
            }
        };
        Key { name, colour, hue }
    }
}

/// Each kind that lies among some of a sheet's points, with its number of cells.
pub fn count(sheet: &Sheet, points: Rect) -> Vec<(u8, usize)> {
    let (width, height) = (sheet.window.width() - 1, sheet.window.height() - 1);
    let span = |from: usize, to: usize, cells: usize| from.min(cells - 1)..(to - 1).max(from + 1).min(cells);
    let add_row = |mut counts: Vec<usize>, row: usize| {
        let cells = &sheet.cells[row * width..][span(points.left, points.right, width)];
        cells
            .chunk_by(|one, other| one.kind() == other.kind())
            .for_each(|run| counts[usize::from(run[0].kind())] += run.len());
        counts
    };
    let parts: Vec<Vec<usize>> =
        span(points.top, points.bottom, height).into_par_iter().fold(|| vec![0; 256], add_row).collect();
    let total = |kind: u8| (kind, parts.iter().map(|counts| counts[usize::from(kind)]).sum());
    (0..=u8::MAX).map(total).filter(|(_, count)| *count > 0).collect()
}

pub fn read(map: &Map, sheet: &Sheet, sorting: Sorting) -> Vec<Cell> {
    let whole = Rect { right: sheet.window.right - 1, bottom: sheet.window.bottom - 1, ..sheet.window };
    let swatches: Vec<Rgb> =
        map.evaluator.catalogue.iter().map(|(_, material)| swatch(&material.swatch)).collect();
    let walkability = match sorting {
        Sorting::Footing(walker) if sheet.sampling.stride == 1 => Some(Walkability::new(map, walker)),
        _ => None,
    };
    let of_footing = |footing: Footing| {
        FOOTINGS.get(footing as usize).map_or(A_HOLE, |it| Cell::new(Rgb::hex(it.1), footing as usize))
    };
    by_bands(whole, |band, cells| {
        match (sorting, &walkability) {
            (Sorting::Plain, _) => {}
            (Sorting::Material, _) => materials(map, sheet, band, &swatches, cells),
            (Sorting::Slope, _) => {
                let ends = SLOPES.map(|(degrees, ..)| slope_squared(degrees));
                by_lie(map, sheet, band, cells, |terrain_window, cell| {
                    let own = terrain_window.slope_squared(cell);
                    let band = ends[..ends.len() - 1].iter().filter(|end| own > **end).count();
                    Cell::new(Rgb::hex(SLOPES[band].1), band)
                });
            }
            (Sorting::Footing(_), Some(walkability)) => {
                cells
                    .iter_mut()
                    .zip(walkability.over(band))
                    .for_each(|(cell, footing)| *cell = of_footing(footing));
            }
            (Sorting::Footing(walker), None) => {
                let footing_of = walker.classifier();
                by_lie(map, sheet, band, cells, |terrain_window, cell| {
                    of_footing(footing_of(terrain_window, cell))
                });
            }
        }
        cut_holes(map, sheet, band, cells);
    })
}

fn swatch(text: &str) -> Rgb {
    let [red, green, blue] = Colour::parse(text).map_or([128; 3], |colour| colour.0);
    Rgb::of([red, green, blue, 0])
}

/// Sorts by the map's own cells, however few of them the sheet takes, since coarser ones are less steep.
fn by_lie(
    map: &Map,
    sheet: &Sheet,
    band: Rect,
    cells: &mut [Cell],
    sort: impl Fn(&TerrainWindow, (usize, usize)) -> Cell,
) {
    let sampling = sheet.sampling;
    if sampling.stride == 1 {
        let terrain_window = TerrainWindow::of(map, band);
        return cells.iter_mut().zip(band.samples()).for_each(|(cell, at)| *cell = sort(&terrain_window, at));
    }
    let [columns, rows] = sampling.cells(band);
    let terrain_window = TerrainWindow::of_scattered(map, &columns, &rows);
    let places = Rect::new(0..columns.len(), 0..rows.len()).samples();
    cells
        .iter_mut()
        .zip(places)
        .for_each(|(cell, (column, row))| *cell = sort(&terrain_window, (2 * column, 2 * row)));
}

fn materials(map: &Map, sheet: &Sheet, band: Rect, swatches: &[Rgb], cells: &mut [Cell]) {
    let cell_of = |Shown { material, overlay, blend }: Shown| {
        let [own, over] = [material, overlay].map(|id| usize::from(id.0));
        Cell::new(swatches[own].mix(swatches[over], f32::from(blend) / 100.0), own)
    };
    for index in band.tiles() {
        let part = index.rect().intersection(band);
        let shown = if sheet.sampling.stride == 1 {
            map.shown(index)
        } else {
            sampled(map, sheet, index, part).into()
        };
        let mut last = (shown[0][0], cell_of(shown[0][0]));
        for row in part.rows() {
            let line = &mut cells[(row - band.top) * band.width() + part.left - band.left..];
            for (cell, &own) in line.iter_mut().zip(&shown[row % TILE][part.within(index).columns()]) {
                if own != last.0 {
                    last = (own, cell_of(own));
                }
                *cell = last.1;
            }
        }
    }
}

/// The rules run on the sheet's own coarse cells, under the paint at the middle of each.
fn sampled(map: &Map, sheet: &Sheet, index: TileIndex, part: Rect) -> [[Shown; TILE]; TILE] {
    let (sampling, window, rules) = (sheet.sampling, sheet.window, &map.evaluator.surface.rules);
    let height = |(column, row): (usize, usize)| {
        let (column, row) =
            (column.clamp(window.left, window.right - 1), row.clamp(window.top, window.bottom - 1));
        (sheet.heights[(row - window.top) * window.width() + column - window.left] * 1000.0).round() as i32
    };
    let (lattice, water) =
        (sampling.spec.cells(), rules.needs.water.map(|it| (it, f64::from(sheet.sea) * 1000.0)));
    let heights = |rect: Rect| rect.samples().map(height).collect();
    let sites = Sites::over(sampling.spec.points(), lattice, index, water, sheet.inland.as_ref(), heights);
    let ground = map.surroundings_of(sites, &rules.needs, sampling.spec.points(), lattice, heights);
    let mut shown = *rules.apply(&ground).shown;
    let mut layer_paints = (None, Vec::new());
    for (column, row) in part.samples() {
        let (own_column, own_row) = sampling.cell(column, row);
        let tile = TileIndex::holding(own_column, own_row);
        if layer_paints.0 != Some(tile) {
            layer_paints = (Some(tile), map.layer_paints(tile).collect());
        }
        layer_paints.1.iter().for_each(|layer_paint| {
            layer_paint.apply_to_cell(
                own_row % TILE * TILE + own_column % TILE,
                &mut shown[row % TILE][column % TILE],
            )
        });
        if let Some(sample) = map.surfacing().and_then(|grid| grid.get(own_column, own_row)) {
            shown[row % TILE][column % TILE] = surfaced(shown[row % TILE][column % TILE], sample);
        }
    }
    shown
}

fn cut_holes(map: &Map, sheet: &Sheet, band: Rect, cells: &mut [Cell]) {
    let Some(holes) = map.grid(Channel::Holes) else { return };
    for (cell, (column, row)) in cells.iter_mut().zip(band.samples()) {
        let (column, row) = sheet.sampling.cell(column, row);
        if holes.get(column, row) == Some(HOLE) {
            *cell = A_HOLE;
        }
    }
}
