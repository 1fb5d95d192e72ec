//! The live link: it lets `hulldown view --attach` and `hulldown control` join a game while that runs.
//!
//! A game turns on the feature `listen`, makes a `Link`, and calls it once in its loop. A tool of one's own attaches with a
//! [`Client`]. The link is for native builds: a web page has no sockets.

mod address;
mod client;
mod error;
#[cfg(feature = "listen")]
#[doc(hidden)]
pub mod internal;
#[cfg(feature = "listen")]
mod listen;
mod local;
mod protocol;
mod stream;
mod wire;

pub use address::{Address, TOKEN_VARIABLE};
pub use client::{Client, Message};
pub use error::LinkError;
#[cfg(feature = "listen")]
pub use listen::{Game, Link};
pub use protocol::{Breakpoint, GameState, Request, Stop, Trigger};

#[cfg(all(doctest, feature = "listen"))]
#[doc = include_str!("../../docs/live-link.md")]
struct Manual;
