//! Tasks: where an agent is wanted. Its brain decides how to fight there.

mod avoiding;
mod carrying_out;
mod duty;
mod endings;
mod squads;
mod task;
mod tether;

pub(crate) use self::avoiding::avoid;
pub(crate) use self::carrying_out::carry_out;
pub(crate) use self::duty::Duty;
pub(crate) use self::squads::Assignment;
pub use self::task::{Objective, Task};
pub use self::tether::Tether;
