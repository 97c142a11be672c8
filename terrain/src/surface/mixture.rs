//! The shares of a cell that rules give to materials, and the two of them that it can show.

use super::Shown;
use crate::materials::MaterialId;

#[derive(Default)]
pub struct Mixture {
    /// They add up to 1.
    pub materials: Shares,
    /// In hundredths.
    pub overlays: Shares,
}

#[derive(Default)]
pub struct Shares(Vec<(MaterialId, f64)>);

impl Shares {
    #[inline]
    pub fn add(&mut self, material: MaterialId, share: f64) {
        match self.0.iter_mut().find(|(own, _)| *own == material) {
            Some((_, sum)) => *sum += share,
            None => self.0.push((material, share)),
        }
    }

    /// The three largest, which empties it. Where there are fewer, the rest are `filler` with no share.
    #[inline]
    fn take_largest(&mut self, filler: MaterialId) -> [(MaterialId, f64); 3] {
        let mut largest = [(filler, 0.0); 3];
        for mut entry in self.0.drain(..) {
            for held in &mut largest {
                if entry.1 > held.1 {
                    std::mem::swap(held, &mut entry);
                }
            }
        }
        largest
    }
}

impl Mixture {
    /// Where a third material would take the place of the second, both first fade out, so that no seam shows.
    #[inline]
    pub fn take(&mut self) -> Shown {
        let [(first, most), (second, next), (_, third)] = self.materials.take_largest(MaterialId(0));
        let [(overlay, laid), (_, rival), _] = self.overlays.take_largest(first);
        let blend = if next > third { 100.0 * (next - third) / (most + next - 2.0 * third) } else { 0.0 };
        // An overlay gives way where two materials meet.
        let laid = (laid - rival) * (1.0 - blend / 50.0);
        let (other, hundredths) = if blend > 0.0 && overlay == second {
            (second, blend + laid * (1.0 - blend / 100.0))
        } else if laid > blend {
            (overlay, laid - blend)
        } else {
            (second, blend - laid)
        };
        Shown::mixed(first, other, (hundredths + 0.5) as u8)
    }
}
