//! Range, cone and sight points.

use hulldown_core::internal::NewEvent;
use hulldown_core::internal::RosterExt;
use hulldown_core::{Distances, FilterContext, TeamRules};

use crate::field::*;
use crate::random_world::shapes;

#[test]
fn tick_zero_senses_without_a_physics_step() {
    let (mut field, guard, fox) = Field::with_pair(Sight::new(), ahead(10.0));
    field.body(fox).set_body_type(rapier3d::prelude::RigidBodyType::KinematicVelocityBased, true);
    field.body(fox).set_linvel(Vec3::X, true);
    assert_eq!(field.tick(), [Event::seen(guard, fox, Some("sight".into()))]);
    let contact = field.sensors.lists().of(guard).get(fox).unwrap();
    assert_eq!((contact.distance, contact.exposure, contact.velocity), (9.5, 1.0, Vec3::X));
    assert_eq!((contact.position, contact.point), (ahead(10.0), ahead(10.0)));
    assert_eq!(field.tick(), []);
    assert_eq!(field.sensors.rays_cast(), 4);
}

#[test]
fn every_body_type_is_sensed_asleep_or_awake() {
    let mut field = Field::default();
    let guard = field.guard(Vec3::ZERO, Sight::new());
    let bodies = [
        RigidBodyBuilder::fixed(),
        RigidBodyBuilder::dynamic(),
        RigidBodyBuilder::dynamic().sleeping(true),
        RigidBodyBuilder::kinematic_position_based(),
        RigidBodyBuilder::kinematic_velocity_based(),
    ];
    let mut foxes = Vec::new();
    for (body, x) in bodies.into_iter().zip([-4.0, -2.0, 0.0, 2.0, 4.0]) {
        let (body, _) = field.physics.insert(body.translation(at(x, 0.0, -9.0)), ColliderBuilder::ball(0.5));
        foxes.push(field.agent_on(2, body, Senses::new()));
    }
    for _ in 0..3 {
        field.tick();
        assert_eq!(field.sensed(guard), foxes);
        field.physics.step();
    }
}

#[test]
fn range_is_to_the_surface_and_inclusive() {
    let mut field = Field::default();
    let guard = field.guard(Vec3::ZERO, Sight::new().range(30.0));
    let ship =
        field.agent(2, Pose::from_translation(ahead(130.0)), SharedShape::cuboid(5.0, 5.0, 100.0), Senses::new());
    assert!(field.sees(guard, ship));
    assert_eq!(field.sensors.distance(guard, ship), Some(30.0));
    field.put(ship, ahead(130.25));
    let report = field.report(guard, ship);
    assert_eq!((report.verdict, report.beyond_range), (Verdict::OutOfRange, 0.25));
    field.put(ship, ahead(50.0));
    assert_eq!(field.report(guard, ship).distance, 0.0, "inside it");
}

#[test]
fn a_wall_beyond_the_range_still_hides_the_points_of_a_long_agent() {
    let mut field = Field::default();
    let guard = field.guard(Vec3::ZERO, Sight::new().range(10.0));
    let train = SharedShape::cuboid(1.0, 1.0, 100.0);
    let train = field.agent(2, Pose::from_translation(ahead(105.0)), train, Senses::new().sight_points([Vec3::ZERO]));
    assert!(field.sees(guard, train));
    field.wall(80.0);
    assert!(!field.sees(guard, train));
}

#[test]
fn the_lose_range_applies_only_to_one_who_was_sensed() {
    let (mut field, guard, fox) = Field::with_pair(Sight::new().range(10.0).lose_range(15.0), Vec3::ZERO);
    for (distance, expected) in [(13.0, false), (10.0, true), (13.0, true), (15.5, true), (16.0, false), (13.0, false)]
    {
        field.put(fox, ahead(distance));
        assert_eq!(field.sees(guard, fox), expected, "at {distance}");
    }
    assert_eq!(field.sensors.explain_given(&field.roster, guard, fox, true).unwrap().verdict, Verdict::Sensed);
}

#[test]
fn the_cone_ends_at_half_its_angle_however_narrow_or_wide() {
    for fov in [0.0, 0.2, 30.0, 90.0, 180.0, 270.0, 359.0_f32] {
        let (mut field, guard, fox) = Field::with_pair(Sight::new().fov_degrees(fov), Vec3::ZERO);
        field.edit(fox, |senses| senses.sight_points([Vec3::ZERO]));
        for (angle, expected) in [(0.0, true), (fov / 2.0, true), (fov / 2.0 + 0.01, false), (180.0, false)] {
            for axis in [Vec3::X, Vec3::Y, at(0.6, -0.8, 0.0)] {
                field.put(fox, Rotation::from_axis_angle(axis, angle.to_radians()) * ahead(20.0));
                assert_eq!(field.sees(guard, fox), expected, "{angle}° off in a cone of {fov}°");
                let report = field.report(guard, fox);
                assert!((report.angle_degrees - angle).abs() < 1e-3);
                assert!((report.outside_cone_degrees - (angle - fov / 2.0).max(0.0)).abs() < 1e-3);
            }
        }
    }
}

#[test]
fn a_vertical_fov_limits_elevation_and_the_fov_bearing() {
    let (mut field, guard, fox) = Field::with_pair(Sight::new().fov_degrees(200.0).vertical_fov_degrees(40.0), Vec3::X);
    field.edit(fox, |senses| senses.sight_points([Vec3::ZERO]));
    for (bearing, elevation, expected) in [
        (99.0, 19.0, true),
        (-99.0, -19.0, true),
        (101.0, 0.0, false),
        (0.0, 21.0, false),
        (90.0_f32, -21.0_f32, false),
    ] {
        let turn = Rotation::from_rotation_y(bearing.to_radians()) * Rotation::from_rotation_x(elevation.to_radians());
        field.put(fox, turn * ahead(20.0));
        assert_eq!(field.sees(guard, fox), expected, "bearing {bearing}, elevation {elevation}");
        assert!((field.report(guard, fox).outside_cone_degrees - f32::from(!expected)).abs() < 1e-3);
    }
}

#[test]
fn within_near_the_cone_does_not_apply_but_walls_do() {
    let (mut field, guard, fox) = Field::with_pair(Sight::new().fov_degrees(60.0).near(3.0), ahead(-3.5));
    assert_eq!(field.report(guard, fox).verdict, Verdict::OutsideCone, "exactly at near is not nearer");
    field.put(fox, ahead(-3.0));
    assert!(field.sees(guard, fox));
    field.wall(-1.5);
    assert_eq!(field.report(guard, fox).verdict, Verdict::Blocked);
    field.edit(guard, |senses| senses.sight(Sight::new().line_of_sight(false)));
    assert!(field.sees(guard, fox));
    assert_eq!(field.sensors.rays_cast(), 0);
}

#[test]
fn moving_or_turning_the_whole_scene_changes_nothing() {
    let run = |scene: Pose| {
        let (mut field, mut dice) = (Field::default(), Dice::new(3));
        let kinds = shapes(&mut dice, 0.6);
        for number in 0..100 {
            let turn = Rotation::from_rotation_y(dice.between(0.0, 6.3));
            let pose = scene * Pose::from_parts(dice.within(at(25.0, 2.0, 25.0)), turn);
            if number % 5 == 0 {
                field.obstacle(ColliderBuilder::cuboid(3.0, 1.5, 1.0).position(pose));
            } else {
                let sight = Sight::new().range(20.0).fov_degrees(100.0).eye(at(0.0, 0.3, -0.2));
                field.agent(number % 2, pose, kinds[usize::from(number) % 7].clone(), Senses::new().sight(sight));
            }
        }
        field.tick().to_vec()
    };
    let plain = run(Pose::IDENTITY);
    assert!(plain.len() > 100);
    for (shift, yaw) in [(at(300.0, -50.0, -700.0), 0.0), (Vec3::ZERO, 3.0), (at(-1000.0, 0.0, 800.0), -1.1)] {
        assert_eq!(run(Pose::from_parts(shift, Rotation::from_rotation_y(yaw))), plain);
    }
}

#[test]
fn a_hull_down_agent_of_any_shape_is_seen_by_the_part_that_shows() {
    for shape in shapes(&mut Dice::new(1), 1.5) {
        let mut field = Field::default();
        let tank = field.agent(2, Pose::from_translation(ahead(20.0)), shape.clone(), Senses::new());
        field.read();
        let bounds = field.sensors.bounds(tank).unwrap();
        let crest = bounds.center().y + 0.4 * bounds.half_extents().y;
        let guard = field.guard(Vec3::Y * crest, Sight::new());
        field.obstacle(ColliderBuilder::cuboid(20.0, 5.0, 0.5).translation(at(0.0, crest - 5.0, -14.0)));
        assert!(field.sees(guard, tank), "{:?}", shape.shape_type());
        let contact = field.sensors.lists().of(guard).get(tank).unwrap();
        assert!(contact.exposure < 1.0 && contact.point.y > crest, "{contact:?}");
        assert!(field.sensors.obstacles().line_of_sight(Vec3::Y * crest, contact.point));
    }
}

#[test]
fn the_default_points_of_a_solid_lie_in_it_and_near_its_outline() {
    let mut dice = Dice::new(2);
    for shape in shapes(&mut dice, 1.5).into_iter().filter(|shape| shape.is_convex() && shape.as_triangle().is_none()) {
        for _ in 0..20 {
            let mut field = Field::default();
            let pose = Pose::from_parts(ahead(20.0), dice.rotation());
            let (guard, other) =
                (field.guard(Vec3::ZERO, Sight::new()), field.agent(2, pose, shape.clone(), Senses::new()));
            let points: Vec<Vec3> = field.report(guard, other).rays.iter().map(|ray| ray.point).collect();
            for (&point, outwards) in points[1..].iter().zip([Vec3::Y, -Vec3::X, Vec3::X]) {
                let outline = shape.as_support_map().unwrap().support_point(&pose, outwards);
                let share = (point - points[0]).dot(outwards) / (outline - points[0]).dot(outwards);
                assert!((0.6..0.95).contains(&share), "{:?}: {share} of the way out", shape.shape_type());
                assert!(shape.distance_to_point(&pose, point, true) < 1e-3, "{:?}", shape.shape_type());
            }
        }
    }
}

#[test]
fn own_sight_points_turn_with_the_body_and_may_lie_outside_it() {
    let (mut field, guard, fox) = Field::with_pair(Sight::new().fov_degrees(20.0), at(10.0, 0.0, -10.0));
    field.edit(fox, |senses| senses.sight_points([Vec3::ZERO, ahead(10.0)]));
    assert!(!field.sees(guard, fox));
    field.body(fox).set_rotation(Rotation::from_rotation_y(90_f32.to_radians()), true);
    assert_eq!(field.report(guard, fox).exposure, 0.5);
}

#[test]
fn the_eye_turns_with_its_mount_and_falls_back_to_the_body() {
    let (mut field, guard, fox) = Field::with_pair(Sight::new(), at(-10.0, 0.0, 0.0));
    let turret = field.physics.insert_body(RigidBodyBuilder::fixed().translation(Vec3::Y));
    field.edit(guard, |senses| senses.sight(Sight::new().fov_degrees(40.0).mounted_on(turret).eye(Vec3::Y)));
    assert!(!field.sees(guard, fox));
    field.physics.bodies[turret].set_rotation(Rotation::from_rotation_y(90_f32.to_radians()), true);
    assert!(field.sees(guard, fox));
    assert!(field.sensors.eye(guard).unwrap().translation.abs_diff_eq(Vec3::Y * 2.0, 1e-5));
    field.physics.remove_body(turret);
    assert!(!field.sees(guard, fox));
    assert_eq!(field.sensors.eye(guard), Some(Pose::from_translation(Vec3::Y)));
}

#[test]
fn two_agents_on_one_spot_sense_each_other() {
    let mut field = Field::default();
    let senses = Senses::new().sight(Sight::new().fov_degrees(10.0).range(0.0));
    let [a, b] = [1, 2].map(|team| field.ball(team, at(7.0, 1.0, 7.0), senses.clone()));
    for shape in shapes(&mut Dice::new(4), 0.5) {
        field.obstacle(ColliderBuilder::new(shape).translation(at(7.0, 1.0, 9.0)));
    }
    assert!(field.sees(a, b) && field.sees(b, a));
    assert_eq!(field.report(a, b).angle_degrees, 0.0);
}

#[test]
fn the_batch_obeys_every_kind_of_filter() {
    let (mut field, mut dice) = (Field::default(), Dice::new(5));
    field.roster.add_filter("odd", |pair: &FilterContext<'_>| pair.other().id().serial() % 2 == 1);
    let agents: Vec<AgentId> = (0..120).map(|_| field.guard(dice.within(Vec3::splat(8.0)), Sight::new())).collect();
    // With fifty teams there are more kinds of agent than the batch has bits for.
    for teams in [2, 50] {
        for &agent in &agents {
            let rules = TeamRules::new()
                .free_for_all(dice.one_in(4))
                .ignore_player(dice.one_in(4))
                .fight_only(dice.one_in(8).then(|| agents[dice.below(120)]));
            let filters = [Filter::default(), Filter::ANYONE, Filter::DYING | Filter::ALLY, Filter::BYSTANDER];
            let mut profile = Profile::new().rules(rules).filter(filters[dice.below(4)]).player(dice.one_in(5));
            profile.team = (!dice.one_in(6)).then(|| dice.below(teams) as u8);
            profile.life = if dice.one_in(5) { Life::Dying } else { Life::Living };
            profile.custom_filter = dice.one_in(8).then(|| "odd".into());
            field.roster.set_profile(agent, profile).unwrap();
            field.roster.set_exception(agent, dice.one_in(8).then(|| agents[dice.below(120)]));
        }
        field.tick();
        for &agent in &agents {
            let is_living = field.roster.get(agent).unwrap().is_living();
            let passing = agents.iter().copied().filter(|&other| is_living && field.roster.passes(agent, other));
            assert_eq!(field.sensed(agent), passing.collect::<Vec<_>>());
        }
    }
}

#[test]
fn the_verdict_is_the_first_that_applies() {
    let (mut field, guard, fox) = Field::with_pair(Sight::new().fov_degrees(90.0), ahead(-50.0));
    let barn = field.wall(5.0);
    field.sensors.set_obstacle(barn, Obstacle::new().name("barn"));
    field.edit_profile(fox, |profile| profile.team(1));
    assert_eq!(field.report(guard, fox).verdict, Verdict::Filtered);
    field.edit_profile(fox, |profile| profile.team(2));
    assert_eq!(field.report(guard, fox).verdict, Verdict::OutOfRange);
    assert_eq!(field.report(fox, guard).verdict, Verdict::Blind);
    field.put(fox, ahead(-10.0));
    assert_eq!(field.report(guard, fox).verdict, Verdict::OutsideCone);
    field.put(fox, ahead(10.0));
    field.wall(8.0);
    let report = field.report(guard, fox);
    assert_eq!((report.verdict, report.blocker), (Verdict::Blocked, Some(barn)));
    assert_eq!(report.blocker_name.as_deref(), Some("barn"));
    assert!(report.rays[0].hit.unwrap().point.abs_diff_eq(ahead(4.75), 1e-4));
    assert!((field.sensors.sight_distance(guard, ahead(3.0)).unwrap() - 4.75).abs() < 1e-4);
    assert_eq!(field.sensors.sight_distance(guard, Vec3::Z), Some(30.0));
    assert_eq!(field.sensors.sight_distance(guard, Vec3::ZERO), None);
}
