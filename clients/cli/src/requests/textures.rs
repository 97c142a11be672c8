//! Making a material of a texture set.

use std::{
    fs,
    path::{Path, PathBuf},
};

use serde_json::json;
use spawnite_protocol::{
    exchange::{TextureImportAnswer, TextureImportOptions},
    fields::{Field, fields_of},
    json::Object,
    wording::quoted,
};

use super::{Report, answered, any_map, choose_map, exchange::with_query, map_path, upload::Form};
use crate::{
    daemon::{Connection, Daemon, Reply},
    failure::Outcome,
    local_file::io_failure,
};

/// What [`import`] takes beside the options of any edit.
pub fn fields() -> Vec<Field> {
    fields_of::<TextureImportOptions>().into_iter().filter(|field| field.name != "name").collect()
}

/// Each file, and for a folder those in it and in its `textures`, which is where Poly Haven's zip unpacks them.
pub fn files_in(paths: &[PathBuf]) -> Outcome<Vec<PathBuf>> {
    let listed = |folder: &Path| -> Outcome<Vec<PathBuf>> {
        let entries = fs::read_dir(folder).map_err(|error| io_failure(folder, &error))?;
        let shown = entries.flatten().filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
        let mut files: Vec<_> = shown.map(|entry| entry.path()).filter(|path| path.is_file()).collect();
        files.sort();
        Ok(files)
    };
    let mut files = Vec::new();
    for path in paths {
        files.extend((!path.is_dir()).then(|| path.clone()));
        for folder in [path.clone(), path.join("textures")].iter().filter(|folder| folder.is_dir()) {
            files.extend(listed(folder)?);
        }
    }
    Ok(files)
}

/// `named` and `argument` are as [`choose_map`] takes them.
pub fn import(
    daemon: &Daemon,
    named: Option<&str>,
    argument: &str,
    files: &[PathBuf],
    options: Object,
) -> Outcome<Report> {
    let [is_dry, shared] = ["dryRun", "game"].map(|field| options.get(field) == Some(&json!(true)));
    let map = match shared && named.is_none() {
        true => any_map(&daemon.connection)?,
        false => choose_map(&daemon.connection, named, argument)?,
    };
    let game = daemon.local_game();
    let send = |connection: &Connection, options: Object| {
        let mut form = Form::new(files, game.as_deref())?;
        connection.upload(&with_query(map_path(&map, "/textures"), &options), &form.content_type(), &mut form)
    };
    let Reply::<TextureImportAnswer> { value, json } = daemon.write_by(options, send)?;
    let mut report = answered(Reply { value: value.edit, json }, is_dry, shared.then_some("materials.json"));
    for texture in value.materials.iter().flat_map(|material| &material.textures) {
        let (source, width, height) = (quoted(&texture.source), texture.width, texture.height);
        report.text += &format!("\n  public/{}, {width} × {height}, from {source}", texture.path);
    }
    Ok(report)
}
