//! What a person's brain can do. Skills know only what the agent knows, and where those stand who are no enemies.

mod fighting;
mod memory;
mod roaming;
mod walker;
mod walking;

pub(crate) use memory::{Memory, Trip};
pub(crate) use walker::{Walker, task_of};
