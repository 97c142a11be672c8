use indexmap::IndexMap;
use spawnite_protocol::{
    Problem, Site, Spot,
    map_file::Family,
    reads::{HoldingRegion, Sample},
    wording::{escaped, number, quoted},
};

use crate::{
    Map, Point,
    base::Disc,
    document::{Channel, Group, HOLE},
    grid::TileIndex,
    sites::spot_of,
    surface::slope_squared_at,
    units::to_the_millimetre,
};

/// The ground at a spot.
pub fn query_site(map: &Map, site: &Site) -> Result<Sample, Problem> {
    query(map, spot_of(map, site)?)
}

/// The same for a spot that is no name.
pub fn query(map: &Map, at: Spot) -> Result<Sample, Problem> {
    map.grid_mismatch().map_or(Ok(()), Err)?;
    let (position, points) = (map.grid_spec().locate(at)?, map.grid_spec().points());
    let around = points.around(position);
    let base: f64 = around
        .iter()
        .map(|&((column, row), share)| map.evaluator.base.height(column, row).metres() * share)
        .sum();
    let edited = around
        .iter()
        .any(|&((column, row), share)| share > 1e-9 && map.offset(Point { column, row }).is_some());
    let (height, base) = (to_the_millimetre(map.height_at(position) / 1000.0), to_the_millimetre(base));
    let slope = libm::atan(slope_squared_at(&points, position, |position| map.height_at(position)).sqrt())
        .to_degrees();
    // The default sea takes a whole bake to find, and lies under all ground that is not dug out.
    let is_dry = map.document.sea.is_none() && height >= base - 1.0;
    let depth = if is_dry { 0.0 } else { to_the_millimetre((map.sea().metres() - height).max(0.0)) };
    let inland =
        map.water_at(position).map(|(name, level)| (name, to_the_millimetre(level / 1000.0 - height)));
    let inland = inland.filter(|(_, over)| *over > depth);

    let (column, row) = map.grid_spec().cells().nearest(position);
    let index = TileIndex::holding(column, row);
    let (shown, name) = (map.shown_at(column, row), |id| map.evaluator.catalogue.get(id).name.clone());
    let sample_of = |channel| map.grid(channel).and_then(|grid| grid.get(column, row));
    let painted = |group| {
        let share = |(name, channel): (&str, _)| Some((name.into(), f64::from(sample_of(channel)?) / 100.0));
        map.grids.named(group).filter_map(share).collect()
    };
    let mut biomes = IndexMap::<String, f64>::new();
    for (zone, share) in map.ruled(index).zones_at(column, row) {
        if let Some(name) = &map.evaluator.surface.rules.zones[zone].biome {
            *biomes.entry(name.clone()).or_default() += share;
        }
    }
    biomes.values_mut().for_each(|share| *share = to_the_millimetre(*share));
    let mut sample = Sample {
        at,
        height,
        base,
        slope: (slope * 100.0).round() / 100.0,
        material: name(shown.material),
        overlay: shown.overlay().map(name),
        blend: f64::from(shown.blend) / 100.0,
        cover: f64::from(map.cover_over(index)(shown, column, row)) / 100.0,
        scatter: Family::ALL
            .map(|family| (family, f64::from(sample_of(Channel::Scatter(family)).unwrap_or(100)) / 100.0))
            .into(),
        kinds: painted(Group::Kinds),
        masks: painted(Group::Masks),
        biomes,
        depth: inland.map_or(depth, |(_, depth)| depth),
        water: inland.map(|(name, _)| name.into()),
        hole: sample_of(Channel::Holes) == Some(HOLE),
        edited,
        painted: map.painted(index)(column, row),
        feature: map.feature_at(position).map(|layout| layout.name.clone()),
        regions: (map.document.shown_regions())
            .filter(|(_, region)| Disc::of(region).holds(position))
            .map(|(name, region)| HoldingRegion { name: name.into(), properties: region.properties.clone() })
            .collect(),
        text: String::new(),
    };
    sample.text = to_text(&sample);
    Ok(sample)
}

/// `(12, 40): grass (dirt 30%) · 3.2 m · slope 12° · cover grass 0.7`
fn to_text(sample: &Sample) -> String {
    let overlay =
        sample.overlay.as_ref().map(|overlay| format!(" ({overlay} {}%)", (sample.blend * 100.0).round()));
    let mut parts = vec![
        format!("{}: {}{}", sample.at, sample.material, overlay.unwrap_or_default()),
        format!("{} m", number(sample.height)),
        format!("slope {}°", sample.slope.round()),
        if sample.cover > 0.0 { format!("cover grass {}", number(sample.cover)) } else { "bare".into() },
    ];
    parts.extend(sample.feature.as_ref().map(|name| format!("on {}", quoted(name))));
    parts.extend(sample.regions.iter().map(|region| format!("in {}", quoted(&region.name))));
    parts.extend(sample.hole.then(|| "hole".into()));
    let water = sample.water.as_ref().map_or("sea".into(), |name| format!("water ({})", escaped(name)));
    parts.extend((sample.depth > 0.0).then(|| format!("under {} m of {water}", number(sample.depth))));
    parts.extend(sample.edited.then(|| format!("edited, base {} m", number(sample.base))));
    parts.extend(sample.painted.then(|| "painted".into()));
    let multiplied = sample.scatter.iter().filter(|(_, multiplier)| **multiplier != 1.0);
    parts
        .extend(multiplied.map(|(family, multiplier)| format!("{} ×{}", family.name(), number(*multiplier))));
    parts.extend(
        sample.kinds.iter().map(|(kind, multiplier)| format!("{} ×{}", escaped(kind), number(*multiplier))),
    );
    for (noun, shares) in [("biome", &sample.biomes), ("mask", &sample.masks)] {
        parts.extend(
            shares
                .iter()
                .map(|(name, share)| format!("{noun} {} {}%", escaped(name), (share * 100.0).round())),
        );
    }
    parts.join(" · ")
}
