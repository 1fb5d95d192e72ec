//! The world changes between ticks, with or without a physics step, and sometimes into nonsense.

use hulldown_core::internal::NewEvent;
use std::time::Duration;

use crate::field::*;

#[test]
fn what_is_switched_off_neither_blocks_nor_is_sensed_from_that_tick_on() {
    for (by_body, steps) in [(false, false), (false, true), (true, false), (true, true)] {
        let (mut field, guard, fox) = Field::with_pair(Sight::new(), ahead(10.0));
        let wall = ColliderBuilder::cuboid(5.0, 5.0, 0.5).translation(ahead(5.0));
        let (wall, _) = field.physics.insert(RigidBodyBuilder::fixed(), wall);
        let (fox_body, guard_body) = (field.sensors.body(fox).unwrap(), field.sensors.body(guard).unwrap());
        for (body, on, expected) in [
            (wall, false, true),
            (fox_body, false, false),
            (fox_body, true, true),
            (guard_body, false, true),
            (wall, true, false),
        ] {
            if by_body {
                field.physics.bodies[body].set_enabled(on);
            } else {
                field.physics.colliders[field.physics.bodies[body].colliders()[0]].set_enabled(on);
            }
            assert_eq!(field.sees(guard, fox), expected);
            if steps {
                field.physics.step();
                assert_eq!(field.sees(guard, fox), expected);
            }
        }
    }
}

#[test]
fn a_shape_that_is_edited_in_place_counts_at_once() {
    let (mut field, guard, fox) = Field::with_pair(Sight::new(), ahead(10.0));
    let post = field.obstacle(ColliderBuilder::ball(0.1).translation(at(2.0, 0.0, -5.0)));
    assert!(field.sees(guard, fox));
    field.physics.colliders[post].shape_mut().as_ball_mut().unwrap().radius = 3.0;
    assert!(!field.sees(guard, fox));
}

#[test]
fn a_hole_that_is_dug_in_voxels_or_in_one_tile_of_a_heightfield_counts_at_once() {
    use rapier3d::parry::math::IVector;
    use rapier3d::parry::shape::HeightFieldCellStatus;
    use rapier3d::parry::utils::Array2;

    let (mut field, guard, fox) = Field::with_pair(Sight::new(), ahead(10.0));
    let cells: Vec<_> = (0..81).map(|cell| IVector::new(cell % 9 - 4, cell / 9 - 4, -5)).collect();
    let wall = field.obstacle(ColliderBuilder::voxels(Vec3::ONE, &cells).translation(at(-0.5, -0.5, 0.0)));
    assert!(!field.sees(guard, fox));
    field.physics.colliders[wall].shape_mut().as_voxels_mut().unwrap().set_voxel(IVector::new(0, 0, -5), false);
    assert!(field.sees(guard, fox));

    // It stands on end between the two, whose line passes through the middle of the cell 150, 150.
    let ground = ColliderBuilder::heightfield(Array2::zeros(302, 302), at(602.0, 1.0, 602.0));
    let ground = field.obstacle(ground.position(Pose::new(ahead(7.0), Vec3::X * std::f32::consts::FRAC_PI_2)));
    for (cell, sees) in [((3, 3), false), ((150, 150), true)] {
        assert!(!field.sees(guard, fox));
        let heights = field.physics.colliders[ground].shape_mut().as_heightfield_mut().unwrap();
        heights.set_cell_status(cell.0, cell.1, HeightFieldCellStatus::CELL_REMOVED);
        assert_eq!(field.sees(guard, fox), sees);
    }
}

#[test]
fn a_new_collider_does_not_inherit_the_settings_of_the_one_whose_place_it_takes() {
    let (mut field, guard, fox) = Field::with_pair(Sight::new(), ahead(10.0));
    let glass = field.wall(5.0);
    field.sensors.set_obstacle(glass, Obstacle::new().blocks_sight(false));
    assert!(field.sees(guard, fox));
    field.physics.remove_collider(glass);
    let wall = field.wall(5.0);
    assert_eq!(wall.into_raw_parts().0, glass.into_raw_parts().0);
    assert!(!field.sees(guard, fox));
    assert_eq!(field.sensors.obstacle(glass), None, "or an endless game would pile them up");
}

#[test]
fn a_removed_body_is_reported_and_unseen() {
    let (mut field, guard, fox) = Field::with_pair(Sight::new(), ahead(10.0));
    field.tick();
    field.physics.remove_body(field.sensors.body(fox).unwrap());
    assert_eq!(field.tick(), [Event::unseen(guard, fox)]);
    assert_eq!(field.sensors.vanished(), [fox]);
    assert_eq!(field.roster.get(fox).unwrap().placement(), None);
}

#[test]
fn one_who_takes_the_slot_of_a_despawned_agent_is_somebody_else() {
    let (mut field, guard, fox) = Field::with_pair(Sight::new(), ahead(10.0));
    field.edit(fox, |senses| senses.sight(Sight::new()));
    field.tick();
    assert_eq!(field.despawn(fox), [Event::unseen(fox, guard)]);
    let cub = field.fox(ahead(10.0));
    assert_eq!(cub.slot(), fox.slot());
    assert_eq!(field.tick(), [Event::unseen(guard, fox), Event::seen(guard, cub, Some("sight".into()))]);
    assert!(field.sensors.eye(fox).is_none() && field.sensors.explain(&field.roster, guard, fox).is_none());
}

#[test]
fn blinding_closes_each_sighting_once_and_leaves_a_subscribers_message_alone() {
    let (mut field, guard, fox) = Field::with_pair(Sight::new(), ahead(10.0));
    let subscription = field.sensors.subscribe(4);
    field.tick();
    let mut events = Vec::new();
    field.sensors.blind(guard, &mut events);
    field.sensors.blind(guard, &mut events);
    assert_eq!((events, field.sensed(guard)), (vec![Event::unseen(guard, fox)], vec![]));
    assert_eq!(subscription.latest().unwrap().of(guard).len(), 1);
    assert_eq!(field.tick(), [Event::seen(guard, fox, Some("sight".into()))], "it starts afresh");
    field.edit(guard, |senses| senses.sight(Sight::new().range(20.0)));
    assert_eq!(field.tick(), [], "new settings keep what it senses");
    field.edit_profile(guard, |profile| profile.life(Life::Dying));
    assert_eq!(field.tick(), [Event::unseen(guard, fox)]);
}

#[test]
fn a_pose_that_is_no_number_takes_out_that_one_agent_until_it_is_mended() {
    let nonsense = [f32::NAN, f32::INFINITY, f32::MIN, 1e30].map(|x| Pose::from_translation(at(x, 0.0, 0.0)));
    let no_rotations = [f32::NAN, 0.0].map(|x| Pose::from_rotation(Rotation::from_xyzw(x, x, x, x)));
    for pose in nonsense.into_iter().chain(no_rotations) {
        let (mut field, guard, fox) = Field::with_pair(Sight::new(), ahead(10.0));
        let lost = field.ball(2, ahead(-5.0), Senses::new().sight(Sight::new()).blocks_sight(true));
        field.tick();
        field.body(lost).set_position(pose, false);
        field.obstacle(ColliderBuilder::cuboid(1.0, 1.0, 1.0).position(pose));
        assert_eq!(field.tick(), [Event::unseen(guard, lost), Event::unseen(lost, guard)], "{pose:?}");
        assert_eq!((field.sensed(guard), field.sensors.vanished()), (vec![fox], &[][..]));
        field.body(lost).set_position(Pose::from_translation(ahead(-5.0)), false);
        assert!(field.sees(guard, lost));
    }
}

#[test]
fn shapes_and_queries_that_are_nonsense_harm_nobody() {
    let (mut field, guard, fox) = Field::with_pair(Sight::new().range(f32::MAX), ahead(10.0));
    let corners = [Vec3::NAN, Vec3::X, Vec3::X, Vec3::Y, Vec3::Z];
    let nonsense = [
        SharedShape::ball(f32::NAN),
        SharedShape::ball(-1.0),
        SharedShape::cuboid(f32::NAN, 1.0, 1.0),
        SharedShape::cuboid(0.0, 0.0, 0.0),
        SharedShape::capsule_y(0.0, 0.0),
        SharedShape::cone(0.0, f32::NAN),
        SharedShape::segment(Vec3::ZERO, Vec3::ZERO),
        SharedShape::polyline(vec![Vec3::ZERO, Vec3::X], None),
        SharedShape::halfspace(Vec3::NAN),
        SharedShape::triangle(corners[0], corners[3], corners[4]),
        SharedShape::trimesh(corners[1..].to_vec(), vec![[0, 1, 2], [0, 0, 0]]).unwrap(),
    ];
    for shape in nonsense {
        let pose = Pose::from_translation(at(0.0, 8.0, 8.0));
        field.obstacle(ColliderBuilder::new(shape.clone()).position(pose));
        field.agent(2, pose, shape.clone(), Senses::new().sight(Sight::new()).blocks_sight(true));
        assert!(field.sees(guard, fox), "{:?}", shape.shape_type());
        assert!(field.sensors.in_reach(&field.roster, guard, f32::MAX, Filter::ANYONE).unwrap().contains(&(fox, 9.0)));
    }
    for point in [Vec3::NAN, Vec3::INFINITY] {
        assert!(!field.sensors.obstacles().line_of_sight(Vec3::ZERO, point));
        assert_eq!(field.sensors.obstacles().cast_ray(point, Vec3::ZERO), None);
    }
    let wall = field.wall(5.0);
    field.read();
    assert_eq!(field.sensors.obstacles().cast_ray(Vec3::ZERO, ahead(f32::MAX)).map(|hit| hit.collider), Some(wall));
}

#[test]
fn bad_settings_are_refused_by_name_and_change_nothing() {
    let (mut field, guard, fox) = Field::with_pair(Sight::new(), ahead(10.0));
    let (body, before) = (field.sensors.body(guard).unwrap(), field.sensors.senses(guard).cloned());
    let seeing = |sight: Sight| Senses::new().sight(sight.interval(Duration::MAX));
    for (name, senses) in [
        ("sight.range", seeing(Sight::new().range(-1.0))),
        ("sight.lose_range", seeing(Sight::new().lose_range(f32::NAN))),
        ("sight.fov", seeing(Sight::new().fov_degrees(361.0))),
        ("sight.vertical_fov", seeing(Sight::new().vertical_fov_degrees(-1.0))),
        ("sight.near", seeing(Sight::new().near(f32::INFINITY))),
        ("sight.eye", seeing(Sight::new().eye(Vec3::splat(1e30)))),
        ("hearing.range", Senses::new().hearing(Hearing::new().range(f32::NAN))),
        ("hearing.muffle", Senses::new().hearing(Hearing::new().muffle(1.5))),
        ("sight_points", Senses::new().sight_points([])),
        ("sight_points", Senses::new().sight_points([Vec3::NAN])),
        ("parts", Senses::new().parts(field.sensors.body(fox))),
    ] {
        assert_eq!(field.sensors.check(Some(guard), body, &senses).unwrap_err().field(), Some(name));
        assert_eq!(field.sensors.insert(guard, body, senses).unwrap_err().field(), Some(name));
        assert_eq!(field.sensors.senses(guard), before.as_ref());
    }
    assert_eq!(field.sensors.check(None, body, &Senses::new()).unwrap_err().field(), Some("body"));
}

#[test]
fn a_body_that_is_switched_on_again_counts_before_the_next_step() {
    let (mut field, guard, fox) = Field::with_pair(Sight::new(), ahead(10.0));
    let door = RigidBodyBuilder::fixed().translation(ahead(5.0)).enabled(false);
    let (door, panel) = field.physics.insert(door, ColliderBuilder::cuboid(2.0, 2.0, 0.1));
    let latch = field.physics.insert_collider(ColliderBuilder::ball(0.1).enabled(false), Some(door));
    let flags = |field: &Field, collider| {
        let state = field.sensors.collider(collider, &field.physics.bodies, &field.physics.colliders).unwrap();
        [state.is_on, state.is_solid, state.blocks_sight]
    };
    field.physics.step();
    assert_eq!(flags(&field, panel), [false; 3]);

    field.physics.bodies[door].set_enabled(true);
    assert!(!field.physics.colliders[panel].is_enabled(), "rapier's own flag lags");
    assert_eq!((flags(&field, panel), flags(&field, latch)), ([true; 3], [false; 3]));
    assert!(!field.sees(guard, fox));

    field.sensors.set_obstacle(panel, Obstacle::new().blocks_sight(false));
    assert_eq!(flags(&field, panel), [true, true, false]);
    let of_fox = field.body(fox).colliders()[0];
    assert_eq!(flags(&field, of_fox), [true, true, false]);
    field.edit(fox, |senses| senses.blocks_sight(true));
    assert_eq!(flags(&field, of_fox), [true; 3]);
}
