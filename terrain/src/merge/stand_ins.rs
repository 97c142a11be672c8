//! A map may use materials that its branch's materials.json defines. Merging needs only their names,
//! so any material that a map uses and does not define is taken to be the game's.

use std::{collections::BTreeSet, sync::Arc};

use serde_json::{Value, json};
use spawnite_protocol::Problem;

use super::Version;
use crate::{
    Library, Map, MapFile,
    document::{Affects, MapFields},
    materials::Catalogue,
    text::PlainFile,
};

/// The keys whose text names a material.
const NAMING_KEYS: [&str; 7] = ["material", "bankMaterial", "overlay", "base", "steep", "surface", "from"];

pub fn load(name: &str, bytes: &[u8], earlier: Option<&Map>) -> Result<MapFile, Problem> {
    MapFile::parse(name, bytes, &Arc::default(), earlier).or_else(|_| {
        let json = PlainFile::parse(name, bytes)?.json;
        MapFile::parse(name, bytes, &library_of(undefined(&json, |_| true))?, earlier)
    })
}

/// A version with its region files, if it has any. Its source says which are unchanged from `earlier`'s.
pub fn load_whole(name: &str, version: Version, earlier: Option<&MapFile>) -> Result<MapFile, Problem> {
    let (file, folder) = (
        load(name, version.main, earlier.map(MapFile::map))?,
        MapFile::folder_name(name.trim_end_matches(".json")),
    );
    let file = file.with_regions_of_any_material(&folder, version.regions, earlier)?;
    match file.map().check_palette() {
        Ok(()) => Ok(file),
        Err(_) => file.with_library(&shared_by([file.map(); 2])?),
    }
}

/// A library with what each of the maps takes from its game.
pub fn shared_by(maps: [&Map; 2]) -> Result<Arc<Library>, Problem> {
    let fields = maps.map(Map::fields);
    library_of(
        maps.iter()
            .zip(&fields)
            .flat_map(|(map, json)| undefined(json, |slot| map.slot_use.is_used(slot)))
            .collect(),
    )
}

fn undefined(json: &Value, is_used: impl Fn(usize) -> bool) -> BTreeSet<&str> {
    let palette = json["terrain"]["palette"].as_array().into_iter().flatten().enumerate();
    let mut names: BTreeSet<&str> =
        palette.filter(|(slot, _)| is_used(*slot)).filter_map(|(_, name)| name.as_str()).collect();
    names.extend(json["materials"].as_object().into_iter().flatten().map(|(name, _)| name.as_str()));
    for key in MapFields::KEYS.iter().filter(|key| key.affects != Affects::Nothing) {
        collect_names(&json[key.name], &mut names);
    }
    names.retain(|name| !json["materials"][name]["from"].is_string());
    names
}

fn collect_names<'a>(json: &'a Value, names: &mut BTreeSet<&'a str>) {
    json.as_array().into_iter().flatten().for_each(|item| collect_names(item, names));
    for (key, value) in json.as_object().into_iter().flatten() {
        let named = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        names.extend(named.iter().filter_map(Value::as_str).filter(|_| NAMING_KEYS.contains(&key.as_str())));
        collect_names(value, names);
    }
}

pub fn library_of(names: BTreeSet<&str>) -> Result<Arc<Library>, Problem> {
    let built_in = Catalogue::resolve(&Default::default(), &Default::default())?;
    let missing = names.into_iter().filter(|name| built_in.find(name).is_none());
    let shared_materials =
        json!({ "materials": missing.map(|name| (name, json!({ "from": "rock" }))).collect::<Value>() });
    Ok(Arc::new(Library::default().with_shared_materials(Some(shared_materials.to_string().as_bytes()))?))
}
