//! A change as the ops and patches that bring a client's copy of the file up to date.

use spawnite_protocol::socket::{GridPatch, PatchOp};

use super::Change;
use crate::{
    Map,
    document::{Channel, diff},
    file::RowFormat,
    grid::{Marks, Rect},
};

/// Keeps a patch well inside one frame, at 11 bytes a sample at worst.
const SAMPLES_PER_PATCH: usize = 40_000;

impl Change {
    /// A JSON Patch for everything but `revision` and the grids.
    pub fn field_ops(&self) -> Vec<PatchOp> {
        diff::appending_steps(self.before.json(), self.after.json())
            .iter()
            .flat_map(diff::Step::to_ops)
            .collect()
    }

    /// Removes the grids that are gone or on another grid. These come before the field ops.
    pub fn grid_ops(&self) -> Vec<PatchOp> {
        let gone = |channel: &&Channel| self.changes_grid() || !self.after.grids.contains_key(channel);
        self.before
            .grids
            .keys()
            .filter(gone)
            .map(|channel| PatchOp::Remove { path: channel.pointer() })
            .collect()
    }

    /// The rectangles of the grids that hold the written samples.
    pub fn patches(&self) -> impl Iterator<Item = GridPatch> + Send + use<> {
        let rects = self.after.grids.keys().flat_map(|&channel| {
            let is_new = self.changes_grid() || !self.before.grids.contains_key(&channel);
            let rects = self.written.get(&channel).map(Marks::rects).unwrap_or_default();
            pieces(channel, rects, is_new)
        });
        render(self.after.clone(), rects.collect())
    }
}

impl Map {
    /// Patches that build every grid from nothing.
    pub fn patches(&self) -> impl Iterator<Item = GridPatch> + Send + use<> {
        let rects =
            self.grids.iter().flat_map(|(&channel, grid)| pieces(channel, grid.touched().rects(), true));
        render(self.clone(), rects.collect())
    }

    /// The file's JSON with its grids, less `revision`, unless the grids take more than `most_bytes`.
    pub fn to_json(&self, most_bytes: usize) -> Option<serde_json::Value> {
        let (mut json, mut bytes) = (crate::map::outline(self).to_value(), 0);
        for (&channel, grid) in &self.grids {
            let format = RowFormat::of_snapshot(channel, self.document.block_spec);
            let rows = (0..grid.size().rows).map(|row| {
                let text = format.text(grid, row, 0..grid.size().columns);
                bytes += text.len() + 3;
                (bytes <= most_bytes).then_some(text)
            });
            *json.pointer_mut(&channel.pointer())? = rows.collect::<Option<_>>()?;
        }
        Some(json)
    }
}

fn pieces(channel: Channel, mut rects: Vec<Rect>, is_new: bool) -> Vec<(Channel, Rect)> {
    // A new grid needs some patch, even if it holds no edit, or the client would never make it.
    if is_new && rects.is_empty() {
        rects.push(Rect::square(1));
    }
    let split = |rect: Rect| {
        let rows = (SAMPLES_PER_PATCH / rect.width()).max(1);
        rect.rows()
            .step_by(rows)
            .map(move |top| (channel, Rect::new(rect.columns(), top..rect.bottom.min(top + rows))))
    };
    rects.into_iter().flat_map(split).collect()
}

fn render(map: Map, rects: Vec<(Channel, Rect)>) -> impl Iterator<Item = GridPatch> + Send {
    rects.into_iter().filter_map(move |(channel, rect)| {
        let (grid, format) = (map.grids.get(&channel)?, RowFormat::new(channel, map.document.block_spec));
        let rows = rect.rows().map(|row| format.text(grid, row, rect.columns())).collect();
        Some(GridPatch { grid: channel.pointer(), row: rect.top, column: rect.left, rows })
    })
}
