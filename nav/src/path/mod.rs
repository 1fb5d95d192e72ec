//! Ways over a mesh.

mod expansion;
mod funnel;
mod queue;
mod ray;
mod reachable;
mod route;
mod search;
mod visits;
mod wedge;

pub(crate) use funnel::Flood;
pub use ray::RayStop;
pub use reachable::Reachable;
pub use route::Route;
pub use search::Search;
