//! Baked meshes, and the serde forms.

use std::time::Duration;

use hulldown_core::internal::Searcher;
use hulldown_core::{Clock, Profile, Roster};
use hulldown_nav::{
    Area, Costs, Door, DoorState, Level, Link, LinkKind, NavMesh, Obstruction, PathRules, Search, Searches, Swerve,
    Volume,
};
use hulldown_sensors::SensorManager;
use rapier3d::math::Vec3;

use crate::world::{EAST, WEST, World, across, assert_near, crossing};

/// A wall with a locked door, a muddy gap, a blocked gap and a free one, and a jump.
fn furnished() -> World {
    let mut world = World::divided(&[-3.0, 0.0, 2.5, 6.0]);
    let at = |z: f32| Volume::cuboid(Vec3::new(0.0, 1.0, z), Vec3::new(1.0, 2.0, 1.2), 0.0);
    world.level.set_door("front", Door::new(at(0.0), DoorState::Locked)).unwrap();
    world.level.set_area("puddle", Area::new("mud", at(-3.0))).unwrap();
    world.level.set_obstacle(7, at(2.5)).unwrap();
    let jump = Link::new(LinkKind::Jump, Vec3::new(-1.0, 0.0, -7.0), Vec3::new(1.0, 0.0, -7.0));
    world.level.set_link("vault", jump).unwrap();
    world
}

fn assert_is_furnished(mesh: &NavMesh) {
    let (dry, rules) = (Costs::new().forbid("mud"), PathRules::new());
    assert_near(crossing(&across(mesh, rules.knows(&|_| false))), 2.3, 0.2);
    assert_near(crossing(&across(mesh, rules)), -2.8, 0.2);
    assert_near(crossing(&across(mesh, rules.costs(&dry))), 5.8, 0.2);
    assert_eq!(mesh.route(Vec3::new(-2.0, 0.0, -7.0), Vec3::new(2.0, 0.0, -7.0), &rules).links.len(), 1);
}

#[test]
fn a_baked_mesh_answers_at_once_and_builds_only_what_has_changed_since() {
    let mut world = furnished();
    let mut mesh = NavMesh::from_baked(&world.mesh().bake()).unwrap();
    assert_is_furnished(&mesh);
    world.block([-7.0, 0.5, -7.0], [0.5, 1.0, 0.5]);
    assert_eq!(mesh.mend(world.read(), 100), 99);
    assert!(mesh.bake() == world.mesh().bake());
}

#[test]
fn a_baked_mesh_that_is_damaged_or_newer_is_refused() {
    let baked = furnished().mesh().bake();
    let refusal = |bytes: &[u8]| NavMesh::from_baked(bytes).unwrap_err().to_string();
    let changed = |index: usize| [&baked[..index], &[baked[index] ^ 8], &baked[index + 1..]].concat();
    assert!(refusal(b"v 0 0 0").contains("not a baked navmesh"));
    assert!(refusal(&changed(16)).contains("version 9"));
    assert!(refusal(&changed(500)).contains("damaged"));
    assert!([18, 25, 1000].iter().all(|&length| refusal(&baked[..length]).contains("cut short")));
}

#[test]
fn the_samples_of_format_1_open_whole() {
    let sample = |name| std::fs::read(format!("{}/../tests/formats/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    assert_is_furnished(&NavMesh::from_baked(&sample("navmesh-1.baked")).unwrap());

    let (level, mut mesh, mut search): (Level, NavMesh, Search) =
        serde_json::from_slice(&sample("nav-1.json")).unwrap();
    let mut world = World::divided(&[-3.0, 0.0, 2.5, 6.0]);
    world.level = level;
    mesh.update(world.read());
    assert_is_furnished(&mesh);
    assert_eq!(search.advance(&mesh, &PathRules::new(), 1000), Some(across(&mesh, PathRules::new())));
}

fn searches_under_way(mesh: &NavMesh) -> Searches {
    let (mut roster, mut clock, mut searches) = (Roster::new(), Clock::new(), Searches::default());
    let [agent, target] = [(); 2].map(|()| roster.insert(Profile::new()).unwrap());
    let searcher = Searcher { agent, position: EAST, target, last_known: WEST, known_at: Duration::ZERO };
    for _ in 0..20 {
        clock.advance(Duration::from_millis(100));
        let world = (&SensorManager::default(), &roster, &clock);
        searches.update((mesh, &PathRules::new()), world, &[searcher], |_, _| true, |_| 3.0);
    }
    assert!(searches.iter().any(|(_, sweep, _)| sweep.places().count() > 10));
    searches
}

#[test]
fn every_serde_form_round_trips_in_postcard_and_bincode() {
    let mut world = furnished();
    let (mesh, mut search) = (world.mesh(), Search::new(WEST, EAST));
    assert_eq!(search.advance(&mesh, &PathRules::new(), 1), None);
    let searches = searches_under_way(&mesh);
    let reasons = vec![Obstruction::NotConnected, Obstruction::Door("front".into())];
    let costs = Costs::new().cost("mud", 3.0).forbid("water");
    let all = (world.level, mesh, search, searches, Swerve::default(), costs, reasons);

    let config = bincode::config::standard();
    let mut copies = [all.clone(), all.clone()];
    copies[0] = postcard::from_bytes(&postcard::to_stdvec(&all).unwrap()).unwrap();
    copies[1] =
        bincode::serde::decode_from_slice(&bincode::serde::encode_to_vec(&all, config).unwrap(), config).unwrap().0;
    for copy in copies {
        assert_eq!(serde_json::json!(copy), serde_json::json!(all));
    }
}
