//! A change to materials.json, in the form that is stored and undone.

use serde::{Deserialize, Serialize};
use spawnite_protocol::Problem;

use super::{
    WriteSet,
    codec::{pack, unpack},
    entries::{self, Entry},
};
use crate::{Library, json::Json, text::PlainFile};

/// The file's bytes before and after, or None where there is no file. It is small, so it is kept whole.
#[derive(Clone, Serialize, Deserialize)]
pub struct SharedMaterialsChange {
    pub before: Option<Vec<u8>>,
    pub after: Option<Vec<u8>>,
}

impl SharedMaterialsChange {
    /// The materials and the other keys that it wrote.
    pub fn write_set(&self) -> WriteSet {
        WriteSet::of_entries(entries::differing(&json_of(&self.before), &json_of(&self.after)))
    }

    /// Where a file no longer holds the values that this wrote.
    pub fn written_values_changed(&self, now: Option<&[u8]>) -> Result<WriteSet, Problem> {
        Ok(self.differences(&self.after, &Json::from(&parse(now)?.json)))
    }

    /// Whether a file has taken this in, even if someone has edited it since.
    pub fn has_reached(&self, now: Option<&[u8]>) -> bool {
        now == self.after.as_deref()
            || parse(now).is_ok_and(|now| !self.differences(&self.before, &Json::from(&now.json)).is_empty())
    }

    /// A file with what this overwrote put back, and nothing else.
    pub fn undo(&self, now: Option<&[u8]>) -> Result<Option<Vec<u8>>, Problem> {
        if now == self.after.as_deref() {
            return Ok(self.before.clone());
        }
        let file = parse(now)?;
        let mut json = Json::from(&file.json);
        Entry::write_all(&self.entries_of(&self.before), &mut json);
        let json = json.to_value();
        if json == file.json { Ok(now.map(Into::into)) } else { file.rewritten(&json).map(Some) }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        pack(self)
    }

    /// None if the bytes are damaged.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        unpack(bytes)
    }

    fn entries_of(&self, side: &Option<Vec<u8>>) -> Vec<Entry> {
        Entry::all_of(&json_of(side), &self.write_set().entries)
    }

    fn differences(&self, side: &Option<Vec<u8>>, now: &Json) -> WriteSet {
        let differing = self.entries_of(side).into_iter().filter(|entry| entry.differs_in(now));
        WriteSet::of_entries(differing.map(|entry| entry.path).collect())
    }
}

/// Refuses a file that does not load, since entries cannot be written into just any JSON.
fn parse(bytes: Option<&[u8]>) -> Result<PlainFile<'_>, Problem> {
    Library::default().with_shared_materials(bytes)?;
    PlainFile::parse(Library::MATERIALS_FILE, bytes.unwrap_or(b"{}\n"))
}

/// Both sides loaded when the change was made.
fn json_of(side: &Option<Vec<u8>>) -> Json {
    parse(side.as_deref()).map(|file| Json::from(&file.json)).unwrap_or_default()
}
