//! What the live link costs a game of 1,000 agents, and how far behind a client is.
//!
//! Times are those of the game's own thread on the processor, so other programs hardly disturb them.
#![allow(clippy::unwrap_used)]

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use hulldown::Random;
use hulldown::prelude::*;
use hulldown::rapier3d::prelude::*;
use hulldown_link::{Client, Link, Message};

const AGENTS: usize = 1000;
const DT: Duration = Duration::from_nanos(16_666_667);
const WARM_UP: usize = 30;
const TICKS: usize = 300;
/// The side of the town in blocks, and of a block in metres.
const BLOCKS: usize = 22;
const BLOCK: f32 = 20.0;

/// Two teams in a town, with 40 m of sight: sentries that the game moves, or guards on patrol.
fn town(has_bodies: bool) -> (AiWorld, PhysicsWorld) {
    let (mut world, mut physics, mut random) = (AiWorld::new(), PhysicsWorld::new(), Random::new(1, 1));
    let side = BLOCKS as f32 * BLOCK;
    physics.insert_collider(ColliderBuilder::cuboid(side, 0.5, side).translation(Vec3::NEG_Y * 0.5), None);
    let corner = |block: usize| Vec3::new((block % BLOCKS) as f32, 0.0, (block / BLOCKS % BLOCKS) as f32) * BLOCK;
    for block in 0..BLOCKS * BLOCKS {
        let house = ColliderBuilder::cuboid(5.0, 4.0, 5.0).translation(corner(block) + Vec3::new(10.0, 4.0, 10.0));
        physics.insert_collider(house, None);
    }
    for number in 0..AGENTS {
        let place = corner(number) + Vec3::new(random.between(0.0, BLOCK), 1.0, random.between(-3.0, 3.0));
        let pose = Pose::new(place, Vec3::Y * random.between(0.0, std::f32::consts::TAU));
        if has_bodies {
            let body = BodySettings::new(Character::new()).task(Task::patrol([place, place + Vec3::X * BLOCK]));
            world.spawn(&mut physics, pose, body, Agent::new().team(1).brain("guard")).unwrap();
        } else {
            let body =
                RigidBodyBuilder::kinematic_velocity_based().pose(pose).linvel(pose.rotation * Vec3::NEG_Z * 2.0);
            let body = physics.insert(body, ColliderBuilder::ball(0.5)).0;
            let agent = Agent::new().team(1 + number as u8 % 2).sight(Sight::new().range(40.0).fov_degrees(120.0));
            world.add_agent(body, Health::new(), agent.brain("sentry")).unwrap();
        }
    }
    (world, physics)
}

/// Runs in real time. Gives the mean time of a tick and of the link's call, and when each tick ended.
fn run(has_bodies: bool, link: &mut Link) -> (Duration, Duration, BTreeMap<u64, Instant>) {
    let (mut world, mut physics) = town(has_bodies);
    let (mut ticking, mut linking, mut ended) = (Duration::ZERO, Duration::ZERO, BTreeMap::new());
    for tick in 0..WARM_UP + TICKS {
        let (due, start) = (Instant::now() + DT, ThreadTime::now());
        world.before_physics(&mut physics, DT);
        physics.step();
        world.after_physics(&physics, DT);
        let (now, middle) = (Instant::now(), ThreadTime::now());
        link.wait((&mut world, &physics));
        if tick >= WARM_UP {
            linking += middle.elapsed();
            ticking += middle.duration_since(start);
            ended.insert(world.ai().clock().tick(), now);
        }
        std::thread::sleep(due.saturating_duration_since(Instant::now()));
    }
    (ticking / TICKS as u32, linking / TICKS as u32, ended)
}

fn main() {
    let milliseconds = |time: Duration| time.as_secs_f64() * 1e3;
    println!(
        "| 1,000 agents | A tick | Listening | Attached | Frames that came | Delay, median | Delay, 99th percentile |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
    for (name, has_bodies) in [("Sentries that the game moves", false), ("Guards on patrol", true)] {
        let mut link = Link::listen(&format!("bench-{}", std::process::id())).unwrap();
        let (alone, listening, _) = run(has_bodies, &mut link);

        let mut client = Client::watch(link.address()).unwrap();
        let watcher = std::thread::spawn(move || {
            let mut came = BTreeMap::new();
            while let Ok(message) = client.receive(Duration::from_secs(1)) {
                if let Some(Message::Frame(frame)) = message {
                    came.insert(frame.tick, Instant::now());
                }
            }
            came
        });
        let (explaining, sending, ended) = run(has_bodies, &mut link);
        drop(link);
        let came = watcher.join().unwrap();
        let mut delays: Vec<_> =
            ended.iter().filter_map(|(tick, end)| Some(came.get(tick)?.duration_since(*end))).collect();
        delays.sort();
        let share = |cost: Duration| cost.div_duration_f64(alone) * 100.0;
        println!(
            "| {name} | {:.2} ms | +{:.2}% | +{:.0}% | {} of {TICKS} | {:.0} ms | {:.0} ms |",
            milliseconds(alone),
            share(listening),
            share((explaining + sending).saturating_sub(alone)),
            delays.len(),
            milliseconds(delays[delays.len() / 2]),
            milliseconds(delays[delays.len() * 99 / 100]),
        );
    }
}
