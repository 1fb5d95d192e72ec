//! What the actions of a body remember, and how an action gets at it.

use std::time::Duration;

use hulldown_ai::composed::{Act, BodyMemory, Situation, Storable};
use hulldown_ai::{BrainContext, REASONS_LAYER};
use hulldown_core::math::distance_xz;
use hulldown_core::{AgentId, Event, Timer, Vec3};
use serde::{Deserialize, Serialize};

use super::leads::Leads;
use crate::briefs::OwnBody;
use crate::kind::BodyKind;
use crate::saved::SavedMemory;
use crate::tasks::Duty;
use crate::travel::Journey;
use crate::walker::WalkerMemory;

/// A target that is known to be within so many radii, and at least a metre, of a place that was visited is at that place.
const SAME_PLACE: f32 = 2.4;

/// What the common actions remember between ticks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct SharedMemory {
    /// Where it is going, and what it has given up.
    pub journey: Journey,
    /// The place of its target that it has come to, or as near to as it can.
    pub visited: Option<Vec3>,
    /// A place of its own choosing, such as the one that `go_to_best` is heading for.
    pub place: Option<Vec3>,
    /// Runs from when it was last hit.
    pub hit: Option<Timer>,
    /// Of its patrol.
    pub(crate) next_point: usize,
    pub(crate) pause: Option<Timer>,
    /// Its place to investigate on the last tick, so that each noise is looked into once.
    pub(crate) heard: Option<Vec3>,
    pub(crate) leads: Leads,
    /// Where it has heard its hidden target, until it has been there.
    pub(crate) heard_target: Option<Vec3>,
    /// Who hit it last, and from where.
    pub(crate) attacker: Option<(AgentId, Vec3)>,
    pub(crate) walker: WalkerMemory,
    /// Runs from when an enemy's shot last hit it, or passed closely.
    pub shot_at: Option<Timer>,
    pub(crate) duty: Duty,
}

impl SharedMemory {
    /// The most important of the noises, clues and bodies that it has yet to look into.
    pub fn noise(&self) -> Option<Vec3> {
        self.leads.first().map(|lead| lead.place)
    }

    /// Whether it has come to where its target is known to be, or as near as it can.
    pub fn has_been_there(&self, context: &BrainContext<'_>, body: OwnBody<'_>) -> bool {
        let near = (body.traits().size.radius * SAME_PLACE).max(1.0);
        self.visited.zip(context.target()).is_some_and(|(place, target)| distance_xz(place, target.position()) < near)
    }

    /// Whether its task needs it to move, or to lie in wait, whatever its enemies do.
    pub fn task_comes_first(&self) -> bool {
        self.duty.comes_first
    }

    /// What it is doing about its task, in words that follow its name.
    pub fn task_words(&self, context: &BrainContext<'_>, body: OwnBody<'_>) -> Option<String> {
        self.duty.words(context, body)
    }

    pub(crate) fn observe_fight(&mut self, context: &mut BrainContext<'_>, body: OwnBody<'_>) {
        let now = context.clock().timer(Duration::ZERO);
        if body.is_shot_at() {
            self.shot_at = Some(now);
        }
        self.duty.observe(context, body, self.hit == Some(now));
        if body.settings().task.objective.is_some() && context.layer(REASONS_LAYER).is_some() {
            let words = self.task_words(context, body);
            context.layer(REASONS_LAYER).into_iter().for_each(|layer| layer.notes.extend(words.clone()));
        }
    }

    pub(crate) fn observe(&mut self, context: &BrainContext<'_>) {
        let offered = context.investigate();
        self.leads.observe(context, offered.filter(|_| offered != self.heard));
        self.heard = offered;
        let hidden = context.target().filter(|target| !target.is_sensed() && !target.news_age().is_zero());
        self.heard_target = self.heard_target.filter(|_| hidden.is_some());
        for event in context.events() {
            match *event {
                Event::Heard { target, position, .. } if hidden.is_some_and(|it| it.agent() == target) => {
                    self.heard_target = Some(position)
                }
                Event::Hit { by, position, .. } => {
                    self.hit = Some(context.clock().timer(Duration::ZERO));
                    self.attacker = position.map(|position| (by, position));
                }
                _ => {}
            }
        }
    }
}

/// What a [`BodyMemory`] holds: the shared part, and that of the kind.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "SavedMemory<M>", bound(deserialize = "M: Default + Deserialize<'de>"))]
pub(crate) struct Remembered<M> {
    pub(crate) shared: SharedMemory,
    pub(crate) own: M,
}

/// An agent with a body, lent to an action for one call.
#[non_exhaustive]
pub struct Mind<'a, 'c> {
    /// What the agent knows, and its orders.
    pub context: &'a mut BrainContext<'c>,
    /// Its body and its map.
    pub body: OwnBody<'c>,
    /// What the common actions remember.
    pub shared: &'a mut SharedMemory,
}

impl<'c> Mind<'_, 'c> {
    /// The same agent, lent on for a shorter time, such as to a [`Walker`](crate::Walker).
    pub fn reborrow(&mut self) -> Mind<'_, 'c> {
        Mind { context: self.context, body: self.body, shared: self.shared }
    }
}

/// Runs an action of the kind `K`. `None` for an agent with another kind of body, or none.
pub fn with_mind<K: BodyKind, M, R>(
    act: &mut Act<'_, '_, M>,
    run: impl FnOnce(&K, Mind<'_, '_>, &mut K::Memory) -> R,
) -> Option<R> {
    let (context, memory) = act.with_body_memory();
    let body = OwnBody::of(context)?;
    let kind = body.settings().kind()?;
    Some(lend_mind(body, context, memory, |mind, own| run(kind, mind, own)))
}

/// Reads a condition or an input of the kind `K`. `None` for an agent with another kind of body, or none.
pub fn read_memory<K: BodyKind, M, R>(
    situation: &Situation<'_, M>,
    read: impl FnOnce(&K, &K::Memory) -> R,
) -> Option<R> {
    let kind = OwnBody::of(situation.context)?.settings().kind()?;
    Some(situation.body_memory().read(|memory: &Remembered<K::Memory>| read(kind, &memory.own)))
}

pub(crate) fn lend_mind<'c, O: Storable, R>(
    body: OwnBody<'c>,
    context: &mut BrainContext<'c>,
    memory: &mut BodyMemory,
    run: impl FnOnce(Mind<'_, 'c>, &mut O) -> R,
) -> R {
    memory.change(|Remembered { shared, own }: &mut Remembered<O>| {
        let result = run(Mind { context, body, shared }, own);
        shared.journey.announce(context);
        shared.duty.announce(context);
        result
    })
}

/// Takes in what has happened on this tick, whichever actions the brain goes on to run.
pub(crate) fn upkeep(context: &mut BrainContext<'_>, memory: &mut BodyMemory) {
    if let Some(body) = OwnBody::of(context) {
        body.settings().kind.lend_skills(body, context, memory, true, &mut |skills| skills.keep_up());
    }
}
