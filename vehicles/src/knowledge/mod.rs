//! What a tank knows of others, worked out once for each call from what its brain may know. Each answer costs in step with what
//! is near.

mod bodies;
mod enemies;

use std::cell::OnceCell;

use hulldown_ai::{BrainContext, Sightings};
use hulldown_bodies::OwnBody;

pub(crate) use bodies::Mate;
pub(crate) use enemies::{Enemy, Sighted};

pub(crate) struct Knowledge<'a> {
    pub(crate) context: &'a BrainContext<'a>,
    pub(crate) body: OwnBody<'a>,
    seen: &'a Sightings,
    enemies: OnceCell<Vec<Enemy<'a>>>,
    mates: OnceCell<Vec<Mate>>,
}

impl<'a> Knowledge<'a> {
    pub(crate) fn new(context: &'a BrainContext<'a>, body: OwnBody<'a>, seen: &'a Sightings) -> Self {
        Self { context, body, seen, enemies: OnceCell::new(), mates: OnceCell::new() }
    }
}
