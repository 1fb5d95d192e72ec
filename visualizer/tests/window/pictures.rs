//! The tests that draw. They need a graphics driver, for which Mesa's software one will do.

use std::time::Duration;

use hulldown::overlay::Overlays;
use hulldown::rapier3d::parry::utils::Array2;
use hulldown::rapier3d::prelude::*;
use hulldown::{Ai, FrameCapture, Vec3};
use hulldown_scenes::Scene;
use hulldown_visualizer::{Camera, Image, Shot, Viewer};

use crate::desk::YARD;

fn viewer(scene: &str, seconds: u64) -> Viewer {
    let mut viewer = Viewer::from_scene(&Scene::parse(scene, "scene.toml").unwrap()).unwrap();
    viewer.seek(Duration::from_secs(seconds)).unwrap();
    viewer
}

fn small() -> Shot {
    Shot::new().size(400, 300)
}

fn count(image: &Image, wanted: impl Fn([i32; 3]) -> bool) -> usize {
    image.pixels().iter().filter(|&&[red, green, blue, _]| wanted([red, green, blue].map(i32::from))).count()
}

fn differing(a: &Image, b: &Image) -> usize {
    a.pixels()
        .iter()
        .zip(b.pixels())
        .filter(|(a, b)| (0..3).any(|channel| a[channel].abs_diff(b[channel]) > 24))
        .count()
}

fn is_orange([red, green, blue]: [i32; 3]) -> bool {
    red > 150 && red > green + 40 && green > blue + 50
}

#[test]
#[ignore = "needs a graphics driver"]
fn the_obstacle_in_the_way_is_lit_up() {
    let mut viewer = viewer(YARD, 6);
    let [guard, fox] = ["guard", "fox"].map(|name| viewer.frame().unwrap().agent_named(name).unwrap().id);
    let [plain, asked] = [None, Some(fox)].map(|other| {
        viewer.select(guard, other);
        count(&Shot::new().take(&mut viewer).unwrap(), |[red, green, blue]| {
            red > green + 50 && (green - blue).abs() < 25
        })
    });
    assert!(asked > plain + 4000, "{plain} then {asked} red pixels");
}

#[test]
#[ignore = "needs a graphics driver"]
fn a_level_far_from_the_origin_looks_the_same() {
    let scene = |x: f32| {
        let wall = format!("obstacle = [{{ box = [4, 6, 10], position = [{}, 3, 0] }}]", x + 10.0);
        let agents =
            format!("{{ name = 'a', position = [{x}, 1, 0] }}, {{ name = 'b', position = [{}, 1, 8] }}", x + 20.0);
        small().take(&mut viewer(&format!("{wall}\nagent = [{agents}]"), 0)).unwrap()
    };
    assert!(differing(&scene(0.0), &scene(100_000.0)) < 400 * 300 / 100);
}

#[test]
#[ignore = "needs a graphics driver"]
fn a_roof_over_an_agent_is_cut_away() {
    let scene = "obstacle = [{ box = [40, 1, 40], position = [0, 6, 0] }]\nagent = [{ name = 'a', team = 2, position = [0, 0.5, 0] }]";
    let mut viewer = viewer(scene, 0);
    viewer.set_overlays(Overlays::new().with_all(false));
    viewer.set_camera(Camera::TopDown);
    let [roofed, open] =
        [Some(50.0), None].map(|cut| count(&small().cut_height(cut).take(&mut viewer).unwrap(), is_orange));
    assert!(open > roofed + 500, "{roofed} then {open} orange pixels");
}

#[test]
#[ignore = "needs a graphics driver"]
fn every_kind_of_collider_in_a_games_world_is_drawn() {
    let corners = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z].map(|corner| corner * 3.0);
    let shapes = [
        SharedShape::ball(2.0),
        SharedShape::round_cuboid(1.0, 1.0, 2.0, 0.2),
        SharedShape::capsule_x(1.0, 1.0),
        SharedShape::round_cylinder(1.0, 2.0, 0.2),
        SharedShape::cone(2.0, 2.0),
        SharedShape::segment(corners[1], corners[2]),
        SharedShape::triangle(corners[1], corners[2], corners[3]),
        SharedShape::convex_hull(&corners).unwrap(),
        SharedShape::trimesh(corners.into(), vec![[1, 2, 3]]).unwrap(),
        SharedShape::polyline(corners.into(), None),
        SharedShape::heightfield(Array2::from_fn(3, 3, |i, j| (i * j) as f32 / 4.0), Vec3::new(4.0, 1.0, 4.0)),
        SharedShape::voxels(Vec3::splat(2.0), &[IVector::ZERO, IVector::Y]),
        SharedShape::compound(vec![(Pose::IDENTITY, SharedShape::ball(2.0))]),
        SharedShape::halfspace(Vec3::Y),
    ];
    let picture = |shape: Option<&SharedShape>| {
        let (mut physics, mut viewer) = (PhysicsWorld::new(), Viewer::new());
        // Two specks fix the camera and the floor, whatever stands between them.
        for corner in [-6.0, 6.0] {
            physics.colliders.insert(ColliderBuilder::ball(0.01).translation(Vec3::splat(corner)));
        }
        if let Some(shape) = shape {
            physics.colliders.insert(ColliderBuilder::new(shape.clone()));
        }
        viewer.push(FrameCapture::new().capture(&Ai::new(), &physics.bodies, &physics.colliders));
        Shot::new().size(200, 150).take(&mut viewer).unwrap()
    };
    let empty = picture(None);
    for shape in &shapes {
        let image = picture(Some(shape));
        let changed = image.pixels().iter().zip(empty.pixels()).filter(|(a, b)| a != b).count();
        assert!(changed > 20, "{:?} changed {changed} pixels", shape.shape_type());
    }
}

#[test]
fn a_size_out_of_range_is_refused_before_any_driver_is_asked_for() {
    let error = Shot::new().size(100_000, 10).take(&mut viewer(YARD, 0)).unwrap_err();
    assert_eq!(error.to_string(), "the picture's width is 100000, but must be from 16 to 8192");
}
