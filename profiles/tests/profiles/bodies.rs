//! Kinds that have a body.

use hulldown::prelude::*;
use hulldown_profiles::Profiles;

#[cfg(feature = "bodies")]
#[test]
fn a_plain_load_gives_tanks_and_people_that_a_world_spawns() {
    use hulldown::rapier3d::prelude::{PhysicsWorld, Pose};

    let text = "query = [{ name = 'near', radius = 5 }]
        kind = [
          { name = 'heavy', vehicle = 'tank', brain = 'assault', gun.damage = 3, health = 250 },
          { name = 'watch', character = {}, patrol = [[0, 0, 0], [5, 0, 0]] },
        ]";
    let (mut physics, mut world) = (PhysicsWorld::new(), AiWorld::new());
    let profiles = Profiles::parse(text, "a.toml", world.ai_mut()).unwrap();
    let [heavy, watch] = ["heavy", "watch"].map(|kind| {
        world.spawn(&mut physics, Pose::IDENTITY, profiles.body(kind).unwrap(), profiles.agent(kind).unwrap()).unwrap()
    });
    assert_eq!(world.health(heavy), Some(250.0));
    assert_eq!(world.body(heavy).unwrap().kind::<Vehicle>().unwrap().gun.damage, 3.0);
    assert_eq!(world.body(watch).unwrap().task.points().len(), 2);
    assert_eq!(world.ai().agent(watch).unwrap().brain.as_deref(), Some("guard"));
}

#[cfg(not(feature = "bodies"))]
#[test]
fn a_file_that_needs_bodies_names_the_feature() {
    let error = Profiles::parse("kind = [{ name = 'a', character = {} }]", "a.toml", &mut Ai::new()).unwrap_err();
    assert!(error.cause().contains("needs the feature `bodies`"), "{error}");
}

#[test]
fn a_kind_without_a_body_says_so_and_still_has_health() {
    let profiles = Profiles::parse("kind = [{ name = 'camera', health = 20 }]", "a.toml", &mut Ai::new()).unwrap();
    assert!(profiles.body("camera").unwrap_err().cause().contains("has no `vehicle` and no `character`"));
    assert_eq!(profiles.health("camera").unwrap().greatest, 20.0);
}
