use std::{collections::HashMap, sync::OnceLock};

use spawnite_protocol::{
    Problem, StrokePoint,
    edit::{Edit, Figure, Place, Tool},
};

use super::{
    Canvas, GroundTool, Job, Outcome, feature, job,
    location::{locate, name_ends, name_place},
    shaping::shaped,
    visits,
};
use crate::{
    Change, Engine, Map, Progress,
    geometry::Extent,
    grid::{Rect, TileIndex, TileMask},
    map::View,
    place::{Area, BrushShape, Dab, Field, Footprint, Trail},
    surface::{Conditions, Needs},
};

/// This many of the strongest dabs cannot overflow a sample that started within the limit.
const DABS_BETWEEN_CHECKS: usize = 4096;
const DABS_BETWEEN_REPORTS: usize = 4;

/// A tool at work on the ground. An edit sent whole and one streamed point by point both run
/// through this, which is why they give the same bytes.
pub struct Stroke {
    /// With every point drawn so far.
    edit: Edit,
    /// The edit's brush and invert. Its figure is not kept twice.
    place: Place,
    tool: Box<dyn GroundTool>,
    canvas: Canvas,
    /// The canvas without the closing dab, to draw on from.
    unclosed: Option<Canvas>,
    preview: OnceLock<Map>,
    trail: Trail,
    /// One for each of the tool's lattices, unless it works dab by dab.
    fields: Vec<Field>,
    mask: Option<Conditions>,
    /// How fully the mask holds, in the tiles that dabs have come to.
    passing: HashMap<TileIndex, TileMask>,
    /// All that the line has covered, on or off the map.
    covered: Option<Extent>,
    touched_map: bool,
    visits: f64,
}

impl Stroke {
    /// Runs an edit over a map, and leaves it open to be drawn on.
    pub fn begin(map: &Map, edit: Edit, engine: Engine) -> Result<Self, Problem> {
        let is_whole = edit.place.as_ref().is_some_and(|place| place.shaping.is_ring || place.shaping.curve);
        if is_whole {
            edit.check_room_for(0)?;
        }
        Self::begin_watched(map, shaped(map, &edit)?.into_owned(), engine, Progress::default())
    }

    pub(super) fn begin_watched(
        map: &Map,
        edit: Edit,
        engine: Engine,
        progress: Progress,
    ) -> Result<Self, Problem> {
        let Job::Ground(tool, place) = job(&edit, map)? else {
            return Err(Problem::invalid(
                "this tool has no brush, so it cannot be a stroke: send it as an edit",
            ));
        };
        if let Some(obstacle) = map.obstacle() {
            return Err(obstacle);
        }
        let canvas = Canvas::on_layer(map, engine, edit.layer.as_deref())?;
        let (place, spec) = (place.clone(), map.grid_spec());
        visits::check_area(map, &edit)?;
        let visits = visits::of_place(map, &*tool, &place);
        visits::check(visits)?;
        let area = Area::of(&place.figure, &map.document)?;
        let field = |lattice| Field::new(area.clone(), lattice, place.brush.strength, place.invert);
        let by_dabs = place.stroke().is_some() && !tool.is_once();
        let mut stroke = Self {
            fields: if by_dabs { Vec::new() } else { tool.lattices(spec).into_iter().map(field).collect() },
            mask: place.mask.as_ref().map(|mask| map.read_mask(mask)).transpose()?,
            passing: HashMap::new(),
            canvas,
            unclosed: None,
            preview: OnceLock::new(),
            trail: Trail::new(BrushShape::of(&place.brush)),
            covered: None,
            touched_map: area.as_ref().is_some_and(|area| area.touches(spec.extent())),
            place: Place { figure: Figure::All, ..place.clone() },
            edit,
            tool,
            visits,
        };
        stroke.canvas.progress = progress;
        let mut own_fields = stroke.tool.own_fields(&stroke.canvas)?;
        if own_fields.is_none() && place.shaping.rough > 0.0 {
            let rough = |lattice| Field::of_place(&place, &map.document, engine, lattice);
            own_fields = Some(stroke.tool.lattices(spec).into_iter().map(rough).collect::<Result<_, _>>()?);
        }
        let is_drawn = own_fields.is_none();
        if let Some(fields) = own_fields {
            stroke.touched_map |= fields.iter().any(|field| !field.bounds().is_empty())
                || matches!(&place.figure, Figure::Line(line) if line.iter().any(|it| spec.locate(it.spot).is_ok()));
            stroke.fields = fields;
        }
        match &place.figure {
            Figure::Line(points) if is_drawn => stroke.draw(points)?,
            _ => {
                let whole: Vec<Rect> = stroke.fields.iter().map(Field::bounds).collect();
                stroke.apply_fields(&whole, &stroke.canvas.progress.clone())?;
            }
        }
        Ok(stroke)
    }

    /// Draws on through more points. If that is refused, the stroke stays as it was.
    pub fn extend(&mut self, points: &[StrokePoint]) -> Result<(), Problem> {
        self.edit.check_room_for(points.len())?;
        if self.tool.hangs_on_the_whole_line() {
            *self = Self::begin(&self.canvas.origin, self.edit.drawn_on(points)?, self.canvas.engine)?;
            return Ok(());
        }
        let lattice = self.canvas.origin.grid_spec().points();
        let visits =
            self.visits + visits::of_line(&lattice, &*self.tool, &self.place, self.trail.clone(), points);
        visits::check(visits)?;
        if let Err(problem) = self.draw(points) {
            *self = Self::begin(&self.canvas.origin, self.edit.clone(), self.canvas.engine)?;
            return Err(problem);
        }
        self.edit.draw_on(points);
        self.visits = visits;
        Ok(())
    }

    /// Moves the stroke onto a newer snapshot, as if it had been drawn there. It is drawn again only
    /// if the commits in between came near it. If that is refused, it stays as it was.
    pub fn rebase(&mut self, map: &Map) -> Result<(), Problem> {
        let commits = Change::between(&self.canvas.origin, map);
        let points = map.grid_spec().points();
        let derived = map.evaluator.dependencies();
        let needs = Needs { drainage: derived.drainage, ..Needs::default() };
        let needs = self.mask.iter().fold(needs, |needs, mask| needs.and(mask.needs()));
        let reach = derived.halo.max(needs.reach(&points));
        // A slope, and flatten's level, are read from the points around.
        let margin = (self.tool.margin().max(reach) + 3) as f64 * points.step;
        let on_map = |Extent { min, max }| Extent {
            min: points.map_extent.clamp(min),
            max: points.map_extent.clamp(max),
        };
        let read = self.covered.filter(|_| !self.place.invert).map(|covered| on_map(covered).grown(margin));
        let came_near =
            commits.extent().is_some_and(|written| read.is_none_or(|read| read.overlaps(written)));
        let keeps_fields =
            [&self.canvas.origin, &self.canvas.map].iter().all(|ours| ours.shares_fields_with(map));
        let is_outdated = !keeps_fields
            || commits.drops_a_grid()
            || self.tool.keeps_state_of_the_map()
            || self.tool.hangs_on_the_whole_line();
        // A breach far away drains a lake here.
        let moves_water = match (self.canvas.origin.water_levels(), map.water_levels()) {
            (Some(old), Some(new)) => keeps_fields && !old.differences(new).is_empty(),
            _ => false,
        };
        if came_near || moves_water || is_outdated || map.obstacle().is_some() {
            *self = Self::begin(map, self.edit.clone(), self.canvas.engine)?;
        } else {
            self.canvas.slide_beneath(&commits);
            self.unclosed.iter_mut().for_each(|canvas| canvas.slide_beneath(&commits));
            self.passing.clear();
            self.preview.take();
        }
        Ok(())
    }

    /// With every point drawn so far.
    pub(super) fn edit(&self) -> &Edit {
        &self.edit
    }

    /// The map with the stroke so far laid over it.
    pub fn preview(&self) -> &Map {
        // The canvas moves the sum alone, from which neither a faded layer nor the stamps can be told apart.
        let has_stamps = self.canvas.map.evaluator.features.stamped().is_some();
        // A biome whose grid is still empty must not count as laid.
        let needs_the_change = has_stamps || matches!(self.edit.tool, Tool::PaintBiome(_));
        self.preview.get_or_init(|| {
            match self.canvas.is_scaled() || self.canvas.is_faded() || needs_the_change {
                true => self.canvas.change().after().clone(),
                false => self.canvas.map.view(View::Shown),
            }
        })
    }

    /// The stroke as a change to the map that it was begun on, or last moved onto.
    pub fn finish(&self) -> Result<Outcome, Problem> {
        let Canvas { origin, engine, .. } = &self.canvas;
        // Palette slots go out in the order that materials are met, and streaming changes that order.
        let took_slots = self.canvas.map.document.terrain.palette != origin.document.terrain.palette;
        let whole = took_slots.then(|| Self::begin(origin, self.edit.clone(), *engine)).transpose()?;
        whole.as_ref().unwrap_or(self).outcome()?.within_limits(origin)
    }

    pub(super) fn outcome(&self) -> Result<Outcome, Problem> {
        let origin = &self.canvas.origin;
        if !self.touched_map {
            return Err(origin.grid_spec().outside(&name_place(self.figure())));
        }
        let change = self.canvas.change();
        if change.is_empty() {
            let reached = change.extent().is_some();
            let nothing = Outcome::nothing(
                origin,
                if reached {
                    "the ground there is already so"
                } else if self.mask.is_some() {
                    "there is nothing to change where the mask holds in that place"
                } else {
                    "there is nothing in that place to change"
                },
            );
            return Ok(Outcome { warnings: Vec::from_iter(self.tool.caveat()), ..nothing });
        }
        let location = match self.figure() {
            Figure::Line(line) if self.tool.hangs_on_the_whole_line() && line.len() > 1 => name_ends(line),
            figure => locate(figure, self.place.invert, change.extent().or(self.covered)),
        };
        let figures = self.fields.first().and_then(|field| self.tool.figures(&change, field));
        let figures = figures.map(|figures| format!(": {figures}")).unwrap_or_default();
        let summary =
            format!("{} {location}{}{figures}", self.tool.summary(&change), self.canvas.name_layer());
        let mut warnings = self.canvas.layer_warnings();
        // Under an alpha, that alone may be why nothing shows.
        warnings.extend(self.tool.warning(&change).filter(|_| !self.canvas.is_scaled()));
        warnings.extend(self.tool.caveat());
        warnings.extend(feature::holds_written_ground(&change));
        Ok(Outcome { warnings, names: self.tool.names(), ..Outcome::new(change.normalized()?, summary) })
    }

    fn draw(&mut self, points: &[StrokePoint]) -> Result<(), Problem> {
        let (brush_shape, spec) = (BrushShape::of(&self.place.brush), self.canvas.origin.grid_spec());
        self.preview.take();
        if let Some(unclosed) = self.unclosed.take() {
            self.canvas = unclosed;
        }
        let mut drawn = vec![Rect::default(); self.fields.len()];
        let (mut dabbed, mut dabs_unchecked) = (Rect::default(), 0);
        let progress = self.canvas.progress.clone();
        let drawing = progress.part(0, if self.fields.is_empty() { 1 } else { 2 });
        for (number, mut point) in points.iter().copied().enumerate() {
            let leg_progress = drawing.part(number, points.len());
            leg_progress.check()?;
            if !self.tool.heeds_pressure() {
                point.pressure = point.pressure.ceil();
            }
            for (field, drawn) in self.fields.iter_mut().zip(&mut drawn) {
                let (leg, dabs) = self.trail.clone().advance(point);
                *drawn = drawn.union(field.draw(self.canvas.engine, brush_shape, &leg, dabs));
            }
            let (leg, dabs) = self.trail.advance(point);
            let around = leg.segment.extent().grown(brush_shape.radius);
            self.covered = Some(self.covered.unwrap_or(around).including(around.min).including(around.max));
            self.touched_map = self.touched_map || brush_shape.touches(leg.segment, spec.extent());
            if !self.fields.is_empty() {
                leg_progress.report(1.0);
                continue;
            }
            let all = dabs.remaining() as f32;
            for (done, (centre, pressure)) in dabs.enumerate().filter(|(_, (_, pressure))| *pressure > 0.0) {
                leg_progress.check()?;
                if dabs_unchecked % DABS_BETWEEN_REPORTS == 0 {
                    leg_progress.report(done as f32 / all);
                }
                let Some(dab) =
                    Dab::new(brush_shape, centre, self.place.brush.strength * pressure, spec.points())
                else {
                    continue;
                };
                self.press(&dab)?;
                (dabbed, dabs_unchecked) = (dabbed.union(dab.bounds), dabs_unchecked + 1);
                if dabs_unchecked % DABS_BETWEEN_CHECKS == 0 {
                    self.canvas.check_heights(std::mem::take(&mut dabbed))?;
                }
            }
        }
        if let Some(dab) = self.closing_dab() {
            self.unclosed = Some(self.canvas.clone());
            self.press(&dab)?;
            dabbed = dabbed.union(dab.bounds);
        }
        self.canvas.check_heights(dabbed)?;
        if self.place.invert {
            drawn = self.fields.iter().map(Field::bounds).collect();
        }
        self.apply_fields(&drawn, &progress.part(1, 2))
    }

    fn closing_dab(&self) -> Option<Dab> {
        let (centre, pressure, share) = self.trail.closing_dab().filter(|_| self.fields.is_empty())?;
        let (brush, points) = (&self.place.brush, self.canvas.origin.grid_spec().points());
        let dab = Dab::new(BrushShape::of(brush), centre, brush.strength * pressure, points)?;
        (pressure > 0.0).then_some(Dab { share, ..dab })
    }

    fn press(&mut self, dab: &Dab) -> Result<(), Problem> {
        let masked_tiles: Vec<TileIndex> = self.mask.iter().flat_map(|_| dab.bounds.tiles()).collect();
        for (mask, &index) in self.mask.iter().cycle().zip(&masked_tiles) {
            self.passing.entry(index).or_insert_with(|| self.canvas.origin.weighed(mask, dab.lattice, index));
        }
        if self.tool.trades_between_points() {
            let mut field = Field::of_dab(dab);
            if self.mask.is_some() {
                field.mask(self.canvas.engine, dab.bounds, |index| self.passing[&index].clone());
            }
            return self.tool.apply(&mut self.canvas, Footprint::Field(&field, dab.bounds));
        }
        self.tool.apply(&mut self.canvas, Footprint::Dab(dab))?;
        masked_tiles.into_iter().for_each(|index| self.canvas.keep_only(index, &self.passing[&index]));
        Ok(())
    }

    /// Applies the tool afresh to the tiles that hold each field's changed weights.
    fn apply_fields(&mut self, changed: &[Rect], progress: &Progress) -> Result<(), Problem> {
        let stages = 1 + usize::from(self.mask.is_some());
        for (number, (field, rect)) in self.fields.iter_mut().zip(changed).enumerate() {
            let progress = progress.part(number, changed.len());
            let tiles = rect.tiles().fold(Rect::default(), |all, index| all.union(index.rect()));
            let (bounds, lattice) = (tiles.intersection(field.bounds()), field.lattice);
            let tiles = bounds.tile_span().area();
            if let Some(mask) = &self.mask {
                let steps = progress.part(0, stages).steps(tiles);
                field.mask(self.canvas.engine, bounds, |index| {
                    steps.advance();
                    let weighed = self.canvas.origin.weighed(mask, lattice, index);
                    if self.edit.takes_samples_whole() { weighed.hardened() } else { weighed }
                });
            }
            self.canvas.restore(bounds, field.lattice.size);
            // A tool of several passes reads the weights in its first, and reports the rest itself.
            let applying = progress.part(stages - 1, stages);
            field.count_in(applying.part(0, self.tool.passes() as usize).steps(tiles));
            let whole = std::mem::replace(&mut self.canvas.progress, applying);
            self.tool.apply(&mut self.canvas, Footprint::Field(field, bounds))?;
            self.canvas.progress = whole;
            self.canvas.check_heights(bounds)?;
        }
        self.canvas.recount();
        Ok(())
    }

    fn figure(&self) -> &Figure {
        self.edit.place.as_ref().map_or(&Figure::All, |place| &place.figure)
    }
}
