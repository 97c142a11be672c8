//! Where a kind's instances could stand, from the seed alone.
//!
//! Each kind has two grids of slots, with one seed anywhere in each slot. A seed that lands too close
//! to one of higher rank gives way, which leaves neither rows nor overlaps. Both grids take part in
//! that whether or not the second is drawn, so a multiplier never moves what already stands.

use spawnite_protocol::map_file::Family;
use xxhash_rust::xxh3::xxh3_64;

use crate::{
    geometry::{Extent, Position},
    noise::hash,
};

/// Cells up to this many millimetres get the usual spacing. On coarser maps it grows with the cell,
/// which keeps the instances of a tile in bounds.
const COARSEST_PLAIN_CELL: f64 = 4000.0;

/// A family's slot and the least gap between its instances, in millimetres.
fn spacing(family: Family) -> (f64, f64) {
    match family {
        Family::Tree => (6000.0, 2000.0),
        Family::Bush => (6000.0, 1600.0),
        Family::Rock => (11_000.0, 2200.0),
        Family::Tuft => (2000.0, 0.0),
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Seed {
    /// Whole millimetres.
    pub position: Position,
    /// Its rank, and the key of everything else that is random about it.
    pub bits: u64,
}

/// One grid of one kind.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SeedGrid {
    key: u64,
    pub slot: f64,
    pub gap: f64,
}

impl SeedGrid {
    /// A kind's first and second grid at its family's spacing. `cell` is the map's, in millimetres.
    pub fn pair(seed: i64, seed_offset: i64, kind: &str, family: Family, cell: f64) -> [Self; 2] {
        let ((slot, gap), scale) = (spacing(family), (cell / COARSEST_PLAIN_CELL).max(1.0));
        let key = hash(xxh3_64(kind.as_bytes()), seed, seed_offset);
        [1, 2].map(|number| Self { key: hash(key, number, 0), slot: slot * scale, gap: gap * scale })
    }

    /// The same with slots of another size. The gap keeps its proportion.
    pub fn spaced(self, slot: f64) -> Self {
        if slot == self.slot { self } else { Self { slot, gap: self.gap * slot / self.slot, ..self } }
    }

    /// The seeds of every slot that an extent touches.
    pub fn around(self, extent: Extent) -> impl Iterator<Item = Seed> {
        let slots =
            move |from: f64, to: f64| (from / self.slot).floor() as i64..=(to / self.slot).floor() as i64;
        slots(extent.min.z, extent.max.z)
            .flat_map(move |z| slots(extent.min.x, extent.max.x).map(move |x| self.seed(x, z)))
    }

    /// The seeds that stand too close to another grid's seed, or to one of its own. Of two gaps, the smaller counts.
    pub fn crowding(self, seed: Seed, gap: f64) -> impl Iterator<Item = Seed> {
        let gap = gap.min(self.gap);
        let is_close = move |other: &Seed| *other != seed && (other.position - seed.position).length() < gap;
        self.around(Extent::at(seed.position).grown(gap)).filter(is_close)
    }

    fn seed(self, x: i64, z: i64) -> Seed {
        let bits = hash(self.key, x, z);
        let within = |slot: i64, shift: u32| {
            (slot as f64 * self.slot).ceil() + (((bits >> shift & 0xf_ffff) * self.slot as u64) >> 20) as f64
        };
        Seed { position: Position { x: within(x, 0), z: within(z, 20) }, bits }
    }
}
