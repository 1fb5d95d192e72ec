//! What a shell does: armour by facing, and splash.

use hulldown::rapier3d::prelude::{Aabb, Vec3};
use hulldown::{AgentId, Ai};

use crate::physics::Shell;
use crate::vehicle::Vehicle;
use hulldown::internal::flat::turn;

/// The centre of an agent that a splash reaches is at most this much further off than its surface, in metres.
const LARGEST_BODY: f32 = 50.0;

/// What one shell does to one agent.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Blow {
    /// Who is struck, or reached by the splash.
    pub victim: AgentId,
    /// The shell, at the place where it struck.
    pub shell: Shell,
    /// The health that it takes.
    pub amount: f32,
}

impl Vehicle {
    /// The share of a shell's damage that gets through, where the shell flies along `way` and the plate's owner, the hull or
    /// the turret, points along `facing`. Front and rear each span 90°.
    pub fn share_taken(&self, facing: Vec3, way: Vec3) -> f32 {
        1.0 - match turn(facing, -way).abs().to_degrees() {
            ..=45.0 => self.front_armour,
            135.0.. => self.rear_armour,
            _ => self.side_armour,
        }
    }

    /// The same for its weakest plate.
    pub(crate) fn greatest_share_taken(&self) -> f32 {
        1.0 - self.front_armour.min(self.side_armour).min(self.rear_armour)
    }

    /// Whether it matters from where it is hit.
    pub(crate) fn has_weak_side(&self) -> bool {
        self.front_armour > self.side_armour.min(self.rear_armour)
    }
}

/// Everyone whom the splash of a shell that has struck reaches, with the share of its damage and the direction that it takes.
pub(crate) fn splashed(shell: &Shell, ai: &Ai) -> Vec<(AgentId, f32, Vec3)> {
    if shell.splash <= 0.0 {
        return Vec::new();
    }
    // A little back along its way, so as to be outside what it struck.
    let (sensors, burst) = (ai.sensors(), shell.position - shell.velocity.normalize_or_zero() * 0.1 + Vec3::Y * 0.05);
    let reached = |agent| {
        let share = Some(1.0 - sensors.distance_to(agent, burst)? / shell.splash).filter(|&share| share > 0.0)?;
        let centre = ai.roster().get(agent)?.placement()?.centre;
        sensors.obstacles().cast_ray(burst, centre).is_none().then_some((agent, share, centre - burst))
    };
    sensors
        .agents_in(&Aabb::from_half_extents(burst, Vec3::splat(shell.splash + LARGEST_BODY)))
        .into_iter()
        .filter_map(reached)
        .collect()
}
