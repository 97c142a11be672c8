//! The values that `src/maps/<map>.json` holds. `terrain` declares the keys that hold them.

mod feature;
mod heightmap;
mod landscape;
mod layer;
mod materials;
mod properties;
mod props;
mod publish;
mod rules;
mod scatter;
mod shape;
mod threshold;
mod water;

pub use feature::{Crossing, Feature, FeatureTool, RoadSide, Shape, StampMode};
pub use heightmap::{Fit, Heightmap};
use indexmap::{IndexMap, IndexSet};
pub use landscape::{Clearing, Compass, Landscape, MarkKind, SketchMark, Style};
pub use layer::LayerEntry;
pub use materials::{
    Animation, CoverEntry, CoverKind, MaterialEntry, NormalConvention, SharedMaterials, TEXTURE_FIELDS,
    TextureSet,
};
pub use properties::{FieldKind, Group, PropertyField, PropertyType, PropertyTypeList};
pub use props::{BARRIERS, BUILDINGS, PadSettings, Prop, PropPad, PropScale, SHAPES, View};
pub use publish::Publish;
pub use rules::{BiomeEntry, Facing, Ground, Growth, Mask, Names, Near, Nested, Patches, Rule};
pub use scatter::{BIOME_KINDS, Collision, Family, KindEntry, SCATTER_KINDS, Scatter};
use serde::{Deserialize, Serialize};
pub use shape::{Hills, Path, Region};
pub use threshold::Threshold;
use utoipa::ToSchema;
pub use water::WaterBody;

/// The fields that shape a map's base, as they were at the last write.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
pub struct BaseFields {
    #[serde(default)]
    pub seed: i64,
    pub generator: Option<u32>,
    pub hills: Option<Hills>,
    pub landscape: Option<Landscape>,
    pub heightmap: Option<Heightmap>,
    #[serde(default)]
    pub regions: IndexMap<String, Region>,
    #[serde(default)]
    pub paths: IndexMap<String, Path>,
    #[serde(default)]
    pub groups: IndexMap<String, Group>,
    #[serde(default)]
    pub rim: f64,
    pub order: Option<BaseOrder>,
}

/// The order that the regions and the paths were in. Lists keep it even if a program sorts the file's keys.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(default)]
pub struct BaseOrder {
    pub regions: Vec<String>,
    pub paths: Vec<String>,
}

impl BaseFields {
    /// Whether a member of a group, or of none, shapes the base.
    pub fn shows(&self, group: Option<&String>) -> bool {
        group.and_then(|name| self.groups.get(name)).is_none_or(|group| !group.hidden)
    }

    /// With the regions and the paths as `order` lists them. Any that it leaves out come last.
    #[must_use]
    pub fn in_order(mut self) -> Self {
        fn sort<T>(table: &mut IndexMap<String, T>, names: Vec<String>) {
            let names = IndexSet::<String>::from_iter(names);
            table.sort_by_cached_key(|name, _| names.get_index_of(name).unwrap_or(usize::MAX));
        }
        if let Some(order) = self.order.take() {
            sort(&mut self.regions, order.regions);
            sort(&mut self.paths, order.paths);
        }
        self
    }
}
