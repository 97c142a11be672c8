//! The grids merge sample by sample, into ours' grids and ours' palette.

use std::collections::BTreeSet;

use spawnite_protocol::wording::count;

use super::{
    Conflict, ConflictKind, Remarks, Side, Sides,
    aspect::{Aspect, Samples},
    words,
};
use crate::{
    Map,
    document::{Channel, Grids},
    grid::{Grid, Lattice, Marks},
};

/// The merged grids, and the palette that they index. The three maps' blocks are on one grid.
pub fn merge(maps: Sides<&Map>, keep: Side, remarks: &mut Remarks) -> (Grids, Vec<String>) {
    let mut palette = maps.ours.document.terrain.palette.to_vec();
    let mut names = palette.clone();
    let samples = maps.map(|map| Samples::of(map, &mut names));
    let mut grids = maps.ours.grids.clone();
    let mut incoming = Vec::new();
    for aspect in Aspect::all(&[maps.ours, maps.theirs, maps.ancestor]) {
        let lattice = aspect.lattice(maps.ours.document.block_spec);
        let changed = |side: &Samples| samples.ancestor.differences(side, aspect.channel);
        let apart = samples.ours.differences(&samples.theirs, aspect.channel);
        let (by_ours, by_theirs_alone) = apart.split(&changed(&samples.ours), lattice.size);
        let (by_both, _) = by_ours.split(&changed(&samples.theirs), lattice.size);
        remarks.conflicts.extend(conflicts(&aspect, lattice, &by_both));

        let mut taken = vec![(&samples.theirs, by_theirs_alone)];
        taken.extend((keep != Side::Ours).then(|| (samples.as_ref().take(keep), by_both)));
        taken.retain(|(_, marks)| !marks.is_empty());
        for channel in aspect.channel.with_followers().into_iter().filter(|_| !taken.is_empty()) {
            let blank = Grid::new(lattice.size);
            let grid = grids.entry(channel).or_insert_with(|| blank.clone());
            for (source, marks) in &taken {
                // Slots are written once it is known which of ours' have come free.
                if channel.is_indexed() {
                    grid.copy_from(&blank, marks);
                    incoming.push((channel, source.grid(channel), marks.clone()));
                } else {
                    grid.copy_from(&source.grid(channel), marks);
                }
                grid.prune(marks);
            }
        }
    }
    let rest = maps.ours.with_grids(grids.clone());
    write_slots(&rest, &incoming, &names, &mut grids, &mut palette);
    grids.retain(|_, grid| !grid.tiles.is_empty());
    (grids, palette)
}

/// Gives each incoming material its own slot, else one that no cell of `rest` uses, else a new one.
fn write_slots(
    rest: &Map,
    taken: &[(Channel, Grid, Marks)],
    names: &[String],
    grids: &mut Grids,
    palette: &mut Vec<String>,
) {
    let each_sample = |visit: &mut dyn FnMut(Channel, (usize, usize), usize)| {
        for (channel, source, marks) in taken {
            for (column, row) in marks.samples() {
                source
                    .get(column, row)
                    .into_iter()
                    .for_each(|name| visit(*channel, (column, row), name as usize));
            }
        }
    };
    let mut incoming = BTreeSet::new();
    each_sample(&mut |_, _, name| _ = incoming.insert(name));

    // `names` begins with ours' palette, so a name that ours has is numbered by its slot.
    let (mut slots, known): (Vec<usize>, _) = ((0..names.len()).collect(), palette.len());
    let mut free = (0..known).filter(|slot| !rest.slot_use.is_used(*slot) && !incoming.contains(slot));
    for &name in incoming.range(known..) {
        slots[name] = free.next().unwrap_or(palette.len());
        palette.resize(palette.len().max(slots[name] + 1), String::new());
        palette[slots[name]].clone_from(&names[name]);
    }
    each_sample(&mut |channel, (column, row), name| {
        grids.entry(channel).and_modify(|grid| grid.set(column, row, Some(slots[name] as i32)));
    });
}

fn conflicts(aspect: &Aspect, lattice: Lattice, marks: &Marks) -> Vec<Conflict> {
    let (areas, others) = words::largest(marks, aspect.sample_noun());
    let listed = areas.iter().map(|area| {
        (format!("{} {}", count(area.count, aspect.sample_noun()), words::place(lattice, area)), area.bounds)
    });
    let conflict = |(samples, bounds)| {
        let extent = lattice.extent_of(bounds);
        let text = format!("both sides changed the {} of {samples}{}", aspect.name(), aspect.on_layer);
        Conflict {
            bounds: Some([extent.min.spot(), extent.max.spot()]),
            ..Conflict::new(ConflictKind::Area, text)
        }
    };
    listed.chain(others.map(|others| (others, marks.bounds()))).map(conflict).collect()
}
