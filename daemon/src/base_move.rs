//! Fitting a map's edits to a base or a grid that changed under them, as part of an undo or a save.

use spawnite_protocol::{
    Problem,
    edit::{Edit, KeepHeights, MoveWithGround, OnBaseMove, Resample, Tool},
};
use spawnite_terrain::{Change, Engine, Map};

pub fn resample(map: &Map) -> Result<Change, Problem> {
    run(map, Tool::Resample(Resample {}))
}

pub fn resolve(map: &Map, choice: OnBaseMove) -> Result<Change, Problem> {
    match choice {
        OnBaseMove::KeepHeights => run(map, Tool::KeepHeights(KeepHeights {})),
        OnBaseMove::MoveWithGround => run(map, Tool::MoveWithGround(MoveWithGround {})),
    }
}

fn run(map: &Map, tool: Tool) -> Result<Change, Problem> {
    Ok(spawnite_terrain::run(map, &[Edit { tool, place: None, layer: None }], Engine::default())?.change)
}
