//! Listing, making, renaming and deleting maps.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    Notice, Problem, Revision, Size, Spot, Warnings,
    fields::schema_of,
    json::{self, Object},
    map_file::{Clearing, Hills, SketchMark, Style},
};

/// The game's maps by name, then the built-in ones that it has no file for.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct MapList {
    pub maps: Vec<MapEntry>,
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct MapEntry {
    pub name: String,
    pub revision: Revision,
    /// Left out while the file has never loaded.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub size: Option<Size>,
    /// The map's middle. Left out while that is the origin.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub center: Option<Spot>,
    /// Metres between points. Left out while the file has never loaded.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub cell: Option<f64>,
    /// Not one of the game's maps yet: its first edit writes it into the game.
    pub built_in: bool,
    /// What is wrong with the map's file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub problem: Option<Problem>,
    /// Given for a map that has just been added.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub facts: Option<Facts>,
}

/// What follows from a map's size and cell. The bytes are estimates.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Facts {
    /// Metres from the middle to the furthest edge.
    pub extent: f64,
    pub points: u64,
    pub cells: u64,
    /// What the daemon holds of the map once every point is sculpted and every cell painted.
    pub memory_bytes: u64,
    /// The size of its files then.
    pub file_bytes: u64,
    /// Whether each is within GitHub's limit of 100 MiB. Region files always are.
    pub fits_github: bool,
    /// The same in sentences.
    pub text: String,
}

/// A new map's ground on a coarse grid of cells, north row first.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Sketch {
    pub facts: Facts,
    /// Cells in a row.
    pub side: usize,
    pub rows: usize,
    /// Metres.
    pub heights: Vec<f64>,
    /// Indices into colours.
    #[schema(value_type = Vec<u32>)]
    pub materials: Vec<u8>,
    /// Each as #rrggbb.
    pub colours: Vec<String>,
    pub sea: f64,
}

/// A new map: a copy of another, or fresh ground.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct NewMap {
    /// The map's name. Its file is src/maps/<name>.json.
    pub name: String,
    /// A map to copy, edits included: one of the game's, or the built-in meadow or grid.
    pub from: Option<String>,
    /// Metres along a side, or width and depth: whole numbers of cells, 65,536 at most.
    #[schema(default = 256)]
    pub size: Option<Size>,
    /// The [x, z] of the map's middle. Left out, the origin.
    pub center: Option<Spot>,
    /// Metres between points.
    #[schema(default = 1, minimum = 0.01)]
    pub cell: Option<f64>,
    /// Chooses the shape of the land.
    #[schema(default = 1)]
    pub seed: Option<i64>,
    /// Rolling hills. Left out, the ground is flat.
    pub hills: Option<Hills>,
    /// A recipe instead of hills, with materials and scatter to suit it.
    pub style: Option<Style>,
    /// The recipe's metres from lowest to highest. Left out, to suit the size.
    #[schema(minimum = 0, maximum = 10000)]
    pub relief: Option<f64>,
    /// The recipe's level disc. Left out, one on low ground.
    pub clearing: Option<Clearing>,
    /// Lines and areas that steer the recipe: a range here, a valley there, the sea on that side.
    #[schema(max_items = 64)]
    pub sketch: Option<Vec<SketchMark>>,
    /// The width in metres of a band along the edge that rises, to close the map in.
    #[schema(default = 0, minimum = 0)]
    pub rim: Option<f64>,
    /// The height of the sea in metres. Left out, it lies 1 m below the lowest ground, or 20 m with a style.
    pub sea: Option<f64>,
    /// Say what the map would cost, and add nothing.
    #[serde(default)]
    pub dry_run: bool,
}

impl NewMap {
    /// Reads a request, refusing any field that is unknown or out of bounds.
    pub fn read(mut request: Object) -> Result<Self, Problem> {
        request.retain(|_, value| !value.is_null());
        if let Some(key) = request
            .keys()
            .find(|key| request.contains_key("from") && !["from", "name", "dryRun"].contains(&key.as_str()))
            && schema_of::<Self>()["properties"].get(key).is_some()
        {
            return Err(Problem::invalid(format!(
                "a copy takes its {key} from the map that it copies: give from or {key}, not both"
            )));
        }
        let of_a_recipe = ["relief", "clearing", "sketch"].into_iter().find(|key| request.contains_key(*key));
        match (request.contains_key("style"), request.contains_key("hills"), of_a_recipe) {
            (true, true, _) => {
                return Err(Problem::invalid("a style stands in for hills: give one of the two"));
            }
            (false, _, Some(key)) => {
                return Err(
                    Problem::invalid(format!("{key} belongs to a recipe: give style too")).parameter(key)
                );
            }
            _ => {}
        }
        json::read_strictly(&request.into(), &schema_of::<Self>())
    }
}

/// A map's new name.
#[derive(Clone, Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Rename {
    pub name: String,
}

/// Where a map's grids are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Storage {
    /// In the map's own file.
    File,
    /// In a folder beside that, with a file for each edited region of 256 × 256 cells.
    Regions,
}

/// Moves a map's grids. The map stays as it is, and takes no revision.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SetStorage {
    pub storage: Storage,
    /// With file: keep them there however large. Otherwise an edit moves them out past 16 MiB.
    #[serde(default)]
    pub keep: bool,
}

/// How a map is stored.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct StorageAnswer {
    pub map: String,
    pub storage: Storage,
    /// The grids stay in the map's own file however large.
    pub keep: bool,
    /// How many region files it has.
    pub regions: usize,
    /// What its files take. Of region files, an estimate.
    pub bytes: u64,
    /// The same in sentences.
    pub text: String,
}

/// Where a deleted map went.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Deleted {
    pub map: String,
    /// Its file now, from the game's folder. Moving it back restores the map, and its drafts.
    pub bin: String,
    /// Its folder of region files now, which must go back with it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub regions: Option<String>,
    /// Names each draft whose unsaved work went with it.
    #[serde(flatten, with = "Warnings")]
    #[schema(value_type = Warnings)]
    pub warnings: Vec<Notice>,
}
