//! Who is attached, and whether the game may run. All of this happens on the game's thread.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use hulldown::{AgentId, Ai, FrameCapture};

use super::breakpoints::Breakpoints;
use super::commands::{self, in_words};
use super::connection::News;
use super::game::Game;
use super::outbox::Outbox;
use super::settings;
use crate::protocol::{GameState, Request, Stop, ToClient};

/// With more agents than this, only the brains that somebody looks at note their reasons.
const CROWD: usize = 200;

struct Peer {
    outbox: Arc<Outbox>,
    watches: bool,
    breakpoints: Breakpoints,
    focus: Option<AgentId>,
    /// The revision of the last frame that it was sent, and the last state.
    shown: Option<u64>,
    told: Option<GameState>,
    /// Each has its own, since each is sent what has changed since its own last frame.
    capture: FrameCapture,
}

/// A step that has been asked for, and is answered when its ticks have run.
struct Step {
    client: u64,
    number: u64,
    ticks_left: u64,
}

#[derive(Default)]
pub(super) struct Session {
    peers: BTreeMap<u64, Peer>,
    /// The last tick that was seen.
    tick: Option<u64>,
    /// Rises with each tick, and with each change between ticks.
    revision: u64,
    /// While this is set, only the ticks of `steps` run.
    is_paused: bool,
    /// The watching client whose pause this is. It ends with that client.
    holder: Option<u64>,
    steps: Vec<Step>,
    stop: Option<Stop>,
    /// They go out after the frame that shows their effect.
    answers: Vec<(u64, u64, Result<String, String>)>,
    /// The link has switched explaining on, and so switches it off again.
    explains: bool,
    pub(super) files: Vec<PathBuf>,
}

impl Session {
    pub(super) fn may_run(&self) -> bool {
        !self.is_paused || self.is_stepping()
    }

    pub(super) fn is_stepping(&self) -> bool {
        !self.steps.is_empty()
    }

    pub(super) fn is_watched(&self) -> bool {
        self.peers.values().any(|peer| peer.watches)
    }

    pub(super) fn outboxes(&self) -> impl Iterator<Item = &Outbox> {
        self.peers.values().map(|peer| &*peer.outbox)
    }

    /// Pauses, on behalf of a client or of the game itself.
    pub(super) fn pause(&mut self, client: Option<u64>) {
        let watcher = client.filter(|client| self.peers.get(client).is_some_and(|peer| peer.watches));
        // A window that steps a game which was paused by `control` leaves it paused.
        self.holder = watcher.filter(|_| !self.is_paused || self.holder.is_some());
        self.is_paused = true;
    }

    fn resume(&mut self) {
        self.end_steps("the game was resumed");
        self.is_paused = false;
        self.holder = None;
        self.stop = None;
    }

    pub(super) fn end_steps(&mut self, cause: &str) {
        for Step { client, number, ticks_left } in self.steps.drain(..) {
            self.answers.push((client, number, Err(format!("{cause}, with {ticks_left} of the ticks still to run"))));
        }
    }

    /// Counts a tick that has run since the last call, and checks the breakpoints on it.
    pub(super) fn notice_tick(&mut self, ai: &mut Ai) {
        let tick = ai.clock().has_started().then(|| ai.clock().tick());
        let before = std::mem::replace(&mut self.tick, tick);
        let Some(now) = tick.filter(|_| tick != before) else { return };
        self.revision += 1;
        if self.peers.is_empty() && self.steps.is_empty() {
            return;
        }
        self.stop = None;
        for step in &mut self.steps {
            step.ticks_left -= 1;
        }
        for step in self.steps.extract_if(.., |step| step.ticks_left == 0) {
            self.answers.push((step.client, step.number, Ok(format!("paused at tick {now}"))));
        }
        let stops = self.peers.iter_mut().filter_map(|(&client, peer)| Some((client, peer.breakpoints.check(ai)?)));
        if let Some((client, stop)) = stops.collect::<Vec<_>>().into_iter().next() {
            self.end_steps(&format!("a breakpoint has paused the game at tick {now} ({})", stop.words));
            self.pause(Some(client));
            self.stop = Some(stop);
        }
    }

    pub(super) fn take(&mut self, news: News, game: &mut dyn Game) {
        match news {
            News::Joined { client, watches, outbox } => {
                let (breakpoints, capture) = Default::default();
                self.peers.insert(
                    client,
                    Peer { outbox, watches, breakpoints, focus: None, shown: None, told: None, capture },
                );
            }
            News::Left { client } => self.let_go(client),
            News::Asked { client, number, request } => {
                if let Some(answer) = self.carry_out(client, number, *request, game) {
                    self.answers.push((client, number, answer));
                }
            }
        }
    }

    fn let_go(&mut self, client: u64) {
        self.peers.remove(&client);
        // Nobody waits for its step any more, which may have been a very long one.
        self.steps.retain(|step| step.client != client);
        if self.holder == Some(client) {
            self.resume();
        }
    }

    /// `None` for a step, which is answered later.
    fn carry_out(
        &mut self,
        client: u64,
        number: u64,
        request: Request,
        game: &mut dyn Game,
    ) -> Option<Result<String, String>> {
        let peer = self.peers.get_mut(&client)?;
        let at_tick = self.tick.map_or("before the first tick".to_owned(), |tick| format!("at tick {tick}"));
        let done = |outcome: Result<(), hulldown::Error>, ai: &Ai, words: &str| {
            outcome.map(|()| words.to_owned()).map_err(|error| in_words(ai, &error))
        };
        let changed = match request {
            Request::Pause | Request::Step(0) => {
                self.end_steps("the game was paused");
                self.pause(Some(client));
                return Some(Ok(format!("paused {at_tick}")));
            }
            Request::Resume => {
                self.resume();
                return Some(Ok(format!("resumed {at_tick}")));
            }
            Request::Step(ticks) => {
                let ahead = self.steps.last().map_or(0, |step| step.ticks_left);
                self.pause(Some(client));
                self.steps.push(Step { client, number, ticks_left: ahead.saturating_add(ticks.into()) });
                return None;
            }
            Request::Status => return Some(commands::status(game, !self.may_run())),
            Request::Focus(agent) => {
                peer.focus = agent;
                return Some(Ok(String::new()));
            }
            Request::Breakpoints(all) => {
                let armed = Breakpoints::new(all, game.ai_mut());
                return Some(armed.map(|armed| peer.breakpoints = armed).map(|()| String::new()));
            }
            Request::Set { key, value } => settings::set(game, &key, &value),
            Request::SetOn { agent, key, value } => settings::set_on(game, &[agent], &key, &value)
                .map(|()| format!("{key} = {value}"))
                .map_err(|cause| format!("cannot set {key}={value}: {cause}")),
            Request::Task(agent, task) => done(commands::give_task(game, agent, task), game.ai(), "it has its task"),
            Request::Noise(noise) => done(game.ai_mut().noise(noise), game.ai(), "the noise is made on the next tick"),
            Request::ForceState(agent, state) => {
                done(game.ai_mut().force_state(agent, &state), game.ai(), "it enters that state on the next tick")
            }
        };
        self.revision += u64::from(changed.is_ok());
        Some(changed)
    }

    /// Sends each client what it lacks: the frame, then the state, then its answers.
    pub(super) fn publish(&mut self, game: &mut dyn Game) {
        if self.peers.is_empty() && !self.explains {
            return self.answers.clear();
        }
        // One that does not read has been dropped, whether or not its own thread has found out.
        let dropped = self.peers.iter().filter(|(_, peer)| peer.outbox.is_closed()).map(|(&client, _)| client);
        for client in dropped.collect::<Vec<_>>() {
            self.let_go(client);
        }
        self.explain(game.ai_mut());
        let paused = self.is_paused;
        for peer in self.peers.values_mut().filter(|peer| peer.watches) {
            if self.tick.is_some() && peer.shown != Some(self.revision) && peer.outbox.has_room(paused) {
                peer.outbox.put_frame(Box::new(peer.capture.change(|capture| game.frame(capture))));
                peer.shown = Some(self.revision);
            }
            if peer.told.as_ref().is_none_or(|it| (it.paused, &it.stop, &it.files) != (paused, &self.stop, &self.files))
            {
                let state = GameState { paused, stop: self.stop.clone(), files: self.files.clone() };
                peer.outbox.put(ToClient::State(peer.told.insert(state).clone()));
            }
        }
        self.send_answers();
    }

    pub(super) fn send_answers(&mut self) {
        for (client, number, answer) in self.answers.drain(..) {
            if let Some(peer) = self.peers.get(&client) {
                peer.outbox.put(ToClient::Answer(number, answer));
            }
        }
    }

    /// Has the `Ai` note its reasons for as long as somebody watches. A game that explains by itself is left alone.
    fn explain(&mut self, ai: &mut Ai) {
        if !self.is_watched() {
            if std::mem::take(&mut self.explains) {
                ai.set_explaining(false);
                ai.explain_only(None);
            }
            return;
        }
        if !ai.is_explaining() {
            ai.set_explaining(true);
            self.explains = true;
        }
        if self.explains {
            let wanted = self.peers.values().flat_map(|peer| peer.breakpoints.explained().chain(peer.focus.map(Some)));
            ai.explain_only(if ai.roster().ids().len() > CROWD { wanted.collect() } else { None });
        }
    }
}
