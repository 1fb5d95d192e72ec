//! Somebody or something that a driver keeps clear of.

use std::ops::Deref;

use hulldown_nav::Mover;

/// What a neighbour is to a driver.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sort {
    /// A vehicle that is no wreck. It may be shoved, but not over an edge.
    Vehicle,
    /// A living friend or bystander who is no vehicle, and whom it must not hurt.
    Pedestrian,
    /// A wreck, a corpse, a loose object, or an enemy who is no vehicle.
    Other,
}

/// One circle of a neighbour. Only one to whom it might give way in a narrow place has a `facing`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Neighbour {
    pub(crate) mover: Mover,
    pub(crate) sort: Sort,
}

impl Deref for Neighbour {
    type Target = Mover;

    fn deref(&self) -> &Mover {
        &self.mover
    }
}
