//! Who can be sensed on this tick, who looks, and at whom.

use std::sync::Arc;
use std::time::Duration;

use hulldown_core::internal::{RosterExt, grow};
use hulldown_core::{AgentId, Clock};

use super::classes::{ClassMask, Classes, RecentMasks};
use super::input::Input;
use crate::cone::Cone;
use crate::geometry::LANES;
use crate::records::{Record, Records};
use crate::vision::Vision;
use crate::world::{USUAL_SIGHT_POINTS, World};

/// What an agent does on this tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Task {
    /// It cannot see, and its list is empty. An agent with several sensors has this too, since each has its own task.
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

/// An observer.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Observer {
    pub task: Task,
    pub mask: ClassMask,
    /// Its place among the table's cones.
    pub cone: u32,
}

/// What an agent does, for the steps that go in agent order.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    pub agent: AgentId,
    pub spatial_index: u32,
    /// The same as its observer's.
    pub task: Task,
    /// Whom it checked between scans when that was last looked up, as its spatial index and its rank.
    tracked: Option<AgentId>,
    checked: Option<[u32; 2]>,
    /// Its filter must be asked about some agents one by one.
    pub asks: bool,
    can_be_sensed: bool,
}

impl Plan {
    fn new(agent: AgentId, can_be_sensed: bool) -> Self {
        let (task, asks) = Default::default();
        Self { agent, spatial_index: 0, task, tracked: None, checked: None, asks, can_be_sensed }
    }

    /// Whether its last list stands.
    #[inline(always)]
    pub(super) fn stands(&self) -> bool {
        matches!(self.task, Task::Wait | Task::Check(_))
    }

    /// The rank of the target of a [`Task::Check`].
    #[inline(always)]
    pub(super) fn checked_rank(&self) -> Option<u32> {
        self.checked.filter(|_| self.stands()).map(|[_, rank]| rank)
    }
}

/// What the batch needs of the roster and the settings.
#[derive(Debug, Default)]
pub(super) struct ObserverTable {
    /// By spatial index.
    pub observers: Vec<Observer>,
    /// By rank.
    pub plans: Vec<Plan>,
    /// By spatial index: the agent's class as one bit, or none if it cannot be sensed.
    pub classes: Vec<u32>,
    /// By spatial index: the agent's place in agent order.
    pub ranks: Vec<u32>,
    /// Those of the observers. Agents that were created together mostly share one.
    pub cones: Vec<Cone>,
    /// In the same places as the cones; it ends with the last that there is.
    visions: Vec<Option<Arc<Vision>>>,
    /// Those whose scan is due and counts against the ray budget, with how long they have waited and their rank.
    pub queue: Vec<(u32, usize)>,
    /// Those whose first scan is to be scheduled, with their interval and their rank.
    unscheduled: Vec<(Duration, usize)>,
    kinds: Classes,
    /// Whoever was on a list on the last pass would still pass a built-in filter, and can still be sensed.
    pub lists_hold: bool,
    /// Everyone has the rank that it had on the last pass.
    pub ranks_hold: bool,
    /// The counts of the changes to the roster, the records and the world, when the table was made.
    pub made_at: Option<[u64; 3]>,
    /// How many agents can see.
    pub seeing: usize,
    /// Whether anyone's sight is [graded](crate::Sight::is_graded).
    pub has_graded_sights: bool,
    /// Of the other sights.
    pub highest_min_clarity: f32,
    /// Of any one agent.
    pub most_sight_points: usize,
    has_intervals: bool,
    /// Whether tasks were dealt out one by one on the last pass.
    is_timed: bool,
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

impl ObserverTable {
    /// Gives everyone its task. The rest of the table stands for as long as nobody has come, gone or changed.
    pub(super) fn update(&mut self, input: &Input<'_>, records: &mut Records) {
        let now = [input.roster.changes().count(), records.changes, input.world.version()];
        let before = self.made_at.replace(now);
        self.ranks_hold = before.is_some_and(|[roster, ..]| roster == now[0]);
        self.lists_hold = self.ranks_hold;
        if before != Some(now) {
            self.fill(input, records);
        }
        let is_timed = self.has_intervals || input.ray_budget.is_some();
        if std::mem::replace(&mut self.is_timed, is_timed) || is_timed {
            self.schedule_all(input, records);
        }
    }

    /// Has all who can see scan, and goes through the roster once for that.
    fn fill(&mut self, input: &Input<'_>, records: &mut Records) {
        self.restart(input);
        let (world, known_classes) = (input.world, self.kinds.count());
        let (mut last_settings, mut recent) = (std::ptr::null(), RecentMasks::default());
        for (member, rank) in input.roster.iter().zip(0..) {
            let agent = member.id();
            let can_be_sensed = world.geometry(agent).is_some_and(|it| it.outline.can_be_sensed());
            let plan = &mut self.plans[rank as usize];
            self.lists_hold &= std::mem::replace(plan, Plan::new(agent, can_be_sensed)).can_be_sensed == can_be_sensed;
            let Some(record) = records.agents.get_mut(agent) else { continue };
            let sight_points = record.settings.senses.sight_points.as_ref().map_or(USUAL_SIGHT_POINTS, Vec::len);
            self.most_sight_points = self.most_sight_points.max(sight_points);
            let place = world.spatial_index_of(agent).map(|spatial_index| (spatial_index, self.kinds.of(member)));
            if let Some((spatial_index, class)) = place {
                (self.classes[spatial_index], self.ranks[spatial_index]) = (u32::from(can_be_sensed) << class, rank);
            }
            let (Some((spatial_index, class)), Some(cone), true) = (place, &record.settings.cone, member.is_living())
            else {
                (record.schedule.next_scan, record.schedule.waited) = (None, 0);
                // Each of several sensors has a task of its own, and they share this mask.
                if let Some((spatial_index, class)) = place.filter(|_| !record.settings.senses.sensors.is_empty()) {
                    self.observers[spatial_index].mask = self.kinds.mask(input.roster, (member, class), &mut recent);
                }
                continue;
            };
            self.seeing += 1;
            if last_settings != Arc::as_ptr(&record.settings) {
                last_settings = Arc::as_ptr(&record.settings);
                if let Some(vision) = &record.settings.vision {
                    self.visions.resize(self.cones.len(), None);
                    self.visions.push(Some(vision.clone()));
                }
                self.cones.push(*cone);
                match record.settings.vision() {
                    vision if vision.is_graded => self.has_graded_sights = true,
                    vision => self.highest_min_clarity = self.highest_min_clarity.max(vision.threshold(false)),
                }
            }
            let mask = self.kinds.mask(input.roster, (member, class), &mut recent);
            self.observers[spatial_index] = Observer { task: Task::Scan, mask, cone: self.cones.len() as u32 - 1 };
            (plan.spatial_index, plan.task, plan.asks) = (spatial_index as u32, Task::Scan, mask.asks != 0);
            if !interval(record).is_zero() {
                self.has_intervals = true;
            } else if input.ray_budget.is_none() {
                note_scan(record, input.clock);
            }
        }
        if self.kinds.count() > known_classes {
            self.renew_masks(input);
        }
    }

    #[inline(always)]
    pub(super) fn vision(&self, observer: &Observer) -> &Vision {
        self.visions.get(observer.cone as usize).and_then(Option::as_deref).unwrap_or(Vision::plain())
    }

    fn restart(&mut self, input: &Input<'_>) {
        let spatial_indices = input.world.crowd.index.leaves().len() * LANES;
        let agents = input.roster.ids();
        self.plans.truncate(agents.len());
        grow(&mut self.plans, agents.len(), || Plan::new(agents[0], false));
        (self.seeing, self.has_intervals) = (0, false);
        self.has_graded_sights = false;
        self.highest_min_clarity = 0.0;
        self.most_sight_points = 0;
        self.observers.clear();
        self.classes.clear();
        grow(&mut self.observers, spatial_indices, Observer::default);
        grow(&mut self.classes, spatial_indices, u32::default);
        grow(&mut self.ranks, spatial_indices, u32::default);
        self.cones.clear();
        self.visions.clear();
        self.kinds.restart();
    }

    /// Lets the masks know of classes that turned up after they were made.
    #[cold]
    fn renew_masks(&mut self, input: &Input<'_>) {
        let mut recent = RecentMasks::default();
        for (member, plan) in input.roster.iter().zip(&mut self.plans) {
            if let Some(spatial_index) = input.world.spatial_index_of(member.id()) {
                let class = self.kinds.of(member);
                let mask = self.kinds.mask(input.roster, (member, class), &mut recent);
                (self.observers[spatial_index].mask, plan.asks) = (mask, mask.asks != 0);
            }
        }
    }

    fn schedule_all(&mut self, input: &Input<'_>, records: &mut Records) {
        self.queue.clear();
        self.queue.reserve(input.ray_budget.map_or(0, |_| self.observers.len()));
        for rank in 0..self.plans.len() {
            let Plan { agent, task, .. } = self.plans[rank];
            let Some(record) = records.agents.get_mut(agent).filter(|_| task != Task::Blind) else { continue };
            match (interval(record), record.schedule.next_scan) {
                (Duration::ZERO, _) => record.schedule.next_scan = None,
                (interval, None) => {
                    self.unscheduled.push((interval, rank));
                    continue;
                }
                // The interval has been shortened.
                (interval, Some(timer)) if timer.length() > interval && timer.remaining(input.clock) > interval => {
                    note_scan(record, input.clock);
                }
                _ => {}
            }
            self.schedule(rank, record, input);
        }
        self.spread_first_scans(input, records);
    }

    #[inline(always)]
    fn schedule(&mut self, rank: usize, record: &mut Record, input: &Input<'_>) {
        if record.schedule.next_scan.is_some_and(|timer| !timer.has_ended(input.clock)) {
            return self.have_wait(rank, record, input.world);
        }
        self.set_task(rank, Task::Scan);
        if input.ray_budget.is_some() && record.settings.cone.as_ref().is_some_and(|cone| cone.line_of_sight) {
            self.queue.push((record.schedule.waited, rank));
        } else {
            note_scan(record, input.clock);
        }
    }

    /// Leaves an agent's list standing, but for its target.
    #[inline(always)]
    pub(super) fn have_wait(&mut self, rank: usize, record: &Record, world: &World) {
        let plan = &mut self.plans[rank];
        if plan.tracked != record.schedule.tracked {
            plan.tracked = record.schedule.tracked;
            let place = plan.tracked.and_then(|target| world.spatial_index_of(target));
            plan.checked = place.map(|spatial_index| [spatial_index as u32, self.ranks[spatial_index]]);
        }
        let task = plan.checked.map_or(Task::Wait, |[spatial_index, _]| Task::Check(spatial_index));
        self.set_task(rank, task);
    }

    #[inline(always)]
    pub(super) fn set_task(&mut self, rank: usize, task: Task) {
        let plan = &mut self.plans[rank];
        if std::mem::replace(&mut plan.task, task) != task {
            self.observers[plan.spatial_index as usize].task = task;
        }
    }

    /// Spreads those who begin on this tick evenly over their interval.
    fn spread_first_scans(&mut self, input: &Input<'_>, records: &mut Records) {
        let mut unscheduled = std::mem::take(&mut self.unscheduled);
        unscheduled.sort_unstable();
        for (number, group) in unscheduled.chunk_by(|a, b| a.0 == b.0).enumerate() {
            // The golden ratio keeps groups from all starting at once, as they would if no two intervals were equal.
            let shift = (number as f64 * 0.618_033_988_749_895).fract();
            for (place, &(interval, rank)) in group.iter().enumerate() {
                let Some(record) = records.agents.get_mut(self.plans[rank].agent) else { continue };
                let share = (place as f64 + shift) / group.len() as f64;
                let delay = Duration::from_nanos((interval.as_nanos() as f64 * share) as u64);
                record.schedule.next_scan = Some(input.clock.timer(delay));
                self.schedule(rank, record, input);
            }
        }
        unscheduled.clear();
        self.unscheduled = unscheduled;
    }
}
