use std::collections::BTreeMap;

use indexmap::IndexMap;
use rayon::prelude::*;
use spawnite_protocol::{
    Problem, Site,
    map_file::Family,
    questions::{Cause, Extreme, PlaceStats, StatsAnswer, StatsQuestion},
    surface::Source,
    wording::{count, list, name_of, number},
};

use super::{area::Area, check_grid, format_height, format_metres, grade, metres, percent, spot, tenths};
use crate::{
    Map,
    geometry::Position,
    grid::{Lattice, TILE, TileIndex, TileMarks},
    materials::MaterialId,
    progress::Steps,
    surface::Conditions,
    walking::{Footing, TerrainWindow, Walkability, Walker},
};

/// The upper bounds of the bands of slope, in degrees.
const BANDS: [f64; 5] = [5.0, 15.0, 30.0, 45.0, 90.0];
const CAUSES: [(Footing, Cause); 4] = [
    (Footing::Steep, Cause::Slope),
    (Footing::Deep, Cause::Water),
    (Footing::Prop, Cause::Prop),
    (Footing::Hole, Cause::Hole),
];

/// The most of something, and the first place that has it.
#[derive(Clone, Copy, Default)]
struct Most(Option<(f64, Position)>);

impl Most {
    #[inline]
    fn offer(&mut self, value: f64, position: impl FnOnce() -> Position) {
        if self.0.is_none_or(|(most, _)| value > most) {
            self.0 = Some((value, position()));
        }
    }

    fn extreme(self, unit: impl Fn(f64) -> f64) -> Extreme {
        let (value, position) = self.0.unwrap_or_default();
        Extreme { value: unit(value), at: spot(position) }
    }
}

/// Sums over some cells.
#[derive(Default)]
struct Sums {
    cells: usize,
    heights: f64,
    degrees: f64,
    /// The lowest, negated, then the highest, the steepest and the deepest.
    most: [Most; 4],
    bands: [usize; BANDS.len()],
    blocked: [usize; CAUSES.len()],
    wet: usize,
    materials: BTreeMap<u8, usize>,
    scatter: [usize; 4],
}

/// The heights, slopes, footing, materials and scatter of the cells whose centres lie in a place.
pub fn stats(map: &Map, asked: &StatsQuestion, source: Source) -> Result<StatsAnswer, Problem> {
    check_grid(map)?;
    let walkability = Walkability::new(map, Walker::new(asked.max_slope, asked.wade));
    let Some(places) = &asked.places else {
        return measure(map, &walkability, &Area::of(map, asked)?, source);
    };
    let areas: Vec<Area> =
        places.iter().map(|site| Area::named(map, site, asked)).collect::<Result<_, _>>()?;
    let brief = |(place, area): (&Site, &Area)| {
        let StatsAnswer { area, lowest, highest, mean_height, steepest, walkable, wet, .. } =
            measure(map, &walkability, area, source.clone()).map_err(|problem| problem.within(place))?;
        Ok(PlaceStats { place: place.clone(), area, lowest, highest, mean_height, steepest, walkable, wet })
    };
    let each: Vec<PlaceStats> = places.iter().zip(&areas).map(brief).collect::<Result<_, Problem>>()?;
    let all = measure(map, &walkability, &Area::union(areas), source)?;
    let text = match &each[..] {
        [only] => format!("{}: {}", only.place, all.text),
        _ => format!("{}Together: {}", each.iter().map(describe_place).collect::<String>(), all.text),
    };
    Ok(StatsAnswer { each, text, ..all })
}

fn describe_place(it: &PlaceStats) -> String {
    format!(
        "{}: {} m², from {} to {} high, {}° at its steepest, {} walkable, {} under water.\n",
        it.place,
        number(it.area),
        format_height(it.lowest.value),
        format_height(it.highest.value),
        it.steepest.value,
        percent(it.walkable),
        percent(it.wet)
    )
}

fn measure(
    map: &Map,
    walkability: &Walkability,
    area: &Area,
    source: Source,
) -> Result<StatsAnswer, Problem> {
    let tiles = area.tiles()?;
    let steps = Steps::new(tiles.len());
    let parts: Vec<(Sums, TileMarks)> =
        (tiles.par_iter().inspect(|_| steps.advance()).map(|&index| (index, area.cells_in(map, index))))
            .map(|(index, marks)| (Sums::of(walkability, index, &marks, area.mask.as_ref()), marks))
            .collect();
    // Added in order, so that the answer is the same on any number of threads.
    let sums = parts.iter().fold(Sums::default(), |all, (part, _)| all.and(part));
    if sums.cells == 0 {
        let or_mask = if area.mask.is_some() { ", or loosen where" } else { "" };
        return Err(Problem::invalid(format!(
            "no cell of the map lies in the area: move it or widen it{or_mask}"
        )));
    }

    let (all, cell) = (sums.cells as f64, map.grid_spec().cell());
    let share = |cells: usize| (cells as f64 / all * 1e6).round() / 1e6;
    let name = |id| map.evaluator.catalogue.get(MaterialId(id)).name.clone();
    let mut materials: IndexMap<_, _> =
        sums.materials.iter().map(|(&id, &cells)| (name(id), share(cells))).collect();
    materials.sort_by(|_, one, _, other| other.total_cmp(one));
    let is_inside = |[x, _, z]: [f64; 3]| {
        let Ok(position) = map.grid_spec().locate(spawnite_protocol::Spot::new(x, z)) else { return false };
        let (column, row) = map.grid_spec().cells().nearest(position);
        tiles.binary_search(&TileIndex::holding(column, row)).is_ok_and(|it| parts[it].1.holds(column, row))
    };
    let blocked = CAUSES.iter().zip(sums.blocked).filter(|(_, cells)| *cells > 0);
    let mut answer = StatsAnswer {
        source,
        area: metres(all * cell * cell * 1000.0),
        lowest: sums.most[0].extreme(|it| metres(-it)),
        highest: sums.most[1].extreme(metres),
        mean_height: metres(sums.heights / all),
        mean_slope: tenths(sums.degrees / all),
        steepest: sums.most[2].extreme(|slope_squared| grade(slope_squared.sqrt()).degrees),
        slopes: BANDS.iter().zip(sums.bands).map(|(&bound, cells)| (number(bound), share(cells))).collect(),
        walkable: share(sums.cells - sums.blocked.iter().sum::<usize>()),
        blocked: blocked.map(|((_, cause), cells)| (*cause, share(cells))).collect(),
        wet: share(sums.wet),
        deepest: (sums.wet > 0).then(|| sums.most[3].extreme(metres)),
        materials,
        scatter: Family::ALL.into_iter().zip(sums.scatter).collect(),
        props: map.placed_props().filter(|it| is_inside(it.position)).map(|it| it.name).collect(),
        each: Vec::new(),
        text: String::new(),
    };
    answer.text = describe(&answer);
    Ok(answer)
}

impl Sums {
    fn of(walkability: &Walkability, index: TileIndex, marks: &TileMarks, mask: Option<&Conditions>) -> Self {
        let (mut sums, map) = (Self::default(), &walkability.map);
        if marks.is_empty() {
            return sums;
        }
        let (points, cells): (Lattice, Lattice) = (map.grid_spec().points(), map.grid_spec().cells());
        let (terrain_window, shown) =
            (TerrainWindow::of(map, index.rect().intersection(cells.whole())), map.shown(index));
        let tested = terrain_window.cells.samples().zip(walkability.classify(&terrain_window));
        for (cell @ (column, row), footing) in tested.filter(|((column, row), _)| marks.holds(*column, *row))
        {
            let (slope_squared, depth) = (terrain_window.slope_squared(cell), terrain_window.depth(cell));
            let degrees = libm::atan(slope_squared.sqrt()).to_degrees();
            for (corner, height) in terrain_window.corners(cell).map(f64::from).into_iter().enumerate() {
                // The centre stands in for a corner that lies above or below what was asked for.
                let is_asked_for = mask.is_none_or(|mask| mask.allows_height(height));
                let height = if is_asked_for { height } else { terrain_window.height(cell) };
                let position = || match is_asked_for {
                    true => points.position(column + corner % 2, row + corner / 2),
                    false => cells.position(column, row),
                };
                sums.most[0].offer(-height, position);
                sums.most[1].offer(height, position);
            }
            sums.most[2].offer(slope_squared, || cells.position(column, row));
            sums.most[3].offer(depth, || cells.position(column, row));
            sums.cells += 1;
            sums.heights += terrain_window.height(cell);
            sums.degrees += degrees;
            sums.bands[BANDS[..BANDS.len() - 1].partition_point(|&bound| bound + 1e-9 < degrees)] += 1;
            CAUSES
                .iter()
                .zip(&mut sums.blocked)
                .for_each(|(it, cells)| *cells += usize::from(it.0 == footing));
            sums.wet += usize::from(depth > 0.0);
            *sums.materials.entry(shown[row % TILE][column % TILE].material.0).or_default() += 1;
        }
        sums.scatter = Family::ALL.map(|family| {
            let standing =
                map.standing(index, &[family]).into_iter().map(|plant| cells.nearest(plant.position));
            standing.filter(|&(column, row)| marks.holds(column, row)).count()
        });
        sums
    }

    fn and(mut self, other: &Self) -> Self {
        let add = |ours: &mut [usize], theirs: &[usize]| {
            ours.iter_mut().zip(theirs).for_each(|(it, more)| *it += more)
        };
        add(&mut self.bands, &other.bands);
        add(&mut self.blocked, &other.blocked);
        add(&mut self.scatter, &other.scatter);
        for (ours, Most(theirs)) in self.most.iter_mut().zip(other.most) {
            theirs.into_iter().for_each(|(value, position)| ours.offer(value, || position));
        }
        other.materials.iter().for_each(|(&id, cells)| *self.materials.entry(id).or_default() += cells);
        self.cells += other.cells;
        self.wet += other.wet;
        self.heights += other.heights;
        self.degrees += other.degrees;
        self
    }
}

fn describe(answer: &StatsAnswer) -> String {
    let StatsAnswer { lowest, highest, steepest, .. } = answer;
    let lower_bounds = [0.0].into_iter().chain(BANDS);
    let bands = answer.slopes.iter().zip(lower_bounds).filter(|((_, share), _)| **share > 0.0);
    let bands: Vec<_> =
        bands.map(|((most, share), least)| format!("{least}-{most}° {}", percent(*share))).collect();
    let blocked: Vec<_> =
        answer.blocked.iter().map(|(cause, it)| format!("{} {}", name_of(cause), percent(*it))).collect();
    let materials: Vec<_> =
        answer.materials.iter().map(|(name, it)| format!("{name} {}", percent(*it))).collect();
    let scatter = answer.scatter.iter().filter(|(_, standing)| **standing > 0);
    let scatter: Vec<_> = scatter.map(|(family, standing)| count(*standing, family.name())).collect();
    let lines = [
        Some(format!(
            "{} m². Heights run from {} at {} to {} at {}, with a mean of {}.",
            number(answer.area),
            format_height(lowest.value),
            lowest.at,
            format_height(highest.value),
            highest.at,
            format_height(answer.mean_height)
        )),
        Some(format!(
            "Slope: mean {}°, steepest {}° at {}; {}.",
            answer.mean_slope,
            steepest.value,
            steepest.at,
            bands.join(", ")
        )),
        Some(match blocked.is_empty() {
            true => "All of it is walkable.".into(),
            false => format!("Walkable: {}. Blocked by {}.", percent(answer.walkable), list(&blocked, "and")),
        }),
        Some(answer.deepest.map_or("All of it is dry.".into(), |it| {
            format!(
                "Under water: {}, up to {} deep at {}.",
                percent(answer.wet),
                format_metres(it.value),
                it.at
            )
        })),
        Some(format!("Materials: {}.", materials.join(", "))),
        (!scatter.is_empty()).then(|| format!("Scatter: {}.", scatter.join(", ").replace("bushs", "bushes"))),
        (!answer.props.is_empty()).then(|| format!("Props: {}.", list(&answer.props, "and"))),
    ];
    lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
}
