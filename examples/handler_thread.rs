//! The sensors and the target handler on two threads, joined by the channel.
//!
//! The handler is slow on purpose. It misses most ticks, and still ends right, because each message is complete.

use std::thread;
use std::time::Duration;

use hulldown::prelude::*;
use hulldown::rapier3d::prelude::*;
use hulldown::{Clock, Error, Handlers, Handling, Profile, Roster, Senses, SensorManager};

fn main() -> Result<(), Error> {
    let mut physics = PhysicsWorld::new();
    let (mut roster, mut sensors) = (Roster::new(), SensorManager::new());
    let mut add = |team: u8, x: f32, speed: f32, senses: Senses| {
        let body = RigidBodyBuilder::kinematic_velocity_based().translation(Vec3::X * x).linvel(Vec3::X * speed);
        let (body, _) = physics.insert(body, ColliderBuilder::ball(0.5));
        let agent = roster.insert(Profile::new().team(team))?;
        sensors.insert(agent, body, senses).map(|()| agent)
    };
    let guard = add(1, 0.0, 0.0, Senses::new().sight(Sight::new()))?;
    let _leaving = add(2, 10.0, 10.0, Senses::new())?;
    let arriving = add(2, -80.0, 4.0, Senses::new())?;

    // The handler reads teams and life from a roster. Where those change, send it a new copy or share one behind a lock.
    let (subscription, mut own_roster) = (sensors.subscribe(1), roster.clone());
    let handler_thread = thread::spawn(move || {
        let (mut handlers, mut events) = (Handlers::new(), Vec::new());
        handlers.dispatch(&mut own_roster, &mut events).configure(guard, Handling::new().target(Targeting::new()))?;
        while let Some(lists) = subscription.recv() {
            handlers.dispatch(&mut own_roster, &mut events).update(&lists);
            for event in events.drain(..) {
                println!("tick {}: {event:?}", lists.clock().tick());
            }
            thread::sleep(Duration::from_millis(2));
        }
        Ok::<_, Error>(handlers.target(guard).map(Target::agent))
    });

    let (mut clock, mut events) = (Clock::new(), Vec::new());
    for _ in 0..1200 {
        physics.step();
        clock.advance(Duration::from_secs_f32(physics.integration_parameters.dt));
        sensors.read_world(&mut roster, &physics.bodies, &physics.colliders);
        sensors.sense(&roster, &clock, &mut events);
        events.clear();
        thread::sleep(Duration::from_micros(200));
    }
    drop(sensors);

    let target = handler_thread.join().expect("the handler does not panic")?;
    println!("the guard ends on {target:?}; the one who arrived is {arriving:?}");
    Ok(())
}
