//! A map read at cells that lie far apart, with none of those between worked out.
//!
//! Each has its own height, slope, paint and water. Its ridges, its shore and its drainage are estimated.

use std::sync::Arc;

use spawnite_protocol::map_file::Family;

use super::Map;
use crate::{
    document::{Channel, HOLE},
    features::Surfacing,
    geometry::Position,
    grid::{Blank, Grid, Lattice, Rect, TILE, Tile, TileIndex, UNTOUCHED},
    scatter::{self, Kind, SowingGround},
    surface::{
        DrainageWindow, NODE_SPACING, Needs, Reliefs, Ruled, Shown, ShownTile, Site, Sites, Surroundings,
        surfaced,
    },
    waters::level_at,
};

/// Every `stride`th cell from the corner of a rectangle.
#[derive(Clone, Copy)]
pub struct Sampled<'a> {
    map: &'a Map,
    corner: (usize, usize),
    stride: usize,
    pub lattice: Lattice,
}

/// Some samples within one tile of those.
pub struct SampledPart<'a> {
    of: Sampled<'a>,
    pub ground: Surroundings,
    ruled: Arc<Ruled>,
    pub shown: Arc<ShownTile>,
    holes: Tile,
    surfacing: Tile,
}

impl Map {
    pub(crate) fn sampled(&self, cells: Rect, stride: usize) -> Sampled<'_> {
        let lattice = self.grid_spec().cells().thinned(cells, stride);
        Sampled { map: self, corner: (cells.left, cells.top), stride, lattice }
    }

    /// All of it, with at most so many samples along a side, each in the middle of the cells that it stands for.
    pub(crate) fn sampled_evenly(&self, most: usize) -> Sampled<'_> {
        let cells = self.grid_spec().cell_count();
        let stride = cells.longer().div_ceil(most);
        let [columns, rows] = [cells.columns, cells.rows].map(|count| (stride.min(count) - 1) / 2..count);
        self.sampled(Rect::new(columns, rows), stride)
    }
}

impl<'a> Sampled<'a> {
    /// The map's own cell for a sample.
    fn cell(&self, column: usize, row: usize) -> (usize, usize) {
        (self.corner.0 + column * self.stride, self.corner.1 + row * self.stride)
    }

    /// `needs` are what will be asked of it, besides what the rules ask.
    pub fn part(self, part: Rect, needs: &Needs) -> SampledPart<'a> {
        let (map, rules) = (self.map, &self.map.evaluator.surface.rules);
        let mut ground = self.surroundings(part, &needs.clone().and(&rules.needs));
        let (ruled, surfacing) = (rules.apply(&ground), self.tile_of(map.surfacing(), part));
        let mut shown = *ruled.shown;
        for (column, row) in part.samples() {
            let ((east, south), cell) = (self.cell(column, row), &mut shown[row % TILE][column % TILE]);
            for paint in map.layer_paints(TileIndex::holding(east, south)) {
                paint.apply_to_cell(south % TILE * TILE + east % TILE, cell);
            }
            *cell = surfaced(*cell, surfacing.0[row % TILE][column % TILE]);
        }
        let (shown, holes) = (Arc::new(shown), self.tile_of(map.grid(Channel::Holes), part));
        ground.shown = Some((Arc::clone(&shown), self.lattice.size));
        SampledPart { of: self, ground, ruled: Arc::new(ruled), shown, holes, surfacing }
    }

    fn tile_of(&self, grid: Option<&Grid>, part: Rect) -> Tile {
        let mut tile = Tile::BLANK;
        for (grid, (column, row)) in
            grid.into_iter().flat_map(|grid| part.samples().map(move |it| (grid, it)))
        {
            let (east, south) = self.cell(column, row);
            tile.0[row % TILE][column % TILE] = grid.get(east, south).unwrap_or(UNTOUCHED);
        }
        tile
    }

    /// The heights of the points that lie some way east and south of each sample's north-west corner.
    fn heights(&self, part: Rect, [east, south]: [isize; 2]) -> Vec<i32> {
        let cells = self.map.grid_spec().cell_count();
        let columns =
            part.columns().map(|it| self.cell(it, 0).0.saturating_add_signed(east).min(cells.columns));
        let rows = part.rows().map(|it| self.cell(0, it).1.saturating_add_signed(south).min(cells.rows));
        self.map.sparse_heights(&Vec::from_iter(columns), &Vec::from_iter(rows))
    }

    fn surroundings(&self, part: Rect, needs: &Needs) -> Surroundings {
        let (map, points, sea) = (self.map, self.map.grid_spec().points(), f64::from(self.map.sea().0));
        let [own, east, south] = [[0, 0], [1, 0], [0, 1]].map(|way| self.heights(part, way));
        let site = |(place, (column, row))| {
            let [own, east, south] =
                [&own, &east, &south].map(|heights: &Vec<i32>| f64::from(heights[place]));
            let (position, height) = (self.lattice.position(column, row), (east + south) / 2.0);
            let gradient = Position { x: east - own, z: south - own } * points.step.recip();
            let inland = map.water_levels().and_then(|levels| level_at(levels, &points, position));
            let depth = inland.map_or(sea, |level| level.max(sea)) - height;
            // As if the ground kept its slope down to the water.
            let shore = -depth / gradient.length().max(0.01);
            Site { position, height, gradient, slope_squared: gradient.dot(gradient), depth, shore }
        };
        let sites = Sites::given(
            self.lattice,
            part,
            part.samples().enumerate().map(|it: (usize, _)| site(it)).collect(),
        );
        let painted =
            |&channel: &Channel| Some((channel, Arc::new(self.tile_of(Some(map.grid(channel)?), part))));
        Surroundings {
            seed: map.document.seed,
            relief: needs.relief.map(|reach| self.reliefs(part, &own, reach)),
            drainage: (needs.drainage && self.stride <= NODE_SPACING)
                .then(|| DrainageWindow::over(&map.evaluator.drainage, map.heightfield(), sites.extent())),
            shown: None,
            painted: needs.painted.iter().filter_map(painted).collect(),
            sites,
        }
    }

    /// On evenly curved ground, the four points at 1/√3 of the reach have the mean of the whole square.
    fn reliefs(&self, part: Rect, own: &[i32], reach: f64) -> Reliefs {
        let away = (reach / self.map.grid_spec().points().step / 3.0_f64.sqrt()).round().max(1.0) as isize;
        let around =
            [[-away, -away], [away, -away], [-away, away], [away, away]].map(|it| self.heights(part, it));
        let mut shares = vec![0.0; TILE * TILE];
        for (place, (column, row)) in part.samples().enumerate() {
            let mean = around.iter().map(|heights| f64::from(heights[place])).sum::<f64>() / 4.0;
            shares[row % TILE * TILE + column % TILE] = (f64::from(own[place]) - mean) / reach;
        }
        Reliefs::PerReach(shares)
    }
}

impl SampledPart<'_> {
    pub fn is_hole(&self, column: usize, row: usize) -> bool {
        self.holes.0[row % TILE][column % TILE] == HOLE
    }

    /// What each sample shows, and how thick its grass is in hundredths.
    pub fn surface(&self) -> impl Iterator<Item = ((usize, usize), Shown, u8)> {
        let (map, sites) = (self.of.map, &self.ground.sites);
        let (tufts, thickness) =
            (self.of.tile_of(map.grid(Channel::Scatter(Family::Tuft)), sites.part), map.thickness());
        let sea = f64::from(map.sea().0);
        sites.part.samples().map(move |(column, row)| {
            let (line, place, site) = (row % TILE, column % TILE, sites.site(column, row));
            let is_flooded = site.depth > 0.0 && site.height + site.depth > sea + 0.5;
            let is_bare = is_flooded
                || self.is_hole(column, row)
                || Surfacing::of(self.surfacing.0[line][place]).clears_cover;
            let (shown, scale) =
                (self.shown[line][place], map.evaluator.surface.rules.cover_at(&self.ruled, column, row));
            ((column, row), shown, if is_bare { 0 } else { thickness(shown, scale, tufts.0[line][place]) })
        })
    }

    /// Calls `visit` with a sample, a kind's number and its instances to a square metre, wherever there are any.
    /// The part must have been read for the planting's needs.
    pub fn stands(self, families: &[Family], visit: impl FnMut((usize, usize), usize, f64)) {
        let (map, part) = (self.of.map, self.ground.sites.part);
        let planting = &map.evaluator.scatter.planting;
        let painted = |channel| Some(Box::new(self.of.tile_of(Some(map.grid(channel)?), part)));
        let of_kind = |kind: &Kind| [painted(Channel::Scatter(kind.family)), kind.channel.and_then(painted)];
        let multipliers = Vec::from_iter(planting.kinds.iter().map(of_kind));
        let ground = SowingGround {
            surroundings: self.ground,
            ruled: Some(self.ruled),
            holes: &self.holes,
            surfacing: &self.surfacing,
            multipliers: multipliers.iter().map(|pair| pair.each_ref().map(Option::as_deref)).collect(),
            steep_above: map.evaluator.surface.rules.steep_above,
        };
        let full_stands = map.evaluator.scatter.full_stands.get_or_init(|| scatter::full_stands(planting));
        scatter::expect(planting, full_stands, &ground, families, visit);
    }
}
