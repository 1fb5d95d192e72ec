//! Who would sense the intruder where, sample by sample.

use std::num::NonZeroUsize;

use hulldown::nav::grid::{BARRED, Hazard};
use hulldown::{AgentId, Awareness, Figure, Survey};

use super::super::Simulation;
use super::floors::Floors;
use super::ground::Ground;
use super::intruder::{Intruder, MOST_GAITS};
use super::obstacles::Obstacles;
use super::options::AuditOptions;
use crate::{Scene, limits};

/// Seconds between samples, for coverage and for a route.
const INTERVALS: [f64; 2] = [0.25, 0.2];
/// A watcher's own places are counted only while there are no more than so many of them all.
const MOST_COUNTS: usize = 1 << 26;

#[derive(Debug)]
pub(super) struct Watch {
    every: u64,
    /// In seconds.
    pub(super) interval: f64,
    pub(super) is_by_meter: bool,
    /// How many samples there have been of an intruder that exists.
    pub(super) samples: u32,
    /// By place: in how many of them anybody watched it.
    pub(super) watched: Vec<u32>,
    /// By the agent's place in the scene.
    pub(super) watchers: Vec<Watcher>,
    /// For each of the intruder's gaits, every sample. Empty unless a route is sought.
    pub(super) hazards: Vec<Vec<Hazard>>,
    pub(super) obstacles: Obstacles,
    /// Whether anybody has had a sight, and a reason to look for the intruder.
    pub(super) has_watchers: bool,
    threads: usize,
}

/// One agent's part.
#[derive(Debug, Default)]
pub(super) struct Watcher {
    /// By place: in how many samples it watched. Empty until it watches any.
    pub(super) counts: Vec<u32>,
    /// By place: its meter for one who has stood there all along, and the sample that last filled it.
    meters: Vec<(f32, u32)>,
    pub(super) awareness: Option<Awareness>,
    survey: Survey,
    /// Of the last sample: each place that is in any danger, in each gait.
    found: Vec<(u32, [u8; MOST_GAITS])>,
}

/// What all watchers need of one sample.
#[derive(Clone, Copy)]
struct Sample<'a> {
    ai: &'a hulldown::Ai,
    intruder: &'a Intruder,
    ground: &'a Ground,
    floors: &'a Floors,
    figure: Figure,
    interval: f32,
    is_by_meter: bool,
}

impl Watch {
    pub(super) fn new(scene: &Scene, options: &AuditOptions, intruder: &Intruder, ground: &Ground) -> Self {
        let usual = (INTERVALS[usize::from(options.to.is_some())] * scene.tick_rate()) as u64;
        let least = (scene.last_tick() as f64 * f64::from(ground.squares) / limits::AUDIT_SAMPLES as f64).ceil() as u64;
        let (every, tables) = (usual.max(least).max(1), if options.to.is_some() { intruder.gaits.len() } else { 0 });
        Self {
            every,
            interval: every as f64 / scene.tick_rate(),
            is_by_meter: options.detected,
            samples: 0,
            watched: Vec::new(),
            watchers: Vec::new(),
            hazards: vec![Vec::new(); tables],
            obstacles: Obstacles::default(),
            has_watchers: false,
            threads: std::thread::available_parallelism().map_or(1, NonZeroUsize::get),
        }
    }

    /// Takes a sample, if one is due.
    pub(super) fn observe(&mut self, simulation: &Simulation, intruder: &Intruder, ground: &Ground, floors: &Floors) {
        if !(simulation.tick().is_some_and(|tick| tick.is_multiple_of(self.every)) || simulation.is_finished()) {
            return;
        }
        let mut hazards = vec![vec![0; ground.centres.len()]; self.hazards.len()];
        self.watched.resize(ground.centres.len(), 0);
        if let Some(figure) = intruder.figure(simulation) {
            let (ai, interval, is_by_meter) = (simulation.ai(), self.interval as f32, self.is_by_meter);
            self.ask_all(simulation, Sample { ai, intruder, ground, floors, figure, interval, is_by_meter });
            self.count(&mut hazards);
            self.bar_the_occupied(simulation, intruder, ground, &mut hazards);
        }
        for (pace, hazard) in hazards.into_iter().enumerate() {
            // Most are like the last, or like that of the gait before.
            let known = [pace, pace.saturating_sub(1)]
                .into_iter()
                .filter_map(|table| self.hazards[table].last())
                .find(|known| ***known == *hazard);
            let hazard = known.cloned().unwrap_or_else(|| hazard.into());
            self.hazards[pace].push(hazard);
        }
    }

    fn ask_all(&mut self, simulation: &Simulation, sample: Sample<'_>) {
        let minds = |agent| match sample.figure {
            Figure::Agent(other) => simulation.is_opponent(agent, other) && sample.ai.roster().passes(agent, other),
            _ => true,
        };
        self.watchers.resize_with(simulation.state.actors.len(), Watcher::default);
        self.watchers.iter_mut().for_each(|watcher| watcher.found.clear());
        let agents = simulation.state.actors.iter().map(|actor| actor.id);
        let mut asked: Vec<_> = agents.zip(&mut self.watchers).filter(|(agent, _)| minds(*agent)).collect();
        let can_see = |agent| {
            sample.ai.roster().get(agent).is_some_and(|it| it.is_living())
                && sample.ai.sensors().senses(agent).is_some_and(|it| it.greatest_range().is_some())
        };
        self.has_watchers |= asked.iter().any(|&(agent, _)| can_see(agent));
        let ask =
            |share: &mut [(AgentId, &mut Watcher)]| share.iter_mut().for_each(|(agent, it)| it.ask(*agent, sample));
        let size = asked.len().div_ceil(self.threads).max(1);
        let mut shares = asked.chunks_mut(size);
        let own = shares.next();
        if shares.len() == 0 {
            return own.into_iter().for_each(ask);
        }
        std::thread::scope(|scope| {
            shares.for_each(|share| drop(scope.spawn(|| ask(share))));
            own.into_iter().for_each(ask);
        });
    }

    fn count(&mut self, hazards: &mut [Vec<u8>]) {
        let (places, mut is_watched) = (self.watched.len(), vec![false; self.watched.len()]);
        let mut room =
            MOST_COUNTS.saturating_sub(self.watchers.iter().map(|it| it.counts.len() + it.meters.len()).sum());
        self.samples += 1;
        for watcher in self.watchers.iter_mut().filter(|watcher| !watcher.found.is_empty()) {
            if watcher.counts.is_empty() && room >= places {
                (watcher.counts, room) = (vec![0; places], room - places);
                watcher.meters = vec![(0.0, 0); if self.is_by_meter { places } else { 0 }];
            }
            let drain = watcher
                .awareness
                .as_ref()
                .map_or(0.0, |it| self.interval as f32 / it.decay_time.as_secs_f32().max(1e-6));
            for &(place, dangers) in &watcher.found {
                let place = place as usize;
                hazards.iter_mut().zip(dangers).for_each(|(hazard, danger)| hazard[place] = hazard[place].max(danger));
                let is_full = |(level, last): &mut (f32, u32)| {
                    let left = (*level - drain * (self.samples - *last - 1) as f32).max(0.0);
                    (*level, *last) = ((left + f32::from(dangers[0]) / f32::from(BARRED - 1)).min(1.0), self.samples);
                    *level >= 1.0
                };
                if dangers[0] > 0 && watcher.meters.get_mut(place).is_none_or(is_full) {
                    is_watched[place] = true;
                    watcher.counts.get_mut(place).into_iter().for_each(|count| *count += 1);
                }
            }
        }
        self.watched.iter_mut().zip(is_watched).for_each(|(count, is_watched)| *count += u32::from(is_watched));
    }

    /// Bars the places where another agent stands, or an obstacle that the mesh does not have.
    fn bar_the_occupied(
        &mut self,
        simulation: &Simulation,
        intruder: &Intruder,
        ground: &Ground,
        hazards: &mut [Vec<u8>],
    ) {
        if hazards.is_empty() {
            return;
        }
        let (body, sensors) = (intruder.body, simulation.ai().sensors());
        let mut bar = |place: usize| hazards.iter_mut().for_each(|hazard| hazard[place] = BARRED);
        for member in simulation.ai().roster().iter().filter(|member| member.is_living()) {
            let Some(bounds) = sensors.bounds(member.id()) else { continue };
            let near = ground.grid.within(bounds.center(), bounds.half_extents().with_y(0.0).length() + body.radius);
            let touches = |&place: &usize| sensors.distance_to(member.id(), ground.centres[place]) < Some(body.radius);
            near.into_iter().filter(touches).for_each(&mut bar);
        }
        let closed = self.obstacles.observe(simulation, intruder, ground);
        for (hazard, gait) in hazards.iter_mut().zip(&intruder.gaits) {
            closed[usize::from(gait.crouches)].iter().for_each(|&place| hazard[place] = BARRED);
        }
    }
}

impl Watcher {
    fn ask(&mut self, agent: AgentId, sample: Sample<'_>) {
        let Sample { ai, intruder, ground, floors, figure, .. } = sample;
        self.awareness =
            ai.handlers().settings(agent).and_then(|it| it.awareness.clone()).filter(|_| sample.is_by_meter);
        let (found, is_alert) = (&mut self.found, ai.target(agent).is_some());
        let danger = |clarity: f32| match self.awareness.as_ref().filter(|it| !it.always_aware) {
            Some(awareness) => awareness.time_to_detect(0.0, clarity, is_alert).map_or(0, |time| {
                (f32::from(BARRED - 1) * sample.interval / time.as_secs_f32().max(1e-6)).ceil() as u8
            }),
            None => BARRED,
        };
        for (crouches, centres) in intruder.stances().zip(&floors.centres) {
            let body = intruder.body_when(crouches);
            let figure = match figure {
                Figure::Agent(agent) if crouches => Figure::Resized { agent, radius: body.radius, height: body.height },
                upright => upright,
            };
            self.survey.look((ai.sensors(), ai.roster()), agent, (figure, centres), &mut |index, glimpse| {
                let mut dangers = [0; MOST_GAITS];
                for (own, gait) in dangers.iter_mut().zip(&intruder.gaits).filter(|it| it.1.crouches == crouches) {
                    *own = glimpse.clarity(gait.speed).map_or(0, danger);
                }
                found.extend((dangers != [0; MOST_GAITS]).then_some((floors.places[index] as u32, dangers)));
            });
        }

        // A noise never fills a meter, so it bars nothing where only that counts.
        let hearing = ai
            .sensors()
            .senses(agent)
            .and_then(|senses| senses.hearing)
            .filter(|_| !sample.is_by_meter && ground.leads_to_goal());
        let (Some(hearing), Some(ear), Figure::Agent(maker)) = (hearing, ai.sensors().eye(agent), figure) else {
            return;
        };
        let mut hears = ai.sensors().survey_noises(ai.roster(), agent, maker);
        for (index, loudness) in
            intruder.gaits.iter().map(|&it| intruder.loudness(it)).enumerate().filter(|it| it.1 > 0.0)
        {
            let mut dangers = [0; MOST_GAITS];
            dangers[index] = BARRED;
            let near = ground.grid.within(ear.translation, hearing.reach(loudness)).into_iter();
            let walked = near.filter(|&it| ground.is_reachable[it] && !ground.grid.footings()[it].is_crossing());
            let heard = walked.filter(|&it| hears(ground.centres[it], loudness));
            found.extend(heard.map(|place| (place as u32, dangers)));
        }
    }
}
