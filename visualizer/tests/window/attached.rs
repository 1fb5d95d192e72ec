//! The window on a game that runs on another thread. Each test makes its own socket.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use egui::Key;
use hulldown::prelude::*;
use hulldown::rapier3d::prelude::*;
use hulldown_link::{Address, Link};
use hulldown_scenes::Scene;
use hulldown_visualizer::Viewer;

use crate::desk::Desk;

const DT: Duration = Duration::from_millis(50);
const PROFILE: &str = "# Ours.\n[[kind]]\nname = 'watcher'\nsight = { range = 10 } # Short.\n";

/// A fox walks towards a sentry, who sees it from tick 21 on. A guard stands aside. It starts paused.
struct Game {
    name: String,
    folder: tempfile::TempDir,
    ticks: Arc<AtomicU64>,
    ends: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl Game {
    fn start(test: &str) -> Self {
        let (name, folder) = (format!("window-{}-{test}", std::process::id()), tempfile::tempdir().unwrap());
        let (mut world, mut physics, mut link) = (AiWorld::new(), PhysicsWorld::new(), Link::listen(&name).unwrap());
        std::fs::write(folder.path().join("kinds.toml"), PROFILE).unwrap();
        link.set_files([folder.path().join("kinds.toml")]);
        link.pause();
        physics.integration_parameters.dt = DT.as_secs_f32();
        physics.insert_collider(ColliderBuilder::cuboid(40.0, 0.5, 40.0).translation(Vec3::NEG_Y * 0.5), None);
        let mut sentry = Agent::new().name("sentry").team(1).sight(Sight::new().range(10.0)).brain("sentry");
        sentry.profile.kind = Some("watcher".into());
        for (z, speed, agent) in [(0.0, 0.0, sentry), (-11.58, 1.0, Agent::new().name("fox").team(2))] {
            let body = RigidBodyBuilder::kinematic_velocity_based()
                .translation(Vec3::new(0.0, 1.0, z))
                .linvel(Vec3::Z * speed);
            world.add_agent(physics.insert(body, ColliderBuilder::ball(0.5)).0, Health::new(), agent).unwrap();
        }
        let guard = Agent::new().name("guard").team(2).brain("guard");
        world.spawn(&mut physics, Pose::translation(14.0, 1.0, 0.0), Character::new(), guard).unwrap();
        let (ticks, ends) = (Arc::<AtomicU64>::default(), Arc::<AtomicBool>::default());
        let mut game = Self { name, folder, ticks: ticks.clone(), ends: ends.clone(), thread: None };
        game.thread = Some(std::thread::spawn(move || {
            let mut may_run = true;
            while !ends.load(Ordering::Relaxed) {
                if may_run {
                    world.before_physics(&mut physics, DT);
                    physics.step();
                    world.after_physics(&physics, DT);
                    ticks.fetch_add(1, Ordering::Relaxed);
                }
                may_run = link.update((&mut world, &physics));
                link.idle(Duration::from_millis(10));
            }
        }));
        game
    }

    fn attach(&self) -> Desk {
        let mut desk = Desk::new(Viewer::attach(&Address::local(&self.name).unwrap()).unwrap());
        wait(&mut desk, "The game is paused.");
        desk
    }

    fn tick(&self) -> u64 {
        self.ticks.load(Ordering::Relaxed) - 1
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        self.ends.store(true, Ordering::Relaxed);
        self.thread.take().unwrap().join().ok();
    }
}

/// The game goes by the clock, and not by the window's frames.
#[track_caller]
fn wait_until<'a>(desk: &'a mut Desk, what: &str, holds: impl Fn(&Desk) -> bool) -> &'a mut Desk {
    let start = Instant::now();
    while !holds(desk.steps(1)) {
        assert!(start.elapsed() < Duration::from_secs(30), "never came to pass: {what}\n{:#?}", desk.labels());
        std::thread::sleep(Duration::from_millis(5));
    }
    desk.steps(1)
}

#[track_caller]
fn wait<'a>(desk: &'a mut Desk, words: &str) -> &'a mut Desk {
    wait_until(desk, words, |desk| desk.shows(words))
}

fn break_on(desk: &mut Desk, text: &str, button: &str) {
    desk.click_first("Pause on").type_in("A state, a part of a tree, or a condition", text).click(button);
    desk.0.key_press(Key::Escape);
    desk.steps(2);
}

#[test]
fn the_window_breaks_on_a_state_steps_looks_back_and_keeps_a_test() {
    let game = Game::start("break");
    let mut desk = game.attach();
    break_on(&mut desk, "health <", "When it holds");
    wait(&mut desk, "`health <` is no breakpoint").click("Dismiss");
    break_on(&mut desk, "attack", "On entering it");
    desk.click("Play");
    wait(&mut desk, "Paused on tick 21: sentry goes from idle to attack").assert_shows("Selected: sentry");
    assert_eq!((desk.frame().tick, game.tick()), (21, 21));

    desk.click("Step forward");
    wait(&mut desk, "tick 22").click("Step back").click("Step forward");
    assert_eq!((desk.frame().tick, game.tick()), (22, 22));

    let path = game.folder.path().join("kept.toml");
    desk.click("Keep this as a test…").type_in("Path", path.to_str().unwrap()).click("Keep");
    desk.assert_shows("Events that it expects: 4. Events in which it differs from the game: 0.");
    assert_eq!(Scene::load(&path).unwrap().expectation_count(), 4);

    desk.click("Play");
    wait_until(&mut desk, "it runs on", |desk| desk.frame().tick > 30).click("Pause");
    wait(&mut desk, "The game is paused.");
    assert_eq!(desk.frame().tick, game.tick());
    drop(game);
    wait(&mut desk, "the game has ended");
    let _restarted = Game::start("break");
    desk.click("Attach again");
    wait(&mut desk, "The game is paused.").assert_shows("Pause on entering attack");
}

#[test]
fn the_change_tab_changes_the_game_and_writes_into_the_profile() {
    let game = Game::start("change");
    let mut desk = game.attach();
    desk.click("sentry").click("Change").type_in("Sight range value", "25").0.key_press(Key::Enter);
    wait(&mut desk, "sight.range = 25").click("Step forward");
    wait_until(&mut desk, "it sees further", |desk| desk.agent("sentry").target.is_some());
    desk.click("Write into kinds.toml").assert_shows("Written into kinds.toml");
    assert_eq!(std::fs::read_to_string(game.folder.path().join("kinds.toml")).unwrap(), PROFILE.replace("10", "25"));
}

#[test]
fn the_window_forces_a_state_makes_a_noise_and_gives_a_task() {
    let game = Game::start("orders");
    let mut desk = game.attach();
    let beside = desk.place_of("guard").lerp(desk.place_of("sentry"), 0.3) + egui::vec2(0.0, 25.0);
    desk.click("guard").click("Change").click("Force a state").click("Force: alert");
    wait(&mut desk, "it enters that state").click("Make a noise…").click_at(beside);
    wait(&mut desk, "the noise is made").click("Send it to…").click_at(beside);
    wait(&mut desk, "it has its task").click("Step forward");
    wait(&mut desk, "guard goes from patrol to alert (forced from outside)")
        .assert_shows("guard notices a noise (thrown)");
    desk.click("Why").assert_shows("guard is in alert: it ");
}
