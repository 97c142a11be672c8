use spawnite_protocol::{
    Problem,
    questions::{PassageAnswer, PassageQuestion},
    surface::Source,
};

use super::{check_grid, format_metres, locate_ends, metres, spot};
use crate::{
    Map,
    geometry::Extent,
    solids::Outline,
    walking::{Floor, Walkability, Walker, narrows},
};

/// How wide a character gets from one spot to another.
pub fn passage(map: &Map, asked: &PassageQuestion, source: Source) -> Result<PassageAnswer, Problem> {
    check_grid(map)?;
    let [from, to] = locate_ends(map, &[asked.from.clone(), asked.to.clone()])?;
    let avoided = asked.avoid.iter().map(Outline::avoided).collect();
    let walker = Walker { draught: asked.draught, ..Walker::new(asked.max_slope, asked.wade) };
    let walkability = Walkability::new(map, walker).avoiding(avoided);
    let floor = Floor::near(&walkability, Extent::at(from.position).including(to.position));
    floor.bounds().check_cost("this passage", "ask for it in shorter legs")?;
    let found = narrows(floor, &from, &to);
    let width = metres(found.as_ref().map_or(0.0, |it| it.width as f64 * map.grid_spec().cells().step));
    let (reachable, at) = (found.is_some(), found.and_then(|it| it.at).map(spot));
    let text = match at {
        _ if !reachable => {
            format!("There is no way from {from} to {to}: ask for the route to see what blocks it.")
        }
        Some(at) => {
            format!("The widest way from {from} to {to} narrows to {} at {at}.", format_metres(width))
        }
        None => format!("The way from {from} to {to} is at least {} wide throughout.", format_metres(width)),
    };
    Ok(PassageAnswer { source, reachable, width, at, text })
}
