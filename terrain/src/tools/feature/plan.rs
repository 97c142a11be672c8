//! Gives a road or a river the points that planning finds.

use std::collections::HashMap;

use spawnite_protocol::{
    Code, Problem, RemedyAction, Spot, edit::Tool, map_file::Feature, surface::StandingProp, wording::number,
};

use crate::{
    Map,
    features::{
        Ground, degrees_of, place_of,
        planning::{RoadBrief, plan_river, plan_road},
        road_width, tangent,
    },
    geometry::Position,
    solids::{Body, Outline},
    units::exact_millimetres,
};

/// The entry as it is, unless the tool asks for a plan.
pub fn planned(map: &Map, name: &str, entry: Feature, tool: &Tool) -> Result<Feature, Problem> {
    let line = match tool {
        Tool::Road(road) if road.plan => self::road(map, &entry)?,
        Tool::River(river) if river.plan => self::river(map, name, &entry)?,
        _ => return Ok(entry),
    };
    Ok(Feature { at: None, along: Some(line.into_iter().map(Position::spot).collect()), ..entry })
}

fn given_points(map: &Map, entry: &Feature) -> Result<Vec<Position>, Problem> {
    let spots = entry.along.iter().flatten().chain(&entry.at);
    let locate = |&spot: &Spot| map.grid_spec().locate(spot).map(Position::rounded);
    let mut points = spots.map(locate).collect::<Result<Vec<_>, _>>()?;
    points.dedup();
    Ok(points)
}

/// The ground that a road or a river would be fitted to.
fn ground_for(map: &Map, is_a_road: bool) -> Ground {
    let lakes = || Ground {
        water: map.water_levels().cloned().unwrap_or(map.bare_ground().water),
        ..map.bare_ground()
    };
    map.fit().map_or_else(lakes, |fit| if is_a_road { &fit.rivers.output } else { &fit.rivers.input }.clone())
}

fn road(map: &Map, entry: &Feature) -> Result<Vec<Position>, Problem> {
    let points = given_points(map, entry)?;
    if points.len() < 2 {
        return Err(Problem::invalid("the road has no length: move its points apart"));
    }
    let width = exact_millimetres(entry.width.unwrap_or(road_width(place_of(entry)?.brush)));
    let avoided: Vec<Outline> = entry.avoid.iter().flatten().map(Outline::avoided).collect();
    let is_barred =
        |at: Position| avoided.iter().any(|outline| outline.meets_square(at, (1.5 * width).max(1.0)));
    if let Some(point) = points.iter().find(|&&at| is_barred(at)) {
        let cause = format!(
            "the road would touch avoided ground at its point {}: move the point, or avoid less",
            point.spot()
        );
        return Err(Problem::invalid(cause).parameter("avoid"));
    }
    let degrees = degrees_of(entry.max_grade, entry.max_grade_percent);
    let turn_radius =
        entry.turn_radius.map_or(2.0 * width, exact_millimetres).max(2.0 * map.grid_spec().points().step);
    let ground = ground_for(map, true);
    let round = |props: &Props| {
        let is_barred = |at: Position| is_barred(at) || props.meet(at);
        let brief =
            RoadBrief { points: points.clone(), grade: tangent(degrees), turn_radius, is_barred: &is_barred };
        plan_road(map.site(&ground), &brief)
    };
    // A line beside a road moves with it.
    let stays = |line: &str| map.document.features.get(line).is_some_and(|it| it.beside.is_none());
    let mut props = map.standing_props();
    props.retain(|it| it.kind.as_deref() != Some("marker") && it.line.as_deref().is_none_or(stays));
    let in_the_way = |props: &[StandingProp]| Props::in_the_way(map, props, &points, 1.5 * width);
    // There may be no way round the fences, or even the houses, and a road through one is easier to mend than none.
    let mut counts = vec![props.len(), props.partition_point(|it| it.line.is_none()), 0];
    counts.dedup();
    let mut line = Err(0);
    for count in counts {
        line = line.or_else(|_| round(&in_the_way(&props[..count])));
    }
    line.map_err(|number_of_point| {
        let cause = format!(
            "no line under {}°, with turns of {} m radius, reaches {}",
            number((degrees * 10.0).round() / 10.0),
            number(turn_radius / 1000.0),
            points[number_of_point].spot()
        );
        let advice = "raise maxGrade, lower turnRadius, avoid less, or give waypoints";
        Problem::new(Code::TooSteep, cause).remedy_for(RemedyAction::SetParameter, "maxGrade", advice)
    })
}

/// The solid props that a road should go round, by the squares that they are near.
struct Props {
    by_square: HashMap<[i64; 2], Vec<Outline>>,
    room: f64,
}

impl Props {
    /// Millimetres.
    const SQUARE: f64 = 32_000.0;

    /// One that stands at a given point is where the road is going.
    fn in_the_way(map: &Map, props: &[StandingProp], points: &[Position], room: f64) -> Self {
        let bodies = props
            .iter()
            .map(|prop| Body::of(prop.clone(), map))
            .filter(|it| it.is_solid && it.is_in_the_way(map.height_at(it.origin.0)));
        let (mut by_square, whole) = (HashMap::<_, Vec<_>>::new(), map.grid_spec().extent());
        for outline in
            bodies.map(|body| body.outline).filter(|it| !points.iter().any(|&at| it.meets_square(at, room)))
        {
            let near = outline.extent.grown(room);
            let [[west, north], [east, south]] =
                [near.min, near.max].map(|corner| Self::square(whole.clamp(corner)));
            for square in (north..=south).flat_map(|z| (west..=east).map(move |x| [x, z])) {
                by_square.entry(square).or_default().push(outline);
            }
        }
        Self { by_square, room }
    }

    fn square(at: Position) -> [i64; 2] {
        [at.x, at.z].map(|it| (it / Self::SQUARE).floor() as i64)
    }

    fn meet(&self, at: Position) -> bool {
        self.by_square
            .get(&Self::square(at))
            .is_some_and(|near| near.iter().any(|it| it.meets_square(at, self.room)))
    }
}

fn river(map: &Map, name: &str, entry: &Feature) -> Result<Vec<Position>, Problem> {
    let mut points = given_points(map, entry)?;
    let (source, width) =
        (points[points.len() - 1], entry.width.unwrap_or(1.6 * place_of(entry)?.brush.radius));
    let rivers = map.fit().into_iter().flat_map(|fit| &fit.rivers.works);
    let others: Vec<_> = rivers.filter(|river| river.layout.name != name).collect();
    let is_river = |at: Position| others.iter().any(|river| river.layout.covers(at));
    points.extend(plan_river(map.site(&ground_for(map, false)), source, exact_millimetres(width), is_river));
    points.dedup();
    if points.len() < 2 {
        let cause = format!("water at {} runs straight off the map: give a source further in", source.spot());
        return Err(Problem::invalid(cause));
    }
    Ok(points)
}
