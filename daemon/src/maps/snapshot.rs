use spawnite_protocol::{Code, Problem, Revision, maps::MapEntry};
use spawnite_terrain::{Map, MapFile};

use super::deltas::DeltaLog;
use crate::{disk::Sighting, game::MapName};

/// A map as readers see it. Only the map's queue makes these.
#[derive(Clone)]
pub struct Snapshot {
    pub name: MapName,
    pub revision: Revision,
    /// The last good state. None if the file has never loaded.
    pub file: Option<MapFile>,
    pub built_in: bool,
    /// Set while the file is broken or missing.
    pub file_problem: Option<Problem>,
    pub sighting: Sighting,
    pub deltas: DeltaLog,
}

impl Snapshot {
    /// The last good state, for a read.
    pub fn readable(&self) -> Result<&MapFile, Problem> {
        let unknown =
            || Problem::new(Code::UnknownMap, format!("there is no map {}: add it first", self.name));
        self.file.as_ref().ok_or_else(|| self.file_problem.clone().unwrap_or_else(unknown))
    }

    /// The state that the file holds, for an edit.
    pub fn writable(&self) -> Result<&MapFile, Problem> {
        self.file_problem.clone().map_or_else(|| self.readable(), Err)
    }

    pub fn map(&self) -> Option<&Map> {
        self.file.as_ref().map(MapFile::map)
    }

    /// Why the ground cannot be edited now.
    pub fn obstacle(&self) -> Option<Problem> {
        self.file_problem.clone().or_else(|| self.map()?.obstacle())
    }

    /// What a reader must know about this state.
    pub fn warnings(&self) -> Vec<String> {
        self.file_problem
            .iter()
            .map(|problem| format!("this is the map as it last loaded. {problem}"))
            .collect()
    }

    pub fn entry(&self) -> MapEntry {
        let frame = self.map().map(Map::frame);
        MapEntry {
            name: self.name.to_string(),
            revision: self.revision,
            size: frame.map(|frame| frame.size()),
            cell: frame.map(|frame| frame.cell()),
            built_in: self.built_in,
            problem: self.file_problem.clone(),
        }
    }
}
