//! Checks that no map or draft still needs a material that is leaving materials.json.

use std::sync::Arc;

use spawnite_protocol::{Code, Problem, edit::OnBaseMove};
use spawnite_terrain::{Library, Progress};

use super::{GameContext, Maps, Snapshot};
use crate::{
    disk::{Stamp, read_map},
    game::MapName,
    running::compute,
};

impl Maps {
    pub(super) async fn check_maps_still_load(
        &self,
        library: &Arc<Library>,
        progress: &Progress,
    ) -> Result<(), Problem> {
        let loses_any = !library.keeps_materials_of(&self.context.asset_cache.current().library);
        let names = self.names();
        for (number, name) in names.iter().cloned().enumerate() {
            progress.report(number as f32 / names.len() as f32);
            // Only an open map shows its drafts.
            let queue = match loses_any {
                true => self.find(name.as_ref()).ok(),
                false => self.queues.get(&name).map(|queue| Arc::clone(&queue)),
            };
            let now = match queue {
                Some(queue) => Some(queue.latest().await?),
                None => None,
            };
            let (context, library) = (Arc::clone(&self.context), Arc::clone(library));
            compute(move || check_map(&context, &name, now.as_deref(), &library)).await?;
        }
        Ok(())
    }
}

fn check_map(
    GameContext { game, asset_cache, .. }: &GameContext,
    name: &MapName,
    now: Option<&Snapshot>,
    library: &Arc<Library>,
) -> Result<(), Problem> {
    let path = game.map_path(name);
    // A map that is busy with a long edit has not yet seen a change to its file.
    let current = now.filter(|now| {
        Stamp::at(&path).is_ok_and(|stamp| stamp == now.file_state.stamp)
            && now.folder_state.still_holds(&game.regions_folder(name))
    });
    let file = current.and_then(|now| now.writable().ok().cloned()).or_else(|| {
        let before = Arc::new(asset_cache.current().library.without_images());
        read_map(&path, &before)
    });
    let Some(file) = file else { return Ok(()) };
    let map =
        file.map().with_library(library).map_err(|problem| in_use(&format!("the map {name}"), &problem))?;
    // A draft keeps the entries of the materials that it paints with, but not of those that its rules name.
    for view in now.iter().flat_map(|now| now.drafts.iter()) {
        let apply_to = |map| view.apply_to(map, OnBaseMove::MoveWithGround);
        if let Err(problem) = apply_to(&map)
            && apply_to(file.map()).is_ok()
        {
            return Err(in_use(&format!("the draft {} of the map {name}", view.draft.state.name), &problem));
        }
    }
    Ok(())
}

pub fn in_use(user: &str, problem: &Problem) -> Problem {
    Problem::new(
        Code::MaterialInUse,
        format!("{user} would no longer load, so change it first. There, {problem}"),
    )
}
