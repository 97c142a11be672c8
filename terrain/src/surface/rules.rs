//! Which biomes and materials a cell has where no material is painted.

use std::sync::Arc;

use spawnite_protocol::{
    Problem,
    json::ValidationError,
    map_file::{Region, Threshold},
};

use super::{
    Biome, Conditions, Needs, Probe, Scope, Shown, ShownTile, Surroundings,
    conditions::{EDGE_CELLS, slope_squared},
    edge::Edge,
    mixture::Mixture,
    rule_set::RuleSet,
};
use crate::{
    base::{Disc, PathLine},
    document::{Channel, Group},
    grid::{TILE, Tile},
    materials::MaterialId,
};

/// In a biome, steep ground eases in over this many degrees either side of `steepAbove`.
const STEEP_EASE: f64 = 5.0;
/// A region's biome blends out over at least this many cells.
const LEAST_BLEND_CELLS: f64 = 10.0;
const FULL: u8 = u8::MAX;

#[derive(Debug, PartialEq)]
pub struct Rules {
    paths: Vec<(PathLine, MaterialId)>,
    /// Ground with a steepness over this is steep.
    pub steep_above: f64,
    regions: Vec<(Disc, MaterialId)>,
    /// The map's own ground, and then each biome that is laid over it.
    pub zones: Vec<Zone>,
    /// Where those lie, each by its place among the zones. Paint comes first, then regions, then rules.
    painted: Vec<(Channel, usize)>,
    in_regions: Vec<(Disc, usize)>,
    by_rules: Vec<(Conditions, usize)>,
    /// Of the noise that roughens the border of a biome.
    edge_spacing: f64,
    pub needs: Needs,
}

/// Ground that has one set of rules.
#[derive(Debug, PartialEq)]
pub struct Zone {
    pub biome: Option<String>,
    rules: RuleSet,
    cover: f64,
}

/// What the rules give a tile of cells.
pub struct Ruled {
    pub shown: Arc<ShownTile>,
    /// The share of each cell that a zone has, for those but the first that have any.
    shares: Vec<(usize, Box<[[u8; TILE]; TILE]>)>,
}

impl Ruled {
    pub fn bytes(&self) -> usize {
        size_of::<ShownTile>() + self.shares.len() * TILE * TILE
    }

    /// The zones that have some of a cell, each with its share.
    #[inline]
    pub fn zones_at(&self, column: usize, row: usize) -> impl Iterator<Item = (usize, f64)> + Clone {
        let laid = self.shares.iter().map(move |(zone, shares)| (*zone, shares[row % TILE][column % TILE]));
        let own = laid.clone().fold(FULL, |left, (_, share)| left.saturating_sub(share));
        let all = [(0, own)].into_iter().chain(laid).filter(|(_, share)| *share > 0);
        all.map(|(zone, share)| (zone, f64::from(share) / f64::from(FULL)))
    }

    /// The zones that may have some of the tile.
    pub fn zones(&self) -> impl Iterator<Item = usize> {
        [0].into_iter().chain(self.shares.iter().map(|it| it.0))
    }
}

impl Rules {
    /// `painted` are the grids of biomes that the map has.
    pub fn read(scope: &Scope, painted: &[Channel]) -> Result<Self, ValidationError> {
        let (fields, ground, cell) = (scope.document, &scope.document.ground, scope.document.spec.cell());
        for biome in Biome::declared(fields)? {
            Zone::of(biome, scope)?;
        }
        let named =
            |path: &[&str], name| Biome::named(name, fields).map_err(|it| ValidationError::at(path, it));
        let whole = ground.biome.as_deref().map(|name| named(&["ground", "biome"], name)).transpose()?;
        let base = ground.base.as_deref().or(whole.and_then(Biome::base)).unwrap_or("grass");
        let steep = ground.steep.as_deref().or(whole.and_then(Biome::steep)).unwrap_or("rock");
        let steep = (steep_edge(scope, whole.is_some()), scope.material(&["ground", "steep"], steep)?);
        let own = RuleSet::new(scope.material(&["ground", "base"], base)?, steep);
        let mut rules = Self {
            paths: Vec::new(),
            steep_above: slope_squared(ground.steep_above.unwrap_or(35.0)),
            regions: Vec::new(),
            zones: vec![Zone {
                biome: ground.biome.clone(),
                rules: own,
                cover: whole.map_or(1.0, Biome::cover),
            }],
            painted: Vec::new(),
            in_regions: Vec::new(),
            by_rules: Vec::new(),
            edge_spacing: EDGE_CELLS * fields.spec.cells().step / 2.0,
            needs: Needs::default(),
        };
        for (name, path) in fields.paths.iter() {
            let surface =
                scope.material(&["paths", name, "surface"], path.surface.as_deref().unwrap_or("dirt"))?;
            rules.paths.extend(fields.is_shown(&path.group).then(|| (PathLine::new(path), surface)));
        }
        for (name, region) in fields.regions.iter() {
            if let Some(material) = &region.material {
                let material = scope.material(&["regions", name, "material"], material)?;
                rules.regions.extend(fields.is_shown(&region.group).then(|| (Disc::of(region), material)));
            }
            let biome = region.biome_name().filter(|_| fields.is_shown(&region.group));
            // A game may have had a key of that name for itself, so one that names no biome is left to check.
            if let Some(biome) = biome.and_then(|name| Biome::named(name, fields).ok()) {
                let blended = Region { fade: region.fade.max(LEAST_BLEND_CELLS * cell), ..region.clone() };
                let zone = rules.zone_of(biome, scope)?;
                rules.in_regions.insert(0, (Disc::of(&blended), zone));
            }
        }
        for (index, rule) in ground.rules.iter().enumerate() {
            let path = ["ground", "rules", &index.to_string(), "biome"];
            let conditions = rules.zones[0].rules.add(rule, scope, &path[..3])?;
            if let Some(name) = &rule.biome {
                let zone = rules.zone_of(named(&path, name)?, scope)?;
                rules.by_rules.push((conditions, zone));
            }
        }
        whole.map_or(Ok(()), |biome| add_rules(&mut rules.zones[0].rules, biome, scope))?;
        for name in Biome::names(fields) {
            if let Some(channel) = Group::Biomes.channel(name).filter(|channel| painted.contains(channel)) {
                let zone = rules.zone_of(named(&["terrain", "biomes"], name)?, scope)?;
                rules.painted.push((channel, zone));
            }
        }
        let needs = Needs { painted: rules.painted.iter().map(|it| it.0).collect(), ..Needs::default() };
        let needs = rules.zones.iter().fold(needs, |needs, zone| needs.and(&zone.rules.needs()));
        rules.needs =
            rules.by_rules.iter().fold(needs, |needs, (conditions, _)| needs.and(conditions.needs()));
        Ok(rules)
    }

    fn zone_of(&mut self, biome: Biome, scope: &Scope) -> Result<usize, ValidationError> {
        if let Some(laid) = self.zones[1..].iter().position(|zone| zone.biome.as_deref() == Some(biome.name))
        {
            return Ok(laid + 1);
        }
        self.zones.push(Zone::of(biome, scope)?);
        Ok(self.zones.len() - 1)
    }

    /// Every material that they can lay.
    pub fn materials(&self) -> impl Iterator<Item = MaterialId> {
        let named = self.paths.iter().map(|it| it.1).chain(self.regions.iter().map(|it| it.1));
        named.chain(self.zones.iter().flat_map(|zone| zone.rules.materials()))
    }

    /// Whether any biome makes the grass thicker or thinner.
    pub fn scales_cover(&self) -> bool {
        self.zones.iter().any(|zone| zone.cover != 1.0)
    }

    /// What a cell's grass is multiplied by.
    pub fn cover_at(&self, ruled: &Ruled, column: usize, row: usize) -> f64 {
        ruled.zones_at(column, row).map(|(zone, share)| self.zones[zone].cover * share).sum()
    }

    pub fn apply(&self, ground: &Surroundings) -> Ruled {
        let mut tile = [[Shown::plain(MaterialId(0)); TILE]; TILE];
        if ground.sites.part.is_empty() {
            return Ruled { shown: Arc::new(tile), shares: Vec::new() };
        }
        let (extent, mut probe, mut mixture) = (ground.extent(), ground.probe(), Mixture::default());
        let is_near = |disc: &Disc| extent.distance(disc.centre) <= disc.reach();
        // A later path or region lies over an earlier.
        let paths =
            self.paths.iter().rev().filter_map(|(path, surface)| Some((path.near(extent)?, *surface)));
        let paths: Vec<_> = paths.collect();
        let regions: Vec<_> = self.regions.iter().rev().filter(|(disc, _)| is_near(disc)).collect();
        let zones: Vec<_> = self.zones.iter().map(|zone| zone.rules.near(extent)).collect();
        let borders = Borders {
            painted: self
                .painted
                .iter()
                .filter_map(|&(channel, zone)| Some((ground.painted(channel)?, zone)))
                .collect(),
            regions: self.in_regions.iter().filter(|(disc, _)| is_near(disc)).collect(),
            rules: self
                .by_rules
                .iter()
                .map(|(conditions, zone)| (conditions.near(extent).into_owned(), *zone))
                .collect(),
            edge_spacing: self.edge_spacing,
        };
        let (mut shares, mut laid) = (vec![0.0; zones.len()], vec![None; zones.len()]);

        for (column, row) in ground.sites.part.samples() {
            probe.move_to(column, row);
            borders.share_out(&mut probe, &mut shares);
            let position = probe.site.position;
            let path = paths.iter().find(|(path, _)| path.weight(path.distance(position)) > 0.5);
            let in_region =
                |_: &Probe| regions.iter().find(|(disc, _)| disc.weight(position) > 0.5).map(|it| it.1);
            for (zone, &share) in shares.iter().enumerate().filter(|(_, share)| **share > 0.0) {
                match path {
                    Some((_, surface)) => mixture.materials.add(*surface, share),
                    None => zones[zone].lay_materials(share, &mut probe, in_region, &mut mixture),
                }
                zones[zone].lay_overlays(share, &mut probe, &mut mixture);
                if zone > 0 {
                    let own: &mut Box<_> = laid[zone].get_or_insert_with(|| Box::new([[0; TILE]; TILE]));
                    own[row % TILE][column % TILE] = (share * f64::from(FULL) + 0.5) as u8;
                }
            }
            tile[row % TILE][column % TILE] = mixture.take();
        }
        let shares =
            laid.into_iter().enumerate().filter_map(|(zone, shares)| Some((zone, shares?))).collect();
        Ruled { shown: Arc::new(tile), shares }
    }
}

impl Zone {
    /// Refuses a biome that this map cannot lay.
    pub fn of(biome: Biome, scope: &Scope) -> Result<Self, ValidationError> {
        let material = |key, name| scope.material(&["ground", "biomes", biome.name, key], name);
        let steep = (steep_edge(scope, true), material("steep", biome.steep().unwrap_or("rock"))?);
        let mut rules = RuleSet::new(material("base", biome.base().unwrap_or("grass"))?, steep);
        add_rules(&mut rules, biome, scope)?;
        Ok(Self { biome: Some(biome.name.into()), rules, cover: biome.cover() })
    }

    pub fn lays(&self, material: MaterialId) -> bool {
        self.rules.materials().any(|own| own == material)
    }
}

fn add_rules(rules: &mut RuleSet, biome: Biome, scope: &Scope) -> Result<(), ValidationError> {
    for (index, rule) in biome.rules().enumerate() {
        let path = ["ground", "biomes", biome.name, "rules", &index.to_string()];
        if rule.biome.is_some() {
            let fault = Problem::invalid("a biome cannot lay another: put this rule in ground.rules");
            return Err(ValidationError::at(&path, fault));
        }
        rules.add(rule, scope, &path)?;
    }
    Ok(())
}

fn steep_edge(scope: &Scope, is_soft: bool) -> Edge {
    let (degrees, ease) =
        (scope.document.ground.steep_above.unwrap_or(35.0), if is_soft { STEEP_EASE } else { 0.0 });
    Edge::above(Threshold::Soft([(degrees - ease).max(0.0), (degrees + ease).min(90.0)]), slope_squared)
}

/// Where biomes lie on one tile.
struct Borders<'a> {
    painted: Vec<(&'a Tile, usize)>,
    regions: Vec<&'a (Disc, usize)>,
    rules: Vec<(Conditions, usize)>,
    edge_spacing: f64,
}

impl Borders<'_> {
    /// Gives each zone its share of a site.
    #[inline]
    fn share_out(&self, probe: &mut Probe, shares: &mut [f64]) {
        shares.fill(0.0);
        let mut left = 1.0;
        // A merge may leave more than a whole cell of paint.
        let painted: f64 = self.painted.iter().map(|(tile, _)| probe.share_in(tile)).sum();
        if painted > 0.0 {
            let taken = self.roughened(painted.min(1.0), probe);
            self.painted
                .iter()
                .for_each(|(tile, zone)| shares[*zone] += taken * probe.share_in(tile) / painted);
            left -= taken;
        }
        for (disc, zone) in &self.regions {
            let taken = left * self.roughened(disc.weight(probe.site.position), probe);
            (shares[*zone], left) = (shares[*zone] + taken, left - taken);
        }
        for (conditions, zone) in &self.rules {
            let taken = if left > 0.0 { left * conditions.weight(probe) } else { 0.0 };
            (shares[*zone], left) = (shares[*zone] + taken, left - taken);
        }
        shares[0] = left;
    }

    /// Breaks up the even ring that a brush or a region fades out in.
    fn roughened(&self, weight: f64, probe: &mut Probe) -> f64 {
        match weight * (1.0 - weight) {
            0.0 => weight,
            room => (weight + 1.6 * room * probe.edge_noise(self.edge_spacing)).clamp(0.0, 1.0),
        }
    }
}
