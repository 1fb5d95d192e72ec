//! What navigation and brains cost for guards who walk, beside their physics.

use std::time::{Duration, Instant};

use hulldown::Error;
use hulldown::prelude::*;
use hulldown::rapier3d::prelude::*;
use hulldown_scenes::{Scene, Simulation};

use crate::buildings::Building;

const WARM_UP: usize = 60;
const TICKS: usize = 240;

/// The median microseconds for each guard and tick: of navigation and brains, and of physics. There are four to a room.
pub(crate) fn measure(count: usize) -> Result<[f64; 2], Box<dyn std::error::Error>> {
    let side = (count / 4).isqrt() + 1;
    let mut building = Building::new(1, [side, side]);
    let level = Simulation::new(&Scene::parse(&building.obstacles, "building.toml")?)?;
    let (mut physics, mut world) = (PhysicsWorld::new(), AiWorld::new());
    physics.colliders = level.physics().colliders.clone();
    (0..count).try_for_each(|index| -> Result<(), Error> {
        let room = index / 4;
        let beat =
            [room, (room + 1) % (side * side), (room + side) % (side * side)].map(|room| building.place_in(room));
        let (pose, agent) = (Pose::from_translation(building.place_in(room)), Agent::new().brain("guard").team(1));
        world.spawn(&mut physics, pose, BodySettings::new(Character::new()).task(Task::patrol(beat)), agent).map(drop)
    })?;
    let (dt, mut times) = (Duration::from_secs_f32(physics.integration_parameters.dt), [Vec::new(), Vec::new()]);
    for _ in 0..WARM_UP + TICKS {
        let start = Instant::now();
        world.before_physics(&mut physics, dt);
        let navigation = world.navigation_time();
        physics.step();
        times[1].push(start.elapsed() - navigation);
        world.after_physics(&physics, dt);
        times[0].push(navigation + world.ai().stage_times().brains);
    }
    Ok(times.map(|mut times| {
        times.drain(..WARM_UP);
        times.sort_unstable();
        times[TICKS / 2].as_secs_f64() * 1e6 / count as f64
    }))
}
