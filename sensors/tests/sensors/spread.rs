//! Sound through walls, and round them.

use rapier3d::math::Vec2;
use rapier3d::prelude::Ray;

use crate::field::*;

fn floor() -> Field {
    let mut field = Field::default();
    field.obstacle(ColliderBuilder::cuboid(200.0, 0.5, 200.0).translation(Vec3::Y * -0.5));
    field
}

/// The report on a noise, which must agree with what the listener then notices.
fn listen(field: &mut Field, hearing: Hearing, ear: Vec3, position: Vec3) -> SoundReport {
    let guard = field.ball(1, ear, Senses::new().hearing(hearing));
    field.sensors.noise(Noise::at(position)).unwrap();
    field.tick();
    let report = field.sensors.explain_sound(&field.roster, guard, &Noise::at(position)).unwrap();
    assert_eq!(field.sensors.noticed().first().and_then(|noticed| noticed.strength), report.strength);
    field.despawn(guard);
    report
}

/// Nothing gets through a wall to it.
fn keen() -> Hearing {
    Hearing::new().range(40.0).muffle(0.0).spread(true)
}

fn as_mesh(half: Vec3) -> SharedShape {
    let (vertices, indices) = rapier3d::prelude::Cuboid::new(half).to_trimesh();
    SharedShape::trimesh(vertices, indices).unwrap()
}

#[test]
fn an_opening_of_seventy_centimetres_lets_sound_round_at_any_angle_and_a_crack_does_not() {
    let mut dice = Dice::new(1);
    for case in 0..40 {
        let pose = Pose::new(dice.within(at(5.0, 0.0, 5.0)), Vec3::Y * dice.between(0.0, 7.0));
        let half = at(dice.between(0.02, 0.6), 2.0, 25.0);
        let wall = if case % 2 == 0 { as_mesh(half) } else { SharedShape::cuboid(half.x, half.y, half.z) };
        for (width, is_heard) in [(0.7, true), (0.25, false)] {
            let mut field = floor();
            for side in [-1.0, 1.0] {
                let offset = Pose::from_translation(at(0.0, 2.0, side * (half.z + width / 2.0)));
                field.obstacle(ColliderBuilder::new(wall.clone()).position(pose * offset));
            }
            let report = listen(&mut field, keen().range(14.0), pose * at(-4.0, 1.6, 3.0), pose * at(4.0, 0.0, 3.0));
            assert_eq!(report.strength.is_some(), is_heard, "case {case}, {width} m: {report:?}");
            assert!(
                report.corners.iter().all(|corner| (corner - pose.translation).with_y(0.0).length() < 1.2),
                "{report:?}"
            );
        }
    }
}

/// The shortest level way among upright boxes, by way of their corners.
fn shortest_way(boxes: &[(Pose, Vec3)], from: Vec3, to: Vec3) -> f32 {
    let signs = [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)];
    let corners = boxes.iter().flat_map(|(pose, half)| signs.map(|(x, z)| pose * ((half + 0.002) * at(x, 0.0, z))));
    let points: Vec<Vec3> = [from, to].into_iter().chain(corners).map(|point| point.with_y(1.0)).collect();
    let is_open = |a: Vec3, b: Vec3| {
        let hits = |(pose, half): &(Pose, Vec3)| {
            SharedShape::cuboid(half.x, half.y, half.z).intersects_ray(pose, &Ray::new(a, b - a), 1.0)
        };
        !boxes.iter().any(hits)
    };
    let (mut lengths, mut open) = (vec![f32::INFINITY; points.len()], Vec::from_iter(0..points.len()));
    lengths[0] = 0.0;
    while let Some(place) = (0..open.len()).min_by(|&a, &b| lengths[open[a]].total_cmp(&lengths[open[b]])) {
        let nearest = open.swap_remove(place);
        for &other in open.iter().filter(|&&other| is_open(points[nearest], points[other])) {
            lengths[other] = lengths[other].min(lengths[nearest] + points[nearest].distance(points[other]));
        }
    }
    lengths[1]
}

#[test]
fn the_way_round_is_within_a_tenth_of_the_shortest() {
    let seeds = std::env::var("HULLDOWN_SEEDS").map_or(40, |seeds| seeds.parse().unwrap());
    let (mut count, mut worst) = (0, 1.0_f32);
    for seed in 0..seeds {
        // Walls on a grid, so that no two come nearer than a wide opening.
        let (mut field, mut dice) = (floor(), Dice::new(seed));
        let cell = |number: usize| Vec2::new((number % 3) as f32, (number / 3) as f32) * 9.0;
        let wall = |number| {
            let pose = Pose::new(at(cell(number).x, 2.0, cell(number).y), Vec3::Y * dice.between(0.0, 7.0));
            (pose, at(dice.between(2.0, 3.9), 2.0, dice.between(0.1, 1.0)))
        };
        let boxes: Vec<_> = (0..9).map(wall).collect();
        for &(pose, half) in &boxes {
            let shape = if seed % 2 == 0 { as_mesh(half) } else { SharedShape::cuboid(half.x, half.y, half.z) };
            field.obstacle(ColliderBuilder::new(shape).position(pose));
        }
        for _ in 0..12 {
            let [ear, noise] = [(); 2].map(|()| {
                let (pose, half) = boxes[dice.below(9)];
                let side = if dice.one_in(2) { 1.0 } else { -1.0 };
                (pose * at(dice.between(-half.x, half.x), 0.0, side * (half.z + dice.between(0.1, 2.0)))).with_y(1.0)
            });
            let (report, shortest) =
                (listen(&mut field, keen().range(60.0), ear, noise), shortest_way(&boxes, ear, noise));
            let ratio = report.effective_distance() / shortest;
            assert!((0.99..=1.1).contains(&ratio), "the shortest is {shortest}: {report:?}");
            (count, worst) = (count + usize::from(report.round.is_some()), worst.max(ratio));
        }
    }
    println!("{count} ways round; the worst is {worst} times the shortest");
    assert!(count > 250);
}

#[test]
fn sound_goes_up_the_stairs_and_down_them() {
    let mut field = floor();
    field.obstacle(ColliderBuilder::cuboid(10.0, 0.1, 30.0).translation(at(-10.0, 2.9, 0.0)));
    for step in 0..15 {
        let half = at(0.15, 1.5 - 0.1 * step as f32, 0.6);
        field.obstacle(ColliderBuilder::cuboid(half.x, half.y, half.z).translation(at(
            0.15 + 0.3 * step as f32,
            half.y,
            0.0,
        )));
    }
    let (upstairs, downstairs) = (at(-6.0, 4.0, 0.0), at(-6.0, 1.0, 3.0));
    for (ear, noise) in [(upstairs, downstairs), (downstairs, upstairs)] {
        let report = listen(&mut field, keen(), ear, noise);
        assert!(report.round.is_some_and(|length| (12.0..24.0).contains(&length)), "{report:?}");
    }
}

#[test]
fn sound_goes_over_the_ridge_of_a_heightfield_but_not_up_a_cliff() {
    for (height, is_heard) in [(3.0, true), (20.0, false)] {
        let heights = (0..25).map(|corner| if corner / 5 == 2 { height } else { 0.0 }).collect();
        let mut field = Field::default();
        field.obstacle(ColliderBuilder::heightfield(
            rapier3d::parry::utils::Array2::new(5, 5, heights),
            at(20.0, 1.0, 20.0),
        ));
        let report = listen(&mut field, keen().range(60.0), at(-8.0, 1.0, 0.0), at(8.0, 1.0, 0.0));
        assert_eq!(report.round.map(|length| (16.4..18.0).contains(&length)), is_heard.then_some(true), "{report:?}");
    }
}

#[test]
fn a_noise_on_a_table_reaches_an_ear_on_a_crate() {
    let mut field = floor();
    field.obstacle(ColliderBuilder::cuboid(0.2, 3.0, 4.0).translation(Vec3::Y * 3.0));
    field.obstacle(ColliderBuilder::cuboid(1.0, 0.45, 1.0).translation(at(5.0, 0.45, 0.0)));
    field.obstacle(ColliderBuilder::cuboid(0.5, 0.5, 0.5).translation(at(-5.0, 0.5, 0.0)));
    let report = listen(&mut field, keen(), at(-5.0, 2.6, 0.0), at(5.0, 0.9, 0.0));
    assert!(report.round.is_some_and(|length| (12.9..14.2).contains(&length)), "{report:?}");
}

#[test]
fn a_door_that_swings_shut_is_a_wall_at_once() {
    let mut field = floor();
    for side in [-1.0, 1.0] {
        field.obstacle(ColliderBuilder::cuboid(0.2, 2.0, 30.0).translation(at(0.0, 2.0, side * 30.5)));
    }
    let body = RigidBodyBuilder::kinematic_position_based().translation(at(0.0, 2.0, 1.0));
    let (door, _) = field.physics.insert(body, ColliderBuilder::cuboid(0.05, 2.0, 0.5));
    let (hearing, ear, noise) = (keen().range(15.0), at(-4.0, 1.0, 3.0), at(4.0, 1.0, 3.0));
    assert_eq!(listen(&mut field, hearing, ear, noise).verdict, SoundVerdict::Noticed);
    field.physics.bodies[door].set_translation(Vec3::Y * 2.0, true);
    assert_eq!(listen(&mut field, hearing, ear, noise).verdict, SoundVerdict::TooFaint);
}

#[test]
fn two_faces_of_a_mesh_are_one_wall_and_so_is_a_sheet() {
    let (slab, across) = (at(20.0, 20.0, 0.2), |z: f32| Pose::from_translation(ahead(z)));
    let two_slabs =
        SharedShape::compound([2.0, 4.0].map(|z| (across(z), SharedShape::cuboid(slab.x, slab.y, slab.z))).into());
    let sheet = SharedShape::trimesh(vec![at(-9.0, -9.0, 0.0), at(9.0, -9.0, 0.0), at(0.0, 9.0, 0.0)], vec![[0, 1, 2]])
        .unwrap();
    for (shape, walls) in [(as_mesh(slab), 1), (sheet, 1), (two_slabs, 2)] {
        let mut field = Field::default();
        let wall = field.obstacle(ColliderBuilder::new(shape).position(across(3.0)));
        field.sensors.set_obstacle(wall, Obstacle::new().muffle(0.25));
        let report = listen(&mut field, keen(), Vec3::ZERO, ahead(10.0));
        assert_eq!((report.walls[0].count, report.through), (walls, 10.0 * 4.0_f32.powi(walls as i32)));
    }
}

#[test]
fn single_sided_walls_of_one_mesh_each_muffle_unless_they_are_the_two_sides_of_a_solid() {
    // Each sheet is so far ahead, and faces the origin or away from it.
    let (toward, away) = ([0, 1, 2], [0, 2, 1]);
    for (sheets, walls) in [
        (vec![(2.0, toward), (7.0, toward)], 2),
        (vec![(2.0, away), (7.0, away)], 2),
        (vec![(2.0, away), (7.0, toward)], 2),
        (vec![(2.0, toward), (7.0, away)], 1),
        (vec![(2.0, away), (2.4, toward)], 1),
        (vec![(1.0, away), (3.0, toward), (3.3, away), (8.0, toward)], 3),
    ] {
        let corners = sheets.iter().flat_map(|&(z, _)| [at(-9.0, -9.0, -z), at(9.0, -9.0, -z), at(0.0, 9.0, -z)]);
        let triangles = sheets.iter().zip(0_u32..).map(|((_, order), sheet)| order.map(|it: u32| it + 3 * sheet));
        let mut field = Field::default();
        field.obstacle(ColliderBuilder::trimesh(corners.collect(), triangles.collect()).unwrap());
        for (ear, noise) in [(Vec3::ZERO, ahead(10.0)), (ahead(10.0), Vec3::ZERO)] {
            assert_eq!(listen(&mut field, keen(), ear, noise).walls[0].count, walls, "{sheets:?} from {ear}");
        }
    }
}

#[test]
fn neither_a_noise_nor_an_ear_is_muffled_by_the_surface_that_it_has_sunk_into() {
    let slab = at(50.0, 1.0, 50.0);
    let shapes = [
        (SharedShape::cuboid(slab.x, slab.y, slab.z), 1.0_f32),
        (as_mesh(slab), 1.0),
        (SharedShape::halfspace(Vec3::Y), 0.0),
    ];
    let (floor, wall) = (Rotation::IDENTITY, Rotation::from_rotation_z(std::f32::consts::FRAC_PI_2));
    for ((shape, top), turn) in shapes.iter().flat_map(|shape| [(shape, floor), (shape, wall)]) {
        let mut field = Field::default();
        field.obstacle(ColliderBuilder::new(shape.clone()).position(Pose::from_parts(turn * Vec3::Y * -top, turn)));
        for (depth, is_open) in [(0.0, true), (0.001, true), (0.02, true), (0.2, false)] {
            let (sunk, free) = (turn * at(20.0, -depth, 0.0), turn * Vec3::Y * 1.6);
            for (ear, noise) in [(free, sunk), (sunk, free)] {
                let report = listen(&mut field, Hearing::new(), ear, noise);
                assert_eq!(report.strength.is_some(), is_open, "{depth} m in {:?}: {report:?}", shape.shape_type());
            }
        }
    }
}

#[test]
fn a_search_that_would_cover_too_much_ground_gives_up_and_says_so() {
    let mut field = floor();
    field.obstacle(ColliderBuilder::cuboid(0.2, 2.0, 200.0).translation(Vec3::Y * 2.0));
    let report = listen(&mut field, keen().range(500.0), at(-4.0, 1.0, 0.0), at(4.0, 1.0, 0.0));
    assert!(report.gave_up && report.verdict == SoundVerdict::TooFaint, "{report:?}");
}
