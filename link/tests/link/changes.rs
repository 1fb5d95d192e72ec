use hulldown::prelude::*;
use hulldown_link::Request;

use crate::game::{Yard, frames};

#[test]
fn a_setting_changes_those_whom_its_key_names_from_the_next_tick_on() {
    for (key, sensing) in [
        ("agent.sentry.sight.range", [true, false]),
        ("agent.LOOKOUT.sight.range", [false, true]),
        ("agent.look*.sight.range", [false, true]),
        ("agent.2.sight.range", [false, true]),
        ("kind.watcher.sight.range", [true, false]),
        ("defaults.sight.range", [true, true]),
    ] {
        let yard = Yard::paused();
        yard.set(key, "20").unwrap();
        yard.control(Request::Step(1)).unwrap();
        assert_eq!(["sentry", "lookout"].map(|name| yard.status_of(name)["target"] == "fox"), sensing, "{key}");
    }
}

#[test]
fn a_change_shows_in_the_frame_of_a_paused_game() {
    let yard = Yard::paused();
    let mut viewer = yard.watch();
    viewer.ask(Request::SetOn { agent: yard.sentry, key: "sight.fov".into(), value: "45".into() }).unwrap();
    let frame = frames(&mut viewer).pop().unwrap();
    let sight = frame.agent(yard.sentry).unwrap().setup.sight.clone().unwrap();
    assert_eq!((frame.tick, sight.fov_degrees, sight.range), (0, 45.0, 10.0));
}

#[test]
fn a_bad_setting_is_refused_by_name_and_changes_nobody() {
    let yard = Yard::paused();
    let mut viewer = yard.watch();
    let before = frames(&mut viewer).pop().unwrap();
    for (key, value, words) in [
        ("agent.sentri.sight.range", "5", "did you mean `sentry`?"),
        ("agent.sentry.sight.rnage", "5", "did you mean `range`?"),
        ("agent.sentry.sight.fov", "400", "360"),
        ("agent.sentry.sight.range", "far", "range"),
        ("agent.sentry.brain", "genius", "genius"),
        ("agent.sentry.health", "101", "health"),
        ("agent.guard.character.radius", "0.5", "its size and its mass"),
        ("agent.guard.gun.damage", "3", "`guard` has no body with that key"),
        ("defaults.character.walk_speed", "3", "`sentry` has no body with that key"),
        ("agent.guard.skill", "3", "skill"),
        ("defaults.patrol", "[[1, 0, 1]]", "`sentry` has no body"),
        ("agent.sentry", "5", "agent.NAME.KEY"),
        ("ambient", "2", "ambient"),
        ("seed", "2", "a game has `ambient`"),
    ] {
        let refusal = yard.set(key, value).unwrap_err();
        assert!(refusal.starts_with(&format!("cannot set {key}={value}: ")) && refusal.contains(words), "{refusal}");
    }
    yard.set("ambient", "1").unwrap();
    assert_eq!(frames(&mut viewer).pop().unwrap().agents, before.agents);
}

#[test]
fn a_task_a_noise_and_a_forced_state_reach_the_brain() {
    let yard = Yard::paused();
    let patrol = Task::patrol([Vec3::new(50.0, 0.0, 3.0), Vec3::new(51.0, 0.0, 3.0)]);
    yard.control(Request::Task(yard.guard, patrol)).unwrap();
    yard.control(Request::Step(250)).unwrap();
    assert!(yard.status_of("guard")["position"][2].as_f64().unwrap() > 2.0);

    yard.control(Request::Noise(Noise::at(Vec3::new(52.0, 1.0, 3.0)))).unwrap();
    yard.control(Request::Step(3)).unwrap();
    assert_eq!(yard.status_of("guard")["state"], "pause");

    yard.control(Request::ForceState(yard.guard, "look_round".into())).unwrap();
    yard.control(Request::Step(1)).unwrap();
    assert_eq!(yard.status_of("guard")["state"], "look_round");

    for (agent, state, words) in [
        (yard.guard, "dance", "dance"),
        (yard.lookout, "idle", "only a state machine"),
        (yard.fox, "idle", "`fox` has no brain"),
    ] {
        let refusal = yard.control(Request::ForceState(agent, state.into())).unwrap_err();
        assert!(refusal.contains(words), "{refusal}");
    }
}

#[test]
fn a_setting_of_a_body_changes_how_it_moves() {
    let walked = |speed: &str| {
        let yard = Yard::paused();
        yard.set("agent.guard.character.walk_speed", speed).unwrap();
        let patrol = Task::patrol([Vec3::new(50.0, 0.0, 30.0), Vec3::new(51.0, 0.0, 30.0)]);
        yard.control(Request::Task(yard.guard, patrol)).unwrap();
        yard.control(Request::Step(250)).unwrap();
        yard.status_of("guard")["position"][2].as_f64().unwrap()
    };
    assert!(walked("3") > 2.0 * walked("1"));
}
