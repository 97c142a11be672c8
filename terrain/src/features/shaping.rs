//! One tile of ground with works built into it. Lengths are in millimetres.
//!
//! Within a work's width the ground takes its level. Beyond that it is cut down to the rising bank of any piece, or
//! filled up to the falling one. So no piece depends on another, and one that is far enough off can be left out.

use super::{
    ground::{Site, Surfacing},
    layout::{Form, Outline},
    work::{Bank, Kind, Materials, Piece, SHOULDER, Work},
};
use crate::{
    Millimetres,
    geometry::{Extent, Position, ease},
    grid::{Blank, Lattice, Rect, TILE, Tile, TileIndex, UNTOUCHED, offset_of},
    materials::MaterialId,
    place::TileWeights,
};

/// Points a side that share one test of whether a piece reaches them.
const BLOCK: usize = 4;
const BLOCKS: usize = TILE / BLOCK;
/// A bank eases into the ground over this much height at most.
const TOE: f64 = 1000.0;
/// A road that is this near a pad's level leaves the pad as it is.
const PAD_STEP: f64 = 300.0;
/// A bank shows its own material fully where it has moved the ground this far.
const BANK_SHOWS: f64 = 400.0;
/// How far a river's embankment stands over its water.
const LIP: f64 = 100.0;

/// The heights of a tile, with the lowest and highest of each block.
pub struct Relief {
    index: TileIndex,
    part: Rect,
    heights: Box<Tile>,
    blocks: Box<[[[i32; 2]; BLOCKS]; BLOCKS]>,
    span: [i32; 2],
}

impl Relief {
    /// Trees, bushes and rocks keep this far back from a work's edge.
    pub const VERGE: f64 = 1500.0;

    pub fn of(site: Site, index: TileIndex) -> Self {
        let (part, mut heights) = (index.rect().intersection(site.points.whole()), Box::new(Tile::BLANK));
        site.heightfield().read_heights(part, heights.0.as_flattened_mut(), TILE);
        let widened = |[low, high]: [i32; 2], [least, most]: [i32; 2]| [low.min(least), high.max(most)];
        let mut blocks = Box::new([[[i32::MAX, i32::MIN]; BLOCKS]; BLOCKS]);
        for (row, line) in heights.0.iter().enumerate().take(part.height()) {
            for (block, run) in blocks[row / BLOCK].iter_mut().zip(line[..part.width()].chunks(BLOCK)) {
                *block = run.iter().fold(*block, |span, &height| widened(span, [height; 2]));
            }
        }
        let span = blocks.as_flattened().iter().copied().fold([i32::MAX, i32::MIN], widened);
        Self { index, part, heights, blocks, span }
    }

    /// The blocks in which a piece may change anything: heights, water or surface.
    pub fn blocks_reached(&self, site: Site, piece: &Piece, bank: Bank) -> impl Iterator<Item = Rect> {
        let (points, segment) = (site.points, piece.segment());
        let lean =
            piece.from.tilt.abs().max(piece.to.tilt.abs()) * (piece.half_width() + SHOULDER * points.step);
        let (low, high) = (piece.levels[0] - lean, piece.levels[1] + lean + LIP);
        let has_banks = piece.kind != Kind::Deck;
        let gap =
            move |[least, most]: [i32; 2]| (f64::from(most) - low).max(high - f64::from(least)).max(0.0);
        // Its surface and its water reach this far, whatever the heights.
        let near = piece.half_width() + 2.5 * points.step + Self::VERGE;
        let edge = piece.half_width() + SHOULDER * points.step;
        let run_out = piece.run_out(bank);
        let reach = move |gap: f64| {
            near.max(if has_banks { edge + bank.distance_for(gap + gap.min(TOE)).min(run_out) } else { 0.0 })
        };
        let within = points.within(segment.extent().grown(reach(gap(self.span)))).intersection(self.part);
        let blocks = match within.is_empty() {
            true => Rect::default(),
            false => Rect::new(
                within.left / BLOCK..within.right.div_ceil(BLOCK),
                within.top / BLOCK..within.bottom.div_ceil(BLOCK),
            ),
        };
        let half_diagonal = (BLOCK - 1) as f64 * 0.71 * points.step;
        blocks.samples().filter_map(move |(column, row)| {
            let block = Rect::new(column * BLOCK..(column + 1) * BLOCK, row * BLOCK..(row + 1) * BLOCK);
            let centre = points.extent_of(block).centre();
            let away = (centre - segment.at(segment.nearest_share(centre))).length() - half_diagonal;
            (away <= reach(gap(self.blocks[row % BLOCKS][column % BLOCKS])))
                .then(|| block.intersection(self.part))
        })
    }
}

/// What the pieces ask of one point.
#[derive(Clone, Copy, Default)]
struct Demand {
    /// The levels of the pieces that cover it, each times its weight, and those weights.
    levels: f64,
    weight: f64,
    cut: f64,
    fill: f64,
    /// Under a river's level.
    depth: f64,
    /// The part of `fill` that stands in water too.
    wet_fill: f64,
    /// Of the pieces that cover it, the one that may do most.
    cover: Cover,
    /// The material of the bank that moves it furthest.
    bank: Option<MaterialId>,
}

#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
enum Cover {
    #[default]
    None,
    /// Beside a river, where its water's level is still given.
    Shore,
    Channel,
    Bridge,
    Deck,
    Earth,
    /// At its level, wet or dry.
    Solid,
}

/// Where a position lies from a piece.
struct Bearing {
    distance: f64,
    half_width: f64,
    level: f64,
    depth: f64,
}

/// A piece, ready to be measured from many positions.
struct Ruler<'a> {
    piece: &'a Piece,
    run: Position,
    per_squared_length: f64,
    per_length: f64,
    shoulder: f64,
    bank: Option<MaterialId>,
}

impl<'a> Ruler<'a> {
    fn of(piece: &'a Piece, materials: Materials, step: f64) -> Self {
        let run = piece.to.at - piece.from.at;
        let per_squared_length = 1.0 / run.dot(run).max(1.0);
        Self {
            piece,
            run,
            per_squared_length,
            per_length: per_squared_length.sqrt(),
            shoulder: SHOULDER * step,
            bank: if piece.kind == Kind::Causeway { materials.causeway } else { materials.banks },
        }
    }

    #[inline]
    fn bearing(&self, position: Position) -> Bearing {
        let (Piece { from, to, levels, .. }, offset) = (self.piece, position - self.piece.from.at);
        let along = offset.dot(self.run) * self.per_squared_length;
        let share = along.clamp(0.0, 1.0);
        let between = |from: f64, to: f64| from + (to - from) * share;
        let half_width = between(from.half_width, to.half_width);
        let edge = half_width + self.shoulder;
        let aside = (self.run.cross(offset) * self.per_length).max(-edge).min(edge);
        let level = (from.level + (to.level - from.level) * along).max(levels[0]).min(levels[1]);
        Bearing {
            distance: (offset - self.run * share).length(),
            half_width,
            level: level - aside * between(from.tilt, to.tilt),
            depth: between(from.depth, to.depth),
        }
    }
}

impl Demand {
    #[inline]
    fn add(&mut self, ruler: &Ruler, bank: Bank, position: Position, ground: f64) {
        let (Bearing { distance, half_width, level, depth }, kind) =
            (ruler.bearing(position), ruler.piece.kind);
        let edge = half_width + ruler.shoulder;
        if distance < edge {
            // The nearest piece has nearly all the say, and none has any at its edge.
            let weight = (edge - distance) / (edge * (distance + 0.1 * ruler.shoulder));
            (self.levels, self.weight) =
                (self.levels + level * weight * weight, self.weight + weight * weight);
            let cover = match kind {
                Kind::River { flat } if distance < half_width => {
                    let inward = (1.0 - distance / half_width) / (1.0 - flat).max(0.05);
                    self.depth = self.depth.max(depth * ease(0.25 + 0.75 * inward));
                    Cover::Channel
                }
                Kind::River { .. } => Cover::Shore,
                Kind::Bridge => Cover::Bridge,
                Kind::Deck => Cover::Deck,
                Kind::Ford | Kind::Causeway => Cover::Solid,
                Kind::Pad | Kind::Road => Cover::Earth,
            };
            if cover > self.cover {
                (self.cover, self.bank) = (cover, ruler.bank);
            }
        }
        let is_river = matches!(kind, Kind::River { .. });
        // A river's bank begins at its waterline.
        let beyond = distance - if is_river { half_width } else { edge };
        if beyond < 0.0 || beyond >= bank.reach || kind == Kind::Deck {
            return;
        }
        let rise = bank.rise(beyond);
        let toe = (0.5 * rise).min(TOE);
        let limited = |amount: f64, limit: f64| {
            if amount > 0.0 { amount.min(limit * ease(1.0 - beyond / bank.run_out(limit))) } else { 0.0 }
        };
        let ([most_cut, most_fill], furthest) = (ruler.piece.limits, self.furthest());
        self.cut = self.cut.max(limited(eased_excess(ground - level - rise, toe), most_cut));
        if kind != Kind::Bridge {
            let crest =
                if is_river { level + LIP - bank.rise((distance - edge).max(0.0)) } else { level - rise };
            let fill = eased_excess(crest - ground, if is_river { 0.0 } else { toe });
            let fill = limited(fill, most_fill);
            self.fill = self.fill.max(fill);
            self.wet_fill = self.wet_fill.max(if kind == Kind::Causeway { fill } else { 0.0 });
        }
        if self.cover == Cover::None && self.furthest() > furthest {
            self.bank = ruler.bank;
        }
    }

    fn furthest(self) -> f64 {
        self.cut.max(self.fill)
    }

    /// The point's height and the level of the water over it. `water` is what stood there before.
    fn meet(self, ground: f64, water: Option<f64>, is_on_a_pad: bool) -> (f64, Option<f64>) {
        let (level, is_wet) = (self.levels / self.weight, water.is_some_and(|water| water > ground));
        let banked = ground - self.cut + if is_wet { self.wet_fill } else { self.fill };
        let height = match self.cover {
            Cover::Solid => return (level, None),
            Cover::Deck => level.max(ground),
            Cover::Earth if is_on_a_pad && (level - ground).abs() < PAD_STEP => ground,
            Cover::Earth if !is_wet => level,
            Cover::Earth => level.min(ground),
            Cover::Bridge => level.min(banked),
            Cover::Channel => (level - self.depth).min(ground),
            Cover::None if is_on_a_pad => ground,
            Cover::Shore if !is_wet => banked.max(level + LIP / 4.0),
            Cover::None | Cover::Shore => banked,
        };
        let own = matches!(self.cover, Cover::Channel | Cover::Shore).then_some(level);
        // A shore holds its water in, unless a river leaves there.
        let shore = water.filter(|_| !is_wet && self.cover != Cover::Channel);
        (shore.map_or(height, |shore| height.max(shore)), own)
    }
}

/// A value or 0, whichever is more, with the corner rounded over `toe` each way.
#[inline]
fn eased_excess(value: f64, toe: f64) -> f64 {
    if value.abs() < toe { (value + toe) * (value + toe) / (4.0 * toe) } else { value.max(0.0) }
}

/// The tile's offsets, surfacing and water. None for one that stays as it was.
pub fn shape(site: Site, relief: &Relief, works: &[&Work]) -> [Option<Box<Tile>>; 3] {
    let (points, index) = (site.points, relief.index);
    let [offsets, surfacing, water] = site.ground.grids().map(|grid| grid.tile(index));
    let (mut demands, mut shaped) = (Vec::new(), [None, None, None]);
    let extent = points.extent_of(relief.part);
    for work in works {
        let mut surface = |column: usize, row: usize, outside: f64, kind| {
            let (x, z) = (column % TILE, row % TILE);
            let standing = f64::from(water.0[z][x]).max(site.sea.unwrap_or(f64::MIN));
            // A lake and the sea have beds of their own.
            if matches!(kind, Kind::River { .. }) && standing > f64::from(relief.heights.0[z][x]) {
                return;
            }
            let tile = shaped[1].get_or_insert_with(|| Box::new(surfacing.clone()));
            surface_cell(&mut tile.0[z][x], work, kind, outside, points.step);
        };
        let mut pad = Vec::new();
        for piece in work.pieces_near(extent, work.bank.reach + 3.0 * points.step + Relief::VERGE) {
            let ruler = Ruler::of(piece, work.materials, points.step);
            for block in relief.blocks_reached(site, piece, work.bank) {
                let own = if piece.kind == Kind::Pad { &mut pad } else { &mut demands };
                own.resize(TILE * TILE, Demand::default());
                for (column, row) in block.samples() {
                    let ground = f64::from(relief.heights.0[row % TILE][column % TILE]);
                    own[row % TILE * TILE + column % TILE].add(
                        &ruler,
                        work.bank,
                        points.position(column, row),
                        ground,
                    );
                }
            }
            let verge = piece.extent().grown(points.step + Relief::VERGE);
            for (column, row) in site.cells.within(verge).intersection(relief.part).samples() {
                let Bearing { distance, half_width, .. } = ruler.bearing(site.cells.position(column, row));
                if distance - half_width < points.step + Relief::VERGE {
                    surface(column, row, distance - half_width, piece.kind);
                }
            }
        }
        if let Form::Pad(outline) = &work.layout.form {
            inside(outline, &site.cells, relief.part)
                .for_each(|(column, row)| surface(column, row, f64::MIN, Kind::Pad));
            add_pad(&mut demands, pad, inside(outline, &points, relief.part), work.pieces[0].from.level);
        }
    }

    let limit = f64::from(Millimetres::LIMIT.0);
    let is_road = matches!(works[0].layout.form, Form::Road(_));
    for (column, row) in relief.part.within(index).samples().take_while(|_| !demands.is_empty()) {
        let (demand, ground) = (demands[row * TILE + column], relief.heights.0[row][column]);
        if demand.cover == Cover::None && demand.cut == 0.0 && demand.fill == 0.0 {
            continue;
        }
        let inland = Some(water.0[row][column]).filter(|&level| level != UNTOUCHED).map(f64::from);
        // A pad may stand in the sea. It is no shore either, since a cutting that reaches it just fills.
        let is_pad = matches!(works[0].layout.form, Form::Pad(_));
        let sea = site.sea.filter(|&sea| !is_pad && sea > f64::from(ground));
        let standing = inland.into_iter().chain(sea).reduce(f64::max);
        let is_on_a_pad = is_road && Surfacing::of(surfacing.0[row][column]).is_pad;
        let (height, level) = demand.meet(f64::from(ground), standing, is_on_a_pad);
        let moved = height.clamp(-limit, limit).round_ties_even() as i32 - ground;
        if moved != 0 {
            shaped[0].get_or_insert_with(|| Box::new(offsets.clone())).0[row][column] =
                offset_of(offsets.0[row][column]) + moved;
        }
        let is_a_cell = site.cells.size.holds(index.rect().left + column, index.rect().top + row);
        if let Some(material) = demand.bank.filter(|_| is_a_cell) {
            let tile = shaped[1].get_or_insert_with(|| Box::new(surfacing.clone()));
            bank_cell(&mut tile.0[row][column], material, moved);
        }
        if let Some(level) = level.map(f64::round_ties_even).filter(|&it| site.sea.is_none_or(|sea| it > sea))
        {
            let held = &mut shaped[2].get_or_insert_with(|| Box::new(water.clone())).0[row][column];
            *held = (level as i32).max(*held);
        }
    }
    shaped
}

/// The samples of a part of a tile that lie within an outline.
fn inside(outline: &Outline, lattice: &Lattice, part: Rect) -> impl Iterator<Item = (usize, usize)> + use<> {
    let (mut weights, mut part) = (TileWeights::BLANK, part.intersection(lattice.whole()));
    match outline {
        Outline::Polygon(polygon) if !part.is_empty() && overlaps(polygon.extent(), lattice, part) => {
            polygon.weigh(lattice, part, &mut weights);
        }
        Outline::Disc { centre, radius } => {
            part = part.intersection(lattice.within(Extent::at(*centre).grown(*radius)));
            let within =
                part.samples().filter(|&(x, z)| (lattice.position(x, z) - *centre).length() <= *radius);
            within.for_each(|(column, row)| weights.raise(column, row, 1.0));
        }
        Outline::Polygon(_) => part = Rect::default(),
    }
    part.samples().filter(move |(column, row)| weights.0[row % TILE][column % TILE] > 0.0)
}

fn overlaps(extent: Extent, lattice: &Lattice, part: Rect) -> bool {
    extent.overlaps(lattice.extent_of(part))
}

/// Pads do not blend: a later one lies over an earlier.
fn add_pad(
    demands: &mut Vec<Demand>,
    mut own: Vec<Demand>,
    inside: impl Iterator<Item = (usize, usize)>,
    level: f64,
) {
    for (column, row) in inside {
        own.resize(TILE * TILE, Demand::default());
        own[row % TILE * TILE + column % TILE].cover = Cover::Earth;
    }
    demands.resize(demands.len().max(own.len()), Demand::default());
    for (all, own) in demands.iter_mut().zip(own) {
        if own.cover == Cover::Earth || (all.cover == Cover::None && own.furthest() > all.furthest()) {
            all.bank = own.bank;
        }
        (all.cut, all.fill) = (all.cut.max(own.cut), all.fill.max(own.fill));
        if own.cover == Cover::Earth {
            (all.levels, all.weight, all.cover) = (level, 1.0, Cover::Earth);
        }
    }
}

/// `outside` is how far the cell's centre lies beyond the work's width.
fn surface_cell(sample: &mut i32, work: &Work, kind: Kind, outside: f64, step: f64) {
    let mut cell = Surfacing::of(*sample);
    cell.clears_trees |= outside < Relief::VERGE;
    cell.is_pad |= kind == Kind::Pad && outside < step / 2.0;
    if work.layout.prop.is_some() {
        cell.clears_tufts |= outside < step * std::f64::consts::FRAC_1_SQRT_2;
        cell.clears_cover |= outside < step / 2.0;
    }
    if let Some(material) = work.materials.surface.filter(|_| !matches!(kind, Kind::Bridge | Kind::Deck)) {
        let amount = (100.0 * ease((step - outside) / (1.5 * step))).round_ties_even() as u8;
        if amount > 0 && amount >= cell.amount {
            (cell.material, cell.amount) = (material.0, amount);
        }
        cell.clears_tufts |= amount >= 50;
    }
    *sample = cell.sample();
}

/// `moved` is how far the bank has moved the cell's first point. It leaves a road's surface and a pad's top alone.
fn bank_cell(sample: &mut i32, material: MaterialId, moved: i32) {
    let mut cell = Surfacing::of(*sample);
    let amount = (100.0 * ease(f64::from(moved).abs() / BANK_SHOWS)).round_ties_even() as u8;
    if cell.amount >= 50 {
        // A cell has one material here, so the surface meets the bank with none of the old ground between.
        cell.amount = cell.amount.max(amount);
    } else if !cell.is_pad && amount > cell.amount {
        (cell.material, cell.amount) = (material.0, amount);
        (cell.clears_trees, cell.clears_tufts) =
            (cell.clears_trees || amount >= 50, cell.clears_tufts || amount >= 50);
    }
    *sample = cell.sample();
}
