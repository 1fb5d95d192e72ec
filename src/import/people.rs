//! Version 1 of the stored forms of people. They were stored by name or by position, so no field may move.

use std::collections::BTreeMap;
use std::time::Duration;

use hulldown_ai::{Movement, Orders};
use hulldown_bodies::internal::{SavedBody, SavedGround};
use hulldown_bodies::{BodyKind, Health, Task};
use hulldown_characters::{Character, CharacterState};
use hulldown_core::{AgentId, AgentMap, Vec3};
use hulldown_nav::{Body, Costs, Level, NavMesh, Searches};
use rapier3d::prelude::RigidBodyHandle;
use serde::{Deserialize, Deserializer, Serialize};

use super::{Import, encoded, version};

/// A stored `Crowd`: people whom Hulldown moved.
#[derive(Debug, Default, Deserialize)]
pub struct Crowd {
    directions: Directions,
    people: Vec<Person>,
}

/// Stored `Directions`: people whom the game moved. They become [attached](crate::AiWorld::attach) bodies.
#[derive(Debug, Default, Deserialize)]
pub struct Directions {
    #[serde(rename = "version", deserialize_with = "directions_version")]
    _version: u32,
    tasks: AgentMap<Assigned>,
    maps: Maps,
    #[serde(deserialize_with = "super::searches::read")]
    searches: Searches,
}

#[derive(Debug, Deserialize)]
struct Assigned {
    assignment: Assignment,
    post: [Vec3; 2],
}

#[derive(Clone, Debug, Deserialize)]
struct Assignment {
    character: Character,
    health: f32,
    patrol: Vec<Vec3>,
    movement: Option<Movement>,
    role_movements: BTreeMap<String, Movement>,
    costs: Costs,
}

#[derive(Debug, Default, Deserialize)]
struct Maps {
    level: Level,
    sizes: Vec<Body>,
    area: Option<[Vec3; 2]>,
    meshes: Vec<NavMesh>,
}

/// Its fields from `feet` to `was_shouting` are those of a [`CharacterState`].
#[derive(Debug, Serialize, Deserialize)]
struct Person {
    agent: AgentId,
    character: Character,
    body: RigidBodyHandle,
    head: RigidBodyHandle,
    health: f32,
    feet: Vec3,
    facing: Vec3,
    gaze: [f32; 2],
    velocity: Vec3,
    is_crouching: bool,
    is_down: bool,
    crossing: Option<Crossing>,
    attacking: Option<Duration>,
    stride: f32,
    was_shouting: bool,
    manual_orders: Option<Orders>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Crossing {
    from: Vec3,
    to: Vec3,
    share: f32,
}

fn directions_version<'de, D: Deserializer<'de>>(from: D) -> Result<u32, D::Error> {
    version(from, "Directions", 1)
}

/// Stored meshes are for a person's whole radius.
fn stored_size(character: &Character) -> Body {
    character.body().radius(character.radius)
}

impl Import {
    /// Adds a stored `Crowd`.
    #[must_use]
    pub fn crowd(mut self, Crowd { directions, people }: Crowd) -> Self {
        self = self.directions(directions);
        for person in people {
            if let Some(body) = self.saved.bodies.iter_mut().find(|body| body.agent == person.agent) {
                // A new assignment could have told the brain of another body than it had.
                body.settings = encoded(&person.character);
                body.state = encoded(&person);
                body.size = stored_size(&person.character);
                body.parts = vec![person.body, person.head];
                body.manual_orders = person.manual_orders;
                body.is_moved_by_game = false;
                self.saved.navigation.others.merge(SavedGround { sizes: vec![body.size], ..Default::default() });
                self.healths.insert(person.agent, person.health);
            }
        }
        self
    }

    /// Adds stored `Directions`.
    #[must_use]
    pub fn directions(mut self, Directions { tasks, maps, searches, .. }: Directions) -> Self {
        for (agent, Assigned { assignment, post }) in tasks.iter() {
            let Assignment { character, health, patrol, movement, role_movements, costs } = assignment.clone();
            self.add_body(SavedBody {
                agent,
                kind: Character::NAME.to_owned(),
                settings: encoded(&character),
                state: encoded(&CharacterState::default()),
                parts: Vec::new(),
                is_moved_by_game: true,
                manual_orders: None,
                health: Health::new().greatest(health),
                task: Task::patrol(patrol),
                movement,
                role_movements,
                costs,
                post: *post,
                size: stored_size(&character),
            });
        }
        let Maps { level, sizes, area, meshes } = maps;
        self.saved.navigation.others.merge(SavedGround { sizes, area, roamed: area, meshes, is_building: true });
        self.saved.navigation.searches.append(searches);
        self.levels.push(level);
        self
    }
}
