//! Puts what the workers found into the new lists, in agent order, and tells what has changed since the last.

use hulldown_core::{AgentId, Event, ListWriter, Member, Publisher, TargetLists, Vec3};

use super::watch::Task;
use super::{Input, Pass};
use crate::world::World;

/// Where the results of one observer are.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Span {
    worker: u32,
    start: u32,
    end: u32,
}

impl Pass {
    pub(super) fn publish(
        &mut self,
        input: &Input<'_>,
        publisher: &mut Publisher,
        events: &mut Vec<Event>,
    ) -> TargetLists {
        let Input { world, roster, last_lists, .. } = *input;
        self.results.clear();
        self.results.resize(world.figures.len(), Span::default());
        for (worker, number) in self.workers.iter().zip(0..) {
            let mut start = 0;
            for &(slot, end) in &worker.ends {
                self.results[slot as usize] = Span { worker: number, start, end };
                start = end;
            }
        }
        let is_standing = |agent: &&AgentId| matches!(self.task(**agent, world), Task::Wait | Task::Check(_));
        let standing: usize = roster.ids().iter().filter(is_standing).map(|&agent| last_lists.of(agent).len()).sum();
        let found: usize = self.workers.iter().map(|worker| worker.found.len()).sum();

        let lists = publisher.publish(input.clock, |lists| {
            lists.make_room(roster.ids().len(), found, standing);
            // Each agent is the subject whose number is its rank.
            for &agent in roster.ids() {
                let place =
                    roster.get(agent).and_then(Member::placement).map(|it| [it.position, it.velocity, it.centre]);
                lists.subject(agent, place.unwrap_or_default());
            }
            for &agent in roster.ids() {
                self.write_list(agent, input, lists);
            }
        });
        lists.tell_changes(last_lists, roster.ids(), events);
        lists
    }

    #[inline(always)]
    fn task(&self, agent: AgentId, world: &World) -> Task {
        world.figure(agent).map_or(Task::Blind, |_| self.watches[agent.slot()].task)
    }

    #[inline(always)]
    fn write_list(&self, agent: AgentId, input: &Input<'_>, lists: &mut ListWriter<'_>) {
        let (world, start) = (input.world, lists.entry_count());
        let checked = match self.task(agent, world) {
            Task::Blind => return,
            Task::Scan | Task::Scanned => {
                self.write_found(agent, input, lists);
                return lists.close(agent, start);
            }
            Task::Wait => None,
            Task::Check(target) => world.figures[target as usize].agent,
        };
        // Between scans the last list stands, with positions as they were then.
        let mut is_pending = checked.is_some();
        for contact in input.last_lists.of(agent).iter() {
            if is_pending && Some(contact.agent) >= checked {
                is_pending = false;
                self.write_found(agent, input, lists);
            }
            if Some(contact.agent) != checked && self.still_passes(agent, contact.agent, input) {
                lists.contact(contact);
            }
        }
        if is_pending {
            self.write_found(agent, input, lists);
        }
        lists.close(agent, start);
    }

    fn still_passes(&self, agent: AgentId, other: AgentId, input: &Input<'_>) -> bool {
        let (sieve, class) = (self.watches[agent.slot()].sieve, self.classes.of(other.slot() as u32));
        input.world.figure(other).is_some()
            && class & sieve.admits != 0
            && (class & sieve.asks == 0 || input.roster.passes(agent, other))
    }

    #[inline(always)]
    fn write_found(&self, agent: AgentId, input: &Input<'_>, lists: &mut ListWriter<'_>) {
        let (Span { worker, start, end }, world) = (self.results[agent.slot()], input.world);
        for sighting in &self.workers[worker as usize].found[start as usize..end as usize] {
            let mut offset = Vec3::ZERO;
            if !sighting.shows_centre() {
                let (eye, other) = (world.figures[agent.slot()].eye, input.roster.ids()[sighting.rank() as usize]);
                let outline = &world.figures[other.slot()].outline;
                offset = world.sight_points(eye, outline, &mut Default::default())[usize::from(sighting.first_shown)];
            }
            lists.entry(sighting.rank(), sighting.distance, sighting.exposure(), offset);
        }
    }
}
