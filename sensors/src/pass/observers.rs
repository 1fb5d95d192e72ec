//! Who can be sensed on this tick, who looks, and at whom.

use std::sync::Arc;
use std::time::Duration;

use hulldown_core::internal::{FETCHED_AT_ONCE, ListWriterExt, RosterExt, grow};
use hulldown_core::{AgentId, Clock, ListWriter, Member};

use super::classes::{ClassMask, Classes, RecentMasks};
use super::input::Input;
use crate::cone::Cone;
use crate::geometry::LANES;
use crate::records::{Record, Records};
use crate::vision::Vision;
use crate::world::World;

/// What an agent does on this tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Task {
    /// It cannot see, and its list is empty.
    #[default]
    Blind,
    /// Its list stands.
    Wait,
    /// Its list stands, but for its target, which has this spatial index.
    Check(u32),
    Scan,
    /// It has had its scan, under the ray budget.
    Scanned,
}

impl Task {
    pub(super) fn between_scans(record: &Record, world: &World) -> Self {
        record
            .schedule
            .tracked
            .and_then(|target| world.spatial_index_of(target))
            .map_or(Self::Wait, |spatial_index| Self::Check(spatial_index as u32))
    }
}

/// An observer.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Observer {
    pub task: Task,
    pub mask: ClassMask,
    /// Its place among the table's cones.
    pub cone: u32,
}

/// What the batch needs of the roster and the settings.
#[derive(Debug, Default)]
pub(super) struct ObserverTable {
    /// By spatial index.
    pub observers: Vec<Observer>,
    /// By spatial index: the agent's class as one bit, or none if it cannot be sensed.
    pub classes: Vec<u32>,
    /// By spatial index: the agent's place in agent order.
    pub ranks: Vec<u32>,
    /// Those of the observers. Agents that were created together mostly share one.
    pub cones: Vec<Cone>,
    /// In the same places as the cones; it ends with the last that there is.
    visions: Vec<Option<Arc<Vision>>>,
    /// Those whose scan is due and counts against the ray budget, with how long they have waited and their spatial index.
    pub queue: Vec<(u32, AgentId, usize)>,
    /// Those whose first scan is to be scheduled, with their interval and their spatial index.
    unscheduled: Vec<(Duration, AgentId, usize)>,
    kinds: Classes,
    /// Whoever was on a list on the last pass would still pass a built-in filter, and can still be sensed.
    pub lists_hold: bool,
    /// The count of the roster's changes at the last pass.
    pub changes: Option<u64>,
    /// By rank, as of the last pass.
    could_be_sensed: Vec<bool>,
}

fn interval(record: &Record) -> Duration {
    record.settings.senses.sight.as_ref().map_or(Duration::ZERO, |sight| sight.interval)
}

/// Starts the wait for the next scan.
#[inline]
pub(super) fn note_scan(record: &mut Record, clock: &Clock) {
    let interval = interval(record);
    (record.schedule.next_scan, record.schedule.waited) = ((!interval.is_zero()).then(|| clock.timer(interval)), 0);
}

/// It also fetches the rest of what the table needs of the member.
#[inline(always)]
fn add_subject(member: &Member, lists: &mut ListWriter<'_>) {
    let profile = member.profile();
    std::hint::black_box((profile.team, profile.rules.excluded_teams.len(), profile.rules.hostile_teams.len()));
    lists.subject(member.id(), member.placement().map(|it| [it.position, it.velocity, it.centre]).unwrap_or_default());
}

impl ObserverTable {
    /// Goes through the roster once, and makes each agent the subject of the lists whose number is its rank. Returns the
    /// number of agents that can see.
    pub(super) fn fill(&mut self, input: &Input<'_>, records: &mut Records, lists: &mut ListWriter<'_>) -> usize {
        self.restart(input);
        let (world, known_classes) = (input.world, self.kinds.count());
        let (mut observers, mut last_settings, mut recent) = (0, std::ptr::null(), RecentMasks::default());
        let mut ahead = input.roster.iter();
        for (member, rank) in input.roster.iter().zip(0..) {
            if (rank as usize).is_multiple_of(FETCHED_AT_ONCE) {
                ahead.by_ref().take(FETCHED_AT_ONCE).for_each(|member| add_subject(member, lists));
            }
            let agent = member.id();
            let can_be_sensed = world.geometry(agent).is_some_and(|it| it.outline.can_be_sensed());
            self.lists_hold &=
                std::mem::replace(&mut self.could_be_sensed[rank as usize], can_be_sensed) == can_be_sensed;
            let Some(record) = records.agents.get_mut(agent) else { continue };
            let place = world.spatial_index_of(agent).map(|spatial_index| (spatial_index, self.kinds.of(member)));
            if let Some((spatial_index, class)) = place {
                (self.classes[spatial_index], self.ranks[spatial_index]) = (u32::from(can_be_sensed) << class, rank);
            }
            let (Some((spatial_index, class)), Some(cone), true) = (place, &record.settings.cone, member.is_living())
            else {
                (record.schedule.next_scan, record.schedule.waited) = (None, 0);
                continue;
            };
            observers += 1;
            if last_settings != Arc::as_ptr(&record.settings) {
                last_settings = Arc::as_ptr(&record.settings);
                if let Some(vision) = &record.settings.vision {
                    self.visions.resize(self.cones.len(), None);
                    self.visions.push(Some(vision.clone()));
                }
                self.cones.push(*cone);
            }
            let mask = self.kinds.mask(input.roster, (member, class), &mut recent);
            self.observers[spatial_index] = Observer { task: Task::Scan, mask, cone: self.cones.len() as u32 - 1 };
            self.schedule(agent, spatial_index, record, input);
        }
        if self.kinds.count() > known_classes {
            self.renew_masks(input);
        }
        self.spread_first_scans(input, records);
        observers
    }

    #[inline(always)]
    pub(super) fn has_visions(&self) -> bool {
        !self.visions.is_empty()
    }

    #[inline(always)]
    pub(super) fn vision(&self, observer: &Observer) -> Option<&Vision> {
        self.visions.get(observer.cone as usize)?.as_deref()
    }

    fn restart(&mut self, input: &Input<'_>) {
        let spatial_indices = input.world.crowd.index.leaves().len() * LANES;
        let changes = input.roster.changes().count();
        self.lists_hold = self.changes.replace(changes) == Some(changes);
        grow(&mut self.could_be_sensed, input.roster.ids().len(), bool::default);
        self.observers.clear();
        self.classes.clear();
        grow(&mut self.observers, spatial_indices, Observer::default);
        grow(&mut self.classes, spatial_indices, u32::default);
        grow(&mut self.ranks, spatial_indices, u32::default);
        self.queue.clear();
        self.queue.reserve(input.ray_budget.map_or(0, |_| spatial_indices));
        self.cones.clear();
        self.visions.clear();
        self.kinds.restart();
    }

    /// Lets the masks know of classes that turned up after they were made.
    #[cold]
    fn renew_masks(&mut self, input: &Input<'_>) {
        let mut recent = RecentMasks::default();
        for member in input.roster.iter() {
            if let Some(spatial_index) = input.world.spatial_index_of(member.id()) {
                let class = self.kinds.of(member);
                self.observers[spatial_index].mask = self.kinds.mask(input.roster, (member, class), &mut recent);
            }
        }
    }

    #[inline(always)]
    fn schedule(&mut self, agent: AgentId, spatial_index: usize, record: &mut Record, input: &Input<'_>) {
        match (interval(record), record.schedule.next_scan) {
            (Duration::ZERO, _) => record.schedule.next_scan = None,
            (interval, None) => return self.unscheduled.push((interval, agent, spatial_index)),
            // The interval has been shortened.
            (interval, Some(timer)) if timer.remaining(input.clock) > interval => note_scan(record, input.clock),
            _ => {}
        }
        self.set_task(agent, spatial_index, record, input);
    }

    #[inline(always)]
    fn set_task(&mut self, agent: AgentId, spatial_index: usize, record: &mut Record, input: &Input<'_>) {
        let observer = &mut self.observers[spatial_index];
        if record.schedule.next_scan.is_some_and(|timer| !timer.has_ended(input.clock)) {
            observer.task = Task::between_scans(record, input.world);
        } else if input.ray_budget.is_some() && self.cones[observer.cone as usize].line_of_sight {
            self.queue.push((record.schedule.waited, agent, spatial_index));
        } else {
            note_scan(record, input.clock);
        }
    }

    /// Spreads those who begin on this tick evenly over their interval.
    fn spread_first_scans(&mut self, input: &Input<'_>, records: &mut Records) {
        let mut unscheduled = std::mem::take(&mut self.unscheduled);
        unscheduled.sort_unstable();
        for (number, group) in unscheduled.chunk_by(|a, b| a.0 == b.0).enumerate() {
            // The golden ratio keeps groups from all starting at once, as they would if no two intervals were equal.
            let shift = (number as f64 * 0.618_033_988_749_895).fract();
            for (place, &(interval, agent, spatial_index)) in group.iter().enumerate() {
                let Some(record) = records.agents.get_mut(agent) else { continue };
                let share = (place as f64 + shift) / group.len() as f64;
                let delay = Duration::from_nanos((interval.as_nanos() as f64 * share) as u64);
                record.schedule.next_scan = Some(input.clock.timer(delay));
                self.set_task(agent, spatial_index, record, input);
            }
        }
        unscheduled.clear();
        self.unscheduled = unscheduled;
    }
}
