//! Paints a biome. Each has a grid of its share of the cells, and one that is painted wears the others away.

use spawnite_protocol::{
    Problem,
    edit::PaintBiome,
    wording::{count, escaped},
};

use super::{Canvas, GroundTool};
use crate::{
    Change, Map,
    document::{Channel, Group},
    grid::{GridSpec, Lattice},
    place::Footprint,
};

pub struct BiomeBrush {
    /// None clears them all.
    biome: Option<(String, Channel)>,
    clears: bool,
}

impl BiomeBrush {
    pub fn new(tool: &PaintBiome, map: &Map) -> Result<Self, Problem> {
        let biome = tool.name.as_ref().map(|name| {
            // Paint may outlast its biome's entry, and can still be cleared.
            if !(tool.clear && map.grids.named(Group::Biomes).any(|(own, _)| own == name)) {
                map.check_biome(name)?;
            }
            Ok::<_, Problem>((name.clone(), Group::Biomes.channel_to_paint(name)?))
        });
        Ok(Self { biome: biome.transpose()?, clears: tool.clear })
    }
}

impl GroundTool for BiomeBrush {
    fn lattices(&self, spec: GridSpec) -> Vec<Lattice> {
        vec![spec.cells()]
    }

    fn is_once(&self) -> bool {
        true
    }

    fn apply(&mut self, canvas: &mut Canvas, footprint: Footprint) -> Result<(), Problem> {
        let Footprint::Field(field, bounds) = footprint else { return Ok(()) };
        let own = self.biome.as_ref().map(|(_, channel)| *channel);
        let is_worn = |channel: &Channel| own.is_none_or(|own| (own == *channel) == self.clears);
        let worn: Vec<Channel> =
            canvas.origin.grids.named(Group::Biomes).map(|it| it.1).filter(is_worn).collect();
        worn.into_iter().for_each(|channel| canvas.move_shares(channel, field, bounds, 0.0));
        if let Some(channel) = own.filter(|_| !self.clears) {
            canvas.move_shares(channel, field, bounds, 1.0);
        }
        Ok(())
    }

    fn summary(&self, change: &Change) -> String {
        let cells = count(change.changed().cells, "cell");
        match &self.biome {
            Some((name, _)) if self.clears => format!("cleared the {} biome from {cells}", escaped(name)),
            Some((name, _)) => format!("painted the {} biome on {cells}", escaped(name)),
            None => format!("cleared the painted biomes from {cells}"),
        }
    }
}
