//! Agents that a `path` or a `velocity` moves.

use hulldown::Member;
use hulldown::rapier3d::glamx::Vec3;
use hulldown::rapier3d::prelude::Pose;

use super::Simulation;
use crate::format::scene::motion::rotation_facing;

impl Simulation {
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
