//! The maps that rows work on, and the check that two sides left the same ground.

use std::{fs, path::Path};

use serde_json::{Value, json};
use spawnite_protocol::{
    Revision,
    edit::{Edit, EditRequest},
    maps::NewMap,
};
use spawnite_terrain::{Engine, Map, MapFile, Point};

use super::Result;

/// An unedited map of 1 m cells, with hills of some wavelength in metres.
pub fn hilly(cells: usize, wavelength: f64) -> Result<MapFile> {
    let hills = json!({ "amplitude": 18, "wavelength": wavelength, "detail": 0.4 });
    fresh(json!({ "size": cells, "hills": hills }))
}

pub fn fresh(mut request: Value) -> Result<MapFile> {
    request["name"] = "map".into();
    Ok(MapFile::fresh(&NewMap::read(serde_json::from_value(request)?)?, &Default::default())?)
}

pub fn untouched(cells: usize) -> Result<MapFile> {
    hilly(cells, 110.0)
}

/// Half flattened, which gives every point an offset of its own. It stays one file, however large.
pub fn fully_edited(cells: usize) -> Result<MapFile> {
    let file = untouched(cells)?;
    let flatten = edit(json!({ "tool": "flatten", "all": true, "level": 2, "strength": 0.5 }))?;
    let outcome = spawnite_terrain::run(file.map(), &[flatten], Engine::default())?;
    Ok(file.rewritten(outcome.change.after(), Revision(1))?.in_one_file(cells > 1024)?)
}

pub fn edit(request: Value) -> Result<Edit> {
    Ok(EditRequest::read(serde_json::from_value(request)?)?.edits.remove(0))
}

pub fn bytes(file: &MapFile) -> Vec<u8> {
    file.pieces().concat()
}

pub fn read(path: &Path) -> Result<MapFile> {
    Ok(MapFile::parse("map.json", &fs::read(path)?, &Default::default(), None)?)
}

/// Millimetres, north row first.
pub fn heights(map: &Map) -> Vec<i32> {
    let side = map.grid_spec().cell_count().columns + 1;
    let points = (0..side * side).map(|index| Point { column: index % side, row: index / side });
    points.filter_map(|point| Some(map.height(point)?.0)).collect()
}

/// Each point's offset in metres, north row first. None where it is untouched.
pub fn offsets(map: &Map) -> Vec<Option<f64>> {
    let side = map.grid_spec().cell_count().columns + 1;
    let offset = |index| Some(map.offset(Point { column: index % side, row: index / side })?.metres());
    (0..side * side).map(offset).collect()
}

/// Fails unless both sides edited the same points, to offsets within `tolerance` metres.
pub fn check_agreement(ours: &[Option<f64>], theirs: &[Option<f64>], tolerance: f64) -> Result<()> {
    if ours.len() != theirs.len() || ours.iter().all(Option::is_none) {
        return Err("the two sides did not both edit a map of one size".into());
    }
    let agree = |pair: (&Option<f64>, &Option<f64>)| match pair {
        (Some(ours), Some(theirs)) => (ours - theirs).abs() <= tolerance,
        (ours, theirs) => ours == theirs,
    };
    let Some(point) = ours.iter().zip(theirs).position(|pair| !agree(pair)) else { return Ok(()) };
    let (ours, theirs) = (ours[point], theirs[point]);
    Err(format!("the two sides did different work: point {point} is {ours:?} against {theirs:?}").into())
}
