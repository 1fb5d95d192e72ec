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

#[cfg(feature = "bodies")]
#[test]
fn a_reload_reaches_living_bodies_or_else_changes_nothing() {
    use hulldown::rapier3d::prelude::{PhysicsWorld, Pose};

    let text = |keys: &str| format!("kind = [{{ name = 'heavy', vehicle = 'tank', brain = 'assault', {keys} }}]");
    let (mut physics, mut world) = (PhysicsWorld::new(), AiWorld::new());
    let mut profiles = Profiles::parse(&text("gun.damage = 3"), "a.toml", world.ai_mut()).unwrap();
    let (body, agent) = (profiles.body("heavy").unwrap(), profiles.agent("heavy").unwrap());
    let tank = world.spawn(&mut physics, Pose::IDENTITY, body, agent).unwrap();
    let vehicle = |world: &AiWorld| world.body(tank).unwrap().kind::<Vehicle>().unwrap().clone();
    let own = vehicle(&world).speed(2.0).length(2.0);
    world.replace_body(&mut physics, tank, world.body(tank).unwrap().clone().with_kind(own)).unwrap();
    world.set_health(tank, 40.0).unwrap();

    let edited = text("gun.damage = 7, gun.ammunition = 5, chassis.width = 3.5, skill = 1");
    assert_eq!(profiles.reload_world_text(&edited, &mut world, &mut physics).unwrap(), [tank]);
    let hull = physics.bodies[world.parts(tank)[0]].colliders()[0];
    assert_eq!(physics.colliders[hull].shape().compute_local_aabb().extents().x, 3.5);
    assert_eq!((vehicle(&world).gun.damage, vehicle(&world).speed, world.health(tank)), (7.0, 2.0, Some(40.0)));
    assert_eq!((world.weapons(tank)[0].shots_left, world.combat(tank).unwrap().skill), (Some(5), 1.0));
    assert_eq!(profiles.reload_world_text(&edited, &mut world, &mut physics).unwrap(), []);

    // This width suits the kind's length, but not the one that the game has set.
    let before = world.save().unwrap();
    let error = profiles.reload_world_text(&text("chassis.width = 5, sight.range = 7"), &mut world, &mut physics);
    assert!(error.unwrap_err().cause().contains("chassis.length"));
    assert!(world.save().unwrap() == before);
    assert_eq!(profiles.body("heavy").unwrap().kind::<Vehicle>().unwrap().width, 3.5);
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
