//! What the brains of people are told: their assignments, the maps, who is near, and where to search.

use std::collections::BTreeMap;
use std::sync::Arc;

use hulldown::internal::{in_radio_contact, is_due, searcher};
use hulldown::rapier3d::prelude::{ColliderSet, RigidBodySet, Vec3};
use hulldown::{AgentId, AgentMap, Ai, Error, Placement};
use hulldown_nav::{Lead, Level, NavMesh, PathRules, Searches};

use crate::character::{Assignment, Character, check_place};
use crate::maps::{self, Maps};
use crate::neighbours::{Neighbour, Neighbours};

/// The tiles round a person that are built, in radii: before the first tick, when nobody waits for that, and after.
const SURROUNDINGS: [f32; 2] = [64.0, 16.0];
/// Seconds between looks at the ground that each person needs.
const GROUND_INTERVAL: f32 = 0.25;

/// Every person's [`Assignment`], and the navmeshes and searches that they share.
///
/// A [`Crowd`](crate::Crowd) has its own. A game with its own controller keeps one, saves it with the `Ai`, and calls
/// [`update`](Self::update) before each `Ai::update`.
#[derive(Clone, Debug, Default)]
pub struct Directions {
    pub(crate) tasks: Arc<AgentMap<Task>>,
    pub(crate) maps: Arc<Maps>,
    pub(crate) searches: Searches,
}

#[derive(Clone, Debug)]
pub(crate) struct Task {
    pub(crate) assignment: Assignment,
    /// Where it stood when it was assigned, and the way that it faced.
    pub(crate) post: [Vec3; 2],
}

/// What brains read, as a resource of the `Ai`.
#[derive(Debug)]
pub(crate) struct PeopleData {
    pub(crate) tasks: Arc<AgentMap<Task>>,
    pub(crate) maps: Arc<Maps>,
    pub(crate) neighbours: Neighbours,
    pub(crate) leads: BTreeMap<AgentId, Lead>,
}

impl Directions {
    /// Nobody assigned.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives a person an assignment, or a new one. Without a patrol, its post is at `position`, and faces `facing`.
    pub fn assign(
        &mut self,
        agent: AgentId,
        position: Vec3,
        facing: Vec3,
        assignment: Assignment,
    ) -> Result<(), Error> {
        assignment.check()?;
        check_place("position", position)?;
        Error::check_finite("facing", facing)?;
        let (maps, body) = (Arc::make_mut(&mut self.maps), assignment.character.body());
        maps.sizes.extend((!maps.sizes.contains(&body)).then_some(body));
        assignment.patrol.iter().chain([&position]).for_each(|&place| maps.include(place));
        Arc::make_mut(&mut self.tasks).insert(agent, Task { assignment, post: [position, facing] });
        Ok(())
    }

    /// What a person was last told.
    pub fn assignment(&self, agent: AgentId) -> Option<&Assignment> {
        self.tasks.get(agent).map(|task| &task.assignment)
    }

    /// The areas, doors and links, and the shapes as of the last update.
    pub fn level(&self) -> &Level {
        &self.maps.level
    }

    /// To change those, from the next update on.
    pub fn level_mut(&mut self) -> &mut Level {
        &mut Arc::make_mut(&mut self.maps).level
    }

    /// The mesh for a size of person that was assigned before the last update.
    pub fn mesh(&self, character: &Character) -> Option<&NavMesh> {
        self.maps.mesh(character.body())
    }

    /// The searches that are under way.
    pub fn searches(&self) -> &Searches {
        &self.searches
    }

    /// Brings the meshes up to date with the level, moves the searches on, and hands it all to the brains.
    pub fn update(&mut self, bodies: &RigidBodySet, colliders: &ColliderSet, ai: &mut Ai) {
        let gone: Vec<_> = self.tasks.iter().map(|it| it.0).filter(|&agent| ai.roster().get(agent).is_none()).collect();
        gone.into_iter().for_each(|agent| _ = Arc::make_mut(&mut self.tasks).remove(agent));
        if self.maps.sizes.is_empty() {
            return;
        }
        let has_started = ai.clock().has_started();
        let is_due = |(person, _): &(Neighbour, _)| !has_started || is_due(ai.clock(), person.agent, GROUND_INTERVAL);
        let tasks = self.tasks.clone();
        let people: Vec<_> = living(&tasks, ai).collect();
        let due: Vec<_> = people.iter().copied().filter(is_due).collect();
        let places = due.iter().flat_map(|(it, _)| [Some(it.position), destination(ai, it.agent)]).flatten();
        for place in places.filter(|&place| check_place("position", place).is_ok()) {
            if !self.maps.covers(place) {
                Arc::make_mut(&mut self.maps).include(place);
            }
        }
        if !self.maps.is_current(bodies, colliders) {
            Arc::make_mut(&mut self.maps).mend(bodies, colliders, has_started);
        }
        self.build_needed_tiles(ai, &due);
        self.move_searches_on(ai);
        let leads = self.searches.leads().collect();
        let neighbours = Neighbours::new(people.into_iter().map(|it| it.0));
        ai.provide(Arc::new(PeopleData { tasks, maps: self.maps.clone(), neighbours, leads }));
    }

    fn build_needed_tiles(&mut self, ai: &Ai, due: &[(Neighbour, &Assignment)]) {
        let has_started = ai.clock().has_started();
        let (most, surroundings) = (maps::budget(has_started), SURROUNDINGS[usize::from(has_started)]);
        for index in 0..self.maps.meshes.len() {
            let mesh = &self.maps.meshes[index];
            if mesh.is_whole() {
                continue;
            }
            let own = || due.iter().filter(|(_, assignment)| assignment.character.body() == mesh.body());
            let around = own().flat_map(|(it, _)| mesh.missing_around(it.position, it.radius * surroundings));
            let ways = own().flat_map(|(it, assignment)| {
                let goals = destination(ai, it.agent).into_iter();
                goals.flat_map(|goal| mesh.missing_between(it.position, goal, &assignment.rules()))
            });
            let searched = self.searches.missing_tiles(mesh);
            let wanted: Vec<_> = around
                .chain(ways)
                .chain(searched)
                .chain(maps::rest_if_small(mesh))
                .take(most.saturating_mul(8))
                .collect();
            if !wanted.is_empty() {
                Arc::make_mut(&mut self.maps).meshes[index].build(wanted, most);
            }
        }
    }

    fn move_searches_on(&mut self, ai: &Ai) {
        let mut all: Vec<_> =
            self.tasks.iter().filter_map(|(agent, task)| Some((searcher(ai, agent)?, task))).collect();
        all.sort_unstable_by_key(|(searcher, _)| searcher.agent);
        for mesh in &self.maps.meshes {
            let own = all.iter().filter(|(_, task)| task.assignment.character.body() == mesh.body());
            let (searchers, tasks): (Vec<_>, Vec<&Task>) = own.copied().unzip();
            let rules = PathRules::new().opens_doors(tasks.iter().all(|it| it.assignment.character.opens_doors));
            // One who is no person is taken to be as fast as the default.
            let speed =
                |target| self.tasks.get(target).map_or_else(Character::new, |it| it.assignment.character).run_speed;
            let world = (ai.sensors(), ai.roster(), ai.clock());
            self.searches.update((mesh, &rules), world, &searchers, |a, b| in_radio_contact(ai, a, b), speed);
        }
    }
}

fn destination(ai: &Ai, agent: AgentId) -> Option<Vec3> {
    ai.orders(agent)?.destination
}

fn living<'a>(tasks: &'a AgentMap<Task>, ai: &Ai) -> impl Iterator<Item = (Neighbour, &'a Assignment)> {
    tasks.iter().filter_map(|(agent, Task { assignment, post })| {
        let placement = ai.roster().get(agent).filter(|member| member.is_living())?.placement().copied();
        // Before the first tick the `Ai` need not have read the world, and that is when most ground is built.
        let placement = placement.or((!ai.clock().has_started()).then(|| Placement::at(post[0])))?;
        let Character { radius, height, .. } = assignment.character;
        Some((
            Neighbour { agent, position: placement.centre, velocity: placement.velocity, radius, height },
            assignment,
        ))
    })
}
