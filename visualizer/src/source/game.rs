//! The window's end of the link to a running game.

use std::collections::BTreeMap;
use std::path::PathBuf;

use hulldown::AgentId;
use hulldown::frame::AgentFrame;
use hulldown_link::{Address, Breakpoint, Client, GameState, LinkError, Request, Trigger};
use hulldown_scenes::editing::file_with;

/// A setting that has been changed in the game.
pub(crate) struct Changed {
    pub(crate) agent: AgentId,
    pub(crate) key: String,
    pub(crate) value: String,
    /// The file that the agent came from, and the key that the setting has there.
    pub(crate) home: Option<(PathBuf, String)>,
    pub(crate) is_written: bool,
}

/// What to do when a request has been answered.
pub(crate) enum Sequel {
    Nothing,
    /// Shows the answer.
    Tell,
    Remember(Changed),
    /// These typed breakpoints are now the game's.
    Accept(Vec<Trigger>),
}

pub(crate) struct GameLink {
    pub(crate) address: Address,
    /// `None` once the game has gone.
    pub(crate) client: Option<Client>,
    pub(crate) state: GameState,
    /// Whether the game was last known or asked to run.
    pub(crate) is_running: bool,
    /// The breakpoints on states and conditions, and those of them that the game has taken.
    pub(crate) triggers: Vec<Trigger>,
    pub(crate) accepted: Vec<Trigger>,
    /// What the game has last been sent.
    pub(crate) breakpoints: Vec<Breakpoint>,
    pub(crate) focus: Option<AgentId>,
    pub(crate) changes: Vec<Changed>,
    /// How many ticks the game has left out, since the window did not keep up.
    pub(crate) skipped: u64,
    pub(crate) sequels: BTreeMap<u64, Sequel>,
}

impl GameLink {
    pub(crate) fn attach(address: &Address) -> Result<Self, LinkError> {
        let (address, client) = (address.clone(), Some(Client::watch(address)?));
        let (state, triggers, accepted, breakpoints, focus, changes, skipped, sequels) = Default::default();
        Ok(Self {
            address,
            client,
            state,
            is_running: true,
            triggers,
            accepted,
            breakpoints,
            focus,
            changes,
            skipped,
            sequels,
        })
    }

    pub(crate) fn send(&mut self, request: Request, sequel: Sequel) -> Result<(), LinkError> {
        let client = self.client.as_mut().ok_or_else(|| LinkError::Closed("the game has gone".to_owned()))?;
        self.sequels.insert(client.send(request)?, sequel);
        Ok(())
    }

    /// Where a key of an agent would be written: with its kind, or else with the agent of its name in a scene.
    pub(crate) fn home_of(&self, agent: &AgentFrame, key: &str) -> Option<(PathBuf, String)> {
        let profile = &agent.setup.profile;
        // The paths of a game on another machine mean nothing here, and it must not choose what is written.
        let files = Some(&self.state.files).filter(|_| self.address.is_local())?;
        [("kind", &profile.kind), ("agent", &profile.name)].into_iter().find_map(|(list, name)| {
            let name = name.as_deref()?;
            Some((file_with(files, list, name)?.to_owned(), format!("{list}.{name}.{key}")))
        })
    }
}
