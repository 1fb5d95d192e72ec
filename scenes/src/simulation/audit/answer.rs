//! What the search for a way past gives.

use std::fmt::{self, Display};

use hulldown::{Field, Vec3};

use crate::edit::point_toml;

/// A point of a route, as in an agent's `path`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Waypoint {
    /// In seconds from the start of the scene.
    pub at: f64,
    /// Of the body's origin.
    pub position: Vec3,
}

/// A route that was replayed without anybody noticing, or what stands in the way of one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct WayPast {
    /// Who tries.
    pub agent: String,
    /// The earliest that was found.
    pub route: Option<Vec<Waypoint>>,
    /// The fastest pace of the route, or else the fastest that was tried, in metres a second.
    pub speed: f32,
    /// Each door that the route opens, after the time.
    pub doors: Vec<(f64, String)>,
    /// Each span of the route in which it crouches, from one time to another.
    pub crouches: Vec<[f64; 2]>,
    /// The time and the loudness of each footstep.
    pub(super) footsteps: Vec<(f64, f32)>,
    /// Without a route: where the way is barred.
    pub barrier: Option<Barrier>,
    /// The metres between places, and the seconds between samples. A narrower or shorter gap may have been missed.
    pub resolution: (f32, f64),
}

/// Where a way ends.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Barrier {
    /// As near to the goal as the agent gets.
    pub position: Vec3,
    /// The names of those who watch there, or of what stands there.
    pub by: Vec<String>,
    /// Why it gets no further, in words.
    pub cause: String,
    /// Whether this shows that there is no way. It does not if the scene is too short, if the start or the goal has no
    /// floor, or if the audit gave up.
    pub is_conclusive: bool,
}

impl Display for WayPast {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (agent, (metres, seconds)) = (&self.agent, self.resolution);
        if let Some(last) = self.route.as_ref().and_then(|route| route.last()) {
            return write!(
                f,
                "{agent} gets to {} unnoticed at {:.1} s, at {} m/s",
                point_toml(last.position),
                last.at,
                Field::from(self.speed)
            );
        }
        if self.barrier.as_ref().is_some_and(|it| !it.is_conclusive) {
            write!(f, "the audit cannot tell whether {agent} has a way past")?;
        } else {
            write!(f, "{agent} has no way past, among places {metres} m and {seconds:.2} s apart")?;
        }
        self.barrier.iter().try_for_each(|it| write!(f, ": at {}, {}", point_toml(it.position), it.cause))
    }
}
