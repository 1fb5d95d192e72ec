//! `hulldown run --listen`: a scene as a game that keeps to real time.

use std::time::{Duration, Instant};

use hulldown::rapier3d::prelude::{ColliderSet, RigidBodySet};
use hulldown::{Ai, AiWorld, Frame, FrameCapture};
use hulldown_link::{Address, Game, Link};
use hulldown_scenes::Simulation;

use crate::failure::Failure;
use crate::progress;

/// How often a run that waits looks for Ctrl-C.
const POLL: Duration = Duration::from_millis(20);
/// A run that has fallen further behind than this does not hurry to make up for it.
const MOST_BEHIND: Duration = Duration::from_millis(100);

pub(crate) struct Listening {
    link: Link,
    /// When the last tick was due.
    due: Instant,
}

impl Listening {
    pub(crate) fn new(name: &str, is_paused: bool, simulation: &Simulation) -> Result<Self, Failure> {
        let mut link = Link::listen_at(&Address::parse(name)?)?;
        link.set_files(simulation.scene().files());
        if !link.address().is_local() {
            crate::terminal::tell(format!("note: listening at {}", link.address()));
        }
        if is_paused {
            link.pause();
        }
        Ok(Self { link, due: Instant::now() })
    }

    /// Serves the link after a tick, until the next one is due and allowed.
    pub(crate) fn wait(&mut self, simulation: &mut Simulation) {
        let tick = simulation.tick().unwrap_or(0);
        let length = simulation.scene().time_of(tick + 1) - simulation.time();
        self.due = self.due.max(Instant::now().checked_sub(MOST_BEHIND).unwrap_or(self.due)) + length;
        while !progress::is_interrupted() {
            let (may_run, now) = (self.link.update(RunningScene(simulation)), Instant::now());
            if !may_run {
                self.due = now + length;
            } else if self.link.is_stepping() || now >= self.due || simulation.is_finished() {
                self.due = self.due.min(now);
                return;
            }
            self.link.idle(POLL.min(self.due - now));
        }
    }
}

struct RunningScene<'a>(&'a mut Simulation);

impl Game for RunningScene<'_> {
    fn ai(&self) -> &Ai {
        self.0.ai()
    }

    fn ai_mut(&mut self) -> &mut Ai {
        self.0.ai_mut()
    }

    fn sets(&self) -> (&RigidBodySet, &ColliderSet) {
        (&self.0.physics().bodies, &self.0.physics().colliders)
    }

    fn world(&self) -> Option<&AiWorld> {
        Some(self.0.world())
    }

    fn world_mut(&mut self) -> Option<&mut AiWorld> {
        Some(self.0.world_mut())
    }

    fn frame(&self, capture: &mut FrameCapture) -> Frame {
        self.0.frame(capture)
    }

    fn set(&mut self, key: &str, value: &str) -> Option<Result<(), String>> {
        Some(self.0.tune(key, value).map_err(|error| error.cause().to_owned()))
    }
}
