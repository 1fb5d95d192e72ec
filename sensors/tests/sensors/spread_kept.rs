//! The graph that sound spreads over is kept, and changes no answer. Bursts of noises are shared among ticks.

use crate::field::*;

fn keen() -> Senses {
    Senses::new().hearing(Hearing::new().range(30.0).muffle(0.0).spread(true))
}

/// Turned walls and low platforms on a floor, with listeners among them.
fn yard(dice: &mut Dice, listeners: usize) -> (Field, Vec<ColliderHandle>, Vec<AgentId>) {
    let mut field = Field::default();
    field.obstacle(ColliderBuilder::cuboid(16.0, 0.5, 16.0).translation(Vec3::Y * -0.5));
    let mut wall = |number| {
        let half = at(dice.between(1.0, 4.0), if number % 4 == 0 { 0.5 } else { 3.0 }, dice.between(0.1, 1.0));
        let pose = Pose::new(dice.within(at(12.0, 0.0, 12.0)), Vec3::Y * dice.between(0.0, 7.0));
        field.obstacle(ColliderBuilder::cuboid(half.x, half.y, half.z).position(pose))
    };
    let walls = (0..16).map(&mut wall).collect();
    let listeners = (0..listeners).map(|_| field.ball(1, spot(dice), keen())).collect();
    (field, walls, listeners)
}

fn spot(dice: &mut Dice) -> Vec3 {
    dice.within(at(14.0, 0.0, 14.0)) + Vec3::Y * 1.5
}

fn loaded(sensors: &SensorManager) -> SensorManager {
    rmp_serde::from_slice(&rmp_serde::to_vec_named(sensors).unwrap()).unwrap()
}

#[test]
fn a_kept_graph_answers_as_a_new_one_does_while_walls_move_and_whoever_asks_first() {
    let mut dice = Dice::new(3);
    let ((mut field, walls, listeners), mut ways) = (yard(&mut dice, 6), 0);
    for round in 0..24 {
        if round % 3 == 1 {
            let mut successor = loaded(&field.sensors);
            successor.take_over_from(&mut field.sensors);
            field.sensors = successor;
        }
        let wall = &mut field.physics.colliders[walls[dice.below(walls.len())]];
        wall.set_translation(dice.within(at(12.0, 0.0, 12.0)));
        wall.set_enabled(!dice.one_in(5));
        let noise = Noise::at(spot(&mut dice));
        field.sensors.noise(noise.clone()).unwrap();
        field.tick();

        let mut fresh = loaded(&field.sensors);
        fresh.read_world(&mut field.roster, &field.physics.bodies, &field.physics.colliders);
        for &listener in listeners.iter().rev() {
            let report = fresh.explain_sound(&field.roster, listener, &noise).unwrap();
            let noticed = field.sensors.noticed().iter().find(|it| it.agent == listener);
            assert_eq!(noticed.and_then(|it| it.strength), report.strength, "round {round}: {report:?}");
            assert_eq!(field.sensors.explain_sound(&field.roster, listener, &noise).as_ref(), Some(&report));
            ways += usize::from(report.round.is_some());
        }
    }
    assert!(ways > 30, "{ways}");
}

#[test]
fn a_burst_of_noises_is_heard_in_order_within_three_ticks_and_the_same_after_a_save() {
    let mut dice = Dice::new(4);
    let (mut field, ..) = yard(&mut dice, 30);
    let noises: Vec<_> = (0..24).map(|_| Noise::at(spot(&mut dice))).collect();
    noises.iter().for_each(|noise| field.sensors.noise(noise.clone()).unwrap());
    // Nobody has a wall between them and this one, so it need not wait.
    let overhead = Noise::at(at(0.0, 500.0, 0.0));
    field.sensors.noise(overhead.clone()).unwrap();
    field.tick();
    let mut sounded = field.sensors.noises().to_vec();
    assert_eq!(sounded.pop(), Some(overhead));
    assert!((3..12).contains(&sounded.len()), "{}", sounded.len());

    let mut twin = loaded(&field.sensors);
    for _ in 0..3 {
        let mut events = Vec::new();
        field.tick();
        twin.read_world(&mut field.roster, &field.physics.bodies, &field.physics.colliders);
        twin.sense(&field.roster, &field.clock, &mut events);
        assert!(!events.is_empty() && events == field.events);
        sounded.extend_from_slice(field.sensors.noises());
    }
    assert_eq!(sounded, noises);
}

#[test]
fn a_noise_finds_its_way_out_of_a_winding_closet_that_is_smaller_than_a_tile() {
    let mut field = Field::default();
    field.obstacle(ColliderBuilder::cuboid(20.0, 0.5, 20.0).translation(Vec3::Y * -0.5));
    let walls =
        [[0.5, 0.5, 3.5, 0.5], [0.5, 0.5, 0.5, 3.5], [3.5, 0.5, 3.5, 3.5], [0.5, 3.5, 2.5, 3.5], [1.5, 2.5, 3.5, 2.5]];
    for [x, z, to_x, to_z] in walls.into_iter().chain([[0.5, 1.5, 2.5, 1.5]]) {
        let (from, to) = (at(x, 0.0, z), at(to_x, 3.0, to_z));
        let half = (to - from) / 2.0 + at(0.05, 0.0, 0.05);
        field.obstacle(ColliderBuilder::cuboid(half.x, half.y, half.z).translation(from.midpoint(to)));
    }
    let guard = field.ball(1, at(3.0, 1.0, 7.0), keen());
    field.tick();
    let report = field.sensors.explain_sound(&field.roster, guard, &Noise::at(at(1.0, 1.0, 1.0))).unwrap();
    assert!(report.round.is_some_and(|length| (7.8..9.2).contains(&length)), "{report:?}");
}
