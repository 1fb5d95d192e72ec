//! What the plug-in adds to Hulldown's own tick, for 10,000 agents who all move among buildings in a hierarchy.
//!
//! The entities have avian's components, but no physics step runs. So all of a frame beyond the tick is counted as the plug-in's.

use std::time::{Duration, Instant};

use avian3d::prelude::{Collider, LinearVelocity, RigidBody};
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_hulldown::hulldown;
use bevy_hulldown::prelude::*;

const AGENTS: u32 = 10_000;
/// With this, each has about 40 others within its range.
const SIDE: f32 = 840.0;
/// Without optimization a tick takes too long for more.
const TICKS: usize = if cfg!(debug_assertions) { 15 } else { 200 };

/// Gives an agent its body, and sends it off at a velocity.
type Mover = fn(&mut EntityWorldMut, Vec3);

fn main() {
    let by_the_game: Mover = |agent, velocity| {
        agent.insert((RigidBody::Kinematic, Collider::capsule(0.3, 1.2), LinearVelocity(velocity)));
    };
    let by_hulldown: Mover = |agent, velocity| {
        agent.insert((Character::default(), ManualOrders(hulldown::Orders::new().walk(velocity))));
    };
    println!("| {AGENTS} agents | Contacts | Hulldown's tick | The plug-in | Added |\n|---|--:|--:|--:|--:|");
    let wanted = std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    for (name, mover) in [("Sentries that the game moves", by_the_game), ("People that Hulldown walks", by_hulldown)] {
        if !name.contains(&wanted) {
            continue;
        }
        let mut app = town(mover);
        let [own, added] = measure(&mut app);
        let contacts = app.world().resource::<Hulldown>().ai().sensors().lists().contact_count();
        println!("| {name} | {contacts} | {own:.2?} | {added:.2?} | {:.0}% |", added.div_duration_f64(own) * 100.0);
    }
}

fn town(mover: Mover) -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, HulldownPlugin::default())).insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    let (world, mut random) = (app.world_mut(), hulldown::Random::new(1, 0));
    let mut place = || Vec3::new(random.fraction() - 0.5, 0.0, random.fraction() - 0.5) * SIDE;
    let level = world.spawn(Transform::IDENTITY).id();
    world.spawn((ChildOf(level), Collider::cuboid(SIDE * 1.1, 1.0, SIDE * 1.1), Transform::from_xyz(0.0, -0.5, 0.0)));
    for _ in 0..AGENTS / 4 {
        let house = world.spawn((ChildOf(level), Transform::from_translation(place()))).id();
        world.spawn((ChildOf(house), Collider::cuboid(8.0, 10.0, 8.0), Transform::IDENTITY));
    }
    for number in 0..AGENTS {
        let way = place().normalize();
        let at = Transform::from_translation(place() + Vec3::Y * 0.9).looking_to(way, Vec3::Y);
        let sight = Sight { fov_degrees: 120.0, ..default() };
        mover(&mut world.spawn((at, Team(number as u8 % 2), sight, Brain::new("sentry"))), way * 2.0);
    }
    app.finish();
    app
}

/// The medians of Hulldown's own tick, and of the rest of a frame.
fn measure(app: &mut App) -> [Duration; 2] {
    let mut movers = app.world_mut().query::<(&mut Transform, &LinearVelocity)>();
    let (mut own, mut added) = (Vec::new(), Vec::new());
    for _ in 0..TICKS {
        for (mut transform, velocity) in movers.iter_mut(app.world_mut()) {
            transform.translation += velocity.0 / 64.0;
        }
        let start = Instant::now();
        app.update();
        let (whole, tick) = (start.elapsed(), app.world().resource::<Hulldown>().own_time());
        own.push(tick);
        added.push(whole - tick);
    }
    [own, added].map(|mut times| *times.select_nth_unstable(TICKS / 2).1)
}
