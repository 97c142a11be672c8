//! A named stream of bytes, as a caller hands it over.

use std::io::{BufRead, BufReader, Cursor, Read, Seek, SeekFrom};

use encoding_rs_io::DecodeReaderBytesBuilder;
use spawnite_protocol::{Problem, exchange::SIDECAR_EXTENSIONS, limits, wording::quoted};

use crate::error::read_failed;

const MAX_SIDECAR_BYTES: u64 = 1 << 20;

pub trait Source: Read + Seek + Send {}

impl<T: Read + Seek + Send> Source for T {}

pub struct InputFile {
    pub(crate) name: Option<String>,
    pub(crate) length: u64,
    pub(crate) is_from_archive: bool,
    pub(crate) source: Box<dyn Source>,
}

impl InputFile {
    pub fn new(name: Option<String>, mut source: Box<dyn Source>) -> Result<Self, Problem> {
        let length = source.seek(SeekFrom::End(0)).map_err(read_failed)?;
        Ok(Self { name, length, is_from_archive: false, source })
    }

    pub fn from_bytes(name: Option<String>, bytes: Vec<u8>) -> Self {
        Self {
            name,
            length: bytes.len() as u64,
            is_from_archive: false,
            source: Box::new(Cursor::new(bytes)),
        }
    }

    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    pub fn length(&self) -> u64 {
        self.length
    }

    /// How a message names it.
    pub(crate) fn label(&self) -> String {
        self.name.as_deref().map_or("the file".into(), quoted)
    }

    /// Its name before the last dot and after it, in lower case.
    pub(crate) fn stem_and_extension(&self) -> (String, String) {
        let name = self.name.as_deref().unwrap_or_default().to_lowercase();
        name.rsplit_once('.').map_or((name.clone(), String::new()), |(stem, end)| (stem.into(), end.into()))
    }

    pub(crate) fn is_sidecar(&self) -> bool {
        SIDECAR_EXTENSIONS.contains(&&*self.stem_and_extension().1)
    }

    /// `a.prj` and `a.asc.prj` describe `a.asc`.
    pub(crate) fn describes(&self, file: &Self) -> bool {
        let ((own, _), (stem, extension)) = (self.stem_and_extension(), file.stem_and_extension());
        own == stem || own == format!("{stem}.{extension}")
    }

    pub(crate) fn at(&mut self, offset: u64) -> Result<&mut dyn Source, Problem> {
        self.source.seek(SeekFrom::Start(offset)).map_err(read_failed)?;
        Ok(&mut *self.source)
    }

    /// Its first bytes, or all of them if it has fewer.
    pub(crate) fn head(&mut self, count: u64) -> Result<Vec<u8>, Problem> {
        let mut bytes = Vec::with_capacity(count.min(self.length) as usize);
        self.at(0)?.take(count).read_to_end(&mut bytes).map_err(read_failed)?;
        Ok(bytes)
    }

    /// For a format that is decoded whole.
    pub fn all_bytes(&mut self) -> Result<Vec<u8>, Problem> {
        if self.length > limits::IMPORT_BYTES as u64 {
            let most = limits::IMPORT_BYTES >> 20;
            return Err(Problem::limit(format!(
                "it is over {most} MiB: scale it down, or save it as a GeoTIFF"
            )));
        }
        self.head(self.length)
    }

    /// Its text from the start, as UTF-8.
    pub(crate) fn text(&mut self) -> Result<impl BufRead, Problem> {
        let mut decoder = DecodeReaderBytesBuilder::new();
        Ok(BufReader::with_capacity(1 << 16, decoder.utf8_passthru(true).strip_bom(true).build(self.at(0)?)))
    }

    /// The start of its text. Only numbers and keywords are read from it, so a name in a code page does no harm.
    pub(crate) fn short_text(&mut self, most: u64) -> Result<String, Problem> {
        let mut bytes = Vec::new();
        self.text()?.take(most).read_to_end(&mut bytes).map_err(read_failed)?;
        Ok(String::from_utf8_lossy(&bytes).into())
    }
}

/// The text of the side-car files of one file.
#[derive(Default)]
pub struct Sidecars {
    pub header: Option<String>,
    pub projection: Option<String>,
    pub world: Option<String>,
}

impl Sidecars {
    pub fn of(file: &InputFile, candidates: &mut [InputFile]) -> Result<Self, Problem> {
        let mut found = Self::default();
        for candidate in candidates {
            if candidate.describes(file) {
                *match &*candidate.stem_and_extension().1 {
                    "hdr" => &mut found.header,
                    "prj" => &mut found.projection,
                    _ => &mut found.world,
                } = Some(candidate.short_text(MAX_SIDECAR_BYTES)?);
            }
        }
        Ok(found)
    }
}
