//! What the plug-in adds to `Ai::update`, for 10,000 agents who all move among buildings in a hierarchy.
//!
//! The agents have avian's components, but no physics step runs, so that all time beyond `Ai::update` is the plug-in's.

use std::time::{Duration, Instant};

use avian3d::prelude::{Collider, LinearVelocity, RigidBody};
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_hulldown::prelude::*;

const AGENTS: u32 = 10_000;
/// With this, each has about 40 others within its range.
const SIDE: f32 = 840.0;

fn main() {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, HulldownPlugin::default())).insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    let mut random = bevy_hulldown::hulldown::Random::new(1, 0);
    let mut place = || Vec3::new(random.fraction() - 0.5, 0.0, random.fraction() - 0.5) * SIDE;
    let level = app.world_mut().spawn(Transform::IDENTITY).id();
    for _ in 0..AGENTS / 4 {
        let house = app.world_mut().spawn((ChildOf(level), Transform::from_translation(place()))).id();
        app.world_mut().spawn((ChildOf(house), Collider::cuboid(8.0, 10.0, 8.0), Transform::IDENTITY));
    }
    for number in 0..AGENTS {
        let way = place().normalize();
        let body = (
            RigidBody::Kinematic,
            Collider::capsule(0.3, 1.2),
            LinearVelocity(way * 2.0),
            Transform::from_translation(place()).looking_to(way, Vec3::Y),
        );
        app.world_mut().spawn((
            body,
            Team(number as u8 % 2),
            Sight { fov_degrees: 120.0, ..default() },
            Brain::new("sentry"),
        ));
    }
    app.finish();
    // Without optimization a tick takes too long for more.
    let ticks = if cfg!(debug_assertions) { 15 } else { 300 };
    let mut movers = app.world_mut().query::<(&mut Transform, &LinearVelocity)>();
    let (mut own, mut added) = (Vec::new(), Vec::new());
    for _ in 0..ticks {
        movers
            .iter_mut(app.world_mut())
            .for_each(|(mut transform, velocity)| transform.translation += velocity.0 / 64.0);
        let start = Instant::now();
        app.update();
        let (whole, times) = (start.elapsed(), app.world().resource::<Hulldown>().ai().stage_times());
        own.push(times.sensors + times.handler + times.brains);
        added.push(whole - times.sensors - times.handler - times.brains);
    }
    let [own, added] = [own, added].map(|mut times: Vec<Duration>| *times.select_nth_unstable(ticks / 2).1);
    let contacts = app.world().resource::<Hulldown>().ai().sensors().lists().contact_count();
    println!(
        "{contacts} contacts. Ai::update takes {own:.2?}, and the plug-in adds {added:.2?}: {:.2} of it",
        added.div_duration_f64(own)
    );
}
