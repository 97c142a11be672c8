//! What surrounds an edit's commit: reading the game's files that it names, and drawing its picture.

use std::sync::Arc;

use serde_json::Value;
use spawnite_protocol::{
    Code, NoticeCode, Problem,
    edit::{Edit, EditRequest, Tool},
    map_file::TEXTURE_FIELDS,
    surface::Model,
};
use spawnite_terrain::check_public_path;

use super::{Maps, Queue, Work, commit::Written, pictures};
use crate::running::{self, compute};

impl Maps {
    /// Answers once the file holds the edit. `actor` stands unless the request names another.
    pub async fn edit(&self, queue: &Queue, request: EditRequest, actor: &str) -> Result<Written, Problem> {
        running::label(&request.options);
        let EditRequest { edits, options, picture } = self.with_game_files(request).await?;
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
        let work = Work::Edits(edits, running::progress());
        let Written { mut answer, change } = self.write(queue, work, options, actor).await?;
        answer.warnings.extend(warnings);
        if let Some(request) = picture {
            // The edit has landed, so it is answered whatever becomes of its picture.
            match pictures::of_edit(queue, &answer, change.clone(), is_dry_run, *request).await {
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
        Ok(Written { answer, change })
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

    pub async fn refresh_models(&self) -> Result<Vec<Model>, Problem> {
        let context = Arc::clone(&self.context);
        compute(move || context.asset_cache.refresh_models()).await
    }
}

fn names_a_model(edit: &Edit) -> bool {
    match &edit.tool {
        Tool::PlaceProps(tool) => tool.props.iter().any(|prop| !prop.contains_key("kind")),
        Tool::Line(tool) => tool.model.is_some(),
        Tool::EditFeature(tool) => tool.set.as_ref().is_some_and(|set| set.contains_key("model")),
        Tool::Paste(_) => true,
        Tool::Fields(tool) => {
            tool.set.contains_key("props")
                || tool.set.contains_key("features")
                || tool.set.get("scatter").is_some_and(|scatter| scatter.get("kinds").is_some())
        }
        _ => false,
    }
}

fn textures_of(edit: &Edit) -> Vec<&str> {
    let textures: Vec<&Value> = match &edit.tool {
        Tool::Material(tool) => TEXTURE_FIELDS.iter().filter_map(|field| tool.entry.get(*field)).collect(),
        Tool::Fields(tool) => {
            let entries = tool
                .set
                .get("materials")
                .and_then(Value::as_object)
                .into_iter()
                .flat_map(|entries| entries.values());
            entries.flat_map(|entry| TEXTURE_FIELDS.iter().filter_map(|field| entry.get(field))).collect()
        }
        _ => Vec::new(),
    };
    let mut paths: Vec<&str> = textures.into_iter().filter_map(Value::as_str).collect();
    // A packed map is named twice running.
    paths.dedup();
    paths
}
