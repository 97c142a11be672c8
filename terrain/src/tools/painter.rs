use spawnite_protocol::Problem;

use super::Canvas;
use crate::{
    Map,
    document::Channel,
    grid::{TILE, TileIndex, TileMarks, UNTOUCHED},
    materials::MaterialId,
    progress::checkpoint,
    surface::Shown,
};

/// Writes cells by material, and finds each material its slot in the palette.
pub struct Painter {
    origin: Map,
    names: Vec<String>,
    /// By material, the slots that this edit has written.
    slots: Vec<Option<i32>>,
}

impl Painter {
    pub fn new(map: &Map) -> Self {
        Self {
            origin: map.clone(),
            names: map.document.terrain.palette.to_vec(),
            slots: vec![None; usize::from(u8::MAX) + 1],
        }
    }

    /// Writes cells of one tile, each numbered row by row. None takes a cell's paint off. A cell's
    /// paint, overlay and blend are one sample, and are written together.
    pub fn write(
        &mut self,
        canvas: &mut Canvas,
        index: TileIndex,
        cells: impl Iterator<Item = (usize, Option<Shown>)>,
    ) {
        checkpoint();
        let (mut written, mut samples) = (TileMarks([0; TILE]), Vec::new());
        let painted = canvas.map.tile(Channel::Paint.on(canvas.target), index).0.as_flattened();
        for (cell, shown) in cells.filter(|&(cell, shown)| shown.is_some() || painted[cell] != UNTOUCHED) {
            let mut sample = [UNTOUCHED; 3];
            if let Some(shown) = shown {
                sample[0] = self.slot(shown.material);
                if let Some(overlay) = shown.overlay() {
                    (sample[1], sample[2]) = (self.slot(overlay), i32::from(shown.blend));
                }
            }
            written.0[cell / TILE] |= 1 << (cell % TILE);
            samples.push((cell, sample));
        }
        for (part, channel) in Channel::PAINT.into_iter().enumerate().filter(|_| !samples.is_empty()) {
            let (grid, marks) = canvas.layer(channel);
            marks.add(index, &written);
            if grid.tiles.has(index) || samples.iter().any(|(_, sample)| sample[part] != UNTOUCHED) {
                let tile = grid.tiles.tile_mut(index).0.as_flattened_mut();
                samples.iter().for_each(|&(cell, sample)| tile[cell] = sample[part]);
            }
        }
    }

    /// Puts the slots taken into the canvas's palette.
    pub fn record_palette(&self, canvas: &mut Canvas) -> Result<(), Problem> {
        canvas.map = canvas.map.with_palette(&self.names)?;
        Ok(())
    }

    /// The material's own slot, else the first that no cell uses, else a new one.
    fn slot(&mut self, material: MaterialId) -> i32 {
        if let Some(slot) = self.slots[usize::from(material.0)] {
            return slot;
        }
        let name = &self.origin.evaluator.catalogue.get(material).name;
        let is_free =
            |&slot: &usize| !self.origin.slot_use.is_used(slot) && !self.slots.contains(&Some(slot as i32));
        let slot = self
            .names
            .iter()
            .position(|held| held == name)
            .or_else(|| (0..self.names.len()).find(is_free))
            .unwrap_or(self.names.len());
        self.names.resize(self.names.len().max(slot + 1), String::new());
        self.names[slot].clone_from(name);
        *self.slots[usize::from(material.0)].insert(slot as i32)
    }
}
