//! Drives the visualizer as a user would: by the labels of its widgets, with the pointer and the keys.
#![allow(clippy::unwrap_used)]

mod attached;
mod audit;
mod build;
mod change;
mod desk;
mod drive;
mod honest;
mod keep;
mod pictures;
mod see;
mod selecting;
mod sources;
mod time;
mod turn;
mod typing;
mod why;
