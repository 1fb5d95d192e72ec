//! The parts that profiles are read with, for a format that builds on them, as scenes do, or that adds [bodies].
//!
//! A game that only loads profiles needs nothing here.

pub mod bodies;
pub mod brains;
pub mod declared;
pub mod document;
pub mod includes;
pub mod keys;
pub mod kinds;
pub mod layering;
pub mod names;
pub mod settings;
