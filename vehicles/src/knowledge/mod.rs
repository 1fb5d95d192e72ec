//! What a tank knows of others. Skills learn of them only through here, and nothing here tells what the agent has not sensed,
//! been told or remembered. Each answer costs in step with what is near.

mod bodies;
mod enemies;
mod seen;

use std::cell::OnceCell;

use hulldown::BrainContext;

pub(crate) use bodies::{Body, Kind, Mate};
pub(crate) use enemies::{Enemy, Sighted};
pub(crate) use seen::Seen;

use crate::headquarters::TankData;

pub(crate) struct Knowledge<'a> {
    context: &'a BrainContext<'a>,
    data: Option<&'a TankData>,
    seen: &'a Seen,
    enemies: OnceCell<Vec<Enemy<'a>>>,
    mates: OnceCell<Vec<Mate>>,
}

impl<'a> Knowledge<'a> {
    pub(crate) fn new(context: &'a BrainContext<'a>, data: Option<&'a TankData>, seen: &'a Seen) -> Self {
        Self { context, data, seen, enemies: OnceCell::new(), mates: OnceCell::new() }
    }
}
