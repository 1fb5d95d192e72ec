use hulldown::prelude::*;
use hulldown::rapier3d::prelude::*;
use hulldown::{Frame, FrameCapture};
use hulldown_link::{Client, Link, Message, Request};

use crate::game::{DT, PATIENCE, Yard, frames, new_name, until};

#[test]
fn a_pause_outlasts_the_client_that_only_controls_and_a_step_runs_exactly_its_ticks() {
    let yard = Yard::running();
    yard.assert_runs(3);
    yard.control(Request::Pause).unwrap();
    let tick = yard.status()["tick"].as_u64().unwrap();
    assert_eq!(yard.control(Request::Step(7)).unwrap(), format!("paused at tick {}", tick + 7));
    let status = yard.status();
    assert_eq!((status["tick"].as_u64(), status["paused"].as_bool()), (Some(tick + 7), Some(true)));
    assert_eq!((yard.ticks(), status["agents"][0]["event"].as_str()), (tick + 8, Some("status")));
    yard.control(Request::Resume).unwrap();
    yard.assert_runs(20);
    assert_eq!(yard.status()["paused"], false);
}

#[test]
fn a_game_goes_on_when_the_viewer_that_paused_it_has_gone_and_stops_explaining() {
    let yard = Yard::running();
    let mut viewer = yard.watch();
    viewer.ask(Request::Pause).unwrap();
    assert_eq!(yard.status()["paused"], true);
    until("the game explains", || yard.is_explaining());
    drop(viewer);
    yard.assert_runs(20);
    assert!(!yard.is_explaining());
}

#[test]
fn a_viewer_that_comes_and_goes_leaves_the_pause_of_another_alone() {
    let yard = Yard::paused();
    let mut viewer = yard.watch();
    viewer.ask(Request::Step(2)).unwrap();
    drop(viewer);
    until("the viewer has gone", || !yard.is_explaining());
    let status = yard.status();
    assert_eq!((status["tick"].as_u64(), status["paused"].as_bool()), (Some(2), Some(true)));
}

#[test]
fn each_tick_of_a_step_comes_as_a_frame() {
    let yard = Yard::paused();
    let mut viewer = yard.watch();
    viewer.ask(Request::Step(100)).unwrap();
    assert_eq!(Vec::from_iter(frames(&mut viewer).iter().map(|frame| frame.tick)), Vec::from_iter(0..=100));
}

#[test]
fn a_step_that_the_end_of_the_game_cuts_short_says_so() {
    let yard = Yard::paused();
    let mut client = Client::control(&yard.address).unwrap();
    client.send(Request::Step(u32::MAX)).unwrap();
    yard.assert_runs(5);
    drop(yard);
    let answer = client.receive(PATIENCE).unwrap();
    assert!(
        matches!(&answer, Some(Message::Answer(1, Err(cause))) if cause.contains("the game has ended")),
        "{answer:?}"
    );
}

/// Walls and agents come and go, so that shapes and settings are sent, forgotten and sent again.
#[test]
fn the_frames_of_a_bare_ai_arrive_as_they_were_captured() {
    let (mut ai, mut physics, mut capture) = (Ai::new(), PhysicsWorld::new(), FrameCapture::new());
    let mut link = Link::listen(&new_name()).unwrap();
    let mut viewer = Client::watch(link.address()).unwrap();
    until("the viewer is there", || link.update((&mut ai, &physics)) && link.is_watched());
    let (mut walls, mut agents) = (Vec::new(), Vec::new());
    for tick in 0..200_u16 {
        let x = f32::from(tick % 17);
        if tick % 7 == 0 {
            walls.push(
                physics.insert_collider(ColliderBuilder::cuboid(1.0, 1.0 + x, 0.2).translation(Vec3::X * x), None),
            );
            let body =
                RigidBodyBuilder::kinematic_velocity_based().translation(Vec3::new(x, 0.0, 5.0)).linvel(Vec3::NEG_Z);
            let agent = Agent::new().team(tick as u8 % 2).sight(Sight::new().range(x + 1.0)).brain("sentry");
            agents.push(ai.spawn(physics.insert(body, ColliderBuilder::ball(0.5)).0, agent).unwrap());
        }
        if tick % 11 == 10 {
            physics.remove_collider(walls.remove(0));
            ai.despawn(agents.remove(0)).unwrap();
        }
        physics.step();
        ai.update(&physics.bodies, &physics.colliders, DT);
        link.wait((&mut ai, &physics.bodies, &physics.colliders));
        let came: Frame = loop {
            if let Message::Frame(frame) = viewer.receive(PATIENCE).unwrap().unwrap() {
                break *frame;
            }
        };
        assert_eq!(came, capture.capture(&ai, &physics.bodies, &physics.colliders), "tick {tick}");
    }
}
