//! One tick's sight for all agents: who looks (`watch`), the batch (`scan` and `look`), and the lists (`publish`).

mod classes;
mod group;
mod look;
mod publish;
mod scan;
mod threads;
mod watch;

use hulldown_core::{AgentId, Clock, Event, Publisher, Roster, TargetLists};

pub(crate) use look::{Eye, Look, Subject};
pub(crate) use threads::Threads;

use crate::cone::Cone;
use crate::geometry::Guesses;
use crate::records::Records;
use crate::world::World;
use classes::Classes;
use group::Group;
use scan::{Scene, Worker};
use watch::{Task, Watch};

/// The memory that a pass works in. No answer depends on what it held before, so a clone starts empty.
#[derive(Debug, Default)]
pub(crate) struct Pass {
    classes: Classes,
    /// By slot.
    watches: Vec<Watch>,
    /// Those of the watches. Agents that were created together mostly share one.
    cones: Vec<Cone>,
    /// By slot, or empty in a world without meshes.
    guesses: Vec<Guesses>,
    /// One for each leaf of the crowd.
    groups: Vec<Group>,
    workers: Vec<Worker>,
    /// Those whose scan is due and counts against the ray budget, with how long they have waited.
    queue: Vec<(u32, AgentId)>,
    /// Those whose first scan is to be scheduled, with their interval.
    beginners: Vec<(std::time::Duration, AgentId)>,
    /// By slot: where a worker has put what that observer found.
    results: Vec<publish::Span>,
}

impl Clone for Pass {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// What a pass reads.
#[derive(Clone, Copy)]
pub(crate) struct Input<'a> {
    pub world: &'a World,
    pub roster: &'a Roster,
    pub clock: &'a Clock,
    pub last_lists: &'a TargetLists,
    pub ray_budget: Option<u32>,
    pub threads: &'a Threads,
}

impl Pass {
    /// Returns the new lists, and the number of rays cast.
    pub(crate) fn run(
        &mut self,
        input: Input<'_>,
        records: &mut Records,
        publisher: &mut Publisher,
        events: &mut Vec<Event>,
    ) -> (TargetLists, u64) {
        self.classes.sort(input.roster, input.world);
        let observers = self.set_watches(&input, records);
        Group::fill(&mut self.groups, input.world, &self.classes);
        if input.world.pieces.blockers.has_meshes() {
            hulldown_core::grow(&mut self.guesses, self.watches.len(), Guesses::default);
        }

        let threads = input.threads.worth_using(observers);
        self.workers.resize_with(input.threads.count(), Worker::default);
        for worker in &mut self.workers {
            worker.restart(input.world.figures.len());
        }
        if let Some(budget) = input.ray_budget {
            self.scan_within(budget, &input, records);
        }
        let scene = Scene {
            input,
            classes: &self.classes,
            watches: &self.watches,
            cones: &self.cones,
            guesses: &self.guesses,
            groups: &self.groups,
        };
        input.threads.share(&mut self.workers[..threads], self.groups.len(), |worker, leaves| {
            worker.scan_leaves(&scene, leaves);
        });

        let rays = self.workers.iter().map(|worker| worker.rays).sum();
        (self.publish(&input, publisher, events), rays)
    }

    /// Scans for the longest-waiting, for as long as their rays fit in the budget. The first is served whatever it
    /// costs, so nobody starves.
    fn scan_within(&mut self, budget: u32, input: &Input<'_>, records: &mut Records) {
        self.queue.sort_unstable_by_key(|&(waited, agent)| (std::cmp::Reverse(waited), agent));
        let mut is_spent = false;
        for &(_, agent) in &self.queue {
            let Some(record) = records.agents.get_mut(agent) else { continue };
            let scene = Scene {
                input: *input,
                classes: &self.classes,
                watches: &self.watches,
                cones: &self.cones,
                guesses: &self.guesses,
                groups: &self.groups,
            };
            let worker = &mut self.workers[0];
            let allowance = if worker.rays == 0 { u64::MAX } else { u64::from(budget).saturating_sub(worker.rays) };
            is_spent = is_spent || !worker.scan_alone(&scene, agent.slot() as u32, allowance);
            self.watches[agent.slot()].task = if is_spent {
                record.waited = record.waited.saturating_add(1);
                Task::between_scans(record, input.world)
            } else {
                watch::note_scan(record, input.clock);
                Task::Scanned
            };
        }
    }
}
