//! The reads that list things: materials, scatter, props, heights and fields.

use rayon::prelude::*;
use spawnite_protocol::{
    Problem, Spot, limits,
    map_file::Family,
    surface::{FieldsAnswer, Heights, Material, MaterialList, PropList, ScatterList, Source},
    wording::number,
};

use crate::{Map, Millimetres, geometry::Extent, grid::TileIndex, progress::Steps, scatter::Plant};

pub fn materials(map: &Map, source: Source) -> MaterialList {
    MaterialList {
        source,
        set: map.evaluator.library.shared_materials.set,
        materials: resolved_materials(map),
    }
}

pub(super) fn resolved_materials(map: &Map) -> Vec<Material> {
    let used = map.materials_in_use();
    map.evaluator
        .catalogue
        .iter()
        .map(|(id, material)| Material { in_use: used.contains(&id), ..material.clone() })
        .collect()
}

/// The game's own textures that a map's materials name, as a material's name and a path under the
/// public folder.
pub fn textures(map: &Map) -> impl Iterator<Item = (&str, &str)> {
    map.evaluator.catalogue.iter().flat_map(|(_, it)| it.textures().into_iter().map(|path| (&*it.name, path)))
}

/// What stands in a rectangle, edges included, north first.
pub fn scatter(
    map: &Map,
    families: &[Family],
    rect: Option<[Spot; 2]>,
    source: Source,
) -> Result<ScatterList, Problem> {
    let (extent, cells) = (extent_of(map, rect)?, map.grid_spec().cells());
    let within = cells.within(extent.grown(cells.step));
    within.check_cost("this list", "give a smaller rect")?;
    let tiles: Vec<TileIndex> = within.tiles().collect();
    let mut plants: Vec<Plant> = Vec::new();
    // A few tiles at a time, so that a list far over the limit is refused before it is all made.
    let steps = Steps::new(tiles.len().div_ceil(32));
    for some in tiles.chunks(32) {
        steps.advance();
        let standing = some.par_iter().flat_map_iter(|&index| map.standing(index, families));
        plants.par_extend(standing.filter(|plant| extent.distance(plant.position) == 0.0));
        if plants.len() > limits::INSTANCES {
            return Err(Problem::limit(format!(
                "over {} instances stand there: give a smaller rect, or one family",
                limits::INSTANCES
            )));
        }
    }
    plants.sort_by(|one, other| {
        one.position.z.total_cmp(&other.position.z).then(one.position.x.total_cmp(&other.position.x))
    });
    Ok(ScatterList { source, instances: plants.iter().map(|plant| map.instance(plant)).collect() })
}

pub fn props(map: &Map, source: Source) -> PropList {
    PropList {
        source,
        props: map.listed_props().collect(),
        models: map.evaluator.library.models.clone(),
        kinds: map.prop_kinds(),
    }
}

/// The heights of the points in a rectangle, edges included.
pub fn heights(map: &Map, rect: Option<[Spot; 2]>, source: Source) -> Result<Heights, Problem> {
    let (spec, points) = (map.grid_spec(), map.grid_spec().points());
    let rect = points.within(extent_of(map, rect)?);
    if rect.is_empty() {
        return Err(Problem::invalid(format!(
            "the rect holds none of the map's points, which are {} m apart: widen it",
            number(spec.cell())
        )));
    }
    if rect.area() > limits::HEIGHTS_READ {
        let (asked, most) = (rect.area(), limits::HEIGHTS_READ);
        return Err(Problem::limit(format!(
            "the rect holds {asked} points, over the limit of {most}: give a smaller one{}",
            if spec.cell_count().whole().is_too_much() { "" } else { ", or export r32" }
        )));
    }
    let heights = map
        .heights(rect)
        .chunks(rect.width())
        .map(|row| row.iter().map(|&height| Millimetres(height).metres()).collect())
        .collect();
    Ok(Heights { source, origin: points.extent_of(rect).min.spot(), cell: spec.cell(), heights })
}

pub fn fields(map: &Map, source: Source) -> FieldsAnswer {
    let own = map.json().members().filter(|(key, _)| *key != "terrain");
    FieldsAnswer { source, fields: own.map(|(key, value)| (key.into(), value.to_value())).collect() }
}

/// A rectangle that is at least partly on the map, or the whole map.
fn extent_of(map: &Map, rect: Option<[Spot; 2]>) -> Result<Extent, Problem> {
    map.grid_mismatch().map_or(Ok(()), Err)?;
    let Some([one, other]) = rect else { return Ok(map.grid_spec().extent()) };
    let extent = Extent::at(one.into()).including(other.into());
    if extent.overlaps(map.grid_spec().extent()) {
        Ok(extent)
    } else {
        Err(map.grid_spec().outside(&format!("the rect from {one} to {other}")))
    }
}
