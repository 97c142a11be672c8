//! Roads, rivers, pads and stamps that stay editable. A feature holds only its parameters, and all else is derived.
//!
//! Stamps lie on the base, under the sculpting. Pads, rivers and roads are fitted over the sculpting, in that order.

mod fit;
mod ground;
mod junctions;
mod layout;
mod line;
mod pads;
pub mod planning;
mod profile;
mod prop_pads;
mod rivers;
mod roads;
mod rows;
mod shaping;
mod stage;
mod stamp_shapes;
mod stamps;
mod survey;
mod track;
mod work;

use std::{
    collections::{BTreeSet, HashMap},
    sync::{Arc, Mutex, PoisonError},
};

pub use fit::Fit;
pub use ground::{Ground, Site, Surfacing};
pub use layout::{Form, Layout, Outline, VERSION, degrees_of, place_of, road_width, tangent};
use rows::Rows;
pub use rows::{Row, Span};
use spawnite_protocol::{
    Code, Problem, json::ValidationError, limits, map_file::FeatureTool, wording::unknown,
};
use stamps::Stamps;
pub use stamps::{Imprint, StampParameters};
pub use survey::Survey;
pub use work::{Kind, Piece, Section, Work};

use work::Materials;

use crate::{
    Engine, Library,
    base::Base,
    document::Document,
    grid::{Grid, Lattice, TILE},
    materials::{Catalogue, MaterialId},
    waters::Waters,
};

/// A document's features, with all that follows from them before the sculpting is known.
pub struct Features {
    /// In their order, hidden ones too.
    pub all: Vec<Arc<Layout>>,
    /// Hidden ones too.
    pub prop_pads: Vec<Arc<Layout>>,
    rows: Arc<Rows>,
    /// The pads, rivers and roads that show.
    shown: Arc<[Shown]>,
    /// The materials of hidden ones too.
    pub materials: BTreeSet<MaterialId>,
    pub stamps: Stamps,
    /// The latest fit of any snapshot on this base. The next is worked out as its difference from that.
    latest: Arc<Mutex<Option<Arc<Fit>>>>,
}

struct Shown {
    layout: Arc<Layout>,
    materials: Materials,
}

impl Features {
    /// `earlier` are another document's on the same base, and lend all that still holds.
    pub fn read(
        document: &Document,
        (library, catalogue, base): (&Library, &Catalogue, &Base),
        earlier: Option<&Self>,
    ) -> Result<Self, ValidationError> {
        if document.features.len() > limits::FEATURES {
            let detail = format!("a map has {} features at most: bake or remove some", limits::FEATURES);
            return Err(ValidationError::at(&["features"], Problem::limit(detail)));
        }
        let known: HashMap<&str, &Arc<Layout>> =
            earlier.into_iter().flat_map(|it| &it.all).map(|layout| (&*layout.name, layout)).collect();
        let mut all = Vec::new();
        for (name, entry) in document.features.iter_shared() {
            all.push(
                match known.get(name).filter(|it| Arc::ptr_eq(&it.entry, entry) || it.entry == *entry) {
                    Some(layout) => Arc::clone(layout),
                    None => Arc::new(
                        Layout::new(name, entry, document.spec)
                            .map_err(|problem| ValidationError::at(&["features", name], problem))?,
                    ),
                },
            );
        }
        follow_roads(&mut all, &known);
        all.sort_by(|one, other| {
            one.entry.order.total_cmp(&other.entry.order).then(one.name.cmp(&other.name))
        });

        let (mut shown, mut materials) = (Vec::new(), BTreeSet::new());
        let prop_pads =
            prop_pads::read(document, library, earlier.map_or(&[], |earlier| &earlier.prop_pads))?;
        for layout in
            all.iter().filter(|it| !matches!(it.form, Form::Stamp(_) | Form::Line(_))).chain(&prop_pads)
        {
            let read = |key, name: Option<&str>| {
                let path = match &layout.prop {
                    Some(prop) => vec!["props", prop, "pad", key],
                    None => vec!["features", &layout.name, key],
                };
                name.map(|name| catalogue.id(name)).transpose().map_err(|it| ValidationError::at(&path, it))
            };
            let (surface, causeway) =
                (read("material", layout.material())?, read("bankMaterial", layout.bank_material())?);
            let banks = causeway.filter(|_| layout.entry.bank_material.is_some());
            materials.extend(surface.into_iter().chain(causeway));
            let own = Shown { layout: Arc::clone(layout), materials: Materials { surface, banks, causeway } };
            shown.extend(document.shows(&layout.entry).then_some(own));
        }
        let visible = all.iter().filter(|layout| document.shows(&layout.entry));
        let rows =
            Rows::read((document, library), &Vec::from_iter(visible.clone()), earlier.map(|it| &it.rows))?;
        let stamps = Stamps::of(visible, (document, library, base), earlier.map(|earlier| &earlier.stamps))?;
        let latest = earlier.map(|earlier| Arc::clone(&earlier.latest)).unwrap_or_default();
        Ok(Self { all, prop_pads, rows, shown: shown.into(), materials, stamps, latest })
    }

    pub fn named(&self, name: &str) -> Result<&Arc<Layout>, Problem> {
        self.all.iter().find(|layout| layout.name == name).ok_or_else(|| {
            let names: Vec<&str> = self.all.iter().map(|layout| &*layout.name).collect();
            Problem::new(Code::UnknownFeature, unknown("feature", name, &names))
        })
    }

    /// What the stamps that show add to the base, if there are any.
    pub fn stamped(&self) -> Option<&Grid> {
        (!self.stamps.is_empty()).then_some(&self.stamps.offsets)
    }

    /// Whether any pad, river or road shows, or any line's copies.
    pub fn has_works(&self) -> bool {
        !self.shown.is_empty() || !self.rows.all.is_empty()
    }

    /// The copies of each line that shows and has any.
    pub fn rows(&self) -> &[Arc<Row>] {
        &self.rows.all
    }

    /// Bakes the base under the works on every core, if there has been no fit yet.
    pub fn prepare(&self, base: &Base, points: &Lattice) {
        if self.latest.lock().unwrap_or_else(PoisonError::into_inner).is_some() {
            return;
        }
        let boxes = self.shown.iter().flat_map(|it| match it.layout.line() {
            Some(line) => line.chunks.iter().map(|chunk| chunk.1).collect(),
            None => vec![it.layout.extent],
        });
        let tiles: BTreeSet<_> =
            boxes.flat_map(|it| points.within(it.grown(16.0 * points.step)).tiles()).collect();
        Engine::default().each(tiles.iter(), tiles.len() * TILE * TILE, |_, &index| drop(base.tile(index)));
    }

    pub fn fit(&self, site: Site, waters: &Waters) -> Arc<Fit> {
        let latest = || self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        let earlier = latest().clone().filter(|earlier| earlier.sea == site.sea);
        let alike = earlier.as_deref().filter(|earlier| Arc::ptr_eq(&earlier.shown, &self.shown));
        let carried = alike.and_then(|earlier| earlier.carried_to(site, waters));
        let fit = Arc::new(carried.unwrap_or_else(|| Fit::of(self, site, waters, earlier.as_deref())));
        *latest() = Some(Arc::clone(&fit));
        fit
    }
}

/// Lays out each line that is beside a road, unless it and its road are both as they were.
fn follow_roads(all: &mut [Arc<Layout>], known: &HashMap<&str, &Arc<Layout>>) {
    let roads = all.iter().filter(|it| matches!(it.form, Form::Road(_)));
    let roads: HashMap<String, Arc<Layout>> = roads.map(|it| (it.name.clone(), Arc::clone(it))).collect();
    for layout in all.iter_mut().filter(|it| it.entry.tool == FeatureTool::Line) {
        let Some(name) = &layout.entry.beside else { continue };
        let (road, is_known) = (roads.get(name), |it: &Arc<Layout>| {
            known.get(&*it.name).is_some_and(|old| Arc::ptr_eq(old, it))
        });
        if !(is_known(layout) && road.is_some_and(is_known)) {
            *layout =
                Arc::new(Layout::beside(&layout.name, &layout.entry, road.and_then(|road| road.line())));
        }
    }
}
