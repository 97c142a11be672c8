//! The most that a map or a request may hold. Each is refused before any large allocation.

pub const CELLS_PER_SIDE: usize = 65_536;
/// One request works on every cell of a square of this side, or of as large an area, at most.
pub const SIDE_AT_ONCE: usize = 8192;
/// How far a map's middle may lie from the origin, along each axis.
pub const CENTER_METRES: f64 = 1_000_000.0;
/// Heights stay within this many metres of 0.
pub const HEIGHT_METRES: f64 = 10_000.0;
/// The largest radius, fade or reach on a map with cells of this many metres.
pub fn radius_metres(cell: f64) -> f64 {
    (256.0 * cell).max(1024.0)
}
/// Points in a line, a polygon, a streamed stroke or a query.
pub const POINTS: usize = 10_000;
pub const EDITS_IN_BATCH: usize = 1000;
pub const REQUEST_BYTES: usize = 16 << 20;
pub const NESTING: usize = 64;
/// Dabs or passes times their footprint, in one request.
pub const SAMPLE_VISITS: f64 = 1e10;
pub const ACTOR_CHARACTERS: usize = 100;
/// A snapshot or a delta larger than this goes on in further frames.
pub const FRAME_BYTES: usize = 1 << 20;
/// Materials in use on one map: the layers of the renderer's texture arrays.
pub const MATERIALS_IN_USE: usize = 16;
/// Materials that a map can choose from, built-in ones included. A cell names one in a byte.
pub const MATERIALS_DEFINED: usize = 256;
/// Pixels along a side of a material's texture, as it is kept and drawn.
pub const TEXTURE_PIXELS: u32 = 2048;
/// And of an image that one is made from.
pub const TEXTURE_SOURCE_PIXELS: u32 = 8192;
/// Kinds of scatter of a game's own.
pub const OWN_KINDS: usize = 64;
/// Instances in one list of scatter, and erased spots of one family.
pub const INSTANCES: usize = 100_000;
/// Points in one read of heights.
pub const HEIGHTS_READ: usize = 1025 * 1025;
/// How far shoreWithin looks, in cells.
pub const SHORE_CELLS: usize = 256;
/// How far ridge and hollow look, in cells.
pub const AROUND_CELLS: usize = 64;
/// In one rule or `where`, those within others included.
pub const CONDITIONS: usize = 64;
/// Painted masks on one map.
pub const MASKS: usize = 32;
/// Entries of biomes in one map.
pub const BIOMES: usize = 32;
/// Edit layers above the bottom one.
pub const LAYERS: usize = 32;
/// Drafts on one map.
pub const DRAFTS: usize = 100;
/// Requests to agents that a game keeps.
pub const AGENT_REQUESTS: usize = 200;
/// The picture that goes with one.
pub const PICTURE_BYTES: usize = 4 << 20;
/// Its words, or its answer.
pub const MESSAGE_CHARACTERS: usize = 4000;
/// What it says of its spot.
pub const HEADER_CHARACTERS: usize = 300;
/// One wait for it.
pub const WAIT_SECONDS: f64 = 3600.0;
/// Steps that one draft holds unsaved.
pub const UNSAVED_STEPS: usize = 2000;
/// Steps that a draft can undo.
pub const DRAFT_UNDO_STEPS: usize = 200;
/// How far from the origin a picture's eye or target may be.
pub const CAMERA_METRES: f64 = 10_000_000.0;
/// Lakes and rivers on one map.
pub const WATERS: usize = 256;
/// Pixels along a side of a stamp's image.
pub const STAMP_PIXELS: u32 = 4097;
/// Samples in an image to import.
pub const IMPORT_SAMPLES: usize = (SIDE_AT_ONCE + 1) * (SIDE_AT_ONCE + 1);
/// Of a file that is decoded whole.
pub const IMPORT_BYTES: usize = 512 << 20;
/// Samples along a side of a file that is read in part, or of a mosaic.
pub const SURVEY_SIDE: usize = 200_000;
/// Of all the files of one import.
pub const UPLOAD_BYTES: u64 = 16 << 30;
pub const IMPORT_FILES: usize = 1024;
/// Cells along a side of a map exported as glTF, whose file then takes over half a gibibyte.
pub const GLTF_CELLS: usize = 4096;
/// Instances of scatter that a glTF has as nodes. An importer takes time and memory for each.
pub const GLTF_NODES: usize = 250_000;
/// In all of a glTF's ground textures.
pub const GLTF_TEXELS: usize = 16_384 * 16_384;
/// Cells along the line of one profile.
pub const PROFILE_CELLS: usize = 1_000_000;
/// Cells along a side of the squares that find looks for.
pub const FIND_CELLS: usize = 1024;
pub const FEATURES: usize = 10_000;
/// The least and the most that one point of a road or a river may be given.
pub const WIDTH_METRES: [f64; 2] = [0.01, 512_000.0];
pub const DEPTH_METRES: [f64; 2] = [0.01, 1000.0];
pub const BANKING_DEGREES: [f64; 2] = [-45.0, 45.0];
/// One thing's properties, as JSON with no spaces.
pub const PROPERTIES_BYTES: usize = 64 << 10;
pub const PROPERTIES_NESTING: usize = 16;
/// Copies along one line, and along all of a map's.
pub const LINE_COPIES: usize = 20_000;
pub const MAP_COPIES: usize = 200_000;
/// The pairs, or the places, in one question.
pub const PLACES_ASKED: usize = 100;
/// The widest character, in cells.
pub const WIDTH_CELLS: usize = 64;
