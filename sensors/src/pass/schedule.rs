//! Which sensors scan on this tick. An agent whose scan is not due costs one comparison.

use std::hint::black_box;
use std::time::Duration;

use hulldown_core::internal::fetch;
use hulldown_core::{AgentId, Clock, Timer};

use super::input::Input;
use super::observers::{Observer, ObserverTable, sensors_in};
use crate::equipment::Equipment;
use crate::records::{Record, Records};
use crate::suite::{SensorState, Suites};

/// An observer that may go a tick without a scan.
#[derive(Clone, Copy, Debug)]
struct Timed {
    /// In nanoseconds. Nothing about it changes until shortly before then.
    wakes_at: u64,
    agent: AgentId,
    spatial_index: u32,
}

/// A scan that is due, and that counts against the ray budget.
#[derive(Clone, Copy, Debug)]
pub(super) struct Queued {
    waited: u32,
    rank: u32,
    pub spatial_index: usize,
    pub sensors: u32,
}

#[derive(Debug, Default)]
pub(super) struct Schedule {
    timed: Vec<Timed>,
    /// The places among them of those who wake on this tick.
    waking: Vec<u32>,
    /// The spatial indices of the lone sights that scan on this tick, and need not wake on the next.
    scanning: Vec<u32>,
    /// Longest-waiting first. Each must be [granted or put off](Self::decide).
    pub queue: Vec<Queued>,
    /// The lone sights whose first scan is to be scheduled: the interval, the rank and the spatial index.
    unscheduled: Vec<(Duration, u32, u32)>,
}

impl Schedule {
    pub(super) fn update(
        &mut self,
        input: &Input<'_>,
        table: &mut ObserverTable,
        (records, suites): (&mut Records, &mut Suites),
    ) {
        if table.is_new {
            self.restart(input, table, (records, suites));
        }
        for spatial_index in self.scanning.drain(..) {
            table.observers[spatial_index as usize].scanning = 0;
        }
        self.scanning.reserve(self.timed.len());
        self.queue.clear();
        self.queue.reserve(input.ray_budget.map_or(0, |_| self.timed.len()));
        // A timer may end a hundredth of a tick early.
        let horizon = nanos(input.clock.time() + input.clock.dt() / 64);
        let (mut all, mut waking) = (std::mem::take(&mut self.timed), std::mem::take(&mut self.waking));
        waking.clear();
        waking.reserve(all.len());
        // This loop is short, so that the waits for memory overlap.
        for (timed, place) in all.iter().zip(0..).filter(|(timed, _)| timed.wakes_at <= horizon) {
            fetch(&table.observers[timed.spatial_index as usize]);
            black_box(records.agents.get(timed.agent).map(|record| record.schedule.waited));
            waking.push(place);
        }
        for &place in &waking {
            let timed = &mut all[place as usize];
            let spatial_index = timed.spatial_index as usize;
            let (observer, rank) = (&mut table.observers[spatial_index], table.ranks[spatial_index]);
            let Some((agent, record)) = observer.agent.and_then(|it| Some((it, records.agents.get_mut(it)?))) else {
                continue;
            };
            let queued = Queued { waited: 0, rank, spatial_index, sensors: 0 };
            let wait = match (record.settings.equipment.as_deref(), suites.states.get_mut(agent)) {
                (Some(equipment), Some(suite)) if record.settings.cone.is_none() => {
                    self.plan_sensors(input, (agent, observer), (equipment, &mut suite.sensors), queued)
                }
                _ => self.plan_sight(input, observer, record, queued),
            };
            timed.wakes_at = if wait.is_zero() { 0 } else { nanos(input.clock.time().saturating_add(wait)) };
        }
        (self.timed, self.waking) = (all, waking);
        self.spread_first_scans(input, table, records);
        self.queue.sort_unstable_by_key(|queued| (std::cmp::Reverse(queued.waited), queued.rank));
    }

    /// Lists the timed observers, and notes once what holds for the others on every tick.
    fn restart(&mut self, input: &Input<'_>, table: &ObserverTable, (records, suites): (&mut Records, &mut Suites)) {
        self.timed.clear();
        self.scanning.clear();
        for (agent, record) in records.agents.iter_mut() {
            let spatial_index = input.world.spatial_index_of(agent);
            let observer = spatial_index.map(|it| table.observers[it]).unwrap_or_default();
            let timed = spatial_index.filter(|_| observer.is_timed);
            self.timed.extend(timed.map(|spatial_index| Timed {
                wakes_at: 0,
                agent,
                spatial_index: spatial_index as u32,
            }));
            let is_lone_sight = record.settings.cone.is_some();
            if !(observer.is_timed && is_lone_sight) {
                (record.schedule.next_scan, record.schedule.waited) = (None, 0);
            }
            let Some(equipment) = record.settings.equipment.as_deref().filter(|_| !is_lone_sight) else { continue };
            let states = suites.states.get_mut(agent).into_iter().flat_map(|suite| &mut suite.sensors);
            for (number, (sensor, state)) in equipment.sensors.iter().zip(states).enumerate() {
                match observer.working >> number & 1 != 0 {
                    _ if sensor.settings.receiver => {}
                    false => state.clear(),
                    true if observer.is_timed => {}
                    true => state.note_scan(Duration::ZERO, agent, input.clock),
                }
            }
        }
    }

    /// For a sight that is its agent's only sensor. Returns for how long nothing changes.
    #[inline(always)]
    fn plan_sight(
        &mut self,
        input: &Input<'_>,
        observer: &mut Observer,
        record: &mut Record,
        queued: Queued,
    ) -> Duration {
        match (interval(record), record.schedule.next_scan) {
            (Duration::ZERO, _) => record.schedule.next_scan = None,
            (interval, None) => {
                self.unscheduled.push((interval, queued.rank, queued.spatial_index as u32));
                return Duration::ZERO;
            }
            // The interval has been shortened.
            (interval, Some(timer)) if timer.length() > interval && timer.remaining(input.clock) > interval => {
                note_scan(record, input.clock);
            }
            _ => {}
        }
        observer.scanning = 0;
        if let Some(timer) = record.schedule.next_scan.filter(|timer| !timer.has_ended(input.clock)) {
            return timer.remaining(input.clock);
        }
        if input.ray_budget.is_some() && record.settings.cone.as_ref().is_some_and(|cone| cone.line_of_sight) {
            self.queue.push(Queued { waited: record.schedule.waited, sensors: 1, ..queued });
        } else {
            observer.scanning = 1;
            self.scanning.push(queued.spatial_index as u32);
            note_scan(record, input.clock);
            return interval(record);
        }
        Duration::ZERO
    }

    /// The same for listed sensors. Those that are due together are queued together, since they may share their rays.
    fn plan_sensors(
        &mut self,
        input: &Input<'_>,
        (agent, observer): (AgentId, &mut Observer),
        (equipment, states): (&Equipment, &mut [SensorState]),
        mut queued: Queued,
    ) -> Duration {
        let mut wait = Duration::MAX;
        observer.scanning = 0;
        for number in sensors_in(observer.working) {
            let (sensor, state) = (&equipment.sensors[number], &mut states[number]);
            let (interval, timer) = (sensor.settings.sight.interval, state.next_scan.timer());
            state.has_scanned = false;
            if !state.next_scan.is_due(interval, input.clock) {
                wait = wait.min(timer.map_or(Duration::ZERO, |timer: Timer| timer.remaining(input.clock)));
                continue;
            }
            wait = Duration::ZERO;
            if input.ray_budget.is_some() && sensor.cone.line_of_sight {
                queued.sensors |= 1 << number;
                queued.waited = queued.waited.max(state.waited);
            } else {
                observer.scanning |= 1 << number;
                state.note_scan(interval, agent, input.clock);
            }
        }
        self.queue.extend((queued.sensors != 0).then_some(queued));
        wait
    }

    /// Spreads those who begin on this tick evenly over their interval.
    fn spread_first_scans(&mut self, input: &Input<'_>, table: &mut ObserverTable, records: &mut Records) {
        let mut unscheduled = std::mem::take(&mut self.unscheduled);
        unscheduled.sort_unstable();
        for (number, group) in unscheduled.chunk_by(|a, b| a.0 == b.0).enumerate() {
            // The golden ratio keeps groups from all starting at once, as they would if no two intervals were equal.
            let shift = (number as f64 * 0.618_033_988_749_895).fract();
            for (place, &(interval, rank, spatial_index)) in group.iter().enumerate() {
                let spatial_index = spatial_index as usize;
                let observer = &mut table.observers[spatial_index];
                let Some(record) = observer.agent.and_then(|agent| records.agents.get_mut(agent)) else { continue };
                let share = (place as f64 + shift) / group.len() as f64;
                let delay = Duration::from_nanos((interval.as_nanos() as f64 * share) as u64);
                record.schedule.next_scan = Some(input.clock.timer(delay));
                self.plan_sight(input, observer, record, Queued { waited: 0, rank, spatial_index, sensors: 0 });
            }
        }
        unscheduled.clear();
        self.unscheduled = unscheduled;
    }

    /// Lets a queued scan run on this tick, or has it wait.
    pub(super) fn decide(
        Queued { sensors, .. }: Queued,
        is_granted: bool,
        (observer, clock): (&mut Observer, &Clock),
        (records, suites): (&mut Records, &mut Suites),
    ) {
        let Some((agent, record)) = observer.agent.and_then(|it| Some((it, records.agents.get_mut(it)?))) else {
            return;
        };
        observer.scanning |= if is_granted { sensors } else { 0 };
        match (record.settings.equipment.as_deref(), suites.states.get_mut(agent)) {
            (Some(equipment), Some(suite)) if record.settings.cone.is_none() => {
                for number in sensors_in(sensors) {
                    let state = &mut suite.sensors[number];
                    if is_granted {
                        state.note_scan(equipment.sensors[number].settings.sight.interval, agent, clock);
                    } else {
                        state.waited = state.waited.saturating_add(1);
                    }
                }
            }
            _ if is_granted => note_scan(record, clock),
            _ => record.schedule.waited = record.schedule.waited.saturating_add(1),
        }
    }
}

fn nanos(time: Duration) -> u64 {
    u64::try_from(time.as_nanos()).unwrap_or(u64::MAX)
}

fn interval(record: &Record) -> Duration {
    record.settings.senses.sight.as_ref().map_or(Duration::ZERO, |sight| sight.interval)
}

/// Starts a lone sight's wait for its next scan.
#[inline]
fn note_scan(record: &mut Record, clock: &Clock) {
    let interval = interval(record);
    (record.schedule.next_scan, record.schedule.waited) = ((!interval.is_zero()).then(|| clock.timer(interval)), 0);
}
