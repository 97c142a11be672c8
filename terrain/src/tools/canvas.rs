use std::collections::BTreeMap;

use spawnite_protocol::{Notice, NoticeCode, Problem, wording::number};

use crate::{
    Change, Engine, Map, Progress,
    change::Written,
    document::{Alpha, Channel, Layer, LayerId},
    grid::{Grid, GridSize, Marks, Rect, TILE, TileIndex, TileMarks, TileMask, offset_of},
    kernel::{self, Movement},
    map::View,
    place::{Field, Footprint},
};

/// A working copy of a map. Tools read the ground beneath its pads, rivers and roads, and write one layer.
///
/// On a map with layers, a tool moves the sum of their heights as if that were the only one, and the
/// change hands the movement to the layer. So a dab costs the same under any number of them.
#[derive(Clone)]
pub struct Canvas {
    /// The map as the edit found it.
    pub origin: Map,
    pub map: Map,
    pub engine: Engine,
    /// The layer that takes heights and paint.
    pub target: Option<LayerId>,
    pub progress: Progress,
    written: Written,
    /// The points of the sum that have been written.
    moved: Option<Marks>,
    /// The tiles where dabs met a soft mask. The change has only that share of their movement.
    faded: BTreeMap<TileIndex, TileMask>,
}

impl Canvas {
    /// One that writes the bottom layer.
    pub fn new(map: &Map, engine: Engine) -> Self {
        let origin = map.view(View::Beneath);
        Self {
            map: origin.with_grids(map.grids.clone()),
            origin,
            engine,
            progress: Progress::default(),
            target: None,
            written: Written::new(),
            moved: None,
            faded: BTreeMap::new(),
        }
    }

    /// One that writes the layer that an edit names, unless that is locked or hidden.
    pub fn on_layer(map: &Map, engine: Engine, name: Option<&str>) -> Result<Self, Problem> {
        let layer = map.layer_named(name)?;
        layer.map_or(Ok(()), Layer::check_writable)?;
        Ok(Self { target: layer.map(|layer| layer.id), ..Self::new(map, engine) })
    }

    pub fn move_heights(&mut self, footprint: Footprint, movement: &impl Movement) {
        let size = self.map.grid_spec().points().size;
        let (grid, marks) = match &mut self.map.sum {
            Some(sum) => (sum, self.moved.get_or_insert_with(|| Marks::new(size))),
            None => (
                self.map.grids.entry(Channel::Height).or_insert_with(|| Grid::new(size)),
                self.written.entry(Channel::Height).or_insert_with(|| Marks::new(size)),
            ),
        };
        kernel::run(self.engine, grid, marks, &self.map.evaluator.base, footprint, movement);
    }

    /// A channel's grid, and the marks of what has been written to it. Heights are the composite's
    /// offsets from the base, and paint is the target layer's own.
    pub fn layer(&mut self, channel: Channel) -> (&mut Grid, &mut Marks) {
        if channel != Channel::Height || self.map.sum.is_none() {
            return self.own(channel);
        }
        let size = self.map.grid_spec().points().size;
        (
            self.map.sum.get_or_insert_with(|| Grid::new(size)),
            self.moved.get_or_insert_with(|| Marks::new(size)),
        )
    }

    /// The target layer's own grid.
    fn own(&mut self, channel: Channel) -> (&mut Grid, &mut Marks) {
        let channel = channel.on(self.target);
        let size = channel.lattice(self.map.grid_spec()).size;
        let grid = self.map.grids.entry(channel).or_insert_with(|| Grid::new(size));
        (grid, self.written.entry(channel).or_insert_with(|| Marks::new(size)))
    }

    fn written_heights(&self) -> Option<&Marks> {
        self.moved.as_ref().or_else(|| self.written.get(&Channel::Height))
    }

    /// Takes a channel's samples that have a weight off the target layer.
    pub fn clear(&mut self, channel: Channel, field: &Field, bounds: Rect) {
        for index in bounds.tiles() {
            if self.map.grids.get(&channel.on(self.target)).is_some_and(|grid| grid.tiles.has(index)) {
                let (grid, marks) = self.own(channel);
                field.for_each(index.rect(), |column, row, _| {
                    if grid.get(column, row).is_some() {
                        grid.set(column, row, None);
                        marks.mark(column, row);
                    }
                });
            }
        }
    }

    /// Moves a grid of hundredths toward a share, by strength × weight. A cell that comes to 0 is left untouched.
    pub fn move_shares(&mut self, channel: Channel, field: &Field, bounds: Rect, target: f64) {
        let ((grid, marks), target) = (self.own(channel), (target * 100.0).round_ties_even());
        field.for_each(bounds, |column, row, weight| {
            let (held, amount) =
                (f64::from(grid.get(column, row).unwrap_or(0)), field.strength * f64::from(weight));
            let mut moved = (held + (target - held) * amount).round_ties_even();
            // Rounding must not stop a weak brush short of its target.
            if moved == held && amount > 0.005 {
                moved += (target - held).clamp(-1.0, 1.0);
            }
            if held > 0.0 || moved > 0.0 {
                grid.set(column, row, (moved > 0.0).then_some(moved as i32));
                marks.mark(column, row);
            }
        });
    }

    /// Puts back the heights that a dab wrote in a tile where a mask does not pass. That keeps the
    /// mask out of the kernels, where every unmasked dab would pay for it.
    ///
    /// Where it passes in part, the stroke is scaled as a whole. Scaling each dab would let a held brush
    /// reach its full effect right up to the mask's edge.
    pub fn keep_only(&mut self, index: TileIndex, mask: &TileMask) {
        if mask.is_soft() {
            self.faded.insert(index, mask.clone());
        }
        let passing = &mask.marks;
        let heights = match &mut self.map.sum {
            Some(sum) => Some(sum).zip(self.moved.as_mut()),
            None => self.map.grids.get_mut(&Channel::Height).zip(self.written.get_mut(&Channel::Height)),
        };
        let Some((grid, marks)) = heights else { return };
        let Some(written) = marks.tiles.get(index) else { return };
        let barred = TileMarks(std::array::from_fn(|row| written.0[row] & !passing.0[row]));
        let (original, tile) = (self.origin.tile(Channel::Height, index), grid.tiles.tile_mut(index));
        barred.samples().for_each(|(column, row)| tile.0[row][column] = original.0[row][column]);
        marks
            .tiles
            .tile_mut(index)
            .0
            .iter_mut()
            .zip(passing.0)
            .for_each(|(written, passing)| *written &= passing);
    }

    /// Puts the tiles of some bounds back as the edit found them, in the grids of one side.
    pub fn restore(&mut self, bounds: Rect, size: GridSize) {
        let restore = |grid: &mut Grid, marks: &mut Marks, original: Option<&Grid>| {
            for index in bounds.tiles() {
                if marks.tiles.has(index) {
                    marks.tiles.set(index, None);
                    grid.tiles.set(index, original.and_then(|grid| grid.tiles.get(index)).cloned());
                }
            }
        };
        for (channel, marks) in &mut self.written {
            if let Some(grid) = self.map.grids.get_mut(channel).filter(|grid| grid.size() == size) {
                restore(grid, marks, self.origin.grids.get(channel));
            }
        }
        if let Some((sum, marks)) =
            self.map.sum.as_mut().filter(|sum| sum.size() == size).zip(self.moved.as_mut())
        {
            restore(sum, marks, self.origin.offsets());
        }
    }

    /// Takes in a commit that wrote none of what this canvas has read or written.
    pub fn slide_beneath(&mut self, commit: &Change) {
        commit.apply_to(&mut self.map.grids);
        self.map.sum.iter_mut().for_each(|sum| commit.apply_sum_to(sum));
        self.origin = commit.after().view(View::Beneath);
        self.recount();
    }

    /// Tools write the grids in place. This brings what the map knows about them up to date.
    pub fn recount(&mut self) {
        let moved_sum = self.map.sum.take().filter(|_| self.moved.is_some());
        self.map = self.origin.with(&self.map, self.map.grids.clone());
        self.map.sum = moved_sum.or(self.map.sum.take());
    }

    /// Refuses ground that has passed the limit within some bounds.
    pub fn check_heights(&self, bounds: Rect) -> Result<(), Problem> {
        let Some(marks) = self.written_heights() else { return Ok(()) };
        let mut bands = vec![Ok(()); bounds.tile_span().height()];
        self.engine.each(bands.iter_mut(), bounds.area(), |offset, verdict| {
            let row = bounds.tile_span().top + offset;
            let tiles = bounds.tile_span().columns().map(|column| TileIndex { row, column });
            *verdict = self.map.check_heights(tiles.filter(|&index| marks.tiles.has(index)));
        });
        bands.into_iter().collect()
    }

    /// The change so far, with emptied grids dropped and the block left as it was.
    pub fn change(&self) -> Change {
        let (mut grids, mut written) = (self.map.grids.clone(), self.written.clone());
        let mut sum = self.map.sum.clone();
        if let Some(marks) = self.written_heights().filter(|_| self.is_faded()) {
            let heights = sum.as_mut().or_else(|| grids.get_mut(&Channel::Height));
            heights.into_iter().for_each(|heights| self.fade(heights, marks));
        }
        if let Some((sum, moved)) = sum.as_ref().zip(self.moved.as_ref()) {
            let channel = Channel::Height.on(self.target);
            self.hand_over(sum, moved, grids.entry(channel).or_insert_with(|| Grid::new(sum.size())));
            written.entry(channel).or_insert_with(|| Marks::new(sum.size())).add_all(moved);
        }
        for (channel, marks) in &written {
            let Some(grid) = grids.get_mut(channel) else { continue };
            grid.prune(marks);
            if grid.tiles.is_empty() && !(marks.is_empty() && self.origin.grids.contains_key(channel)) {
                grids.remove(channel);
            }
        }
        Change::new(self.origin.clone(), self.origin.with(&self.map, grids), written)
    }

    pub fn is_faded(&self) -> bool {
        !self.faded.is_empty()
    }

    /// Takes the written heights back toward those that the edit found, by what a soft mask leaves out.
    fn fade(&self, heights: &mut Grid, written: &Marks) {
        for (&index, mask) in &self.faded {
            let Some(marks) = written.tiles.get(index) else { continue };
            let (found, tile) = (self.origin.tile(Channel::Height, index), heights.tiles.tile_mut(index));
            for (column, row) in marks.samples() {
                let [was, is] =
                    [found.0[row][column], tile.0[row][column]].map(|it| f64::from(offset_of(it)));
                tile.0[row][column] = (was + (is - was) * mask.weight(column, row)).round_ties_even() as i32;
            }
        }
    }

    /// Moves a layer's heights by as much as the sum has moved.
    fn hand_over(&self, sum: &Grid, moved: &Marks, layer: &mut Grid) {
        for (index, marks) in moved.tiles.iter().filter(|(_, marks)| !marks.is_empty()) {
            let (was, is) = (self.origin.tile(Channel::Height, index), sum.tile(index));
            let own = layer.tiles.tile_mut(index);
            for (column, row) in marks.samples() {
                let movement = offset_of(is.0[row][column]).wrapping_sub(offset_of(was.0[row][column]));
                own.0[row][column] = offset_of(own.0[row][column]).wrapping_add(movement);
            }
        }
    }

    fn target_layer(&self) -> Option<&Layer> {
        self.origin.layer(self.target?)
    }

    /// Whether the heights that it has moved will show scaled by the layer's alpha.
    pub fn is_scaled(&self) -> bool {
        self.moved.is_some() && self.target_layer().is_some_and(|layer| layer.height_alpha != Alpha::FULL)
    }

    /// ` on layer "roads"`, to end a summary with.
    pub fn name_layer(&self) -> String {
        self.target_layer().map(|layer| format!(" on {layer}")).unwrap_or_default()
    }

    /// Why the work shows otherwise than the tool made it.
    pub fn layer_warnings(&self) -> Vec<Notice> {
        let mut warnings = Vec::new();
        let painted = self.written.get(&Channel::Paint.on(self.target)).filter(|marks| !marks.is_empty());
        if let Some(layer) = self.target_layer() {
            let faded = |what: &str, key: &str, alpha: Alpha| {
                let share = number(alpha.share());
                let message = format!("{layer} has a {key} of {share}, so the {what} shows scaled by that");
                NoticeCode::LayerFaded.notice(message).names([&layer.name])
            };
            warnings.extend(self.is_scaled().then(|| faded("movement", "heightAlpha", layer.height_alpha)));
            let is_faded = painted.is_some() && layer.paint_alpha != Alpha::FULL;
            warnings.extend(is_faded.then(|| faded("paint", "paintAlpha", layer.paint_alpha)));
        }
        let cover = painted.and_then(|painted| self.layer_covering(painted));
        warnings.extend(cover.map(|layer| {
            let message = format!("{layer} lies over some of these cells, and hides their paint");
            NoticeCode::PaintHidden.notice(message).names([&layer.name])
        }));
        warnings
    }

    /// A layer above the target whose paint wholly hides some of the cells.
    fn layer_covering(&self, cells: &Marks) -> Option<&Layer> {
        let above =
            self.origin.document.layers.iter().rev().take_while(|layer| Some(layer.id) != self.target);
        above.filter(|layer| layer.visible && layer.paint_alpha == Alpha::FULL).find(|layer| {
            cells.tiles.iter().any(|(index, marks)| {
                let layer_paint = self.origin.layer_paint(Some(layer.id), index);
                layer_paint.is_some_and(|layer_paint| {
                    marks.samples().any(|(column, row)| layer_paint.holds(row * TILE + column))
                })
            })
        })
    }
}
