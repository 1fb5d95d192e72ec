//! The places where a hidden target could be, and who looks where.

mod goals;
mod lattice;
mod places;
mod searches;

pub use goals::Lead;
pub use places::Sweep;
pub use searches::Searches;
