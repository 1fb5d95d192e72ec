//! Puts what the workers found into the new lists, in agent order.

use hulldown_core::internal::{FETCHED_AT_ONCE, ListWriterExt};
use hulldown_core::{AgentId, ListWriter, Vec3};

use super::input::Input;
use super::observers::{ObserverTable, Task};
use super::scan::Worker;
use super::sighting::Sighting;

/// What an agent has done, and where a worker has put what it found.
#[derive(Clone, Copy, Debug, Default)]
struct Outcome {
    task: Task,
    /// The target of a [`Task::Check`].
    checked: Option<AgentId>,
    /// Its filter must be asked about some agents one by one.
    asks: bool,
    worker: u32,
    start: u32,
    end: u32,
}

/// Every agent's outcome, by rank.
#[derive(Debug, Default)]
pub(super) struct Outcomes(Vec<Outcome>);

impl Outcomes {
    pub(super) fn write_lists(
        &mut self,
        input: &Input<'_>,
        table: &ObserverTable,
        workers: &[Worker],
        lists: &mut ListWriter<'_>,
    ) {
        let standing = self.gather(input, table, workers);
        Results { input, table, workers }.write_all(&self.0, standing, lists);
    }

    /// Returns how many contacts there are on the lists that stand.
    fn gather(&mut self, input: &Input<'_>, table: &ObserverTable, workers: &[Worker]) -> usize {
        self.0.clear();
        hulldown_core::internal::grow(&mut self.0, input.roster.ids().len(), Outcome::default);
        let mut is_any_standing = false;
        for (observer, &rank) in table.observers.iter().zip(&table.ranks).filter(|(it, _)| it.task != Task::Blind) {
            let checked = match observer.task {
                Task::Check(spatial_index) => Some(input.roster.ids()[table.ranks[spatial_index as usize] as usize]),
                _ => None,
            };
            self.0[rank as usize] =
                Outcome { task: observer.task, checked, asks: observer.mask.asks != 0, ..Outcome::default() };
            is_any_standing |= matches!(observer.task, Task::Wait | Task::Check(_));
        }
        let stands = |(_, outcome): &(_, &Outcome)| matches!(outcome.task, Task::Wait | Task::Check(_));
        let all = input.roster.ids().iter().zip(&self.0).take_while(|_| is_any_standing);
        let standing = all.filter(stands).map(|(&agent, _)| input.last_lists.of(agent).len()).sum();
        for (worker, number) in workers.iter().zip(0..) {
            let mut start = 0;
            for &(rank, end) in &worker.ends {
                let outcome = &mut self.0[rank as usize];
                (outcome.worker, outcome.start, outcome.end) = (number, start, end);
                start = end;
            }
        }
        standing
    }
}

/// What the lists are made from.
struct Results<'a> {
    input: &'a Input<'a>,
    table: &'a ObserverTable,
    workers: &'a [Worker],
}

impl Results<'_> {
    fn write_all(&self, outcomes: &[Outcome], standing: usize, lists: &mut ListWriter<'_>) {
        let agents = self.input.roster.ids();
        let found = self.workers.iter().map(|worker| worker.found.len()).sum();
        lists.make_room(agents.len(), [found, standing, self.workers.iter().map(|worker| worker.off_centre).sum()]);
        for (agents, outcomes) in agents.chunks(FETCHED_AT_ONCE).zip(outcomes.chunks(FETCHED_AT_ONCE)) {
            let rank_at =
                |it: &Outcome, at| self.workers[it.worker as usize].found.get(at as usize).map_or(0, Sighting::rank);
            let fetch = |all, it: &Outcome| all | rank_at(it, it.start) | rank_at(it, it.end.wrapping_sub(1));
            std::hint::black_box(outcomes.iter().fold(0, fetch));
            for (&agent, outcome) in agents.iter().zip(outcomes) {
                let start = lists.entry_count();
                match outcome.task {
                    Task::Blind => continue,
                    Task::Scan | Task::Scanned => self.write_found(agent, outcome, lists),
                    Task::Wait | Task::Check(_) => self.write_standing(agent, outcome, lists),
                }
                lists.close(agent, start);
            }
        }
    }

    #[inline(always)]
    fn write_found(&self, agent: AgentId, outcome: &Outcome, lists: &mut ListWriter<'_>) {
        let (worker, places) = (&self.workers[outcome.worker as usize], outcome.start as usize..outcome.end as usize);
        if let Some(conditions) = worker.conditions.get(places.clone()).filter(|it| it.iter().any(|&it| it != 1.0)) {
            // What is stored must not depend on who shared a group or a thread with whom.
            lists.conditions(lists.entry_count(), conditions);
        }
        lists.entries(worker.found[places].iter().map(|sighting| {
            let offset = sighting.point_off_centre().map(|point| offset_of(point, agent, sighting, self.input));
            (sighting.rank(), sighting.distance, sighting.exposure(), offset)
        }));
    }

    /// Between scans the last list stands, with positions as they were then, but for the target that was checked.
    fn write_standing(&self, agent: AgentId, outcome: &Outcome, lists: &mut ListWriter<'_>) {
        let (input, world, table) = (self.input, self.input.world, self.table);
        let still_passes = |other| {
            if table.lists_hold && !outcome.asks {
                return true;
            }
            let mask = world
                .spatial_index_of(agent)
                .map(|spatial_index| table.observers[spatial_index].mask)
                .unwrap_or_default();
            let class = world.spatial_index_of(other).map_or(0, |spatial_index| table.classes[spatial_index]);
            class & mask.admits != 0 && (class & mask.asks == 0 || input.roster.passes(agent, other))
        };
        let checked = outcome.checked;
        let mut is_pending = checked.is_some();
        for contact in input.last_lists.of(agent).iter() {
            if is_pending && Some(contact.agent) >= checked {
                is_pending = false;
                self.write_found(agent, outcome, lists);
            }
            if Some(contact.agent) != checked && still_passes(contact.agent) {
                lists.contact(contact);
            }
        }
        if is_pending {
            self.write_found(agent, outcome, lists);
        }
    }
}

/// From the centre of one whom the agent has sighted to one of its sight points.
#[inline(never)]
fn offset_of(point: usize, agent: AgentId, sighting: &Sighting, input: &Input<'_>) -> Vec3 {
    let (world, other) = (input.world, input.roster.ids()[sighting.rank() as usize]);
    let (eye, outline) = (world.agents[agent.slot()].eye, &world.agents[other.slot()].outline);
    world.sight_points(eye, outline, &mut Default::default())[point]
}
