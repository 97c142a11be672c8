//! What stands on the ground: scatter and props, each as one of a few simple forms.

use rayon::prelude::*;
use spawnite_protocol::{Spot, map_file::Family};

use super::colour::Rgb;
use crate::{
    Map,
    features::Kind,
    geometry::{Position, Turn},
    grid::TileIndex,
    progress::Steps,
    scatter::Plant,
};

/// The most tiles that one picture sows: those of a 2048 map.
pub const MOST_TILES: usize = 33 * 33;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    RoundTree,
    TallTree,
    Bush,
    Boulder,
    Slab,
    Box,
    Sphere,
    Cylinder,
    Cone,
    Ramp,
    Marker,
    /// One of the game's models, as the box round it.
    Model,
}

impl Form {
    fn of_scatter(kind: &str, family: Family) -> Self {
        match (kind, family) {
            ("treeTall", _) => Self::TallTree,
            ("rockFlat", _) => Self::Slab,
            (_, Family::Tree) => Self::RoundTree,
            (_, Family::Rock) => Self::Boulder,
            (_, Family::Bush | Family::Tuft) => Self::Bush,
        }
    }

    fn of_prop(map: &Map, kind: Option<&str>) -> Self {
        let own = map.evaluator.scatter.planting.kinds.iter().find(|it| Some(&*it.name) == kind);
        match kind {
            Some("box") => Self::Box,
            Some("sphere") => Self::Sphere,
            Some("cylinder") => Self::Cylinder,
            Some("cone") => Self::Cone,
            Some("ramp") => Self::Ramp,
            Some("marker") => Self::Marker,
            _ => own.map_or(Self::Model, |kind| Self::of_scatter(&kind.name, kind.family)),
        }
    }

    /// Its radius and its height in metres, close to those of the renderer's models.
    pub fn size(self) -> (f64, f64) {
        match self {
            Self::RoundTree => (2.6, 7.0),
            Self::TallTree => (2.2, 8.4),
            Self::Bush => (1.0, 1.2),
            Self::Boulder => (1.15, 1.3),
            Self::Slab => (1.3, 0.5),
            Self::Box | Self::Sphere | Self::Cylinder | Self::Cone | Self::Ramp | Self::Model => (0.5, 1.0),
            Self::Marker => (0.25, 1.4),
        }
    }

    pub fn colour(self) -> Rgb {
        Rgb::hex(match self {
            Self::RoundTree => 0x3f7d3a,
            Self::TallTree => 0x275c40,
            Self::Bush => 0x56903f,
            Self::Boulder | Self::Slab => 0x9a9c95,
            Self::Box | Self::Sphere | Self::Cylinder | Self::Cone | Self::Ramp => 0xd2c3a6,
            Self::Marker => 0xff8a1f,
            Self::Model => 0xc9a6e8,
        })
    }

    pub fn is_natural(self) -> bool {
        matches!(self, Self::RoundTree | Self::TallTree | Self::Bush | Self::Boulder | Self::Slab)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Thing {
    pub form: Form,
    pub spot: Spot,
    pub y: f64,
    /// Degrees.
    pub yaw: f64,
    /// Along x, y and z, before it is turned.
    pub scale: [f64; 3],
}

impl Thing {
    pub fn radius(&self) -> f64 {
        self.form.size().0 * self.scale[0].max(self.scale[2])
    }

    pub fn height(&self) -> f64 {
        self.form.size().1 * self.scale[1]
    }

    /// Plants and rocks are each a little lighter or darker than their neighbours.
    pub fn colour(&self) -> Rgb {
        let own = if self.form.is_natural() { (self.yaw * 0.618).rem_euclid(1.0) as f32 } else { 0.5 };
        self.form.colour() * (0.86 + 0.28 * own)
    }
}

pub fn has_scatter(map: &Map) -> bool {
    let planting = &map.evaluator.scatter.planting;
    !planting.patches.is_empty() || planting.kinds.iter().any(|kind| kind.density > 0.0)
}

/// The trees, bushes and rocks on some tiles. Tufts are too small to show.
pub fn scatter(map: &Map, tiles: &[TileIndex]) -> Vec<Thing> {
    let planting = &map.evaluator.scatter.planting;
    if !has_scatter(map) {
        return Vec::new();
    }
    let forms: Vec<Form> =
        planting.kinds.iter().map(|kind| Form::of_scatter(&kind.name, kind.family)).collect();
    let thing = |plant: Plant| Thing {
        form: forms[usize::from(plant.kind)],
        spot: plant.position.spot(),
        y: f64::from(plant.height) / 1000.0,
        yaw: f64::from(plant.yaw),
        scale: [f64::from(plant.scale) / 1000.0; 3],
    };
    let steps = Steps::filling(0.5, tiles.len());
    let on_tile = |&index: &TileIndex| {
        steps.advance();
        map.standing(index, &[Family::Rock, Family::Bush, Family::Tree])
    };
    tiles.par_iter().flat_map_iter(|index| on_tile(index).into_iter().map(thing)).collect()
}

/// Each prop with its name, and the bridges with none.
pub fn props(map: &Map) -> Vec<(String, Thing)> {
    /// Larger than any map, and small enough to keep the arithmetic finite.
    const LARGEST: f64 = 1e7;
    let props = map.standing_props().into_iter().map(|prop| {
        let bounds = prop.model.as_ref().and_then(|model| map.evaluator.library.bounds.get(model));
        let (min, max) = bounds.map_or(([-0.5, 0.0, -0.5], [0.5, 1.0, 0.5]), |it| (it.min, it.max));
        let scaled = |axis: usize, metres: f64| (metres * prop.scales()[axis]).clamp(-LARGEST, LARGEST);
        let middle = Position { x: scaled(0, min[0] + max[0]) / 2.0, z: scaled(2, min[2] + max[2]) / 2.0 };
        let ([x, y, z], middle) =
            (prop.position.map(|it| it.clamp(-LARGEST, LARGEST)), Turn::by(prop.yaw).apply(middle));
        let thing = Thing {
            form: Form::of_prop(map, prop.kind.as_deref()),
            spot: Spot::new(x + middle.x, z + middle.z),
            y: y + scaled(1, min[1].min(max[1])),
            yaw: prop.yaw % 360.0,
            scale: [0, 1, 2].map(|axis| scaled(axis, max[axis] - min[axis]).abs().max(0.01)),
        };
        (prop.name, thing)
    });
    props.chain(bridges(map).map(|thing| (String::new(), thing))).collect()
}

/// A slab for each piece of each deck.
fn bridges(map: &Map) -> impl Iterator<Item = Thing> {
    const THICKNESS: f64 = 0.5;
    let pieces = map.fit().into_iter().flat_map(|fit| fit.roads()).flat_map(|(road, _)| &road.pieces);
    pieces.filter(|piece| piece.kind == Kind::Bridge).map(|piece| {
        let (segment, run) = (piece.segment(), piece.to.at - piece.from.at);
        Thing {
            form: Form::Box,
            spot: segment.at(0.5).spot(),
            y: piece.from.level.midpoint(piece.to.level) / 1000.0 - THICKNESS + 0.05,
            yaw: libm::atan2(-run.z, run.x).to_degrees(),
            scale: [segment.length() / 900.0, THICKNESS, piece.half_width() / 500.0],
        }
    })
}
