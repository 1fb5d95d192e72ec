//! From "go there" to throttle and steering.

mod corners;
pub(crate) mod driver;
mod drops;
pub(crate) mod giving_way;
pub(crate) mod manoeuvre;
pub(crate) mod refusals;
pub(crate) mod steering;
#[cfg(test)]
mod tests;
mod tight_places;
pub(crate) mod trip;
mod under_fire;
pub(crate) mod unsticking;
mod view;

pub(crate) use driver::{Driver, Goal, Progress};
pub(crate) use view::View;
