//! The plug-in as a game uses it, on each physics engine.

mod bodies;
mod level;
mod link;
mod rollback;
mod saves;
mod scenes;
mod senses;
mod settings;
mod suite;
mod yard;
