//! Walking on, under and through props, by their triangles.
//!
//! Props that are near one another are surveyed together: `columns` finds every place to stand, finer than the
//! map's cells, `reached` floods those from the ground, and `floors` gives each cell one of them. Lengths are in
//! millimetres.

mod columns;
mod floors;
mod raster;
mod reached;

use std::{collections::HashMap, sync::OnceLock};

use columns::Columns;
pub use floors::{CellFloor, Floors};
use reached::Reached;

use super::{STEP, Walker};
use crate::{
    Map,
    grid::{Rect, TileIndex},
    prop_mesh::PropMesh,
};

/// Which of two floors over one cell a character is taken to be on.
#[derive(Clone, Copy, PartialEq)]
pub enum Level {
    Upper,
    Lower,
}

/// Props whose cells, with a ring of one more round each, overlap.
pub struct Cluster {
    /// Each with those cells.
    pub props: Vec<(PropMesh, Rect)>,
    pub cells: Rect,
    /// None where they count as their boxes.
    floors: OnceLock<Option<Floors>>,
}

impl Cluster {
    pub fn all_of(props: Vec<PropMesh>, map: &Map) -> Vec<Self> {
        let lattice = map.grid_spec().cells();
        let cells_of = |prop: &PropMesh| lattice.within(prop.extent.grown(1.5 * lattice.step));
        let props: Vec<(PropMesh, Rect)> = props
            .into_iter()
            .map(|it| (cells_of(&it), it))
            .filter(|it| !it.0.is_empty())
            .map(|(cells, it)| (it, cells))
            .collect();

        // Each names an earlier prop of its cluster, or itself.
        let mut leaders: Vec<usize> = (0..props.len()).collect();
        let leader = |leaders: &mut [usize], mut prop: usize| {
            while leaders[prop] != prop {
                (leaders[prop], prop) = (leaders[leaders[prop]], leaders[prop]);
            }
            prop
        };
        let mut by_tile = HashMap::<TileIndex, Vec<usize>>::new();
        for (prop, (_, cells)) in props.iter().enumerate() {
            for tile in cells.tiles() {
                let earlier = by_tile.entry(tile).or_default();
                for &other in earlier.iter().filter(|&&it| !props[it].1.intersection(*cells).is_empty()) {
                    let (one, other) = (leader(&mut leaders, prop), leader(&mut leaders, other));
                    leaders[one.max(other)] = one.min(other);
                }
                earlier.push(prop);
            }
        }
        let (mut clusters, mut numbers) = (Vec::<Self>::new(), HashMap::new());
        for (prop, (mesh, cells)) in props.into_iter().enumerate() {
            let number = *numbers.entry(leader(&mut leaders, prop)).or_insert(clusters.len());
            if number == clusters.len() {
                clusters.push(Self { props: Vec::new(), cells, floors: OnceLock::new() });
            }
            clusters[number].cells = clusters[number].cells.union(cells);
            clusters[number].props.push((mesh, cells));
        }
        clusters
    }

    pub fn floors(&self, map: &Map, walker: Walker, level: Level) -> Option<&Floors> {
        // Not worked out inside the lock: reading heights may run this thread's other jobs, which may ask too.
        if self.floors.get().is_none() {
            let _ = self.floors.set(self.survey(map, walker, level));
        }
        self.floors.get()?.as_ref()
    }

    /// Whether it has been surveyed, and has a cell with one floor over another.
    pub fn has_levels(&self) -> bool {
        self.floors.get().is_some_and(|it| it.as_ref().is_some_and(|floors| floors.has_levels))
    }

    fn survey(&self, map: &Map, walker: Walker, level: Level) -> Option<Floors> {
        let is_out_of_reach = |(prop, cells): &(PropMesh, Rect)| {
            let corners = Rect { right: cells.right + 1, bottom: cells.bottom + 1, ..*cells };
            prop.is_a_block && map.heights(corners).into_iter().all(|it| prop.top > f64::from(it) + STEP)
        };
        if !Columns::would_fit(&self.props, map) || self.props.iter().all(is_out_of_reach) {
            return None;
        }
        // Most props have nothing to climb, and most of their triangles are overhead.
        let mut columns = Columns::of_ground(&self.props, map, walker);
        columns.add_props(&self.props, map, false)?;
        let mut reached = Reached::flood(&columns, false);
        if reached.needs_upper_parts() {
            columns.add_props(&self.props, map, true)?;
            reached = Reached::flood(&columns, true);
        }
        Some(Floors::choose(&reached, level))
    }
}
