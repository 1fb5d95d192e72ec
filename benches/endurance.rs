//! A simulated day at 60 Hz in which agents keep spawning and dying. It fails unless memory stays flat and every lose
//! timer takes exactly its ticks.

use std::collections::{BTreeMap, VecDeque};
use std::process::ExitCode;
use std::time::Duration;

use hulldown::prelude::*;
use hulldown::rapier3d::prelude::*;
use hulldown::{Error, Random};

const RATE: u32 = 60;
const AGENTS: usize = 16;
const HOURS: u32 = 24;
/// Buffers grow to the busiest tick so far, which takes a while to come.
const SETTLING_HOURS: u32 = 4;
const ALLOWED_GROWTH: f64 = 1.25;

struct Day {
    physics: PhysicsWorld,
    ai: Ai,
    random: Random,
    agents: VecDeque<(AgentId, RigidBodyHandle)>,
    /// The tick on which each running timer must end.
    deadlines: BTreeMap<AgentId, u64>,
    timeouts: u64,
    inexact: u64,
}

impl Day {
    fn new() -> Self {
        let mut physics = PhysicsWorld::new();
        physics.insert_collider(ColliderBuilder::cuboid(0.5, 5.0, 25.0), None);
        let (agents, deadlines) = Default::default();
        Self { physics, ai: Ai::new(), random: Random::new(1, 1), agents, deadlines, timeouts: 0, inexact: 0 }
    }

    fn place(&mut self) -> Vec3 {
        Vec3::new(self.random.between(-30.0, 30.0), 0.0, self.random.between(-30.0, 30.0))
    }

    fn spawn(&mut self) -> Result<(), Error> {
        let kind = self.random.index(8).unwrap_or(0);
        let targeting = Targeting::new().lose_internal(Duration::from_secs(3)).roles(true);
        let agent = Agent::new().team(1 + kind as u8 % 2).sight(Sight::new()).registered(true).brain("sentry");
        let agent = match kind / 2 {
            0 => agent.target(targeting).radio(Radio::new()),
            1 => agent.target(targeting).awareness(Awareness::new()).hearing(Hearing::new()),
            2 => agent.target(targeting.candidates(Candidates::Pool)).stare(Stare::new()),
            _ => agent.target(targeting.selector(Selector::Threat).auto_engage(true)),
        };
        let body = RigidBodyBuilder::kinematic_position_based().translation(self.place());
        let (body, _) = self.physics.insert(body, ColliderBuilder::ball(0.5));
        self.agents.push_back((self.ai.spawn(body, agent)?, body));
        Ok(())
    }

    /// The oldest agent is a corpse for a second; then its body is removed, and a new agent comes.
    fn second(&mut self) -> Result<(), Error> {
        if let Some((_, body)) = self.agents.pop_front() {
            self.physics.remove_body(body);
        }
        while self.agents.len() < AGENTS {
            self.spawn()?;
        }
        self.ai.set_life(self.agents[0].0, Life::Dead)?;
        for _ in 0..3 {
            let [(agent, body), (other, _)] = [(); 2].map(|()| self.agents[self.random.index(AGENTS).unwrap_or(0)]);
            let place = self.place();
            self.physics.bodies[body].set_translation(place, true);
            self.ai.hit(agent, Hit::by(other).amount(1.0))?;
            self.ai.noise(Noise::new(other))?;
        }
        self.physics.step();
        (0..RATE).for_each(|_| self.tick());
        Ok(())
    }

    fn tick(&mut self) {
        self.ai.update(&self.physics.bodies, &self.physics.colliders, Duration::from_secs(1) / RATE);
        let tick = self.ai.clock().tick();
        for event in self.ai.events() {
            match *event {
                Event::LoseTimerStarted { agent, seconds, .. } => {
                    self.deadlines.insert(agent, tick + (seconds * f64::from(RATE)) as u64);
                }
                Event::TargetLost { agent, reason, .. } => {
                    let deadline = self.deadlines.remove(&agent);
                    self.timeouts += u64::from(reason == LossReason::Timeout);
                    self.inexact += u64::from(reason == LossReason::Timeout && deadline != Some(tick));
                }
                _ => {}
            }
        }
    }
}

fn main() -> Result<ExitCode, Error> {
    let (mut day, mut held, mut settled) = (Day::new(), 0, 1);
    for hour in 1..=HOURS {
        let mut outcome = Ok(());
        held += allocation_counter::measure(|| outcome = (0..3600).try_for_each(|_| day.second())).bytes_current;
        outcome?;
        if hour == SETTLING_HOURS {
            settled = held;
        }
        if hour % SETTLING_HOURS == 0 {
            println!("hour {hour:2}: {held} bytes held");
        }
    }
    let growth = held as f64 / settled as f64;
    println!("memory at hour {HOURS} is {growth:.3} times that at hour {SETTLING_HOURS}");
    println!("{} of {} timers ended on another tick than theirs", day.inexact, day.timeouts);
    Ok(if growth <= ALLOWED_GROWTH && day.inexact == 0 && day.timeouts > 0 {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}
