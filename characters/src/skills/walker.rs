//! One person on one tick, as its skills see it.

use std::time::Duration;

use hulldown::internal::flat::span;
use hulldown::internal::{REASONS_LAYER, is_due, roster_of};
use hulldown::{BrainContext, Event, Relation, Timer, Vec3};
use hulldown_nav::NavMesh;

use super::memory::Memory;
use crate::character::Character;
use crate::directions::{PeopleData, Task};
use crate::neighbours::Neighbour;

/// Seconds after which a noise is no longer worth a look.
const STALE_NOISE: f32 = 30.0;

pub(crate) struct Walker<'a, 'c> {
    pub(super) context: &'a mut BrainContext<'c>,
    pub(crate) memory: &'a mut Memory,
    pub(super) data: &'c PeopleData,
    pub(super) task: &'c Task,
    pub(super) character: &'c Character,
    pub(super) mesh: Option<&'c NavMesh>,
    /// The centre of its body.
    pub(super) position: Vec3,
}

pub(crate) fn task_of<'c>(context: &BrainContext<'c>) -> Option<&'c Task> {
    context.resource::<PeopleData>()?.tasks.get(context.agent())
}

impl Memory {
    /// A noise or a clue that it has not yet looked into.
    pub(crate) fn lead(&self, context: &BrainContext<'_>) -> Option<Vec3> {
        let fresh = context.investigate().filter(|_| context.investigate() != self.heard);
        let kept = self.noise.filter(|(_, until)| !until.has_ended(&context.clock())).map(|(place, _)| place);
        fresh.or(kept).filter(|_| context.target().is_none())
    }

    /// Whether it has come to where its target is known to be, or as near as it can.
    pub(crate) fn has_been_there(&self, context: &BrainContext<'_>) -> bool {
        self.visited.zip(context.target()).is_some_and(|(place, target)| span(place, target.position()) < 1.0)
    }
}

impl<'a, 'c> Walker<'a, 'c> {
    /// `None` for an agent that has no assignment.
    pub(crate) fn new(context: &'a mut BrainContext<'c>, memory: &'a mut Memory) -> Option<Self> {
        let data = context.resource::<PeopleData>()?;
        let task = data.tasks.get(context.agent())?;
        let (character, position) = (&task.assignment.character, context.placement().centre);
        let mut walker =
            Self { context, memory, data, task, character, mesh: data.maps.mesh(character.body()), position };
        walker.observe();
        Some(walker)
    }

    /// Takes in what has happened, once a tick however often it is called.
    fn observe(&mut self) {
        let tick = self.context.clock().tick();
        if self.memory.observed.replace(tick) == Some(tick) {
            return;
        }
        let lead = self.memory.lead(self.context);
        if lead != self.memory.noise.map(|(place, _)| place) {
            self.memory.noise = lead.map(|place| (place, self.timer(STALE_NOISE)));
        }
        self.memory.heard = self.context.investigate();
        let was_stared_down = || self.context.events().any(|event| matches!(event, Event::StareCompleted { .. }));
        if self.context.target().is_some() && was_stared_down() && self.movement().swap_strafe {
            self.turn_back();
        }
    }

    pub(super) fn movement(&self) -> hulldown::Movement {
        let assignment = &self.task.assignment;
        let given = hulldown::internal::movement_of_role(self.context, &assignment.role_movements);
        given.or(assignment.movement.as_ref()).cloned().unwrap_or_else(crate::character::Assignment::usual_movement)
    }

    pub(super) fn turn_back(&mut self) {
        (self.memory.circles_right, self.memory.turned_back) = (!self.memory.circles_right, Some(self.timer(1.0)));
    }

    pub(super) fn timer(&self, seconds: f32) -> Timer {
        self.context.clock().timer(Duration::from_secs_f32(seconds))
    }

    pub(super) fn is_running(&self, timer: Option<Timer>) -> bool {
        timer.is_some_and(|timer| !timer.has_ended(&self.context.clock()))
    }

    pub(super) fn is_due(&self, seconds: f32) -> bool {
        is_due(&self.context.clock(), self.context.agent(), seconds)
    }

    pub(super) fn eye(&self) -> Vec3 {
        self.context.eye().map_or(self.position, |eye| eye.translation)
    }

    /// The other people near a point that it knows of: all but the enemies whom it does not sense.
    pub(super) fn people_near(&self, point: Vec3, range: f32) -> impl Iterator<Item = &Neighbour> {
        let (own, roster) = (self.context.agent(), roster_of(self.context));
        self.data.neighbours.within(point, range).filter(move |it| {
            it.agent != own
                && (roster.relation(own, it.agent) != Some(Relation::Hostile)
                    || self.context.clarity_of(it.agent) > 0.0)
        })
    }

    /// Says why it does what it does, if the `Ai` is explaining. The words follow its name.
    pub(super) fn explain(&mut self, words: impl FnOnce() -> String) {
        if let Some(layer) = self.context.layer(REASONS_LAYER) {
            layer.note(words());
        }
    }
}
