use std::time::Duration;

use hulldown::Random;
use hulldown::bodies::{BodyKind, Navigation};
use hulldown::nav::{NavMesh, Route, RouteStatus};
use hulldown::prelude::*;
use hulldown::rapier3d::parry::utils::Array2;
use hulldown::rapier3d::prelude::*;
use hulldown::vehicles::PositionSearch;

use crate::arena::{Arena, block, floor};

const WEST: Vec3 = Vec3::new(-30.0, 1.0, 0.0);
const EAST: Vec3 = Vec3::new(30.0, 1.0, 0.0);

/// A world whose one tank is there only so that it has a mesh.
fn survey(level: impl IntoIterator<Item = ColliderBuilder>) -> (PhysicsWorld, AiWorld) {
    let Arena { mut physics, mut world, .. } = Arena::new(level);
    world.spawn(&mut physics, Pose::from_translation(WEST), Vehicle::tank(), Agent::new()).unwrap();
    world.navigation_mut().include([WEST, EAST]).unwrap();
    assert!(update(&mut world, &mut physics));
    (physics, world)
}

/// Whether the mesh has changed.
fn update(world: &mut AiWorld, physics: &mut PhysicsWorld) -> bool {
    let revision = |world: &AiWorld| world.navigation().mesh(&Vehicle::tank().traits()).map(NavMesh::revision);
    let before = revision(world);
    world.before_physics(physics, Duration::ZERO);
    revision(world) != before
}

pub(crate) fn mesh_of<'a>(world: &'a AiWorld, vehicle: &Vehicle) -> &'a NavMesh {
    world.navigation().mesh(&vehicle.traits()).unwrap()
}

fn mesh(world: &AiWorld) -> &NavMesh {
    mesh_of(world, &Vehicle::tank())
}

/// The route that a vehicle would take. `None` if no part of the mesh is near `from`.
pub(crate) fn route(mesh: &NavMesh, from: Vec3, to: Vec3) -> Option<Route> {
    let tank = BodySettings::new(Vehicle::tank());
    Some(mesh.route(from, to, &tank.path_rules().any_storey(true))).filter(|route| !route.points.is_empty())
}

fn crossing(world: &AiWorld) -> f32 {
    let path = route(mesh(world), WEST, EAST).unwrap();
    assert!(path.status == RouteStatus::Complete);
    path.length()
}

fn clear(physics: &PhysicsWorld, from: Vec3, to: Vec3) -> bool {
    let mut level = physics.colliders.iter().filter(|(_, it)| it.parent().is_none());
    level.all(|(_, it)| !it.shape().intersects_ray(it.position(), &Ray::new(from, to - from), 1.0))
}

#[test]
fn every_kind_of_ground_can_be_crossed() {
    let corners = vec![
        Vec3::new(-60.0, 0.0, -60.0),
        Vec3::new(60.0, 0.0, -60.0),
        Vec3::new(60.0, 0.0, 60.0),
        Vec3::new(-60.0, 0.0, 60.0),
    ];
    for ground in [
        floor(),
        ColliderBuilder::new(SharedShape::halfspace(Vec3::Y)),
        ColliderBuilder::heightfield(Array2::from_fn(9, 9, |_, _| 0.0), Vec3::new(120.0, 1.0, 120.0)),
        ColliderBuilder::trimesh(corners, vec![[0, 1, 2], [0, 3, 2]]).unwrap(),
        ColliderBuilder::cylinder(1.0, 60.0).translation(Vec3::NEG_Y),
        block([2000.0, 40.0, 2000.0], [0.0, -20.0, 0.0]),
    ] {
        assert!((crossing(&survey([ground]).1) - 60.0).abs() < 0.2);
    }
}

#[test]
fn every_kind_of_solid_is_driven_round_and_nothing_else_is() {
    let pair = [-3.0, 3.0].map(|z| (Pose::translation(0.0, 0.0, z), SharedShape::cuboid(2.0, 4.0, 3.0)));
    let solid = || ColliderBuilder::cuboid(2.0, 4.0, 6.0);
    for (obstacle, blocks) in [
        (solid(), true),
        (ColliderBuilder::ball(6.0), true),
        (ColliderBuilder::capsule_y(4.0, 6.0), true),
        (ColliderBuilder::cylinder(4.0, 6.0), true),
        (ColliderBuilder::cone(20.0, 12.0), true),
        (ColliderBuilder::round_cuboid(1.0, 3.0, 5.0, 1.0), true),
        (ColliderBuilder::compound(pair.to_vec()), true),
        (solid().sensor(true), false),
        (solid().enabled(false), false),
    ] {
        let kind = obstacle.shape.shape_type();
        assert_eq!(crossing(&survey([floor(), obstacle]).1) > 61.5, blocks, "{kind:?}");
    }
}

#[test]
fn the_mesh_is_built_again_where_a_building_falls_and_equals_a_fresh_one() {
    let (mut physics, mut world) = survey([floor(), block([6.0, 6.0, 6.0], [-15.0, 3.0, 20.0])]);
    let house = physics.insert_collider(block([8.0, 6.0, 50.0], [0.0, 3.0, 0.0]), None);
    assert!(update(&mut world, &mut physics) && crossing(&world) > 80.0);
    assert!(!update(&mut world, &mut physics), "nothing has changed");

    physics.colliders[house].set_translation(Vec3::new(0.0, 3.0, 20.0));
    assert!(update(&mut world, &mut physics));
    let mut fresh = AiWorld::new();
    fresh.load(&world.save().unwrap()).unwrap();
    assert!(update(&mut fresh, &mut physics));
    let vertices = |world| -> Vec<_> {
        mesh(world).shapes().flat_map(|shape| shape.as_trimesh().unwrap().vertices().to_vec()).collect()
    };
    assert!(!vertices(&world).is_empty());
    assert_eq!(vertices(&world), vertices(&fresh));

    physics.remove_collider(house);
    assert!(update(&mut world, &mut physics) && crossing(&world) < 60.2);
}

#[test]
fn paths_through_clutter_always_exist_and_keep_a_tanks_width_from_it() {
    for seed in 0..4 {
        let mut random = Random::new(seed, 0);
        let mut between = |low, high| random.between(low, high);
        let clutter = (0..60).map(|_| {
            let size = [between(0.2, 12.0), 8.0, between(0.2, 12.0)];
            block(size, [between(-70.0, 70.0), 4.0, between(-70.0, 70.0)]).rotation(Vec3::Y * between(0.0, 3.0))
        });
        let (physics, world) = survey(clutter.chain([floor()]));
        for _ in 0..100 {
            let [from, to] = [(); 2].map(|()| Vec3::new(between(-60.0, 60.0), 0.0, between(-60.0, 60.0)));
            let path = route(mesh(&world), from, to).unwrap_or_else(|| panic!("seed {seed}: {from} to {to}"));
            for leg in path.points.windows(2) {
                let side = (leg[1] - leg[0]).cross(Vec3::Y).normalize_or_zero() * 1.45;
                let is_wide = [side, -side]
                    .into_iter()
                    .all(|side| clear(&physics, leg[0] + side + Vec3::Y, leg[1] + side + Vec3::Y));
                assert!(is_wide || !clear(&physics, leg[0] + Vec3::Y, leg[0] + Vec3::Y * 1.1), "seed {seed}: {leg:?}");
            }
        }
    }
}

#[test]
fn a_bridge_and_the_road_under_it_are_told_apart() {
    let ramp = block([21.0, 0.4, 12.0], [-30.0, 2.8, 0.0]).rotation(Vec3::Z * 0.29);
    let (_, world) = survey([floor(), ramp, block([40.0, 0.4, 12.0], [0.0, 5.8, 0.0])]);
    let [under, over] = [0.0, 6.0].map(|y| route(mesh(&world), Vec3::new(0.0, 1.0, 30.0), Vec3::Y * y).unwrap());
    assert!(under.status == RouteStatus::Complete && under.length() < 31.0, "{under:?}");
    assert!(
        over.status == RouteStatus::Complete && over.length() > 80.0 && over.points.last().unwrap().y > 5.5,
        "{over:?}"
    );
}

#[test]
fn a_play_area_beyond_the_limit_is_refused_and_changes_nothing() {
    let mut navigation = Navigation::new();
    navigation.add(&Vehicle::tank().traits(), [WEST, EAST]).unwrap();
    assert_eq!(navigation.include([Vec3::new(50_000.0, 0.0, 50_000.0)]).unwrap_err().field(), Some("position"));
    navigation.set_slicing(None).unwrap();
    for far in [Vec3::new(5000.0, 0.0, 5000.0), Vec3::X * 1e30, Vec3::NAN] {
        assert_eq!(navigation.include([far]).unwrap_err().field(), Some("position"));
    }
    assert_eq!(navigation.play_area(), Some(Aabb::new(WEST, EAST)));
}

#[test]
fn adding_a_place_again_leaves_every_bit_of_the_play_area() {
    let mut navigation = Navigation::new();
    for zero in [-0.0, 0.0, -0.0] {
        navigation.add(&Vehicle::tank().traits(), [Vec3::splat(zero)]).unwrap();
        let area = navigation.play_area().unwrap();
        assert_eq!([area.mins, area.maxs].map(|it| it.to_array().map(f32::to_bits)), [[0; 3]; 2]);
    }
}

#[test]
fn cover_hides_a_tank_hull_down_spots_show_its_turret_and_firing_positions_bear() {
    let (house, berm) = (block([6.0, 6.0, 10.0], [-20.0, 3.0, 12.0]), block([1.0, 1.5, 14.0], [-22.0, 0.75, -14.0]));
    let (physics, world) = survey([floor(), house, berm]);
    let (tank, is_clear) = (Vehicle::tank(), |from, to| clear(&physics, from, to));
    let search = PositionSearch::new(mesh(&world), &tank, WEST, &is_clear);
    let shows = |spot: Vec3, height: f32| is_clear(EAST + Vec3::Y * 1.16, spot + Vec3::Y * height);

    let (cover, hull_down, firing) = (search.cover(EAST), search.hull_down(EAST), search.firing(EAST, 55.0));
    assert!(!cover.is_empty() && cover.iter().all(|spot| !shows(spot.position, 2.3)));
    assert!(
        !hull_down.is_empty() && hull_down.iter().all(|spot| !shows(spot.position, 1.0) && shows(spot.position, 2.1))
    );
    assert!(!firing.is_empty() && firing.iter().all(|spot| shows(spot.position, 2.0)));
    assert!(cover.is_sorted_by(|a, b| a.score >= b.score) && cover[0].position.distance(WEST) < 15.0);
    assert!((firing[0].position.distance(EAST) - 55.0).abs() < 3.0);
}

#[test]
fn on_open_ground_every_path_is_straight_also_along_the_seams_of_tiles() {
    let (_, world) = survey([ColliderBuilder::new(SharedShape::halfspace(Vec3::Y))]);
    let mut random = Random::new(3, 0);
    for _ in 0..5000 {
        let mut coordinate = || {
            let anywhere = random.between(-50.0, 50.0);
            if random.fraction() < 0.5 {
                anywhere
            } else {
                (anywhere / 32.0).round() * 32.0 + random.between(-0.3, 0.3).powi(3)
            }
        };
        let [from, to] = [(); 2].map(|()| Vec3::new(coordinate(), 0.0, coordinate()));
        let path = route(mesh(&world), from, to);
        assert!(
            path.as_ref()
                .is_some_and(|path| path.status == RouteStatus::Complete && path.length() < from.distance(to) + 0.2),
            "{from} to {to}: {path:?}"
        );
    }
}

#[test]
fn the_nearest_point_to_a_house_is_beside_it_and_a_search_keeps_to_its_radius() {
    let (physics, world) = survey([floor(), block([2.0, 6.0, 10.0], [-20.0, 3.0, 12.0])]);
    let beside = mesh(&world).nearest(Vec3::new(-20.4, 0.0, 12.0)).unwrap();
    assert!((-24.0..-22.4).contains(&beside.x) && beside.y.abs() < 0.3, "{beside}");

    let (tank, is_clear) = (Vehicle::tank(), |from, to| clear(&physics, from, to));
    let cover = |radius| PositionSearch::new(mesh(&world), &tank, WEST, &is_clear).radius(radius).cover(EAST);
    assert!(cover(5.0).is_empty() && !cover(20.0).is_empty());
}
