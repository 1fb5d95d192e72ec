use hulldown_ai::{Agent, Orders};
use hulldown_bodies::{BodyKind, BodySettings, Health, Physics, Task};
use hulldown_core::{AgentId, Error};
use rapier3d::prelude::{Pose, RigidBodyHandle};

use super::AiWorld;

/// Agents and their bodies. A call that fails changes nothing.
impl AiWorld {
    /// Adds a body to the physics, standing on the fixed ground that is nearest to `pose` and facing the same way, and makes it an
    /// agent. The world then moves it.
    ///
    /// Naming a brain gives the agent that brain's senses, for each that it does not have itself. To change one field of those, or
    /// to take one away, start from [`BodySettings::agent`]. An agent without a brain stands until it is
    /// [taken over](Self::take_over).
    pub fn spawn(
        &mut self,
        physics: &mut dyn Physics,
        pose: Pose,
        body: impl Into<BodySettings>,
        agent: Agent,
    ) -> Result<AgentId, Error> {
        self.bodies.spawn((&mut self.ai, &mut self.kinds), physics, (pose, None), body.into(), agent)
    }

    /// Like [`spawn`](Self::spawn), for a rigid body that the game moves itself, by the agent's [`orders`](Self::orders).
    ///
    /// `body` says what it is like, so that its brain plans with the right size and speed. The origin of `main` must be where
    /// that of the built-in body would be. The world still turns its head or turret, makes its noises and lands its attacks.
    pub fn attach(
        &mut self,
        physics: &mut dyn Physics,
        main: RigidBodyHandle,
        body: impl Into<BodySettings>,
        agent: Agent,
    ) -> Result<AgentId, Error> {
        self.bodies.spawn((&mut self.ai, &mut self.kinds), physics, (Pose::IDENTITY, Some(main)), body.into(), agent)
    }

    /// Makes one of the game's rigid bodies an agent that has health, but needs no routes: a camera, a player or a ship.
    /// [`set_combat`](Self::set_combat) gives it weapons.
    pub fn add_agent(&mut self, main: RigidBodyHandle, health: Health, agent: Agent) -> Result<AgentId, Error> {
        self.bodies.spawn_plain((&mut self.ai, &self.kinds), main, health, agent)
    }

    /// Removes an agent, and the rigid bodies that the world added for it. The game's own stay.
    ///
    /// Removing an agent's main part from the physics does the same, on the next tick.
    pub fn despawn(&mut self, physics: &mut dyn Physics, agent: AgentId) -> Result<(), Error> {
        let despawned = self.ai.despawn(agent);
        self.bodies.remove(physics, agent);
        despawned
    }

    /// Stands a body at rest on the ground nearest to `pose`, as [`spawn`](Self::spawn) does. That is its new post.
    pub fn place(&mut self, physics: &mut dyn Physics, agent: AgentId, pose: Pose) -> Result<(), Error> {
        self.bodies.place(&mut self.ai, physics, agent, pose)
    }

    /// Gives a body a new task, in place of any that is under way.
    ///
    /// A task such as [`Task::hold`] comes before the body's patrol, which it goes back to when the task ends. A body without a
    /// brain gets the usual one of its kind for such a task. [`Task::patrol`] and [`Task::none`] replace both.
    pub fn set_task(&mut self, agent: AgentId, task: Task) -> Result<(), Error> {
        self.bodies.set_task(&mut self.ai, agent, task)
    }

    /// Ends the task that comes before a body's patrol, without an event.
    pub fn end_task(&mut self, agent: AgentId) -> Result<(), Error> {
        self.bodies.end_task(&mut self.ai, agent)
    }

    /// Changes a body's task, movement, costs, weapons or greatest health, or a setting of its kind such as its speed. To change
    /// its size or its mass, use [`replace_body`](Self::replace_body).
    pub fn edit_body(&mut self, agent: AgentId, edit: impl FnOnce(BodySettings) -> BodySettings) -> Result<(), Error> {
        self.bodies.edit(&mut self.ai, agent, edit)
    }

    /// Makes a body follow these orders instead of its brain's, until it is given others or `None`.
    pub fn take_over(&mut self, agent: AgentId, orders: impl Into<Option<Orders>>) -> Result<(), Error> {
        self.bodies.unit_mut(&self.ai, agent).map(|unit| unit.manual_orders = orders.into())
    }

    /// Whether a body has been [taken over](Self::take_over).
    pub fn is_taken_over(&self, agent: AgentId) -> bool {
        self.bodies.unit(agent).is_some_and(|unit| unit.manual_orders.is_some())
    }

    /// What an agent's body is to do on the coming step: nothing unless it lives.
    pub fn orders(&self, agent: AgentId) -> Orders {
        let given = self.bodies.unit(agent).and_then(|unit| unit.manual_orders).or(self.ai.orders(agent).copied());
        given.filter(|_| self.ai.roster().get(agent).is_some_and(|member| member.is_living())).unwrap_or_default()
    }

    /// Why a body did not move as it was told on the last step, such as "waits for the platform".
    pub fn hold_up(&self, agent: AgentId) -> Option<String> {
        self.bodies.hold_up(&self.ai, agent)
    }

    /// Every agent that has a body, living or not, in agent order.
    pub fn bodies(&self) -> impl Iterator<Item = AgentId> {
        self.bodies.agents()
    }

    /// The kind, task and other settings of an agent's body.
    pub fn body(&self, agent: AgentId) -> Option<&BodySettings> {
        self.bodies.settings(agent)
    }

    /// The state of an agent's body, if that is of the kind `K`: whether a person crouches, say, or how long a gun still reloads.
    pub fn body_state<K: BodyKind>(&self, agent: AgentId) -> Option<&K::State> {
        self.bodies.unit(agent)?.state::<K>()
    }

    /// The rigid bodies of an agent's body, to draw models at: a vehicle's hull, turret and barrel, or a person's trunk and head.
    /// It is empty for an agent without a body.
    pub fn parts(&self, agent: AgentId) -> &[RigidBodyHandle] {
        self.bodies.unit(agent).map_or(&[], |unit| &unit.parts)
    }
}
