//! Versions 1 and 2 of the stored forms of vehicles. They were stored by name or by position, so no field may move.

use std::collections::BTreeMap;
use std::time::Duration;

use hulldown_ai::{Movement, Orders};
use hulldown_bodies::internal::{SavedBody, SavedGround};
use hulldown_bodies::{BodyKind, Health, Slicing, Task};
use hulldown_core::{AgentId, Random, Timer, Vec3};
use hulldown_nav::{Body, Costs, Level, NavMesh, Searches};
use hulldown_vehicles::{Crew, Formation, Vehicle, VehicleState};
use rapier3d::prelude::{ColliderHandle, RigidBodyHandle};
use serde::{Deserialize, Deserializer, Serialize};

use super::{Import, encoded, version};

/// A stored `Fleet`: vehicles that Hulldown moved, with their shells.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Fleet {
    units: Vec<Unit>,
    shells: Vec<Shell>,
    impacts: Vec<Impact>,
    bursts: Vec<(Impact, Duration)>,
    headquarters: Headquarters,
    #[serde(rename = "version", deserialize_with = "fleet_version")]
    _version: u32,
}

/// A stored `Headquarters`: vehicles that the game moved. They become [attached](crate::AiWorld::attach) bodies.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Headquarters {
    briefings: BTreeMap<AgentId, Briefing>,
    navigation: Navigation,
    parked: BTreeMap<AgentId, Vec3>,
    stops: BTreeMap<AgentId, (Vec3, Timer)>,
    #[serde(deserialize_with = "super::searches::read")]
    searches: Searches,
}

/// A stored `Navigation` of vehicles: a level, a play area, and the sizes that had meshes.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Navigation {
    sizes: Vec<Size>,
    area: Option<[Vec3; 2]>,
    roamed: Option<[Vec3; 2]>,
    #[serde(rename = "version", deserialize_with = "navigation_version")]
    _version: u32,
    level: Level,
    slicing: Option<Slicing>,
    meshes: Vec<NavMesh>,
}

#[derive(Debug, Deserialize)]
struct Size {
    cell: f32,
    height: f32,
    step: f32,
    slope_degrees: f32,
}

#[derive(Debug, Deserialize)]
struct Briefing {
    vehicle: Vehicle,
    patrol: Vec<Vec3>,
    movement: Option<Movement>,
    role_movements: BTreeMap<String, Movement>,
    hiding: bool,
    reaction: Duration,
    /// The physics gives this now.
    #[serde(rename = "gravity")]
    _gravity: Vec3,
    #[serde(default)]
    costs: Costs,
    #[serde(default)]
    formation: Option<Formation>,
}

/// Its fields from `turret` to `shown_aim` are those of a [`VehicleState`].
#[derive(Debug, Serialize, Deserialize)]
struct Unit {
    agent: AgentId,
    vehicle: Vehicle,
    parts: Parts,
    turret: Turret,
    reload: Duration,
    health: f32,
    random: Random,
    asked_aim: Option<Vec3>,
    shown_aim: Option<Vec3>,
    by_hand: Option<Orders>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Parts {
    hull: RigidBodyHandle,
    turret: RigidBodyHandle,
    barrel: RigidBodyHandle,
}

#[derive(Debug, Serialize, Deserialize)]
struct Turret {
    yaw: f32,
    pitch: f32,
}

#[derive(Debug, Deserialize)]
struct Shell {
    by: AgentId,
    origin: Vec3,
    position: Vec3,
    velocity: Vec3,
    damage: f32,
    age: f32,
    /// These follow from `by`.
    #[serde(rename = "shooter")]
    _shooter: Parts,
    #[serde(default)]
    splash: f32,
}

#[derive(Debug, Deserialize)]
struct Impact {
    shell: Shell,
    collider: ColliderHandle,
    agent: Option<AgentId>,
}

fn fleet_version<'de, D: Deserializer<'de>>(from: D) -> Result<u32, D::Error> {
    version(from, "Fleet", 2)
}

fn navigation_version<'de, D: Deserializer<'de>>(from: D) -> Result<u32, D::Error> {
    version(from, "Navigation", 2)
}

impl From<Shell> for hulldown_bodies::Shell {
    fn from(old: Shell) -> Self {
        let mut shell = Self::new(old.by, old.origin, old.velocity, old.damage, old.splash);
        shell.position = old.position;
        shell.age = old.age;
        shell
    }
}

impl From<Impact> for hulldown_bodies::Impact {
    fn from(old: Impact) -> Self {
        Self::new(old.shell.into(), old.collider, old.agent)
    }
}

impl Import {
    /// Adds a stored `Fleet`.
    #[must_use]
    pub fn fleet(mut self, Fleet { units, shells, impacts, bursts, mut headquarters, .. }: Fleet) -> Self {
        // A new briefing could have told the brain of another vehicle than it was in.
        for unit in &units {
            if let Some(briefing) = headquarters.briefings.get_mut(&unit.agent) {
                briefing.vehicle = unit.vehicle.clone();
            }
        }
        self = self.headquarters(headquarters);
        for unit in units {
            if let Some(body) = self.saved.bodies.iter_mut().find(|body| body.agent == unit.agent) {
                body.state = encoded(&unit);
                body.parts = vec![unit.parts.hull, unit.parts.turret, unit.parts.barrel];
                body.manual_orders = unit.by_hand;
                body.is_moved_by_game = false;
                self.healths.insert(unit.agent, unit.health);
            }
        }
        self.saved.shells.extend(shells.into_iter().map(hulldown_bodies::Shell::from));
        self.saved.impacts.extend(impacts.into_iter().map(hulldown_bodies::Impact::from));
        self.saved.recent_impacts.extend(bursts.into_iter().map(|(impact, age)| (impact.into(), age)));
        self
    }

    /// Adds a stored `Headquarters`.
    #[must_use]
    pub fn headquarters(
        mut self,
        Headquarters { briefings, navigation, parked, stops, searches }: Headquarters,
    ) -> Self {
        for (agent, Briefing { vehicle, patrol, movement, role_movements, hiding, reaction, costs, formation, .. }) in
            briefings
        {
            let mut crew = Crew::new().hiding(hiding).reaction(reaction);
            crew.formation = formation;
            let place = self.ai.roster().get(agent).and_then(|member| member.placement().copied()).unwrap_or_default();
            let place = stops.get(&agent).map_or(place, |&(position, _)| place.position(position));
            self.add_body(SavedBody {
                agent,
                kind: Vehicle::NAME.to_owned(),
                health: Health::new().greatest(vehicle.health),
                post: [place.position - Vec3::Y * vehicle.ride_height(), place.facing],
                size: vehicle.body(),
                settings: encoded(&vehicle.crew(crew)),
                state: encoded(&VehicleState::default()),
                parts: Vec::new(),
                is_moved_by_game: true,
                manual_orders: None,
                task: Task::patrol(patrol),
                movement,
                role_movements,
                costs,
            });
        }
        self.saved.navigation.parked.extend(parked);
        self.saved.navigation.stops.extend(stops);
        self.saved.navigation.searches.append(searches);
        self.navigation(navigation)
    }

    /// Adds a stored `Navigation`.
    #[must_use]
    pub fn navigation(mut self, Navigation { sizes, area, roamed, level, slicing, meshes, .. }: Navigation) -> Self {
        let size = |it: Size| {
            Body::new().radius(it.cell * 4.0).height(it.height).step(it.step).slope_degrees(it.slope_degrees)
        };
        let sizes = sizes.into_iter().map(size).collect();
        self.saved.navigation.vehicles.merge(SavedGround { sizes, area, roamed, meshes, is_building: true });
        self.saved.navigation.slicing = self.saved.navigation.slicing.take().or(slicing);
        self.levels.push(level);
        self
    }
}
