use std::time::Duration;

use hulldown_core::*;
use hulldown_handler::*;

pub(crate) const TICK: Duration = Duration::from_millis(100);

pub(crate) fn seconds(seconds: f64) -> Duration {
    Duration::from_secs_f64(seconds)
}

pub(crate) fn from_pool() -> Targeting {
    Targeting::new().candidates(Candidates::Pool)
}

/// Agents on the X axis, at 10 Hz. Everyone senses all who pass its filter and are not `hidden`.
#[derive(Default)]
pub(crate) struct Rig {
    pub roster: Roster,
    pub handlers: Handlers,
    pub hidden: Vec<AgentId>,
    pub events: Vec<Event>,
    clock: Clock,
    publisher: Publisher,
}

impl Rig {
    pub(crate) fn add(&mut self, profile: Profile, x: f32, handling: Handling) -> AgentId {
        let agent = self.roster.insert(profile).unwrap();
        self.put(agent, x);
        self.dispatch().configure(agent, handling).unwrap();
        agent
    }

    pub(crate) fn guard(&mut self, x: f32, targeting: Targeting) -> AgentId {
        self.add(Profile::new().team(1), x, Handling::new().target(targeting))
    }

    /// A registered enemy of the guards.
    pub(crate) fn foe(&mut self, x: f32) -> AgentId {
        let foe = self.add(Profile::new().team(2), x, Handling::new());
        self.dispatch().register(foe).unwrap();
        foe
    }

    pub(crate) fn put(&mut self, agent: AgentId, x: f32) {
        self.roster.set_placement(agent, Some(Placement::at(Vec3::X * x)));
    }

    pub(crate) fn change(&mut self, agent: AgentId, change: impl FnOnce(Profile) -> Profile) {
        let profile = change(self.roster.get(agent).unwrap().profile().clone());
        self.roster.set_profile(agent, profile).unwrap();
    }

    pub(crate) fn dispatch(&mut self) -> Dispatch<'_> {
        self.handlers.dispatch(&mut self.roster, &mut self.events)
    }

    pub(crate) fn sense(&mut self) -> TargetLists {
        self.clock.advance(TICK);
        let (roster, hidden) = (&self.roster, &self.hidden);
        self.publisher.publish(&self.clock, |lists| {
            for &agent in roster.ids() {
                let shown = roster.iter().filter(|it| roster.passes(agent, it.id()) && !hidden.contains(&it.id()));
                let contact = |it: &Member| {
                    Contact::new(it.id(), it.placement().unwrap().position, roster.distance(agent, it.id()).unwrap())
                };
                lists.list(agent, shown.map(contact));
            }
        })
    }

    /// Runs ticks, and gives their events and those of earlier commands, in brief.
    pub(crate) fn run(&mut self, ticks: u32) -> Vec<String> {
        for _ in 0..ticks {
            let lists = self.sense();
            self.dispatch().update(&lists);
        }
        self.events.drain(..).filter_map(|event| brief(&event)).collect()
    }

    pub(crate) fn target(&self, agent: AgentId) -> Option<AgentId> {
        self.handlers.target(agent).map(Target::agent)
    }
}

fn brief(event: &Event) -> Option<String> {
    Some(match event {
        Event::Registered { .. } | Event::Hit { .. } => return None,
        Event::TargetFound { agent, target, source, .. } => format!("{agent} found {target} {source}"),
        Event::TargetLost { agent, target, reason, .. } => format!("{agent} lost {target} {reason}"),
        Event::LoseTimerStarted { agent, kind, last_known, .. } => format!("{agent} timer {kind} at {}", last_known.x),
        Event::AwarenessChanged { agent, target, to, .. } => format!("{agent} {to} of {target}"),
        Event::RoleChanged { agent, role, .. } => format!("{agent} is {}", role.as_deref().unwrap_or("nothing")),
        Event::Orphaned { target, agents, .. } => format!("{target} orphaned {}", agents.len()),
        Event::ThreatChanged { op, .. } => format!("threat {op}"),
        Event::ThreatRefused { op, reason, .. } => format!("threat {op} refused: {}", reason.reason()),
        Event::StareLevel { level, .. } => format!("stare {level:.2}"),
        other => other.name().to_owned(),
    })
}
