//! The schema of `src/maps/<map>.json`. Keys that it does not name are kept, and ignored.

mod heightmap;
mod landscape;
mod layer;
mod materials;
mod props;
mod rules;
mod scatter;
mod shape;
mod water;

pub use heightmap::{Fit, Heightmap};
use indexmap::{IndexMap, IndexSet};
pub use landscape::{Clearing, Landscape, Style};
pub use layer::LayerEntry;
pub use materials::{Animation, CoverEntry, CoverKind, MaterialEntry, SharedMaterials, TextureSet};
pub use props::{Prop, SHAPES, View};
pub use rules::{Ground, Mask, Patches, Rule};
pub use scatter::{Family, OwnKind, SCATTER_KINDS, Scatter};
use serde::Deserialize;
pub use shape::{Hills, Path, Region};
use utoipa::ToSchema;
pub use water::WaterBody;

/// A spawnited map. Units are metres and degrees; the origin is the centre, x runs east and z south.
#[derive(Clone, Debug, Deserialize, ToSchema)]
pub struct MapFields {
    /// Where an editor finds this schema.
    #[serde(rename = "$schema")]
    pub schema: Option<String>,
    /// Metres along a side: a whole number of cells, 8192 at most.
    #[schema(exclusive_minimum = 0)]
    pub size: f64,
    /// Metres between points.
    #[schema(default = 1, minimum = 0.01, maximum = 1000)]
    pub cell: Option<f64>,
    /// Chooses the shape of the hills.
    #[serde(default)]
    pub seed: i64,
    /// The version of the bake.
    #[schema(default = 1, minimum = 1, maximum = 1)]
    pub generator: Option<u32>,
    pub hills: Option<Hills>,
    pub landscape: Option<Landscape>,
    pub heightmap: Option<Heightmap>,
    /// Round areas with a character of their own. A later one lies over an earlier.
    #[serde(default)]
    pub regions: IndexMap<String, Region>,
    #[serde(default)]
    pub paths: IndexMap<String, Path>,
    /// The width of a band along the edge that rises by half as much, to close the map in.
    #[serde(default)]
    #[schema(minimum = 0)]
    pub rim: f64,
    /// The height of the sea. Left out, it lies 1 m below the lowest point of the base.
    #[schema(minimum = -10000, maximum = 10000)]
    pub sea: Option<f64>,
    /// Lakes and rivers, by name.
    #[serde(default)]
    pub waters: IndexMap<String, WaterBody>,
    #[serde(default)]
    pub scatter: Scatter,
    #[serde(default)]
    pub ground: Ground,
    /// Overrides the game's materials.json, entry by entry and field by field.
    #[serde(default)]
    pub materials: IndexMap<String, MaterialEntry>,
    #[serde(default)]
    pub props: IndexMap<String, Prop>,
    #[serde(default)]
    pub views: IndexMap<String, View>,
    /// Counts the writes to this file.
    #[serde(default)]
    pub revision: u64,
    pub terrain: Option<TerrainBlock>,
}

/// The edits to a map's ground. Tools write this; nobody writes it by hand.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
pub struct TerrainBlock {
    /// The map's size when this was written.
    pub size: Option<f64>,
    /// The map's cell when this was written.
    pub cell: Option<f64>,
    pub base: Option<BaseFields>,
    /// The materials that paint and overlay index.
    #[serde(default)]
    pub palette: Vec<String>,
    /// Metres added to the base at each point: a row to a string, north first, `.` where untouched.
    pub height: Option<Vec<String>>,
    /// Each painted cell's material, as an index into palette.
    pub paint: Option<Vec<String>>,
    /// The second material that a cell mixes in, as an index into palette.
    pub overlay: Option<Vec<String>>,
    /// How much of the overlay shows, from 0 to 1.
    pub blend: Option<Vec<String>>,
    /// For each family, a grid of multipliers of its density, from 0 to 2.
    #[serde(default)]
    pub scatter: IndexMap<String, Vec<String>>,
    /// For each family, the spots of the instances that were taken out.
    #[serde(default)]
    pub erased: IndexMap<String, Vec<crate::Spot>>,
    /// `1` for each cell that is cut out of the ground.
    pub holes: Option<Vec<String>>,
    /// Edit layers by id. They lie over this block's own heights and paint, which are the bottom layer.
    #[serde(default)]
    pub layers: IndexMap<String, LayerEntry>,
}

/// The fields that shape a map's base, as they were at the last write.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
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
    pub rim: f64,
    pub order: Option<BaseOrder>,
}

/// The order that the regions and the paths were in. Lists keep it even if a program sorts the file's keys.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
#[serde(default)]
pub struct BaseOrder {
    pub regions: Vec<String>,
    pub paths: Vec<String>,
}

impl BaseFields {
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

impl MapFields {
    pub fn base_fields(&self) -> BaseFields {
        BaseFields {
            seed: self.seed,
            generator: self.generator,
            hills: self.hills,
            landscape: self.landscape,
            heightmap: self.heightmap.clone(),
            regions: self.regions.clone(),
            paths: self.paths.clone(),
            rim: self.rim,
            order: None,
        }
    }
}

/// The JSON Schema of a map's file, for editors and agents.
pub fn json_schema() -> serde_json::Value {
    let mut schema = serde_json::json!({ "$schema": "https://json-schema.org/draft/2020-12/schema", "title": "spawnited map" });
    crate::fields::schema_of::<MapFields>().into_iter().for_each(|(key, value)| schema[key] = value);
    schema
}
