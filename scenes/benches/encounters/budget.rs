//! The time that a tick may take on this machine.

use std::f32::consts::TAU;

use cpu_time::ThreadTime;
use hulldown::Random;
use hulldown::rapier3d::prelude::*;

const AGENTS: usize = 10_000;
const BLOCKS: usize = 50;
const BLOCK: f32 = 20.0;
const RUNS: usize = 7;

/// In milliseconds, a fiftieth of what plain rapier queries take to sense for 10,000 agents in a city.
///
/// The city and the queries are those of the baseline of the benchmark `crowd`.
pub(crate) fn measure() -> f64 {
    let (mut physics, mut random, side) = (PhysicsWorld::new(), Random::new(0, 0), BLOCKS as f32 * BLOCK);
    let only_in = |group| InteractionGroups::all().with_memberships(group);
    let ground = ColliderBuilder::cuboid(side, 0.5, side).translation(Vec3::Y * -0.5);
    physics.insert_collider(ground.collision_groups(only_in(Group::GROUP_1)), None);
    for block in 0..BLOCKS * BLOCKS {
        let [x, y, z] = [(2.5, 5.5), (1.5, 6.0), (2.5, 5.5)].map(|(low, high)| random.between(low, high));
        let place = Vec3::new(((block / BLOCKS) as f32 + 0.5) * BLOCK, y, ((block % BLOCKS) as f32 + 0.5) * BLOCK);
        let house = ColliderBuilder::cuboid(x, y, z).position(Pose::new(place, Vec3::Y * random.between(0.0, TAU)));
        physics.insert_collider(house.collision_groups(only_in(Group::GROUP_1)), None);
    }
    let (teams, mut poses) = ([Group::GROUP_2, Group::GROUP_3], Vec::new());
    for agent in 0..AGENTS {
        let along = random.between(0.0, side);
        let street = random.index(BLOCKS).unwrap_or_default() as f32 * BLOCK + random.between(-2.0, 2.0);
        let (x, z) = if random.fraction() < 0.5 { (along, street) } else { (street, along) };
        poses.push(Pose::new(Vec3::new(x, 1.0, z), Vec3::Y * random.between(0.0, TAU)));
        let body = RigidBodyBuilder::kinematic_velocity_based().pose(poses[agent]);
        physics.insert(body, ColliderBuilder::ball(0.5).collision_groups(only_in(teams[agent % 2])));
    }
    physics.step();

    let queries_on = |group| physics.query_pipeline_with_filter(InteractionGroups::all().with_filter(group).into());
    let sense = |_| {
        let (start, range) = (ThreadTime::now(), Ball::new(40.0));
        for (agent, pose) in poses.iter().enumerate() {
            let (enemies, obstacles) = (queries_on(teams[1 - agent % 2]), queries_on(Group::GROUP_1));
            let (eye, forward) = (pose.translation, pose.rotation * Vec3::NEG_Z);
            for (_, enemy) in enemies.intersect_shape(Pose::from_translation(eye), &range) {
                let way = enemy.translation() - eye;
                if way.dot(forward) >= 0.5 * way.length() {
                    std::hint::black_box(obstacles.cast_ray(&Ray::new(eye, way), 1.0, true));
                }
            }
        }
        start.elapsed().as_secs_f64() * 1e3
    };
    let mut times: Vec<_> = (0..RUNS).map(sense).collect();
    times.sort_by(f64::total_cmp);
    times[RUNS / 2] / 50.0
}
