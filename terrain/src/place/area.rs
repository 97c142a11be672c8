use spawnite_protocol::{
    Problem, Spot,
    edit::{Figure, Place},
};

use super::{TileWeights, polygon::Polygon};
use crate::{
    base::Disc,
    document::Document,
    geometry::{Extent, Position, fade_out},
    grid::{Lattice, Rect},
    units::exact_millimetres,
};

/// A place that is not drawn with the brush.
#[derive(Clone, Debug)]
pub enum Area {
    Rect { extent: Extent, fade: f64 },
    Polygon(Polygon),
    Region(Disc),
    All,
}

impl Area {
    /// None for a line.
    pub fn of(figure: &Figure, document: &Document) -> Result<Option<Self>, Problem> {
        Ok(Some(match figure {
            Figure::Line(_) => return Ok(None),
            Figure::Rect { corners: [one, other], fade } => Self::Rect {
                extent: Extent::at((*one).into()).including((*other).into()),
                fade: exact_millimetres(*fade),
            },
            Figure::Polygon { corners, fade } => Self::Polygon(Polygon {
                corners: corners.iter().map(|&corner| corner.into()).collect(),
                fade: exact_millimetres(*fade),
            }),
            Figure::Region(name) => match Disc::of(document.region(name)?) {
                Disc { corners: Some(corners), fade, .. } => {
                    Self::Polygon(Polygon { corners: corners.to_vec(), fade })
                }
                circle => Self::Region(circle),
            },
            Figure::All => Self::All,
        }))
    }

    pub fn touches(&self, map: Extent) -> bool {
        match self {
            Self::Rect { extent, fade } => fade_out(extent.distance(map.clamp(extent.centre())), *fade) > 0.0,
            Self::Polygon(polygon) => polygon.touches(map),
            Self::Region(disc) => disc.weight(map.clamp(disc.centre)) > 0.0,
            Self::All => true,
        }
    }

    /// Nothing outside this has a weight.
    pub fn extent(&self, lattice: &Lattice) -> Extent {
        match self {
            Self::Rect { extent, fade } => extent.grown(*fade),
            Self::Polygon(polygon) => polygon.extent(),
            Self::Region(disc) => Extent::at(disc.centre).grown(disc.reach()),
            Self::All => lattice.map_extent,
        }
    }

    pub fn weight(&self, position: Position) -> f64 {
        match self {
            Self::Rect { extent, fade } => fade_out(extent.distance(position), *fade),
            Self::Polygon(polygon) => polygon.weight(position),
            Self::Region(disc) => disc.weight(position),
            Self::All => 1.0,
        }
    }

    /// Writes the weights of a part of one tile.
    pub fn weigh(&self, lattice: &Lattice, part: Rect, weights: &mut TileWeights) {
        match self {
            Self::Rect { fade: 0.0, .. } | Self::All => weights.fill(part),
            Self::Polygon(polygon) => polygon.weigh(lattice, part, weights),
            _ => part.samples().for_each(|(column, row)| {
                weights.raise(column, row, self.weight(lattice.position(column, row)))
            }),
        }
    }
}

/// The box round a place's figure, with its brush or its fade, and its rough edge.
pub fn extent_of(place: &Place, document: &Document) -> Result<Extent, Problem> {
    let area = Area::of(&place.figure, document)?;
    let of_area =
        |area: Area| area.extent(&document.spec.points()).grown(exact_millimetres(place.shaping.rough));
    Ok(area.map_or_else(|| extent_round(place), of_area))
}

/// The same for a figure that has points of its own.
pub fn extent_round(place: &Place) -> Extent {
    let (spots, margin): (Vec<Spot>, _) = match &place.figure {
        Figure::Line(line) => (line.iter().map(|point| point.spot).collect(), place.brush.radius),
        Figure::Rect { corners, fade } => (corners.into(), *fade),
        Figure::Polygon { corners, fade } => (corners.clone(), *fade),
        Figure::Region(_) | Figure::All => (Vec::new(), 0.0),
    };
    let first = Extent::at(spots.first().copied().map(Position::from).unwrap_or_default());
    spots
        .into_iter()
        .fold(first, |all, spot| all.including(spot.into()))
        .grown(exact_millimetres(margin + place.shaping.rough))
}
