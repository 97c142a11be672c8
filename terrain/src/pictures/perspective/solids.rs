//! Each form as a few plain solids, and where a ray meets them.

use spawnite_models::Affine;

use super::vector::{Ray, Vector, vector};
use crate::pictures::{
    colour::Rgb,
    things::{Form, Thing},
};

#[derive(Clone, Copy)]
enum Solid {
    /// Its centre and its radius.
    Ball(Vector, f64),
    /// Upright, with the height and the radius of its foot and of its top.
    Taper([f64; 2], [f64; 2]),
    /// All that lies behind some planes, each an outward direction and that direction's product with its points.
    Block(&'static [(Vector, f64)]),
}

const BARK: Option<Rgb> = Some(Rgb::hex(0x6d5843));

#[rustfmt::skip]
const CUBE: [(Vector, f64); 6] = [
    (vector(1.0, 0.0, 0.0), 0.5), (vector(-1.0, 0.0, 0.0), 0.5), (vector(0.0, 0.0, 1.0), 0.5),
    (vector(0.0, 0.0, -1.0), 0.5), (vector(0.0, -1.0, 0.0), 0.0), (vector(0.0, 1.0, 0.0), 1.0),
];
/// It rises toward the north.
const WEDGE: [(Vector, f64); 6] = [CUBE[0], CUBE[1], CUBE[2], CUBE[3], CUBE[4], (vector(0.0, 1.0, 1.0), 0.5)];

const fn stone(height: f64) -> [(Vector, f64); 11] {
    [
        (vector(1.0, 0.15, 0.1), 1.05),
        (vector(0.3, 0.2, 0.95), 0.95),
        (vector(-0.8, 0.1, 0.6), 1.0),
        (vector(-0.8, 0.25, -0.55), 1.0),
        (vector(0.35, 0.1, -0.9), 0.85),
        (vector(0.7, 1.0 / height, 0.6), 1.25),
        (vector(-0.9, 1.0 / height, 0.1), 1.25),
        (vector(0.4, 1.0 / height, -0.9), 1.3),
        (vector(-0.2, 1.0 / height, 0.9), 1.3),
        (vector(-0.12, 1.0 / height, 0.0), 0.95),
        (vector(0.0, -1.0, 0.0), 0.6),
    ]
}

/// Each with its colour, where that is not the thing's own.
fn solids(form: Form) -> &'static [(Solid, Option<Rgb>)] {
    use Solid::{Ball, Block, Taper};
    const BOULDER: [(Vector, f64); 11] = stone(1.3);
    const SLAB: [(Vector, f64); 11] = stone(0.5);
    match form {
        Form::RoundTree => {
            const {
                &[
                    (Taper([-0.8, 0.36], [3.6, 0.2]), BARK),
                    (Ball(vector(0.1, 5.15, 0.0), 1.85), None),
                    (Ball(vector(1.3, 4.1, 0.4), 1.45), None),
                    (Ball(vector(-1.1, 4.3, 0.8), 1.45), None),
                    (Ball(vector(-0.3, 4.0, -1.3), 1.45), None),
                ]
            }
        }
        Form::TallTree => {
            const {
                &[
                    (Taper([-0.8, 0.32], [2.0, 0.2]), BARK),
                    (Taper([1.6, 2.2], [5.4, 0.0]), None),
                    (Taper([3.6, 1.65], [6.9, 0.0]), None),
                    (Taper([5.5, 1.05], [8.4, 0.0]), None),
                ]
            }
        }
        Form::Palm => {
            const { &[(Taper([-0.8, 0.26], [6.2, 0.14]), BARK), (Taper([5.6, 2.0], [7.0, 0.3]), None)] }
        }
        Form::DeadTree => const { &[(Taper([-0.8, 0.32], [5.5, 0.03]), None)] },
        Form::Cactus => {
            const { &[(Taper([-0.4, 0.3], [2.9, 0.3]), None), (Ball(vector(0.0, 2.9, 0.0), 0.3), None)] }
        }
        Form::Bush => {
            const {
                &[
                    (Ball(vector(0.0, 0.42, 0.0), 0.74), None),
                    (Ball(vector(0.55, 0.2, 0.2), 0.52), None),
                    (Ball(vector(-0.45, 0.2, 0.3), 0.52), None),
                ]
            }
        }
        Form::Boulder => &[(Block(&BOULDER), None)],
        Form::Slab => &[(Block(&SLAB), None)],
        Form::Box | Form::Fence | Form::Wall | Form::Model => &[(Block(&CUBE), None)],
        Form::Ramp => &[(Block(&WEDGE), None)],
        Form::Sphere => const { &[(Ball(vector(0.0, 0.5, 0.0), 0.5), None)] },
        Form::Cylinder => &[(Taper([0.0, 0.5], [1.0, 0.5]), None)],
        Form::Cone => &[(Taper([0.0, 0.5], [1.0, 0.0]), None)],
        Form::Marker => {
            const { &[(Taper([0.0, 0.02], [0.9, 0.05]), None), (Ball(vector(0.0, 1.1, 0.0), 0.26), None)] }
        }
    }
}

/// A thing, ready for rays.
pub struct Figure {
    thing: Thing,
    /// The sine and the cosine of its yaw.
    turn: (f64, f64),
    /// From the world's axes to its own, if it has a mesh or leans.
    inward: Option<Box<Affine>>,
    /// A ball that holds it.
    pub centre: Vector,
    pub radius: f64,
}

pub struct Hit {
    pub distance: f64,
    pub normal: Vector,
    pub colour: Rgb,
    /// From 0 at the thing's foot to 1 at its top.
    pub up: f64,
}

impl Figure {
    pub fn of(thing: Thing) -> Self {
        let mut centre = Vector::over(thing.spot, thing.y + thing.height() / 2.0);
        let radius = (thing.radius() * 1.45).hypot(thing.height() * 0.56);
        let outward = (thing.shape.is_some() || thing.tilt != [0.0; 2]).then(|| thing.outward());
        if let Some(outward) = &outward {
            let up = Vector::from(outward.axes[1]).unit();
            centre = Vector::over(thing.spot, thing.y) + up * (thing.height() / 2.0);
        }
        let (turn, inward) = (thing.yaw.to_radians().sin_cos(), outward.map(|it| Box::new(it.inverse())));
        Self { thing, turn, inward, centre, radius }
    }

    pub fn height(&self) -> f64 {
        self.thing.height()
    }

    /// Where a ray first enters it.
    #[inline]
    pub fn hit(&self, ray: &Ray) -> Option<Hit> {
        let offset = self.centre - ray.from;
        let along = offset.dot(ray.way);
        (offset.dot(offset) - along * along < self.radius * self.radius && along > -self.radius)
            .then(|| self.trace(ray))?
    }

    fn trace(&self, ray: &Ray) -> Option<Hit> {
        let (&Thing { form, spot, y, scale: [x, high, z], .. }, (sine, cosine)) = (&self.thing, self.turn);
        if let Some(inward) = self.inward.as_ref().filter(|_| self.thing.shape.is_some()) {
            let (distance, normal, colour) = self.thing.mesh_hit(inward, ray.from.into(), ray.way.into())?;
            let up = ((ray.at(distance).y - y) / self.height()).clamp(0.0, 1.0);
            return Some(Hit { distance, normal: normal.into(), colour, up });
        }
        let scale = vector(x, high, z);
        let turned =
            |it: Vector, sine: f64| vector(it.x * cosine + it.z * sine, it.y, it.z * cosine - it.x * sine);
        let own = match &self.inward {
            Some(inward) => {
                Ray { from: inward.apply(ray.from.into()).into(), way: inward.turn(ray.way.into()).into() }
            }
            None => Ray {
                from: turned(ray.from - Vector::over(spot, y), -sine).per(scale),
                way: turned(ray.way, -sine).per(scale),
            },
        };
        let hits = solids(form).iter().filter_map(|(solid, colour)| Some((solid.hit(&own)?, colour)));
        let ((distance, normal), colour) = hits.min_by(|one, other| one.0.0.total_cmp(&other.0.0))?;
        Some(Hit {
            distance,
            normal: match &self.inward {
                Some(inward) => inward.normal_from(normal.into()).into(),
                None => turned(normal.per(scale), sine).unit(),
            },
            colour: colour.unwrap_or_else(|| self.thing.colour()),
            up: own.at(distance).y / form.size().1,
        })
    }
}

impl Solid {
    /// The distance and the outward direction. A ray from inside meets nothing.
    fn hit(&self, ray: &Ray) -> Option<(f64, Vector)> {
        let Ray { from, way } = *ray;
        // The root at which the ray goes in, for `square`·t² + 2·`half`·t + `rest`.
        let entry = |square: f64, half: f64, rest: f64| rest / ((half * half - square * rest).sqrt() - half);
        let found = match *self {
            Self::Ball(centre, radius) => {
                let offset = from - centre;
                let distance = entry(way.dot(way), offset.dot(way), offset.dot(offset) - radius * radius);
                Some((distance, ray.at(distance) - centre))
            }
            Self::Taper([foot, wide], [top, narrow]) => {
                let widening = (narrow - wide) / (top - foot);
                let (radius, growth) = (wide + widening * (from.y - foot), widening * way.y);
                let side = entry(
                    way.x * way.x + way.z * way.z - growth * growth,
                    from.x * way.x + from.z * way.z - radius * growth,
                    from.x * from.x + from.z * from.z - radius * radius,
                );
                let at = ray.at(side);
                let (end, reach) = if way.y < 0.0 { (top, narrow) } else { (foot, wide) };
                let cap = (end - from.y) / way.y;
                match ray.at(cap) {
                    on if on.x * on.x + on.z * on.z < reach * reach => Some((cap, vector(0.0, -way.y, 0.0))),
                    _ => (foot..=top)
                        .contains(&at.y)
                        .then(|| (side, vector(at.x, -widening * (radius + growth * side), at.z))),
                }
            }
            Self::Block(planes) => {
                let (mut enter, mut leave) = ((f64::MIN, Vector::default()), f64::MAX);
                for &(normal, reach) in planes {
                    let closing = normal.dot(way);
                    let distance = (reach - normal.dot(from)) / (closing + 0.0);
                    if closing >= 0.0 {
                        leave = leave.min(distance);
                    } else if distance > enter.0 {
                        enter = (distance, normal);
                    }
                }
                (enter.0 < leave).then_some(enter)
            }
        };
        found.filter(|(distance, _)| *distance > 0.0 && distance.is_finite())
    }
}
