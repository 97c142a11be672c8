//! Valleys cut by stream power into a plain grid of heights. Recipes and `hydro` both use it.

mod drainage;
mod float_grid;
mod land;
mod sediment;
mod stream_power;
mod valleys;

pub use drainage::{Descent, Drainage};
pub use float_grid::{FloatGrid, each_row};
pub use land::Land;
pub use stream_power::{Rock, cut};
pub use valleys::Valleys;
