//! Writes the new lists: first those that stand, which need not wait for the workers, and then what those have found.

use std::hint::black_box;

use hulldown_core::internal::{FETCHED_AT_ONCE, ListWriterExt, NewEntry, grow};
use hulldown_core::{AgentId, ListWriter, Vec3};

use super::input::Input;
use super::observers::{ObserverTable, Plan, Task};
use super::scan::Worker;
use super::sighting::Sighting;

/// Where a worker has put what an agent found.
#[derive(Clone, Copy, Debug, Default)]
struct Found {
    worker: u32,
    start: u32,
    end: u32,
}

/// What has become of a list that stands.
#[derive(Clone, Copy, Debug, Default)]
struct Standing {
    /// The place of the entry of the target that is checked.
    checked_at: Option<u32>,
    has_changed: bool,
}

/// What has come of every agent's task, by rank. Only what concerns that task is up to date.
#[derive(Debug, Default)]
pub(super) struct Outcomes {
    found: Vec<Found>,
    standing: Vec<Standing>,
}

impl Outcomes {
    /// Makes each agent the subject whose number is its rank, and carries over the lists that stand.
    pub(super) fn begin(&mut self, input: &Input<'_>, table: &ObserverTable, lists: &mut ListWriter<'_>) {
        let standing = || table.plans.iter().filter(|plan| plan.stands());
        lists.expect_subjects(table.plans.len(), standing().map(|plan| input.last_lists.of(plan.agent).len()).sum());
        for member in input.roster.iter() {
            let place = member.placement().map(|it| [it.position, it.velocity, it.centre]);
            lists.subject(member.id(), place.unwrap_or_default());
        }
        if standing().next().is_none() {
            return;
        }
        grow(&mut self.standing, table.plans.len(), Standing::default);
        for (plans, outcomes) in table.plans.chunks(FETCHED_AT_ONCE).zip(self.standing.chunks_mut(FETCHED_AT_ONCE)) {
            plans.iter().filter_map(Plan::checked_rank).for_each(|rank| lists.fetch_subject(rank));
            for list in plans.iter().filter(|plan| plan.stands()).map(|plan| input.last_lists.of(plan.agent)) {
                black_box(list.agents().next());
            }
            for (plan, outcome) in plans.iter().zip(outcomes).filter(|(plan, _)| plan.stands()) {
                let (list, mut has_changed) = (input.last_lists.of(plan.agent), false);
                let checked_at = lists.carry_over(plan.agent, list, plan.checked_rank(), |other| {
                    let keeps = (table.lists_hold && !plan.asks) || still_passes(input, table, plan, other);
                    has_changed |= !keeps;
                    keeps
                });
                *outcome = Standing { checked_at, has_changed };
            }
        }
    }

    /// Notes where the workers have put the results of so many agents and further sensors.
    pub(super) fn locate(&mut self, count: usize, workers: &[Worker]) {
        grow(&mut self.found, count, Found::default);
        for (worker, number) in workers.iter().zip(0..) {
            let mut start = 0;
            for &(rank, end) in &worker.ends {
                self.found[rank as usize] = Found { worker: number, start: std::mem::replace(&mut start, end), end };
            }
        }
    }

    /// What was found under a number in the workers' `ends`, each with its conditions.
    pub(super) fn sightings<'a>(
        &self,
        number: usize,
        workers: &'a [Worker],
    ) -> impl Iterator<Item = (Sighting, f32)> + use<'a> {
        let Found { worker, start, end } = self.found[number];
        let worker = &workers[worker as usize];
        (start as usize..end as usize)
            .map(|place| (worker.found[place], worker.conditions.get(place).copied().unwrap_or(1.0)))
    }

    /// Writes what the workers have found, in agent order.
    pub(super) fn finish(
        &mut self,
        input: &Input<'_>,
        table: &ObserverTable,
        workers: &[Worker],
        lists: &mut ListWriter<'_>,
    ) {
        let sum = |count: fn(&Worker) -> usize| workers.iter().map(count).sum();
        lists.expect_entries(table.plans.len(), sum(|it| it.found.len()), sum(|it| it.off_centre));

        for (chunk, plans) in table.plans.chunks(FETCHED_AT_ONCE).enumerate() {
            let (first, rank_at) = (chunk * FETCHED_AT_ONCE, |it: &Found, at: u32| {
                workers.get(it.worker as usize).and_then(|it| it.found.get(at as usize)).map_or(0, Sighting::rank)
            });
            let found = &self.found[first..first + plans.len()];
            black_box(
                found.iter().fold(0, |all, it| all | rank_at(it, it.start) | rank_at(it, it.end.wrapping_sub(1))),
            );
            for ((plan, found), rank) in plans.iter().zip(found).zip(first..) {
                let (worker, places) = (
                    &workers[(found.worker as usize).min(workers.len() - 1)],
                    found.start as usize..found.end as usize,
                );
                match plan.task {
                    Task::Blind | Task::Wait => {}
                    Task::Scan | Task::Scanned => write_scan(input, plan.agent, (worker, places), lists),
                    Task::Check(_) => {
                        let sighting = worker.found[places.clone()].first().map(|sighting| {
                            let conditions = worker.conditions.get(places.start).copied().unwrap_or(1.0);
                            (entry_of(sighting, plan.agent, input), conditions)
                        });
                        self.standing[rank].write_check(table, plan, sighting, lists);
                    }
                }
            }
        }
    }

    /// Those whose list may have other agents on it than before, in agent order.
    pub(super) fn may_have_changed(&self, table: &ObserverTable) -> impl Iterator<Item = AgentId> {
        let plans = table.plans.iter().enumerate();
        plans.filter(|(rank, plan)| !plan.stands() || self.standing[*rank].has_changed).map(|(_, plan)| plan.agent)
    }
}

impl Standing {
    #[inline(always)]
    fn write_check(
        &mut self,
        table: &ObserverTable,
        plan: &Plan,
        sighting: Option<(NewEntry, f32)>,
        lists: &mut ListWriter<'_>,
    ) {
        match (self.checked_at, sighting, plan.checked_rank()) {
            (Some(place), Some((entry, conditions)), _) => lists.renew(place, entry, conditions),
            (None, None, _) | (.., None) => {}
            (.., Some(rank)) => {
                lists.rewrite(plan.agent, table.plans[rank as usize].agent, sighting);
                self.has_changed = true;
            }
        }
    }
}

#[inline(never)]
fn still_passes(input: &Input<'_>, table: &ObserverTable, plan: &Plan, other: AgentId) -> bool {
    let mask = table.observers[plan.spatial_index as usize].mask;
    let class = input.world.spatial_index_of(other).map_or(0, |spatial_index| table.classes[spatial_index]);
    class & mask.admits != 0 && (class & mask.asks == 0 || input.roster.passes(plan.agent, other))
}

#[inline(always)]
fn write_scan(
    input: &Input<'_>,
    agent: AgentId,
    (worker, places): (&Worker, std::ops::Range<usize>),
    lists: &mut ListWriter<'_>,
) {
    let start = lists.entry_count();
    if let Some(conditions) = worker.conditions.get(places.clone()).filter(|it| it.iter().any(|&it| it != 1.0)) {
        // What is stored must not depend on who shared a group or a thread with whom.
        lists.conditions(start, conditions);
    }
    lists.entries(worker.found[places].iter().map(|sighting| entry_of(sighting, agent, input)));
    lists.close(agent, start);
}

#[inline(always)]
fn entry_of(sighting: &Sighting, agent: AgentId, input: &Input<'_>) -> NewEntry {
    let offset = sighting.point_off_centre().map(|point| offset_of(point, agent, sighting, input));
    (sighting.rank(), sighting.distance, sighting.exposure(), offset)
}

/// From the centre of one whom the agent has sighted to one of its sight points.
#[inline(never)]
fn offset_of(point: usize, agent: AgentId, sighting: &Sighting, input: &Input<'_>) -> Vec3 {
    let (world, other) = (input.world, input.roster.ids()[sighting.rank() as usize]);
    let (eye, outline) = (world.agents[agent.slot()].eye, &world.agents[other.slot()].outline);
    world.sight_points(eye, outline, &mut Default::default())[point]
}
