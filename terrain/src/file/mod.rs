//! A map's file: reading it in any form that people save it in, and writing only what an edit owns.

mod folds;
mod grid_text;
mod hollow;
mod load;
pub(crate) mod regions;
mod rows;
mod skeleton;
mod storage;

use std::{borrow::Cow, collections::BTreeMap, sync::Arc};

use bytes::Bytes;
use grid_text::GridText;
pub use regions::{FolderChanges, Outline, RegionList, RegionSource, TileCopy, TileSource};
pub use rows::RowFormat;
use skeleton::Skeleton;
use spawnite_protocol::{Code, Problem, Revision, json, text::Text};
use xxhash_rust::xxh3::Xxh3;

use crate::{
    Library, Map,
    document::{Channel, diff},
    grid::{Grid, GridSize, GridSpec},
    json::Json,
    map,
    text::{
        PlainFile,
        layout::LINE_WIDTH,
        syntax::{self, ParseError},
    },
};

/// JavaScript counts exactly up to twice this.
const LAST_REVISION: u64 = 1 << 52;

/// A map together with the exact bytes of its file. A clone shares nearly all of both.
#[derive(Clone)]
pub struct MapFile {
    map: Map,
    revision: Option<Revision>,
    /// The byte-order mark, if any.
    mark: Vec<u8>,
    /// The bytes of a UTF-16 file, until an edit rewrites it as UTF-8.
    utf16: Option<Bytes>,
    skeleton: Skeleton,
    texts: BTreeMap<Channel, GridText>,
    /// That of region files that are made for it.
    tag: regions::Tag,
    /// The file's own `regionFiles`.
    region_files: Option<bool>,
    /// If that is true: its folder's files, and the fields that its own text has.
    regions: Option<(RegionList, Json)>,
}

impl MapFile {
    /// Reads a file. `name` is for messages, and `earlier` lends what it has baked. [`Self::with_regions`] must follow.
    pub fn parse(
        name: &str,
        bytes: &[u8],
        library: &Arc<Library>,
        earlier: Option<&Map>,
    ) -> Result<Self, Problem> {
        Self::take(name, bytes.to_vec(), library, earlier)
    }

    /// As [`Self::parse`], with no copy: the rows stay in these bytes until they are edited.
    pub fn take(
        name: &str,
        bytes: impl Into<Bytes>,
        library: &Arc<Library>,
        earlier: Option<&Map>,
    ) -> Result<Self, Problem> {
        let bytes: Bytes = bytes.into();
        let Text { content, mark } = syntax::decode(name, &bytes)?;
        let (utf8, utf16) = match &content {
            Cow::Borrowed(text) => (bytes.slice_ref(text.as_bytes()), None),
            Cow::Owned(text) => (Bytes::from(text.clone()), Some(bytes.clone())),
        };
        let loaded =
            load::load(&utf8, &content, library, earlier).map_err(|error| error.into_problem(name, &utf8))?;
        Ok(Self { mark: mark.into(), utf16, ..loaded }.named(name))
    }

    /// Whether some bytes are only the note that Git LFS stores in place of a file.
    pub fn is_lfs_pointer(bytes: &[u8]) -> bool {
        syntax::is_lfs_pointer(bytes)
    }

    /// The grid and the revision from the start of a file, if both stand before its terrain block.
    pub fn glance(head: &[u8]) -> Option<(GridSpec, Revision)> {
        let fields = [&head[..memchr::memmem::find(head, b"\"terrain\"")?], b"}"].concat();
        let json = PlainFile::parse("", &fields).ok()?.json;
        let (size, center) = (json::read(&json["size"]).ok()?, json::read(&json["center"]).ok()?);
        let spec = GridSpec::new(size, json["cell"].as_f64().unwrap_or(1.0), center).ok()?;
        Some((spec, Revision(json["revision"].as_u64()?)))
    }

    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The same file in a game whose materials or models have changed.
    pub fn with_library(&self, library: &Arc<Library>) -> Result<Self, Problem> {
        Ok(Self { map: self.map.with_library(library)?, ..self.clone() })
    }

    /// The file's own `revision`, if it has the key.
    pub fn revision(&self) -> Option<Revision> {
        self.revision
    }

    /// The file as it must be to hold another map at a revision. Only what differs is written anew.
    pub fn rewritten(&self, map: &Map, revision: Revision) -> Result<Self, Problem> {
        if revision.0 > LAST_REVISION {
            return Err(Problem::limit(format!(
                "revision has reached its limit of {LAST_REVISION}: stop the daemon, lower it in the file and delete .spawnite"
            )));
        }
        // A counter that every edit wrote would make every merge of region files meet in the map's own file.
        self.laid_out(
            map,
            if self.regions.is_some() { self.revision } else { Some(revision) },
            self.region_files,
        )
    }

    fn laid_out(
        &self,
        map: &Map,
        revision: Option<Revision>,
        region_files: Option<bool>,
    ) -> Result<Self, Problem> {
        let regions = (region_files == Some(true)).then(|| {
            let tag = self.regions().map_or(self.tag, |list| list.tag);
            (RegionList::of(map, tag, self.regions().map(|list| (list, &self.map))), self.own_fields(map))
        });
        let fields = regions.as_ref().map(|(_, fields)| fields);
        let skeleton = self.skeleton_for(map, fields, (revision, region_files)).map_err(|fault| {
            Problem::new(Code::Internal, format!("the map's text could not be updated: {}", fault.sentence))
        })?;
        let spec = map.document.block_spec;
        let text_of = |&(channel, at): &(Channel, usize)| {
            let (grid, format) = (map.grids.get(&channel)?, RowFormat::new(channel, spec));
            let gaps = || skeleton.gaps(at, flat_width(grid, format));
            let old = self.map.grids.get(&channel).zip(self.texts.get(&channel));
            let text = match old.filter(|_| self.map.document.block_spec == spec) {
                None => GridText::new(grid, format, &gaps()),
                Some((old_grid, old_text)) => match old_grid.differences(grid) {
                    changed if changed.is_empty() => old_text.clone(),
                    changed => old_text.updated(grid, &changed, format, &gaps()),
                },
            };
            Some((channel, text))
        };
        let texts = skeleton.slots.iter().filter_map(text_of).collect();
        let utf16 = self.utf16.clone().filter(|_| regions.is_some() && skeleton.text == self.skeleton.text);
        Ok(Self {
            map: map.clone(),
            revision,
            mark: self.mark.clone(),
            utf16,
            skeleton,
            texts,
            tag: self.tag,
            region_files,
            regions,
        })
    }

    /// What the map's own file has beside region files. Its palette stays as it was when they were made, since
    /// each has its own. That only keeps the numbers for a return to one file.
    fn own_fields(&self, map: &Map) -> Json {
        let mut fields = map.json().clone();
        match self.regions.as_ref().map(|(_, old)| old.at(&["terrain", "palette"])) {
            Some(old) if old == fields.at(&["terrain", "palette"]) => {}
            Some(Some(old)) if map.document.has_block() => fields["terrain"]["palette"] = old.clone(),
            Some(_) => fields.remove_at(&["terrain", "palette"]),
            None => {}
        }
        map::in_usual_order(fields)
    }

    /// The file's bytes, in pieces to be written one after another.
    pub fn pieces(&self) -> Vec<&[u8]> {
        if let Some(bytes) = &self.utf16 {
            return vec![bytes];
        }
        let mut pieces = vec![&self.mark[..]];
        let (skeleton, mut start) = (self.skeleton.text.as_bytes(), 0);
        for (channel, at) in &self.skeleton.slots {
            pieces.push(&skeleton[start..*at]);
            pieces.extend(
                self.texts.get(channel).into_iter().flat_map(GridText::pieces).map(|piece| &*piece.bytes),
            );
            start = *at;
        }
        pieces.push(&skeleton[start..]);
        pieces
    }

    /// Of its own file alone.
    pub fn byte_count(&self) -> usize {
        self.pieces().iter().map(|piece| piece.len()).sum()
    }

    /// Equal for equal bytes. It hashes the cached hashes of the rows, so it costs little.
    pub fn fingerprint(&self) -> u128 {
        let mut hasher = Xxh3::new();
        hasher.update(&self.mark);
        hasher.update(self.skeleton.text.as_bytes());
        self.texts
            .values()
            .flat_map(GridText::pieces)
            .for_each(|piece| hasher.update(&piece.hash.to_le_bytes()));
        self.regions().into_iter().for_each(|list| list.add_to(&mut hasher));
        hasher.digest128()
    }

    /// Whether the file has comments, and whether it has trailing commas.
    pub(crate) fn liberties(&self) -> (bool, bool) {
        let outside_grids = syntax::liberties(&self.skeleton.text);
        self.texts
            .values()
            .map(GridText::liberties)
            .fold(outside_grids, |all, own| (all.0 || own.0, all.1 || own.1))
    }

    /// `fields` are those of a file that has no grids.
    fn skeleton_for(&self, map: &Map, fields: Option<&Json>, keys: OwnKeys) -> Result<Skeleton, ParseError> {
        let same_outline = Arc::ptr_eq(&self.map.document, &map.document)
            && self.map.grids.keys().eq(map.grids.keys())
            && self.region_files == keys.1
            && fields.is_none();
        if same_outline
            && let Some(skeleton) = keys.0.and_then(|revision| self.skeleton.with_revision(revision))
        {
            return Ok(skeleton);
        }
        let outline = |map, fields: Option<&Json>| fields.cloned().unwrap_or_else(|| map::outline(map));
        let (before, after) = (
            with_own_keys(
                outline(&self.map, self.regions.as_ref().map(|it| &it.1)),
                (self.revision, self.region_files),
            ),
            with_own_keys(outline(map, fields), keys),
        );
        match diff::steps(&before, &after) {
            steps if steps.is_empty() => Ok(self.skeleton.clone()),
            steps => self.skeleton.spliced(steps),
        }
    }
}

/// `revision` and `regionFiles`, which are the file's and not the map's.
type OwnKeys = (Option<Revision>, Option<bool>);

/// Puts those where they belong: just before the terrain block, or last.
fn with_own_keys(mut json: Json, (revision, region_files): OwnKeys) -> Json {
    let values = [revision.map(|it| Json::Number(it.0.into())), region_files.map(|it| Json::of(&it))];
    for (key, value) in ["revision", storage::KEY].into_iter().zip(values) {
        if let Some(value) = value {
            let fields = json.make_object();
            let place = fields.get_index_of("terrain").unwrap_or(fields.len());
            fields.shift_insert(place, key.into(), value);
        }
    }
    json
}

/// The columns that a grid's rows would take on one line, or more than a line holds.
fn flat_width(grid: &Grid, format: RowFormat) -> usize {
    let GridSize { columns, rows } = grid.size();
    // The shortest row is `"."`, and a comma and a space follow it.
    if rows * 5 > LINE_WIDTH {
        return usize::MAX;
    }
    (0..rows).map(|row| format.text(grid, row, 0..columns).len() + 4).sum::<usize>() - 2
}
