//! From "go there" to throttle and steering.

mod contact;
mod corners;
pub(crate) mod driver;
mod drops;
pub(crate) mod giving_way;
mod landing;
pub(crate) mod manoeuvre;
mod neighbour;
pub(crate) mod steering;
mod tight_places;
mod travelling;
mod under_fire;
pub(crate) mod unsticking;
mod view;

pub(crate) use corners::ahead;
pub(crate) use driver::{Driver, Goal};
pub(crate) use neighbour::{Neighbour, Sort};
pub(crate) use view::View;
