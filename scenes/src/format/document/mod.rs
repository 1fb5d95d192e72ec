//! A TOML document as a tree that remembers where each part stands, and the reading of typed keys from it.

mod deserializer;
mod keys_of;
mod node;
mod parse;
mod problem;
mod span;
mod wrappers;

pub(crate) use keys_of::keys_of;
pub(crate) use node::{Entry, Node, Value};
pub(crate) use parse::parse;
pub(crate) use problem::Problem;
pub(crate) use span::Span;
pub(crate) use wrappers::{Located, OrFalse, WordOr};
