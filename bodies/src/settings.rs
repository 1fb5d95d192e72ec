//! What a game says about one body.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::Arc;

use hulldown_ai::{Agent, Movement, SENTRY};
use hulldown_core::Error;
use hulldown_handler::Stare;
use hulldown_nav::{Costs, PathRules};

use crate::erased::AnyKind;
use crate::health::Health;
use crate::kind::{BodyKind, Traits};
use crate::tasks::Task;
use crate::weapons::{Combat, Weapon};

/// A body of any kind, with its health, its task and how it gets about. Any [`BodyKind`] converts into one with the defaults.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BodySettings {
    pub(crate) kind: Arc<dyn AnyKind>,
    /// Its greatest health, and how it dies. Default: the health of its kind.
    pub health: Health,
    /// Where it is wanted. Default: nowhere.
    pub task: Task,
    /// How it moves while it fights. Default: as suits its brain.
    pub movement: Option<Movement>,
    /// What replaces `movement` while it holds the role of that name. Default: nothing.
    pub role_movements: BTreeMap<String, Movement>,
    /// What each kind of area costs it, and which it keeps out of. Default: all cost the same.
    pub costs: Costs,
    /// Its further weapons, its protection and its skill. Default: those of its kind alone.
    pub combat: Combat,
}

impl<K: BodyKind> From<K> for BodySettings {
    fn from(kind: K) -> Self {
        let (health, task) = (Health::new().greatest(kind.traits().health), Task::none());
        Self {
            kind: Arc::new(kind),
            health,
            task,
            movement: None,
            role_movements: BTreeMap::new(),
            costs: Costs::new(),
            combat: Combat::new(),
        }
    }
}

impl PartialEq for BodySettings {
    fn eq(&self, other: &Self) -> bool {
        let Self { kind: _, health, task, movement, role_movements, costs, combat } = self;
        (health, task, movement, role_movements, costs, combat)
            == (&other.health, &other.task, &other.movement, &other.role_movements, &other.costs, &other.combat)
            && self.has_kind_of(other)
    }
}

impl BodySettings {
    /// The defaults for a kind of body.
    pub fn new(kind: impl BodyKind) -> Self {
        kind.into()
    }

    /// Sets [`health`](Self#structfield.health).
    #[must_use]
    pub fn health(self, health: Health) -> Self {
        Self { health, ..self }
    }

    /// Sets [`task`](Self#structfield.task).
    #[must_use]
    pub fn task(self, task: Task) -> Self {
        Self { task, ..self }
    }

    /// Sets [`movement`](Self#structfield.movement).
    #[must_use]
    pub fn movement(self, movement: impl Into<Option<Movement>>) -> Self {
        Self { movement: movement.into(), ..self }
    }

    /// Adds the movement for one role.
    #[must_use]
    pub fn role_movement(mut self, role: impl Into<String>, movement: Movement) -> Self {
        self.role_movements.insert(role.into(), movement);
        self
    }

    /// Sets [`costs`](Self#structfield.costs).
    #[must_use]
    pub fn costs(self, costs: Costs) -> Self {
        Self { costs, ..self }
    }

    /// Sets [`combat`](Self#structfield.combat).
    #[must_use]
    pub fn combat(self, combat: Combat) -> Self {
        Self { combat, ..self }
    }

    /// Adds a weapon.
    #[must_use]
    pub fn weapon(mut self, weapon: Weapon) -> Self {
        self.combat.weapons.push(weapon);
        self
    }

    /// The settings of its kind, if that is `K`.
    pub fn kind<K: BodyKind>(&self) -> Option<&K> {
        (&*self.kind as &dyn Any).downcast_ref()
    }

    /// What routes, neighbours and other brains know of it.
    pub fn traits(&self) -> Traits {
        self.kind.all_traits()
    }

    /// Where its routes may lead.
    pub fn path_rules(&self) -> PathRules<'_> {
        self.traits().path_rules(&self.costs)
    }

    /// Refuses settings that are out of range, naming the first.
    pub fn check(&self) -> Result<(), Error> {
        self.kind.check_settings()?;
        self.traits().size.check()?;
        self.health.check()?;
        self.costs.check()?;
        self.task.check()?;
        self.combat.check(self.kind.first_weapon().as_ref())?;
        self.movements().try_for_each(Movement::check)
    }

    /// An agent with the brain of that name, and with the senses and target handler that go with it on this body. Change or take
    /// away any of them, and give it a team.
    pub fn agent(&self, brain: Option<&str>) -> Agent {
        let mut agent = brain.filter(|&name| name != SENTRY).map_or_else(Agent::new, |name| self.kind.senses_for(name));
        agent.brain = brain.map(Into::into);
        agent.senses.touch |= self.traits().has_touch;
        if let Some(targeting) = &mut agent.handling.target {
            targeting.roles |= !self.role_movements.is_empty();
        }
        if self.movements().any(|movement| movement.swap_strafe || movement.back_off) {
            agent.handling.stare.get_or_insert_with(Stare::new);
        }
        crate::own_mounts::bind(&*self.kind, agent, &[]).inherits_senses(false)
    }

    /// The agent, with the [default](Self::agent) for each sense that it lacks, unless it inherits none.
    pub(crate) fn completed(&self, mut agent: Agent) -> Agent {
        if agent.brain.is_none() && self.task.objective.is_some() {
            agent.brain = self.kind.usual_brain().map(Into::into);
        }
        if agent.inherits_senses {
            let Agent { senses, handling, .. } = self.agent(agent.brain.as_deref());
            let has_own_sensors = agent.senses.sensors.iter().any(|sensor| !sensor.receiver);
            agent.senses.sight = agent.senses.sight.or(senses.sight.filter(|_| !has_own_sensors));
            agent.senses.hearing = agent.senses.hearing.or(senses.hearing);
            agent.senses.touch |= senses.touch;
            agent.senses.notice = agent.senses.notice.or(senses.notice);
            agent.handling.target = agent.handling.target.or(handling.target);
            agent.handling.awareness = agent.handling.awareness.or(handling.awareness);
            agent.handling.stare = agent.handling.stare.or(handling.stare);
            agent.handling.radio = agent.handling.radio.or(handling.radio);
            agent.handling.memory = agent.handling.memory.or(handling.memory);
        }
        crate::own_mounts::bind(&*self.kind, agent, &[])
    }

    fn movements(&self) -> impl Iterator<Item = &Movement> {
        self.movement.iter().chain(self.role_movements.values())
    }
}
