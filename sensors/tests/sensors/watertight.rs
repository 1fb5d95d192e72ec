//! No ray slips between two triangles, two cells or two boxes.

use rapier3d::parry::shape::{HeightField, HeightFieldCellStatus};
use rapier3d::parry::utils::Array2;

use crate::field::*;
use crate::random_world::bumpy_mesh;

/// Casts rays from above and below through corners and points on edges of a surface that has no overhang.
fn assert_tight(shape: &SharedShape, triangles: &[[Vec3; 3]], pose: Pose) {
    let (mut field, mut dice) = (Field::default(), Dice::new(7));
    field.obstacle(ColliderBuilder::new(shape.clone()).position(pose));
    field.read();
    let bounds = shape.compute_local_aabb();
    let is_inner =
        |point: Vec3| ((point - bounds.center()).abs() + 0.1).cmplt(bounds.half_extents()).bitmask() & 5 == 5;
    let mut rays = 0;
    for &[a, b, c] in triangles {
        for point in
            [a, a.midpoint(b), b.midpoint(c), c.lerp(a, dice.between(0.0, 1.0))].into_iter().filter(|&p| is_inner(p))
        {
            for way in [Vec3::Y * 8.0, dice.within(at(3.0, 0.0, 3.0)).with_y(-8.0), at(4.0, 16.0, -4.0)] {
                let (from, to) = (pose * (point + way), pose * (point - way));
                assert!(!field.sensors.obstacles().line_of_sight(from, to), "{from} to {to} slips through");
                let hit = field.sensors.obstacles().cast_ray(from, to).unwrap();
                assert!(hit.point.distance(pose * point) < 0.05, "{hit:?} should be at {}", pose * point);
                rays += 1;
            }
        }
    }
    assert!(rays > 1000);
}

fn poses() -> [Pose; 3] {
    [Pose::IDENTITY, Pose::new(at(3.0, 1.0, -7.0), at(0.3, 1.0, 2.0)), Pose::new(at(2e4, 100.0, -3e4), Vec3::Y)]
}

#[test]
fn a_ray_at_a_shared_edge_or_corner_of_a_mesh_is_blocked() {
    for offset in [Vec3::ZERO, at(5000.0, 0.0, 5000.0)] {
        let mesh = bumpy_mesh(&mut Dice::new(8), 14, 20.0, offset);
        let triangles: Vec<_> = mesh.as_trimesh().unwrap().triangles().map(|it| *it.vertices()).collect();
        poses().into_iter().for_each(|pose| assert_tight(&mesh, &triangles, pose));
    }
}

#[test]
fn a_ray_at_a_seam_of_a_heightfield_is_blocked() {
    // The long field is cut into tiles, which are prepared as rays come near them.
    for (rows, columns, size) in [(13, 17, at(30.0, 1.0, 20.0)), (3, 2200, at(3000.0, 1.0, 7.0))] {
        let mut dice = Dice::new(9);
        let heights = Array2::new(rows, columns, (0..rows * columns).map(|_| dice.between(-0.3, 0.3)).collect());
        let field = SharedShape::heightfield(heights, size);
        let triangles: Vec<_> = field.as_heightfield().unwrap().triangles().map(|it| *it.vertices()).collect();
        poses()
            .into_iter()
            .take(if columns > 100 { 1 } else { 3 })
            .for_each(|pose| assert_tight(&field, &triangles, pose));
    }
}

#[test]
fn sight_over_a_heightfield_is_that_over_its_triangles() {
    let (mut dice, mut counts) = (Dice::new(10), [0; 2]);
    for round in 0..24 {
        let (rows, columns) = (2 + dice.below(40), 2 + dice.below(if round % 4 == 0 { 300 } else { 40 }));
        let heights = Array2::new(rows, columns, (0..rows * columns).map(|_| dice.between(-1.0, 1.0)).collect());
        let flip = if round % 5 == 0 { -1.0 } else { 1.0 };
        let mut ground = HeightField::new(heights, at(dice.between(30.0, 60.0) * flip, dice.between(0.1, 2.0), 40.0));
        if round % 3 == 0 {
            let status = HeightFieldCellStatus::from_bits_truncate(dice.below(8) as u8);
            ground.set_cell_status(dice.below(rows - 1), dice.below(columns - 1), status);
        }
        let corners: Vec<Vec3> = ground.triangles().flat_map(|it| *it.vertices()).collect();
        let triangles = (0..corners.len() as u32).step_by(3).map(|first| [first, first + 1, first + 2]).collect();
        // Some stand right on the ground, or right over a corner of the grid.
        let place = |number| match corners[dice.below(corners.len())] {
            corner if number % 4 == 0 => corner + Vec3::Y * dice.below(3) as f32,
            _ => dice.within(at(22.0, 2.0, 22.0)) + Vec3::Y * 1.5,
        };
        let (places, pose) = ((0..40).map(place).collect::<Vec<_>>(), poses()[round % 2]);
        let lists = [SharedShape::new(ground), SharedShape::trimesh(corners, triangles).unwrap()].map(|shape| {
            let mut field = Field::default();
            field.obstacle(ColliderBuilder::new(shape).position(pose));
            let senses = Senses::new().sight(Sight::new().range(70.0)).sight_points([Vec3::ZERO]);
            let agents =
                Vec::from_iter(places.iter().zip(0..).map(|(&at, n)| field.ball(n % 2, pose * at, senses.clone())));
            field.tick();
            agents.into_iter().map(|agent| field.sensed(agent)).collect::<Vec<_>>()
        });
        assert_eq!(lists[0], lists[1], "round {round}");
        let sensed = lists[0].iter().map(Vec::len).sum::<usize>();
        counts = [counts[0] + sensed, counts[1] + 40 * 20 - sensed];
    }
    assert!(counts.iter().all(|&count| count > 3000), "{counts:?}");
}

#[test]
fn the_batch_sees_nobody_through_the_corners_of_a_floor() {
    let mut field = Field::default();
    let floor = bumpy_mesh(&mut Dice::new(8), 10, 10.0, at(5000.0, 0.0, 5000.0));
    let eye = at(5000.0, 12.0, 5000.0);
    let guard = field.guard(eye, Sight::new().range(50.0));
    let corners = floor.as_trimesh().unwrap().vertices().iter().filter(|it| (**it - eye).with_y(0.0).length() < 9.0);
    for &corner in corners {
        field.ball(2, corner * 2.0 - eye, Senses::new().sight_points([Vec3::ZERO]));
    }
    assert!(field.tick().len() > 50);
    field.obstacle(ColliderBuilder::new(floor));
    field.tick();
    assert_eq!(field.sensed(guard), []);
}

#[test]
fn a_ray_along_the_joint_of_two_bricks_or_voxels_is_blocked() {
    let mut bricks = Field::default();
    for (x, y) in [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)] {
        bricks.obstacle(ColliderBuilder::cuboid(1.0, 1.0, 0.5).translation(at(x, y, 0.5)));
    }
    let mut voxels = Field::default();
    let wall: Vec<_> = (0..400).map(|n| rapier3d::math::IVector::new(n % 20 - 10, n / 20 - 10, 0)).collect();
    voxels.obstacle(ColliderBuilder::voxels(Vec3::ONE, &wall));
    for mut field in [bricks, voxels] {
        field.read();
        for through in [at(0.0, 0.0, 0.5), at(0.0, 0.5, 0.5), at(0.5, 0.0, 0.0), at(0.0, 0.0, 1.0)] {
            for way in [Vec3::Z, -Vec3::Z, at(1.0, 1.0, 1.0), at(-1.0, 0.0, -1.0)] {
                assert!(
                    !field.sensors.obstacles().line_of_sight(through - way * 4.0, through + way * 4.0),
                    "{through} {way}"
                );
            }
        }
    }
}
