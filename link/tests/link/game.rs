use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use hulldown::composed::{Action, ComposedBrain};
use hulldown::prelude::*;
use hulldown::rapier3d::prelude::*;
use hulldown::utility::Plan;
use hulldown::{Frame, vocabulary};
use hulldown_link::{Address, Client, Link, Message, Request, Stop};
use serde_json::Value;

pub(crate) const DT: Duration = Duration::from_millis(20);
/// Nothing takes this long unless it is broken.
pub(crate) const PATIENCE: Duration = Duration::from_secs(60);

pub(crate) fn new_name() -> String {
    static COUNT: AtomicU64 = AtomicU64::new(0);
    format!("test-{}-{}", std::process::id(), COUNT.fetch_add(1, Ordering::Relaxed))
}

#[track_caller]
pub(crate) fn until(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < PATIENCE, "never came to pass: {what}");
        std::thread::sleep(Duration::from_millis(2));
    }
}

/// A fox walks towards a sentry and a lookout, and comes within their 10 m of sight on tick 51. A guard stands far off.
pub(crate) struct Yard {
    pub(crate) address: Address,
    pub(crate) sentry: AgentId,
    pub(crate) lookout: AgentId,
    pub(crate) fox: AgentId,
    pub(crate) guard: AgentId,
    ticks: Arc<AtomicU64>,
    is_explaining: Arc<AtomicBool>,
    ends: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl Yard {
    /// Paused after tick 0.
    pub(crate) fn paused() -> Self {
        Self::at(&Address::local(&new_name()).unwrap(), true)
    }

    pub(crate) fn running() -> Self {
        Self::at(&Address::local(&new_name()).unwrap(), false)
    }

    pub(crate) fn at(address: &Address, is_paused: bool) -> Self {
        let (mut world, mut physics) = (AiWorld::new(), PhysicsWorld::new());
        physics.integration_parameters.dt = DT.as_secs_f32();
        physics.insert_collider(ColliderBuilder::cuboid(60.0, 0.5, 60.0).translation(Vec3::NEG_Y * 0.5), None);
        let words = vocabulary::<()>();
        let alarm = [
            Plan::condition(Action::test(words.condition("has_target").unwrap())),
            Plan::action(words.action("aim").unwrap()),
        ];
        let tree = Plan::reactive_fallback([Plan::sequence(alarm), Plan::action(words.action("idle").unwrap())]);
        world.ai_mut().add_brain("tree", ComposedBrain::tree(tree).unwrap());
        let mut add = |place: Vec3, speed: f32, agent: Agent| {
            let body = RigidBodyBuilder::kinematic_velocity_based().translation(place).linvel(Vec3::Z * speed);
            world.add_agent(physics.insert(body, ColliderBuilder::ball(0.5)).0, Health::new(), agent).unwrap()
        };
        let watcher = |name| Agent::new().name(name).team(1).sight(Sight::new().range(10.0));
        let mut of_kind = watcher("sentry").brain("sentry");
        of_kind.profile.kind = Some("watcher".into());
        let sentry = add(Vec3::Y, 0.0, of_kind);
        let lookout = add(Vec3::Y, 0.0, watcher("lookout").brain("tree"));
        let fox = add(Vec3::new(0.0, 1.0, -11.53), 1.0, Agent::new().name("fox").team(2));
        let guard = Agent::new().name("guard").team(1).brain("guard");
        let guard = world.spawn(&mut physics, Pose::translation(50.0, 1.0, 0.0), Character::new(), guard).unwrap();

        let mut link = Link::listen_at(address).unwrap();
        if is_paused {
            link.pause();
        }
        let (address, (ticks, is_explaining, ends)) = (link.address().clone(), Default::default());
        let mut yard = Self { address, sentry, lookout, fox, guard, ticks, is_explaining, ends, thread: None };
        let (ticks, is_explaining, ends) = (yard.ticks.clone(), yard.is_explaining.clone(), yard.ends.clone());
        yard.thread = Some(std::thread::spawn(move || {
            let mut may_run = true;
            while !ends.load(Ordering::Relaxed) {
                if may_run {
                    world.before_physics(&mut physics, DT);
                    physics.step();
                    world.after_physics(&physics, DT);
                    ticks.fetch_add(1, Ordering::Relaxed);
                }
                may_run = link.update((&mut world, &physics));
                is_explaining.store(world.ai().is_explaining(), Ordering::Relaxed);
                link.idle(Duration::from_millis(1));
            }
        }));
        yard
    }

    pub(crate) fn ticks(&self) -> u64 {
        self.ticks.load(Ordering::Relaxed)
    }

    pub(crate) fn is_explaining(&self) -> bool {
        self.is_explaining.load(Ordering::Relaxed)
    }

    #[track_caller]
    pub(crate) fn assert_runs(&self, ticks: u64) {
        let start = self.ticks();
        until("the game runs on", || self.ticks() >= start + ticks);
    }

    pub(crate) fn watch(&self) -> Client {
        Client::watch(&self.address).unwrap()
    }

    /// One request on a connection of its own, as `hulldown control` gives it.
    pub(crate) fn control(&self, request: Request) -> Result<String, String> {
        Client::control(&self.address).unwrap().ask(request).map_err(|error| error.to_string())
    }

    pub(crate) fn set(&self, key: &str, value: &str) -> Result<String, String> {
        self.control(Request::Set { key: key.into(), value: value.into() })
    }

    pub(crate) fn status(&self) -> Value {
        serde_json::from_str(&self.control(Request::Status).unwrap()).unwrap()
    }

    pub(crate) fn status_of(&self, name: &str) -> Value {
        self.status()["agents"].as_array().unwrap().iter().find(|it| it["agent"] == name).unwrap().clone()
    }
}

impl Drop for Yard {
    fn drop(&mut self) {
        self.ends.store(true, Ordering::Relaxed);
        let ended = self.thread.take().unwrap().join();
        assert!(ended.is_ok() || std::thread::panicking(), "the game has panicked");
    }
}

/// The frames that have come by the time of an answer.
pub(crate) fn frames(client: &mut Client) -> Vec<Frame> {
    client.ask(Request::Status).unwrap();
    let messages = std::iter::from_fn(|| client.receive(Duration::ZERO).unwrap());
    messages.filter_map(|message| if let Message::Frame(frame) = message { Some(*frame) } else { None }).collect()
}

/// Resumes, and gives the next stop.
pub(crate) fn run_to_stop(client: &mut Client) -> Stop {
    frames(client);
    client.ask(Request::Resume).unwrap();
    let start = Instant::now();
    loop {
        assert!(start.elapsed() < PATIENCE, "no breakpoint was set off");
        if let Some(Message::State(state)) = client.receive(PATIENCE).unwrap()
            && let Some(stop) = state.stop
        {
            return stop;
        }
    }
}
