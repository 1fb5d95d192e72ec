//! The steps of a pass, in order.

use std::sync::{Arc, LazyLock};

use hulldown_core::internal::tell_changes;
use hulldown_core::{AgentId, Event, ListWriter, TargetLists};

use super::grading::Grading;
use super::input::Input;
use super::observers::{ObserverTable, Task, note_scan};
use super::publish::Outcomes;
use super::scan::{ScanContext, Worker};
use super::sensor_tasks::SensorTasks;
use super::touch::{TOUCH, TOUCH_NAME, feel};
use super::visibilities::Visibilities;
use crate::geometry::Guesses;
use crate::records::Records;
use crate::settings::{LIGHT_BAND, SIGHT_NAME};
use crate::suite::{Suites, Views};

/// The memory that a pass works in. No answer depends on what it held before, so a clone starts empty.
#[derive(Debug, Default)]
pub(crate) struct Pass {
    table: ObserverTable,
    /// By slot, or empty in a world without meshes.
    guesses: Vec<Guesses>,
    workers: Vec<Worker>,
    outcomes: Outcomes,
    grading: Grading,
    visibilities: Visibilities,
    sensor_tasks: SensorTasks,
    /// Those whose list touch has changed.
    felt: Vec<AgentId>,
}

impl Clone for Pass {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Pass {
    /// Writes the new lists, and returns the number of rays cast.
    pub(crate) fn run(
        &mut self,
        input: Input<'_>,
        (records, suites): (&mut Records, &mut Suites),
        lists: &mut ListWriter<'_>,
    ) -> u64 {
        self.table.update(&input, records);
        self.sensor_tasks.plan(&input, &mut self.table, records, suites);
        let has_light_signatures = suites.signatures.in_band(LIGHT_BAND).is_some();
        self.grading.fill(&input, self.table.has_graded_sights || has_light_signatures || self.sensor_tasks.len() > 0);
        self.visibilities.update(input.roster, &self.table);
        if input.world.colliders.blockers.has_meshes() {
            hulldown_core::internal::grow(&mut self.guesses, input.world.agents.len(), Guesses::default);
        }

        let threads = input.threads.worth_using(self.table.seeing + self.sensor_tasks.len());
        self.workers.resize_with(input.threads.count(), Worker::default);
        for worker in &mut self.workers {
            worker.restart(input.world.agents.len());
        }
        if let Some(budget) = input.ray_budget {
            self.scan_within(budget, &input, records, suites);
        }
        let groups = self.sensor_tasks.form_groups();
        let context =
            scan_context(input, (&self.table, &self.guesses, &self.grading, &self.visibilities), records, suites);
        let (begin, leaves) =
            (|| self.outcomes.begin(&input, &self.table, lists), input.world.crowd.index.leaves().len());
        input.threads.share(&mut self.workers[..threads], begin, leaves + groups, |worker, jobs| {
            worker.scan_leaves(&context, jobs.start..jobs.end.min(leaves));
            for job in jobs.start.max(leaves)..jobs.end {
                self.sensor_tasks.scan_group(job - leaves, worker, &context);
            }
        });
        let agents = self.table.plans.len();
        self.outcomes.locate(agents + self.sensor_tasks.len(), &self.workers);
        self.outcomes.finish(&input, &self.table, &self.workers, lists);
        self.sensor_tasks.publish(&input, (records, suites), (&self.outcomes, &self.workers, agents), lists);
        feel(&input, &self.table, records, lists, &mut self.felt);
        self.workers.iter().map(|worker| worker.rays).sum()
    }

    /// Gives each agent's `unseen`s and `seen`s, from the lists of this pass and of the last.
    pub(crate) fn tell_changes(&self, records: &Records, lists: (&TargetLists, &TargetLists), events: &mut Vec<Event>) {
        static SIGHT: LazyLock<Arc<str>> = LazyLock::new(|| SIGHT_NAME.into());
        let known = if self.table.ranks_hold { self.table.plans.len() } else { 0 };
        let sensor_name = |agent, number: Option<u8>| match number {
            Some(TOUCH) => Some(TOUCH_NAME.into()),
            Some(_) if records.equipment(agent).is_none_or(|it| it.sensors.is_empty()) => Some(SIGHT.clone()),
            Some(number) => Some(records.equipment(agent)?.sensors.get(usize::from(number))?.settings.name.clone()),
            None => Some(SIGHT.clone()),
        };
        let observers = self.outcomes.may_have_changed(&self.table);
        if self.felt.is_empty() {
            return tell_changes(lists, known, observers, sensor_name, events);
        }
        let observers: std::collections::BTreeSet<_> = observers.chain(self.felt.iter().copied()).collect();
        tell_changes(lists, known, observers.into_iter(), sensor_name, events);
    }

    /// For going on with another state.
    pub(crate) fn forget_last_pass(&mut self) {
        self.table.made_at = None;
        self.visibilities.read_at = None;
    }

    /// Whether the agent in a spatial index had a scan on the last pass.
    pub(crate) fn has_scanned(&self, spatial_index: usize) -> bool {
        self.table.observers.get(spatial_index).is_some_and(|it| matches!(it.task, Task::Scan | Task::Scanned))
    }

    /// Scans for the longest-waiting, for as long as their rays fit in the budget. The first is served whatever it
    /// costs, so nobody starves.
    fn scan_within(&mut self, budget: u32, input: &Input<'_>, records: &mut Records, suites: &Suites) {
        self.table.queue.sort_unstable_by_key(|&(waited, rank)| (std::cmp::Reverse(waited), rank));
        let mut is_spent = false;
        for place in 0..self.table.queue.len() {
            let rank = self.table.queue[place].1;
            let context =
                scan_context(*input, (&self.table, &self.guesses, &self.grading, &self.visibilities), records, suites);
            let worker = &mut self.workers[0];
            let allowance = if worker.rays == 0 { u64::MAX } else { u64::from(budget).saturating_sub(worker.rays) };
            let Some(plan) = self.table.plans.get(rank) else {
                let (task, allowance) = (rank - self.table.plans.len(), (!is_spent).then_some(allowance));
                is_spent = !self.sensor_tasks.scan_within(task, worker, &context, allowance);
                continue;
            };
            let (agent, spatial_index) = (plan.agent, plan.spatial_index as usize);
            is_spent = is_spent || !worker.scan_group(&context, spatial_index..spatial_index + 1, allowance);
            let Some(record) = records.agents.get_mut(agent) else { continue };
            if is_spent {
                record.schedule.waited = record.schedule.waited.saturating_add(1);
                self.table.have_wait(rank, record, input.world);
            } else {
                note_scan(record, input.clock);
                self.table.set_task(rank, Task::Scanned);
            }
        }
    }
}

fn scan_context<'a>(
    input: Input<'a>,
    (table, guesses, grading, visibilities): (&'a ObserverTable, &'a [Guesses], &'a Grading, &'a Visibilities),
    records: &'a Records,
    suites: &'a Suites,
) -> ScanContext<'a> {
    let views = Views { world: input.world, roster: input.roster, records, suites };
    let has_light_signatures = suites.signatures.in_band(LIGHT_BAND).is_some();
    ScanContext { input, table, guesses, grading, visibilities, views, has_light_signatures }
}
