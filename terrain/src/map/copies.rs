//! The copies along a line, where they stand on the ground.

use spawnite_protocol::{map_file::PropScale, surface::StandingProp};

use super::Map;
use crate::{
    features::{Kind, Row, Span},
    geometry::{Position, Segment, Turn},
    pose::Pose,
    units::{to_the_millimetre, to_the_thousandth},
};

impl Map {
    /// A line's spans, but for those beside a bridge, which has parapets of its own.
    pub(crate) fn standing_spans(&self, row: &Row) -> Vec<Span> {
        let road = row.layout.entry.beside.as_ref().and_then(|road| self.fit()?.work(road));
        let pieces = road.iter().flat_map(|road| &road.pieces);
        let bridged: Vec<_> = pieces.filter(|piece| piece.kind == Kind::Bridge).collect();
        let reach = row.layout.entry.offset.unwrap_or(0.5).max(0.0) * 1000.0 + 100.0;
        let is_on_the_ground = |span: &&Span| {
            let at = span.segment.at(if row.is_joined { 0.5 } else { 0.0 });
            bridged.iter().all(|piece| piece.segment().distance(at) > piece.half_width() + reach)
                && self.grid_spec().extent().distance(at) == 0.0
        };
        row.spans.iter().filter(is_on_the_ground).copied().collect()
    }

    pub(crate) fn copies(&self, row: &Row) -> Vec<StandingProp> {
        let (entry, line, spans) = (&row.layout.entry, &row.layout.name, self.standing_spans(row));
        let point = |at: Position| {
            [at.x / 1000.0, self.height_at(at) / 1000.0 + entry.height.unwrap_or(0.0), at.z / 1000.0]
        };
        let upright = |at: Position, span: Segment, yaw: f64| {
            let ahead = span.to - span.from;
            let heading = libm::atan2(-ahead.z, ahead.x).to_degrees();
            Pose {
                position: point(at),
                angles: [heading + yaw, 0.0, 0.0],
                scales: [entry.scale.unwrap_or(1.0); 3],
            }
        };
        let mut poses: Vec<(Option<&str>, Pose)> = Vec::new();
        for &Span { segment, .. } in &spans {
            let pose = upright(segment.from, segment, row.yaw);
            poses.push((None, if row.is_joined { reaching(row, pose, point(segment.to)) } else { pose }));
        }
        // Posts stay upright, and hide the joints. A wall needs them only where it turns or ends.
        for (place, &Span { segment, is_first }) in spans.iter().enumerate().filter(|_| row.post.is_some()) {
            let [before, after] =
                [place + spans.len() - 1, place + 1].map(|other| spans[other % spans.len()].segment);
            let ends = [
                (segment.from, is_first || before.to != segment.from || row.post == Some("fencePost")),
                (segment.to, after.from != segment.to),
            ];
            poses.extend(
                ends.into_iter().filter(|end| end.1).map(|(at, _)| (row.post, upright(at, segment, 0.0))),
            );
        }
        let copy = |(number, (post, pose)): (usize, (Option<&str>, Pose))| {
            let [yaw, pitch, roll] = pose.angles.map(to_the_thousandth);
            StandingProp {
                name: format!("{line}#{}", number + 1),
                model: entry.model.clone(),
                kind: post.or(entry.kind.as_deref()).filter(|_| entry.model.is_none()).map(Into::into),
                position: pose.position.map(to_the_millimetre),
                grounded: true,
                yaw,
                pitch,
                roll,
                scale: PropScale::of(pose.scales.map(|scale| ((scale * 1e4).round() / 1e4).max(1e-4))),
                line: Some(line.clone()),
                ..StandingProp::default()
            }
        };
        poses.into_iter().enumerate().map(copy).collect()
    }
}

/// Tilts and stretches a copy, so that it starts where it stands and ends at a point.
fn reaching(row: &Row, mut pose: Pose, to: [f64; 3]) -> Pose {
    let (from, forward) = (pose.position, Turn::by(row.yaw).undo(Position { x: 1.0, z: 0.0 }));
    let (run, rise) = (libm::hypot(to[0] - from[0], to[2] - from[2]), to[1] - from[1]);
    let (tilt, axis) = (libm::atan2(rise, run).to_degrees(), if forward.x == 0.0 { 2 } else { 0 });
    (pose.angles[1], pose.angles[2]) = (-tilt * forward.z, tilt * forward.x);
    let [least, most] = row.bounds.map(|corner| corner[axis]);
    pose.scales[axis] = libm::hypot(run, rise) / (most - least).max(0.001);
    let mut start = [0.0; 3];
    start[axis] = if forward.x + forward.z > 0.0 { least } else { most };
    let start = pose.apply(start);
    Pose { position: [0, 1, 2].map(|axis| 2.0 * from[axis] - start[axis]), ..pose }
}
