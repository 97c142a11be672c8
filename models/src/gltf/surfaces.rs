//! A glTF's triangles with their normals, colours and texture coordinates, joined by material.

use std::collections::BTreeMap;

use spawnite_protocol::Problem;

use super::{
    data::Data,
    primitive::{Detail, Part},
    scene::{self, check_size, skinned},
    schema::Primitive,
};
use crate::{
    Affine, Point, Shading, Surface,
    affine::{cross, dot},
};

pub fn read(data: &Data) -> Result<Vec<Surface>, Problem> {
    let (mut joined, mut triangles, mut points) = (BTreeMap::<_, Part>::new(), 0, 0);
    let read = |primitive: &Primitive, weights: &[f32]| Part::read(data, primitive, weights, Detail::Shading);
    let join = |part: &Part, place: &Affine, joints: &[Affine]| {
        (triangles, points) = (triangles + part.triangles.len(), points + part.points.len());
        check_size(triangles, points)?;
        let Shading { normals, tangents, colours, coordinates } = &part.shading;
        let lacks = [normals.is_empty(), tangents.is_empty(), colours.is_empty()];
        add(joined.entry((part.material, lacks, coordinates.len())).or_default(), part, place, joints)
    };
    scene::for_each_part(data, read, join)?;
    let drawn = joined.into_iter().filter(|(_, whole)| !whole.triangles.is_empty());
    let surfaces = drawn.map(|((material, ..), Part { points, triangles, shading, .. })| Surface {
        points,
        triangles,
        shading,
        material,
    });
    Ok(surfaces.collect())
}

fn add(whole: &mut Part, part: &Part, place: &Affine, joints: &[Affine]) -> Result<(), Problem> {
    let first = whole.triangles.len();
    scene::add(whole, part, place, joints)?;
    let place_of = |index: usize| match part.joints.get(index) {
        Some(skin) => Affine::of(|point| skinned(point, skin, joints).unwrap_or_else(|| place.apply(point))),
        None => *place,
    };
    let [x, y, z] = place_of(0).axes;
    let is_mirrored = dot(x, cross(y, z)) < 0.0;
    if is_mirrored {
        whole.triangles[first..].iter_mut().for_each(|corners| corners.swap(1, 2));
    }
    let (ours, theirs) = (&mut whole.shading, &part.shading);
    for (index, normal) in theirs.normals.iter().enumerate() {
        ours.normals.push(unit(place_of(index).inverse().normal_from(normal.map(f64::from))));
    }
    for (index, &[x, y, z, side]) in theirs.tangents.iter().enumerate() {
        let [x, y, z] = unit(place_of(index).turn([x, y, z].map(f64::from)));
        ours.tangents.push([x, y, z, if (side < 0.0) == is_mirrored { 1.0 } else { -1.0 }]);
    }
    let finite = |value: f32| if value.is_finite() { value } else { 0.0 };
    ours.colours.extend(theirs.colours.iter().map(|colour| colour.map(|it| finite(it).clamp(0.0, 1.0))));
    ours.coordinates.resize(theirs.coordinates.len(), Vec::new());
    for (ours, theirs) in ours.coordinates.iter_mut().zip(&theirs.coordinates) {
        ours.extend(theirs.iter().map(|place| place.map(finite)));
    }
    Ok(())
}

/// Up, for one that has no direction.
fn unit(way: Point) -> [f32; 3] {
    let length = dot(way, way).sqrt();
    if length.is_normal() { way.map(|it| (it / length) as f32) } else { [0.0, 1.0, 0.0] }
}
