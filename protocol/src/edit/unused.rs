//! Refuses the shared fields that an edit's tool or place would ignore.
//!
//! A field that is given its default says no more than one left out, and is accepted.

use super::{Brush, Edit, Figure, Place, Tool};
use crate::{Problem, layers::BOTTOM, wording::quoted};

/// Which edit layers a tool writes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layers {
    /// The one that the edit names.
    Named,
    /// None. What it writes goes with the bottom layer.
    None,
    /// Any or all of them.
    Any,
}

impl Layers {
    pub(super) fn check(self, tool: &str, layer: Option<&str>) -> Result<(), Problem> {
        let (layer, why) = match (self, layer) {
            (Self::Named, _) | (_, None) | (Self::None, Some(BOTTOM)) => return Ok(()),
            (Self::None, Some(layer)) => (layer, "only heights and paint are layered"),
            (Self::Any, Some(layer)) if tool == "layer" => (layer, "it takes its layer from name"),
            (Self::Any, Some(layer)) => (layer, "it works on the whole map"),
        };
        Err(Problem::invalid(format!(
            "{tool} cannot be kept to layer {}, since {why}: leave layer out",
            quoted(layer)
        )))
    }
}

pub(super) fn unused(field: &str, why: &str) -> Problem {
    Problem::invalid(format!("{field} would do nothing, since {why}: leave it out"))
}

/// How a tool uses the weights of its place.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Weights {
    /// They scale its effect.
    Scale,
    /// It takes whole the samples whose weight is over a half.
    OverHalf,
    /// It takes whole the samples that have any.
    AboveZero,
    /// It has a cross-section of its own along a line.
    Course { has_strength: bool },
}

fn weights_of(tool: &Tool) -> Weights {
    match tool {
        Tool::Ramp(_) => Weights::Course { has_strength: true },
        Tool::Road(_) | Tool::River(_) => Weights::Course { has_strength: false },
        Tool::Pad(_) | Tool::Holes(_) => Weights::OverHalf,
        Tool::Fill(fill) if fill.level.is_none() => Weights::OverHalf,
        Tool::Reset(_) => Weights::AboveZero,
        Tool::Paint(paint) if paint.clear => Weights::AboveZero,
        Tool::Scatter(scatter) if scatter.multiplier.is_none() => Weights::AboveZero,
        _ => Weights::Scale,
    }
}

impl Edit {
    /// Whether its tool takes each sample whole or not at all, so that a soft mask must be made hard.
    pub fn takes_samples_whole(&self) -> bool {
        matches!(weights_of(&self.tool), Weights::OverHalf | Weights::AboveZero)
    }

    /// Refuses a setting of the brush that could not change the result.
    pub fn check_brush(&self) -> Result<(), Problem> {
        let Some(Place { figure, brush, invert, .. }) = &self.place else { return Ok(()) };
        let (weights, default) = (weights_of(&self.tool), Brush::DEFAULT);
        let has_strength = matches!(weights, Weights::Scale | Weights::Course { has_strength: true });
        if brush.strength != default.strength && !has_strength {
            return Err(unused("strength", "this tool always has its full effect"));
        }
        let Figure::Line(line) = figure else {
            let sets_the_reach = matches!(&self.tool, Tool::Smooth(smooth) if smooth.reach.is_none());
            let given = [
                ("radius", brush.radius != default.radius && !sets_the_reach),
                // An area's edge is hard unless it fades.
                ("falloff", brush.falloff != default.falloff && brush.falloff != 0.0),
                ("shape", brush.shape != default.shape),
            ];
            let why = "only at and along have a brush, and a rect or a polygon eases out by fade";
            return given.iter().find(|(_, is_given)| *is_given).map_or(Ok(()), |it| Err(unused(it.0, why)));
        };
        match weights {
            Weights::AboveZero if !invert && ![default.falloff, 0.0].contains(&brush.falloff) => {
                Err(unused("falloff", "this tool takes all that the brush reaches"))
            }
            Weights::Course { .. } if brush.shape != default.shape => {
                Err(unused("shape", "this tool has one width all along its line"))
            }
            Weights::Course { .. } if line.iter().any(|point| point.pressure != 1.0) => {
                Err(unused("a point's third number", "it is pen pressure, which this tool does not use"))
            }
            _ => Ok(()),
        }
    }
}
