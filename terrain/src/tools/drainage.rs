//! Adds lakes and rivers where the rain would gather.

use serde_json::{Value, json};
use spawnite_protocol::{
    Problem, Site,
    edit::{Drainage, Edit, Lake},
    wording::count,
};

use super::{Outcome, feature, lake::edit_lake};
use crate::{
    Map,
    features::{
        Form, Layout,
        planning::{Hollow, Stream, Watershed},
    },
    geometry::Position,
    map::View,
    progress::Steps,
};

/// Millimetres that a lake stays under what has been built in its hollow.
const DRY_MARGIN: f64 = 500.0;
/// Cells along one river, with room under the limit on a curve's points.
const LONGEST_REACH: f64 = 8000.0;

pub fn add_waters(map: &Map, tool: &Drainage, layer: Option<&str>) -> Result<Outcome, Problem> {
    map.grid_mismatch().map_or(Ok(()), Err)?;
    map.layer_named(layer)?;
    let ground = map.fit().map_or_else(|| map.bare_ground(), |fit| fit.pads.output.clone());
    let mut shed = Watershed::of(map.site(&ground), |at| rivers(map).any(|river| river.covers(at)));
    let (mut all, mut lakes) = (Outcome::nothing(map, ""), 0);
    for hollow in shed.hollows() {
        let (after, level) = (all.change.after(), dry_level(map, &hollow));
        let is_flooded = after.water_at(hollow.pit).is_some();
        let lake = Lake {
            at: Some(Site::Given(hollow.pit.rounded().spot())),
            level: level.map(|it| it.floor() / 1000.0),
            name: None,
            clear: false,
        };
        // The coarse grid can see a hollow that the map's own drains by a narrow gap.
        let made = (!is_flooded && lakes < tool.lakes.unwrap_or(4) as usize)
            .then(|| edit_lake(after, &lake).ok())
            .flatten();
        if level.is_some() || !(is_flooded || made.is_some()) {
            shed.add_outlet(hollow.pit);
        }
        if let Some(made) = made {
            (all, lakes) = (all.then(made), lakes + 1);
        }
    }
    let streams = shed.streams(tool.rivers.unwrap_or(6) as usize, map.document.seed);
    let reaches = Vec::from_iter(
        streams.iter().flat_map(|it| reaches_of(it, LONGEST_REACH * map.grid_spec().points().step)),
    );
    let steps = Steps::new(reaches.len());
    for stream in &reaches {
        steps.advance();
        let after = all.change.after();
        let request = river_along(after, stream, tool.width.unwrap_or(10.0), layer);
        let made = feature::make(after, &Edit::read(request.as_object().cloned().unwrap_or_default())?)?;
        all = all.then(made);
    }
    if all.change.is_empty() {
        return Ok(Outcome::nothing(
            map,
            "no more rain gathers here, since the ground has no other valley or hollow",
        ));
    }
    Ok(Outcome {
        summary: format!("added {} and {}", count(reaches.len(), "river"), count(lakes, "lake")),
        ..all
    })
}

/// A stream in parts of up to some length, from its mouth up, so that each runs into the one before.
fn reaches_of(stream: &Stream, longest: f64) -> Vec<Stream> {
    let (mut reaches, mut end, mut length) = (Vec::new(), stream.points.len() - 1, 0.0);
    for start in (0..end).rev() {
        let leg = (stream.points[start + 1].0 - stream.points[start].0).length();
        if length + leg > longest && start + 1 < end {
            reaches.push(Stream { points: stream.points[start + 1..=end].to_vec() });
            (end, length) = (start + 1, 0.0);
        }
        length += leg;
    }
    reaches.push(Stream { points: stream.points[..=end].to_vec() });
    reaches
}

fn rivers(map: &Map) -> impl Iterator<Item = &Layout> {
    let layouts = map.evaluator.features.all.iter().map(|layout| &**layout);
    layouts.filter(|layout| matches!(layout.form, Form::River(_)) && map.document.shows(&layout.entry))
}

/// The level that drowns no pad or prop, and not the recipe's clearing. None if the hollow can be filled.
fn dry_level(map: &Map, hollow: &Hollow) -> Option<f64> {
    let full = edit_lake(
        map,
        &Lake { at: Some(Site::Given(hollow.pit.rounded().spot())), level: None, name: None, clear: false },
    )
    .ok()?;
    let props = map.document.props.values().filter_map(|prop| Some(crate::document::place_of(prop)?.0));
    let clearing = map.document.landscape.as_ref().and_then(|it| it.clearing?.center);
    let is_drowned =
        |at: &Position| full.change.after().water_at(*at).is_some() && map.water_at(*at).is_none();
    let basins = map.view(View::Basins);
    let drowned = props.chain(clearing).map(Position::from).filter(is_drowned).map(|at| basins.height_at(at));
    drowned.chain(hollow.pad).reduce(f64::min).map(|lowest| lowest - DRY_MARGIN)
}

/// The edit of a river, which ends on the line of any that it joins.
fn river_along(map: &Map, stream: &Stream, width: f64, layer: Option<&str>) -> Value {
    let mut along: Vec<Position> = stream.points.iter().map(|point| point.0).collect();
    let (cell, last) = (map.grid_spec().cell(), along.len() - 1);
    let reach = 3000.0 * cell.max(map.grid_spec().size().longer() / 320.0);
    let away = |at: &Position| (*at - along[last]).length();
    let stations = rivers(map).filter_map(Layout::line).flat_map(|line| line.stations.iter().copied());
    if let Some(joint) =
        stations.filter(|at| away(at) < reach).min_by(|one, other| away(one).total_cmp(&away(other)))
    {
        along[last] = joint;
    }
    // A narrower one reads as a path.
    let narrowest = 4.0_f64.clamp(1.5 * cell, 4.0 * cell);
    let tenths = |metres: f64| (metres * 10.0).ceil() / 10.0;
    let widths: Vec<f64> = stream
        .points
        .iter()
        .map(|it| tenths((width * (it.1 / 1e12).sqrt()).clamp(narrowest, 100.0 * cell)))
        .collect();
    let depths: Vec<f64> = widths.iter().map(|width| tenths((0.3 * width.sqrt()).min(3.0))).collect();
    let along: Vec<Value> = along.into_iter().map(Position::json).collect();
    json!({ "tool": "river", "along": along, "widths": widths, "depths": depths, "layer": layer })
}
