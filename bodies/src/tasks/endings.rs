//! Giving tasks, ending them, and drawing them.

use std::sync::Arc;

use hulldown_ai::internal::{emit_now, in_radio_contact};
use hulldown_ai::{Ai, Layer, Tint};
use hulldown_core::internal::NewEvent;
use hulldown_core::math::{direction_xz, distance_xz};
use hulldown_core::{AgentId, Error, Event, Life, TaskKind, Vec3};

use super::task::{Objective, Task};
use crate::briefs::Briefs;
use crate::health::life;
use crate::units::Bodies;

/// Marks lie this far above the ground, so that it does not swallow them.
const LIFT: Vec3 = Vec3::new(0.0, 0.3, 0.0);

#[doc(hidden)]
impl Bodies {
    /// An objective alone leaves the patrol as it is. A body without a brain gets the usual one of its kind for an objective.
    pub fn set_task(&mut self, ai: &mut Ai, agent: AgentId, task: Task) -> Result<(), Error> {
        let is_objective = task.objective.is_some() && task.points().is_empty() && task.leash.is_none();
        self.edit(ai, agent, |body| {
            let task = if is_objective { task.before(body.task.clone()) } else { task };
            body.task(task)
        })?;
        let (Some(settings), Some(unit), Some(mut own)) = (self.settings(agent), self.unit(agent), ai.agent(agent))
        else {
            return Ok(());
        };
        if own.brain.is_some() || settings.task.objective.is_none() {
            return Ok(());
        }
        // Only a sight that is new has yet to be fitted to the body.
        let sight = own.senses.sight.take();
        let mut own = settings.completed(own.inherits_senses(true));
        let blocks_sight = own.senses.blocks_sight;
        settings.kind.equip_agent(&mut own, &unit.parts);
        own.senses.sight = sight.or(own.senses.sight);
        let own = crate::own_mounts::bind(&*settings.kind, own.blocks_sight(blocks_sight), &unit.parts);
        ai.edit(agent, |_| own.into())
    }

    pub fn end_task(&mut self, ai: &mut Ai, agent: AgentId) -> Result<(), Error> {
        self.edit(ai, agent, |mut body| {
            body.task.objective = None;
            body
        })
    }

    /// Refuses an escort for the agent itself, or for one that does not exist.
    pub(crate) fn check_ward(ai: &Ai, agent: Option<AgentId>, task: &Task) -> Result<(), Error> {
        match task.objective.and_then(|objective| objective.ward) {
            Some(ward) if Some(ward) == agent => Err(Error::invalid("task.escort", "an agent cannot escort itself")),
            Some(ward) => life(ai, ward).map(drop),
            None => Ok(()),
        }
    }

    pub(crate) fn lies_in_ambush(&self, agent: AgentId) -> bool {
        self.settings(agent).and_then(|body| body.task.objective).is_some_and(|it| it.kind == TaskKind::Ambush)
    }

    fn objectives(&self) -> impl Iterator<Item = (AgentId, Objective)> {
        self.agents().filter_map(|agent| Some((agent, self.settings(agent)?.task.objective?)))
    }

    /// Ends the ambushes that are sprung and the escorts that have lost their ward, and acts on every task that has ended.
    pub(crate) fn end_tasks(&mut self, ai: &mut Ai) {
        // Everyone who has an objective has just been given an assignment.
        if ai.resource::<Briefs>().is_none_or(|briefs| briefs.assignments.is_empty()) {
            return;
        }
        let living = self.objectives().filter(|&(agent, _)| life(ai, agent) == Ok(Life::Living));
        for event in living.filter_map(|(agent, objective)| ending(ai, agent, objective)).collect::<Vec<_>>() {
            emit_now(ai, event);
        }
        for event in ai.events() {
            let (agent, holds) = match *event {
                Event::TaskDone { agent, task, .. } => (agent, task != TaskKind::Ambush),
                Event::TaskFailed { agent, .. } => (agent, false),
                _ => continue,
            };
            if let Some(brief) = Arc::make_mut(&mut self.briefs).get_mut(agent) {
                let objective = &mut Arc::make_mut(&mut brief.settings).task.objective;
                *objective = objective.filter(|_| holds).map(|it| Objective { kind: TaskKind::Hold, ..it });
            }
        }
    }

    /// The place and the radius of each task. Those who share one share its ring and its label.
    pub(crate) fn task_layers(&self, ai: &Ai) -> Vec<Layer> {
        let (mut layers, mut drawn) = (Vec::new(), Vec::new());
        for (agent, objective) in self.objectives() {
            let Some(member) = ai.roster().get(agent).filter(|member| member.is_living()) else { continue };
            let ward = objective.ward.and_then(|ward| Some(ai.roster().get(ward)?.placement()?.position));
            let (centre, mut layer) = (ward.unwrap_or(objective.place) + LIFT, Layer::new("tasks").about(agent));
            if !drawn.contains(&(member.profile().team, objective)) {
                drawn.push((member.profile().team, objective));
                layer.ring(centre, objective.radius, Tint::Team).point(centre, Tint::Team);
                layer.label(centre + Vec3::Z * objective.radius, objective.kind.as_str());
            }
            if let Some(here) = member.placement().map(|it| it.position)
                && distance_xz(here, centre) > objective.radius
            {
                let pointer = (distance_xz(here, centre) - objective.radius).min(4.0);
                layer.line(here, here + direction_xz(here, centre) * pointer, Tint::Team);
            }
            layers.push(layer);
        }
        layers
    }
}

fn ending(ai: &Ai, agent: AgentId, objective: Objective) -> Option<Event> {
    if let Some(ward) = objective.ward {
        let why = match life(ai, ward) {
            Ok(Life::Dead) => "its ward has died",
            Err(_) => "its ward has despawned",
            Ok(_) => return None,
        };
        return Some(Event::task_failed(agent, objective.kind, why.into()));
    } else if objective.kind != TaskKind::Ambush {
        return None;
    }
    let by_event = ai.events().iter().find_map(|event| match *event {
        Event::Hit { agent: victim, .. } if victim == agent => Some("it has been hit"),
        Event::Fired { agent: other, .. } if other != agent && in_radio_contact(ai, agent, other) => {
            Some("a friend has fired")
        }
        _ => None,
    });
    let sensed = ai.handlers().contacts(agent).map(|it| (it.agent, it.position));
    let tracked = ai.handlers().tracks(agent).iter().map(|it| (it.agent(), it.position()));
    let target = ai.target(agent).filter(|it| it.is_located()).map(|it| (it.agent(), it.position()));
    let is_sprung = sensed.chain(tracked).chain(target).any(|(other, position)| {
        distance_xz(position, objective.place) <= objective.radius
            && ai.roster().regard(agent, other).is_some_and(|it| it.may_fight)
    });
    let why = by_event.or(is_sprung.then_some("an enemy has come to the place"))?;
    Some(Event::task_done(agent, objective.kind, why.into()))
}
