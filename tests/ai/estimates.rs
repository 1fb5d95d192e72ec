//! Tracks from sensors with an error, and from bearings.

use std::time::Duration;

use hulldown::prelude::*;
use hulldown::rapier3d::prelude::*;
use hulldown::{FrameCapture, Random, Why, math};

use crate::world::{World, foe};

fn radar(range: f32, bearing: f32) -> Sensor {
    Sensor::named("radar").band("radar").range(5e3).error(SensorError::new().range(range).bearing_degrees(bearing))
}

fn put(world: &mut World, agent: AgentId, position: Vec3) {
    world.bodies[world.ai.sensors().body(agent).unwrap()].set_translation(position, true);
}

/// The error and the uncertainty after each of `count` measurements of a mover that `turns` so many radians a second.
fn follow(seed: u64, (sensor, period): (&Sensor, f32), turns: f32, count: usize) -> Vec<(f32, f32)> {
    let (mut world, mut random) = (World { ai: Ai::with_seed(seed), ..World::default() }, Random::new(seed, 9));
    let (site, mover) = (world.spawn(0.0, Agent::new().team(1).sensor(sensor.clone())), world.spawn(0.0, foe()));
    let [mut position, mut velocity] = [400.0, 8.0].map(|size| math::turned(Vec3::X * size, random.between(0.0, 6.3)));
    let measure = |number: usize| {
        velocity = math::turned(velocity, if number as f32 * period % 20.0 > 10.0 { turns * period } else { 0.0 });
        position += velocity * period;
        put(&mut world, mover, position);
        world.ai.update(&world.bodies, &world.colliders, Duration::from_secs_f32(period));
        let (track, clock) = (world.ai.handlers().track(site, mover).unwrap(), world.ai.clock());
        (track.predicted_position(clock).distance(position), track.uncertainty(clock))
    };
    (0..count).map(measure).collect()
}

fn share_held<'a>(samples: impl Iterator<Item = &'a (f32, f32)> + Clone) -> f32 {
    samples.clone().filter(|(error, uncertainty)| error <= uncertainty).count() as f32 / samples.count() as f32
}

#[test]
fn the_uncertainty_holds_the_truth_and_twenty_measurements_halve_the_error() {
    for (sensor, period) in
        [(radar(5.0, 1.0), 0.05), (radar(5.0, 1.0), 1.0), (radar(1.0, 2.0), 0.5), (radar(20.0, 0.5), 3.0)]
    {
        let runs: Vec<_> = (0..400).map(|seed| follow(seed, (&sensor, period), 0.0, 20)).collect();
        let error_after = |count: usize| runs.iter().map(|run| run[count - 1].0.powi(2)).sum::<f32>().sqrt();
        let (held, ratio) = (share_held(runs.iter().flatten()), error_after(20) / error_after(1));
        println!("{:?} every {period} s: held {held:.3}, error ratio {ratio:.2}", sensor.error);
        assert!((0.90..=0.99).contains(&held), "{held} every {period} s");
        assert!(ratio < 0.5, "{ratio} every {period} s");
    }
}

#[test]
fn the_uncertainty_also_holds_one_who_turns() {
    let runs: Vec<_> = (0..40).map(|seed| follow(seed, (&radar(3.0, 0.5), 0.2), 0.25, 200)).collect();
    let held = share_held(runs.iter().flatten());
    println!("turning: held {held:.3}");
    assert!((0.90..=0.99).contains(&held), "{held}");
}

#[test]
fn a_brain_gets_the_estimate_and_never_the_truth() {
    struct Spy;
    impl Brain for Spy {
        type Memory = Vec<Vec3>;
        fn think(&self, places: &mut Vec<Vec3>, context: &mut BrainContext<'_>) {
            let target = context.target().unwrap();
            let (body, track) = (context.sensed(target.agent()).unwrap(), context.track(target.agent()).unwrap());
            let contacts = context.contacts().chain(context.glimpse(target.agent()));
            *places = contacts.flat_map(|contact| [contact.position, contact.point]).collect();
            places.extend([target.position(), target.aim_point().unwrap(), track.position()]);
            places.extend([body.placement().position, body.placement().centre, body.bounds().center()]);
            let away = track.position().normalize();
            places.extend([away * (target.distance() + 0.5), away * (context.gap_to(target.agent()).unwrap() + 1.0)]);
        }
    }
    let mut world = World::default();
    world.ai.add_brain("spy", Spy);
    let (site, mover) =
        (world.spawn(0.0, Agent::new().team(1).sensor(radar(20.0, 5.0)).brain("spy")), world.spawn(200.0, foe()));
    for _ in 0..5 {
        world.run(1);
        let estimate = world.ai.handlers().track(site, mover).unwrap().position();
        let places = world.ai.memory::<Vec<Vec3>>(site).unwrap();
        assert!(places.len() == 12 && places.iter().all(|place| place.distance(estimate) < 0.01), "{places:?}");
        assert!(estimate.distance(Vec3::X * 200.0) > 0.1);
    }
}

#[test]
fn exact_news_replaces_an_estimate_and_the_uncertainty_grows_without_news() {
    let mut world = World::default();
    let site = world.spawn(
        0.0,
        Agent::new().team(1).sensor(radar(5.0, 1.0)).sensor(Sensor::named("eye").range(300.0).enabled(false)),
    );
    let mover = world.spawn(200.0, foe());
    let track = |world: &World| {
        world.ai.handlers().track(site, mover).map(|it| (it.position(), it.uncertainty(world.ai.clock()))).unwrap()
    };
    world.run(30);
    world.ai.set_sensor_enabled(site, "radar", false).unwrap();
    let mut last = track(&world).1;
    for _ in 0..20 {
        world.run(1);
        assert!(track(&world).1 > std::mem::replace(&mut last, track(&world).1));
    }
    world.ai.set_sensor_enabled(site, "radar", true).unwrap();
    world.ai.set_sensor_enabled(site, "eye", true).unwrap();
    world.run(1);
    assert_eq!(track(&world), (Vec3::X * 200.0, 0.0));
    assert_eq!(world.ai.target(site).unwrap().position(), Vec3::X * 200.0);
}

#[test]
fn a_friend_combines_the_measurements_that_radios_send_and_why_names_them() {
    let mut samples = Vec::new();
    for seed in 0..100 {
        let mut world = World { ai: Ai::with_seed(seed), ..World::default() };
        let post = |name: &str| Agent::new().name(name).team(1).radio(Radio::new().share(true)).memory(Memory::new());
        let base = world.spawn(0.0, post("base"));
        world.spawn(10.0, post("north").sensor(radar(5.0, 1.0)));
        world.spawn(300.0, post("south").sensor(radar(5.0, 1.0)));
        let mover = world.spawn(0.0, foe());
        for tick in 0..50 {
            let position = Vec3::new(100.0 + tick as f32, 0.0, -200.0);
            put(&mut world, mover, position);
            world.run(1);
            samples.extend(world.ai.team_picture(1).first().map(|it| (it.position.distance(position), it.uncertainty)));
            let (track, clock) = (world.ai.handlers().track(base, mover), world.ai.clock());
            samples.extend(track.map(|it| (it.predicted_position(clock).distance(position), it.uncertainty(clock))));
        }
        let why = Why::new(&FrameCapture::new().capture(&world.ai, &world.bodies, &world.colliders), base, mover)
            .unwrap()
            .to_string();
        assert!(
            why.contains("33 measurements by north's radar, the latest 0.9 s ago") && why.contains("by south's radar"),
            "{why}"
        );
    }
    let held = share_held(samples.iter());
    println!("by radio: held {held:.3}");
    assert!((0.90..=0.99).contains(&held), "{held}");
}

#[test]
fn crossed_bearings_give_an_honest_position_and_one_bearing_keeps_no_track_alive() {
    let mut samples = Vec::new();
    for seed in 0..100 {
        let mut world = World { ai: Ai::with_seed(seed), ..World::default() };
        let ear = Sensor::named("ear").band("radar").receiver(true).error(SensorError::new().bearing_degrees(1.0));
        let post = Agent::new()
            .team(1)
            .radio(Radio::new().share(true))
            .sensor(ear)
            .memory(Memory::new().forget_after(Duration::from_secs(3)));
        let (west, east) = (world.spawn(-100.0, post.clone()), world.spawn(100.0, post));
        let (emitter, position) = (world.spawn(0.0, foe().jammer(Jammer::new())), Vec3::new(30.0, 0.0, -300.0));
        put(&mut world, emitter, position);
        world.run(1);
        for _ in 0..60 {
            world.run(1);
            let (track, clock) = (world.ai.handlers().track(west, emitter).unwrap(), world.ai.clock());
            samples.push((track.predicted_position(clock).distance(position), track.uncertainty(clock)));
        }
        assert!(world.ai.target(west).is_none());
        world.ai.set_life(east, Life::Dead).unwrap();
        world.run(45);
        assert!(
            world.ai.handlers().track(west, emitter).is_none() && world.ai.sensors().illuminations(west).count() == 1
        );
    }
    let held = share_held(samples.iter());
    println!("bearings: held {held:.3}");
    assert!((0.90..=0.995).contains(&held), "{held}");
}

#[test]
fn moving_an_enemy_whom_no_sensor_detects_changes_no_order() {
    let orders = |seed: u64, ghost_seed: u64| {
        let (mut physics, mut world, dt) =
            (PhysicsWorld::new(), AiWorld::with_seed(seed), Duration::from_secs_f32(1.0 / 60.0));
        physics.insert_collider(ColliderBuilder::cuboid(60.0, 0.5, 60.0).translation(Vec3::NEG_Y * 0.5), None);
        let hunter = Agent::new()
            .team(1)
            .brain("assault")
            .mount(Mount::named("cupola").position(Vec3::Y * 2.0).scan_degrees(80.0));
        let hunter = hunter.sensor(radar(0.5, 0.3).mount("turret").fov_degrees(60.0).active(true));
        let hunter = hunter.sensor(Sensor::named("thermal").band("heat").mount("cupola").range(90.0).fov_degrees(20.0));
        let hunter = hunter.sensor(Sensor::named("warner").band("radar").receiver(true));
        let hunter = world.spawn(&mut physics, Pose::translation(0.0, 1.0, 25.0), Vehicle::tank(), hunter).unwrap();
        // It comes before the one who is sensed, so it would be the first to draw from the noise.
        let (body, _) = physics.insert(RigidBodyBuilder::kinematic_position_based(), ColliderBuilder::ball(1.0));
        world.add_agent(body, Health::new(), foe().signature("heat", 0.0).signature("radar", 0.0)).unwrap();
        world.spawn(&mut physics, Pose::translation(25.0, 1.0, -15.0), Vehicle::tank(), foe()).unwrap();
        let mut random = Random::new(ghost_seed, 0);
        let tick = |_| {
            let place = Vec3::new(random.between(-50.0, 50.0), random.between(7.0, 9.0), random.between(-50.0, 50.0));
            physics.bodies[body].set_translation(place, true);
            world.before_physics(&mut physics, dt);
            physics.step();
            world.after_physics(&physics, dt);
            (world.orders(hunter), world.ai().sensors().mount_pose(hunter, "cupola"))
        };
        (0..480).map(tick).collect::<Vec<_>>()
    };
    for seed in 0..3 {
        let first = orders(seed, 1);
        assert!(first.iter().any(|(orders, _)| orders.fire), "the hunter fights");
        assert!(first == orders(seed, 2), "seed {seed}");
    }
}
