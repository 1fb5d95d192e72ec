//! Descriptions of settings, for tools that read, check or show them without knowing their types.
//!
//! A setting is declared once, with [`settings!`](crate::settings). Its check, its key in files, its entry in the schema and
//! its slider are all made from that declaration. A declared struct implements [`Declared`], which gives a [`Table`] of its
//! keys, and [`Settable`], which reads and writes those as a [`Value`].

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

pub use crate::memory::Recent;
