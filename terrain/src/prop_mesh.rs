//! The triangles of a prop, where it has a shape that a box does not do justice to, or a top to stand on.

use std::{
    collections::BTreeSet,
    f64::consts::TAU,
    sync::{Arc, LazyLock},
};

use spawnite_models::{Affine, Bounds, Mesh};
use spawnite_protocol::{map_file::Collision, surface::StandingProp};

use crate::{
    Map,
    geometry::{Extent, Position},
    pose::Pose,
};

const SQUARE: [[f32; 2]; 4] = [[-0.5, -0.5], [-0.5, 0.5], [0.5, 0.5], [0.5, -0.5]];

static BOX: LazyLock<Arc<Mesh>> = LazyLock::new(|| prism(&SQUARE, |_| 1.0));
/// It rises toward the north.
static RAMP: LazyLock<Arc<Mesh>> = LazyLock::new(|| prism(&SQUARE, |z| 0.5 - z));
static CYLINDER: LazyLock<Arc<Mesh>> = LazyLock::new(|| {
    let corners = (0..24).map(|side| libm::sincos(TAU * f64::from(side) / 24.0));
    prism(&corners.map(|(x, z)| [x as f32 / 2.0, z as f32 / 2.0]).collect::<Vec<_>>(), |_| 1.0)
});

#[derive(Clone)]
enum Source {
    BuiltIn(&'static Arc<Mesh>),
    Model(String),
}

#[derive(Clone)]
pub struct PropMesh {
    pub name: String,
    /// From the mesh's metres to the map's millimetres.
    pub place: Affine,
    pub extent: Extent,
    /// Millimetres.
    pub top: f64,
    /// Whether it is an upright box or cylinder, which has nothing to stand on but its top.
    pub is_a_block: bool,
    source: Source,
}

impl PropMesh {
    /// None for a prop that counts as its box. No triangles are read yet.
    pub fn of(prop: &StandingProp, map: &Map) -> Option<Self> {
        let (source, bounds): (Source, Bounds) = match map.model_of(prop) {
            Some(model) => (Source::Model(model.into()), map.library().measured_bounds(model)?),
            None => built_in(prop.kind.as_deref()?).map(|mesh| (Source::BuiltIn(mesh), mesh.bounds))?,
        };
        let pose = Pose::of(prop);
        let place = Affine::of(|point| pose.apply(point).map(|metres| metres * 1000.0));
        let corners: [_; 8] =
            std::array::from_fn(|corner| place.apply([0, 1, 2].map(|axis| bounds[corner >> axis & 1][axis])));
        let [first, rest @ ..] = corners.map(|[x, _, z]| Position { x, z });
        let is_upright = pose.angles[1..] == [0.0; 2];
        corners.as_flattened().iter().all(|it| it.abs() < 1e12).then(|| Self {
            name: prop.name.clone(),
            place,
            extent: rest.into_iter().fold(Extent::at(first), Extent::including),
            top: corners.iter().map(|it| it[1]).fold(f64::MIN, f64::max),
            is_a_block: is_upright && matches!(prop.kind.as_deref(), Some("box" | "cylinder")),
            source,
        })
    }

    pub fn mesh(&self, map: &Map) -> Option<Arc<Mesh>> {
        match &self.source {
            Source::BuiltIn(mesh) => Some(Arc::clone(mesh)),
            Source::Model(name) => map.library().mesh_of(name, false),
        }
    }

    /// The share of the way between two points, in millimetres, at which it is first met.
    pub fn first_hit(&self, mesh: &Mesh, from: [f64; 3], to: [f64; 3]) -> Option<f64> {
        let inward = self.place.inverse();
        let way = inward.turn([0, 1, 2].map(|axis| to[axis] - from[axis]));
        mesh.hit(inward.apply(from), way).map(|hit| hit.distance).filter(|share| *share <= 1.0)
    }
}

pub fn built_in(kind: &str) -> Option<&'static Arc<Mesh>> {
    match kind {
        "box" => Some(&BOX),
        "ramp" => Some(&RAMP),
        "cylinder" => Some(&CYLINDER),
        _ => None,
    }
}

impl Map {
    /// The names of the models that its props and its kinds of scatter use.
    pub fn models_in_use(&self) -> BTreeSet<String> {
        let of_props = self.standing_props().into_iter().filter_map(|prop| prop.model);
        of_props.chain(self.scatter_kinds().into_iter().filter_map(|kind| kind.model)).collect()
    }

    /// Those of them that a game's colliders may need the triangles of.
    pub fn solid_models(&self) -> BTreeSet<String> {
        let kinds = self
            .scatter_kinds()
            .into_iter()
            .filter(|it| matches!(it.collision, Some(Collision::Hull | Collision::Mesh)));
        let of_props = self.standing_props().into_iter().filter_map(|prop| prop.model);
        of_props.chain(kinds.filter_map(|kind| kind.model)).collect()
    }

    /// A prop's own model, or that of its kind of scatter.
    pub(crate) fn model_of<'a>(&'a self, prop: &'a StandingProp) -> Option<&'a str> {
        let kind =
            || self.evaluator.scatter.planting.kinds.iter().find(|it| Some(&it.name) == prop.kind.as_ref());
        prop.model.as_deref().or_else(|| kind()?.model.as_deref())
    }
}

/// An outline, counter-clockwise from above, raised to a height that may depend on z.
fn prism(outline: &[[f32; 2]], height: fn(f32) -> f32) -> Arc<Mesh> {
    let sides = outline.len() as u32;
    let points = outline.iter().flat_map(|&[x, z]| [[x, 0.0, z], [x, height(z), z]]).collect();
    let walls = (0..sides).map(|side| (2 * side, 2 * ((side + 1) % sides)));
    let walls = walls.flat_map(|(one, next)| [[one, next, next + 1], [one, next + 1, one + 1]]);
    let ends = (1..sides - 1).flat_map(|side| [[1, 2 * side + 1, 2 * side + 3], [0, 2 * side + 2, 2 * side]]);
    Arc::new(Mesh::new(points, walls.chain(ends).collect(), Vec::new()))
}
