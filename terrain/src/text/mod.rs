//! JSON text as people save it: reading it, and changing keys while every other byte stays.

pub mod layout;
mod plain;
pub mod splice;
pub mod syntax;

pub use plain::PlainFile;
