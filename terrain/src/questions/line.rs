//! A line, paced out a cell at a time.

use spawnite_protocol::questions::Climb;

use super::{format_metres, grade, metres, spot};
use crate::{
    geometry::{Position, Segment},
    walking::Relief,
};

/// Millimetres.
#[derive(Clone, Copy)]
pub struct Footfall {
    pub position: Position,
    pub height: f64,
    /// From the start, as seen from above.
    pub distance: f64,
}

/// The first corner, and then strides of a cell at most that land on every other.
pub fn pace(relief: &mut Relief, corners: &[Position], stride: f64) -> Vec<Footfall> {
    let first = |&position: &Position| Footfall { position, height: relief.height(position), distance: 0.0 };
    let (mut footfalls, mut behind): (Vec<_>, _) = (corners.first().map(first).into_iter().collect(), 0.0);
    for leg in corners.windows(2).map(|ends| Segment { from: ends[0], to: ends[1] }) {
        let strides = (leg.length() / stride).ceil();
        footfalls.extend((1..=strides as usize).map(|number| {
            let share = number as f64 / strides;
            let position = leg.at(share);
            Footfall { position, height: relief.height(position), distance: behind + share * leg.length() }
        }));
        behind += leg.length();
    }
    footfalls
}

pub fn length_of(relief: &mut Relief, corners: &[Position]) -> f64 {
    metres(corners.windows(2).map(|leg| relief.length(leg[0], leg[1])).sum())
}

pub fn climb_of(footfalls: &[Footfall]) -> Climb {
    let (mut up, mut down) = (0.0, 0.0);
    let mut steepest = (0.0, footfalls.first().map(|it| it.position).unwrap_or_default());
    for stride in footfalls.windows(2) {
        let (rise, run) = (stride[1].height - stride[0].height, stride[1].distance - stride[0].distance);
        (up, down) = (up + rise.max(0.0), down + (-rise).max(0.0));
        if run > 1e-3 && rise.abs() > (steepest.0 + 1e-9) * run {
            steepest = (rise.abs() / run, (stride[0].position + stride[1].position) * 0.5);
        }
    }
    Climb { up: metres(up), down: metres(down), steepest: grade(steepest.0), steepest_at: spot(steepest.1) }
}

pub fn describe_climb(climb: &Climb) -> String {
    if climb.steepest.percent == 0.0 {
        return "It is level all the way.".into();
    }
    let Climb { up, down, steepest, steepest_at } = *climb;
    format!(
        "It climbs {} and descends {}. Its steepest grade is {steepest}, at {steepest_at}.",
        format_metres(up),
        format_metres(down)
    )
}
