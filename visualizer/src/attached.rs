//! A run whose frames come from a game over the live link. The game runs while the cursor plays at the newest frame.

use std::time::Duration;

use hulldown::AgentId;
use hulldown_link::{Breakpoint, GameState, Message, Request, Trigger};
use web_time::Instant;

use crate::cursor::Goal;
use crate::run::Run;
use crate::selection::Selection;
use crate::source::{Changed, Sequel};

/// How long one window frame may spend on taking in what the game has sent.
const BUDGET: Duration = Duration::from_millis(20);

impl Run {
    /// Sends a request, whose answer is shown.
    pub(crate) fn ask_game(&mut self, request: Request) {
        self.send(request, Sequel::Tell);
    }

    pub(crate) fn set_in_game(&mut self, agent: AgentId, key: &str, value: &str) {
        let shown = self.frame.as_ref().and_then(|frame| frame.agent(agent));
        let home = self.game.as_ref().zip(shown).and_then(|(game, agent)| game.home_of(agent, key));
        let changed = Changed { agent, key: key.to_owned(), value: value.to_owned(), home, is_written: false };
        self.send(Request::SetOn { agent, key: key.to_owned(), value: value.to_owned() }, Sequel::Remember(changed));
    }

    /// Has the game run one tick, if the cursor is on its newest frame. Gives whether it is.
    pub(crate) fn step_game(&mut self) -> bool {
        let is_at_end = self.cursor.goal().is_none() && self.journal.last().is_none_or(|it| it == self.cursor.index());
        let Some(game) = self.game.as_mut().filter(|game| is_at_end && game.client.is_some()) else { return false };
        game.is_running = false;
        self.cursor.pause();
        self.send(Request::Step(1), Sequel::Nothing);
        true
    }

    /// Tells the game what the user has done since the last window frame.
    pub(crate) fn tell_game(&mut self, selected: Option<AgentId>) {
        let Some(game) = self.game.as_mut().filter(|game| game.client.is_some()) else { return };
        let (should_run, mut requests) = (self.cursor.playing && self.cursor.live, Vec::new());
        let watched = selected.filter(|_| self.breakpoints.only_selected);
        let events = self.breakpoints.events.iter().map(|&event| Trigger::Event(event.to_owned()));
        let wanted: Vec<_> = events.chain(game.triggers.clone()).map(|it| Breakpoint::new(it, watched)).collect();
        if game.breakpoints != wanted {
            game.breakpoints.clone_from(&wanted);
            requests.push((Request::Breakpoints(wanted), Sequel::Accept(game.triggers.clone())));
        }
        if std::mem::replace(&mut game.focus, selected) != selected {
            requests.push((Request::Focus(selected), Sequel::Nothing));
        }
        if std::mem::replace(&mut game.is_running, should_run) != should_run {
            requests.push((if should_run { Request::Resume } else { Request::Pause }, Sequel::Nothing));
        }
        requests.into_iter().for_each(|(request, sequel)| self.send(request, sequel));
    }

    /// Takes in what the game has sent, and has the window woken when more comes.
    pub(crate) fn hear_game(&mut self, context: &egui::Context, selection: &mut Selection) {
        let until = Instant::now() + BUDGET;
        while let Some(game) = &mut self.game
            && let Some(client) = &mut game.client
        {
            let waking = context.clone();
            client.wake_with(move || waking.request_repaint());
            match client.receive(Duration::ZERO) {
                Ok(Some(message)) => self.take_message(message, selection),
                Ok(None) => return,
                Err(error) => {
                    game.client = None;
                    self.notice = Some(format!("Detached, since {error}."));
                    self.stop_at_newest();
                }
            }
            if Instant::now() >= until {
                return context.request_repaint();
            }
        }
    }

    fn send(&mut self, request: Request, sequel: Sequel) {
        if let Some(Err(error)) = self.game.as_mut().map(|game| game.send(request, sequel)) {
            self.error = Some(error.to_string());
        }
    }

    fn take_message(&mut self, message: Message, selection: &mut Selection) {
        match message {
            Message::Frame(frame) => {
                let last = self.journal.last();
                let before = last.and_then(|last| self.journal.stamp(last)).map_or(frame.tick, |(tick, _)| tick);
                if let Some(game) = &mut self.game {
                    game.skipped = game.skipped.saturating_add(frame.tick.saturating_sub(before).saturating_sub(1));
                }
                // A cursor that rests on the newest frame goes along with a step.
                let follows = !self.cursor.playing && self.cursor.goal().is_none() && last == Some(self.cursor.index());
                self.push(*frame);
                if follows {
                    self.go_to_newest();
                }
            }
            Message::State(state) => self.take_state(state, selection),
            Message::Answer(number, answer) => self.take_answer(number, answer),
            _ => {}
        }
    }

    fn take_state(&mut self, state: GameState, selection: &mut Selection) {
        let Some(game) = &mut self.game else { return };
        let before = std::mem::replace(&mut game.state, state.clone());
        if before.stop.is_some() {
            self.notice = None;
        }
        if before.paused != state.paused {
            game.is_running = !state.paused;
            if state.paused { self.stop_at_newest() } else { self.follow_game() }
        }
        if let Some(stop) = state.stop.filter(|stop| before.stop.as_ref() != Some(stop)) {
            self.cursor.pause();
            self.go_to_newest();
            let first = self.journal.entry_from(self.cursor.index());
            self.broke_on = stop.event.map(|event| first.saturating_add(event));
            self.notice = Some(format!("Paused on tick {}: {}", stop.tick, stop.words));
            selection.select(stop.agent.or(selection.agent));
        }
    }

    fn take_answer(&mut self, number: u64, answer: Result<String, String>) {
        let Some(game) = &mut self.game else { return };
        match (game.sequels.remove(&number).unwrap_or(Sequel::Nothing), answer) {
            // A step that a breakpoint cuts short is no fault.
            (Sequel::Nothing, _) => {}
            (Sequel::Tell, Ok(words)) => self.notice = Some(format!("The game says: {words}.")),
            (Sequel::Remember(changed), Ok(_)) => {
                game.changes.retain(|old| (old.agent, &old.key) != (changed.agent, &changed.key));
                game.changes.push(changed);
            }
            (Sequel::Accept(triggers), Ok(_)) => game.accepted = triggers,
            (sequel, Err(cause)) => {
                if matches!(sequel, Sequel::Accept(_)) {
                    game.triggers.clone_from(&game.accepted);
                }
                self.error = Some(cause);
            }
        }
    }

    /// One who looks at the past is left there.
    fn stop_at_newest(&mut self) {
        if self.cursor.live {
            self.cursor.pause();
            self.go_to_newest();
        }
    }

    fn follow_game(&mut self) {
        self.go_to_newest();
        self.cursor.playing = true;
        self.cursor.live = true;
    }

    fn go_to_newest(&mut self) {
        if let Some(last) = self.journal.last() {
            self.cursor.seek(Goal::Frame(last));
            self.cursor.settle(&self.journal, false);
        }
    }
}
