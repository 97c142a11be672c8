//! Regions that cannot be walked to from the rest of the map.

use spawnite_protocol::{
    Spot,
    reads::Finding,
    wording::{number, quoted},
};

use super::fixes::{MAX_LISTED, counted};
use crate::{
    Map,
    base::Disc,
    geometry::Position,
    grid::Rect,
    questions::{obstruction, spot},
    sites::is_a_spawn,
    units::exact_millimetres,
    walking::{Cell, Floor, Meeting, Reach, Walkability, Walker},
};

/// Ground of this many cells is room enough, whatever else there is. It bounds the work on a large map.
const ROOMY: usize = 512 * 512;
/// A region of a smaller radius, in metres, is the middle of a landform such as a peak, and no place to go.
const SMALLEST_PLACE: f64 = 2.0;
/// A region is tried at this many spots each way, and the map at that many.
const REGION_SPOTS: usize = 9;
const MAP_SPOTS: usize = 24;

/// The stretches of walkable ground that have been flooded so far.
struct Grounds<'a> {
    floor: Floor<'a>,
    /// Each with a cell of it.
    known: Vec<(Reach, Cell)>,
}

impl Grounds<'_> {
    /// The number of the ground that a cell is part of, unless the cell is blocked.
    fn at(&mut self, cell @ (column, row): Cell) -> Option<usize> {
        self.floor.is_open(cell).then_some(())?;
        if let Some(known) = self.known.iter().position(|(reach, _)| reach.cells.holds(column, row)) {
            return Some(known);
        }
        let mut reach = Reach::new(&self.floor, &[cell], cell);
        while reach.count < ROOMY && reach.spread(&mut self.floor).is_some() {}
        self.known.push((reach, cell));
        Some(self.known.len() - 1)
    }

    fn size(&self, ground: usize) -> usize {
        self.known[ground].0.count
    }

    /// The ground that most of a region's walkable part is on, and its cell nearest the region's centre.
    /// None if the region is roomy, or is not ground to walk on, such as a bay or a cliff.
    fn of_region(&mut self, region: &Disc) -> Option<(usize, Cell)> {
        let (cells, centre, radius) = (self.floor.cells, region.centre, region.radius);
        let across = |index: usize| (2.0 * index as f64 / (REGION_SPOTS - 1) as f64 - 1.0) * 0.95 * radius;
        let offsets = Rect::square(REGION_SPOTS)
            .samples()
            .map(|(column, row)| Position { x: across(column), z: across(row) });
        let mut spots: Vec<Position> =
            offsets.filter(|it| it.length() <= radius).map(|it| centre + it).collect();
        spots.retain(|&it| region.holds(it) && cells.map_extent.distance(it) == 0.0);
        spots.sort_by(|one, other| (*one - centre).length().total_cmp(&(*other - centre).length()));

        let mut found: Vec<(usize, Cell)> = Vec::new();
        let mut roomy = 0;
        for cell in spots.iter().map(|&it| cells.nearest(it)) {
            let Some(ground) = self.at(cell) else { continue };
            roomy += usize::from(self.size(ground) >= ROOMY);
            if 2 * roomy > spots.len() {
                return None;
            }
            found.push((ground, cell));
        }
        let votes = |ground| found.iter().filter(|it| it.0 == ground).count();
        let &(ground, cell) = found.iter().rev().max_by_key(|it| votes(it.0))?;
        (3 * votes(ground) >= spots.len() && votes(ground) > roomy && self.size(ground) < ROOMY)
            .then_some((ground, cell))
    }

    /// The largest ground, or the first that is roomy, looking outward from a cell.
    fn largest(&mut self, (from_column, from_row): Cell) -> usize {
        let size = self.floor.cells.size;
        let place = |index: usize, count: usize| (2 * index + 1) * count / (2 * MAP_SPOTS);
        let mut cells: Vec<Cell> = Rect::square(MAP_SPOTS)
            .samples()
            .map(|(column, row)| (place(column, size.columns), place(row, size.rows)))
            .collect();
        cells
            .sort_by_key(|(column, row)| column.abs_diff(from_column).pow(2) + row.abs_diff(from_row).pow(2));
        let roomy =
            cells.into_iter().find_map(|cell| self.at(cell).filter(|&ground| self.size(ground) >= ROOMY));
        roomy.or_else(|| (0..self.known.len()).rev().max_by_key(|&ground| self.size(ground))).unwrap_or(0)
    }

    /// The cell of a ground that is nearest another cell.
    fn nearest(&self, ground: usize, (to_column, to_row): Cell) -> Cell {
        let (reach, any) = &self.known[ground];
        let away = |(column, row): &Cell| column.abs_diff(to_column).pow(2) + row.abs_diff(to_row).pow(2);
        reach.cells.samples().min_by_key(away).unwrap_or(*any)
    }
}

pub fn cut_off(map: &Map) -> Vec<Finding> {
    let walkability = Walkability::new(map, Walker::default());
    let mut grounds = Grounds { floor: Floor::new(&walkability), known: Vec::new() };
    let (mut apart, cells) = (Vec::new(), grounds.floor.cells);
    // Ground that a player starts on is the level, however much scenery lies round it.
    let spawns = map.placed_props().filter(is_a_spawn).map(|it| Spot::new(it.position[0], it.position[2]));
    let spawns: Vec<Cell> = spawns.map(|spot| cells.nearest(spot.into())).collect();
    let regions = map.document.shown_regions().map(|(name, region)| (name, Disc::of(region)));
    for (name, region) in regions.filter(|(_, it)| it.radius >= exact_millimetres(SMALLEST_PLACE)) {
        let Some((own, cell)) = grounds.of_region(&region) else { continue };
        let has_a_spawn = spawns.iter().any(|&(column, row)| grounds.known[own].0.cells.holds(column, row));
        if !has_a_spawn && 2 * grounds.size(own) < grounds.floor.cells.whole().area() {
            let rest = grounds.largest(cell);
            apart.extend((grounds.size(rest) > grounds.size(own)).then_some((name, own, cell, rest)));
        }
    }

    let mut findings = Vec::new();
    for &(name, own, cell, rest) in apart.iter().take(MAX_LISTED) {
        let [from, to] = [grounds.nearest(rest, cell), cell].map(|it| walkability.centre(it));
        let area = number((grounds.size(own) as f64 * map.grid_spec().cell().powi(2)).round());
        let found = obstruction(&mut grounds.floor, from, to, Meeting::GoalShutIn);
        let detail = format!(
            "region {}, with the {area} m² round {}, cannot be walked to from the rest of the map. {}",
            quoted(name),
            spot(to),
            found.text.trim_end_matches('.'),
        );
        findings.push(Finding { fix: found.fix, ..Finding::warning("cut-off", detail) });
    }
    findings.extend(
        (apart.len() > MAX_LISTED).then(|| Finding::warning("cut-off", counted(apart.len() - MAX_LISTED))),
    );
    findings
}
