//! Finding out whether a tick has set a breakpoint off.

use std::collections::BTreeMap;

use hulldown::composed::Condition;
use hulldown::utility::NodeState;
use hulldown::{AgentId, Ai, Chart, Event, Record};
use hulldown_files::spelling;

use super::commands::name_of;
use crate::protocol::{Breakpoint, Stop, Trigger};

const MOST: usize = 64;

/// One client's breakpoints.
#[derive(Default)]
pub(super) struct Breakpoints(Vec<Armed>);

struct Armed {
    agent: Option<AgentId>,
    watch: Watch,
}

enum Watch {
    Event(&'static str),
    /// With how each part of a tree that has the label stood on the last tick, by its agent and its place.
    Enter(String, BTreeMap<(AgentId, usize), NodeState>),
    /// With those for whom it held on the last tick, in agent order.
    Condition(Condition, Vec<AgentId>),
}

impl Breakpoints {
    /// What holds already sets nothing off until it has ceased to hold, and holds again.
    pub(super) fn new(breakpoints: Vec<Breakpoint>, ai: &mut Ai) -> Result<Self, String> {
        if breakpoints.len() > MOST {
            return Err(format!("a client may have {MOST} breakpoints at most"));
        }
        let armed = breakpoints.into_iter().map(|Breakpoint { trigger, agent }| {
            let watch = match trigger {
                Trigger::Event(name) => {
                    let known = Record::event_names().find(|known| *known == name);
                    Watch::Event(known.ok_or_else(|| spelling::unknown("event", &name, Record::event_names()))?)
                }
                Trigger::Enter(name) => Watch::Enter(name, BTreeMap::new()),
                Trigger::Condition(text) => {
                    let condition = hulldown::vocabulary().condition(&text);
                    Watch::Condition(
                        condition.map_err(|error| format!("`{text}` is no breakpoint: {error}"))?,
                        Vec::new(),
                    )
                }
            };
            Ok(Armed { agent, watch })
        });
        let mut all = Self(armed.collect::<Result<_, String>>()?);
        all.check(ai);
        Ok(all)
    }

    /// Whose trees it needs to see. `None` stands for everyone.
    pub(super) fn explained(&self) -> impl Iterator<Item = Option<AgentId>> {
        self.0.iter().filter(|armed| matches!(armed.watch, Watch::Enter(..))).map(|armed| armed.agent)
    }

    /// The first that the last tick has set off. Each takes note of the tick all the same.
    pub(super) fn check(&mut self, ai: &mut Ai) -> Option<Stop> {
        let stops: Vec<_> = self.0.iter_mut().filter_map(|armed| armed.check(ai)).collect();
        stops.into_iter().next()
    }
}

impl Armed {
    fn check(&mut self, ai: &mut Ai) -> Option<Stop> {
        let (only, tick) = (self.agent, ai.clock().tick());
        let of_agent = |agent, words| Stop { tick, agent: Some(agent), event: None, words };
        match &mut self.watch {
            Watch::Event(name) => first_event(ai, only, |event| event.name() == *name),
            Watch::Enter(name, before) => {
                let reached = reached_in_tree(ai, only, name, before);
                let in_tree = || reached.map(|agent| of_agent(agent, format!("{} reaches {name}", name_of(ai, agent))));
                first_event(ai, only, |event| enters(ai, event, name)).or_else(in_tree)
            }
            Watch::Condition(condition, holding) => {
                let among = only.map_or_else(|| ai.roster().ids().to_vec(), |agent| vec![agent]);
                let before = std::mem::replace(holding, ai.agents_where(condition, &among));
                let agent = *holding.iter().find(|agent| before.binary_search(agent).is_err())?;
                Some(of_agent(agent, format!("{condition:?} holds for {}", name_of(ai, agent))))
            }
        }
    }
}

/// An event counts for the one to whom it happens, and not for its target, unless it has nobody else.
fn first_event(ai: &Ai, only: Option<AgentId>, is_wanted: impl Fn(&Event) -> bool) -> Option<Stop> {
    let subject = |event: &Event| event.agent().or(event.other());
    let mut events = ai.events().iter().enumerate();
    let (place, event) =
        events.find(|(_, event)| only.is_none_or(|it| subject(event) == Some(it)) && is_wanted(event))?;
    let words = Record::new(event, 0, 0.0, &|agent| name_of(ai, agent)).to_string();
    Some(Stop { tick: ai.clock().tick(), agent: subject(event), event: Some(place), words })
}

/// Whether the event enters that state, or one inside it from outside.
fn enters(ai: &Ai, event: &Event, state: &str) -> bool {
    let Event::StateChanged { agent, from, to, .. } = event else { return false };
    let chart = ai.brain(*agent).and_then(|brain| ai.chart(&brain.name));
    to.eq_ignore_ascii_case(state) || chart.is_some_and(|it| is_within(&it, to, state) && !is_within(&it, from, state))
}

fn is_within(chart: &Chart, inner: &str, outer: &str) -> bool {
    let parent = |name: &&str| chart.states.iter().find(|state| &*state.name == *name)?.parent.as_deref();
    std::iter::successors(Some(inner), parent).take(chart.states.len()).any(|name| name.eq_ignore_ascii_case(outer))
}

/// The first agent whose tree has come to a part with that label on this tick.
fn reached_in_tree(
    ai: &Ai,
    only: Option<AgentId>,
    label: &str,
    states: &mut BTreeMap<(AgentId, usize), NodeState>,
) -> Option<AgentId> {
    let before = std::mem::take(states);
    let mut first = None;
    for layer in ai.layers().iter().filter(|layer| only.is_none() || layer.agent == only) {
        let Some(agent) = layer.agent else { continue };
        for (place, node) in layer.tree.iter().enumerate().filter(|(_, node)| node.label.eq_ignore_ascii_case(label)) {
            states.insert((agent, place), node.state);
            let has_run = !matches!(node.state, NodeState::Waiting | NodeState::Cancelled);
            let old = before.get(&(agent, place));
            if has_run && old != Some(&node.state) && old != Some(&NodeState::Running) {
                first = first.or(Some(agent));
            }
        }
    }
    first
}
