//! The game's end. Its thread only takes requests from a queue and puts frames into others; all reading and writing is
//! done on threads of the link's own.

mod breakpoints;
mod commands;
mod connection;
mod game;
mod link;
mod listener;
mod outbox;
mod session;
mod settings;

pub use game::Game;
pub use link::{Link, read_as_game};
