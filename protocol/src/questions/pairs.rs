//! The ways to give a question its two ends: once, or many times over.

use crate::{Problem, Site, limits, wording::quoted};

pub(super) fn pairs_of(
    [from, to]: [&Option<Site>; 2],
    pairs: Option<&[[Site; 2]]>,
    among: Option<&[Site]>,
) -> Result<Vec<[Site; 2]>, Problem> {
    let missing =
        |key| Problem::invalid(format!("{} is missing: add it, or give pairs or among", quoted(key)));
    let all: Vec<[Site; 2]> = match (from, to, pairs, among) {
        (Some(from), Some(to), None, None) => vec![[from.clone(), to.clone()]],
        (None, _, None, None) => return Err(missing("from")),
        (_, None, None, None) => return Err(missing("to")),
        (None, None, Some(pairs), None) => pairs.into(),
        (None, None, None, Some(among)) => (among.iter().enumerate())
            .flat_map(|(index, one)| among[index + 1..].iter().map(|other| [one.clone(), other.clone()]))
            .collect(),
        _ => return Err(Problem::invalid("give only one of from with to, pairs and among")),
    };
    match all.len() {
        0 => Err(Problem::invalid("there is no pair to ask about: give at least two spots")),
        count if count > limits::PLACES_ASKED => Err(Problem::limit(format!(
            "that is {count} pairs, over the limit of {}: split it",
            limits::PLACES_ASKED
        ))),
        _ => Ok(all),
    }
}
