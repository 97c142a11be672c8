//! Reading and editing materials.json.

use std::sync::LazyLock;

use serde_json::{Value, json};
use spawnite_protocol::{
    Problem, conform,
    edit::Material,
    fields::schema_of,
    json::{self, Object, ValidationError},
    map_file::SharedLook,
};

use super::Library;
use crate::{
    file::PlainFile,
    materials::{Catalogue, Entries, refine},
};

static SCHEMA: LazyLock<Object> = LazyLock::new(schema_of::<SharedLook>);

/// An edit of materials.json that has not been written yet.
pub struct LookEdit {
    /// The file's new bytes, or None if nothing changed.
    pub bytes: Option<Vec<u8>>,
    pub summary: String,
    pub names: Vec<String>,
}

impl Library {
    pub const LOOK_FILE: &str = "materials.json";

    /// The library with the look that materials.json gives, or the plain one where there is no file.
    pub fn with_look(&self, bytes: Option<&[u8]>) -> Result<Self, Problem> {
        let file = PlainFile::parse(Self::LOOK_FILE, bytes.unwrap_or(b"{}"))?;
        let (look, _) = read_look(&file.json).map_err(|invalid| file.blame(invalid))?;
        let findings = crate::reads::misspelt_keys(&file.json, &SCHEMA, Self::LOOK_FILE).collect();
        Ok(Self { look, entries: file.json["materials"].clone(), findings, ..self.clone() })
    }

    /// Whether the two name the same materials, each made from the same one.
    pub fn has_lineage_of(&self, other: &Self) -> bool {
        let [ours, theirs] =
            [self, other].map(|it| it.look.materials.iter().map(|(name, entry)| (name, &entry.from)));
        ours.eq(theirs)
    }

    /// Whether every material of the other is here too, made from the same one.
    pub fn keeps_materials_of(&self, other: &Self) -> bool {
        let theirs = &other.look.materials;
        theirs
            .iter()
            .all(|(name, entry)| self.look.materials.get(name).is_some_and(|ours| ours.from == entry.from))
    }

    /// Runs the material tool on materials.json, keeping every byte that it does not own.
    pub fn edit_look(bytes: Option<&[u8]>, tool: &Material) -> Result<LookEdit, Problem> {
        let file = PlainFile::parse(Self::LOOK_FILE, bytes.unwrap_or(b"{}\n"))?;
        let (_, catalogue) = read_look(&file.json).map_err(|invalid| file.blame(invalid))?;
        let mut fields = file.json.as_object().cloned().unwrap_or_default();
        let (mut summaries, mut names) = (Vec::new(), Vec::new());
        if let Some(set) = tool.texture_set {
            fields.insert("set".into(), json!(set));
            summaries.push(format!("chose the {} textures", spawnite_protocol::wording::name_of(&set)));
        }
        if let Some(name) = &tool.name {
            let refined = refine(&mut fields, name, tool, &catalogue)?;
            summaries.push(refined.summary);
            names.extend(refined.made);
        }
        let fields = Value::Object(fields);
        read_look(&fields)?;
        if fields == file.json {
            return Ok(LookEdit {
                bytes: None,
                summary: "changed nothing: materials.json is already so".into(),
                names,
            });
        }
        Ok(LookEdit {
            bytes: Some(file.rewritten(&fields)?),
            summary: format!("{}, for the whole game", summaries.join(" and ")),
            names,
        })
    }
}

fn read_look(json: &Value) -> Result<(SharedLook, Catalogue), ValidationError> {
    let look: SharedLook = json::read(json)?;
    conform::check_bounds(json, &SCHEMA)?;
    let catalogue = Catalogue::resolve(&look.materials, &Entries::new())?;
    Ok((look, catalogue))
}
