//! The version of the forms that games store whole.

use serde::{Deserialize, Deserializer, de};

/// What is written. A form without a version is of version 1.
pub(super) const VERSION: u32 = 2;

/// Refuses a newer version as soon as it is read, before a field that only it has can give a stranger error.
pub(super) fn read<'de, D: Deserializer<'de>>(what: &str, from: D) -> Result<u32, D::Error> {
    match u32::deserialize(from)? {
        0 => Err(de::Error::custom(format!("there is no version 0 of a stored `{what}`"))),
        version @ ..=VERSION => Ok(version),
        newer => Err(de::Error::custom(format!(
            "this `{what}` is of version {newer}, newer than this Hulldown, which reads up to version {VERSION}"
        ))),
    }
}
