/// The version of an `Ai`'s stored form. Version 2 stores states and choices by name, and no indices.
pub(crate) const VERSION: u32 = 2;
