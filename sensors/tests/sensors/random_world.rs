//! Seeded worlds of every shape, in which everything keeps changing.

use std::time::Duration;

use rapier3d::math::IVector;
use rapier3d::parry::utils::Array2;

use crate::field::*;

/// A sheet of uneven triangles, twice `half` wide, about `centre`.
pub(crate) fn bumpy_mesh(dice: &mut Dice, cells: u32, half: f32, centre: Vec3) -> SharedShape {
    let (side, cell) = (cells + 1, 2.0 * half / cells as f32);
    let mut corner = |x: u32, z: u32| {
        let play = if x.is_multiple_of(cells) || z.is_multiple_of(cells) { Vec3::Y } else { Vec3::ONE };
        centre + at(x as f32 * cell - half, 0.0, z as f32 * cell - half) + dice.within(play * cell * 0.15)
    };
    let corners = (0..side * side).map(|n| corner(n % side, n / side)).collect();
    let firsts = (0..cells * cells).map(|n| n / cells * side + n % cells);
    SharedShape::trimesh(
        corners,
        firsts.flat_map(|a| [[a, a + side, a + 1], [a + 1, a + side, a + side + 1]]).collect(),
    )
    .unwrap()
}

/// One of each kind of shape that can block, of about that radius. Each lies across the Y axis.
pub(crate) fn shapes(dice: &mut Dice, size: f32) -> Vec<SharedShape> {
    let cloud: Vec<Vec3> = (0..40).map(|_| dice.within(Vec3::ONE).normalize() * size).collect();
    let heights = Array2::new(5, 6, (0..30).map(|_| dice.between(-0.5, 0.5)).collect());
    let voxels: Vec<IVector> = (0..64).map(|n| IVector::new(n % 4 - 2, n / 16 - 2, n / 4 % 4 - 2)).collect();
    let parts = vec![
        (Pose::IDENTITY, SharedShape::cuboid(size, size * 0.3, size * 0.5)),
        (Pose::new(Vec3::Y * size * 0.6, Vec3::X), SharedShape::ball(size * 0.4)),
        (Pose::new(Vec3::Z * size * 0.5, Vec3::Z), SharedShape::cylinder(size * 0.4, size * 0.2)),
    ];
    vec![
        SharedShape::ball(size),
        SharedShape::cuboid(size, size * 0.6, size * 0.8),
        SharedShape::capsule_y(size * 0.6, size * 0.4),
        SharedShape::cylinder(size, size * 0.6),
        SharedShape::cone(size, size * 0.7),
        SharedShape::convex_hull(&cloud).unwrap(),
        SharedShape::compound(parts),
        SharedShape::capsule(at(-0.4, -0.1, 0.0) * size, at(0.6, 0.3, 0.1) * size, size * 0.4),
        SharedShape::round_cuboid(size * 0.7, size * 0.5, size * 0.6, size * 0.2),
        SharedShape::round_cylinder(size * 0.7, size * 0.5, size * 0.2),
        SharedShape::round_convex_hull(&cloud, size * 0.1).unwrap(),
        SharedShape::triangle(at(-size, 0.0, -size), at(size, 0.0, -size), at(0.0, size * 0.5, size)),
        bumpy_mesh(dice, 7, size, Vec3::ZERO),
        SharedShape::heightfield(heights, at(2.0, 1.0, 2.0) * size),
        SharedShape::voxels(Vec3::splat(size / 2.0), &voxels),
    ]
}

pub(crate) struct RandomWorld {
    pub field: Field,
    dice: Dice,
    half: Vec3,
    small: Vec<SharedShape>,
    large: Vec<SharedShape>,
    has_intervals: bool,
}

impl RandomWorld {
    pub(crate) fn new(seed: u64, agents: usize, obstacles: usize, has_intervals: bool) -> Self {
        Self::of(seed, [agents, obstacles], has_intervals, usize::MAX)
    }

    /// Mostly of balls and upright capsules, for which the sensors have ways of their own.
    pub(crate) fn crowd(seed: u64, agents: usize, obstacles: usize, has_intervals: bool) -> Self {
        Self::of(seed, [agents, obstacles], has_intervals, 3)
    }

    /// Among nothing but meshes, of which observers remember what they do to rays: rough ground, and sheets at any angle.
    pub(crate) fn among_meshes(seed: u64, agents: usize) -> Self {
        let mut world = Self::of(seed, [agents, 0], false, 3);
        let (half, dice) = (world.half.x, &mut world.dice);
        let ground = bumpy_mesh(dice, 12, half, Vec3::ZERO);
        world.field.obstacle(ColliderBuilder::new(ground).translation(Vec3::Y * -2.0));
        let sheets = [(1, 200.0), (1, 4.0), (3, 3.0), (9, 4.0)];
        world.large = sheets.map(|(cells, half)| bumpy_mesh(dice, cells, half, Vec3::X)).to_vec();
        let huge = ColliderBuilder::new(world.large.remove(0));
        world.field.obstacle(huge.position(Pose::new(Vec3::X * half * 0.7, Vec3::Z * 1.4)));
        (0..agents / 2).for_each(|_| world.add_obstacle());
        world
    }

    fn of(seed: u64, [agents, obstacles]: [usize; 2], has_intervals: bool, kinds: usize) -> Self {
        let mut dice = Dice::new(seed);
        let half = (agents as f32).sqrt() * 3.0;
        let size = (half * 1.2 / (obstacles as f32).sqrt()).min(4.0) * if obstacles > agents { 0.5 } else { 1.0 };
        let (mut small, large) = (shapes(&mut dice, 0.7), shapes(&mut dice, size));
        small.truncate(kinds);
        let mut world = Self { field: Field::default(), dice, half: at(half, 4.0, half), small, large, has_intervals };
        world.field.obstacle(ColliderBuilder::new(SharedShape::halfspace(Vec3::Y)).translation(Vec3::Y * -3.5));
        (0..agents).for_each(|_| world.add_agent());
        (0..obstacles).for_each(|_| world.add_obstacle());
        world
    }

    fn pose(&mut self) -> Pose {
        Pose::from_parts(self.dice.within(self.half), self.dice.rotation())
    }

    fn add_agent(&mut self) {
        let (pose, dice) = (self.pose(), &mut self.dice);
        let sight = Sight::new()
            .range(dice.between(8.0, 25.0))
            .lose_range(dice.one_in(3).then_some(22.0))
            .fov_degrees(dice.between(40.0, 420.0).min(360.0))
            .vertical_fov_degrees(dice.one_in(3).then(|| dice.between(30.0, 180.0)))
            .near(dice.between(-5.0, 5.0).max(0.0))
            .line_of_sight(!dice.one_in(10))
            .eye(dice.within(Vec3::splat(0.5)) * f32::from(dice.one_in(2)))
            .interval(Duration::from_millis(250) * u32::from(self.has_intervals && dice.one_in(2)));
        let mut senses = Senses::new().sight(sight).hearing(Hearing::new()).blocks_sight(dice.one_in(3));
        if dice.one_in(2) {
            senses = senses.sight_points(Vec::from_iter((0..=dice.below(3)).map(|_| dice.within(Vec3::ONE))));
        }
        if dice.one_in(4) {
            let turret = RigidBodyBuilder::fixed().pose(pose * Pose::from_translation(Vec3::Y));
            senses = senses.parts([self.field.physics.insert(turret, ColliderBuilder::ball(0.6)).0]);
        }
        let shape = self.small[dice.below(self.small.len())].clone();
        self.field.agent(dice.below(3) as u8, pose, shape, senses);
    }

    fn add_obstacle(&mut self) {
        let (pose, dice) = (self.pose(), &mut self.dice);
        let collider = ColliderBuilder::new(self.large[dice.below(self.large.len())].clone()).sensor(dice.one_in(6));
        let collider = if dice.one_in(2) {
            self.field.physics.insert(RigidBodyBuilder::fixed().pose(pose), collider.translation(Vec3::X)).1
        } else {
            self.field.obstacle(collider.position(pose))
        };
        if dice.one_in(4) {
            self.field.sensors.set_obstacle(collider, Obstacle::new().blocks_sight(dice.one_in(2)));
        }
    }

    /// Moves everyone on a little, each along a straight line at a speed of its own. A few jump, or spin round.
    pub(crate) fn creep(&mut self) {
        for agent in self.field.roster.ids().to_vec() {
            let (jump, Self { field, dice, .. }) = (self.pose(), &mut *self);
            let step = Dice::new(agent.serial()).within(at(1.0, 0.4, 1.0)) * [0.0, 0.01, 0.04, 0.15][agent.slot() % 4];
            let body = field.body(agent);
            let rotation = if dice.one_in(30) { jump.rotation } else { *body.rotation() };
            let position = if dice.one_in(150) { jump.translation } else { body.translation() + step };
            body.set_position(Pose::from_parts(position, rotation), true);
        }
    }

    /// Has everyone walk and turn sharply, and changes a few in ways that rapier gives no word of. Nobody comes or goes.
    pub(crate) fn jostle(&mut self) {
        for agent in self.field.roster.ids().to_vec() {
            let (jump, Self { field, dice, .. }) = (self.pose(), &mut *self);
            let body = field.body(agent);
            let step = Pose::new(body.translation() + dice.within(Vec3::splat(0.3)), dice.within(Vec3::Y * 3.0));
            body.set_position(if dice.one_in(20) { jump } else { step }, true);
            let Some(&collider) = body.colliders().first() else { continue };
            let collider = &mut field.physics.colliders[collider];
            match dice.below(60) {
                0 => collider.set_sensor(!collider.is_sensor()),
                1 => collider.set_enabled(!collider.is_enabled()),
                2 => collider.set_translation_wrt_parent(dice.within(Vec3::ONE) * f32::from(dice.one_in(2))),
                3 => collider.shape_mut().as_ball_mut().into_iter().for_each(|it| it.radius = dice.between(0.2, 1.5)),
                4..10 => field.sensors.track(agent, field.sensed(agent).first().copied()),
                _ => {}
            }
        }
    }

    /// Moves, adds, removes and switches things. Returns the events that this gives at once.
    pub(crate) fn stir(&mut self, changes: usize) -> Vec<Event> {
        let mut events = Vec::new();
        for _ in 0..changes {
            let pose = self.pose();
            let Self { field, dice, .. } = self;
            let [agent, other] = [(); 2].map(|()| field.roster.ids()[dice.below(field.roster.ids().len())]);
            let (handle, _) =
                field.physics.colliders.iter().skip(1).nth(dice.below(field.physics.colliders.len() - 1)).unwrap();
            let collider = &mut field.physics.colliders[handle];
            match (dice.below(12), collider.parent()) {
                (0, _) => collider.set_enabled(dice.one_in(2)),
                (1, Some(body)) => field.physics.bodies[body].set_enabled(dice.one_in(2)),
                (2, _) => collider.set_shape(self.small[dice.below(self.small.len())].clone()),
                (3, _) => drop(field.physics.remove_collider(handle)),
                (4, _) => self.add_obstacle(),
                (5, _) => {
                    events.extend(field.despawn(agent));
                    self.add_agent();
                }
                (6, _) => field.sensors.track(agent, Some(other)),
                (7, _) => field.sensors.noise(Noise::new(agent)).unwrap(),
                (8, _) => field.body(agent).set_position(pose, true),
                (_, Some(body)) => {
                    let body = &mut field.physics.bodies[body];
                    body.set_translation(body.translation() + dice.within(Vec3::splat(2.0)), true);
                }
                (_, None) => collider.set_position(pose),
            }
        }
        events
    }
}
