//! What a pass reads.

use hulldown_core::{Clock, Roster, TargetLists};

use crate::clarity::{Scales, Surroundings};
use crate::light::Lights;
use crate::threads::Threads;
use crate::world::World;

#[derive(Clone, Copy)]
pub(crate) struct Input<'a> {
    pub world: &'a World,
    pub roster: &'a Roster,
    pub clock: &'a Clock,
    pub last_lists: &'a TargetLists,
    pub ray_budget: Option<u32>,
    pub threads: &'a Threads,
    pub lights: &'a Lights,
    pub scales: &'a Scales,
}

impl<'a> Input<'a> {
    #[inline]
    pub(super) fn surroundings(&self) -> Surroundings<'a> {
        Surroundings { world: self.world, roster: self.roster, lights: self.lights, scales: self.scales }
    }
}
