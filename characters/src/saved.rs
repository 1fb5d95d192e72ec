//! What goes into files.
//!
//! Games store these with or without field names, so a key keeps its name and its place, and a new one goes last, with a
//! default. Settings are their own stored form, and meshes are built again after a load.

use std::sync::Arc;
use std::time::Duration;

use hulldown::internal::stored_as;
use hulldown::rapier3d::prelude::RigidBodyHandle;
use hulldown::{AgentId, AgentMap, Orders, RouteStatus, Timer, Vec3};
use hulldown_nav::{Body, Level, NavMesh, Search, Searches, Swerve};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::body::{Crossing, Person};
use crate::character::{Assignment, Character};
use crate::crowd::Crowd;
use crate::directions::{Directions, Task};
use crate::maps::Maps;
use crate::skills::{Memory, Trip};

const VERSION: u32 = 1;

stored_as! {
    Crowd => SavedCrowd,
    Person => SavedPerson,
    Crossing => SavedCrossing,
    Task => SavedTask,
    Maps => SavedMaps,
    Memory => SavedMemory,
    Trip => SavedTrip,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Crowd", rename = "Crowd")]
struct SavedCrowd {
    directions: Directions,
    people: Vec<Person>,
    #[serde(skip)]
    blows: Vec<crate::body::Blow>,
    #[serde(skip)]
    opened: Vec<Arc<str>>,
    #[serde(skip)]
    recent_attacks: Vec<(crate::body::Attack, Duration)>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Directions")]
struct SavedDirections {
    #[serde(deserialize_with = "known_version")]
    version: u32,
    tasks: Arc<AgentMap<Task>>,
    maps: Arc<Maps>,
    searches: Searches,
}

fn known_version<'de, D: Deserializer<'de>>(from: D) -> Result<u32, D::Error> {
    match u32::deserialize(from)? {
        version @ 1..=VERSION => Ok(version),
        version => Err(de::Error::custom(format!(
            "the people have format version {version}, and this Hulldown reads from 1 up to {VERSION}"
        ))),
    }
}

impl Serialize for Directions {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Self { tasks, maps, searches } = self.clone();
        SavedDirections { version: VERSION, tasks, maps, searches }.serialize(to)
    }
}

impl<'de> Deserialize<'de> for Directions {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let SavedDirections { tasks, maps, searches, .. } = SavedDirections::deserialize(from)?;
        tasks.iter().try_for_each(|(_, task)| task.assignment.check()).map_err(de::Error::custom)?;
        Ok(Self { tasks, maps, searches })
    }
}

fn checked<'de, D: Deserializer<'de>>(from: D) -> Result<Character, D::Error> {
    let character = Character::deserialize(from)?;
    character.check().map(|()| character).map_err(de::Error::custom)
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Person", rename = "Person")]
struct SavedPerson {
    agent: AgentId,
    #[serde(deserialize_with = "checked")]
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

#[derive(Serialize, Deserialize)]
#[serde(remote = "Crossing", rename = "Crossing")]
struct SavedCrossing {
    from: Vec3,
    to: Vec3,
    share: f32,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Task", rename = "Task")]
struct SavedTask {
    assignment: Assignment,
    post: [Vec3; 2],
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Maps", rename = "Maps")]
struct SavedMaps {
    level: Level,
    sizes: Vec<Body>,
    area: Option<[Vec3; 2]>,
    meshes: Vec<NavMesh>,
    #[serde(skip)]
    updated_for: Option<[Vec3; 2]>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Memory", rename = "Walker", default = "Memory::default")]
struct SavedMemory {
    trip: Option<Trip>,
    refused: Option<(Vec3, Timer)>,
    swerve: Swerve,
    next_point: usize,
    pause: Option<Timer>,
    errand: Option<Vec3>,
    heard: Option<Vec3>,
    noise: Option<(Vec3, Timer)>,
    is_ducking: bool,
    circles_right: bool,
    turned_back: Option<Timer>,
    visited: Option<Vec3>,
    observed: Option<u64>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Trip", rename = "Trip")]
struct SavedTrip {
    goal: Vec3,
    status: RouteStatus,
    points: Vec<Vec3>,
    links: Vec<usize>,
    next: usize,
    revision: u64,
    search: Option<Search>,
    least_left: f32,
    progressed: Timer,
    why: Option<Arc<str>>,
}
