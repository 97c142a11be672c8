use rayon::prelude::*;
use serde_json::json;
use spawnite_protocol::{
    Problem, Site, Spot, limits,
    questions::{Best, FindAnswer, FindQuestion, Found},
    surface::Source,
    wording::{list, name_of, number},
};

use super::{check_grid, format_height, format_metres, metres, spot, squares::Table, tenths};
use crate::{
    Map,
    geometry::{Extent, Position},
    grid::{Marks, Rect},
    progress::Steps,
    sites::{Located, locate},
    surface::Conditions,
    units::exact_millimetres,
    walking::{Floor, Footing, Reach, TerrainWindow, Walkability, Walker, stands},
};

/// Metres round `near`, unless told.
const NEAR: f64 = 50.0;
/// The map is searched in blocks of about this many squares a side, so that memory does not grow with it.
const BLOCK: usize = 256;
const SMALLER: &str = "give near with a radius, or a smaller rect";

struct Search {
    walkability: Walkability,
    best: Best,
    /// Cells along a square's side.
    side: usize,
    /// Distances are from here, and the nearer of two equal squares wins.
    origin: Position,
    radius: f64,
    is_dry: bool,
    mask: Option<Conditions>,
    reachable: Option<Marks>,
    count: usize,
    apart: f64,
}

/// A square. Heights are in millimetres.
#[derive(Clone, Copy)]
struct Square {
    centre: Position,
    height: f64,
    relief: f64,
    slope: f64,
    distance: f64,
}

/// The best squares of a size that meet some conditions.
pub fn find(map: &Map, asked: &FindQuestion, source: Source) -> Result<FindAnswer, Problem> {
    check_grid(map)?;
    let search = Search::of(map, asked)?;
    let places = places(map, &search, asked.rect)?;
    Ok(FindAnswer { source, text: describe(asked, &search, &places), places })
}

/// Dry ground near a position, looked for within a few hundred cells.
pub fn nearest_dry(map: &Map, position: Position) -> Option<Position> {
    let (near, cell) =
        (Some(Site::Given(map.grid_spec().extent().clamp(position).spot())), map.grid_spec().cell());
    [16.0, 64.0, 256.0].into_iter().find_map(|cells| {
        let (best, size, radius) = (Some(Best::Nearest), Some(2.0 * cell), Some(cells * cell));
        let asked = FindQuestion {
            best,
            size,
            near: near.clone(),
            radius,
            count: Some(1),
            ..FindQuestion::default()
        };
        Some(places(map, &Search::of(map, &asked).ok()?, None).ok()?.first()?.at.into())
    })
}

fn places(map: &Map, search: &Search, rect: Option<[Spot; 2]>) -> Result<Vec<Found>, Problem> {
    let cells = map.grid_spec().cells();
    let half = search.side as f64 * cells.step / 2.0;
    let mut within = cells.within(Extent::at(search.origin).grown(search.radius.min(1e11) + half));
    if let Some([one, other]) = rect {
        let rect = Extent::at(one.into()).including(other.into());
        if !rect.overlaps(cells.map_extent) {
            return Err(map.grid_spec().outside(&format!("the rect from {one} to {other}")));
        }
        let [min, max] = [rect.min, rect.max].map(|it| cells.map_extent.clamp(it));
        within = within.intersection(cells.within(Extent { min, max }.grown(-cells.step / 2.0 + 1e-3)));
    }

    within.check_cost("this search", SMALLER)?;
    let stride = BLOCK.max(search.side / 2);
    let starts = |cells: std::ops::Range<usize>| {
        (cells.start..(cells.end + 1).saturating_sub(search.side)).step_by(stride)
    };
    let block = |left, top| {
        let reach = stride + search.side - 1;
        Rect::new(left..left + reach, top..top + reach).intersection(within)
    };
    let blocks: Vec<Rect> = starts(within.rows())
        .flat_map(|top| starts(within.columns()).map(move |left| block(left, top)))
        .collect();
    let steps = Steps::new(blocks.len());
    let best_in = |&block: &Rect| {
        steps.advance();
        search.pick(search.squares_in(block))
    };
    let squares = blocks.par_iter().flat_map_iter(best_in).collect();

    let found = |square: Square| {
        let corners = Extent::at(square.centre).grown(half);
        Found {
            at: square.centre.spot(),
            rect: [corners.min.spot(), corners.max.spot()],
            height: metres(square.height),
            relief: metres(square.relief),
            slope: tenths(square.slope),
            distance: metres(square.distance),
        }
    };
    Ok(search.pick(squares).into_iter().map(found).collect())
}

impl Search {
    fn of(map: &Map, asked: &FindQuestion) -> Result<Self, Problem> {
        let (best, size, spec) =
            (asked.best.unwrap_or(Best::Flattest), asked.size.unwrap_or(4.0), map.grid_spec());
        let side = (size / spec.cell() - 1e-9).ceil().max(1.0);
        let most = limits::FIND_CELLS.min(spec.cell_count().shorter()) as f64;
        if side > most && asked.size.is_some() {
            let (size, most) = (number(size), number(most * spec.cell()));
            return Err(Problem::limit(format!("size is {size} m: give {most} m at most on this map")));
        }
        let near = asked.near.as_ref().map(|it| locate(map, "near", it)).transpose()?.map(|it| it.position);
        let start = asked.from.as_ref().map(|it| locate(map, "from", it)).transpose()?;
        let from = start.as_ref().map(|it| it.position);
        let fault = match (near, from) {
            (None, _) if asked.radius.is_some() => Some("radius is measured from near: give near too"),
            (None, None) if best == Best::Nearest => Some("nearest needs a spot to be near to: give near"),
            (_, None) if asked.max_slope.or(asked.wade).is_some() => Some(
                r#"maxSlope and wade are for the walk from a spot: give from too, or limit the slope with where, such as {"flatterThan": 10}"#,
            ),
            _ => None,
        };
        fault.map_or(Ok(()), |fault| Err(Problem::invalid(fault)))?;

        let walkability = Walkability::new(map, Walker::new(asked.max_slope, asked.wade));
        let mask = asked.mask.as_ref();
        let wants_water = mask.is_some_and(|mask| mask.deeper_than.or(mask.shallower_than).is_some());
        let radius = asked.radius.or((near.is_some() && best != Best::Nearest).then_some(NEAR));
        let origin = near.or(from).unwrap_or(spec.extent().centre());
        let round_origin = radius.map(|radius| Extent::at(origin).grown(exact_millimetres(radius)));
        let rect = asked.rect.map(|[one, other]| Extent::at(one.into()).including(other.into()));
        let searched = round_origin.or(rect).unwrap_or(spec.extent());
        Ok(Self {
            best,
            side: side.min(most) as usize,
            origin,
            radius: radius.map_or(f64::INFINITY, exact_millimetres),
            is_dry: asked.dry.unwrap_or(!wants_water),
            mask: mask.map(|mask| map.read_mask(mask)).transpose()?,
            reachable: start.map(|from| reachable(&walkability, &from, searched)).transpose()?,
            count: asked.count.unwrap_or(3),
            apart: exact_millimetres(asked.apart.unwrap_or((2.0 * size).max(10.0))).max(1e-3),
            walkability,
        })
    }

    /// Every square within a block of cells that meets the conditions.
    fn squares_in(&self, block: Rect) -> Vec<Square> {
        let (map, side, width) = (&self.walkability.map, self.side, block.width());
        let (terrain_window, cells) = (TerrainWindow::of(map, block), map.grid_spec().cells());
        let passing = self.mask.as_ref().map(|mask| {
            let mut marks = Marks::new(cells.size);
            block.tiles().for_each(|index| marks.add(index, &map.passing(mask, cells, index)));
            marks
        });
        let fits = block.samples().zip(self.walkability.classify_ground(&terrain_window)).map(
            |(cell @ (column, row), footing)| {
                footing < Footing::Prop
                    && !(self.is_dry && terrain_window.depth(cell) > 0.0)
                    && [&passing, &self.reachable].into_iter().flatten().all(|marks| marks.holds(column, row))
            },
        );
        let fits = Table { values: fits.collect(), width }.folded(side, |one, other| one & other);
        if !fits.values.contains(&true) {
            return Vec::new();
        }

        let spans = block.samples().map(|cell| {
            let [a, b, c, d] = terrain_window.corners(cell);
            (a.min(b).min(c).min(d), a.max(b).max(c).max(d))
        });
        let spans = Table { values: spans.collect(), width }
            .folded(side, |it, more| (it.0.min(more.0), it.1.max(more.1)));
        let sums = block.samples().map(|cell| {
            (terrain_window.height(cell), libm::atanf(terrain_window.slope_squared(cell).sqrt() as f32))
        });
        let sums =
            Table { values: sums.collect(), width }.folded(side, |it, more| (it.0 + more.0, it.1 + more.1));

        let (area, middle) = ((side * side) as f64, (side - 1) as f64 * cells.step / 2.0);
        let corners = Rect::new(0..width + 1 - side, 0..block.height() + 1 - side);
        let squares = corners.samples().filter(|&(column, row)| fits.at(column, row)).map(|(column, row)| {
            let centre =
                cells.position(block.left + column, block.top + row) + Position { x: middle, z: middle };
            let ((lowest, highest), (heights, slopes)) = (spans.at(column, row), sums.at(column, row));
            let (relief, slope) =
                (f64::from(highest.abs_diff(lowest)), f64::from(slopes).to_degrees() / area);
            Square {
                centre,
                height: heights / area,
                relief,
                slope,
                distance: (centre - self.origin).length(),
            }
        });
        squares.filter(|square| square.distance <= self.radius).collect()
    }

    /// The best, then the best that is far enough from it, and so on.
    fn pick(&self, mut squares: Vec<Square>) -> Vec<Square> {
        let rank = |square: &Square| {
            let badness = match self.best {
                Best::Flattest => square.relief,
                Best::Steepest => -square.slope,
                Best::Highest => -square.height,
                Best::Lowest => square.height,
                Best::Nearest => square.distance,
            };
            (badness, square.distance)
        };
        let mut picked = Vec::new();
        while picked.len() < self.count
            && let Some(&best) =
                squares.iter().reduce(|best, it| if rank(it) < rank(best) { it } else { best })
        {
            picked.push(best);
            squares.retain(|it| {
                (it.centre - best.centre).dot(it.centre - best.centre) >= self.apart * self.apart
            });
        }
        picked
    }
}

fn reachable(walkability: &Walkability, from: &Located, searched: Extent) -> Result<Marks, Problem> {
    let mut floor = Floor::near(walkability, searched.including(from.position));
    floor.bounds().check_cost("this search", SMALLER)?;
    let starts = stands(&mut floor, from);
    let Some(&first) = starts.first() else {
        return Err(Problem::invalid(format!(
            "a character cannot stand at {}: move from, or raise maxSlope or wade",
            spot(from.position)
        )));
    };
    let mut reach = Reach::new(&floor, &starts, first);
    while reach.spread(&mut floor).is_some() {}
    Ok(reach.cells)
}

fn describe(asked: &FindQuestion, search: &Search, places: &[Found]) -> String {
    let size = format_metres(search.side as f64 * search.walkability.map.grid_spec().cell());
    let conditions = [
        asked.near.as_ref().map(|near| match search.radius.is_finite() {
            true => format!(" within {} of {near}", format_metres(search.radius / 1000.0)),
            false => format!(" to {near}"),
        }),
        asked.rect.map(|_| " in the rect".into()),
        asked.mask.as_ref().map(|_| " where the conditions hold".into()),
        asked.from.as_ref().map(|from| format!(" that can be walked to from {from}")),
    ];
    let (dry, conditions) =
        (if search.is_dry { "dry " } else { "" }, String::from_iter(conditions.into_iter().flatten()));
    if places.is_empty() {
        let ways = [
            Some("a smaller size"),
            search.radius.is_finite().then_some("a larger radius"),
            asked.rect.map(|_| "a larger rect"),
            asked.mask.as_ref().map(|_| "a looser where"),
            asked.from.as_ref().map(|_| "a higher maxSlope"),
            search.is_dry.then_some("dry set to false"),
        ];
        let ways: Vec<&str> = ways.into_iter().flatten().collect();
        return format!("There is no {dry}{size} square{conditions}: try {}.", list(&ways, "or"));
    }
    let line = |(index, it): (usize, &Found)| {
        let rect = json!(it.rect.map(|corner| Position::from(corner).json()));
        let away = asked
            .near
            .as_ref()
            .or(asked.from.as_ref())
            .map_or(String::new(), |_| format!(", {} away", format_metres(it.distance)));
        let (height, relief) = (format_height(it.height), format_height(it.relief));
        format!(
            "\n{}. {}: height {height}, varying by {relief}, slope {}°{away}, rect {rect}",
            index + 1,
            it.at,
            it.slope
        )
    };
    let lines: String = places.iter().enumerate().map(line).collect();
    let plural = if places.len() > 1 { "s" } else { "" };
    format!("The {} {dry}{size} square{plural}{conditions}:{lines}", name_of(&search.best))
}
