//! What is wrong with a map, and the edit that mends each thing.

mod fixes;
mod keys;
mod models;
mod moved_base;
mod objects;
mod paths;
mod props;
mod regions;
mod roads;
mod walls;
mod water;

use fixes::{MAX_LISTED, few, first_that_works};
use serde_json::json;
use spawnite_protocol::{
    edit::EditRequest,
    json::Object,
    map_file::Family,
    reads::{Finding, one_request},
    wording::{count, list},
};
use walls::describe_walls;

use super::{ground::unbuildable, survey::areas::areas};
use crate::{Engine, Map, MapFile, progress::Steps, requirements, walking::trial};

/// GitHub refuses a file of 100 MiB.
const BYTES_WORTH_A_WARNING: usize = 80 << 20;

/// All that is wrong with a map that loads.
pub fn check(file: &MapFile) -> Vec<Finding> {
    let map = file.map();
    let mut findings: Vec<Finding> =
        obstacle(map).into_iter().chain(map.too_many_materials().map(Finding::from)).collect();
    findings.extend(few(props::unknown_names(map)));
    findings.extend(
        [few(objects::lines(map)), few(objects::properties(map)), few(objects::ignored(map))].concat(),
    );
    findings.extend(models::broken(map));
    let of_the_ground: [fn(&Map) -> Vec<Finding>; 9] = [
        requirements::findings,
        |map| Family::ALL.into_iter().filter_map(|family| stale_spots(map, family)).collect(),
        |map| few(water::under_water(map)),
        |map| few(water::spoilt(map)),
        |map| few(paths::steep(map)),
        |map| few(roads::too_steep(map)),
        regions::cut_off,
        |map| few(props::misplaced(map)),
        // Over a base that moved, the walls are not yet anyone's.
        |map| if map.obstacle().is_none() { walls::findings(map) } else { Vec::new() },
    ];
    if map.grid_mismatch().is_none() {
        let steps = Steps::filling(0.5, of_the_ground.len());
        findings.extend(of_the_ground.iter().inspect(|_| steps.advance()).flat_map(|check| check(map)));
    }
    findings.extend(few(keys::misspelt_in(map)));
    findings.extend(keys::ignored_in(map));
    findings.extend(keys::missing_in(map));
    findings.extend(map.evaluator.library.findings.clone());
    findings.extend(unbuildable(map).map(Finding::from));
    findings.extend(of_the_text(file));
    findings.extend(on_another_base(file));
    if requirements::has_any(map) {
        findings.iter_mut().for_each(|it| drop(it.fix.take_if(|fix| breaks_a_requirement(map, fix))));
    }
    findings
}

fn breaks_a_requirement(map: &Map, fix: &Object) -> bool {
    let after = EditRequest::read(fix.clone()).and_then(|it| crate::run(map, &it.edits, Engine::default()));
    after.is_ok_and(|after| !requirements::broken(after.change.after(), &[map]).1.is_empty())
}

fn obstacle(map: &Map) -> Option<Finding> {
    let mut finding = Finding::from(map.obstacle()?);
    let is_on_another_grid = map.grid_mismatch().is_some();
    let edits = vec![json!({ "tool": if is_on_another_grid { "resample" } else { "keep-heights" } })];
    let settled = trial(map, &edits);
    finding.fix = settled.is_some().then(|| one_request(edits));
    let Some(moved) = map.moved_points().filter(|_| !is_on_another_grid) else {
        finding.detail.extend(settled.is_none().then_some(". Resampling would lose some of the work"));
        return Some(finding);
    };
    finding
        .detail
        .extend(moved_base::causes(map, moved).map(|causes| format!(". It moved because {causes}")));
    if let (moved, total @ 2..) = areas(moved, MAX_LISTED) {
        let centre = |bounds| map.grid_spec().points().extent_of(bounds).centre().spot();
        let mut areas: Vec<String> = moved
            .iter()
            .map(|area| format!("{} near {}", count(area.count, "point"), centre(area.bounds)))
            .collect();
        areas.extend((total > moved.len()).then(|| format!("{} smaller", total - moved.len())));
        finding.detail += &format!(". The areas are {}", list(&areas, "and"));
    }
    finding.detail.extend(
        settled
            .and_then(|it| describe_walls(&it))
            .map(|walls| format!(". Keeping the heights leaves {walls}")),
    );
    Some(finding)
}

fn stale_spots(map: &Map, family: Family) -> Option<Finding> {
    let (all, live, name) = (map.erased_spots(family).len(), map.live_spots(family).len(), family.name());
    let spots = count(all - live, &format!("erased {name} spot"));
    let (detail, fix) = match live {
        _ if live == all => return None,
        // They mean something again if the seed is put back, so no fix drops them.
        0 => {
            let detail = format!(
                "no instance stands at the {spots}: the seed or the scatter has changed, or they are another engine's. \
                 They are kept until the {name} scatter is cleared on the whole map, which clears its multipliers too"
            );
            (detail, None)
        }
        _ => {
            let stale = map.erased_spots(family).iter().filter(|&&spot| !map.is_live(family, spot.into()));
            let clearing = |at| {
                vec![json!({ "tool": "scatter", "at": at, "radius": 0.001, "family": name, "clear": true })]
            };
            let is_mended = |after: &Map| after.live_spots(family).len() == after.erased_spots(family).len();
            (
                format!(
                    "no instance stands at {spots} of {all} any more: the next write to the terrain drops them"
                ),
                first_that_works(map, stale.take(3).map(clearing), is_mended).map(one_request),
            )
        }
    };
    Some(Finding { fix, ..Finding::warning("stale-spots", detail) })
}

/// Git merges a file at a time, so it cannot see that one side moved the base under a region that the other edited.
fn on_another_base(file: &MapFile) -> Option<Finding> {
    let (map, spec) = (file.map(), file.map().grid_spec());
    let moved = file.regions().filter(|_| map.obstacle().is_none())?.on_another_base(map);
    let mut places = Vec::from_iter(
        moved.iter().take(MAX_LISTED).map(|id| format!("{} (from {})", id.name(), id.corner(spec).spot())),
    );
    places.extend((moved.len() > MAX_LISTED).then(|| format!("{} more", moved.len() - MAX_LISTED)));
    let detail = format!(
        "the heights in {} were made on another base, as when one branch reshaped the land and another sculpted it. \
         They now ride on the new ground: look at it. The next edit there ends this warning",
        list(&places, "and")
    );
    (!moved.is_empty()).then(|| Finding::warning("region-base-moved", detail))
}

fn of_the_text(file: &MapFile) -> Vec<Finding> {
    let mut findings = Vec::new();
    let (comments, trailing_commas) = file.liberties();
    for (_, what) in
        [(comments, "comments"), (trailing_commas, "trailing commas")].iter().filter(|(has, _)| *has)
    {
        let detail = format!(
            "the file has {what}, which are kept, but a game's bundler will not take them: remove them"
        );
        findings.push(Finding::warning("not-strict-json", detail));
    }
    if file.byte_count() >= BYTES_WORTH_A_WARNING {
        let detail = format!(
            "the file is {} MiB, and GitHub refuses one over 100 MiB: move its grids to region files, \
             or keep it in Git LFS with `git lfs track`, where it still merges",
            file.byte_count() >> 20
        );
        findings.push(Finding::warning("large-file", detail));
    }
    findings
}
