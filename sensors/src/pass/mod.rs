//! One tick's sight for all agents: who looks (`watch`), the batch (`scan` and `look`), and the lists (`publish`).

mod classes;
mod look;
mod publish;
mod scan;
mod sighting;
mod threads;
mod watch;

use hulldown_core::{Clock, ListWriter, Roster, TargetLists};

pub(crate) use look::{Eye, Look};
pub(crate) use sighting::Sightings;
pub(crate) use threads::Threads;

use crate::geometry::Guesses;
use crate::records::Records;
use crate::world::World;
use scan::{Scene, Worker};
use watch::{Roll, Task};

/// The memory that a pass works in. No answer depends on what it held before, so a clone starts empty.
#[derive(Debug, Default)]
pub(crate) struct Pass {
    roll: Roll,
    /// By slot, or empty in a world without meshes.
    guesses: Vec<Guesses>,
    workers: Vec<Worker>,
    /// By rank.
    outcomes: Vec<publish::Outcome>,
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
    /// Writes the new lists, and returns the number of rays cast.
    pub(crate) fn run(&mut self, input: Input<'_>, records: &mut Records, lists: &mut ListWriter<'_>) -> u64 {
        lists.expect_subjects(input.roster.ids().len());
        let observers = self.roll.call(&input, records, lists);
        if input.world.pieces.blockers.has_meshes() {
            hulldown_core::grow(&mut self.guesses, input.world.figures.len(), Guesses::default);
        }

        let threads = input.threads.worth_using(observers);
        self.workers.resize_with(input.threads.count(), Worker::default);
        for worker in &mut self.workers {
            worker.restart(input.world.figures.len());
        }
        if let Some(budget) = input.ray_budget {
            self.scan_within(budget, &input, records);
        }
        let scene = Scene { input, roll: &self.roll, guesses: &self.guesses };
        input.threads.share(&mut self.workers[..threads], input.world.crowd.index.leaves().len(), |worker, leaves| {
            worker.scan_leaves(&scene, leaves);
        });

        self.write_lists(&input, lists);
        self.workers.iter().map(|worker| worker.rays).sum()
    }

    /// Scans for the longest-waiting, for as long as their rays fit in the budget. The first is served whatever it
    /// costs, so nobody starves.
    fn scan_within(&mut self, budget: u32, input: &Input<'_>, records: &mut Records) {
        self.roll.queue.sort_unstable_by_key(|&(waited, agent, _)| (std::cmp::Reverse(waited), agent));
        let mut is_spent = false;
        for &(_, agent, seat) in &self.roll.queue {
            let Some(record) = records.agents.get_mut(agent) else { continue };
            let scene = Scene { input: *input, roll: &self.roll, guesses: &self.guesses };
            let worker = &mut self.workers[0];
            let allowance = if worker.rays == 0 { u64::MAX } else { u64::from(budget).saturating_sub(worker.rays) };
            is_spent = is_spent || !worker.scan_seats(&scene, seat..seat + 1, allowance);
            self.roll.watches[seat].task = if is_spent {
                record.waited = record.waited.saturating_add(1);
                Task::between_scans(record, input.world)
            } else {
                watch::note_scan(record, input.clock);
                Task::Scanned
            };
        }
    }
}
