//! Drivers in real vehicles, with no brain above them.

use std::time::Duration;

use hulldown::rapier3d::parry::utils::Array2;
use hulldown::rapier3d::prelude::*;
use hulldown::{Clock, Random};

use super::{Driver, Goal, Progress, View};
use crate::navigation::Navigation;
use crate::physics::{self, Parts, Turret};
use crate::vehicle::Vehicle;
use hulldown::math::{flat, distance_xz};

struct Rig {
    vehicle: Vehicle,
    parts: Parts,
    driver: Driver,
    goal: Option<Vec3>,
    progress: Progress,
}

struct Course {
    physics: PhysicsWorld,
    navigation: Navigation,
    clock: Clock,
    rigs: Vec<Rig>,
    least_upright: f32,
    rate: f32,
}

fn block(size: [f32; 3], at: [f32; 3]) -> ColliderBuilder {
    ColliderBuilder::cuboid(size[0] / 2.0, size[1] / 2.0, size[2] / 2.0).translation(at.into())
}

fn floor() -> ColliderBuilder {
    block([100.0, 1.0, 100.0], [0.0, -0.5, 0.0])
}

impl Course {
    fn new(level: impl IntoIterator<Item = ColliderBuilder>) -> Self {
        let mut physics = PhysicsWorld::new();
        for collider in level {
            physics.insert_collider(collider, None);
        }
        Self {
            physics,
            navigation: Navigation::new(),
            clock: Clock::new(),
            rigs: Vec::new(),
            least_upright: 1.0,
            rate: 60.0,
        }
    }

    fn add(&mut self, vehicle: &Vehicle, at: [f32; 3], facing: Vec3, goal: Option<[f32; 3]>) -> &mut Self {
        let mut world = (&mut self.physics).into();
        let parts = Parts::insert(vehicle, physics::standing_pose(vehicle, at.into(), facing, &world), world.bodies);
        parts.add_colliders(vehicle, &mut world);
        self.navigation.add(vehicle, [at.into()]).unwrap();
        let (vehicle, goal) = (vehicle.clone(), goal.map(Vec3::from));
        self.rigs.push(Rig { vehicle, parts, driver: Driver::default(), goal, progress: Progress::Moving });
        self
    }

    fn position(&self, rig: usize) -> Vec3 {
        self.physics.bodies[self.rigs[rig].parts.hull].translation()
    }

    fn step(&mut self) {
        let dt = 1.0 / self.rate;
        self.clock.advance(Duration::from_secs_f32(dt));
        self.navigation.update(&self.physics.bodies, &self.physics.colliders);
        let hulls: Vec<_> = self.rigs.iter().map(|rig| (rig.parts.hull, rig.vehicle.radius())).collect();
        for rig in &mut self.rigs {
            let others = hulls.iter().filter(|(hull, _)| *hull != rig.parts.hull).map(|&(hull, radius)| {
                let body = &self.physics.bodies[hull];
                hulldown_nav::Mover::new(body.translation(), body.linvel(), radius)
            });
            let body = &self.physics.bodies[rig.parts.hull];
            self.least_upright = self.least_upright.min((body.rotation() * Vec3::Y).y);
            let others: Vec<_> = others.collect();
            let view = View {
                vehicle: &rig.vehicle,
                mesh: self.navigation.mesh(&rig.vehicle).map(|mesh| mesh.tiles()),
                costs: &Default::default(),
                obstacle: &|_| None,
                obstacles_hash: 0,
                slice: u32::MAX,
                clock: &self.clock,
                position: body.translation(),
                forward: flat(body.rotation() * Vec3::NEG_Z).normalize(),
                velocity: body.linvel(),
                is_clear: &|from, to| {
                    self.physics.cast_ray(&Ray::new(from, to - from), 1.0, true, QueryFilter::only_fixed()).is_none()
                },
                neighbours: &|_| others.clone(),
            };
            let controls = rig.goal.map(|goal| {
                let (controls, progress) = rig.driver.drive(&view, Goal::new(goal));
                rig.progress = progress;
                controls
            });
            let is_vehicle = |body| hulls.iter().any(|(hull, _)| *hull == body);
            physics::drive(&rig.vehicle, rig.parts.hull, controls, &mut (&mut self.physics).into(), &is_vehicle, dt);
            Turret::default().carry(&rig.vehicle, &rig.parts, &mut self.physics.bodies, dt);
        }
        self.physics.integration_parameters.dt = dt;
        self.physics.step();
    }

    /// Drives until no drive goes on, and gives how the first one stands.
    fn run(&mut self, seconds: f32) -> Progress {
        for _ in 0..(seconds * self.rate) as u32 {
            self.step();
            if self.rigs.iter().all(|rig| rig.goal.is_none() || rig.progress != Progress::Moving) {
                break;
            }
        }
        assert!(self.least_upright > 0.4, "a vehicle leaned to {}°", self.least_upright.acos().to_degrees());
        self.rigs[0].progress
    }
}

#[test]
fn a_goal_inside_the_turning_circle_is_reached_and_not_orbited() {
    for vehicle in [Vehicle::tank(), Vehicle::car(), Vehicle::car().turn_radius(12.0)] {
        let mut course = Course::new([floor()]);
        course.add(&vehicle, [0.0, 1.0, 0.0], Vec3::NEG_Z, None);
        for (distance, degrees) in
            [3.0, 5.0, 9.0].into_iter().flat_map(|d| [-135.0, 90.0, 45.0, -80.0, 180.0_f32].map(|a| (d, a)))
        {
            let body = &mut course.physics.bodies[course.rigs[0].parts.hull];
            body.set_position(Pose::from_translation(Vec3::Y * vehicle.ride_height()), true);
            body.set_linvel(Vec3::NEG_Z * 6.0, true);
            course.rigs[0].goal = Some(hulldown::math::turned(Vec3::NEG_Z, degrees.to_radians()) * distance);
            assert_eq!(
                course.run(10.0),
                Progress::Arrived,
                "{:?} {}, {distance} m at {degrees}°",
                vehicle.drive,
                vehicle.turn_radius
            );
        }
    }
}

#[test]
fn a_tank_climbs_and_descends_a_slope_of_45_degrees() {
    let ramp = block([20.0, 20.0, 100.0], [14.142, 0.0, 0.0]).rotation(Vec3::Z * 45_f32.to_radians());
    let mut course = Course::new([floor(), ramp, block([30.0, 14.14, 100.0], [29.142, 7.07, 0.0])]);
    assert_eq!(
        course.add(&Vehicle::tank(), [-15.0, 1.0, 0.0], Vec3::X, Some([28.0, 14.0, 10.0])).run(20.0),
        Progress::Arrived
    );
    assert!(course.position(0).y > 14.5);
    course.rigs[0].goal = Some(Vec3::new(-15.0, 0.0, -20.0));
    assert_eq!(course.run(20.0), Progress::Arrived);
}

#[test]
fn a_tank_climbs_a_step_of_ninety_centimetres_from_any_side_but_not_a_wall() {
    for (height, z, end) in [
        (0.9, 0.0, Progress::Arrived),
        (0.9, 25.0, Progress::Arrived),
        (0.9, 45.0, Progress::Arrived),
        (1.3, 0.0, Progress::GaveUp),
    ] {
        let mut course = Course::new([floor(), block([50.0, height, 100.0], [25.0, height / 2.0, 0.0])]);
        assert_eq!(
            course.add(&Vehicle::tank(), [-4.0, 1.0, -z / 3.0], Vec3::X, Some([12.0, height, z])).run(15.0),
            end,
            "{height} m, towards {z}"
        );
        assert_eq!(course.position(0).x > 5.0, end == Progress::Arrived);
    }
}

#[test]
fn vehicles_that_cross_or_meet_head_on_keep_clear_and_arrive() {
    for vehicle in [Vehicle::tank(), Vehicle::car()] {
        let mut course = Course::new([floor()]);
        for way in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z] {
            course.add(&vehicle, (way * -30.0).with_y(1.0).into(), way, Some((way * 30.0).into()));
        }
        let mut closest = f32::MAX;
        for _ in 0..60 * 16 {
            course.step();
            closest = (1..4).map(|other| distance_xz(course.position(0), course.position(other))).fold(closest, f32::min);
        }
        assert!(course.rigs.iter().all(|rig| rig.progress == Progress::Arrived), "{:?}", vehicle.drive);
        assert!(closest > vehicle.width * 1.15, "{:?} came within {closest} m", vehicle.drive);
    }
}

#[test]
fn a_wreck_in_a_gateway_is_shoved_aside() {
    let walls = [-1.0, 1.0].map(|side| block([6.0, 4.0, 47.0], [0.0, 2.0, side * 26.5]));
    let mut course = Course::new(walls.into_iter().chain([floor()]));
    course.add(&Vehicle::tank(), [-20.0, 1.0, 0.0], Vec3::X, Some([25.0, 0.0, 0.0])).add(
        &Vehicle::tank(),
        [0.0, 1.0, 0.0],
        Vec3::X,
        None,
    );
    assert_eq!(course.run(30.0), Progress::Arrived);
}

#[test]
fn a_vehicle_nosed_into_a_corner_gets_out() {
    for vehicle in [Vehicle::tank(), Vehicle::car()] {
        let mut course =
            Course::new([floor(), block([1.0, 4.0, 20.0], [3.0, 2.0, 0.0]), block([12.0, 4.0, 1.0], [-3.0, 2.0, 2.0])]);
        assert_eq!(
            course.add(&vehicle, [0.0, 1.0, 0.0], Vec3::X, Some([15.0, 0.0, 5.0])).run(25.0),
            Progress::Arrived,
            "{:?}",
            vehicle.drive
        );
    }
}

#[test]
fn a_tank_backs_away_from_what_its_navmesh_does_not_show() {
    let mut course = Course::new([floor()]);
    course.physics.insert(RigidBodyBuilder::kinematic_position_based(), block([1.0, 4.0, 2.0], [0.0, 2.0, 0.0]));
    assert_eq!(
        course.add(&Vehicle::tank(), [-15.0, 1.0, 0.0], Vec3::X, Some([15.0, 0.0, 0.0])).run(25.0),
        Progress::Arrived
    );
}

#[test]
fn an_unreachable_goal_is_given_up_and_left_alone_for_longer_each_time() {
    let mut course = Course::new([floor(), block([20.0, 5.0, 20.0], [20.0, 2.5, 0.0])]);
    assert_eq!(
        course.add(&Vehicle::tank(), [-10.0, 1.0, 0.0], Vec3::X, Some([20.0, 5.0, 0.0])).run(10.0),
        Progress::GaveUp
    );
    let mut tries = vec![course.clock.time().as_secs_f32()];
    while tries.len() < 3 {
        let refused = course.rigs[0].driver.refuses(Vec3::new(21.0, 5.0, 1.0), &{
            let mut next = course.clock;
            next.advance(course.clock.dt());
            next
        });
        course.step();
        tries.extend((!refused).then(|| course.clock.time().as_secs_f32()));
    }
    assert!((tries[1] - tries[0] - 10.0).abs() < 0.1 && (tries[2] - tries[1] - 20.0).abs() < 0.1, "{tries:?}");
}

#[test]
fn a_goal_beyond_the_edge_of_the_world_does_not_lead_over_it() {
    for vehicle in [Vehicle::tank(), Vehicle::car()] {
        let mut course = Course::new([floor()]);
        assert_eq!(course.add(&vehicle, [0.0, 1.0, 0.0], Vec3::X, Some([80.0, 0.0, 0.0])).run(15.0), Progress::GaveUp);
        (0..120).for_each(|_| course.step());
        assert!((40.0..49.0).contains(&course.position(0).x), "{}", course.position(0));
    }
}

#[test]
fn vehicles_reach_random_goals_among_hills_and_houses_at_any_tick_rate() {
    let mut failures = Vec::new();
    for seed in 0..12 {
        let mut random = Random::new(seed, 0);
        let phase = random.between(0.0, 6.0);
        let heights = Array2::from_fn(41, 41, |z, x| 3.5 * (x as f32 * 0.4 + phase).sin() * (z as f32 * 0.33).cos());
        let mut level = vec![ColliderBuilder::heightfield(heights, Vec3::new(120.0, 1.0, 120.0))];
        for _ in 0..25 {
            let [x, z, width, depth, yaw] = [(-55.0, 55.0), (-55.0, 55.0), (1.0, 14.0), (1.0, 14.0), (0.0, 3.0)]
                .map(|(low, high)| random.between(low, high));
            level.push(block([width, 16.0, depth], [x, 2.0, z]).rotation(Vec3::Y * yaw));
        }
        let mut course = Course::new(level);
        course.rate = [60.0, 30.0, 15.0][seed as usize % 3];
        let vehicle = if seed % 2 == 0 { Vehicle::tank() } else { Vehicle::car() };
        let mut survey = Navigation::new();
        survey.add(&vehicle, [Vec3::ZERO]).unwrap();
        survey.update(&course.physics.bodies, &course.physics.colliders);
        let mesh = survey.mesh(&vehicle).unwrap();
        let start = mesh.path(Vec3::new(-57.0, 0.0, 0.0), Vec3::ZERO).unwrap().points.pop().unwrap();
        course.navigation = survey.clone();
        course.add(&vehicle, (start + Vec3::Y).into(), Vec3::X, None);
        for _ in 0..4 {
            let candidate = Vec3::new(random.between(-58.0, 58.0), 0.0, random.between(-58.0, 58.0));
            let path = mesh.path(course.position(0), candidate).unwrap();
            course.rigs[0].goal = path.points.last().copied();
            let end = course.run(12.0 + path.length() / 3.5);
            if end != Progress::Arrived {
                failures.push(format!("seed {seed}: {end:?} at {} at {:?}", course.position(0), course.clock.time()));
            }
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}
