use hulldown::prelude::*;
use hulldown::rapier3d::prelude::ColliderBuilder;

use crate::world::{World, foe};

#[test]
fn a_cursor_fits_a_big_creature_skips_the_dead_and_confirms() {
    let mut world = World::default();
    let hero = world.spawn(0.0, Agent::new().team(1).target(Targeting::new().selector(Selector::Manual)));
    let (rat, bat, _far) = (world.spawn(1.5, foe()), world.spawn(2.0, foe()), world.spawn(9.0, foe()));
    let body = world.body(-3.9, ColliderBuilder::cuboid(2.0, 1.0, 2.0));
    let ogre = world.ai.spawn(body, foe()).unwrap();
    world.run(1);

    assert_eq!(world.ai.open_cursor(hero, 0.1, Filter::default()), Ok(None));
    assert_eq!(world.ai.open_cursor(hero, 1.5, Filter::default()).unwrap().unwrap().agent, rat);
    [rat, bat].into_iter().for_each(|victim| world.ai.set_life(victim, Life::Dead).unwrap());
    assert_eq!(world.ai.confirm_cursor(hero), None);
    let marker = world.ai.cursor_next(hero).unwrap();
    assert_eq!((marker.agent, marker.size), (ogre, Vec3::new(4.0, 2.0, 4.0)));
    assert_eq!(world.ai.confirm_cursor(hero), Some(ogre));
    assert_eq!((world.ai.target(hero).map(Target::agent), world.ai.marked(hero)), (Some(ogre), None));
}

#[test]
fn a_healer_can_pick_itself() {
    let mut world = World::default();
    let healer = world.spawn(0.0, Agent::new().team(1).target(Targeting::new()));
    world.run(1);
    world.ai.open_cursor(healer, 1.0, Filter::LIVING | Filter::ALLY).unwrap();
    assert_eq!(world.ai.confirm_cursor(healer), Some(healer));
    assert_eq!(world.names(1), ["marked"]);
}
