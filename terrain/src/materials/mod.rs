//! The materials that a map can use: the built-in ones, under the game's entries, under the map's.

mod built_in;
mod colour;
mod entry;
mod refine;

pub use colour::Colour;
use indexmap::{IndexMap, IndexSet};
pub use refine::refine;
use spawnite_protocol::{
    Code, Problem,
    json::ValidationError,
    limits,
    map_file::MaterialEntry,
    surface::Material,
    wording::{near_miss, quoted, unknown},
};

pub type Entries = IndexMap<String, MaterialEntry>;

/// A material's place in one catalogue.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MaterialId(pub u8);

/// Every material by name, with its settings resolved.
#[derive(Debug)]
pub struct Catalogue {
    materials: IndexMap<String, Material>,
}

/// Order counts, since ids follow it.
impl PartialEq for Catalogue {
    fn eq(&self, other: &Self) -> bool {
        self.materials.as_slice() == other.materials.as_slice()
    }
}

impl Catalogue {
    pub fn resolve(game: &Entries, map: &Entries) -> Result<Self, ValidationError> {
        let names: IndexSet<&str> =
            built_in::names().chain(game.keys().chain(map.keys()).map(String::as_str)).collect();
        if names.len() > limits::MATERIALS_DEFINED {
            let detail = format!(
                "there are {} materials, over the limit of {}: remove some",
                names.len(),
                limits::MATERIALS_DEFINED
            );
            return Err(ValidationError::at(&["materials"], Problem::limit(detail)));
        }
        game.iter().chain(map).try_for_each(|(name, entry)| entry::check(name, entry))?;
        let resolve = |name: &str| {
            let (mut material, lineage) = lineage(name, game, map, &names)?;
            for ancestor in lineage.iter().rev() {
                [game, map]
                    .iter()
                    .filter_map(|entries| entries.get(*ancestor))
                    .for_each(|it| entry::apply(it, &mut material));
            }
            let parent = lineage.get(1).map_or(&*material.built_in, |parent| parent);
            material.from = (parent != name).then(|| parent.into());
            material.name = name.into();
            entry::finish(&mut material);
            Ok((name.to_owned(), material))
        };
        Ok(Self { materials: names.iter().copied().map(resolve).collect::<Result<_, _>>()? })
    }

    pub fn find(&self, name: &str) -> Option<MaterialId> {
        self.materials.get_index_of(name).map(|index| MaterialId(index as u8))
    }

    pub fn id(&self, name: &str) -> Result<MaterialId, Problem> {
        let names = || self.materials.keys().collect::<Vec<_>>();
        self.find(name)
            .ok_or_else(|| Problem::new(Code::UnknownMaterial, unknown("material", name, &names())))
    }

    pub fn get(&self, id: MaterialId) -> &Material {
        &self.materials[usize::from(id.0)]
    }

    /// A material's plain colour, in sRGB.
    pub fn swatch(&self, id: MaterialId) -> [u8; 3] {
        colour::Colour::parse(&self.get(id).swatch).map(|colour| colour.0).unwrap_or_default()
    }

    /// How thick each material's grass grows, by id.
    pub fn cover_densities(&self) -> Vec<f64> {
        self.materials
            .values()
            .map(|material| material.cover.as_ref().map_or(0.0, |cover| cover.density))
            .collect()
    }

    pub fn iter(&self) -> impl Iterator<Item = (MaterialId, &Material)> {
        self.materials.values().enumerate().map(|(index, material)| (MaterialId(index as u8), material))
    }
}

/// The built-in that a material comes from, and the names whose entries apply, from the material up.
fn lineage<'a>(
    name: &'a str,
    game: &'a Entries,
    map: &'a Entries,
    names: &IndexSet<&str>,
) -> Result<(Material, Vec<&'a str>), ValidationError> {
    let (mut lineage, mut last) = (vec![name], name);
    loop {
        if let Some(material) = built_in::material(last) {
            return Ok((material, lineage));
        }
        let others = || names.iter().copied().filter(|other| *other != last).collect::<Vec<_>>();
        let at_from = |problem| ValidationError::at(&["materials", last, "from"], problem);
        let Some(parent) = [map, game].into_iter().find_map(|entries| entries.get(last)?.from.as_deref())
        else {
            let meant = near_miss(last, &others())
                .map(|meant| format!("did you mean {}? Otherwise ", quoted(meant)))
                .unwrap_or_default();
            let detail = format!(
                "{} is neither built in nor made from a material that is: {meant}give it a from, such as \"rock\"",
                quoted(last)
            );
            return Err(ValidationError::at(
                &["materials", last],
                Problem::new(Code::UnknownMaterial, detail),
            ));
        };
        if !names.contains(parent) {
            if let Some(material) = built_in::unchanged(parent) {
                return Ok((material, lineage));
            }
            return Err(at_from(Problem::new(Code::UnknownMaterial, unknown("material", parent, &others()))));
        }
        if let Some(start) = lineage.iter().position(|earlier| *earlier == parent) {
            let circle = [&lineage[start..], &[parent]].concat().join(" from ");
            return Err(at_from(Problem::invalid(format!(
                "the materials form a cycle, {circle}: make one of them from a built-in"
            ))));
        }
        lineage.push(parent);
        last = parent;
    }
}
