use spawnite_protocol::map_file::Family;

use super::LayerId;
use crate::grid::{GridSpec, Lattice};

pub const HOLE: i32 = 1;

/// One of the grids of a terrain block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Channel {
    /// Millimetres added to the base.
    Height,
    /// An index into the palette.
    Paint,
    /// An index into the palette.
    Overlay,
    /// Hundredths.
    Blend,
    /// Hundredths.
    Scatter(Family),
    /// [`HOLE`] where a cell is cut out.
    Holes,
    /// One of the first four, on a layer above the bottom one.
    Upper(LayerId, Part),
}

/// The grids that a layer has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Height,
    Paint,
    Overlay,
    Blend,
}

impl Channel {
    /// The block's own grids.
    pub const ALL: [Self; 9] = [
        Self::Height,
        Self::Paint,
        Self::Overlay,
        Self::Blend,
        Self::Scatter(Family::Tree),
        Self::Scatter(Family::Bush),
        Self::Scatter(Family::Rock),
        Self::Scatter(Family::Tuft),
        Self::Holes,
    ];

    /// Those that every layer has, in the order of [`Part`].
    pub const LAYERED: [Self; 4] = [Self::Height, Self::Paint, Self::Overlay, Self::Blend];

    /// The three grids that together hold one cell's paint.
    pub const PAINT: [Self; 3] = [Self::Paint, Self::Overlay, Self::Blend];

    /// The bottom layer's grid of the same sort.
    pub fn plain(self) -> Self {
        if let Self::Upper(_, part) = self { Self::LAYERED[part as usize] } else { self }
    }

    pub fn layer(self) -> Option<LayerId> {
        if let Self::Upper(id, _) = self { Some(id) } else { None }
    }

    /// A layer's grid of the same sort. Scatter and holes are not layered, and stay as they are.
    pub fn on(self, layer: Option<LayerId>) -> Self {
        match (self.plain(), layer) {
            (Self::Height, Some(id)) => Self::Upper(id, Part::Height),
            (Self::Paint, Some(id)) => Self::Upper(id, Part::Paint),
            (Self::Overlay, Some(id)) => Self::Upper(id, Part::Overlay),
            (Self::Blend, Some(id)) => Self::Upper(id, Part::Blend),
            (plain, _) => plain,
        }
    }

    /// Whether its samples are slots of the palette.
    pub fn is_indexed(self) -> bool {
        matches!(self.plain(), Self::Paint | Self::Overlay)
    }

    /// A cell's paint, overlay and blend are one sample, which goes by the first of them.
    pub fn leader(self) -> Self {
        if Self::PAINT.contains(&self.plain()) { Self::Paint.on(self.layer()) } else { self }
    }

    /// The grids that together hold one of its samples.
    pub fn with_followers(self) -> Vec<Self> {
        match self.plain() {
            Self::Paint => Self::PAINT.map(|channel| channel.on(self.layer())).into(),
            _ => vec![self],
        }
    }

    /// Its key in the object that holds it.
    pub fn key(self) -> &'static str {
        match self {
            Self::Height => "height",
            Self::Paint => "paint",
            Self::Overlay => "overlay",
            Self::Blend => "blend",
            Self::Scatter(family) => family.name(),
            Self::Holes => "holes",
            Self::Upper(..) => self.plain().key(),
        }
    }

    /// The keys that lead to it in the file.
    pub fn path(&self) -> Vec<&str> {
        match self {
            Self::Scatter(_) => vec!["terrain", "scatter", self.key()],
            Self::Upper(id, _) => vec!["terrain", "layers", id.as_str(), self.key()],
            _ => vec!["terrain", self.key()],
        }
    }

    pub fn pointer(self) -> String {
        self.path().iter().map(|key| format!("/{}", key.replace('~', "~0").replace('/', "~1"))).collect()
    }

    /// How many decimals of the file's number a sample keeps.
    pub fn decimals(self) -> u32 {
        match self.plain() {
            Self::Height => 3,
            Self::Blend | Self::Scatter(_) => 2,
            _ => 0,
        }
    }

    pub fn lattice(self, spec: GridSpec) -> Lattice {
        if self.plain() == Self::Height { spec.points() } else { spec.cells() }
    }
}
