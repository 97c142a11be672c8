use std::sync::{Arc, LazyLock};

use serde_json::Value;
use spawnite_protocol::{
    Problem, conform,
    fields::schema_of,
    json::{self, Misfit, Object},
    map_file::{BaseFields, MapFields},
};

use crate::{
    base::{Base, Shape},
    grid::Frame,
};

pub static SCHEMA: LazyLock<Object> = LazyLock::new(schema_of::<MapFields>);

/// A map's fields, read and checked, with what follows from them alone.
pub struct Plan {
    /// The file's JSON without `revision` and the grids.
    pub json: Value,
    pub fields: MapFields,
    pub frame: Frame,
    /// The frame that the terrain block was written for.
    pub block_frame: Frame,
    pub base: Arc<Base>,
    /// The base that the edits were made on, where its shape is not the map's any more.
    pub old_base: Option<Arc<Base>>,
}

impl Plan {
    /// `earlier` lends its baked tiles, if the shape has not changed.
    pub fn read(json: Value, earlier: Option<&Self>) -> Result<Self, Misfit> {
        let fields: MapFields = json::read(&json)?;
        check_generator(&["generator"], fields.generator)?;
        conform::check_bounds(&json, &SCHEMA)?;
        let frame = Frame::new(fields.size, fields.cell.unwrap_or(1.0)).map_err(at(&["size"]))?;
        let block = fields.terrain.as_ref();
        let block_size = block.and_then(|block| block.size).unwrap_or(frame.size());
        let block_cell = block.and_then(|block| block.cell).unwrap_or(frame.cell());
        let block_frame = Frame::new(block_size, block_cell).map_err(at(&["terrain", "size"]))?;

        let baked = |fields: &BaseFields| {
            let (shape, points) = (Shape::new(fields, frame.extent()), frame.points());
            let mut known = earlier.into_iter().flat_map(|plan| plan.old_base.iter().chain([&plan.base]));
            known
                .find(|base| base.is(&shape, points))
                .cloned()
                .unwrap_or_else(|| Arc::new(Base::new(shape, points)))
        };
        let base = baked(&fields.base_fields());
        let recorded = block.and_then(|block| block.base.as_ref());
        check_generator(&["terrain", "base", "generator"], recorded.and_then(|recorded| recorded.generator))?;
        let moved = |recorded: &&BaseFields| !base.is(&Shape::new(recorded, frame.extent()), frame.points());
        let old_base = recorded.filter(moved).map(baked);
        Ok(Self { json, fields, frame, block_frame, base, old_base })
    }
}

fn check_generator(path: &[&str], generator: Option<u32>) -> Result<(), Misfit> {
    match generator {
        None | Some(1) => Ok(()),
        Some(other) => Err(at(path)(Problem::invalid(format!(
            "generator is {other}, and this version of spawnited bakes only generator 1: upgrade spawnited"
        )))),
    }
}

fn at(path: &[&str]) -> impl FnOnce(Problem) -> Misfit {
    let path = path.iter().map(|key| (*key).to_owned()).collect();
    |problem| Misfit { path, sentence: problem.detail }
}
