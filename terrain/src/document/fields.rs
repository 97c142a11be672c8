//! Every key of a map's file, declared once: its type, its schema, its role, and what it affects.
//! The doc comments are what users read. Keys that are not declared are kept, and ignored.

use std::sync::Arc;

use indexmap::IndexMap;
use spawnite_protocol::{
    Size, Spot,
    json::Object,
    map_file::{
        BaseFields, Feature, Ground, Group, Heightmap, Hills, Landscape, LayerEntry, MaterialEntry, Path,
        Prop, Publish, Region, Scatter, View, WaterBody,
    },
    requirements::Requirement,
};

use super::{
    Affects, Key, Role, Spots, Table,
    section::{Unread, section},
};

section! {
    /// A spawnited map. Units are metres and degrees; x runs east and z south.
    MapFields at [] {
        /// Where an editor finds this schema.
        #[schema(rename = "$schema")]
        schema as "$schema": Option<String> = Role::Value, affects Nothing;
        /// Metres along a side, or [width, depth]: whole numbers of cells, 65,536 at most.
        size: Size = Role::Value, affects Grid;
        /// The map's middle. Left out, the origin.
        center: Option<Spot> = Role::Value, affects Grid;
        /// Metres between points.
        #[schema(default = 1, minimum = 0.01, maximum = 1000)]
        cell: Option<f64> = Role::Value, affects Grid;
        /// Chooses the shape of the hills.
        #[schema(required = false)]
        seed: i64 = Role::Value, affects Base;
        /// The version of the bake.
        #[schema(default = 1, minimum = 1, maximum = 2)]
        generator: Option<u32> = Role::Value, affects Base;
        hills: Option<Hills> = Role::Value, affects Base;
        landscape: Option<Landscape> = Role::Value, affects Base;
        heightmap: Option<Heightmap> = Role::Value, affects Base;
        /// Circles and polygons with a character of their own. A later one lies over an earlier.
        #[schema(value_type = IndexMap<String, Region>, required = false)]
        regions: Table<Region> = Role::ORDERED_ITEMS, affects Base;
        #[schema(value_type = IndexMap<String, Path>, required = false)]
        paths: Table<Path> = Role::ORDERED_ITEMS, affects Base;
        /// The width of a band along the edge that rises by half as much, to close the map in.
        #[schema(minimum = 0, required = false)]
        rim: f64 = Role::Value, affects Base;
        /// The height of the sea. Left out, it lies 1 m below the lowest point of the base, or 20 m with generator 2.
        #[schema(minimum = -10000, maximum = 10000)]
        sea: Option<f64> = Role::Value, affects Surface;
        /// Lakes and rivers, by name.
        #[schema(value_type = IndexMap<String, WaterBody>, required = false)]
        waters: Table<WaterBody> = Role::ORDERED_ITEMS, affects Surface;
        /// Roads, rivers, pads, stamps and lines, by name.
        #[schema(value_type = IndexMap<String, Feature>, required = false)]
        features: Table<Feature> = Role::ITEMS, affects Surface;
        #[schema(value_type = Scatter, required = false)]
        scatter: Arc<Scatter> = Role::Section(&[SCATTER_KINDS]), affects Surface;
        #[schema(value_type = Ground, required = false)]
        ground: Arc<Ground> = Role::Section(&[BIOMES]), affects Surface;
        /// Overrides the game's materials.json, entry by entry and field by field.
        // Their order is that of a splat map's channels.
        #[schema(value_type = IndexMap<String, MaterialEntry>, required = false)]
        materials: Arc<IndexMap<String, MaterialEntry>> =
            Role::Collection { ordered: true, of: &Role::Value }, affects Surface;
        #[schema(value_type = IndexMap<String, Prop>, required = false)]
        props: Table<Prop> = Role::ITEMS, affects Nothing;
        #[schema(value_type = IndexMap<String, View>, required = false)]
        views: Table<View> = Role::ITEMS, affects Nothing;
        /// The settings of groups, by name. A group needs no entry here.
        #[schema(value_type = IndexMap<String, Group>, required = false)]
        groups: Table<Group> = Role::ITEMS, affects Base;
        /// Questions that the level must keep answering one way, by name.
        #[schema(value_type = IndexMap<String, Requirement>, required = false)]
        requirements: Unread = Role::ITEMS, affects Nothing;
        publish: Option<Publish> = Role::Value, affects Nothing;
        /// The game's own data.
        #[schema(value_type = Option<HashMap<String, serde_json::Value>>)]
        properties: Option<Arc<Object>> = Role::PROPERTIES, affects Nothing;
        /// Counts the writes to this file.
        #[schema(required = false)]
        revision: u64 = Role::Value, affects Nothing;
        /// True while the grids are in region files beside this one. False keeps them here, however large.
        #[schema(rename = "regionFiles")]
        region_files as "regionFiles": Option<bool> = Role::Value, affects Nothing;
        #[schema(value_type = Option<TerrainBlock>)]
        terrain: TerrainBlock = Role::Section(TerrainBlock::KEYS), affects Nothing;
    }
}

const BIOMES: Key = Key { name: "biomes", role: Role::ITEMS, affects: Affects::Surface };
const SCATTER_KINDS: Key = Key { name: "kinds", role: Role::ORDERED_ITEMS, affects: Affects::Surface };

section! {
    /// The edits to a map's ground. Tools write this; nobody writes it by hand.
    TerrainBlock at ["terrain"] {
        /// The map's size when this was written.
        size: Option<Size> = Role::Header, affects Grid;
        /// The map's center when this was written. Left out beside size, it was the origin.
        center: Option<Spot> = Role::Header, affects Grid;
        /// The map's cell when this was written.
        cell: Option<f64> = Role::Header, affects Grid;
        #[schema(value_type = Option<BaseFields>)]
        base: Option<Arc<BaseFields>> = Role::Header, affects Base;
        /// The materials that paint and overlay index.
        #[schema(required = false)]
        palette: Vec<String> = Role::Palette, affects Surface;
        /// Metres added to the base at each point: a row to a string, north first, `.` where untouched.
        height: Option<Vec<String>> = Role::Value, affects Nothing;
        /// Each painted cell's material, as an index into palette.
        paint: Option<Vec<String>> = Role::Value, affects Nothing;
        /// The second material that a cell mixes in, as an index into palette.
        overlay: Option<Vec<String>> = Role::Value, affects Nothing;
        /// How much of the overlay shows, from 0 to 1.
        blend: Option<Vec<String>> = Role::Value, affects Nothing;
        /// For each family, a grid of multipliers of its density, from 0 to 2.
        #[schema(required = false)]
        scatter: IndexMap<String, Vec<String>> = Role::Grids, affects Nothing;
        /// For each kind of scatter that was painted alone, a grid of multipliers of its density, from 0 to 2.
        #[schema(required = false)]
        kinds: IndexMap<String, Vec<String>> = Role::Grids, affects Nothing;
        /// For each painted mask, a grid of its weights, from 0 to 1.
        #[schema(required = false)]
        masks: IndexMap<String, Vec<String>> = Role::Grids, affects Nothing;
        /// For each painted biome, a grid of its shares, from 0 to 1.
        #[schema(required = false)]
        biomes: IndexMap<String, Vec<String>> = Role::Grids, affects Nothing;
        /// For each family, the spots of the instances that were taken out.
        #[schema(value_type = IndexMap<String, Vec<Spot>>, required = false)]
        erased: Table<Spots> = Role::Collection { ordered: false, of: &Role::Spots }, affects Nothing;
        /// `1` for each cell that is cut out of the ground.
        holes: Option<Vec<String>> = Role::Value, affects Nothing;
        /// Edit layers by id. They lie over this block's own heights and paint, which are the bottom layer.
        #[schema(value_type = IndexMap<String, LayerEntry>, required = false)]
        layers: Table<LayerEntry> = Role::Collection { ordered: false, of: &Role::Settings }, affects Nothing;
    }
}

impl MapFields {
    pub fn base_fields(&self) -> BaseFields {
        BaseFields {
            seed: self.seed,
            generator: self.generator,
            hills: self.hills,
            landscape: self.landscape.clone(),
            heightmap: self.heightmap.clone(),
            regions: self.regions.iter().map(|(name, region)| (name.into(), region.clone())).collect(),
            paths: self.paths.iter().map(|(name, path)| (name.into(), path.clone())).collect(),
            groups: self.groups.iter().map(|(name, group)| (name.into(), group.clone())).collect(),
            rim: self.rim,
            order: None,
        }
    }
}
