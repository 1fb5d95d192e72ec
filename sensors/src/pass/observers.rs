//! Who can be sensed on this tick, who looks, and at whom.

use std::sync::Arc;

use hulldown_core::AgentId;
use hulldown_core::internal::{RosterExt, grow};

use super::classes::{ClassMask, Classes, RecentMasks};
use super::input::Input;
use crate::geometry::{LANES, VACANT};
use crate::records::{Records, SharedSenses};
use crate::suite::Suites;
use crate::world::{USUAL_SIGHT_POINTS, World};

/// An agent that is somewhere. Each set of its sensors has a bit for each, and a lone sight is the first.
#[derive(Clone, Copy, Debug)]
pub(super) struct Observer {
    /// `None` for a spatial index that nobody has.
    pub agent: Option<AgentId>,
    pub mask: ClassMask,
    /// Its place among the table's settings.
    pub settings: u32,
    /// The sensors that can sense bodies now.
    pub working: u32,
    /// Those of them that scan on this tick. The others keep their contacts, and check the target.
    pub scanning: u32,
    /// The spatial index of its target, or [`VACANT`].
    pub target: u32,
    /// Whether it may go a tick without a scan.
    pub is_timed: bool,
    pub can_feel: bool,
    /// These two are those of its settings, which one who senses nothing need then not read.
    pub is_exact: bool,
    pub has_other_bands: bool,
}

impl Default for Observer {
    fn default() -> Self {
        let (agent, mask, is_timed, can_feel, is_exact, has_other_bands) = Default::default();
        Self {
            agent,
            mask,
            settings: 0,
            working: 0,
            scanning: 0,
            target: VACANT,
            is_timed,
            can_feel,
            is_exact,
            has_other_bands,
        }
    }
}

impl Observer {
    /// The sensors that cast rays on this tick, or would if they needed any.
    #[inline(always)]
    pub(super) fn looking(&self) -> u32 {
        if self.target == VACANT { self.scanning } else { self.working }
    }
}

/// What the batch needs of the roster and the settings. It stands for as long as nobody has come, gone or changed.
#[derive(Debug, Default)]
pub(super) struct ObserverTable {
    /// By spatial index.
    pub observers: Vec<Observer>,
    /// By spatial index: the agent's class as one bit, or none if it cannot be sensed.
    pub classes: Vec<u32>,
    /// The classes of all who can be sensed.
    pub classes_present: u32,
    /// By spatial index: the agent's place in agent order.
    pub ranks: Vec<u32>,
    /// Those of the observers. Agents that were created together mostly share theirs.
    settings: Vec<Arc<SharedSenses>>,
    /// Those who have no spatial index, in agent order. Their lists are empty.
    pub absent: Vec<AgentId>,
    kinds: Classes,
    /// It has been filled on this tick. Otherwise everyone has the spatial index that it had on the last pass.
    pub is_new: bool,
    /// Whoever was on a list on the last pass would still pass a built-in filter, and can still be sensed by the same sensors.
    pub lists_hold: bool,
    /// The counts of the changes to what it is made from, and whether there was a ray budget, when it was made.
    pub made_at: Option<([u64; 5], bool)>,
    /// How many sensors work.
    pub seeing: usize,
    /// Whether any of them is [graded](crate::Sight::is_graded).
    pub has_graded_sights: bool,
    /// Of the others.
    pub highest_min_clarity: f32,
    /// Of any one agent.
    pub most_sight_points: usize,
}

impl ObserverTable {
    /// Brings it up to date, but for who scans.
    pub(super) fn update(&mut self, input: &Input<'_>, records: &mut Records, suites: &Suites) {
        let world = input.world;
        let counts =
            [world.rebuilds(), input.roster.changes().count(), records.changes, world.changes(), suites.changes];
        let now = (counts, input.ray_budget.is_some());
        let before = self.made_at.replace(now);
        self.lists_hold = before.is_some_and(|(before, _)| before[1..] == counts[1..]);
        self.is_new = before != Some(now);
        if self.is_new {
            self.fill(input, records, suites);
        } else {
            for &agent in &records.retargeted {
                if let Some((spatial_index, record)) = world.spatial_index_of(agent).zip(records.agents.get(agent)) {
                    self.observers[spatial_index].target = place_of(world, record.schedule.tracked);
                }
            }
        }
        records.retargeted.clear();
    }

    #[inline(always)]
    pub(super) fn settings(&self, observer: &Observer) -> &SharedSenses {
        &self.settings[observer.settings as usize]
    }

    /// Goes through the roster once. All sensors that work are set to scan.
    fn fill(&mut self, input: &Input<'_>, records: &Records, suites: &Suites) {
        self.restart(input);
        let (world, known_classes, mut recent) = (input.world, self.kinds.count(), RecentMasks::default());
        for (member, rank) in input.roster.iter().zip(0..) {
            let agent = member.id();
            let Some((record, spatial_index)) = records.agents.get(agent).zip(world.spatial_index_of(agent)) else {
                self.absent.push(agent);
                continue;
            };
            let (settings, class) = (&record.settings, self.kinds.of(member));
            self.classes[spatial_index] = u32::from(world.agents[agent.slot()].outline.can_be_sensed()) << class;
            self.classes_present |= self.classes[spatial_index];
            self.ranks[spatial_index] = rank;
            if self.settings.last().is_none_or(|last| !Arc::ptr_eq(last, settings)) {
                self.add_settings(settings);
            }
            let is_placed = || settings.cone.is_some() || suites.states.get(agent).is_some_and(|it| it.body.is_some());
            let working = if member.is_living() && settings.working != 0 && is_placed() { settings.working } else { 0 };
            let can_feel = member.is_living() && settings.senses.touch;
            let needs_mask = working != 0 || can_feel;
            self.seeing += working.count_ones() as usize;
            self.observers[spatial_index] = Observer {
                agent: Some(agent),
                mask: if needs_mask {
                    self.kinds.mask(input.roster, (member, class), &mut recent)
                } else {
                    ClassMask::default()
                },
                settings: self.settings.len() as u32 - 1,
                working,
                scanning: working,
                target: place_of(world, record.schedule.tracked),
                is_timed: working != 0 && (settings.has_intervals || input.ray_budget.is_some()),
                can_feel,
                is_exact: settings.is_exact,
                has_other_bands: settings.other_bands != 0,
            };
        }
        if self.kinds.count() > known_classes {
            self.renew_masks(input);
        }
    }

    fn add_settings(&mut self, settings: &Arc<SharedSenses>) {
        let sight_points = settings.senses.sight_points.as_ref().map_or(USUAL_SIGHT_POINTS, Vec::len);
        self.most_sight_points = self.most_sight_points.max(sight_points);
        for sensor in sensors_in(settings.working) {
            match settings.optics(sensor).1 {
                vision if vision.is_graded => self.has_graded_sights = true,
                vision => self.highest_min_clarity = self.highest_min_clarity.max(vision.threshold(false)),
            }
        }
        self.settings.push(settings.clone());
    }

    fn restart(&mut self, input: &Input<'_>) {
        let spatial_indices = input.world.crowd.index.leaves().len() * LANES;
        self.seeing = 0;
        self.has_graded_sights = false;
        self.highest_min_clarity = 0.0;
        self.most_sight_points = 0;
        self.classes_present = 0;
        self.observers.clear();
        self.classes.clear();
        grow(&mut self.observers, spatial_indices, Observer::default);
        grow(&mut self.classes, spatial_indices, u32::default);
        grow(&mut self.ranks, spatial_indices, u32::default);
        self.settings.clear();
        self.absent.clear();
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

    /// Whether the agent in a spatial index can be sensed, and passes the observer's filter.
    #[inline(always)]
    pub(super) fn admits(&self, input: &Input<'_>, observer: &Observer, spatial_index: usize) -> bool {
        let class = self.classes[spatial_index];
        let pair = || observer.agent.zip(self.observers[spatial_index].agent);
        class & observer.mask.admits != 0
            && (class & observer.mask.asks == 0 || pair().is_some_and(|(own, other)| input.roster.passes(own, other)))
    }

    /// The same for any agent.
    #[inline]
    pub(super) fn still_admits(&self, input: &Input<'_>, observer: &Observer, other: AgentId) -> bool {
        self.is_sure_of(observer)
            || input.world.spatial_index_of(other).is_some_and(|it| self.admits(input, observer, it))
    }

    /// Whether all who were on the observer's last list may stay there.
    #[inline(always)]
    pub(super) fn is_sure_of(&self, observer: &Observer) -> bool {
        self.lists_hold && observer.mask.asks == 0
    }
}

fn place_of(world: &World, target: Option<AgentId>) -> u32 {
    target.and_then(|target| world.spatial_index_of(target)).map_or(VACANT, |spatial_index| spatial_index as u32)
}

/// The numbers of a set of sensors, lowest first.
#[inline(always)]
pub(super) fn sensors_in(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let sensor = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        sensor
    })
}
