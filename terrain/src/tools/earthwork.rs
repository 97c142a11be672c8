//! What a ramp, a road and a river share: ground brought to the levels of a course.

use spawnite_protocol::{Problem, edit::Place};

use super::{Canvas, moves::Toward};
use crate::{
    Engine, Map, Millimetres,
    curve::curve_through,
    geometry::Position,
    grid::{GridSize, Tiles},
    place::{BrushShape, Course, Field, Footprint, TileWeights},
};

pub struct Earthwork {
    pub brush_shape: BrushShape,
    pub corners: Vec<Position>,
    /// The share of the radius that is level.
    core: f64,
    levels: Tiles<TileWeights>,
}

impl Earthwork {
    pub fn new(place: &Place) -> Self {
        let corners = Course::corners(place.stroke().unwrap_or_default());
        Self {
            brush_shape: BrushShape::of(&place.brush),
            corners,
            core: 1.0 - place.brush.falloff,
            levels: Tiles::new(GridSize::default()),
        }
    }

    /// A smooth line through the corners, in pieces that are short against its width.
    pub fn curve(&self, tool: &str, map: &Map) -> Result<Vec<Position>, Problem> {
        if self.corners.len() < 2 {
            return Err(Problem::invalid(format!("the {tool} has no length: move its points apart")));
        }
        curve_through(&self.corners, (self.brush_shape.radius / 2.5).max(map.grid_spec().points().step))
    }

    /// The radius that would make its level part reach so many cells each way, if it falls short of that.
    pub fn radius_needed(&self, map: &Map, cells: f64) -> Option<Millimetres> {
        let needed = cells * map.grid_spec().points().step / self.core.max(0.25);
        (self.brush_shape.radius < needed).then(|| Millimetres(needed.ceil() as i32))
    }

    /// Takes the course's levels, and gives its weights at the points.
    pub fn build(
        &mut self,
        course: &Course,
        map: &Map,
        engine: Engine,
        strength: f64,
    ) -> Result<Field, Problem> {
        let points = map.grid_spec().points();
        course.check_cost(&points)?;
        let band = course.rasterize(engine, points, |distance| self.brush_shape.weight_at(distance));
        self.levels = band.levels;
        Ok(Field::given(band.weights, points, strength))
    }

    /// The course's weights at the cells.
    pub fn cells(&self, course: &Course, map: &Map, engine: Engine) -> Field {
        let cells = map.grid_spec().cells();
        Field::given(
            course.rasterize(engine, cells, |distance| self.brush_shape.weight_at(distance)).weights,
            cells,
            1.0,
        )
    }

    pub fn shape(&self, canvas: &mut Canvas, footprint: Footprint) {
        let levels = |index, tile: &mut TileWeights| {
            self.levels.get(index).into_iter().for_each(|levels| tile.clone_from(levels));
        };
        canvas.move_heights(footprint, &Toward { strength: Some(footprint.strength()), levels });
    }
}
