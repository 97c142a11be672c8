//! Where every client's edit comes in: to its map's queue, or for the game's look, to materials.json.

use std::sync::Arc;

use serde_json::Value;
use spawnite_protocol::{
    Code, NoticeCode, Problem,
    edit::{Edit, EditAnswer, EditOptions, EditRequest, Material, Tool},
    surface::Model,
};
use spawnite_terrain::check_public_path;

use super::{Maps, Queue, Work, look::SharedMaterialsWork, pictures, work::Witness};
use crate::{
    history::undo::Undo,
    requests::Held,
    running::{self, compute},
};

impl Maps {
    /// Answers once the file holds the edit. `actor` stands unless the request names another.
    pub async fn edit(
        &self,
        queue: &Queue,
        request: EditRequest,
        actor: &str,
    ) -> Result<EditAnswer, Problem> {
        running::label(&request.options);
        let EditRequest { edits, options, picture } = self.with_game_files(request).await?;
        let witness = picture.as_ref().map(|_| Witness::default());
        let (is_dry_run, mut warnings) = (options.dry_run, Vec::new());
        for path in edits.iter().flat_map(textures_of) {
            // Any other path is refused by the tool itself, and is never looked for.
            if check_public_path(path).is_ok()
                && self.context.game.public().find(path.trim_start_matches('/'))?.is_none()
            {
                let message = format!("public/{path} does not exist yet: put the texture there");
                warnings.push(NoticeCode::MissingTexture.notice(message).names([path]));
            }
        }
        let mut answer = match &edits[..] {
            [Edit { tool: Tool::Material(tool), .. }] if tool.game => {
                if options.draft.is_some() {
                    return Err(Problem::invalid(
                        "a draft holds one map's edits, and materials.json is the game's: leave draft or game out",
                    ));
                }
                let by = options.actor.clone().unwrap_or_else(|| actor.into());
                let held = self.context.requests.held_by(&by, queue.name()).filter(|_| !options.dry_run);
                held.as_ref().map_or(Ok(()), Held::check_wanted)?;
                let (before, work) = (
                    queue.latest().await?.revision,
                    SharedMaterialsWork::Edit(Box::new(Material::clone(tool))),
                );
                let mut answer = self.change_shared_materials(queue, work, options, actor).await?;
                held.inspect(|held| queue.note_commit(held, &by, before, &mut answer));
                answer
            }
            _ => {
                queue.submit(Work::Edits(edits, running::progress(), witness.clone()), options, actor).await?
            }
        };
        answer.warnings.extend(warnings);
        if let Some((request, witness)) = picture.zip(witness) {
            let change = witness.lock().take();
            // The edit has landed, so it is answered whatever becomes of its picture.
            match pictures::of_edit(queue, &answer, change, is_dry_run, *request).await {
                Ok(picture) => answer.picture = Some(Box::new(picture)),
                Err(Problem { code: Code::Cancelled, .. }) => answer.warnings.push(
                    NoticeCode::NoPicture
                        .notice("there is no picture: the cancel came once the edit was done"),
                ),
                Err(problem) => answer
                    .warnings
                    .push(NoticeCode::NoPicture.notice(format!("there is no picture, because {problem}"))),
            }
        }
        Ok(answer)
    }

    /// Reads the models and the stamps that a request names, since tools read no files.
    pub async fn with_game_files(&self, mut request: EditRequest) -> Result<EditRequest, Problem> {
        if request.edits.iter().any(names_a_model) {
            self.refresh_models().await?;
        }
        if !request.edits.iter().any(|edit| matches!(edit.tool, Tool::Stamp(_))) {
            return Ok(request);
        }
        let game = self.context.game.clone();
        compute(move || game.load_stamps(&mut request.edits).map(|()| request)).await
    }

    /// Undoes or redoes, for the request that the actor holds if it names no commit and no other draft.
    pub async fn undo(
        &self,
        queue: &Queue,
        undo: Undo,
        options: EditOptions,
        actor: &str,
    ) -> Result<EditAnswer, Problem> {
        running::label(&options);
        let actor = options.actor.clone().unwrap_or_else(|| actor.into());
        match self.context.requests.held_by(&actor, queue.name()) {
            Some(held)
                if undo.revisions.is_none() && (options.draft.is_none() || options.draft == held.draft) =>
            {
                self.undo_for(held, queue, undo, options, &actor).await
            }
            _ => self.undo_in_history(queue, undo, options, &actor).await,
        }
    }

    /// Undoes or redoes, in whichever file the commits changed.
    pub(super) async fn undo_in_history(
        &self,
        queue: &Queue,
        undo: Undo,
        options: EditOptions,
        actor: &str,
    ) -> Result<EditAnswer, Problem> {
        let (asked, by) = (undo.clone(), options.actor.clone().unwrap_or_else(|| actor.into()));
        let is_of_shared_materials = queue.call(move |worker| {
            worker.refresh();
            worker.history.with(|db| asked.is_of_shared_materials(db, &worker.now.branch, &by))
        });
        if options.draft.is_none() && is_of_shared_materials.await? {
            return self
                .change_shared_materials(queue, SharedMaterialsWork::Undo(undo), options, actor)
                .await;
        }
        queue.submit(Work::Undo(undo), options, actor).await
    }

    pub async fn refresh_models(&self) -> Result<Vec<Model>, Problem> {
        let context = Arc::clone(&self.context);
        compute(move || context.asset_cache.refresh_models()).await
    }
}

fn names_a_model(edit: &Edit) -> bool {
    match &edit.tool {
        Tool::PlaceProps(tool) => tool.props.iter().any(|prop| !prop.contains_key("kind")),
        Tool::Fields(tool) => {
            tool.set.contains_key("props")
                || tool.set.get("scatter").is_some_and(|scatter| scatter.get("kinds").is_some())
        }
        _ => false,
    }
}

fn textures_of(edit: &Edit) -> Vec<&str> {
    let textures: Vec<&Value> = match &edit.tool {
        Tool::Material(tool) => tool.entry.get("texture").into_iter().collect(),
        Tool::Fields(tool) => {
            let entries = tool
                .set
                .get("materials")
                .and_then(Value::as_object)
                .into_iter()
                .flat_map(|entries| entries.values());
            entries.filter_map(|entry| entry.get("texture")).collect()
        }
        _ => Vec::new(),
    };
    textures.into_iter().filter_map(Value::as_str).collect()
}
