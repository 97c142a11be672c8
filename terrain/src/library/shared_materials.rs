//! Reading and editing materials.json.

use std::sync::LazyLock;

use serde_json::{Value, json};
use spawnite_protocol::{
    Problem, conform,
    edit::Material,
    fields::schema_of,
    json::{self, Object, ValidationError},
    map_file::SharedMaterials,
};

use super::Library;
use crate::{
    document::{misspelling_finding, misspellings},
    materials::{Catalogue, Entries, refine},
    text::PlainFile,
};

static SCHEMA: LazyLock<Object> = LazyLock::new(schema_of::<SharedMaterials>);

/// An edit of materials.json that has not been written yet.
pub struct SharedMaterialsEdit {
    /// The file's new bytes, or None if nothing changed.
    pub bytes: Option<Vec<u8>>,
    pub summary: String,
    pub names: Vec<String>,
}

impl Library {
    pub const MATERIALS_FILE: &str = "materials.json";

    /// The library with the entries of materials.json, or the plain one where there is no file.
    pub fn with_shared_materials(&self, bytes: Option<&[u8]>) -> Result<Self, Problem> {
        let file = PlainFile::parse(Self::MATERIALS_FILE, bytes.unwrap_or(b"{}"))?;
        let (shared_materials, _) =
            read_shared_materials(&file.json).map_err(|invalid| file.blame(invalid))?;
        let findings = misspellings(&file.json, &SCHEMA)
            .map(|(stray, meant)| misspelling_finding(&stray, &meant, Self::MATERIALS_FILE))
            .collect();
        Ok(Self { shared_materials, entries: file.json["materials"].clone(), findings, ..self.clone() })
    }

    /// Whether the two name the same materials, each made from the same one.
    pub fn has_lineage_of(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other]
            .map(|it| it.shared_materials.materials.iter().map(|(name, entry)| (name, &entry.from)));
        ours.eq(theirs)
    }

    /// Whether every material of the other is here too, made from the same one.
    pub fn keeps_materials_of(&self, other: &Self) -> bool {
        let theirs = &other.shared_materials.materials;
        theirs.iter().all(|(name, entry)| {
            self.shared_materials.materials.get(name).is_some_and(|ours| ours.from == entry.from)
        })
    }

    /// Runs the material tool on materials.json, keeping every byte that it does not own.
    pub fn edit_shared_materials(
        bytes: Option<&[u8]>,
        tool: &Material,
    ) -> Result<SharedMaterialsEdit, Problem> {
        let file = PlainFile::parse(Self::MATERIALS_FILE, bytes.unwrap_or(b"{}\n"))?;
        let (_, catalogue) = read_shared_materials(&file.json).map_err(|invalid| file.blame(invalid))?;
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
        read_shared_materials(&fields)?;
        if fields == file.json {
            return Ok(SharedMaterialsEdit {
                bytes: None,
                summary: "changed nothing: materials.json is already so".into(),
                names,
            });
        }
        Ok(SharedMaterialsEdit {
            bytes: Some(file.rewritten(&fields)?),
            summary: format!("{}, for the whole game", summaries.join(" and ")),
            names,
        })
    }
}

fn read_shared_materials(json: &Value) -> Result<(SharedMaterials, Catalogue), ValidationError> {
    let shared_materials: SharedMaterials = json::read(json)?;
    conform::check_bounds(json, &SCHEMA)?;
    let catalogue = Catalogue::resolve(&shared_materials.materials, &Entries::new())?;
    Ok((shared_materials, catalogue))
}
