//! What a glTF of a map will hold, worked out before any of it is made.

use rayon::prelude::*;
use spawnite_protocol::{
    NoticeCode, Problem,
    exchange::{ExportOptions, Sidecar},
    limits,
    map_file::Family,
    wording::{count, list, quoted},
};

use super::paints::{OwnImages, PublicFiles};
use crate::{Map, grid::TileIndex, progress::Steps};

/// In all of the ground's textures, unless more are asked for: 6 along a cell of a 1 km map.
const USUAL_TEXELS: usize = 6144 * 6144;

/// The ground's texels along a cell.
pub fn texels(map: &Map, options: &ExportOptions) -> Result<usize, Problem> {
    let within = |all: usize| (all / map.grid_spec().cell_count().area()).isqrt();
    let (texels, most) =
        (options.texels.unwrap_or(within(USUAL_TEXELS).clamp(2, 16)), within(limits::GLTF_TEXELS));
    if !(1..=most).contains(&texels) {
        return Err(Problem::limit(format!(
            "the ground's textures would be over their limit of {} texels: set texels to {most} or less",
            limits::GLTF_TEXELS
        )));
    }
    Ok(texels)
}

/// For each kind, given how many of each stand, whether it is written with EXT_mesh_gpu_instancing.
/// Where there are too many for nodes, the rarest kinds get them.
pub fn instanced(counts: &[usize], options: &ExportOptions) -> Vec<bool> {
    let mut rarest_first = Vec::from_iter(0..counts.len());
    rarest_first.sort_by_key(|&kind| counts[kind]);
    let (mut instanced, mut nodes) = (vec![true; counts.len()], 0);
    for kind in rarest_first {
        nodes += counts[kind];
        instanced[kind] = options.instanced == Some(true) || nodes > limits::GLTF_NODES;
    }
    instanced
}

pub fn describe(
    map: &Map,
    options: &ExportOptions,
    files: PublicFiles,
    sidecar: &mut Sidecar,
) -> Result<(), Problem> {
    let (texels, counts) = (texels(map, options)?, counts(map));
    sidecar.text = format!(
        "the level as binary glTF: the ground in {} at {} to a cell's side, its water and bridges, {} of scatter and {}",
        count(map.grid_spec().cells().whole().tiles().count(), "chunk"),
        count(texels, "texel"),
        count(counts.iter().sum(), "instance"),
        count(map.standing_props().len(), "prop"),
    );
    let kinds = map.evaluator.scatter.planting.kinds.iter().zip(instanced(&counts, options));
    let names: Vec<_> = kinds.filter(|(_, is_instanced)| *is_instanced).map(|(kind, _)| &kind.name).collect();
    if options.instanced != Some(true) && !names.is_empty() {
        let message = format!(
            "only {} instances can be nodes, so {} will use EXT_mesh_gpu_instancing, which Godot ignores: thin the scatter, or use the add-on in Godot",
            limits::GLTF_NODES,
            list(&names, "and"),
        );
        sidecar.warnings.push(NoticeCode::EngineLimit.notice(message).names(names));
    }
    for model in map.models_in_use() {
        let unknown = || map.library().check_model(&model).err().map(|problem| problem.detail);
        let problem = map.library().model_problem(&model).or_else(unknown);
        sidecar.warnings.extend(problem.map(|it| NoticeCode::BrokenModel.notice(it).names([&model])));
    }
    for path in OwnImages::read(map, files).unreadable() {
        let message = format!(
            "the texture {} is missing or cannot be read, so it is left out: put an image at that path in public",
            quoted(path)
        );
        sidecar.warnings.push(NoticeCode::MissingTexture.notice(message).names([path]));
    }
    Ok(())
}

/// How many of each kind stand.
fn counts(map: &Map) -> Vec<usize> {
    let tiles: Vec<TileIndex> = map.grid_spec().cells().whole().tiles().collect();
    let (steps, kinds) = (Steps::new(tiles.len()), map.evaluator.scatter.planting.kinds.len());
    let of_tile = |index: TileIndex| {
        steps.advance();
        let mut counts = vec![0; kinds];
        map.standing(index, &Family::ALL).iter().for_each(|plant| counts[usize::from(plant.kind)] += 1);
        counts
    };
    let tiles: Vec<Vec<usize>> = tiles.into_par_iter().map(of_tile).collect();
    (0..kinds).map(|kind| tiles.iter().map(|counts| counts[kind]).sum()).collect()
}
