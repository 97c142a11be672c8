//! One part of a mesh, on the mesh's own axes.

use draco_core::{DecodeLimits, DecoderBuffer, MeshDecoder};
use spawnite_protocol::Problem;

use super::{
    colours::Palette,
    data::Data,
    faults::{MOST_BYTES, MOST_POINTS, MOST_TRIANGLES, broken, too_large},
    schema::Primitive,
};
use crate::Shading;

const TRIANGLES: u32 = 4;
const STRIP: u32 = 5;
const FAN: u32 = 6;
const MOST_COORDINATE_SETS: usize = 8;

/// What is read beside the shape.
pub enum Detail<'a, 'b> {
    None,
    /// One for each triangle.
    Colours(&'a mut Palette<'b>),
    Shading,
}

/// It has only the points that its triangles use.
#[derive(Default)]
pub struct Part {
    pub points: Vec<[f32; 3]>,
    pub triangles: Vec<[u32; 3]>,
    pub colours: Vec<[u8; 3]>,
    /// Each point's joints and their weights, if it is skinned.
    pub joints: Vec<[[f32; 4]; 2]>,
    pub shading: Shading,
    pub material: Option<usize>,
}

impl Part {
    /// Points and lines give an empty one. `weights` are those of the morph targets.
    pub fn read(
        data: &Data,
        primitive: &Primitive,
        weights: &[f32],
        detail: Detail,
    ) -> Result<Self, Problem> {
        let mode = primitive.mode.unwrap_or(TRIANGLES);
        if !(TRIANGLES..=FAN).contains(&mode) {
            return Ok(Self::default());
        }
        let vertices = Vertices::new(data, primitive)?;
        let Some(mut points) = vertices.attribute::<3>("POSITION", None)? else { return Ok(Self::default()) };
        for (target, weight) in primitive.targets.iter().zip(weights).filter(|(_, weight)| **weight != 0.0) {
            let moves = target.get("POSITION").map(|&index| data.elements::<3>(index)).transpose()?;
            for (point, by) in points.iter_mut().zip(moves.iter().flatten()) {
                *point = std::array::from_fn(|axis| point[axis] + weight * by[axis]);
            }
        }
        let (count, mut triangles) = (Some(points.len()), vertices.triangles(mode, points.len())?);
        let mut part = Self { material: primitive.material, ..Self::default() };
        let mut shading = Shading::default();
        match detail {
            Detail::None => {}
            Detail::Colours(palette) => {
                let places = vertices.attribute(&palette.coordinates_of(primitive), count)?;
                let tints = vertices.attribute("COLOR_0", count)?;
                part.colours = palette.colours(primitive, &triangles, places, tints);
            }
            Detail::Shading => shading = vertices.shading(count)?,
        }
        let skin = vertices.attribute("JOINTS_0", count)?.zip(vertices.attribute("WEIGHTS_0", count)?);

        let mut numbers = vec![u32::MAX; points.len()];
        part.shading.coordinates.resize(shading.coordinates.len(), Vec::new());
        for corner in triangles.as_flattened_mut() {
            let old = *corner as usize;
            if numbers[old] == u32::MAX {
                numbers[old] = part.points.len() as u32;
                part.points.push(points[old]);
                part.joints.extend(skin.as_ref().map(|(joints, weights)| [joints[old], weights[old]]));
                part.shading.normals.extend(shading.normals.get(old));
                part.shading.tangents.extend(shading.tangents.get(old));
                part.shading.colours.extend(shading.colours.get(old));
                for (kept, all) in part.shading.coordinates.iter_mut().zip(&shading.coordinates) {
                    kept.push(all[old]);
                }
            }
            *corner = numbers[old];
        }
        Ok(Self { triangles, ..part })
    }
}

/// A primitive's vertices, whether or not Draco holds them.
struct Vertices<'a> {
    data: &'a Data<'a>,
    primitive: &'a Primitive,
    draco: Option<draco_core::Mesh>,
}

impl<'a> Vertices<'a> {
    fn new(data: &'a Data, primitive: &'a Primitive) -> Result<Self, Problem> {
        let Some(stream) = &primitive.extensions.draco else {
            return Ok(Self { data, primitive, draco: None });
        };
        let limits = DecodeLimits::default()
            .with_max_points(MOST_POINTS as u64)
            .with_max_faces(MOST_TRIANGLES as u64)
            .with_max_decoded_bytes(MOST_BYTES as u64);
        let (mut buffer, mut mesh) =
            (DecoderBuffer::new(data.view(stream.buffer_view)?).with_limits(limits), draco_core::Mesh::new());
        MeshDecoder::new().decode(&mut buffer, &mut mesh).map_err(|error| match error.kind() {
            draco_core::ErrorKind::LimitExceeded => too_large(format!("{MOST_TRIANGLES} triangles")),
            _ => broken(format!("its Draco data is damaged: {error}")),
        })?;
        if mesh.num_points() > MOST_POINTS {
            return Err(too_large(format!("{MOST_POINTS} vertices")));
        }
        data.spend(64 * (mesh.num_points() + mesh.num_faces()))?;
        Ok(Self { data, primitive, draco: Some(mesh) })
    }

    /// `count` is how many it must have.
    fn attribute<const N: usize>(
        &self,
        name: &str,
        count: Option<usize>,
    ) -> Result<Option<Vec<[f32; N]>>, Problem> {
        let Some(&accessor) = self.primitive.attributes.get(name) else { return Ok(None) };
        let id = self.primitive.extensions.draco.as_ref().and_then(|it| it.attributes.get(name));
        let values = match self.draco.as_ref().zip(id) {
            Some((mesh, &id)) => {
                let held = mesh.attribute_by_unique_id(id as u32);
                let held = held.ok_or_else(|| broken(format!("its Draco data has no {name}")))?;
                let (values, scale) = (held.read_f32s(mesh.num_points(), N), self.data.scale_of(accessor));
                values.as_chunks::<N>().0.iter().map(|it| it.map(|it| it * scale)).collect()
            }
            None => self.data.elements(accessor)?,
        };
        match count.is_none_or(|count| count == values.len()) {
            true => Ok(Some(values)),
            false => Err(broken(format!("a mesh's {name} and POSITION differ in length"))),
        }
    }

    fn shading(&self, count: Option<usize>) -> Result<Shading, Problem> {
        let accessor =
            self.primitive.attributes.get("COLOR_0").and_then(|&it| self.data.root.accessors.get(it));
        let colours = match accessor.is_some_and(|it| it.shape == "VEC4") {
            true => self.attribute::<4>("COLOR_0", count)?.unwrap_or_default(),
            false => {
                let opaque = self.attribute::<3>("COLOR_0", count)?.into_iter().flatten();
                opaque.map(|[red, green, blue]| [red, green, blue, 1.0]).collect()
            }
        };
        let sets =
            (0..MOST_COORDINATE_SETS).map(|set| self.attribute::<2>(&format!("TEXCOORD_{set}"), count));
        let normals = self.attribute::<3>("NORMAL", count)?.unwrap_or_default();
        let tangents =
            self.attribute::<4>("TANGENT", count)?.filter(|_| !normals.is_empty()).unwrap_or_default();
        let coordinates = sets.map_while(Result::transpose).collect::<Result<_, _>>()?;
        Ok(Shading { normals, tangents, colours, coordinates })
    }

    fn triangles(&self, mode: u32, points: usize) -> Result<Vec<[u32; 3]>, Problem> {
        let corners: Vec<u32> = match (&self.draco, self.primitive.indices) {
            (Some(mesh), _) => mesh.faces().as_flattened().iter().map(|corner| corner.0).collect(),
            (None, Some(index)) => self.data.elements(index)?.into_iter().map(|[it]| it as u32).collect(),
            (None, None) => (0..points as u32).collect(),
        };
        if corners.iter().any(|&corner| corner as usize >= points) {
            return Err(broken("a triangle names a vertex that is not there"));
        }
        Ok(match if self.draco.is_some() { TRIANGLES } else { mode } {
            STRIP => {
                // Every other one runs the opposite way round.
                let windows = corners.windows(3).enumerate();
                windows.map(|(at, it)| [it[0], it[1 + at % 2], it[2 - at % 2]]).collect()
            }
            FAN => corners.windows(2).skip(1).map(|it| [corners[0], it[0], it[1]]).collect(),
            _ => corners.as_chunks().0.into(),
        })
    }
}
