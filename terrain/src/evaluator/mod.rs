//! All that is derived from a document, with its caches. Snapshots share each part while what it is made from holds.

mod inputs;
mod memo;
mod slot;

use std::{
    collections::BTreeSet,
    sync::{Arc, Mutex, OnceLock},
};

pub use inputs::{Dependencies, Inputs, Palette};
pub use memo::Memo;
pub use slot::Slot;
use spawnite_protocol::{
    json::ValidationError,
    map_file::{BaseFields, Family},
};

use crate::{
    Library,
    base::{Base, Shape},
    document::{Channel, Document, Grids, Group, Role, SpotKey, Spots, diff::same},
    features::Features,
    grid::GridSpec,
    materials::Catalogue,
    scatter::{Planting, Plants},
    surface::{Drainage, Ruled, Rules, Scope},
    waters::Waters,
};

/// What is kept of each sort of tile. These hold all of a 4096 map at 1 m cells.
const SCATTER_BYTES: usize = 128 << 20;
const RULED_BYTES: usize = 80 << 20;

pub struct Evaluator {
    pub library: Arc<Library>,
    pub base: Arc<Base>,
    /// The base that the edits were made on, where its shape is not the map's any more.
    pub old_base: Option<Arc<Base>>,
    pub waters: Arc<Waters>,
    pub features: Features,
    pub catalogue: Catalogue,
    pub palette: Palette,
    pub drainage: Arc<Drainage>,
    /// The grids of biomes that the map has. Only a biome that is laid somewhere costs anything.
    painted_biomes: Vec<Channel>,
    pub surface: Arc<Surface>,
    pub scatter: Arc<Scatter>,
    /// For the sums that describe keeps of each tile, which are made from all of the above.
    pub tallies: Arc<Slot>,
}

/// A map's rules with their result.
pub struct Surface {
    pub rules: Rules,
    pub memo: Memo<Ruled>,
}

/// A map's planting with its result.
pub struct Scatter {
    pub planting: Planting,
    pub memo: Memo<Plants>,
    pub stale_spots: Mutex<[StaleSpots; 4]>,
    /// Each kind's instances to a square metre at full density, once they have been counted.
    pub full_stands: OnceLock<Vec<f64>>,
}

/// A family's erased spots when they were last checked, and those of them that match no instance.
type StaleSpots = (Arc<Spots>, Arc<BTreeSet<SpotKey>>);

impl Evaluator {
    /// Refuses a document whose names or values cannot be worked out. `earlier` lends all that still holds.
    pub fn of(
        document: &Document,
        library: &Arc<Library>,
        earlier: Option<(&Document, &Arc<Self>)>,
    ) -> Result<Arc<Self>, ValidationError> {
        if let Some((old, evaluator)) = earlier
            && Arc::ptr_eq(&evaluator.library, library)
            && old.evaluates_like(document)
        {
            return Ok(Arc::clone(evaluator));
        }
        let painted_biomes = earlier.map(|(_, it)| it.painted_biomes.clone()).unwrap_or_default();
        Self::made(document, library, painted_biomes, earlier)
    }

    /// The evaluator of the same document over some grids.
    pub fn over(self: &Arc<Self>, document: &Document, grids: &Grids) -> Arc<Self> {
        let painted = || grids.named(Group::Biomes).map(|(_, channel)| channel);
        if painted().eq(self.painted_biomes.iter().copied()) {
            return Arc::clone(self);
        }
        // The map's own biomes were checked with the document, and the biome tool checks a built-in one.
        Self::made(document, &self.library, painted().collect(), Some((document, self)))
            .unwrap_or_else(|_| Arc::clone(self))
    }

    fn made(
        document: &Document,
        library: &Arc<Library>,
        painted_biomes: Vec<Channel>,
        earlier: Option<(&Document, &Arc<Self>)>,
    ) -> Result<Arc<Self>, ValidationError> {
        let (old_waters, earlier) = earlier.map(|(old, it)| (old.waters.json(), &**it)).unzip();
        let (spec, (base, old_base)) = (document.spec, bases(document, library, earlier)?);
        let earlier = earlier.filter(|earlier| Arc::ptr_eq(&earlier.base, &base));
        let drainage = earlier.map(|it| Arc::clone(&it.drainage)).unwrap_or_default();
        let waters =
            match earlier.filter(|_| same(Role::ORDERED_ITEMS, old_waters, Some(document.waters.json()))) {
                Some(earlier) => Arc::clone(&earlier.waters),
                None => Arc::new(Waters::read(document)?),
            };

        let catalogue = Catalogue::resolve(&library.shared_materials.materials, &document.materials)?;
        let palette = document.terrain.palette.iter().map(|name| catalogue.find(name)).collect();
        let features =
            Features::read(document, (library, &catalogue, &base), earlier.map(|it| &it.features))?;
        let scope = Scope { document, catalogue: &catalogue, features: &features };
        let rules = Rules::read(&scope, &painted_biomes)?;
        let planting = Planting::read(&scope, &rules.zones)?;
        let earlier = earlier.filter(|earlier| earlier.surface.rules == rules);
        let surface = earlier.map_or_else(|| Surface::new(rules, spec), |it| Arc::clone(&it.surface));
        let earlier = earlier.filter(|earlier| earlier.scatter.planting == planting);
        let scatter =
            earlier.map_or_else(|| Scatter::new(planting, &surface, spec), |it| Arc::clone(&it.scatter));
        let earlier = earlier.filter(|it| it.catalogue.cover_densities() == catalogue.cover_densities());
        let tallies = earlier.map(|earlier| Arc::clone(&earlier.tallies)).unwrap_or_default();
        let library = Arc::clone(library);
        Ok(Arc::new(Self {
            library,
            base,
            old_base,
            waters,
            features,
            catalogue,
            palette,
            drainage,
            painted_biomes,
            surface,
            scatter,
            tallies,
        }))
    }

    /// Those of what a cell shows: its materials, its cover, and whether it is a hole.
    pub fn shown_dependencies(&self) -> Dependencies {
        let cells = vec![Channel::Scatter(Family::Tuft), Channel::Holes];
        Dependencies { cells, paint: true, waters: true, surfacing: true, ..Dependencies::default() }
            .and(&self.surface.memo.dependencies)
    }

    /// Those of everything that is derived.
    pub fn dependencies(&self) -> Dependencies {
        Dependencies { sculpting: true, ..self.shown_dependencies().and(&self.scatter.memo.dependencies) }
    }
}

impl Surface {
    fn new(rules: Rules, spec: GridSpec) -> Arc<Self> {
        let memo = Memo::within(
            RULED_BYTES,
            Ruled::bytes,
            Dependencies::of(&rules.needs, &spec.cells()),
            spec.points().size,
        );
        Arc::new(Self { rules, memo })
    }
}

impl Scatter {
    fn new(planting: Planting, surface: &Surface, spec: GridSpec) -> Arc<Self> {
        let of_kinds = planting.kinds.iter().filter_map(|kind| kind.channel);
        let multipliers = Family::ALL.map(Channel::Scatter).into_iter().chain(of_kinds);
        let cells = multipliers.chain([Channel::Holes]).collect();
        let own = Dependencies { cells, surfacing: true, ..Dependencies::default() }
            .and(&Dependencies::of(&planting.needs, &spec.cells()));
        let reads_rules = own.paint || surface.rules.zones.len() > 1;
        let dependencies = if reads_rules { own.and(&surface.memo.dependencies) } else { own };
        let bytes_of = |plants: &Plants| plants.iter().map(|family| size_of_val(&family[..])).sum();
        let memo = Memo::within(SCATTER_BYTES, bytes_of, dependencies, spec.points().size);
        Arc::new(Self { planting, memo, stale_spots: Mutex::default(), full_stands: OnceLock::new() })
    }
}

/// The map's base, and the one that the block records if that differs.
fn bases(
    document: &Document,
    library: &Library,
    earlier: Option<&Evaluator>,
) -> Result<(Arc<Base>, Option<Arc<Base>>), ValidationError> {
    let (extent, points) = (document.spec.extent(), document.spec.points());
    let shape_of = |fields: &BaseFields, path: &[&str]| {
        let path = [path, &[if fields.heightmap.is_some() { "heightmap" } else { "landscape" }]].concat();
        Shape::new(fields, extent, library).map_err(|problem| ValidationError::at(&path, problem))
    };
    let baked = |shape: Shape| {
        let mut known = earlier.into_iter().flat_map(|it| it.old_base.iter().chain([&it.base]));
        known
            .find(|base| base.is(&shape, points))
            .cloned()
            .unwrap_or_else(|| Arc::new(Base::new(shape, points)))
    };
    let base = baked(shape_of(&document.base_fields(), &[])?);
    let recorded = document.terrain.base.as_ref();
    let recorded = recorded.map(|it| shape_of(it, &["terrain", "base"])).transpose()?;
    let old_base = recorded.filter(|recorded| !base.is(recorded, points)).map(baked);
    Ok((base, old_base))
}
