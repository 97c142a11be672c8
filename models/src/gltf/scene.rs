//! A glTF's scene as one mesh, with its nodes, skins and instances applied.

use std::{
    array::from_fn,
    collections::{HashMap, hash_map::Entry},
};

use spawnite_protocol::Problem;

use super::{
    colours::Palette,
    data::Data,
    faults::{MOST_POINTS, MOST_TRIANGLES, broken, item, too_large},
    primitive::{Detail, Part},
    schema::{Node, Primitive, Root},
};
use crate::{Affine, Mesh, Point};

/// Metres from its origin, which is past any map's edge.
const FURTHEST: f64 = 1e6;
const NO_TURN: [f64; 4] = [0.0, 0.0, 0.0, 1.0];

pub fn flatten(data: &Data, coloured: bool) -> Result<Mesh, Problem> {
    let (mut palette, mut whole) = (coloured.then(|| Palette::new(data)), Part::default());
    let read = |primitive: &Primitive, weights: &[f32]| {
        Part::read(data, primitive, weights, palette.as_mut().map_or(Detail::None, Detail::Colours))
    };
    for_each_part(data, read, |part, place, joints| add(&mut whole, part, place, joints))?;
    if whole.triangles.is_empty() {
        return Err(Problem::invalid("it holds no mesh: export it again, with its mesh selected"));
    }
    whole.points.shrink_to_fit();
    whole.triangles.shrink_to_fit();
    Ok(Mesh::new(whole.points, whole.triangles, whole.colours))
}

/// Reads each part once, and gives it to `take` wherever the scene has it, with its place and its skin's joints.
pub fn for_each_part(
    data: &Data,
    mut read: impl FnMut(&Primitive, &[f32]) -> Result<Part, Problem>,
    mut take: impl FnMut(&Part, &Affine, &[Affine]) -> Result<(), Problem>,
) -> Result<(), Problem> {
    let root = data.root;
    let (places, mut meshes) = (places_in(root)?, HashMap::<usize, Vec<Part>>::new());
    // Of all that `meshes` holds.
    let mut decoded = 0;
    for (node, place) in root.nodes.iter().zip(&places) {
        let Some((index, place)) = node.mesh.zip(place.as_ref()) else { continue };
        let parts = match meshes.entry(index) {
            Entry::Occupied(held) => held.into_mut(),
            Entry::Vacant(slot) => {
                let (mesh, parts) = (item(&root.meshes, index, "mesh")?, slot.insert(Vec::new()));
                for primitive in &mesh.primitives {
                    let part = read(primitive, &mesh.weights)?;
                    decoded += part.triangles.len();
                    check_size(decoded, 0)?;
                    parts.extend((!part.triangles.is_empty()).then_some(part));
                }
                parts
            }
        };
        let joints = joints_of(data, node, &places)?;
        for instance in instances_of(data, node)? {
            let place = place.after(&instance);
            parts.iter().try_for_each(|part| take(part, &place, &joints))?;
        }
    }
    Ok(())
}

pub fn add(whole: &mut Part, part: &Part, place: &Affine, joints: &[Affine]) -> Result<(), Problem> {
    check_size(whole.triangles.len() + part.triangles.len(), whole.points.len() + part.points.len())?;
    let first = whole.points.len() as u32;
    for (index, point) in part.points.iter().enumerate() {
        let (point, skin) = (point.map(f64::from), part.joints.get(index));
        let placed = skin.and_then(|it| skinned(point, it, joints)).unwrap_or_else(|| place.apply(point));
        if !placed.iter().all(|it| it.abs() <= FURTHEST) {
            return Err(broken("a vertex is no number, or over 1000 km from its origin"));
        }
        whole.points.push(placed.map(|it| it as f32));
    }
    whole.triangles.extend(part.triangles.iter().map(|corners| corners.map(|it| it + first)));
    whole.colours.extend(&part.colours);
    Ok(())
}

pub fn check_size(triangles: usize, points: usize) -> Result<(), Problem> {
    match triangles > MOST_TRIANGLES || points > MOST_POINTS {
        true => Err(too_large(format!("{MOST_TRIANGLES} triangles"))),
        false => Ok(()),
    }
}

/// Where each node is, if the scene has it.
fn places_in(root: &Root) -> Result<Vec<Option<Affine>>, Problem> {
    let mut places = vec![None; root.nodes.len()];
    let tops = &item(&root.scenes, root.scene, "scene")?.nodes;
    let mut waiting: Vec<(usize, Option<usize>)> = tops.iter().map(|&node| (node, None)).collect();
    while let Some((index, parent)) = waiting.pop() {
        let node = item(&root.nodes, index, "node")?;
        let own = match &node.matrix {
            Some(matrix) => Affine::of_matrix(**matrix),
            None => Affine::of_parts(
                node.translation,
                node.rotation.unwrap_or(NO_TURN),
                node.scale.unwrap_or([1.0; 3]),
            ),
        };
        let place = parent.and_then(|it| places[it]).unwrap_or(Affine::IDENTITY).after(&own);
        if places[index].replace(place).is_some() {
            return Err(broken(format!("node {index} is in its scene twice")));
        }
        waiting.extend(node.children.iter().map(|&child| (child, Some(index))));
    }
    Ok(places)
}

/// What each joint of a node's skin does to a point.
fn joints_of(data: &Data, node: &Node, places: &[Option<Affine>]) -> Result<Vec<Affine>, Problem> {
    let Some(index) = node.skin else { return Ok(Vec::new()) };
    let skin = item(&data.root.skins, index, "skin")?;
    data.spend(skin.joints.len() * size_of::<Affine>())?;
    let binds = skin.inverse_bind_matrices.map_or(Ok(Vec::new()), |index| data.elements::<16>(index))?;
    let joint = |(number, &node): (usize, &usize)| {
        let bind = binds.get(number).map_or(Affine::IDENTITY, |it| Affine::of_matrix(it.map(f64::from)));
        Ok(item(places, node, "node")?.unwrap_or(Affine::IDENTITY).after(&bind))
    };
    skin.joints.iter().enumerate().map(joint).collect()
}

pub fn skinned(point: Point, [numbers, weights]: &[[f32; 4]; 2], joints: &[Affine]) -> Option<Point> {
    let (mut sum, mut total) = ([0.0; 3], 0.0);
    for (&number, weight) in numbers.iter().zip(weights.map(f64::from)).filter(|(_, weight)| *weight > 0.0) {
        let moved = joints.get(number as usize)?.apply(point);
        (sum, total) = (from_fn(|axis| sum[axis] + weight * moved[axis]), total + weight);
    }
    (total > 0.0).then(|| sum.map(|it: f64| it / total))
}

fn instances_of(data: &Data, node: &Node) -> Result<impl Iterator<Item = Affine>, Problem> {
    fn column<const N: usize>(data: &Data, node: &Node, name: &str) -> Result<Vec<[f32; N]>, Problem> {
        let accessor = node.extensions.instancing.as_ref().and_then(|it| it.attributes.get(name));
        accessor.map_or(Ok(Vec::new()), |&index| data.elements(index))
    }
    fn value<const N: usize>(column: &[[f32; N]], at: usize, usual: [f64; N]) -> [f64; N] {
        column.get(at).map_or(usual, |it| it.map(f64::from))
    }
    let (moves, turns, scales) =
        (column(data, node, "TRANSLATION")?, column(data, node, "ROTATION")?, column(data, node, "SCALE")?);
    let count = moves.len().max(turns.len()).max(scales.len()).max(1);
    Ok((0..count).map(move |at| {
        Affine::of_parts(
            value(&moves, at, [0.0; 3]),
            value(&turns, at, NO_TURN),
            value(&scales, at, [1.0; 3]),
        )
    }))
}
