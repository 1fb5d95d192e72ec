//! The live link: all that a client sends to a game, or a game to a client, as one file. No socket is opened.

use std::fs;
use std::path::Path;
use std::time::Duration;

use hulldown::prelude::*;
use hulldown::rapier3d::prelude::*;
use hulldown::record::FrameEncoder;
use hulldown::{Frame, FrameCapture, Random};
use hulldown_link::internal::{greeting, read_as_client, read_as_game};
use hulldown_link::{Breakpoint, Request, Trigger};
use hulldown_scenes::Simulation;
use rmpv::Value;

use crate::mutate::{self, Dictionary, below, how_many, one_in, packed, pick};
use crate::{Failure, Target, exercise};

const DT: Duration = Duration::from_millis(20);

pub struct Conversations {
    requests: Vec<Value>,
    /// A few frames in a row, of each built-in scene.
    runs: Vec<Vec<Value>>,
    request_words: Dictionary,
    frame_words: Dictionary,
}

fn game() -> Result<(AiWorld, PhysicsWorld, AgentId), Failure> {
    let (mut world, mut physics) = (AiWorld::new(), PhysicsWorld::new());
    physics.insert_collider(ColliderBuilder::cuboid(10.0, 0.5, 10.0), None);
    world.ai_mut().add_light(Light::new().name("lamp"))?;
    let guard = Agent::new().name("guard").team(1).brain("guard");
    let guard = world.spawn(&mut physics, Pose::IDENTITY, Character::new(), guard)?;
    let (fox, _) =
        physics.insert(RigidBodyBuilder::fixed().translation(Vec3::new(0.0, 1.0, -4.0)), ColliderBuilder::ball(0.5));
    world.add_agent(fox, Health::new(), Agent::new().name("fox").team(2))?;
    Ok((world, physics, guard))
}

fn message(kind: u8, body: &[u8]) -> Vec<u8> {
    [&(body.len() as u32).to_le_bytes()[..], &[kind], body].concat()
}

impl Conversations {
    pub fn new() -> Result<Self, Failure> {
        let guard = game()?.2;
        let settings = [
            ("agent.guard.sight.range", "12.5"),
            ("defaults.target", "{ selector = { aware = 'lost' }, lose_internal = 2 }"),
            ("agent.*.health", "3"),
            ("agent.1.patrol", "[[1, 0, 2]]"),
            ("agent.guard.fight_only", "fox"),
            ("agent.fox.life", "dead"),
            ("agent.guard.brain", "sentry"),
            ("light.lamp.range", "4"),
            ("ambient", "0.2"),
        ];
        let triggers = [
            Trigger::Event("seen".into()),
            Trigger::Enter("hunt".into()),
            Trigger::Condition("health < 20 or noted(a)".into()),
        ];
        let mut all =
            vec![Request::Pause, Request::Resume, Request::Step(2), Request::Status, Request::Focus(Some(guard))];
        all.extend(settings.map(|(key, value)| Request::Set { key: key.into(), value: value.into() }));
        all.extend([
            Request::SetOn { agent: guard, key: "hearing.range".into(), value: "9".into() },
            Request::Task(guard, Task::patrol([Vec3::X, Vec3::Z])),
            Request::Noise(Noise::new(guard).position(Vec3::ONE).tag("shot")),
            Request::ForceState(guard, "search".into()),
            Request::Breakpoints(triggers.map(|trigger| Breakpoint::new(trigger, guard)).into()),
        ]);
        let as_tree = |request| serde_json::from_str(&serde_json::to_string(request)?);
        let requests: Vec<Value> = all.iter().map(as_tree).collect::<Result<_, _>>()?;

        let mut runs = Vec::new();
        for scene in exercise::built_in()? {
            let (mut simulation, mut capture, mut run) = (Simulation::new(&scene)?, FrameCapture::new(), Vec::new());
            simulation.ai_mut().set_explaining(true);
            (0..(scene.last_tick() / 4).min(60)).for_each(|_| _ = simulation.step());
            for _ in 0..3 {
                simulation.step();
                run.push(rmp_serde::from_slice(&rmp_serde::to_vec_named(&simulation.frame(&mut capture))?)?);
            }
            runs.push(run);
        }
        let (request_words, frame_words) = (Dictionary::of(&requests), Dictionary::of(runs.iter().flatten()));
        Ok(Self { requests, runs, request_words, frame_words })
    }

    fn to_game(&self, random: &mut Random) -> Vec<Vec<u8>> {
        let mut messages = vec![message(b'J', br#"{"token":null,"watches":true}"#)];
        for number in 0..1 + below(random, 8) {
            let mut request = pick(random, &self.requests).clone();
            if one_in(random, 2) {
                self.request_words.mutate(random, &mut request);
            }
            let request = serde_json::to_string(&request).unwrap_or_default();
            let mut body = format!(r#"{{"request":[{number},{request}]}}"#).into_bytes();
            if one_in(random, 10) {
                mutate::bytes(random, &mut body);
            }
            messages.push(message(b'J', &body));
        }
        messages
    }

    fn to_client(&self, random: &mut Random) -> Vec<Vec<u8>> {
        let (mut messages, mut encoder) = (vec![message(b'J', br#""welcome""#)], FrameEncoder::new());
        messages.push(message(b'J', br#"{"state":{"paused":true,"stop":{"tick":1,"words":"x"},"files":["a"]}}"#));
        for mut frame in pick(random, &self.runs).clone() {
            if one_in(random, 3) {
                (0..how_many(random)).for_each(|_| self.frame_words.mutate(random, &mut frame));
            }
            let frame = rmp_serde::from_slice::<Frame>(&packed(&frame)).ok();
            let Some(mut body) = frame.and_then(|frame| encoder.encode(&frame).ok()) else { continue };
            if one_in(random, 4) {
                mutate::bytes(random, &mut body);
            }
            messages.push(message(b'F', &body));
        }
        messages
    }
}

impl Target for Conversations {
    fn generate(&self, random: &mut Random) -> (Vec<u8>, &'static str) {
        let (messages, extension) =
            if one_in(random, 2) { (self.to_game(random), "to-game") } else { (self.to_client(random), "to-client") };
        let mut bytes = [greeting(), messages.concat()].concat();
        if one_in(random, 8) {
            mutate::bytes(random, &mut bytes);
        }
        (bytes, extension)
    }

    fn consume(&self, file: &Path) -> Result<(), Failure> {
        let bytes = fs::read(file)?;
        if file.extension() == Some("to-client".as_ref()) {
            return Ok(read_as_client(&bytes, exercise::look_at)?);
        }
        let (mut world, mut physics, _) = game()?;
        // The link only borrows the physics, so bodies stay where they are while their brains think.
        world.before_physics(&mut physics, DT);
        Ok(read_as_game(&bytes, &mut (&mut world, &physics), |(world, physics)| world.after_physics(*physics, DT))?)
    }
}
