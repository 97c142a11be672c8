use spawnite_protocol::{Problem, Spot, map_file::Prop};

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
pub fn place_of(prop: &Prop) -> Option<(Spot, Option<f64>)> {
    match prop.position.as_ref().or(prop.at.as_ref())?[..] {
        [x, z] => Some((Spot::new(x, z), None)),
        [x, y, z] => Some((Spot::new(x, z), Some(y))),
        _ => None,
    }
}
