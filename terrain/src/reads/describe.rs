use rayon::prelude::*;
use spawnite_protocol::{
    Revision,
    reads::{Description, EditedArea},
    wording::{count, list, number},
};

use super::areas::{Area, areas};
use crate::{
    Map, Millimetres,
    grid::{Grid, Rect, TileIndex},
    map::Channel,
};

/// How many areas are told one by one.
const AREAS_TOLD: usize = 12;

/// The least and the most of some millimetres.
#[derive(Clone, Copy)]
struct Span(i32, i32);

impl Span {
    const EMPTY: Self = Self(i32::MAX, i32::MIN);

    fn of(values: &[i32]) -> Self {
        values.iter().fold(Self::EMPTY, |span, &value| span.with(Self(value, value)))
    }

    fn with(self, other: Self) -> Self {
        Self(self.0.min(other.0), self.1.max(other.1))
    }
}

/// A map in brief. `warnings` are told last.
pub fn describe(map: &Map, name: &str, revision: Revision, mut warnings: Vec<String>) -> Description {
    let (frame, fields) = (map.frame(), &map.plan.fields);
    let whole = frame.points().whole();
    let tiles: Vec<TileIndex> = whole.tiles().collect();
    let of_tile = |index: &TileIndex| Span::of(&map.heights(index.rect().intersection(whole)));
    let heights = tiles.par_iter().map(of_tile).reduce(|| Span::EMPTY, Span::with);
    let (lowest, highest, sea) = (Millimetres(heights.0), Millimetres(heights.1), map.sea());

    let grid = map.grid(Channel::Height);
    let all_areas = grid.map(|grid| areas(&grid.touched())).unwrap_or_default();
    let edited_points = all_areas.iter().map(|area| area.count).sum();
    let told = all_areas.iter().take(AREAS_TOLD);
    let areas: Vec<EditedArea> = told.filter_map(|area| Some(edited_area(map, grid?, area))).collect();
    let (regions, paths): (Vec<String>, Vec<String>) =
        (fields.regions.keys().cloned().collect(), fields.paths.keys().cloned().collect());
    warnings.extend(map.obstacle().map(|problem| problem.detail));

    let half = number(frame.size() / 2.0);
    let mut lines = vec![
        format!("{name}, revision {revision}: a {frame}, from -{half} to {half} in x (east) and z (south)."),
        match lowest == highest {
            true => format!("The ground is level at {lowest}."),
            false => format!("The ground runs from {lowest} to {highest}."),
        },
        match fields.sea {
            Some(_) => format!("The sea is at {sea}."),
            None => format!("The sea is at its default, {sea}, 1 m below the base's lowest point."),
        },
    ];
    for (label, names) in [("Regions", &regions), ("Paths", &paths)] {
        lines.extend((!names.is_empty()).then(|| format!("{label}: {}.", list(names, "and"))));
    }
    if edited_points > 0 {
        lines.push(format!(
            "{} edited, in {}:",
            count(edited_points, "point"),
            count(all_areas.len(), "area")
        ));
        lines.extend(areas.iter().map(|area| format!("- {}", area.text)));
        lines.extend(
            (all_areas.len() > areas.len())
                .then(|| format!("- and {} smaller", all_areas.len() - areas.len())),
        );
    } else if map.grid_mismatch().is_none() {
        lines.push("No point is edited.".into());
    }
    lines.extend(warnings.iter().map(|warning| format!("Warning: {warning}")));

    Description {
        map: name.into(),
        revision,
        size: frame.size(),
        cell: frame.cell(),
        sea: sea.metres(),
        sea_is_default: fields.sea.is_none(),
        lowest: lowest.metres(),
        highest: highest.metres(),
        regions,
        paths,
        edited_points,
        areas,
        warnings,
        text: lines.join("\n"),
    }
}

fn edited_area(map: &Map, grid: &Grid, area: &Area) -> EditedArea {
    let (mut offsets, mut heights) = (Span::EMPTY, Span::EMPTY);
    for (row, columns) in &area.runs {
        offsets = grid.row(*row, columns.clone()).map(Span::of).fold(offsets, Span::with);
        if heights.0 >= heights.1 {
            heights = heights.with(Span::of(&map.heights(Rect::new(columns.clone(), *row..row + 1))));
        }
    }
    let extent = map.frame().points().extent_of(area.bounds);
    let (centre, across) = (extent.centre().spot(), (extent.max - extent.min).spot());
    let (least, most, points) = (Millimetres(offsets.0), Millimetres(offsets.1), count(area.count, "point"));
    let is_level = heights.0 == heights.1 && area.count > 1 && (least.0, most.0) != (0, 0);
    let level = Millimetres(heights.0);
    let text = match (least.0.signum(), most.0.signum()) {
        _ if is_level && area.count == area.bounds.area() && across.x == across.z => {
            format!("a {} m square flattened to {level} at {centre}", number(across.x))
        }
        _ if is_level && area.count == area.bounds.area() => {
            format!(
                "a {} by {} m rectangle flattened to {level} at {centre}",
                number(across.x),
                number(across.z)
            )
        }
        _ if is_level => format!("{points} flattened to {level} near {centre}"),
        (0, 0) => format!("{points} edited back to the base's height near {centre}"),
        (0 | 1, _) => format!("{points} raised by up to {most} near {centre}"),
        (_, -1 | 0) => format!("{points} lowered by up to {} near {centre}", Millimetres(-least.0)),
        _ => {
            format!("{points} from {} below the base to {most} above it near {centre}", Millimetres(-least.0))
        }
    };
    let bounds = [extent.min.spot(), extent.max.spot()];
    EditedArea { points: area.count, bounds, least_offset: least.metres(), most_offset: most.metres(), text }
}
