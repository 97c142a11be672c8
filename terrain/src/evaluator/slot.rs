use std::{any::Any, sync::OnceLock};

/// Keeps one value for a reader that lies above the evaluator, and whose type it therefore cannot name.
#[derive(Default)]
pub struct Slot(OnceLock<Box<dyn Any + Send + Sync>>);

impl Slot {
    /// Only one type may be kept in a slot.
    pub fn get_or_make<T: Any + Send + Sync>(&self, make: impl FnOnce() -> T) -> &T {
        // Made before taking the cell: a thread that waits on rayon may be handed a job that asks again.
        let kept = self.0.get().unwrap_or_else(|| {
            let value = Box::new(make());
            self.0.get_or_init(|| value)
        });
        kept.downcast_ref().expect("a slot has one reader")
    }
}
