//! A tile's place in a grid. The tile may be loaded only when it is first read.

use std::{
    fmt,
    sync::{Arc, OnceLock},
};

pub enum Slot<T> {
    Held(Arc<T>),
    /// Every snapshot that shares it shares the loading too.
    Lazy(Arc<Lazy<T>>),
}

pub struct Lazy<T> {
    tile: OnceLock<Arc<T>>,
    load: Box<dyn Fn() -> Arc<T> + Send + Sync>,
    /// None of its samples is farther from 0. It answers the checks that would otherwise load every tile.
    pub(super) magnitude: i32,
}

impl<T> Slot<T> {
    pub fn lazy(magnitude: i32, load: impl Fn() -> Arc<T> + Send + Sync + 'static) -> Self {
        Self::Lazy(Arc::new(Lazy { tile: OnceLock::new(), load: Box::new(load), magnitude }))
    }

    /// None until it has been read.
    #[inline]
    pub fn loaded(&self) -> Option<&Arc<T>> {
        match self {
            Self::Held(tile) => Some(tile),
            Self::Lazy(lazy) => lazy.tile.get(),
        }
    }

    #[inline]
    pub fn tile(&self) -> &Arc<T> {
        match self {
            Self::Held(tile) => tile,
            Self::Lazy(lazy) => lazy.tile.get().unwrap_or_else(|| lazy.load()),
        }
    }

    /// The tile, copied if it is shared.
    pub fn tile_mut(&mut self) -> &mut T
    where
        T: Clone,
    {
        match self {
            Self::Held(tile) => Arc::make_mut(tile),
            Self::Lazy(_) => {
                *self = Self::Held(Arc::clone(self.tile()));
                self.tile_mut()
            }
        }
    }

    /// True only if the two cannot differ. It loads neither.
    pub fn is_shared_with(&self, other: &Self) -> bool {
        matches!((self, other), (Self::Lazy(ours), Self::Lazy(theirs)) if Arc::ptr_eq(ours, theirs))
            || self.loaded().zip(other.loaded()).is_some_and(|(ours, theirs)| Arc::ptr_eq(ours, theirs))
    }
}

impl<T> Lazy<T> {
    /// No lock is held while it loads, so two threads may both do that. One result is kept.
    #[cold]
    fn load(&self) -> &Arc<T> {
        let tile = (self.load)();
        self.tile.get_or_init(|| tile)
    }
}

impl<T> Clone for Slot<T> {
    fn clone(&self) -> Self {
        match self {
            Self::Held(tile) => Self::Held(Arc::clone(tile)),
            Self::Lazy(lazy) => Self::Lazy(Arc::clone(lazy)),
        }
    }
}

impl<T: fmt::Debug> fmt::Debug for Slot<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.loaded().fmt(f)
    }
}
