//! A map's edits as areas in words. They are read from the map itself, so a fresh clone tells the same.

use std::{collections::BTreeMap, ops::Range};

use spawnite_protocol::{
    Spot,
    map_file::Family,
    reads::{AreaKind, EditedArea},
    wording::{count, escaped, number},
};

use super::{
    Tallies,
    areas::{Area, areas},
    sums::Span,
};
use crate::{
    Map, Millimetres,
    document::{Channel, Group},
    geometry::Extent,
    grid::{Lattice, Marks, Rect, TileMarks},
};

/// How many areas are listed one by one.
const MAX_LISTED: usize = 24;
/// A level rectangle of at least this many cells each way is listed apart from the edits that it touches.
/// A smaller one may be only the top of a round brush.
const LEAST_PAD: usize = 6;
/// A brush's faint rim paints a few cells with what they had. Fewer than this are not worth telling.
const LEAST_UNSEEN_PAINT: usize = 12;

/// The largest edited areas, largest first, and how many there are in all.
pub fn edited_areas(map: &Map, tallies: &Tallies) -> (Vec<EditedArea>, usize) {
    let mut describer = Describer { map, tallies, listed: Vec::new(), unlisted: 0 };
    describer.heights();
    describer.paint();
    describer.holes();
    for family in Family::ALL {
        describer.multipliers(family.name(), Channel::Scatter(family));
        describer.erased(family);
    }
    map.grids.named(Group::Kinds).for_each(|(name, channel)| describer.multipliers(name, channel));
    describer.named(Group::Masks, AreaKind::Mask);
    describer.named(Group::Biomes, AreaKind::Biome);
    let Describer { mut listed, unlisted, .. } = describer;
    let total = listed.len() + unlisted;
    listed.sort_by_key(|area| std::cmp::Reverse(area.count));
    listed.truncate(MAX_LISTED);
    (listed, total)
}

struct Describer<'a> {
    map: &'a Map,
    tallies: &'a Tallies,
    listed: Vec<EditedArea>,
    unlisted: usize,
}

impl Describer<'_> {
    fn heights(&mut self) {
        let points = self.map.grid_spec().points();
        let mut edited = self.tallies.marks(|tally| Some(&tally.touched(Channel::Height)?.marks));
        let (plateaus, _) = areas(&self.tallies.marks(|tally| tally.level.as_ref()), 2 * MAX_LISTED);
        let is_pad =
            |area: &Area| area.is_rectangle() && area.bounds.width().min(area.bounds.height()) >= LEAST_PAD;
        let (pads, plateaus): (Vec<Area>, Vec<Area>) = plateaus.into_iter().partition(is_pad);
        for pad in pads {
            let corners = Rect { right: pad.bounds.right + 1, bottom: pad.bounds.bottom + 1, ..pad.bounds };
            for index in corners.tiles() {
                let (part, tile) = (corners.within(index), edited.tiles.tile_mut(index));
                let columns = TileMarks::row_where(|column| part.columns().contains(&column));
                tile.0[part.rows()].iter_mut().for_each(|bits| *bits &= !columns);
            }
            self.listed.push(flattened(&points, corners, self.level_of(&pad)));
        }
        for area in self.largest(&edited) {
            let marks = area.marks(points.size);
            let plateau =
                plateaus.iter().find(|plateau| marks.holds(plateau.runs[0].1.start, plateau.runs[0].0));
            let listed = match plateau {
                Some(plateau)
                    if area.is_rectangle()
                        && plateau.count == (area.bounds.width() - 1) * (area.bounds.height() - 1) =>
                {
                    flattened(&points, area.bounds, self.level_of(plateau))
                }
                _ => self.sculpted(&area, &marks, plateau.filter(|plateau| 5 * plateau.count >= area.count)),
            };
            self.listed.push(listed);
        }
    }

    fn sculpted(&self, area: &Area, marks: &Marks, plateau: Option<&Area>) -> EditedArea {
        let (Span(least, most), points) = (self.span(Channel::Height, marks), count(area.count, "point"));
        let (extent, dug, raised) =
            (self.map.grid_spec().points().extent_of(area.bounds), Millimetres(-least), Millimetres(most));
        let what = match (least.signum(), most.signum()) {
            (0, 0) => "edited back to the base's height".into(),
            (0 | 1, _) => format!("raised by up to {raised}"),
            (_, -1 | 0) => format!("lowered by up to {dug}"),
            _ => format!("from {dug} below the base to {raised} above it"),
        };
        let level = plateau.filter(|_| (least, most) != (0, 0)).map(|plateau| {
            format!(
                ", level at {} over {} m²",
                self.level_of(plateau),
                number(plateau.count as f64 * self.map.grid_spec().cell().powi(2))
            )
        });
        let text =
            format!("{points} {what} near {}{}", bare(extent.centre().spot()), level.unwrap_or_default());
        EditedArea {
            range: Some([Millimetres(least).metres(), raised.metres()]),
            ..edited_area(AreaKind::Height, area.count, extent, text)
        }
    }

    fn paint(&mut self) {
        let cells = self.map.grid_spec().cells();
        let (mut painted, mut seen) = (BTreeMap::new(), Marks::new(cells.size));
        for (index, tally) in self.tallies.iter() {
            for ((material, is_unseen), marks) in &tally.painted {
                painted.entry(*material).or_insert_with(|| Marks::new(cells.size)).add(index, marks);
                if !is_unseen {
                    seen.add(index, marks);
                }
            }
        }
        let is_faint_rim = |area: &Area| {
            let is_seen = |(row, columns): &(usize, Range<usize>)| {
                columns.clone().any(|column| seen.holds(column, *row))
            };
            painted.len() > 1 && area.count < LEAST_UNSEEN_PAINT && !area.runs.iter().any(is_seen)
        };
        for (&material, marks) in &painted {
            let name = &self.map.evaluator.catalogue.get(material).name;
            for area in self.largest(marks).iter().filter(|area| !is_faint_rim(area)) {
                let extent = cells.extent_of(area.bounds).grown(cells.step / 2.0);
                let text = format!(
                    "{} painted {name} near {}",
                    count(area.count, "cell"),
                    bare(extent.centre().spot())
                );
                self.listed.push(EditedArea {
                    name: Some(name.clone()),
                    ..edited_area(AreaKind::Paint, area.count, extent, text)
                });
            }
        }
    }

    fn holes(&mut self) {
        let cells = self.map.grid_spec().cells();
        for area in self.largest(&self.tallies.marks(|tally| tally.holes.as_ref())) {
            let extent = cells.extent_of(area.bounds).grown(cells.step / 2.0);
            let text =
                format!("a hole of {} near {}", count(area.count, "cell"), bare(extent.centre().spot()));
            self.listed.push(edited_area(AreaKind::Hole, area.count, extent, text));
        }
    }

    fn named(&mut self, group: Group, kind: AreaKind) {
        let (map, cells) = (self.map, self.map.grid_spec().cells());
        for (name, channel) in map.grids.named(group) {
            let Some(grid) = map.grid(channel) else { continue };
            for area in self.largest(&grid.touched()) {
                let extent = cells.extent_of(area.bounds).grown(cells.step / 2.0);
                let (painted, near) = (count(area.count, "cell"), bare(extent.centre().spot()));
                let text = format!("{painted} of the {} near {near}", channel.name());
                self.listed.push(EditedArea {
                    name: Some(name.into()),
                    ..edited_area(kind, area.count, extent, text)
                });
            }
        }
    }

    fn multipliers(&mut self, name: &str, channel: Channel) {
        let cells = self.map.grid_spec().cells();
        for area in self.largest(&self.tallies.marks(|tally| Some(&tally.touched(channel)?.marks))) {
            let Span(least, most) = self.span(channel, &area.marks(cells.size));
            let (range, extent) = (
                [least, most].map(|it| f64::from(it) / 100.0),
                cells.extent_of(area.bounds).grown(cells.step / 2.0),
            );
            let upper = if least == most { String::new() } else { format!(" to ×{}", number(range[1])) };
            let text = format!(
                "{} painted ×{}{upper} over {} near {}",
                escaped(name),
                number(range[0]),
                count(area.count, "cell"),
                extent.centre().spot()
            );
            self.listed.push(EditedArea {
                name: Some(name.into()),
                range: Some(range),
                ..edited_area(AreaKind::Scatter, area.count, extent, text)
            });
        }
    }

    fn erased(&mut self, family: Family) {
        let spots = self.map.live_spots(family);
        let Some(&first) = spots.first() else { return };
        let extent = spots.iter().fold(Extent::at(first.into()), |all, &spot| all.including(spot.into()));
        let (min, max) = (extent.min.spot(), extent.max.spot());
        let place = match spots.len() {
            1 => format!("at {first}"),
            _ => format!(
                "between {} and {}",
                Spot::new(min.x.floor(), min.z.floor()),
                Spot::new(max.x.ceil(), max.z.ceil())
            ),
        };
        let text = format!("{} erased {} {place}", family.name(), spots.len());
        self.listed.push(EditedArea {
            name: Some(family.name().into()),
            ..edited_area(AreaKind::Erased, spots.len(), extent, text)
        });
    }

    fn largest(&mut self, marks: &Marks) -> Vec<Area> {
        let (largest, total) = areas(marks, MAX_LISTED);
        self.unlisted += total - largest.len();
        largest
    }

    /// The span of a channel's marked samples. A tile that is all one area's is not read again.
    fn span(&self, channel: Channel, marks: &Marks) -> Span {
        let spans = marks.tiles.iter().map(|(index, marks)| {
            match self.tallies.get(index).and_then(|it| it.touched(channel)) {
                Some(touched) if touched.marks == *marks => touched.span,
                _ => Span::of_marked(self.map.tile(channel, index), marks),
            }
        });
        spans.fold(Span::default(), Span::with)
    }

    fn level_of(&self, plateau: &Area) -> Millimetres {
        Millimetres(self.map.composite(plateau.runs[0].1.start, plateau.runs[0].0))
    }
}

fn flattened(points: &Lattice, corners: Rect, level: Millimetres) -> EditedArea {
    let extent = points.extent_of(corners);
    let across = (extent.max - extent.min).spot();
    let shape = if across.x == across.z {
        format!("{} m square", number(across.x))
    } else {
        format!("{} by {} m rectangle", number(across.x), number(across.z))
    };
    let text = format!("a {shape} flattened to {level} at {}", bare(extent.centre().spot()));
    EditedArea {
        range: Some([level.metres(); 2]),
        ..edited_area(AreaKind::Flattened, corners.area(), extent, text)
    }
}

fn edited_area(kind: AreaKind, count: usize, extent: Extent, text: String) -> EditedArea {
    EditedArea { kind, count, bounds: [extent.min.spot(), extent.max.spot()], name: None, range: None, text }
}

/// A spot as `--at` takes it.
fn bare(spot: Spot) -> String {
    format!("{},{}", number(spot.x), number(spot.z))
}
