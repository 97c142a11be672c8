//! How a prop stands, and the room that it takes before it is turned. Lengths are in metres.

use spawnite_protocol::{map_file::Family, surface::StandingProp};

use crate::{Library, document::MapFields};

/// A model's place in the world. It is scaled, then rolled about z, pitched about x, turned about y, and moved.
#[derive(Clone, Copy, Debug)]
pub struct Pose {
    pub position: [f64; 3],
    /// Degrees of yaw, pitch and roll.
    pub angles: [f64; 3],
    pub scales: [f64; 3],
}

impl Pose {
    pub fn of(prop: &StandingProp) -> Self {
        Self { position: prop.position, angles: [prop.yaw, prop.pitch, prop.roll], scales: prop.scales() }
    }

    /// Where a point of the model is in the world.
    pub fn apply(&self, point: [f64; 3]) -> [f64; 3] {
        let turned = |degrees: f64, one: f64, other: f64| {
            let (sine, cosine) = libm::sincos((degrees % 360.0).to_radians());
            (one * cosine - other * sine, one * sine + other * cosine)
        };
        let ([yaw, pitch, roll], [x, y, z]) =
            (self.angles, [0, 1, 2].map(|axis| point[axis] * self.scales[axis]));
        let (x, y) = turned(roll, x, y);
        let (y, z) = turned(pitch, y, z);
        let (z, x) = turned(yaw, z, x);
        [x + self.position[0], y + self.position[1], z + self.position[2]]
    }

    /// Its rotation as [x, y, z, w].
    pub fn quaternion(&self) -> [f64; 4] {
        let [(sy, cy), (sx, cx), (sz, cz)] =
            self.angles.map(|it| libm::sincos((it % 360.0).to_radians() / 2.0));
        let parts = [
            sx * cy * cz + cx * sy * sz,
            cx * sy * cz - sx * cy * sz,
            cx * cy * sz - sx * sy * cz,
            cx * cy * cz + sx * sy * sz,
        ];
        parts.map(|part| part + 0.0)
    }

    /// The upright box round a box of the model, before the yaw and the move.
    pub fn tilted(&self, bounds: Bounds) -> Bounds {
        let tilt = Self { position: [0.0; 3], angles: [0.0, self.angles[1], self.angles[2]], ..*self };
        let corners =
            (0..8_usize).map(|corner| tilt.apply([0, 1, 2].map(|axis| bounds[corner >> axis & 1][axis])));
        corners.fold([[f64::MAX; 3], [f64::MIN; 3]], |[least, most], it| {
            [[0, 1, 2].map(|axis| least[axis].min(it[axis])), [0, 1, 2].map(|axis| most[axis].max(it[axis]))]
        })
    }
}

/// The least and the most corner of a box.
pub type Bounds = [[f64; 3]; 2];

/// The box round a model or a kind, as the renderer draws it. A built-in tree is its trunk, and anything unknown a cube.
pub fn bounds_of(fields: &MapFields, library: &Library, model: Option<&str>, kind: Option<&str>) -> Bounds {
    let own = kind.and_then(|kind| fields.scatter.kinds.get(kind));
    if let Some(it) =
        model.or(own.and_then(|own| own.model.as_deref())).and_then(|model| library.bounds_of(model))
    {
        return [f64::min, f64::max]
            .map(|end| [0, 1, 2].map(|axis| end(it.min[axis], it.max[axis]).clamp(-1e6, 1e6)));
    }
    let (half_width, height, half_depth) =
        match (own.filter(|own| own.model.is_some()).and_then(|own| own.family), kind) {
            (Some(Family::Tree), _) | (None, Some("treeRound" | "treeTall")) => (0.35, 6.0, 0.35),
            (Some(Family::Rock), _) | (None, Some("rockBoulder")) => (1.1, 1.3, 1.1),
            (None, Some("rockFlat")) => (1.1, 0.5, 1.1),
            (None, Some("fence")) => (1.0, 1.1, 0.06),
            (None, Some("fencePost")) => (0.08, 1.25, 0.08),
            (None, Some("wall")) => (1.0, 1.2, 0.25),
            (None, Some("wallPost")) => (0.36, 1.5, 0.36),
            (None, Some("house")) => (4.0, 5.8, 3.0),
            (None, Some("tower")) => (2.5, 12.0, 2.5),
            _ => (0.5, 1.0, 0.5),
        };
    [[-half_width, 0.0, -half_depth], [half_width, height, half_depth]]
}
