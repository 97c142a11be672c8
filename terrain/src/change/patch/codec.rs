//! Patches and write sets as bytes: a tile's marks, its marked values as differences, all compressed.
//! These bytes are stored, so another layout needs a new version of the history's schema.

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use spawnite_protocol::{Size, Spot, map_file::Family};

use super::{
    Patch, WriteSet,
    entries::{Entry, Path},
    values::{FieldValues, Values},
};
use crate::{
    document::{Channel, LayerId, Role, diff::same},
    grid::{Grid, GridSize, GridSpec, Marks, TileIndex, TileMarks, UNTOUCHED},
    json::Json,
};

/// Stands for the header before, where it is the one after. A header holds every region and path.
const AS_AFTER: Json = Json::Bool(true);

#[derive(Serialize, Deserialize)]
struct StoredWriteSet {
    spec: (f64, f64),
    whole: bool,
    samples: Vec<(StoredChannel, Vec<StoredTile>)>,
    spots: Vec<(u8, i64, i64)>,
    entries: Vec<Path>,
}

/// A variant is stored as its number. Only `Path` is written; version 0.1 wrote the others.
#[derive(Serialize, Deserialize)]
enum StoredChannel {
    Height,
    Paint,
    Overlay,
    Blend,
    Tree,
    Bush,
    Rock,
    Tuft,
    Holes,
    /// A layer's id, and one of the first four by its number.
    Upper(String, u8),
    /// The keys that lead to it in the file.
    Path(Vec<String>),
}

/// A grid's depth, and the x and z of its middle. These follow all else, since version 0.1 stored only a
/// width and a cell.
type StoredShape = [f64; 3];

/// Its row and column, and a word of marks for each row.
type StoredTile = (usize, usize, Vec<u64>);

#[derive(Serialize, Deserialize)]
struct StoredValues {
    spec: (f64, f64),
    /// JSON, since fields hold any.
    fields: String,
    grids: Vec<StoredGrid>,
}

#[derive(Serialize, Deserialize)]
struct StoredGrid {
    channel: StoredChannel,
    /// The samples that the values are of, where those are not the write set's.
    own_marks: Option<Vec<StoredTile>>,
    /// Each marked sample less the one before it.
    steps: Vec<i32>,
}

impl WriteSet {
    pub fn to_bytes(&self) -> Vec<u8> {
        pack(&(
            StoredWriteSet {
                spec: (self.spec.size().width, self.spec.cell()),
                whole: self.whole,
                samples: self
                    .samples
                    .iter()
                    .map(|(&channel, marks)| (store_channel(channel), store_marks(marks)))
                    .collect(),
                spots: self.spots.iter().map(|&(family, (x, z))| (family as u8, x, z)).collect(),
                entries: self.entries.iter().cloned().collect(),
            },
            [shape_of(self.spec)],
        ))
    }

    /// None if the bytes are damaged.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (stored, [shape]): (StoredWriteSet, _) = unpack_with_shapes(bytes)?;
        let mut write_set = Self { whole: stored.whole, ..Self::none(load_spec(stored.spec, shape)?) };
        for (channel, tiles) in stored.samples {
            let channel = load_channel(&channel)?;
            write_set.mark(channel, &load_marks(&tiles, channel.lattice(write_set.spec).size)?);
        }
        let spots = stored
            .spots
            .into_iter()
            .map(|(family, x, z)| Some((*Family::ALL.get(usize::from(family))?, (x, z))));
        write_set.spots = spots.collect::<Option<_>>()?;
        write_set.entries = stored
            .entries
            .into_iter()
            .map(|path| (!path.is_empty()).then_some(path))
            .collect::<Option<_>>()?;
        Some(write_set)
    }
}

impl Patch {
    /// The values alone. Reading them back needs the write set, which is stored apart so that conflicts
    /// can be found without them.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut before = self.before.clone();
        if same(Role::Header, before.fields.header.as_ref(), self.after.fields.header.as_ref()) {
            before.fields.header = before.fields.header.map(|_| AS_AFTER);
        }
        pack(&(
            self.takes_header,
            store_values(&before, &self.write_set),
            store_values(&self.after, &self.write_set),
            [&self.before, &self.after].map(|values| shape_of(values.spec)),
        ))
    }

    /// None if the bytes are damaged.
    pub fn from_bytes(write_set: WriteSet, bytes: &[u8]) -> Option<Self> {
        let ((takes_header, before, after), [old, new]) = unpack_with_shapes(bytes)?;
        let (mut before, after) =
            (load_values(before, old, &write_set)?, load_values(after, new, &write_set)?);
        if before.fields.header == Some(AS_AFTER) {
            before.fields.header.clone_from(&after.fields.header);
        }
        Some(Self { takes_header, before, after, write_set })
    }
}

/// The compressed bytes, then their hash, so that damage is refused rather than undone into a map.
pub(super) fn pack(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = lz4_flex::compress_prepend_size(&postcard::to_stdvec(value).unwrap_or_default());
    bytes.extend(xxhash_rust::xxh3::xxh3_64(&bytes).to_le_bytes());
    bytes
}

pub(super) fn unpack<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    postcard::from_bytes(&decompress(bytes)?).ok()
}

fn unpack_with_shapes<T: DeserializeOwned, const N: usize>(
    bytes: &[u8],
) -> Option<(T, [Option<StoredShape>; N])> {
    let bytes = decompress(bytes)?;
    let (value, mut rest) = postcard::take_from_bytes(&bytes).ok()?;
    let next = |_| {
        let shape;
        (shape, rest) = postcard::take_from_bytes(rest).ok()?;
        Some(shape)
    };
    Some((value, std::array::from_fn(next)))
}

fn decompress(bytes: &[u8]) -> Option<Vec<u8>> {
    let (packed, _) = bytes
        .split_last_chunk()
        .filter(|(packed, hash)| xxhash_rust::xxh3::xxh3_64(packed).to_le_bytes() == **hash)?;
    lz4_flex::decompress_size_prepended(packed).ok()
}

fn shape_of(spec: GridSpec) -> StoredShape {
    let center = spec.center().unwrap_or_default();
    [spec.size().depth, center.x, center.z]
}

fn load_spec((width, cell): (f64, f64), shape: Option<StoredShape>) -> Option<GridSpec> {
    let [depth, x, z] = shape.unwrap_or([width, 0.0, 0.0]);
    GridSpec::new(Size { width, depth }, cell, Some(Spot::new(x, z))).ok()
}

fn store_channel(channel: Channel) -> StoredChannel {
    StoredChannel::Path(channel.path().into_iter().map(Into::into).collect())
}

fn load_channel(stored: &StoredChannel) -> Option<Channel> {
    Some(match stored {
        StoredChannel::Path(path) => Channel::at(&path.iter().map(String::as_str).collect::<Vec<_>>())?,
        StoredChannel::Height => Channel::Height,
        StoredChannel::Paint => Channel::Paint,
        StoredChannel::Overlay => Channel::Overlay,
        StoredChannel::Blend => Channel::Blend,
        StoredChannel::Tree => Channel::Scatter(Family::Tree),
        StoredChannel::Bush => Channel::Scatter(Family::Bush),
        StoredChannel::Rock => Channel::Scatter(Family::Rock),
        StoredChannel::Tuft => Channel::Scatter(Family::Tuft),
        StoredChannel::Holes => Channel::Holes,
        StoredChannel::Upper(id, number) => {
            let layered = [Channel::Height, Channel::Paint, Channel::Overlay, Channel::Blend];
            layered.get(usize::from(*number))?.on(Some(LayerId::new(id)?))
        }
    })
}

fn store_marks(marks: &Marks) -> Vec<StoredTile> {
    marks.tiles.iter().map(|(index, tile)| (index.row, index.column, tile.0.to_vec())).collect()
}

fn load_marks(tiles: &[StoredTile], size: GridSize) -> Option<Marks> {
    let mut marks = Marks::new(size);
    for (row, column, words) in tiles {
        let words = words[..].try_into().ok().filter(|_| size.in_tiles().holds(*column, *row))?;
        marks.add(TileIndex { row: *row, column: *column }, &TileMarks(words));
    }
    Some(marks)
}

fn store_values(values: &Values, write_set: &WriteSet) -> StoredValues {
    let whole_channels = write_set.whole_channels();
    let store = |(&channel, grid): (&Channel, &Grid)| {
        let own_marks = (write_set.whole || whole_channels.contains(&channel)).then(|| grid.touched());
        let marks = own_marks
            .as_ref()
            .or_else(|| write_set.grids().find(|(touched, _)| *touched == channel).map(|(_, marks)| marks))?;
        let (mut steps, mut last) = (Vec::with_capacity(marks.count()), UNTOUCHED);
        for (index, marked) in marks.tiles.iter() {
            let tile = grid.tile(index);
            steps.extend(marked.samples().map(|(column, row)| {
                tile.0[row][column].wrapping_sub(std::mem::replace(&mut last, tile.0[row][column]))
            }));
        }
        Some(StoredGrid {
            channel: store_channel(channel),
            own_marks: own_marks.as_ref().map(store_marks),
            steps,
        })
    };
    StoredValues {
        spec: (values.spec.size().width, values.spec.cell()),
        fields: serde_json::to_string(&values.fields).unwrap_or_default(),
        grids: values.grids.iter().filter_map(store).collect(),
    }
}

fn load_values(stored: StoredValues, shape: Option<StoredShape>, write_set: &WriteSet) -> Option<Values> {
    let spec = load_spec(stored.spec, shape)?;
    let fields = serde_json::from_str::<FieldValues>(&stored.fields)
        .ok()
        .filter(|fields| fields.entries.iter().all(Entry::is_valid))?;
    let load = |stored: StoredGrid| {
        let channel = load_channel(&stored.channel)?;
        let mut grid = Grid::new(channel.lattice(spec).size);
        let marks = match &stored.own_marks {
            Some(tiles) => load_marks(tiles, grid.size())?,
            None => write_set.grids().find(|(touched, _)| *touched == channel)?.1.clone(),
        };
        let (mut steps, mut last) = (stored.steps.into_iter(), UNTOUCHED);
        for (index, marked) in marks.tiles.iter() {
            let tile = grid.tiles.tile_mut(index);
            for (column, row) in marked.samples() {
                last = last.wrapping_add(steps.next()?);
                tile.0[row][column] = last;
            }
        }
        grid.prune(&marks);
        Some((channel, grid))
    };
    Some(Values { spec, grids: stored.grids.into_iter().map(load).collect::<Option<_>>()?, fields })
}
