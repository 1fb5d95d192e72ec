//! What brains are told about bodies. The tables are private, and each way into them asks what the agent knows.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use hulldown_ai::{BrainContext, KnownAgent, Movement, Sightings};
use hulldown_core::internal::{fetch, in_later_slot};
use hulldown_core::{AgentId, AgentMap, Clock, Relation, Vec3};
use hulldown_nav::{Lead, NavMesh, PathRules};
use rapier3d::prelude::Aabb;

use crate::kind::Traits;
use crate::navigation::{Navigation, is_loose_key, is_parked_key, parked_key};
use crate::neighbours::{Footprint, LooseObject, Neighbours};
use crate::settings::BodySettings;
use crate::tasks::Assignment;
use crate::weapons::Arms;

/// What is fixed about one body from tick to tick.
#[derive(Clone, Debug)]
pub(crate) struct Brief {
    /// Behind a pointer, so that a pass over the rest of every body reads little memory.
    pub(crate) settings: Arc<BodySettings>,
    pub(crate) traits: Traits,
    /// The ground on which it was put down, and the way that it faced.
    pub(crate) post: [Vec3; 2],
    pub(crate) is_moved_by_game: bool,
}

impl Brief {
    /// Parked vehicles play no part in these: only those who have seen one plan round it. Crates are for those on foot.
    pub(crate) fn rules(&self) -> PathRules<'_> {
        let rules = self.traits.path_rules(&self.settings.costs).any_storey(true);
        match self.traits.hull {
            Some(_) => rules.knows(&|key| !is_parked_key(key) && !is_loose_key(key)),
            None => rules.knows(&|key| !is_parked_key(key)),
        }
    }
}

/// A resource of the `Ai`, made anew for each tick.
#[derive(Debug)]
pub(crate) struct Briefs {
    pub(crate) bodies: Arc<AgentMap<Brief>>,
    pub(crate) navigation: Navigation,
    pub(crate) neighbours: Neighbours,
    pub(crate) search_goals: BTreeMap<AgentId, Lead>,
    pub(crate) objects: Option<Arc<AgentMap<Vec<LooseObject>>>>,
    /// Of the loose things that are temporary obstacles, by their keys.
    pub(crate) obstacle_names: BTreeMap<u64, Arc<str>>,
    pub(crate) gravity: Vec3,
    pub(crate) arms: Arc<AgentMap<Arc<Arms>>>,
    /// Those whom an enemy's shot has just passed closely.
    pub(crate) shot_at: BTreeSet<AgentId>,
    pub(crate) assignments: BTreeMap<AgentId, Assignment>,
}

/// A brain's view of its own body, of the map, and of those other bodies that its agent knows of.
#[derive(Clone, Copy, Debug)]
pub struct OwnBody<'a> {
    agent: AgentId,
    own: &'a Brief,
    arms: &'a Arms,
    all: &'a Briefs,
}

impl<'a> OwnBody<'a> {
    /// `None` for an agent without a body.
    pub fn of(context: &BrainContext<'a>) -> Option<Self> {
        let (agent, all) = (context.agent(), context.resource::<Briefs>()?);
        Some(Self { agent, own: all.bodies.get(agent)?, arms: all.arms.get(agent)?, all })
    }

    /// Asks the processor for its patrol, and for the settings of a body that thinks soon after it.
    pub(crate) fn fetch(&self) {
        self.own.settings.task.points().first().into_iter().for_each(fetch);
        in_later_slot(&self.all.bodies, self.agent, 4).into_iter().for_each(|brief| fetch(&*brief.settings));
    }

    /// Its kind, health, task and costs.
    pub fn settings(&self) -> &'a BodySettings {
        &self.own.settings
    }

    /// Its size, speeds and reach.
    pub fn traits(&self) -> &'a Traits {
        &self.own.traits
    }

    /// Its weapons and its protection.
    pub fn arms(&self) -> &'a Arms {
        self.arms
    }

    pub(crate) fn arms_of_anybody(&self, agent: AgentId) -> Option<&'a Arms> {
        self.all.arms.get(agent).map(|arms| &**arms)
    }

    pub(crate) fn assignment(&self) -> Option<&'a Assignment> {
        self.all.assignments.get(&self.agent)
    }

    pub(crate) fn is_shot_at(&self) -> bool {
        self.all.shot_at.contains(&self.agent)
    }

    /// The ground on which it was put down, and the way that it faced.
    pub fn post(&self) -> [Vec3; 2] {
        self.own.post
    }

    /// The navmesh for its size, once that is built.
    pub fn mesh(&self) -> Option<&'a NavMesh> {
        self.all.navigation.mesh(self.traits())
    }

    /// How it sees that mesh.
    pub fn rules(&self) -> PathRules<'a> {
        self.own.rules()
    }

    /// How many polygons its search for a route may look at on one tick.
    pub fn slice(&self) -> u32 {
        self.all.navigation.polygons_per_tick(self.traits())
    }

    /// Whether it is this body's turn to begin a search for a long route, or for cover.
    pub(crate) fn is_turn_to_plan(&self, clock: &Clock) -> bool {
        clock.tick().wrapping_add(self.agent.serial()).is_multiple_of(self.all.navigation.planning_turns.max(1))
    }

    /// The box round the starts and patrols of all vehicles, or for any other body of all that are none.
    pub fn play_area(&self) -> Option<Aabb> {
        self.all.navigation.area_of(self.traits())
    }

    /// In metres a second squared.
    pub fn gravity(&self) -> Vec3 {
        self.all.gravity
    }

    /// Where it should look next, while it is under orders to search.
    pub fn search_goal(&self) -> Option<Lead> {
        self.all.search_goals.get(&self.agent).copied()
    }

    /// The movement that it was given for its present role, or else for any role.
    pub fn given_movement(&self, context: &BrainContext<'_>) -> Option<&'a Movement> {
        let by_role = context.role().and_then(|role| {
            self.settings().role_movements.iter().find(|(name, _)| name.eq_ignore_ascii_case(role.name()))
        });
        by_role.map(|(_, movement)| movement).or(self.settings().movement.as_ref())
    }

    /// That movement, or else the one that suits its brain.
    pub fn movement(&self, context: &BrainContext<'_>) -> Movement {
        self.given_movement(context).cloned().unwrap_or_else(|| self.settings().kind.movement_for(context.brain()))
    }

    /// The body of an agent whose place it knows.
    pub fn body_of(&self, other: &KnownAgent<'_>) -> Option<(&'a BodySettings, &'a Traits)> {
        self.all.bodies.get(other.agent()).map(|brief| (&*brief.settings, &brief.traits))
    }

    /// The body of an enemy that it senses, remembers or has for its target.
    pub fn body_of_enemy(&self, context: &BrainContext<'_>, enemy: AgentId) -> Option<(&'a BodySettings, &'a Traits)> {
        self.all
            .bodies
            .get(enemy)
            .filter(|_| Self::knows_of(context, enemy))
            .map(|brief| (&*brief.settings, &brief.traits))
    }

    pub(crate) fn knows_of(context: &BrainContext<'_>, enemy: AgentId) -> bool {
        context.target().is_some_and(|target| target.agent() == enemy)
            || context.track(enemy).is_some()
            || context.glimpse(enemy).is_some()
    }

    /// Adds the wrecks, parked vehicles and bystanders that are in view to its sightings.
    pub fn look_round(&self, context: &BrainContext<'_>, sightings: &mut Sightings) {
        sightings.look_round(context, |agent| self.all.navigation.parked_at(agent).is_some());
    }

    /// Whether a vehicle whose place it knows has parked.
    pub fn is_parked(&self, other: &KnownAgent<'_>) -> bool {
        self.all.navigation.parked_at(other.agent()).is_some()
    }

    /// Where the parked vehicle or wreck with the key of a temporary obstacle stands, if it is among its sightings.
    pub fn sighted_obstacle(&self, sightings: &Sightings, key: u64) -> Option<Vec3> {
        self.all.navigation.parked_at(*sightings.obstacles().iter().find(|&&agent| parked_key(agent) == key)?)
    }

    /// The name of the crate or other loose thing that has the key of a temporary obstacle, if it has one.
    pub fn obstacle_name(&self, key: u64) -> Option<&'a str> {
        self.all.obstacle_names.get(&key).map(|name| &**name)
    }

    /// The dynamic and kinematic objects that may be in its way, nearest first. Only a vehicle that is going somewhere has any.
    pub fn loose_objects(&self) -> &'a [LooseObject] {
        self.all.objects.as_ref().and_then(|all| all.get(self.agent)).map_or(&[], Vec::as_slice)
    }

    /// The other bodies near a point that are no vehicles, but for the enemies whom it does not sense.
    pub fn neighbours(
        &self,
        context: &BrainContext<'_>,
        point: Vec3,
        range: f32,
    ) -> impl Iterator<Item = &'a Footprint> {
        self.all.neighbours.within(point, range).filter(move |it| {
            it.agent != context.agent()
                && (context.relation(it.agent) != Some(Relation::Hostile) || context.clarity_of(it.agent) > 0.0)
        })
    }
}
