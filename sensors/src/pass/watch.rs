//! Who looks on this tick, and at whom.

use std::sync::Arc;
use std::time::Duration;

use hulldown_core::{AgentId, Clock};
use rapier3d::math::{Rotation, Vec3};

use super::classes::Sieve;
use super::{Input, Pass};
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
    /// Its list stands, but for its target, which has this slot.
    Check(u32),
    Scan,
    /// It has had its scan, under the ray budget.
    Scanned,
}

impl Task {
    pub(super) fn between_scans(record: &Record, world: &World) -> Self {
        let target = record.tracked.filter(|&target| world.figure(target).is_some());
        target.map_or(Self::Wait, |target| Self::Check(target.slot() as u32))
    }
}

/// An observer, in one cache line.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(super) struct Watch {
    pub task: Task,
    pub sieve: Sieve,
    pub eye: Vec3,
    pub eye_rotation: Rotation,
    /// Its place among the pass's cones.
    pub cone: u32,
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

impl Pass {
    /// Returns the number of agents that can see.
    pub(super) fn set_watches(&mut self, input: &Input<'_>, records: &mut Records) -> usize {
        self.watches.iter_mut().for_each(|watch| watch.task = Task::Blind);
        hulldown_core::grow(&mut self.watches, input.world.figures.len(), Watch::default);
        self.queue.clear();
        self.queue.reserve(input.ray_budget.map_or(0, |_| self.watches.len()));
        self.cones.clear();
        let (mut observers, mut last_kit) = (0, std::ptr::null());
        for (agent, record) in records.agents.iter_mut() {
            let member = input.roster.get(agent).filter(|member| member.is_living());
            let (Some(member), Some(gate), Some(cone), Some(figure)) =
                (member, input.roster.gate(agent), &record.kit.cone, input.world.figure(agent))
            else {
                (record.next_scan, record.waited) = (None, 0);
                continue;
            };
            observers += 1;
            let sieve = self.classes.sieve(&gate, member.standing());
            if last_kit != Arc::as_ptr(&record.kit) {
                last_kit = Arc::as_ptr(&record.kit);
                self.cones.push(*cone);
            }
            let (eye, eye_rotation, cone) = (figure.eye, figure.eye_rotation, self.cones.len() as u32 - 1);
            self.watches[agent.slot()] = Watch { task: Task::Scan, sieve, eye, eye_rotation, cone };
            match (interval(record), record.next_scan) {
                (Duration::ZERO, _) => record.next_scan = None,
                (interval, None) => {
                    self.beginners.push((interval, agent));
                    continue;
                }
                // The interval has been shortened.
                (interval, Some(timer)) if timer.remaining(input.clock) > interval => note_scan(record, input.clock),
                _ => {}
            }
            self.set_task(agent, record, input);
        }
        self.spread_first_scans(input, records);
        observers
    }

    #[inline(always)]
    fn set_task(&mut self, agent: AgentId, record: &mut Record, input: &Input<'_>) {
        let watch = &mut self.watches[agent.slot()];
        if record.next_scan.is_some_and(|timer| !timer.has_ended(input.clock)) {
            watch.task = Task::between_scans(record, input.world);
        } else if input.ray_budget.is_some() && self.cones[watch.cone as usize].line_of_sight {
            self.queue.push((record.waited, agent));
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
            for (place, &(interval, agent)) in group.iter().enumerate() {
                let Some(record) = records.agents.get_mut(agent) else { continue };
                let share = (place as f64 + shift) / group.len() as f64;
                let delay = Duration::from_nanos((interval.as_nanos() as f64 * share) as u64);
                record.next_scan = Some(input.clock.timer(delay));
                self.set_task(agent, record, input);
            }
        }
        beginners.clear();
        self.beginners = beginners;
    }
}
