//! Where the eye stands and what it looks at.

use spawnite_protocol::{CameraSite, Problem, Spot, pictures::PictureRequest, wording::unknown};

use super::vector::{Ray, Vector, vector};
use crate::{
    Map,
    pictures::{
        ground::{rough, sea_of},
        ink::Pixel,
    },
};

const EYE_HEIGHT: f64 = 1.7;
const USUAL_FOV: f64 = 50.0;
/// Nothing nearer the eye than this many metres is projected.
const NEAR: f64 = 0.05;

pub struct Camera {
    pub eye: Vector,
    pub forward: Vector,
    target: Vector,
    right: Vector,
    up: Vector,
    fov: f64,
    /// The pixels that a metre covers, a metre away.
    pub focal: f64,
    centre: Pixel,
    /// It was asked to stand under the ground or the water.
    was_lifted: bool,
}

impl Camera {
    /// A request's own eye, target and fov win over those of its view.
    pub fn new(map: &Map, request: &PictureRequest, width: usize, height: usize) -> Result<Self, Problem> {
        let views = &map.document.views;
        let no_such = |name: &String| match views.is_empty() {
            true => Problem::invalid("the map has no saved views: give eye and target instead"),
            false => Problem::invalid(unknown("view", name, &views.keys().collect::<Vec<_>>())),
        };
        let view =
            request.view.as_ref().map(|name| views.get(name).ok_or_else(|| no_such(name))).transpose()?;
        let place =
            |point: &[f64], height: f64| match point.iter().map(|it| it.clamp(-1e7, 1e7)).collect::<Vec<_>>()
                [..]
            {
                [x, y, z] => vector(x, y, z),
                [x, z] => vector(x, surface(map, Spot::new(x, z)) + height, z),
                _ => Vector::default(),
            };
        let middle: [f64; 2] = map.grid_spec().extent().centre().spot().into();
        let target =
            place(numbers(&request.target).or(view.map(|it| &it.target[..])).unwrap_or(&middle), 0.0);
        let asked = numbers(&request.eye).or(view.map(|it| &it.eye[..])).map(|eye| place(eye, EYE_HEIGHT));
        let mut eye = asked.unwrap_or_else(|| overlooking(map, target));
        let floor = surface(map, eye.spot());
        let was_lifted = eye.y <= floor && map.grid_spec().locate(eye.spot()).is_ok();
        if was_lifted {
            eye.y = floor + EYE_HEIGHT;
        }
        if (target - eye).length() < NEAR {
            return Err(Problem::invalid("the eye is at the target: move one of them"));
        }
        let forward = (target - eye).unit();
        let level = forward.cross(vector(0.0, 1.0, 0.0));
        let right = if level.length() < 1e-6 { vector(1.0, 0.0, 0.0) } else { level.unit() };
        let fov = request.fov.or(view.and_then(|it| it.fov)).unwrap_or(USUAL_FOV).max(0.1);
        let centre = Pixel { x: width as f64 / 2.0, y: height as f64 / 2.0 };
        let focal = centre.y / (fov / 2.0).to_radians().tan();
        Ok(Self { eye, forward, target, right, up: right.cross(forward), fov, focal, centre, was_lifted })
    }

    pub fn ray(&self, at: Pixel) -> Ray {
        let way = self.forward * self.focal
            + self.right * (at.x - self.centre.x)
            + self.up * (self.centre.y - at.y);
        Ray { from: self.eye, way: way.unit() }
    }

    /// How far ahead of the eye a point is.
    pub fn depth(&self, point: Vector) -> f64 {
        (point - self.eye).dot(self.forward)
    }

    /// None for a point behind the eye.
    pub fn project(&self, point: Vector) -> Option<Pixel> {
        let (offset, depth) = (point - self.eye, self.depth(point));
        let scale = self.focal / depth;
        (depth >= NEAR)
            .then(|| self.centre.moved(offset.dot(self.right) * scale, -offset.dot(self.up) * scale))
    }

    /// False only if no part of a ball can show.
    pub fn may_see(&self, centre: Vector, radius: f64) -> bool {
        let (offset, depth) = (centre - self.eye, self.depth(centre));
        [(self.right, self.centre.x), (self.up, self.centre.y)].into_iter().all(|(axis, half)| {
            offset.dot(axis).abs() * self.focal - depth * half < radius * self.focal.hypot(half)
        })
    }

    /// The level direction toward the top of the picture.
    pub fn heading(&self) -> Vector {
        vector(0.0, 1.0, 0.0).cross(self.right)
    }

    pub fn compass_point(&self) -> &'static str {
        const POINTS: [&str; 8] =
            ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];
        let heading = self.heading();
        POINTS[(heading.x.atan2(-heading.z).to_degrees() / 45.0).round().rem_euclid(8.0) as usize % 8]
    }

    pub fn sentence(&self) -> String {
        let [eye, target] =
            [self.eye, self.target].map(|it| format!("[{}, {}, {}]", rough(it.x), rough(it.y), rough(it.z)));
        let lifted =
            if self.was_lifted { " The eye was under the surface, so it stands on it instead." } else { "" };
        format!(
            "looking {} from {eye} at {target}, {}° from top to bottom.{lifted}",
            self.compass_point(),
            rough(self.fov)
        )
    }
}

fn numbers(site: &Option<CameraSite>) -> Option<&[f64]> {
    site.as_ref()?.given().map(Vec::as_slice)
}

/// The ground, or the water over it.
pub fn surface(map: &Map, spot: Spot) -> f64 {
    let at = map.grid_spec().extent().clamp(spot.into());
    let top = map.water_at(at).map_or_else(|| map.height_at(at), |(_, level)| level) / 1000.0;
    top.max(sea_of(map).into())
}

/// South of a target, and high enough to see it over whatever lies between.
fn overlooking(map: &Map, target: Vector) -> Vector {
    const STEPS: u32 = 32;
    let back = (map.grid_spec().size().longer() * 0.6).min(80.0 * map.grid_spec().cell().max(1.0));
    let rise_to = |step: u32| {
        let share = f64::from(step) / f64::from(STEPS);
        (surface(map, Spot::new(target.x, target.z + back * share)) - target.y) / share
    };
    let clearing = (2..=STEPS).map(rise_to).fold(0.0, f64::max);
    target + vector(0.0, (back * 0.55).max(clearing + back * 0.2), back)
}
