//! What each biome is: a built-in one, with the map's entry over it.

use std::sync::LazyLock;

use indexmap::IndexMap;
use spawnite_protocol::{
    Code, Problem,
    json::ValidationError,
    limits,
    map_file::{BiomeEntry, Growth, Rule},
    wording::unknown,
};

use super::BuiltIn;
use crate::{
    document::{Document, Group},
    names::check_name,
};

fn built_in(document: &Document) -> &'static IndexMap<String, BiomeEntry> {
    static BIOMES: LazyLock<BuiltIn<IndexMap<String, BiomeEntry>>> =
        LazyLock::new(|| BuiltIn::read(include_str!("biomes.json")));
    BIOMES.at(document.spec.cell())
}

#[derive(Clone, Copy)]
pub struct Biome<'a> {
    pub name: &'a str,
    own: Option<&'a BiomeEntry>,
    inherited: Option<&'a BiomeEntry>,
}

impl<'a> Biome<'a> {
    /// The built-in ones, and then the map's own.
    pub fn names(document: &'a Document) -> impl Iterator<Item = &'a str> {
        let own = document.ground.biomes.keys().filter(|name| !built_in(document).contains_key(*name));
        built_in(document).keys().chain(own).map(String::as_str)
    }

    pub fn named(name: &str, document: &'a Document) -> Result<Self, Problem> {
        let unknown = || unknown("biome", name, &Self::names(document).collect::<Vec<_>>());
        let name = Self::names(document).find(|own| *own == name);
        let name = name.ok_or_else(|| Problem::new(Code::UnknownBiome, unknown()))?;
        let own = document.ground.biomes.get(name);
        Ok(Self {
            name,
            own,
            inherited: built_in(document).get(own.and_then(|it| it.from.as_deref()).unwrap_or(name)),
        })
    }

    /// Every one that the map has an entry for, with its name and its `from` checked.
    pub fn declared(document: &'a Document) -> Result<Vec<Self>, ValidationError> {
        let entries = &document.ground.biomes;
        if entries.len() > limits::BIOMES {
            let detail =
                format!("there are {}, over the limit of {}: remove some", entries.len(), limits::BIOMES);
            return Err(ValidationError::at(&["ground", "biomes"], Problem::limit(detail)));
        }
        let read = |name: &str, entry: &BiomeEntry| {
            check_name("a biome", name).and_then(|()| Group::Biomes.channel_to_paint(name))?;
            if let Some(from) = entry.from.as_ref().filter(|from| !built_in(document).contains_key(*from)) {
                let known: Vec<&str> = built_in(document).keys().map(String::as_str).collect();
                return Err(Problem::new(Code::UnknownBiome, unknown("built-in biome", from, &known)));
            }
            Self::named(name, document)
        };
        let at = |name: &str, problem| ValidationError::at(&["ground", "biomes", name], problem);
        entries.iter().map(|(name, entry)| read(name, entry).map_err(|problem| at(name, problem))).collect()
    }

    /// Its own first.
    fn entries(self) -> impl Iterator<Item = &'a BiomeEntry> {
        self.own.into_iter().chain(self.inherited)
    }

    pub fn base(self) -> Option<&'a str> {
        self.entries().find_map(|entry| entry.base.as_deref())
    }

    pub fn steep(self) -> Option<&'a str> {
        self.entries().find_map(|entry| entry.steep.as_deref())
    }

    pub fn cover(self) -> f64 {
        self.entries().find_map(|entry| entry.cover).unwrap_or(1.0)
    }

    pub fn rules(self) -> impl Iterator<Item = &'a Rule> {
        self.entries().flat_map(|entry| &entry.rules)
    }

    pub fn growth(self, kind: &str) -> Option<&'a Growth> {
        self.entries().find_map(|entry| entry.scatter.get(kind))
    }

    /// The kinds that the map's entry names.
    pub fn own_kinds(self) -> impl Iterator<Item = &'a str> {
        self.own.into_iter().flat_map(|entry| entry.scatter.keys()).map(String::as_str)
    }
}
