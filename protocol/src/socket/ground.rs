//! The binary frames of the ground channel: a header, then a rectangle of samples, north row first.
//!
//! Sample `i` of level `n` is the map's point `min(i × 2ⁿ, cells)`, so a level has
//! `ceil(cells / 2ⁿ) + 1` samples along a side.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// What a frame's samples are. Clients ignore channels that they do not know.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum GroundChannel {
    /// The ground's height in metres, a little-endian f32 for each point.
    Heights = 1,
    /// Four bytes for each cell: its material and its overlay, as indices into `ground-materials`, then
    /// the blend and the cover in hundredths. Sample `i` of level `n` is cell `i × 2ⁿ`.
    Materials = 2,
    /// All that stands on a rectangle of cells, in place of what did. Each instance is x, y, z, yaw and
    /// scale as little-endian f32, then a u16 index into `ground-kinds`, and pitch and roll as i8. Above level 0 the rectangle still
    /// counts in single cells, and only trees and rocks are sent.
    Scatter = 3,
    /// Every prop, as `ground-props` text frames.
    Props = 4,
    /// The lakes and rivers on a tile of cells, in place of those that were, for the whole map at level 0. Each
    /// pane is a rectangle of cells as four u16, like the header's, then the height of the water at its north-west,
    /// north-east, south-west and south-east corners as f32.
    Waters = 5,
    /// As `props` at first, and after that only the props that differ, as `ground-prop-changes`.
    PropChanges = 6,
    /// The roads, rivers, pads and stamps, as `ground-features` text frames.
    Features = 7,
    /// An estimate of the trees, for drawing them from afar. Four bytes for each cell: trees per hectare as a
    /// little-endian u16, the commonest kind as an index into `ground-kinds`, and a zero. It is sampled as `materials` is.
    Forest = 8,
}

/// Places a frame's samples, in the samples of its level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GroundHeader {
    pub channel: GroundChannel,
    pub level: u8,
    pub column: u32,
    pub row: u32,
    pub width: u16,
    pub height: u16,
}

impl GroundHeader {
    pub const BYTES: usize = 12;

    /// A byte each for channel and level, and for the bits of column and row above the sixteenth. Then the rest of
    /// column and row, width and height as little-endian u16. Twelve bytes keep the samples aligned for a typed array.
    pub fn to_bytes(self) -> Vec<u8> {
        let mut bytes =
            vec![self.channel as u8, self.level, (self.column >> 16) as u8, (self.row >> 16) as u8];
        let low = [self.column as u16, self.row as u16, self.width, self.height];
        bytes.extend(low.into_iter().flat_map(u16::to_le_bytes));
        bytes
    }
}
