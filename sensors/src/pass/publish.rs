//! Puts what the workers found into the new lists, in agent order.

use hulldown_core::{AgentId, FETCHED_AT_ONCE, ListWriter, Vec3};

use super::sighting::Sighting;
use super::watch::Task;
use super::{Input, Pass};

/// What an agent has done, and where a worker has put what it found.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Outcome {
    task: Task,
    worker: u32,
    start: u32,
    end: u32,
}

impl Pass {
    pub(super) fn write_lists(&mut self, input: &Input<'_>, lists: &mut ListWriter<'_>) {
        let agents = input.roster.ids();
        let standing = self.list_outcomes(input);
        let found = self.workers.iter().map(|worker| worker.found.len()).sum();
        lists.make_room(agents.len(), [found, standing, self.workers.iter().map(|worker| worker.off_centre).sum()]);
        for (agents, outcomes) in agents.chunks(FETCHED_AT_ONCE).zip(self.outcomes.chunks(FETCHED_AT_ONCE)) {
            let rank_at =
                |it: &Outcome, at| self.workers[it.worker as usize].found.get(at as usize).map_or(0, Sighting::rank);
            let fetch = |all, it: &Outcome| all | rank_at(it, it.start) | rank_at(it, it.end.wrapping_sub(1));
            std::hint::black_box(outcomes.iter().fold(0, fetch));
            for (&agent, outcome) in agents.iter().zip(outcomes) {
                let start = lists.entry_count();
                match outcome.task {
                    Task::Blind => continue,
                    Task::Scan | Task::Scanned => self.write_found(agent, outcome, input, lists),
                    Task::Wait | Task::Check(_) => self.write_standing(agent, outcome, input, lists),
                }
                lists.close(agent, start);
            }
        }
    }

    /// Returns how many contacts there are on the lists that stand.
    fn list_outcomes(&mut self, input: &Input<'_>) -> usize {
        self.outcomes.clear();
        hulldown_core::grow(&mut self.outcomes, input.roster.ids().len(), Outcome::default);
        let mut standing = 0;
        for (watch, &rank) in self.roll.watches.iter().zip(&self.roll.ranks).filter(|(it, _)| it.task != Task::Blind) {
            self.outcomes[rank as usize].task = watch.task;
            if matches!(watch.task, Task::Wait | Task::Check(_)) {
                standing += input.last_lists.of(input.roster.ids()[rank as usize]).len();
            }
        }
        for (worker, number) in self.workers.iter().zip(0..) {
            let mut start = 0;
            for &(rank, end) in &worker.ends {
                let outcome = &mut self.outcomes[rank as usize];
                (outcome.worker, outcome.start, outcome.end) = (number, start, end);
                start = end;
            }
        }
        standing
    }

    #[inline(always)]
    fn write_found(&self, agent: AgentId, outcome: &Outcome, input: &Input<'_>, lists: &mut ListWriter<'_>) {
        let found = &self.workers[outcome.worker as usize].found[outcome.start as usize..outcome.end as usize];
        lists.entries(found.iter().map(|sighting| {
            let offset = sighting.point_off_centre().map(|point| offset_of(point, agent, sighting, input));
            (sighting.rank(), sighting.distance, sighting.exposure(), offset)
        }));
    }

    /// Between scans the last list stands, with positions as they were then, but for the target that was checked.
    fn write_standing(&self, agent: AgentId, outcome: &Outcome, input: &Input<'_>, lists: &mut ListWriter<'_>) {
        let (world, roll) = (input.world, &self.roll);
        let sieve = world.seat_of(agent).map(|seat| roll.watches[seat].sieve).unwrap_or_default();
        let still_passes = |other| {
            let class = world.seat_of(other).map_or(0, |seat| roll.classes[seat]);
            class & sieve.admits != 0 && (class & sieve.asks == 0 || input.roster.passes(agent, other))
        };
        let checked = match outcome.task {
            Task::Check(seat) => world.figures[world.crowd.slot(seat) as usize].agent,
            _ => None,
        };
        let mut is_pending = checked.is_some();
        for contact in input.last_lists.of(agent).iter() {
            if is_pending && Some(contact.agent) >= checked {
                is_pending = false;
                self.write_found(agent, outcome, input, lists);
            }
            if Some(contact.agent) != checked && still_passes(contact.agent) {
                lists.contact(contact);
            }
        }
        if is_pending {
            self.write_found(agent, outcome, input, lists);
        }
    }
}

/// From the centre of one whom the agent has sighted to one of its sight points.
#[inline(never)]
fn offset_of(point: usize, agent: AgentId, sighting: &Sighting, input: &Input<'_>) -> Vec3 {
    let (world, other) = (input.world, input.roster.ids()[sighting.rank() as usize]);
    let (eye, outline) = (world.figures[agent.slot()].eye, &world.figures[other.slot()].outline);
    world.sight_points(eye, outline, &mut Default::default())[point]
}
