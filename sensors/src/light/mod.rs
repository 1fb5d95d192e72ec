//! Lamps, and the light that falls on a point.

mod lamp;
mod lights;

pub(crate) use lights::Lights;
