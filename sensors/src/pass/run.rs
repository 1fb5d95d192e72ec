//! The steps of a pass, in order.

use std::sync::{Arc, LazyLock};

use hulldown_core::internal::{ListWriterExt, NewEvent, recycle};
use hulldown_core::{Event, ListWriter};

use super::context::ScanContext;
use super::grading::Grading;
use super::group::Group;
use super::input::Input;
use super::listing::{Change, TOUCH, note_changes};
use super::observers::ObserverTable;
use super::scan::Worker;
use super::schedule::Schedule;
use super::visibilities::Visibilities;
use crate::geometry::LANES;
use crate::records::Records;
use crate::settings::SIGHT_NAME;
use crate::suite::{Suites, Views};
use crate::world::{HintTables, Hints};

/// The name of the sense of touch in events.
const TOUCH_NAME: &str = "touch";

/// The memory that a pass works in. No answer depends on what it held before, so a clone starts empty.
#[derive(Debug, Default)]
pub(crate) struct Pass {
    table: ObserverTable,
    schedule: Schedule,
    hints: HintTables,
    workers: Vec<Worker>,
    grading: Grading,
    visibilities: Visibilities,
}

impl Clone for Pass {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Pass {
    /// Writes the new lists, adds each agent's `unseen`s and `seen`s to `events`, and returns the number of rays cast.
    pub(crate) fn run(
        &mut self,
        input: Input<'_>,
        (records, suites): (&mut Records, &mut Suites),
        lists: &mut ListWriter<'_>,
        events: &mut Vec<Event>,
    ) -> u64 {
        self.table.update(&input, records, suites);
        self.schedule.update(&input, &mut self.table, (records, suites));
        self.visibilities.update(&input, &self.table);
        self.grading.fill(&input, self.table.has_graded_sights);
        self.hints.prepare(input.world, self.table.is_new);
        self.workers.resize_with(input.threads.count(), Worker::default);
        self.workers.iter_mut().for_each(|worker| worker.rays = 0);
        if let Some(budget) = input.ray_budget {
            self.spend(budget, input, (records, suites));
        }

        let (mut workers, mut hints) = (std::mem::take(&mut self.workers), std::mem::take(&mut self.hints));
        let (crowd, busy) = (&input.world.crowd, &mut workers[..input.threads.worth_using(self.table.seeing)]);
        let (context, count) = (self.context(input, records, suites), self.table.observers.len());
        let parts = busy.iter_mut().map(|worker| &mut worker.lister.part);
        let (heads, stock) = lists.begin(input.last_lists, crowd.index.spatial_indices(), count, parts);
        let HintTables { guesses, memories } = &mut hints;
        input.threads.share(busy, (heads, memories), LANES, |worker, first, (heads, memories)| {
            worker.scan(
                &context,
                stock,
                (first, heads),
                &mut Hints::new(guesses, (first, memories), input.clock.tick()),
            );
        });
        lists.finish(input.last_lists, &crowd.subjects[..count], busy.iter_mut().map(|worker| &mut worker.lister.part));
        (self.workers, self.hints) = (workers, hints);

        self.add_measurements(lists);
        self.tell_changes(&input, records, events);
        self.workers.iter().map(|worker| worker.rays).sum()
    }

    fn context<'a>(&'a self, input: Input<'a>, records: &'a Records, suites: &'a Suites) -> ScanContext<'a> {
        let Self { table, grading, visibilities, .. } = self;
        let views = Views { world: input.world, roster: input.roster, records, suites };
        ScanContext { input, table, grading, visibilities, views }
    }

    /// Grants the scans of the longest-waiting, for as long as their rays fit in the budget. The first is granted whatever
    /// it costs, so nobody starves.
    fn spend(&mut self, budget: u32, input: Input<'_>, (records, suites): (&mut Records, &mut Suites)) {
        let mut workers = std::mem::take(&mut self.workers);
        let (context, mut group, mut spent) = (self.context(input, records, suites), Group::new(), 0);
        let fitting = self.schedule.queue.iter().take_while(|queued| {
            let is_first = spent == 0;
            spent += workers[0].count_rays(&context, &mut group, (queued.spatial_index, queued.sensors));
            is_first || spent <= u64::from(budget)
        });
        let granted = fitting.count();
        drop(group);
        self.workers = workers;
        for (place, &queued) in self.schedule.queue.iter().enumerate() {
            let observer = &mut self.table.observers[queued.spatial_index];
            Schedule::decide(queued, place < granted, (observer, input.clock), (records, suites));
        }
    }

    /// Adds them in agent order. All of one agent's come from one worker, in order.
    fn add_measurements(&mut self, lists: &mut ListWriter<'_>) {
        let Some((first, others)) = self.workers.split_first_mut() else { return };
        let all = &mut first.lister.merger.measurements;
        others.iter_mut().for_each(|worker| all.append(&mut worker.lister.merger.measurements));
        all.sort_unstable_by_key(|(place, measurement)| (measurement.by, *place));
        all.drain(..).for_each(|(_, measurement)| lists.measurement(measurement));
    }

    fn tell_changes(&mut self, input: &Input<'_>, records: &Records, events: &mut Vec<Event>) {
        static SIGHT: LazyLock<Arc<str>> = LazyLock::new(|| SIGHT_NAME.into());
        let Some((first, others)) = self.workers.split_first_mut() else { return };
        let (all, agents) = (&mut first.lister.changes, input.roster.ids().len());
        for changes in others.iter_mut().map(|worker| &mut worker.lister.changes) {
            all.extend_from_slice(changes);
            recycle(changes, agents);
        }
        for &agent in self.table.absent.iter().filter(|_| self.table.is_new) {
            note_changes(agent, input.last_lists.of(agent), std::iter::empty(), all);
        }
        all.sort_unstable();
        events.extend(all.iter().map(|&Change { observer, is_seen, other, sensor }| {
            let equipment = || if records.equipped.is_empty() { None } else { records.equipment(observer) };
            let listed = || equipment()?.sensors.get(usize::from(sensor));
            match (is_seen, sensor) {
                (false, _) => Event::unseen(observer, other),
                (true, TOUCH) => Event::seen(observer, other, Some(TOUCH_NAME.into())),
                (true, _) => {
                    Event::seen(observer, other, Some(listed().map_or(&*SIGHT, |it| &it.settings.name).clone()))
                }
            }
        }));
        recycle(all, agents);
        all.reserve(agents / 4 + 256);
    }

    /// For going on with another state.
    pub(crate) fn forget_last_pass(&mut self) {
        self.table.made_at = None;
    }

    /// Whether a sensor of the agent in a spatial index had a scan on the last pass.
    pub(crate) fn has_scanned(&self, spatial_index: usize, sensor: usize) -> bool {
        self.table.observers.get(spatial_index).is_some_and(|it| it.scanning >> sensor & 1 != 0)
    }
}
