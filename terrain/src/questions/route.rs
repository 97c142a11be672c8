use serde_json::{Value, json};
use spawnite_protocol::{
    Problem, Spot,
    json::Object,
    questions::{Barrier, Cause, Fall, RouteAnswer, RouteQuestion},
    reads::one_request,
    surface::Source,
    wording::{count, number, quoted},
};

use super::{
    check_grid, format_metres, grade,
    line::{climb_of, describe_climb, length_of, pace},
    locate, metres, spot,
};
use crate::{
    Map,
    geometry::{Extent, Position},
    solids::Outline,
    walking::{
        Breach, Cell, Crossing, DETOUR, Floor, Footing, Meeting, Relief, TerrainWindow, Walkability, Walker,
        alone, fall, meet, opening, shortest_walk,
    },
};

/// How many points, and how many barriers, the sentences name.
const POINTS_TOLD: usize = 40;
const BARRIERS_TOLD: usize = 4;

/// The shortest walk between two spots, or what stands in its way.
pub fn route(map: &Map, asked: &RouteQuestion, source: Source) -> Result<RouteAnswer, Problem> {
    check_grid(map)?;
    let (from, to) = (locate(map, "from", asked.from)?, locate(map, "to", asked.to)?);
    let walker = Walker::new(asked.max_slope, asked.wade);
    let walkability =
        Walkability::new(map, walker).avoiding(asked.avoid.iter().map(Outline::avoided).collect());
    let ends = Extent::at(from).including(to);
    let mut floor = Floor::near(&walkability, ends);
    floor.bounds().check_cost("this route", "ask for it in shorter legs")?;
    let (meeting, over) = walk(&mut floor, from, to);
    // A cell has one floor at a time, so the way under a bridge is looked for apart from the way over it.
    let underneath = walkability.underneath();
    let under = underneath.as_ref().and_then(|it| walk(&mut Floor::near(it, ends), from, to).1);
    let shortest = over.into_iter().chain(under).min_by(|one, other| one.length.total_cmp(&other.length));
    let Some(Walk { way, length, mut relief }) = shortest else {
        let (starts, goals) = (floor.footholds(from), floor.footholds(to));
        let Obstruction { barriers, fix, text } = obstruction(&mut floor, from, to, meeting);
        let fall =
            starts.first().zip(goals.first()).and_then(|(&start, &goal)| fall(&floor, start, goal, meeting));
        let fall = fall.map(|cells| {
            let [top, foot] = cells.map(|cell| walkability.centre(cell));
            Fall { from: spot(top), to: spot(foot), height: metres(map.height_at(top) - map.height_at(foot)) }
        });
        let falling = fall.map(|Fall { from, to, height }| {
            format!(
                "But a character that can fall or slide gets there, down {} from {from} to {to}. ",
                format_metres(height)
            )
        });
        let within = match floor.bounds() == floor.cells.whole() {
            true => String::new(),
            false => format!(
                ", by a way that strays under {}",
                format_metres(DETOUR as f64 * map.grid_spec().cell())
            ),
        };
        let is_for_avoiding = !asked.avoid.is_empty() && are_joined(&Walkability::new(map, walker), from, to);
        let text = format!(
            "{} cannot be reached from {} on slopes up to {}°, wading {}{}{within}. {}{text}{}",
            asked.to,
            asked.from,
            number(walker.max_slope),
            format_metres(walker.wade),
            if is_for_avoiding { ", except over the avoided ground" } else { "" },
            falling.unwrap_or_default(),
            fix.as_ref().map(|fix| format!("\nThis edit opens the way: {}", json!(fix))).unwrap_or_default(),
        );
        let (length, points, climb) = (None, Vec::new(), None);
        return Ok(RouteAnswer {
            source,
            reachable: false,
            length,
            points,
            climb,
            barriers,
            fall,
            fix,
            text,
        });
    };

    let footfalls = pace(&mut relief, &way, floor.cells.step);
    let climb = climb_of(&footfalls);
    let wading = footfalls.iter().map(|it| {
        let cell = floor.cells.nearest(it.position);
        (relief.terrain_window(cell).depth(cell).min(walker.wade * 1000.0), it.position)
    });
    let wading = wading.max_by(|one, other| one.0.total_cmp(&other.0)).filter(|(depth, _)| *depth > 0.0);
    let points: Vec<Spot> = way.iter().map(|position| position.spot()).collect();
    let text = format!(
        "{} can be reached from {}: a walk of {}, where the straight line is {}. {}{}\n{}",
        asked.to,
        asked.from,
        format_metres(length),
        format_metres((to - from).length() / 1000.0),
        describe_climb(&climb),
        wading.map_or(String::new(), |(depth, at)| format!(
            " It wades {} at {}.",
            format_metres(depth / 1000.0),
            spot(at)
        )),
        describe_points(&way),
    );
    let (length, climb) = (Some(length), Some(climb));
    Ok(RouteAnswer {
        source,
        reachable: true,
        length,
        points,
        climb,
        barriers: Vec::new(),
        fall: None,
        fix: None,
        text,
    })
}

struct Walk<'a> {
    way: Vec<Position>,
    length: f64,
    relief: Relief<'a>,
}

fn walk<'a>(floor: &mut Floor<'a>, from: Position, to: Position) -> (Meeting, Option<Walk<'a>>) {
    let (starts, goals) = (floor.footholds(from), floor.footholds(to));
    let (meeting, mut relief) = (meet(floor, &starts, &goals), Relief::underfoot(floor.walkability));
    let way = (meeting == Meeting::Joined).then(|| shortest_walk(floor, &mut relief, from, to)).flatten();
    (meeting, way.map(|way| Walk { length: length_of(&mut relief, &way), way, relief }))
}

fn are_joined(walkability: &Walkability, from: Position, to: Position) -> bool {
    let mut floor = Floor::near(walkability, Extent::at(from).including(to));
    let (starts, goals) = (floor.footholds(from), floor.footholds(to));
    meet(&mut floor, &starts, &goals) == Meeting::Joined
}

fn describe_points(way: &[Position]) -> String {
    if way.len() > POINTS_TOLD {
        return format!("It has {}: ask for a part of it to see them.", count(way.len() - 2, "corner"));
    }
    let points = way.iter().map(|&it| Position::from(spot(it)).json());
    format!("Points: {}", points.collect::<Value>())
}

/// Why two positions do not join.
pub struct Obstruction {
    pub barriers: Vec<Barrier>,
    pub fix: Option<Object>,
    pub text: String,
}

pub fn obstruction(floor: &mut Floor, from: Position, to: Position, meeting: Meeting) -> Obstruction {
    let walkability = floor.walkability;
    let [start, goal] = [from, to].map(|it| floor.footholds(it).pop().unwrap_or(floor.cells.nearest(it)));
    let avoided = [("start", start), ("goal", goal)]
        .into_iter()
        .find(|it| walkability.over(alone(it.1)) == [Footing::Avoided]);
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
        let at = spot(avoided.map_or(to, |(_, cell)| walkability.centre(cell)));
        let barrier =
            Barrier { cause: Cause::Avoided, name: None, at, before: None, beyond: None, text: text.clone() };
        return Obstruction { barriers: vec![barrier], fix: None, text };
    };

    let barriers: Vec<Barrier> =
        breach.crossings().iter().map(|it| barrier(walkability, &breach, it)).collect();
    let mut sentences = Vec::new();
    if let Some(Barrier { before: None, beyond, .. }) = barriers.first() {
        let instead = beyond.map(|it| format!(": try {it}")).unwrap_or_default();
        sentences.push(format!("A character cannot stand at the start{instead}."));
    }
    if let Some(Barrier { beyond: None, before, .. }) = barriers.last() {
        let instead = before.map(|it| format!(": try {it}")).unwrap_or_default();
        sentences.push(format!("A character cannot stand at the goal{instead}."));
    }
    let mut format_metres: Vec<String> =
        barriers.iter().take(BARRIERS_TOLD).map(|it| it.text.clone()).collect();
    format_metres
        .extend((barriers.len() > BARRIERS_TOLD).then(|| format!("{} more", barriers.len() - BARRIERS_TOLD)));
    sentences.push(format!("The cheapest way through is blocked by {}.", format_metres.join("; then ")));
    // Whoever walks to a house or a pond does not want it gone.
    let is_an_end = |it: &Barrier| it.before.is_none() || it.beyond.is_none();
    let is_wanted = barriers.iter().any(|it| is_an_end(it) && matches!(it.cause, Cause::Prop | Cause::Water));
    let fix = if is_wanted { None } else { opening(walkability, &breach, from, to).map(one_request) };
    Obstruction { barriers, fix, text: sentences.join(" ") }
}

fn barrier(walkability: &Walkability, breach: &Breach, crossing: &Crossing) -> Barrier {
    let (map, cells) = (&walkability.map, &breach.cells[crossing.clone()]);
    let with = |footing| cells.iter().filter(move |it| it.1 == footing).map(|it| it.0);
    let mut footings: Vec<Footing> = [Footing::Prop, Footing::Hole, Footing::Deep, Footing::Steep].into();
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
        |position| format!("{} at {}", spot(position), format_metres(map.height_at(position) / 1000.0));
    let between =
        before.zip(beyond).map(|(one, other)| format!(", between {} and {}", standing(one), standing(other)));
    let (at, what) =
        (spot(walkability.centre(cell)), parts.into_iter().map(|it| it.3).collect::<Vec<_>>().join(" and "));
    let text = format!("{what} at {at}{}", between.unwrap_or_default());
    Barrier { cause, name, at, before: before.map(spot), beyond: beyond.map(spot), text }
}
