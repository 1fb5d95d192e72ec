//! Position queries: lay out points, drop those that will not do, and score the rest.

mod asker;
mod named;
mod query;
mod test;

pub use asker::{Asker, Group};
pub use named::Queries;
pub use query::{Dropped, Finding, Points, PositionQuery};
pub use test::{Measure, Test};
