//! What describe says of lakes and rivers.

use spawnite_protocol::{reads::WaterSummary, wording::number};

use crate::{Map, Millimetres, features::Work, fitted::fitted, place::Course, waters::Body};

pub fn summaries(map: &Map) -> Vec<WaterSummary> {
    let bodies = map.wet().into_iter().flat_map(|wet| map.evaluator.waters.0.iter().zip(&wet.bodies));
    let summarise = |((name, body), (_, flood)): (
        &(String, Body),
        &(_, Option<std::sync::Arc<crate::waters::Flood>>),
    )| {
        let (at, level, text) = match (body, flood) {
            (Body::Lake { at, .. }, Some(flood)) => {
                let area = number(
                    (flood.wet_points as f64 * map.grid_spec().cell() * map.grid_spec().cell()).round(),
                );
                (*at, flood.level, format!("a lake of {area} m² at {}, round {}", flood.level, at.spot()))
            }
            (Body::River { course, .. }, _) => {
                let last = course.points.len() - 1;
                let [source, mouth] = [0, last].map(|end| Millimetres(course.levels[end] as i32));
                let length = number((Course::distances(&course.points)[last] / 1000.0).round());
                let [from, to] = [0, last].map(|end| course.points[end].spot());
                (
                    course.points[0],
                    source,
                    format!("a river of {length} m, from {source} at {from} to {mouth} at {to}"),
                )
            }
            (Body::Lake { .. }, None) => return None,
        };
        Some(WaterSummary {
            name: name.clone(),
            is_lake: flood.is_some(),
            at: at.spot(),
            level: level.metres(),
            text,
        })
    };
    let river = |work: &std::sync::Arc<Work>| {
        let (name, source) = (work.layout.name.clone(), work.pieces[0].from);
        let (at, level) = (source.at.spot(), source.level / 1000.0);
        WaterSummary { name, is_lake: false, at, level, text: fitted(map, &work.layout, Some(work)).text }
    };
    let rivers = map.fit().into_iter().flat_map(|fit| &fit.rivers.works).map(river);
    bodies.filter_map(summarise).chain(rivers).collect()
}
