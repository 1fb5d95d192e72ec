//! The roll call: who can be sensed on this tick, who looks, and at whom.

use std::sync::Arc;
use std::time::Duration;

use hulldown_core::{AgentId, Clock, FETCHED_AT_ONCE, ListWriter, Member, grow};

use super::Input;
use super::classes::{Classes, RecentSieves, Sieve};
use crate::cone::Cone;
use crate::geometry::LANES;
use crate::records::{Record, Records};
use crate::world::World;

/// What an agent does on this tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Task {
    /// It cannot see, and its list is empty.
    #[default]
    Blind,
    /// Its list stands.
    Wait,
    /// Its list stands, but for its target, which has this seat.
    Check(u32),
    Scan,
    /// It has had its scan, under the ray budget.
    Scanned,
}

impl Task {
    pub(super) fn between_scans(record: &Record, world: &World) -> Self {
        record.tracked.and_then(|target| world.seat_of(target)).map_or(Self::Wait, |seat| Self::Check(seat as u32))
    }
}

/// An observer.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Watch {
    pub task: Task,
    pub sieve: Sieve,
    /// Its place among the roll's cones.
    pub cone: u32,
}

/// What the batch needs of the roster and the settings.
#[derive(Debug, Default)]
pub(super) struct Roll {
    /// By seat.
    pub watches: Vec<Watch>,
    /// By seat: the agent's class as one bit, or none if it cannot be sensed.
    pub classes: Vec<u32>,
    /// By seat: the agent's place in agent order.
    pub ranks: Vec<u32>,
    /// Those of the watches. Agents that were created together mostly share one.
    pub cones: Vec<Cone>,
    /// Those whose scan is due and counts against the ray budget, with how long they have waited and their seat.
    pub queue: Vec<(u32, AgentId, usize)>,
    /// Those whose first scan is to be scheduled, with their interval and their seat.
    beginners: Vec<(Duration, AgentId, usize)>,
    kinds: Classes,
}

fn interval(record: &Record) -> Duration {
    record.kit.senses.sight.as_ref().map_or(Duration::ZERO, |sight| sight.interval)
}

/// Starts the wait for the next scan.
#[inline]
pub(super) fn note_scan(record: &mut Record, clock: &Clock) {
    let interval = interval(record);
    (record.next_scan, record.waited) = ((!interval.is_zero()).then(|| clock.timer(interval)), 0);
}

/// It also fetches the rest of what the roll call reads of the member.
#[inline(always)]
fn add_subject(member: &Member, lists: &mut ListWriter<'_>) {
    let profile = member.profile();
    std::hint::black_box((profile.team, profile.rules.excluded_teams.len(), profile.rules.hostile_teams.len()));
    lists.subject(member.id(), member.placement().map(|it| [it.position, it.velocity, it.centre]).unwrap_or_default());
}

impl Roll {
    /// Goes through the roster once, and makes each agent the subject of the lists whose number is its rank. Returns the
    /// number of agents that can see.
    pub(super) fn call(&mut self, input: &Input<'_>, records: &mut Records, lists: &mut ListWriter<'_>) -> usize {
        self.restart(input);
        let (world, known_classes) = (input.world, self.kinds.count());
        let (mut observers, mut last_kit, mut recent) = (0, std::ptr::null(), RecentSieves::default());
        let mut ahead = input.roster.iter();
        for (member, rank) in input.roster.iter().zip(0..) {
            if (rank as usize).is_multiple_of(FETCHED_AT_ONCE) {
                ahead.by_ref().take(FETCHED_AT_ONCE).for_each(|member| add_subject(member, lists));
            }
            let agent = member.id();
            let Some(record) = records.agents.get_mut(agent) else { continue };
            let place = world.seat_of(agent).map(|seat| (seat, self.kinds.of(member)));
            if let Some((seat, class)) = place {
                let can_be_sensed = world.figures[agent.slot()].outline.can_be_sensed();
                (self.classes[seat], self.ranks[seat]) = (u32::from(can_be_sensed) << class, rank);
            }
            let (Some((seat, class)), Some(cone), true) = (place, &record.kit.cone, member.is_living()) else {
                (record.next_scan, record.waited) = (None, 0);
                continue;
            };
            observers += 1;
            if last_kit != Arc::as_ptr(&record.kit) {
                last_kit = Arc::as_ptr(&record.kit);
                self.cones.push(*cone);
            }
            let sieve = self.kinds.sieve(input.roster, (member, class), &mut recent);
            self.watches[seat] = Watch { task: Task::Scan, sieve, cone: self.cones.len() as u32 - 1 };
            self.schedule(agent, seat, record, input);
        }
        if self.kinds.count() > known_classes {
            self.renew_sieves(input);
        }
        self.spread_first_scans(input, records);
        observers
    }

    fn restart(&mut self, input: &Input<'_>) {
        let seats = input.world.crowd.index.leaves().len() * LANES;
        self.watches.clear();
        self.classes.clear();
        grow(&mut self.watches, seats, Watch::default);
        grow(&mut self.classes, seats, u32::default);
        grow(&mut self.ranks, seats, u32::default);
        self.queue.clear();
        self.queue.reserve(input.ray_budget.map_or(0, |_| seats));
        self.cones.clear();
        self.kinds.restart();
    }

    /// Lets the sieves know of classes that turned up after they were made.
    #[cold]
    fn renew_sieves(&mut self, input: &Input<'_>) {
        let mut recent = RecentSieves::default();
        for member in input.roster.iter() {
            if let Some(seat) = input.world.seat_of(member.id()) {
                let class = self.kinds.of(member);
                self.watches[seat].sieve = self.kinds.sieve(input.roster, (member, class), &mut recent);
            }
        }
    }

    #[inline(always)]
    fn schedule(&mut self, agent: AgentId, seat: usize, record: &mut Record, input: &Input<'_>) {
        match (interval(record), record.next_scan) {
            (Duration::ZERO, _) => record.next_scan = None,
            (interval, None) => return self.beginners.push((interval, agent, seat)),
            // The interval has been shortened.
            (interval, Some(timer)) if timer.remaining(input.clock) > interval => note_scan(record, input.clock),
            _ => {}
        }
        self.set_task(agent, seat, record, input);
    }

    #[inline(always)]
    fn set_task(&mut self, agent: AgentId, seat: usize, record: &mut Record, input: &Input<'_>) {
        let watch = &mut self.watches[seat];
        if record.next_scan.is_some_and(|timer| !timer.has_ended(input.clock)) {
            watch.task = Task::between_scans(record, input.world);
        } else if input.ray_budget.is_some() && self.cones[watch.cone as usize].line_of_sight {
            self.queue.push((record.waited, agent, seat));
        } else {
            note_scan(record, input.clock);
        }
    }

    /// Spreads those who begin on this tick evenly over their interval.
    fn spread_first_scans(&mut self, input: &Input<'_>, records: &mut Records) {
        let mut beginners = std::mem::take(&mut self.beginners);
        beginners.sort_unstable();
        for (number, group) in beginners.chunk_by(|a, b| a.0 == b.0).enumerate() {
            // The golden ratio keeps groups from all starting at once, as they would if no two intervals were equal.
            let shift = (number as f64 * 0.618_033_988_749_895).fract();
            for (place, &(interval, agent, seat)) in group.iter().enumerate() {
                let Some(record) = records.agents.get_mut(agent) else { continue };
                let share = (place as f64 + shift) / group.len() as f64;
                let delay = Duration::from_nanos((interval.as_nanos() as f64 * share) as u64);
                record.next_scan = Some(input.clock.timer(delay));
                self.set_task(agent, seat, record, input);
            }
        }
        beginners.clear();
        self.beginners = beginners;
    }
}
