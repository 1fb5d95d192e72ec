//! The limits that hold in every kind of file.

/// Bytes in a mebibyte.
pub const MIB: u64 = 1 << 20;
/// Metres from the origin, and in any size.
pub const METRES: f64 = 1e7;
/// Characters in a name.
pub const NAME: usize = 1000;
