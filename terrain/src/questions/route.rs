use rayon::prelude::*;
use serde_json::{Value, json};
use spawnite_protocol::{
    Problem, Site,
    questions::{Barrier, Cause, Fall, PairRoute, RouteAnswer, RouteQuestion},
    surface::Source,
    wording::{count, number},
};

use super::{
    cells_across, check_grid, format_metres,
    line::{climb_of, describe_climb, length_of, pace},
    locate_ends, metres,
    obstruction::{Obstruction, explain},
    spot,
};
use crate::{
    Map,
    geometry::{Extent, Position},
    sites::Located,
    solids::Outline,
    walking::{
        DETOUR, Floor, Meeting, Narrows, Relief, Walkability, Walker, ends, fall, meet, narrows,
        shortest_walk,
    },
};

/// How many points the sentences name.
const POINTS_TOLD: usize = 40;

/// How much is worked out when there is no walk.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effort {
    Verdict,
    Cause,
    Fix,
}

/// The shortest walk between two spots, or what stands in its way.
pub fn route(map: &Map, asked: &RouteQuestion, source: Source) -> Result<RouteAnswer, Problem> {
    check_grid(map)?;
    let (router, pairs) = (Router::new(map, asked, source)?, asked.ends()?);
    if asked.from.is_some() {
        return router.route(&pairs[0], Effort::Fix);
    }
    let mut answers = router.routes(&pairs)?;
    let brief = |(pair, it): (&[Site; 2], &RouteAnswer)| {
        let ([from, to], steepest) = (pair.clone(), it.climb.map(|climb| climb.steepest));
        PairRoute { from, to, reachable: it.reachable, length: it.length, steepest }
    };
    let each: Vec<PairRoute> = pairs.iter().zip(&answers).map(brief).collect();
    let lines = each.iter().map(|it| match it.length.zip(it.steepest) {
        Some((length, grade)) => {
            format!("\n{} to {}: {}, at up to {grade}", it.from, it.to, format_metres(length))
        }
        None => format!("\n{} to {}: no walk", it.from, it.to),
    });
    let walks = each.iter().filter(|it| it.reachable).count();
    let mut text =
        format!("{walks} of {} can be walked.{}", count(each.len(), "pair"), lines.collect::<String>());
    let answer = match each.iter().position(|it| !it.reachable) {
        Some(first) => {
            router.route(&pairs[first], Effort::Fix).inspect(|it| text += &format!("\n{}", it.text))?
        }
        None => {
            answers.sort_by(|one, other| other.length.unwrap_or(0.0).total_cmp(&one.length.unwrap_or(0.0)));
            answers.swap_remove(0)
        }
    };
    Ok(RouteAnswer { each, text, ..answer })
}

/// One character on one map, for any number of walks.
pub(crate) struct Router<'a> {
    map: &'a Map,
    walkability: Walkability,
    /// Cells.
    width: usize,
    asked: &'a RouteQuestion,
    source: Source,
}

struct Walk<'a> {
    way: Vec<Position>,
    length: f64,
    relief: Relief<'a>,
}

impl<'a> Router<'a> {
    pub fn new(map: &'a Map, asked: &'a RouteQuestion, source: Source) -> Result<Self, Problem> {
        let avoided = asked.avoid.iter().map(Outline::avoided).collect();
        let walker = Walker { draught: asked.draught, ..Walker::new(asked.max_slope, asked.wade) };
        let walkability = Walkability::new(map, walker).avoiding(avoided);
        Ok(Self { map, walkability, width: cells_across(map, asked.width)?, asked, source })
    }

    /// With no causes. A refusal is that of the first pair that has one.
    pub fn routes(&self, pairs: &[[Site; 2]]) -> Result<Vec<RouteAnswer>, Problem> {
        let answers: Vec<_> = pairs.par_iter().map(|pair| self.route(pair, Effort::Verdict)).collect();
        answers.into_iter().collect()
    }

    pub fn route(&self, pair: &[Site; 2], effort: Effort) -> Result<RouteAnswer, Problem> {
        let sites @ [from, to] = &locate_ends(self.map, pair)?;
        let extent = Extent::at(from.position).including(to.position);
        let mut floor = Floor::near(&self.walkability, extent).widened(self.width);
        floor.bounds().check_cost("this route", "ask for it in shorter legs")?;
        let over = walk(&mut floor, sites);
        // A cell has one floor at a time, so the way under a bridge is looked for apart from the way over it.
        let underneath = self.walkability.underneath();
        let under =
            underneath.as_ref().and_then(|it| walk(&mut Floor::near(it, extent).widened(self.width), sites));
        let shortest = over.into_iter().chain(under).min_by(|one, other| one.length.total_cmp(&other.length));
        Ok(match shortest {
            Some(walk) => self.walked(sites, walk),
            None if effort == Effort::Verdict => self.answer(format!("{to} cannot be reached from {from}.")),
            None => self.blocked(floor, sites, effort),
        })
    }

    /// That there is no walk.
    fn answer(&self, text: String) -> RouteAnswer {
        let (length, points, climb, barriers, fall, fix, each) = Default::default();
        let source = self.source.clone();
        RouteAnswer { source, reachable: false, length, points, climb, barriers, fall, fix, each, text }
    }

    fn walked(&self, [from, to]: &[Located; 2], Walk { way, length, mut relief }: Walk) -> RouteAnswer {
        let cells = self.map.grid_spec().cells();
        let footfalls = pace(&mut relief, &way, cells.step);
        let climb = climb_of(&footfalls);
        let wading = footfalls.iter().map(|it| {
            let cell = cells.nearest(it.position);
            (relief.terrain_window(cell).depth(cell).min(self.walkability.walker.wade * 1000.0), it.position)
        });
        let wading = wading.max_by(|one, other| one.0.total_cmp(&other.0)).filter(|(depth, _)| *depth > 0.0);
        let text = match self.asked.draught {
            Some(_) => format!(
                "{to} can be sailed to from {from}, in {}.\n{}",
                format_metres(length),
                describe_points(&way)
            ),
            None => format!(
                "{to} can be reached from {from}: a walk of {}, where the straight line is {}. {}{}\n{}",
                format_metres(length),
                format_metres((way[way.len() - 1] - way[0]).length() / 1000.0),
                describe_climb(&climb),
                wading.map_or(String::new(), |(depth, at)| format!(
                    " It wades {} at {}.",
                    format_metres(depth / 1000.0),
                    spot(at)
                )),
                describe_points(&way),
            ),
        };
        let points = way.iter().map(|position| position.spot()).collect();
        RouteAnswer { reachable: true, length: Some(length), points, climb: Some(climb), ..self.answer(text) }
    }

    fn blocked(&self, floor: Floor, sites @ [from, to]: &[Located; 2], effort: Effort) -> RouteAnswer {
        let (map, walker, mut floor) = (self.map, self.walkability.walker, floor.widened(1));
        let positions @ [start, goal] = ends(&mut floor, from, to);
        let (starts, goals) = (floor.footholds(start), floor.footholds(goal));
        let meeting = meet(&mut floor, &starts, &goals);
        if meeting == Meeting::Joined {
            return self.too_narrow(narrows(floor, from, to), sites);
        }
        let Obstruction { barriers, fix, text } = explain(
            &mut floor,
            positions,
            meeting,
            effort == Effort::Fix && self.width == 1 && walker.draught.is_none(),
        );
        let fall =
            starts.first().zip(goals.first()).and_then(|(&start, &goal)| fall(&floor, start, goal, meeting));
        let fall = fall.map(|cells| {
            let [top, foot] = cells.map(|cell| self.walkability.centre(cell));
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
        let is_for_avoiding =
            !self.asked.avoid.is_empty() && are_joined(&Walkability::new(map, walker), start, goal);
        let how = match walker.draught {
            Some(draught) => format!("in water {} deep", format_metres(draught)),
            None => format!(
                "on slopes up to {}°, wading {}",
                number(walker.max_slope),
                format_metres(walker.wade)
            ),
        };
        let text = format!(
            "{to} cannot be reached from {from} {how}{}{within}. {}{text}{}",
            if is_for_avoiding { ", except over the avoided ground" } else { "" },
            falling.unwrap_or_default(),
            fix.as_ref().map(|fix| format!("\nThis edit opens the way: {}", json!(fix))).unwrap_or_default(),
        );
        RouteAnswer { barriers, fall, fix, ..self.answer(text) }
    }

    fn too_narrow(&self, narrows: Option<Narrows>, [from, to]: &[Located; 2]) -> RouteAnswer {
        let Narrows { width, at } = narrows.unwrap_or(Narrows { width: 1, at: None });
        let (at, width) = (spot(at.unwrap_or(to.position)), width as f64 * self.map.grid_spec().cell());
        let text = format!("a gap of {} at {at}", format_metres(width));
        let whole = format!(
            "{to} cannot be reached from {from} by a character {} wide. The widest way has {text}.",
            format_metres(self.asked.width.unwrap_or(0.0))
        );
        let barriers =
            vec![Barrier { cause: Cause::Narrow, name: None, at, before: Some(at), beyond: Some(at), text }];
        RouteAnswer { barriers, ..self.answer(whole) }
    }
}

fn walk<'a>(floor: &mut Floor<'a>, [from, to]: &[Located; 2]) -> Option<Walk<'a>> {
    let [from, to] = ends(floor, from, to);
    let (starts, goals) = (floor.footholds(from), floor.footholds(to));
    let mut relief = Relief::underfoot(floor.walkability);
    let is_joined = meet(floor, &starts, &goals) == Meeting::Joined;
    let way = is_joined.then(|| shortest_walk(floor, &mut relief, from, to)).flatten()?;
    Some(Walk { length: length_of(&mut relief, &way), way, relief })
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
