//! What an audit is asked.

use std::sync::Arc;

use hulldown::settings;
use hulldown::{Error, Vec3};

use crate::limits;

settings! {
    /// What an [`Audit`](crate::Audit) is asked. By default: how much of the floor is watched, by anyone who has sight.
    pub struct AuditOptions {
        /// The intruder, whose shape is looked for, and only by its opponents. It is taken out of the scene meanwhile.
        /// Default: a capsule of `radius` and `height`.
        agent(some Arc<str>): Option<Arc<str>> = None,
        /// Where that agent should get to. The height only picks the storey. Default: nowhere, so no route is sought.
        to(some Vec3): Option<Vec3> = None,
        /// Whether only a full meter counts, so that a glimpse does no harm. Default: false.
        detected: bool = false,
        /// Metres between places. Default: 0.5, or more for a large body or level.
        ///
        /// Half as much finds narrower ways, and takes four times as long.
        resolution(into): Option<f32> = None,
        /// In metres a second. Default: a person's walk, and failing that its run; a vehicle's speed; or that of a path.
        speed(into): Option<f32> = None,
        /// Of the capsule. Default: 0.3 m.
        radius: f32 = 0.3,
        /// Of the capsule. Default: 1.8 m.
        height: f32 = 1.8,
    }
}

impl AuditOptions {
    pub(super) fn check(&self) -> Result<(), Error> {
        if self.to.is_some() && self.agent.is_none() {
            return Err(Error::invalid("to", "a goal needs an agent to get there"));
        }
        let far = limits::METRES as f32;
        self.to.iter().flat_map(Vec3::to_array).try_for_each(|along| Error::check_range("to", along, -far..=far))?;
        self.resolution.map_or(Ok(()), |metres| Error::check_range("resolution", metres, 0.05..=100.0))?;
        self.speed.map_or(Ok(()), |speed| Error::check_range("speed", speed, 0.01..=1000.0))?;
        Error::check_range("radius", self.radius, 0.05..=16.0)?;
        Error::check_range("height", self.height, self.radius * 2.0..=32.0)
    }
}
