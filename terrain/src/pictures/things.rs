//! What stands on the ground: scatter and props, each as its model or as one of a few simple forms.

use std::{
    collections::HashMap,
    sync::{Arc, LazyLock},
};

use rayon::prelude::*;
use spawnite_models::{Affine, Bounds, Gltf, Mesh, Point};
use spawnite_protocol::{
    Spot,
    map_file::{BUILDINGS, Family},
};

use super::colour::Rgb;
use crate::{Map, features::Kind, grid::TileIndex, pose::Pose, progress::Steps, prop_mesh, scatter::Plant};

/// The most tiles that one picture sows: those of a 2048 map.
pub const MOST_TILES: usize = 33 * 33;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    RoundTree,
    TallTree,
    Palm,
    DeadTree,
    Cactus,
    Bush,
    Boulder,
    Slab,
    Box,
    Sphere,
    Cylinder,
    Cone,
    Ramp,
    Fence,
    Wall,
    Marker,
    /// One of the game's models. With no mesh, it is the box round it.
    Model,
}

impl Form {
    fn of_scatter(kind: &str, family: Family) -> Self {
        match (kind, family) {
            ("treeTall" | "treeSnowy", _) => Self::TallTree,
            ("treePalm", _) => Self::Palm,
            ("treeDead", _) => Self::DeadTree,
            ("cactus", _) => Self::Cactus,
            ("rockFlat" | "log", _) => Self::Slab,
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
            Some("fence" | "fencePost") if own.is_none() => Self::Fence,
            Some("wall" | "wallPost") if own.is_none() => Self::Wall,
            _ => own.map_or(Self::Model, |kind| Self::of_scatter(&kind.name, kind.family)),
        }
    }

    /// Its radius and its height in metres, close to those of the renderer's models.
    pub fn size(self) -> (f64, f64) {
        match self {
            Self::RoundTree => (2.6, 7.0),
            Self::TallTree => (2.2, 8.4),
            Self::Palm => (2.0, 7.0),
            Self::DeadTree => (0.9, 5.5),
            Self::Cactus => (0.7, 3.2),
            Self::Bush => (1.0, 1.2),
            Self::Boulder => (1.15, 1.3),
            Self::Slab => (1.3, 0.5),
            Self::Box | Self::Sphere | Self::Cylinder | Self::Cone | Self::Ramp | Self::Model => (0.5, 1.0),
            Self::Fence | Self::Wall => (0.5, 1.0),
            Self::Marker => (0.25, 1.4),
        }
    }

    pub fn colour(self) -> Rgb {
        Rgb::hex(match self {
            Self::RoundTree => 0x3f7d3a,
            Self::TallTree => 0x275c40,
            Self::Palm => 0x4f9440,
            Self::DeadTree => 0x6b5c4c,
            Self::Cactus => 0x5c8a4e,
            Self::Bush => 0x56903f,
            Self::Boulder | Self::Slab => 0x9a9c95,
            Self::Box | Self::Sphere | Self::Cylinder | Self::Cone | Self::Ramp => 0xd2c3a6,
            Self::Fence => 0x8a6238,
            Self::Wall => 0xb0aca2,
            Self::Marker => 0xff8a1f,
            Self::Model => 0xc9a6e8,
        })
    }

    pub fn is_natural(self) -> bool {
        self.is_a_tree() || matches!(self, Self::Bush | Self::Boulder | Self::Slab)
    }

    pub fn is_a_tree(self) -> bool {
        matches!(self, Self::RoundTree | Self::TallTree | Self::Palm | Self::DeadTree | Self::Cactus)
    }

    /// Whether its copies stand end to end.
    pub fn is_a_barrier(self) -> bool {
        matches!(self, Self::Fence | Self::Wall)
    }
}

/// A mesh, with its colour from afar.
#[derive(Debug)]
pub struct Shape {
    mesh: Arc<Mesh>,
    colour: Option<Rgb>,
}

impl Shape {
    fn of(mesh: Arc<Mesh>) -> Arc<Self> {
        Arc::new(Self { colour: mesh.mean_colour().map(rgb), mesh })
    }

    fn of_building(kind: &str) -> Option<Arc<Self>> {
        static SHAPES: LazyLock<[Option<Arc<Shape>>; 2]> = LazyLock::new(|| {
            BUILDINGS.map(|kind| {
                let file = Gltf::parse(spawnite_built_in::file(&format!("models/{kind}.glb"))?).ok()?;
                Some(Shape::of(Arc::new(file.mesh(&|_| Ok(Vec::new()), true).ok()?)))
            })
        });
        SHAPES[BUILDINGS.iter().position(|it| *it == kind)?].clone()
    }

    fn of_model(map: &Map, model: &str) -> Option<Arc<Self>> {
        map.library().mesh_of(model, true).map(Self::of)
    }
}

fn rgb([red, green, blue]: [u8; 3]) -> Rgb {
    Rgb::of([red, green, blue, 0])
}

#[derive(Clone, Debug)]
pub struct Thing {
    pub form: Form,
    /// With `y`, the middle of its foot.
    pub spot: Spot,
    pub y: f64,
    /// Degrees.
    pub yaw: f64,
    /// Pitch and roll.
    pub tilt: [f32; 2],
    /// Along x, y and z, before it is turned. With a shape, these are the sides of its box.
    pub scale: [f64; 3],
    pub shape: Option<Arc<Shape>>,
}

impl Thing {
    /// One that fills a box of its own axes, where a pose puts that.
    fn filling([min, max]: Bounds, pose: Pose, form: Form, shape: Option<Arc<Shape>>) -> Self {
        /// Larger than any map, and small enough to keep the arithmetic finite.
        const LARGEST: f64 = 1e7;
        let finite = |metres: f64| if metres.is_nan() { 0.0 } else { metres.clamp(-LARGEST, LARGEST) };
        let [x, y, z] =
            pose.apply([min[0].midpoint(max[0]), min[1].min(max[1]), min[2].midpoint(max[2])]).map(finite);
        let [yaw, pitch, roll] = pose.angles.map(|degrees| degrees % 360.0);
        let scale = [0, 1, 2].map(|axis| finite((max[axis] - min[axis]) * pose.scales[axis]).abs().max(0.01));
        Self { form, spot: Spot::new(x, z), y, yaw, tilt: [pitch as f32, roll as f32], scale, shape }
    }

    fn size(&self) -> (f64, f64) {
        if self.shape.is_some() { Form::Model.size() } else { self.form.size() }
    }

    pub fn radius(&self) -> f64 {
        self.size().0 * self.scale[0].max(self.scale[2])
    }

    pub fn height(&self) -> f64 {
        self.size().1 * self.scale[1]
    }

    /// Seen from above, none of it is further than this from its spot.
    pub fn reach(&self) -> f64 {
        1.42 * self.radius() + if self.tilt == [0.0; 2] { 0.0 } else { self.height() }
    }

    pub fn colour(&self) -> Rgb {
        self.varied(self.shape.as_ref().and_then(|it| it.colour).unwrap_or(self.form.colour()))
    }

    /// Plants and rocks are each a little lighter or darker than their neighbours.
    fn varied(&self, colour: Rgb) -> Rgb {
        let own = if self.form.is_natural() { (self.yaw * 0.618).rem_euclid(1.0) as f32 } else { 0.5 };
        colour * (0.86 + 0.28 * own)
    }

    /// From the axes of its mesh, or else of its form, to the world's.
    pub fn outward(&self) -> Affine {
        let angles = [self.yaw, self.tilt[0].into(), self.tilt[1].into()];
        let pose = Pose { position: [self.spot.x, self.y, self.spot.z], angles, scales: self.scale };
        let [min, max] = self.shape.as_ref().map_or(UNIT_BOX, |it| it.mesh.bounds);
        Affine::of(|point| {
            let share = |axis: usize| {
                (point[axis] - min[axis]) / (max[axis] - min[axis]).max(1e-4) + UNIT_BOX[0][axis]
            };
            pose.apply([0, 1, 2].map(share))
        })
    }

    /// How far along a ray its mesh is met, which way that faces the ray there, and its colour.
    pub fn mesh_hit(&self, inward: &Affine, from: Point, way: Point) -> Option<(f64, Point, Rgb)> {
        let mesh = &self.shape.as_ref()?.mesh;
        let hit = mesh.hit(inward.apply(from), inward.turn(way))?;
        let colour = mesh.colours.get(hit.triangle).map_or(self.form.colour(), |&it| rgb(it));
        Some((hit.distance, inward.normal_from(hit.normal), self.varied(colour)))
    }
}

const UNIT_BOX: Bounds = [[-0.5, 0.0, -0.5], [0.5, 1.0, 0.5]];

pub fn has_scatter(map: &Map) -> bool {
    let planting = &map.evaluator.scatter.planting;
    !planting.patches.is_empty() || planting.kinds.iter().any(|kind| kind.highest_density() > 0.0)
}

/// The trees, bushes and rocks on some tiles. Tufts are too small to show.
pub fn scatter(map: &Map, tiles: &[TileIndex]) -> Vec<Thing> {
    let planting = &map.evaluator.scatter.planting;
    if !has_scatter(map) {
        return Vec::new();
    }
    let forms: Vec<Form> =
        planting.kinds.iter().map(|kind| Form::of_scatter(&kind.name, kind.family)).collect();
    let is_drawn = |family| family != Family::Tuft;
    let shapes: Vec<Option<Arc<Shape>>> = planting
        .kinds
        .iter()
        .map(|it| Shape::of_model(map, it.model.as_ref().filter(|_| is_drawn(it.family))?))
        .collect();
    let thing = |plant: Plant| {
        let (form, spot, y) =
            (forms[usize::from(plant.kind)], plant.position.spot(), f64::from(plant.height) / 1000.0);
        let (yaw, tilt, scale) = (
            f64::from(plant.yaw),
            [plant.pitch, plant.roll].map(f32::from),
            [f64::from(plant.scale) / 1000.0; 3],
        );
        let Some(shape) = &shapes[usize::from(plant.kind)] else {
            return Thing { form, spot, y, yaw, tilt, scale, shape: None };
        };
        let pose = Pose {
            position: [spot.x, y, spot.z],
            angles: [yaw, tilt[0].into(), tilt[1].into()],
            scales: scale,
        };
        Thing::filling(shape.mesh.bounds, pose, form, Some(Arc::clone(shape)))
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
    let mut shapes = HashMap::<String, Option<Arc<Shape>>>::new();
    let props = map.standing_props().into_iter().map(|prop| {
        let (form, pose, model) =
            (Form::of_prop(map, prop.kind.as_deref()), Pose::of(&prop), map.model_of(&prop));
        let shape = match model {
            Some(model) => shapes.entry(model.into()).or_insert_with(|| Shape::of_model(map, model)).clone(),
            None if form == Form::Model => prop.kind.as_deref().and_then(Shape::of_building),
            // A form's outline from above is that of an upright one.
            None if pose.angles[1..] != [0.0; 2] => {
                prop.kind.as_deref().and_then(prop_mesh::built_in).cloned().map(Shape::of)
            }
            None => None,
        };
        let given = || match form.is_a_barrier() {
            true => Some(map.bounds_of(&prop)),
            false => map.library().bounds_of(prop.model.as_ref()?).map(|it| [it.min, it.max]),
        };
        let bounds = shape.as_ref().map(|it| it.mesh.bounds).or_else(given).unwrap_or(UNIT_BOX);
        (prop.name, Thing::filling(bounds, pose, form, shape))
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
            tilt: [0.0; 2],
            shape: None,
        }
    })
}
