//! The conditions that rules, masks and kinds of scatter share, read from a map's fields or from a request.

use std::{borrow::Cow, convert::identity};

use spawnite_protocol::{
    Problem,
    json::ValidationError,
    limits,
    map_file::{Mask, Near, Threshold},
    wording::{number, unknown},
};

use super::{
    Needs, Probe, Scope,
    condition::{All, Condition},
    drainage::Runoff,
    edge::Edge,
    outline::Outline,
};
use crate::{
    base::Disc,
    document::Group,
    geometry::{Extent, Position},
    names::check_name,
    units::exact_millimetres,
};

/// The defaults of `around` and `edgeScale`, in cells.
const AROUND_CELLS: f64 = 8.0;
pub const EDGE_CELLS: f64 = 12.0;
const FACING_WITHIN: Threshold = Threshold::Soft([30.0, 90.0]);

/// A slope in degrees as its squared rise over run, which a site's can be compared with directly.
pub fn slope_squared(degrees: f64) -> f64 {
    // Rounded, so that a rise of exactly 1 is not steeper than 45°.
    let rise = (libm::tan(degrees.to_radians()) * 1e12).round() / 1e12;
    rise * rise
}

/// They give each site a weight from 0 to 1. With single numbers alone, it is one or the other.
#[derive(Clone, Debug, PartialEq)]
pub struct Conditions {
    all: All,
    needs: Needs,
    has_outlines: bool,
}

impl Conditions {
    /// `path` is where the conditions stand, for messages.
    pub fn read(mask: &Mask, scope: &Scope, path: &[&str]) -> Result<Self, ValidationError> {
        let all = read_all(mask, scope, path, EDGE_CELLS * scope.document.spec.cell())?;
        let (mut needs, mut count, mut has_outlines) = (Needs::default(), 0, false);
        all.visit(&mut |condition| {
            needs = needs_of(condition).and(&needs);
            has_outlines |= matches!(condition, Condition::Near(..));
            count += if let Condition::Any(sets) = condition { sets.len() } else { 1 };
        });
        if count > limits::CONDITIONS {
            let detail =
                format!("it has {count} conditions, over the limit of {}: use fewer", limits::CONDITIONS);
            return Err(ValidationError::at(path, Problem::limit(detail)));
        }
        Ok(Self { all, needs, has_outlines })
    }

    pub fn needs(&self) -> &Needs {
        &self.needs
    }

    /// The same, made quicker for the sites of an extent.
    pub fn near(&self, extent: Extent) -> Cow<'_, Self> {
        match self.has_outlines {
            true => Cow::Owned(Self { all: self.all.near(extent), needs: self.needs.clone(), ..*self }),
            false => Cow::Borrowed(self),
        }
    }

    /// The probe's surroundings must have what these need.
    #[inline]
    pub fn weight(&self, probe: &mut Probe) -> f64 {
        self.all.weight(probe)
    }

    /// The same, but for its own hard limits on the slope.
    pub fn at_any_slope(&self) -> Self {
        let mut rest = self.clone();
        rest.all.conditions.retain(|condition| !matches!(condition, Condition::SlopeSquared(_)));
        rest
    }

    /// Whether its own limits on the height leave more than half, their roughness aside.
    pub fn allows_height(&self, height: f64) -> bool {
        let bars =
            |it: &Condition| matches!(it, Condition::Height(edge) if edge.weight(height, || 0.0) <= 0.5);
        !self.all.conditions.iter().any(bars)
    }

    /// By the limits that [`Self::at_any_slope`] leaves out.
    pub fn allows_slope_squared(&self, slope: f64) -> bool {
        let bars =
            |it: &Condition| matches!(it, Condition::SlopeSquared(edge) if edge.weight(slope, || 0.0) == 0.0);
        !self.all.conditions.iter().any(bars)
    }
}

fn needs_of(condition: &Condition) -> Needs {
    let none = Needs::default();
    match condition {
        Condition::Depth(_) => Needs { water: Some(0.0), ..none },
        Condition::Shore(edge) => Needs { water: Some(edge.span()[1]), ..none },
        Condition::Relief(reach, _) => Needs { relief: Some(*reach), ..none },
        Condition::Runoff(..) => Needs { drainage: true, ..none },
        Condition::Material(_) => Needs { materials: true, ..none },
        Condition::Painted(channel) => Needs { painted: vec![*channel], ..none },
        _ => none,
    }
}

/// The cheapest come first, since one that fails spares the rest.
fn read_all(mask: &Mask, scope: &Scope, path: &[&str], edge_scale: f64) -> Result<All, ValidationError> {
    let at = |key| [path, &[key]].concat();
    let wrong = |key, problem| ValidationError::at(&at(key), problem);
    let (cell, edge_scale) = (scope.document.spec.cell(), mask.edge_scale.unwrap_or(edge_scale));
    let around = mask.around.unwrap_or(AROUND_CELLS * cell);
    let reaches = [
        ("shoreWithin", mask.shore_within.map(Threshold::highest), limits::SHORE_CELLS),
        ("near", mask.near.as_ref().map(|near| near.within.highest()), limits::SHORE_CELLS),
        ("around", mask.around, limits::AROUND_CELLS),
    ];
    for (key, metres, cells) in reaches {
        let furthest = cells as f64 * cell;
        if let Some(metres) = metres.filter(|&metres| metres > furthest) {
            let (given, most) = (number(metres), number(furthest));
            let detail = format!("{given} m is over the limit of {cells} cells: give {most} m at most");
            return Err(wrong(key, Problem::limit(detail)));
        }
    }
    let above = |threshold| Edge::above(threshold, exact_millimetres);
    let below = |threshold| Edge::below(threshold, exact_millimetres);
    let runoff = |runoff, threshold: Option<_>| {
        threshold.map(|it| Condition::Runoff(runoff, Edge::above(it, identity)))
    };
    let mut conditions = Vec::from_iter(
        [
            mask.above.map(above).map(Condition::Height),
            mask.below.map(below).map(Condition::Height),
            mask.deeper_than.map(above).map(Condition::Depth),
            mask.shallower_than.map(below).map(Condition::Depth),
            mask.shore_within.map(|it| Condition::Shore(Edge::up_to(it, exact_millimetres))),
            mask.steeper_than.map(|it| slope(it, Edge::above)),
            mask.flatter_than.map(|it| slope(it, Edge::below)),
            runoff(Runoff::Flow, mask.flow),
            runoff(Runoff::Wetness, mask.wetness),
            runoff(Runoff::Sediment, mask.sediment),
            mask.ridge.map(|it| Condition::Relief(exact_millimetres(around), above(it))),
            mask.hollow.map(|it| {
                Condition::Relief(exact_millimetres(around), Edge::below(negated(it), exact_millimetres))
            }),
        ]
        .into_iter()
        .flatten(),
    );
    if let Some(names) = &mask.material {
        let materials = names.all().iter().map(|name| scope.material(&at("material"), name));
        conditions.push(Condition::Material(materials.collect::<Result<_, _>>()?));
    }
    if let Some(name) = &mask.mask {
        let channel = check_name("a mask", name).and_then(|()| Group::Masks.channel_to_paint(name));
        conditions.push(Condition::Painted(channel.map_err(|problem| wrong("mask", problem))?));
    }
    if let Some(name) = &mask.region {
        let region = scope.document.region(name).map_err(|problem| wrong("region", problem))?;
        conditions.push(Condition::Region(Disc::of(region)));
    }
    if let Some(name) = &mask.feature {
        let feature = scope.features.named(name).map_err(|problem| wrong("feature", problem))?;
        conditions.push(Condition::Feature(feature.clone()));
    }
    conditions.extend(mask.facing.map(|facing| {
        let (east, north) = libm::sincos(facing.toward.to_radians());
        Condition::Facing(
            Position { x: east, z: -north },
            Edge::up_to(facing.within.unwrap_or(FACING_WITHIN), identity),
        )
    }));
    conditions
        .extend(mask.noise.map(|it| {
            Condition::Patches(exact_millimetres(it.scale) / 2.0, Edge::above(it.above, identity))
        }));
    if let Some(near) = &mask.near {
        let outline = outline_of(near, scope).map_err(|problem| wrong("near", problem))?;
        conditions.push(Condition::Near(outline, Edge::up_to(near.within, exact_millimetres)));
    }
    if let Some(inner) = &mask.not {
        conditions.push(Condition::Not(read_all(&inner.0, scope, &at("not"), edge_scale)?));
    }
    if let Some(sets) = &mask.any {
        if sets.is_empty() {
            return Err(wrong(
                "any",
                Problem::invalid("it is empty, so it holds nowhere: list some conditions"),
            ));
        }
        let sets = sets.iter().enumerate().map(|(index, inner)| {
            read_all(&inner.0, scope, &[&at("any")[..], &[&*index.to_string()]].concat(), edge_scale)
        });
        conditions.push(Condition::Any(sets.collect::<Result<_, _>>()?));
    }
    Ok(All { conditions, edge_spacing: exact_millimetres(edge_scale) / 2.0 })
}

fn negated(threshold: Threshold) -> Threshold {
    Threshold::Rough(threshold.ends().map(|end| -end), threshold.roughness())
}

fn slope(threshold: Threshold, edge: fn(Threshold, fn(f64) -> f64) -> Edge) -> Condition {
    let degrees = edge(threshold, identity);
    if degrees.is_hard() {
        return Condition::SlopeSquared(edge(threshold, slope_squared));
    }
    Condition::Slope(degrees, degrees.span().map(|end| slope_squared(end.clamp(0.0, 90.0))))
}

fn outline_of(near: &Near, scope: &Scope) -> Result<Outline, Problem> {
    let paths = &scope.document.paths;
    match (&near.feature, &near.path) {
        (Some(name), None) => Ok(Outline::of_feature(scope.features.named(name)?)),
        (None, Some(name)) => (paths.get(name).map(Outline::of_path))
            .ok_or_else(|| Problem::invalid(unknown("path", name, &paths.keys().collect::<Vec<_>>()))),
        _ => Err(Problem::invalid("it measures from one thing: give either feature or path")),
    }
}
