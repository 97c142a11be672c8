//! Takes texture sets in: their images go into the public folder, and one edit makes their materials.

use std::sync::Arc;

use serde_json::{Value, json};
use spawnite_protocol::{
    Notice, NoticeCode, Problem,
    edit::{Edit, EditOptions, Tool},
    exchange::{ImportedMaterial, ImportedTexture, TextureImportAnswer, TextureImportOptions},
    json::Object,
    limits,
    map_file::{NormalConvention, TEXTURE_FIELDS, TextureSet},
    surface::MaterialList,
    wording::{count, quoted},
};
use spawnite_system::names::suits_windows;
use spawnite_terrain::{ImportedSet, InputFile, Texture, TextureRole, read_texture_sets, reads};
use tokio::sync::Mutex;

use super::{Maps, Queue, Work};
use crate::{
    game::{FolderState, Game, NamedBytes, TEXTURES_FOLDER},
    running::{self, compute},
};

/// An 8K image takes hundreds of mebibytes to read, and two imports at once could choose one name.
static TURN: Mutex<()> = Mutex::const_new(());

/// A set, and where it goes.
struct Placed {
    set: ImportedSet,
    material: String,
    is_new_material: bool,
    folder: String,
    is_new_folder: bool,
}

impl Maps {
    pub async fn import_textures(
        &self,
        queue: &Queue,
        files: Vec<InputFile>,
        how: TextureImportOptions,
        options: EditOptions,
        actor: &str,
    ) -> Result<TextureImportAnswer, Problem> {
        running::label(&options);
        let _turn = running::unless_cancelled(TURN.lock()).await?;
        let progress = running::progress();
        let report = move |done| progress.check().map(|()| progress.report(done));
        let found = compute(move || read_texture_sets(files, report)).await?;
        check_count(&how, found.sets.len())?;

        let now = queue.read_from_disk().await?;
        let draft = options.draft.as_deref().filter(|draft| now.drafts.get(draft, &now.branch).is_some());
        let now = draft.map(|draft| now.through(draft).map(Arc::new)).transpose()?.unwrap_or(now);
        let (game, is_dry) = (self.context.game.clone(), options.dry_run);
        let (placed, edits, warnings) = compute(move || {
            let known = reads::materials(now.writable()?.map(), now.source());
            let mut placed = Vec::new();
            for set in found.sets {
                placed.push(place(set, &how, &known, &game, &placed));
            }
            let edits = placed.iter().map(|it| it.edit(&how)).collect::<Result<Vec<_>, _>>()?;
            let warnings: Vec<Notice> = placed.iter().flat_map(|it| it.warnings(&how, known.set)).collect();
            // The files come first, since clients load them as soon as they hear of the edit.
            for (index, it) in placed.iter().enumerate().filter(|(_, it)| it.is_new_folder && !is_dry) {
                let added = game.add_texture_folder(&it.folder, &files_of(&it.set));
                added.inspect_err(|_| take_back(&game, &placed[..index]))?;
            }
            Ok((placed, edits, warnings))
        })
        .await?;

        let landed = self.submit(queue, Work::Edits(edits, running::progress()), options, actor).await;
        if landed.is_err() && !is_dry {
            take_back(&self.context.game, &placed);
        }
        let mut edit = landed?;
        edit.warnings.extend(warnings);
        Ok(TextureImportAnswer {
            edit,
            materials: placed.iter().map(Placed::answer).collect(),
            unused: found.unused,
        })
    }
}

fn check_count(how: &TextureImportOptions, sets: usize) -> Result<(), Problem> {
    let sets_held = format!("the files hold {}", count(sets, "texture set"));
    match how {
        _ if sets == 1 => Ok(()),
        TextureImportOptions { material: Some(_), .. } => {
            Err(Problem::invalid(format!("{sets_held}, and one material is named: bring one set")))
        }
        TextureImportOptions { game: true, .. } => Err(Problem::invalid(format!(
            "{sets_held}, and materials.json takes one at a time: bring one set"
        ))),
        _ => Ok(()),
    }
}

fn take_back(game: &Game, placed: &[Placed]) {
    placed.iter().filter(|it| it.is_new_folder).for_each(|it| game.remove_texture_folder(&it.folder));
}

/// Finds the first name that replaces neither a file nor a material. The same set brought twice gets the same name.
fn place(
    set: ImportedSet,
    how: &TextureImportOptions,
    known: &MaterialList,
    game: &Game,
    earlier: &[Placed],
) -> Placed {
    let named = |name: &str| known.materials.iter().find(|material| material.name == name);
    let (mut folder, mut number, files) = (set.name.clone(), 1, files_of(&set));
    let state = loop {
        let state = game.texture_folder_state(&folder, &files);
        let own_colour = set.textures.first().map(|colour| path_of(&folder, colour));
        let is_anothers = how.material.is_none() && named(&folder).is_some_and(|it| it.texture != own_colour);
        let is_usable = suits_windows(&folder) && earlier.iter().all(|it| it.folder != folder);
        if state != FolderState::Taken && !is_anothers && is_usable {
            break state;
        }
        number += 1;
        folder = format!("{}-{number}", set.name);
    };
    let material = how.material.clone().unwrap_or_else(|| folder.clone());
    let (is_new_material, is_new_folder) = (named(&material).is_none(), state == FolderState::Absent);
    Placed { set, material, is_new_material, folder, is_new_folder }
}

/// A kept file's stem, and the fields that name it.
fn use_of(role: TextureRole) -> (&'static str, &'static [&'static str]) {
    match role {
        TextureRole::Colour => ("colour", &["texture"]),
        TextureRole::Normal => ("normal", &["normalTexture"]),
        TextureRole::Height => ("height", &["heightTexture"]),
        TextureRole::Roughness => ("roughness", &["roughnessTexture"]),
        TextureRole::Occlusion => ("occlusion", &["occlusionTexture"]),
        TextureRole::Packed => ("occlusion-roughness", &["roughnessTexture", "occlusionTexture"]),
    }
}

fn file_name(texture: &Texture) -> String {
    format!("{}.{}", use_of(texture.role).0, texture.extension)
}

fn path_of(folder: &str, texture: &Texture) -> String {
    format!("{TEXTURES_FOLDER}/{folder}/{}", file_name(texture))
}

fn files_of(set: &ImportedSet) -> Vec<NamedBytes<'_>> {
    set.textures.iter().map(|texture| (file_name(texture), &texture.bytes[..])).collect()
}

impl Placed {
    fn normal(&self) -> Option<&Texture> {
        self.set.textures.iter().find(|texture| texture.role == TextureRole::Normal)
    }

    fn edit(&self, how: &TextureImportOptions) -> Result<Edit, Problem> {
        let mut fields = Object::new();
        let mut put = |key: &str, value: Value| {
            if !value.is_null() {
                fields.insert(key.into(), value);
            }
        };
        put("tool", "material".into());
        put("name", self.material.as_str().into());
        put("game", how.game.into());
        put("from", json!(how.from.as_deref().or(self.is_new_material.then_some("built-in:dirt"))));
        for texture in &self.set.textures {
            use_of(texture.role).1.iter().for_each(|field| put(field, path_of(&self.folder, texture).into()));
        }
        let convention = how.normal_convention.or(self.set.convention).unwrap_or(NormalConvention::Opengl);
        put("normalConvention", json!(self.normal().map(|_| convention)));
        let [red, green, blue] = self.set.swatch;
        put("swatch", format!("#{red:02x}{green:02x}{blue:02x}").into());
        put("tile", json!(how.tile));
        // Turning each cell would shatter paving and planks.
        put("rotate", json!(self.is_new_material.then_some(false)));
        let mut edit = Edit::read(fields)?;
        if let (Tool::Material(tool), false) = (&mut edit.tool, self.is_new_material) {
            // The maps of the set that it had before would not line up with these.
            for field in TEXTURE_FIELDS {
                tool.entry.entry(field).or_insert(Value::Null);
            }
        }
        Ok(edit)
    }

    fn warnings(&self, how: &TextureImportOptions, look: TextureSet) -> Vec<Notice> {
        let (name, most) = (&self.material, limits::TEXTURE_PIXELS);
        let largest =
            self.set.textures.iter().map(|texture| texture.source_side).max().filter(|side| *side > most);
        let reduced = largest.map(|side| {
            NoticeCode::Reduced
                .notice(format!("the textures of {name} were scaled down from {side} to {most} pixels"))
        });
        let assumed =
            self.normal().filter(|_| how.normal_convention.or(self.set.convention).is_none()).map(|normal| {
                let cause = format!(
                    "{} does not say which way its green points, and was taken as OpenGL",
                    quoted(&normal.source)
                );
                NoticeCode::NormalsAssumed
                    .notice(cause)
                    .set("normalConvention", "if bumps look like dents, set normalConvention to directx")
            });
        let hidden = (look == TextureSet::Flat).then(|| {
            NoticeCode::TexturesHidden.notice(format!(
                "{name} shows as a plain colour, since the game's texture set is flat: choose another to see its textures"
            ))
        });
        [reduced, assumed, hidden].into_iter().flatten().map(|notice| notice.names([name])).collect()
    }

    fn answer(&self) -> ImportedMaterial {
        let textures = self.set.textures.iter().map(|texture| ImportedTexture {
            source: texture.source.clone(),
            path: path_of(&self.folder, texture),
            fields: use_of(texture.role).1.iter().map(|&field| field.into()).collect(),
            width: texture.size[0],
            height: texture.size[1],
        });
        ImportedMaterial { name: self.material.clone(), textures: textures.collect() }
    }
}
