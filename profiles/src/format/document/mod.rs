//! A TOML document as a tree that remembers where each part stands, and the reading of typed keys from it.

mod deserializer;
mod keys_of;
mod node;
mod parse;
mod problem;
mod span;
mod wrappers;

pub use keys_of::keys_of;
pub use node::{Entry, Node, Value};
pub use parse::parse;
pub use problem::Problem;
pub use span::Span;
pub(crate) use wrappers::WordOr;
pub use wrappers::{Located, OrFalse};
