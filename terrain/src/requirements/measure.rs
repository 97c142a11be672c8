//! Asks one requirement's question, and holds the answer to its bounds.

use spawnite_protocol::{
    Problem, Revision, Site, Spot,
    json::Object,
    questions::*,
    requirements::{Bounds, Requirement},
    surface::Source,
    wording::{self, number},
};

use crate::{
    Map,
    json::Json,
    questions::{self, Effort, Router, Sighter, check_grid, format_metres, profile_line},
    sites::spot_of,
};

#[derive(Default)]
pub struct Judgement {
    pub holds: bool,
    pub text: String,
    pub at: Vec<Spot>,
    pub line: Vec<Spot>,
    pub fix: Option<Object>,
}

impl Judgement {
    fn new(holds: bool, text: &str, at: impl IntoIterator<Item = Spot>) -> Self {
        let text = text.lines().next().unwrap_or_default().into();
        Self { holds, text, at: at.into_iter().collect(), ..Self::default() }
    }

    /// Fails it, unless it has failed already, if a figure is out of bounds. `what` has `{}` for the figure.
    fn bounded(self, bounds: Option<Bounds>, what: &str, figure: f64, at: Option<Spot>) -> Self {
        let Some(bounds) = bounds.filter(|bounds| self.holds && !bounds.holds(figure)) else { return self };
        // As coarsely as still shows it out of bounds.
        let rounded = [10.0, 100.0].map(|scale| (figure * scale).round() / scale);
        let shown = rounded.into_iter().find(|&it| !bounds.holds(it) && it.abs() >= 1.0).unwrap_or(figure);
        let (start, end) = what.rsplit_once("{}").unwrap_or((what, ""));
        let text = format!("{start}{}{end}, and must be {bounds}{end}.", number(shown));
        Self { holds: false, text, at: at.map_or(self.at, |at| vec![at]), ..self }
    }

    /// The first that fails, or else all of them as one.
    fn all(mut each: Vec<Self>, text: String) -> Self {
        match each.iter().position(|it| !it.holds) {
            Some(first) => each.swap_remove(first),
            None if each.len() == 1 => each.swap_remove(0),
            None => Self::new(true, &text, each.into_iter().flat_map(|it| it.at)),
        }
    }
}

/// One that cannot be asked, as when what it names has gone, fails.
pub fn judge(map: &Map, entry: &Json, effort: Effort) -> Judgement {
    let judged = Requirement::read(&entry.to_value()).and_then(|it| ask(map, &it, effort));
    judged.unwrap_or_else(|problem| {
        Judgement::new(false, &format!("It cannot be asked: {}", problem.detail), None)
    })
}

fn no_source() -> Source {
    Source { map: String::new(), revision: Revision(0), warnings: Vec::new() }
}

fn ask(map: &Map, it: &Requirement, effort: Effort) -> Result<Judgement, Problem> {
    check_grid(map)?;
    let count = it.count.map(|count| count.0);
    match it {
        Requirement { route: Some(asked), .. } => route(map, it, asked, effort),
        Requirement { sight: Some(asked), .. } => sight(map, it, asked),
        Requirement { stats: Some(asked), .. } => stats(map, it, asked),
        Requirement { profile: Some(asked), .. } => {
            let ProfileAnswer { length, climb, .. } = questions::profile(map, asked, no_source())?;
            let text = format!("The line is {} long, at up to {}.", format_metres(length), climb.steepest);
            let line = profile_line(map, asked)?.into_iter().map(questions::spot).collect();
            Ok(Judgement { line, ..Judgement::new(true, &text, [climb.steepest_at]) }
                .bounded(it.length, "The length of the line is {} m", length, None)
                .bounded(
                    it.grade,
                    &format!("The grade at {} is {{}}%", climb.steepest_at),
                    climb.steepest.percent,
                    None,
                ))
        }
        Requirement { find: Some(asked), .. } => {
            // Enough are looked for to tell whether there are too many.
            let most =
                count.and_then(|it| it.max.map(|max| max + 1.0).or(it.min)).unwrap_or(1.0).clamp(1.0, 20.0);
            let asked = FindQuestion { count: asked.count.max(Some(most as usize)), ..asked.clone() };
            let places = questions::find(map, &asked, no_source())?.places;
            let text = format!("It found {}.", wording::count(places.len(), "place"));
            let found = Judgement::new(true, &text, places.iter().map(|it| it.at));
            Ok(found.bounded(count, "The count of such places is {}", places.len() as f64, None))
        }
        Requirement { viewshed: Some(asked), .. } => {
            let answer = questions::viewshed(map, asked, no_source())?;
            let seen = Judgement::new(true, &answer.text, [spot_of(map, &asked.from)?]);
            Ok(seen.bounded(
                it.share,
                &format!("The share in sight from {} is {{}}", asked.from),
                answer.share,
                None,
            ))
        }
        Requirement { passage: Some(asked), .. } => {
            let answer = questions::passage(map, asked, no_source())?;
            let at = answer.at.map_or_else(|| spot_of(map, &asked.to), Ok)?;
            let way = Judgement::new(answer.reachable == it.reachable.unwrap_or(true), &answer.text, [at]);
            Ok(way.bounded(it.width, &format!("The width of the way at {at} is {{}} m"), answer.width, None))
        }
        Requirement { entrances: Some(asked), .. } => {
            let EntrancesAnswer { open, entrances, text, .. } =
                questions::entrances(map, asked, no_source())?;
            let at = entrances
                .iter()
                .map(|it| it.at)
                .chain(entrances.is_empty().then_some(spot_of(map, &asked.into)?));
            let ways = Judgement::new(!open, &text, at);
            let ways =
                ways.bounded(count, &format!("{text} The count is {{}}"), entrances.len() as f64, None);
            Ok(entrances.iter().fold(ways, |ways, way| {
                ways.bounded(
                    it.width,
                    &format!("The width of the way in at {} is {{}} m", way.at),
                    way.width,
                    Some(way.at),
                )
            }))
        }
        _ => Err(Problem::invalid("it asks no question: give one")),
    }
}

fn ends(map: &Map, pair: &[Site; 2]) -> Result<Vec<Spot>, Problem> {
    pair.iter().map(|site| spot_of(map, site)).collect()
}

fn route(map: &Map, it: &Requirement, asked: &RouteQuestion, effort: Effort) -> Result<Judgement, Problem> {
    let (router, pairs) = (Router::new(map, asked, no_source())?, asked.ends()?);
    let (answers, must_join) = (router.routes(&pairs)?, it.reachable.unwrap_or(true));
    let (mut each, noun) = (Vec::new(), if asked.draught.is_some() { "voyage" } else { "walk" });
    for (pair @ [from, to], answer) in pairs.iter().zip(&answers) {
        let Some((length, climb)) = answer.length.zip(answer.climb) else {
            if !must_join {
                each.push(Judgement::new(true, &answer.text, ends(map, pair)?));
                continue;
            }
            let RouteAnswer { text, barriers, fix, .. } = router.route(pair, effort)?;
            let mut line = ends(map, pair)?;
            line.splice(1..1, barriers.iter().map(|it| it.at));
            return Ok(Judgement {
                line,
                fix,
                ..Judgement::new(false, &text, barriers.iter().map(|it| it.at))
            });
        };
        let walk = format!("The {noun} from {from} to {to}");
        let slope = asked.draught.is_none().then(|| format!(", at up to {}", climb.steepest));
        let but = if must_join { "" } else { ", and there must be none" };
        let text = format!("{walk} is {}{}{but}.", format_metres(length), slope.unwrap_or_default());
        let (at, grade) = (climb.steepest_at, climb.steepest.percent);
        each.push(
            Judgement { line: answer.points.clone(), ..Judgement::new(must_join, &text, ends(map, pair)?) }
                .bounded(it.length, &format!("{walk} is {{}} m"), length, None)
                .bounded(it.grade, &format!("{walk} has a grade at {at} of {{}}%"), grade, Some(at)),
        );
    }
    let lengths = answers.iter().filter_map(|answer| answer.length);
    let (least, most) =
        (lengths.clone().reduce(f64::min).unwrap_or(0.0), lengths.reduce(f64::max).unwrap_or(0.0));
    let range = format!(
        "The {} run from {} to {}",
        wording::count(pairs.len(), noun),
        format_metres(least),
        format_metres(most)
    );
    let text = if must_join {
        format!("{range}.")
    } else {
        format!("None of the {} pairs has a {noun}.", pairs.len())
    };
    Ok(Judgement::all(each, text).bounded(
        it.spread,
        &format!("{range}: their spread is {{}} m"),
        most - least,
        None,
    ))
}

fn sight(map: &Map, it: &Requirement, asked: &SightQuestion) -> Result<Judgement, Problem> {
    let (pairs, must_see) = (asked.ends()?, it.visible.unwrap_or(true));
    let answers = Sighter::new(map, [asked.from_height, asked.to_height], no_source()).sights(&pairs)?;
    let judged = |(pair, answer): (&[Site; 2], SightAnswer)| {
        let line = ends(map, pair)?;
        let at = answer.blocker.map_or_else(|| line.clone(), |blocker| vec![blocker.at]);
        Ok(Judgement { line, ..Judgement::new(answer.visible == must_see, &answer.text, at) })
    };
    let each = pairs.iter().zip(answers).map(judged).collect::<Result<_, Problem>>()?;
    Ok(Judgement::all(
        each,
        format!("All {} lines are {}.", pairs.len(), if must_see { "clear" } else { "blocked" }),
    ))
}

fn stats(map: &Map, it: &Requirement, asked: &StatsQuestion) -> Result<Judgement, Problem> {
    let StatsAnswer { area, lowest, highest, mean_height, steepest, walkable, wet, each, .. } =
        questions::stats(map, asked, no_source())?;
    let whole = PlaceStats {
        place: Site::Given(lowest.at),
        area,
        lowest,
        highest,
        mean_height,
        steepest,
        walkable,
        wet,
    };
    let judged = |name: String, place: &PlaceStats| {
        let PlaceStats { area, lowest, highest, steepest, walkable, wet, .. } = *place;
        let relief = ((highest.value - lowest.value) * 1000.0).round() / 1000.0;
        let [low, high, size] = [lowest.value, highest.value, area].map(number);
        let text = format!(
            "The {size} m² of {name} lie from {low} m to {high} m high, at up to {}°{}.",
            steepest.value,
            it.wet.map(|_| format!(", and {}% is under water", (100.0 * wet).round())).unwrap_or_default(),
        );
        let of = |what: &str, unit: &str| format!("In {name}, {what} is {{}}{unit}");
        Judgement::new(true, &text, [lowest.at, highest.at])
            .bounded(
                it.relief,
                &of(&format!("the rise from {} to {}", lowest.at, highest.at), " m"),
                relief,
                None,
            )
            .bounded(
                it.height,
                &of(&format!("the height at {}", lowest.at), " m"),
                lowest.value,
                Some(lowest.at),
            )
            .bounded(
                it.height,
                &of(&format!("the height at {}", highest.at), " m"),
                highest.value,
                Some(highest.at),
            )
            .bounded(
                it.slope,
                &of(&format!("the slope at {}", steepest.at), "°"),
                steepest.value,
                Some(steepest.at),
            )
            .bounded(it.walkable, &of("the walkable share", ""), walkable, Some(steepest.at))
            .bounded(it.wet, &of("the share under water", ""), wet, Some(lowest.at))
            .bounded(it.area, &of("the area", " m²"), area, None)
    };
    let text = format!("All {} places are within bounds.", each.len());
    Ok(match each.is_empty() {
        true => judged("the place".into(), &whole),
        false => {
            Judgement::all(each.iter().map(|place| judged(place.place.to_string(), place)).collect(), text)
        }
    })
}
