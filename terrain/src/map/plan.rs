use std::sync::{Arc, LazyLock};

use serde_json::Value;
use spawnite_protocol::{
    Problem, conform,
    fields::schema_of,
    json::{self, Object, ValidationError},
    map_file::{BaseFields, MapFields},
};

use super::{Layer, props, same_at};
use crate::{
    Library,
    base::{Base, Shape},
    derived::Memo,
    grid::GridSpec,
    materials::{Catalogue, MaterialId},
    reads::Tally,
    scatter::{Erased, Planting, Scatter},
    surface::{Rules, Scope, Surface},
    waters::Waters,
};

pub static SCHEMA: LazyLock<Object> = LazyLock::new(schema_of::<MapFields>);

/// A map's fields, read and checked, with what follows from them alone.
pub struct Plan {
    /// The file's JSON without `revision` and the grids.
    pub json: Value,
    pub fields: MapFields,
    pub library: Arc<Library>,
    pub spec: GridSpec,
    /// The grid that the terrain block was written for.
    pub block_spec: GridSpec,
    pub base: Arc<Base>,
    /// The base that the edits were made on, where its shape is not the map's any more.
    pub old_base: Option<Arc<Base>>,
    pub waters: Arc<Waters>,
    pub catalogue: Catalogue,
    /// The material of each slot. An unused slot may name one that is gone.
    pub palette: Arc<[Option<MaterialId>]>,
    pub surface: Arc<Surface>,
    pub scatter: Arc<Scatter>,
    pub erased: Erased,
    /// The layers above the bottom one, lowest first.
    pub layers: Vec<Layer>,
    pub tallies: Arc<Memo<Tally>>,
}

impl Plan {
    /// `earlier` lends all that it has worked out and that still holds.
    pub fn read(
        mut json: Value,
        library: Arc<Library>,
        earlier: Option<&Self>,
    ) -> Result<Self, ValidationError> {
        // With the block last, a new key has one place whenever it comes, and is not buried under the rows.
        if let Some(keys) = json.as_object_mut()
            && let Some(block) = keys.shift_remove("terrain")
        {
            keys.insert("terrain".into(), block);
        }
        let fields: MapFields = json::read(&json)?;
        check_generator(&["generator"], fields.generator)?;
        conform::check_bounds(&json, &SCHEMA)?;
        fields.props.iter().try_for_each(|(name, prop)| {
            props::check_form(prop).map_err(|problem| ValidationError::at(&["props", name], problem))
        })?;
        let (spec, block_spec) = read_grid_specs(&fields)?;
        let (base, old_base) = bake(&fields, spec, &library, earlier)?;
        let waters = match earlier.filter(|it| {
            Arc::ptr_eq(&it.base, &base) && same_at("waters", it.json.get("waters"), json.get("waters"))
        }) {
            Some(earlier) => Arc::clone(&earlier.waters),
            None => Arc::new(Waters::read(&fields, &spec.points())?),
        };

        let catalogue = Catalogue::resolve(&library.shared_materials.materials, &fields.materials)?;
        let palette: Arc<[_]> =
            fields.terrain.iter().flat_map(|block| &block.palette).map(|name| catalogue.find(name)).collect();
        let scope = Scope { fields: &fields, catalogue: &catalogue, spec };
        let (rules, planting) = (Rules::read(&scope)?, Planting::read(&scope)?);
        let earlier =
            earlier.filter(|earlier| Arc::ptr_eq(&earlier.base, &base) && earlier.surface.rules == rules);
        let surface = earlier
            .map_or_else(|| Arc::new(Surface::new(rules, spec)), |earlier| Arc::clone(&earlier.surface));
        let earlier = earlier.filter(|earlier| earlier.scatter.planting == planting);
        let scatter = earlier.map_or_else(
            || Arc::new(Scatter::new(planting, &surface, spec)),
            |earlier| Arc::clone(&earlier.scatter),
        );

        let earlier =
            earlier.filter(|earlier| earlier.catalogue.cover_densities() == catalogue.cover_densities());
        let tallies = earlier.map_or_else(
            || Arc::new(Tally::memo(surface.halo().max(scatter.halo()), spec)),
            |earlier| Arc::clone(&earlier.tallies),
        );
        let erased = Erased::read(&fields);
        let layers = Layer::read_all(&fields)?;
        Ok(Self {
            json,
            fields,
            library,
            spec,
            block_spec,
            base,
            old_base,
            waters,
            catalogue,
            palette,
            surface,
            scatter,
            erased,
            layers,
            tallies,
        })
    }

    pub fn scope(&self) -> Scope<'_> {
        Scope { fields: &self.fields, catalogue: &self.catalogue, spec: self.spec }
    }

    /// A height can change the materials and the scatter this many cells beyond its own.
    pub fn halo(&self) -> usize {
        self.tallies.reading().halo
    }

    pub fn palette_names(&self) -> &[String] {
        self.fields.terrain.as_ref().map_or(&[], |block| &block.palette)
    }
}

/// The map's grid and its block's.
fn read_grid_specs(fields: &MapFields) -> Result<(GridSpec, GridSpec), ValidationError> {
    let spec = GridSpec::new(fields.size, fields.cell.unwrap_or(1.0)).map_err(at(&["size"]))?;
    let block = fields.terrain.as_ref();
    let size = block.and_then(|block| block.size).unwrap_or(spec.size());
    let cell = block.and_then(|block| block.cell).unwrap_or(spec.cell());
    Ok((spec, GridSpec::new(size, cell).map_err(at(&["terrain", "size"]))?))
}

/// The map's base, and the one that the block records if that differs.
fn bake(
    fields: &MapFields,
    spec: GridSpec,
    library: &Library,
    earlier: Option<&Plan>,
) -> Result<(Arc<Base>, Option<Arc<Base>>), ValidationError> {
    let shape_of = |fields: &BaseFields, path: &[&str]| {
        Shape::new(fields, spec.extent(), library).map_err(|problem| ValidationError::at(path, problem))
    };
    let baked = |shape: Shape| {
        let points = spec.points();
        let mut known = earlier.into_iter().flat_map(|plan| plan.old_base.iter().chain([&plan.base]));
        known
            .find(|base| base.is(&shape, points))
            .cloned()
            .unwrap_or_else(|| Arc::new(Base::new(shape, points)))
    };
    let base = baked(shape_of(&fields.base_fields(), &["heightmap"])?);
    let recorded = fields.terrain.as_ref().and_then(|block| block.base.as_ref());
    check_generator(&["terrain", "base", "generator"], recorded.and_then(|recorded| recorded.generator))?;
    let recorded =
        recorded.map(|recorded| shape_of(recorded, &["terrain", "base", "heightmap"])).transpose()?;
    let old_base = recorded.filter(|recorded| !base.is(recorded, spec.points())).map(baked);
    Ok((base, old_base))
}

fn check_generator(path: &[&str], generator: Option<u32>) -> Result<(), ValidationError> {
    match generator {
        None | Some(1) => Ok(()),
        Some(other) => Err(ValidationError::invalid(
            path,
            format!(
                "generator is {other}, and this version of spawnited bakes only generator 1: upgrade spawnited"
            ),
        )),
    }
}

fn at(path: &[&str]) -> impl FnOnce(Problem) -> ValidationError {
    |problem| ValidationError { code: problem.code, ..ValidationError::invalid(path, problem.detail) }
}
