//! Heights on different layers add up, so two people's work on one spot can merge into ground that neither made.

use spawnite_protocol::{Notice, NoticeCode, wording::count};

use super::words;
use crate::{
    Change, Map, Millimetres,
    grid::{Grid, Marks},
    map::View,
    reads::areas::Area,
};

/// A sentence for each place where `merged` holds both our move of the ground and theirs.
///
/// `ours` is our work, newest first, each part over the map that it was made on. At each point only the
/// newest part counts, since whoever made it saw all that was there then.
pub fn stacked_heights(ours: impl IntoIterator<Item = Change>, theirs: &Map, merged: &Map) -> Vec<Notice> {
    let [theirs, merged] = &[theirs, merged].map(|map| map.view(View::Beneath));
    let (spec, size) = (merged.grid_spec(), merged.grid_spec().points().size);
    let is_comparable = |map: &Map| map.grid_spec() == spec && map.grid_mismatch().is_none();
    if merged.document.layers.is_empty() || !is_comparable(merged) || !is_comparable(theirs) {
        return Vec::new();
    }
    let (mut seen, mut stacked, mut our_heights) = (Marks::new(size), Marks::new(size), Grid::new(size));
    for change in ours.into_iter().filter(|it| is_comparable(it.before()) && is_comparable(it.after())) {
        let [before, after] = &[change.before(), change.after()].map(|map| map.view(View::Beneath));
        let (_, by_us) = differing_offsets(before, after).split(&seen, size);
        let (by_both, _) = by_us.split(&differing_offsets(before, theirs), size);
        for (column, row) in by_both.samples() {
            let [was, ours, theirs, is] =
                [before, after, theirs, merged].map(|map| map.composite(column, row));
            if ours != was && theirs != was && is != ours && is != theirs {
                stacked.mark(column, row);
                our_heights.set(column, row, Some(ours));
            }
        }
        seen.add_all(&by_us);
    }

    let describe = |area: &Area| {
        let heights = |(column, row)| {
            let ours = our_heights.get(column, row).unwrap_or_default();
            [ours, theirs.composite(column, row), merged.composite(column, row)]
        };
        let surprise = |[ours, theirs, is]: [i32; 3]| is.abs_diff(ours).min(is.abs_diff(theirs));
        let worst = area.samples().max_by_key(|&point| surprise(heights(point))).unwrap_or_default();
        let [ours, theirs, is] = heights(worst).map(Millimetres);
        let at = spec.points().position(worst.0, worst.1).spot();
        let message = format!(
            "both sides moved {} {} on different layers, and the moves add up: the ground at {at} is at {is}, \
             where one side had {ours} and the other {theirs}. Shape it again, or reset one layer there",
            count(area.count, "point"),
            words::place(spec.points(), area),
        );
        NoticeCode::StackedHeights.notice(message).at(at).count(area.count)
    };
    let (areas, others) = words::largest(&stacked, "point");
    let others = others.map(|it| NoticeCode::StackedHeights.notice(format!("the moves also add up at {it}")));
    areas.iter().map(describe).chain(others).collect()
}

/// Where the layers of two maps on one grid add up differently.
fn differing_offsets(one: &Map, other: &Map) -> Marks {
    let blank = Grid::new(one.grid_spec().points().size);
    one.offsets().unwrap_or(&blank).differences(other.offsets().unwrap_or(&blank))
}
