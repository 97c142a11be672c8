//! Where the copies along a line stand, whatever the ground, and the cells that they keep scatter out of.

use std::{collections::HashMap, sync::Arc};

use spawnite_protocol::{Problem, json::ValidationError, limits, map_file::BARRIERS};

use super::{
    ground::{Ground, Surfacing},
    layout::{Form, Layout},
    track::{Run, Track},
};
use crate::{
    Library,
    document::Document,
    geometry::{Position, Segment},
    grid::{Lattice, Marks},
    pose::{Bounds, bounds_of},
    units::exact_millimetres,
};

/// Trees, bushes and rocks have a girth, and keep this many millimetres away.
const GIRTH: f64 = 900.0;

/// One line's copies.
pub struct Row {
    pub layout: Arc<Layout>,
    /// The box round one copy's model.
    pub bounds: Bounds,
    /// Degrees that each copy is turned from the line.
    pub yaw: f64,
    pub is_joined: bool,
    /// The kind of the posts, for a built-in fence or wall.
    pub post: Option<&'static str>,
    /// A joined copy reaches from one end of its span to the other. Any other stands at `from`, facing `to`.
    pub spans: Vec<Span>,
    /// The other roads, which it leaves a gap for.
    crossed: Vec<Arc<Layout>>,
}

#[derive(Clone, Copy)]
pub struct Span {
    pub segment: Segment,
    /// Whether it starts at a corner of the line.
    pub is_first: bool,
}

impl Row {
    fn new(
        layout: &Arc<Layout>,
        track: &Track,
        bounds: Bounds,
        post: Option<&'static str>,
        crossed: Vec<Arc<Layout>>,
    ) -> Self {
        let entry = &layout.entry;
        let [width, depth] = [0, 2]
            .map(|axis| exact_millimetres((bounds[1][axis] - bounds[0][axis]) * entry.scale.unwrap_or(1.0)));
        let joined_yaw =
            entry.yaw.map_or(if depth > width { 90.0 } else { 0.0 }, |yaw| (yaw / 90.0).round() * 90.0);
        let length = if joined_yaw % 180.0 == 0.0 { width } else { depth };
        let spacing = entry.spacing.map(exact_millimetres);
        let is_joined = entry.joined.unwrap_or(
            entry.yaw.is_none_or(|yaw| yaw == joined_yaw)
                && (post.is_some() || spacing.is_none_or(|it| it <= 1.25 * length)),
        );
        // A model may change under the map, which must still load.
        let spacing = spacing.unwrap_or(length).max(100.0).max(track.length() / limits::LINE_COPIES as f64);
        let mut spans: Vec<Span> = match is_joined {
            true => track.runs().flat_map(|run| end_to_end(run, spacing)).collect(),
            false => track.strands.iter().flat_map(|runs| spaced(runs, spacing)).collect(),
        };
        spans.retain(|Span { segment, .. }| {
            let probes = [0.0, 0.5, 1.0].map(|share| segment.at(if is_joined { share } else { 0.0 }));
            !crossed.iter().any(|road| probes.iter().any(|&at| road.covers(at)))
        });
        let yaw = if is_joined { joined_yaw } else { entry.yaw.unwrap_or(0.0) };
        Self {
            layout: Arc::clone(layout),
            bounds,
            yaw,
            is_joined,
            post: post.filter(|_| is_joined),
            spans,
            crossed,
        }
    }

    /// Marks the cells that its copies stand in, and those within a tree's girth of them.
    fn mark(&self, cells: &Lattice, [under, near]: &mut [Marks; 2]) {
        let half = |axis: usize| self.bounds[0][axis].abs().max(self.bounds[1][axis].abs());
        let aside = match self.is_joined {
            true => half(if self.yaw % 180.0 == 0.0 { 2 } else { 0 }),
            false => half(0).max(half(2)),
        };
        let aside = exact_millimetres(aside * self.layout.entry.scale.unwrap_or(1.0)).min(32.0 * cells.step)
            + cells.step * std::f64::consts::FRAC_1_SQRT_2;
        let girth = GIRTH.min(8.0 * cells.step);
        for &Span { segment, .. } in &self.spans {
            let segment = if self.is_joined { segment } else { Segment { to: segment.from, ..segment } };
            // In parts, so that a long copy costs its length and not its box.
            let count = (segment.length() / (16.0 * cells.step)).ceil().clamp(1.0, 1024.0);
            for part in (0..count as u32).map(f64::from) {
                let part = Segment { from: segment.at(part / count), to: segment.at((part + 1.0) / count) };
                for (column, row) in cells.within(part.extent().grown(aside + girth)).samples() {
                    let beyond = part.distance(cells.position(column, row)) - aside;
                    if beyond <= girth {
                        near.mark(column, row);
                    }
                    if beyond <= 0.0 {
                        under.mark(column, row);
                    }
                }
            }
        }
    }
}

fn end_to_end(run: &Run, spacing: f64) -> impl Iterator<Item = Span> {
    let count =
        (run.length() / spacing).round().max(if run.points.first() == run.points.last() { 3.0 } else { 1.0 });
    let at = move |step: usize| run.at(run.length() * step as f64 / count).rounded();
    (0..count as usize)
        .map(move |step| Span { segment: Segment { from: at(step), to: at(step + 1) }, is_first: step == 0 })
}

/// One at each end, and the rest evenly between.
fn spaced(runs: &[Run], spacing: f64) -> Vec<Span> {
    let length: f64 = runs.iter().map(Run::length).sum();
    let is_closed =
        runs.first().map(|run| run.at(0.0)) == runs.last().and_then(|run| run.points.last().copied());
    let (count, mut place, mut passed) = ((length / spacing).round().max(1.0), 0, 0.0);
    let span = |step: usize| {
        let distance = length * step as f64 / count;
        while place + 1 < runs.len() && distance >= passed + runs[place].length() {
            (place, passed) = (place + 1, passed + runs[place].length());
        }
        let at = |ahead: f64| runs[place].at(distance - passed + ahead);
        let (from, ahead): (Position, Position) = (at(0.0).rounded(), at(500.0) - at(-500.0));
        Span { segment: Segment { from, to: from + ahead }, is_first: step == 0 }
    };
    (0..count as usize + usize::from(!is_closed)).map(span).collect()
}

/// The copies of all the lines that show.
pub struct Rows {
    pub all: Vec<Arc<Row>>,
    /// The cells under them, and those near them.
    cleared: [Marks; 2],
}

impl Rows {
    /// `shown` are the features that show.
    pub fn read(
        (document, library): (&Document, &Library),
        shown: &[&Arc<Layout>],
        earlier: Option<&Arc<Self>>,
    ) -> Result<Arc<Self>, ValidationError> {
        let known: HashMap<_, _> =
            earlier.iter().flat_map(|it| &it.all).map(|row| (Arc::as_ptr(&row.layout), row)).collect();
        let (mut all, mut copies) = (Vec::new(), 0);
        for &layout in shown {
            let (Form::Line(track), entry) = (&layout.form, &layout.entry) else { continue };
            let (model, kind) = (entry.model.as_deref(), entry.kind.as_deref());
            if model.or(kind).is_none() {
                continue;
            }
            let is_built_in = |name: &str| {
                model.is_none() && kind == Some(name) && !document.scatter.kinds.contains_key(name)
            };
            let post = BARRIERS.into_iter().find(|[name, _]| is_built_in(name)).map(|[_, post]| post);
            let bounds = bounds_of(document, library, model, kind);
            let crosses = |road: &&&Arc<Layout>| {
                matches!(road.form, Form::Road(_))
                    && road.extent.overlaps(layout.extent)
                    && entry.beside.as_ref() != Some(&road.name)
            };
            let crossed: Vec<Arc<Layout>> = entry
                .beside
                .iter()
                .flat_map(|_| shown.iter().filter(crosses))
                .map(|&road| Arc::clone(road))
                .collect();
            let holds = |row: &&&Arc<Row>| {
                (row.bounds, &row.crossed) == (bounds, &crossed) && row.post == post.filter(|_| row.is_joined)
            };
            let row = match known.get(&Arc::as_ptr(layout)).filter(holds) {
                Some(row) => Arc::clone(row),
                None => Arc::new(Row::new(layout, track, bounds, post, crossed)),
            };
            copies += row.spans.len();
            if copies > limits::MAP_COPIES {
                let detail = format!(
                    "a map's lines stand {} copies at most: give a wider spacing",
                    limits::MAP_COPIES
                );
                return Err(ValidationError::at(&["features", &layout.name], Problem::limit(detail)));
            }
            all.push(row);
        }
        if let Some(earlier) =
            earlier.filter(|it| it.all.iter().map(Arc::as_ptr).eq(all.iter().map(Arc::as_ptr)))
        {
            return Ok(Arc::clone(earlier));
        }
        let mut cleared = [(); 2].map(|()| Marks::new(document.spec.points().size));
        all.iter().for_each(|row| row.mark(&document.spec.cells(), &mut cleared));
        Ok(Arc::new(Self { all, cleared }))
    }
}

/// Some ground with the scatter cleared from under the copies.
pub struct Cleared {
    pub rows: Arc<Rows>,
    input: Ground,
    pub output: Ground,
}

impl Cleared {
    pub fn of(rows: &Arc<Rows>, input: &Ground, earlier: Option<&Self>) -> Self {
        let ([under, near], mut output) = (&rows.cleared, input.clone());
        for (index, cells) in near.tiles.iter() {
            let given = input.surfacing.tile(index);
            let held = earlier.and_then(|earlier| earlier.output.surfacing.tiles.get(index));
            if earlier.is_some_and(|it| {
                Arc::ptr_eq(&it.rows, rows) && std::ptr::eq(it.input.surfacing.tile(index), given)
            }) {
                output.surfacing.tiles.set(index, held.cloned());
                continue;
            }
            let (mut tile, under) = (given.clone(), under.tiles.get(index));
            for (column, row) in cells.samples() {
                let mut cell = Surfacing { clears_trees: true, ..Surfacing::of(tile.0[row][column]) };
                cell.clears_tufts |= under.is_some_and(|under| under.holds(column, row));
                tile.0[row][column] = cell.sample();
            }
            // The tile that was there is kept if it is the same, so that what is derived from it still holds.
            output.surfacing.tiles.set(
                index,
                Some(held.filter(|held| ***held == tile).cloned().unwrap_or_else(|| Arc::new(tile))),
            );
        }
        Self { rows: Arc::clone(rows), input: input.clone(), output }
    }
}
