//! Who tries to get past: its size and pace, and the edits that take it out of the scene or send it along a route.

use std::sync::Arc;

use hulldown::{Field, Figure, Vec3};
use hulldown_characters::Character;
use hulldown_vehicles::nav::{Body, Costs, PathRules};

use super::super::Simulation;
use super::answer::{WayPast, Waypoint};
use super::options::AuditOptions;
use crate::edit::{Edit, Item, point_toml};
use crate::format::keys::obstacle::ShapeKeys;
use crate::format::scene::AgentDefinition;
use crate::format::scene::motion::Motion;
use crate::format::vehicles;
use crate::{Scene, SceneError};

/// Where it waits while the guards are watched: out of any range, and under any ground.
const AWAY: Vec3 = Vec3::new(0.0, -8192.0, 0.0);

#[derive(Debug)]
pub(super) struct Intruder {
    pub(super) name: Option<Arc<str>>,
    pub(super) body: Body,
    /// Where its origin begins.
    pub(super) start: Option<Vec3>,
    pub(super) spawn_tick: u64,
    /// From the floor to its origin, and to its centre.
    pub(super) lift: [f32; 2],
    /// The paces to try, in order.
    pub(super) speeds: Vec<f32>,
    pub(super) character: Option<Character>,
    pub(super) is_vehicle: bool,
    costs: Costs,
}

impl Intruder {
    pub(super) fn new(scene: &Scene, options: &AuditOptions) -> Result<Self, SceneError> {
        let body = Body::new().radius(options.radius).height(options.height.min(25.0));
        let (name, start, character, speeds, costs) = Default::default();
        let mut own = Self {
            name,
            body,
            start,
            spawn_tick: 0,
            lift: [options.height / 2.0; 2],
            speeds,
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
        if let Some(on_foot) = &agent.mobility.on_foot {
            let character = on_foot.assignment.character;
            (own.body, own.lift, own.character) = (character.body(), [character.height / 2.0; 2], Some(character));
            (own.speeds, own.costs) = (
                vec![character.walk_speed.min(character.run_speed), character.run_speed],
                on_foot.assignment.costs.clone(),
            );
        } else if let Some(briefing) = &agent.mobility.briefing {
            (own.body, own.lift, own.is_vehicle) = (briefing.vehicle.body(), [briefing.vehicle.ride_height(); 2], true);
            (own.speeds, own.costs) = (vec![briefing.vehicle.speed], briefing.costs.clone());
        } else {
            let (bounds, start) = (agent.shape.compute_local_aabb(), start.unwrap_or_default());
            let height = simulation
                .floor_under(start)
                .map(|floor| start.y - floor)
                .filter(|height| (0.0..bounds.maxs.y + 3.0).contains(height));
            let lift = height.unwrap_or(-bounds.mins.y);
            let radius = bounds.half_extents().x.max(bounds.half_extents().z).clamp(0.05, 16.0);
            own.body = Body::new().radius(radius).height((lift + bounds.maxs.y).clamp(0.1, 25.0));
            (own.lift, own.speeds) = ([lift, lift + bounds.center().y], scripted_speeds(&agent.motion));
        }
        own.speeds = options.speed.map_or(own.speeds, |speed| vec![speed]);
        own.speeds.retain(|&speed| speed > 0.0 && options.to.is_some());
        own.speeds.dedup();
        if own.speeds.is_empty() && options.to.is_some() {
            return Err(scene.error_at(agent.span, format!("`{}` has a speed of 0, so it gets nowhere", agent.name)));
        }
        Ok(own)
    }

    pub(super) fn rules(&self) -> PathRules<'_> {
        PathRules::new().costs(&self.costs)
    }

    /// `None` while it has yet to spawn.
    pub(super) fn figure(&self, simulation: &Simulation) -> Option<Figure> {
        let upright = Figure::Upright { radius: self.body.radius, height: self.lift[1] * 2.0 };
        self.name.as_ref().map_or(Some(upright), |name| simulation.agent(name).map(Figure::Agent))
    }

    /// The loudness of its footsteps at a speed.
    pub(super) fn loudness(&self, speed: f32) -> f32 {
        self.character.map_or(0.0, |it| (speed / it.run_speed).min(1.0) * it.footsteps)
    }

    pub(super) fn taken_out_of(&self, scene: &Scene) -> Result<Scene, SceneError> {
        let Some(name) = &self.name else { return Ok(scene.clone()) };
        scene.edited(&path_edits(definition(scene, name)?, &[Waypoint { at: 0.0, position: AWAY }]))
    }
}

fn definition<'a>(scene: &'a Scene, name: &str) -> Result<&'a AgentDefinition, SceneError> {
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

/// The edits that send the agent along the route, with its footsteps and the doors that it opens. A person or a vehicle
/// becomes a plain shape of its size, since only those follow a path, and the expectations are left out.
pub fn route_edits(scene: &Scene, way: &WayPast) -> Result<Vec<Edit>, SceneError> {
    let (agent, route) = (definition(scene, &way.agent)?, way.route.as_deref().unwrap_or_default());
    let (mut edits, name, mut script) = (path_edits(agent, route), Field::Text(agent.name.clone()), String::new());
    for (at, door) in &way.doors {
        script += &format!(
            "[[script]]\nat = {at:.3}\ndo = \"door\"\nobstacle = {}\nstate = \"open\"\n",
            Field::from(door.as_str())
        );
    }
    if let Some(character) =
        agent.mobility.on_foot.as_ref().map(|it| it.assignment.character).filter(|it| it.footsteps > 0.0)
    {
        let (loudness, pace) = ((way.speed / character.run_speed).min(1.0) * character.footsteps, character.pace());
        let mut until_next = pace;
        for leg in route.windows(2) {
            let length = leg[0].position.distance(leg[1].position);
            while until_next < length {
                let at = leg[0].at + (leg[1].at - leg[0].at) * f64::from(until_next / length);
                script +=
                    &format!("[[script]]\nat = {at:.3}\ndo = \"noise\"\nagent = {name}\nloudness = {loudness:.4}\n");
                until_next += pace;
            }
            until_next -= length;
        }
    }
    edits.extend((!script.is_empty()).then_some(Edit::Script(script, 0.0)));
    Ok(edits)
}

fn path_edits(agent: &AgentDefinition, route: &[Waypoint]) -> Vec<Edit> {
    let point = |it: &Waypoint| format!("\n  {{ at = {}, position = {} }},", it.at, point_toml(it.position));
    let mut set =
        vec![("path", format!("[{}\n]", route.iter().map(point).collect::<String>())), ("loop", false.to_string())];
    let mut gone = vec!["velocity"];
    let on_foot = agent.mobility.on_foot.as_ref().map(|it| it.assignment.character);
    let shape = on_foot.map(|it| ("character", "capsule", format!("[{}, {}]", it.radius, it.height))).or_else(|| {
        let it = &agent.mobility.briefing.as_ref()?.vehicle;
        Some(("vehicle", "box", format!("[{}, {}, {}]", it.width, it.ride_height() * 2.0, it.length)))
    });
    if let Some((body, key, size)) = shape {
        gone.extend(vehicles::KEYS.iter().chain(&ShapeKeys::KINDS));
        set.extend([
            (body, false.to_string()),
            ("brain", false.to_string()),
            (key, size),
            ("face_path", true.to_string()),
        ]);
    }
    let keys = gone.into_iter().map(|key| (key, None)).chain(set.into_iter().map(|(key, value)| (key, Some(value))));
    vec![
        Edit::Set(None, vec![("expect".to_owned(), None)]),
        Edit::Unscript(agent.name.to_string(), &["move", "drive"], 0.0),
        Edit::Set(Some(Item::agent(&agent.name)), keys.map(|(key, value)| (key.to_owned(), value)).collect()),
    ]
}
