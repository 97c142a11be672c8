//! A glTF's buffers, and the numbers in them.

use std::{cell::Cell, ops::Range};

use draco_gltf::{
    Document, DocumentAccessorSource, MeshoptFilter, MeshoptMode, ResourceStore, decode_data_uri, meshopt,
};
use spawnite_protocol::Problem;

use super::{
    Gltf, ReadSideFile,
    faults::{MOST_BYTES, MOST_POINTS, broken, item, too_large},
    path_in,
    schema::{Root, Span},
};

/// What may be read in all, since many parts of a file can name the same data.
const MOST_BYTES_READ: usize = 8 * MOST_BYTES;

pub struct Data<'a> {
    pub root: &'a Root,
    side_file: ReadSideFile<'a>,
    document: Document,
    resources: ResourceStore,
    bytes_read: Cell<usize>,
}

impl<'a> Data<'a> {
    pub fn read(gltf: &'a Gltf, side_file: ReadSideFile<'a>) -> Result<Self, Problem> {
        let (root, document) = (&gltf.root, Document::from_json_bytes(gltf.json).map_err(broken)?);
        if root.buffers.iter().fold(0, |sum, it| it.byte_length.saturating_add(sum)) > MOST_BYTES {
            return Err(too_large(format!("{} MiB of data", MOST_BYTES >> 20)));
        }
        let resources = ResourceStore { buffers: Vec::new() };
        let mut data = Self { root, side_file, document, resources, bytes_read: Cell::new(0) };
        for (index, buffer) in root.buffers.iter().enumerate() {
            let mut bytes = match (&buffer.uri, gltf.binary.filter(|_| index == 0)) {
                (Some(uri), _) => data.fetch(uri)?,
                (None, Some(binary)) => binary.into(),
                // Compressed views are decoded into it.
                (None, None) => vec![0; buffer.byte_length],
            };
            if bytes.len() < buffer.byte_length {
                return Err(broken(format!("buffer {index} is cut short")));
            }
            bytes.truncate(buffer.byte_length);
            bytes.shrink_to_fit();
            data.resources.buffers.push(bytes);
        }
        for view in &root.buffer_views {
            let Some(packed) = &view.extensions.meshopt else { continue };
            let (source, range) = (data.bytes(&packed.span)?.to_vec(), data.range(&view.span)?);
            let mode = MeshoptMode::from_name(&packed.mode).map_err(broken)?;
            let filter = packed.filter.as_deref().map_or(Ok(MeshoptFilter::None), MeshoptFilter::from_name);
            let target = &mut data.resources.buffers[view.span.buffer][range];
            meshopt::decode_buffer_view(
                target,
                &source,
                mode,
                filter.map_err(broken)?,
                packed.count,
                packed.byte_stride,
            )
            .map_err(broken)?;
        }
        Ok(data)
    }

    pub fn fetch(&self, uri: &str) -> Result<Vec<u8>, Problem> {
        self.spend(0)?;
        let bytes = match path_in(uri) {
            Some(path) => (self.side_file)(&path)?,
            None => decode_data_uri(uri, Some(MOST_BYTES)).map_err(broken)?,
        };
        self.spend(bytes.len()).map(|()| bytes)
    }

    pub fn view(&self, index: usize) -> Result<&[u8], Problem> {
        self.bytes(&item(&self.root.buffer_views, index, "buffer view")?.span)
    }

    /// An image's file, if it can be had.
    pub fn image(&self, index: usize) -> Option<Vec<u8>> {
        let entry = self.root.images.get(index)?;
        match &entry.uri {
            Some(uri) => self.fetch(uri).ok(),
            None => Some(self.view(entry.buffer_view?).ok()?.into()),
        }
    }

    /// The first `N` numbers of each of an accessor's elements.
    pub fn elements<const N: usize>(&self, index: usize) -> Result<Vec<[f32; N]>, Problem> {
        let accessor = item(&self.root.accessors, index, "accessor")?;
        if accessor.count > MOST_POINTS {
            return Err(too_large(format!("{MOST_POINTS} vertices")));
        }
        let source = DocumentAccessorSource::new(&self.document, &self.resources).with_limits(
            draco_gltf::ResourceLimits { max_resource_bytes: Some(MOST_BYTES), ..Default::default() },
        );
        let read = source.read_accessor(index).map_err(broken)?;
        self.spend(read.bytes.len() + accessor.count * size_of::<[f32; N]>())?;
        let (width, number): (usize, fn(&[u8]) -> f32) = match accessor.component_type {
            5120 => (1, |it| f32::from(it[0] as i8)),
            5121 => (1, |it| f32::from(it[0])),
            5122 => (2, |it| f32::from(i16::from_le_bytes([it[0], it[1]]))),
            5123 => (2, |it| f32::from(u16::from_le_bytes([it[0], it[1]]))),
            // An index within the limits is exact.
            5125 => (4, |it| u32::from_le_bytes([it[0], it[1], it[2], it[3]]) as f32),
            5126 => (4, |it| f32::from_le_bytes([it[0], it[1], it[2], it[3]])),
            _ => return Err(broken(format!("accessor {index} has an unknown componentType"))),
        };
        if usize::from(read.components) < N {
            return Err(broken(format!("accessor {index} has the wrong type")));
        }
        let (elements, scale) =
            (read.bytes.chunks_exact(width * usize::from(read.components)), self.scale_of(index));
        Ok(elements.map(|it| std::array::from_fn(|at| number(&it[at * width..]) * scale)).collect())
    }

    /// What an accessor's whole numbers are multiplied by.
    pub fn scale_of(&self, index: usize) -> f32 {
        match self.root.accessors.get(index).filter(|it| it.normalized).map(|it| it.component_type) {
            Some(5120) => 1.0 / 127.0,
            Some(5121) => 1.0 / 255.0,
            Some(5122) => 1.0 / 32767.0,
            Some(5123) => 1.0 / 65535.0,
            _ => 1.0,
        }
    }

    pub fn spend(&self, bytes: usize) -> Result<(), Problem> {
        self.bytes_read.set(self.bytes_read.get().saturating_add(bytes));
        match self.bytes_read.get() > MOST_BYTES_READ {
            true => Err(too_large(format!("{} MiB of data read", MOST_BYTES_READ >> 20))),
            false => Ok(()),
        }
    }

    fn bytes(&self, span: &Span) -> Result<&[u8], Problem> {
        self.range(span).map(|range| &self.resources.buffers[span.buffer][range])
    }

    fn range(&self, &Span { buffer, byte_offset, byte_length }: &Span) -> Result<Range<usize>, Problem> {
        let end = byte_offset.saturating_add(byte_length);
        if end > item(&self.resources.buffers, buffer, "buffer")?.len() {
            return Err(broken(format!("a view runs past the end of buffer {buffer}")));
        }
        self.spend(byte_length).map(|()| byte_offset..end)
    }
}
