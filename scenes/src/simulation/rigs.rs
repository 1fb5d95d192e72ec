//! Scripted agents that have `turns`, `limbs` or `parts`.

use hulldown::Agent;
use hulldown::rapier3d::prelude::{ColliderBuilder, RigidBodyBuilder, RigidBodyHandle};

use super::Simulation;
use crate::format::scene::rig::Rig;

impl Simulation {
    /// Adds the limbs and the parts to a body, and gives the agent's settings with them.
    pub(super) fn add_rig(&mut self, rig: &Rig, main: RigidBodyHandle, mut agent: Agent) -> Agent {
        for limb in &rig.limbs {
            let body = self.physics.insert_body(RigidBodyBuilder::kinematic_velocity_based().can_sleep(false));
            agent = agent.part(body);
            if let Some(sight) = agent.senses.sight.as_mut().filter(|_| limb.has_eye) {
                sight.mounted_on = Some(body);
            }
            if let Some(place) = agent.senses.mounts.iter().position(|mount| mount.name == limb.name) {
                agent.senses.mounts.remove(place);
                agent = agent.bind_mount(limb.name.clone(), body);
            }
        }
        for part in &rig.parts {
            let body = part.limb.map_or(main, |limb| agent.senses.parts[limb]);
            self.physics.insert_collider(ColliderBuilder::new(part.shape.clone()).position(part.pose), Some(body));
        }
        agent
    }

    /// The bodies of an agent's limbs.
    pub(super) fn limbs_of(&self, index: usize) -> Vec<RigidBodyHandle> {
        let senses = self.world.ai().sensors().senses(self.state.actors[index].id);
        let has_rig = self.scene.definition().agents[index].rig.is_some();
        senses.filter(|_| has_rig).map(|senses| senses.parts.clone()).unwrap_or_default()
    }

    /// Turns an agent, places its limbs, and switches its parts on or off, as they are on that tick.
    pub(super) fn pose_rig(&mut self, index: usize, tick: u64) -> Option<()> {
        let rig = self.scene.definition().agents[index].rig.as_ref()?;
        let (main, limbs, now) = (self.state.actors[index].body?, self.limbs_of(index), self.scene.time_of(tick));
        let physics = &mut *self.physics;
        let body = physics.bodies.get_mut(main)?;
        if let Some(rotation) = rig.turns.at(now) {
            body.set_rotation(rotation, true);
        }
        let pose = *body.position();
        for (limb, &body) in rig.limbs.iter().zip(&limbs) {
            physics.bodies.get_mut(body)?.set_position(pose * limb.pose_at(now), true);
        }
        let carriers = limbs.iter().enumerate().map(|(place, &body)| (Some(place), body));
        for (limb, body) in carriers.chain([(None, main)]) {
            // From the end, since the agent's own shape comes before its parts.
            let parts = rig.parts.iter().rev().filter(|part| part.limb == limb);
            for (part, &collider) in parts.zip(physics.bodies.get(body)?.colliders().iter().rev()) {
                if physics.colliders.get(collider)?.is_enabled() != part.ticks.contains(&tick) {
                    physics.colliders.get_mut(collider)?.set_enabled(part.ticks.contains(&tick));
                }
            }
        }
        Some(())
    }
}
