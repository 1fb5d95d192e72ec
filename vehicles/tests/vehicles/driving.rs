//! Drivers in real vehicles, under a brain that does nothing but drive to a goal.

use std::time::Duration;

use hulldown::Random;
use hulldown::bodies::{BodyKind, Errand, with_mind};
use hulldown::composed::{ComposedBrain, ComposedMemory, Vocabulary};
use hulldown::math::distance_xz;
use hulldown::prelude::*;
use hulldown::rapier3d::parry::utils::Array2;
use hulldown::rapier3d::prelude::*;
use hulldown::utility::Status;
use serde::{Deserialize, Serialize};

use crate::arena::{Arena, block};
use crate::navigation::{mesh_of, route};

/// The memory of that brain.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Driver {
    goal: Option<Vec3>,
    progress: Option<Status>,
    /// Whether it was leaving the places round its goal alone, as it began its last tick.
    was_refusing: bool,
}

fn driver() -> ComposedBrain<Driver> {
    let mut words = Vocabulary::<Driver>::new();
    words.add_action("drive_to_goal", |it| {
        let Some(goal) = it.memory.goal else { return Status::Running };
        let outcome = with_mind(it, |vehicle: &Vehicle, mind, memory| {
            let was_refusing = mind.shared.journey.refuses(goal + Vec3::new(1.0, 0.0, 1.0), &mind.context.clock());
            let mut progress = None;
            vehicle.with_skills(mind, memory, &mut |skills| progress = Some(skills.go(goal, Errand::Run)));
            (progress, was_refusing)
        });
        (it.memory.progress, it.memory.was_refusing) = outcome.unwrap();
        Status::Running
    });
    ComposedBrain::machine([words.state("drive", &["drive_to_goal"]).unwrap()], []).unwrap()
}

pub(crate) struct Course {
    pub(crate) arena: Arena,
    pub(crate) vehicles: Vec<AgentId>,
    least_upright: f32,
    rate: f32,
}

fn floor() -> ColliderBuilder {
    block([100.0, 1.0, 100.0], [0.0, -0.5, 0.0])
}

impl Course {
    pub(crate) fn new(level: impl IntoIterator<Item = ColliderBuilder>) -> Self {
        let mut arena = Arena::new(level);
        arena.world.ai_mut().add_brain("driver", driver());
        Self { arena, vehicles: Vec::new(), least_upright: 1.0, rate: 60.0 }
    }

    pub(crate) fn add(&mut self, vehicle: &Vehicle, at: [f32; 3], facing: Vec3, goal: Option<[f32; 3]>) -> &mut Self {
        let Arena { physics, world, .. } = &mut self.arena;
        let pose = Pose::new(at.into(), Vec3::Y * (-facing.x).atan2(-facing.z));
        self.vehicles.push(world.spawn(physics, pose, vehicle.clone(), Agent::new().team(1).brain("driver")).unwrap());
        self.send(self.vehicles.len() - 1, goal.map(Vec3::from));
        self
    }

    fn send(&mut self, index: usize, goal: Option<Vec3>) {
        let memory = self.arena.world.ai_mut().memory_mut::<ComposedMemory<Driver>>(self.vehicles[index]);
        memory.unwrap().words.goal = goal;
    }

    fn driver(&self, index: usize) -> &Driver {
        &self.arena.ai().memory::<ComposedMemory<Driver>>(self.vehicles[index]).unwrap().words
    }

    pub(crate) fn progress(&self, index: usize) -> Status {
        self.driver(index).progress.unwrap_or(Status::Running)
    }

    pub(crate) fn position(&self, index: usize) -> Vec3 {
        self.arena.position(self.vehicles[index])
    }

    fn seconds(&self) -> f32 {
        self.arena.ai().clock().time().as_secs_f32()
    }

    pub(crate) fn step(&mut self) {
        self.arena.step_by(Duration::from_secs_f32(1.0 / self.rate));
        for &vehicle in &self.vehicles {
            self.least_upright = self.least_upright.min((self.arena.hull(vehicle).rotation() * Vec3::Y).y);
        }
    }

    /// Drives until no drive goes on, and gives how the first one stands.
    fn run(&mut self, seconds: f32) -> Status {
        for _ in 0..(seconds * self.rate) as u32 {
            self.step();
            if (0..self.vehicles.len()).all(|it| self.driver(it).goal.is_none() || self.progress(it) != Status::Running)
            {
                break;
            }
        }
        assert!(self.least_upright > 0.4, "a vehicle leaned to {}°", self.least_upright.acos().to_degrees());
        self.progress(0)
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
            let body = course.arena.hull(course.vehicles[0]);
            body.set_position(Pose::from_translation(Vec3::Y * vehicle.ride_height()), true);
            body.set_linvel(Vec3::NEG_Z * 6.0, true);
            course.send(0, Some(hulldown::math::turned(Vec3::NEG_Z, degrees.to_radians()) * distance));
            assert_eq!(
                course.run(10.0),
                Status::Success,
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
        Status::Success
    );
    assert!(course.position(0).y > 14.5);
    course.send(0, Some(Vec3::new(-15.0, 0.0, -20.0)));
    assert_eq!(course.run(20.0), Status::Success);
}

#[test]
fn a_tank_climbs_a_step_of_ninety_centimetres_from_any_side_but_not_a_wall() {
    for (height, z, end) in [
        (0.9, 0.0, Status::Success),
        (0.9, 25.0, Status::Success),
        (0.9, 45.0, Status::Success),
        (1.3, 0.0, Status::Failure),
    ] {
        let mut course = Course::new([floor(), block([50.0, height, 100.0], [25.0, height / 2.0, 0.0])]);
        assert_eq!(
            course.add(&Vehicle::tank(), [-4.0, 1.0, -z / 3.0], Vec3::X, Some([12.0, height, z])).run(15.0),
            end,
            "{height} m, towards {z}"
        );
        assert_eq!(course.position(0).x > 5.0, end == Status::Success);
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
            closest =
                (1..4).map(|other| distance_xz(course.position(0), course.position(other))).fold(closest, f32::min);
        }
        assert!((0..4).all(|index| course.progress(index) == Status::Success), "{:?}", vehicle.drive);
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
    course.arena.world.set_life(course.vehicles[1], Life::Dead).unwrap();
    assert_eq!(course.run(30.0), Status::Success);
}

#[test]
fn a_vehicle_nosed_into_a_corner_gets_out() {
    for vehicle in [Vehicle::tank(), Vehicle::car()] {
        let mut course =
            Course::new([floor(), block([1.0, 4.0, 20.0], [3.0, 2.0, 0.0]), block([12.0, 4.0, 1.0], [-3.0, 2.0, 2.0])]);
        assert_eq!(
            course.add(&vehicle, [0.0, 1.0, 0.0], Vec3::X, Some([15.0, 0.0, 5.0])).run(25.0),
            Status::Success,
            "{:?}",
            vehicle.drive
        );
    }
}

#[test]
fn a_tank_backs_away_from_what_its_navmesh_does_not_show() {
    let mut course = Course::new([floor()]);
    course.arena.physics.insert(RigidBodyBuilder::kinematic_position_based(), block([1.0, 4.0, 2.0], [0.0, 2.0, 0.0]));
    assert_eq!(
        course.add(&Vehicle::tank(), [-15.0, 1.0, 0.0], Vec3::X, Some([15.0, 0.0, 0.0])).run(25.0),
        Status::Success
    );
}

#[test]
fn an_unreachable_goal_is_given_up_and_left_alone_for_longer_each_time() {
    let mut course = Course::new([floor(), block([20.0, 5.0, 20.0], [20.0, 2.5, 0.0])]);
    assert_eq!(
        course.add(&Vehicle::tank(), [-10.0, 1.0, 0.0], Vec3::X, Some([20.0, 5.0, 0.0])).run(10.0),
        Status::Failure
    );
    let mut tries = vec![course.seconds()];
    while tries.len() < 3 {
        course.step();
        tries.extend((!course.driver(0).was_refusing).then(|| course.seconds()));
    }
    assert!((tries[1] - tries[0] - 10.0).abs() < 0.1 && (tries[2] - tries[1] - 20.0).abs() < 0.1, "{tries:?}");
}

#[test]
fn a_goal_beyond_the_edge_of_the_world_does_not_lead_over_it() {
    for vehicle in [Vehicle::tank(), Vehicle::car()] {
        let mut course = Course::new([floor()]);
        assert_eq!(course.add(&vehicle, [0.0, 1.0, 0.0], Vec3::X, Some([80.0, 0.0, 0.0])).run(15.0), Status::Failure);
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
        let mut course = Course::new(level.clone());
        course.rate = [60.0, 30.0, 15.0][seed as usize % 3];
        let vehicle = if seed % 2 == 0 { Vehicle::tank() } else { Vehicle::car() };
        let mut survey = Course::new(level);
        survey.add(&vehicle, [0.0; 3], Vec3::X, None).step();
        let mesh = mesh_of(&survey.arena.world, &vehicle);
        let start = route(mesh, Vec3::new(-57.0, 0.0, 0.0), Vec3::ZERO).unwrap().points.pop().unwrap();
        course.arena.world.navigation_mut().include([Vec3::ZERO]).unwrap();
        course.add(&vehicle, (start + Vec3::Y).into(), Vec3::X, None);
        for _ in 0..4 {
            let candidate = Vec3::new(random.between(-58.0, 58.0), 0.0, random.between(-58.0, 58.0));
            let path = route(mesh, course.position(0), candidate).unwrap();
            course.send(0, path.points.last().copied());
            let end = course.run(12.0 + path.length() / 3.5);
            if end != Status::Success {
                failures.push(format!("seed {seed}: {end:?} at {} at {} s", course.position(0), course.seconds()));
            }
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}
