//! Lamps that are inside something, or on it.

use crate::field::*;

/// What a lamp at the origin gives to points 5 m ahead of it and 5 m behind it. With nothing in the way that is 0.5.
fn light_ahead_and_behind(prepare: impl FnOnce(&mut Field)) -> [f32; 2] {
    let mut field = Field::default();
    let lamp = field.sensors.add_light(Light::new()).unwrap();
    prepare(&mut field);
    field.tick();
    [5.0, -5.0].map(|distance| field.sensors.light_from(lamp, ahead(distance)))
}

#[test]
fn no_convex_solid_that_contains_a_lamp_casts_a_shadow_from_it() {
    let corners = [at(1.0, -1.0, 1.0), at(-1.0, -1.0, 1.0), at(0.0, -1.0, -1.0), at(0.0, 1.0, 0.0)];
    let shapes = [
        SharedShape::ball(0.2),
        SharedShape::cuboid(0.2, 3.0, 0.2),
        SharedShape::round_cuboid(0.2, 0.2, 0.2, 0.05),
        SharedShape::capsule_y(2.0, 0.2),
        SharedShape::cylinder(2.0, 0.2),
        SharedShape::cone(0.5, 0.5),
        SharedShape::convex_hull(&corners).unwrap(),
    ];
    let mut dice = Dice::new(1);
    for shape in shapes {
        let housing =
            ColliderBuilder::new(shape).position(Pose::from_parts(dice.within(Vec3::splat(0.05)), dice.rotation()));
        let light = light_ahead_and_behind(|field| {
            field.obstacle(housing.clone());
            field.obstacle(ColliderBuilder::ball(0.1));
            field.wall(3.0);
        });
        assert_eq!(light, [0.0, 0.5], "{:?}", housing.shape.shape_type());
    }
}

#[test]
fn the_other_parts_of_a_compound_still_cast_theirs() {
    let screen = (Pose::from_translation(Vec3::X), SharedShape::cuboid(0.1, 1.0, 1.0));
    let lantern = ColliderBuilder::compound(vec![(Pose::IDENTITY, SharedShape::ball(0.2)), screen]);
    let turned_ahead = lantern.rotation(Vec3::Y * std::f32::consts::FRAC_PI_2);
    assert_eq!(light_ahead_and_behind(|field| _ = field.obstacle(turned_ahead)), [0.0, 0.5]);
}

#[test]
fn a_lamp_inside_an_agent_that_blocks_sight_shines() {
    assert_eq!(
        light_ahead_and_behind(|field| _ = field.ball(1, Vec3::ZERO, Senses::new().blocks_sight(true))),
        [0.5; 2]
    );
}

#[test]
fn a_lamp_on_the_face_of_a_wall_lights_only_that_side() {
    for depth in [-1e-4, 0.0, 1e-4] {
        assert_eq!(light_ahead_and_behind(|field| _ = field.wall(0.25 - depth)), [0.0, 0.5], "{depth}");
    }
}

#[test]
fn smoke_and_a_closed_mesh_keep_the_light_in() {
    let in_smoke = light_ahead_and_behind(|field| {
        let smoke = field.obstacle(ColliderBuilder::ball(1.0).sensor(true));
        field.sensors.set_obstacle(smoke, Obstacle::new().blocks_sight(true));
    });
    let (vertices, triangles) = rapier3d::prelude::Cuboid::new(Vec3::splat(2.0)).to_trimesh();
    let in_room =
        light_ahead_and_behind(|field| _ = field.obstacle(ColliderBuilder::trimesh(vertices, triangles).unwrap()));
    assert_eq!([in_smoke, in_room], [[0.0; 2]; 2]);
}
