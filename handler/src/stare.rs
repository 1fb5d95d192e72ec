use std::time::Duration;

use hulldown_core::{AgentId, Clock, Error, Event, Member, Random, Timer, settings};
use serde::{Deserialize, Serialize};

use crate::Dispatch;

/// The level is announced when it has moved by more than this.
const LEVEL_STEP: f32 = 0.01;
/// Keeps an aim that is exactly on the edge of the cone inside it, in spite of rounding.
const EDGE_DEGREES: f32 = 1e-3;

settings! {
    /// A feeling for how directly an agent's target aims at it. Walls and awareness play no part.
    pub struct Stare {
        /// Whether it is on. Switching it off clears the level and the timer. Default: true.
        enabled: bool = true,
        /// The time between readings; zero is every tick. Default: 0.1 s.
        interval: Duration = Duration::from_millis(100),
        /// How far off the aim may be, from 5 to 90 degrees, for the timer to run. Default: 15.
        half_angle_degrees: f32 = 15.0,
        /// How long the first stare must be held, from 0.1 to 10 s. Later ones take up to twice that. Default: 3 s.
        time: Duration = Duration::from_secs(3),
    }
}

impl Stare {
    pub(crate) fn check(&self) -> Result<(), Error> {
        Error::check_range("stare.half_angle", self.half_angle_degrees, 5.0..=90.0)?;
        Error::check_range("stare.time", self.time.as_secs_f32(), 0.1..=10.0)
    }

    /// The reading to go on with under these settings.
    pub(crate) fn reading_from(&self, old: Option<Box<StareReading>>) -> Box<StareReading> {
        let mut reading = old.unwrap_or_default();
        reading.enabled = self.enabled;
        if reading.timer.is_none() {
            reading.threshold = self.time;
        }
        reading
    }
}

/// How directly an agent's target aims at it, as last read.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct StareReading {
    enabled: bool,
    /// Who was read last; the level's return to 0 is announced in its name.
    target: Option<AgentId>,
    angle_degrees: Option<f32>,
    level: f32,
    announced: f32,
    timer: Option<Timer>,
    held_for: Duration,
    threshold: Duration,
    next_reading: Option<Timer>,
}

impl StareReading {
    /// Whether stares are being read.
    pub fn is_enabled(&self) -> bool {
        self.enabled
    }

    /// The cosine of the angle, or 0 if that is negative or there is no target.
    pub fn level(&self) -> f32 {
        self.level
    }

    /// The angle between the target's aim and the line from its centre to the agent's.
    pub fn angle_degrees(&self) -> Option<f32> {
        self.angle_degrees
    }

    /// Whether the aim is within the half angle, so that the timer runs.
    pub fn is_in_cone(&self) -> bool {
        self.timer.is_some()
    }

    /// How long the timer has run.
    pub fn held_for(&self) -> Duration {
        self.held_for
    }

    /// How long it must run for the next completion.
    pub fn threshold(&self) -> Duration {
        self.threshold
    }

    /// Clears the timer, and makes the next tick read.
    pub(crate) fn start_over(&mut self, settings: &Stare) {
        self.clear_timer(settings);
        self.next_reading = None;
    }

    fn clear_timer(&mut self, settings: &Stare) {
        (self.timer, self.held_for, self.threshold) = (None, Duration::ZERO, settings.time);
    }

    fn set_angle(&mut self, agent: AgentId, angle_degrees: Option<f32>, events: &mut Vec<Event>) {
        self.angle_degrees = angle_degrees;
        self.level = angle_degrees.map_or(0.0, |angle| angle.to_radians().cos().max(0.0));
        if let Some(target) = self.target.filter(|_| (self.level - self.announced).abs() > LEVEL_STEP) {
            self.announced = self.level;
            events.push(Event::stare_level(agent, target, self.level));
        }
    }

    /// Runs the timer on a new angle, and gives the time held if that completes a stare.
    fn time(&mut self, settings: &Stare, clock: &Clock, random: &mut Random) -> Option<Duration> {
        if !self.angle_degrees.is_some_and(|angle| angle <= settings.half_angle_degrees + EDGE_DEGREES) {
            self.clear_timer(settings);
            return None;
        }
        let now = clock.timer(Duration::ZERO);
        let timer = *self.timer.get_or_insert(now);
        timer.has_run_for(self.threshold, clock).then(|| {
            // At random, so that the reactions of a group are staggered.
            self.threshold = settings.time.mul_f64(1.0 + f64::from(random.fraction()));
            self.timer = Some(now);
            timer.elapsed(clock)
        })
    }
}

impl Dispatch<'_> {
    pub(crate) fn read_stares(&mut self) {
        self.for_each(|rolls| &rolls.stared_at, |this, agent| this.read_stare(agent).unwrap_or_default());
    }

    fn read_stare(&mut self, agent: AgentId) -> Option<()> {
        let clock = self.clock();
        let handler = self.handlers.agents.get_mut(agent)?;
        let (reading, settings) = (handler.stare.as_mut()?, handler.settings.stare.as_ref().filter(|it| it.enabled)?);
        let Some(target) = handler.target.as_ref().map(|target| target.agent) else {
            reading.set_angle(agent, None, self.events);
            return None;
        };
        if reading.next_reading.is_none_or(|timer| timer.has_ended(&clock)) {
            reading.next_reading = Some(clock.timer(settings.interval));
            reading.target = Some(target);
            reading.set_angle(agent, aim_angle_degrees(self.roster.get(target)?, self.roster.get(agent)?), self.events);
            if let Some(held) = reading.time(settings, &clock, self.roster.random(agent)?) {
                self.events.push(Event::stare_completed(agent, target, held.as_secs_f64()));
            }
        }
        reading.held_for = reading.timer?.elapsed(&clock);
        Some(())
    }

    pub(crate) fn clear_stare(&mut self, agent: AgentId) {
        if let Some(handler) = self.handlers.agents.get_mut(agent)
            && let Some((reading, settings)) = handler.stare.as_mut().zip(handler.settings.stare.as_ref())
        {
            reading.start_over(settings);
            reading.set_angle(agent, None, self.events);
        }
    }
}

/// `None` for two on one spot, between whom there is no line.
fn aim_angle_degrees(aimer: &Member, aimed_at: &Member) -> Option<f32> {
    let line = (aimed_at.placement()?.centre - aimer.placement()?.centre).try_normalize()?;
    let aim = aimer.aim()?;
    Some(aim.cross(line).length().atan2(aim.dot(line)).to_degrees()).filter(|angle| angle.is_finite())
}
