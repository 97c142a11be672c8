//! Lays tiles side by side on one grid, each turned north up.

use std::collections::HashMap;

use spawnite_protocol::{Problem, exchange::ImportOptions};

use crate::{
    error::{check_sides, unreadable},
    geo::{
        ground::height_unit,
        placement::{Orientation, Placement},
        units::Length,
    },
    samples::Samples,
    tile::{Body, Tile},
    voids::is_void,
    window::{Sink, Window},
};

/// How far off the first tile's grid another's corners may be, in samples.
const MAX_MISALIGNMENT: f64 = 0.1;

pub struct PlacedTile {
    pub label: String,
    pub tile: Tile,
    pub orientation: Orientation,
    /// North up.
    pub placement: Option<Placement>,
    /// Its place in the mosaic.
    pub window: Window,
    /// None for levels and colours.
    pub height_unit: Option<Length>,
    pub is_height_unit_assumed: bool,
}

impl PlacedTile {
    pub fn new(label: String, tile: Tile, options: &ImportOptions) -> Result<Self, Problem> {
        if tile.placement.is_some_and(|it| !it.determinant().is_normal()) {
            return Err(unreadable("its header gives its samples no size: mend it"));
        }
        if !(tile.scale.is_finite() && tile.offset.is_finite()) {
            return Err(unreadable("its header gives its heights no scale: mend it"));
        }
        let stated = tile.placement.as_ref().map(Orientation::of).unwrap_or_default();
        let orientation = Orientation { is_south_first: stated.is_south_first || options.flip, ..stated };
        let size = orientation.size(tile.size);
        let is_heights = matches!(tile.body, Body::Heights(_) | Body::Decoded(Samples::Heights(_)));
        let unit = is_heights
            .then(|| height_unit(tile.band_unit.as_deref(), tile.crs.as_ref(), options))
            .transpose()?;
        Ok(Self {
            label,
            orientation,
            placement: tile.placement.map(|placement| stated.placement(placement, size)),
            window: Window::whole(size),
            height_unit: unit.map(|it| it.0),
            is_height_unit_assumed: unit.is_some_and(|it| it.1),
            tile,
        })
    }

    /// Gives its part of a window of the mosaic, in metres or in levels.
    fn read(&mut self, wanted: &Window, sink: &mut Sink) -> Result<(), Problem> {
        let (part, size) = (self.window.intersection(wanted), self.window.size());
        if part.area() == 0 {
            return Ok(());
        }
        let [left, top] = [self.window.columns.start, self.window.rows.start];
        let own = Window {
            columns: part.columns.start - left..part.columns.end - left,
            rows: part.rows.start - top..part.rows.end - top,
        };
        let unit = self.height_unit.map_or(1.0, |unit| unit.0);
        let (orientation, scale, offset) =
            (self.orientation, self.tile.scale * unit, self.tile.offset * unit);
        let has_void_marks = self.tile.has_void_marks;
        let read = self.tile.read(&orientation.stored_window(&own, size), &mut |column, row, run| {
            for value in run.iter_mut() {
                *value = if has_void_marks && is_void(*value) {
                    f32::NAN
                } else {
                    (f64::from(*value) * scale + offset) as f32
                };
            }
            orientation.turn([column, row], run, size, &mut |x, y, run| sink(left + x, top + y, run));
        });
        read.map_err(|problem| problem.within(&self.label))
    }
}

pub struct Mosaic {
    /// At least one, from the north-west.
    pub tiles: Vec<PlacedTile>,
    pub size: [usize; 2],
    pub placement: Option<Placement>,
}

impl Mosaic {
    pub fn new(mut tiles: Vec<PlacedTile>) -> Result<Self, Problem> {
        if let [only] = &tiles[..] {
            return Ok(Self { size: only.window.size(), placement: only.placement, tiles });
        }
        let corners = tiles.iter().map(|tile| corner_of(tile, &tiles[0])).collect::<Result<Vec<_>, _>>()?;
        let least = [0, 1].map(|axis| corners.iter().map(|corner| corner[axis]).min().unwrap_or(0));
        for (tile, corner) in tiles.iter_mut().zip(corners) {
            let [columns, rows] = [0, 1].map(|axis| {
                let start = corner[axis].abs_diff(least[axis]) as usize;
                start..start + tile.window.size()[axis]
            });
            tile.window = Window { columns, rows };
        }
        // So that the order in which they were given changes nothing.
        tiles.sort_by_key(|tile| (tile.window.rows.start, tile.window.columns.start));
        check_adjacent(&tiles)?;
        let end =
            |end: fn(&Window) -> usize| tiles.iter().map(|tile| end(&tile.window)).max().unwrap_or(0) as u64;
        let size = check_sides(end(|it| it.columns.end), end(|it| it.rows.end))?;
        let west = -(tiles[0].window.columns.start as f64);
        let placement =
            tiles[0].placement.map(|first| Placement { origin: first.position([west, 0.0]), ..first });
        Ok(Self { tiles, size, placement })
    }

    /// Gives each sample of a window with data once. Where tiles overlap, the first with data wins.
    pub fn read(&mut self, wanted: &Window, sink: &mut Sink) -> Result<(), Problem> {
        let windows: Vec<Window> = self.tiles.iter().map(|tile| tile.window.intersection(wanted)).collect();
        // A bit for each shared sample that has been given, by row and by 64 columns.
        let mut given: HashMap<(usize, usize), u64> = HashMap::new();
        for (index, tile) in self.tiles.iter_mut().enumerate() {
            let others = windows.iter().enumerate().filter(|(other, _)| *other != index);
            let shared: Vec<Window> = others
                .map(|(_, other)| other.intersection(&windows[index]))
                .filter(|it| it.area() > 0)
                .collect();
            tile.read(wanted, &mut |start, row, run| {
                let spans = || shared.iter().filter(|it| it.rows.contains(&row)).map(|it| &it.columns);
                for (number, span) in spans().enumerate() {
                    for column in span.start.max(start)..span.end.min(start + run.len()) {
                        let value = &mut run[column - start];
                        if !value.is_nan() && !spans().take(number).any(|earlier| earlier.contains(&column)) {
                            let (bits, bit) =
                                (given.entry((row, column / 64)).or_default(), 1 << (column % 64));
                            *value = if *bits & bit == 0 { *value } else { f32::NAN };
                            *bits |= bit;
                        }
                    }
                }
                sink(start, row, run);
            })?;
        }
        Ok(())
    }
}

/// The column and the row of a tile's first sample, on the first tile's grid.
fn corner_of(tile: &PlacedTile, first: &PlacedTile) -> Result<[i64; 2], Problem> {
    let refuse = |cause: &str| {
        let fix = "join them first with `gdalwarp a.tif b.tif joined.tif`";
        Problem::invalid(format!("{} and {} {cause}: {fix}", first.label, tile.label))
    };
    let placed = |tile: &PlacedTile| {
        tile.placement.filter(|it| it.origin.is_some()).ok_or_else(|| {
            let fix = "import it alone, or keep the name that it was downloaded with";
            Problem::invalid(format!("{} does not say where it lies among the tiles: {fix}", tile.label))
        })
    };
    let (grid, own) = (placed(first)?, placed(tile)?);
    let system = |tile: &PlacedTile| {
        tile.tile.crs.clone().and_then(Result::ok).map(|crs| (crs.name, crs.projection, crs.unit))
    };
    if system(tile) != system(first) {
        return Err(refuse("are not in one coordinate system"));
    }
    if tile.height_unit.is_some() != first.height_unit.is_some() || tile.tile.range != first.tile.range {
        return Err(refuse("do not hold heights in the same way"));
    }
    let index = |at: [f64; 2]| own.position(at).and_then(|it| grid.index(it)).unwrap_or([f64::NAN; 2]);
    let (corner, [width, height]) =
        (index([0.0; 2]).map(f64::round), tile.window.size().map(|side| side as f64));
    let is_aligned = |at: [f64; 2]| {
        (0..2).all(|axis| (index(at)[axis] - corner[axis] - at[axis]).abs() <= MAX_MISALIGNMENT)
    };
    if ![[0.0, 0.0], [width, 0.0], [0.0, height]].into_iter().all(is_aligned) {
        return Err(refuse("do not have their samples on one grid"));
    }
    Ok(corner.map(|index| i64::from(index as i32)))
}

fn check_adjacent(tiles: &[PlacedTile]) -> Result<(), Problem> {
    let touch = |one: &Window, other: &Window| {
        let shared = one.intersection(other);
        shared.columns.start <= shared.columns.end && shared.rows.start <= shared.rows.end
    };
    let (mut joined, mut apart) = (vec![&tiles[0]], Vec::from_iter(&tiles[1..]));
    while let Some(tile) = joined.pop() {
        if let Some(twin) = apart.iter().chain(&joined).find(|other| other.window == tile.window) {
            let detail = format!("{} and {} cover the same ground: give only one", tile.label, twin.label);
            return Err(Problem::invalid(detail));
        }
        joined.extend(apart.extract_if(.., |other| touch(&tile.window, &other.window)));
    }
    apart.first().map_or(Ok(()), |far| {
        let (far, first) = (&far.label, &tiles[0].label);
        Err(Problem::invalid(format!(
            "{far} does not adjoin {first}: add the tiles between them, or leave it out"
        )))
    })
}
