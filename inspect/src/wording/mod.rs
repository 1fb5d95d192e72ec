//! Events as files and people read them: with names for ids, a tick and a time.

mod field;
mod printable;
mod record;
mod sentence;

pub use field::Field;
pub use printable::{printable, printable_json};
pub use record::{Record, RecordExt, STATUS};
