//! Agents that a `path` or a `velocity` moves.

use hulldown::Member;
use hulldown::rapier3d::glamx::Vec3;
use hulldown::rapier3d::prelude::Pose;

use super::Simulation;
use crate::format::scene::motion::{TRAVELLED, rotation_facing};

impl Simulation {
    pub(super) fn count_travel(&mut self, dt: std::time::Duration) {
        let agents = self.state.actors.iter().zip(&self.scene.definition().agents);
        for (actor, _) in agents.filter(|(_, agent)| agent.entry.is_none()) {
            let Some(member) = self.world.ai().roster().get(actor.id) else { continue };
            let speed = member.placement().map_or(0.0, |placement| placement.velocity.length());
            let travelled = member.value(TRAVELLED).map_or(0.0, |before| before + speed * dt.as_secs_f32());
            // One that is flung away keeps the last distance that was finite.
            _ = self.world.ai_mut().set_value(actor.id, TRAVELLED, travelled);
        }
    }

    /// Puts each at its place for the next tick.
    pub(super) fn follow_paths(&mut self) {
        let now = self.scene.time_of(self.state.ticks);
        for index in 0..self.state.actors.len() {
            self.stop_unless_living(index);
            let (actor, agent) = (&self.state.actors[index], &self.scene.definition().agents[index]);
            if actor.is_moving
                && let Some(body) = actor.body.and_then(|body| self.physics.bodies.get_mut(body))
                && let Some((position, velocity)) = agent.motion.at(now, self.scene.time_of(agent.spawn_tick))
            {
                let turns = agent.keys.face_path && velocity != Vec3::ZERO;
                let rotation = if turns { rotation_facing(velocity) } else { *body.rotation() };
                body.set_position(Pose::from_parts(position, rotation), true);
                body.set_linvel(velocity, true);
            }
            self.pose_rig(index, self.state.ticks);
        }
    }

    /// Ends the path or velocity of one who no longer lives. It does not go on if the agent is revived.
    pub(super) fn stop_unless_living(&mut self, index: usize) {
        let actor = &mut self.state.actors[index];
        if actor.is_moving && !self.world.ai().roster().get(actor.id).is_some_and(Member::is_living) {
            actor.is_moving = false;
            if let Some(body) = actor.body.and_then(|body| self.physics.bodies.get_mut(body)) {
                body.set_linvel(Vec3::ZERO, true);
            }
        }
    }
}
