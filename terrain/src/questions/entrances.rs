use spawnite_protocol::{
    Problem,
    questions::{Entrance, EntrancesAnswer, EntrancesQuestion},
    surface::Source,
    wording::{count, list},
};

use super::{cells_across, check_grid, format_metres, spot, tenths};
use crate::{
    Map,
    base::Disc,
    sites::{Located, Shape, locate_area},
    units::exact_millimetres,
    walking::{Cordon, Floor, Walkability, Walker, Zone},
};

/// Cells along a side of the ground that is searched.
const MOST_CELLS: usize = 1100;
const LEAST_MARGIN_CELLS: f64 = 12.0;
const ENTRANCES_TOLD: usize = 12;

/// The ways into a place.
pub fn entrances(map: &Map, asked: &EntrancesQuestion, source: Source) -> Result<EntrancesAnswer, Problem> {
    check_grid(map)?;
    let (site, cells) = (locate_area(map, "into", &asked.into)?, map.grid_spec().cells());
    let place = outline_of(&site, asked.radius)?;
    let margin =
        asked.within.map_or((place.radius / 2.0).max(LEAST_MARGIN_CELLS * cells.step), exact_millimetres);
    let window = cells.within(place.extent().grown(margin + 2.0 * cells.step));
    if window.width().max(window.height()) > MOST_CELLS {
        return Err(Problem::limit(format!(
            "with within, the place is over {MOST_CELLS} cells across: give a smaller radius, or a smaller within"
        )));
    }
    let depths: Vec<f64> =
        window.samples().map(|(column, row)| place.depth(cells.position(column, row))).collect();
    let deepest = window.samples().zip(&depths).max_by(|one, other| one.1.total_cmp(other.1));
    let Some((centre, &depth)) = deepest.filter(|(_, depth)| **depth >= cells.step) else {
        return Err(Problem::invalid(format!("{site} is too small to have ways in: give a larger radius")));
    };
    let zone = |(column, row): (usize, usize)| match depths
        [(row - window.top) * window.width() + column - window.left]
    {
        own if own >= depth / 2.0 => Zone::Middle,
        own if own < -margin => Zone::Outside,
        _ => Zone::Between,
    };
    // On a map that the place all but fills, the outside is the edge itself.
    let is_far = |corner: &_| -place.depth(*corner) > margin + place.radius / 2.0;
    let has_walled_edge = cells.map_extent.corners().iter().any(is_far);

    let walkability = Walkability::new(map, Walker::new(asked.max_slope, asked.wade));
    let mut floor = Floor::new(&walkability).widened(cells_across(map, asked.width)?);
    let cordon = Cordon::new(&mut floor, window, centre, has_walled_edge, zone);
    let open = cordon.is_open();
    let gaps = cordon.gaps(&floor).into_iter().filter(|_| !open);
    let mut entrances: Vec<Entrance> = gaps
        .map(|(at, width)| Entrance { at: spot(at), width: tenths(width * map.grid_spec().cell()) })
        .collect();
    entrances.sort_by(|one, other| other.width.total_cmp(&one.width));
    let drop = (!open && floor.width() == 1).then(|| cordon.drop(&floor)).flatten().map(spot);

    let told = entrances
        .iter()
        .take(ENTRANCES_TOLD)
        .map(|it| format!("{} wide at {}", format_metres(it.width), it.at));
    let more =
        (entrances.len() > ENTRANCES_TOLD).then(|| format!("{} narrower", entrances.len() - ENTRANCES_TOLD));
    let (told, margin): (Vec<String>, _) = (told.chain(more).collect(), format_metres(margin / 1000.0));
    let mut text = match entrances.len() {
        _ if open => format!("{site} lies open: too little closes it in, out to {margin} beyond its edge."),
        0 => format!("{site} has no way in, from {margin} beyond its edge."),
        ways => format!("{site} has {} in: {}.", count(ways, "way"), list(&told, "and")),
    };
    text.extend(drop.map(|at| format!(" A character that can fall or slide also gets in at {at}.")));
    Ok(EntrancesAnswer { source, open, count: (!open).then_some(entrances.len()), entrances, drop, text })
}

fn outline_of(site: &Located, radius: Option<f64>) -> Result<Disc, Problem> {
    let round = |centre, radius| Disc { centre, radius, fade: 0.0, corners: None };
    Ok(match (&site.shape, radius) {
        (_, Some(radius)) => round(site.position, exact_millimetres(radius)),
        (Shape::Region(_, disc) | Shape::Area(disc), _) => Disc { fade: 0.0, ..disc.clone() },
        (Shape::Solid(outline), _) => match outline.corners() {
            Some(corners) => Disc::round(corners.into(), 0.0),
            None => round(outline.centre, outline.extent.max.x - outline.centre.x),
        },
        _ => {
            return Err(Problem::invalid(format!(
                "{site} has no area: give radius, or name a region or a pad"
            )));
        }
    })
}
