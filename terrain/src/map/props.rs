use spawnite_protocol::{
    Code, Problem, Spot,
    map_file::{Prop, SHAPES},
    surface::StandingProp,
    wording::unknown,
};

use super::Map;
use crate::units::to_the_millimetre;

/// Refuses a prop that says neither what it is nor where.
pub fn check_form(prop: &Prop) -> Result<(), Problem> {
    let fault = match (&prop.model, &prop.kind, &prop.position, &prop.at) {
        (None, None, ..) => "it has neither a model nor a kind: give one",
        (Some(_), Some(_), ..) => "it has both a model and a kind: keep one",
        (.., Some(_), Some(_)) => "it has both position and at, which mean the same: keep position",
        _ if place_of(prop).is_none() => "its position must be [x, z] to stand on the ground, or [x, y, z]",
        _ => return Ok(()),
    };
    Err(Problem::invalid(fault))
}

/// Its spot, and its height if that is fixed.
fn place_of(prop: &Prop) -> Option<(Spot, Option<f64>)> {
    match prop.position.as_ref().or(prop.at.as_ref())?[..] {
        [x, z] => Some((Spot::new(x, z), None)),
        [x, y, z] => Some((Spot::new(x, z), Some(y))),
        _ => None,
    }
}

impl Map {
    /// What a prop's `kind` may be.
    pub(crate) fn prop_kinds(&self) -> Vec<String> {
        self.plan
            .scatter
            .planting
            .kinds
            .iter()
            .map(|kind| &*kind.name)
            .chain(SHAPES)
            .map(Into::into)
            .collect()
    }

    /// Refuses a prop that nothing could draw, or that stands off the map. A file may hold such a one.
    pub(crate) fn check_prop(&self, prop: &Prop) -> Result<(), Problem> {
        prop.model.as_ref().map_or(Ok(()), |model| self.plan.library.check_model(model))?;
        if let Some(kind) = &prop.kind
            && let kinds = self.prop_kinds()
            && !kinds.contains(kind)
        {
            return Err(Problem::new(Code::UnknownKind, unknown("kind", kind, &kinds)));
        }
        place_of(prop).map_or(Ok(()), |(spot, _)| self.grid_spec().locate(spot).map(drop))
    }

    pub(crate) fn standing_props(&self) -> Vec<StandingProp> {
        let standing = |(name, prop): (&String, &Prop)| {
            let (spot, fixed) = place_of(prop)?;
            let y = fixed.unwrap_or_else(|| to_the_millimetre(self.height_at(spot.into()) / 1000.0));
            Some(StandingProp {
                name: name.clone(),
                model: prop.model.clone(),
                kind: prop.kind.clone(),
                position: [spot.x, y, spot.z],
                grounded: fixed.is_none(),
                yaw: prop.yaw.unwrap_or(0.0),
                scale: prop.scale.unwrap_or(1.0),
            })
        };
        self.plan.fields.props.iter().filter_map(standing).collect()
    }
}
