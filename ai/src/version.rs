/// The version of an `Ai`'s stored form. Version 2 stores states and choices by name, and no indices. Version 3 keeps a
/// body's memory beside that of its brain's words.
pub(crate) const VERSION: u32 = 3;
