//! What a build says of the game's models. Their own files stay where they are, under `public/`.

use std::collections::BTreeSet;

use spawnite_protocol::{Notice, NoticeCode, Problem, surface::Model};
use spawnite_terrain::{Map, ModelSource};
use xxhash_rust::xxh3::xxh3_128;

use super::folder::Folder;
use crate::game::ModelSet;

/// The models that some maps use.
#[derive(Default)]
pub struct UsedModels {
    /// With nothing that differs between two checkouts.
    pub models: Vec<Model>,
    /// The files that their shapes come from, from the game's folder.
    pub sources: Vec<String>,
    pub warnings: Vec<Notice>,
}

impl UsedModels {
    /// Also writes the triangles of those that are solid.
    pub fn publish(maps: &[&Map], set: &ModelSet, folder: &Folder) -> Result<Self, Problem> {
        let [names, solid] = [Map::models_in_use, Map::solid_models]
            .map(|of| BTreeSet::from_iter(maps.iter().flat_map(|map| of(map))));
        let mut used = Self::default();
        for (model, file) in names.iter().filter_map(|name| set.examined(name).zip(set.file(name))) {
            let (name, facts, mut triangles) = (&model.name, file.facts(), None);
            used.warnings
                .extend(set.problem(name).map(|it| NoticeCode::BrokenModel.notice(it).names([name])));
            if facts.bounds.is_some() {
                used.sources.extend(facts.sources.iter().map(|path| format!("public/{path}")));
            }
            if facts.bounds.is_some() && solid.contains(name) {
                let bytes = set.triangles(name)?;
                folder.keep(triangles.insert(format!("{:032x}.bin", xxh3_128(&bytes))), &bytes)?;
            }
            used.models.push(Model { version: None, problem: None, triangles, ..model });
        }
        Ok(used)
    }
}
