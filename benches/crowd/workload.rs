//! Two teams of walkers with 40 m, 120° sight, at a density that does not depend on their number.

use std::f32::consts::{FRAC_PI_2, TAU};

use hulldown_core::Random;
use rapier3d::parry::utils::Array2;
use rapier3d::prelude::*;

use crate::levels;

/// The collision group of obstacles. Team `n` has the group after it by `n`.
pub(crate) const OBSTACLES: Group = Group::GROUP_1;
const BLOCK: f32 = 20.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Level {
    /// Turned boxes on a 20 m grid.
    City,
    /// The same, with every tenth box adrift.
    RestlessCity,
    Hills,
    Dungeon,
    /// One heightfield with 2 m cells.
    Terrain,
    /// 25 m square, with four pillars.
    Room,
}

/// What the walkers are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Build {
    Ball,
    Capsule,
    /// A box that hides what is behind it.
    Tank,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Walker {
    pub body: RigidBodyHandle,
    pub team: u8,
    pub range: f32,
    pub fov_degrees: f32,
}

pub(crate) struct Workload {
    pub physics: PhysicsWorld,
    /// A walker's collider has its place in this list as its user data.
    pub walkers: Vec<Walker>,
    pub build: Build,
    pub random: Random,
}

pub(crate) fn team_group(team: u8) -> Group {
    Group::from_bits_retain(OBSTACLES.bits() << team)
}

impl Workload {
    /// `team_of` gives each walker's team, 1 or 2, by its number.
    pub(crate) fn new(level: Level, count: usize, build: Build, team_of: impl Fn(usize) -> u8) -> Self {
        let mut workload = Self { physics: PhysicsWorld::new(), walkers: Vec::new(), build, random: Random::new(0, 0) };
        let places = match level {
            Level::City | Level::RestlessCity => workload.city(count, level == Level::RestlessCity),
            Level::Hills => workload.tiles(&levels::hills(), count, 100),
            Level::Dungeon => workload.tiles(&levels::dungeon(), count, 50),
            Level::Terrain => workload.terrain(count),
            Level::Room => workload.room(count),
        };
        for (number, place) in places.into_iter().enumerate() {
            let team = team_of(number);
            let body = workload.add_body(number, team, place);
            workload.walkers.push(Walker { body, team, range: 40.0, fov_degrees: 120.0 });
        }
        workload
    }

    /// One who walks at 2 m/s, through anything.
    pub(crate) fn add_body(&mut self, number: usize, team: u8, place: Vec3) -> RigidBodyHandle {
        let heading = Rotation::from_rotation_y(self.random.between(0.0, TAU));
        let body = RigidBodyBuilder::kinematic_velocity_based().pose(Pose::from_parts(place, heading));
        let (collider, groups) = match self.build {
            Build::Ball => (ColliderBuilder::ball(0.5), team_group(team)),
            Build::Capsule => (ColliderBuilder::capsule_y(0.5, 0.4), team_group(team)),
            Build::Tank => (ColliderBuilder::cuboid(0.7, 0.6, 1.2), team_group(team) | OBSTACLES),
        };
        let collider = collider.collision_groups(only_in(groups)).user_data(number as u128);
        self.physics.insert(body.linvel(heading * Vec3::NEG_Z * 2.0), collider).0
    }

    fn add_obstacle(&mut self, collider: ColliderBuilder, body: Option<RigidBodyHandle>) {
        self.physics.insert_collider(collider.collision_groups(only_in(OBSTACLES)).user_data(u128::MAX), body);
    }

    fn add_box(&mut self, size: Vec3, pose: Pose, body: Option<RigidBodyHandle>) {
        self.add_obstacle(ColliderBuilder::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0).position(pose), body);
    }

    fn city(&mut self, count: usize, is_restless: bool) -> Vec<Vec3> {
        let blocks = (((count * 100) as f32).sqrt() / BLOCK).round().max(2.0) as usize;
        let side = blocks as f32 * BLOCK;
        let corner = Vec3::new(-side / 2.0, 0.0, -side / 2.0);
        self.add_box(Vec3::new(side + 100.0, 1.0, side + 100.0), Pose::translation(0.0, -0.5, 0.0), None);
        for block in 0..blocks * blocks {
            let size =
                Vec3::from([(5.0, 11.0), (3.0, 12.0), (5.0, 11.0)].map(|(low, high)| self.random.between(low, high)));
            let (x, z) = (((block / blocks) as f32 + 0.5) * BLOCK, ((block % blocks) as f32 + 0.5) * BLOCK);
            let pose = Pose::new(corner + Vec3::new(x, size.y / 2.0, z), Vec3::Y * self.random.between(0.0, FRAC_PI_2));
            if is_restless && block % 10 == 0 {
                let drift = Vec3::new(self.random.between(-8.0, 8.0), 0.0, self.random.between(-8.0, 8.0));
                let body = RigidBodyBuilder::kinematic_velocity_based().pose(pose).linvel(drift).angvel(Vec3::Y);
                let body = self.physics.insert_body(body);
                self.add_box(size, Pose::IDENTITY, Some(body));
            } else {
                self.add_box(size, pose, None);
            }
        }
        let place = |_| {
            let along = self.random.between(0.0, side);
            let street = self.random.index(blocks).unwrap_or_default() as f32 * BLOCK + self.random.between(-2.0, 2.0);
            let (x, z) = if self.random.fraction() < 0.5 { (along, street) } else { (street, along) };
            corner + Vec3::new(x, 1.0, z)
        };
        (0..count).map(place).collect()
    }

    /// Copies of one mesh side by side, with the walkers 1.5 m above its floors.
    fn tiles(&mut self, shape: &SharedShape, count: usize, walkers_a_tile: usize) -> Vec<Vec3> {
        let (mesh, bounds) = (shape.as_trimesh().expect("a level is a mesh"), shape.compute_local_aabb());
        let side = ((count / walkers_a_tile) as f32).sqrt().round().max(1.0) as usize;
        let cell = |tile: usize| Vec3::new((tile / side) as f32, 0.0, (tile % side) as f32) - side as f32 / 2.0;
        let shifts: Vec<Vec3> =
            (0..side * side).map(|tile| (cell(tile) * bounds.extents() - bounds.mins).with_y(0.0)).collect();
        for &shift in &shifts {
            self.add_obstacle(ColliderBuilder::new(shape.clone()).translation(shift), None);
        }
        let mut floor = 0.0;
        let floor_so_far = mesh.triangles().map(|triangle| {
            let normal = triangle.scaled_normal();
            floor += if normal.y > 0.7 * normal.length() { normal.y } else { 0.0 };
            floor
        });
        let floor_so_far: Vec<f32> = floor_so_far.collect();
        let place = |_| {
            let share = self.random.between(0.0, floor);
            let Triangle { a, b, c } = mesh.triangle(floor_so_far.partition_point(|&so_far| so_far < share) as u32);
            let (s, t) = (self.random.fraction(), self.random.fraction());
            let shift = shifts[self.random.index(shifts.len()).unwrap_or_default()];
            a * s.min(t) + b * (s - t).abs() + c * (1.0 - s.max(t)) + shift + Vec3::Y * 1.5
        };
        (0..count).map(place).collect()
    }

    fn terrain(&mut self, count: usize) -> Vec<Vec3> {
        let cells = ((count * 100) as f32).sqrt() as usize / 2;
        let (side, rows) = (2.0 * cells as f32, cells + 1);
        let at = |row: usize| 2.0 * row as f32 - side / 2.0;
        let heights = (0..rows * rows).map(|corner| levels::height(at(corner / rows), at(corner % rows))).collect();
        let field = ColliderBuilder::heightfield(Array2::new(rows, rows, heights), Vec3::new(side, 1.0, side));
        self.add_obstacle(field, None);
        let place = |_| {
            let [x, z] = [(); 2].map(|()| self.random.between(-0.49, 0.49) * side);
            Vec3::new(x, levels::height(x, z) + 1.5, z)
        };
        (0..count).map(place).collect()
    }

    fn room(&mut self, count: usize) -> Vec<Vec3> {
        self.add_box(Vec3::new(40.0, 1.0, 40.0), Pose::translation(0.0, -0.5, 0.0), None);
        for side in 0..4 {
            let turn = Pose::rotation(Vec3::Y * FRAC_PI_2 * side as f32);
            self.add_box(Vec3::new(26.0, 4.0, 1.0), turn * Pose::translation(0.0, 2.0, 13.0), None);
            self.add_box(Vec3::new(1.0, 4.0, 1.0), turn * Pose::translation(5.0, 2.0, 5.0), None);
        }
        (0..count).map(|_| Vec3::new(self.random.between(-11.0, 11.0), 1.0, self.random.between(-11.0, 11.0))).collect()
    }
}

/// A member of groups that queries can ask for.
fn only_in(group: Group) -> InteractionGroups {
    InteractionGroups::all().with_memberships(group)
}
