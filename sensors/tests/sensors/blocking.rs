//! What blocks sight, and what does not.

use rapier3d::prelude::{Group, InteractionGroups};

use crate::field::*;
use crate::random_world::shapes;

/// A hull, a turret and a barrel, each a body with two colliders, all in the line of sight.
fn tank(field: &mut Field, team: u8, position: Vec3) -> AgentId {
    let [hull, turret, barrel] = [0.0, 1.0, -1.0].map(|offset| {
        let body = RigidBodyBuilder::dynamic().translation(position + ahead(offset));
        let (body, _) = field.physics.insert(body, ColliderBuilder::cuboid(1.0, 1.0, 1.0));
        field.physics.insert_collider(ColliderBuilder::ball(1.5).translation(Vec3::X * 0.1), Some(body));
        body
    });
    let sight = Sight::new().mounted_on(turret);
    field.agent_on(team, hull, Senses::new().parts([turret, barrel]).sight(sight).blocks_sight(true))
}

#[test]
fn no_part_of_the_observer_or_of_the_target_blocks() {
    // With many other colliders about, each ray finds its blockers by itself.
    for pebbles in [0, 200] {
        let mut field = Field::default();
        let (a, b) = (tank(&mut field, 1, Vec3::ZERO), tank(&mut field, 2, ahead(20.0)));
        for pebble in 0..pebbles {
            field.obstacle(ColliderBuilder::ball(0.01).translation(at(0.9, 0.9, -3.0 - pebble as f32 * 0.01)));
        }
        assert_eq!(field.report(a, b).exposure, 1.0);
        assert_eq!(field.report(b, a).exposure, 1.0);
        assert!(field.physics.colliders.iter().take(6).all(|(part, _)| field.sensors.agent_of(part) == Some(a)));
    }
}

#[test]
fn another_agent_blocks_only_if_it_says_so_and_its_wreck_still_does() {
    let (mut field, guard, fox) = Field::with_pair(Sight::new(), ahead(20.0));
    let lorry = field.agent(1, Pose::from_translation(ahead(10.0)), SharedShape::cuboid(2.0, 2.0, 2.0), Senses::new());
    assert!(field.sees(guard, fox));
    field.edit(lorry, |senses| senses.blocks_sight(true));
    field.edit_profile(lorry, |profile| profile.name("lorry"));
    let report = field.report(guard, fox);
    assert_eq!((report.blocking_agent, report.blocker_name.as_deref()), (Some(lorry), Some("lorry")));

    let brains_find = |field: &Field| {
        let obstacles = field.sensors.obstacles();
        (!obstacles.line_of_sight(Vec3::ZERO, ahead(20.0)), obstacles.cast_ray(Vec3::ZERO, ahead(20.0)).is_some())
    };
    assert_eq!(brains_find(&field), (false, false), "no brain may find a living agent with a ray");
    field.edit_profile(lorry, |profile| profile.life(Life::Dead));
    assert!(!field.sees(guard, fox));
    assert_eq!(brains_find(&field), (true, true));
}

#[test]
fn triggers_and_glass_hide_nothing_and_smoke_does() {
    for (solid, blocks_sight, hides) in
        [(true, None, true), (false, None, false), (true, Some(false), false), (false, Some(true), true)]
    {
        let (mut field, guard, fox) = Field::with_pair(Sight::new(), ahead(10.0));
        let wall = field.wall(5.0);
        field.tick();
        field.physics.colliders[wall].set_sensor(!solid);
        field.sensors.set_obstacle(wall, Obstacle::new().blocks_sight(blocks_sight));
        assert_eq!(field.sees(guard, fox), !hides);
        assert_eq!(field.sensors.obstacles().line_of_sight(Vec3::ZERO, ahead(10.0)), !hides);
        assert_eq!(
            field.sensors.obstacles().cast_ray(Vec3::ZERO, ahead(10.0)).map(|hit| hit.collider),
            solid.then_some(wall)
        );
    }
}

#[test]
fn a_trigger_is_no_part_of_an_agents_extent() {
    let (mut field, guard, fox) = Field::with_pair(Sight::new(), ahead(40.0));
    field.physics.insert_collider(ColliderBuilder::ball(20.0).sensor(true), field.sensors.body(fox));
    assert_eq!(field.report(guard, fox).distance, 39.5);
    assert_eq!(field.sensors.bounds(fox).unwrap().half_extents(), Vec3::splat(0.5));
}

#[test]
fn ignored_groups_rule_out_their_members_and_not_the_rest_of_the_world() {
    let (mut field, guard, fox) = Field::with_pair(Sight::new(), ahead(10.0));
    let debris = field.wall(5.0);
    field.physics.colliders[debris].set_collision_groups(InteractionGroups::all().with_memberships(Group::GROUP_3));
    assert!(!field.sees(guard, fox));
    field.sensors.set_ignored_groups(Group::GROUP_3 | Group::GROUP_4);
    assert!(field.sees(guard, fox));
    field.wall(7.0);
    assert!(!field.sees(guard, fox), "a plain collider is in every group");
}

#[test]
fn every_shape_blocks_from_either_side() {
    for shape in shapes(&mut Dice::new(6), 3.0) {
        let mut field = Field::default();
        let senses = Senses::new().sight(Sight::new()).sight_points([Vec3::ZERO]);
        let [a, b] = [(1, 10.0), (2, -10.0)].map(|(team, y)| field.ball(team, at(0.1, y, 0.2), senses.clone()));
        assert!(field.sees(a, b));
        field.obstacle(ColliderBuilder::new(shape.clone()));
        assert!(!field.sees(a, b) && !field.sees(b, a), "{:?}", shape.shape_type());
    }
}

#[test]
fn a_convex_shape_blocks_throughout_its_volume() {
    for shape in shapes(&mut Dice::new(6), 8.0).into_iter().filter(|it| it.is_convex() && it.as_triangle().is_none()) {
        let (mut field, guard, fox) = Field::with_pair(Sight::new(), ahead(1.0));
        field.obstacle(ColliderBuilder::new(shape.clone()));
        assert!(!field.sees(guard, fox), "{:?}", shape.shape_type());
    }
}

#[test]
fn the_ground_below_a_plane_blocks_and_its_surface_does_not() {
    for far in [0.0, 5000.0] {
        let mut field = Field::default();
        let place = |y, z| at(far, y, far + z);
        field.obstacle(ColliderBuilder::new(SharedShape::halfspace(Vec3::Y)));
        let (above, below) = (field.guard(place(0.0, 0.0), Sight::new()), field.guard(place(-3.0, 0.0), Sight::new()));
        let (standing, buried) = (field.fox(place(0.0, 10.0)), field.fox(place(-3.0, 10.0)));
        field.tick();
        assert_eq!((field.sensed(above), field.sensed(below)), (vec![standing], vec![]));
        assert_eq!(field.report(above, standing).exposure, 1.0);
        assert_eq!(field.report(above, buried).verdict, Verdict::Blocked);
    }
}

#[test]
fn an_eye_that_pokes_into_or_through_a_wall_looks_from_the_centre() {
    let sheet = SharedShape::triangle(at(-9.0, -9.0, 0.0), at(9.0, -9.0, 0.0), at(0.0, 9.0, 0.0));
    for wall in [SharedShape::cuboid(5.0, 5.0, 0.25), sheet] {
        let (mut field, guard, beyond) = Field::with_pair(Sight::new(), ahead(10.0));
        let this_side = field.fox(ahead(-10.0));
        field.obstacle(ColliderBuilder::new(wall).translation(ahead(2.0)));
        let (barrel, _) = field.physics.insert(RigidBodyBuilder::fixed(), ColliderBuilder::cuboid(0.1, 0.1, 2.0));
        field.edit(guard, |senses| senses.parts([barrel]).sight(Sight::new().mounted_on(barrel).eye(ahead(2.0))));
        for push in [-1.0, -0.25, -1e-4, 0.0, 1e-4, 0.25, 1.0, 4.0] {
            field.physics.bodies[barrel].set_translation(ahead(push), true);
            assert!(!field.sees(guard, beyond) && field.sees(guard, this_side), "pushed {push} m");
        }
        assert_eq!(field.sensors.eye(guard).unwrap().translation, Vec3::ZERO);
    }
}
