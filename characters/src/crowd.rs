//! The people of a game: their bodies, noises, blows and health.

use std::sync::Arc;
use std::time::Duration;

use hulldown::internal::check_spawn;
use hulldown::internal::flat::bearing;
use hulldown::rapier3d::parry::bounding_volume::BoundingVolume;
use hulldown::rapier3d::prelude::*;
use hulldown::{Agent, AgentId, Ai, Error, Hit, Life, Noise, Orders, WorldMut};
use hulldown_nav::{DoorState, fixed_colliders};

use crate::body::{Attack, Blow, Person, jostled, standing_place};
use crate::brains::Conduct;
use crate::character::{Assignment, check_place};
use crate::directions::Directions;
use crate::neighbours::{Neighbour, Neighbours};

/// The tag of the shout with which a person raises the alarm.
pub const ALARM: &str = "alarm";
const HEALTH: &str = "health";
const SHOUT_LOUDNESS: f32 = 2.0;
/// How long frames show an attack.
pub(crate) const ATTACK_SHOWN: Duration = Duration::from_millis(250);

/// The people of one world. It carries out their brains' orders on rapier bodies.
///
/// Call [`update`](Self::update) before each physics step. To save a game, save the crowd with the `Ai` and the physics.
#[derive(Clone, Debug, Default)]
pub struct Crowd {
    /// In agent order.
    pub(crate) people: Vec<Person>,
    pub(crate) directions: Directions,
    pub(crate) blows: Vec<Blow>,
    pub(crate) opened: Vec<Arc<str>>,
    pub(crate) recent_attacks: Vec<(Attack, Duration)>,
}

impl Crowd {
    /// Nobody.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a person and its agent, standing on the fixed ground that is nearest to `pose`, and facing the same way.
    ///
    /// Its sight is mounted on its head. [`Conduct::agent`] gives an agent with a brain and the senses that suit it. One
    /// without a brain stands until it is [taken over](Self::take_over).
    pub fn spawn<'w>(
        &mut self,
        world: impl Into<WorldMut<'w>>,
        ai: &mut Ai,
        pose: Pose,
        mut agent: Agent,
        assignment: Assignment,
    ) -> Result<AgentId, Error> {
        let world = world.into();
        // All is checked first, since bodies cannot be taken out of the world again from here.
        assignment.check()?;
        let facing = checked_facing(pose)?;
        Conduct::add_all(ai);
        check_spawn(ai, &agent)?;
        let (character, health) = (assignment.character, assignment.health);
        let feet = standing_place(&character, pose.translation, world.bodies, world.colliders);
        check_place("position", feet)?;

        let [body, head] = Person::insert_bodies(&character, (feet, facing), world.bodies, world.colliders);
        agent.senses.sight.iter_mut().for_each(|sight| sight.mounted_on = Some(head));
        let id = ai.spawn(body, agent.part(head))?;
        ai.set_value(id, HEALTH, health)?;
        self.directions.assign(id, feet, facing, assignment)?;
        self.people.push(Person { feet, facing, ..Person::new(id, character, [body, head], health) });
        Ok(id)
    }

    /// Removes a person with its bodies and its agent. False if there is no such person.
    pub fn despawn(&mut self, world: &mut PhysicsWorld, ai: &mut Ai, agent: AgentId) -> bool {
        let Some(person) = self.index(agent).map(|index| self.people.remove(index)) else { return false };
        _ = ai.despawn(agent);
        [person.body, person.head].into_iter().for_each(|body| _ = world.remove_body(body));
        true
    }

    /// Carries out everybody's orders for the coming physics step of `dt`.
    ///
    /// A blow is told to its victim's handler and threat table. It takes a person's health, and at 0 that one is dead and
    /// lies down. The health of other agents is the game's; see [`blows`](Self::blows).
    pub fn update<'w>(&mut self, world: impl Into<WorldMut<'w>>, ai: &mut Ai, dt: Duration) {
        self.advance(world, ai, dt);
        for Blow { victim, by, amount, origin } in self.blows.clone() {
            _ = ai.hit(victim, Hit::by(by).amount(amount).position(origin));
            if let Some(person) = self.person(victim) {
                _ = self.set_health(ai, victim, (person.health - amount).max(0.0));
            }
        }
    }

    /// Like [`update`](Self::update), but for a game that has its own rules of damage: it only lists the
    /// [`blows`](Self::blows). With a `dt` of zero it only readies the brains' maps.
    pub fn advance<'w>(&mut self, world: impl Into<WorldMut<'w>>, ai: &mut Ai, dt: Duration) {
        let mut world = world.into();
        self.prepare(world.bodies, world.colliders, ai);
        self.carry_out(&mut world, ai, dt);
    }

    /// The first half of [`advance`](Self::advance), which is navigation and search.
    pub fn prepare(&mut self, bodies: &RigidBodySet, colliders: &ColliderSet, ai: &mut Ai) {
        self.people.retain(|person| bodies.contains(person.body));
        self.directions.update(bodies, colliders, ai);
    }

    /// The second half, which is the bodies.
    pub fn carry_out(&mut self, world: &mut WorldMut<'_>, ai: &mut Ai, dt: Duration) {
        self.blows.clear();
        self.opened.clear();
        if dt.is_zero() || self.people.is_empty() {
            return;
        }
        self.recent_attacks.retain_mut(|(_, age)| {
            *age = age.saturating_add(dt);
            *age < ATTACK_SHOWN
        });
        let mut orders = Vec::with_capacity(self.people.len());
        for person in &mut self.people {
            person.is_down = ai.roster().get(person.agent).is_none_or(|member| !member.is_living());
            let given = person.manual_orders.or(ai.orders(person.agent).copied()).filter(|_| !person.is_down);
            orders.push(given.unwrap_or_default());
            person.heed(&given.unwrap_or_default(), dt.as_secs_f32());
        }
        let others =
            Neighbours::new(self.people.iter().filter(|it| !it.is_down && it.crossing.is_none()).map(neighbour));
        for (index, orders) in orders.iter().enumerate() {
            self.open_doors(index, world);
            self.move_person(index, orders, &others, (world, ai), dt.as_secs_f32());
            self.fight(index, orders, world, ai, dt);
        }
    }

    fn move_person(
        &mut self,
        index: usize,
        orders: &Orders,
        others: &Neighbours,
        (world, ai): (&mut WorldMut<'_>, &mut Ai),
        dt: f32,
    ) {
        let person = &mut self.people[index];
        // Agents that the game moves are no walls either: they would trap it, or carry it off.
        let is_solid = |handle, collider: &Collider| {
            let body = collider.parent().and_then(|body| world.bodies.get(body));
            body.is_none_or(|body| !body.is_kinematic() || ai.agent_of(handle).is_none())
        };
        let queries =
            world.queries(QueryFilter::new().exclude_sensors().exclude_rigid_body(person.body).predicate(&is_solid));
        let (mesh, mut walked) = (self.directions.mesh(&person.character), 0.0);
        let shape = person.change_stance(orders.crouch, &queries);
        if !person.cross(orders.cross, mesh, dt) {
            let way = if person.is_down { Vec3::ZERO } else { jostled(&neighbour(person), others) * dt };
            let guide = mesh.filter(|_| person.manual_orders.is_none() && way != Vec3::ZERO);
            let way = guide.map_or(way, |mesh| person.short_of_drops(way, mesh));
            walked = person.walk(way, &queries, (-world.gravity.y).max(0.0), dt);
        }
        let collider = world.bodies.get(person.body).and_then(|body| body.colliders().first());
        if let Some((shape, collider)) =
            shape.zip(collider).and_then(|(shape, &it)| Some((shape, world.colliders.get_mut(it)?)))
        {
            collider.set_shape(shape);
        }
        for (body, pose) in person.poses() {
            world.bodies.get_mut(body).into_iter().for_each(|body| body.set_next_kinematic_position(pose));
        }
        _ = ai.set_aim(person.agent, person.head_rotation() * Vec3::NEG_Z);

        person.stride += walked;
        if person.stride > person.character.pace() {
            person.stride = 0.0;
            let pace =
                (walked / dt / person.character.run_speed).min(1.0) * if person.is_crouching { 1.0 / 3.0 } else { 1.0 };
            if pace * person.character.footsteps > 0.0 {
                _ = ai.noise(Noise::new(person.agent).loudness(pace * person.character.footsteps));
            }
        }
        if !std::mem::replace(&mut person.was_shouting, orders.shout) && orders.shout {
            _ = ai.noise(Noise::new(person.agent).loudness(SHOUT_LOUDNESS).tag(ALARM));
        }
    }

    fn fight(&mut self, index: usize, orders: &Orders, world: &WorldMut<'_>, ai: &mut Ai, dt: Duration) {
        let person = &mut self.people[index];
        person.attacking.take_if(|_| person.is_down);
        let Some(attack) = person.attack(orders, world, ai, dt) else { return };
        let (by, amount, origin) = (person.agent, person.character.damage, person.centre());
        if attack.is_shot {
            _ = ai.fired(by);
            _ = ai.noise(Noise::new(by).loudness(SHOUT_LOUDNESS).tag("shot"));
        }
        let is_alive = |victim: &AgentId| ai.roster().get(*victim).is_some_and(|it| it.profile().life != Life::Dead);
        self.blows.extend(attack.victim.filter(is_alive).map(|victim| Blow { victim, by, amount, origin }));
        self.recent_attacks.push((attack, Duration::ZERO));
    }

    /// Opens a shut door that it walks into, and switches off the fixed colliders that lie within that.
    fn open_doors(&mut self, index: usize, world: &mut WorldMut<'_>) {
        let person = &self.people[index];
        let Some(way) = person.velocity.with_y(0.0).try_normalize().filter(|_| person.character.opens_doors) else {
            return;
        };
        let hands = [1.2, 1.8, 2.4].map(|radii| person.centre() + way * person.character.radius * radii);
        let is_reached = |bounds: Aabb| {
            hands.iter().any(|&hand| bounds.loosened(person.character.radius * 0.5).contains_local_point(hand))
        };
        let shut = self
            .directions
            .level()
            .doors()
            .find(|(_, door)| door.state == DoorState::Shut && is_reached(door.volume.bounds()));
        let Some((name, door)) = shut else { return };
        let (name, frame) = (Arc::from(name), door.volume.bounds().loosened(0.01));
        let solids = fixed_colliders(world.bodies, world.colliders);
        let leaves: Vec<_> =
            solids.filter(|(_, pose, shape)| frame.contains(&shape.compute_aabb(pose))).map(|it| it.0).collect();
        leaves.into_iter().for_each(|leaf| world.colliders[leaf].set_enabled(false));
        _ = self.directions.level_mut().set_door_state(&name, DoorState::Open);
        self.opened.push(name);
    }

    /// Stands a person at rest on the ground nearest to `pose`, as [`spawn`](Self::spawn) does. That is its new post.
    pub fn place<'w>(&mut self, world: impl Into<WorldMut<'w>>, agent: AgentId, pose: Pose) -> Result<(), Error> {
        let (world, facing, person) = (world.into(), checked_facing(pose)?, self.person_mut(agent)?);
        person.feet = standing_place(&person.character, pose.translation, world.bodies, world.colliders);
        (person.facing, person.gaze, person.velocity, person.crossing) = (facing, [0.0; 2], Vec3::ZERO, None);
        for (body, pose) in person.poses() {
            world.bodies.get_mut(body).into_iter().for_each(|body| body.set_position(pose, true));
        }
        let (feet, assignment) = (person.feet, self.directions.assignment(agent).cloned().unwrap_or_default());
        self.directions.assign(agent, feet, facing, assignment)
    }

    /// Sets a person's health. At 0 it dies; above 0 it gets up again.
    pub fn set_health(&mut self, ai: &mut Ai, agent: AgentId, health: f32) -> Result<(), Error> {
        let greatest = self.directions.assignment(agent).map_or(f32::MAX, |assignment| assignment.health);
        let person = self.person_mut(agent)?;
        Error::check_range("health", health, 0.0..=greatest.max(person.health))?;
        ai.set_value(agent, HEALTH, health)?;
        person.health = health;
        ai.set_life(agent, if health > 0.0 { Life::Living } else { Life::Dead })
    }

    /// Makes a person follow these orders instead of its brain's, until it is given others or `None`.
    pub fn take_over(&mut self, agent: AgentId, orders: Option<Orders>) -> Result<(), Error> {
        self.person_mut(agent).map(|person| person.manual_orders = orders)
    }

    /// Everybody, in agent order.
    pub fn people(&self) -> &[Person] {
        &self.people
    }

    /// One person.
    pub fn person(&self, agent: AgentId) -> Option<&Person> {
        self.index(agent).map(|index| &self.people[index])
    }

    /// The attacks that landed in the last update.
    pub fn blows(&self) -> &[Blow] {
        &self.blows
    }

    /// The doors that people opened in the last update.
    pub fn opened_doors(&self) -> impl Iterator<Item = &str> {
        self.opened.iter().map(|name| &**name)
    }

    /// The assignments, the navmeshes and the searches.
    pub fn directions(&self) -> &Directions {
        &self.directions
    }

    /// To give a person another patrol, or to add doors and links. A person's body stays as it was spawned.
    pub fn directions_mut(&mut self) -> &mut Directions {
        &mut self.directions
    }

    fn index(&self, agent: AgentId) -> Option<usize> {
        self.people.binary_search_by_key(&agent, Person::agent).ok()
    }

    fn person_mut(&mut self, agent: AgentId) -> Result<&mut Person, Error> {
        self.index(agent).map(|index| &mut self.people[index]).ok_or(Error::lacks(agent, "character"))
    }
}

fn checked_facing(pose: Pose) -> Result<Vec3, Error> {
    check_place("position", pose.translation)?;
    Error::check_finite("facing", pose.rotation * Vec3::NEG_Z)?;
    Ok(bearing(Vec3::ZERO, pose.rotation * Vec3::NEG_Z))
}

fn neighbour(person: &Person) -> Neighbour {
    let (radius, height) = (person.character.radius, person.character.height);
    Neighbour { agent: person.agent, position: person.feet, velocity: person.velocity.with_y(0.0), radius, height }
}
