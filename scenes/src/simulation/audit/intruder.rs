//! Who tries to get past: its size, and the ways in which it can move.

use std::sync::Arc;

use hulldown::characters::Character;
use hulldown::nav::{Body, Costs, PathRules};
use hulldown::{Figure, Vec3};

use super::super::Simulation;
use super::answer::Waypoint;
use super::options::AuditOptions;
use crate::edit::{Edit, Item, point_toml};
use crate::format::bodies;
use crate::format::keys::obstacle::ShapeKeys;
use crate::format::scene::AgentDefinition;
use crate::format::scene::motion::Motion;
use crate::{Scene, SceneError};

/// Where it waits while the guards are watched: out of any range, and under any ground.
const AWAY: Vec3 = Vec3::new(0.0, -8192.0, 0.0);

/// The share of a person's height, and of the loudness of its footsteps, that is left in a crouch.
const CROUCH_HEIGHT: f32 = 0.6;
const CROUCH_LOUDNESS: f32 = 1.0 / 3.0;
/// Standing, walking and running; crouching and creeping.
pub(super) const MOST_GAITS: usize = 5;

/// A way of moving, or with a speed of 0 of waiting.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Gait {
    pub(super) speed: f32,
    pub(super) crouches: bool,
}

impl Gait {
    const STANDING: Self = Self { speed: 0.0, crouches: false };
}

#[derive(Debug)]
pub(super) struct Intruder {
    pub(super) name: Option<Arc<str>>,
    pub(super) body: Body,
    /// Where its origin begins.
    pub(super) start: Option<Vec3>,
    pub(super) spawn_tick: u64,
    /// From the floor to its origin, and to its centre.
    pub(super) lift: [f32; 2],
    /// Standing comes first, then the upright paces from the slowest, and then those of a crouch.
    pub(super) gaits: Vec<Gait>,
    pub(super) character: Option<Character>,
    pub(super) is_vehicle: bool,
    costs: Costs,
}

impl Intruder {
    pub(super) fn new(scene: &Scene, options: &AuditOptions) -> Result<Self, SceneError> {
        let body = Body::new().radius(options.radius).height(options.height.min(25.0));
        let (name, start, character, costs) = Default::default();
        let mut own = Self {
            name,
            body,
            start,
            spawn_tick: 0,
            lift: [options.height / 2.0; 2],
            gaits: vec![Gait::STANDING],
            character,
            is_vehicle: false,
            costs,
        };
        let Some(name) = &options.agent else { return Ok(own) };
        let agent = definition(scene, name)?;
        let mut simulation = Simulation::new(scene)?;
        // It may stand on something that comes when it does.
        simulation.state.ticks = agent.spawn_tick;
        simulation.spawn_due()?;
        let start = simulation.agent(&agent.name).and_then(|id| simulation.position_of(id));
        (own.name, own.start, own.spawn_tick) = (Some(agent.name.clone()), start, agent.spawn_tick);
        let mut speeds;
        if let Some(body) = agent.body() {
            let traits = body.traits();
            (own.body, own.lift, own.costs) = (traits.size, [traits.origin_height; 2], body.costs.clone());
            (own.character, own.is_vehicle) = (agent.character().copied(), agent.vehicle().is_some());
            speeds = vec![traits.walk_speed.min(traits.top_speed), traits.top_speed];
        } else {
            let (bounds, start) = (agent.shape.compute_local_aabb(), start.unwrap_or_default());
            let height = simulation
                .floor_under(start)
                .map(|floor| start.y - floor)
                .filter(|height| (0.0..bounds.maxs.y + 3.0).contains(height));
            let lift = height.unwrap_or(-bounds.mins.y);
            let radius = bounds.half_extents().x.max(bounds.half_extents().z).clamp(0.05, 16.0);
            own.body = Body::new().radius(radius).height((lift + bounds.maxs.y).clamp(0.1, 25.0));
            (own.lift, speeds) = ([lift, lift + bounds.center().y], scripted_speeds(&agent.motion));
        }
        if options.to.is_none() {
            return Ok(own);
        }
        speeds = options.speed.map_or(speeds, |speed| vec![speed]);
        speeds.retain(|&speed| speed > 0.0);
        speeds.dedup();
        let Some(&fastest) = speeds.last() else {
            return Err(scene.error_at(agent.span, format!("`{}` has a speed of 0, so it gets nowhere", agent.name)));
        };
        own.gaits.extend(speeds.into_iter().map(|speed| Gait { speed, crouches: false }));
        if let Some(character) = own.character {
            own.gaits.extend([0.0, character.crouch_speed.min(fastest)].map(|speed| Gait { speed, crouches: true }));
            own.gaits.dedup();
        }
        Ok(own)
    }

    pub(super) fn rules(&self) -> PathRules<'_> {
        PathRules::new().costs(&self.costs).links(!self.is_vehicle).opens_doors(self.opens_doors())
    }

    pub(super) fn opens_doors(&self) -> bool {
        self.character.is_some_and(|it| it.opens_doors)
    }

    /// Upright, and then crouching if it does that.
    pub(super) fn stances(&self) -> impl Iterator<Item = bool> {
        [false, true].into_iter().filter(|&crouches| self.gaits.iter().any(|gait| gait.crouches == crouches))
    }

    /// Its size in a stance.
    pub(super) fn body_when(&self, crouches: bool) -> Body {
        self.character.filter(|_| crouches).map_or(self.body, |it| self.body.height(crouch_height(&it)))
    }

    /// How much lower its centre is in a stance than when it stands.
    pub(super) fn lowering(&self, crouches: bool) -> Vec3 {
        Vec3::Y * (self.body.height - self.body_when(crouches).height) / 2.0
    }

    /// `None` while it has yet to spawn.
    pub(super) fn figure(&self, simulation: &Simulation) -> Option<Figure> {
        let upright = Figure::Upright { radius: self.body.radius, height: self.lift[1] * 2.0 };
        self.name.as_ref().map_or(Some(upright), |name| simulation.agent(name).map(Figure::Agent))
    }

    /// The loudness of its footsteps.
    pub(super) fn loudness(&self, gait: Gait) -> f32 {
        let upright = self.character.map_or(0.0, |it| (gait.speed / it.run_speed).min(1.0) * it.footsteps);
        if gait.speed == 0.0 { 0.0 } else { upright * if gait.crouches { CROUCH_LOUDNESS } else { 1.0 } }
    }

    pub(super) fn taken_out_of(&self, scene: &Scene) -> Result<Scene, SceneError> {
        let Some(name) = &self.name else { return Ok(scene.clone()) };
        scene.edited(&path_edits(definition(scene, name)?, &[Waypoint { at: 0.0, position: AWAY }]))
    }
}

pub(super) fn crouch_height(character: &Character) -> f32 {
    (character.height * CROUCH_HEIGHT).max(character.radius * 2.0)
}

pub(super) fn definition<'a>(scene: &'a Scene, name: &str) -> Result<&'a AgentDefinition, SceneError> {
    let (definition, name) = (scene.definition(), scene.find_agent(name)?);
    definition.agents.iter().find(|agent| &*agent.name == name).ok_or_else(|| scene.error("it has no such agent"))
}

/// The fastest that it is scripted to go, or else a person's walk and run.
fn scripted_speeds(motion: &Motion) -> Vec<f32> {
    let fastest = match motion {
        Motion::Still => 0.0,
        Motion::Steady { velocity, .. } => velocity.length(),
        Motion::Path { points, .. } => {
            let legs = points.windows(2).filter(|leg| leg[1].at.0 > leg[0].at.0);
            legs.map(|leg| leg[0].position.0.distance(leg[1].position.0) / (leg[1].at.0 - leg[0].at.0).as_secs_f32())
                .fold(0.0, f32::max)
        }
    };
    if fastest > 0.0 { vec![fastest] } else { vec![Character::new().walk_speed, Character::new().run_speed] }
}

pub(super) fn path_edits(agent: &AgentDefinition, route: &[Waypoint]) -> Vec<Edit> {
    let point = |it: &Waypoint| format!("\n  {{ at = {}, position = {} }},", it.at, point_toml(it.position));
    let mut set =
        vec![("path", format!("[{}\n]", route.iter().map(point).collect::<String>())), ("loop", false.to_string())];
    let mut gone = vec!["velocity"];
    let on_foot = agent.character();
    let shape = on_foot.map(|it| ("character", "capsule", format!("[{}, {}]", it.radius, it.height))).or_else(|| {
        let it = agent.vehicle()?;
        Some(("vehicle", "box", format!("[{}, {}, {}]", it.width, it.ride_height() * 2.0, it.length)))
    });
    // A capsule that faced along a ladder would lie flat.
    let is_steep = |leg: &[Waypoint]| {
        let way = leg[1].position - leg[0].position;
        way.y.abs() > way.with_y(0.0).length()
    };
    if let Some((body, key, size)) = shape {
        gone.extend(bodies::VEHICLE_KEYS.iter().chain(&ShapeKeys::KINDS));
        set.extend([
            (body, false.to_string()),
            ("brain", false.to_string()),
            (key, size),
            ("face_path", (on_foot.is_none() || !route.windows(2).any(is_steep)).to_string()),
        ]);
    }
    let keys = gone.into_iter().map(|key| (key, None)).chain(set.into_iter().map(|(key, value)| (key, Some(value))));
    vec![
        Edit::Set(None, vec![("expect".to_owned(), None)]),
        Edit::Unscript(agent.name.to_string(), &["move", "drive"], 0.0),
        Edit::Set(Some(Item::agent(&agent.name)), keys.map(|(key, value)| (key.to_owned(), value)).collect()),
    ]
}
