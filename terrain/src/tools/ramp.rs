use spawnite_protocol::{
    Problem,
    edit::{Place, Ramp},
    wording::{count, number},
};

use super::{Canvas, GroundTool, earthwork::Earthwork};
use crate::{
    Change, Millimetres,
    fitted::degrees,
    geometry::mix,
    place::{Course, Field, Footprint},
};

pub struct Ramper {
    work: Earthwork,
    strength: f64,
    ends: [Option<Millimetres>; 2],
    length: f64,
}

impl Ramper {
    pub fn new(tool: &Ramp, place: &Place) -> Self {
        let ends = [tool.from, tool.to].map(|end| end.map(Millimetres::from_metres));
        Self { work: Earthwork::new(place), strength: place.brush.strength, ends, length: 0.0 }
    }
}

impl GroundTool for Ramper {
    fn is_once(&self) -> bool {
        true
    }

    fn hangs_on_the_whole_line(&self) -> bool {
        true
    }

    fn own_fields(&mut self, canvas: &Canvas) -> Result<Option<Vec<Field>>, Problem> {
        let (map, points) = (&canvas.origin, self.work.corners.clone());
        let (start, end) = (points[0], points[points.len() - 1]);
        if start == end {
            return Err(Problem::invalid(format!("both ends of the ramp are at {}: move one", start.spot())));
        }
        let [from, to] = [(0, start), (1, end)].map(|(index, position)| {
            let ground = || Millimetres(map.height_at(position).round_ties_even() as i32);
            f64::from(self.ends[index].get_or_insert_with(ground).0)
        });
        let distances = Course::distances(&points);
        self.length = distances[distances.len() - 1];
        let levels = distances.iter().map(|distance| mix(from, to, distance / self.length)).collect();
        let course = Course { points, levels, radius: self.work.brush_shape.radius, square_ends: true };
        Ok(Some(vec![self.work.build(&course, map, canvas.engine, self.strength)?]))
    }

    fn apply(&mut self, canvas: &mut Canvas, footprint: Footprint) -> Result<(), Problem> {
        self.work.shape(canvas, footprint);
        Ok(())
    }

    fn summary(&self, change: &Change) -> String {
        let [from, to] = self.ends.map(Option::unwrap_or_default);
        let slope = number(degrees(f64::from(to.0 - from.0) / self.length));
        format!("ramped {} from {from} to {to} at {slope}°", count(change.changed().points, "point"))
    }
}
