//! What was worked out of a map's features, in figures and in words.

use std::{collections::HashMap, sync::Arc};

use spawnite_protocol::{
    Notice, NoticeCode,
    features::FittedFeature,
    map_file::Feature,
    wording::{count, list, number, quoted},
};

use crate::{
    Map, Millimetres,
    features::{Form, Kind, Layout, Outline, Piece, Survey, Work},
    geometry::{Position, Turn},
    units::to_the_millimetre,
};

/// A river falls where it drops by more than this over each metre.
const FALLS: f64 = 0.5;
/// Millimetres of cut or fill that are worth a mention.
const LEAST_MENTIONED: f64 = 500.0;

/// Each feature in its order, with its work unless it is a stamp or is hidden.
pub fn with_works(map: &Map) -> impl Iterator<Item = (&Arc<Layout>, Option<&Arc<Work>>)> {
    let works: HashMap<&str, &Arc<Work>> =
        map.fit().into_iter().flat_map(|fit| fit.works()).map(|work| (&*work.layout.name, work)).collect();
    map.evaluator.features.all.iter().map(move |layout| (layout, works.get(&*layout.name).copied()))
}

pub fn all(map: &Map) -> Vec<FittedFeature> {
    with_works(map).map(|(layout, work)| fitted(map, layout, work)).collect()
}

pub fn shown(map: &Map) -> Vec<FittedFeature> {
    all(map).into_iter().filter(|it| !it.hidden).collect()
}

pub fn fitted(map: &Map, layout: &Layout, work: Option<&Arc<Work>>) -> FittedFeature {
    let layer = map.document.layer_of(&layout.entry).map(|layer| layer.name.clone());
    let (centerline, centerline_widths, speeds, bridges, falls) = Default::default();
    let mut it = FittedFeature {
        name: layout.name.clone(),
        feature: Feature { layer, ..(*layout.entry).clone() },
        hidden: !map.document.shows(&layout.entry),
        centerline,
        centerline_widths,
        speeds,
        length: layout.line().map_or(0.0, |line| metres(line.length())),
        steepest_grade: 0.0,
        cut: 0.0,
        fill: map.evaluator.features.stamps.height_of(&layout.name).map_or(0.0, metres),
        bridges,
        falls,
        copies: None,
        text: String::new(),
    };
    if let (Form::Line(track), false) = (&layout.form, it.hidden) {
        let lift = layout.entry.height.unwrap_or(0.0) * 1000.0;
        let point = |at: Position| [at.x, map.height_at(at) + lift, at.z].map(metres);
        (it.centerline, it.length) =
            (track.points().into_iter().map(point).collect(), metres(track.length()));
        let grade = |ends: &[[f64; 3]]| {
            (ends[1][1] - ends[0][1]).abs()
                / libm::hypot(ends[1][0] - ends[0][0], ends[1][2] - ends[0][2]).max(0.001)
        };
        it.steepest_grade = degrees(it.centerline.windows(2).map(grade).fold(0.0, f64::max));
        let row = map.evaluator.features.rows().iter().find(|row| row.layout.name == layout.name);
        it.copies = row.map(|row| map.standing_spans(row).len());
    }
    if let Some(work) = work {
        let point = |at: Position, level: f64| [metres(at.x), metres(level), metres(at.z)];
        it.centerline = match &layout.form {
            Form::Pad(Outline::Disc { centre, radius }) => {
                let rim = |step: u8| {
                    *centre + Turn::by(f64::from(step) * 11.25).apply(Position { x: *radius, z: 0.0 })
                };
                (0..=32).map(|step| point(rim(step), work.pieces[0].from.level)).collect()
            }
            _ => work.sections().map(|section| point(section.at, section.level)).collect(),
        };
        if layout.line().is_some() {
            it.centerline_widths = work.sections().map(|section| metres(2.0 * section.half_width)).collect();
        }
        if matches!(layout.form, Form::River(_)) {
            let pieces = work.pieces.iter().chain(work.pieces.last());
            it.speeds = pieces
                .map(|piece| ((0.3 + 5.0 * drop_of(piece).sqrt()).min(8.0) * 100.0).round() / 100.0)
                .collect();
            it.falls = work.runs(|piece| drop_of(piece) > FALLS);
        }
        [it.cut, it.fill] = earthworks(work).map(|(depth, _)| metres(depth));
        (it.steepest_grade, it.bridges) = (degrees(work.steepest().0), work.bridges());
    }
    it.text = describe(&it, layout, work.map(|work| &**work));
    it
}

fn drop_of(piece: &Piece) -> f64 {
    (piece.from.level - piece.to.level).max(0.0) / piece.segment().length().max(1.0)
}

/// The deepest cut and the highest fill in millimetres, and where they are.
pub fn earthworks(work: &Work) -> [(f64, Position); 2] {
    let first = work.pieces[0].from;
    if work.pieces[0].kind == Kind::Pad {
        let centre = work.layout.extent.centre();
        return [work.ground[1] - first.level, first.level - work.ground[0]]
            .map(|depth| (depth.max(0.0), centre));
    }
    let mut extremes = [(0.0, first.at); 2];
    for (number, (section, ground)) in work.sections().zip(&work.ground).enumerate() {
        let over = section.level - section.depth - ground;
        let fills = matches!(
            work.pieces[number.min(work.pieces.len() - 1)].kind,
            Kind::Road | Kind::Ford | Kind::Causeway
        );
        for (extreme, depth) in extremes.iter_mut().zip([-over, if fills { over } else { 0.0 }]) {
            if depth > extreme.0 {
                *extreme = (depth, section.at);
            }
        }
    }
    extremes
}

fn describe(it: &FittedFeature, layout: &Layout, work: Option<&Work>) -> String {
    let tenths = |metres: f64| number((metres * 10.0).round() / 10.0);
    let Some(work) = work else {
        let landform = layout.entry.stamp.as_deref().unwrap_or("mountain");
        let what = match layout.form {
            Form::Stamp(_) => format!("a {} stamp", quoted(landform)),
            Form::Road(_) => "a road".into(),
            Form::River(_) => "a river".into(),
            Form::Pad(_) => "a pad".into(),
            Form::Line(_) if it.hidden => "a line".into(),
            Form::Line(_) => {
                let beside = layout.entry.beside.as_ref().map(|road| format!(" beside {}", quoted(road)));
                let copied = layout.entry.model.as_ref().or(layout.entry.kind.as_ref()).zip(it.copies);
                let copies = copied.map(|(what, copies)| format!(", with {copies} × {},", quoted(what)));
                format!(
                    "a line of {} m{}{}",
                    tenths(it.length),
                    beside.unwrap_or_default(),
                    copies.unwrap_or_default()
                )
            }
        };
        return format!(
            "{what} at {}{}",
            roughly(layout.extent.centre()),
            if it.hidden { ", hidden" } else { "" }
        );
    };
    let (first, last) = (work.pieces[0].from, work.pieces[work.pieces.len() - 1].to);
    let ends = format!("from {} to {}", roughly(first.at), roughly(last.at));
    let [high, low] = [first, last].map(|section| Millimetres(section.level as i32));
    let what = match layout.form {
        Form::Road(_) => {
            format!("{} m of road {ends}, at up to {}°", tenths(it.length), number(it.steepest_grade))
        }
        Form::River(_) => {
            format!("a river of {} m {ends}, its water falling from {high} to {low}", it.length.round())
        }
        _ => format!("a pad at {}, level at {high}", roughly(layout.extent.centre())),
    };
    let moves =
        ["cut", "fill"].into_iter().zip(earthworks(work)).filter(|(_, (depth, _))| *depth >= LEAST_MENTIONED);
    let mut parts: Vec<String> = moves
        .filter(|(_, (depth, _))| *depth > 2.0 * first.depth)
        .map(|(noun, (depth, at))| match layout.form {
            Form::Pad(_) => format!("a {noun} of {} m", tenths(depth / 1000.0)),
            _ => format!("a {noun} of {} m at {}", tenths(depth / 1000.0), roughly(at)),
        })
        .collect();
    parts.extend((!it.bridges.is_empty()).then(|| count(it.bridges.len(), "bridge")));
    parts.extend((!it.falls.is_empty()).then(|| count(it.falls.len(), "waterfall")));
    if parts.is_empty() { what } else { format!("{what}, with {}", list(&parts, "and")) }
}

/// Why a road cannot keep its grade, and the grade that it needs, in degrees.
pub fn why_too_steep(work: &Work, survey: &Survey) -> Option<(String, f64)> {
    let ([(first, from), (second, to)], line) = (survey.too_steep?, work.layout.line()?);
    let (climb, length) = ((to - from).abs(), line.distances[second] - line.distances[first]);
    let limit = (work.layout.max_degrees() * 10.0).round() / 10.0;
    let [climb_m, needed_m, length_m] =
        [climb, climb / crate::features::tangent(work.layout.max_degrees()), length]
            .map(|it| number((it / 100.0).round() / 10.0));
    let which = match (first, second) == (0, line.last()) {
        true => "its ends".into(),
        false => {
            let is_on_a_pad = |station| {
                survey.fixed.iter().all(|pin| pin.0 != station) && ![0, line.last()].contains(&station)
            };
            let pads = [first, second]
                .into_iter()
                .any(is_on_a_pad)
                .then_some(" (it is level wherever it touches a pad)");
            let [first, second] = [first, second].map(|station| roughly(line.stations[station]));
            format!("its heights at {first} and {second}{}", pads.unwrap_or_default())
        }
    };
    let cause = format!(
        "cannot stay under {limit}°: {which} differ by {climb_m} m, which takes {needed_m} m at that grade, and it is \
         {length_m} m long"
    );
    Some((cause, degrees(climb / length.max(1.0))))
}

/// The roads that kept their grade on one snapshot, and cannot on another.
pub fn newly_too_steep(before: &Map, after: &Map) -> Vec<Notice> {
    let roads = after.fit().into_iter().flat_map(|fit| fit.roads());
    let was_so = |name: &str| {
        let mut roads = before.fit().into_iter().flat_map(|fit| fit.roads());
        roads.any(|(work, survey)| survey.too_steep.is_some() && work.layout.name == name)
    };
    let warn = |(work, survey): (&Arc<Work>, &Survey)| {
        let ((cause, _), name) = (why_too_steep(work, survey)?, &work.layout.name);
        let notice = NoticeCode::RoadTooSteep.notice(format!("road {} {cause}", quoted(name))).names([name]);
        let advice = "set its plan to true, to have its line found again";
        (!was_so(name)).then(|| notice.at(work.steepest().1.spot()).set("plan", advice))
    };
    roads.filter_map(warn).collect()
}

/// A rise over run in degrees, to a tenth.
pub fn degrees(grade: f64) -> f64 {
    (libm::atan(grade.abs()).to_degrees() * 10.0).round() / 10.0
}

fn metres(millimetres: f64) -> f64 {
    to_the_millimetre(millimetres / 1000.0)
}

/// To a tenth of a metre.
pub fn roughly(position: Position) -> spawnite_protocol::Spot {
    ((position * 0.01).rounded() * 100.0).spot()
}
