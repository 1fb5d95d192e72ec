//! Events as files and people read them: with names for ids, a tick and a time.

mod field;
mod record;
mod sentence;

pub use field::Field;
pub use record::Record;
