//! Adding a model to the game.

use std::{
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
};

use serde_json::json;
use spawnite_protocol::{
    exchange::{AddedModels, MODEL_SIDE_EXTENSIONS},
    json::Object,
};
use spawnite_terrain::models::{Gltf, MOST_BYTES};

use super::{Report, exchange::with_query, upload::Form};
use crate::{
    daemon::{Daemon, Reply},
    failure::Outcome,
};

/// The files that a model names and that are there, each with the name that it knows it by. What is wrong with
/// the model is left for the daemon to say.
pub fn side_files(model: &Path) -> Vec<(String, PathBuf)> {
    let mut bytes = Vec::new();
    if fs::metadata(model).is_ok_and(|it| it.is_file()) {
        let _ = File::open(model).and_then(|file| file.take(MOST_BYTES as u64).read_to_end(&mut bytes));
    }
    let mut names: Vec<String> =
        Gltf::parse(&bytes).iter().flat_map(Gltf::side_files).map(|it| it.path).collect();
    names.sort();
    names.dedup();
    // A stranger's model must not bring just any file of this machine into the game.
    let may_be_sent = |path: &Path| {
        let extension = path.extension().unwrap_or_default();
        path.is_relative() && MODEL_SIDE_EXTENSIONS.iter().any(|it| extension.eq_ignore_ascii_case(it))
    };
    let beside = names.into_iter().filter(|name| may_be_sent(name.as_ref())).map(|name| {
        let path = model.parent().unwrap_or(model).join(&name);
        (name, path)
    });
    beside.filter(|(_, path)| path.is_file()).collect()
}

pub fn add(
    daemon: &Daemon,
    model: &Path,
    side_files: Vec<(String, PathBuf)>,
    name: Option<&str>,
) -> Outcome<Report> {
    let own = (model.file_name().unwrap_or_default().to_string_lossy().into(), model.into());
    let mut form = Form::of_named([own].into_iter().chain(side_files), daemon.local_game().as_deref())?;
    let options = Object::from_iter(name.map(|name| ("name".into(), json!(name))));
    let Reply::<AddedModels> { value, json } =
        daemon.connection.upload(&with_query("/models".into(), &options), &form.content_type(), &mut form)?;
    Ok(Report::new(value.text, json))
}
