//! What the built-in kinds are until a map says otherwise, and the ground that each family would grow on.

use std::{collections::BTreeMap, sync::LazyLock};

use spawnite_protocol::map_file::{Family, KindEntry, Mask};

use crate::surface::BuiltIn;

/// A biome kind's entry under the map's. `cell` is the map's, in metres.
pub fn with_defaults(name: &str, entry: &KindEntry, cell: f64) -> KindEntry {
    static KINDS: LazyLock<BuiltIn<BTreeMap<String, KindEntry>>> =
        LazyLock::new(|| BuiltIn::read(include_str!("kinds.json")));
    let Some(usual) = KINDS.at(cell).get(name).filter(|_| entry.model.is_none()) else {
        return entry.clone();
    };
    KindEntry {
        // It grows on coarse cells, as a family's does.
        spacing: entry.spacing.or(usual.spacing.map(|spacing| spacing * (cell / 4.0).max(1.0))),
        align: entry.align.or(usual.align),
        water_depth: entry.water_depth.or(usual.water_depth),
        mask: entry.mask.as_ref().or(usual.mask.as_ref()).cloned(),
        ..entry.clone()
    }
}

/// The ground that a family keeps to in a biome, and on a new map.
pub fn habitat(family: Family) -> &'static Mask {
    static HABITATS: LazyLock<BTreeMap<Family, Mask>> = LazyLock::new(|| {
        serde_json::from_str(include_str!("habitats.json")).expect("the habitats are valid")
    });
    &HABITATS[&family]
}
