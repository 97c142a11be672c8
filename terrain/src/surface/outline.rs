//! The edge of a feature or a path, to measure distances from. Lengths are in millimetres.

use spawnite_protocol::{
    edit::{Figure, Place},
    map_file::{Path, Shape},
};

use crate::{
    features::{self, Form, Layout},
    geometry::{Extent, Position, Segment, mix, sides},
    place::Polygon,
    units::exact_millimetres,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Outline {
    /// Each with its half width at both ends.
    strokes: Vec<(Segment, [f64; 2])>,
    inside: Option<Polygon>,
}

impl Outline {
    pub fn of_path(path: &Path) -> Self {
        let points: Vec<Position> = path.points.iter().map(|&spot| spot.into()).collect();
        Self::line(&points, |_| exact_millimetres(path.half_width))
    }

    pub fn of_feature(layout: &Layout) -> Self {
        match (layout.line(), &layout.form) {
            (Some(line), _) => Self::line(&line.stations, |station| line.half_widths[station]),
            (_, Form::Pad(features::Outline::Disc { centre, radius })) => Self::line(&[*centre], |_| *radius),
            (_, Form::Pad(features::Outline::Polygon(polygon))) => Self::area(polygon.corners.clone()),
            (_, Form::Stamp(Place { figure: Figure::Line(line), brush, .. }))
                if line.len() == 1 && brush.shape == Shape::Circle =>
            {
                Self::line(&[line[0].spot.into()], |_| exact_millimetres(brush.radius))
            }
            _ => Self::area(layout.extent.corners().into()),
        }
    }

    fn line(points: &[Position], half_width: impl Fn(usize) -> f64) -> Self {
        let stroke = |first: usize| {
            let next = (first + 1).min(points.len() - 1);
            (Segment { from: points[first], to: points[next] }, [first, next].map(&half_width))
        };
        Self { strokes: (0..points.len()).map(stroke).collect(), inside: None }
    }

    fn area(corners: Vec<Position>) -> Self {
        let strokes = sides(&corners).map(|side| (side, [0.0; 2])).collect();
        Self { strokes, inside: Some(Polygon { corners, fade: 0.0 }) }
    }

    /// The part that comes within a reach of an extent.
    pub fn near(&self, extent: Extent, reach: f64) -> Self {
        let is_near =
            |(side, [one, other]): &&(Segment, [f64; 2])| side.may_reach(extent, reach + one.max(*other));
        Self {
            strokes: self.strokes.iter().filter(is_near).copied().collect(),
            inside: self.inside.as_ref().filter(|it| it.extent().overlaps(extent)).cloned(),
        }
    }

    /// 0 inside.
    pub fn distance(&self, position: Position) -> f64 {
        if self.inside.as_ref().is_some_and(|polygon| polygon.contains(position)) {
            return 0.0;
        }
        let to_edge = |&(side, [first, last]): &(Segment, [f64; 2])| {
            side.distance(position)
                - if first == last { first } else { mix(first, last, side.nearest_share(position)) }
        };
        self.strokes.iter().map(to_edge).fold(f64::INFINITY, f64::min).max(0.0)
    }
}
