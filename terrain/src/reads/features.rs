use spawnite_protocol::{features::FeatureList, surface::Source};

use crate::{Map, fitted};

pub fn features(map: &Map, source: Source) -> FeatureList {
    FeatureList { source, features: fitted::all(map) }
}
