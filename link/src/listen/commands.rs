//! The requests that read or change the game's agents.

use hulldown::status::{Subject, status_kind};
use hulldown::{AgentId, Ai, Error, Field, Record};
use serde::Serialize;

use super::game::Game;

pub(super) fn name_of(ai: &Ai, agent: AgentId) -> String {
    let name = ai.roster().get(agent).and_then(|member| member.profile().name.as_deref());
    name.map_or_else(|| agent.to_string(), str::to_owned)
}

/// An error, with a name in place of the id of an agent that lacks something.
pub(super) fn in_words(ai: &Ai, error: &Error) -> String {
    match error {
        Error::Lacks { agent, part, .. } => format!("`{}` has no {part}", name_of(ai, *agent)),
        other => other.to_string(),
    }
}

#[derive(Serialize)]
struct Status {
    /// `None` before the first.
    tick: Option<u64>,
    paused: bool,
    agents: Vec<Record>,
}

pub(super) fn status(game: &dyn Game, paused: bool) -> Result<String, String> {
    let (ai, (bodies, _)) = (game.ai(), game.sets());
    let (clock, name) = (ai.clock(), |agent| Field::from(&*name_of(ai, agent)));
    let agents = ai.roster().iter().filter_map(|member| {
        let (body, health) = (bodies.get(ai.sensors().body(member.id())?)?, member.value(hulldown::bodies::HEALTH));
        let values = Subject { ai, member, body, health, name: &name }.values();
        Some(Record::from_values(status_kind(), clock.tick(), clock.time().as_secs_f64(), values))
    });
    let status = Status { tick: clock.has_started().then(|| clock.tick()), paused, agents: agents.collect() };
    serde_json::to_string(&status).map_err(|error| error.to_string())
}

pub(super) fn give_task(game: &mut dyn Game, agent: AgentId, task: hulldown::bodies::Task) -> Result<(), Error> {
    game.world_mut().ok_or(Error::lacks(agent, "body that an `AiWorld` moves"))?.set_task(agent, task)
}
