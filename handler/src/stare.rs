use std::time::Duration;

use hulldown_core::internal::NewEvent;
use hulldown_core::{AgentId, Clock, Event, Random, Timer, math, settings};

/// The level is announced when it has moved by more than this.
const LEVEL_STEP: f32 = 0.01;
/// Keeps an aim that is exactly on the edge of the cone inside it, in spite of rounding.
const EDGE_DEGREES: f32 = 1e-3;

settings! {
    /// A feeling for how directly an agent's target aims at it. Walls and awareness play no part.
    pub struct Stare in "stare" {
        /// Whether it is on. Switching it off clears the level and the timer. Default: true.
        enabled: bool = true => Key::plain(),
        /// The time between readings; zero is every tick. Default: 0.1 s.
        interval: Duration = Duration::from_millis(100) => Key::seconds().slider_end(2.0),
        /// How far off the aim may be, from 5 to 90 degrees, for the timer to run. Default: 15.
        half_angle_degrees as half_angle: f32 = 15.0 => Key::degrees().within(5.0, 90.0),
        /// How long the first stare must be held, from 0.1 to 10 s. Later ones take up to twice that. Default: 3 s.
        time: Duration = Duration::from_secs(3) => Key::seconds().within(0.1, 10.0),
    }
}

impl Stare {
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
#[derive(Clone, Debug, Default, PartialEq)]
pub struct StareReading {
    pub(crate) enabled: bool,
    /// Who was read last; the level's return to 0 is announced in its name.
    pub(crate) target: Option<AgentId>,
    pub(crate) angle_degrees: Option<f32>,
    pub(crate) level: f32,
    pub(crate) announced: f32,
    pub(crate) timer: Option<Timer>,
    pub(crate) held_for: Duration,
    pub(crate) threshold: Duration,
    pub(crate) next_reading: Option<Timer>,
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

    pub(crate) fn set_angle(&mut self, agent: AgentId, angle_degrees: Option<f32>, events: &mut Vec<Event>) {
        self.angle_degrees = angle_degrees;
        self.level = angle_degrees.map_or(0.0, |angle| math::cos(angle.to_radians()).max(0.0));
        if let Some(target) = self.target.filter(|_| (self.level - self.announced).abs() > LEVEL_STEP) {
            self.announced = self.level;
            events.push(Event::stare_level(agent, target, self.level));
        }
    }

    /// Runs the timer on a new angle, and gives the time held if that completes a stare.
    pub(crate) fn time(&mut self, settings: &Stare, clock: &Clock, random: &mut Random) -> Option<Duration> {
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
