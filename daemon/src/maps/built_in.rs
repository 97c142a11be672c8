//! The maps that every game has until it writes its own of the same name.

use crate::game::MapName;

const MAPS: [(&str, &str); 2] =
    [("meadow", include_str!("../../maps/meadow.json")), ("grid", include_str!("../../maps/grid.json"))];

pub fn names() -> impl Iterator<Item = MapName> {
    MAPS.iter().filter_map(|(name, _)| MapName::new(name).ok())
}

pub fn text(name: &MapName) -> Option<&'static str> {
    MAPS.iter().find(|(built_in, _)| *built_in == name.as_ref()).map(|(_, text)| *text)
}
