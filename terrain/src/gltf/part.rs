//! A run of the file's bytes. Those of a large map are made again as they are sent, so that memory stays bounded.

use std::sync::Arc;

use super::Piece;
use crate::Map;

#[derive(Clone)]
pub enum Part {
    Kept(Piece),
    Dropped { length: usize, make: Arc<dyn Fn(&Map) -> Piece + Send + Sync> },
}

impl Part {
    /// `make` gives the same piece again, from any map that has the same ground there.
    pub fn new(piece: Piece, is_kept: bool, make: impl Fn(&Map) -> Piece + Send + Sync + 'static) -> Self {
        if is_kept || piece.is_empty() {
            Self::Kept(piece)
        } else {
            Self::Dropped { length: piece.len(), make: Arc::new(make) }
        }
    }

    pub fn length(&self) -> usize {
        match self {
            Self::Kept(piece) => piece.len(),
            Self::Dropped { length, .. } => *length,
        }
    }

    pub fn into_piece(self, map: &Map) -> Piece {
        match self {
            Self::Kept(piece) => piece,
            Self::Dropped { make, .. } => make(map),
        }
    }
}
