//! The `hulldown` program.

fn main() {}
