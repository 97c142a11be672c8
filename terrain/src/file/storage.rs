//! Whether a map's grids are in its own file or in region files, and moving them from one to the other.

use std::sync::Arc;

use spawnite_protocol::{Problem, Revision};

use super::{
    GridText, MapFile,
    regions::{FOLDER_SUFFIX, Outline, RegionList, RegionSource, Tag, TileCopy, TileSource},
};
use crate::Map;

/// True if the grids are in region files, and false if they are to stay in the map's own however large.
pub const KEY: &str = "regionFiles";
/// Grids that take more than this move to region files.
pub const MOST_GRID_BYTES: usize = 16 << 20;

impl MapFile {
    /// The name of the folder beside a map's file.
    pub fn folder_name(map: &str) -> String {
        format!("{map}{FOLDER_SUFFIX}")
    }

    /// As a new map of that name, whose region files git cannot take for those of the one that it is a copy of.
    #[must_use]
    pub fn named(mut self, name: &str) -> Self {
        self.tag = Tag::of(name);
        self.regions.iter_mut().for_each(|(list, _)| list.tag = self.tag);
        self
    }

    /// None if the grids are in the map's own file. Empty until [`Self::with_regions`] has read them.
    pub fn regions(&self) -> Option<&RegionList> {
        self.regions.as_ref().map(|(list, _)| list)
    }

    /// What one of its folder's files must hold, or None if there is to be no such file.
    pub fn region_file(&self, name: &str) -> Option<Vec<u8>> {
        self.regions()?.file(&self.map, name)
    }

    /// The names of the files of its folder that are missing or do not read.
    pub fn damaged_regions(&self, source: &dyn RegionSource) -> Result<Vec<String>, Problem> {
        self.regions().map_or(Ok(Vec::new()), |list| list.damaged(&self.map, source))
    }

    /// Completes a file that has just been parsed, if it has region files. `folder` is for messages.
    pub fn with_regions(
        self,
        folder: &str,
        source: &dyn RegionSource,
        earlier: Option<&Self>,
    ) -> Result<Self, Problem> {
        let file = self.with_regions_of_any_material(folder, source, earlier)?;
        file.map.check_palette().map_err(|invalid| {
            Problem::new(spawnite_protocol::Code::FileInvalid, format!("{folder}: {}", invalid.sentence))
        })?;
        Ok(file)
    }

    /// A file that has just been parsed, with the grids of a copy. It is for [`Self::with_regions`] to start from.
    pub fn with_copy(&self, outline: Outline, source: Arc<dyn TileSource>) -> Option<(Self, TileCopy)> {
        let (_, fields) = self.regions.as_ref()?;
        let (copy, list, map) = TileCopy::open(outline, &self.map, source)?;
        Some((Self { map, regions: Some((list, fields.clone())), ..self.clone() }, copy))
    }

    pub(crate) fn with_regions_of_any_material(
        self,
        folder: &str,
        source: &dyn RegionSource,
        earlier: Option<&Self>,
    ) -> Result<Self, Problem> {
        let Some((_, fields)) = &self.regions else { return Ok(self) };
        let earlier = earlier.and_then(|file| Some((file.regions()?, &file.map)));
        let (list, map) = RegionList::load((&self.map, self.tag), folder, source, earlier)?;
        Ok(Self { map, regions: Some((list, fields.clone())), ..self })
    }

    /// The same map with its grids in region files.
    pub fn in_regions(&self) -> Result<Self, Problem> {
        if self.map.json().get(KEY).is_some() {
            return Err(Problem::invalid(format!(
                "the map has a {KEY} of its own: give that key another name"
            )));
        }
        self.laid_out(&self.map, self.revision, Some(true))
    }

    /// The same map in one file. Unless that is to be `kept`, an edit moves large grids out again.
    pub fn in_one_file(&self, kept: bool) -> Result<Self, Problem> {
        self.laid_out(
            &self.map,
            self.revision,
            kept.then_some(false).filter(|_| self.map.json().get(KEY).is_none()),
        )
    }

    /// Whether it says that its grids are to stay in it.
    pub fn is_kept_whole(&self) -> bool {
        self.region_files == Some(false)
    }

    /// Whether the next edit would move its grids to region files.
    pub fn is_outgrown(&self) -> bool {
        let bytes: usize =
            self.texts.values().flat_map(GridText::pieces).map(|piece| piece.bytes.len()).sum();
        self.may_move(&self.map) && (bytes > MOST_GRID_BYTES || is_vast(&self.map))
    }

    /// As [`Self::rewritten`], with the grids moved to region files if they have outgrown the map's own.
    pub fn rewritten_to_fit(&self, map: &Map, revision: Revision) -> Result<Self, Problem> {
        if self.may_move(map) && is_vast(map) {
            return self.laid_out(map, Some(revision), Some(true));
        }
        let file = self.rewritten(map, revision)?;
        if file.is_outgrown() { file.in_regions() } else { Ok(file) }
    }

    fn may_move(&self, map: &Map) -> bool {
        self.region_files.is_none() && !map.grids.is_empty() && map.json().get(KEY).is_none()
    }
}

/// Even one dab would give such a map's file a megabyte of empty rows.
fn is_vast(map: &Map) -> bool {
    map.document.block_spec.points().whole().is_too_much()
}
