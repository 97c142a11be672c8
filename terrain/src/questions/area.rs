//! The cells that statistics are taken over.

use std::collections::BTreeSet;

use spawnite_protocol::{
    Problem, Site,
    edit::{Brush, Figure, Place},
    questions::StatsQuestion,
};

use crate::{
    Engine, Map,
    geometry::Position,
    grid::{Rect, TILE, TileIndex, TileMarks},
    place::{Course, Field},
    sites::{Shape, locate_area, resolved},
    surface::Conditions,
    units::exact_millimetres,
    walking::TerrainWindow,
};

pub struct Area {
    parts: Vec<Field>,
    pub mask: Option<Conditions>,
}

impl Area {
    pub fn of(map: &Map, asked: &StatsQuestion) -> Result<Self, Problem> {
        let given = [
            ("at", asked.at.is_some()),
            ("rect", asked.rect.is_some()),
            ("polygon", asked.polygon.is_some()),
        ];
        let field = given.into_iter().find(|it| it.1).map_or("along", |it| it.0);
        let place = resolved(map, asked.place()?).map_err(|problem| problem.within(field))?;
        if let Figure::Line(line) = &place.figure
            && !place.shaping.is_ring
        {
            line.iter().try_for_each(|it| {
                map.grid_spec().locate(it.spot).map(drop).map_err(|it| it.within(field))
            })?;
        }
        Self::over(map, place)
    }

    /// One of a question's `places`.
    pub fn named(map: &Map, site: &Site, asked: &StatsQuestion) -> Result<Self, Problem> {
        let (site, whole) = (locate_area(map, "places", site)?, asked.place()?);
        let spots = |points: &[Position]| points.iter().map(|at| at.spot()).collect::<Vec<_>>();
        let line = |points: &[Position]| Figure::Line(spots(points).into_iter().map(Into::into).collect());
        let outline = |corners: Option<&[Position]>, centre, radius: f64| match corners {
            Some(corners) => (Figure::Polygon { corners: spots(corners), fade: 0.0 }, None),
            None => (line(&[centre]), Some(radius)),
        };
        let (figure, radius) = match &site.shape {
            Shape::Region(name, _) => (Figure::Region(name.clone()), None),
            Shape::Area(disc) => outline(disc.corners.as_deref(), disc.centre, disc.radius),
            Shape::Solid(it) => {
                outline(it.corners().as_ref().map(|it| &it[..]), it.centre, it.extent.max.x - it.centre.x)
            }
            Shape::Line { points, half_width } => (line(points), Some(*half_width)),
            Shape::Point | Shape::Lake => (line(&[site.position]), None),
        };
        let brush =
            radius.map_or(whole.brush, |it| Brush { radius: it / 1000.0, falloff: 0.0, ..Brush::DEFAULT });
        Self::over(map, Place { figure, brush, ..whole })
    }

    fn over(map: &Map, mut place: Place) -> Result<Self, Problem> {
        let cells = map.grid_spec().cells();
        place.check_limits(map.grid_spec().cell())?;
        if let Figure::Line(line) = &place.figure {
            // Wide enough to hold a cell's centre wherever it lies.
            place.brush.radius = place.brush.radius.max(0.75 * map.grid_spec().cell());
            let points: Vec<Position> = line.iter().map(|it| it.spot.into()).collect();
            let (levels, radius) = (vec![0.0; points.len()], exact_millimetres(place.brush.radius));
            Course { points, levels, radius, square_ends: false }.check_cost(&cells)?;
        }
        Ok(Self {
            mask: place.mask.as_ref().map(|mask| map.read_mask(mask)).transpose()?,
            parts: vec![Field::of_place(&place, &map.document, Engine::default(), cells)?],
        })
    }

    /// Of areas that share one mask.
    pub fn union(areas: Vec<Self>) -> Self {
        areas.into_iter().fold(Self { parts: Vec::new(), mask: None }, |mut all, area| {
            all.parts.extend(area.parts);
            Self { mask: area.mask, ..all }
        })
    }

    /// In order.
    pub fn tiles(&self) -> Result<Vec<TileIndex>, Problem> {
        let bounds: Vec<Rect> = self.parts.iter().map(Field::bounds).collect();
        let smaller = "ask about a smaller place, or have the whole map described";
        bounds.iter().try_for_each(|bounds| bounds.check_cost("these figures", smaller))?;
        Ok(Vec::from_iter(BTreeSet::from_iter(bounds.iter().flat_map(|bounds| bounds.tiles()))))
    }

    /// A region's edge is where its weight is a half, as in a mask.
    pub fn cells_in(&self, map: &Map, index: TileIndex) -> TileMarks {
        let mut marks = TileMarks([0; TILE]);
        for weights in self.parts.iter().filter_map(|field| field.weights(index)) {
            for (bits, row) in marks.0.iter_mut().zip(&weights.0) {
                *bits |= TileMarks::row_where(|column| row[column] > 0.5);
            }
        }
        if let Some(mask) = self.mask.as_ref().filter(|_| !marks.is_empty()) {
            marks.0.iter_mut().zip(passing(map, mask, index).0).for_each(|(bits, passing)| *bits &= passing);
        }
        marks
    }
}

/// Judges a cell's slope as the answer measures it, by its steepest part.
fn passing(map: &Map, mask: &Conditions, index: TileIndex) -> TileMarks {
    let cells = map.grid_spec().cells();
    let mut passing = map.passing(&mask.at_any_slope(), cells, index);
    let terrain_window = TerrainWindow::of(map, index.rect().intersection(cells.whole()));
    for (column, row) in terrain_window
        .cells
        .samples()
        .filter(|&cell| !mask.allows_slope_squared(terrain_window.slope_squared(cell)))
    {
        passing.0[row % TILE] &= !(1 << (column % TILE));
    }
    passing
}
