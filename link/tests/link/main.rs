//! Games on threads of their own, and clients that attach to them. Each test makes its own socket.
#![allow(clippy::unwrap_used)]

mod breakpoints;
mod changes;
mod game;
mod pausing;
mod safety;
