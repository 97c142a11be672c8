//! The edits that make features, and the one that changes them.

mod bake;
mod change;
mod entry;
mod line;
mod make;
mod plan;

pub use change::change;
pub use line::{check_line, detach_lines};
pub use make::{make, makes_one, visits};
use spawnite_protocol::{Notice, NoticeCode, wording::quoted};

use crate::{
    Change,
    document::Channel,
    features::{Surfacing, Work},
    fitted::roughly,
    geometry::Extent,
    grid::{Grid, offset_of},
};

/// Says so if a brush has worked under a pad, a river or a road, where its work does not show.
pub fn holds_written_ground(change: &Change) -> Option<Notice> {
    let (map, fit) = (change.after(), change.after().fit()?);
    let (beneath, ground) = (&fit.pads.input.offsets, fit.ground());
    let position = change.written_ground().find_map(|(channel, written)| {
        let (mut count, mut first) = (0, None);
        for (index, marks) in written.tiles.iter() {
            let [under, over, surfacing] =
                [beneath, &ground.offsets, &ground.surfacing].map(|it: &Grid| it.tile(index));
            let is_held = |&(column, row): &(usize, usize)| match channel {
                Channel::Height => {
                    (offset_of(under.0[row][column]) - offset_of(over.0[row][column])).abs() > 10
                }
                _ => Surfacing::of(surfacing.0[row][column]).amount >= 50,
            };
            if !std::ptr::eq(under, over) || ground.surfacing.tiles.has(index) {
                for (column, row) in marks.samples().filter(is_held) {
                    first.get_or_insert((index.rect().left + column, index.rect().top + row));
                    count += 1;
                }
            }
        }
        // Whoever works on a whole hillside knows that the road across it follows.
        let (column, row) = first.filter(|_| count * 10 >= written.count())?;
        Some(channel.lattice(map.grid_spec()).position(column, row))
    })?;
    let away = |work: &Work| {
        let pieces =
            work.pieces_near(Extent::at(position), work.bank.reach + 2.0 * map.grid_spec().points().step);
        let nearest =
            pieces.map(|it| it.segment().distance(position) - it.half_width()).fold(f64::MAX, f64::min);
        if work.layout.covers(position) { 0.0 } else { nearest }
    };
    let (_, work) = fit.works().rev().map(|work| (away(work), work)).min_by(|a, b| a.0.total_cmp(&b.0))?;
    let (name, at) = (&work.layout.name, roughly(position));
    let message = format!(
        "{} holds the ground at {at}, so this changed what lies beneath it: change or bake that feature to shape it",
        quoted(name)
    );
    Some(NoticeCode::FeatureHolds.notice(message).names([name]).at(at))
}
