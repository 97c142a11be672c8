use spawnite_protocol::{
    Code, Problem,
    map_file::{Prop, SHAPES},
    surface::StandingProp,
    wording::unknown,
};

use super::Map;
use crate::{document::place_of, units::to_the_millimetre};

impl Map {
    /// What a prop's `kind` may be.
    pub(crate) fn prop_kinds(&self) -> Vec<String> {
        self.evaluator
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
        prop.model.as_ref().map_or(Ok(()), |model| self.evaluator.library.check_model(model))?;
        if let Some(kind) = &prop.kind
            && let kinds = self.prop_kinds()
            && !kinds.contains(kind)
        {
            return Err(Problem::new(Code::UnknownKind, unknown("kind", kind, &kinds)));
        }
        place_of(prop).map_or(Ok(()), |(spot, _)| self.grid_spec().locate(spot).map(drop))
    }

    pub(crate) fn standing_prop(&self, name: &str, prop: &Prop) -> Option<StandingProp> {
        let (spot, fixed) = place_of(prop)?;
        let y = fixed.unwrap_or_else(|| to_the_millimetre(self.height_at(spot.into()) / 1000.0));
        Some(StandingProp {
            name: name.into(),
            model: prop.model.clone(),
            kind: prop.kind.clone(),
            position: [spot.x, y, spot.z],
            grounded: fixed.is_none(),
            yaw: prop.yaw.unwrap_or(0.0),
            scale: prop.scale.unwrap_or(1.0),
        })
    }

    pub(crate) fn standing_props(&self) -> Vec<StandingProp> {
        self.document.props.iter().filter_map(|(name, prop)| self.standing_prop(name, prop)).collect()
    }
}
