//! The one place where a file's bytes become text: UTF-8, or UTF-16 with a byte-order mark.

use std::{borrow::Cow, fmt};

/// A file's text, without its byte-order mark.
pub struct Text<'a> {
    /// Borrowed from the bytes if they are UTF-8.
    pub content: Cow<'a, str>,
    /// The mark of a UTF-8 file, which an edit keeps. UTF-16 is written back as plain UTF-8, which
    /// git and bundlers can read.
    pub mark: &'a [u8],
}

/// Bytes that are not text. They are never replaced, since the file may be written back.
#[derive(Debug)]
pub struct DecodeError {
    /// The text before the first such byte.
    pub before: String,
}

impl fmt::Display for DecodeError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "line {} is not UTF-8", self.before.split('\n').count())
    }
}

impl<'a> Text<'a> {
    pub fn decode(bytes: &'a [u8]) -> Result<Self, DecodeError> {
        match encoding_rs::UTF_8.decode(bytes) {
            (content, _, true) => {
                let before = content.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
                Err(DecodeError { before: before.into() })
            }
            (Cow::Borrowed(content), ..) => {
                Ok(Self { content: content.into(), mark: &bytes[..bytes.len() - content.len()] })
            }
            (content, ..) => Ok(Self { content, mark: b"" }),
        }
    }

    /// The file's bytes with other content.
    pub fn encode(&self, content: &str) -> Vec<u8> {
        [self.mark, content.as_bytes()].concat()
    }
}

/// A file as git can read it. Bytes that are not text stay as they are.
pub fn to_utf8(bytes: &[u8]) -> Vec<u8> {
    Text::decode(bytes).map_or_else(|_| bytes.to_vec(), |text| text.encode(&text.content))
}
