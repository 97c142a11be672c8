#![allow(clippy::unwrap_used)]

mod damage;
mod formats;
mod ground;
mod stored;
mod support;
mod text;
mod textures;
mod windows;
