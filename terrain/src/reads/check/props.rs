//! Props that name nothing, float or are buried.

use serde_json::{Value, json};
use spawnite_protocol::{
    Code, Spot,
    reads::Finding,
    wording::{name_of, near_miss, quoted},
};

use super::fixes::{Defect, first_that_works, setting};
use crate::{
    Map,
    geometry::{Position, Turn},
    grid::TileIndex,
    questions::{format_metres, spot},
    solids::Body,
    units::{json_number, to_the_millimetre},
    walking::Relief,
};

/// A gap under this many millimetres is not seen.
const GAP: f64 = 250.0;
/// A prop is buried when less than this share of its height shows, and less than this many millimetres.
const SHOWING: (f64, f64) = (0.4, 1000.0);
/// How far to each side of a prop the banks of a gap are looked for, in millimetres.
const WIDEST_SPAN: f64 = 20_000.0;

pub fn unknown_names(map: &Map) -> impl Iterator<Item = Defect<'_>> {
    let (fields, library) = (&map.document, &map.evaluator.library);
    let warning =
        |problem: spawnite_protocol::Problem| Finding::warning(&name_of(&problem.code), problem.detail);
    let props = fields.props.iter().filter_map(move |(name, prop)| {
        let problem = map.check_prop(prop).err()?.within(format!("prop {}", quoted(name)));
        let code = problem.code;
        Some(Defect::new(warning(problem), move || {
            let respelt = |key, word: &Option<String>, known: &[String]| {
                Some(setting(&["props", name, key], near_miss(word.as_ref()?, known)?.into()))
            };
            let edit = match code {
                Code::OutsideMap => map.listed_props().find(|it| it.name == *name).map(|it| {
                    let at = map.grid_spec().extent().clamp(Spot::new(it.position[0], it.position[2]).into());
                    moving(name, at, (!it.grounded).then_some(it.position[1]))
                }),
                Code::UnknownKind => respelt("kind", &prop.kind, &map.prop_kinds()),
                _ => respelt("model", &prop.model, &library.models),
            };
            let is_mended =
                |after: &Map| after.document.props.get(name).is_some_and(|it| after.check_prop(it).is_ok());
            first_that_works(map, edit.map(|edit| vec![edit]), is_mended)
        }))
    });
    let kinds = fields.scatter.kinds.iter().filter_map(move |(name, kind)| {
        let model = kind.model.as_ref()?;
        let problem = library.check_model(model).err()?.within(format!("scatter kind {}", quoted(name)));
        Some(Defect::new(warning(problem), move || {
            let meant = near_miss(model, &library.models)?;
            first_that_works(map, [vec![setting(&["scatter", "kinds", name, "model"], meant.into())]], |_| {
                true
            })
        }))
    });
    props.chain(kinds)
}

/// Props of a fixed height that the ground has left, or has closed over.
pub fn misplaced(map: &Map) -> Vec<Defect<'_>> {
    let (bodies, mut relief) = (Body::all_on(map), Relief::new(map));
    let on_the_map = |position: Position| map.grid_spec().extent().distance(position) == 0.0;
    let mut faults = Vec::new();
    for body in bodies.iter().filter(|body| !body.is_grounded && on_the_map(body.origin.0)) {
        let (at, name) = (body.origin.0, body.name.clone());
        let under = body.outline.probes().filter(|&it| on_the_map(it)).chain([at]);
        let heights: Vec<f64> = under.map(|it| relief.height(it)).collect();
        let (lowest, highest) =
            heights.iter().fold((f64::MAX, f64::MIN), |(low, high), &it| (low.min(it), high.max(it)));
        let ground = relief.height(at);
        // A bridge, a jetty and a lid are meant to have nothing under them.
        let (column, row) = map.grid_spec().cells().nearest(at);
        let has_no_floor = relief.depth(at) > 0.0 || map.holes(TileIndex::holding(column, row))(column, row);
        let touches = |other: &Body| {
            other.name != body.name
                && other.outline.extent.grown(GAP).overlaps(body.outline.extent)
                && other.bottom < body.bottom
                && other.top + GAP >= body.bottom
        };
        let shows = body.top - lowest;
        let floats = body.bottom > highest + GAP && !has_no_floor && !bodies.iter().any(touches);
        let (code, state) = if floats {
            (
                "floating-prop",
                format!("floats {} above the ground", format_metres((body.bottom - ground) / 1000.0)),
            )
        } else if shows < SHOWING.0 * (body.top - body.bottom) && shows < SHOWING.1 {
            (
                "buried-prop",
                format!("is sunk {} into the ground", format_metres((ground - body.bottom) / 1000.0)),
            )
        } else {
            continue;
        };
        let detail = format!(
            "prop {} {state} at {}: move it, or give its position as [x, z] to make it follow the ground",
            quoted(&name),
            spot(at)
        );
        let body = body.clone();
        faults.push(Defect::new(Finding::warning(code, detail), move || {
            // Standing it on the ground under its middle would sink the ends of a long prop into a slope.
            let is_level = highest - ground <= SHOWING.0 * (body.top - body.bottom);
            let resting = (body.origin.1 - body.bottom + highest) / 1000.0;
            let edit = moving(&name, at, (floats && !is_level).then_some(resting));
            let may_be_a_bridge = floats && spans_a_gap(map, &body);
            first_that_works(map, (!may_be_a_bridge).then(|| vec![edit]), |_| true)
        }));
    }
    faults
}

/// Whether the ground on two opposite sides of a prop comes over halfway up to it.
fn spans_a_gap(map: &Map, body: &Body) -> bool {
    let (at, step) = (body.origin.0, map.grid_spec().points().step.max(WIDEST_SPAN / 100.0));
    let halfway_up = (map.height_at(at) + body.bottom) / 2.0;
    let has_bank = |degrees: f64| {
        let line = (1..=(WIDEST_SPAN / step).ceil() as u32)
            .map(|steps| Position { x: f64::from(steps) * step, z: 0.0 });
        line.map(|offset| map.height_at(at + Turn::by(degrees).apply(offset)))
            .any(|height| height > halfway_up)
    };
    [0.0, 45.0, 90.0, 135.0].into_iter().any(|degrees| has_bank(degrees) && has_bank(degrees + 180.0))
}

/// The edit that moves a prop to a position: at a height in metres, or else on the ground.
fn moving(name: &str, at: Position, height: Option<f64>) -> Value {
    let Spot { x, z } = at.spot();
    let position =
        [Some(x), height, Some(z)].into_iter().flatten().map(|it| json_number(to_the_millimetre(it)));
    json!({ "tool": "place", "props": [{ "name": name, "position": position.collect::<Value>() }] })
}
