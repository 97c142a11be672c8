//! Renaming and deleting a map. Both move its file, as the last job of its queue.

use std::{fs, io, sync::Arc};

use spawnite_protocol::{
    Code, NoticeCode, Problem, RemedyAction, Revision,
    discovery::STATE_FOLDER,
    drafts::{Draft, Footprint},
    maps::{Deleted, MapEntry},
};
use spawnite_system::held;
use spawnite_terrain::MapFile;

use super::{
    GameContext, Maps, Queue,
    moving::{bin, folder_for, name_in_bin, rename},
    worker::{MapWorker, map_exists},
};
use crate::{
    disk::{Identity, WriteError, write_problem},
    game::MapName,
    history::{self, RevisionFile},
    running::compute,
};

/// Where a map's file goes.
#[derive(Clone)]
pub enum CloseReason {
    Renamed(MapName),
    /// To this file in the state folder's bin.
    Binned(String),
}

impl Maps {
    pub async fn rename(&self, queue: &Arc<Queue>, new_name: &str) -> Result<MapEntry, Problem> {
        let (old, new) = (queue.latest().await?.name.clone(), MapName::portable(new_name)?);
        if new != old {
            self.check_name_is_free(&new, Some(&old))?;
            // A built-in or a vanished map of that name gives way.
            if let Some(other) = self.find(new.as_ref()).ok().filter(|other| !Arc::ptr_eq(other, queue))
                && let Some(draft) = other.read().await?.unsaved_drafts(&other.presence).first()
            {
                let detail = format!(
                    "{new} has unsaved work in the draft {}: save or discard that, or choose another name",
                    draft.name
                );
                return Err(Problem::new(Code::MapExists, detail));
            }
            if let Some((_, other)) = self.queues.remove(&new) {
                compute(move || {
                    other.stop();
                    Ok(())
                })
                .await?;
            }
            self.wait_until_closed(&new);
            self.retire(queue, &old, CloseReason::Renamed(new.clone())).await?;
        }
        Ok(self.open(&new)?.read_from_disk().await?.entry())
    }

    pub async fn delete(&self, queue: &Arc<Queue>) -> Result<Deleted, Problem> {
        let name = queue.latest().await?.name.clone();
        let file = name_in_bin(&name);
        self.retire(queue, &name, CloseReason::Binned(file.clone())).await?;
        let last = queue.loaded().map(|last| last.unsaved_drafts(&queue.presence)).unwrap_or_default();
        let warn = |Draft { name, actor, unsaved, .. }| {
            let work = unsaved.map(|it: Footprint| it.text).unwrap_or_default();
            let message = format!(
                "{actor} has unsaved work in the draft {name}: {work}. It comes back if the map is restored"
            );
            NoticeCode::UnsavedWork.notice(message).names([name]).actor(&actor)
        };
        let warnings = last.into_iter().map(warn).collect();
        let folder = format!("{STATE_FOLDER}/bin/{}", folder_for(&file));
        let regions = self.context.game.root().join(&folder).is_dir().then_some(folder);
        Ok(Deleted { map: name.to_string(), bin: format!("{STATE_FOLDER}/bin/{file}"), regions, warnings })
    }

    async fn retire(
        &self,
        queue: &Arc<Queue>,
        name: &MapName,
        close_reason: CloseReason,
    ) -> Result<(), Problem> {
        queue.retire(close_reason).await?;
        self.queues.remove_if(name, |_, held| Arc::ptr_eq(held, queue));
        Ok(())
    }
}

/// Runs on the map's own thread, after every edit that was queued before it.
pub fn move_file(worker: &mut MapWorker, close_reason: CloseReason) -> Result<(), Problem> {
    worker.wait_for_git();
    worker.refresh();
    let (now, shared) = (&worker.now.clone(), Arc::clone(&worker.context));
    let GameContext { game, drafts, .. } = &*shared;
    if now.built_in {
        let name = &now.name;
        let problem = Problem::invalid(format!("{name} is built in, and the game has no file of it"));
        return Err(problem.remedy_for(
            RemedyAction::CopyMap,
            name.as_ref(),
            "add a map that is a copy of it",
        ));
    }
    let leaving: Vec<i64> = match &close_reason {
        CloseReason::Renamed(name) => {
            drafts.give_up_name(name.as_ref(), &now.branch)?;
            drafts.expect_rename(now.name.as_ref(), name.as_ref())?
        }
        // A parked draft's own branch still has the map.
        CloseReason::Binned(_) => now.drafts.on_branch(&now.branch).map(|view| view.draft.id).collect(),
    };
    let from = game.map_path(&now.name);
    let moved = worker.context.lock.hold().map_err(io::Error::from).and_then(|()| match &close_reason {
        CloseReason::Renamed(name) => rename(game, &now.name, name),
        CloseReason::Binned(file) => bin(worker, &from, game.state_folder().join("bin").join(file)),
    });
    match (moved, &close_reason) {
        (Err(error), CloseReason::Renamed(name)) if error.kind() == io::ErrorKind::AlreadyExists => {
            return Err(map_exists(name.as_ref()));
        }
        (Err(_), _) if now.file_state.stamp.is_none() => {
            return Err(now
                .file_problem
                .clone()
                .unwrap_or_else(|| Problem::new(Code::UnknownMap, format!("there is no map {}", now.name))));
        }
        (Err(error), _) => {
            return Err(write_problem(&worker.shown_path(), WriteError::Failed(error)));
        }
        (Ok(()), _) => {}
    }
    let followed = match &close_reason {
        CloseReason::Renamed(name) => {
            let adopted = displace_history(worker, name);
            carry_revision(worker, &RevisionFile::of(game, name), adopted);
            drafts.follow_rename(&leaving, name.as_ref(), &now.branch)
        }
        CloseReason::Binned(file) => {
            drafts.bin(&leaving, now.name.as_ref(), file, now.file.as_ref().map(MapFile::fingerprint))
        }
    };
    followed.unwrap_or_else(|problem| tracing::warn!("{problem}"));
    let folder = match &close_reason {
        CloseReason::Renamed(name) => history::folder_of(game, name),
        CloseReason::Binned(file) => game.state_folder().join("bin").join(format!("{file}.history")),
    };
    if let Err(error) = worker.history.move_to(&folder) {
        tracing::warn!("the history of {} could not follow it: {error}", worker.now.name);
    }
    let new_name = if let CloseReason::Renamed(name) = &close_reason { Some(name.as_ref()) } else { None };
    worker.context.requests.follow_map(worker.now.name.as_ref(), new_name);
    worker.close(close_reason);
    Ok(())
}

/// Moves the history that a name already has to the bin. Its commits from other git branches join the
/// map's own, and this gives the last one's revision.
fn displace_history(worker: &mut MapWorker, name: &MapName) -> Option<Revision> {
    let game = &worker.context.game;
    let (theirs, bin) = (history::folder_of(game, name), game.state_folder().join("bin"));
    Identity::at(&theirs)
        .filter(|it| Some(*it) != Identity::at(&history::folder_of(game, &worker.now.name)))?;
    let binned = bin.join(format!("{}.history", name_in_bin(name)));
    let moved = fs::create_dir_all(bin).and_then(|()| held::rename(&theirs, &binned));
    moved.inspect_err(|error| tracing::warn!("the history of {name} could not be moved: {error}")).ok()?;
    let adopted = worker.history.adopt_parked(&binned, worker.now.revision, &worker.now.branch);
    adopted.inspect_err(|problem| tracing::warn!("{problem}")).ok()?
}

/// The map keeps its revision under the new name, unless that name has had a later one.
fn carry_revision(worker: &MapWorker, revision_file: &RevisionFile, adopted: Option<Revision>) {
    let (own, served) = (worker.now.revision, revision_file.read().map(|last| last.revision));
    let revision = match adopted {
        Some(last) => Some(last.max(served.unwrap_or(last)).next()),
        None => served.is_none_or(|served| served < own).then_some(own),
    };
    if let Some((file, revision)) = worker.now.file.as_ref().zip(revision) {
        let _ = revision_file.write(revision, file.fingerprint());
    }
}
