//! From "go there" to throttle and steering.

pub(crate) mod avoidance;
pub(crate) mod driver;
pub(crate) mod manoeuvre;
pub(crate) mod refusals;
pub(crate) mod steering;
#[cfg(test)]
mod tests;
mod view;

pub(crate) use driver::{Driver, Goal, Progress};
pub(crate) use view::{Neighbour, View};
