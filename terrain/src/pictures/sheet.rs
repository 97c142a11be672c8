//! Six views of a level on one sheet: three from above, over three in perspective.

use spawnite_protocol::{
    OrName, Problem, Spot,
    pictures::{Mode, PictureRequest},
    wording::quoted,
};

use super::{Drawing, Subject, colour::PAPER, ink::Canvas, perspective::surface};
use crate::{
    Map,
    geometry::{Extent, Position, Segment},
    sites::is_a_spawn,
};

const USUAL_SIZE: u32 = 1536;
/// A narrower view has no room for its margins.
const LEAST_VIEW: u32 = 256;
const GAP: usize = 4;
/// Metres.
const TREES: f64 = 14.0;

pub(super) fn draw(subject: &Subject, request: &PictureRequest) -> Result<Drawing, Problem> {
    let size = ((request.size.unwrap_or(USUAL_SIZE) - 2 * GAP as u32) / 3).max(LEAST_VIEW);
    let plain =
        PictureRequest { sheet: false, max_slope: None, wade: None, seen_from: None, ..request.clone() };
    let above = [
        PictureRequest { seen_from: request.seen_from.clone(), ..plain.clone() },
        PictureRequest { mode: Some(Mode::Height), labels: Some(false), ..plain.clone() },
        PictureRequest { mode: Some(Mode::Walkable), labels: Some(false), ..request.clone() },
    ];
    let above = above
        .into_iter()
        .enumerate()
        .map(|(index, it)| PictureRequest { seen_from: it.seen_from.clone().filter(|_| index == 0), ..it });
    let (told, cameras): (Vec<String>, Vec<PictureRequest>) =
        cameras(subject.map, &plain).into_iter().unzip();
    let drawings: Vec<Drawing> =
        above.chain(cameras).map(|it| super::draw(subject, &it, size)).collect::<Result<_, _>>()?;

    let height_of = |row: &[Drawing]| row.iter().map(|it| it.canvas.size().1 as usize).max().unwrap_or(0);
    let across = drawings.iter().map(|it| it.canvas.size().0 as usize).max().unwrap_or(0) + GAP;
    let tops = [0, height_of(&drawings[..3]) + GAP];
    let mut canvas = Canvas::new(3 * across - GAP, tops[1] + height_of(&drawings[3..]));
    canvas.fill(canvas.whole(), PAPER, 1.0);
    drawings
        .iter()
        .enumerate()
        .for_each(|(index, it)| canvas.paste(&it.canvas, index % 3 * across, tops[index / 3]));

    let mut sentences = vec!["The top row has the ground, its heights and its footing.".into()];
    sentences.extend(drawings[0].sentences.iter().cloned());
    sentences.extend(drawings[1..3].iter().filter_map(|it| it.sentences.get(2).cloned()));
    sentences.push(format!("The bottom row looks {}.", told.join("; ")));
    Ok(Drawing { canvas, sentences, plot: None })
}

/// The map's saved views, and then two from the air and one from low down, each with its words.
fn cameras(map: &Map, plain: &PictureRequest) -> Vec<(String, PictureRequest)> {
    let (whole, request) = (map.grid_spec().extent(), PictureRequest { rect: None, ..plain.clone() });
    let shown = plain.rect.map_or(whole, |[one, other]| {
        Extent::at(whole.clamp(one.into())).including(whole.clamp(other.into()))
    });
    let (middle, span) = (shown.centre(), ((shown.max - shown.min).chebyshev_length() / 1000.0).max(10.0));
    let level =
        shown.corners().into_iter().chain([middle; 4]).map(|at| surface(map, at.spot())).sum::<f64>() / 8.0;
    let looking = |eye: Vec<f64>, target: Vec<f64>| PictureRequest {
        eye: Some(OrName::Given(eye)),
        target: Some(OrName::Given(target)),
        ..request.clone()
    };
    let Spot { x, z } = middle.spot();
    let from_the_air = [("from the south-west", -1.0), ("from the north-east", 1.0)].map(|(words, east)| {
        let eye = vec![x + east * 0.5 * span, level + 0.5 * span, z - east * 0.62 * span];
        (words.to_owned(), looking(eye, vec![x + east * 0.06 * span, level, z - east * 0.07 * span]))
    });

    let starts =
        map.placed_props().filter(is_a_spawn).map(|it| (Spot::new(it.position[0], it.position[2]), it.name));
    let is_apart = |spot: Spot| {
        shown.distance(spot.into()) == 0.0 && (Position::from(spot) - middle).length() > 100.0 * span
    };
    let start = starts.into_iter().find(|it| is_apart(it.0));
    let (at, ahead) =
        (start.as_ref().map_or(Spot::new(x, z + 0.3 * span), |it| it.0), surface(map, middle.spot()));
    // As low as sees the middle over the ground between, and over the trees on that.
    let way = Segment { from: middle, to: at.into() };
    let clearing = |share: f64| ahead + (surface(map, way.at(share).spot()) + TREES - ahead) / share;
    let eye = (8..=20).map(|step| clearing(f64::from(step) / 20.0)).fold(f64::MIN, f64::max);
    let words = format!("from over {}", start.map_or(at.to_string(), |it| quoted(&it.1)));
    let from_the_ground = (words, looking(vec![at.x, eye, at.z], vec![x, ahead, z]));

    let saved = map.document.views.keys().take(if plain.rect.is_some() { 0 } else { 2 });
    let saved = saved.map(|name| {
        (format!("from view {}", quoted(name)), PictureRequest { view: Some(name.into()), ..request.clone() })
    });
    let [first, second] = from_the_air;
    [first].into_iter().chain(saved).chain([second, from_the_ground]).take(3).collect()
}
