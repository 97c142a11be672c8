use std::{array::from_fn, fmt, sync::OnceLock};

use crate::{
    Point,
    affine::{cross, difference, dot},
    tree::Tree,
};

/// The least and the most corner of a box.
pub type Bounds = [Point; 2];

/// A model in its rest pose.
pub struct Mesh {
    pub points: Vec<[f32; 3]>,
    /// Indices of points.
    pub triangles: Vec<[u32; 3]>,
    /// Each triangle's, in sRGB. Empty unless they were asked for.
    pub colours: Vec<[u8; 3]>,
    pub bounds: Bounds,
    /// Made for the first ray.
    tree: OnceLock<Tree>,
}

pub struct RayHit {
    /// In lengths of the ray's direction.
    pub distance: f64,
    pub triangle: usize,
    /// Toward the ray's side of the triangle, of any length.
    pub normal: Point,
}

impl Mesh {
    /// Every index must be a point's.
    pub fn new(points: Vec<[f32; 3]>, triangles: Vec<[u32; 3]>, colours: Vec<[u8; 3]>) -> Self {
        let bounds = points.iter().fold([[f64::MAX; 3], [f64::MIN; 3]], |[least, most], it| {
            [
                from_fn(|axis| least[axis].min(it[axis].into())),
                from_fn(|axis| most[axis].max(it[axis].into())),
            ]
        });
        Self { points, triangles, colours, bounds, tree: OnceLock::new() }
    }

    /// The memory that it takes, once rays have been cast at it.
    pub fn bytes(&self) -> usize {
        12 * self.points.len() + 40 * self.triangles.len()
    }

    #[inline]
    pub fn corners(&self, triangle: usize) -> [Point; 3] {
        self.triangles[triangle].map(|corner| self.points[corner as usize].map(f64::from))
    }

    /// Each triangle counts by its area. None with no colours.
    pub fn mean_colour(&self) -> Option<[u8; 3]> {
        let (mut sums, mut total) = ([0.0; 3], 0.0);
        for (triangle, colour) in self.colours.iter().enumerate() {
            let [a, b, c] = self.corners(triangle);
            let normal = cross(difference(b, a), difference(c, a));
            let area = dot(normal, normal).sqrt();
            (sums, total) = (from_fn(|part| sums[part] + area * f64::from(colour[part])), total + area);
        }
        (total > 0.0).then(|| sums.map(|sum: f64| (sum / total) as u8))
    }

    /// The first triangle that a ray meets, from either side.
    pub fn hit(&self, from: Point, way: Point) -> Option<RayHit> {
        let tree = self.tree.get_or_init(|| Tree::new(&self.points, &self.triangles));
        let (distance, triangle) = tree.first(from, way, |triangle| {
            let [a, b, c] = self.corners(triangle);
            let (one, other, offset) = (difference(b, a), difference(c, a), difference(from, a));
            let (across, up) = (cross(way, other), cross(offset, one));
            let scale = dot(one, across).recip();
            let (u, v, distance) =
                (dot(offset, across) * scale, dot(way, up) * scale, dot(other, up) * scale);
            // With a hair to spare, so that no ray slips between two triangles.
            (u >= -1e-9 && v >= -1e-9 && u + v <= 1.0 + 1e-9 && distance > 0.0).then_some(distance)
        })?;
        let [a, b, c] = self.corners(triangle);
        let normal = cross(difference(b, a), difference(c, a));
        Some(RayHit { distance, triangle, normal: normal.map(|it| it * -dot(normal, way).signum()) })
    }
}

impl fmt::Debug for Mesh {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "a mesh of {} triangles", self.triangles.len())
    }
}
