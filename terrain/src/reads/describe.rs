use spawnite_protocol::{
    Notice,
    drafts::Draft,
    reads::{Description, GroupSummary, SeaReport},
    surface::Source,
    wording::{count, escaped, list, name_of, number},
};

use super::{Survey, layers::upper_layers};
use crate::{Map, document::Group, surface::Biome};

/// An agent pays for every word, so the text stays under this many bytes however much was edited.
const MOST_TEXT: usize = 2950;
/// No line of names, and no warning, takes more than this.
const MOST_LINE: usize = 300;

/// A map in brief.
pub fn describe(
    map: &Map,
    Source { map: name, revision, mut warnings }: Source,
    drafts: Vec<Draft>,
) -> Description {
    let (spec, fields, survey, sea) = (map.grid_spec(), &map.document, Survey::of(map), sea(map));
    let obstacle =
        map.obstacle().map(Notice::of_obstacle).filter(|new| warnings.iter().all(|it| it.code != new.code));
    warnings.extend(obstacle);
    let mut description = Description {
        map: name,
        revision,
        size: spec.size(),
        center: spec.center(),
        cell: spec.cell(),
        sea: sea.level,
        sea_is_default: sea.is_default,
        lowest: survey.lowest.metres(),
        highest: survey.highest.metres(),
        water: survey.water,
        materials: survey.materials.clone(),
        cover: survey.cover,
        scatter: survey.scatter.clone(),
        regions: fields.regions.keys().map(String::from).collect(),
        paths: fields.paths.keys().map(String::from).collect(),
        masks: map.grids.named(Group::Masks).map(|(name, _)| name.into()).collect(),
        biomes: Biome::names(fields).map(String::from).collect(),
        waters: super::waters::summaries(map),
        features: map.evaluator.features.all.iter().map(|layout| layout.name.clone()).collect(),
        props: fields.props.len(),
        groups: (fields.group_sizes().into_iter())
            .map(|(name, members)| GroupSummary {
                name: name.into(),
                members,
                hidden: fields.groups.get(name).is_some_and(|it| it.hidden),
            })
            .collect(),
        properties: fields.properties.as_deref().cloned(),
        estimated: survey.is_estimated,
        edited_points: survey.edited_points,
        painted_cells: survey.painted_cells,
        hole_cells: survey.hole_cells,
        layers: upper_layers(map),
        areas: survey.areas.clone(),
        drafts,
        warnings,
        text: String::new(),
    };
    description.text = to_text(map, &description, &sea.text);
    description
}

/// The sea's height, the share of the map under it and the length of its shore.
pub fn sea(map: &Map) -> SeaReport {
    let (level, water, is_default) = (map.sea(), Survey::of(map).water, map.document.sea.is_none());
    let height = if is_default {
        format!("its default of {level}, {} below the base's lowest point", map.sea_margin())
    } else {
        level.to_string()
    };
    let extent = match water.share {
        0.0 => "no ground is under it".into(),
        share => format!(
            "{} of the map is under it, with {} m of shoreline",
            percent(share),
            water.shoreline.round()
        ),
    };
    let estimated = Survey::of(map).is_estimated;
    let text =
        format!("The sea is at {height}: {}{extent}.", if estimated { "by an estimate, " } else { "" });
    SeaReport { level: level.metres(), is_default, water, estimated, text }
}

fn to_text(map: &Map, it: &Description, sea: &str) -> String {
    let (survey, spec) = (Survey::of(map), map.grid_spec());
    let materials: Vec<String> =
        it.materials.iter().map(|(name, share)| format!("{name} {}", percent(*share))).collect();
    let scatter: Vec<String> =
        it.scatter.iter().map(|(family, standing)| format!("{} {standing}", family.name())).collect();
    let mut lines = vec![
        format!(
            "{}, revision {}: a {spec}, {}.",
            it.map,
            it.revision,
            spec.describe_span("", ["x (east)", "z (south)"])
        ),
        match survey.lowest == survey.highest {
            true => format!("The ground is level at {}.", survey.lowest),
            false => format!("The ground runs from {} to {}.", survey.lowest, survey.highest),
        },
        sea.into(),
        format!("Materials: {}.", if materials.is_empty() { "none".into() } else { materials.join(", ") }),
        match it.cover.share {
            0.0 => "No grass grows.".into(),
            share => format!(
                "Grass grows on {} of the map, {} thick on average.",
                percent(share),
                number(it.cover.density)
            ),
        },
        format!("Scatter: {}.", scatter.join(", ")),
    ];
    lines.extend(
        it.estimated.then(|| {
            "Those figures are estimated from a sample of the cells, since the map is large.".into()
        }),
    );
    lines.extend((it.hole_cells > 0).then(|| format!("Holes: {}.", count(it.hole_cells, "cell"))));
    let layers: Vec<&str> = it.layers.iter().map(|layer| &*layer.text).collect();
    lines.extend(
        (!layers.is_empty()).then(|| format!("Layers, upward from the bottom one: {}.", layers.join(", "))),
    );
    let waters: Vec<String> =
        it.waters.iter().map(|water| format!("{}, {}", water.name, water.text)).collect();
    lines.extend((!waters.is_empty()).then(|| format!("Waters: {}.", waters.join("; "))));
    let features: Vec<String> = (map.evaluator.features.all.iter())
        .map(|layout| format!("{} ({})", layout.name, name_of(&layout.entry.tool)))
        .collect();
    let groups: Vec<String> = it
        .groups
        .iter()
        .map(|it| format!("{} ({}{})", it.name, it.members, if it.hidden { ", hidden" } else { "" }))
        .collect();
    lines.extend(it.properties.as_ref().map(|own| format!("Properties: {}", serde_json::json!(own))));
    for (noun, names) in [
        ("group", &groups),
        ("feature", &features),
        ("region", &it.regions),
        ("path", &it.paths),
        ("mask", &it.masks),
        ("biome", &map.evaluator.surface.rules.zones.iter().filter_map(|zone| zone.biome.clone()).collect()),
        ("prop", &map.document.props.keys().map(String::from).collect()),
    ] {
        lines.extend(
            (!names.is_empty()).then(|| format!("{}: {}.", count(names.len(), noun), list(names, "and"))),
        );
    }
    let unsaved = it.drafts.iter().filter_map(|draft| {
        Some(format!("{} holds {} (draft {})", draft.actor, draft.unsaved.as_ref()?.text, draft.name))
    });
    lines.extend((!it.drafts.is_empty()).then(|| {
        format!(
            "Unsaved work, which an edit there would conflict with: {}.",
            unsaved.collect::<Vec<_>>().join("; ")
        )
    }));
    lines.splice(1..1, it.warnings.iter().take(2).map(|warning| format!("Warning: {warning}")));
    let mut text = lines.iter().map(|line| shortened(escaped(line))).collect::<Vec<_>>().join("\n");

    if survey.area_count == 0 {
        return text
            + if map.grid_mismatch().is_none() {
                if it.features.is_empty() { "\nNothing is edited." } else { "\nNothing else is edited." }
            } else {
                "\nAll this leaves the edits out, until they are resampled."
            };
    }
    text += &format!("\nEdited, in {}:", count(survey.area_count, "area"));
    let mut listed = 0;
    for area in &it.areas {
        if text.len() + area.text.len() + 3 > MOST_TEXT {
            break;
        }
        (text, listed) = (format!("{text}\n- {}", area.text), listed + 1);
    }
    if listed < survey.area_count {
        format!("{text}\n- and {} smaller", survey.area_count - listed)
    } else {
        text
    }
}

fn shortened(line: String) -> String {
    if line.len() <= MOST_LINE {
        line
    } else {
        format!("{}…", &line[..line.floor_char_boundary(MOST_LINE - 3)])
    }
}

fn percent(share: f64) -> String {
    match share * 100.0 {
        percent if percent < 0.1 => "under 0.1%".into(),
        percent if !(10.0..=99.0).contains(&percent) => format!("{}%", (percent * 10.0).round() / 10.0),
        percent => format!("{}%", percent.round()),
    }
}
