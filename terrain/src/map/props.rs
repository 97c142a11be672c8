use spawnite_protocol::{
    Code, Problem,
    map_file::{BARRIERS, BUILDINGS, Prop, PropScale, SHAPES},
    surface::StandingProp,
    wording::unknown,
};

use super::Map;
use crate::{
    document::place_of,
    geometry::{Position, Turn},
    pose::{Bounds, bounds_of},
    units::{to_the_millimetre, to_the_thousandth},
};

/// A prop is aligned to the ground within this many millimetres of it, at most.
pub const ALIGNED_REACH: f64 = 16_000.0;

impl Map {
    /// What a prop's `kind` may be.
    pub(crate) fn prop_kinds(&self) -> Vec<String> {
        let barriers = BARRIERS
            .into_iter()
            .flatten()
            .chain(BUILDINGS)
            .filter(|kind| !self.document.scatter.kinds.contains_key(*kind));
        let scattered = self.evaluator.scatter.planting.kinds.iter().map(|kind| &*kind.name);
        scattered.chain(SHAPES).chain(barriers).map(Into::into).collect()
    }

    pub(crate) fn check_model_and_kind(
        &self,
        model: Option<&str>,
        kind: Option<&str>,
    ) -> Result<(), Problem> {
        model.map_or(Ok(()), |model| self.evaluator.library.check_model(model))?;
        if let Some(kind) = kind
            && let kinds = self.prop_kinds()
            && !kinds.iter().any(|it| it == kind)
        {
            return Err(Problem::new(Code::UnknownKind, unknown("kind", kind, &kinds)));
        }
        Ok(())
    }

    /// Refuses a prop that nothing could draw, or that stands off the map. A file may hold such a one.
    pub(crate) fn check_prop(&self, prop: &Prop) -> Result<(), Problem> {
        self.check_model_and_kind(prop.model.as_deref(), prop.kind.as_deref())?;
        place_of(prop).map_or(Ok(()), |(spot, _)| self.grid_spec().locate(spot).map(drop))
    }

    /// The box round a prop's model or kind, before it is scaled.
    pub(crate) fn bounds_of(&self, prop: &StandingProp) -> Bounds {
        bounds_of(&self.document, self.library(), prop.model.as_deref(), prop.kind.as_deref())
    }

    /// Where it stands, or would if its group showed.
    pub(crate) fn standing_prop(&self, name: &str, prop: &Prop) -> Option<StandingProp> {
        let (spot, fixed) = place_of(prop)?;
        let y = fixed.unwrap_or_else(|| to_the_millimetre(self.height_at(spot.into()) / 1000.0));
        let (own_tilt @ [pitch, roll], align) =
            ([prop.pitch, prop.roll].map(|it| it.unwrap_or(0.0)), prop.align == Some(true));
        let mut standing = StandingProp {
            name: name.into(),
            model: prop.model.clone(),
            kind: prop.kind.clone(),
            position: [spot.x, y, spot.z],
            grounded: fixed.is_none(),
            yaw: prop.yaw.unwrap_or(0.0),
            pitch,
            roll,
            scale: prop.scale.unwrap_or(PropScale::ONE),
            align,
            own_tilt: align.then_some(own_tilt),
            pad: prop.pad.clone(),
            group: prop.group.clone(),
            hidden: !self.document.is_shown(&prop.group),
            properties: prop.properties.clone(),
            line: None,
        };
        if align {
            let slope = self.slope_under(&standing, spot.into());
            [standing.pitch, standing.roll] =
                [0, 1].map(|axis| to_the_thousandth(own_tilt[axis] % 360.0 + slope[axis]));
        }
        Some(standing)
    }

    /// The pitch and the roll that stand a prop square to the ground across its footprint.
    fn slope_under(&self, prop: &StandingProp, at: Position) -> [f64; 2] {
        let ([least, most], turn) = (self.bounds_of(prop), Turn::by(prop.yaw));
        let [east, south] =
            [(0, Position { x: 1.0, z: 0.0 }), (2, Position { x: 0.0, z: 1.0 })].map(|(axis, way)| {
                let half =
                    ((most[axis] - least[axis]) * prop.scales()[axis] * 500.0).clamp(250.0, ALIGNED_REACH);
                let offset = turn.apply(way * half);
                (self.height_at(at + offset) - self.height_at(at - offset)) / (2.0 * half)
            });
        [libm::atan(-south), libm::atan2(east, libm::hypot(1.0, south))].map(f64::to_degrees)
    }

    /// The map's own props, hidden ones too.
    pub(crate) fn listed_props(&self) -> impl Iterator<Item = StandingProp> {
        self.document.props.iter().filter_map(|(name, prop)| self.standing_prop(name, prop))
    }

    pub(crate) fn placed_props(&self) -> impl Iterator<Item = StandingProp> {
        self.listed_props().filter(|prop| !prop.hidden)
    }

    /// All that stands: the props that show, then the copies along lines.
    pub(crate) fn standing_props(&self) -> Vec<StandingProp> {
        self.placed_props()
            .chain(self.evaluator.features.rows().iter().flat_map(|row| self.copies(row)))
            .collect()
    }
}
