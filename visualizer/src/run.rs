//! One run as it is watched: its source, its journal, and the frame under the cursor.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use web_time::Instant;

use hulldown::{AgentId, Event, Frame};

use crate::Error;
use crate::cursor::{Cursor, Goal};
use crate::journal::SLACK;
use crate::journal::{Journal, involves, is_notable};
use crate::source::{Live, Source};

/// How long one window frame may spend on making frames: to play, to reach a goal, and to fill the timeline ahead.
const PLAY_BUDGET: Duration = Duration::from_millis(10);
pub(crate) const SEEK_BUDGET: Duration = Duration::from_millis(50);
const AHEAD_BUDGET: Duration = Duration::from_millis(3);

/// A followed file grows in chunks. Staying up to this far behind lets them be played rather than jumped over.
const FOLLOWING_LAG: Duration = Duration::from_secs(1);

/// How often files are looked at, in seconds.
const POLL: f64 = 0.25;

/// The events on which playing pauses.
#[derive(Clone, Default)]
pub(crate) struct Breakpoints {
    pub(crate) events: BTreeSet<&'static str>,
    pub(crate) only_selected: bool,
}

pub(crate) struct Run {
    pub(crate) source: Source,
    /// The running game that feeds the source.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) game: Option<crate::source::GameLink>,
    pub(crate) journal: Journal,
    pub(crate) cursor: Cursor,
    /// The frame under the cursor. It stays while the cursor is on its way to another.
    pub(crate) frame: Option<Arc<Frame>>,
    /// The number of that frame, and the journal's revision when it was fetched.
    fetched: Option<(usize, u64)>,
    pub(crate) breakpoints: Breakpoints,
    /// The entry that playing has just paused on.
    pub(crate) broke_on: Option<usize>,
    pub(crate) error: Option<String>,
    /// What the last save or edit has to say.
    pub(crate) notice: Option<String>,
    /// The agent that the user wants to take over, though that would drop what was played later.
    pub(crate) to_take_over: Option<AgentId>,
    /// The limit on history, in bytes.
    pub(crate) limit: usize,
    polled: f64,
    /// Reading the file failed, and is not tried again until the file changes.
    stalled: bool,
}

impl Run {
    pub(crate) fn new(source: Source, limit: usize) -> Self {
        let (journal, mut cursor, frame, fetched, breakpoints, broke_on, error) =
            <(_, Cursor, _, _, _, _, _)>::default();
        (cursor.live, cursor.playing) = (source.is_growing(), source.is_growing());
        Self {
            source,
            #[cfg(not(target_family = "wasm"))]
            game: None,
            journal,
            cursor,
            frame,
            fetched,
            breakpoints,
            broke_on,
            error,
            notice: None,
            to_take_over: None,
            limit,
            polled: 0.0,
            stalled: false,
        }
    }

    pub(crate) fn live(&self) -> Option<&Live> {
        if let Source::Scene(live) = &self.source { Some(live) } else { None }
    }

    pub(crate) fn live_mut(&mut self) -> Option<&mut Live> {
        if let Source::Scene(live) = &mut self.source { Some(live) } else { None }
    }

    /// Whether the frames come from a game that can be changed.
    pub(crate) fn is_attached(&self) -> bool {
        #[cfg(not(target_family = "wasm"))]
        if let Some(game) = &self.game {
            return game.client.is_some();
        }
        false
    }

    pub(crate) fn title(&self) -> String {
        #[cfg(not(target_family = "wasm"))]
        if let Some(game) = &self.game {
            return game.address.to_string();
        }
        let is_trial = self.live().is_some_and(|live| live.trial.is_some());
        self.source.title() + if is_trial { " (trial)" } else { "" }
    }

    /// Pauses a tick further on or back.
    pub(crate) fn step(&mut self, frames: isize) {
        #[cfg(not(target_family = "wasm"))]
        if frames > 0 && self.step_game() {
            return;
        }
        self.cursor.step(frames);
    }

    pub(crate) fn driven(&self) -> Option<AgentId> {
        self.live()?.driving.map(|(agent, _)| agent)
    }

    /// The times that the timeline spans.
    pub(crate) fn extent(&self) -> (Duration, Duration) {
        let time = |frame: Option<usize>| frame.and_then(|frame| self.journal.time(frame)).unwrap_or_default();
        let planned = self.live().map(|live| live.scene().time_of(live.finale() as u64)).unwrap_or_default();
        (time(Some(self.journal.first())), time(self.journal.last()).max(planned))
    }

    /// Moves on by `elapsed` of real time. `now` is in seconds. Gives how soon it wants to be called again.
    pub(crate) fn update(&mut self, now: f64, elapsed: Duration, selected: Option<AgentId>) -> Option<Duration> {
        if (now - self.polled).abs() >= POLL {
            self.polled = now;
            self.poll();
        }
        let start = Instant::now();
        if self.cursor.goal().is_some() || self.journal.last().is_none() {
            self.seek_until(Some(start + SEEK_BUDGET));
        } else if self.cursor.playing {
            self.play(elapsed, selected, start + PLAY_BUDGET);
        }
        let ahead = self.run_ahead(Some(start + AHEAD_BUDGET));
        self.fetch();
        let watched =
            self.live().is_some_and(Live::is_watched) || matches!(&self.source, Source::File(it) if it.follow);
        let waiting = self.cursor.live && self.journal.last().is_none_or(|last| last == self.cursor.index());
        if ahead || self.cursor.playing && !waiting || self.cursor.goal().is_some() && self.has_more() {
            Some(Duration::ZERO)
        } else {
            watched.then(|| Duration::from_secs_f64(POLL))
        }
    }

    /// Makes frames until the cursor is at its goal, or the time is up.
    pub(crate) fn seek_until(&mut self, until: Option<Instant>) {
        loop {
            self.cursor.settle(&self.journal, self.has_more());
            let arrived = self.cursor.goal().is_none() && self.journal.last().is_some();
            if arrived || !self.has_more() || until.is_some_and(|until| Instant::now() >= until) {
                return self.fetch();
            }
            self.make_more();
        }
    }

    /// Goes to the first frame at or after a time, however long that takes.
    pub(crate) fn seek_now(&mut self, time: Duration) -> Result<&Frame, Error> {
        let too_late =
            |end: Duration| Error::NoFrame(format!("the run ends at {} s, before that time", end.as_secs_f32()));
        if let Some(live) = self.live().filter(|live| live.scene().tick_at(time) > live.scene().last_tick()) {
            return Err(too_late(live.scene().duration()));
        }
        self.cursor.seek(Goal::Time(time));
        self.seek_until(None);
        let frame = self.source.frame(self.cursor.index())?;
        match (frame, &self.error) {
            (_, Some(cause)) if self.stalled => Err(Error::NoFrame(cause.clone())),
            (None, _) => Err(Error::NoFrame("there are no frames".to_owned())),
            (Some(frame), _) if frame.time.saturating_add(SLACK) < time && self.live().is_none() => {
                Err(too_late(frame.time))
            }
            (Some(frame), _) => Ok(self.frame.insert(frame)),
        }
    }

    /// Fills the timeline beyond the cursor while there is memory to spare. Gives whether there is more to do.
    pub(crate) fn run_ahead(&mut self, until: Option<Instant>) -> bool {
        let wanted = |run: &Self| {
            let has_room = |live: &Live| live.history.bytes() < run.limit / 2 && run.journal.end() <= live.finale();
            run.has_more() && run.live().is_none_or(|live| live.driving.is_none() && has_room(live))
        };
        // Another tick is begun only if one as long as the last would fit.
        let mut last = Duration::ZERO;
        while wanted(self) && until.is_none_or(|until| Instant::now() + last < until) {
            let start = Instant::now();
            self.make_more();
            last = start.elapsed();
        }
        wanted(self)
    }

    /// Runs ahead for a moment, so that the camera can be aimed at where the agents will go.
    pub(crate) fn look_ahead(&mut self) {
        self.run_ahead(Some(Instant::now() + SEEK_BUDGET * 4));
    }

    pub(crate) fn toggle_play(&mut self) {
        if self.cursor.playing {
            return self.cursor.pause();
        }
        let is_over = Some(self.cursor.index()) == self.journal.last() && !self.has_more() && !self.source.is_growing();
        if is_over || self.live().is_some_and(|live| live.driving.is_none() && live.finale() == self.cursor.index()) {
            self.restart();
        }
        self.cursor.playing = true;
    }

    /// Goes to the start. A scene whose start has been dropped is run again, with its edits.
    pub(crate) fn restart(&mut self) {
        self.let_go();
        if let Source::Scene(live) = &mut self.source
            && self.journal.first() > 0
        {
            self.error =
                live.start_again(&live.scene().clone(), &mut self.journal).err().map(|error| error.to_string());
        }
        self.cursor.seek(Goal::Frame(0));
    }

    /// Goes to the newest frame, and stays there if a game is running.
    pub(crate) fn go_to_end(&mut self) {
        self.cursor.seek(Goal::Time(self.extent().1));
        let growing = self.source.is_growing();
        (self.cursor.live, self.cursor.playing) = (growing, growing);
    }

    /// Pauses on the next or previous event of an agent, or of anyone. Gives its entry.
    pub(crate) fn jump(&mut self, forward: bool, agent: Option<AgentId>) -> Option<usize> {
        let wanted = |event: &Event| is_notable(event) && agent.is_none_or(|agent| involves(event, agent));
        let (mut from, until) = (self.cursor.index(), Instant::now() + SEEK_BUDGET * 10);
        loop {
            if let Some(number) = self.journal.nearest(from, forward, wanted) {
                self.cursor.pause_at(self.journal.entry(number)?.frame);
                return Some(number);
            }
            if !forward || !self.has_more() || self.driven().is_some() || Instant::now() >= until {
                return None;
            }
            from = self.journal.last()?;
            self.make_more();
        }
    }

    pub(crate) fn push(&mut self, frame: Frame) {
        let Source::Stream(history) = &mut self.source else { return };
        // A game that has rolled back or started again rewrites the past.
        let last = self.journal.last().and_then(|last| self.journal.stamp(last));
        if last.is_some_and(|(tick, time)| frame.tick <= tick || frame.time < time) {
            history.truncate(self.journal.first_from(frame.time), &mut self.journal);
        }
        history.push(frame, 0, self.limit, &mut self.journal);
    }

    fn replace(&mut self, source: Source) {
        (self.source, self.error, self.stalled) = (source, None, false);
        self.journal.clear();
    }

    /// Whether it can make another frame itself.
    fn has_more(&self) -> bool {
        match &self.source {
            Source::Stream(_) => false,
            Source::Scene(live) => live.goes_on(&self.journal),
            Source::File(playback) => !self.stalled && playback.is_loading(&self.journal),
        }
    }

    fn make_more(&mut self) {
        match &mut self.source {
            Source::Stream(_) => {}
            Source::Scene(live) => live.step(&mut self.journal, self.limit),
            Source::File(playback) => {
                if let Err(error) = playback.load(&mut self.journal, self.limit) {
                    (self.error, self.stalled) = (Some(error.to_string()), true);
                }
            }
        }
    }

    fn play(&mut self, elapsed: Duration, selected: Option<AgentId>, until: Instant) {
        let mut time = self.cursor.playing_to(elapsed, &self.journal);
        if self.cursor.live {
            let lag = if matches!(self.source, Source::File(_)) { FOLLOWING_LAG } else { Duration::ZERO };
            time = time.max(self.extent().1.saturating_sub(lag));
        }
        while self.has_more() && self.live().is_some_and(|live| live.next_time(&self.journal) <= time + SLACK) {
            self.make_more();
            if Instant::now() >= until {
                break;
            }
        }
        let reached = self.cursor.play(time, &self.journal);
        self.cursor.settle(&self.journal, true);
        let watched = selected.filter(|_| self.breakpoints.only_selected);
        let breaks = |event: &Event| {
            self.breakpoints.events.contains(event.name())
                && watched.is_none_or(|agent| event.agent().or(event.other()) == Some(agent))
        };
        let mut entries = self.journal.entry_from(*reached.start())..self.journal.entry_from(reached.end() + 1);
        let hit =
            entries.find_map(|number| Some((number, self.journal.entry(number).filter(|it| breaks(&it.event))?.frame)));
        let finale = self.live().filter(|live| live.driving.is_none()).map(Live::finale);
        if let Some((number, frame)) = hit {
            self.cursor.pause_at(frame);
            self.cursor.settle(&self.journal, true);
            self.broke_on = Some(number);
        } else if let Some(finale) = finale.filter(|finale| reached.contains(finale)) {
            self.cursor.pause_at(finale);
        } else if Some(self.cursor.index()) == self.journal.last() && !self.has_more() {
            (self.cursor.live, self.cursor.playing) = (self.source.is_growing(), self.source.is_growing());
        }
    }

    fn poll(&mut self) {
        if self.live_mut().is_some_and(Live::files_changed) {
            self.reload();
        }
        match &mut self.source {
            Source::File(playback) if playback.follow => match playback.refresh() {
                Ok(false) => {}
                Ok(true) => {
                    let source = std::mem::replace(&mut self.source, Source::Stream(Default::default()));
                    self.replace(source);
                    (self.cursor.live, self.cursor.playing) = (true, true);
                }
                Err(error) => self.error = Some(error.to_string()),
            },
            _ => {}
        }
    }

    fn fetch(&mut self) {
        self.cursor.settle(&self.journal, self.has_more());
        let wanted = Some((self.cursor.index(), self.journal.revision));
        if self.fetched == wanted || self.cursor.goal().is_some() || self.journal.last().is_none() {
            return;
        }
        self.fetched = wanted;
        match self.source.frame(self.cursor.index()) {
            Ok(frame) => self.frame = frame,
            Err(error) => self.fail(&error),
        }
        // Looking back lets go of the tank, since the past cannot be driven.
        let in_the_past = Some(self.cursor.index()) != self.journal.last();
        if in_the_past {
            self.let_go();
        }
    }

    pub(crate) fn fail(&mut self, error: &Error) {
        self.error = Some(error.to_string());
    }
}
