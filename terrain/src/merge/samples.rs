//! The grids merge sample by sample, into ours' grids and ours' palette.

use std::collections::BTreeSet;

use spawnite_protocol::wording::count;

use super::{
    Conflict, ConflictKind, Remarks, Side, Sides,
    layer::{INDEXED, Layer, Samples, split},
    words,
};
use crate::{
    Map,
    grid::{Grid, Lattice, Marks},
    map::{Channel, Grids},
};

/// The merged grids, and the palette that they index. The three maps' blocks are on one frame.
pub fn merge(maps: Sides<&Map>, keep: Side, remarks: &mut Remarks) -> (Grids, Vec<String>) {
    let mut palette = maps.ours.plan.palette_names().to_vec();
    let mut names = palette.clone();
    let samples = maps.map(|map| Samples::of(map, &mut names));
    let mut grids = maps.ours.grids.clone();
    for layer in Layer::all() {
        let lattice = layer.lattice(maps.ours.plan.block_frame);
        let changed = |side: &Samples| samples.ancestor.differences(side, layer);
        let apart = samples.ours.differences(&samples.theirs, layer);
        let (by_ours, by_theirs_alone) = split(&apart, &changed(&samples.ours), lattice);
        let (by_both, _) = split(&by_ours, &changed(&samples.theirs), lattice);
        remarks.conflicts.extend(conflicts(layer, lattice, &by_both));

        let mut taken = vec![(&samples.theirs, by_theirs_alone)];
        taken.extend((keep != Side::Ours).then(|| (samples.as_ref().take(keep), by_both)));
        taken.retain(|(_, marks)| !marks.is_empty());
        for channel in layer.channels().into_iter().filter(|_| !taken.is_empty()) {
            let blank = Grid::new(lattice.side);
            let grid = grids.entry(channel).or_insert_with(|| blank.clone());
            for (source, marks) in &taken {
                // Slots are written once it is known which of ours' have come free.
                let source = if INDEXED.contains(&channel) { blank.clone() } else { source.grid(channel) };
                grid.copy_from(&source, marks);
                grid.prune(marks);
            }
        }
        if layer == Layer::Paint {
            let rest = maps.ours.with(maps.ours.plan.clone(), grids.clone());
            write_slots(&rest, &taken, &names, &mut grids, &mut palette);
        }
    }
    grids.retain(|_, grid| !grid.tiles.is_empty());
    (grids, palette)
}

/// Gives each incoming material its own slot, else one that no cell of `rest` uses, else a new one.
fn write_slots(
    rest: &Map,
    taken: &[(&Samples, Marks)],
    names: &[String],
    grids: &mut Grids,
    palette: &mut Vec<String>,
) {
    let each_sample = |visit: &mut dyn FnMut(Channel, (usize, usize), usize)| {
        for ((source, marks), channel) in taken.iter().flat_map(|part| INDEXED.map(|it| (part, it))) {
            let source = source.grid(channel);
            for (column, row) in marks.samples() {
                source
                    .get(column, row)
                    .into_iter()
                    .for_each(|name| visit(channel, (column, row), name as usize));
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

fn conflicts(layer: Layer, lattice: Lattice, marks: &Marks) -> Vec<Conflict> {
    let (areas, others) = words::largest(marks, layer.sample_noun());
    let told = areas.iter().map(|area| {
        (format!("{} {}", count(area.count, layer.sample_noun()), words::place(lattice, area)), area.bounds)
    });
    let conflict = |(samples, bounds)| {
        let extent = lattice.extent_of(bounds);
        let text = format!("both sides changed the {} of {samples}", layer.name());
        Conflict {
            bounds: Some([extent.min.spot(), extent.max.spot()]),
            ..Conflict::new(ConflictKind::Area, text)
        }
    };
    told.chain(others.map(|others| (others, marks.bounds()))).map(conflict).collect()
}
