//! What must hold on every tick of any scene with bodies.

use std::collections::BTreeMap;

use hulldown::rapier3d::prelude::{Collider, Ray};
use hulldown::{AgentId, Event, ROUTE_LAYER, Relation, Vec3};
use hulldown_scenes::{Scene, Simulation};

/// How long a body may be inside a solid, and stand still without a reason, in seconds.
const INSIDE: f32 = 0.5;
const STANDING: f32 = 10.0;

/// What is kept about one body from tick to tick.
struct Watch {
    position: Vec3,
    lowest: f32,
    /// When it was last outside every solid.
    was_clear: f32,
    /// Where it has been since when, while it had somewhere to go.
    stall: (Vec3, f32),
    /// When it last moved.
    moved: f32,
    state_changes: Vec<f32>,
}

/// Runs a scene up to its first breach, and says what that is.
pub(crate) fn first_breach(text: &str) -> Option<String> {
    let scene = Scene::parse(text, "mixed.toml").unwrap_or_else(|error| panic!("{error}\n{text}"));
    let (mut simulation, mut watches) = (Simulation::new(&scene).expect("the scene was read"), BTreeMap::new());
    while !simulation.is_finished() {
        simulation.step();
        let now = simulation.time().as_secs_f32();
        let bodies = simulation
            .world()
            .bodies()
            .filter_map(|agent| Some((agent, check_body(&simulation, agent, &mut watches)?)));
        if let Some((agent, breach)) = { bodies }.next().or_else(|| check_events(&simulation, &mut watches)) {
            return Some(format!(
                "at {now:.2} s {} {breach}, at {:.2}",
                simulation.name(agent)?,
                watches[&agent].position
            ));
        }
        // Only one who stands needs to say why.
        simulation.ai_mut().set_explaining(watches.values().any(|watch| now - watch.stall.1 > STANDING - 1.0));
    }
    None
}

fn check_body(simulation: &Simulation, agent: AgentId, watches: &mut BTreeMap<AgentId, Watch>) -> Option<&'static str> {
    let (ai, physics, now) = (simulation.ai(), simulation.physics(), simulation.time().as_secs_f32());
    let position = physics.bodies[simulation.world().parts(agent)[0]].translation();
    let lowest = || physics.colliders.iter().map(|(_, it)| it.compute_aabb().mins.y).fold(position.y, f32::min);
    let new = || Watch {
        position,
        lowest: lowest(),
        was_clear: now,
        stall: (position, now),
        moved: now,
        state_changes: Vec::new(),
    };
    let watch = watches.entry(agent).or_insert_with(new);
    let before = std::mem::replace(&mut watch.position, position);
    if before.distance(position) > 0.003 {
        watch.moved = now;
    }
    let is_hull = |other: AgentId| other != agent && simulation.is_vehicle(other);
    let solids = || {
        let solid = physics
            .colliders
            .iter()
            .filter(|(_, it)| it.is_enabled() && !it.is_sensor() && !it.collision_groups().filter.is_empty());
        solid.filter(|&(handle, _)| ai.agent_of(handle).is_none_or(is_hull)).map(|(_, collider)| collider)
    };
    let is_living = ai.roster().get(agent)?.is_living();
    let holds = |solid: &Collider| {
        solid.shape().as_trimesh().is_none() && solid.shape().contains_point(solid.position(), position)
    };
    // A vehicle may drive over the dead.
    if !solids().any(|solid| (is_living || solid.parent().is_none()) && holds(solid)) {
        watch.was_clear = now;
    }
    let ray = Ray::new(before, position - before);
    let is_crossed = |wall: &Collider| {
        wall.shape().cast_ray(wall.position(), &ray, 1.0, true).is_some_and(|share| share > 0.0) && !holds(wall)
    };
    if !is_living
        || ai.orders(agent).is_none_or(|orders| orders.destination.is_none())
        || watch.stall.0.distance(position) > 0.5
    {
        watch.stall = (position, now);
    }
    let has_reason = || {
        let layers = ai.layers().iter().filter(|layer| layer.agent == Some(agent) && layer.name == ROUTE_LAYER);
        simulation.world().hold_up(agent).is_some()
            || layers.flat_map(|layer| &layer.notes).any(|note| !note.contains("m to go to"))
    };
    if now - watch.was_clear > INSIDE {
        Some("stays inside a solid")
    } else if before != position && solids().filter(|solid| solid.parent().is_none()).any(is_crossed) {
        Some("crosses a wall or a door")
    } else if position.y < watch.lowest - 2.0 {
        Some("falls from the world")
    } else if now - watch.stall.1 > STANDING && !has_reason() {
        Some("stands still without a reason")
    } else {
        None
    }
}

fn check_events(simulation: &Simulation, watches: &mut BTreeMap<AgentId, Watch>) -> Option<(AgentId, &'static str)> {
    let (ai, now) = (simulation.ai(), simulation.time().as_secs_f32());
    ai.events().iter().find_map(|event| match *event {
        Event::StateChanged { agent, .. } => {
            let changes = &mut watches.get_mut(&agent)?.state_changes;
            changes.retain(|time| now - time < 0.999);
            changes.push(now);
            (changes.len() > 4).then_some((agent, "changes state more than four times in a second"))
        }
        Event::Hit { agent, by, .. } if ai.roster().relation(by, agent) == Some(Relation::Friendly) => {
            (now - watches.get(&agent)?.moved > 1.0).then_some((by, "hits a friend who stood still"))
        }
        _ => None,
    })
}
