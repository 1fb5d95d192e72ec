//! The live link, with a client in the place of the window.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_hulldown::hulldown_link::{Address, Breakpoint, Client, GameState, Message, Request, Trigger};
use bevy_hulldown::prelude::*;
use bevy_hulldown::{LiveLink, hulldown};

use crate::yard::{Engine, Yard, app, at};

const PATIENCE: Duration = Duration::from_secs(60);

struct Attached {
    yard: Yard,
    client: Client,
    state: GameState,
    last_frame: Option<u64>,
}

/// The fixed ticks that the game's own systems have had.
#[derive(Resource, Default)]
struct Ticks(u64);

fn socket_name(test: &str) -> String {
    format!("bevy-{test}-{}", std::process::id())
}

impl Attached {
    /// A game that waits for its first tick, and that runs five ticks on each frame.
    fn new(engine: Engine, test: &str, more: impl FnOnce(&mut App)) -> Self {
        let name = socket_name(test);
        let app = app(engine, |app| {
            app.add_plugins(LinkPlugin::listen(&name).paused()).insert_resource(TimeUpdateStrategy::FixedTimesteps(5));
            app.init_resource::<Ticks>().add_systems(FixedUpdate, |mut ticks: ResMut<Ticks>| ticks.0 += 1);
            more(app);
        });
        let mut yard = Yard { app, engine };
        yard.block(Vec3::new(30.0, 1.0, 30.0), Transform::from_xyz(0.0, -0.5, 0.0));
        let client = Client::watch(&Address::local(&name).unwrap()).unwrap();
        Self { yard, client, state: GameState::default(), last_frame: None }
    }

    /// Runs frames until the client has had a message after which `is_done` holds.
    #[track_caller]
    fn until(&mut self, mut is_done: impl FnMut(&Self, &Message) -> bool) {
        let start = Instant::now();
        while start.elapsed() < PATIENCE {
            self.yard.run(1);
            while let Some(message) = self.client.receive(Duration::from_millis(1)).unwrap() {
                match &message {
                    Message::State(state) => self.state = state.clone(),
                    Message::Frame(frame) => self.last_frame = Some(frame.tick),
                    _ => {}
                }
                if is_done(self, &message) {
                    return;
                }
            }
        }
        panic!("the game has not answered");
    }

    #[track_caller]
    fn ask(&mut self, request: Request) {
        let asked = self.client.send(request).unwrap();
        self.until(|_, message| match message {
            Message::Answer(number, answer) => answer.as_ref().map(|_| *number == asked).unwrap(),
            _ => false,
        });
    }

    fn ticks(&self) -> u64 {
        self.yard.app.world().resource::<Ticks>().0
    }
}

#[test]
fn a_step_runs_exactly_its_ticks_of_the_whole_game() {
    for engine in [Engine::Avian, Engine::Rapier] {
        let mut game = Attached::new(engine, "step", |_| {});
        let tank =
            game.yard.spawn((Vehicle::tank(), ManualOrders(hulldown::Orders::new().throttle(1.0)), at(0.0, 8.0)));
        game.yard.run(3);
        assert_eq!(game.ticks(), 0);
        game.ask(Request::Step(43));
        let place = game.yard.place(tank);
        assert_eq!(game.yard.run(5).place(tank), place);
        assert!(place.z < 7.5, "{place}");
        assert_eq!((game.ticks(), game.last_frame), (43, Some(game.yard.hulldown().ai().clock().tick())));
    }
}

#[test]
fn a_changed_setting_takes_effect_and_a_breakpoint_stops_the_game_on_its_tick() {
    for engine in [Engine::Avian, Engine::Rapier] {
        let mut game = Attached::new(engine, "break", |_| {});
        let guard = (Name::new("guard"), Team(1), Character::default(), Brain::new("guard"), at(0.0, 5.0));
        let guard = game.yard.spawn((guard, Sight { range: 3.0, ..default() }));
        let thief = game.yard.spawn((Team(2), Character::default(), at(0.0, -3.0)));
        game.ask(Request::Step(100));
        assert_eq!(game.yard.get::<Target>(guard).entity, None);

        game.ask(Request::Set { key: "agent.guard.sight.range".into(), value: "20".into() });
        game.ask(Request::Breakpoints(vec![Breakpoint::new(Trigger::Enter("chase".into()), None)]));
        game.client.send(Request::Resume).unwrap();
        game.until(|game, _| game.state.stop.is_some());
        let tick = game.yard.run(3).hulldown().ai().clock().tick();
        assert_eq!(game.state.stop.as_ref().map(|stop| stop.tick), Some(tick));
        let Attached { mut yard, client, .. } = game;
        assert_eq!((yard.get::<Target>(guard).entity, yard.get::<BrainState>(guard).as_str()), (Some(thief), "chase"));

        drop(client);
        let start = Instant::now();
        while yard.run(1).hulldown().ai().clock().tick() == tick {
            assert!(start.elapsed() < PATIENCE, "the game should go on without the viewer that paused it");
        }
    }
}

#[test]
fn the_games_own_pause_and_the_links_leave_each_other_alone() {
    let mut game = Attached::new(Engine::Rapier, "pause", |_| {});
    assert!(!game.yard.run(3).world().resource::<Time<Virtual>>().is_paused());
    game.yard.world().resource_mut::<Time<Virtual>>().pause();
    game.ask(Request::Resume);
    game.yard.run(3);
    assert_eq!(game.ticks(), 0);
    game.ask(Request::Pause);
    game.yard.world().resource_mut::<Time<Virtual>>().unpause();
    game.yard.run(3);
    assert_eq!(game.ticks(), 0);
    game.yard.world().remove_resource::<LiveLink>();
    game.yard.run(2);
    assert_eq!(game.ticks(), 10);
}

#[test]
fn the_window_learns_where_the_profiles_are() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().canonicalize().unwrap().join("guards.ai.toml");
    std::fs::write(&file, "kind = [{ name = 'guard', sight = {} }]").unwrap();
    let mut game = Attached::new(Engine::Rapier, "files", |app| {
        app.add_plugins(AssetPlugin { file_path: folder.path().display().to_string(), ..default() });
    });
    let profile = game.yard.world().resource::<AssetServer>().load("guards.ai.toml");
    game.yard.spawn(Kind::new(profile, "guard"));
    game.until(|game, _| !game.state.files.is_empty());
    assert_eq!(game.state.files, [file]);
}

#[test]
fn a_game_whose_name_is_taken_runs_without_a_link() {
    let _first = Attached::new(Engine::Rapier, "taken", |_| {});
    let app = app(Engine::Rapier, |app| _ = app.add_plugins(LinkPlugin::listen(socket_name("taken")).paused()));
    let mut second = Yard { app, engine: Engine::Rapier };
    assert!(second.run(3).hulldown().ai().clock().has_started() && !second.world().contains_resource::<LiveLink>());
}
