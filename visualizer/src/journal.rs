//! What happened over all the frames that are kept: the stuff of the timeline and the log.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use hulldown::frame::{Remark, Summary};
use hulldown::{AgentId, Event, Life};

/// A frame this little before a time counts as being at it, since most ticks are no whole number of nanoseconds.
pub(crate) const SLACK: Duration = Duration::from_micros(100);

/// An event, and the number of its frame.
pub(crate) struct Entry {
    pub(crate) frame: usize,
    pub(crate) event: Event,
    pub(crate) remark: Option<Box<Remark>>,
}

/// What an agent was doing over a stretch of its lane.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Doing {
    State(Arc<str>),
    /// It lives, and has no brain.
    Nothing,
    Down(Life),
    Gone,
}

pub(crate) struct Lane {
    pub(crate) name: Arc<str>,
    pub(crate) team: Option<u8>,
    /// Each from a frame until the next.
    pub(crate) spans: VecDeque<(usize, Doing)>,
    /// The numbers of the entries that happened to it.
    pub(crate) entries: VecDeque<usize>,
}

/// Frames and entries are numbered from the start of the run, and keep their numbers when older ones are dropped.
#[derive(Default)]
pub(crate) struct Journal {
    first: usize,
    frames: VecDeque<(u64, Duration)>,
    first_entry: usize,
    entries: VecDeque<Entry>,
    pub(crate) lanes: BTreeMap<AgentId, Lane>,
    /// In order of first appearance, which gives each its colour.
    states: Vec<Arc<str>>,
    /// Rises whenever the past is rewritten, so that what was worked out from it is worked out again.
    pub(crate) revision: u64,
}

impl Journal {
    pub(crate) fn first(&self) -> usize {
        self.first
    }

    pub(crate) fn last(&self) -> Option<usize> {
        self.frames.len().checked_sub(1).map(|last| self.first + last)
    }

    /// The number of the next frame.
    pub(crate) fn end(&self) -> usize {
        self.first + self.frames.len()
    }

    pub(crate) fn time(&self, frame: usize) -> Option<Duration> {
        self.stamp(frame).map(|(_, time)| time)
    }

    /// A frame's tick and time.
    pub(crate) fn stamp(&self, frame: usize) -> Option<(u64, Duration)> {
        self.frames.get(frame.checked_sub(self.first)?).copied()
    }

    /// The first frame at or after a time, which may be one that is not made yet.
    pub(crate) fn first_from(&self, time: Duration) -> usize {
        self.first + self.frames.partition_point(|frame| frame.1 < time.saturating_sub(SLACK))
    }

    /// The last frame at or before a time, or else the first.
    pub(crate) fn last_by(&self, time: Duration) -> usize {
        self.first + self.frames.partition_point(|frame| frame.1 <= time.saturating_add(SLACK)).saturating_sub(1)
    }

    pub(crate) fn entry(&self, number: usize) -> Option<&Entry> {
        self.entries.get(number.checked_sub(self.first_entry)?)
    }

    /// The number of the first entry of this frame or a later one.
    pub(crate) fn entry_from(&self, frame: usize) -> usize {
        self.first_entry + self.entries.partition_point(|entry| entry.frame < frame)
    }

    pub(crate) fn entry_numbers(&self) -> std::ops::Range<usize> {
        self.first_entry..self.first_entry + self.entries.len()
    }

    pub(crate) fn name(&self, agent: AgentId) -> String {
        self.lanes.get(&agent).map_or_else(|| agent.to_string(), |lane| lane.name.to_string())
    }

    /// Whether an agent's doings are shown to one who sees as `team`. Without a team, everybody's are.
    pub(crate) fn is_shown_to(&self, team: Option<u8>, agent: Option<AgentId>) -> bool {
        team.is_none() || agent.and_then(|agent| self.lanes.get(&agent)).is_some_and(|lane| lane.team == team)
    }

    pub(crate) fn state_number(&self, state: &str) -> usize {
        self.states.iter().position(|known| &**known == state).unwrap_or(state.len())
    }

    /// The nearest entry after (or before) a frame that `wanted` accepts.
    pub(crate) fn nearest(&self, frame: usize, forward: bool, wanted: impl Fn(&Event) -> bool) -> Option<usize> {
        let accepted = |number: &usize| self.entry(*number).is_some_and(|entry| wanted(&entry.event));
        if forward {
            (self.entry_from(frame + 1)..self.entry_numbers().end).find(accepted)
        } else {
            (self.first_entry..self.entry_from(frame)).rfind(accepted)
        }
    }

    pub(crate) fn push(&mut self, summary: Summary) {
        let frame = self.end();
        self.frames.push_back((summary.tick, summary.time));
        for standing in summary.changed {
            let name = standing.name.unwrap_or_else(|| standing.agent.to_string().into());
            let doing = match (standing.life, standing.state) {
                (Life::Living, Some(state)) => {
                    if self.states.len() < 64 && !self.states.contains(&state) {
                        self.states.push(state.clone());
                    }
                    Doing::State(state)
                }
                (Life::Living, None) => Doing::Nothing,
                (life, _) => Doing::Down(life),
            };
            let fresh = || Lane { name: name.clone(), team: None, spans: VecDeque::new(), entries: VecDeque::new() };
            let lane = self.lanes.entry(standing.agent).or_insert_with(fresh);
            (lane.name, lane.team) = (name, standing.team);
            if lane.spans.back().is_none_or(|(_, last)| *last != doing) {
                lane.spans.push_back((frame, doing));
            }
        }
        for agent in summary.gone {
            if let Some(lane) = self.lanes.get_mut(&agent) {
                lane.spans.push_back((frame, Doing::Gone));
            }
        }
        let mut remarks = summary.remarks.into_iter().peekable();
        for (index, event) in summary.events.into_iter().enumerate() {
            let remark = remarks.next_if(|remark| remark.event == index).map(Box::new);
            if let Some(lane) = event.agent().and_then(|agent| self.lanes.get_mut(&agent)) {
                lane.entries.push_back(self.first_entry + self.entries.len());
            }
            self.entries.push_back(Entry { frame, event, remark });
        }
    }

    pub(crate) fn clear(&mut self) {
        *self = Self { revision: self.revision + 1, ..Self::default() };
    }

    /// Drops the frames before `frame`.
    pub(crate) fn drop_before(&mut self, frame: usize) {
        self.frames.drain(..frame.saturating_sub(self.first).min(self.frames.len()));
        self.first = self.first.max(frame);
        self.drop_entries_before(self.entry_from(frame));
        self.lanes.retain(|_, lane| {
            while lane.spans.get(1).is_some_and(|next| next.0 <= frame) {
                lane.spans.pop_front();
            }
            // A lane outlasts its agent by one frame, whose events still name it.
            !lane.entries.is_empty() || lane.spans.front().is_some_and(|span| span.1 != Doing::Gone)
        });
    }

    pub(crate) fn drop_entries_before(&mut self, number: usize) {
        self.entries.drain(..number.saturating_sub(self.first_entry).min(self.entries.len()));
        self.first_entry = self.first_entry.max(number);
        for lane in self.lanes.values_mut() {
            lane.entries.drain(..lane.entries.partition_point(|&entry| entry < number));
        }
    }

    /// Drops `frame` and all after it.
    pub(crate) fn truncate(&mut self, frame: usize) {
        let entry = self.entry_from(frame);
        self.frames.truncate(frame.saturating_sub(self.first));
        self.entries.truncate(entry - self.first_entry);
        self.lanes.retain(|_, lane| {
            lane.spans.retain(|span| span.0 < frame);
            lane.entries.retain(|&number| number < entry);
            !lane.spans.is_empty()
        });
        self.revision += 1;
    }
}

/// Whether an event is worth a mark and a stop. The others come on nearly every tick.
pub(crate) fn is_notable(event: &Event) -> bool {
    !matches!(event, Event::StareLevel { .. } | Event::ThreatChanged { .. })
}

pub(crate) fn involves(event: &Event, agent: AgentId) -> bool {
    event.agent() == Some(agent) || event.other() == Some(agent)
}
