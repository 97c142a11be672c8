use spawnite_protocol::{
    Notice, NoticeCode, Problem,
    edit::{Place, River},
    map_file::WaterBody,
    wording::{number, quoted},
};

use super::{
    Canvas, GroundTool,
    earthwork::Earthwork,
    lake::{name_by_spot, with_water},
    paint::Paintbrush,
};
use crate::{
    Change, Map, Millimetres,
    geometry::{Position, Turn, ease},
    place::{Course, Field, Footprint},
};

/// How far under its lower bank the water stands, as a share of its depth.
const FREEBOARD: f64 = 0.15;
/// The bed's material begins where the brush's weight is this, and is whole a half above it.
const WATERLINE: f32 = 0.05;

pub struct RiverDigger {
    work: Earthwork,
    depth: Millimetres,
    name: String,
    bed: Paintbrush,
    /// Its line, with the surface's height at each point.
    water: Vec<(Position, Millimetres)>,
    /// How far the ground rises along it, above the lowest that it has been.
    climb: Millimetres,
}

impl RiverDigger {
    pub fn new(tool: &River, place: &Place, map: &Map) -> Result<Self, Problem> {
        let work = Earthwork::new(place);
        if let Some(name) = &tool.name
            && map.document.waters.get(name).is_some_and(|water| water.at.is_some())
        {
            return Err(Problem::invalid(format!("{} is a lake: give the river another name", quoted(name))));
        }
        let source = work.corners.first().copied().unwrap_or_default();
        Ok(Self {
            work,
            depth: Millimetres::from_metres(tool.depth.unwrap_or(1.0)),
            name: tool.name.clone().unwrap_or_else(|| name_by_spot(map, "river", source)),
            bed: Paintbrush::new(Some(tool.material.as_deref().unwrap_or("shallow-bed")), false, map)?,
            water: Vec::new(),
            climb: Millimetres(0),
        })
    }

    /// Water shows on a cell whose four corners have it, so it reaches a little past the bed.
    fn half_width(&self, map: &Map) -> f64 {
        (self.work.brush_shape.radius + 0.75 * map.grid_spec().points().step).min(256_000_000.0).round()
    }

    /// The lowest ground across the river at one of its points, and all round an end.
    fn lowest_bank(&self, map: &Map, line: &[Position], index: usize) -> f64 {
        let ahead = line[(index + 1).min(line.len() - 1)] - line[index.saturating_sub(1)];
        let is_an_end = index == 0 || index == line.len() - 1;
        let bearings = (0..16).filter(|sixteenth| is_an_end || sixteenth % 8 == 4);
        let ways =
            bearings.map(|it| Turn::by(f64::from(it) * 22.5).apply(ahead * (1.0 / ahead.length().max(1.0))));
        let reaches = [0.0, 0.8 * self.work.brush_shape.radius, self.half_width(map)];
        let spots = ways.flat_map(|way| reaches.map(|reach| line[index] + way * reach));
        spots.map(|spot| map.height_at(spot)).fold(f64::INFINITY, f64::min)
    }
}

impl GroundTool for RiverDigger {
    fn is_once(&self) -> bool {
        true
    }

    fn hangs_on_the_whole_line(&self) -> bool {
        true
    }

    fn own_fields(&mut self, canvas: &Canvas) -> Result<Option<Vec<Field>>, Problem> {
        let (map, points) = (&canvas.origin, self.work.curve("river", &canvas.origin)?);
        let (mut lowest, depth) = (f64::INFINITY, f64::from(self.depth.0));
        for index in 0..points.len() {
            let bank = self.lowest_bank(map, &points, index);
            lowest = lowest.min(bank);
            self.climb = self.climb.max(Millimetres((bank - lowest) as i32));
            self.water.push((points[index], Millimetres((lowest - FREEBOARD * depth).floor() as i32)));
        }
        let levels = self.water.iter().map(|(_, surface)| f64::from(surface.0) - depth).collect();
        let course = Course { points, levels, radius: self.work.brush_shape.radius, square_ends: false };
        Ok(Some(vec![
            self.work.build(&course, map, canvas.engine, 1.0)?,
            self.work.cells(&course, map, canvas.engine),
        ]))
    }

    fn apply(&mut self, canvas: &mut Canvas, footprint: Footprint) -> Result<(), Problem> {
        let Footprint::Field(field, bounds) = footprint else { return Ok(()) };
        if field.lattice == canvas.map.grid_spec().points() {
            self.work.shape(canvas, footprint);
            return Ok(());
        }
        let bed = field.reweighted(|weight| ease(f64::from(weight - WATERLINE) * 2.0) as f32);
        self.bed.line(canvas, &bed, bounds)?;
        let points = self.water.iter().map(|(at, surface)| [at.spot().x, surface.metres(), at.spot().z]);
        let half_width = Some(self.half_width(&canvas.map) / 1000.0);
        let river = WaterBody { at: None, level: None, half_width, points: Some(points.collect()) };
        canvas.map = with_water(&canvas.map, &self.name, Some(river))?;
        Ok(())
    }

    fn summary(&self, _: &Change) -> String {
        let (line, surfaces): (Vec<Position>, Vec<Millimetres>) = self.water.iter().copied().unzip();
        let length = Course::distances(&line).last().copied().unwrap_or_default();
        let [source, mouth] = [surfaces.first(), surfaces.last()].map(|it| it.copied().unwrap_or_default());
        let length = number((length / 1000.0).round());
        format!("dug {}, {length} m long, its water falling from {source} to {mouth}", quoted(&self.name))
    }

    fn names(&self) -> Vec<String> {
        vec![self.name.clone()]
    }

    fn warning(&self, change: &Change) -> Option<Notice> {
        if let Some(radius) = self.work.radius_needed(change.after(), 0.75) {
            let cause = "the river is too narrow for the map's cells, so its bed may break through the water";
            let notice = NoticeCode::RiverTooNarrow.notice(cause).metres(radius.metres());
            return Some(notice.set("radius", &format!("give it a radius of {radius} or more")));
        }
        (f64::from(self.climb.0) > self.work.brush_shape.radius.max(2000.0)).then(|| {
            let cause = format!("the ground rises by {} along the river, so it cuts a gorge", self.climb);
            let notice = NoticeCode::RiverClimbs.notice(cause).metres(self.climb.metres());
            notice.set("points", "give its points from the source down, and keep them to low ground")
        })
    }
}
