use spawnite_protocol::{
    Code, Problem, RemedyAction, Spot,
    edit::MakeEditable,
    map_file::{Family, Prop},
};

use super::{Canvas, Outcome};
use crate::{
    Engine, Map,
    document::{MapFields, is_in_order, spot_order},
    geometry::{Extent, Position},
    scatter::Plant,
};

/// A spot this many millimetres off still names its instance, so one rounded to the centimetre does.
const TOLERANCE: f64 = 10.0;
/// How far to look for the instance that may have been meant.
const SEARCH: f64 = 30_000.0;

pub fn make_editable(map: &Map, tool: &MakeEditable) -> Result<Outcome, Problem> {
    map.obstacle().map_or(Ok(()), Err)?;
    let family = Family::named(&tool.family)?;
    let plant = find(map, family, map.grid_spec().locate(tool.spot)?)?;
    let instance = map.instance(&plant);
    let mut numbered = (1_usize..).map(|number| format!("{}{number}", family.name()));
    let name = numbered.find(|name| !map.document.props.contains_key(name)).unwrap_or_default();

    let mut canvas = Canvas::new(map, Engine::default());
    let mut erased = map.erased_spots(family).to_vec();
    let is_before = |spot: &Spot| spot_order(spot, &instance.spot).is_lt();
    erased.insert(
        if is_in_order(&erased) { erased.partition_point(is_before) } else { erased.len() },
        instance.spot,
    );
    // A prop that follows the ground stands on it, so a sunk one is given its height.
    let is_sunk = map.evaluator.scatter.planting.kinds[usize::from(plant.kind)].sink != 0.0;
    let Spot { x, z } = instance.spot;
    let prop = Prop {
        kind: Some(instance.kind.clone()),
        position: Some(if is_sunk { vec![x, instance.y, z] } else { vec![x, z] }),
        yaw: Some(instance.yaw),
        pitch: instance.pitch,
        roll: instance.roll,
        scale: Some(spawnite_protocol::map_file::PropScale::Even(instance.scale)),
        ..Prop::default()
    };
    canvas.map = map
        .with_erased(family, &erased)?
        .edited(|edit| edit.set(MapFields::props().entry(&name), Some(prop)))?;
    let summary = format!("made the {} at {} the prop {name}", instance.kind, instance.spot);
    Ok(Outcome { names: vec![name], ..Outcome::new(canvas.change().normalized()?, summary) })
}

fn find(map: &Map, family: Family, position: Position) -> Result<Plant, Problem> {
    let cells = map.grid_spec().cells();
    let tiles = cells.within(Extent::at(position).grown(SEARCH.max(cells.step))).tiles();
    let distance = |plant: &Plant| (plant.position - position).length();
    let nearest = tiles
        .flat_map(|index| map.standing(index, &[family]))
        .min_by(|one, other| distance(one).total_cmp(&distance(other)));
    let unknown = |more: &str| {
        Problem::new(
            Code::UnknownInstance,
            format!("no {} stands at {}{more}", family.name(), position.spot()),
        )
    };
    match nearest {
        Some(plant) if distance(&plant) <= TOLERANCE => Ok(plant),
        Some(plant) => Err(unknown(&format!(": the nearest is at {}", plant.position.spot()))),
        None => Err(unknown("").remedy(
            RemedyAction::ListScatter,
            "none stands near it either, so list the scatter to see what does",
        )),
    }
}
