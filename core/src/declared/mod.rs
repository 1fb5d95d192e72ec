//! Descriptions of settings. A setting is declared once, with `settings!`; its check, its key in files, its entry in the
//! schema and its slider are all made from that.

mod key;
mod macros;
mod table;
mod types;
mod value;

pub use key::{Key, Place, Unit};
pub use table::{Declared, Kind, Settable, Setting, Table};
#[doc(hidden)]
pub use table::{check_field, get_field, set_field};
pub use value::Value;
