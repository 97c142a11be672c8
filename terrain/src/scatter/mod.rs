//! The seeded placement of trees, bushes, rocks and tufts.
//!
//! Erased spots depend on these positions to the millimetre. A golden hash pins them, and any other
//! output needs a new `generator`.

mod erased;
mod planting;
mod seeds;
mod sow;

use std::sync::Arc;

pub use erased::{Erased, SpotKey, key_of};
pub use planting::{Kind, Planting, unless_own_kind};
use spawnite_protocol::{
    map_file::Family,
    surface::{Instance, ScatterKind},
};

use crate::{
    Map, Millimetres,
    derived::{Memo, Reading},
    geometry::Position,
    grid::{GridSpec, TileIndex},
    map::Channel,
    surface::{Sites, Surface, water_reach},
};

/// Scatter thins over this many millimetres toward the water.
const SHORE: f64 = 4000.0;
/// Enough for the largest map at 1 m cells. Coarser cells hold up to sixteen times the instances.
const BYTES_KEPT: usize = 512 << 20;

/// One instance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plant {
    /// Whole millimetres.
    pub position: Position,
    pub height: i32,
    /// Degrees.
    pub yaw: u16,
    /// Thousandths.
    pub scale: u32,
    /// An index into the planting's kinds.
    pub kind: u8,
}

impl Plant {
    fn key(&self) -> erased::SpotKey {
        erased::key_of(self.position)
    }
}

/// A tile's instances by family, each in the order of their spots.
pub type Plants = [Vec<Plant>; 4];

/// A map's planting with its result. Snapshots share one while the planting and the surface hold.
pub struct Scatter {
    pub planting: Planting,
    memo: Memo<Plants>,
}

impl Scatter {
    pub fn new(planting: Planting, surface: &Surface, spec: GridSpec) -> Self {
        let reach = water_reach(planting.masks()).unwrap_or(0.0).max(SHORE);
        let mut reading = Reading {
            halo: Sites::halo(Some(reach), &spec.cells()),
            cells: [&Family::ALL.map(Channel::Scatter)[..], &[Channel::Holes]].concat(),
            sea: true,
        };
        if planting.reads_materials() {
            reading.halo = reading.halo.max(surface.halo());
            reading.cells.extend(Channel::PAINT);
        }
        let bytes_of = |plants: &Plants| plants.iter().map(|family| size_of_val(&family[..])).sum();
        Self { planting, memo: Memo::within(BYTES_KEPT, bytes_of, reading, spec.points().side) }
    }

    pub fn halo(&self) -> usize {
        self.memo.reading().halo
    }
}

impl Map {
    /// What the placement puts on a tile of cells, erased or not.
    pub(crate) fn sown(&self, index: TileIndex) -> Arc<Plants> {
        self.plan.scatter.memo.get(self, index, || sow::sow(self, index))
    }

    /// What stands on a tile of cells.
    pub(crate) fn standing(&self, index: TileIndex, families: &[Family]) -> Vec<Plant> {
        let sown = self.sown(index);
        let of_family = |&family: &Family| {
            sown[family as usize].iter().filter(move |plant| !self.plan.erased.holds(family, plant))
        };
        families.iter().flat_map(of_family).copied().collect()
    }

    pub(crate) fn scatter_kinds(&self) -> Vec<ScatterKind> {
        let told = |kind: &Kind| ScatterKind {
            name: kind.name.clone(),
            family: kind.family,
            model: kind.model.clone(),
        };
        self.plan.scatter.planting.kinds.iter().map(told).collect()
    }

    pub(crate) fn instance(&self, plant: &Plant) -> Instance {
        let kind = &self.plan.scatter.planting.kinds[usize::from(plant.kind)];
        Instance {
            family: kind.family,
            kind: kind.name.clone(),
            spot: plant.position.spot(),
            y: Millimetres(plant.height).metres(),
            yaw: f64::from(plant.yaw),
            scale: f64::from(plant.scale) / 1000.0,
        }
    }
}
