//! What the size of a level costs a few agents.

use std::time::Duration;

use hulldown::prelude::*;
use hulldown::rapier3d::prelude::{ColliderBuilder, ColliderSet, RigidBodyBuilder, RigidBodySet};

use crate::run::{median, timed};
use crate::{head, row, times};

const GUARDS: usize = 5;
/// The side of a room, in metres.
const ROOM: f32 = 7.0;

/// What happens before each update.
#[derive(Clone, Copy, PartialEq)]
enum Change {
    Nothing,
    /// A crate near the guards is pushed.
    Crate,
    /// One more agent comes, in place of the last.
    Spawn,
}

pub(crate) fn rooms() {
    head(&["Five guards, on each tick", "Fixed colliders are", "100 rooms", "10,000 rooms", "Costs"]);
    for (name, change) in
        [("Nothing else", Change::Nothing), ("A crate moves", Change::Crate), ("A spawn", Change::Spawn)]
    {
        for (how, are_reported) in [("compared", false), ("reported", true)] {
            let [small, large] = [10, 100].map(|side| tick(side, are_reported, change));
            let us = |time: Duration| format!("{:.1} µs", time.as_secs_f64() * 1e6);
            row![name, how, us(small), us(large), times(large, small)];
        }
    }
}

/// The median time of the change and an update, in `side` × `side` rooms that have two walls and a crate each.
fn tick(side: usize, are_reported: bool, change: Change) -> Duration {
    let (mut bodies, mut colliders, mut ai) = (RigidBodySet::new(), ColliderSet::new(), Ai::new());
    ai.set_fixed_colliders_reported(are_reported);
    let mut crates = Vec::new();
    for room in 0..side * side {
        let corner = Vec3::new((room % side) as f32, 0.0, (room / side) as f32) * ROOM;
        colliders.insert(ColliderBuilder::cuboid(2.5, 1.5, 0.1).translation(corner + Vec3::X * 2.5));
        colliders.insert(ColliderBuilder::cuboid(0.1, 1.5, 2.5).translation(corner + Vec3::Z * 2.5));
        crates.push(
            colliders.insert(ColliderBuilder::cuboid(0.5, 0.5, 0.5).translation(corner + Vec3::new(2.0, 0.0, 2.0))),
        );
    }
    let spawn = |ai: &mut Ai, bodies: &mut RigidBodySet, colliders: &mut ColliderSet, number: usize| {
        let body = bodies.insert(RigidBodyBuilder::fixed().translation(Vec3::new(6.0 * number as f32, 0.0, 6.0)));
        let collider = colliders.insert_with_parent(ColliderBuilder::ball(0.5), body, bodies);
        let guard = Agent::new().team(1 + number as u8 % 2).sight(Sight::new().range(20.0));
        (ai.spawn(body, guard).expect("the settings are sound"), collider)
    };
    let mut last =
        Vec::from_iter((0..GUARDS).map(|number| spawn(&mut ai, &mut bodies, &mut colliders, number)))[GUARDS - 1];
    let times = (0..200).map(|tick| {
        let (time, ()) = timed(|| {
            match change {
                Change::Nothing => {}
                Change::Crate => {
                    colliders[crates[0]].set_translation(Vec3::new(2.0 + tick as f32 / 100.0, 0.0, 2.0));
                    ai.report_collider(crates[0]);
                }
                Change::Spawn => {
                    ai.despawn(last.0).expect("it exists");
                    colliders.remove(last.1, &mut Default::default(), &mut bodies, &mut Default::default(), false);
                    last = spawn(&mut ai, &mut bodies, &mut colliders, GUARDS - 1);
                }
            }
            ai.update(&bodies, &colliders, Duration::from_millis(16));
        });
        time
    });
    median(times.collect())
}
