//! The time cursor: which frame is shown, and how that moves.

use std::ops::RangeInclusive;
use std::time::Duration;

use crate::journal::Journal;

pub(crate) const SPEEDS: [f32; 8] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];

/// A place that may lie beyond the last frame made so far.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Goal {
    Frame(usize),
    Time(Duration),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Cursor {
    /// The frame that is shown. Frames keep their numbers when older ones are dropped.
    index: usize,
    /// How far playing has gone past that frame.
    overshoot: Duration,
    goal: Option<Goal>,
    pub(crate) playing: bool,
    pub(crate) speed: f32,
    /// Stays on the newest frame of a game that is running.
    pub(crate) live: bool,
}

impl Default for Cursor {
    fn default() -> Self {
        Self { index: 0, overshoot: Duration::ZERO, goal: None, playing: false, speed: 1.0, live: false }
    }
}

impl Cursor {
    pub(crate) fn index(&self) -> usize {
        self.index
    }

    /// Where it is bound, if it is not there yet.
    pub(crate) fn goal(&self) -> Option<Goal> {
        self.goal
    }

    /// Goes somewhere, and plays on from there if it was playing.
    pub(crate) fn seek(&mut self, goal: Goal) {
        (self.goal, self.overshoot, self.live) = (Some(goal), Duration::ZERO, false);
    }

    pub(crate) fn pause(&mut self) {
        (self.playing, self.live) = (false, false);
    }

    pub(crate) fn pause_at(&mut self, index: usize) {
        self.pause();
        self.seek(Goal::Frame(index));
    }

    pub(crate) fn step(&mut self, frames: isize) {
        let from = if let Some(Goal::Frame(index)) = self.goal { index } else { self.index };
        self.pause_at(from.saturating_add_signed(frames));
    }

    /// Takes the next speed up or down.
    pub(crate) fn shift_speed(&mut self, steps: isize) {
        let place = SPEEDS.partition_point(|&speed| speed < self.speed).saturating_add_signed(steps);
        self.speed = SPEEDS[place.min(SPEEDS.len() - 1)];
    }

    /// The time that playing for `elapsed` of real time would reach.
    pub(crate) fn playing_to(&self, elapsed: Duration, journal: &Journal) -> Duration {
        journal.time(self.index).unwrap_or_default().saturating_add(self.overshoot + elapsed.mul_f32(self.speed))
    }

    /// Plays up to `time`, or as far as there are frames. Gives the frames that it came to.
    pub(crate) fn play(&mut self, time: Duration, journal: &Journal) -> RangeInclusive<usize> {
        let from = self.index + 1;
        self.index = journal.last_by(time).max(self.index);
        // A source that cannot keep up must not run up a debt, but a long tick must be waited out.
        let starved = Some(self.index) == journal.last() && (self.live || self.index >= from);
        let past = time.saturating_sub(journal.time(self.index).unwrap_or_default());
        self.overshoot = if starved { past.min(Duration::from_millis(50)) } else { past };
        from..=self.index
    }

    /// Moves to its goal if that has been made, or to the last frame if no more will come; and stays among the frames
    /// that are kept.
    pub(crate) fn settle(&mut self, journal: &Journal, more_will_come: bool) {
        let Some(last) = journal.last() else { return };
        let wanted = self.goal.map(|goal| match goal {
            Goal::Frame(index) => index,
            Goal::Time(time) => journal.first_from(time),
        });
        if let Some(index) = wanted.filter(|&index| index <= last || !more_will_come) {
            (self.index, self.goal) = (index, None);
        }
        self.index = self.index.clamp(journal.first(), last);
    }
}
