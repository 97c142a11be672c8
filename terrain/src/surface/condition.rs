//! One condition, in millimetres and with its names looked up, and the weight that it gives a site.

use std::sync::Arc;

use super::{Probe, drainage::Runoff, edge::Edge, outline::Outline};
use crate::{
    base::Disc,
    document::Channel,
    features::Layout,
    geometry::{Extent, Position, ease},
    materials::MaterialId,
};

/// Under this rise over run, about 3°, ground hardly faces anywhere.
const NEARLY_LEVEL: f64 = 0.05;

#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    Height(Edge),
    /// A hard edge, on the squared rise over run.
    SlopeSquared(Edge),
    /// An edge in degrees, and its span as squared rises, outside which no angle need be worked out.
    Slope(Edge, [f64; 2]),
    Depth(Edge),
    Shore(Edge),
    Material(Vec<MaterialId>),
    Painted(Channel),
    Runoff(Runoff, Edge),
    /// With how far around it looks.
    Relief(f64, Edge),
    Region(Disc),
    Feature(Arc<Layout>),
    /// The unit vector of a bearing, and an edge in degrees off it.
    Facing(Position, Edge),
    /// With the noise's spacing.
    Patches(f64, Edge),
    Near(Outline, Edge),
    Not(All),
    Any(Vec<All>),
}

/// Conditions whose weights multiply.
#[derive(Clone, Debug, PartialEq)]
pub struct All {
    pub conditions: Vec<Condition>,
    /// Of the noise that roughens their edges.
    pub edge_spacing: f64,
}

impl All {
    #[inline]
    pub fn weight(&self, probe: &mut Probe) -> f64 {
        let mut weight = 1.0;
        for condition in &self.conditions {
            weight *= condition.weight(probe, self.edge_spacing);
            if weight == 0.0 {
                break;
            }
        }
        weight
    }

    /// The same for the sites of an extent, without the far parts of any outline.
    pub fn near(&self, extent: Extent) -> Self {
        let near = |condition: &Condition| match condition {
            Condition::Near(outline, edge) => Condition::Near(outline.near(extent, edge.span()[1]), *edge),
            Condition::Not(all) => Condition::Not(all.near(extent)),
            Condition::Any(sets) => Condition::Any(sets.iter().map(|all| all.near(extent)).collect()),
            other => other.clone(),
        };
        Self { conditions: self.conditions.iter().map(near).collect(), ..*self }
    }

    /// Calls `visit` with each condition, at any depth.
    pub fn visit(&self, visit: &mut impl FnMut(&Condition)) {
        for condition in &self.conditions {
            visit(condition);
            match condition {
                Condition::Not(all) => all.visit(visit),
                Condition::Any(sets) => sets.iter().for_each(|all| all.visit(visit)),
                _ => {}
            }
        }
    }
}

impl Condition {
    #[inline(always)]
    fn weight(&self, probe: &mut Probe, edge_spacing: f64) -> f64 {
        let (site, whole) = (&probe.site, |holds: bool| f64::from(u8::from(holds)));
        let (edge, value) = match self {
            Self::Height(edge) => (edge, site.height),
            Self::SlopeSquared(edge) => (edge, site.slope_squared),
            Self::Slope(edge, [least, _]) if site.slope_squared < *least => (edge, f64::NEG_INFINITY),
            Self::Slope(edge, [_, most]) if site.slope_squared > *most => (edge, f64::INFINITY),
            Self::Slope(edge, _) => (edge, libm::atan(site.slope_squared.sqrt()).to_degrees()),
            Self::Depth(edge) if site.depth > 0.0 => (edge, site.depth),
            Self::Shore(edge) if site.depth <= 0.0 => (edge, site.shore),
            Self::Depth(_) | Self::Shore(_) => return 0.0,
            Self::Runoff(runoff, edge) => (edge, probe.runoff(*runoff)),
            Self::Relief(reach, edge) => (edge, probe.relief(*reach)),
            Self::Patches(spacing, edge) => (edge, probe.patches(*spacing)),
            Self::Near(outline, edge) => (edge, outline.distance(site.position)),
            Self::Material(wanted) => return whole(probe.material().is_some_and(|it| wanted.contains(&it))),
            Self::Painted(channel) => return probe.painted(*channel),
            Self::Region(disc) => return whole(disc.weight(site.position) > 0.5),
            Self::Feature(feature) => return whole(feature.covers(site.position)),
            Self::Facing(bearing, edge) => return facing(*bearing, *edge, probe, edge_spacing),
            Self::Not(all) => return 1.0 - fullest(std::slice::from_ref(all), probe),
            Self::Any(sets) => return fullest(sets, probe),
        };
        edge.weight(value, || probe.edge_noise(edge_spacing))
    }
}

#[inline(never)]
fn fullest(sets: &[All], probe: &mut Probe) -> f64 {
    sets.iter().fold(0.0, |most, all| if most < 1.0 { all.weight(probe).max(most) } else { most })
}

fn facing(bearing: Position, edge: Edge, probe: &mut Probe, edge_spacing: f64) -> f64 {
    let rise = probe.site.slope_squared.sqrt();
    let sloping = if edge.is_hard() {
        f64::from(u8::from(rise > NEARLY_LEVEL / 2.0))
    } else {
        ease(rise / NEARLY_LEVEL)
    };
    if sloping == 0.0 {
        return 0.0;
    }
    let off = libm::acos((-probe.site.gradient.dot(bearing) / rise).clamp(-1.0, 1.0)).to_degrees();
    sloping * edge.weight(off, || probe.edge_noise(edge_spacing))
}
