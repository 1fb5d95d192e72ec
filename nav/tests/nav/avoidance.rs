//! Swerving, and right of way.

use hulldown_nav::{Mover, PathRules, Swerve};
use rapier3d::math::Vec3;

use crate::world::World;

#[test]
fn two_who_meet_beside_a_drop_pass_without_touching_or_leaving_the_mesh() {
    let (mesh, rules) = (World::floor(8.0).mesh(), PathRules::new());
    let goals = [6.0, -6.0].map(|x| Vec3::new(x, 0.0, 7.5));
    let (mut movers, mut swerves) = ([1, 0].map(|i| Mover::new(goals[i], Vec3::ZERO, 0.3)), [Swerve::default(); 2]);
    for _ in 0..110 {
        for i in [0, 1] {
            let (own, wanted) = (movers[i], (goals[i] - movers[i].position).clamp_length_max(0.15) * 10.0);
            let open = |way, most| mesh.open_ground(own.position, way, most, 0.3, &rules);
            swerves[i] =
                swerves[i].next(&own, &[movers[1 - i]], wanted, own.position.distance(goals[i]).clamp(0.01, 2.0), open);
            movers[i].velocity = swerves[i].turn(wanted);
            movers[i].position += movers[i].velocity * 0.1;
            assert!(
                movers[i].position.z < 7.75 && movers[0].position.distance(movers[1].position) > 0.55,
                "{movers:?}"
            );
        }
    }
    assert!(movers.iter().zip(goals).all(|(mover, goal)| mover.position.distance(goal) < 0.2), "{movers:?}");
}

#[test]
fn of_two_who_come_to_a_corridor_exactly_one_goes_first_and_the_other_has_a_place_to_wait() {
    let (mut world, rules) = (World::floor(8.0), PathRules::new());
    for side in [-4.5, 4.5] {
        world.block([0.0, 1.5, side], [4.0, 3.0, 8.0]);
    }
    let mesh = world.mesh();
    for (west, east, first) in [(-3.0, 5.0, 0), (-5.0, 3.0, 1), (-1.0, 2.6, 0), (-1.8, 0.5, 1)] {
        let movers = [(west, 1.0), (east, -1.0)]
            .map(|(x, way)| Mover::new(Vec3::X * x, Vec3::X * way, 0.3).facing(Vec3::X * way));
        let passages = movers.map(|own| mesh.passage(&own, &[own.facing * 7.0], 6.0, &rules).unwrap());
        let waits = [0, 1].map(|i| passages[i].goes_first(&movers[i], &[movers[1 - i]]).is_some());
        assert_eq!(waits, [first == 1, first == 0], "at {west} and {east}");
        let place = passages[1 - first].lay_by(&mesh, &movers[1 - first], &[], &rules).unwrap();
        assert!(place.z.abs() > 0.6 && place.x * movers[first].facing.x > 2.0, "{place}");
    }
    assert_eq!(mesh.passage(&Mover::new(Vec3::X * 5.0, Vec3::Z, 0.3), &[Vec3::new(5.0, 0.0, 6.0)], 6.0, &rules), None);
}
