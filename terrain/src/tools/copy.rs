use std::collections::HashMap;

use spawnite_protocol::{
    Problem,
    edit::{CopyGround, Place},
    wording::count,
};

use super::{Canvas, GroundTool, moves::Toward, painter::Painter};
use crate::{
    Change, Engine, Map,
    geometry::{Extent, Position, Turn},
    grid::{Lattice, TILE, TileIndex, Tiles},
    place::{Field, Footprint, TileWeights, extent_of},
    progress::checkpoint,
    sites::spot_of,
    units::exact_millimetres,
};

pub struct Copier {
    place: Place,
    source: Extent,
    to: Position,
    turn: Turn,
    mirror: bool,
    /// Millimetres.
    lift: f64,
    painter: Painter,
}

impl Copier {
    pub fn new(tool: &CopyGround, place: &Place, map: &Map) -> Result<Self, Problem> {
        Ok(Self {
            place: place.clone(),
            source: extent_of(place, &map.document)?,
            to: spot_of(map, &tool.to).map_err(|problem| problem.within("to"))?.into(),
            turn: Turn::by(tool.yaw.unwrap_or(0.0)),
            mirror: tool.mirror,
            lift: exact_millimetres(tool.height.unwrap_or(0.0)),
            painter: Painter::new(map),
        })
    }

    fn flipped(&self, offset: Position) -> Position {
        Position { x: if self.mirror { -offset.x } else { offset.x }, ..offset }
    }

    /// Where the ground that lands on a position comes from.
    fn source_of(&self, position: Position) -> Position {
        self.source.centre() + self.flipped(self.turn.undo(position - self.to))
    }

    /// The place's weights, moved to where it lands.
    fn landing(&self, map: &Map, engine: Engine, lattice: Lattice) -> Result<Field, Problem> {
        let source = Field::of_place(&self.place, &map.document, engine, lattice)?;
        let held: HashMap<TileIndex, _> =
            source.bounds().tiles().filter_map(|index| Some((index, source.weights(index)?))).collect();
        if held.is_empty() && lattice == map.grid_spec().points() && !self.source.overlaps(lattice.map_extent)
        {
            return Err(map.grid_spec().outside("the ground to copy"));
        }
        let weight_at = |(column, row): (usize, usize)| {
            held.get(&TileIndex::holding(column, row)).map_or(0.0, |tile| tile.0[row % TILE][column % TILE])
        };
        let reach = if self.place.invert { lattice.map_extent } else { self.source.grown(lattice.step) };
        let corners =
            reach.corners().map(|it| self.to + self.turn.apply(self.flipped(it - self.source.centre())));
        let landed = corners.into_iter().fold(Extent::at(corners[0]), Extent::including);
        let mut weights = Tiles::<TileWeights>::new(lattice.size);
        let covered = lattice.within(landed);
        for (column, row) in covered.samples() {
            if column == covered.left {
                checkpoint();
            }
            let from = self.source_of(lattice.position(column, row));
            let weight: f64 =
                lattice.around(from).iter().map(|&(at, share)| f64::from(weight_at(at)) * share).sum();
            if weight > 1e-6 && lattice.map_extent.distance(from) < 1e-3 {
                weights.tile_mut(TileIndex::holding(column, row)).raise(column, row, weight);
            }
        }
        Ok(Field::given(weights, lattice, self.place.brush.strength))
    }

    /// Each cell that is over half inside takes its source's paint, or goes back to the rules if that has none.
    fn copy_paint(&mut self, canvas: &mut Canvas, field: &Field) -> Result<(), Problem> {
        let (found, cells) = (canvas.origin.clone(), field.lattice);
        let mut shown = HashMap::new();
        for index in field.bounds().tiles() {
            let Some(weights) = field.weights(index) else { continue };
            let inside = index
                .rect()
                .samples()
                .enumerate()
                .filter(|(cell, _)| f64::from(weights.0.as_flattened()[*cell]) * field.strength > 0.5);
            let paint: Vec<_> = inside
                .map(|(cell, (column, row))| {
                    let (column, row) = cells.nearest(self.source_of(cells.position(column, row)));
                    let (tile, is_painted) = shown
                        .entry(TileIndex::holding(column, row))
                        .or_insert_with_key(|&it| (found.shown(it), found.painted(it)));
                    (cell, is_painted(column, row).then(|| tile[row % TILE][column % TILE]))
                })
                .collect();
            self.painter.write(canvas, index, paint.into_iter());
        }
        self.painter.record_palette(canvas)
    }
}

impl GroundTool for Copier {
    fn is_once(&self) -> bool {
        true
    }

    fn hangs_on_the_whole_line(&self) -> bool {
        true
    }

    fn own_fields(&mut self, canvas: &Canvas) -> Result<Option<Vec<Field>>, Problem> {
        let (map, spec) = (&canvas.origin, canvas.origin.grid_spec());
        let points = self.landing(map, canvas.engine, spec.points())?;
        if points.bounds().is_empty() && spec.extent().distance(self.to) > 0.0 {
            return Err(spec.outside(&format!("the copy at {}", self.to.spot())));
        }
        Ok(Some(vec![points, self.landing(map, canvas.engine, spec.cells())?]))
    }

    fn apply(&mut self, canvas: &mut Canvas, footprint: Footprint) -> Result<(), Problem> {
        let (Footprint::Field(field, bounds), found) = (footprint, canvas.origin.clone()) else {
            return Ok(());
        };
        if field.lattice == found.grid_spec().cells() {
            return self.copy_paint(canvas, field);
        }
        let levels = |index: TileIndex, tile: &mut TileWeights| {
            for (column, row) in index.rect().intersection(bounds).samples() {
                let height = found.height_at(self.source_of(field.lattice.position(column, row))) + self.lift;
                tile.0[row % TILE][column % TILE] = height.round_ties_even() as f32;
            }
        };
        canvas.move_heights(footprint, &Toward { strength: Some(field.strength), levels });
        Ok(())
    }

    fn summary(&self, change: &Change) -> String {
        let changed = change.changed();
        format!(
            "copied the ground round {} onto {} and {}",
            self.source.centre().spot(),
            count(changed.points, "point"),
            count(changed.cells, "painted cell"),
        )
    }
}
