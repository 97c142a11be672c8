//! What stands between two spots that do not join.

use spawnite_protocol::{
    json::Object,
    questions::{Barrier, Cause},
    reads::one_request,
    wording::quoted,
};

use super::{format_height, format_metres, grade, spot};
use crate::{
    geometry::Position,
    walking::{Breach, Cell, Crossing, Floor, Footing, Meeting, TerrainWindow, Walkability, alone, opening},
};

/// How many barriers the sentences name.
const BARRIERS_TOLD: usize = 4;

/// Why two positions do not join.
pub struct Obstruction {
    pub barriers: Vec<Barrier>,
    pub fix: Option<Object>,
    pub text: String,
}

impl Obstruction {
    /// One that no edit is offered for.
    fn only(cause: Cause, at: Position, text: String) -> Self {
        let barrier =
            Barrier { cause, name: None, at: spot(at), before: None, beyond: None, text: text.clone() };
        Self { barriers: vec![barrier], fix: None, text }
    }
}

pub fn obstruction(floor: &mut Floor, from: Position, to: Position, meeting: Meeting) -> Obstruction {
    explain(floor, [from, to], meeting, true)
}

/// A fix is tried on a copy of the map, which takes far longer than all the rest.
pub(super) fn explain(
    floor: &mut Floor,
    [from, to]: [Position; 2],
    meeting: Meeting,
    wants_fix: bool,
) -> Obstruction {
    let walkability = floor.walkability;
    let [start, goal] = [from, to].map(|it| floor.footholds(it).pop().unwrap_or(floor.cells.nearest(it)));
    let end_with = |footing| {
        [("start", start), ("goal", goal)].into_iter().find(|it| walkability.over(alone(it.1)) == [footing])
    };
    if let Some((end, cell)) = end_with(Footing::Shallow) {
        let depth = TerrainWindow::of(&walkability.map, alone(cell)).depth(cell);
        let text = format!("A boat cannot float at the {end}, which is {}.", shallows(depth));
        return Obstruction::only(Cause::Shallow, walkability.centre(cell), text);
    }
    let avoided = end_with(Footing::Avoided);
    let breach = match meeting {
        _ if avoided.is_some() => None,
        Meeting::GoalShutIn => Breach::between(walkability, goal, start).map(Breach::reversed),
        _ => Breach::between(walkability, start, goal),
    };
    let Some(breach) = breach else {
        let text = match avoided {
            Some((end, _)) => format!("The {end} is on the avoided ground."),
            None => "The avoided ground closes every way.".into(),
        };
        return Obstruction::only(
            Cause::Avoided,
            avoided.map_or(to, |(_, cell)| walkability.centre(cell)),
            text,
        );
    };

    let barriers: Vec<Barrier> =
        breach.crossings().iter().map(|it| barrier(walkability, &breach, it)).collect();
    let mut sentences = Vec::new();
    let cannot =
        if walkability.walker.draught.is_some() { "A boat cannot float" } else { "A character cannot stand" };
    if let Some(Barrier { before: None, beyond, .. }) = barriers.first() {
        let instead = beyond.map(|it| format!(": try {it}")).unwrap_or_default();
        sentences.push(format!("{cannot} at the start{instead}."));
    }
    if let Some(Barrier { beyond: None, before, .. }) = barriers.last() {
        let instead = before.map(|it| format!(": try {it}")).unwrap_or_default();
        sentences.push(format!("{cannot} at the goal{instead}."));
    }
    let mut told: Vec<String> = barriers.iter().take(BARRIERS_TOLD).map(|it| it.text.clone()).collect();
    told.extend((barriers.len() > BARRIERS_TOLD).then(|| format!("{} more", barriers.len() - BARRIERS_TOLD)));
    sentences.push(format!("The cheapest way through is blocked by {}.", told.join("; then ")));
    // Whoever walks to a house or a pond does not want it gone.
    let is_an_end = |it: &Barrier| it.before.is_none() || it.beyond.is_none();
    let is_wanted = barriers.iter().any(|it| is_an_end(it) && matches!(it.cause, Cause::Prop | Cause::Water));
    let fix =
        if is_wanted || !wants_fix { None } else { opening(walkability, &breach, from, to).map(one_request) };
    Obstruction { barriers, fix, text: sentences.join(" ") }
}

fn shallows(depth: f64) -> String {
    if depth > 0.0 { format!("water {} deep", format_metres(depth / 1000.0)) } else { "land".into() }
}

fn barrier(walkability: &Walkability, breach: &Breach, crossing: &Crossing) -> Barrier {
    let (map, cells) = (&walkability.map, &breach.cells[crossing.clone()]);
    let with = |footing| cells.iter().filter(move |it| it.1 == footing).map(|it| it.0);
    let mut footings: Vec<Footing> =
        [Footing::Prop, Footing::Hole, Footing::Shallow, Footing::Deep, Footing::Steep].into();
    footings.retain(|&footing| with(footing).next().is_some());
    footings.sort_by_key(|&footing| std::cmp::Reverse(with(footing).count()));

    let worst = |footing, measure: fn(&TerrainWindow, Cell) -> f64| {
        let measured = with(footing).map(|cell| (measure(&TerrainWindow::of(map, alone(cell)), cell), cell));
        measured.max_by(|one, other| one.0.total_cmp(&other.0)).unwrap_or_default()
    };
    let part = |footing| match footing {
        Footing::Steep => {
            let (slope_squared, cell) = worst(footing, TerrainWindow::slope_squared);
            (Cause::Slope, None, cell, format!("a slope of {}°", grade(slope_squared.sqrt()).degrees))
        }
        Footing::Deep => {
            let (depth, cell) = worst(footing, TerrainWindow::depth);
            let inland = map.water_at(walkability.centre(cell)).map(|(name, _)| name.to_owned());
            let water = inland.as_deref().map_or("the sea".into(), quoted);
            (Cause::Water, inland, cell, format!("water {} deep ({water})", format_metres(depth / 1000.0)))
        }
        Footing::Shallow => {
            let (dry, cell) = worst(footing, |terrain_window, cell| -terrain_window.depth(cell));
            (Cause::Shallow, None, cell, shallows(-dry))
        }
        Footing::Prop => {
            let cell = with(footing).next().unwrap_or_default();
            let name = walkability.props_on(cell).next().unwrap_or_default();
            (Cause::Prop, Some(name.to_owned()), cell, format!("prop {}", quoted(name)))
        }
        _ => (Cause::Hole, None, with(footing).next().unwrap_or_default(), "a hole".into()),
    };
    let parts: Vec<_> = footings.into_iter().map(part).collect();
    let (cause, name, cell, _) = parts[0].clone();

    let [before, beyond] = [crossing.start.checked_sub(1), Some(crossing.end)]
        .map(|index| Some(walkability.centre(breach.cells.get(index?)?.0)));
    let standing =
        |position| format!("{} at {}", spot(position), format_height(map.height_at(position) / 1000.0));
    let between =
        before.zip(beyond).map(|(one, other)| format!(", between {} and {}", standing(one), standing(other)));
    let (at, what) =
        (spot(walkability.centre(cell)), parts.into_iter().map(|it| it.3).collect::<Vec<_>>().join(" and "));
    let text = format!("{what} at {at}{}", between.unwrap_or_default());
    Barrier { cause, name, at, before: before.map(spot), beyond: beyond.map(spot), text }
}
