//! What each cell shows: the rules' result, with the paint on top, and the cover that it grows.

use std::sync::Arc;

use spawnite_protocol::map_file::Family;

use super::Map;
use crate::{
    document::{Alpha, Channel, HOLE, LayerId},
    evaluator::Surface,
    features::Surfacing,
    grid::{Lattice, TILE, Tile, TileIndex, UNTOUCHED},
    materials::MaterialId,
    surface::{PaintLayer, Ruled, Shown, ShownTile, Sites, surfaced},
};

impl Map {
    /// `water_reach` is how far to look for water, or None to ignore it.
    pub(crate) fn sites(&self, lattice: Lattice, index: TileIndex, water_reach: Option<f64>) -> Sites {
        let water = water_reach.map(|reach| (reach, f64::from(self.sea().0)));
        let waters = water_reach.and_then(|_| self.water_levels());
        Sites::over(self.grid_spec().points(), lattice, index, water, waters, |window| self.heights(window))
    }

    /// What the rules alone give a tile of cells.
    pub(crate) fn ruled(&self, index: TileIndex) -> Arc<Ruled> {
        if let Some(shown) = self.as_shown() {
            return shown.ruled(index);
        }
        let (Surface { rules, memo }, cells) = (&*self.evaluator.surface, self.grid_spec().cells());
        memo.get(&self.inputs(&memo.dependencies), index, || {
            rules.apply(&self.surroundings(&rules.needs, cells, index))
        })
    }

    /// What a tile of cells shows. Paint wins over every rule, and brings its own overlay. Features lie over both.
    pub(crate) fn shown(&self, index: TileIndex) -> Arc<ShownTile> {
        let mut shown = Arc::clone(&self.ruled(index).shown);
        self.layer_paints(index).for_each(|layer_paint| layer_paint.apply_to(Arc::make_mut(&mut shown)));
        if let Some(surfacing) = self.surfacing().and_then(|grid| grid.tiles.get(index)) {
            let cells = Arc::make_mut(&mut shown).as_flattened_mut().iter_mut();
            cells.zip(surfacing.0.as_flattened()).for_each(|(cell, &sample)| *cell = surfaced(*cell, sample));
        }
        shown
    }

    /// The same for one cell, without the cost of its whole tile.
    pub(crate) fn shown_at(&self, column: usize, row: usize) -> Shown {
        let (index, cell) = (TileIndex::holding(column, row), row % TILE * TILE + column % TILE);
        let mut shown = self.ruled(index).shown.as_flattened()[cell];
        self.layer_paints(index).for_each(|layer_paint| layer_paint.apply_to_cell(cell, &mut shown));
        let surfacing = self.surfacing().and_then(|grid| grid.tiles.get(index));
        surfacing.map_or(shown, |surfacing| surfaced(shown, surfacing.0.as_flattened()[cell]))
    }

    /// Whether each cell of a tile is cut out.
    pub(crate) fn holes(&self, index: TileIndex) -> impl Fn(usize, usize) -> bool + '_ {
        let tile = self.tile(Channel::Holes, index);
        move |column, row| tile.0[row % TILE][column % TILE] == HOLE
    }

    /// How thick the grass grows on each cell of a tile, in hundredths, given what the tile shows.
    pub(crate) fn cover<'a>(
        &'a self,
        index: TileIndex,
        shown: &'a ShownTile,
    ) -> impl Fn(usize, usize) -> u8 + 'a {
        let cover = self.cover_over(index);
        move |column, row| cover(shown[row % TILE][column % TILE], column, row)
    }

    /// The same, given what each cell shows.
    pub(crate) fn cover_over(&self, index: TileIndex) -> impl Fn(Shown, usize, usize) -> u8 + '_ {
        let tufts = self.tile(Channel::Scatter(Family::Tuft), index);
        let (is_hole, is_flooded) = (self.holes(index), self.flooded(index));
        let surfacing = Tile::or_blank(self.surfacing().and_then(|grid| grid.tiles.get(index)));
        let rules = &self.evaluator.surface.rules;
        let (ruled, thickness) = (rules.scales_cover().then(|| self.ruled(index)), self.thickness());
        move |cell, column, row| {
            let is_built_on = Surfacing::of(surfacing.0[row % TILE][column % TILE]).clears_cover;
            if is_built_on || is_hole(column, row) || is_flooded(column, row) {
                return 0;
            }
            let scale = ruled.as_ref().map_or(1.0, |ruled| rules.cover_at(ruled, column, row));
            thickness(cell, scale, tufts.0[row % TILE][column % TILE])
        }
    }

    /// The grass on open ground, from what it shows, its biomes' scale and its painted multiplier.
    pub(super) fn thickness(&self) -> impl Fn(Shown, f64, i32) -> u8 + '_ {
        let densities = self.evaluator.catalogue.cover_densities();
        move |cell, scale, multiplier| {
            let (density, blend) = (|id: MaterialId| densities[usize::from(id.0)], f64::from(cell.blend));
            let grown = (density(cell.material) * (100.0 - blend) + density(cell.overlay) * blend) * scale;
            let scaled = if multiplier == UNTOUCHED { grown } else { grown * f64::from(multiplier) / 100.0 };
            (scaled + 0.5).min(200.0) as u8
        }
    }

    /// A layer's own paint on a tile, whether or not it shows.
    pub(crate) fn layer_paint(&self, layer: Option<LayerId>, index: TileIndex) -> Option<PaintLayer<'_>> {
        self.grid(Channel::Paint.on(layer))?.tiles.get(index)?;
        Some(PaintLayer {
            layer,
            alpha: layer.and_then(|id| self.layer(id)).map_or(Alpha::FULL, |layer| layer.paint_alpha),
            tiles: Channel::PAINT.map(|channel| self.tile(channel.on(layer), index)),
            palette: &self.evaluator.palette,
        })
    }

    /// The layers whose paint shows, lowest first, each with its alpha.
    pub(crate) fn painting_layers(&self) -> impl Iterator<Item = (Option<LayerId>, Alpha)> {
        let shown =
            self.document.layers.iter().filter(|layer| layer.visible && layer.paint_alpha != Alpha::NONE);
        [(None, Alpha::FULL)].into_iter().chain(shown.map(|layer| (Some(layer.id), layer.paint_alpha)))
    }

    /// The paint that shows on a tile, lowest first.
    pub(crate) fn layer_paints(&self, index: TileIndex) -> impl Iterator<Item = PaintLayer<'_>> {
        self.painting_layers().filter_map(move |(layer, _)| self.layer_paint(layer, index))
    }

    /// Whether any paint shows on each cell of a tile.
    pub(crate) fn painted(&self, index: TileIndex) -> impl Fn(usize, usize) -> bool + '_ {
        let layer_paints: Vec<PaintLayer> = self.layer_paints(index).collect();
        move |column, row| {
            layer_paints.iter().any(|layer_paint| layer_paint.holds(row % TILE * TILE + column % TILE))
        }
    }
}
