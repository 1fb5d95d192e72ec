use hulldown::prelude::*;
use hulldown::rapier3d::prelude::ColliderBuilder;
use hulldown::{Error, FilterContext};

use crate::world::{World, foe, guard};

#[test]
fn a_target_whose_body_is_simply_removed_is_lost_once() {
    let mut world = World::default();
    let (guard, fox) = (world.spawn(0.0, guard()), world.spawn(5.0, foe()));
    assert_eq!(world.names(1), ["seen", "target_found"]);
    world.remove_body(world.ai.sensors().body(fox).unwrap());
    let events = world.run(5);
    assert!(matches!(events[..], [Event::Unseen { .. }, Event::TargetLost { reason: LossReason::Despawned, .. }]));
    assert!(world.ai.agent(fox).is_none());
    assert_eq!(world.ai.assign(guard, fox), Err(Error::UnknownAgent(fox)));
}

#[test]
fn death_closes_what_is_open_in_order_and_leaves_no_state() {
    let mut world = World::default();
    let alert = Awareness::new().always_aware(true);
    let guard = guard().awareness(alert).target(Targeting::new().roles(true)).stare(Stare::new()).brain("sentry");
    let (guard, fox) = (world.spawn(0.0, guard), world.spawn(5.0, foe()));
    world.ai.set_aim(fox, Vec3::NEG_X).unwrap();
    world.run(2);
    world.ai.set_life(guard, Life::Dead).unwrap();
    assert!(world.ai.state(guard).is_none() && world.ai.target(guard).is_none());
    assert_eq!(world.names(3), ["died", "unseen", "awareness_changed", "target_lost", "role_changed", "stare_level"]);
    world.ai.edit(guard, |it| it.life(Life::Living)).unwrap();
    assert!(
        matches!(world.run(1).last(), Some(Event::StateChanged { from, to, .. }) if **from == *"idle" && **to == *"attack")
    );
}

#[test]
fn a_commands_events_come_with_the_next_tick_and_last_until_the_one_after() {
    let mut world = World::default();
    let (guard, friend) = (world.spawn(0.0, guard()), world.spawn(5.0, Agent::new().team(1)));
    world.run(1);
    world.ai.assign(guard, friend).unwrap();
    assert!(world.ai.events().is_empty() && world.ai.target(guard).is_some());
    assert_eq!(world.names(1), ["target_found", "seen"]);
    assert!(world.names(1).is_empty());
}

#[test]
fn an_initial_target_is_located_once_the_world_is_read() {
    let mut world = World::default();
    let fox = world.spawn(90.0, foe());
    let guard = world.spawn(0.0, guard().target(Targeting::new().initial_target(fox)));
    assert_eq!(world.names(1), ["target_found", "lose_timer_started"]);
    assert_eq!(world.ai.target(guard).unwrap().last_known(), Some(Vec3::X * 90.0));
}

#[test]
fn damaged_optics_keep_the_target_and_start_its_timer() {
    let mut world = World::default();
    let (guard, _) = (world.spawn(0.0, guard()), world.spawn(20.0, foe()));
    world.run(1);
    world.ai.edit(guard, |it| it.sight(Sight::new().range(5.0))).unwrap();
    assert_eq!(world.names(1), ["unseen", "lose_timer_started"]);
    world.ai.edit(guard, |it| it.sight(Sight::new())).unwrap();
    assert_eq!(world.names(1), ["seen", "target_regained"]);
}

#[test]
fn one_custom_filter_serves_sight_hearing_and_the_pool() {
    let mut world = World::default();
    world.ai.add_filter("fair", |it: &FilterContext<'_>| it.passes_flags() && it.other().value("armed") == Some(1.0));
    let hunter = guard().hearing(Hearing::new()).target(Targeting::new().candidates(Candidates::Pool));
    let (_, fox) = (world.spawn(0.0, hunter.custom_filter("fair")), world.spawn(5.0, foe().registered(true)));
    for (armed, expected) in [(0.0, &["registered"][..]), (1.0, &["heard", "seen", "target_found"])] {
        world.ai.set_value(fox, "armed", armed).unwrap();
        world.ai.noise(Noise::new(fox)).unwrap();
        assert_eq!(world.names(1), expected);
    }
}

#[test]
fn a_refused_spawn_names_the_cause_and_leaves_no_trace() {
    let mut world = World::default();
    let first = world.spawn(0.0, guard());
    let (taken, free) = (world.ai.sensors().body(first).unwrap(), world.body(1.0, ColliderBuilder::ball(1.0)));
    let before = world.ai.state_hash();
    for (body, agent, cause) in [
        (free, guard().sight(Sight::new().fov_degrees(400.0)), "`sight.fov` is 400, but must be from 0 to 360"),
        (free, guard().brain("genius"), "there is no brain named `genius`"),
        (free, guard().target(Targeting::new().selector(Selector::custom("odd"))), "there is no selector named `odd`"),
        (free, guard().radio(Radio::new().range(f32::NAN)), "`radio.range` is NaN"),
        (taken, guard(), "#1"),
    ] {
        let message = world.ai.spawn(body, agent).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
        assert_eq!(world.ai.state_hash(), before);
    }
}
