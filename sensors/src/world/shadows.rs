//! What keeps a lamp's light from a point.

use super::blockers::{Probe, Stops};
use super::snapshot::World;
use crate::geometry::{TOUCH, Want, length};

impl World {
    /// Whether a ray that starts at a lamp is stopped. It passes any convex solid that contains the lamp.
    pub(crate) fn shades_lamp(&self, probe: &Probe) -> bool {
        let blockers = &self.colliders.blockers;
        let Some((_, time)) = blockers.cast(probe, Want::Any(None)) else { return false };
        // Whatever contains the lamp is hit at once.
        let mut is_shaded = time * length(probe.way) > TOUCH;
        if !is_shaded {
            blockers.near_ray(probe, &mut |blocker| {
                let is_solid = blocker.stops.has(Stops::OPAQUE_SOLID);
                is_shaded = is_shaded
                    || if is_solid {
                        blocker.placed.shades(probe.from, probe.way)
                    } else {
                        !blocker.is_seen_through(Default::default)
                            && blocker.placed.first_hit(probe.from, probe.way) <= 1.0
                    };
            });
        }
        is_shaded
    }
}
