use std::sync::Arc;
use std::time::Duration;

use hulldown::prelude::*;
use hulldown::rapier3d::parry::shape::HeightFieldCellStatus;
use hulldown::rapier3d::parry::utils::Array2;
use hulldown::rapier3d::prelude::*;
use hulldown::{Frame, FrameCapture, Layer, Score, Tint};

use crate::world::{World, foe, guard};

/// Runs one tick, and gives its frame.
pub(crate) fn tick(world: &mut World, capture: &mut FrameCapture) -> Frame {
    world.run(1);
    capture.capture(&world.ai, &world.bodies, &world.colliders)
}

pub(crate) fn every_shape() -> Vec<SharedShape> {
    let corners = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z];
    let mut holed = HeightField::new(Array2::from_fn(3, 4, |i, j| (i * j) as f32 / 9.0), Vec3::new(2.0, 1.0, 3.0));
    holed.set_cell_status(1, 1, HeightFieldCellStatus::CELL_REMOVED);
    vec![
        SharedShape::ball(0.7),
        SharedShape::cuboid(0.5, 1.0, 1.5),
        SharedShape::round_cuboid(0.5, 1.0, 1.5, 0.1),
        SharedShape::capsule_z(1.0, 0.4),
        SharedShape::cylinder(1.0, 0.6),
        SharedShape::round_cylinder(1.0, 0.6, 0.1),
        SharedShape::cone(1.0, 0.6),
        SharedShape::round_cone(1.0, 0.6, 0.1),
        SharedShape::segment(Vec3::ZERO, Vec3::Y),
        SharedShape::triangle(Vec3::ZERO, Vec3::Y, Vec3::Z),
        SharedShape::round_triangle(Vec3::ZERO, Vec3::Y, Vec3::Z, 0.1),
        SharedShape::convex_hull(&corners).unwrap(),
        SharedShape::round_convex_hull(&corners, 0.1).unwrap(),
        SharedShape::trimesh(corners.into(), vec![[0, 1, 2], [0, 2, 3]]).unwrap(),
        SharedShape::polyline(corners.into(), None),
        SharedShape::new(holed),
        SharedShape::voxels(Vec3::splat(0.5), &[IVector::ZERO, IVector::Y, IVector::new(-1, 0, 0)]),
        SharedShape::compound(vec![(Pose::from_translation(Vec3::Y), SharedShape::ball(0.5))]),
    ]
}

/// Four seconds that use every part of a frame: a fox walks behind a wall, under the eyes of a guard and a boss.
pub(crate) fn busy_run() -> Vec<Frame> {
    let (mut world, mut capture) = (World::default(), FrameCapture::new());
    world.ai.set_explaining(true);
    for (place, shape) in (0..).zip(every_shape()) {
        world.colliders.insert(ColliderBuilder::new(shape).translation(Vec3::new(place as f32 * 4.0, 0.0, 60.0)));
    }
    world.colliders.insert(ColliderBuilder::new(SharedShape::halfspace(Vec3::Y)).translation(Vec3::Y * -1.0));
    let wall = world.colliders.insert(ColliderBuilder::cuboid(0.5, 5.0, 5.0).translation(Vec3::X * 12.0));
    world.ai.set_obstacle(&world.colliders, wall, Obstacle::new().name("barn")).unwrap();
    let cart = world.body(-30.0, ColliderBuilder::cuboid(1.0, 1.0, 1.0));
    let (turret, roles) = (world.body(0.0, ColliderBuilder::ball(0.2)), Targeting::new().roles(true));
    let watch = guard().name("guard").part(turret).sight(Sight::new().mounted_on(turret)).target(roles);
    world.spawn(0.0, watch.hearing(Hearing::new()).stare(Stare::new()).brain(hulldown::SENTRY));
    let boss = guard().name("boss").awareness(Awareness::new());
    let boss = world.spawn(-3.0, boss.target(Targeting::new().selector(Selector::Threat).auto_engage(true)));
    let fox = world.spawn(4.0, foe().name("fox").registered(true));
    let navmesh = every_shape().swap_remove(13);

    let frame = |step: u8| {
        world.put(fox, 4.0 + f32::from(step) * 0.37);
        world.bodies[cart].set_translation(Vec3::new(-30.0, 0.0, f32::from(step) * 0.1), true);
        world.ai.set_value(fox, "health", 100.0 - f32::from(step)).unwrap();
        match step {
            5 => world.ai.noise(Noise::new(fox)).unwrap(),
            15 => world.ai.hit(boss, Hit::by(fox).amount(20.0)).unwrap(),
            25 => drop(world.spawn(-9.0, foe().name("late"))),
            33 => world.ai.despawn(boss).unwrap(),
            _ => {}
        }
        let (mut frame, mut layer) = (tick(&mut world, &mut capture), Layer::new("plan").about(fox));
        layer.path([Vec3::ZERO, Vec3::X * f32::from(step)], Tint::Team).label(Vec3::Y, "here").note("sneak");
        layer.shape(&navmesh, Pose::IDENTITY, Tint::Rgb([1, 2, 3])).ring(Vec3::Z, 2.0, Tint::Good);
        layer.point(Vec3::X, Tint::Warning).bar(0.5, Tint::Danger).banner("run");
        layer.number("nerve", 0.5).score(Score::new("hide", 0.8).chosen(true).term(Score::new("cover", 0.9)));
        frame.add_layer(layer);
        frame
    };
    (0..40).map(frame).collect()
}

#[test]
fn frames_share_the_scenery_and_settings_until_those_change() {
    let (mut world, mut capture) = (World::default(), FrameCapture::new());
    world.wall(9.0);
    let watcher = world.spawn(0.0, guard());
    let [first, second] = [(); 2].map(|()| tick(&mut world, &mut capture));
    assert!(
        Arc::ptr_eq(&first.scenery, &second.scenery) && Arc::ptr_eq(&first.agents[0].setup, &second.agents[0].setup)
    );
    assert!(second.memory(Some(&first)) < second.memory(None));

    world.wall(20.0);
    world.ai.edit(watcher, |agent| agent.sight(Sight::new().range(5.0))).unwrap();
    let third = tick(&mut world, &mut capture);
    assert_eq!((second.scenery.pieces.len(), third.scenery.pieces.len()), (1, 2));
    assert_eq!([&second, &third].map(|frame| frame.agents[0].setup.sight.clone().unwrap().range), [30.0, 5.0]);
}

#[test]
fn a_body_that_is_switched_on_again_is_drawn_as_soon_as_it_blocks() {
    let (mut physics, mut world) = (PhysicsWorld::new(), World::default());
    let shut = RigidBodyBuilder::fixed().translation(Vec3::X * 5.0).enabled(false);
    let (door, _) = physics.insert(shut, ColliderBuilder::cuboid(0.5, 9.0, 9.0));
    physics.step();
    (world.bodies, world.colliders) = (physics.bodies, physics.colliders);
    let (watcher, fox, mut capture) = (world.spawn(0.0, guard()), world.spawn(10.0, foe()), FrameCapture::new());
    let open = tick(&mut world, &mut capture).pieces().count();
    assert!(world.ai.sensors().lists().of(watcher).get(fox).is_some());
    world.bodies[door].set_enabled(true);
    assert_eq!(tick(&mut world, &mut capture).pieces().count(), open + 1);
    assert!(world.ai.sensors().lists().of(watcher).get(fox).is_none());
}

#[test]
fn a_fixed_collider_that_the_game_keeps_moving_does_not_copy_the_scenery() {
    let (mut world, mut capture) = (World::default(), FrameCapture::new());
    world.wall(9.0);
    let door = world.colliders.insert(ColliderBuilder::cuboid(1.0, 1.0, 1.0));
    let frames = [0.0, 1.0, 2.0].map(|x| {
        world.colliders[door].set_translation(Vec3::X * x);
        tick(&mut world, &mut capture)
    });
    assert!(Arc::ptr_eq(&frames[1].scenery, &frames[2].scenery));
    assert_eq!(frames[2].movers[0].pose.translation.x, 2.0);
}

/// Adds a field to every table but those that stand for one case of an enum, or for a type of the standard library.
fn add_unknown_fields(json: &mut serde_json::Value) -> usize {
    match json {
        serde_json::Value::Array(items) => items.iter_mut().map(add_unknown_fields).sum(),
        serde_json::Value::Object(table) => {
            let within: usize = table.values_mut().map(add_unknown_fields).sum();
            let is_ours = table.len() > 1 && !table.contains_key("nanos");
            table.extend(is_ours.then(|| ("from_a_later_version".to_owned(), serde_json::json!([{ "mood": 3 }]))));
            within + usize::from(is_ours)
        }
        _ => 0,
    }
}

#[test]
fn every_part_of_a_frame_passes_over_fields_that_it_does_not_know() {
    for frame in busy_run() {
        let mut json = serde_json::to_value(&frame).unwrap();
        assert!(add_unknown_fields(&mut json) > 50);
        let mut back: Frame = serde_json::from_value(json).unwrap();
        back.scenery = frame.scenery.clone();
        assert_eq!(back, frame);
    }
}

#[test]
fn every_kind_of_shape_meets_rays_as_before_once_stored() {
    for shape in every_shape() {
        let stored = serde_json::to_string(&hulldown::Form::from(shape.clone())).unwrap();
        let back: hulldown::Form = serde_json::from_str(&stored).unwrap();
        assert_eq!(back.shape_type(), shape.shape_type());
        for step in 0..200 {
            let to = Vec3::new(
                (step % 5) as f32 * 0.31 - 0.6,
                (step / 5 % 5) as f32 * 0.29,
                (step / 25) as f32 * 0.33 - 1.2,
            );
            let ray = Ray::new(Vec3::new(3.0, 4.0, 0.5), to - Vec3::new(3.0, 4.0, 0.5));
            let [old, new] = [&shape, &back].map(|it| it.cast_local_ray(&ray, 9.0, true).unwrap_or(-1.0));
            assert!((old - new).abs() < 1e-3, "{stored}: {old} and {new}");
        }
    }
}

#[test]
fn shapes_that_make_no_sense_are_refused_and_not_built() {
    for (stored, cause) in [
        (r#"{"mesh":{"points":[0,0,0],"triangles":[0,1,2]}}"#, "names a point"),
        (r#"{"mesh":{"points":[],"triangles":[]}}"#, "no triangles"),
        (r#"{"heightfield":{"rows":0,"heights":[],"cells":[],"scale":[1,1,1]}}"#, "not a full grid"),
        (r#"{"hull":{"points":[0,0,0],"border":0}}"#, "no volume"),
        (r#"{"ball":{"radius":1e30}}"#, "huge"),
        (r#"{"compound":{"parts":[]}}"#, "no parts"),
        (r#"{"voxels":{"size":[0,0,0],"filled":[0,0,0]}}"#, "no size"),
    ] {
        let error = serde_json::from_str::<hulldown::Form>(stored).unwrap_err().to_string();
        assert!(error.contains(cause), "{stored}: {error}");
    }
}

#[test]
fn a_noise_stays_in_frames_for_a_second() {
    let with_noise: Vec<Duration> = busy_run().iter().filter(|it| !it.sounds.is_empty()).map(|it| it.time).collect();
    assert_eq!((with_noise[0], with_noise.len()), (Duration::from_millis(500), 10));
}

#[test]
fn a_role_comes_with_its_reasons() {
    let frames = busy_run();
    let remark = |name| {
        let mut all = frames.iter().flat_map(|frame| frame.remarks.iter().map(|it| (&frame.events[it.event], it)));
        all.find(|(event, _)| event.name() == name).map(|(_, remark)| remark.clone())
    };
    let role = remark("role_changed").unwrap();
    assert_eq!(role.brief, "a slot was free");
    assert!(role.full.unwrap().contains("3 free, 3.5 m from the target"));
}
