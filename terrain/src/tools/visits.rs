//! Works out what a request would cost before any of it runs.

use serde_json::json;
use spawnite_protocol::{
    Problem, StrokePoint,
    edit::{Edit, Figure, Place, Tool},
    limits,
    map_file::Mask,
};

use super::{GroundTool, Job, feature, job, resize, shaping::shaped};
use crate::{
    Map,
    document::MapFields,
    geometry::{Extent, Segment, sides},
    grid::{GridSpec, Lattice, TILE, TILES_AT_ONCE},
    json::Json,
    place::{Area, BrushShape, Course, Trail, extent_of},
    surface::{Conditions, Needs},
    units::exact_millimetres,
};

/// Setting a dab up costs about this many samples, however few it reaches.
const LEAST_PER_DAB: f64 = 256.0;

pub fn check(visits: f64) -> Result<(), Problem> {
    if visits <= limits::SAMPLE_VISITS {
        return Ok(());
    }
    Err(Problem::limit(format!(
        "this would visit {visits:.1e} samples, over the limit of {:.0e} for one request: \
         shorten the line, change the radius, the passes or the mask, or split it into several requests",
        limits::SAMPLE_VISITS
    )))
}

/// Refuses a batch before any of it runs. Each edit is costed on the grid and the regions that it will meet.
pub fn check_batch(map: &Map, edits: &[Edit]) -> Result<(), Problem> {
    let (mut map, mut visits) = (map.clone(), 0.0);
    for (index, edit) in edits.iter().enumerate() {
        // One that names what an earlier one makes is costed when its turn comes.
        if let Ok(edit) = shaped(&map, edit) {
            check_area(&map, &edit)?;
            visits += of_edit(&map, &edit);
        }
        if let Some(next) = (index + 1 < edits.len()).then(|| outline_after(&map, edit)).flatten() {
            map = next;
        }
    }
    check(visits)
}

/// Refuses an edit whose place holds more ground than one request may work on.
pub fn check_area(map: &Map, edit: &Edit) -> Result<(), Problem> {
    let points = map.grid_spec().points();
    // A road, a river or a line costs its length, and not its box.
    let is_a_course = |place: &&Place| feature::makes_one(edit) && place.stroke().is_some();
    let Some(place) = edit.place.as_ref().filter(|place| !is_a_course(place)) else { return Ok(()) };
    let extent = if place.invert { Ok(points.map_extent) } else { extent_of(place, &map.document) };
    let Ok(Extent { min, max }) = extent else { return Ok(()) };
    let on_map = Extent { min: points.map_extent.clamp(min), max: points.map_extent.clamp(max) };
    points.within(on_map).check_cost("this edit", "give it a smaller place, and repeat it where you need it")
}

/// A map with no edits, and with the fields that an edit leaves, if it changes any that a later one's cost depends on.
fn outline_after(map: &Map, edit: &Edit) -> Option<Map> {
    let patch = match &edit.tool {
        Tool::Resize(tool) => {
            let spec = resize::grid_after(map.grid_spec(), tool).ok()?;
            json!({ "size": spec.size(), "center": spec.center(), "cell": spec.cell() })
        }
        Tool::Fields(tool)
            if ["size", "center", "cell", "regions", "ground"]
                .iter()
                .any(|&key| tool.set.contains_key(key)) =>
        {
            tool.set.clone().into()
        }
        _ => return None,
    };
    let without_edits = map.with_grids(Default::default()).edited(|edit| {
        edit.json.merge(&patch);
        edit.set_json(MapFields::terrain(), Json::Null);
    });
    without_edits.ok()
}

pub fn of_edit(map: &Map, edit: &Edit) -> f64 {
    let whole = |spec: GridSpec| spec.points().whole().area().min(TILES_AT_ONCE * TILE * TILE) as f64;
    let spec = map.grid_spec();
    match (&edit.tool, job(edit, map)) {
        (_, Ok(Job::Ground(tool, place))) => of_place(map, &*tool, place),
        (Tool::Sea(_) | Tool::PlaceProps(_) | Tool::MakeEditable(_) | Tool::EditFeature(_), _) => 0.0,
        (Tool::Transform(_) | Tool::Remove(_) | Tool::EditGroup(_) | Tool::Paste(_), _) => 0.0,
        (Tool::EditRegion(_) | Tool::EditPath(_) | Tool::EditView(_) | Tool::SetProperties(_), _) => 0.0,
        (Tool::EditRequirement(_), _) => 0.0,
        _ if feature::makes_one(edit) => feature::visits(edit, spec),
        (Tool::SetHeights(tool), _) => {
            let [rows, columns] = [tool.heights.len(), tool.heights.first().map_or(0, Vec::len)];
            let tiles = ((rows.div_ceil(TILE) + 1) * (columns.div_ceil(TILE) + 1)) as f64;
            tool.mask.as_ref().map_or(0.0, |mask| tiles * of_masked_tile(map, mask))
        }
        (Tool::Resize(tool), _) => whole(spec).max(resize::grid_after(spec, tool).map_or(0.0, whole)),
        // What is refused now may be made right by an earlier edit of the batch.
        _ => whole(spec),
    }
}

/// The samples read to judge a mask on one tile: all within its reach, or the rules' if it names a material.
fn of_masked_tile(map: &Map, mask: &Mask) -> f64 {
    let points = map.grid_spec().points();
    // One that cannot be read yet may name what an earlier edit of the batch makes.
    let needs = Conditions::read(mask, &map.scope(), &[]).map_or_else(
        |_| Needs { water: mask.shore_within.map(|it| exact_millimetres(it.highest())), ..Needs::default() },
        |conditions| conditions.needs().clone(),
    );
    let of_rules = if needs.materials { map.evaluator.surface.memo.dependencies.halo } else { 0 };
    let halo = needs.halo(&points).min(limits::SHORE_CELLS).max(of_rules);
    points.size.map(|count| count.min(TILE + 2 * halo)).area() as f64
}

/// About how many tiles a place comes near.
fn tiles_of(map: &Map, place: &Place) -> f64 {
    let points = map.grid_spec().points();
    let extent = extent_of(place, &map.document).ok().filter(|_| !place.invert).unwrap_or(points.map_extent);
    let in_its_box = points.within(extent).tile_span().area() as f64;
    let Some(line @ [_, _, ..]) = place.stroke() else { return in_its_box };
    let width = 2.0 * BrushShape::of(&place.brush).reach() / points.step + 2.0 * TILE as f64;
    let length = Course::distances(&Course::corners(line)).last().map_or(0.0, |it| it / points.step);
    in_its_box.min((length + width) * width / (TILE * TILE) as f64)
}

pub fn of_place(map: &Map, tool: &dyn GroundTool, place: &Place) -> f64 {
    let points = map.grid_spec().points();
    let whole = points.whole().area() as f64;
    let inside = match (&place.figure, Area::of(&place.figure, &map.document)) {
        (Figure::Line(line), _) => {
            of_line(&points, tool, place, Trail::new(BrushShape::of(&place.brush)), line)
        }
        (_, Ok(Some(area))) => {
            let bounds = points.within(area.extent(&points)).grown(tool.margin(), points.size);
            let edges = match &area {
                Area::Polygon(polygon) => {
                    let crossings = |side: Segment| {
                        (side.length() / points.step).min(points.size.longer() as f64)
                            * bounds.tile_span().width() as f64
                    };
                    sides(&polygon.corners)
                        .map(|side| of_band(&points, side, polygon.fade) + crossings(side))
                        .sum()
                }
                _ => 0.0,
            };
            bounds.area() as f64 + edges
        }
        _ => whole,
    };
    let passes = if place.stroke().is_some() { 1 } else { tool.passes() };
    let masking = place.mask.as_ref().map_or(0.0, |mask| tiles_of(map, place) * of_masked_tile(map, mask));
    (inside + if place.invert { whole } else { 0.0 }) * f64::from(passes) + masking
}

/// The cost of drawing a trail on through more points.
pub fn of_line(
    lattice: &Lattice,
    tool: &dyn GroundTool,
    place: &Place,
    mut trail: Trail,
    points: &[StrokePoint],
) -> f64 {
    let brush_shape = BrushShape::of(&place.brush);
    let across = 2.0 * (brush_shape.radius / lattice.step + tool.margin() as f64) + 1.0;
    let reached = across.min(lattice.size.columns as f64) * across.min(lattice.size.rows as f64);
    let is_a_field = tool.is_once() || place.invert || place.shaping.rough > 0.0;
    let per_dab = match is_a_field {
        true if brush_shape.can_miss(lattice) => LEAST_PER_DAB,
        true => 0.0,
        false => reached.max(LEAST_PER_DAB) * f64::from(tool.passes()),
    };
    let of_leg = |&point: &StrokePoint| {
        let (leg, dabs) = trail.advance(point);
        let band = if is_a_field { of_band(lattice, leg.segment, brush_shape.radius) } else { 0.0 };
        band + dabs.remaining() * per_dab
    };
    points.iter().map(of_leg).sum()
}

/// The samples weighed along a segment: its box, or the tiles that it runs through if those are fewer.
fn of_band(lattice: &Lattice, segment: Segment, reach: f64) -> f64 {
    let width = 2.0 * reach / lattice.step + 2.0 * TILE as f64;
    let by_tiles = (segment.length() / lattice.step + width) * width;
    by_tiles.min(lattice.within(segment.extent().grown(reach)).area() as f64)
}
