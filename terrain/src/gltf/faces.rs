//! Flat-shaded meshes, a face at a time.

use spawnite_models::Surface;

use super::{colour::Linear, unit};

/// In metres.
pub type Corner = [f64; 3];

/// Its corners go anticlockwise seen from outside. One with no area is left out.
pub fn add_quad(surface: &mut Surface, corners: [Corner; 4], colour: Option<Linear>) {
    let [one, other] = [0, 1].map(|from| [0, 1, 2].map(|axis| corners[from + 2][axis] - corners[from][axis]));
    let cross = [(1, 2), (2, 0), (0, 1)].map(|(a, b)| one[a] * other[b] - one[b] * other[a]);
    if cross.iter().all(|part| part.abs() < 1e-9) {
        return;
    }
    let first = surface.points.len() as u32;
    surface.points.extend(corners.map(|corner| corner.map(|part| part as f32)));
    surface.shading.normals.extend([unit(cross); 4]);
    surface
        .shading
        .colours
        .extend(colour.into_iter().flat_map(|[red, green, blue]| [[red, green, blue, 1.0]; 4]));
    surface.triangles.extend([[0, 1, 3], [1, 2, 3]].map(|triangle| triangle.map(|corner| first + corner)));
}
