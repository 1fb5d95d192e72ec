//! Setting the world up, and bringing agents and obstacles in and out of it.

use hulldown::declared::Value;
use hulldown::rapier3d::prelude::{ColliderBuilder, Pose, RigidBodyBuilder};
use hulldown::{AgentId, DEFAULT_THREAT_INSTANCE, Error, Vec3};

use super::Simulation;
use super::saved::{Actor, Change};
use crate::SceneError;
use crate::format::keys::words::Reference;
use crate::format::scene::motion::{Motion, rotation_facing};
use crate::format::scene::{AgentDefinition, ObstacleDefinition};

impl Simulation {
    /// Gives a new `AiWorld` the scene's world-wide settings, and its brains.
    pub(super) fn configure(&mut self) -> Result<(), SceneError> {
        let (scene, definition) = (&self.scene, self.scene.definition());
        definition.brains.install(self.world.ai_mut());
        self.world.ai_mut().set_ray_budget(definition.ray_budget);
        self.world.ai_mut().set_pool(definition.pool.clone()).map_err(|error| scene.error(error))?;
        let threat = self
            .world
            .ai_mut()
            .edit_threat(|book, _| book.configure(DEFAULT_THREAT_INSTANCE, definition.threat.settings));
        threat.map_err(|error| scene.error(error))?;
        let navigation = self.world.navigation_mut();
        navigation.set_slicing(definition.slicing).map_err(|error| scene.error(error))?;
        *navigation.level_mut() = definition.level.clone();
        // Such a link comes with its platform.
        definition.platforms.iter().for_each(|(link, _)| _ = navigation.level_mut().remove_link(link));
        self.install_hooks();
        self.light_up().map_err(|error| self.scene.error(error))
    }

    /// Brings in whatever is due by the next tick.
    pub(super) fn spawn_due(&mut self) -> Result<(), SceneError> {
        let (definition, tick) = (self.scene.definition().clone(), self.state.ticks);
        for obstacle in
            definition.obstacles[self.state.obstacles.len()..].iter().take_while(|due| due.spawn_tick <= tick)
        {
            self.add_obstacle(obstacle);
        }
        self.add_due_clues().map_err(|error| self.scene.error(error))?;
        let first = self.state.actors.len();
        let due = &definition.agents[first..];
        let due = &due[..due.partition_point(|agent| agent.spawn_tick <= tick)];
        if due.is_empty() {
            return Ok(());
        }
        for agent in due {
            self.add_agent(agent).map_err(|error| self.scene.error_at(agent.span, error))?;
        }
        if due.iter().any(|agent| agent.vehicle().is_some()) {
            self.include_scripted_places();
        }
        // An agent may name one that comes later in the file, so names wait until all are there.
        self.install_hooks();
        self.end_waiting().map_err(|error| self.scene.error(error))?;
        for (index, agent) in (first..).zip(due) {
            self.introduce(index, agent).map_err(|error| self.scene.error_at(agent.span, error))?;
        }
        self.start_escorts(first).map_err(|error| self.scene.error(error))
    }

    /// An escort starts once both agents are there. `first` is the earliest that has just spawned.
    fn start_escorts(&mut self, first: usize) -> Result<(), Error> {
        let definition = self.scene.definition().clone();
        for (index, agent) in definition.agents[..self.state.actors.len()].iter().enumerate() {
            let Some(keys) = agent.body.as_ref().and_then(|body| body.escort.as_ref()) else { continue };
            let ward = keys.ward().and_then(|ward| self.state.index_of(&self.scene, ward));
            let id = self.state.actors[index].id;
            let is_free = self.world.body(id).is_some_and(|body| body.task.objective().is_none());
            let ward = ward.filter(|&ward| is_free && ward.max(index) >= first).map(|ward| self.state.actors[ward].id);
            keys.task(ward).map_or(Ok(()), |task| self.world.set_task(id, task))?;
        }
        Ok(())
    }

    /// Finds now, on a copy, whatever would keep an agent from spawning later.
    pub(super) fn check_later_spawns(&self) -> Result<(), SceneError> {
        let later = &self.scene.definition().agents[self.state.actors.len()..];
        let mut copy = None;
        later.iter().try_for_each(|agent| {
            let spawned = copy.get_or_insert_with(|| self.clone()).add_agent(agent);
            spawned.map_err(|error| self.scene.error_at(agent.span, error))
        })
    }

    pub(super) fn add_obstacle(&mut self, obstacle: &ObstacleDefinition) {
        let collider = obstacle.shape.clone().map(|shape| {
            let (collider, now) =
                (ColliderBuilder::new(shape).sensor(!obstacle.solid), self.scene.time_of(obstacle.spawn_tick));
            let collider = match obstacle.motion.as_ref().and_then(|motion| motion.at(now, now)) {
                Some((position, _)) => {
                    let pose = Pose::from_parts(position, obstacle.pose.rotation);
                    self.physics
                        .insert(RigidBodyBuilder::kinematic_velocity_based().pose(pose).can_sleep(false), collider)
                        .1
                }
                None => self.physics.colliders.insert(collider.position(obstacle.pose)),
            };
            self.world.report_collider(collider);
            // The settings were checked as the scene was read.
            let set = self.world.ai_mut().set_obstacle(&self.physics.colliders, collider, obstacle.settings.clone());
            set.unwrap_or_else(|error| tracing::warn!("{error}"));
            collider
        });
        self.note(Change::AddObstacle(self.state.obstacles.len()));
        self.state.obstacles.push(collider);
        self.tie_links(self.state.obstacles.len() - 1);
        if let Some(door) = obstacle.door {
            self.set_door(self.state.obstacles.len() - 1, door.value.into());
        }
    }

    pub(super) fn remove_obstacle(&mut self, index: usize) {
        if let Some(collider) = self.state.obstacles[index].take() {
            let body = self.physics.colliders.get(collider).and_then(|collider| collider.parent());
            self.physics.remove_collider(collider);
            self.world.report_collider(collider);
            body.into_iter().for_each(|body| _ = self.physics.remove_body(body));
            self.tie_links(index);
            self.refit_door(index);
            self.note(Change::RemoveObstacle(index));
        }
    }

    pub(super) fn add_agent(&mut self, agent: &AgentDefinition) -> Result<(), Error> {
        let (keys, index) = (&agent.keys, self.state.actors.len());
        let now = self.scene.time_of(agent.spawn_tick);
        let (position, velocity) =
            agent.motion.at(now, now).unwrap_or((keys.position.unwrap_or_default().0, Vec3::ZERO));
        let along_path = Some(velocity).filter(|&velocity| keys.face_path && velocity != Vec3::ZERO);
        let facing = along_path.or(keys.facing.map(|facing| facing.0)).unwrap_or(Vec3::NEG_Z);
        let pose = Pose::from_parts(position, rotation_facing(facing));

        let (id, body) = if let Some(body) = agent.body() {
            let id = self.world.spawn(&mut *self.physics, pose, body.clone(), agent.agent())?;
            // A vehicle blocks sight unless it is told otherwise afterwards.
            if let Some(&Value::Bool(blocks_sight)) = agent.settings.given("blocks_sight") {
                self.world.ai_mut().edit(id, |agent| agent.blocks_sight(blocks_sight))?;
            }
            (id, self.world.parts(id)[0])
        } else {
            let body = RigidBodyBuilder::kinematic_velocity_based().pose(pose).linvel(velocity).can_sleep(false);
            let (body, mut settings) = (self.physics.insert_body(body), agent.agent());
            if agent.has_shape {
                let collider = self.physics.insert_collider(ColliderBuilder::new(agent.shape.clone()), Some(body));
                self.world.report_collider(collider);
            }
            if let Some(rig) = &agent.rig {
                settings = self.add_rig(rig, body, settings);
            }
            let id = self.world.add_agent(body, agent.health(), settings)?;
            agent.combat.as_ref().map_or(Ok(()), |combat| self.world.set_combat(id, (**combat).clone()))?;
            (id, body)
        };

        self.note(Change::AddAgent(index));
        self.state.actors.push(Actor { id, body: Some(body), is_moving: !matches!(agent.motion, Motion::Still) });
        self.pose_rig(index, agent.spawn_tick);
        self.world.ai_mut().set_aim(id, keys.aim.map(|aim| aim.0))?;
        self.hand_out_lights(&agent.name, id)
    }

    pub(super) fn remove_agent(&mut self, index: usize) {
        let (limbs, actor) = (self.limbs_of(index), &mut self.state.actors[index]);
        let Some(body) = actor.body.take() else { return };
        // This fails only if the `Ai` has already let it go.
        _ = self.world.despawn(&mut *self.physics, actor.id);
        for body in limbs.into_iter().chain([body]) {
            self.physics.remove_body(body);
        }
        self.state.waiting.retain(|&(waiting, _)| waiting != index);
        self.note(Change::RemoveAgent(index));
    }

    /// Acts on the keys of a new agent that name others.
    fn introduce(&mut self, index: usize, agent: &AgentDefinition) -> Result<(), Error> {
        let id = self.state.actors[index].id;
        if let Some(foe) = agent.settings.fight_only().and_then(|foe| foe.as_ref()) {
            // Until its foe has spawned, it names itself, and so fights nobody.
            self.set_foe(id, self.agent(foe).unwrap_or(id))?;
            self.state.waiting.extend(self.yet_to_spawn(foe).map(|foe| (index, foe)));
        }
        if let Some(target) = agent.settings.initial_target().and_then(|target| self.agent(target)) {
            self.read_world();
            self.world.ai_mut().assign(id, target)?;
        }
        Ok(())
    }

    fn yet_to_spawn(&self, name: &Reference) -> Option<usize> {
        self.scene.definition().agent_names.index(name).filter(|&index| index >= self.state.actors.len())
    }

    fn end_waiting(&mut self) -> Result<(), Error> {
        let spawned = self.state.actors.len();
        let ended: Vec<_> = self.state.waiting.extract_if(.., |&mut (_, foe)| foe < spawned).collect();
        ended
            .into_iter()
            .try_for_each(|(agent, foe)| self.set_foe(self.state.actors[agent].id, self.state.actors[foe].id))
    }

    fn set_foe(&mut self, agent: AgentId, foe: AgentId) -> Result<(), Error> {
        self.world.ai_mut().edit(agent, |settings| settings.fight_only(foe))
    }

    fn note(&mut self, change: Change) {
        self.state.journal.push(change);
        self.is_unread = true;
    }
}
