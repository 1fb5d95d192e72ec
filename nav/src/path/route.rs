//! What a search gives.

use std::fmt;
use std::sync::Arc;

use hulldown_core::RouteStatus;
use rapier3d::math::Vec3;

use crate::plane::length;
use crate::rules::Obstruction;

/// A way over a mesh, or why there is none. It prints as a sentence.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Route {
    /// What came of it.
    pub status: RouteStatus,
    /// The corners, on the ground. The first is where the way joins the mesh, and the last is its end.
    ///
    /// A pending route leads as near as the tiles that are built allow. It is empty where there is nothing to follow.
    pub points: Vec<Vec3>,
    /// Each link on the way: the index of the point that it starts at, and its name. It ends at the next point.
    pub links: Vec<(usize, Arc<str>)>,
    /// What was asked for.
    pub goal: Vec3,
    /// Why a partial route ends short, or there is no way.
    pub obstruction: Option<Obstruction>,
}

impl Route {
    pub(super) fn empty(status: RouteStatus, goal: Vec3) -> Self {
        Self { status, points: Vec::new(), links: Vec::new(), goal, obstruction: None }
    }

    /// Its length on the map, in metres.
    pub fn length(&self) -> f32 {
        length(&self.points)
    }

    /// How far it ends from its goal, if it is partial.
    pub fn gap(&self) -> Option<f32> {
        self.points.last().filter(|_| self.status == RouteStatus::Partial).map(|end| end.distance(self.goal))
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.status, self.gap()) {
            (RouteStatus::Complete, _) => write!(f, "the way is {:.1} m long", self.length())?,
            (_, Some(gap)) => write!(f, "the way ends {gap:.1} m short")?,
            (RouteStatus::OffMesh, _) => f.write_str("it is not on ground that it can move on")?,
            (RouteStatus::Pending, _) => f.write_str("the way is not known yet")?,
            _ => f.write_str("there is no way")?,
        }
        self.obstruction.iter().try_for_each(|cause| write!(f, ": {cause}"))
    }
}
