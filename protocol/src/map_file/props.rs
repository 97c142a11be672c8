use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// The kinds of prop that need no model. Only the editor draws a marker.
pub const SHAPES: [&str; 6] = ["box", "sphere", "cylinder", "cone", "ramp", "marker"];

/// One thing that stands on the map: a model, a kind of scatter or a shape.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Prop {
    /// One of the game's models.
    pub model: Option<String>,
    /// A kind of scatter, such as treeRound, or a shape: box, sphere, cylinder, cone, ramp or marker.
    pub kind: Option<String>,
    /// [x, z] stands on the ground and follows it; [x, y, z] is fixed.
    #[schema(min_items = 2, max_items = 3)]
    pub position: Option<Vec<f64>>,
    /// Read as position.
    #[schema(min_items = 2, max_items = 3)]
    pub at: Option<Vec<f64>>,
    /// Degrees about the upright.
    #[schema(default = 0)]
    pub yaw: Option<f64>,
    /// Times its own size.
    #[schema(default = 1, exclusive_minimum = 0)]
    pub scale: Option<f64>,
}

/// A saved camera.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct View {
    /// [x, y, z].
    #[schema(min_items = 3, max_items = 3)]
    pub eye: [f64; 3],
    /// [x, y, z].
    #[schema(min_items = 3, max_items = 3)]
    pub target: [f64; 3],
    /// Degrees from top to bottom.
    #[schema(default = 50, exclusive_minimum = 0, maximum = 179)]
    pub fov: Option<f64>,
}
