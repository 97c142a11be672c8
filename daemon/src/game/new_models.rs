//! Adding models to the game, under `public/models`. No file is ever replaced.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::Path,
};

use parking_lot::Mutex;
use spawnite_protocol::{
    Problem,
    exchange::AddedModels,
    surface::Model,
    wording::{count, list, quoted},
};
use spawnite_system::{
    names::{are_namesakes, suits_windows},
    sync,
};
use spawnite_terrain::{InputFile, Library, models::Upload};

use super::{AssetCache, Game, models::Models, read_if_there};
use crate::disk::{write_problem, write_whole};

const FOLDER: &str = "models";

/// Two at once could choose one name, or each lose the other's line of the manifest.
static TURN: Mutex<()> = Mutex::new(());

impl Game {
    /// Each model is read before any is written, so a broken one adds nothing.
    pub fn add_models(
        &self,
        assets: &AssetCache,
        files: Vec<InputFile>,
        name: Option<&str>,
    ) -> Result<AddedModels, Problem> {
        let _turn = TURN.lock();
        let (mut names, mut written, mut sentences) = (Vec::new(), Vec::new(), Vec::new());
        for upload in Upload::all_in(files, name)? {
            let listed = assets.refresh_models()?;
            if let Some(held) = listed.iter().find(|model| self.holds(model, &upload)) {
                sentences.push(format!("the game has {} already", quoted(&held.name)));
                names.push(held.name.clone());
                continue;
            }
            let name = self.free_name(&upload, &listed);
            let files = upload.files_as(&name);
            let paths: Vec<String> = files.iter().map(|(path, _)| format!("{FOLDER}/{path}")).collect();
            let manifest = read_if_there(&Models::manifest_path(self))?;
            let manifest =
                manifest.map(|bytes| Library::with_manifest_entry(&bytes, &name, &paths[0])).transpose()?;
            self.write_model(&files, manifest.as_deref())?;
            let beside = if paths.len() > 1 {
                format!(", with {}", count(paths.len() - 1, "side file"))
            } else {
                String::new()
            };
            sentences.push(format!("added {} as public/{}{beside}", quoted(&name), paths[0]));
            written.extend(paths.iter().map(|path| format!("public/{path}")));
            written.extend(
                manifest.map(|_| format!("src/{}", Library::MODELS_FILE)).filter(|it| !written.contains(it)),
            );
            names.push(name);
        }
        let set = assets.refreshed_model_set()?;
        let models = names.iter().filter_map(|name| set.examined(name)).collect();
        Ok(AddedModels { models, written, text: list(&sentences, "and") })
    }

    /// Whether a model is what adding these files under this name made before.
    fn holds(&self, model: &Model, upload: &Upload) -> bool {
        let number = model.name.strip_prefix(&upload.name).map(|rest| rest.strip_prefix('-').unwrap_or(rest));
        let is_there = |(path, bytes): &(String, &[u8])| {
            let real = self.public().find(&format!("{FOLDER}/{path}")).ok().flatten();
            let real = real.filter(|real| fs::metadata(real).is_ok_and(|it| it.len() == bytes.len() as u64));
            real.is_some_and(|real| fs::read(real).is_ok_and(|held| held == *bytes))
        };
        number.is_some_and(|it| it.bytes().all(|byte| byte.is_ascii_digit())) && {
            let files = upload.files_as(&model.name);
            model.path == format!("{FOLDER}/{}", files[0].0) && files.iter().all(is_there)
        }
    }

    /// A file's name counts as taken too, since two that share one are both named by their paths.
    fn free_name(&self, upload: &Upload, listed: &[Model]) -> String {
        let stem = |path: &Path| Some(path.file_stem()?.to_string_lossy().into_owned());
        let entries = fs::read_dir(self.public().0.join(FOLDER)).into_iter().flatten().flatten();
        let mut taken: Vec<String> = entries.filter_map(|entry| stem(&entry.path())).collect();
        taken.extend(listed.iter().flat_map(|it| [Some(it.name.clone()), stem(it.path.as_ref())]).flatten());
        let numbered = (2_usize..).map(|number| format!("{}-{number}", upload.name));
        let mut names = std::iter::once(upload.name.clone()).chain(numbered);
        names
            .find(|name| suits_windows(name) && !taken.iter().any(|it| are_namesakes(it, name)))
            .unwrap_or_default()
    }

    /// All of the files or none. The first is the model's own, and the rest are in its folder.
    fn write_model(&self, files: &[(String, &[u8])], manifest: Option<&[u8]>) -> Result<(), Problem> {
        let refusal =
            |error: io::Error| write_problem(&format!("public/{FOLDER}/{}", files[0].0), error.into());
        let folder = self.public().0.join(FOLDER);
        let folder = fs::create_dir_all(&folder).and_then(|()| folder.canonicalize()).map_err(refusal)?;
        if !folder.starts_with(self.public().0.canonicalize().map_err(refusal)?) {
            return Err(Problem::invalid(format!(
                "public/{FOLDER} leads out of the game's public folder: make it a folder, and not a link"
            )));
        }
        // Making either fails if anything has that name, so what is taken back is only ever this call's.
        let own_folder = files[0].0.split_once('/').map(|(name, _)| folder.join(name));
        match &own_folder {
            Some(own) => fs::create_dir(own).map_err(refusal)?,
            None => drop(File::create_new(folder.join(&files[0].0)).map_err(refusal)?),
        }
        let write = |(path, bytes): &(String, &[u8])| {
            let path = folder.join(path);
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            let mut file = File::options().write(true).create_new(own_folder.is_some()).open(path)?;
            file.write_all(bytes).and_then(|()| sync::file(&file))
        };
        let list = |bytes| {
            let shown = format!("src/{}", Library::MODELS_FILE);
            write_whole(&Models::manifest_path(self), bytes).map_err(|error| write_problem(&shown, error))
        };
        let written = files.iter().rev().try_for_each(write).map_err(refusal);
        written.and_then(|()| manifest.map_or(Ok(()), list)).inspect_err(|_| {
            let _ = own_folder
                .as_ref()
                .map_or_else(|| fs::remove_file(folder.join(&files[0].0)), fs::remove_dir_all);
        })
    }
}
