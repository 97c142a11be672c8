use spawnite_protocol::{
    conform::stray_keys,
    json::subject,
    reads::Finding,
    wording::{count, list, near_miss, quoted},
};

use super::areas::areas;
use crate::{Map, MapFile, map::SCHEMA};

/// GitHub refuses a file of 100 MiB.
const BYTES_WORTH_A_WARNING: usize = 80 << 20;
/// Keys of the format that change the ground, and that this version keeps but does not act on.
const NOT_BUILT: [&str; 5] = ["/landscape", "/heightmap", "/waters", "/terrain/layers", "/terrain/holes"];

/// All that is wrong with a map that loads, errors first.
pub fn check(file: &MapFile) -> Vec<Finding> {
    let mut findings: Vec<Finding> = obstacle(file.map()).into_iter().collect();
    findings.extend(misspelt_keys(file.map()));
    findings.extend(NOT_BUILT.iter().filter(|key| file.map().fields().pointer(key).is_some()).map(|key| {
        let key = key[1..].replace('/', ".");
        Finding::warning(
            "unsupported-key",
            format!("{key} is kept, but this version shapes the ground without it"),
        )
    }));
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
            "the file is {} MiB, and GitHub refuses one over 100 MiB: use a larger cell, reset unused ground, or keep it in Git LFS",
            file.byte_count() >> 20
        );
        findings.push(Finding::warning("large-file", detail));
    }
    findings
}

fn obstacle(map: &Map) -> Option<Finding> {
    let mut finding = Finding::from(map.obstacle()?);
    let moved = map.moved_points().map(areas).unwrap_or_default();
    if moved.len() > 1 {
        let centre = |bounds| map.frame().points().extent_of(bounds).centre().spot();
        let told: Vec<String> = moved
            .iter()
            .map(|area| format!("{} near {}", count(area.count, "point"), centre(area.bounds)))
            .collect();
        finding.detail += &format!(". The areas are {}", list(&told, "and"));
    }
    Some(finding)
}

fn misspelt_keys(map: &Map) -> impl Iterator<Item = Finding> {
    let strays = stray_keys(map.fields(), &SCHEMA).into_iter();
    // The copy of the base repeats the map's own mistakes.
    strays.filter(|stray| !stray.owner.starts_with(&["terrain".into(), "base".into()])).filter_map(|stray| {
        let meant = near_miss(&stray.key, &stray.known)?;
        let place =
            if stray.owner.is_empty() { String::new() } else { format!(" in {}", subject(&stray.owner)) };
        let detail = format!(
            "the key {}{place} is unknown and does nothing: did you mean {}?",
            quoted(&stray.key),
            quoted(meant)
        );
        Some(Finding::warning("unknown-key", detail))
    })
}
