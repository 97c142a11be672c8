//! Paints a named mask, which conditions can then ask for.

use spawnite_protocol::{
    Problem,
    edit::PaintMask,
    limits,
    wording::{count, number, quoted},
};

use super::{Canvas, GroundTool};
use crate::{
    Change, Map,
    document::{Channel, Group},
    grid::{GridSpec, Lattice},
    names::check_name,
    place::Footprint,
};

pub struct MaskBrush {
    name: String,
    channel: Channel,
    value: f64,
}

impl MaskBrush {
    pub fn new(tool: &PaintMask, map: &Map) -> Result<Self, Problem> {
        check_name("a mask", &tool.name)?;
        let channel = Group::Masks.channel_to_paint(&tool.name)?;
        if !map.grids.contains_key(&channel) && map.grids.named(Group::Masks).count() >= limits::MASKS {
            return Err(Problem::limit(format!(
                "a map has {} masks at most: clear one everywhere",
                limits::MASKS
            )));
        }
        Ok(Self {
            name: tool.name.clone(),
            channel,
            value: if tool.clear { 0.0 } else { tool.value.unwrap_or(1.0) },
        })
    }
}

impl GroundTool for MaskBrush {
    fn lattices(&self, spec: GridSpec) -> Vec<Lattice> {
        vec![spec.cells()]
    }

    fn is_once(&self) -> bool {
        true
    }

    fn apply(&mut self, canvas: &mut Canvas, footprint: Footprint) -> Result<(), Problem> {
        if let Footprint::Field(field, bounds) = footprint {
            canvas.move_shares(self.channel, field, bounds, self.value);
        }
        Ok(())
    }

    fn summary(&self, change: &Change) -> String {
        let (name, cells) = (quoted(&self.name), count(change.changed().cells, "cell"));
        match self.value {
            0.0 => format!("cleared the mask {name} from {cells}"),
            1.0 => format!("painted the mask {name} on {cells}"),
            value => format!("moved the mask {name} toward {} over {cells}", number(value)),
        }
    }
}
