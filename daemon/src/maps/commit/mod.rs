//! The way of every write: an edit, an undo, a save or an action on a draft.
//!
//! `routing` resolves its actor and its destination. `pipeline` then runs it on the map's thread, against one of
//! three targets that differ in how they store it: `file`, `draft` and `shared_materials`.

mod cropping;
mod draft;
mod draft_action;
mod file;
mod for_request;
mod pipeline;
mod routing;
mod save;
mod shared_materials;
mod work;
mod written;

pub use draft_action::{DraftAction, DraftChoice};
pub use file::FileTarget;
pub use pipeline::{TRIES, answer_to, check_revision, commit};
pub use work::{SaveOptions, Submission, Work};
pub use written::Written;
