use std::time::Duration;

use hulldown_core::{AgentId, Error};
use hulldown_sensors::{Obstacle, Shapes};

use super::tick::Ai;
use crate::agent::Agent;

/// On any physics: the same calls for a world that is told as [`Shapes`].
impl Ai {
    /// Like [`spawn`](Self::spawn), for the body of that key.
    pub fn spawn_on(&mut self, shapes: &Shapes, body: u64, settings: Agent) -> Result<AgentId, Error> {
        let handle = shapes.body(body).ok_or_else(|| Error::invalid("body", format!("none has the key {body}")))?;
        self.spawn(handle, settings)
    }

    /// Like [`set_obstacle`](Self::set_obstacle), for the shape of that key.
    pub fn set_obstacle_on(&mut self, shapes: &Shapes, shape: u64, obstacle: Obstacle) -> Result<(), Error> {
        let handle =
            shapes.collider(shape).ok_or_else(|| Error::invalid("shape", format!("none has the key {shape}")))?;
        self.set_obstacle(shapes.sets().1, handle, obstacle)
    }

    /// Like [`update`](Self::update).
    pub fn update_on(&mut self, shapes: &Shapes, dt: Duration) {
        let (bodies, colliders) = shapes.sets();
        self.update(bodies, colliders, dt);
    }
}
