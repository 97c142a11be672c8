use spawnite_protocol::{
    Problem, Spot, limits,
    map_file::FeatureTool,
    questions::{Extreme, ProfileAnswer, ProfileQuestion, ProfileSample, Stretch},
    surface::Source,
    wording::{list, number, unknown},
};

use super::{
    check_grid, format_height, format_metres, grade,
    line::{Footfall, climb_of, describe_climb, length_of, pace},
    metres, spot,
};
use crate::{
    Map,
    curve::curve_through,
    geometry::{Position, Segment},
    map::View,
    sites::locate,
    walking::Relief,
};

const SAMPLES_TOLD: usize = 101;
const STRETCHES_TOLD: usize = 5;

/// The ground along a line.
pub fn profile(map: &Map, asked: &ProfileQuestion, source: Source) -> Result<ProfileAnswer, Problem> {
    check_grid(map)?;
    let is_a_road =
        |name: &String| map.document.features.get(name).is_some_and(|it| it.tool == FeatureTool::Road);
    let map = &map.view(if asked.path.as_ref().is_some_and(is_a_road) { View::Walked } else { View::Shown });
    let (corners, mut relief) = (corners(map, asked)?, Relief::new(map));
    let footfalls = pace(&mut relief, &corners, map.grid_spec().cells().step);
    let distance = footfalls[footfalls.len() - 1].distance;
    let extreme = |sign: f64| {
        let it = footfalls.iter().min_by(|one, other| (sign * one.height).total_cmp(&(sign * other.height)));
        let it = it.unwrap_or(&footfalls[0]);
        Extreme { value: metres(it.height), at: spot(it.position) }
    };

    let (last, mut samples) = (asked.count.unwrap_or(21) - 1, Vec::<ProfileSample>::new());
    let stride = distance / last as f64;
    let mut below = footfalls[0].height;
    for along in (0..=last).map(|number| number as f64 * stride) {
        let next = footfalls.partition_point(|it| it.distance < along).clamp(1, footfalls.len() - 1);
        let (behind, ahead) = (footfalls[next - 1], footfalls[next]);
        let share = (along - behind.distance) / (ahead.distance - behind.distance).max(f64::MIN_POSITIVE);
        let position = Segment { from: behind.position, to: ahead.position }.at(share.min(1.0));
        let height = relief.height(position);
        samples.push(ProfileSample {
            at: spot(position),
            distance: metres(along),
            height: metres(height),
            grade: grade((height - std::mem::replace(&mut below, height)) / stride),
            depth: metres(relief.depth(position).max(0.0)),
        });
    }
    let mut answer = ProfileAnswer {
        source,
        distance: metres(distance),
        length: length_of(&mut relief, &corners),
        lowest: extreme(1.0),
        highest: extreme(-1.0),
        climb: climb_of(&footfalls),
        wet: wet_stretches(&mut relief, &footfalls),
        samples,
        text: String::new(),
    };
    answer.text = describe(&answer);
    Ok(answer)
}

pub(crate) fn corners(map: &Map, asked: &ProfileQuestion) -> Result<Vec<Position>, Problem> {
    let on_the_map = |position| map.grid_spec().extent().clamp(position);
    let mut corners: Vec<Position> = match (&asked.along, &asked.path) {
        (Some(along), None) => {
            along.iter().map(|it| locate(map, "along", it).map(|it| it.position)).collect::<Result<_, _>>()?
        }
        (None, Some(name)) => named_line(map, name)?.into_iter().map(|it| on_the_map(it.into())).collect(),
        _ => return Err(Problem::invalid("a profile follows one line: give either along or path")),
    };
    corners.dedup();
    if asked.curve && corners.len() > 2 {
        let length: f64 = corners.windows(2).map(|leg| (leg[1] - leg[0]).length()).sum();
        let spacing = map.grid_spec().cells().step.max(2.0 * length / limits::POINTS as f64);
        corners = curve_through(&corners, spacing)?.into_iter().map(on_the_map).collect();
        corners.dedup();
    }
    let cells =
        corners.windows(2).map(|leg| (leg[1] - leg[0]).length()).sum::<f64>() / map.grid_spec().cells().step;
    if cells == 0.0 {
        Err(Problem::invalid("the line has no length: give two points or more, apart from each other"))
    } else if cells > limits::PROFILE_CELLS as f64 {
        let (cells, most) = (number(cells.round()), limits::PROFILE_CELLS);
        Err(Problem::limit(format!("the line is {cells} cells long, over the limit of {most}: split it")))
    } else {
        Ok(corners)
    }
}

fn named_line(map: &Map, name: &str) -> Result<Vec<Spot>, Problem> {
    let fields = &map.document;
    let paths = fields.paths.iter().map(|(name, path)| (name, path.points.clone()));
    let rivers = fields.waters.iter().filter_map(|(name, water)| {
        Some((name, water.points.as_ref()?.iter().map(|&[x, _, z]| Spot { x, z }).collect()))
    });
    let features =
        map.evaluator.features.all.iter().filter_map(|layout| {
            Some((&*layout.name, layout.course()?.iter().map(|at| at.spot()).collect()))
        });
    let (names, mut lines): (Vec<&str>, Vec<Vec<Spot>>) = features.chain(paths).chain(rivers).unzip();
    let found = names.iter().position(|it| *it == name);
    found.map(|index| lines.swap_remove(index)).ok_or_else(|| Problem::invalid(unknown("path", name, &names)))
}

fn wet_stretches(relief: &mut Relief, footfalls: &[Footfall]) -> Vec<Stretch> {
    let depths: Vec<_> =
        footfalls.iter().map(|it| (spot(it.position), metres(relief.depth(it.position)))).collect();
    let runs = depths.chunk_by(|one, other| (one.1 > 0.0) == (other.1 > 0.0)).filter(|run| run[0].1 > 0.0);
    let deepest = |run: &[(Spot, f64)]| run.iter().map(|it| it.1).fold(0.0, f64::max);
    runs.map(|run| Stretch { from: run[0].0, to: run[run.len() - 1].0, depth: deepest(run) }).collect()
}

fn describe(answer: &ProfileAnswer) -> String {
    let ProfileAnswer { distance, lowest, highest, samples, wet, .. } = answer;
    let (first, last) = (samples[0], samples[samples.len() - 1]);
    let mut stretches: Vec<String> = (wet.iter().take(STRETCHES_TOLD))
        .map(|it| format!("from {} to {}, up to {} deep", it.from, it.to, format_metres(it.depth)))
        .collect();
    stretches.extend(
        (wet.len() > STRETCHES_TOLD).then(|| format!("in {} more places", wet.len() - STRETCHES_TOLD)),
    );
    let row = |it: &ProfileSample| {
        let water = if it.depth > 0.0 {
            format!(", under {} of water", format_metres(it.depth))
        } else {
            String::new()
        };
        format!(
            "\n{} {}: {}, {}{water}",
            format_metres(it.distance),
            it.at,
            format_height(it.height),
            it.grade
        )
    };
    let rows: String = samples.iter().step_by(samples.len().div_ceil(SAMPLES_TOLD)).map(row).collect();
    format!(
        "The line runs {}, from a height of {} to {}. {} It is lowest at {}, {}, and highest at {}, {}. It is {}.\n\
         Distance, spot: height, grade since the last{rows}",
        format_metres(*distance),
        format_height(first.height),
        format_height(last.height),
        describe_climb(&answer.climb),
        lowest.at,
        format_height(lowest.value),
        highest.at,
        format_height(highest.value),
        if wet.is_empty() { "dry".into() } else { format!("under water {}", list(&stretches, "and")) },
    )
}
