//! Cost follows the edit, not the map.

use super::commit::EDIT;
use crate::harness::{
    Result,
    daemon::Daemon,
    maps,
    rounds::{Rounds, timed},
    table::Row,
};

const MOST_MEBIBYTES: f64 = 300.0;

pub fn untouched() -> Result<Vec<Row>> {
    let start = |cells| Daemon::start(&maps::bytes(&maps::untouched(cells)?));
    let (large, small) = (start(4096)?, start(256)?);
    let (on_large, on_small) = (large.client()?, small.client()?);
    let times = Rounds { count: 60, runs: 5 }
        .interleave(vec![timed(|| on_large.edit(EDIT)), timed(|| on_small.edit(EDIT))])?;

    let (one, other) = (on_large.edit(EDIT)?, on_small.edit(EDIT)?);
    if one != other {
        return Err(format!("the two maps took different edits: {one} against {other}").into());
    }
    let after_edits = large.peak_mebibytes();
    on_large.describe()?;
    Ok(vec![
        Row::cost("an edit of an untouched 4096 map", times[0].median(), ("256 map", times[1].median()))
            .target(2.0),
        Row::memory("the daemon's peak memory in those edits", after_edits, MOST_MEBIBYTES),
        Row::memory("the same after describing the whole map", large.peak_mebibytes(), MOST_MEBIBYTES),
    ])
}
