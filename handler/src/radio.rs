use std::time::Duration;

use hulldown_core::{AgentId, Vec3, settings};

settings! {
    /// A radio. The agent signals a target that it senses to each friendly agent that has one too.
    pub struct Radio in "radio" {
        /// How far it sends, in metres from centre to centre. Default: no limit.
        ///
        /// Each signal costs time for each receiver who has a [`Memory`](crate::Memory), so give a range to a crowd of those.
        range(into): Option<f32> = None => Key::metres().within(0.0, f64::INFINITY),
        /// The time between signals while the target stays sensed. Default: 1 s.
        ///
        /// Longer lets comrades drive to where the target no longer is.
        every: Duration = Duration::from_secs(1) => Key::seconds().slider_end(10.0),
        /// Whether it also reports everyone else whom it senses, to those who have a [`Memory`](crate::Memory). That
        /// makes tracks, never targets. It then reports the bearings of its receivers too.
        /// Default: false.
        share: bool = false => Key::plain(),
    }
}

/// What a radio tells of one whom its agent senses.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sighting {
    pub agent: AgentId,
    pub position: Vec3,
    pub velocity: Vec3,
    pub is_estimate: bool,
}
